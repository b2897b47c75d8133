//! Finds the old events that something still rests on. A large cast's takes several ticks.

use serde::{Deserialize, Serialize};

use super::EventId;
use super::packed_events::PackedEvents;

/// How far back the causes of a kept event are kept.
const DEPTH: u8 = 10;
/// Reading an event's causes takes as long as finding this many events.
const READING: usize = 2;

/// It goes by what was relied on when it began. Whatever comes to be relied on later is newer, or
/// was among those.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Pruning {
    /// One for each event that was old when it began.
    is_kept: Vec<bool>,
    /// Those still to be found at this depth, and the causes of those that have been.
    wanted: Vec<EventId>,
    causes: Vec<EventId>,
    depth: u8,
    /// These are kept without their causes.
    alone: Vec<EventId>,
}

impl Pruning {
    /// `causes` are those of the events that are too new to be dropped.
    pub fn new(older: &PackedEvents, [wanted, causes, alone]: [Vec<EventId>; 3]) -> Self {
        Self { is_kept: vec![false; older.len()], wanted, causes, depth: 0, alone }
    }

    /// Looks for about so many events. Once it is done, says of each old one whether to keep it.
    pub fn work(&mut self, older: &PackedEvents, mut allowance: usize) -> Option<Vec<bool>> {
        while allowance > 0 {
            allowance -= 1;
            let Some(id) = self.wanted.pop() else {
                if self.depth > DEPTH {
                    self.is_kept.resize(older.len(), true);
                    return Some(std::mem::take(&mut self.is_kept));
                }
                let next = if self.depth < DEPTH { &mut self.causes } else { &mut self.alone };
                (self.wanted, self.depth) = (std::mem::take(next), self.depth + 1);
                continue;
            };
            let Some(found) = older.position(id) else { continue };
            let is_new = self.is_kept.get_mut(found).is_some_and(|it| !std::mem::replace(it, true));
            if is_new && self.depth < DEPTH {
                self.causes.extend(older.causes_at(found));
                allowance = allowance.saturating_sub(READING);
            }
        }
        None
    }
}
