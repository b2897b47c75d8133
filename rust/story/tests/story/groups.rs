//! Counting, summing and testing over entities, and effects on each of them.

use wagtongue_story::*;

use crate::stage::*;

const HOUSEHOLDS: &str = r#"
    <good name="gold" conserved="true"/> <flag name="fed"/> <relation name="friendship"/>
    <place id="hut"/> <place id="hall" x="20"/>
    <character id="ann" home="hut" gold="1" friendship="bob 9, cy 2"/>
    <character id="bob" home="hut" gold="10" fed="true"/>
    <character id="cy" home="hall" gold="100" friendship="bob 8"/>
    <define name="household" takes="who: character">count(p in character where p.home == who.home)</define>"#;

#[test]
fn expressions_count_sum_and_test() {
    let mut stage = Stage::new(HOUSEHOLDS);
    for (expression, value) in [
        ("count(p in character)", 3.0),
        ("sum(p in character where p.home == hut, p.gold)", 11.0),
        ("count(p in character where friendship(p, bob) > 7)", 2.0),
        ("count(p in character where friendship(ann, p) < 5)", 1.0),
        ("count(p in character where friendship(ann, p) <= 5)", 2.0),
        ("count(p in character where p.fed)", 1.0),
        ("sum(p in character, 1 / 3)", 1.0),
        // The definition's own `p` is not the caller's.
        ("sum(p in character, household(p))", 5.0),
        ("count(h in place where any(p in character where p.home == h and p.gold > 50))", 1.0),
    ] {
        assert_eq!(stage.number(expression), value, "{expression}");
    }
    assert!(stage.holds("all(p in character where p.home == hut, p.gold < 50)"));
    assert!(stage.holds("not all(p in character, p.fed) and any(p in character, p.fed)"));
    stage.set("bob.alive", "false");
    assert!(stage.holds("household(ann) == 1 and count(p in character where not p.alive) == 1"));
}

#[test]
fn an_effect_applies_to_each_of_a_group_and_all_or_none() {
    let tithe = |amount| {
        let mut stage = Stage::new(&format!(
            r#"{HOUSEHOLDS}<upkeep name="tithe" at="7">
              <does when="day == 1">for p in character where p.home == hut: p.gold -= {amount}; cy.gold += {amount}</does>
            </upkeep>"#
        ));
        stage.run(2 * DAY);
        ["ann", "bob", "cy"].map(|who| stage.number(&format!("{who}.gold")))
    };
    assert_eq!(tithe(1), [0.0, 9.0, 102.0]);
    assert_eq!(tithe(2), [1.0, 10.0, 100.0]);
}

#[test]
fn a_conserved_good_is_not_paid_once_and_received_by_each() {
    let does = "<does>cy.gold -= 1; for p in character: p.gold += 1</does>";
    let problems =
        load(&format!(r#"{HOUSEHOLDS}<upkeep name="alms">{does}</upkeep>"#)).unwrap_err();
    assert!(problems.to_string().contains("conserved"));
}

#[test]
fn a_plan_reaches_a_goal_about_a_group() {
    let mut stage = Stage::new(&format!(
        r#"{HOUSEHOLDS}<character id="dot" home="hut"/>
        <action name="feed" at="guest" by="cy"><role name="guest"/><does>guest.fed = true</does></action>
        <goal name="feed_the_hut" by="cy"><wants>all(p in character where p.home == hut, p.fed)</wants></goal>"#
    ));
    assert_eq!(stage.run(DAY).did("feed").len(), 2);
    assert!(stage.holds("ann.fed and dot.fed and not cy.fed"));
}

#[test]
fn a_plan_counts_on_an_effect_for_each() {
    let mut stage = Stage::new(&format!(
        r#"{HOUSEHOLDS}
        <action name="cook" by="cy"><role name="house" type="place"/>
          <does>for p in character where p.home == house: p.fed = true</does></action>
        <goal name="host" by="cy"><wants>count(p in character where p.fed) == 3</wants></goal>"#
    ));
    assert_eq!(stage.run(DAY).did("cook").len(), 2);
    assert_eq!(stage.count(EventKind::Achieved), 1);
}

#[test]
fn a_character_counts_by_what_it_believes() {
    let mut stage = Stage::new(
        r#"<flag name="spy" private="true"/><character id="ann"/><character id="bob" spy="true"/>
        <action name="flee"/>
        <goal name="flee" action="flee" pause="999"><when>any(p in character where p.spy)</when></goal>"#,
    );
    let bob = stage.id("bob");
    assert_eq!(Vec::from_iter(stage.run(HOUR).did("flee").iter().map(|it| it.actor)), [bob]);
}

#[test]
fn a_storyworlds_own_count_keeps_its_meaning() {
    let stage = Stage::new(r#"<define name="count" takes="n">2 * n</define>"#);
    assert_eq!(stage.number("count(4)"), 8.0);
}

#[test]
fn a_group_that_is_written_wrongly_is_shown_the_right_way() {
    let stage = Stage::new(HOUSEHOLDS);
    let why = |text| stage.evaluate(text, EntityId::WORLD).unwrap_err().to_string();
    assert!(why("count(character)").contains("count(p in character where"));
    assert!(why("sum(p in character)").contains("what to add up"));
    assert!(why("count(p in character) + p.gold").contains("unknown name `p`"));
}
