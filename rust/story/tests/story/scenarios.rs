//! Faults that users have met in other NPC tools.

use wagtongue_story::*;

use crate::stage::*;

const THIRTY_GOLD: &str = r#"<goal name="earn"><wants>actor.gold >= 30</wants></goal>"#;
const ANN: &str = r#"<character id="ann" home="cottage"/>"#;

fn farm(more: &str) -> Stage {
    Stage::new(&format!("{FARM}{more}"))
}

fn ann_earning() -> Stage {
    farm(&format!("{THIRTY_GOLD}{ANN}"))
}

#[test]
fn wherever_the_farmer_starts_he_works_at_the_field_and_sells_at_the_shop() {
    for start in ["cottage", "field", "shop"] {
        let mut stage = farm(&format!(r#"{THIRTY_GOLD}<character id="ann" place="{start}"/>"#));
        stage.run_until(DAY, |stage| stage.holds("ann.gold == 30"));
        assert_eq!(stage.count(EventKind::Failed), 0);
        for (action, place) in [("work", "field"), ("sell", "shop")] {
            let places: Vec<_> = stage.did(action).iter().map(|event| event.place).collect();
            assert_eq!(places, [stage.id(place); 3]);
        }
    }
}

#[test]
fn thirty_gold_takes_three_sales_and_one_trip() {
    assert_eq!(ann_earning().run(1).plan("ann"), ["work", "work", "work", "sell", "sell", "sell"]);
}

#[test]
fn an_unreachable_goal_gives_way_to_a_lesser_one() {
    let crown =
        r#"<flag name="king"/><goal name="reign" priority="9"><wants>actor.king</wants></goal>"#;
    let mut stage = farm(&format!("{crown}{THIRTY_GOLD}{ANN}"));
    stage.run_until(DAY, |stage| stage.holds("ann.gold == 30"));
    let failures = stage
        .notices
        .iter()
        .filter(|n| matches!(n, Notice::PlanFailed { budget_spent: false, .. }));
    assert_eq!(failures.count(), 1);
    assert!(
        stage
            .explain(stage.id("ann"))
            .unwrap()
            .contains("Not reign: none of its actions helps (ann.king = false).")
    );
}

#[test]
fn a_spent_budget_is_not_called_impossible() {
    let mut stage = ann_earning();
    stage.set_budget(Budget { nodes_per_search: 2, ..Budget::default() });
    let gave_up = |notice: &Notice| matches!(notice, Notice::PlanFailed { budget_spent: true, .. });
    assert!(stage.run(1).notices.iter().any(gave_up));
}

#[test]
fn the_farmer_waits_out_a_closed_shop_without_replanning_every_tick() {
    let mut stage = ann_earning();
    stage.await_step("ann", "work");
    stage.set("shop.open", "false").run(120 * SECOND);
    assert_eq!(stage.story().last().unwrap(), "Ann could not sell: it was shut.");
    assert!(stage.statistics().searches <= 12, "{:?}", stage.statistics());
    stage.set("shop.open", "true").run_until(25 * SECOND, |stage| stage.holds("ann.gold == 30"));
}

#[test]
fn the_nearer_of_two_shops_is_chosen() {
    for (x, nearer) in [(25, "stall"), (90, "shop")] {
        let mut stage =
            farm(&format!(r#"{THIRTY_GOLD}{ANN}<place id="stall" type="store" x="{x}" y="0"/>"#));
        stage.run_until(DAY, |stage| stage.holds("ann.gold == 30"));
        assert!(stage.did("sell").iter().all(|sale| sale.place == stage.id(nearer)));
    }
}

#[test]
fn the_only_open_shop_is_found_behind_many_closed_ones() {
    let closed = r#"<grid id="booth" type="store" columns="5" rows="2" open="false"/>"#;
    let far = r#"<place id="mall" type="store" x="200" y="0"/>"#;
    let mut stage = farm(&format!("{THIRTY_GOLD}{ANN}{closed}{far}"));
    stage.set("shop.open", "false").run_until(DAY, |stage| stage.holds("ann.gold == 30"));
    assert_eq!(stage.did("sell")[0].place, stage.id("mall"));
}

const BOXES: &str = r#"
    <type name="box" is="object"/> <link name="holder" of="box" to="character"/>
    <tally name="load" counts="holder"/>
    <object id="a" type="box" place="field"/> <object id="b" type="box" place="field"/>
    <object id="c" type="box" place="cottage"/>
    <action name="lift" at="box">
      <role name="box" type="box"/>
      <needs>box.holder == nobody and actor.load &lt; 2</needs>
      <does>box.holder = actor; box.place = nobody</does>
    </action>
    <action name="drop" at="shop">
      <role name="box" type="box"/>
      <needs>box.holder == actor</needs>
      <does>box.holder = nobody; box.place = shop</does>
    </action>"#;

#[test]
fn all_three_boxes_are_delivered_whichever_way_the_goal_is_put() {
    let all_there = "a.place == shop and b.place == shop and c.place == shop";
    let one_by_one = r#"<role name="box" type="box"/><wants>box.place == shop</wants>"#;
    for goal in [one_by_one, &format!("<wants>{all_there}</wants>")] {
        let mut stage = farm(&format!(r#"{BOXES}{ANN}<goal name="deliver">{goal}</goal>"#));
        stage.run_until(DAY, |stage| stage.holds(all_there));
        assert_eq!((stage.did("drop").len(), stage.count(EventKind::Failed)), (3, 0));
    }
}

#[test]
fn one_action_that_meets_two_wishes_beats_two() {
    let mut stage = farm(&format!(
        r#"{ANN}<flag name="fed"/><flag name="warm"/>
        <action name="eat"><cost>2</cost><does>actor.fed = true</does></action>
        <action name="bask"><cost>2</cost><does>actor.warm = true</does></action>
        <action name="sup"><cost>3</cost><does>actor.fed = true; actor.warm = true</does></action>
        <goal name="comfort"><wants>actor.fed and actor.warm</wants></goal>"#
    ));
    assert_eq!(stage.run(1).plan("ann"), ["sup"]);
}

const RIVALS: &str = r#"<character id="ann" place="field"/><character id="bob" place="field"/>"#;

#[test]
fn the_last_crop_goes_to_one_farmer_and_the_other_replans() {
    let mut stage = farm(&format!(
        r#"{RIVALS}<number name="ripe" of="world" default="1" min="0"/>
        <action name="pick" at="field"><does>world.ripe -= 1; actor.crops += 1</does></action>
        <goal name="harvest"><wants>actor.crops >= 1</wants></goal>"#
    ));
    stage.run(10 * SECOND);
    assert_eq!((stage.did("pick").len(), stage.did("work").len()), (1, 1));
    assert!(stage.holds("ann.crops == 1 and bob.crops == 1 and world.ripe == 0"));
}

const ANVIL: &str = r#"
    <object id="anvil" place="field"/> <good name="nails"/>
    <action name="forge" seconds="5" at="tool">
      <role name="tool" type="object" exclusive="true"/><does>actor.nails += 1</does>
    </action>
    <goal name="smith"><wants>actor.nails >= 1</wants></goal>"#;

#[test]
fn the_only_anvil_is_used_in_turn() {
    let mut stage = farm(&format!("{RIVALS}{ANVIL}"));
    stage.run_until(DAY, |stage| stage.holds("ann.nails + bob.nails == 2"));
    let forged = stage.did("forge");
    assert!(forged[1].tick - forged[0].tick >= 5 * SECOND);
    let waiting = stage.world().sentence(&stage.first(EventKind::Stuck).phrase);
    assert!(waiting.ends_with("it needs anvil, which is reserved by ann."), "{waiting}");
    assert_eq!(stage.count(EventKind::Failed), 0);
}

#[test]
fn removing_a_character_frees_what_its_claimed_step_reserved() {
    let mut stage = farm(&format!("{RIVALS}{ANVIL}"));
    let step = stage.await_step("ann", "forge");
    stage.claim(step);
    stage.run(30 * SECOND).remove(step.actor).unwrap();
    assert!(stage.holds("bob.nails == 0") && !stage.finish(step, true));
    stage.run_until(30 * SECOND, |stage| stage.holds("bob.nails == 1"));
}

#[test]
fn an_interrupted_claim_is_cancelled_once_and_a_late_finish_does_nothing() {
    let mut stage = ann_earning();
    let step = stage.await_step("ann", "work");
    assert!(stage.claim(step));
    assert!(stage.run(60 * SECOND).step(step).is_some());
    stage.set_held(step.actor, true).unwrap();
    stage.interrupt(step.actor);
    assert!(!stage.finish(step, true));
    let endings = stage.run(SECOND).notices.iter().filter_map(|notice| match notice {
        Notice::StepEnded(ended, outcome) if ended.id == step => Some(outcome),
        _ => None,
    });
    assert_eq!(endings.collect::<Vec<_>>(), [&StepOutcome::Cancelled]);
    assert!(stage.holds("ann.crops == 0"));
    stage.set_held(step.actor, false).unwrap();
    stage.run_until(DAY, |stage| stage.holds("ann.gold == 30"));
}

#[test]
fn a_blocked_walk_makes_the_farmer_try_another_shop() {
    let mut stage = farm(&format!(
        r#"{THIRTY_GOLD}<character id="ann" crops="3"/><place id="stall" type="store" x="90"/>"#
    ));
    let walk = stage.await_step("ann", "go");
    assert!(stage.finish(walk, false));
    stage.run_until(DAY, |stage| stage.holds("ann.gold == 30"));
    assert_eq!(stage.story()[0], "Ann could not go to shop: the way was blocked.");
    assert_eq!(stage.did("sell")[0].place, stage.id("stall"));
}

#[test]
fn a_rule_can_name_one_character_and_a_goal_can_concern_two_others() {
    let mut stage = farm(
        r#"<relation name="love"/>
        <character id="nurse"/><character id="romeo" place="field"/><character id="juliet" place="shop"/>
        <action name="praise" at="listener">
          <role name="listener" candidates="1"/><role name="praised" candidates="1"/>
          <needs>actor == nurse</needs><does>love(listener, praised) += 2</does>
        </action>
        <goal name="match"><wants>love(romeo, juliet) >= 9 and love(juliet, romeo) >= 7</wants></goal>"#,
    );
    stage.run_until(DAY, |stage| {
        stage.holds("love(romeo, juliet) == 9 and love(juliet, romeo) == 7")
    });
    assert!(stage.did("praise").iter().all(|event| event.actor == stage.id("nurse")));
}

#[test]
fn a_goal_to_be_somewhere_is_met_by_a_walk() {
    let mut stage = farm(
        r#"<character id="ann" home="cottage" place="shop"/>
        <goal name="go_home"><wants>actor.place == actor.home</wants></goal>"#,
    );
    assert!(stage.run(5 * SECOND).holds("ann.place == nobody"));
    assert!(stage.run(1).holds("ann.place == cottage"));
    assert_eq!(stage.count(EventKind::Achieved), 1);
}

#[test]
fn a_mind_plans_on_what_it_assumes_and_learns_from_failure() {
    let mut stage = Stage::new(
        r#"<good name="gold" private="true" assume="50"/>
        <character id="thief"/><character id="pauper" goals=""/><character id="miser" goals="" gold="50" x="40"/>
        <action name="rob" at="victim"><role name="victim"/><does>victim.gold -= 20; actor.gold += 20</does></action>
        <goal name="loot"><wants>actor.gold >= 20</wants></goal>"#,
    );
    stage.run_until(DAY, |stage| stage.holds("thief.gold == 20"));
    assert_eq!(
        stage.story(),
        ["Thief could not rob: pauper did not have enough gold.", "Thief finished: rob."]
    );
}

#[test]
fn the_planning_of_a_crowd_is_spread_over_ticks() {
    let mut stage = farm(THIRTY_GOLD);
    (0..1000).for_each(|_| _ = stage.join(&Newcomer::new(TypeId::CHARACTER, None)).unwrap());
    assert!((1..100).contains(&stage.run(1).statistics().plans));
    assert_eq!(stage.run(5 * SECOND).statistics().plans, 1000);
}

#[test]
fn a_plan_can_read_through_a_link_that_it_changes_first() {
    let mut stage = farm(&format!(
        r#"{ANN}<link name="held" to="object"/><number name="charge" of="object"/><flag name="drilled"/>
        <object id="flat" place="cottage"/><object id="charged" place="field" charge="1"/>
        <action name="take" at="tool"><role name="tool" type="object"/><does>actor.held = tool</does></action>
        <action name="drill"><needs>actor.held.charge >= 1</needs><does>actor.drilled = true</does></action>
        <goal name="hole"><wants>actor.drilled</wants></goal>"#
    ));
    assert!(stage.run(DAY).holds("ann.drilled and ann.held == charged"));
}

#[test]
fn a_plan_can_go_to_where_it_will_have_moved_something() {
    let mut stage = farm(&format!(
        r#"{ANN}<flag name="opened" of="object"/><object id="chest" place="field"/>
        <action name="ship" at="chest"><does>chest.place = shop</does></action>
        <action name="unlock" at="chest"><needs>chest.place == shop</needs><does>chest.opened = true</does></action>
        <goal name="treasure"><wants>chest.opened</wants></goal>"#
    ));
    assert!(stage.run(DAY).holds("chest.opened and ann.place == shop"));
}

#[test]
fn a_change_of_heart_stops_a_plan_that_is_under_way() {
    let mut stage = farm(&format!(
        r#"{ANN}{THIRTY_GOLD}<trait name="honesty" default="0"/>
        <action name="pilfer" at="shop"><gate>actor.honesty == 0</gate><does>actor.gold += 30</does></action>"#
    ));
    stage.await_step("ann", "go");
    stage.set("ann.honesty", "10").run_until(DAY, |stage| stage.holds("ann.gold == 30"));
    assert!(stage.did("pilfer").is_empty());
}

#[test]
fn a_stuck_goal_says_what_is_in_the_way() {
    let mut stage = ann_earning();
    stage.set("shop.open", "false").run(1);
    let told = stage.world().sentence(&stage.first(EventKind::Stuck).phrase);
    assert_eq!(told, "Ann wanted to earn, but found no way: as for sell, it needs `market.open`.");
}
