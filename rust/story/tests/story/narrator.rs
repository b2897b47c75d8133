//! Stories told as chapters of prose.

use std::collections::BTreeSet;

use wagtongue_story::*;

use crate::gossip::town;
use crate::papers::built_in;
use crate::saves::reloaded;
use crate::stage::*;

const LAW: &str = r#"
    <relation name="suspicion" default="0" private="true"/>
    <lie name="cover_up" about="theft"><role name="scapegoat" is="patsy"/><when>culprit == self</when>
      <label>save {self:their} skin</label></lie>
    <reaction on="believed" to="theft"><when>self == law</when><does>suspicion(self, actor) += 1</does></reaction>
    <action name="arrest" at="suspect"><role name="suspect"/>
      <does>suspicion(actor, suspect) = 0</does><says>{actor} arrested {suspect}.</says></action>
    <goal name="justice" action="arrest"><role name="suspect" where="suspicion(actor, suspect) >= 1"/></goal>
    <arc name="framing"><role name="innocent"/><role name="liar"/>
      <event on="lied" actor="liar" culprit="innocent"/><event to="arrest" target="innocent" caused="true"/>
      <title>{innocent} is framed</title><says>{liar} had framed {innocent}.</says></arc>"#;

fn chapters(stage: &Stage, follow: Option<&str>) -> Vec<Chapter> {
    narrate(stage, Focus { follow: follow.map(|key| stage.id(key)), since: 0 }).unwrap()
}

pub fn sentences(stage: &Stage, follow: Option<&str>) -> Vec<String> {
    let paragraphs = chapters(stage, follow).into_iter().flat_map(|chapter| chapter.paragraphs);
    paragraphs.flat_map(|paragraph| paragraph.sentences).collect()
}

fn journalled(mut stage: Stage) -> Stage {
    stage.set_keep_journal(true);
    stage
}

fn framing(more: &str) -> Stage {
    let mut stage = journalled(town(&format!("{LAW}{more}")));
    stage.robbery(&["wit", "hal"]);
    stage.meet("thief", "gus").meet("gus", "law");
    stage.run_until(DAY, |stage| !stage.did("arrest").is_empty());
    stage
}

#[test]
fn a_wrong_is_told_with_its_witnesses_its_lie_and_what_came_of_it() {
    let stage = framing("");
    let told = [
        "Thief robbed Vic.",
        "Wit and Hal saw it happen, though Vic did not.",
        "Wanting to save their skin, Thief lied to Gus, saying that Patsy robbed Vic.",
        "Law believed, wrongly, that Patsy robbed Vic.",
        "Law arrested Patsy.",
        "Thief had framed Patsy.",
    ];
    assert_eq!(sentences(&stage, None), told);
    let [chapter] = &chapters(&stage, None)[..] else { panic!("it is one chapter") };
    assert_eq!(chapter.heading, "Patsy is framed (day 1)");
    assert!(chapter.paragraphs[0].events.contains(&stage.did("arrest")[0].id));
}

#[test]
fn one_who_is_followed_knows_no_more_than_they_saw_and_were_told() {
    let stage = framing("");
    let told = |who| sentences(&stage, Some(who)).join(" ");
    assert_eq!(told("vic"), "Vic found that someone robbed them.");
    assert_eq!(told("gus"), "Thief told Gus that Patsy robbed Vic.");
    assert_eq!(told("patsy"), "Law arrested Patsy.");
    assert_eq!(
        told("law"),
        "Gus told Law that Patsy robbed Vic. On the word of Gus, Law arrested Patsy."
    );
    assert_eq!(chapters(&stage, Some("patsy"))[0].heading, "Day 1");
}

#[test]
fn what_is_done_behind_someones_back_is_not_in_their_story() {
    let mut stage = journalled(Stage::new(
        r#"<place id="inn"/> <character id="ann" place="inn"/> <character id="bob" place="inn"/>
        <action name="curse"><role name="foe"/><says>{actor} cursed {foe}.</says></action>
        <action name="slap" at="foe"><role name="foe"/><says>{actor} slapped {foe}.</says></action>"#,
    ));
    let [ann, bob] = ["ann", "bob"].map(|key| stage.id(key));
    for action in ["curse", "slap"] {
        stage.report(ann, action, &[("foe", bob)], true).unwrap();
    }
    stage.report_death(bob, Some(ann)).unwrap();
    assert_eq!(sentences(&stage, Some("bob")), ["Ann slapped bob.", "Bob died."]);
    assert_eq!(sentences(&stage, None).len(), 3);
}

#[test]
fn in_the_village_each_story_rests_on_what_its_character_took_part_in() {
    let mut stage = journalled(Stage::village(31));
    stage.run(8 * DAY);
    let mut unseen_crimes = 0;
    for &who in stage.world().all(TypeId::CHARACTER) {
        let told = chapters(&stage, Some(stage.world().key(who))).into_iter();
        let ids: BTreeSet<_> = told.flat_map(|it| it.paragraphs).flat_map(|it| it.events).collect();
        for event in stage.happenings() {
            let is_crime = stage.world().record(event).key.starts_with("action.steal")
                || stage.did("steal").contains(&event);
            let is_secret = is_crime && event.actor != who || event.kind == EventKind::Sifted;
            let may_know = [event.actor, event.target].contains(&who) && !is_secret;
            assert!(may_know || !ids.contains(&event.id), "{:?}", stage.world().record(event));
            unseen_crimes += usize::from(is_crime && event.target == who);
        }
    }
    assert!(unseen_crimes > 0);
}

#[test]
fn a_storyworld_can_reword_the_narrator() {
    let stage =
        framing(r#"<line name="story_misled">{actor} fell for the tale that {what}.</line>"#);
    assert!(
        sentences(&stage, None)
            .iter()
            .any(|it| it == "Law fell for the tale that Patsy robbed Vic.")
    );
}

#[test]
fn a_journal_outlasts_pruning_and_a_save_and_changes_nothing() {
    let (mut whole, mut plain) = (journalled(Stage::village(2)), Stage::village(2));
    whole.set_keep_every_event(true);
    let mut broken = reloaded(journalled(Stage::village(2)).run(10 * DAY));
    whole.run(12 * DAY);
    assert_eq!(chapters(broken.run(2 * DAY), None), chapters(&whole, None));
    assert!(2 * broken.kept_events().count() < whole.kept_events().count());
    assert_eq!(plain.run(12 * DAY).story(), whole.story());
    assert_eq!(narrate(&plain, Focus::default()), None);
}

#[test]
fn a_story_can_be_told_from_a_later_tick() {
    let mut stage = framing("");
    let since = stage.run(2 * DAY).world().tick();
    let later = narrate(stage.run(HOUR), Focus { follow: None, since }).unwrap();
    assert_eq!(
        (later[0].first_day, later[0].paragraphs[0].text()),
        (3, "Nothing worth telling happened.".into())
    );
}

#[test]
fn a_world_with_only_routine_tells_it_once() {
    let cast = r#"<character id="ann" name="Ann" place="field"/>
        <goal name="save_up"><wants>actor.gold >= now(actor.gold) + 30</wants></goal>"#;
    let farm = FARM
        .replace("crops += 1</does>", "crops += 1</does><says>{actor} brought in a crop.</says>");
    let farm = farm.replace("+= 10</does>", "+= 10</does><says>{actor} sold a crop.</says>");
    let mut stage = journalled(Stage::new(&format!("{farm}{cast}")));
    assert_eq!(
        sentences(stage.run(3 * DAY), None),
        [
            "Ann wanted to save up.",
            "Time and again, Ann brought in a crop.",
            "Over and over, Ann sold a crop."
        ]
    );
}

#[test]
fn a_story_with_an_ending_is_told_up_to_it_with_no_sentence_twice() {
    for (name, seed) in ["cake", "red-riding-hood", "sitcom"].into_iter().zip(1..) {
        let mut stage = journalled(built_in(name, seed));
        stage.play_out();
        let told = sentences(&stage, None);
        assert!(told.last().unwrap().ends_with(&stage.story().pop().unwrap()[1..]), "{told:#?}");
        assert!(told.len() >= 5 && BTreeSet::from_iter(&told).len() == told.len(), "{told:#?}");
    }
}

#[test]
fn an_aim_is_not_put_in_front_of_someone_elses_name_and_guests_are_no_bystanders() {
    let mut stage = journalled(Stage::new(
        r#"<place id="chapel"/> <flag name="wed"/>
        <character id="joss" name="Joss" pronoun="he" place="chapel"/>
        <character id="abe" name="Abe" pronoun="he" place="chapel"/>
        <action name="marry" at="chapel" by="joss"><role name="priest" is="abe" joins="true"/>
          <does>actor.wed = true</does><says>{priest} blessed {actor}.</says></action>
        <goal name="wed" by="joss"><wants>actor.wed</wants><label>settle down</label></goal>
        <news name="wedding" about="marry"><says>{actor} got married</says></news>"#,
    ));
    stage.run(3 * DAY);
    assert_eq!(
        sentences(&stage, None),
        ["Joss wanted to settle down.", "On day 1, Abe blessed Joss."]
    );
}

#[test]
fn an_aim_that_names_the_doer_gets_a_sentence_of_its_own() {
    let mut stage = journalled(Stage::new(
        r#"<good name="pies"/> <character id="rob" name="Rob" pronoun="he"/>
        <action name="bake"><does>actor.pies += 1</does><says>{actor} baked a pie.</says></action>
        <goal name="eat"><wants>actor.pies >= 1</wants><label>fill {actor}'s tin</label></goal>"#,
    ));
    stage.run(DAY);
    assert_eq!(sentences(&stage, None)[0], "Rob wanted to fill his tin.");
}
