//! How characters feel about what happens to them.

use wagtongue_plan::{Binary, Unary};

use super::{event_roles, owners, topics};
use crate::rules::context::Context;
use crate::rules::expression::{account, effects, read};
use crate::rules::{
    Assignment, Change, Detail, EventKind, Expr, Fact, Kind, Rules, Scope, Topic, TypeId,
};
use crate::schema;
use crate::source::{Element, Problem, Text};

/// A change in whoever had a part in an event. Its slots are `self`, `actor`, `target`, `patron` and
/// `amount`. For `believed`, `teller` and `confidence` take the place of `patron`.
#[derive(Debug)]
pub(crate) struct Reaction {
    pub on: EventKind,
    /// Empty for any topic.
    pub to: Vec<Topic>,
    pub who: Party,
    pub when: Option<Expr>,
    /// The group of which only the first reacts to any one event.
    pub once_for: Option<Expr>,
    /// Its place among the reactions.
    pub number: u32,
    /// For `believed`, what it reads of the account, in the last slots.
    pub details: Vec<Detail>,
    /// For an action's event, the roles that it reads, in the last slots.
    pub roles: Vec<String>,
    pub effects: Vec<Assignment>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Party {
    Actor,
    Target,
    Patron,
}

impl Reaction {
    /// Whether it shifts a fact's property by an amount, which can be taken back.
    pub fn adds_to(&self, fact: &Fact) -> bool {
        self.effects
            .iter()
            .any(|effect| effect.target.property == fact.property && effect.change != Change::Set)
    }
}

impl Rules {
    pub(crate) fn reactions_to(
        &self,
        kind: EventKind,
        topic: Topic,
    ) -> impl Iterator<Item = &Reaction> {
        self.reactions.iter().filter(move |reaction| {
            reaction.on == kind && (reaction.to.is_empty() || reaction.to.contains(&topic))
        })
    }
}

/// What multiplies every change of feeling that a reaction makes.
pub(in crate::rules) fn read_temper(cx: &mut Context, element: &Element) -> Expr {
    cx.expect(element, &schema::settings::TEMPER);
    read::expr(cx, &element.text, Kind::Number, &mut Scope::of(&["self"]))
}

pub(in crate::rules) fn compile(cx: &mut Context, element: &Element, temper: Option<&Expr>) {
    cx.expect(element, &schema::behaviour::REACTION);
    let scope = &mut Scope::of(&["self", "actor"]);
    scope.add_slot("target", Kind::Entity(TypeId::THING));
    let on = topics::event_kind(cx, element);
    if on == Some(EventKind::Believed) {
        scope.add_slot("teller", Kind::Entity(TypeId::CHARACTER));
        scope.add_slot("confidence", Kind::Number);
        element.attribute("who").into_iter().for_each(|who| {
            cx.problems.add(who.at(), "it is always the believer who reacts; remove `who`")
        });
    } else {
        scope.add_slot("patron", Kind::Entity(TypeId::CHARACTER));
    }
    read::amount_slot(cx, element, scope);
    let details =
        if on == Some(EventKind::Believed) { add_details(cx, element, scope) } else { Vec::new() };
    let to = on.map(|on| topics::listed(cx, element, "to", on)).unwrap_or_default();
    let roles = event_roles::add_slots(cx, element, topics::roles_of(&cx.rules, &to), scope);
    read::lets(cx, element, scope);
    let once_for = read::attribute(cx, element, "once-for", Kind::Entity(TypeId::THING), scope);
    let when = read::child(cx, element, "when", Kind::Flag, scope);
    let when = owners::test(cx, element)
        .into_iter()
        .chain(when)
        .reduce(|a, b| Expr::binary(Binary::And, a, b));
    let mut effects = effects::read(cx, element, "does", scope);
    if let Some(temper) = temper {
        effects.iter_mut().for_each(|effect| scale_feeling(&cx.rules, effect, temper));
    }
    let who = element.attribute("who").map_or(Ok(Party::Actor), party_named);
    let (Some(on), Some(who)) = (on, cx.problems.keep(who)) else {
        return;
    };
    let number = cx.rules.reactions.len() as u32;
    cx.rules.reactions.push(Reaction {
        on,
        to,
        who,
        when,
        once_for,
        number,
        details,
        roles,
        effects,
    });
}

fn add_details(cx: &mut Context, element: &Element, scope: &mut Scope) -> Vec<Detail> {
    let names = element.attribute("to").map(Text::items).unwrap_or_default();
    let known = &cx.rules.knowledge.news;
    let is_named =
        |row: usize| names.is_empty() || names.iter().any(|it| known.find(it) == Some(row));
    let news = known.iter().filter(|(row, _)| is_named(*row)).flat_map(|(_, news)| news).copied();
    // Faulty news may have been left out.
    let news: Vec<_> = news.filter(|&id| cx.rules.news.get(id).is_some()).collect();
    account::add_slots(cx, element, &cx.rules.roles_in_news(&news), scope)
}

fn scale_feeling(rules: &Rules, effect: &mut Assignment, temper: &Expr) {
    let property = &rules.properties[effect.target.property];

    if property.clamps && !property.conserved && effect.change != Change::Set {
        let scaled = Expr::binary(Binary::Multiply, effect.unrounded().clone(), temper.clone());
        effect.value =
            if property.whole { Expr::unary(Unary::RoundAmount, scaled) } else { scaled };
    }
}

fn party_named(name: &Text) -> Result<Party, Problem> {
    let position = name.position_among("party", &schema::behaviour::PARTIES)?;
    Ok([Party::Actor, Party::Target, Party::Patron][position])
}
