//! Fills settlements with generated characters: who is needed where, and whom they know.

use std::sync::Arc;

use super::Simulation;
use crate::generate::{self, by_share, no_shares};
use crate::rules::{
    Blueprint, EntityId, Fact, Point, Post, PropertyId, Start, StereotypeId, TypeId,
};
use crate::source::{Position, Problem, Problems};
use crate::world::World;

/// The largest cast that [`Simulation::populate`] makes.
pub const MOST_POPULATION: usize = 100_000;
/// Names and ties look no further back than this, so that one huge settlement fills in linear time.
const RECENT: usize = 64;

impl Simulation {
    /// How many characters there are, alive or dead, players aside.
    pub fn population(&self) -> usize {
        self.world.all(TypeId::CHARACTER).len() - self.world.all(TypeId::PLAYER).len()
    }

    /// Generates characters until the population is `total`, and gives the new ones. They are
    /// spread evenly over as few settlements as will hold them.
    pub fn populate(&mut self, total: usize) -> Result<Vec<EntityId>, Problems> {
        let rules = Arc::clone(self.rules());
        let refuse = |why: String| Problem::new(Position::named("population"), why);
        if total > MOST_POPULATION {
            return Err(refuse(format!("it is at most {MOST_POPULATION}, not {total}")).into());
        }
        let missing = total.saturating_sub(self.population());
        if missing > 0 && by_share(&rules, &[], |_| 0).is_none() {
            return Err(refuse(no_shares(&rules)).into());
        }
        let needed = rules.settlement.as_ref().map_or(1, |pattern| total.div_ceil(pattern.size));
        let count = needed.max(self.world.settlement_count());
        let mut made = Vec::new();
        for settlement in 0..count {
            let is_new = settlement == self.world.settlement_count() && made.len() < missing;
            if let Some(pattern) = rules.settlement.as_ref().filter(|_| is_new) {
                self.world.found(pattern)?;
            }
            let quota = total / count + usize::from(settlement < total % count);
            for _ in (self.headcount(settlement)..quota).take(missing - made.len()) {
                made.push(self.add_settler(settlement)?);
            }
        }
        Ok(made)
    }

    fn add_settler(&mut self, settlement: usize) -> Result<EntityId, Problems> {
        let rules = Arc::clone(self.rules());
        let nobody = || Problem::new(Position::named("population"), no_shares(&rules));
        let post = self.vacancy(settlement, &[], true).ok_or_else(nobody)?;
        // In the first settlement, a part is played by the one that it was written for.
        if let Some(id) = post.understudy_of.filter(|_| settlement == 0) {
            let declared = &rules.declared[id];
            return self.admit(rules.declared.name(id), &declared.blueprint, declared.point, 0);
        }
        let blueprint = rules.stereotypes[post.stereotype].blueprint.clone();
        let key = self.world.unused_key(rules.stereotypes.name(post.stereotype));
        let id =
            self.admit(&key, &self.christened(blueprint, &key, settlement), None, settlement)?;
        self.take_post(id, post, settlement, true);
        Ok(id)
    }

    fn headcount(&self, settlement: usize) -> usize {
        let count = |of| self.world.residents(of, settlement).len();
        count(TypeId::CHARACTER) - count(TypeId::PLAYER)
    }

    /// The settlement that a newcomer's own home, place or holdings tie it to.
    pub(super) fn roots(&self, own: &Blueprint) -> Option<usize> {
        let named = |(property, start): &(PropertyId, Start)| match start {
            Start::Between(to, _) if [PropertyId::HOME, PropertyId::PLACE].contains(property) => {
                EntityId::from_value(*to).some()
            }
            Start::Listed(listed) => listed.first().map(|(_, id)| *id),
            _ => None,
        };
        own.starts.iter().find_map(named).map(|id| self.world.settlement_of(id))
    }

    /// A settlement with room: the one at a point if it has any. One is founded if need be.
    pub(super) fn room_near(&mut self, point: Point) -> Result<usize, Problems> {
        let rules = Arc::clone(self.rules());
        let Some(pattern) = &rules.settlement else { return Ok(0) };
        let newest_first = (0..self.world.settlement_count()).rev();
        let mut choices = [self.world.settlement_at(point)].into_iter().chain(newest_first);
        let roomy = choices.find(|&settlement| self.headcount(settlement) < pattern.size);
        roomy.map_or_else(|| self.world.found(pattern), Ok)
    }

    /// Gives a blueprint that has no name one that its neighbours do not have.
    pub(super) fn christened(
        &self,
        mut blueprint: Blueprint,
        key: &str,
        settlement: usize,
    ) -> Blueprint {
        let is_taken = |name: &str| self.recent(settlement).any(|id| self.world.name(id) == name);
        let stream = &mut self.world.stream(key, "name");
        let made_up = || generate::name(self.rules(), blueprint.stereotype, stream, is_taken);
        blueprint.name = blueprint.name.clone().or_else(made_up);
        blueprint
    }

    fn recent(&self, settlement: usize) -> impl Iterator<Item = EntityId> {
        self.world.residents(TypeId::CHARACTER, settlement).iter().rev().take(RECENT).copied()
    }

    pub(super) fn take_post(
        &mut self,
        who: EntityId,
        post: Post,
        settlement: usize,
        needs_ties: bool,
    ) {
        if let Some(declared) = post.understudy_of {
            self.world.appoint(who, declared, settlement);
        }
        if needs_ties {
            self.form_ties(who, post.stereotype, settlement);
        }
        self.world.forget_changes_to(who);
        self.settle(None);
    }

    /// Ties a settler to its neighbours. No relation is overwritten.
    fn form_ties(&mut self, who: EntityId, stereotype: StereotypeId, settlement: usize) {
        let rules = Arc::clone(self.rules());
        let stream = &mut self.world.stream(self.world.key(who), "ties");
        let home = |world: &World, id| world.link(id, PropertyId::HOME).some();
        let all = rules.settlement.iter().flat_map(|pattern| &pattern.ties);
        for ties in all.filter(|ties| ties.audience.includes(Some(stereotype))) {
            let both_ways = |other| {
                [(who, other), (other, who)].map(|(subject, toward)| Fact {
                    subject,
                    property: ties.relation,
                    toward,
                })
            };
            let (world, usual) = (&self.world, rules.properties[ties.relation].default);
            let is_stranger = |&other: &EntityId| {
                let shares_home =
                    home(world, who).is_some() && home(world, who) == home(world, other);
                (other != who && world.is_alive(other) && !world.is(other, TypeId::PLAYER))
                    && (shares_home || !ties.at_home)
                    && both_ways(other).iter().all(|&fact| world.fact(fact) == usual)
            };
            let mut strangers: Vec<_> = self.recent(settlement).filter(is_stranger).collect();
            for _ in 0..(stream.between(ties.count.0, ties.count.1) as usize).min(strangers.len()) {
                for fact in both_ways(strangers.swap_remove(stream.below(strangers.len()))) {
                    self.world.write(fact, stream.within(ties.value.0, ties.value.1));
                }
            }
        }
    }
}
