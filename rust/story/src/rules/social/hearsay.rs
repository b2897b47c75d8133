//! How word gets about, and who knows a private fact without it.

use crate::rules::behaviour::role;
use crate::rules::context::{Context, LARGEST};
use crate::rules::expression::read;
use crate::rules::{Expr, Kind, NewsId, ONE, Role, Scope, TypeId, Value};
use crate::schema;
use crate::source::Element;

/// How word gets about.
#[derive(Debug)]
pub(crate) struct Hearsay {
    /// The most accounts that one character holds.
    pub memories: usize,
    /// The importance that a story loses in a day.
    pub fade: Value,
    /// The hours between one character's pieces of gossip.
    pub pause: Value,
    /// From 0 to 1, for `self` and `teller`.
    pub trust: Expr,
    /// Whether `self` would gossip to `listener`.
    pub confides: Expr,
    /// The places where `self` would look for `sought`.
    pub haunts: Vec<Role>,
    /// The news of who was where, if characters remember that.
    pub presence: Option<NewsId>,
    /// Who or what `self` seems to be, or nobody if it is not in disguise.
    pub guise: Option<Expr>,
    /// Whether `self` knows `actor` in spite of its `guise`.
    pub recognises: Option<Expr>,
}

impl Default for Hearsay {
    fn default() -> Self {
        let trust = Expr::Constant(ONE * 3 / 4);
        Self {
            memories: 48,
            fade: ONE,
            pause: ONE,
            trust,
            confides: Expr::TRUE,
            haunts: Vec::new(),
            presence: None,
            guise: None,
            recognises: None,
        }
    }
}

/// Each `<hearsay>` changes only what it names.
pub(in crate::rules) fn compile(cx: &mut Context, element: &Element) {
    cx.expect(element, &schema::social::HEARSAY);
    let old = std::mem::take(&mut cx.rules.hearsay);
    let seeker = &mut Scope::of(&["self"]);
    seeker.add_slot("sought", Kind::Entity(TypeId::THING));
    let haunts = role::compile_all(cx, element, seeker);
    if haunts.iter().any(|role| cx.rules.family(role.of) != TypeId::PLACE) {
        cx.problems
            .add(element.at(), "the role in <hearsay> is where to look; give it type=\"place\"");
    }
    let trust =
        read::child(cx, element, "trust", Kind::Number, &mut Scope::of(&["self", "teller"]));
    let confides =
        read::child(cx, element, "confides", Kind::Flag, &mut Scope::of(&["self", "listener"]));
    let anything = Kind::Entity(TypeId::THING);
    let guise = read::child(cx, element, "guise", anything, &mut Scope::of(&["self"]));
    if guise.is_some() && !cx.rules.news.iter().any(|(_, news)| news.is_unmasking()) {
        let example =
            r#"<news name="unmasking" on="unmasked"><says>{target} was {actor}</says></news>"#;
        cx.problems.add(element.at(), format!("<guise> needs news of who it was: {example}"));
    }
    let onlooker = &mut Scope::of(&["self", "actor"]);
    onlooker.add_slot("guise", anything);
    let recognises = read::child(cx, element, "recognises", Kind::Flag, onlooker);
    cx.rules.hearsay = Hearsay {
        memories: cx
            .whole(element, "memories", 1..=1000)
            .map_or(old.memories, |most| most as usize),
        fade: cx.number(element, "fade", 0..=LARGEST).unwrap_or(old.fade),
        pause: cx.number(element, "pause", 0..=LARGEST).unwrap_or(old.pause),
        trust: trust.unwrap_or(old.trust),
        confides: confides.unwrap_or(old.confides),
        haunts: if haunts.is_empty() { old.haunts } else { haunts },
        presence: old.presence,
        guise: guise.or(old.guise),
        recognises: recognises.or(old.recognises),
    };
}

/// Read once all properties and definitions are known.
pub(in crate::rules) fn compile_known_to(cx: &mut Context, element: &Element) {
    let Some(id) = element.attribute("name").and_then(|name| cx.rules.properties.find(name)) else {
        return;
    };
    let scope = &mut Scope::of(&["self"]);
    scope.add_slot("subject", Kind::Entity(cx.rules.properties[id].owner));
    cx.rules.properties[id].known_to = read::attribute(cx, element, "known-to", Kind::Flag, scope);
}
