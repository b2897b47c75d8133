//! The operator, or the goal, that a formulator is writing.

use wagtongue_plan::{Condition, Cost, Effect, Formula, Operator, VarId, Work};

use crate::rules::{ACTOR, Assignment, EntityId, Expr, Fact, Rules, Value};

#[derive(Default)]
pub(crate) struct Draft {
    pub(super) site: Option<usize>,
    pub(super) conditions: Vec<Condition>,
    pub(super) effects: Vec<Effect>,
    /// What the character's place reads as, where the site settles that.
    pub(super) place_on_site: Option<Value>,
    /// A friend's goods that stand for the character's own, since an errand passes them on.
    pub(super) lent: Vec<Fact>,
    /// What it creates.
    pub(super) fresh: Vec<EntityId>,
    /// The links whose present value it takes for granted.
    pub(super) guesses: Vec<(VarId, Value)>,
    /// What must hold if the formulas just written are not to divide by zero.
    pub(super) provisos: Vec<Formula>,
}

impl Draft {
    /// Whether it can never apply, so that the rest of it need not be written.
    pub fn is_hopeless(&self) -> bool {
        self.conditions.iter().any(|it| matches!(it, Condition::Holds(Formula::Constant(0))))
    }

    /// The work that writing it took.
    pub fn size(&self) -> Work {
        let sought = self.site.unwrap_or(0) / 32;
        (4 * (self.conditions.len() + self.effects.len()) + sought) as Work
    }

    pub fn mark(&mut self, marker: VarId) {
        self.effects.push(Effect::Set(marker, Formula::Constant(1)));
    }

    /// Has it be for the case that a link has some value.
    pub fn suppose(&mut self, link: VarId, value: Value) {
        self.conditions.push(Condition::Within(link, value, value));
    }

    /// The one value that it asks a link to have, if it does.
    pub fn asked_of(&self, link: VarId) -> Option<Value> {
        self.conditions.iter().rev().find_map(|condition| match *condition {
            Condition::Within(var, least, most) if var == link && least == most => Some(least),
            _ => None,
        })
    }

    /// Only the goods that a job uses up or yields change hands. The friend brings its own of the rest.
    pub fn lend_to(&mut self, friend: EntityId, job: &[Assignment], rules: &Rules) {
        let targets = job.iter().map(|effect| &effect.target);
        let goods =
            targets.filter(|it| it.ends[0] == Expr::Slot(ACTOR) && rules.is_good(it.property));
        self.lent.clear();
        self.lent.extend(goods.map(|good| Fact::of(friend, good.property)));
    }

    /// The finished operator, unless it can never apply.
    pub fn take_operator(&mut self, cost: Cost) -> Option<Operator> {
        let operator = (!self.is_hopeless()).then(|| Operator {
            cost,
            site: self.site,
            // The draft keeps its room for the next.
            conditions: self.conditions.drain(..).collect(),
            effects: self.effects.drain(..).collect(),
        });
        self.discard();
        operator
    }

    pub fn take_conditions(&mut self) -> Vec<Condition> {
        let conditions = std::mem::take(&mut self.conditions);
        self.discard();
        conditions
    }

    /// Starts afresh.
    pub fn discard(&mut self) {
        (self.site, self.place_on_site) = (None, None);
        self.conditions.clear();
        self.effects.clear();
        self.lent.clear();
        self.fresh.clear();
        self.guesses.clear();
        self.provisos.clear();
    }
}
