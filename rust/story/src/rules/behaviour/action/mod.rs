//! What characters can do.

pub(in crate::rules) mod call;
mod compile;
pub(in crate::rules) mod evidence;
pub(in crate::rules) mod exchange;
mod guests;
mod misconception;
mod outcome;
mod permission;
pub(in crate::rules) mod persuasion;
mod progress;
mod range;
mod refinement;
mod sequence;

use std::sync::OnceLock;

use super::action::call::Call;
use super::action::exchange::Exchange;
use super::action::misconception::Misconception;
use super::action::outcome::Outcome;
use super::action::range::Range;
use super::action::sequence::Sequence;
use crate::rules::{
    ActionId, Alignment, Assignment, Clause, EntityId, Expr, FactExpr, PropertyId, Role, Template,
    Tick, Topic, TypeId, Value,
};

pub(in crate::rules) use compile::compile_all;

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
    pub(crate) range: Option<Range>,
    /// What the actor's personality must allow, whoever does the action.
    pub(crate) gates: Vec<Clause>,
    /// What it must also allow to do the action rather than send a friend.
    pub(crate) gates_in_person: Vec<Clause>,
    pub(crate) needs: Vec<Clause>,
    pub(crate) consent: Option<Consent>,
    /// The roles that join in, each with what it decides by.
    pub(crate) guests: Vec<Consent>,
    /// How long the actor waits for them.
    pub(crate) patience: Tick,
    pub(crate) effects: Vec<Assignment>,
    pub(crate) reveals: Vec<FactExpr>,
    pub(crate) outcomes: Vec<Outcome>,
    pub(crate) exchanges: Vec<Exchange>,
    pub(crate) evidence: Vec<evidence::EvidenceStep>,
    /// The effects with what is expected of those who are told something, if anyone is.
    pub(crate) expected: Vec<Assignment>,
    /// Whether nobody may be watching but those who have a part in it.
    pub(crate) is_unseen: bool,
    pub(crate) calls: Vec<Call>,
    /// The figure that its event carries, unless the game reports another.
    pub(crate) amount: Option<Expr>,
    pub(crate) misconception: Option<Misconception>,
    pub(crate) cost: Expr,
    pub(crate) duration: Duration,
    /// The number that keeps how much of the work is done, for whoever takes it up.
    pub(crate) progress: Option<FactExpr>,
    /// How long after doing it the actor must wait to do it again.
    pub(crate) cooldown: Option<Expr>,
    /// The actions that break it off when they are done to its actor.
    pub(crate) interrupted_by: Vec<Topic>,
    /// For a way of asking, the slot of the friend who is asked.
    pub(crate) sends: Option<usize>,
    /// Only goals of a higher priority take the friend away from the errand.
    pub(crate) errand_priority: Value,
    /// How long a refusal or failure is remembered.
    pub(crate) retry: Tick,
    pub(crate) quiet: bool,
    /// How far the sound of it carries.
    pub(crate) loudness: Option<Expr>,
    /// Whether it only passes the time, so that the actor does not count as busy.
    pub(crate) idle: bool,
    /// Whether its actor takes no part in gossip meanwhile.
    pub(crate) silent: bool,
    /// Whether the character that it is done at must stand still for it, willing or not.
    pub(crate) holds: bool,
    pub(crate) label: Template,
    pub(crate) says: Option<Template>,
    pub(crate) refusal: Option<Template>,
    common_conditions: OnceLock<Vec<Expr>>,
    timed_conditions: OnceLock<Vec<Expr>>,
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

    /// How many slots its parties and roles take. A reported amount goes in the next.
    pub(crate) fn cast_size(&self) -> usize {
        PATRON + 1 + self.roles.len()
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
        needs.chain(self.agreements().map(|consent| &consent.expr))
    }

    /// The conditions, such as on the hour, that are the same however its roles are filled and
    /// whoever is sent. An action with no roles has none, since it has only one cast.
    pub(crate) fn common_conditions(&self) -> &[Expr] {
        let varies = |part: &Expr| match *part {
            Expr::Slot(slot) => slot > PATRON || slot == ACTOR && self.delegable,
            _ => false,
        };
        self.common_conditions.get_or_init(|| {
            let parts = self.conditions().flat_map(Expr::conjuncts);
            parts.filter(|it| !self.roles.is_empty() && !it.has_part(varies)).cloned().collect()
        })
    }

    /// The conditions that read the clock.
    pub(crate) fn timed_conditions(&self) -> &[Expr] {
        self.timed_conditions.get_or_init(|| {
            let parts = self.conditions().flat_map(Expr::conjuncts);
            let reads_clock = |it: &&Expr| it.has_part(|it| matches!(it, Expr::Hour | Expr::Time));
            parts.filter(reads_clock).cloned().collect()
        })
    }

    /// What each of those who are asked must agree to: the one who consents, and those who join.
    pub(crate) fn agreements(&self) -> impl Iterator<Item = &Consent> {
        self.consent.iter().chain(&self.guests)
    }
}
