//! Patterns over the chronicle, which find the stories in it.

use crate::rules::behaviour::{role, topics};
use crate::rules::context::{Context, LARGEST};
use crate::rules::expression::read;
use crate::rules::text::line;
use crate::rules::{EventKind, Expr, Kind, ONE, Scope, Template, Tick, Topic, TypeId, Value};
use crate::schema;
use crate::source::{Element, Text, folded, unknown};

const MOST_BEATS: usize = 8;

/// A run of events that makes a story, such as a wrong and its revenge. Its slots are its roles.
#[derive(Debug)]
pub struct StoryArc {
    /// How much it deserves a place in a summary.
    pub importance: Value,
    pub(crate) roles: Vec<(String, TypeId)>,
    pub(crate) beats: Vec<Beat>,
    /// How long it may take, from its first event to its last.
    pub(crate) within: Tick,
    pub(crate) says: Template,
    /// Whether `says` is a sentence of the author's, and not just the arc's name.
    pub(crate) has_words: bool,
    /// Its slots are the first two roles.
    pub(crate) title: Template,
}

/// One event of an arc.
#[derive(Debug)]
pub(crate) struct Beat {
    pub on: EventKind,
    /// Empty for any.
    pub to: Vec<Topic>,
    /// The slot of the role that each party to the event plays.
    pub parts: Vec<(Billing, usize)>,
    /// Whether the event before must be among its causes.
    pub is_caused: bool,
    pub when: Option<Expr>,
}

/// Who someone is in an event. The culprit and the victim are whom an account names.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Billing {
    Actor,
    Target,
    Patron,
    Culprit,
    Victim,
    /// One of its action's roles.
    Role(String),
}

const PARTS: [(Billing, &str); 5] = [
    (Billing::Actor, "actor"),
    (Billing::Target, "target"),
    (Billing::Patron, "patron"),
    (Billing::Culprit, "culprit"),
    (Billing::Victim, "victim"),
];

pub(in crate::rules) fn compile(cx: &mut Context, element: &Element) {
    cx.expect(element, &schema::social::ARC);
    let Some(name) = cx.new_name(element, |rules, name| rules.arcs.find(name)) else {
        return;
    };
    let scope = &mut Scope::default();
    element.all("role").for_each(|role| cx.expect(role, &schema::social::ARC_ROLE));
    let roles: Vec<_> =
        role::compile_all(cx, element, scope).into_iter().map(|it| (it.name, it.of)).collect();
    let (mut beats, mut cast) = (Vec::new(), 0u16);
    for written in element.all("event").take(MOST_BEATS) {
        let Some(beat) = read_beat(cx, written, &roles, scope) else { return };
        let own = beat.parts.iter().fold(0, |own, (_, slot)| own | Expr::Slot(*slot).slots_read());
        if own == 0 || (cast != 0 && own & cast == 0) {
            let message =
                "an event names a role, and after the first, one that an earlier event named";
            cx.problems.add(written.at(), message);
        }
        cast |= own;
        if beat.when.as_ref().is_some_and(|when| when.slots_read() & !cast != 0) {
            cx.problems.add(written.at(), "this reads a role that only a later event names");
        }
        beats.push(beat);
    }
    if !(1..=MOST_BEATS).contains(&element.all("event").count()) {
        cx.problems.add(element.at(), format!("an arc has from 1 to {MOST_BEATS} events"));
    } else if cast.count_ones() as usize != roles.len() {
        cx.problems.add(element.at(), "each role of an arc is named by one of its events");
    }
    let hours = cx.number(element, "hours", 1..=LARGEST).unwrap_or(7 * 24 * ONE);
    let mut leads = Scope::default();
    roles.iter().take(2).for_each(|(name, of)| _ = leads.add_slot(name, Kind::Entity(*of)));
    let arc = StoryArc {
        importance: cx.number(element, "importance", 0..=LARGEST).unwrap_or(5 * ONE),
        within: cx.rules.clock.hours(hours),
        says: line::child_or_name(cx, element, "says", scope),
        has_words: element.child("says").is_some(),
        title: line::child_or_name(cx, element, "title", &leads),
        roles,
        beats,
    };
    let id = cx.rules.arcs.push(&name, arc);
    topics::add(cx, element, &name, Topic::Arc(id));
}

fn read_beat(
    cx: &mut Context,
    element: &Element,
    roles: &[(String, TypeId)],
    scope: &mut Scope,
) -> Option<Beat> {
    let on = topics::event_kind(cx, element)?;
    let to = topics::listed(cx, element, "to", on);
    let mut cast = topics::roles_of(&cx.rules, &to);
    cast.retain(|(name, _)| schema::social::ARC_EVENT.attributes().all(|own| own.name != name));
    let names: Vec<_> = cast.iter().map(|(name, _)| name.as_str()).collect();
    element.expect(&schema::social::ARC_EVENT, &names, &mut cx.problems);
    if matches!(on, EventKind::Believed | EventKind::Sifted) {
        cx.problems.add(element.at(), format!("an arc cannot hold a `{}` event", on.name()));
    }
    let mut slot_of = |name: &Text| {
        let slot = roles.iter().position(|(role, _)| *role == folded(name));
        if slot.is_none() {
            cx.problems.add(name.at(), unknown("role", name, roles.iter().map(|it| &it.0[..])));
        }
        slot
    };
    let all = PARTS.into_iter().chain(names.iter().map(|&name| (Billing::Role(name.into()), name)));
    let named = all.filter_map(|(part, name)| Some((part, element.attribute(name)?)));
    let parts = named.map(|(part, role)| Some((part, slot_of(role)?))).collect::<Option<_>>()?;
    Some(Beat {
        on,
        to,
        is_caused: cx.flag(element, "caused"),
        when: (!element.text.is_empty()).then(|| read::expr(cx, &element.text, Kind::Flag, scope)),
        parts,
    })
}
