//! Old events as bytes, in which they take a fifth of the room.

use std::sync::Arc;

use super::{Causes, Event, EventId, append};
use crate::rules::Tick;

const EVENTS_A_PAGE: usize = 128;

/// In order of id. Copies share their pages, so a snapshot costs little.
#[derive(Clone, Debug, Default)]
pub(super) struct PackedEvents {
    pages: Vec<Arc<Page>>,
    /// The first id of each page, so that finding one reads no other page.
    firsts: Vec<EventId>,
    count: usize,
}

#[derive(Clone, Debug, Default)]
struct Page {
    /// Each event's id, and where its bytes end.
    ends: Vec<(EventId, usize)>,
    bytes: Vec<u8>,
}

impl Page {
    fn bytes_of(&self, index: usize) -> &[u8] {
        let start = index.checked_sub(1).map_or(0, |before| self.ends[before].1);
        &self.bytes[start..self.ends[index].1]
    }
}

impl PackedEvents {
    pub fn len(&self) -> usize {
        self.count
    }

    pub fn push(&mut self, event: &Event) {
        // The causes go first as well, since pruning reads nothing else.
        self.push_with(event.id, |bytes| _ = append(bytes, &(&event.causes, event)));
    }

    fn push_with(&mut self, id: EventId, write: impl FnOnce(&mut Vec<u8>)) {
        if self.count.is_multiple_of(EVENTS_A_PAGE) {
            let room = self.pages.last().map_or(0, |last| last.bytes.len() * 9 / 8);
            let (ends, bytes) = (Vec::with_capacity(EVENTS_A_PAGE), Vec::with_capacity(room));
            self.pages.push(Arc::new(Page { ends, bytes }));
            self.firsts.push(id);
        }
        let page = Arc::make_mut(&mut self.pages[self.count / EVENTS_A_PAGE]);
        write(&mut page.bytes);
        page.ends.push((id, page.bytes.len()));
        if page.ends.len() == EVENTS_A_PAGE {
            page.bytes.shrink_to_fit();
        }
        self.count += 1;
    }

    pub fn position(&self, id: EventId) -> Option<usize> {
        let page = self.firsts.partition_point(|first| *first <= id).checked_sub(1)?;
        let ends = &self.pages[page].ends;
        // Until a page is pruned, its ids have no gaps.
        let guess = usize::try_from(id.0.wrapping_sub(self.firsts[page].0)).ok();
        let guess = guess.filter(|&index| ends.get(index).is_some_and(|(other, _)| *other == id));
        let index = guess.or_else(|| ends.binary_search_by_key(&id, |(id, _)| *id).ok())?;
        Some(page * EVENTS_A_PAGE + index)
    }

    pub fn at(&self, position: usize) -> Option<Event> {
        unpack(self.bytes_at(position))
    }

    pub fn causes_at(&self, position: usize) -> Causes {
        postcard::from_bytes(self.bytes_at(position)).unwrap_or_default()
    }

    fn bytes_at(&self, position: usize) -> &[u8] {
        self.pages[position / EVENTS_A_PAGE].bytes_of(position % EVENTS_A_PAGE)
    }

    /// The first that is no earlier than a tick.
    pub fn first_since(&self, tick: Tick) -> Option<EventId> {
        let is_earlier = |page: &Arc<Page>| {
            unpack(page.bytes_of(page.ends.len() - 1)).is_some_and(|last| last.tick < tick)
        };
        let later = self.pages.partition_point(is_earlier) * EVENTS_A_PAGE..self.count;
        later.filter_map(|position| self.at(position)).find(|it| it.tick >= tick).map(|it| it.id)
    }

    pub fn get(&self, id: EventId) -> Option<Event> {
        self.at(self.position(id)?)
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = Event> {
        (0..self.count).filter_map(|position| self.at(position))
    }

    /// Takes out those that are not marked to be kept, and gives those of them that are wanted.
    pub fn keep_only(&mut self, is_kept: &[bool], is_wanted: impl Fn(EventId) -> bool) -> Self {
        let (mut taken, mut marks) = (Self::default(), is_kept.iter());
        for page in std::mem::take(self).pages {
            for (index, (&(id, _), &is_kept)) in page.ends.iter().zip(&mut marks).enumerate() {
                if is_kept || is_wanted(id) {
                    let to = if is_kept { &mut *self } else { &mut taken };
                    to.push_with(id, |bytes| bytes.extend(page.bytes_of(index)));
                }
            }
        }
        taken
    }
}

fn unpack(bytes: &[u8]) -> Option<Event> {
    postcard::from_bytes::<(Causes, Event)>(bytes).ok().map(|(_, event)| event)
}
