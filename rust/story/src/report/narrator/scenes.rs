//! Sorts events into scenes. A *matter* is a piece of news with all that came of it, and a long pause
//! in one begins a new scene.

use rustc_hash::{FxHashMap, FxHashSet};

use super::account::Account;
use super::annals::{Annals, NOTABLE, importance};
use crate::rules::{EntityId, EventKind, ONE, Tick, Topic, Value};
use crate::world::{Event, EventId};

/// The hours without word or deed after which a matter's scene is over.
const PAUSE: Value = 20 * ONE;
/// The most hours that a scene lasts, so that those which follow it are not told out of turn.
const LONGEST_SCENE: Value = 40 * ONE;
/// Deeds against the same person within these hours are one matter, as the blows of a fight are.
const ONE_BOUT: Value = 3 * ONE;

pub(super) struct Matter<'a> {
    /// What happened, or else the first thing that was said of it.
    pub claim: Account<'a>,
    /// The event itself, unless it was made up or is known only by report.
    pub deed: Option<&'a Event>,
    pub events: Vec<&'a Event>,
    /// Everyone who was said to have done it.
    blamed: Vec<EntityId>,
    latest_scene: usize,
}

pub(super) struct Scene<'a> {
    pub matter: usize,
    pub events: Vec<&'a Event>,
}

#[derive(Default)]
pub(super) struct Plot<'a> {
    pub matters: Vec<Matter<'a>>,
    pub scenes: Vec<Scene<'a>>,
    /// The events that belong to no matter.
    pub incidents: Vec<&'a Event>,
    matter_of: FxHashMap<EventId, usize>,
    /// The latest matter between each two people, and when it last had a deed added.
    bouts: FxHashMap<[EntityId; 2], (usize, Tick)>,
    /// The notable arcs that each event is part of.
    arcs: FxHashMap<EventId, Vec<&'a Event>>,
    /// The responses that are mostly done to or by a culprit: an arrest, but not a complaint.
    outcomes: FxHashSet<Topic>,
}

impl<'a> Plot<'a> {
    pub fn of(annals: &'a Annals) -> Self {
        let mut plot = Self::default();
        for arc in annals.events().filter(|event| importance(annals, event) >= NOTABLE) {
            arc.causes.iter().for_each(|&part| plot.arcs.entry(part).or_default().push(arc));
        }

        for event in annals.events() {
            let news = annals.news_in(event);
            let matter = match (news, Account::given_in(event)) {
                (Some(news), _) => Some(plot.join_or_open(annals, news, Some(event), event.tick)),
                (_, Some(claim)) => Some(plot.matter_of_account(annals, claim, event.tick)),
                _ if event.quiet || event.kind == EventKind::Sifted => continue,
                _ => plot.matter_behind(annals, event),
            };
            match matter {
                Some(matter) => plot.add(annals, matter, event),
                None if event.tick >= annals.since => plot.incidents.push(event),
                None => {}
            }
        }
        plot.outcomes = plot.find_outcomes(annals);
        plot
    }

    /// The matter of a deed that has not come up before.
    fn join_or_open(
        &mut self,
        annals: &Annals,
        claim: Account<'a>,
        deed: Option<&'a Event>,
        now: Tick,
    ) -> usize {
        let (parties, bout) =
            ([claim.actor, claim.target], annals.world.rules().clock.hours(ONE_BOUT));
        // An invention is no part of what really happened.
        let is_alike = |index: usize| self.matters[index].deed.is_some() == deed.is_some();
        let going_on = self
            .bouts
            .get(&parties)
            .filter(|&&(index, last)| now - last <= bout && is_alike(index));
        let index = going_on.map_or(self.matters.len(), |it| it.0);
        if index == self.matters.len() {
            let (events, blamed) = (Vec::new(), Vec::new());
            self.matters.push(Matter { claim, deed, events, blamed, latest_scene: usize::MAX });
        }
        self.bouts.insert(parties, (index, now));
        self.matter_of.insert(claim.about, index);
        index
    }

    fn matter_of_account(&mut self, annals: &Annals, claim: Account<'a>, now: Tick) -> usize {
        let matter = self
            .matter_of(claim.about)
            .unwrap_or_else(|| self.join_or_open(annals, claim, None, now));
        let blamed = &mut self.matters[matter].blamed;
        blamed.extend(claim.actor.some().filter(|actor| !blamed.contains(actor)));
        matter
    }

    fn matter_behind(&self, annals: &Annals, event: &Event) -> Option<usize> {
        if event.kind == EventKind::Died {
            return event.causes.iter().find_map(|&blow| self.matter_of(blow));
        }
        let prompt = self.prompt(annals, event).filter(|_| annals.is_response(event));
        let earlier_parts = self.arcs_of(event).flat_map(|arc| arc.causes.iter().copied());
        let in_arc = || earlier_parts.filter_map(|part| self.matter_of(part)).max();
        prompt.and_then(|prompt| self.matter_of(prompt.id)).or_else(in_arc)
    }

    fn add(&mut self, annals: &Annals, index: usize, event: &'a Event) {
        let (matter, clock) = (&mut self.matters[index], annals.world.rules().clock);
        self.matter_of.insert(event.id, index);
        matter.events.push(event);
        if event.tick < annals.since {
            return;
        }
        let goes_on = |scene: &&mut Scene| {
            let [first, last] =
                [0, scene.events.len() - 1].map(|it| event.tick - scene.events[it].tick);
            first <= clock.hours(LONGEST_SCENE) && last <= clock.hours(PAUSE)
        };
        match self.scenes.get_mut(matter.latest_scene).filter(goes_on) {
            Some(scene) => scene.events.push(event),
            None => {
                matter.latest_scene = self.scenes.len();
                self.scenes.push(Scene { matter: index, events: vec![event] });
            }
        }
    }

    fn find_outcomes(&self, annals: &Annals) -> FxHashSet<Topic> {
        let mut balance = FxHashMap::<_, isize>::default();
        for matter in &self.matters {
            for event in matter.events.iter().filter(|event| annals.is_response(event)) {
                let is_pointed = matter.is_culprit(event.actor)
                    || matter.is_culprit(event.target)
                    || matter.blamed.contains(&event.target);
                *balance.entry(event.topic).or_default() += if is_pointed { 1 } else { -1 };
            }
        }
        balance.into_iter().filter(|(_, balance)| *balance > 0).map(|(topic, _)| topic).collect()
    }

    pub fn matter_of(&self, event: EventId) -> Option<usize> {
        self.matter_of.get(&event).copied()
    }

    /// The last thing, of any matter, that went into the decision behind an action.
    pub fn prompt<'b>(&self, annals: &'b Annals, event: &'b Event) -> Option<&'b Event> {
        let in_a_matter = |it: &&Event| it.id < event.id && self.matter_of.contains_key(&it.id);
        annals.prompts(event).filter(in_a_matter).max_by_key(|prompt| prompt.id)
    }

    pub fn arcs_of(&self, event: &Event) -> impl Iterator<Item = &'a Event> + use<'a, '_> {
        self.arcs.get(&event.id).into_iter().flatten().copied()
    }

    /// The arcs of which an event is the last.
    pub fn arcs_ended_by(&self, event: &Event) -> impl Iterator<Item = &'a Event> + use<'a, '_> {
        let id = event.id;
        self.arcs_of(event).filter(move |arc| arc.causes.last() == Some(&id))
    }

    /// Whether it says how a matter turned out, rather than what went on meanwhile.
    pub fn is_outcome(&self, event: &Event) -> bool {
        (event.kind == EventKind::Did && self.outcomes.contains(&event.topic))
            || event.kind == EventKind::Died
            || self.arcs_ended_by(event).next().is_some()
    }
}

impl Matter<'_> {
    pub fn is_culprit(&self, who: EntityId) -> bool {
        who != EntityId::NOBODY
            && self.deed.is_some_and(|deed| who == self.claim.actor || who == deed.patron())
    }
}
