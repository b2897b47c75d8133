//! The examples in the manual.

use std::collections::BTreeMap;
use std::sync::Arc;

use wagtongue_story::*;

use crate::stage::*;

fn example(starting: &str) -> &'static str {
    let blocks = include_str!("../../../../docs/storyworlds.md").split("```");
    blocks
        .filter_map(|block| block.strip_prefix("xml\n"))
        .find(|xml| xml.starts_with(starting))
        .unwrap()
}

#[test]
fn the_complete_storyworld_runs() {
    let rules = Rules::load("farm.xml", &BTreeMap::from([("farm.xml", example("<storyworld"))]));
    assert!(Stage::with_cast(Arc::new(rules.unwrap()), 1).run(DAY).holds("ann.gold == 180"));
}

#[test]
fn the_character_file_makes_a_living_in_the_village() {
    let sheet = Sheet::read("zoe.xml", &BTreeMap::from([("zoe.xml", example("<AGENT"))])).unwrap();
    let mut stage = Stage::village(1);
    let zoe = stage.join(&Newcomer { sheet, ..Newcomer::new(TypeId::CHARACTER, None) }).unwrap();
    assert!(stage.run(2 * DAY).did("sell").iter().any(|sale| sale.actor == zoe));
}
