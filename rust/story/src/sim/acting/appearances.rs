//! How things look to one character. What a player is offered or told is read from here, so that
//! it gives away no private fact.

use super::check::{Obstacle, facts_in};
use super::range::is_in_range;
use crate::mind::{BeliefView, Mind};
use crate::rules::{
    Assignment, Duration, EngineLine, EntityId, Expr, Fact, Phrase, Point, PropertyId, Query,
    Rules, Tick, Tie, TypeId, Value, View,
};
use crate::sim::story::Story;
use crate::world::{BoundAction, Supposing, outcome};

/// A character's beliefs, with whatever is in plain sight just now. Looking teaches it nothing, so
/// drawing a menu does not change the story.
#[derive(Clone, Copy)]
pub(super) struct Appearances<'a> {
    story: &'a Story,
    view: BeliefView<'a>,
}

/// An action in words. A player reads in them only what it knows.
pub fn label_for_actor(story: &Story, bound_action: &BoundAction) -> Phrase {
    match Appearances::to_player(story, bound_action.actor()) {
        Some(appearances) => bound_action.label(&appearances),
        None => bound_action.label(&story.world.truth(bound_action.actor())),
    }
}

impl<'a> Appearances<'a> {
    pub fn to(story: &'a Story, mind: &'a Mind) -> Self {
        Self { story, view: mind.view(story.world.public()) }
    }

    /// The same for a player, and nothing for anyone else.
    pub fn to_player(story: &'a Story, who: EntityId) -> Option<Self> {
        story
            .minds
            .get(who)
            .filter(|_| story.world.is(who, TypeId::PLAYER))
            .map(|it| Self::to(story, it))
    }

    /// Whether an action looks as if it could be done by someone who was there.
    pub fn allow(&self, bound_action: &BoundAction) -> bool {
        let (story, action) = (self.story, &self.rules().actions[bound_action.action]);
        let is_seen = |(wanted, _)| self.knows(Fact::of(wanted, PropertyId::PLACE));
        let (Duration::Seconds(time) | Duration::UntilHour(time)) = &action.duration;
        self.missing_from(bound_action).is_none()
            && time.computed(self, &bound_action.slots).is_some()
            && action.needs.iter().all(|need| need.expr.holds(self, &bound_action.slots))
            && !story.steps.crowded(&story.world, bound_action).is_some_and(is_seen)
            && story.ready_at(bound_action).is_none()
            && Supposing::new(*self)
                .apply(self.view.effects_of(bound_action.action), &bound_action.slots)
    }

    /// Whether it looks as if it could be done from where the character stands.
    pub fn allow_here(&self, bound_action: &BoundAction) -> bool {
        self.venue_out_of_reach(bound_action).is_none() && self.allow(bound_action)
    }

    /// Why an action that cannot be done is refused, in terms of what the character can tell. A
    /// private fact is blamed, and so learnt, only by an attempt that nothing else would stop.
    pub fn account_for(&self, bound_action: &BoundAction, truth: Obstacle) -> Obstacle {
        let world = &self.story.world;
        if let Some(missing) = self.missing_from(bound_action) {
            return Obstacle::passing(world.why_missing(missing));
        }
        if let Some(venue) = self.venue_out_of_reach(bound_action) {
            let is_gone = !world.is_onstage(venue)
                && world.is_in_sight(self.view.me, self.view.position(venue));
            let why = if is_gone { EngineLine::WhyGone } else { EngineLine::WhyOutOfReach };
            return Obstacle::passing(why.with([venue.into()]));
        }
        if let Some(plain) = self.plain_obstacle(bound_action) {
            return plain;
        }
        let true_venue = bound_action.venue(&world.truth(bound_action.actor()));
        if true_venue.is_some_and(|venue| !is_in_range(self.story, bound_action, venue)) {
            return Obstacle::passing(
                EngineLine::WhyNotFound.with([bound_action.target(self.rules()).into()]),
            );
        }
        truth
    }

    /// What stops an action whatever the private facts are.
    pub fn plain_obstacle(&self, bound_action: &BoundAction) -> Option<Obstacle> {
        let (world, slots) = (&self.story.world, &bound_action.slots);
        let (action, truth) =
            (&self.rules().actions[bound_action.action], world.truth(bound_action.actor()));
        let is_plain = |expr: &Expr| {
            let mut is_plain = true;
            expr.each_fact_read(&truth, slots, &mut |fact| is_plain &= self.knows(fact));
            is_plain
        };
        let fails = |part: &&Expr| is_plain(part) && !part.holds(&truth, slots);
        for need in &action.needs {
            if let Some(part) = need.expr.conjuncts().into_iter().find(fails) {
                let why = need.why_unmet(self, slots);
                return Some(Obstacle {
                    lessons: facts_in(part, &truth, slots),
                    ..Obstacle::passing(why)
                });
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
        outcome(&certain, &truth, slots).within_limits(world).err().map(Obstacle::from_limit)
    }

    fn missing_from(&self, bound_action: &BoundAction) -> Option<EntityId> {
        let roles = self.rules().actions[bound_action.action].roles.iter();
        let mut cast = roles.map(|role| (bound_action.entity(role.slot), role.may_be_dead));
        let is_there = |&(id, may_be_dead): &(EntityId, bool)| {
            self.view.exists(id) && (may_be_dead || self.fact(Fact::of(id, PropertyId::ALIVE)) != 0)
        };
        cast.find(|part| !is_there(part)).map(|(id, _)| id)
    }

    fn venue_out_of_reach(&self, bound_action: &BoundAction) -> Option<EntityId> {
        bound_action.venue(self).filter(|&venue| !is_in_range(self.story, bound_action, venue))
    }

    fn knows(&self, fact: Fact) -> bool {
        !self.view.is_private(fact) || self.is_in_plain_sight(fact)
    }

    fn is_in_plain_sight(&self, fact: Fact) -> bool {
        self.rules().properties[fact.property].visible
            && self.view.is_private(fact)
            && !self.rules().is_a_belief(fact)
            && self.story.senses.can_see(&self.story.world, self.view.me, fact.subject)
    }

    fn position(&self, of: EntityId) -> Point {
        if self.is_in_plain_sight(Fact::of(of, PropertyId::PLACE)) {
            self.story.world.position(of)
        } else {
            self.view.position(of)
        }
    }
}

impl View for Appearances<'_> {
    fn rules(&self) -> &Rules {
        self.view.rules()
    }

    fn tick(&self) -> Tick {
        self.view.tick()
    }

    fn fact(&self, fact: Fact) -> Value {
        if self.is_in_plain_sight(fact) {
            self.story.world.fact(fact)
        } else {
            self.view.fact(fact)
        }
    }

    fn is(&self, entity: EntityId, of: TypeId) -> bool {
        self.view.is(entity, of)
    }

    fn distance(&self, from: EntityId, to: EntityId) -> Value {
        self.story.world.distance(self.position(from), self.position(to))
    }

    fn candidates(&self, of: TypeId, tie: Option<(Tie, EntityId)>) -> Vec<EntityId> {
        self.view.candidates(of, tie)
    }

    fn local(&self, declared: EntityId) -> EntityId {
        self.view.local(declared)
    }

    fn recall(&self, query: &Query, arguments: &[Value]) -> Value {
        self.view.recall(query, arguments)
    }

    fn whim(&self, about: Value) -> Value {
        self.view.whim(about)
    }
}
