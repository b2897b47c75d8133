//! How things look to one character. What a player is offered or told is read from here, so that
//! it gives away no private fact.

use super::Simulation;
use super::check::Snag;
use crate::mind::{Mind, Outlook};
use crate::quest::{Leg, Objective, Quest};
use crate::rules::{
    Assignment, Duration, EntityId, Expr, Fact, Phrase, Point, PropertyId, Rules, Stock, Tick,
    TypeId, Value, View,
};
use crate::world::{Deed, Supposing, outcome};

/// A character's beliefs, with whatever is in plain sight just now. Looking teaches it nothing, so
/// drawing a menu does not change the story.
#[derive(Clone, Copy)]
pub(super) struct Appearances<'a> {
    simulation: &'a Simulation,
    outlook: Outlook<'a>,
}

impl Simulation {
    pub(super) fn appearances<'a>(&'a self, mind: &'a Mind) -> Appearances<'a> {
        Appearances { simulation: self, outlook: mind.outlook(&self.world) }
    }

    /// The same for a player, and nothing for anyone else.
    pub(super) fn appearances_to_player(&self, who: EntityId) -> Option<Appearances<'_>> {
        let mind = self.world.is(who, TypeId::PLAYER).then(|| self.mind(who))??;
        Some(self.appearances(mind))
    }

    /// A deed in words. A player reads in them only what it knows.
    pub(super) fn label_for_actor(&self, deed: &Deed) -> Phrase {
        match self.appearances_to_player(deed.actor()) {
            Some(appearances) => deed.label(&appearances),
            None => deed.label(&self.world.truth(deed.actor())),
        }
    }

    /// A quest's steps so far, and then what is left of its first route.
    pub fn objectives(&self, quest: &Quest) -> Vec<Objective> {
        let ahead = quest.legs_ahead();
        quest.objectives_done().chain(self.objectives_of(quest, &ahead)).collect()
    }

    /// Some steps of a quest's routes, going by what its giver and its player know.
    pub fn objectives_of(&self, quest: &Quest, legs: &[Leg]) -> Vec<Objective> {
        let beliefs_of = |who| self.mind(who).map(|it| it.beliefs.clone()).unwrap_or_default();
        let pooled = beliefs_of(quest.giver).pooled_with(&beliefs_of(quest.player), &self.world);
        let mut outlook = Outlook::new(&self.world, quest.player, &pooled);
        outlook.confidant = quest.giver;
        legs.iter().map(|leg| leg.objective(&outlook, quest)).collect()
    }
}

impl Appearances<'_> {
    /// Whether a deed looks as if it could be done by someone who was there.
    pub fn allow(&self, deed: &Deed) -> bool {
        let (simulation, action) = (self.simulation, &self.rules().actions[deed.action]);
        let is_taken = |wanted: &EntityId| {
            simulation.in_use.get(wanted).is_some_and(|&user| user != deed.actor())
                && self.knows(Fact::of(*wanted, PropertyId::PLACE))
        };
        let (Duration::Seconds(time) | Duration::UntilHour(time)) = &action.duration;
        self.missing_from(deed).is_none()
            && time.computed(self, &deed.slots).is_some()
            && action.needs.iter().all(|need| need.expr.holds(self, &deed.slots))
            && !simulation.exclusive_roles(deed).iter().any(is_taken)
            && Supposing::new(*self).apply(self.outlook.effects_of(deed.action), &deed.slots)
    }

    /// Whether it looks as if it could be done from where the character stands.
    pub fn allow_here(&self, deed: &Deed) -> bool {
        self.venue_out_of_reach(deed).is_none() && self.allow(deed)
    }

    /// Why a deed that cannot be done is refused, in terms of what the character can tell. A
    /// private fact is blamed, and so learnt, only by an attempt that nothing else would stop.
    pub fn account_for(&self, deed: &Deed, truth: Snag) -> Snag {
        let world = &self.simulation.world;
        if let Some(missing) = self.missing_from(deed) {
            return Snag::passing(world.why_missing(missing));
        }
        if let Some(venue) = self.venue_out_of_reach(deed) {
            let is_gone = !world.is_onstage(venue)
                && self.simulation.can_see_spot(self.outlook.me, self.outlook.position(venue));
            let why = if is_gone { Stock::WhyGone } else { Stock::WhyOutOfReach };
            return Snag::passing(why.with([venue.into()]));
        }
        if let Some(plain) = self.plain_snag(deed) {
            return plain;
        }
        let true_venue = deed.venue(&world.truth(deed.actor()));
        if true_venue.is_some_and(|venue| !world.is_in_reach(deed.actor(), venue)) {
            return Snag::passing(Stock::WhyNotFound.with([deed.target(self.rules()).into()]));
        }
        truth
    }

    /// What stops a deed whatever the private facts are.
    fn plain_snag(&self, deed: &Deed) -> Option<Snag> {
        let (world, slots) = (&self.simulation.world, &deed.slots);
        let (action, truth) = (&self.rules().actions[deed.action], world.truth(deed.actor()));
        let is_plain = |expr: &Expr| {
            let mut is_plain = true;
            expr.each_fact(|fact| is_plain &= self.knows(fact.fact(&truth, slots)));
            is_plain
        };
        let fails = |part: &&Expr| is_plain(part) && !part.holds(&truth, slots);
        for need in &action.needs {
            if let Some(part) = need.expr.conjuncts().into_iter().find(fails) {
                let why = need.why_unmet(self, slots);
                return Some(Snag { lessons: facts_in(part, &truth, slots), ..Snag::passing(why) });
            }
        }
        let is_certain = |effect: &Assignment| {
            let parts = effect.when.iter().chain(&*effect.target.ends).chain([&effect.value]);
            self.knows(effect.target.fact(&truth, slots)) && parts.into_iter().all(is_plain)
        };
        let in_doubt = action.effects.iter().filter(|effect| !is_certain(effect));
        let in_doubt: Vec<_> = in_doubt.map(|effect| effect.target.fact(&truth, slots)).collect();
        let mut certain = action.effects.clone();
        certain.retain(|effect| !in_doubt.contains(&effect.target.fact(&truth, slots)));
        outcome(&certain, &truth, slots).within_limits(world).err().map(Snag::from_limit)
    }

    fn missing_from(&self, deed: &Deed) -> Option<EntityId> {
        let roles = self.rules().actions[deed.action].roles.iter();
        let mut cast = roles.map(|role| (deed.entity(role.slot), role.may_be_dead));
        let is_there = |&(id, may_be_dead): &(EntityId, bool)| {
            self.outlook.exists(id)
                && (may_be_dead || self.fact(Fact::of(id, PropertyId::ALIVE)) != 0)
        };
        cast.find(|part| !is_there(part)).map(|(id, _)| id)
    }

    fn venue_out_of_reach(&self, deed: &Deed) -> Option<EntityId> {
        deed.venue(self).filter(|&venue| !self.simulation.world.is_in_reach(deed.actor(), venue))
    }

    fn knows(&self, fact: Fact) -> bool {
        !self.outlook.is_private(fact) || self.is_in_plain_sight(fact)
    }

    fn is_in_plain_sight(&self, fact: Fact) -> bool {
        self.rules().properties[fact.property].visible
            && self.outlook.is_private(fact)
            && self.simulation.can_see(self.outlook.me, fact.subject)
    }

    fn position(&self, of: EntityId) -> Point {
        if self.is_in_plain_sight(Fact::of(of, PropertyId::PLACE)) {
            self.simulation.world.position(of)
        } else {
            self.outlook.position(of)
        }
    }
}

/// The facts that an expression names.
pub(super) fn facts_in(expr: &Expr, view: &impl View, slots: &[Value]) -> Vec<Fact> {
    let mut facts = Vec::new();
    expr.each_fact(|fact| facts.push(fact.fact(view, slots)));
    facts
}

impl View for Appearances<'_> {
    fn rules(&self) -> &Rules {
        self.outlook.rules()
    }

    fn tick(&self) -> Tick {
        self.outlook.tick()
    }

    fn fact(&self, fact: Fact) -> Value {
        if self.is_in_plain_sight(fact) {
            self.simulation.world.fact(fact)
        } else {
            self.outlook.fact(fact)
        }
    }

    fn is(&self, entity: EntityId, of: TypeId) -> bool {
        self.outlook.is(entity, of)
    }

    fn distance(&self, from: EntityId, to: EntityId) -> Value {
        self.position(from).distance(self.position(to))
    }

    fn local(&self, declared: EntityId) -> EntityId {
        self.outlook.local(declared)
    }

    fn whim(&self, about: Value) -> Value {
        self.outlook.whim(about)
    }
}
