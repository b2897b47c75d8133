//! Translates rules into a planner's terms. What cannot change folds into constants, read through
//! the character's belief view, and each fact that can change becomes a variable.

use rustc_hash::{FxBuildHasher, FxHashMap};
use wagtongue_plan::{Binary, Condition, Effect, Formula, Unary, VarId, Variable};

use super::changeable::Changeable;
use super::draft::Draft;
use super::groups;
use super::tables::{MY_PLACE, Tables, USUAL_VARIABLES};
use crate::mind::{Approach, BeliefView};
use crate::rules::{
    Assignment, Change, EntityId, Expr, Fact, FactExpr, Grounder, ONE, PropertyId, Shape, Twin,
    TypeId, Value, View,
};
use crate::world::Site;

pub(crate) struct Formulator<'a> {
    view: BeliefView<'a>,
    changeable: Changeable,
    pub tables: Tables,
    known: FxHashMap<Fact, VarId>,
    pub draft: Draft,
    /// Whether a draft has needed a shut passage to be opened.
    pub has_met_shut_passage: bool,
}

impl<'a> Formulator<'a> {
    pub fn new(view: BeliefView<'a>, changeable: Changeable) -> Self {
        Self::resume(view, changeable, Tables::default())
    }

    pub fn resume(view: BeliefView<'a>, changeable: Changeable, tables: Tables) -> Self {
        let room = USUAL_VARIABLES.max(tables.facts.len());
        let mut known = FxHashMap::with_capacity_and_hasher(room, FxBuildHasher);
        known.extend(
            tables.facts.iter().zip(0..).filter_map(|(it, var)| Some(((*it)?, VarId(var)))),
        );
        let mut formulator = Self {
            view,
            changeable,
            tables,
            known,
            draft: Draft::default(),
            has_met_shut_passage: false,
        };
        if formulator.tables.is_empty() {
            let Site { place, point } = view.site(view.me);
            formulator.tables = Tables::beginning_at(place, point);
            formulator.variable(Fact::of(view.me, PropertyId::PLACE));
            // Someone on the road sets out from where the road leads.
            formulator.tables.variables[MY_PLACE.index()].start = place.value();
        }
        formulator
    }

    pub fn view(&self) -> BeliefView<'a> {
        self.view
    }

    pub fn changeable(&self) -> &Changeable {
        &self.changeable
    }

    /// Has the draft done at or beside an entity.
    pub fn at(&mut self, venue: EntityId) {
        let mut site = self.view.site(venue);
        if !self.view.is(venue, TypeId::PLACE)
            && venue != self.view.me
            && !self.view.is_passage(venue)
        {
            let its_place = self.read(Fact::of(venue, PropertyId::PLACE));
            let is_movable = matches!(its_place, Formula::Var(_));
            let place = EntityId::from_value(self.pin(its_place));
            if is_movable && self.view.exists(place) {
                site = self.view.site(place);
            }
        }
        if self.view.can_walk() {
            self.draft.site =
                Some(self.tables.site(site.place.some().unwrap_or(venue), site.point));
        } else {
            self.require_formula(Formula::binary(
                Binary::Equal,
                Formula::Var(MY_PLACE),
                Formula::Constant(site.place.value()),
            ));
        }
        self.draft.place_on_site = Some(site.place.value());
    }

    /// Has the draft need whatever it takes to get to its site. It goes before [`Self::at`], since
    /// passages are opened on the way.
    pub fn require_way_to(&mut self, venue: EntityId) {
        if !self.view.has_passages() || !self.view.can_walk() {
            return;
        }
        match self.view.approach(self.view.site(venue).point) {
            Approach::Open => {}
            Approach::Behind(opening, _) => {
                self.has_met_shut_passage = true;
                self.require(&opening, &[]);
            }
            Approach::Barred if self.is_all_on_foot() => self.require_formula(Formula::Constant(0)),
            // An action may carry the character there, or bring the venue here.
            Approach::Barred => {}
        }
    }

    fn note_place(&mut self, place: Value) {
        let place = EntityId::from_value(place);
        if self.view.exists(place) && self.view.can_walk() {
            self.tables.site(place, self.view.site(place).point);
        }
    }

    pub fn require(&mut self, expr: &Expr, slots: &[Value]) {
        match expr {
            _ if self.draft.is_hopeless() => {}
            Expr::Binary(Binary::And, sides) => {
                sides.iter().for_each(|side| self.require(side, slots))
            }
            Expr::Binary(operator, sides) => {
                let [left, right] = self.operands(*operator, sides, slots);
                self.add_conditions(|into| Condition::split_binary(*operator, left, right, into));
                self.require_provisos();
            }
            _ => {
                let formula = self.formula(expr, slots);
                self.require_formula(formula);
                self.require_provisos();
            }
        }
    }

    fn require_provisos(&mut self) {
        while let Some(proviso) = self.draft.provisos.pop() {
            self.require_formula(proviso);
        }
    }

    pub fn require_fact(&mut self, fact: Fact) {
        let formula = self.read(fact);
        self.require_formula(formula);
    }

    pub fn require_formula(&mut self, formula: Formula) {
        self.add_conditions(|into| Condition::split(formula, into));
    }

    fn add_conditions(&mut self, add: impl FnOnce(&mut Vec<Condition>)) {
        let known = self.draft.conditions.len();
        add(&mut self.draft.conditions);
        for condition in &mut self.draft.conditions[known..] {
            if self.tables.rules_out(condition, &self.changeable) {
                *condition = Condition::Holds(Formula::Constant(0));
            }
        }
    }

    pub fn apply(&mut self, effect: &Assignment, slots: &[Value]) {
        if self.draft.is_hopeless() || !effect.is_planned() {
            return;
        }
        match &effect.when {
            Some(when) => {
                for (slots, when) in groups::cases(self, when, slots) {
                    self.apply_when(effect, when, &slots);
                }
            }
            None => self.apply_when(effect, Formula::Constant(1), slots),
        }
    }

    fn apply_when(&mut self, effect: &Assignment, when: Formula, slots: &[Value]) {
        self.require_provisos();
        if when == Formula::Constant(0) {
            return;
        }
        let fact = self.fact(&effect.target, slots);
        let is_relation = self.view.rules().properties[fact.property].shape == Shape::Relation;
        if !self.view.exists(fact.subject) || (is_relation && !self.view.exists(fact.toward)) {
            return self.require_formula(Formula::unary(Unary::Not, when));
        }
        if effect.creates() {
            self.start_afresh(fact.subject, &when);
        }
        let (var, value) = (self.variable(fact), self.branch((&when, true), &effect.value, slots));
        self.require_provisos();
        let effect = match effect.change.grounded(var, when, value) {
            Effect::Set(_, value) => Effect::Set(var, self.follow_link(fact, var, value)),
            addition => addition,
        };
        self.follow_twin(fact, &effect);
        self.draft.effects.push(effect);
    }

    /// The same rule may make one after another in one spot, and each starts with the defaults.
    fn start_afresh(&mut self, unborn: EntityId, when: &Formula) {
        self.draft.fresh.push(unborn);
        for (property, row) in self.view.rulebook().properties.iter() {
            let is_own = row.shape == Shape::Plain && self.view.is(unborn, row.owner);
            if is_own && property != PropertyId::ALIVE && self.changeable.includes(property) {
                let var = self.variable(Fact::of(unborn, property));
                let start = Formula::Constant(self.tables.variables[var.index()].start);
                self.draft.effects.push(Change::Set.grounded(var, when.clone(), start));
            }
        }
    }

    fn follow_twin(&mut self, fact: Fact, effect: &Effect) {
        let Some((other, twin)) = self.view.rules().twin_of(fact) else { return };
        let (var, Effect::Set(_, value) | Effect::Add(_, value)) = (self.variable(other), effect);
        let value = match twin {
            Twin::Inverse => value.clone(),
            Twin::Negative => Formula::unary(Unary::Negate, value.clone()),
            Twin::Rival => Formula::choose(value.clone(), Formula::Constant(0), Formula::Var(var)),
        };
        self.draft.effects.push(match effect {
            Effect::Set(..) => Effect::Set(var, value),
            Effect::Add(..) => Effect::Add(var, value),
        });
    }

    /// Keeps the tallies of a link, and the table of sites, in step with a change to it.
    fn follow_link(&mut self, fact: Fact, var: VarId, value: Formula) -> Formula {
        let rules = self.view.rulebook();
        if var != MY_PLACE && rules.tallies_of(fact.property).next().is_none() {
            return value;
        }
        let new = self.pin(value);
        if var == MY_PLACE {
            self.note_place(new);
        }
        for tally in rules.tallies_of(fact.property) {
            let old = if self.draft.fresh.contains(&fact.subject) {
                0
            } else {
                self.pin(Formula::Var(var))
            };
            for (holder, step) in
                [(old, -ONE), (new, ONE)].into_iter().filter(|(holder, _)| *holder != 0)
            {
                let count = self.variable(Fact::of(EntityId::from_value(holder), tally));
                self.draft.effects.push(Effect::Add(count, Formula::Constant(step)));
            }
        }
        Formula::Constant(new)
    }

    /// Whether walking is the only way in which anyone or anything gets about.
    pub fn is_all_on_foot(&self) -> bool {
        !self.changeable.includes(PropertyId::PLACE)
    }

    fn fact(&mut self, fact: &FactExpr, slots: &[Value]) -> Fact {
        let (subject, toward) =
            (self.entity(&fact.ends[0], slots), self.entity(&fact.ends[1], slots));
        let fact = Fact { subject, property: fact.property, toward };
        if self.draft.lent.contains(&fact) { Fact { subject: self.view.me, ..fact } } else { fact }
    }

    #[inline]
    pub(super) fn entity(&mut self, expr: &Expr, slots: &[Value]) -> EntityId {
        if matches!(expr, Expr::Constant(_) | Expr::Slot(_)) {
            return expr.entity(&self.view, slots);
        }
        let formula = self.formula(expr, slots);
        EntityId::from_value(self.pin(formula))
    }

    /// Settles on one value for a formula, and makes the draft depend on its having that value:
    /// the one that the draft already asks for, or else the present one.
    fn pin(&mut self, formula: Formula) -> Value {
        if let Formula::Constant(value) = formula {
            return value;
        }
        let settled = |link| self.draft.asked_of(link);
        let value_of =
            |var: VarId| settled(var).unwrap_or(self.tables.variables[var.index()].start);
        let value = formula.evaluate_with(&value_of);
        if let Formula::Var(link) = formula
            && settled(link).is_none()
        {
            self.draft.guesses.push((link, value));
        }
        let pinned = Formula::Constant(value);
        self.add_conditions(|into| Condition::split_binary(Binary::Equal, formula, pinned, into));
        value
    }

    fn read(&mut self, fact: Fact) -> Formula {
        if fact == Fact::of(self.view.me, PropertyId::PLACE) {
            self.draft.place_on_site.map_or(Formula::Var(MY_PLACE), Formula::Constant)
        } else if self.changeable.includes(fact.property) {
            Formula::Var(self.variable(fact))
        } else {
            Formula::Constant(self.view.fact(fact))
        }
    }

    fn variable(&mut self, fact: Fact) -> VarId {
        *self.known.entry(fact).or_insert_with(|| {
            let property = &self.view.rules().properties[fact.property];
            let (start, min, max) = (self.view.fact(fact), property.min, property.max);
            let min = min.saturating_add(self.view.withheld(fact)).min(start.max(min));
            let is_safe = fact.property == PropertyId::ALIVE
                && self.view.fact(Fact::of(fact.subject, PropertyId::IMMORTAL)) != 0;
            self.tables.variables.push(Variable {
                start,
                min: if is_safe { start } else { min },
                max,
                clamps: is_safe || property.clamps || matches!(property.shape, Shape::Tally { .. }),
            });
            self.tables.facts.push(Some(fact));
            VarId(self.tables.facts.len() as u32 - 1)
        })
    }
}

impl Grounder for Formulator<'_> {
    fn leaf(&mut self, expr: &Expr, slots: &[Value]) -> Formula {
        match expr {
            Expr::Fact(fact) => {
                let fact = self.fact(fact, slots);
                self.read(fact)
            }
            Expr::Is(entity, of) => {
                let entity = self.entity(entity, slots);
                Formula::Constant(self.view.is(entity, *of).into())
            }
            Expr::Group(group) => groups::total(self, group, slots),
            // The clock, distances and whims are taken as they stand when the plan is made.
            _ => Formula::Constant(expr.value(&self.view, slots)),
        }
    }

    fn provisos(&mut self) -> &mut Vec<Formula> {
        &mut self.draft.provisos
    }

    fn note_operands(&mut self, left: &Formula, right: &Formula) {
        if let (Formula::Var(MY_PLACE), Formula::Constant(place))
        | (Formula::Constant(place), Formula::Var(MY_PLACE)) = (left, right)
        {
            self.note_place(*place);
        }
    }
}
