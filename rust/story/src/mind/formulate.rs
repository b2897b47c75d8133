//! Translates rules into a planner's terms. What cannot change folds into constants, read through
//! the character's outlook, and each fact that can change becomes a variable.

use rustc_hash::{FxBuildHasher, FxHashMap};
use wagtongue_plan::{
    Binary, Condition, Cost, Effect, Formula, Operator, Task, Travel, Unary, VarId, Variable,
};

use super::Outlook;
use super::crux::Crux;
use crate::rules::{
    ACTOR, Assignment, Change, EntityId, Expr, Fact, FactExpr, Id, ONE, Point, PropertyId, Shape,
    Twin, TypeId, Value, View,
};
use crate::world::Site;

/// The character's own place is always the first variable.
const MY_PLACE: VarId = VarId(0);
/// Room that spares most tasks from growing their tables.
const USUAL_VARIABLES: usize = 28;

pub(super) struct Formulator<'a> {
    outlook: Outlook<'a>,
    /// For each property, whether any action under consideration changes it.
    changeable: Vec<bool>,
    variables: Vec<Variable>,
    known: FxHashMap<Fact, VarId>,
    /// A spot on the road goes by the id of whoever stands there.
    sites: Vec<(EntityId, Point)>,
    /// The operator, or the goal, that is being written.
    draft: Operator,
    /// What the character's place reads as in the draft, where its site settles that.
    place_on_site: Option<Value>,
    /// A friend's goods that stand for the character's own, since an errand passes them on.
    lent: Vec<Fact>,
    /// The links whose present value the draft takes for granted.
    guesses: Vec<VarId>,
}

impl<'a> Formulator<'a> {
    pub fn new(outlook: Outlook<'a>, changed: impl Iterator<Item = PropertyId>) -> Self {
        let rules = outlook.rulebook();
        let mut changeable = vec![false; rules.properties.count()];
        for property in changed.flat_map(|link| rules.properties_moved_with(link).chain([link])) {
            changeable[property.index()] = true;
        }
        let Site { place, point } = outlook.site(outlook.me);
        let mut formulator = Self {
            outlook,
            changeable,
            variables: Vec::with_capacity(USUAL_VARIABLES),
            known: FxHashMap::with_capacity_and_hasher(USUAL_VARIABLES, FxBuildHasher),
            sites: vec![(place, point)],
            draft: Operator::default(),
            place_on_site: None,
            lent: Vec::new(),
            guesses: Vec::new(),
        };
        formulator.variable(Fact::of(outlook.me, PropertyId::PLACE));
        formulator
    }

    /// A flag that is no fact of the world, and starts false.
    pub fn marker(&mut self) -> VarId {
        self.variables.push(Variable { start: 0, min: 0, max: 1, clamps: true });
        VarId(self.variables.len() as u32 - 1)
    }

    /// Has the draft done at or beside an entity.
    pub fn at(&mut self, venue: EntityId) {
        let mut site = self.outlook.site(venue);
        if !self.outlook.is(venue, TypeId::PLACE) && venue != self.outlook.me {
            let its_place = self.read(Fact::of(venue, PropertyId::PLACE));
            let is_movable = matches!(its_place, Formula::Var(_));
            let place = EntityId::from_value(self.pin(its_place));
            if is_movable && self.outlook.exists(place) {
                site = self.outlook.site(place);
            }
        }
        if self.outlook.can_walk() {
            self.draft.site = Some(self.site(site.place.some().unwrap_or(venue), site.point));
        } else {
            self.require_formula(Formula::binary(
                Binary::Equal,
                Formula::Var(MY_PLACE),
                Formula::Constant(site.place.value()),
            ));
        }
        self.place_on_site = Some(site.place.value());
    }

    fn site(&mut self, id: EntityId, point: Point) -> usize {
        self.sites.iter().position(|(other, _)| *other == id).unwrap_or_else(|| {
            self.sites.push((id, point));
            self.sites.len() - 1
        })
    }

    fn note_place(&mut self, place: Value) {
        let place = EntityId::from_value(place);
        if self.outlook.exists(place) {
            self.site(place, self.outlook.site(place).point);
        }
    }

    /// The places that have come up so far, to which a bare walk might be of use.
    pub fn places(&self) -> Vec<EntityId> {
        self.sites
            .iter()
            .map(|(id, _)| *id)
            .filter(|&id| self.outlook.is(id, TypeId::PLACE))
            .collect()
    }

    pub fn require(&mut self, expr: &Expr, slots: &[Value]) {
        match expr {
            _ if self.is_hopeless() => {}
            Expr::Binary(Binary::And, sides) => {
                sides.iter().for_each(|side| self.require(side, slots))
            }
            _ => {
                let formula = self.formula(expr, slots);
                self.require_formula(formula);
            }
        }
    }

    /// Whether the draft can never apply, so that the rest of it need not be written.
    pub fn is_hopeless(&self) -> bool {
        self.draft.conditions.iter().any(|it| matches!(it, Condition::Holds(Formula::Constant(0))))
    }

    pub fn require_fact(&mut self, fact: Fact) {
        let formula = self.read(fact);
        self.require_formula(formula);
    }

    pub fn require_formula(&mut self, formula: Formula) {
        Condition::split(formula, &mut self.draft.conditions);
    }

    pub fn mark(&mut self, marker: VarId) {
        self.draft.effects.push(Effect::Set(marker, Formula::Constant(1)));
    }

    pub fn apply(&mut self, effect: &Assignment, slots: &[Value]) {
        if self.is_hopeless() {
            return;
        }
        let when =
            effect.when.as_ref().map_or(Formula::Constant(1), |when| self.formula(when, slots));
        if when == Formula::Constant(0) {
            return;
        }
        let fact = self.fact(&effect.target, slots);
        let is_relation = self.outlook.rules().properties[fact.property].shape == Shape::Relation;
        if !self.outlook.exists(fact.subject) || (is_relation && !self.outlook.exists(fact.toward))
        {
            return self.require_formula(Formula::unary(Unary::Not, when));
        }
        let (var, value) = (self.variable(fact), self.formula(&effect.value, slots));
        let effect = match effect.change {
            Change::Set => {
                let value = Formula::choose(when, value, Formula::Var(var));
                Effect::Set(var, self.follow_link(fact, var, value))
            }
            Change::Add => Effect::Add(var, Formula::choose(when, value, Formula::Constant(0))),
            Change::Subtract => {
                let loss = Formula::unary(Unary::Negate, value);
                Effect::Add(var, Formula::choose(when, loss, Formula::Constant(0)))
            }
        };
        self.follow_twin(fact, &effect);
        self.draft.effects.push(effect);
    }

    fn follow_twin(&mut self, fact: Fact, effect: &Effect) {
        let Some((other, twin)) = self.outlook.rules().twin_of(fact) else { return };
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
        let rules = self.outlook.rulebook();
        if var != MY_PLACE && rules.tallies_of(fact.property).next().is_none() {
            return value;
        }
        let new = self.pin(value);
        if var == MY_PLACE {
            self.note_place(new);
        }
        for tally in rules.tallies_of(fact.property) {
            let old = self.pin(Formula::Var(var));
            for (holder, step) in
                [(old, -ONE), (new, ONE)].into_iter().filter(|(holder, _)| *holder != 0)
            {
                let count = self.variable(Fact::of(EntityId::from_value(holder), tally));
                self.draft.effects.push(Effect::Add(count, Formula::Constant(step)));
            }
        }
        Formula::Constant(new)
    }

    /// The finished operator, unless it can never apply.
    pub fn take_operator(&mut self, cost: Cost) -> Option<Operator> {
        let operator = (!self.is_hopeless()).then(|| Operator {
            cost,
            site: self.draft.site,
            // The draft keeps its room for the next.
            conditions: self.draft.conditions.drain(..).collect(),
            effects: self.draft.effects.drain(..).collect(),
        });
        self.discard();
        operator
    }

    pub fn take_conditions(&mut self) -> Vec<Condition> {
        let conditions = std::mem::take(&mut self.draft.conditions);
        self.discard();
        conditions
    }

    pub fn take_guesses(&mut self) -> Vec<VarId> {
        std::mem::take(&mut self.guesses)
    }

    /// Starts the draft afresh.
    pub fn discard(&mut self) {
        (self.draft.site, self.place_on_site) = (None, None);
        self.draft.conditions.clear();
        self.draft.effects.clear();
        self.lent.clear();
        self.guesses.clear();
    }

    /// Starts a draft for the case that a link has changed. Returns false if that is no change.
    pub fn suppose(&mut self, link: VarId, value: Value) -> bool {
        let is_change = self.variables[link.index()].start != value;
        self.draft.conditions.extend(is_change.then_some(Condition::Within(link, value, value)));
        is_change
    }

    /// Only the goods that a job uses up or yields change hands. The friend brings its own of the rest.
    pub fn lend_to(&mut self, friend: EntityId, job: &[Assignment]) {
        let targets = job
            .iter()
            .map(|effect| &effect.target)
            .filter(|target| target.ends[0] == Expr::Slot(ACTOR));
        let goods = targets.filter(|target| self.outlook.rules().is_good(target.property));
        self.lent.clear();
        self.lent.extend(goods.map(|good| Fact::of(friend, good.property)));
    }

    /// A fact that some conditions ask to be other than it is.
    pub fn crux_of(&self, conditions: &[Condition]) -> Option<Crux> {
        conditions.iter().find_map(|condition| {
            let (Condition::Within(var, ..) | Condition::Differs(var, _)) = *condition else {
                return None;
            };
            let (&fact, _) =
                self.known.iter().find(|(_, known)| **known == var && var != MY_PLACE)?;
            let start = self.variables[var.index()].start;
            match *condition {
                Condition::Within(_, least, _) if start < least => Some(Crux::Raising(fact)),
                Condition::Within(.., most) if start > most => Some(Crux::Changing(fact)),
                Condition::Differs(_, value) if start == value => Some(Crux::Changing(fact)),
                _ => None,
            }
        })
    }

    /// Whether walking is the only way in which anyone or anything gets about.
    pub fn is_all_on_foot(&self) -> bool {
        !self.changeable[PropertyId::PLACE.index()]
    }

    pub fn task(&self, operators: Vec<Operator>, goal: Vec<Condition>) -> Task {
        let count = self.sites.len();
        let mut costs = vec![0; count * count];
        for (here, &(_, from)) in self.sites.iter().enumerate() {
            for (there, &(_, to)) in self.sites[..here].iter().enumerate() {
                let cost = self.outlook.walking_time(from, to) as Cost;
                (costs[here * count + there], costs[there * count + here]) = (cost, cost);
            }
        }
        let sites = self.sites.iter().map(|(id, _)| id.value()).collect();
        Task {
            travel: Some(Travel { var: MY_PLACE, sites, costs }),
            variables: self.variables.clone(),
            operators,
            goal,
        }
    }

    fn formula(&mut self, expr: &Expr, slots: &[Value]) -> Formula {
        match expr {
            Expr::Constant(value) => Formula::Constant(*value),
            Expr::Fact(fact) => {
                let fact = self.fact(fact, slots);
                self.read(fact)
            }
            Expr::Is(entity, of) => {
                let entity = self.entity(entity, slots);
                Formula::Constant(self.outlook.is(entity, *of).into())
            }
            Expr::Unary(operator, operand) => {
                Formula::unary(*operator, self.formula(operand, slots))
            }
            Expr::Binary(operator, sides) => {
                let left = self.formula(&sides[0], slots);
                if let (Binary::And, Formula::Constant(0)) | (Binary::Or, Formula::Constant(1)) =
                    (operator, &left)
                {
                    return left;
                }
                let right = self.formula(&sides[1], slots);
                if let (Formula::Var(MY_PLACE), Formula::Constant(place))
                | (Formula::Constant(place), Formula::Var(MY_PLACE)) = (&left, &right)
                {
                    self.note_place(*place);
                }
                Formula::binary(*operator, left, right)
            }
            Expr::If(parts) => match self.formula(&parts[0], slots) {
                Formula::Constant(test) => {
                    self.formula(&parts[if test != 0 { 1 } else { 2 }], slots)
                }
                test => Formula::choose(
                    test,
                    self.formula(&parts[1], slots),
                    self.formula(&parts[2], slots),
                ),
            },
            // The clock, distances and whims are taken as they stand when the plan is made.
            _ => Formula::Constant(expr.value(&self.outlook, slots)),
        }
    }

    fn fact(&mut self, fact: &FactExpr, slots: &[Value]) -> Fact {
        let (subject, toward) =
            (self.entity(&fact.ends[0], slots), self.entity(&fact.ends[1], slots));
        let fact = Fact { subject, property: fact.property, toward };
        if self.lent.contains(&fact) { Fact { subject: self.outlook.me, ..fact } } else { fact }
    }

    #[inline]
    fn entity(&mut self, expr: &Expr, slots: &[Value]) -> EntityId {
        if matches!(expr, Expr::Constant(_) | Expr::Slot(_)) {
            return expr.entity(&self.outlook, slots);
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
        let mut state: Vec<_> = self.variables.iter().map(|variable| variable.start).collect();
        for condition in &self.draft.conditions {
            if let Condition::Within(var, least, most) = *condition
                && least == most
            {
                state[var.index()] = least;
            }
        }
        let is_settled = |link| {
            self.draft
                .conditions
                .iter()
                .any(|c| matches!(*c, Condition::Within(var, a, b) if var == link && a == b))
        };
        if let Formula::Var(link) = formula
            && !is_settled(link)
        {
            self.guesses.push(link);
        }
        let value = formula.evaluate(&state);
        self.require_formula(Formula::binary(Binary::Equal, formula, Formula::Constant(value)));
        value
    }

    fn read(&mut self, fact: Fact) -> Formula {
        if fact == Fact::of(self.outlook.me, PropertyId::PLACE) {
            self.place_on_site.map_or(Formula::Var(MY_PLACE), Formula::Constant)
        } else if self.changeable[fact.property.index()] {
            Formula::Var(self.variable(fact))
        } else {
            Formula::Constant(self.outlook.fact(fact))
        }
    }

    fn variable(&mut self, fact: Fact) -> VarId {
        *self.known.entry(fact).or_insert_with(|| {
            let property = &self.outlook.rules().properties[fact.property];
            let (start, min, max) = (self.outlook.fact(fact), property.min, property.max);
            let is_safe = fact.property == PropertyId::ALIVE
                && self.outlook.fact(Fact::of(fact.subject, PropertyId::IMMORTAL)) != 0;
            self.variables.push(Variable {
                start,
                min: if is_safe { start } else { min },
                max,
                clamps: is_safe || property.clamps || matches!(property.shape, Shape::Tally { .. }),
            });
            VarId(self.variables.len() as u32 - 1)
        })
    }
}
