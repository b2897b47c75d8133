//! Seeded storyworlds of many shapes, each made together with a solution. The character must reach
//! the goal in at most a quarter more steps, walks included.

use std::ops::RangeInclusive;

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use wagtongue_story::*;

use crate::stage::*;
use crate::stalls::each;

const SEEDS: u64 = 12;

struct Dice(Pcg32);

impl Dice {
    fn roll(&mut self, range: RangeInclusive<usize>) -> usize {
        self.0.random_range(range)
    }

    fn place(&mut self, id: &str) -> String {
        format!(r#"<place id="{id}" x="{}" y="{}"/>"#, self.roll(1..=40), self.roll(1..=40))
    }

    fn places(&mut self, ids: &str) -> String {
        ids.split_whitespace().map(|id| self.place(id)).collect()
    }
}

/// A storyworld without its character, what she wants, and the steps of a known solution.
struct Puzzle(String, String, usize);

fn goods(names: &str) -> String {
    names.split_whitespace().map(|name| format!(r#"<good name="{name}"/>"#)).collect()
}

/// `does` may end with `when` and what it needs. `@` stands for the actor.
fn action(name: &str, at: &str, does: &str) -> String {
    let (does, needs) = does.split_once(" when ").unwrap_or((does, "true"));
    let at = if at.is_empty() { String::new() } else { format!(r#"at="{at}""#) };
    format!(r#"<action name="{name}" {at}><needs>{needs}</needs><does>{does}</does></action>"#)
}

fn solves(shape: impl Fn(&mut Dice) -> Puzzle) {
    for seed in 0..SEEDS {
        let Puzzle(world, wants, known) = shape(&mut Dice(Pcg32::seed_from_u64(seed)));
        let ann =
            if world.contains(r#"id="ann""#) { "" } else { r#"<character id="ann" speed="20"/>"# };
        let world = format!(r#"{world}{ann}<goal name="it"><wants>{wants}</wants></goal>"#);
        let mut stage = Stage::new(&world.replace('@', "actor."));
        let mut is_done = false;
        while !is_done && stage.statistics().steps as usize <= 2 * known {
            let before = stage.statistics().steps;
            is_done = stage.run(HOUR).count(EventKind::Achieved) > 0;
            let ann = stage.id("ann");
            assert!(
                is_done || stage.statistics().steps > before,
                "seed {seed}: {:?}\n{world}",
                stage.explain(ann)
            );
        }
        let steps = stage.statistics().steps as usize;
        assert!(
            is_done && 4 * steps <= 5 * known,
            "seed {seed}: {steps} steps for {known}\n{world}\n{:?}",
            Vec::from_iter(stage.events().iter().filter_map(|it| it["action"].as_str()))
        );
    }
}

#[test]
fn recipes_that_share_their_ingredients() {
    solves(|dice| {
        let count = dice.roll(8..=14);
        let (mut world, mut batches, mut needed) = (String::new(), 0, vec![0; count]);
        needed[count - 1] = dice.roll(2..=4);
        let wants = format!("@g{} >= {}", count - 1, needed[count - 1]);
        for good in (0..count).rev() {
            let yields = dice.roll(1..=3);
            let (times, mut does) =
                (needed[good].div_ceil(yields), format!("@g{good} += {yields}"));
            if good >= 3 {
                for input in [good - 1, dice.roll(0..=good - 2)] {
                    let amount = dice.roll(1..=2);
                    needed[input] += amount * times;
                    does += &format!("; @g{input} -= {amount}");
                }
            }
            batches += times + usize::from(times > 0);
            world += &(goods(&format!("g{good}")) + &dice.place(&format!("p{good}")));
            world += &action(&format!("make{good}"), &format!("p{good}"), &does);
        }
        Puzzle(world, wants, batches)
    });
}

#[test]
fn a_chain_of_many_recipes() {
    solves(|dice| {
        let (length, wanted) = (dice.roll(30..=120), dice.roll(1..=3));
        let link =
            |at| action(&format!("make{at}"), "", &format!("@g{} -= 1; @g{at} += 1", at - 1));
        let links: String = (1..=length).map(link).collect();
        let world =
            each(length + 1, r#"<good name="g$"/>"#) + &links + &action("dig", "", "@g0 += 1");
        Puzzle(world, format!("@g{length} >= {wanted}"), (length + 1) * wanted)
    });
}

#[test]
fn a_debt_paid_with_a_small_basket_and_little_strength() {
    solves(|dice| {
        let (basket, strength, loads) = (dice.roll(4..=9), dice.roll(5..=12), dice.roll(6..=15));
        let (fish, debt) = (basket * loads, 3 * basket * loads);
        let world = format!(
            r#"<number name="fish" min="0" max="{basket}"/><number name="debt" min="0" default="{debt}"/>
            <number name="strength" min="0" max="{strength}" default="{strength}"/>"#
        ) + &goods("gold")
            + &dice.places("lake market bank")
            + &action("catch", "lake", "@fish += 1; @strength -= 1")
            + &action("rest", "", &format!("@strength = {strength}"))
            + &action("sell", "market", "@fish -= 1; @gold += 3")
            + &action("pay", "bank", "@gold -= min(@gold, @debt); @debt -= min(@gold, @debt)");
        Puzzle(world, "@debt == 0".into(), 2 * fish + fish / strength + 2 * loads + 2)
    });
}

#[test]
fn a_shopping_list_with_quantities() {
    solves(|dice| {
        let mut world = goods("gold") + &dice.place("mill") + &action("work", "mill", "@gold += 7");
        let (mut wants, mut bill, mut steps) = ("@gold >= 20".to_owned(), 20_usize, 1);
        for item in 0..dice.roll(6..=20) {
            let (count, price) = (dice.roll(1..=4), dice.roll(2..=9));
            world += &(goods(&format!("g{item}")) + &dice.place(&format!("p{item}")));
            let does = format!("@gold -= {price}; @g{item} += 1");
            world += &action(&format!("buy{item}"), &format!("p{item}"), &does);
            wants += &format!(" and @g{item} >= {count}");
            (bill, steps) = (bill + count * price, steps + count + 1);
        }
        Puzzle(world, wants, steps + bill.div_ceil(7))
    });
}

#[test]
fn parcels_each_with_its_own_address() {
    solves(|dice| {
        let count = dice.roll(5..=40);
        let mut world = r#"<type name="parcel" is="object"><flag name="delivered"/><link name="address" to="place"/></type>
            <link name="carrying" to="parcel"/><good name="fees"/>
            <action name="collect" at="it"><role name="it" type="parcel" where="not it.delivered"/>
              <needs>@carrying == nobody</needs><does>@carrying = it</does></action>
            <action name="deliver" at="it.address"><role name="it" type="parcel"/><needs>@carrying == it</needs>
              <does>@carrying = nobody; it.delivered = true; @fees += 1</does></action>"#
            .to_owned();
        for at in 0..count {
            world += &dice.places(&format!("from{at} to{at}"));
            world +=
                &format!(r#"<object id="b{at}" type="parcel" place="from{at}" address="to{at}"/>"#);
        }
        let wants = [format!("@fees >= {count}"), each(count, "b$.delivered and ") + "true"];
        Puzzle(world, wants[dice.roll(0..=1)].clone(), 4 * count)
    });
}

#[test]
fn a_dungeon_whose_keys_lie_in_side_rooms() {
    solves(|dice| {
        let halls = dice.roll(6..=25);
        let mut world = r#"<relation name="door" of="place" flag="true" inverse="door"/>
            <type name="key" is="object"><flag name="found"/></type><link name="lock" of="place" to="key"/>
            <character id="ann" home="h0" speed="0"/>
            <action name="move"><role name="to" type="place"/>
              <needs>door(@place, to) and (to.lock == nobody or to.lock.found)</needs><does>@place = to</does></action>
            <action name="pick_up" at="it"><role name="it" type="key"/><does>it.found = true</does></action>
            <place id="h0"/>"#
            .to_owned();
        let mut steps = halls;
        for hall in 1..=halls {
            let mut lock = String::new();
            if dice.roll(0..=2) == 0 {
                let beside = dice.roll(hall.saturating_sub(3)..=hall - 1);
                world += &format!(
                    r#"<place id="s{hall}" x="{hall}0" y="50"><door with="h{beside}">true</door></place>
                    <object id="k{hall}" type="key" place="s{hall}"/>"#
                );
                (lock, steps) = (format!(r#"lock="k{hall}""#), steps + 3);
            }
            let door = format!(r#"<door with="h{}">true</door>"#, hall - 1);
            world += &format!(r#"<place id="h{hall}" x="{hall}0" {lock}>{door}</place>"#);
        }
        Puzzle(world, format!("@place == h{halls}"), steps)
    });
}

#[test]
fn trade_that_grows_from_a_small_purse() {
    solves(|dice| {
        let (mut gold, target, price) =
            (dice.roll(5..=12), dice.roll(200..=900), dice.roll(7..=10));
        let world = format!(r#"<good name="gold" default="{gold}"/>"#)
            + &(goods("silk") + &dice.places("port city"))
            + &action("buy", "port", "@gold -= 5; @silk += 1")
            + &action("sell", "city", &format!("@silk -= 1; @gold += {price}"));
        let mut steps = 0;
        while gold < target {
            let bales = (gold / 5).min((target - gold).div_ceil(price - 5));
            (gold, steps) = (gold + bales * (price - 5), steps + 2 * bales + 2);
        }
        Puzzle(world, format!("@gold >= {target}"), steps)
    });
}

#[test]
fn a_tool_that_pays_for_itself() {
    solves(|dice| {
        let (price, gold) = (dice.roll(5..=20), dice.roll(300..=900));
        let earning = [
            action("beg", "square", "@gold += 1")
                + &action("fell", "wood", "@gold += 10 when @axe"),
            action("fell", "wood", "@gold += if(@axe, 10, 1)"),
        ];
        let world = goods("gold")
            + r#"<flag name="axe"/>"#
            + &dice.places("square forge wood")
            + &earning[dice.roll(0..=1)]
            + &action("buy", "forge", &format!("@gold -= {price}; @axe = true"));
        Puzzle(world, format!("@gold >= {gold}"), price + 1 + gold.div_ceil(10) + 3)
    });
}

#[test]
fn a_tool_that_wears_out() {
    solves(|dice| {
        let (life, picks) = (dice.roll(3..=9), dice.roll(4..=12));
        let world = goods("ore wood edge")
            + &dice.places("mine grove")
            + &action("dig", "mine", "@ore += 1; @edge -= 1")
            + &action("cut", "grove", "@wood += 1")
            + &action("carve", "", &format!("@wood -= 2; @edge = {life}"));
        Puzzle(world, format!("@ore >= {}", life * picks), picks * (life + 3) + 2)
    });
}

#[test]
fn skill_that_opens_better_work() {
    solves(|dice| {
        let (skill, swords) = (dice.roll(20..=60), dice.roll(3..=10));
        let world = goods("iron skill nails swords")
            + &dice.places("mine forge")
            + &action("dig", "mine", "@iron += 1")
            + &action("practise", "forge", "@iron -= 1; @nails += 1; @skill += 1")
            + &action(
                "forge_sword",
                "forge",
                &format!("@iron -= 4; @swords += 1 when @skill >= {skill}"),
            );
        Puzzle(world, format!("@swords >= {swords}"), 2 * skill + 5 * swords + 2)
    });
}

#[test]
fn sums_and_alternatives() {
    solves(|dice| {
        let food = dice.roll(40..=200);
        let world = goods("bread fish gems flour")
            + &dice.places("mill lake")
            + &action("grind", "mill", "@flour += 1")
            + &action("bake", "mill", "@flour -= 3; @bread += 1")
            + &action("catch", "lake", "@fish += 1")
            + &action("pan", "lake", "@gems += 1");
        Puzzle(
            world,
            format!("@gems >= 5000 or @bread + @fish >= {food} and @bread >= 5"),
            food + 17,
        )
    });
}

#[test]
fn stock_that_is_spread_over_many_sources() {
    solves(|dice| {
        let (count, berries) = (dice.roll(10..=40), dice.roll(2..=5));
        let bush = |at| format!(r#"<object id="b{at}" type="bush" x="{at}0" left="{berries}"/>"#);
        let world = (1..=count + 5).map(bush).collect::<String>()
            + &goods("berries")
            + r#"<type name="bush" is="object"><number name="left" min="0"/></type>
            <action name="pick" at="it"><role name="it" type="bush"/><does>it.left -= 1; @berries += 1</does></action>"#;
        Puzzle(world, format!("@berries >= {}", count * berries), count * (berries + 1))
    });
}

#[test]
fn a_recipe_whose_ingredients_share_one_bag() {
    solves(|dice| {
        let (bakes, loads) = (dice.roll(2..=5), dice.roll(8..=30));
        let room = format!("when @log + @wheat + @flour + @water + @bread + 1 &lt;= {}", 3 * bakes);
        let world = goods("gold log wheat flour water bread cottages")
            + &dice.places("market forest field mill river kiln")
            + &action("gather", "forest", &format!("@log += 1 {room}"))
            + &action("reap", "field", &format!("@wheat += 1 {room}"))
            + &action("draw", "river", &format!("@water += 1 {room}"))
            + &action("grind", "mill", "@wheat -= 2; @flour += 1")
            + &action("bake", "kiln", "@flour -= 1; @water -= 1; @bread += 2")
            + &action("buy_bread", "market", &format!("@gold -= 19; @bread += 1 {room}"))
            + &action("sell_log", "market", "@log -= 1; @gold += 1")
            + &action("sell_bread", "market", "@bread -= 1; @gold += 17")
            + &action("buy", "market", &format!("@gold -= {}; @cottages += 1", 34 * bakes * loads));
        Puzzle(world, "@cottages >= 1".into(), loads * (7 * bakes + 5) + 1)
    });
}

#[test]
fn doors_that_each_use_up_a_key() {
    solves(|dice| {
        let doors = dice.roll(4..=20);
        let mut world = goods("keys")
            + r#"<relation name="door" of="place" flag="true" inverse="door"/>
            <flag name="locked" of="place"/><flag name="has_key" of="place"/>
            <character id="ann" home="h0" speed="0"/><place id="h0"/>
            <action name="move"><role name="to" type="place"/>
              <needs>door(@place, to) and not to.locked</needs><does>@place = to</does></action>
            <action name="unlock"><role name="to" type="place"/>
              <needs>door(@place, to) and to.locked</needs><does>to.locked = false; @keys -= 1</does></action>
            <action name="search" at="it"><role name="it" type="place"/>
              <needs>it.has_key</needs><does>it.has_key = false; @keys += 1</does></action>"#;
        for hall in 1..=doors {
            let door = format!(r#"<door with="h{}">true</door>"#, hall - 1);
            world += &format!(
                r#"<place id="h{hall}" x="{hall}0" locked="true">{door}</place>
                <place id="s{hall}" x="{hall}0" y="30" has_key="true">{door}</place>"#
            );
        }
        Puzzle(world, format!("@place == h{doors}"), 5 * doors)
    });
}
