//! What is kept about quests besides the open ones, which events reach through `QuestLog`.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::quest::{QuestCooldown, QuestState, RouteSearch};
use crate::rules::{EntityId, QuestRuleId, Tick};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Quests {
    pub(super) offered: u64,
    pub(super) cooldowns: Vec<QuestCooldown>,
    pub(super) route_searches: Vec<RouteSearch>,
    /// When each giver whose quest has ended is ready to offer another.
    pub(super) offers_from: BTreeMap<EntityId, Tick>,
    /// How each sort of quest that a character has given or taken last stood.
    states: BTreeMap<EntityId, Vec<(QuestRuleId, QuestState)>>,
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

    pub fn forget(&mut self, who: EntityId) {
        self.offers_from.remove(&who);
        self.states.remove(&who);
    }

    /// A search can always be begun again.
    pub fn drop_unsound_searches(&mut self, rules_have_changed: bool) {
        self.route_searches.retain(|search| !rules_have_changed && search.frozen.is_sound());
    }
}
