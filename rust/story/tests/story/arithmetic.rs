//! Sums are exact until they are stored, and what cannot be computed stops a step.

use std::sync::Arc;

use wagtongue_story::*;

use crate::stage::*;

/// Ann, with 10 gold, wants two loaves at some price.
fn bakery(price: &str) -> Stage {
    Stage::new(&format!(
        r#"<good name="gold" conserved="true"/><good name="bread"/><good name="stock" of="world"/>
        <place id="shop"/><character id="ann" name="Ann" gold="10"/><character id="baker"/>
        <action name="buy"><let name="price">{price}</let>
          <does>actor.gold -= price; baker.gold += price; actor.bread += 1</does></action>
        <goal name="eat"><when>actor == ann</when><wants>actor.bread >= 2</wants></goal>"#
    ))
}

#[test]
fn a_sum_is_rounded_once_at_its_end() {
    let stage = Stage::new(r#"<define name="third">1 / 3</define>"#);
    for (sum, result) in [
        ("1 / 3 * 300", 100.0),
        ("third * 300", 100.0),
        ("1 / 2000 * 1000000", 500.0),
        ("0.001 * 0.001 * 1000000", 1.0),
        ("2 / 3", 0.667),
        ("-2 / 3", -0.667),
        ("0.001 / 2", 0.001),
        ("floor(4999 / 5000)", 0.0),
        ("floor(1 / 3 * 3)", 1.0),
        ("min(1 / 3, 1) * 3 + if(true, 1 / 7, 0) * 7", 2.0),
        ("10 / 3 % 1 * 3", 1.0),
        ("999999999999 / 7 * 7", 999_999_999_999.0),
    ] {
        assert_eq!(stage.number(sum), result, "{sum}");
    }
    assert!(stage.holds("1 / 3 * 3 == 1 and 1 / 3 > 0.333 and 2 / 3 < 0.667"));
}

#[test]
fn a_whole_amount_is_the_nearest_and_never_nothing() {
    for (price, paid) in [("9 / 10", 1), ("1 / 10", 1), ("5 / 2", 3), ("12 / 5", 2), ("0 * 1", 0)] {
        let mut stage = bakery(price);
        stage.run(HOUR);
        let purses = ["ann.bread", "ann.gold", "baker.gold"].map(|it| stage.number(it) as i32);
        assert_eq!(purses, [2, 10 - 2 * paid, 2 * paid], "{price}");
    }
}

#[test]
fn a_planner_counts_as_exactly_as_the_steps_do() {
    let mut stage = Stage::new(
        r#"<good name="gold"/><good name="cut"/><character id="ann" gold="297"/>
        <action name="earn"><does>actor.gold += 1</does></action>
        <action name="claim"><needs>actor.gold / 3 * 3 >= 299 + 1 / 3</needs>
          <does>actor.cut = 1 / 3 * actor.gold</does></action>
        <goal name="share"><wants>actor.cut == 100</wants></goal>"#,
    );
    assert_eq!(stage.run(2).plan("ann"), ["earn", "earn", "earn", "claim"]);
    assert_eq!(stage.run(HOUR).number("ann.cut"), 100.0);
}

#[test]
fn an_empty_shop_gives_no_bread_away_and_says_why() {
    for price in ["4 / world.stock", "4 % world.stock", "min(2, 4 / world.stock)"] {
        let mut stage = bakery(price);
        assert_eq!(stage.run(HOUR).number("ann.bread"), 0.0);
        let stuck = stage.world().sentence(&stage.first(EventKind::Stuck).phrase);
        assert!(stuck.contains("divide by zero"), "{stuck}");
        let refusal = stage.begin("ann", "shop", "buy", &[]).unwrap_err().to_string();
        assert!(refusal.contains("the gold of Ann meant dividing by zero"), "{refusal}");
        assert_eq!(stage.set("world.stock", "3").run(2 * HOUR).number("ann.bread"), 2.0);
    }
}

#[test]
fn a_division_that_a_test_guards_is_no_obstacle() {
    for price in [
        "if(world.stock > 0, 4 / world.stock, 2)",
        "if(world.stock == 0 or 4 / world.stock > 1, 2, 1)",
        "if(world.stock > 0 and 4 / world.stock > 1, 1, 2)",
        "if(actor.bread > 0, 2 / actor.bread, 2)",
    ] {
        assert_eq!(bakery(price).run(HOUR).number("ann.gold"), 6.0, "{price}");
    }
}

#[test]
fn a_plan_supplies_what_it_will_divide_by() {
    let mut stage = Stage::new(
        r#"<good name="guests"/><number name="slice"/><flag name="served"/><character id="ann"/>
        <action name="invite"><does>actor.guests += 1</does></action>
        <action name="serve"><does>actor.slice = 1 / actor.guests; actor.served = true</does></action>
        <goal name="party"><wants>actor.served</wants></goal>"#,
    );
    assert_eq!(stage.run(2).plan("ann"), ["invite", "serve"]);
}

#[test]
fn nothing_that_divides_by_zero_passes_for_zero() {
    let mut stage = Stage::new(
        r#"<good name="food"/><place id="inn"/><character id="ann"/>
        <action name="haggle"><needs>10 / actor.food &lt; 5</needs></action>
        <action name="chew" seconds="10 / actor.food"/>
        <action name="forage"><says>A share is {1 / actor.food}.</says></action><action name="sing"/>
        <goal name="fed" priority="10 / actor.food" action="forage" pause="100"/>
        <goal name="merry" priority="5" action="sing" pause="100"/>"#,
    );
    assert!(stage.evaluate("1 / ann.food", EntityId::WORLD).is_err());
    for action in ["haggle", "chew"] {
        let refusal = stage.begin("ann", "inn", action, &[]).unwrap_err().to_string();
        assert!(refusal.contains("by zero"), "{refusal}");
    }
    assert_eq!(stage.run(HOUR).story()[0], "A share is ?.");
}

#[test]
fn an_upkeep_s_small_changes_add_up_across_a_save() {
    let mut stage = Stage::new(
        r#"<number name="rust"/><good name="water"/><character id="ann"/>
        <upkeep name="drip" each="character" every="0.1">
          <does>self.rust += 1 / 2400; self.water += 1 / 10</does></upkeep>"#,
    );
    let save = stage.run(7 * HOUR + 50).save(&Scene::default()).unwrap();
    let loaded = Simulation::load(&save, Arc::clone(stage.rules())).unwrap();
    let mut stage = Stage::of(loaded.simulation);
    stage.run(17 * HOUR - 49);
    assert_eq!([stage.number("ann.rust"), stage.number("ann.water")], [0.1, 24.0]);
}

#[test]
fn an_upkeep_keeps_to_the_hour_on_any_clock() {
    for (seconds, rate) in [(100, 20), (37, 7), (25, 1), (1000, 60)] {
        let mut stage = Stage::new(&format!(
            r#"<clock day-seconds="{seconds}" ticks-per-second="{rate}"/>
            <number name="ones" of="world"/><number name="all" of="world"/><number name="fine" of="world"/>
            <upkeep name="hourly" every="1">
              <does>world.all += 1</does><does when="hour == 13">world.ones += 1</does></upkeep>
            <upkeep name="often" every="0.01"><does>world.fine += 1</does></upkeep>"#
        ));
        stage.run(3 * seconds * rate + 1);
        let counts = ["world.ones", "world.all", "world.fine"].map(|it| stage.number(it));
        assert_eq!(counts, [3.0, 72.0, 7200.0], "{seconds} seconds of {rate} ticks");
    }
}

#[test]
fn small_changes_from_actions_and_reactions_add_up() {
    let mut stage = Stage::new(
        r#"<number name="skill"/><trait name="vigour"/><character id="ann"/><place id="yard"/>
        <action name="drill"><does>actor.skill += 1 / 3000</does></action>
        <reaction to="drill"><does>self.vigour -= 2 / 3000</does></reaction>"#,
    );
    (0..300).for_each(|_| stage.act("ann", "yard", "drill", true));
    assert_eq!([stage.number("ann.skill"), stage.number("ann.vigour")], [0.1, 4.8]);
}

#[test]
fn a_price_that_proves_too_high_is_learnt() {
    let mut stage = Stage::new(
        r#"<good name="gold"/><number name="price" private="true" assume="20"/><place id="inn"/>
        <character id="ann" gold="50"/><character id="vera" price="93"/>
        <action name="bribe"><does>actor.gold -= vera.price</does></action>
        <goal name="buy_silence" action="bribe"><when>actor == ann</when></goal>"#,
    );
    assert_eq!(stage.run(4 * HOUR).count(EventKind::Failed), 1);
    let price = stage.fact_named(stage.id("vera"), "price", None).unwrap();
    assert_eq!(
        stage.mind(stage.id("ann")).unwrap().believed(stage.world().public(), price),
        93 * ONE
    );
}

#[test]
fn a_price_that_divides_is_not_taken_for_a_way_to_earn() {
    let mut stage = Stage::new(
        r#"<good name="gold"/><good name="bread" of="world" default="10"/><character id="vic" gold="2"/>
        <action name="buy"><does>world.bread -= 1; actor.gold -= 1.5 + 20 / world.bread</does></action>
        <goal name="save"><wants>actor.gold >= 8</wants></goal>"#,
    );
    stage.run(HOUR);
    let stuck = stage.world().sentence(&stage.first(EventKind::Stuck).phrase);
    assert!(stuck.contains("none of its actions raises `gold`"), "{stuck}");
}
