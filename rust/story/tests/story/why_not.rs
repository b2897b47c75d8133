//! The root cause that is given for a goal with no plan.

use wagtongue_story::*;

use crate::stage::{DAY, SECOND, Stage};

pub const ANN: &str = r#"<character id="ann" name="Ann"/>"#;
pub const LAKE: &str = r#"<good name="crops"/><good name="gold"/><good name="fish"/>
    <action name="sell"><does>actor.crops -= 1; actor.gold += 2</does></action>
    <action name="catch_fish"><needs>actor.gold >= 1000</needs><does>actor.fish += 1</does></action>
    <goal name="fish"><wants>actor.fish >= 3</wants></goal>"#;
pub const WORK: &str = r#"<action name="work"><does>actor.crops += 1</does></action>"#;

fn stuck(parts: &[&str]) -> Stage {
    let mut stage = Stage::new(&parts.concat());
    stage.run_until(DAY, |stage| stage.count(EventKind::Stuck) > 0);
    stage
}

/// The cause, which the event and the explanation must agree on.
fn cause(parts: &[&str]) -> String {
    let stage = stuck(parts);
    let cause = stage.explanation(stage.id("ann")).unwrap().rejected_goals.remove(0).text;
    let told = stage.world().sentence(&stage.first(EventKind::Stuck).phrase);
    assert!(told.ends_with(&format!("no way: {cause}.")), "{told}\n{cause}");
    cause
}

#[track_caller]
fn assert_ends(cause: String, end: &str) {
    assert!(cause.ends_with(end), "{cause}");
}

/// Rooms in a row, with the door after the sixth locked.
pub fn dungeon() -> String {
    let room = |n: usize| {
        let lock = if n == 5 { r#"<locked with="r6">true</locked>"# } else { "" };
        format!(r#"<place id="r{n}" x="{n}0"><door with="r{}">true</door>{lock}</place>"#, n + 1)
    };
    (0..39).map(room).collect::<String>()
        + r#"<place id="r39" x="390"/><character id="ann" home="r0" speed="0"/><flag name="armed"/>
        <relation name="door" of="place" flag="true" inverse="door"/>
        <relation name="locked" of="place" flag="true" inverse="locked"/>
        <action name="move"><role name="to" type="place"/><needs>door(actor.place, to)</needs>
          <needs>not locked(actor.place, to)</needs><does>actor.place = to</does></action>
        <action name="grab" at="r39"><does>actor.armed = true</does></action>
        <goal name="arm"><wants>actor.armed</wants></goal>"#
}

#[test]
fn a_missing_good_is_named_with_who_could_supply_it() {
    let work = WORK.replace("<action", r#"<action by="farmer""#);
    let bob = r#"<type name="farmer" is="character"/>
        <character id="bob" name="Bob" type="farmer" crops="4" goals=""/>"#;
    assert_eq!(
        cause(&[ANN, LAKE, &work, bob]),
        "as for catch_fish, it needs `actor.gold >= 1000`, and sell needs `crops` to be at least 1, \
         and none of its actions raises `crops` (work would, but only Bob has that action; Bob has some)"
    );
}

#[test]
fn the_facts_to_blame_come_with_their_values() {
    let stage = stuck(&[ANN, LAKE]);
    assert_ends(stage.explain(stage.id("ann")).unwrap(), "(ann.fish = 0, ann.crops = 0).");
}

#[test]
fn a_limit_in_the_way_is_blamed_and_not_what_can_be_had() {
    assert_eq!(
        cause(&[ANN, &LAKE.replace(r#""gold"/>"#, r#""gold" max="100"/>"#), WORK]),
        "as for catch_fish, it needs `actor.gold >= 1000`, and `gold` cannot go above 100"
    );
}

#[test]
fn a_stock_that_runs_out_is_named() {
    assert_ends(
        cause(&[r#"<character id="ann" crops="3"/>"#, LAKE]),
        "and sell runs out of `crops`, and none of its actions raises `crops`",
    );
}

#[test]
fn a_purse_that_buys_either_thing_but_not_both_is_named() {
    let shop = r#"<good name="gold"/><good name="hat"/><good name="coat"/><character id="ann" gold="7"/>
        <action name="buy_hat"><does>actor.gold -= 5; actor.hat += 1</does></action>
        <action name="buy_coat"><does>actor.gold -= 5; actor.coat += 1</does></action>
        <goal name="dress"><wants>actor.hat > 0 and actor.coat > 0</wants></goal>"#;
    assert_eq!(cause(&[shop]), "it cannot get enough `gold` for buy_hat and buy_coat in all");
}

#[test]
fn a_search_that_never_ends_still_names_the_hard_need() {
    assert_ends(
        cause(&[ANN, &LAKE.replace(">= 1000", "== 1001"), WORK]),
        "as for catch_fish, it needs `actor.gold == 1001`, and that means doing sell about 501 times",
    );
}

#[test]
fn a_shut_gate_and_an_empty_role_are_found_behind_other_actions() {
    let work = WORK.replace("<does>", "<gate>actor.grit > 7</gate><does>");
    let gated = cause(&[ANN, LAKE, &work, r#"<trait name="grit"/>"#]);
    assert_ends(gated, "and work takes `actor.grit > 7`");
    let work = WORK.replace("<does>", r#"<role name="soil" type="plot" where="soil.sown"/><does>"#);
    let plot =
        r#"<type name="plot" is="place"/><flag name="sown" of="plot"/><place id="p" type="plot"/>"#;
    assert_ends(
        cause(&[ANN, LAKE, &work, plot]),
        "and work has nobody and nothing for its role `soil`: no `plot` meets `soil.sown`",
    );
}

#[test]
fn a_ring_of_recipes_is_told_once_round() {
    let sow = r#"<action name="sow"><does>actor.gold -= 1; actor.crops += 1</does></action>"#;
    assert_ends(
        cause(&[ANN, LAKE, sow]),
        "and sow needs `gold` to be at least 1, and so getting `gold` goes round in a circle",
    );
}

#[test]
fn a_chain_of_900_recipes_is_told_by_its_ends() {
    let recipe = |n: usize| {
        let does = format!("actor.g{} -= 1; actor.g{n} += 1", n - 1);
        format!(r#"<good name="g{n}"/><action name="make{n}"><does>{does}</does></action>"#)
    };
    let goal = r#"<good name="g0"/><goal name="top"><wants>actor.g900 > 0</wants></goal>"#;
    let cause = cause(&[ANN, goal, &(1..=900).map(recipe).collect::<String>()]);
    assert!(cause.starts_with("as for make900,") && cause.contains("so on through 894 more"));
    assert_ends(cause, "none of its actions raises `g0`");
}

#[test]
fn the_one_locked_door_among_forty_is_named_and_then_its_key() {
    assert_ends(cause(&[&dungeon()]), "none of its actions makes `locked(r5, r6)` false");
    let unlock = r#"<flag name="has_key"/><action name="unlock"><role name="to" type="place"/>
        <needs>actor.has_key</needs><does>locked(actor.place, to) = false</does></action>"#;
    assert_ends(
        cause(&[&dungeon(), unlock]),
        "and unlock needs `actor.has_key`, and none of its actions makes `has_key` true",
    );
}

#[test]
fn four_deliveries_cannot_be_made_of_three_boxes() {
    let depot = r#"<type name="box" is="object"/><flag name="delivered" of="box"/>
        <link name="carrying" to="box"/><number name="count" of="world"/>
        <object id="a" type="box"/><object id="b" type="box"/><object id="c" type="box"/>
        <action name="lift"><role name="it" type="box"/><does>actor.carrying = it</does></action>
        <action name="drop"><role name="it" type="box"/><needs>actor.carrying == it and not it.delivered</needs>
          <does>actor.carrying = nobody; it.delivered = true; world.count += 1</does></action>
        <goal name="deliver"><wants>world.count >= 4</wants></goal>"#;
    assert_eq!(
        cause(&[ANN, depot]),
        "as for drop, it runs out of those whose `delivered` is false"
    );
}

#[test]
fn a_sum_or_a_choice_that_can_be_met_one_way_is_not_blamed() {
    let needs = "(actor.pearls + actor.gold >= 10 or actor.pearls > 0) and actor.bait > 0";
    let goods = r#"<good name="pearls"/><good name="bait"/>"#;
    let cause = cause(&[ANN, &LAKE.replace("actor.gold >= 1000", needs), WORK, goods]);
    assert!(!cause.contains("raises `pearls`"), "{cause}");
    assert_ends(cause, "none of its actions raises `bait`");
}

#[test]
fn actions_that_undo_each_other_are_named() {
    let room = r#"<flag name="warm"/><flag name="aired"/>
        <action name="heat"><does>actor.warm = true; actor.aired = false</does></action>
        <action name="air"><does>actor.aired = true; actor.warm = false</does></action>
        <goal name="comfort"><wants>actor.warm and actor.aired</wants></goal>"#;
    assert_eq!(
        cause(&[ANN, room]),
        "it needs heat for `warm` and air for `aired`, and each undoes the other"
    );
}

#[test]
fn a_cause_is_the_same_whatever_others_keep_private() {
    let lake = LAKE.replace(r#""crops"/>"#, r#""crops" private="true"/>"#);
    let beg = r#"<action name="beg"><role name="donor"/>
        <does>donor.crops -= 1; actor.crops += 1</does></action>"#;
    let [poor, rich] = [0, 900].map(|crops| {
        let bob = format!(r#"<character id="bob" name="Bob" crops="{crops}" goals=""/>"#);
        let stage = stuck(&[ANN, &lake, beg, &bob]);
        stage.explain(stage.id("ann")).unwrap()
    });
    assert!(rich.contains("bob.crops = 0"), "{rich}");
    assert_eq!(poor, rich);
}

#[test]
fn a_task_says_what_stops_each_method() {
    let task = r#"<flag name="power" of="world"/>
        <task name="dine">
          <method name="cook"><when>world.power</when><do action="work"/></method>
          <method name="trade"><do action="work"/><do action="sell"/><do action="catch_fish"/></method>
          <method name="order"><role name="waiter"/><do action="work"/></method>
        </task><goal name="dinner" task="dine"/><character id="ann" goals="dinner"/>"#;
    assert_eq!(
        cause(&[LAKE, WORK, task]),
        "every method failed: as for cook, it takes `world.power`; \
         as for trade, catch_fish needs `actor.gold >= 1000`; \
         as for order, it has nobody and nothing for its role `waiter`"
    );
}

#[test]
fn a_named_thing_that_could_be_bought_is_traced_to_the_shut_shop() {
    let shop = r#"<include library="stock"/> <object id="egg" name="an egg" type="kind"/>
        <character id="bob" goals=""/> <flag name="is_open" of="world"/>
        <action name="buy"><role name="item" type="kind"/><needs>world.is_open</needs><does>stock(actor, item) += 1</does></action>
        <goal name="treat" action="give"><role name="to" is="bob"/><role name="item" is="egg"/></goal>"#;
    let cause = cause(&[ANN, shop]);
    assert!(cause.contains("buy needs `world.is_open`"), "{cause}");
}

const SHOP: &str = r#"<good name="coal"/>
    <action name="buy"><needs>hour >= 9</needs><does>actor.coal += 1</does></action>"#;
const SHUT: &str = "needs `hour >= 9`, and a plan does not wait for the clock";

#[test]
fn a_shut_shop_is_named_where_the_stock_in_hand_is_not_enough() {
    let forge = r#"<good name="ingot"/><good name="steel"/>
        <character id="ann" name="Ann" coal="2" ingot="1"/>
        <action name="smelt"><does>actor.coal -= 1; actor.ingot += 1</does></action>
        <action name="refine"><does>actor.ingot -= 1; actor.coal -= 1; actor.steel += 1</does></action>
        <goal name="forge"><wants>actor.steel >= 2</wants></goal>"#;
    assert_ends(cause(&[SHOP, forge]), &format!("; buy might help, but it {SHUT}"));
}

#[test]
fn what_keeps_a_thing_from_being_made_is_named() {
    let stall = r#"<type name="stall" is="object"/><good name="gold"/>
        <action name="build"><does>actor.coal -= 1; create stall</does></action>
        <action name="sell" at="s"><role name="s" type="stall"/><does>actor.gold += 1</does></action>
        <goal name="earn"><wants>actor.gold >= 1</wants></goal>"#;
    let cause = cause(&[ANN, SHOP, stall]);
    assert!(cause.contains("needs a new `stall`") && cause.contains(SHUT), "{cause}");
}

#[test]
fn a_shop_that_shut_during_the_walk_is_named_by_its_hours() {
    let far = r#"<good name="axe"/><place id="shop" x="200"/>
        <action name="buy" at="shop"><needs>hour &lt; 7</needs><does>actor.axe += 1</does></action>
        <goal name="equip"><wants>actor.axe >= 1</wants></goal>"#;
    assert_ends(cause(&[ANN, far]), "`hour < 7`, and a plan does not wait for the clock");
}

#[test]
fn a_goal_over_a_group_is_traced_through_its_members() {
    for wants in [
        "all(p in parcel, p.done)",
        "any(p in parcel, p.done)",
        "count(p in parcel where p.done) >= 2",
    ] {
        let post = format!(
            r#"<type name="parcel" is="object"/><flag name="done" of="parcel"/><flag name="key"/>
            <object id="p1" type="parcel"/><object id="p2" type="parcel"/>
            <action name="deliver"><role name="p" type="parcel"/><needs>actor.key</needs>
              <does>p.done = true</does></action>
            <goal name="post"><wants>{wants}</wants></goal>"#
        );
        assert_eq!(cause(&[ANN, &post]), "as for deliver, it needs `actor.key`", "{wants}");
    }
}

const VAULT: &str = r#"<flag name="locked" of="object"/><flag name="done"/>
    <place id="vault" zone="in" x="5"/>
    <passage id="d" from-x="10" to="in" needs="not d.locked" locked="true"/>
    <action name="deliver" at="vault"><does>actor.done = true</does></action>"#;

#[test]
fn a_locked_door_is_traced_to_the_key_that_nobody_can_get() {
    let key = r#"<flag name="key"/><goal name="post"><wants>actor.done</wants></goal>
        <action name="unlock" at="d"><needs>actor.key</needs><does>d.locked = false</does></action>"#;
    let cause = cause(&[ANN, VAULT, key]);
    assert!(cause.contains("unlock needs `actor.key`"), "{cause}");
}

#[test]
fn a_passage_that_no_action_can_open_is_named_with_what_it_needs() {
    let shrine = r#"<flag name="key"/><flag name="done"/><place id="shrine" zone="crypt"/>
        <passage id="arch" from="nave" from-x="2" to="crypt"/>
        <passage id="gate" name="the gate" from-x="9" to="nave" needs="actor.key"/>
        <action name="pray" at="shrine"><does>actor.done = true</does></action>
        <goal name="glory"><wants>actor.done</wants></goal>"#;
    let end = "out of reach, as the gate needs `actor.key`, and no action can change that";
    assert_ends(cause(&[ANN, shrine]), end);
}

#[test]
fn a_shortage_is_blamed_on_the_stock_and_not_on_the_measure_that_is_taken() {
    let mash = r#"<good name="malt"/><good name="ale"/><number name="size" of="object" default="12"/>
        <object id="vat"/><goal name="brew"><wants>actor.ale >= 1</wants></goal>
        <action name="mash"><does>actor.malt -= vat.size; actor.ale += 1</does></action>"#;
    assert_ends(cause(&[ANN, mash]), "to be at least 12, and none of its actions raises `malt`");
}

#[test]
fn the_owners_of_an_action_include_those_whom_the_storyworld_does_not_declare() {
    let mut mine = Stage::new(
        r#"<type name="miner" is="character"/><good name="coin"/>
        <stereotype name="miner" share="1" type="miner"/>
        <character id="mo" stereotype="miner"/><character id="ann" type="character"/>
        <action name="sell" by="miner"><does>actor.coin += 7</does></action>
        <goal name="save"><wants>actor.coin >= 5</wants></goal>"#,
    );
    mine.populate(9).unwrap();
    mine.run(SECOND);
    let why = mine.explanation(mine.id("ann")).unwrap().rejected_goals.remove(0).text;
    assert!(why.contains("and others have that action"), "{why}");
}

#[test]
fn a_higher_goal_that_comes_up_in_mid_step_is_not_said_to_be_outranked() {
    let mut desk = Stage::new(
        r#"<good name="notes"/><flag name="tired"/><character id="ann"/>
        <action name="write" seconds="8"><does>actor.notes += 1</does></action>
        <goal name="draft"><wants>actor.notes >= 1</wants></goal>
        <goal name="rest" priority="5"><wants>not actor.tired</wants></goal>"#,
    );
    desk.await_step("ann", "write");
    desk.set("ann.tired", "true");
    let why = desk.explanation(desk.id("ann")).unwrap().rejected_goals.remove(0).text;
    assert_eq!(why, "it will be weighed when this step ends");
}
