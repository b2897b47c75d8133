//! Translates rules into a planner's terms. What cannot change folds into constants, read through
//! the character's belief view, and each fact that can change becomes a variable.

use std::sync::Arc;

use rustc_hash::{FxBuildHasher, FxHashMap};
use wagtongue_plan::{
    Binary, Condition, Cost, Effect, Formula, Operator, Unary, VarId, Variable, Work,
};

use super::changeable::Changeable;
use super::groups;
use super::landmark::Landmark;
use super::packed::Packed;
use super::solving::{FEW_SITES, Frozen};
use super::tables::{MY_PLACE, Tables};
use crate::mind::{Approach, BeliefView};
use crate::rules::{
    ACTOR, Assignment, Change, EntityId, Expr, Fact, FactExpr, Fate, Grounder, ONE, Point,
    PropertyId, Shape, Twin, TypeId, Value, View, Way,
};
use crate::world::{BoundAction, Site, seconds_to_walk};

/// Room that spares most tasks from growing their tables.
const USUAL_VARIABLES: usize = 14;
const USUAL_SITES: usize = 8;

pub(crate) struct Formulator<'a> {
    view: BeliefView<'a>,
    changeable: Changeable,
    tables: Tables,
    known: FxHashMap<Fact, VarId>,
    /// The operator, or the goal, that is being written.
    draft: Operator,
    /// What the character's place reads as in the draft, where its site settles that.
    place_on_site: Option<Value>,
    /// A friend's goods that stand for the character's own, since an errand passes them on.
    lent: Vec<Fact>,
    /// What the draft creates.
    fresh: Vec<EntityId>,
    /// The links whose present value the draft takes for granted.
    guesses: Vec<(VarId, Value)>,
    /// What must hold if the formulas just written are not to divide by zero.
    provisos: Vec<Formula>,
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
            draft: Operator::default(),
            place_on_site: None,
            lent: Vec::new(),
            fresh: Vec::new(),
            guesses: Vec::new(),
            provisos: Vec::new(),
            has_met_shut_passage: false,
        };
        if formulator.tables.is_empty() {
            let Site { place, point } = view.site(view.me);
            formulator.tables = Tables {
                variables: Packed(Vec::with_capacity(USUAL_VARIABLES)),
                facts: Vec::with_capacity(USUAL_VARIABLES),
                sites: Vec::with_capacity(USUAL_SITES),
            };
            formulator.tables.sites.push((place, point));
            formulator.variable(Fact::of(view.me, PropertyId::PLACE));
            // Someone on the road sets out from where the road leads.
            formulator.tables.variables[MY_PLACE.index()].start = place.value();
        }
        formulator
    }

    pub fn tables(&self) -> &Tables {
        &self.tables
    }

    pub fn into_tables(self) -> Tables {
        self.tables
    }

    pub fn view(&self) -> BeliefView<'a> {
        self.view
    }

    pub fn changeable(&self) -> &Changeable {
        &self.changeable
    }

    /// A flag that is no fact of the world, and starts false.
    pub fn marker(&mut self) -> VarId {
        self.tables.variables.push(Variable { start: 0, min: 0, max: 1, clamps: true });
        self.tables.facts.push(None);
        VarId(self.tables.facts.len() as u32 - 1)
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

    fn site(&mut self, id: EntityId, point: Point) -> usize {
        self.tables.sites.iter().position(|(other, _)| *other == id).unwrap_or_else(|| {
            self.tables.sites.push((id, point));
            self.tables.sites.len() - 1
        })
    }

    fn note_place(&mut self, place: Value) {
        let place = EntityId::from_value(place);
        if self.view.exists(place) && self.view.can_walk() {
            self.site(place, self.view.site(place).point);
        }
    }

    /// Where each site is, beginning with the character's own.
    pub fn points(&self) -> impl Iterator<Item = Point> {
        self.tables.sites.iter().map(|(_, point)| *point)
    }

    /// The places that have come up so far, to which a bare walk might be of use.
    pub fn places(&self) -> Vec<EntityId> {
        self.tables
            .sites
            .iter()
            .map(|(id, _)| *id)
            .filter(|&id| self.view.is(id, TypeId::PLACE))
            .collect()
    }

    pub fn require(&mut self, expr: &Expr, slots: &[Value]) {
        match expr {
            _ if self.is_hopeless() => {}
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
        while let Some(proviso) = self.provisos.pop() {
            self.require_formula(proviso);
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

    pub fn mark(&mut self, marker: VarId) {
        self.draft.effects.push(Effect::Set(marker, Formula::Constant(1)));
    }

    pub fn apply(&mut self, effect: &Assignment, slots: &[Value]) {
        if self.is_hopeless() || !effect.is_planned() {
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
        if let Some(Fate::Create(_)) = effect.fate {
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
        self.fresh.push(unborn);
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
            let old =
                if self.fresh.contains(&fact.subject) { 0 } else { self.pin(Formula::Var(var)) };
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

    /// The work that writing the draft took.
    pub fn size_of_draft(&self) -> Work {
        let sought = self.draft.site.unwrap_or(0) / 32;
        (4 * (self.draft.conditions.len() + self.draft.effects.len()) + sought) as Work
    }

    pub fn take_conditions(&mut self) -> Vec<Condition> {
        let conditions = std::mem::take(&mut self.draft.conditions);
        self.discard();
        conditions
    }

    pub fn take_guesses(&mut self) -> Vec<(VarId, Value)> {
        std::mem::take(&mut self.guesses)
    }

    /// Starts the draft afresh.
    pub fn discard(&mut self) {
        (self.draft.site, self.place_on_site) = (None, None);
        self.draft.conditions.clear();
        self.draft.effects.clear();
        self.lent.clear();
        self.fresh.clear();
        self.guesses.clear();
        self.provisos.clear();
    }

    /// Has the draft be for the case that a link has some value.
    pub fn suppose(&mut self, link: VarId, value: Value) {
        self.draft.conditions.push(Condition::Within(link, value, value));
    }

    /// Only the goods that a job uses up or yields change hands. The friend brings its own of the rest.
    pub fn lend_to(&mut self, friend: EntityId, job: &[Assignment]) {
        let targets = job
            .iter()
            .map(|effect| &effect.target)
            .filter(|target| target.ends[0] == Expr::Slot(ACTOR));
        let goods = targets.filter(|target| self.view.rules().is_good(target.property));
        self.lent.clear();
        self.lent.extend(goods.map(|good| Fact::of(friend, good.property)));
    }

    /// A fact that some conditions ask to be other than it is, with its variable.
    pub fn landmark_of(&self, conditions: &[Condition]) -> Option<(Landmark, VarId)> {
        conditions.iter().find_map(|condition| {
            let (Condition::Within(var, ..) | Condition::Differs(var, _)) = *condition else {
                return None;
            };
            let fact = self.tables.facts[var.index()].filter(|_| var != MY_PLACE)?;
            let start = self.tables.variables[var.index()].start;
            let way = match *condition {
                Condition::Within(_, least, _) if start < least => Way::Up,
                Condition::Within(.., most) if start > most => Way::Down,
                Condition::Differs(_, value) if start == value => Way::Any,
                _ => return None,
            };
            Some((Landmark::Moving(fact, way), var))
        })
    }

    /// Whether walking is the only way in which anyone or anything gets about.
    pub fn is_all_on_foot(&self) -> bool {
        !self.changeable.includes(PropertyId::PLACE)
    }

    /// What it costs to get to each site from where the character is.
    pub fn journeys_from_here(&self) -> Vec<Cost> {
        let here = self.tables.sites[0].1;
        self.points().map(|there| self.view.walking_time(here, there) as Cost).collect()
    }

    /// `bound_actions` holds what each operator stands for.
    pub fn freeze(
        &self,
        operators: Vec<Operator>,
        goal: Vec<Condition>,
        bound_actions: Vec<BoundAction>,
    ) -> Frozen {
        let points: Vec<_> = self.points().collect();
        let has_passages = self.view.has_passages();
        let few = if has_passages { FEW_SITES / 4 } else { FEW_SITES };
        let count = if points.len() <= few { points.len() } else { 0 };
        let speed = self.view.fact(Fact::of(self.view.me, PropertyId::SPEED));
        let time = |from, to| seconds_to_walk(speed, self.view.walking_distance(from, to)) as Cost;
        let mut costs = vec![0; count * count];
        for (here, &from) in points[..count].iter().enumerate() {
            for (there, &to) in points[..here].iter().enumerate() {
                let cost = time(from, to);
                let back = if has_passages { time(to, from) } else { cost };
                (costs[here * count + there], costs[there * count + here]) = (cost, back);
            }
        }
        let task = Packed(Arc::new(self.tables.task(operators, goal, costs)));
        let afar = points.iter().filter(|_| has_passages && count == 0);
        let distances = afar.map(|&to| self.view.walking_distance(points[0], to)).collect();
        Frozen { task, points, distances, speed, bound_actions }
    }

    fn fact(&mut self, fact: &FactExpr, slots: &[Value]) -> Fact {
        let (subject, toward) =
            (self.entity(&fact.ends[0], slots), self.entity(&fact.ends[1], slots));
        let fact = Fact { subject, property: fact.property, toward };
        if self.lent.contains(&fact) { Fact { subject: self.view.me, ..fact } } else { fact }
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
        let settled = |link: VarId| {
            self.draft.conditions.iter().rev().find_map(|condition| match *condition {
                Condition::Within(var, least, most) if var == link && least == most => Some(least),
                _ => None,
            })
        };
        let value_of =
            |var: VarId| settled(var).unwrap_or(self.tables.variables[var.index()].start);
        let value = formula.evaluate_with(&value_of);
        if let Formula::Var(link) = formula
            && settled(link).is_none()
        {
            self.guesses.push((link, value));
        }
        let pinned = Formula::Constant(value);
        self.add_conditions(|into| Condition::split_binary(Binary::Equal, formula, pinned, into));
        value
    }

    fn read(&mut self, fact: Fact) -> Formula {
        if fact == Fact::of(self.view.me, PropertyId::PLACE) {
            self.place_on_site.map_or(Formula::Var(MY_PLACE), Formula::Constant)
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
        &mut self.provisos
    }

    fn note_operands(&mut self, left: &Formula, right: &Formula) {
        if let (Formula::Var(MY_PLACE), Formula::Constant(place))
        | (Formula::Constant(place), Formula::Var(MY_PLACE)) = (left, right)
        {
            self.note_place(*place);
        }
    }
}
