//! The checker's warnings, the supply line, and planning without running.

use std::collections::BTreeMap;

use wagtongue_story::*;

use crate::stage::{FARM, Stage, load};

const ANN: &str = r#"<trait name="nerve"/> <character id="ann" nerve="3" place="cottage"/>"#;
const EARN: &str = r#"<goal name="earn"><wants>actor.gold >= now(actor.gold) + 20</wants></goal>"#;
const ROB: &str = r#"<action name="rob"><gate>actor.nerve > 7</gate></action>"#;

fn warnings_of(name: &str, files: &dyn Files, starts: Starts) -> Vec<String> {
    let source = Storyworld::read(name, files).unwrap();
    let rules = Rules::compile(source.clone()).unwrap_or_else(|problems| panic!("{problems}"));
    rules.warnings(&source, starts).iter().map(ToString::to_string).collect()
}

fn warnings(parts: &[&str]) -> String {
    let file = format!("<storyworld>{}</storyworld>", parts.concat());
    warnings_of("farm.xml", &BTreeMap::from([("farm.xml", file)]), Starts::AsDeclared).join("\n")
}

#[test]
fn the_built_in_storyworlds_have_no_warnings() {
    for name in built_in_storyworlds() {
        for starts in [Starts::AsDeclared, Starts::Anywhere] {
            assert_eq!(warnings_of(name, &NoFiles, starts), [""; 0]);
        }
    }
}

#[test]
fn a_goal_is_out_of_reach_if_no_action_moves_it_the_right_way() {
    assert_eq!(warnings(&[FARM, ANN, EARN]), "");
    assert_eq!(
        warnings(&[EARN, &FARM.replace("gold +=", "gold -=")]),
        "farm.xml:1:14: no action can reach the goal `earn`: none raises `gold`; add one that does"
    );
}

#[test]
fn a_goal_that_only_the_game_can_meet_gets_no_warning() {
    let wish = r#"<good name="cake" external="true"/><goal name="snack"><wants>actor.cake >= 1</wants></goal>"#;
    assert_eq!(warnings(&[FARM, ANN, EARN, wish]), "");
}

#[test]
fn a_goal_is_out_of_reach_if_its_chain_of_actions_has_no_start() {
    let barren = FARM.replace("actor.crops += 1", "actor.crops += 0");
    assert!(warnings(&[&barren, ANN, EARN]).contains("`sell` spends more `crops` than anyone"));
    let shut = FARM.replace("default=\"true\"", "");
    assert!(
        warnings(&[&shut, ANN, EARN]).contains("`sell` needs `market.open`, which never holds")
    );
}

#[test]
fn what_the_game_or_the_clock_may_bring_about_is_no_obstacle() {
    assert_eq!(warnings(&[&FARM.replace("default=\"true\"", "external=\"true\""), ANN, EARN]), "");
    let opening =
        r#"<upkeep name="opening" each="store" at="9"><does>self.open = true</does></upkeep>"#;
    assert_eq!(warnings(&[&FARM.replace("default=\"true\"", ""), ANN, EARN, opening]), "");
}

#[test]
fn one_hopeless_part_puts_a_goal_out_of_reach() {
    let reign = r#"<flag name="crowned"/>
        <goal name="reign"><wants>actor.gold > 5 and actor.crowned</wants></goal>"#;
    assert!(warnings(&[FARM, ANN, reign]).contains("none makes `crowned` true"));
}

#[test]
fn a_goal_needs_its_holder_to_have_the_action() {
    let ann = ANN.replace("place=", "actions=\"work\" place=");
    assert!(warnings(&[FARM, &ann, EARN]).contains("`sell` belongs to nobody who has the goal"));
}

#[test]
fn an_action_is_forbidden_only_if_nobody_could_ever_pass_its_gate() {
    assert!(warnings(&[FARM, ANN, ROB]).contains("permits `rob`: it takes `actor.nerve > 7`"));
    for remedy in [
        r#"<character id="bob" nerve="8"/>"#,
        r#"<stereotype name="rogue" nerve="2..9"/>"#,
        r#"<reaction to="work"><does>self.nerve += 1</does></reaction>"#,
    ] {
        assert_eq!(warnings(&[FARM, ANN, ROB, remedy]), "");
    }
}

#[test]
fn with_no_cast_a_gate_is_judged_by_the_range_of_its_trait() {
    assert_eq!(warnings(&["<trait name=\"nerve\"/>", ROB]), "");
    assert!(warnings(&["<trait name=\"nerve\" max=\"7\"/>", ROB]).contains("permits `rob`"));
}

#[test]
fn work_feeds_selling_and_selling_feeds_the_goal() {
    // Gold that goes to someone else feeds nothing.
    let gift = r#"<action name="give"><role name="friend"/><does>friend.gold += 1</does></action>"#;
    let rules = load(&[FARM, gift, EARN].concat()).unwrap();
    let line = rules.supply_line();
    let links: Vec<_> = (line.feeds.iter())
        .map(|Feed { from, to }| {
            (from.0, rules.properties.name(line.strands[from.0].gives[from.1].property), to.0)
        })
        .collect();
    assert_eq!(links, [(0, "crops", 1), (1, "gold", 3)]);
}

#[test]
fn a_trial_plans_at_the_chosen_hour_and_says_what_is_in_the_way() {
    let farm = FARM.replace(">market.open<", ">hour >= 9<");
    let earn = EARN.replace("<wants>", "<when>actor.nerve > 5</when><wants>");
    let stage = Stage::new(&[&farm, ANN, &earn].concat());
    let ann = stage.world().find("ann").unwrap();

    let noon = stage.trial(ann, "earn", Some(12 * ONE)).unwrap();
    assert_eq!(noon.explanation.plan, ["work", "work", "sell", "sell"]);
    assert_eq!(noon.reluctance.unwrap().text, "it takes `actor.nerve > 5`");

    let dawn = stage.trial(ann, "earn", None).unwrap().explanation;
    assert!(dawn.plan.is_empty());
    assert!(dawn.rejected_goals[0].text.contains("hour >= 9"), "{dawn}");
}

#[test]
fn a_patterns_goal_is_checked_and_can_be_met_through_the_twin_of_a_relation() {
    let courting = r#"<relation name="husband" flag="true" inverse="wife"/>
        <pattern name="courting"><role name="he"/><role name="she"/>
          <goal name="wed" for="she"><wants>wife(she, he)</wants></goal>
        </pattern>"#;
    assert!(warnings(&[FARM, ANN, courting]).contains("`wed`: none makes `wife` true"));
    let marry = r#"<action name="marry"><role name="groom"/><does>husband(groom, actor) = true</does></action>"#;
    assert_eq!(warnings(&[FARM, ANN, courting, marry]), "");
}

#[test]
fn a_binding_may_give_a_goals_holder_the_action() {
    let farm = FARM.replace("name=\"sell\"", "name=\"sell\" by=\"player\"");
    assert!(warnings(&[&farm, ANN, EARN]).contains("belongs to nobody"));
    assert_eq!(warnings(&[&farm, ANN, EARN, r#"<can action="sell" actor="ann"/>"#]), "");
}

#[test]
fn a_long_chain_of_recipes_is_followed_whichever_way_it_is_written() {
    let recipe = |n: usize| {
        let does = format!("actor.g{n} -= 1; actor.g{} += 1", n + 1);
        format!(r#"<good name="g{n}"/><action name="make{n}"><does>{does}</does></action>"#)
    };
    let end = r#"<good name="g900"/><goal name="last"><wants>actor.g900 >= 1</wants></goal>"#;
    for chain in [(0..900).map(recipe).collect::<String>(), (0..900).rev().map(recipe).collect()] {
        assert_eq!(warnings(&[&chain, end, r#"<character id="ann" g0="1"/>"#]), "");
        let said = warnings(&[&chain, end, r#"<character id="ann"/>"#]);
        assert!(said.contains("`make899` spends more `g899` than anyone"), "{said}");
    }
}

#[test]
fn a_cost_below_zero_is_warned_of() {
    let said =
        |cost| warnings(&[FARM, ANN, &format!("<action name='a'><cost>{cost}</cost></action>")]);
    for cost in ["-1", "2 - 5", "-actor.gold", "actor.nerve - 5"] {
        assert!(said(cost).contains("the cost of `a` goes below zero"), "{cost}");
    }
    for cost in ["0", "5 - actor.nerve", "actor.gold"] {
        assert_eq!(said(cost), "", "{cost}");
    }
}
