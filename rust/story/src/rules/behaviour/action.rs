//! What characters can do.

use wagtongue_plan::Binary;

use crate::rules::behaviour::outcome::Outcome;
use crate::rules::behaviour::sequence::Sequence;
use crate::rules::compile::{Compiler, LARGEST};
use crate::rules::social::news::Exchange;
use crate::rules::social::noise::Misconception;
use crate::rules::text::line::line_key;
use crate::rules::{
    ActionId, Alignment, Assignment, EntityId, Expr, FactExpr, Kind, ONE, Pool, PropertyId, Role,
    Scope, Template, Tick, Topic, TypeId, Value, parse_number,
};
use crate::source::{Element, Text};

/// The slot of the one who does the action.
pub(crate) const ACTOR: usize = 0;
/// The slot of the one for whom it is done: the actor, except on an errand.
pub(crate) const PATRON: usize = 1;

/// Something that a character can do.
#[derive(Debug)]
pub struct Action {
    /// The types that have it, unless a character lists its own actions.
    pub by: Vec<TypeId>,
    /// The action that it is a special case of.
    pub refines: Option<ActionId>,
    /// Those who have it by a binding alone.
    pub(crate) granted: Vec<EntityId>,
    pub(crate) sequence: Option<Sequence>,
    /// Its moral colour, unless it is neutral.
    pub alignment: Option<Alignment>,
    /// Whether a friend can be sent to do it.
    pub delegable: bool,
    /// The conserved goods that it brings into the world.
    pub creates: Vec<PropertyId>,
    /// The conserved goods that it takes out of the world.
    pub destroys: Vec<PropertyId>,
    pub(crate) roles: Vec<Role>,
    /// The slot that events call the target: the first character, or else the first role.
    pub(crate) target: Option<usize>,
    pub(crate) at: Option<Expr>,
    /// What the actor's personality must allow, whoever does the action.
    pub(crate) gates: Vec<Clause>,
    /// What it must also allow to do the action rather than send a friend.
    pub(crate) gates_in_person: Vec<Clause>,
    pub(crate) needs: Vec<Clause>,
    pub(crate) consent: Option<Consent>,
    pub(crate) effects: Vec<Assignment>,
    pub(crate) reveals: Vec<FactExpr>,
    pub(crate) outcomes: Vec<Outcome>,
    pub(crate) exchanges: Vec<Exchange>,
    pub(crate) misconception: Option<Misconception>,
    pub(crate) cost: Expr,
    pub(crate) duration: Duration,
    /// For a way of asking, the slot of the friend who is asked.
    pub(crate) sends: Option<usize>,
    /// Only goals of a higher priority take the friend away from the errand.
    pub(crate) errand_priority: Value,
    /// How long a refusal or failure is remembered.
    pub(crate) retry: Tick,
    pub(crate) quiet: bool,
    /// Whether it only passes the time, so that the actor does not count as busy.
    pub(crate) idle: bool,
    /// Whether the character that it is done at must stand still for it, willing or not.
    pub(crate) holds: bool,
    pub(crate) label: Template,
    pub(crate) says: Option<Template>,
    pub(crate) refusal: Option<Template>,
}

/// A condition that can say why it does not hold.
#[derive(Clone, Debug)]
pub(crate) struct Clause {
    pub expr: Expr,
    pub source: String,
    pub otherwise: Option<Template>,
}

#[derive(Debug)]
pub(crate) struct Consent {
    pub slot: usize,
    pub expr: Expr,
}

#[derive(Debug)]
pub(crate) enum Duration {
    Seconds(Expr),
    UntilHour(Expr),
}

impl ActionId {
    /// Walking. Minds put it before any step that is out of reach.
    pub const GO: Self = Self(0);
    /// Bringing the result of an errand to the one who asked for it.
    pub const HAND_OVER: Self = Self(1);

    /// Whether the engine itself decides when this is done.
    pub fn is_built_in(self) -> bool {
        self <= Self::HAND_OVER
    }
}

impl Action {
    /// The name and type of each role, in order.
    pub fn roles(&self) -> impl Iterator<Item = (&str, TypeId)> {
        self.roles.iter().map(|role| (role.name.as_str(), role.of))
    }

    /// The properties that it changes. For a sequence, those that stay changed at the end.
    pub fn changes(&self) -> impl Iterator<Item = PropertyId> {
        self.effects.iter().map(|effect| effect.target.property)
    }

    /// Lets each role rank its candidates by the conditions that it completes.
    fn share_out_wishes(&mut self) {
        let parts: Vec<_> = self.conditions().flat_map(Expr::conjuncts).cloned().collect();
        for role in &mut self.roles {
            let completed = parts.iter().filter(|part| part.last_slot() == Some(role.slot));
            role.wishes = completed.cloned().collect();
        }
    }

    /// Every expression that decides whether the action can be done, and what comes of it.
    pub(crate) fn conditions(&self) -> impl Iterator<Item = &Expr> {
        let needs = self.needs.iter().map(|need| &need.expr);
        needs.chain(self.consent.iter().map(|consent| &consent.expr))
    }
}

impl Compiler {
    pub(in crate::rules) fn action(&mut self, element: &Element) {
        element.expect(
            "name by tags seconds until at delegable sends errand-priority creates destroys retry \
             quiet idle holds alignment refines abstract replaces",
            "role* let* gate* cost needs* consent do* does* tells* asks* reveals* outcome* misconception label says refusal",
            &mut self.problems,
        );
        let Some(name) = self.new_name(element, |rules, name| rules.actions.find(name)) else {
            return;
        };
        let scope = &mut Scope::of(&["actor", "patron"]);
        let (gates_in_person, gates) = self.gates(element, scope);
        let roles = self.roles(element, scope);
        self.lets(element, scope);
        let mut needs = self.role_needs(element, &roles, scope);
        for need in element.all("needs") {
            need.expect("else", "#text", &mut self.problems);
            let otherwise = self.excuse(element, need, needs.len(), scope);
            needs.push(Clause { otherwise, ..self.clause(&need.text, scope) });
        }
        let by = self.character_types(element, "by");
        let by = if self.flag(element, "abstract") { Vec::new() } else { by };
        let (bindings, granted) = self.bindings(element, &by, &roles, scope);
        needs.extend(bindings);
        let is_character = |role: &&Role| self.rules.family(role.of) == TypeId::CHARACTER;
        let target = roles.iter().find(is_character).or(roles.first()).map(|role| role.slot);
        let sends = self.role_named(element, "sends", &roles);
        let consent = self.consent(element, &roles, sends, scope);
        let duration = self.duration(element, scope);
        let cost = self.child_expr(element, "cost", Kind::Number, scope);
        let retry = self.number(element, "retry", 0..=LARGEST).unwrap_or(20 * ONE);
        let effects = self.effects(element, "does", scope);
        let mut action = Action {
            by,
            granted,
            refines: None,
            sequence: None,
            delegable: self.flag(element, "delegable"),
            creates: self.goods_listed(element, "creates"),
            destroys: self.goods_listed(element, "destroys"),
            at: self.attribute_expr(element, "at", Kind::Entity(TypeId::THING), scope),
            alignment: self.alignment(element),
            reveals: self.reveals(element, scope),
            outcomes: self.outcomes(element, &effects, scope),
            effects,
            exchanges: self.exchanges(element, &roles, scope),
            misconception: self.misconception(element, scope),
            cost: cost.unwrap_or_else(|| match &duration {
                Duration::Seconds(seconds) => seconds.clone(),
                Duration::UntilHour(_) => Expr::Constant(ONE),
            }),
            errand_priority: self
                .number(element, "errand-priority", -LARGEST..=LARGEST)
                .unwrap_or(ONE),
            retry: self.rules.clock.seconds(retry),
            quiet: self.flag(element, "quiet"),
            idle: self.flag(element, "idle"),
            holds: self.flag(element, "holds"),
            label: self.line_or_name(element, "label", scope),
            says: self.line(element, "says", scope),
            refusal: self.line(element, "refusal", scope),
            roles,
            target,
            gates,
            gates_in_person,
            needs,
            consent,
            duration,
            sends,
        };
        self.derive(element, &mut action, scope);
        action.share_out_wishes();
        self.check_special_forms(element, &action);
        let id = self.rules.actions.push(&name, action);
        self.add_topic(element, &name, Topic::Action(id));
    }

    /// The gates for doing the action in person, and those for everyone. They see no roles.
    fn gates(&mut self, action: &Element, scope: &mut Scope) -> (Vec<Clause>, Vec<Clause>) {
        let (mut in_person, mut always) = (Vec::new(), Vec::new());
        for gate in action.all("gate") {
            gate.expect("in-person", "#text", &mut self.problems);
            let list = if self.flag(gate, "in-person") { &mut in_person } else { &mut always };
            list.push(self.clause(&gate.text, scope));
        }
        (in_person, always)
    }

    pub(in crate::rules) fn clause(&mut self, text: &Text, scope: &mut Scope) -> Clause {
        Clause { expr: self.expr(text, Kind::Flag, scope), source: one_line(text), otherwise: None }
    }

    /// A friend who is sent on an errand is always asked, even where no `<consent>` is written.
    fn consent(
        &mut self,
        action: &Element,
        roles: &[Role],
        sends: Option<usize>,
        scope: &mut Scope,
    ) -> Option<Consent> {
        let Some(element) = action.child("consent") else {
            return sends.map(|slot| Consent { slot, expr: Expr::TRUE });
        };
        element.expect("of", "#text", &mut self.problems);
        let expr = self.expr(&element.text, Kind::Flag, scope);
        let first = roles.iter().find(|role| self.rules.may_overlap(role.of, TypeId::CHARACTER));
        let implied = sends.or(first.map(|role| role.slot));
        let slot = self.role_named(element, "of", roles).or(implied);
        if slot.is_none() {
            self.problems
                .add(element.at(), "<consent> needs a <role> for the character who gives it");
        } else if sends.is_some() && slot != sends {
            self.problems.add(element.at(), "the friend who is sent is the one who consents");
        }
        slot.map(|slot| Consent { slot, expr })
    }

    fn duration(&mut self, action: &Element, scope: &mut Scope) -> Duration {
        let seconds = self.attribute_expr(action, "seconds", Kind::Number, scope);
        let until = self.attribute_expr(action, "until", Kind::Number, scope);
        if let Some(negative) = action
            .attribute("seconds")
            .filter(|text| parse_number(text).is_ok_and(|seconds| seconds < 0))
        {
            self.problems.add(negative.at(), "`seconds` cannot be below zero");
        }
        if seconds.is_some() && until.is_some() {
            self.problems.add(action.at(), "an action takes `seconds` or `until`, not both");
        }
        let seconds = Duration::Seconds(seconds.unwrap_or(Expr::Constant(ONE)));
        until.map_or(seconds, Duration::UntilHour)
    }

    fn check_special_forms(&mut self, element: &Element, action: &Action) {
        let is_bare = action.effects.is_empty() && action.conditions().next().is_none();
        let id = self.rules.actions.next_id();
        let keeps_venue = action.at.is_some() == (id == ActionId::HAND_OVER);
        if id.is_built_in() && !(is_bare && keeps_venue && action.roles.len() == 1) {
            let message =
                "a built-in action keeps its role and `at`, and has no conditions or effects";
            self.problems.add(element.at(), message);
        }
        if action.sends.is_some() && action.delegable {
            self.problems.add(element.at(), "a friend cannot pass a job on; remove `delegable`");
        }
    }

    /// What made a candidate suitable must still hold when the step runs.
    fn role_needs(&mut self, action: &Element, roles: &[Role], scope: &Scope) -> Vec<Clause> {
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
            let otherwise = self.excuse(action, element, needs.len(), scope);
            needs.push(Clause { expr, source: one_line(&sources.join(" and ")), otherwise });
        }
        needs
    }

    /// The `else` of an action's nth need.
    fn excuse(
        &mut self,
        action: &Element,
        need: &Element,
        nth: usize,
        scope: &Scope,
    ) -> Option<Template> {
        let key = line_key(action, &format!("else{}", nth + 1));
        need.attribute("else").map(|text| self.template(key, text, scope))
    }
}

pub(in crate::rules) fn one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}
