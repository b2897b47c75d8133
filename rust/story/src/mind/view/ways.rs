//! The ways that a character believes to be open to it.

use std::borrow::Cow;
use std::collections::{BTreeMap, VecDeque};

use wagtongue_plan::Binary;

use super::BeliefView;
use crate::rules::{
    ActionId, Clause, EntityId, Expr, Fact, PassageCondition, Point, PropertyId, Relevant, Value,
};
use crate::world::{Hop, Network, Way, World, seconds_to_walk};

/// How many different sets of shut passages are weighed as ways into one zone.
const MOST_ALTERNATIVES: usize = 8;

/// What it takes to get somewhere.
pub(crate) enum Approach<'a> {
    Open,
    /// Shut passages are in the way, and actions might open them. It holds what would have to be
    /// so, and the condition of one of them as it was written.
    Behind(Expr, &'a str),
    Barred,
}

impl<'a> BeliefView<'a> {
    /// Everyone knows where the passages are, but not which are open.
    fn network(&self) -> &'a Network {
        World::network(self.world)
    }

    /// The shortest way that it takes to be open.
    pub fn way(&self, from: Point, to: Point) -> Option<Way> {
        self.network().shortest_open(from, to, |hop| self.is_shut(hop))
    }

    pub fn is_shut(&self, hop: Hop) -> bool {
        self.is_out_of_use(hop) || self.world.bars(hop, self.me, self)
    }

    fn is_out_of_use(&self, hop: Hop) -> bool {
        let passage = self.network().passage(hop);
        !self.world.is_onstage(passage) || self.avoids(ActionId::GO, passage)
    }

    /// Whether it is shut, and no plan could open it.
    fn is_sealed(&self, hop: Hop) -> bool {
        let is_fixed = self.network().condition(hop).is_some_and(|it| !it.is_workable);
        self.is_out_of_use(hop) || is_fixed && self.world.bars(hop, self.me, self)
    }

    pub fn has_passages(&self) -> bool {
        !self.network().is_empty()
    }

    pub fn is_passage(&self, entity: EntityId) -> bool {
        self.world.ends_of(entity).is_some()
    }

    /// How far it would walk: by an open way, or else by one that it might open.
    pub fn walking_distance(&self, from: Point, to: Point) -> Value {
        if !self.has_passages() {
            return from.distance(to);
        }
        let network = self.network();
        let once_opened = || network.shortest_open(from, to, |hop| self.is_sealed(hop));
        self.way(from, to).or_else(once_opened).map_or(Point::FARTHEST, |way| way.distance)
    }

    pub fn walking_time(&self, from: Point, to: Point) -> Value {
        let speed = self.world.fact(Fact::of(self.me, PropertyId::SPEED));
        seconds_to_walk(speed, self.walking_distance(from, to))
    }

    /// The end of a passage that it would go to, so as to do something there.
    pub(super) fn near_end(&self, ends: [Point; 2]) -> Point {
        let here = self.world.position(self.me);
        let how_far =
            |&end: &Point| (self.way(here, end).is_none(), self.walking_distance(here, end));
        std::cmp::min_by_key(ends[0], ends[1], how_far)
    }

    /// The conditions of all the passages that a plan might open.
    pub fn workable_conditions(&self) -> impl Iterator<Item = &'a Expr> + use<'a> {
        self.network().workable.iter().map(|condition| &condition.clause.expr)
    }

    /// The actions that could help with a wish, with those that might open a passage.
    pub fn relevant_with_passages<'r>(&self, relevant: &'r Relevant) -> Cow<'r, [ActionId]> {
        match self.has_passages() {
            true => {
                relevant.among_with(self.rulebook(), self.workable_conditions(), |_| true).into()
            }
            false => relevant[..].into(),
        }
    }

    /// What it takes to get to a point from where the character is.
    pub fn approach(&self, to: Point) -> Approach<'a> {
        let network = self.network();
        if network.is_empty() || self.way(self.world.position(self.me), to).is_some() {
            return Approach::Open;
        }
        let condition = |hop: Hop| network.condition(hop).map(|it| &it.clause);
        let requirement = |hop: &Hop| {
            let slots = PassageCondition::slots(self.me, network.passage(*hop));
            Some(condition(*hop)?.expr.with(&slots.map(Expr::Constant)))
        };
        let sets = self.shut_sets(to);
        let ways = sets.iter().map(|set| Expr::all(set.iter().filter_map(requirement)));
        let any = ways.reduce(|a, b| Expr::binary(Binary::Or, a, b));
        let first = sets.iter().flatten().find_map(|&hop| condition(hop));
        any.zip(first).map_or(Approach::Barred, |(any, first)| Approach::Behind(any, &first.source))
    }

    /// Whether no way leads to an entity, and no plan could open one.
    pub fn is_sealed_off(&self, entity: EntityId) -> bool {
        self.has_passages() && matches!(self.approach(self.site(entity).point), Approach::Barred)
    }

    /// A passage that seals an entity off with a condition that no action helps to meet.
    pub fn sealed_off_by(&self, entity: EntityId) -> Option<(EntityId, &'a Clause)> {
        let network = self.is_sealed_off(entity).then(|| self.network())?;
        let (mut inside, mut sealed) = (vec![network.region(self.site(entity).point)], Vec::new());
        let mut next = 0;
        while let Some(&region) = inside.get(next) {
            for hop in network.entrances(region) {
                match network.leads_from(hop) {
                    _ if self.is_sealed(hop) => sealed.push(hop),
                    before if !inside.contains(&before) => inside.push(before),
                    _ => {}
                }
            }
            next += 1;
        }
        sealed
            .retain(|&hop| !inside.contains(&network.leads_from(hop)) && !self.is_out_of_use(hop));
        sealed.iter().find_map(|&hop| Some((network.passage(hop), &network.condition(hop)?.clause)))
    }

    /// The least sets of shut hops that would each let it get to a point, working back from there.
    fn shut_sets(&self, to: Point) -> Vec<Vec<Hop>> {
        let network = self.network();
        let here = network.region(self.world.position(self.me));
        let mut sets = BTreeMap::from([(network.region(to), vec![Vec::new()])]);
        let mut queue = VecDeque::from([(network.region(to), Vec::new())]);
        let is_within = |less: &Vec<Hop>, more: &Vec<Hop>| less.iter().all(|it| more.contains(it));
        while let Some((region, set)) = queue.pop_front() {
            for hop in network.entrances(region).filter(|&hop| !self.is_sealed(hop)) {
                let more: Vec<_> =
                    set.iter().copied().chain(self.is_shut(hop).then_some(hop)).collect();
                let before = network.leads_from(hop);
                let known = sets.entry(before).or_default();
                known.retain(|other| *other == more || !is_within(&more, other));
                if known.len() < MOST_ALTERNATIVES && !known.iter().any(|it| is_within(it, &more)) {
                    known.push(more.clone());
                    queue.extend((before != here).then_some((before, more)));
                }
            }
        }
        sets.remove(&here).unwrap_or_default()
    }
}
