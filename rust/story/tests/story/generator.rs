//! Generated characters: their stereotypes, abilities, looks and files.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use wagtongue_story::*;

use crate::stage::{Stage, VILLAGE, load};

fn generator(rules: &Arc<Rules>, stereotype: &str) -> Generator {
    let mut generator = Generator::new(Arc::clone(rules), 1);
    generator.stereotype = rules.stereotypes.find(stereotype);
    generator
}

fn values(rules: &Rules, crowd: &[Character], name: &str) -> Vec<Value> {
    let property = rules.properties.find(name).unwrap();
    crowd.iter().map(|it| it.facts.iter().find(|(id, _)| *id == property).unwrap().1).collect()
}

/// The paper's setting: ten slots, and twenty actions worth 0 to 19, of which the lower half are good.
fn the_papers_pool() -> Arc<Rules> {
    let side = |value| if value < 10 { "good" } else { "bad" };
    let actions = (0..20).map(|it| format!(r#"<action name="a{it}" alignment="{}"/>"#, side(it)));
    let pool = (0..20).map(|it| format!(r#"<ability action="a{it}" value="{it}"/>"#));
    let rules = load(&format!(
        r#"{} <abilities slots="10" good="45" bad="145">{}</abilities> <stereotype name="farmer"/>"#,
        actions.collect::<String>(),
        pool.collect::<String>()
    ));
    Arc::new(rules.unwrap())
}

#[test]
fn ability_sums_lie_near_the_target_and_each_side_has_some_mixture() {
    for rules in [Arc::clone(&VILLAGE), the_papers_pool()] {
        let pool = rules.abilities.as_ref().unwrap();
        for (leaning, side, target) in
            [(Leaning::Good, Alignment::Good, 45), (Leaning::Bad, Alignment::Bad, 145)]
        {
            let mut generator = generator(&rules, "farmer");
            generator.leaning = Some(leaning);
            let crowd = generator.characters(200).unwrap();
            let drawn: Vec<_> = crowd.iter().map(|it| it.abilities(&rules)).collect();
            assert!(drawn.iter().all(|it| it.len() == pool.slots));
            let misses = drawn.iter().map(|it| (pool.sum(it) - target * ONE).abs());
            let near = misses.clone().filter(|&miss| miss <= pool.tolerance).count();
            assert!(near >= 196 && misses.max().unwrap() <= 15 * ONE, "{near} are near");
            let true_to_type = crowd.iter().filter(|it| it.orientation(&rules) == Some(side));
            assert!(true_to_type.count() >= 190);
            let is_mixed =
                |it: &&Vec<_>| it.iter().any(|&id| rules.actions[id].alignment != Some(side));
            let mixed = drawn.iter().filter(is_mixed).count();
            assert!(mixed >= 20, "{mixed} are mixed");
            assert!(BTreeSet::from_iter(&drawn).len() >= 10);
        }
    }
}

#[test]
fn a_random_orientation_gives_both_kinds() {
    let crowd = generator(&VILLAGE, "hunter").characters(100).unwrap();
    let good = crowd.iter().filter(|it| it.orientation(&VILLAGE) == Some(Alignment::Good)).count();
    assert!((35..=65).contains(&good), "{good}");
}

#[test]
fn a_generated_character_keeps_the_actions_of_its_trade() {
    for smith in generator(&VILLAGE, "blacksmith").characters(20).unwrap() {
        let has =
            |name| smith.actions.as_ref().unwrap().contains(&VILLAGE.actions.find(name).unwrap());
        assert!(has("forge") && has("sleep") && !has("work"));
    }
}

#[test]
fn values_fill_the_stereotypes_ranges_and_no_more() {
    let crowd = generator(&VILLAGE, "farmer").characters(200).unwrap();
    let greed = BTreeSet::from_iter(values(&VILLAGE, &crowd, "greed"));
    assert_eq!(greed, (2..=7).map(|it| it * ONE).collect());
    let gold = BTreeSet::from_iter(values(&VILLAGE, &crowd, "gold"));
    assert!(gold.len() > 60 && gold.iter().all(|it| (80 * ONE..=200 * ONE).contains(it)));
    assert!(BTreeSet::from_iter(crowd.iter().map(|it| &it.name)).len() > 180);
}

#[test]
fn the_seed_decides_the_characters_and_more_begin_with_the_same() {
    let mut generator = Generator::new(Arc::clone(&VILLAGE), 1);
    let few = generator.characters(5).unwrap();
    assert_eq!(few, generator.characters(9).unwrap()[..5]);
    generator.seed = 2;
    assert_ne!(few, generator.characters(5).unwrap());
}

/// Genes whose names mean something else in a file, or cannot name an element.
fn awkward_genes(looks: &str) -> Arc<Rules> {
    let names = "type name goals planner for replaces xmlns _ty_pes ignored 🐟 ٣x a\u{e000}";
    let gene = |name| format!("<gene name='{name}' choices='a, b, c'/>");
    let genes: String = names.split(' ').map(gene).collect();
    let rest = "<ignore name='ignored'/><stereotype name='odd' share='1'/>";
    Arc::new(load(&format!("{genes}{rest}{looks}")).unwrap())
}

#[test]
fn picks_of_awkward_genes_load_as_looks() {
    let rules = awkward_genes("");
    let mut generator = Generator::new(Arc::clone(&rules), 1);
    generator.picks = vec![rules.genes().map(|(id, _)| (id, ONE)).collect()];
    let pasted = Generator::new(awkward_genes(&generator.picks_to_xml()), 1);
    assert_eq!(pasted.characters(5), generator.characters(5));
}

#[test]
fn a_value_of_an_awkward_name_is_written_into_a_character_file_once() {
    let rules = awkward_genes("");
    let mut file = Markup::read("it.xml", b"<AGENT><TYPE>player</TYPE></AGENT>").unwrap();
    for value in ["b", "c"] {
        let written = format!("<AGENT><PROPERTY name='type'>{value}</PROPERTY></AGENT>");
        let sheet = Sheet::read("a", &BTreeMap::from([("a", written)])).unwrap();
        rules.write_sheet(&sheet, &mut file).unwrap();
    }
    let sheet = Sheet::read("a", &BTreeMap::from([("a", file.bytes())])).unwrap();
    let values: Vec<_> = sheet.settings.iter().map(|it| (&it.name[..], &it.value[..])).collect();
    assert_eq!((&sheet.types[0][..], values), ("player", vec![("type", "c")]));
}

#[test]
fn a_character_loads_from_its_file_as_it_was_made() {
    let odd = load(
        r#"<trait name="größe"/> <flag name="shy"/> <gene name="coat" choices="a &amp; b, c"/>
        <names>Tom &amp; &lt;Jo&gt;</names> <stereotype name="odd" share="1" größe="1..2.5" shy="true"/>"#,
    );
    for rules in [Arc::clone(&VILLAGE), Arc::new(odd.unwrap()), awkward_genes("")] {
        let mut story = Simulation::new(Arc::clone(&rules), 99).unwrap();
        for made in Generator::new(Arc::clone(&rules), 1).characters(30).unwrap() {
            let files = BTreeMap::from([("it.xml", made.to_xml(&rules))]);
            let sheet = Sheet::read("it.xml", &files).unwrap();
            let who =
                story.join(&Newcomer { sheet, ..Newcomer::new(TypeId::CHARACTER, None) }).unwrap();
            assert_eq!(story.world().name(who), made.name);
            assert!(made.facts.iter().all(|&(id, it)| story.world().fact(Fact::of(who, id)) == it));
            assert!(
                made.actions.is_none_or(|actions| actions == story.mind(who).unwrap().actions())
            );
        }
    }
}

#[test]
fn a_stereotype_draws_one_of_its_roles_and_lays_its_own_values_over_it() {
    let mut stage = Stage::new(
        r#"<include storyworld="village"/>
        <stereotype name="outsider" roles="hunter, drunk" friendliness="0"/>"#,
    );
    let mut homes = |types: &str| {
        let mut newcomer = Newcomer::new(TypeId::CHARACTER, None);
        newcomer.sheet.set("stereotype", "outsider", "test");
        newcomer.sheet.set("types", types, "test");
        let home = |_| {
            let who = stage.join(&newcomer).unwrap();
            assert_eq!(stage.evaluate("self.friendliness", who).unwrap().0, 0);
            stage.world().key(stage.world().link(who, PropertyId::HOME)).to_owned()
        };
        Vec::from_iter(BTreeSet::from_iter((0..16).map(home)))
    };
    assert_eq!(homes(""), ["lodge", "shack"]);
    assert_eq!(homes("woodsman"), ["lodge"]);
}

#[test]
fn looks_come_closer_to_the_picks_with_each_generation_and_still_vary() {
    let gene =
        |name, value| VILLAGE.read_gene(&Text::given(name, ""), &Text::given(value, "")).unwrap();
    let mut generator = generator(&VILLAGE, "farmer");
    generator.picks = vec![
        vec![gene("hat", "hood"), gene("hair_style", "bun"), gene("height", "1.1")],
        vec![gene("hat", "cap"), gene("hair_style", "bald"), gene("height", "1.1")],
    ];
    let [early, late] = [0, 10].map(|generations| {
        generator.generations = generations;
        generator.characters(300).unwrap()
    });
    let has = |it: &Character, name, value| it.facts.contains(&gene(name, value));
    let like_a_pick = |crowd: &[Character]| {
        crowd.iter().filter(|it| has(it, "hat", "hood") || has(it, "hat", "cap")).count()
    };
    let (before, after) = (like_a_pick(&early), like_a_pick(&late));
    assert!(before < after && (270..300).contains(&after), "{before}, then {after}");
    assert!(late.iter().any(|it| has(it, "hat", "hood") && has(it, "hair_style", "bald")));
    assert!(values(&VILLAGE, &late, "height").iter().sum::<Value>() / 300 > 1_070);
    assert_eq!(BTreeSet::from_iter(values(&VILLAGE, &late, "skin")).len(), 6);
}

#[test]
fn picks_written_into_a_storyworld_breed_its_characters() {
    const CATS: &str = r#"<gene name="coat" choices="black, white, tabby, ginger, grey"/>
        <stereotype name="cat" share="1"/> <stereotype name="stray"/>"#;
    let mut editor = generator(&Arc::new(load(CATS).unwrap()), "cat");
    let coat = load(CATS).unwrap().properties.find("coat").unwrap();
    editor.picks = vec![vec![(coat, 3 * ONE)]];
    let rules = Arc::new(load(&format!("{CATS}{}", editor.picks_to_xml())).unwrap());
    let mut stage = Stage::with_cast(Arc::clone(&rules), 1);
    let cats = stage.populate(100).unwrap();
    assert!(
        cats.iter().filter(|&&it| stage.world().fact(Fact::of(it, coat)) == 3 * ONE).count() > 80
    );
    let strays = values(&rules, &generator(&rules, "stray").characters(100).unwrap(), "coat");
    assert!(strays.iter().filter(|&&coat| coat == 3 * ONE).count() < 35);
}

#[test]
fn mistakes_in_what_is_generated_say_what_to_do() {
    const POOL: &str =
        r#"<action name="nod"/> <type name="cook" is="character"/> <action name="fry" by="cook"/>"#;
    let abilities =
        |inner| format!(r#"{POOL}<abilities slots="2" good="1" bad="9">{inner}</abilities>"#);
    let settlement = |inner| {
        format!(
            r#"<trait name="wit"/><relation name="love"/><stereotype name="cat"/><settlement size="1">{inner}</settlement>"#
        )
    };
    for (declarations, expected) in [
        (r#"<gene name="coat"/>"#.into(), "either `choices`, or `min` and `max`"),
        (r#"<gene name="coat" choices="a, A"/>"#.into(), "`A` is listed twice"),
        (r#"<gene name="toes" choices="4, 5"/>"#.into(), "reads as a number"),
        (
            r#"<gene name="coat" choices="tabby"/><look coat="taby"/>"#.into(),
            "did you mean `tabby`?",
        ),
        (
            r#"<gene name="coat" choices="tabby"/><look caot="tabby"/>"#.into(),
            "did you mean `coat`?",
        ),
        (r#"<gene name="size" min="1" max="2"/><look size="3"/>"#.into(), "from 1 to 2"),
        (r#"<stereotype name="cat"/><names for="cta">Tib</names>"#.into(), "did you mean `cat`?"),
        ("<names/>".into(), "needs some"),
        (r#"<stereotype name="cat" orientation="good"/>"#.into(), "needs <abilities>"),
        (r#"<stereotype name="cat" roles="cat"/>"#.into(), "unknown earlier stereotype"),
        (abilities(r#"<ability action="nod" value="1"/>"#), "2 slots cannot be filled"),
        (abilities(r#"<ability action="fry" value="1"/>"#), "no trade owns"),
        (settlement(r#"<post stereotype="cat"/><post stereotype="cat"/>"#), "do not fit"),
        (settlement(r#"<post stereotype="cat" as="world"/>"#), "not one of the cast"),
        (settlement(r#"<ties relation="wit" value="1"/>"#), "not a <relation>"),
        (settlement(r#"<ties relation="love" value="5..11"/>"#), "from 0 to 10"),
        (settlement(r#"<ties relation="love" value="5" count="3..1"/>"#), "such as 1..3"),
    ] {
        let problems = load(&declarations).unwrap_err().to_string();
        assert!(problems.starts_with("farm.xml:1:") && problems.contains(expected), "{problems}");
    }
}

#[test]
fn the_manuals_examples_build_on_the_village() {
    let blocks = include_str!("../../../../docs/generator.md").split("```");
    let examples: String = blocks.filter_map(|block| block.strip_prefix("xml")).collect();
    let mut stage = Stage::new(&format!(r#"<include storyworld="village"/>{examples}"#));
    let (outsider, made) =
        (stage.rules().stereotypes.find("outsider"), stage.populate(40).unwrap());
    assert!(made.iter().any(|&it| stage.world().entity(it).unwrap().stereotype == outsider));
}
