//! A stand-in for a person, to try a storyworld's quests.

use crate::quest::{Leg, Quest, QuestId, QuestState};
use crate::rules::{ActionId, EntityId, ONE, Tick, TypeId};
use crate::sim::{Newcomer, Question, Rejected, Simulation};
use crate::source::Problems;

/// It looks for more work only while it has less than this.
const QUESTS_IN_HAND: usize = 3;
/// How often it sets out after one person before it tries something else.
const MOST_WALKS: u8 = 4;

/// A player who calls on everyone in turn, accepts every quest, and follows its first route.
pub struct AutoPlayer {
    /// The character that it plays.
    pub id: EntityId,
    calls: usize,
    walks: u8,
    /// Quests whose next step could not be taken, and when to try it again.
    put_off: Vec<(QuestId, Tick)>,
    idle_until: Tick,
}

impl AutoPlayer {
    /// Adds a player to a story.
    pub fn join(simulation: &mut Simulation) -> Result<Self, Problems> {
        let id = simulation.join(&Newcomer::new(TypeId::PLAYER, None))?;
        Ok(Self { id, calls: 0, walks: 0, put_off: Vec::new(), idle_until: 0 })
    }

    /// Makes its next move, if it is free to. Call it before each tick.
    pub fn play(&mut self, simulation: &mut Simulation) {
        let (now, clock) = (simulation.world().tick(), simulation.rules().clock);
        let is_busy = now < self.idle_until || simulation.step_of(self.id).is_some();
        if is_busy || !simulation.world().is_alive(self.id) {
            return;
        }
        self.idle_until = now + clock.ticks_per_second;
        self.put_off.retain(|(_, until)| *until > now);
        let own = || simulation.quests().iter().filter(|quest| quest.player == self.id);
        let next = own().find(|quest| self.put_off.iter().all(|(id, _)| *id != quest.id)).cloned();
        let in_hand = own().count();
        match next {
            Some(quest) if self.work_on(simulation, &quest).is_err() => {
                self.put_off.push((quest.id, now + clock.hours(2 * ONE)));
            }
            None if in_hand < QUESTS_IN_HAND => self.pay_a_call(simulation),
            _ => {}
        }
    }

    fn pay_a_call(&mut self, simulation: &mut Simulation) {
        let cast = simulation.world().all(TypeId::CHARACTER);
        let host = cast[self.calls % cast.len()];
        if host == self.id || self.reach(simulation, host) != Ok(false) {
            self.calls += 1;
            // Some are dead, and some could not be caught up with.
            if simulation.world().is_in_reach(self.id, host) {
                _ = simulation.interact(host, self.id);
            }
        }
    }

    fn work_on(&mut self, simulation: &mut Simulation, quest: &Quest) -> Result<(), Rejected> {
        let (me, rules) = (self.id, simulation.rules().clone());
        if quest.state == QuestState::Offered {
            return simulation.accept_quest(quest.id).map(drop);
        }
        let leg = quest.routes.first().and_then(|route| route.legs.first());
        let leg = leg.cloned().unwrap_or(Leg::Do(quest.reporting_back()));
        if let Some(destination) = leg.destination(simulation.world(), me)
            && !self.reach(simulation, destination)?
        {
            return Ok(());
        }
        match leg {
            Leg::Do(bound_action) if bound_action.action == ActionId::HAND_OVER => {
                simulation.complete_quest(quest.id).map(drop)
            }
            Leg::Do(bound_action) if bound_action.actor() != me => {
                simulation.interact(bound_action.actor(), me).map(drop)
            }
            Leg::Do(bound_action) => {
                let roles: Vec<_> = bound_action.roles(&rules).collect();
                simulation.perform(me, rules.actions.name(bound_action.action), &roles).map(drop)
            }
            Leg::Ask(who) => {
                let question = quest.story().map_or(Question::News, Question::Event);
                simulation.ask(who, me, question, false).map(drop)
            }
            Leg::Tell(who, claim) => {
                let claim = claim.ok_or(Rejected::NotNow("there is nothing to tell".into()))?;
                simulation.tell(me, who, &claim.allegation()).map(drop)
            }
        }
    }

    /// Whether it is there. If not, it sets out.
    fn reach(
        &mut self,
        simulation: &mut Simulation,
        destination: EntityId,
    ) -> Result<bool, Rejected> {
        let is_there = simulation.world().is_in_reach(self.id, destination);
        self.walks = if is_there || self.walks == MOST_WALKS { 0 } else { self.walks + 1 };
        match (is_there, self.walks) {
            (true, _) => Ok(true),
            (false, 0) => Err(Rejected::NotNow("it could not be caught up with".into())),
            (false, _) => {
                self.idle_until = 0;
                simulation.perform(self.id, "go", &[("destination", destination)]).map(|_| false)
            }
        }
    }
}
