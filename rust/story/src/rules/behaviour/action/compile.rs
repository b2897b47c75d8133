//! Compiles each `<action>`.

use rustc_hash::FxHashSet;
use wagtongue_plan::Binary;

use super::permission::Permissions;
use super::{
    Consent, call, evidence, exchange, guests, misconception, outcome, permission, persuasion,
    progress, range, refinement, sequence,
};
use crate::rules::behaviour::relevance::Dependencies;
use crate::rules::behaviour::{orientation, role, topics};
use crate::rules::context::{Context, LARGEST};
use crate::rules::expression::read::one_line;
use crate::rules::expression::{effects, read};
use crate::rules::text::line;
use crate::rules::text::line::line_key;
use crate::rules::{
    Action, ActionId, Change, Clause, Duration, EventKind, Expr, Kind, ONE, Pool, Role, Scope,
    Template, Topic, TypeId, parse_number, parse_time,
};
use crate::schema;
use crate::source::{Element, Problem, Text, folded};

/// Compiles every action. A sequence waits for the actions that it is made of.
pub(in crate::rules) fn compile_all<'a>(
    cx: &mut Context,
    elements: impl Iterator<Item = &'a Element> + Clone,
    bindings: impl Iterator<Item = &'a Element>,
) {
    let mut permissions = Permissions::new(bindings);
    let mut waiting: Vec<_> = elements.clone().collect();
    loop {
        let before = waiting.len();
        waiting.retain(|element| {
            let mut steps = element.all("do").filter_map(|step| step.attribute("action"));
            let is_ready = steps.all(|name| cx.rules.actions.find(name).is_some());
            (is_ready && !cx.problems.is_full())
                .then(|| compile(cx, element, &mut permissions))
                .is_none()
        });
        if waiting.len() == before {
            break;
        }
    }
    let stuck: FxHashSet<_> = waiting.iter().filter_map(|it| it.lower_case("name")).collect();
    let steps = waiting.iter().flat_map(|it| it.all("do"));
    cx.each(steps.filter_map(|step| step.attribute("action")), |cx, name| {
        cx.problems.keep(known_or_waiting(cx, name, stuck.contains(&folded(name))))
    });
    if waiting.is_empty() {
        permission::report_strays(cx, permissions);
    }
    cx.each(elements.clone(), add_interruptions);
    cx.each(elements, refinement::link_to_base);
    cx.rules.dependencies = Dependencies::of(&cx.rules).into();
}

fn add_interruptions(cx: &mut Context, element: &Element) {
    if let Some(id) = element.attribute("name").and_then(|name| cx.rules.actions.find(name)) {
        cx.rules.actions[id].interrupted_by =
            topics::listed(cx, element, "interrupted-by", EventKind::Did);
    }
}

fn known_or_waiting(cx: &Context, name: &Text, waits: bool) -> Result<ActionId, Problem> {
    let circular = || format!("`{name}` contains itself, or an action that is unknown");
    if waits {
        Err(Problem::in_text(name, circular()))
    } else {
        cx.rules.actions.resolve("action", name)
    }
}

fn compile(cx: &mut Context, element: &Element, permissions: &mut Permissions) {
    cx.expect(element, &schema::behaviour::ACTION);
    let Some(name) = cx.new_name(element, |rules, name| rules.actions.find(name)) else {
        return;
    };
    let scope = &mut Scope::of(&["actor", "patron"]);
    let (gates_in_person, gates) = read_gates(cx, element, scope);
    let roles = role::compile_all(cx, element, scope);
    let amount = read_amount(cx, element, scope);
    read::lets(cx, element, scope);
    let mut needs = role_needs(cx, element, &roles, scope);
    for need in element.all("needs") {
        cx.expect(need, &schema::behaviour::NEEDS);
        let otherwise = excuse(cx, element, need, needs.len(), scope);
        needs.push(Clause { otherwise, ..read::clause(cx, &need.text, scope) });
    }
    let by = cx.character_types(element, "by");
    let by = if cx.flag(element, "abstract") { Vec::new() } else { by };
    let (bindings, granted) = permission::need_for(cx, permissions, element, &by, &roles, scope);
    needs.extend(bindings);
    let is_character = |role: &&Role| cx.rules.family(role.of) == TypeId::CHARACTER;
    let target = roles.iter().find(is_character).or(roles.first()).map(|role| role.slot);
    let sends = role::slot_named(cx, element, "sends", &roles);
    let mut consent = read_consent(cx, element, &roles, sends, scope);
    let guests = guests::compile_all(cx, element, &roles, &mut consent, scope);
    let patience = cx.number(element, "patience", 0..=LARGEST).unwrap_or(60 * ONE);
    let duration = read_duration(cx, element, scope);
    let progress = progress::read(cx, element, scope);
    let cost = read::child(cx, element, "cost", Kind::Number, scope);
    let retry = cx.number(element, "retry", 0..=LARGEST).unwrap_or(20 * ONE);
    let effects = effects::read(cx, element, "does", scope);
    let mut action = Action {
        by,
        granted,
        refines: None,
        common_conditions: Default::default(),
        timed_conditions: Default::default(),
        sequence: None,
        delegable: cx.flag(element, "delegable"),
        creates: effects::goods_listed(cx, element, "creates"),
        destroys: effects::goods_listed(cx, element, "destroys"),
        at: read::attribute(cx, element, "at", Kind::Entity(TypeId::THING), scope),
        range: range::compile(cx, element, scope),
        alignment: orientation::read_alignment(cx, element),
        reveals: outcome::read_reveals(cx, element, scope),
        outcomes: outcome::compile_all(cx, element, &effects, scope),
        effects,
        exchanges: exchange::compile_all(cx, element, &roles, scope),
        evidence: evidence::compile_all(cx, element, &roles, scope),
        expected: Vec::new(),
        is_unseen: cx.flag(element, "unseen"),
        misconception: misconception::compile(cx, element, scope),
        calls: call::compile_all(cx, element, scope),
        cost: cost.unwrap_or_else(|| progress::usual_cost(cx, &duration, progress.as_ref())),
        cooldown: read::attribute(cx, element, "cooldown", Kind::Number, scope),
        interrupted_by: Vec::new(),
        errand_priority: cx.number(element, "errand-priority", -LARGEST..=LARGEST).unwrap_or(ONE),
        retry: cx.rules.clock.seconds(retry),
        quiet: cx.flag(element, "quiet"),
        loudness: read::attribute(cx, element, "loudness", Kind::Number, scope),
        idle: cx.flag(element, "idle"),
        silent: cx.flag(element, "silent"),
        holds: cx.flag(element, "holds"),
        label: line::child_or_name(cx, element, "label", scope),
        says: line::child(cx, element, "says", scope),
        refusal: line::child(cx, element, "refusal", scope),
        roles,
        target,
        gates,
        gates_in_person,
        needs,
        consent,
        guests,
        patience: cx.rules.clock.seconds(patience),
        duration,
        progress,
        amount,
        sends,
    };
    sequence::derive(cx, element, &mut action, scope);
    persuasion::expect_belief(cx, &mut action);
    action.share_out_wishes();
    cx.rules.reserves_goods |= takes_from_a_store(cx, &action);
    check_special_forms(cx, element, &action);
    let id = cx.rules.actions.push(&name, action);
    topics::add(cx, element, &name, Topic::Action(id));
}

/// The gates for doing the action in person, and those for everyone. They see no roles.
fn read_gates(cx: &mut Context, action: &Element, scope: &mut Scope) -> (Vec<Clause>, Vec<Clause>) {
    let (mut in_person, mut always) = (Vec::new(), Vec::new());
    for gate in action.all("gate") {
        cx.expect(gate, &schema::behaviour::GATE);
        let list = if cx.flag(gate, "in-person") { &mut in_person } else { &mut always };
        list.push(read::clause(cx, &gate.text, scope));
    }
    (in_person, always)
}

/// A friend who is sent on an errand is always asked, even where no `<consent>` is written.
fn read_consent(
    cx: &mut Context,
    action: &Element,
    roles: &[Role],
    sends: Option<usize>,
    scope: &mut Scope,
) -> Option<Consent> {
    let Some(element) = action.child("consent") else {
        return sends.map(|slot| Consent { slot, expr: Expr::TRUE });
    };
    cx.expect(element, &schema::behaviour::CONSENT);
    let expr = read::expr(cx, &element.text, Kind::Flag, scope);
    let first = roles.iter().find(|role| cx.rules.may_overlap(role.of, TypeId::CHARACTER));
    let implied = sends.or(first.map(|role| role.slot));
    let slot = role::slot_named(cx, element, "of", roles).or(implied);
    if slot.is_none() {
        cx.problems.add(element.at(), "<consent> needs a <role> for the character who gives it");
    } else if sends.is_some() && slot != sends {
        cx.problems.add(element.at(), "the friend who is sent is the one who consents");
    }
    slot.map(|slot| Consent { slot, expr })
}

fn read_duration(cx: &mut Context, action: &Element, scope: &mut Scope) -> Duration {
    let seconds = read::attribute(cx, action, "seconds", Kind::Number, scope);
    let until = read::attribute(cx, action, "until", Kind::Number, scope);
    if let Some(negative) = action
        .attribute("seconds")
        .filter(|text| parse_number(text).is_ok_and(|seconds| seconds < 0))
    {
        cx.problems.add(negative.at(), "`seconds` cannot be below zero");
    }
    if let Some(time) =
        action.attribute("seconds").filter(|it| it.contains(':') && parse_time(it).is_ok())
    {
        cx.problems.add(time.at(), "`seconds` is a plain number; for a time of day, use `until`");
    }
    if seconds.is_some() && until.is_some() {
        cx.problems.add(action.at(), "an action takes `seconds` or `until`, not both");
    }
    let seconds = Duration::Seconds(seconds.unwrap_or(Expr::Constant(ONE)));
    until.map_or(seconds, Duration::UntilHour)
}

/// Adds `amount` to the scope, if the action has one. Its slot is kept either way.
fn read_amount(cx: &mut Context, action: &Element, scope: &mut Scope) -> Option<Expr> {
    let usual = read::attribute(cx, action, "amount", Kind::Number, scope);
    let slot = scope.add_slot("", Kind::Number);
    let amount = Expr::SlotOr(slot, Box::new(usual?));
    scope.add_name("amount", amount.clone(), Kind::Number);
    Some(amount)
}

/// Whether it may use up goods that lie in a place or an object. A character's goods are its own
/// to give, so no plan reserves those.
fn takes_from_a_store(cx: &Context, action: &Action) -> bool {
    action.effects.iter().any(|effect| {
        let good = effect.target.property;
        effect.change == Change::Subtract
            && cx.rules.can_be_reserved(good)
            && cx.rules.family(cx.rules.properties[good].owner) != TypeId::CHARACTER
    })
}

fn check_special_forms(cx: &mut Context, element: &Element, action: &Action) {
    let is_bare = action.effects.is_empty() && action.conditions().next().is_none();
    let id = cx.rules.actions.next_id();
    let keeps_venue = action.at.is_some() == (id == ActionId::HAND_OVER);
    if id.is_built_in() && !(is_bare && keeps_venue && action.roles.len() == 1) {
        let message = "a built-in action keeps its role and `at`, and has no conditions or effects";
        cx.problems.add(element.at(), message);
    }
    if action.sends.is_some() && action.delegable {
        cx.problems.add(element.at(), "a friend cannot pass a job on; remove `delegable`");
    }
}

/// What made a candidate suitable must still hold when the step runs.
fn role_needs(cx: &mut Context, action: &Element, roles: &[Role], scope: &Scope) -> Vec<Clause> {
    let mut needs = Vec::new();
    for (element, role) in action.all("role").zip(roles) {
        let same = match &role.pool {
            Pool::Exactly(expr) => {
                Some(Expr::binary(Binary::Equal, expr.clone(), Expr::Slot(role.slot)))
            }
            _ => None,
        };
        let parts = same.into_iter().chain(role.filters.iter().cloned());
        let Some(expr) = parts.reduce(|a, b| Expr::binary(Binary::And, a, b)) else { continue };
        let is = element.attribute("is").map(|other| format!("{} == {other}", role.name));
        let sources: Vec<_> =
            is.into_iter().chain(element.attribute("where").map(Text::to_string)).collect();
        let otherwise = excuse(cx, action, element, needs.len(), scope);
        needs.push(Clause { expr, source: one_line(&sources.join(" and ")), otherwise });
    }
    needs
}

/// The `else` of an action's nth need.
fn excuse(
    cx: &mut Context,
    action: &Element,
    need: &Element,
    nth: usize,
    scope: &Scope,
) -> Option<Template> {
    let key = line_key(action, &format!("else{}", nth + 1));
    need.attribute("else").map(|text| line::template(cx, key, text, scope))
}
