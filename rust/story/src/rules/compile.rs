//! The order in which the parts of the rules are compiled.

use rustc_hash::FxHashMap;

use super::behaviour::action::{exchange, persuasion};
use super::behaviour::goal::GoalContext;
use super::behaviour::{action, goal, orientation, pattern, reaction, role, task, upkeep};
use super::behaviour::{owners, passage, timetable};
use super::context::Context;
use super::expression::{define, knowledge};
use super::model::{clock, entity, property, spelling, types};
use super::population::{abilities, genes, names, settlement, stereotype};
use super::social::chains;
use super::social::{
    advice, arc, bark, director, ending, hearsay, inference, lie, measure, news, noise, phrases,
    quest, reply,
};
use super::text::{calendar, grammar, line};
use super::{Rules, give_way};
use crate::rules::social::sights::Sights;
use crate::schema;
use crate::source::limits::{MOST_RULES, MOST_TYPES_OR_PROPERTIES};
use crate::source::{
    Element, Problem, Problems, Sheet, Storyworld, bare_name, unknown, write_out_refinements,
};

/// Each kind of declaration may use those before it, wherever it stands in the files.
pub(super) fn compile(mut source: Storyworld) -> Result<Rules, Problems> {
    check_counts(&source.declarations)?;
    give_way::to_own_names(&mut source.declarations, &mut source.entities);
    let rules = Rules { name: source.name, ..Rules::default() };
    let mut cx = Context { rules, problems: source.problems, ..Context::default() };
    let mut all = apply_replacements(&mut cx, source.declarations);
    write_out_refinements(&mut all, &mut cx.problems);
    let mut entities = source.entities;
    timetable::declare_stay(&mut all);
    owners::declare(&mut all, &mut entities);
    let known = || schema::STORYWORLD.children().map(|part| part.name);
    for stranger in all.iter().filter(|element| !known().any(|kind| element.is(kind))) {
        cx.problems.add(stranger.at(), unknown("element", &stranger.name, known()));
    }
    compile_in_order(&mut cx, &all, entities);
    cx.problems.or(cx.rules)
}

fn compile_in_order(cx: &mut Context, all: &[Element], entities: Vec<(Element, Sheet)>) {
    let of = |kind: &'static str| all.iter().filter(move |element| element.is(kind));

    cx.each(of("clock"), clock::compile);
    line::declare_stock(cx);
    grammar::compile_forms(cx, of("form"));
    cx.each(of("line"), line::compile_stock);
    grammar::compile_language(cx, of("language"));
    types::compile_all(cx, of("type"));
    cx.rules.has_counterparts = of("settlement").next().is_some();
    let stereotypes = stereotype::read_sheets(cx, of("stereotype"));
    let passages = entities.iter().map(|(it, _)| it).filter(|it| it.is("passage"));
    let passages: Vec<_> = passages.cloned().collect();
    let sheets = entity::declare_all(cx, all, entities, &stereotypes);
    let calendars: Vec<_> = of("calendar").collect();
    calendar::compile(cx, &calendars);
    let stored = all.iter().filter(|element| element.is_property() && !element.is("tally"));
    cx.each(stored.chain(of("tally")), property::compile);
    cx.each(of("good"), grammar::compile_counted);
    cx.each(of("gene"), genes::compile);
    cx.each(of("ignore"), spelling::compile_ignore);
    calendar::define_names(cx, &calendars);
    chains::declare_flags(cx, all);
    knowledge::declare(cx, all);
    cx.each(of("define"), define::compile);
    let properties = schema::model::PROPERTIES.children().flat_map(|kind| of(kind.name));
    cx.each(properties, hearsay::compile_known_to);

    action::compile_all(cx, of("action"), of("can").chain(of("cannot")));
    cx.each(&passages, passage::compile);
    cx.each(of("news"), news::compile);
    let mut tasks = Vec::new();
    cx.each(of("task"), |cx, element| tasks.extend(task::declare(cx, element)));
    let goals = &mut GoalContext::new(quest::compile_in_goal);
    cx.each(of("goal"), |cx, element| goal::compile(cx, goals, element));
    cx.each(of("timetable"), |cx, element| timetable::compile(cx, goals, element, all));
    pattern::compile_all(cx, goals, of("pattern"));
    cx.each(of("quest"), |cx, element| quest::compile_alone(cx, &mut goals.relevance, element));
    cx.each(of("quests"), quest::compile_limits);
    cx.each(&tasks, |cx, (id, element, scope)| task::compile_methods(cx, *id, element, scope));
    role::index_flags(&mut cx.rules);

    cx.each(of("advice"), advice::compile);
    cx.each(of("phrases"), phrases::compile);
    cx.each(of("news"), phrases::compile_news);
    cx.each(of("ending"), ending::compile);
    cx.each(of("turns"), ending::compile_turns);
    cx.each(of("orientation"), orientation::compile);
    cx.each(of("willingness"), orientation::compile_willingness);
    cx.each(of("action"), exchange::add_subjects);
    cx.each(of("lie"), lie::compile);
    cx.each(of("hearsay"), hearsay::compile);
    cx.each(of("noise"), noise::compile);
    cx.each(of("mood"), reply::compile_mood);
    cx.each(of("reply"), reply::compile);
    cx.each(of("upkeep"), upkeep::compile);
    cx.each(of("inference"), inference::compile);
    cx.each(of("director"), director::compile);
    cx.each(of("beat"), director::compile_beat);
    let mut temper = None;
    cx.each(of("temper"), |cx, element| temper = Some(reaction::read_temper(cx, element)));
    cx.each(of("arc"), arc::compile);
    cx.each(of("reaction"), |cx, element| reaction::compile(cx, element, temper.as_ref()));
    bark::compile_all(cx, of("barks"), of("bark"));
    cx.each(of("measure"), measure::compile);

    cx.each(of("abilities"), abilities::compile);
    cx.each(&stereotypes, |cx, (element, sheet)| stereotype::compile(cx, element, sheet));
    cx.each(of("names"), names::compile);
    cx.each(of("look"), genes::compile_look);
    cx.each(of("settlement"), settlement::compile);
    entity::describe_all(cx, &sheets);
    persuasion::expect_lures(&mut cx.rules);
    cx.rules.sights = Sights::of(&cx.rules);
    cx.rules.blank_facts = property::blank_facts(&cx.rules).into();
}

fn check_counts(declarations: &[Element]) -> Result<(), Problem> {
    let check = |is_counted: &dyn Fn(&Element) -> bool, most: usize, noun: &str| {
        let too_many = |extra: &Element| {
            Err(Problem::new(extra.at(), format!("a storyworld has at most {most} {noun}")))
        };
        declarations.iter().filter(|it| is_counted(it)).nth(most).map_or(Ok(()), too_many)
    };
    check(&Element::is_property, MOST_TYPES_OR_PROPERTIES, "properties")?;
    check(&|it| it.is("type"), MOST_TYPES_OR_PROPERTIES, "types")?;
    schema::STORYWORLD.children().try_for_each(|kind| {
        check(&|it| it.is(kind.name), MOST_RULES, &format!("<{}> elements", kind.name))
    })
}

/// A declaration marked `replaces` takes the place of the earlier one of its kind and name.
fn apply_replacements(cx: &mut Context, declarations: Vec<Element>) -> Vec<Element> {
    let (mut kept, mut positions) = (Vec::new(), FxHashMap::default());
    for element in declarations {
        let key = (bare_name(&element.name), element.lower_case("name"));
        if !cx.flag(&element, "replaces") {
            positions.entry(key).or_insert(kept.len());
            kept.push(element);
        } else if let Some(&earlier) = positions.get(&key) {
            kept[earlier] = element;
        } else {
            let message = format!("no earlier <{}> has this name", element.name);
            cx.problems.add(element.at(), format!("{message}; remove `replaces`"));
        }
    }
    kept
}
