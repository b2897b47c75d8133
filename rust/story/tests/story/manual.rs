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

#[test]
fn the_mill_has_two_routes() {
    let mill = include_str!("../../../../docs/quests.md").split("```").nth(1).unwrap();
    let rules = Rules::load("mill.xml", &BTreeMap::from([("mill.xml", &mill[4..])]));
    let mut stage = Stage::with_cast(Arc::new(rules.unwrap()), 1);
    let (player, miller) = (stage.add_player(), stage.id("miller"));
    let id = stage.interact(miller, player).unwrap().quest.unwrap().id;
    let mut routes = stage.routes(id);
    routes.sort();
    assert_eq!(routes, ["kick", "take fit"]);
}

#[test]
fn the_fragments_of_the_manual_make_one_storyworld_that_runs() {
    let pages = [
        include_str!("../../../../docs/storyworlds.md"),
        include_str!("../../../../docs/items.md"),
        include_str!("../../../../docs/quests.md"),
        include_str!("../../../../docs/hearsay.md"),
        include_str!("../../../../docs/drama.md"),
        include_str!("../../../../docs/reports.md"),
    ];
    let blocks =
        pages.iter().flat_map(|page| page.split("```")).filter_map(|it| it.strip_prefix("xml\n"));
    let fragments: Vec<_> =
        blocks.filter(|it| !it.starts_with("<storyworld") && !it.starts_with("<AGENT")).collect();
    assert!(fragments.len() > 20);
    let whole =
        format!(r#"<storyworld><include file="given.xml"/>{}</storyworld>"#, fragments.concat());
    let files = [
        ("manual.xml", &whole[..]),
        ("given.xml", include_str!("manual.xml")),
        ("cast/ann.xml", "<AGENT/>"),
    ];
    let rules =
        Rules::load("manual.xml", &BTreeMap::from(files)).unwrap_or_else(|it| panic!("{it}"));
    assert!(Stage::with_cast(Arc::new(rules), 1).run(HOUR).count(EventKind::Did) > 0);
}
