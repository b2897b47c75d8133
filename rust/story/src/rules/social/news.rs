//! What is worth remembering and telling, and why anyone would lie about it.

use crate::rules::compile::{Compiler, LARGEST};
use crate::rules::{
    EventKind, Expr, FactExpr, Kind, NewsId, ONE, Property, PropertyId, Role, Rules, Scope,
    Template, Topic, TypeId, Value,
};
use crate::source::{Element, Text};

/// A sort of event that witnesses remember. Its slots are `self`, `actor` and `target`.
#[derive(Debug)]
pub struct News {
    on: EventKind,
    /// Empty for any.
    about: Vec<Topic>,
    /// Also the days for which it is remembered, at the usual rate of fading.
    pub(crate) importance: Expr,
    /// Whether someone in sight of it sees who did it.
    pub(crate) noticed: Expr,
    /// Whether someone who knows keeps it to themselves.
    pub(crate) secret: Option<Expr>,
    pub(crate) says: Template,
}

impl NewsId {
    /// That the actor lied about the target.
    pub const LIE: Self = Self(0);
}

/// A motive for lying. Its slots are `self`, `listener`, `culprit`, `victim`, `asked`, `rude`,
/// and its roles: the one who is blamed and, for an invention, the supposed victim.
#[derive(Debug)]
pub struct Lie {
    /// The news whose blame it shifts.
    pub(crate) about: Vec<NewsId>,
    /// The news that it makes up from nothing.
    pub(crate) invents: Option<NewsId>,
    /// The private link about which it lies. `culprit` is whose it is, `victim` is where it really
    /// leads, and the first role is where it is said to.
    pub(crate) property: Option<PropertyId>,
    pub(crate) when: Vec<Expr>,
    pub(crate) roles: Vec<Role>,
}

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
        }
    }
}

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
    /// A private fact that is passed on, in place of stories.
    pub fact: Option<FactExpr>,
}

impl Rules {
    /// The news that an event makes, if any.
    pub(crate) fn news_of(&self, kind: EventKind, topic: Topic) -> Option<NewsId> {
        let fits =
            |news: &News| news.on == kind && (news.about.is_empty() || news.about.contains(&topic));
        self.news.iter().find(|(id, news)| *id != NewsId::LIE && fits(news)).map(|(id, _)| id)
    }
}

impl Compiler {
    pub(in crate::rules) fn news(&mut self, element: &Element) {
        element.expect(
            "name tags on about replaces",
            "let* importance noticed secret says",
            &mut self.problems,
        );
        let Some(name) = self.new_name(element, |rules, name| rules.news.find(name)) else {
            return;
        };
        let on = self.event_kind(element).unwrap_or(EventKind::Did);
        let is_lie = self.rules.news.next_id() == NewsId::LIE;
        if !matches!(on, EventKind::Did | EventKind::Died) {
            self.problems.add(element.at(), "news is made `on` `did` or `died`");
        } else if on == EventKind::Did && !is_lie {
            self.problems.keep(element.required("about"));
        }
        if element.child("says").is_none_or(|says| says.text.ends_with('.')) {
            self.problems.add(
                element.at(),
                "<news> needs <says> with no full stop, as in `{actor} robbed {target}`",
            );
        }
        let scope = &mut Scope::of(&["self", "actor"]);
        scope.add_slot("target", Kind::Entity(TypeId::THING));
        self.lets(element, scope);
        let news = News {
            on,
            about: self.topics_listed(element, "about", on),
            importance: self
                .child_expr(element, "importance", Kind::Number, scope)
                .unwrap_or(Expr::Constant(5 * ONE)),
            noticed: self.child_expr(element, "noticed", Kind::Flag, scope).unwrap_or(Expr::TRUE),
            secret: self.child_expr(element, "secret", Kind::Flag, scope),
            says: self.line_or_name(element, "says", scope),
        };
        let id = self.rules.news.push(&name, news);
        self.add_topic(element, &name, Topic::News(id));
    }

    /// The news that an attribute lists, by name or tag.
    pub(in crate::rules) fn news_listed(
        &mut self,
        element: &Element,
        attribute: &str,
    ) -> Vec<NewsId> {
        let as_news = |topic| if let Topic::News(id) = topic { Some(id) } else { None };
        self.topics_listed(element, attribute, EventKind::Told)
            .into_iter()
            .filter_map(as_news)
            .collect()
    }

    pub(in crate::rules) fn lie(&mut self, element: &Element) {
        element.expect(
            "name about invents property replaces",
            "role* let* when",
            &mut self.problems,
        );
        let Some(name) = self.new_name(element, |rules, name| rules.lies.find(name)) else {
            return;
        };
        let scope = &mut Scope::of(&["self", "listener", "culprit"]);
        scope.add_slot("victim", Kind::Entity(TypeId::THING));
        scope.add_slot("asked", Kind::Flag);
        scope.add_slot("rude", Kind::Flag);
        let mut roles = self.roles(element, scope);
        self.lets(element, scope);
        let when = self.when(element, &mut roles, scope);
        let about = self.news_listed(element, "about");
        let named = |name: &Text| self.problems.keep(self.rules.news.resolve("news", name));
        let invents = element.attribute("invents").and_then(named);
        let property = element.attribute("property").and_then(|name| {
            let id = self.problems.keep(self.rules.properties.resolve("property", name))?;
            if !matches!(
                &self.rules.properties[id],
                Property { kind: Kind::Entity(_), assumed: Some(_), .. }
            ) {
                self.problems.add(name.at(), format!("`{name}` is not a private <link>"));
            }
            Some(id)
        });
        match ["about", "invents", "property"].map(|form| element.attribute(form).is_some()) {
            _ if about.contains(&NewsId::LIE) || invents == Some(NewsId::LIE) => {
                self.problems.add(element.at(), "a lie is about a deed, not about another lie");
            }
            [true, false, false] | [false, false, true] if !roles.is_empty() => {}
            [false, true, false] if roles.len() >= 2 => {}
            _ => self.problems.add(
                element.at(),
                "a lie has `about` or `property` and a role for whom it names, or `invents` and a second for the victim",
            ),
        }
        self.rules.lies.push(&name, Lie { about, invents, property, when, roles });
    }

    /// Each `<hearsay>` changes only what it names.
    pub(in crate::rules) fn hearsay(&mut self, element: &Element) {
        element.expect("memories fade pause", "trust confides role", &mut self.problems);
        let old = std::mem::take(&mut self.rules.hearsay);
        let seeker = &mut Scope::of(&["self"]);
        seeker.add_slot("sought", Kind::Entity(TypeId::THING));
        let haunts = self.roles(element, seeker);
        if haunts.iter().any(|role| self.rules.family(role.of) != TypeId::PLACE) {
            self.problems.add(
                element.at(),
                "the role in <hearsay> is where to look; give it type=\"place\"",
            );
        }
        let trust =
            self.child_expr(element, "trust", Kind::Number, &mut Scope::of(&["self", "teller"]));
        let confides =
            self.child_expr(element, "confides", Kind::Flag, &mut Scope::of(&["self", "listener"]));
        self.rules.hearsay = Hearsay {
            memories: self
                .whole(element, "memories", 1..=1000)
                .map_or(old.memories, |most| most as usize),
            fade: self.number(element, "fade", 0..=LARGEST).unwrap_or(old.fade),
            pause: self.number(element, "pause", 0..=LARGEST).unwrap_or(old.pause),
            trust: trust.unwrap_or(old.trust),
            confides: confides.unwrap_or(old.confides),
            haunts: if haunts.is_empty() { old.haunts } else { haunts },
        };
    }

    /// An action's `<tells>` and `<asks>`. Their `about` is read once the news is known.
    pub(in crate::rules) fn exchanges(
        &mut self,
        action: &Element,
        roles: &[Role],
        scope: &mut Scope,
    ) -> Vec<Exchange> {
        let mut exchanges = Vec::new();
        for element in exchange_elements(action) {
            let asks = element.is("asks");
            element.expect(
                if asks { "role about concerning fact rude" } else { "role about concerning fact" },
                "",
                &mut self.problems,
            );
            self.problems.keep(element.required("role"));
            exchanges.push(Exchange {
                asks,
                slot: self.role_named(element, "role", roles).unwrap_or_default(),
                about: Vec::new(),
                fact: element.attribute("fact").and_then(|text| self.private_fact(text, scope)),
                concerning: self.attribute_expr(
                    element,
                    "concerning",
                    Kind::Entity(TypeId::THING),
                    scope,
                ),
                rude: self.attribute_expr(element, "rude", Kind::Flag, scope),
            });
        }
        exchanges
    }

    pub(in crate::rules) fn exchange_subjects(&mut self, action: &Element) {
        let Some(id) = action.attribute("name").and_then(|name| self.rules.actions.find(name))
        else {
            return;
        };
        let subjects: Vec<_> =
            exchange_elements(action).map(|element| self.news_listed(element, "about")).collect();
        for (exchange, about) in self.rules.actions[id].exchanges.iter_mut().zip(subjects) {
            exchange.about = about;
        }
    }
}

fn exchange_elements(action: &Element) -> impl Iterator<Item = &Element> {
    action.children.iter().filter(|child| child.is("tells") || child.is("asks"))
}
