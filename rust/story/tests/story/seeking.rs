//! Finding people and things when their whereabouts are private.

use wagtongue_story::*;

use crate::stage::*;

fn street(more: &str) -> Stage {
    Stage::new(&format!(
        r#"<link name="place" replaces="true" of="thing" to="place" private="true"/>
        <grid id="yard" columns="5" rows="1" spacing="40"/><flag name="greeted"/>
        <character id="ann" name="Ann" home="yard1"/><character id="bob" name="Bob" home="yard2" place="yard4" goals=""/>
        <action name="greet" at="other" retry="999"><role name="other" is="bob"/><does>other.greeted = true</does></action>
        <goal name="visit"><wants>bob.greeted</wants></goal>{more}"#
    ))
}

fn route(stage: &Stage) -> Vec<&str> {
    stage.did("go").iter().map(|walk| stage.world().key(walk.target)).collect()
}

#[test]
fn someone_is_looked_for_at_home_and_not_where_they_really_are() {
    let mut stage = street("");
    stage.run(DAY);
    assert_eq!(route(&stage), ["yard2"]);
    assert_eq!(stage.story(), ["Ann could not greet: Bob was nowhere to be found."]);
}

#[test]
fn the_storyworlds_haunts_are_searched_in_turn() {
    let mut stage = street(
        r#"<hearsay><role name="haunt" type="place" candidates="9" where="haunt != self.home"/></hearsay>"#,
    );
    assert!(stage.run(DAY).holds("bob.greeted"));
    assert_eq!(route(&stage), ["yard2", "yard3", "yard4"]);
}

#[test]
fn a_bystander_who_saw_them_points_the_way() {
    let mut stage = street(r#"<character id="cy" place="yard4" goals=""/>"#);
    stage.run(1).set("cy.place", "yard2").run_until(DAY, |stage| stage.count(EventKind::Told) == 1);
    let beliefs = stage.mind(stage.id("ann")).unwrap().beliefs_about_facts(stage.world().public());
    assert!(
        beliefs
            .iter()
            .any(|belief| belief.to_string() == "bob.place = yard4 (told by cy, 75% sure)")
    );
    assert!(stage.run(DAY).holds("bob.greeted"));
    assert_eq!(route(&stage), ["yard2", "yard4"]);
}

#[test]
fn a_thing_that_was_moved_is_missed_only_on_arriving() {
    let mut stage = street(
        r#"<object id="diary" place="yard3"/><character id="reader" home="yard1" goals="study"/>
        <action name="read" at="diary" retry="999"/><goal name="study" by="player" action="read"/>"#,
    );
    let ann = stage.id("ann");
    stage.set_goals(ann, &[]).unwrap();
    stage.set("diary.place", "yard5").run(DAY);
    assert_eq!(route(&stage), ["yard3"]);
    assert_eq!(stage.all(EventKind::Failed, "read").len(), 1);
}
