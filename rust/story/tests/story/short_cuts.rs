//! A mind leaves out what cannot beat its best single step, and still finds the cheapest plan.

use std::collections::BTreeSet;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::TestRunner;

use crate::stage::*;

const GOODS: [&str; 3] = ["gold", "wool", "yarn"];
const MOST: i64 = 8;
const WANTED: i64 = 4;

/// An action's cost, and what it adds to each good.
type Recipe = (i64, [i64; 3]);

fn cheapest(recipes: &[Recipe], start: [i64; 3]) -> Option<i64> {
    let (mut open, mut seen) = (BTreeSet::from([(0, start)]), BTreeSet::new());
    while let Some((cost, goods)) = open.pop_first() {
        if goods[0] >= WANTED {
            return Some(cost);
        } else if seen.insert(goods) {
            let after =
                |(price, adds): &Recipe| (cost + price, [0, 1, 2].map(|i| goods[i] + adds[i]));
            let fits =
                |(_, goods): &(i64, [i64; 3])| goods.iter().all(|it| (0..=MOST).contains(it));
            open.extend(recipes.iter().map(after).filter(fits));
        }
    }
    None
}

fn workshop(recipes: &[Recipe], [gold, wool, yarn]: [i64; 3]) -> Stage {
    let goods = GOODS.map(|name| format!(r#"<good name="{name}" max="{MOST}"/>"#)).concat();
    let action = |(index, (cost, adds)): (usize, &Recipe)| {
        let changes = GOODS.iter().zip(adds).filter(|(_, by)| **by != 0).map(|(good, by)| {
            format!("<does>actor.{good} {}= {}</does>", if *by < 0 { '-' } else { '+' }, by.abs())
        });
        let changes: String = changes.collect();
        format!(r#"<action name="a{index}" seconds="5"><cost>{cost}</cost>{changes}</action>"#)
    };
    let actions: String = recipes.iter().enumerate().map(action).collect();
    Stage::new(&format!(
        r#"{goods}{actions}<character id="ada" gold="{gold}" wool="{wool}" yarn="{yarn}"/>
        <goal name="earn"><wants>actor.gold >= {WANTED}</wants></goal>"#
    ))
}

#[test]
fn the_plan_costs_what_an_exhaustive_search_finds() {
    let recipes = vec((1..=12i64, [-1..=4i64, -2..=2, -2..=2]), 2..8);
    let property = |(recipes, start): (Vec<Recipe>, [i64; 3])| {
        let Some(least) = cheapest(&recipes, start) else { return Ok(()) };
        let mut stage = workshop(&recipes, start);
        stage.run(SECOND);
        let price = |name: &&str| recipes[name[1..].parse::<usize>().unwrap()].0;
        prop_assert_eq!(stage.plan("ada").iter().map(price).sum::<i64>(), least);
        Ok(())
    };
    TestRunner::deterministic().run(&(recipes, [0..WANTED, 0..3, 0..3]), property).unwrap();
}

#[test]
fn a_friend_is_sent_only_where_that_is_cheaper() {
    let first_step = |asking: u32| {
        let mut stage = Stage::new(&format!(
            r#"<good name="gold"/><place id="yard"/>
            <character id="ada" place="yard"/><character id="bo" place="yard" goals=""/>
            <action name="ask" seconds="5" at="friend" sends="friend">
              <role name="friend"/><cost>{asking}</cost>
            </action>
            <action name="dig" seconds="10" delegable="true"><does>actor.gold += 5</does></action>
            <goal name="earn"><wants>actor.gold >= 5</wants></goal>"#
        ));
        stage.run(SECOND).doing("ada").map(str::to_owned)
    };
    assert_eq!([9, 11].map(first_step), ["ask", "dig"].map(|it| Some(it.to_owned())));
}

#[test]
fn what_was_held_back_is_taken_up_once_a_step_turns_out_to_need_it() {
    let plan = |liking: u32| {
        let mut stage = Stage::new(&format!(
            r#"<good name="gold"/><good name="flowers"/><place id="yard"/>
            <relation name="liking" default="{liking}"/><flag name="buys"/>
            <character id="ada" place="yard"/><character id="bo" place="yard" goals=""/>
            <character id="cy" place="yard" goals="" buys="true"/>
            <action name="pick" seconds="5"><does>actor.flowers += 1</does></action>
            <action name="woo" seconds="5">
              <role name="other"/><does>actor.flowers -= 1; liking(other, actor) += 1</does>
            </action>
            <action name="sell" seconds="5">
              <role name="buyer" where="buyer.buys"/><needs>liking(buyer, actor) >= 1</needs>
              <does>actor.gold += 5</does>
            </action>
            <goal name="earn"><wants>actor.gold >= 5</wants></goal>"#
        ));
        stage.run(SECOND).plan("ada").join(" ")
    };
    assert_eq!([1, 0].map(plan), ["sell", "pick woo sell"]);
}
