//! Compiles effects, and checks that a conserved good only changes hands.

use super::read;
use crate::rules::context::Context;
use crate::rules::{Assignment, Change, Fate, Kind, PropertyId, Scope};
use crate::schema;
use crate::source::{Element, Text};

/// The effects in all the children of one name.
pub(in crate::rules) fn read(
    cx: &mut Context,
    parent: &Element,
    child: &str,
    scope: &mut Scope,
) -> Vec<Assignment> {
    let (effects, sound) = read_unbalanced(cx, parent, child, scope);
    if sound {
        check_balance(cx, parent, &effects);
        check_overwrites(cx, parent, &effects);
    }
    effects
}

/// The same with no check that goods are conserved, and whether all could be read.
pub(in crate::rules) fn read_unbalanced(
    cx: &mut Context,
    parent: &Element,
    child: &str,
    scope: &mut Scope,
) -> (Vec<Assignment>, bool) {
    let mut effects = Vec::new();
    let mut sound = true;
    for element in parent.all(child) {
        cx.expect(element, effect_part(child));
        let when = read::attribute(cx, element, "when", Kind::Flag, scope);
        let parsed = cx.problems.keep(scope.effects(&cx.rules, &element.text));
        sound &= parsed.is_some();
        let parsed = parsed.into_iter().flatten();
        effects.extend(parsed.map(|effect| effect.only_if(when.as_ref())));
    }
    for effect in &effects {
        effect.when.iter().chain([&effect.value]).for_each(|it| cx.rules.index_groups(it));
    }
    for fate in effects.iter().filter_map(|effect| effect.fate) {
        match fate {
            Fate::Create(of) => cx.rules.created_types.push(of),
            Fate::Gain(of) => cx.rules.gained_types.push(of),
            _ => {}
        }
    }
    (effects, sound)
}

fn check_overwrites(cx: &mut Context, rule: &Element, effects: &[Assignment]) {
    for (index, later) in effects.iter().enumerate() {
        if effects[..index].iter().any(|it| later.overwrites(it) && it.when == later.when) {
            let name = cx.rules.properties.name(later.target.property);
            cx.problems.add(
                rule.at(),
                format!("`{name}` is changed and then set, so the change is lost; keep one"),
            );
        }
    }
}

/// Each `+=` must be matched by a `-=` of the same amount, unless the rule names the good as
/// one that it `creates` or `destroys`.
fn check_balance(cx: &mut Context, rule: &Element, effects: &[Assignment]) {
    let creates = goods_listed(cx, rule, "creates");
    let destroys = goods_listed(cx, rule, "destroys");
    let conserved = |effect: &&Assignment| cx.rules.properties[effect.target.property].conserved;
    for effect in effects.iter().filter(conserved) {
        let good = effect.target.property;
        let alike = |change| {
            let same = |other: &&Assignment| {
                (other.target.property, other.change) == (good, change)
                    && (&other.value, &other.when) == (&effect.value, &effect.when)
            };
            effects.iter().filter(same).count()
        };
        let (gains, losses) = (alike(Change::Add), alike(Change::Subtract));
        let sets = effect.change == Change::Set;
        for (verb, happens, declared) in [
            ("creates", sets || gains > losses, &creates),
            ("destroys", sets || losses > gains, &destroys),
        ] {
            if happens && !declared.contains(&good) {
                let name = cx.rules.properties.name(good);
                let remedy =
                    format!("match each `+=` with the same `-=`, or add {verb}=\"{name}\"");
                cx.problems
                    .add(rule.at(), format!("this {verb} `{name}`, which is conserved; {remedy}"));
            }
        }
    }
}

pub(in crate::rules) fn goods_listed(
    cx: &mut Context,
    rule: &Element,
    attribute: &str,
) -> Vec<PropertyId> {
    let names = rule.attribute(attribute).map(Text::items).unwrap_or_default();
    let resolve = |name: &Text| cx.problems.keep(cx.rules.properties.resolve("good", name));
    names.iter().filter_map(resolve).collect()
}

fn effect_part(name: &str) -> &'static schema::Part {
    match name {
        "starts" => &schema::social::STARTS,
        "informs" => &schema::social::INFORMS,
        _ => &schema::common::DOES,
    }
}
