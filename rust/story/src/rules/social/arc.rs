//! Patterns over the chronicle, which find the stories in it.

use crate::rules::compile::{Compiler, LARGEST};
use crate::rules::{EventKind, Expr, Kind, ONE, Scope, Template, Tick, Topic, TypeId, Value};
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

/// Who someone is in an event. The last two are whom an account names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Billing {
    Actor,
    Target,
    Patron,
    Culprit,
    Victim,
}

const PARTS: [(Billing, &str); 5] = [
    (Billing::Actor, "actor"),
    (Billing::Target, "target"),
    (Billing::Patron, "patron"),
    (Billing::Culprit, "culprit"),
    (Billing::Victim, "victim"),
];

impl Compiler {
    pub(in crate::rules) fn arc(&mut self, element: &Element) {
        element.expect("name hours importance replaces", "role* event* says", &mut self.problems);
        let Some(name) = self.new_name(element, |rules, name| rules.arcs.find(name)) else {
            return;
        };
        let scope = &mut Scope::default();
        element.all("role").for_each(|role| role.expect("name type", "", &mut self.problems));
        let roles: Vec<_> =
            self.roles(element, scope).into_iter().map(|it| (it.name, it.of)).collect();
        let (mut beats, mut cast) = (Vec::new(), 0u16);
        for written in element.all("event").take(MOST_BEATS) {
            let Some(beat) = self.beat(written, &roles, scope) else { return };
            let own =
                beat.parts.iter().fold(0, |own, (_, slot)| own | Expr::Slot(*slot).slots_read());
            if own == 0 || (cast != 0 && own & cast == 0) {
                let message =
                    "an event names a role, and after the first, one that an earlier event named";
                self.problems.add(written.at(), message);
            }
            cast |= own;
            if beat.when.as_ref().is_some_and(|when| when.slots_read() & !cast != 0) {
                self.problems.add(written.at(), "this reads a role that only a later event names");
            }
            beats.push(beat);
        }
        if !(1..=MOST_BEATS).contains(&element.all("event").count()) {
            self.problems.add(element.at(), format!("an arc has from 1 to {MOST_BEATS} events"));
        } else if cast.count_ones() as usize != roles.len() {
            self.problems.add(element.at(), "each role of an arc is named by one of its events");
        }
        let hours = self.number(element, "hours", 1..=LARGEST).unwrap_or(7 * 24 * ONE);
        let arc = StoryArc {
            importance: self.number(element, "importance", 0..=LARGEST).unwrap_or(5 * ONE),
            within: self.rules.clock.hours(hours),
            says: self.line_or_name(element, "says", scope),
            roles,
            beats,
        };
        let id = self.rules.arcs.push(&name, arc);
        self.add_topic(element, &name, Topic::Arc(id));
    }

    fn beat(
        &mut self,
        element: &Element,
        roles: &[(String, TypeId)],
        scope: &mut Scope,
    ) -> Option<Beat> {
        element.expect(
            "on to caused actor target patron culprit victim",
            "#text",
            &mut self.problems,
        );
        let on = self.event_kind(element)?;
        if matches!(on, EventKind::Believed | EventKind::Sifted) {
            self.problems.add(element.at(), format!("an arc cannot hold a `{}` event", on.name()));
        }
        let mut slot_of = |name: &Text| {
            let slot = roles.iter().position(|(role, _)| *role == folded(name));
            if slot.is_none() {
                self.problems
                    .add(name.at(), unknown("role", name, roles.iter().map(|it| &it.0[..])));
            }
            slot
        };
        let named = PARTS.iter().filter_map(|(part, name)| Some((*part, element.attribute(name)?)));
        let parts =
            named.map(|(part, role)| Some((part, slot_of(role)?))).collect::<Option<_>>()?;
        Some(Beat {
            on,
            to: self.topics_listed(element, "to", on),
            is_caused: self.flag(element, "caused"),
            when: (!element.text.is_empty()).then(|| self.expr(&element.text, Kind::Flag, scope)),
            parts,
        })
    }
}
