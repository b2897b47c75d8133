//! `<tells>` and `<asks>`: word that passes in an action.

use crate::rules::behaviour::{role, topics};
use crate::rules::context::Context;
use crate::rules::expression::read;
use crate::rules::text::line;
use crate::rules::{Expr, FactExpr, Kind, NewsId, Role, Scope, Template, TypeId};
use crate::schema;
use crate::source::Element;

/// Word that passes when an action succeeds.
#[derive(Debug)]
pub(crate) struct Exchange {
    /// Whether the actor asks, rather than tells.
    pub asks: bool,
    /// The slot of the other party.
    pub slot: usize,
    /// Empty for any.
    pub about: Vec<NewsId>,
    /// Keeps to stories about one entity.
    pub concerning: Option<Expr>,
    pub rude: Option<Expr>,
    /// Keeps to stories of some time, in hours since the start.
    pub during: Option<[Expr; 2]>,
    /// A private fact that is passed on, in place of stories.
    pub fact: Option<FactExpr>,
    /// What the fact is said to be, whatever the teller believes.
    pub said: Option<Expr>,
    /// The fact as a clause, in place of the engine's words for it.
    pub words: Option<Template>,
}

/// An action's `<tells>` and `<asks>`. Their `about` is read once the news is known.
pub(super) fn compile_all(
    cx: &mut Context,
    action: &Element,
    roles: &[Role],
    scope: &mut Scope,
) -> Vec<Exchange> {
    let mut exchanges = Vec::new();
    for element in exchange_elements(action) {
        let asks = element.is("asks");
        cx.expect(element, if asks { &schema::behaviour::ASKS } else { &schema::behaviour::TELLS });
        cx.problems.keep(element.required("role"));
        let fact = element.attribute("fact").and_then(|text| read::private_fact(cx, text, scope));
        let kind = fact.as_ref().map(|fact| cx.rules.properties[fact.property].kind);
        let said = kind.and_then(|kind| read::attribute(cx, element, "as", kind, scope));
        if let (Some(said), None) = (element.attribute("as"), element.attribute("fact")) {
            cx.problems.add(said.at(), "`as` is what a `fact` is said to be; add that");
        }
        let words = (!asks && !element.text.trim().is_empty()).then(|| {
            if said.is_none() {
                cx.problems
                    .add(element.at(), "the words in <tells> are for what is said `as`; add that");
            }
            let key = line::line_key(action, &format!("tells{}", exchanges.len() + 1));
            line::template(cx, key, &element.text, scope)
        });
        let [from, until] =
            ["from", "until"].map(|it| read::attribute(cx, element, it, Kind::Number, scope));
        let during = (from.is_some() || until.is_some())
            .then(|| [from.unwrap_or(Expr::Constant(0)), until.unwrap_or(Expr::Time)]);
        exchanges.push(Exchange {
            asks,
            during,
            slot: role::slot_named(cx, element, "role", roles).unwrap_or_default(),
            about: Vec::new(),
            fact,
            said,
            words,
            concerning: read::attribute(
                cx,
                element,
                "concerning",
                Kind::Entity(TypeId::THING),
                scope,
            ),
            rude: read::attribute(cx, element, "rude", Kind::Flag, scope),
        });
    }
    exchanges
}

pub(in crate::rules) fn add_subjects(cx: &mut Context, action: &Element) {
    let Some(id) = action.attribute("name").and_then(|name| cx.rules.actions.find(name)) else {
        return;
    };
    let subjects: Vec<_> = exchange_elements(action)
        .map(|element| topics::news_listed(cx, element, "about"))
        .collect();
    for (exchange, about) in cx.rules.actions[id].exchanges.iter_mut().zip(subjects) {
        exchange.about = about;
    }
}

fn exchange_elements(action: &Element) -> impl Iterator<Item = &Element> {
    action.children.iter().filter(|child| child.is("tells") || child.is("asks"))
}
