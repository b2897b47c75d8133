//! What is not up to a planner: chance outcomes, moral alignment, turns and endings.

use crate::rules::compile::{Compiler, LARGEST};
use crate::rules::text::line::line_key;
use crate::rules::{Assignment, Expr, FactExpr, Kind, Scope, Template, Topic};
use crate::source::{Element, Text, unknown};

/// One way that an action may turn out. Planners expect none of them.
#[derive(Debug)]
pub(crate) struct Outcome {
    /// From 0 to 1.
    pub chance: Expr,
    /// Whether the step fails, with `says` as the reason.
    pub fails: bool,
    /// The action's own effects, and the outcome's.
    pub effects: Vec<Assignment>,
    /// Private facts that the actor finds out.
    pub reveals: Vec<FactExpr>,
    pub says: Option<Template>,
}

/// The moral colour of an action.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Alignment {
    /// Kind or honest.
    Good,
    /// Cruel or dishonest.
    Bad,
}

impl Alignment {
    /// `good`, `bad` or, for neither, `neutral`.
    pub fn word(alignment: Option<Self>) -> &'static str {
        match alignment {
            Some(Self::Good) => "good",
            Some(Self::Bad) => "bad",
            None => "neutral",
        }
    }
}

/// A state in which the story is over.
#[derive(Debug)]
pub struct Ending {
    pub(crate) when: Expr,
    pub(crate) says: Template,
}

impl Compiler {
    pub(in crate::rules) fn outcomes(
        &mut self,
        action: &Element,
        usual: &[Assignment],
        scope: &mut Scope,
    ) -> Vec<Outcome> {
        let outcome = |(index, element): (usize, &Element)| {
            element.expect(
                "chance fails creates destroys",
                "does* reveals* says",
                &mut self.problems,
            );
            self.problems.keep(element.required("chance"));
            let fails = self.flag(element, "fails");
            if fails && element.children.iter().any(|child| !child.is("says")) {
                self.problems.add(
                    element.at(),
                    "a step that fails changes nothing; use a reaction to `failed`",
                );
            }
            let key = line_key(action, &format!("outcome{}", index + 1));
            Outcome {
                chance: self.chance(element, scope).unwrap_or(Expr::Constant(0)),
                fails,
                effects: [usual.to_vec(), self.effects(element, "does", scope)].concat(),
                reveals: self.reveals(element, scope),
                says: self.text_of(element, "says").map(|text| self.template(key, text, scope)),
            }
        };
        action.all("outcome").enumerate().map(outcome).collect()
    }

    /// The facts that each `<reveals>` names.
    pub(in crate::rules) fn reveals(&mut self, rule: &Element, scope: &mut Scope) -> Vec<FactExpr> {
        let fact = |element: &Element| {
            element.expect("", "#text", &mut self.problems);
            self.private_fact(&element.text, scope)
        };
        rule.all("reveals").filter_map(fact).collect()
    }

    pub(in crate::rules) fn private_fact(
        &mut self,
        text: &Text,
        scope: &mut Scope,
    ) -> Option<FactExpr> {
        match self.problems.keep(scope.any(&self.rules, text))? {
            (Expr::Fact(fact), _) if self.rules.properties[fact.property].assumed.is_some() => {
                Some(fact)
            }
            _ => {
                self.problems
                    .add(text.at(), "this should name one private fact, as in `friend.secret`");
                None
            }
        }
    }

    pub(in crate::rules) fn alignment(&mut self, action: &Element) -> Option<Alignment> {
        let text = action.attribute("alignment")?;
        match text.to_lowercase().as_str() {
            "good" => return Some(Alignment::Good),
            "bad" => return Some(Alignment::Bad),
            "neutral" => {}
            _ => {
                self.problems.add(text.at(), unknown("alignment", text, ["good", "bad", "neutral"]))
            }
        }
        None
    }

    pub(in crate::rules) fn orientation(&mut self, element: &Element) {
        element.expect("cost", "", &mut self.problems);
        self.problems.keep(element.required("cost"));
        self.rules.cost_of_going_against_nature = self.number(element, "cost", 0..=LARGEST);
    }

    pub(in crate::rules) fn turns(&mut self, element: &Element) {
        element.expect("", "", &mut self.problems);
        self.rules.takes_turns = true;
    }

    pub(in crate::rules) fn ending(&mut self, element: &Element) {
        element.expect("name replaces", "when says", &mut self.problems);
        let Some(name) = self.new_name(element, |rules, name| rules.endings.find(name)) else {
            return;
        };
        let scope = &mut Scope::default();
        let Some(when) = self.child_expr(element, "when", Kind::Flag, scope) else {
            return self.problems.add(element.at(), "an ending needs a <when>");
        };
        let says = self.line_or_name(element, "says", scope);
        let id = self.rules.endings.push(&name, Ending { when, says });
        self.add_topic(element, &name, Topic::Ending(id));
    }
}
