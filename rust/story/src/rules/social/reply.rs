//! What characters say when a player talks to them.

use crate::rules::compile::Compiler;
use crate::rules::{Expr, Kind, ONE, Role, Scope, Template, Topic};
use crate::source::{Element, folded};

/// One way to answer. Its slots are the speaker, the player, `busy`, `mood` and its roles.
#[derive(Debug)]
pub struct Reply {
    /// The author's word for this sort of answer, such as `information`.
    pub kind: String,
    pub(crate) priority: Expr,
    pub(crate) when: Vec<Expr>,
    pub(crate) roles: Vec<Role>,
    /// Without a line of its own, the reply tells news or offers a quest, and needs one to give.
    pub(crate) says: Option<Template>,
    pub(crate) tells_news: bool,
}

impl Compiler {
    pub(in crate::rules) fn mood(&mut self, element: &Element) {
        element.expect("", "#text", &mut self.problems);
        let scope = &mut Scope::of(&["self", "player"]);
        self.rules.mood = Some(self.expr(&element.text, Kind::Number, scope));
    }

    pub(in crate::rules) fn reply(&mut self, element: &Element) {
        let attributes = "name kind tags priority offers-quest tells-news replaces";
        element.expect(attributes, "role* let* when says", &mut self.problems);
        let Some(name) = self.new_name(element, |rules, name| rules.replies.find(name)) else {
            return;
        };
        let scope = &mut Scope::of(&["self", "player"]);
        scope.add_slot("busy", Kind::Flag);
        scope.add_slot("mood", Kind::Number);
        let priority = self.attribute_expr(element, "priority", Kind::Number, scope);
        let mut roles = self.roles(element, scope);
        self.lets(element, scope);
        let when = self.when(element, &mut roles, scope);
        let says = self.line(element, "says", scope);
        let tells_news = self.flag(element, "tells-news");
        if [says.is_some(), tells_news, self.flag(element, "offers-quest")]
            .into_iter()
            .filter(|&form| form)
            .count()
            != 1
        {
            self.problems
                .add(element.at(), "a reply has one of <says>, `offers-quest` and `tells-news`");
        }
        let kind = element.attribute("kind").map_or(name.clone(), |kind| folded(kind));
        let priority = priority.unwrap_or(Expr::Constant(ONE));
        let id = self
            .rules
            .replies
            .push(&name, Reply { kind: kind.clone(), priority, when, roles, says, tells_news });
        self.add_topic(element, &name, Topic::Reply(id));
        self.name_topic(&kind, Topic::Reply(id));
    }
}
