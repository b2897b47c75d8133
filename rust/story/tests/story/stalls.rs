//! Storyworlds of the sort that a newcomer writes first, in which nobody may stand still.

use wagtongue_story::*;

use crate::stage::*;

pub const SMALLHOLDING: &str = r#"
    <good name="crops"/><good name="gold"/><place id="field"/><place id="shop" x="20"/>
    <character id="ann" place="field"/>
    <action name="work" seconds="4" at="field"><does>actor.crops += 1</does></action>
    <action name="sell" seconds="2" at="shop"><does>actor.crops -= 1; actor.gold += 10</does></action>"#;

const ORCHARD: &str = r#"
    <include library="items"/><type name="apple" is="item"/><number name="fed"/>
    <place id="yard" x="50"/><place id="hill" x="250"/><character id="ann" home="yard"/>
    <action name="eat" seconds="3">
      <role name="item" type="apple"/><needs>item.holder == actor</needs>
      <does>item.holder = nobody; actor.fed += 1</does>
    </action>
    <goal name="eat"><wants>actor.fed >= now(actor.fed) + 1</wants></goal>"#;

pub const WOOD: &str = r#"
    <type name="tree" is="object"><flag name="marked" external="true"/><flag name="felled"/></type>
    <place id="camp"/><character id="ann" place="camp"/>
    <action name="chop" seconds="6" at="tree">
      <role name="tree" type="tree" where="tree.marked and not tree.felled" exclusive="true"/>
      <does>tree.felled = true</does>
    </action>
    <goal name="chopping" action="chop"/>"#;

/// Some copies of a text, with each one's number in the place of `$`.
pub fn each(count: usize, text: &str) -> String {
    (0..count).map(|number| text.replace('$', &number.to_string())).collect()
}

/// Raw goods are gathered, the others are made from two earlier ones, and all can be sold.
pub fn crafting(goods: usize, cast: usize) -> String {
    let raw = goods / 4;
    let mut world = each(goods, r#"<good name="g$"/>"#) + r#"<good name="gold"/>"#;
    world += &(each(10, r#"<place id="p$" x="$0"/>"#)
        + &each(cast, r#"<character id="c$" home="p0"/>"#));
    for good in 0..goods {
        let (one, other) = (good * 7 % good.clamp(1, 2 * raw), good * 3 % raw);
        let inputs = if good < raw {
            String::new()
        } else {
            format!("actor.g{one} -= 1; actor.g{other} -= 1;")
        };
        let (site, price) = (good % 10, [1, 5, 12, 12][good / raw]);
        world += &format!(
            r#"<action name="make{good}" seconds="2" at="p{site}"><does>{inputs} actor.g{good} += 1</does></action>
            <action name="sell{good}" at="p0"><does>actor.g{good} -= 1; actor.gold += {price}</does></action>"#
        );
    }
    world + r#"<goal name="earn"><wants>actor.gold >= now(actor.gold) + 20</wants></goal>"#
}

#[track_caller]
fn achieves(world: &str) -> Stage {
    let mut stage = Stage::new(world);
    assert!(
        (0..5 * 24).any(|_| stage.run(HOUR).count(EventKind::Achieved) > 0),
        "{:#?}",
        stage.events()
    );
    let mut before = stage.happenings().take_while(|event| event.kind != EventKind::Achieved);
    assert!(before.all(|event| event.kind != EventKind::Stuck));
    drop(before);
    stage
}

fn first_target(stage: &Stage, action: &str) -> String {
    stage.world().key(stage.did(action)[0].target).to_owned()
}

#[test]
fn she_saves_500_gold_under_one_decision() {
    let farm = achieves(&format!(
        r#"{SMALLHOLDING}<goal name="rich"><wants>actor.gold >= 500</wants></goal>"#
    ));
    assert_eq!([farm.did("work").len(), farm.did("sell").len()], [50, 50]);
    assert_eq!(farm.count(EventKind::Decided), 1);
}

#[test]
fn a_sum_that_was_fixed_on_adoption_holds_for_every_stretch() {
    let goal = r#"<goal name="rich" pause="9999"><wants>actor.gold >= now(actor.gold) + 900</wants></goal>"#;
    assert_eq!(achieves(&format!("{SMALLHOLDING}{goal}")).number("ann.gold"), 900.0);
}

#[test]
fn she_gathers_16_each_of_three_things() {
    let sources = r#"<good name="g$"/><place id="p$" x="$0"/>
        <action name="get$" at="p$"><does>actor.g$ += 1</does></action>"#;
    let site = achieves(
        &(each(3, sources)
            + r#"<flag name="housed"/><character id="ann" place="p0"/>
        <action name="build" at="p0"><does>actor.g0 -= 16; actor.g1 -= 16; actor.g2 -= 16; actor.housed = true</does></action>
        <goal name="home"><wants>actor.housed</wants></goal>"#),
    );
    assert_eq!(site.statistics().steps, 3 * 16 + 1 + 3);
}

#[test]
fn she_earns_for_a_list_of_nine_before_she_sets_out_to_buy() {
    let shops = r#"<good name="g$"/><place id="p$" x="$0" y="9"/>
        <action name="buy$" at="p$"><does>actor.gold -= 5; actor.g$ += 1</does></action>"#;
    let (shops, list) = (each(9, shops), each(9, "actor.g$ >= 1 and "));
    let town = achieves(&format!(
        r#"{SMALLHOLDING}{shops}<goal name="list"><wants>{list} true</wants></goal>"#
    ));
    assert_eq!(town.did("go").len(), 1 + 9);
}

#[test]
fn ten_who_craft_among_100_goods_all_set_to_within_a_second() {
    let mut town = Stage::new(&crafting(100, 10));
    assert_eq!(town.run(SECOND).count(EventKind::Decided), 10);
    assert!(town.run(DAY).count(EventKind::Achieved) >= 10);
}

#[test]
fn she_delivers_more_boxes_than_she_first_weighs() {
    let boxes = each(4, r#"<place id="p$" x="$0" y="7"/><object id="b$" type="box" place="p$"/>"#);
    achieves(
        &(boxes
            + r#"<type name="box" is="object"/><flag name="delivered" of="box"/><link name="carrying" to="box"/>
        <number name="count" of="world" whole="true"/><place id="depot"/><character id="ann" place="depot"/>
        <action name="lift" at="b"><role name="b" type="box" where="not b.delivered"/>
          <needs>actor.carrying == nobody</needs><does>actor.carrying = b</does></action>
        <action name="drop" at="depot"><role name="b" type="box" where="not b.delivered"/><needs>actor.carrying == b</needs>
          <does>actor.carrying = nobody; b.delivered = true; world.count += 1</does></action>
        <goal name="all"><wants>world.count >= 4</wants></goal>"#),
    );
}

#[test]
fn she_eats_all_six_apples() {
    let apples = each(6, r#"<object id="a$" type="apple" holder="yard"/>"#);
    assert_eq!(Stage::new(&format!("{ORCHARD}{apples}")).run(DAY).did("eat").len(), 6);
}

#[test]
fn she_takes_the_apple_at_her_feet() {
    let far = each(3, r#"<object id="a$" type="apple" holder="hill"/>"#);
    let orchard =
        achieves(&format!(r#"{ORCHARD}{far}<object id="near" type="apple" holder="yard"/>"#));
    assert_eq!(first_target(&orchard, "eat"), "near");
}

#[test]
fn she_sells_at_the_shop_beside_the_field() {
    let farm = achieves(
        &(each(3, r#"<place id="s$" type="shop" x="$" y="10"/>"#)
            + r#"
        <good name="crops"/><good name="gold"/><type name="shop" is="place"/><character id="ann" place="house"/>
        <place id="house"/><place id="field" x="200"/><place id="by_field" type="shop" x="205"/>
        <action name="work" at="field"><does>actor.crops += 1</does></action>
        <action name="sell" at="s"><role name="s" type="shop"/><does>actor.crops -= 1; actor.gold += 10</does></action>
        <goal name="rich"><wants>actor.gold >= 10</wants></goal>"#),
    );
    assert_eq!(first_target(&farm, "sell"), "by_field");
}

#[test]
fn she_finds_the_one_marked_tree_in_a_forest() {
    let forest = each(300, r#"<object id="t$" type="tree" x="0.$"/>"#);
    let wood = achieves(&format!(
        r#"{WOOD}{forest}<object id="order" type="tree" x="30" marked="true"/>"#
    ));
    assert!(wood.holds("order.felled"));
}

#[test]
fn she_follows_doors_through_40_rooms_whether_a_role_or_a_need_names_them() {
    let room =
        |at| format!(r#"<place id="r{at}" x="{at}0"><door with="r{}">true</door></place>"#, at + 1);
    let rooms: String = (0..39).map(room).collect();
    for way in [
        r#"<role name="to" type="place"/><needs>door(actor.place, to)</needs>"#,
        r#"<role name="to" type="place" where="door(actor.place, to)"/>"#,
    ] {
        let dungeon = achieves(&format!(
            r#"<relation name="door" of="place" flag="true" inverse="door"/><flag name="armed"/>
            {rooms}<place id="r39" x="390"/><character id="ann" home="r0" speed="0"/>
            <action name="move">{way}<does>actor.place = to</does></action>
            <action name="grab" at="r39"><does>actor.armed = true</does></action>
            <goal name="arm"><wants>actor.armed</wants></goal>"#
        ));
        assert_eq!(dungeon.did("move").len(), 39);
    }
}

#[test]
fn a_goal_is_tried_for_more_than_its_first_three_candidates() {
    let near = each(9, r#"<object id="c$" type="chest" x="$"/>"#);
    let vault = achieves(
        &(near
            + r#"<type name="chest" is="object"><flag name="open"/><flag name="rusty"/></type>
        <object id="far" type="chest" x="50" rusty="true"/><character id="ann"/>
        <action name="force" at="it"><role name="it" type="chest"/><needs>it.rusty</needs><does>it.open = true</does></action>
        <goal name="loot"><role name="chest" type="chest"/><wants>chest.open</wants></goal>"#),
    );
    assert!(vault.holds("far.open"));
}

#[test]
fn a_role_that_must_be_here_now_does_not_send_her_walking() {
    let mut street = Stage::new(
        r#"<place id="lane"/><place id="inn" x="40"/><character id="ann" place="lane"/>
        <type name="bell" is="object"/><object id="gong" type="bell" place="inn"/>
        <action name="ring" at="it"><role name="it" type="bell" where="it.place == actor.place"/></action>
        <goal name="noise" action="ring"/>"#,
    );
    assert_eq!(street.run(30 * SECOND).statistics().steps, 0);
}

#[test]
fn quests_are_offered_for_more_rats_and_more_pelts_than_a_short_search_holds() {
    for (needs, legs) in [("kills >= 4", 4), ("kills >= 30", 30), ("pelts >= 5000", 256)] {
        let mut inn = Stage::new(&format!(
            r#"<type name="rat" is="character"/><good name="kills"/><good name="pelts"/>
            <place id="inn"/><character id="host" place="inn"/>{}
            <action name="slay" by="player" at="r"><role name="r" type="rat"/><does>r.alive = false; actor.kills += 1</does></action>
            <action name="trap" by="player"><does>actor.pelts += 1</does></action>
            <quest name="rats" giver="host"><needs>player.{needs}</needs><says>Rats!</says></quest>"#,
            each(40, r#"<character id="rat$" type="rat" place="inn"/>"#)
        ));
        let (host, player) = (inn.id("host"), inn.add_player());
        let quest = inn.offer_best_quest(host, player).expect(needs);
        assert_eq!(quest.routes[0].legs.len(), legs);
        inn.accept_quest(quest.id).unwrap();
        let quest = inn.run(3 * HOUR).quests()[0].clone();
        assert!(inn.route_holds(&quest, &quest.routes[0]));
    }
}

#[test]
fn a_plan_may_pass_a_thing_to_a_third_party_to_get_it_back_changed() {
    let mut stage = Stage::new(
        r#"<link name="holder" of="object" to="character"/><flag name="mended" of="object"/>
        <character id="ann"/><character id="smith" goals=""/><object id="pot" holder="ann"/>
        <action name="leave"><role name="with"/><role name="thing" type="object" where="thing.holder == actor"/>
          <does>thing.holder = with</does></action>
        <action name="collect"><role name="from"/><role name="thing" type="object" where="thing.holder == from"/>
          <does>thing.holder = actor; thing.mended = true</does></action>
        <goal name="cook"><wants>pot.mended</wants></goal>"#,
    );
    assert_eq!(stage.run(2).plan("ann"), ["leave", "collect"]);
}

#[test]
fn an_action_that_only_makes_room_is_weighed() {
    let mut stage = Stage::new(
        r#"<good name="junk" max="2"/><flag name="cleared"/><character id="ann" junk="2"/>
        <action name="dig"><does>actor.junk += 1; actor.cleared = true</does></action>
        <action name="tip"><does>actor.junk -= 1</does></action>
        <goal name="tidy"><wants>actor.cleared</wants></goal>"#,
    );
    assert_eq!(stage.run(2).plan("ann"), ["tip", "dig"]);
}

#[test]
fn a_crafter_whose_purse_buys_only_a_few_lots_sells_those_first() {
    for gold in [10, 100, 300] {
        let mut stage = Stage::new(&format!(
            r#"<good name="gold"/><good name="ore"/><good name="nail"/><good name="hinge"/><good name="crate"/>
            <character id="sam" gold="{gold}"/>
            <action name="buy"><does>actor.gold -= 2; actor.ore += 1</does></action>
            <action name="nails"><does>actor.ore -= 1; actor.nail += 25</does></action>
            <action name="hinges"><does>actor.ore -= 1; actor.nail -= 4; actor.hinge += 1</does></action>
            <action name="pack"><does>actor.nail -= 20; actor.hinge -= 2; actor.ore -= 1; actor.crate += 1</does></action>
            <action name="sell"><does>actor.crate -= 1; actor.gold += 100</does></action>
            <goal name="rich"><wants>actor.gold >= 5000</wants></goal>"#
        ));
        stage.run_until(3 * DAY, |stage| stage.number("sam.gold") >= 5000.0);
        assert_eq!(stage.count(EventKind::Stuck), 0);
    }
}

#[test]
fn a_smith_with_a_small_pack_and_a_great_ambition_keeps_earning() {
    let mut stage = Stage::new(
        r#"<type name="smith" is="character"/><type name="trader" is="character"/>
        <good name="gold"/><good name="ore"/><good name="coal"/><good name="log"/><good name="plank"/><good name="ingot"/><good name="nail"/><good name="hinge"/><good name="crate"/><good name="glass"/><good name="sand"/><good name="lantern"/>
        <place id="wood" x="20" y="10"/><place id="smithy" x="30" y="0"/><place id="market" x="40" y="10"/>
        <character id="sam" name="Sam" type="smith" place="market" gold="300"/>
        <character id="tia" name="Tia" type="trader" home="market" gold="498671" ore="2324" crate="4"/>
        <define name="pack" takes="who: character">who.ore + who.coal + who.log + who.sand</define>
        <action name="buy_ore" by="smith" at="seller"><role name="seller" type="trader"/>
            <let name="price">2 + 25 / seller.ore</let><needs else="the pack was full">pack(actor) + 2 &lt;= 12</needs>
            <does>seller.ore -= 2; actor.ore += 2; actor.gold -= price; seller.gold += price</does></action>
        <action name="chop" by="smith" seconds="2" at="wood"><needs else="the pack was full">pack(actor) + 2 &lt;= 12</needs><does>actor.log += 2</does></action>
        <action name="scoop" by="smith" at="wood"><needs else="the pack was full">pack(actor) + 3 &lt;= 12</needs><does>actor.sand += 3</does></action>
        <action name="char" by="smith" at="smithy"><does>actor.log -= 1; actor.coal += 2</does></action>
        <action name="saw" by="smith" at="smithy"><does>actor.log -= 1; actor.plank += 3</does></action>
        <action name="smelt" by="smith" seconds="2" at="smithy"><does>actor.ore -= 2; actor.coal -= 1; actor.ingot += 1</does></action>
        <action name="nails" by="smith" at="smithy"><does>actor.ingot -= 1; actor.nail += 25</does></action>
        <action name="hinges" by="smith" at="smithy"><does>actor.ingot -= 1; actor.nail -= 4; actor.hinge += 2</does></action>
        <action name="blow" by="smith" at="smithy"><does>actor.sand -= 3; actor.coal -= 1; actor.glass += 1</does></action>
        <action name="make_lantern" by="smith" at="smithy"><does>actor.glass -= 2; actor.hinge -= 1; actor.ingot -= 1; actor.lantern += 1</does></action>
        <action name="make_crate" by="smith" at="smithy"><does>actor.plank -= 6; actor.nail -= 20; actor.lantern -= 3; actor.crate += 1</does></action>
        <action name="sell_crate" by="smith" at="buyer"><role name="buyer" type="trader"/><let name="price">140 - buyer.crate * 0.25</let>
            <does>actor.crate -= 1; buyer.crate += 1; buyer.gold -= price; actor.gold += price</does></action>
        <goal name="smith_rich" by="smith"><wants>actor.gold >= 15000</wants></goal>"#,
    );
    let mut gold = 300.0;
    for _ in 0..4 {
        let before = std::mem::replace(&mut gold, stage.run(3 * DAY).number("sam.gold"));
        assert!(gold > before, "{before} became {gold}");
    }
    assert_eq!(stage.count(EventKind::Stuck), 0);
}
