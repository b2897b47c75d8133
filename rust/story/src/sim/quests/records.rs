//! What is kept about quests besides the open ones, which events reach through `QuestLog`.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::quest::{Quest, QuestCooldown, QuestState, RouteSearch};
use crate::rules::{EntityId, Fact, PropertyId, QuestRuleId, Tick, TypeId};
use crate::world::World;

/// For each player.
const MOST_ENDED: usize = 100;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Quests {
    pub(super) offered: u64,
    pub(super) cooldowns: Vec<QuestCooldown>,
    pub(super) route_searches: Vec<RouteSearch>,
    /// When each giver whose quest has ended is ready to offer another.
    pub(super) offers_from: BTreeMap<EntityId, Tick>,
    /// How each sort of quest that a character has given or taken last stood.
    states: BTreeMap<EntityId, Vec<(QuestRuleId, QuestState)>>,
    /// The latest that players took on, in the order that they ended.
    ended: Vec<Quest>,
}

impl Quests {
    pub fn state_of(&self, who: EntityId, rule: QuestRuleId) -> Option<QuestState> {
        self.states.get(&who)?.iter().find(|(other, _)| *other == rule).map(|(_, state)| *state)
    }

    pub(super) fn note_state(&mut self, who: EntityId, rule: QuestRuleId, state: QuestState) {
        let states = self.states.entry(who).or_default();
        states.retain(|(other, _)| *other != rule);
        states.push((rule, state));
    }

    /// Sets the flags for quests that were done before any rule asked about them, as in an older save.
    pub fn mark_done(&self, world: &mut World, is_new: impl Fn(PropertyId) -> bool) {
        for (&who, states) in
            self.states.iter().filter(|it| world.is(*it.0, TypeId::PLAYER)).collect::<Vec<_>>()
        {
            for (rule, _) in states.iter().filter(|(_, state)| *state == QuestState::Done) {
                if let Some(flag) = world.rules().quests[*rule].done_flag.filter(|it| is_new(*it)) {
                    world.write(Fact::of(who, flag), 1);
                }
            }
        }
    }

    pub fn ended(&self) -> &[Quest] {
        &self.ended
    }

    pub(super) fn note_ended(&mut self, quest: &Quest) {
        let mut own = self.ended.iter().enumerate().filter(|(_, it)| it.player == quest.player);
        if let Some((oldest, _)) = own.next().filter(|_| own.count() + 1 >= MOST_ENDED) {
            self.ended.remove(oldest);
        }
        self.ended.push(quest.clone());
    }

    pub fn forget(&mut self, who: EntityId) {
        self.ended.retain(|quest| quest.player != who);
        self.offers_from.remove(&who);
        self.states.remove(&who);
    }

    /// A search can always be begun again.
    pub fn drop_unsound_searches(&mut self, rules_have_changed: bool) {
        self.route_searches.retain(|search| !rules_have_changed && search.frozen.is_sound());
    }
}
