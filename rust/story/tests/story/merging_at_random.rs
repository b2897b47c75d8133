//! Edits a storyworld at random between each save and load, and holds every value to the table in
//! `docs/saves.md`.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use wagtongue_story::*;

use crate::stage::*;
use crate::updates::update;

const PLACES: usize = 3;
const NUMBERS: usize = 3;
const TYPES: [&str; 2] = ["smith", "cook"];

/// A fact about a character, in terms that no edit changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Key {
    Number(usize),
    Trust(usize),
    Haunt,
}

#[derive(Clone, Default)]
struct Draft {
    day_seconds: i64,
    /// How often each number has been renamed.
    renamings: [usize; NUMBERS],
    number_defaults: [i64; NUMBERS],
    trust_default: i64,
    haunt_default: i64,
    places: [i64; PLACES],
    /// The starting values of each character, who has the type at its own position.
    cast: Vec<BTreeMap<Key, i64>>,
    /// The types that have the action.
    takers: [bool; 2],
    is_reversed: bool,
}

impl Draft {
    fn name(&self, number: usize) -> String {
        format!("n{number}_{}", self.renamings[number])
    }

    fn keys(&self, who: usize) -> Vec<Key> {
        let others = (0..self.cast.len()).filter(|&other| other != who).map(Key::Trust);
        (0..NUMBERS).map(Key::Number).chain(others).chain([Key::Haunt]).collect()
    }

    fn start(&self, who: usize, key: Key) -> i64 {
        self.cast[who].get(&key).copied().unwrap_or(match key {
            Key::Number(number) => self.number_defaults[number],
            Key::Trust(_) => self.trust_default,
            Key::Haunt => self.haunt_default,
        })
    }

    fn edit(&mut self, random: &mut Pcg32) {
        let (who, row) = (random.random_range(0..self.cast.len()), random.random_range(0..3));
        let value = random.random_range(0..3);
        let key = self.keys(who)[random.random_range(0..self.keys(who).len())];
        match random.random_range(0..12) {
            0 => self.day_seconds = 240 * (value + 1),
            1 => self.renamings[row] += 1,
            2 => self.number_defaults[row] = value,
            3 => self.trust_default = value,
            4 => self.haunt_default = value,
            5 => self.places[row] = 100 * row as i64 + 10 * value,
            6 => self.takers[row % 2] ^= true,
            7 => self.is_reversed ^= true,
            8 => self.cast.push(BTreeMap::new()),
            9 => _ = self.cast[who].remove(&key),
            _ => _ = self.cast[who].insert(key, value),
        }
    }

    fn xml(&self) -> String {
        let Self { day_seconds, trust_default, haunt_default, .. } = self;
        let takers =
            TYPES.iter().zip(self.takers).filter(|(_, takes)| *takes).map(|(name, _)| *name);
        let mut rows = vec![
            format!(r#"<clock day-seconds="{day_seconds}"/><type name="smith" is="character"/>"#),
            format!(
                r#"<type name="cook" is="character"/><relation name="trust" default="{trust_default}"/>"#
            ),
            format!(r#"<link name="haunt" to="place" default="p{haunt_default}"/>"#),
            format!(r#"<action name="sing" by="player, {}"/>"#, Vec::from_iter(takers).join(", ")),
        ];
        rows.extend(
            self.places.iter().enumerate().map(|(id, x)| format!(r#"<place id="p{id}" x="{x}"/>"#)),
        );
        for (number, default) in self.number_defaults.iter().enumerate() {
            let earlier = (0..self.renamings[number]).map(|old| format!("n{number}_{old}, "));
            let (name, alias) = (self.name(number), earlier.collect::<String>());
            rows.push(format!(
                r#"<number name="{name}" alias="{alias}m{number}" default="{default}"/>"#
            ));
        }
        for (who, starts) in self.cast.iter().enumerate() {
            let mut row = format!(r#"<character id="c{who}" types="{}">"#, TYPES[who % 2]);
            for (key, value) in starts {
                _ = match *key {
                    Key::Number(number) => write!(row, "<{0}>{value}</{0}>", self.name(number)),
                    Key::Trust(other) => write!(row, r#"<trust with="c{other}">{value}</trust>"#),
                    Key::Haunt => write!(row, "<haunt>p{value}</haunt>"),
                };
            }
            rows.push(row + "</character>");
        }
        if self.is_reversed {
            rows.reverse();
        }
        rows.concat()
    }

    fn fact(&self, stage: &Stage, who: usize, key: Key) -> Fact {
        let (name, toward) = match key {
            Key::Number(number) => (self.name(number), None),
            Key::Trust(other) => ("trust".into(), Some(stage.id(&format!("c{other}")))),
            Key::Haunt => ("haunt".into(), None),
        };
        stage.fact_named(stage.id(&format!("c{who}")), &name, toward).unwrap()
    }
}

fn stored(stage: &Stage, key: Key, value: i64) -> Value {
    if key == Key::Haunt { stage.id(&format!("p{value}")).value() } else { value * ONE }
}

#[test]
fn every_value_is_what_play_made_it_or_else_what_the_storyworld_says() {
    // Whether a value was kept or followed an edit, to be sure that both are tried.
    let mut outcomes = BTreeSet::new();
    for seed in 0..60 {
        let random = &mut Pcg32::seed_from_u64(seed);
        let cast = vec![BTreeMap::new(); 2];
        let mut draft = Draft { day_seconds: 240, places: [0, 100, 200], cast, ..Draft::default() };
        (0..10).for_each(|_| draft.edit(random));
        let (mut stage, mut played) = (Stage::new(&draft.xml()), BTreeMap::new());
        for round in 1..=4 {
            for _ in 0..6 {
                let (who, value) =
                    (random.random_range(0..draft.cast.len()), random.random_range(0..3));
                let key = draft.keys(who)[random.random_range(0..draft.keys(who).len())];
                let (fact, new) = (draft.fact(&stage, who, key), stored(&stage, key, value));
                if stage.world().fact(fact) != new {
                    stage.set_fact(fact, new).unwrap();
                    played.insert((who, key), value);
                }
            }
            stage.run(stage.rules().clock.ticks_per_day / 24);
            let before = draft.clone();
            (0..6).for_each(|_| draft.edit(random));
            let (new, report) = update(&stage, &draft.xml());
            stage = new;
            assert!(report.iter().all(|line| line.ends_with("is new")), "seed {seed}: {report:?}");
            assert!(stage.holds(&format!("day == 1 and hour == {}", 6 + round)), "seed {seed}");
            for (id, x) in draft.places.iter().enumerate() {
                assert_eq!(
                    stage.world().position(stage.id(&format!("p{id}"))).coordinates()[0],
                    x * ONE
                );
            }
            let sing = stage.rules().actions.find("sing").unwrap();
            for who in 0..draft.cast.len() {
                let mind = stage.mind(stage.id(&format!("c{who}"))).unwrap();
                assert_eq!(mind.actions().contains(&sing), draft.takers[who % 2], "seed {seed}");
                for key in draft.keys(who) {
                    let kept = played.get(&(who, key)).copied();
                    let wanted = stored(&stage, key, kept.unwrap_or(draft.start(who, key)));
                    let held = stage.world().fact(draft.fact(&stage, who, key));
                    assert_eq!(held, wanted, "seed {seed}, round {round}: {key:?} of c{who}");
                    if who < before.cast.len() && before.start(who, key) != draft.start(who, key) {
                        outcomes.insert((
                            kept.is_some(),
                            key == Key::Haunt,
                            matches!(key, Key::Trust(_)),
                        ));
                    }
                }
            }
        }
    }
    assert_eq!(outcomes.len(), 6);
}
