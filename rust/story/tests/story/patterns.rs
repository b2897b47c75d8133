//! Behavioural patterns.

use wagtongue_story::*;

use crate::stage::*;

const SICK_WIFE: &str = r#"
    <include library="items"/>
    <type name="syrup" is="item"/>
    <flag name="sick"/> <relation name="husband" flag="true" inverse="wife"/>
    <place id="cottage"/> <place id="road" x="20"/>
    <character id="john" place="cottage"><husband with="mary">true</husband></character>
    <character id="mary" place="cottage"/> <character id="bob" place="cottage"/>
    <character id="player" type="player" place="road"/>
    <object id="thyme_syrup" type="syrup" holder="player"/>
    <action name="cure" refines="use">
      <role name="item" type="syrup"/> <role name="on" type="character"/>
      <does>on.sick = false; item.holder = nobody</does>
    </action>
    <pattern name="sick_wife">
      <role name="patient" where="patient.sick"/>
      <role name="to" where="husband(to, patient)"/>
      <role name="item" type="syrup"/>
      <role name="stranger" type="player"/>
      <goal name="bring_syrup" for="stranger" action="give"><label>give {item} to {to}</label></goal>
      <goal name="cure_wife" for="to"><wants>not patient.sick</wants></goal>
    </pattern>
    <cannot action="take" from="player"/>"#;

#[test]
fn a_sick_wife_gives_goals_to_her_husband_and_to_the_player() {
    let mut stage = Stage::new(SICK_WIFE);
    stage.add_player();
    assert!(stage.set("bob.sick", "true").run(SECOND).quests().is_empty());
    let quest = stage.set("mary.sick", "true").run(SECOND).quests()[0].clone();
    assert_eq!((quest.state, stage.routes(quest.id)), (QuestState::Active, vec!["give".into()]));
    assert_eq!(stage.world().words(&quest.title), "give thyme_syrup to john");

    stage.begin("player", "cottage", "give", &[("to", "john")]).unwrap();
    assert!(stage.run(30 * SECOND).holds("not mary.sick and bob.sick"));
    assert_eq!(stage.quest(quest.id).state, QuestState::Done);
    assert_eq!(stage.did("cure")[0].actor, stage.id("john"));
    assert_eq!(stage.mind(stage.id("john")).unwrap().all_goals().count(), 0);
}

const CHORES: &str = r#"
    <flag name="broken" of="object" private="true"/> <flag name="noisy" of="object"/> <flag name="busy"/>
    <link name="owner" of="object" to="character"/> <relation name="minds" flag="true"/>
    <place id="yard"/> <character id="ann" place="yard"/> <object id="pump" place="yard" owner="ann"/>
    <action name="tinker" seconds="100"><role name="thing" type="object"/></action>
    <action name="inspect"><role name="thing" type="object"/><reveals>thing.broken</reveals></action>"#;

fn pattern(name: &str, priority: u8, when: &str) -> String {
    format!(
        r#"<pattern name="{name}" priority="{priority}"><role name="thing" type="object"/><role name="who"/>
           <when>{when}</when><goal name="{name}" for="who" action="tinker"/></pattern>"#
    )
}

fn goal_of(stage: &Stage, who: &str) -> Option<String> {
    let bound_goal = stage.mind(stage.id(who))?.bound_goal()?;
    Some(stage.rules().goals.name(bound_goal.goal).to_owned())
}

#[test]
fn priority_and_then_specificity_rank_the_patterns_that_match() {
    for (priority, winner) in [(1, "particular"), (2, "general")] {
        for seed in 1..=8 {
            let general = pattern("general", priority, "thing.owner == who");
            let particular = pattern("particular", 1, "thing.owner == who and not who.busy");
            let rules = load(&format!("{CHORES}{general}{particular}")).unwrap();
            assert_eq!(
                goal_of(Stage::with_cast(rules.into(), seed).run(2), "ann").unwrap(),
                winner
            );
        }
    }
}

#[test]
fn nobody_acts_on_a_situation_that_they_do_not_know_of() {
    let mut stage = Stage::new(&format!(
        "{CHORES}{}",
        pattern("mend", 1, "thing.owner == who and thing.broken")
    ));
    assert_eq!(goal_of(stage.set("pump.broken", "true").run(10 * SECOND), "ann"), None);
    stage.act("ann", "yard", "inspect", true);
    assert_eq!(goal_of(stage.run(5 * SECOND), "ann").unwrap(), "mend");
}

#[test]
fn a_match_can_be_made_by_the_clock_or_at_the_end_of_a_chain_of_links() {
    let mut stage = Stage::new(&format!(
        "{CHORES}{}",
        pattern("evening", 1, "thing.owner == who and hour >= 9")
    ));
    assert_eq!(goal_of(stage.run(2 * HOUR), "ann"), None);
    assert!(goal_of(stage.run(2 * HOUR), "ann").is_some());

    let cast = r#"<character id="bob" place="yard"/>"#;
    let mut stage = Stage::new(&format!(
        "{CHORES}{cast}{}",
        pattern("cover", 1, "thing.owner.busy and not who.busy")
    ));
    assert_eq!(goal_of(stage.run(SECOND), "bob"), None);
    assert!(goal_of(stage.set("ann.busy", "true").run(SECOND), "bob").is_some());
}

#[test]
fn matching_a_change_costs_the_same_for_any_cast() {
    for tie in ["thing.owner == who", "minds(who, thing)"] {
        let tries = [10, 1000].map(|count| {
            let pair = |n| {
                format!(
                    r#"<character id="c{n}" x="{n}00"><minds with="o{n}">true</minds></character>
                   <object id="o{n}" owner="c{n}" x="-{n}00"/>"#
                )
            };
            let cast: String = (1..=count).map(pair).collect();
            let mut stage = Stage::new(&format!(
                "{CHORES}{cast}{}",
                pattern("hush", 1, &format!("thing.noisy and {tie}"))
            ));
            let before = stage.run(1).pattern_tries();
            stage.set(&format!("o{count}.noisy"), "true").run(5 * SECOND);
            assert_eq!(goal_of(&stage, &format!("c{count}")).unwrap(), "hush");
            stage.pattern_tries() - before
        });
        assert_eq!(tries, [2, 2], "{tie}");
    }
}
