//! What to say of one scene of a matter: the deed and why, who saw it, the lies, and what came of it.

use super::account::Account;
use super::annals::{Annals, importance};
use super::beat::{Beat, Lead, Passage, aim_of, is_telling, morals};
use super::loose_ends::shows_the_truth_to;
use super::phrases::{can_be_led, can_lead, number, people, replacing};
use super::scenes::{Matter, Plot, Scene};
use crate::rules::{EngineLine, EntityId, EventKind, NewsId, ONE, TypeId, Value};
use crate::world::Event;

const LIE_WEIGHT: Value = 2 * ONE;
const OUTCOME_WEIGHT: Value = 3 * ONE / 2;
/// News of this importance is traced to whatever lay behind it.
const GRAVE: Value = 6 * ONE;
const DEATH_WEIGHT: Value = 15 * ONE;

pub(super) fn passage(annals: &Annals, plot: &Plot, scene: &Scene) -> Option<Passage> {
    let matter = &plot.matters[scene.matter];
    let mut draft = Draft { annals, plot, scene, matter, beats: Vec::new(), weight: 0 };
    for event in &scene.events {
        if !draft.has_told(event) {
            draft.tell(event);
        }
        draft.beats.extend(morals(annals, plot, event));
    }
    let Draft { beats, weight, .. } = draft;
    let first =
        *beats.iter().find(|it| it.tick.is_some() && it.detail.is_none())?.events.first()?;
    let in_arcs = scene.events.iter().flat_map(|event| plot.arcs_of(event));
    let weight = weight.saturating_add(in_arcs.map(|it| importance(annals, it)).max().unwrap_or(0));
    let arcs = scene.events.iter().flat_map(|event| plot.arcs_ended_by(event)).map(|arc| arc.id);
    Some(Passage { beats, weight, first, matter: Some(scene.matter), arcs: arcs.collect() })
}

struct Draft<'a> {
    annals: &'a Annals<'a>,
    plot: &'a Plot<'a>,
    scene: &'a Scene<'a>,
    matter: &'a Matter<'a>,
    beats: Vec<Beat>,
    weight: Value,
}

impl<'a> Draft<'a> {
    fn tell(&mut self, event: &'a Event) {
        match (self.annals.news_in(event), Account::given_in(event)) {
            (Some(news), _) => self.deed(event, news),
            (_, Some(claim)) => match event.kind {
                EventKind::Lied => self.lie(event, claim),
                EventKind::Exposed => self.exposure(event),
                EventKind::Accused
                | EventKind::Noticed
                | EventKind::Confronted
                | EventKind::Confessed => {
                    self.weigh(self.matter.claim);
                    self.beats.push(Beat::of(event));
                }
                EventKind::Doubted => {}
                _ if self.annals.follower.is_some() => self.finding_out(event, claim),
                _ => self.victim_hears(event, claim),
            },
            _ => self.response(event),
        }
    }

    fn has_told(&self, event: &Event) -> bool {
        self.beats.iter().any(|beat| beat.tick.is_some() && beat.events.contains(&event.id))
    }

    /// Whether the reader has been told, in this scene, what the matter is.
    fn is_under_way(&self) -> bool {
        !self.beats.is_empty()
    }

    fn all(&self, fits: impl Fn(&Event) -> bool) -> Vec<&'a Event> {
        self.scene.events.iter().copied().filter(|event| fits(event)).collect()
    }

    fn weigh(&mut self, claim: Account) {
        let world = self.annals.world;
        let victim = Some(claim.target).filter(|&it| world.is(it, TypeId::CHARACTER));
        let concerned = self.annals.follower.or(victim).unwrap_or(claim.actor);
        self.weight = self.weight.max(claim.importance(world, concerned));
    }

    fn deed(&mut self, event: &'a Event, news: Account) {
        self.weigh(news);
        let all =
            self.all(|it| (it.kind, it.topic, it.actor) == (event.kind, event.topic, event.actor));
        let what = match all.len() {
            1 => event.phrase.clone().without_patron(),
            count => EngineLine::StoryRepeated
                .with([news.clause(self.annals.world).into(), number(count)]),
        };
        let is_first = !self.is_under_way();
        let (aim, patron) = (aim_of(self.annals, event), event.patron());
        let beat = Beat::saying(what, &all);
        if patron == event.actor {
            let rules = self.annals.world.rules();
            let stands_apart =
                aim.as_ref().is_some_and(|it| !can_lead(rules, it, &beat.what, patron));
            let wanted = aim.clone().filter(|_| stands_apart);
            let wanted =
                wanted.map(|aim| EngineLine::StoryWanted.with([patron.into(), aim.into()]));
            self.beats.extend(wanted.map(|what| Beat::remark(what, &[event])));
            self.beats.push(beat.led_by(aim.filter(|_| !stands_apart).map(Lead::Wanting)));
        } else {
            let parties = || [patron.into(), event.actor.into()];
            let sending = aim.map_or(EngineLine::StorySent.with(parties()), |aim| {
                let [patron, actor] = parties();
                EngineLine::StorySentFor.with([patron, actor, aim.into()])
            });
            self.beats.extend([beat, Beat::remark(sending, &[event])]);
        }
        if event.kind == EventKind::Died {
            self.weight = self.weight.max(DEATH_WEIGHT);
        }
        if is_first {
            self.grievance(event);
        }
        // Those who join in are no bystanders.
        let is_shared = (event.bound_action.as_ref())
            .is_some_and(|it| !self.annals.world.rules().actions[it.action].guests.is_empty());
        if is_first
            && self.annals.follower.is_none()
            && news.actor != EntityId::NOBODY
            && !is_shared
        {
            self.witnesses(event, news);
        }
    }

    /// What the one whom a deed is aimed at had done to bring it on.
    fn grievance(&mut self, deed: &'a Event) {
        let (world, doer) = (self.annals.world, deed.patron());
        let is_grave = self.weight >= GRAVE;
        let grievance = |prompt: &'a Event| match Account::given_in(prompt) {
            Some(_) if prompt.kind == EventKind::Exposed => None,
            Some(claim) if claim.actor == deed.target && (claim.target == doer || is_grave) => {
                let line = if claim.is_true {
                    EngineLine::StoryRemembered
                } else {
                    EngineLine::StoryMisled
                };
                Some((prompt, line.with([doer.into(), claim.clause(world).into()])))
            }
            None if prompt.kind == EventKind::Did && prompt.target == doer && is_grave => {
                let what = Some(&prompt.phrase).filter(|it| can_be_led(world.rules(), it))?;
                let [day, today] = [prompt, deed].map(|it| world.rules().clock.day(it.tick));
                let day = (day < today).then(|| number(day))?;
                Some((prompt, EngineLine::StoryCameAfter.with([day, what.clone().into()])))
            }
            _ => None,
        };
        let latest =
            self.annals.prompts(deed).filter_map(grievance).max_by_key(|(prompt, _)| prompt.id);
        self.beats.extend(latest.map(|(prompt, what)| Beat::remark(what, &[prompt])));
    }

    fn recall(&mut self, matter: &Matter) {
        let Some(deed) = matter.deed else { return };
        let day = number(self.annals.world.rules().clock.day(deed.tick));
        let what =
            EngineLine::StoryWentBack.with([day, matter.claim.clause(self.annals.world).into()]);
        self.beats.push(Beat::remark(what, &[deed]));
    }

    fn witnesses(&mut self, deed: &'a Event, news: Account) {
        let is_of_it =
            |event: &Event| Account::given_in(event).is_some_and(|claim| claim.news == news.news);
        let saw = self.all(|event| event.kind == EventKind::Saw && is_of_it(event));
        let (right, wrong): (Vec<_>, Vec<_>) = saw
            .into_iter()
            .partition(|event| Account::given_in(event).is_some_and(|it| it.is_true));
        let unaware =
            self.all(|event| event.kind == EventKind::Inferred && event.actor == news.target);
        let unaware = unaware.first().filter(|_| right.iter().all(|it| it.actor != news.target));
        let seers = people(right.iter().map(|it| it.actor).filter(|&who| who != news.target));
        let target = news.target.into();
        let what = match unaware {
            None if right.is_empty() && wrong.is_empty() => Some(EngineLine::StoryUnseen.with([])),
            None if right.is_empty() => None,
            None if right.iter().all(|it| it.actor == news.target) => {
                Some(EngineLine::StorySeenByTarget.with([target]))
            }
            None => Some(EngineLine::StorySeen.with([seers])),
            Some(_) if right.is_empty() => Some(EngineLine::StoryUnaware.with([target])),
            Some(_) => Some(EngineLine::StorySeenByOthers.with([seers, target])),
        };
        let grounds: Vec<_> = [deed].into_iter().chain(right).chain(unaware.copied()).collect();
        self.beats.extend(what.map(|what| Beat::remark(what, &grounds)));
        if let Some((event, claim)) =
            wrong.first().and_then(|event| Some((*event, Account::given_in(event)?)))
        {
            let what = [event.actor.into(), claim.clause(self.annals.world).into()];
            self.beats.push(Beat::remark(EngineLine::StoryMistook.with(what), &[event]));
        }
    }

    /// Whether an earlier event of the matter fits.
    fn came_before(&self, event: &Event, fits: impl Fn(&Event) -> bool) -> bool {
        self.matter.events.iter().take_while(|it| it.id < event.id).any(|it| fits(it))
    }

    fn victim_hears(&mut self, event: &'a Event, claim: Account) {
        let victim = self.matter.claim.target;
        let is_a_deed = !self.annals.world.rules().news[claim.news].is_presence();
        if is_a_deed && self.matter.deed.is_none() && !self.came_before(event, |_| true) {
            // Its action is quiet, or came before the journal began.
            self.weigh(claim);
            self.beats.push(Beat::of(event));
        } else if self.is_under_way()
            && shows_the_truth_to(victim, event)
            && is_telling(event)
            && !self
                .came_before(event, |it| shows_the_truth_to(victim, it) || self.plot.is_outcome(it))
        {
            let what = EngineLine::StoryVictimHeard.with([victim.into(), event.actor.into()]);
            self.beats.push(Beat { detail: Some(event.topic), ..Beat::saying(what, &[event]) });
        }
    }

    /// Each new thing that the one who is followed comes to know of the matter.
    fn finding_out(&mut self, event: &'a Event, claim: Account) {
        let says_as_much = |old: Account| {
            old.news == claim.news && (old.actor == claim.actor || claim.actor == EntityId::NOBODY)
        };
        let is_old = |it: &Event| {
            Account::given_in(it).or(self.annals.news_in(it)).is_some_and(says_as_much)
        };
        let is_own_word = is_telling(event) && Some(event.actor) == self.annals.follower;
        // That some lie was told means nothing to one who never heard it.
        let is_the_lie =
            |it: &Event| Account::given_in(it).is_some_and(|it| it.actor == claim.target);
        let is_idle = claim.news == NewsId::LIE
            && Some(claim.target) != self.annals.follower
            && !self.came_before(event, is_the_lie);
        if !is_own_word && !is_idle && !self.came_before(event, is_old) {
            self.weigh(claim);
            self.beats.push(Beat::of(event));
        }
    }

    fn lie(&mut self, event: &'a Event, claim: Account) {
        let is_same = |it: &Event| {
            (it.kind, it.actor) == (event.kind, event.actor)
                && Account::given_in(it).is_some_and(|it| it.actor == claim.actor)
        };
        if self.came_before(event, is_same) {
            return;
        }
        let (all, world) = (self.all(is_same), self.annals.world);
        let listeners = people(all.iter().map(|it| it.target));
        let what = [event.actor.into(), listeners, claim.clause(self.annals.world).into()];
        let label = event.motive.and_then(|lie| world.rules().lies[lie].label.as_ref());
        let aim = label.map(|label| label.fill(&world.truth(event.actor), &[event.actor.value()]));
        let is_first = !self.is_under_way();
        self.beats.push(
            Beat::saying(EngineLine::StoryLied.with(what), &all).led_by(aim.map(Lead::Wanting)),
        );
        self.weight = self.weight.saturating_add(LIE_WEIGHT);
        match self.matter.deed {
            Some(deed) if is_first && !claim.is_true => {
                let truth = self.matter.claim.clause(self.annals.world).into();
                self.beats.push(Beat::remark(EngineLine::StoryInTruth.with([truth]), &[deed]));
            }
            Some(deed) if claim.is_true && claim.actor == self.matter.claim.actor => {
                self.beats.push(Beat::remark(EngineLine::StoryLuckyLie.with([]), &[event, deed]));
            }
            None if claim.about == event.id => {
                self.beats.push(Beat::remark(EngineLine::StoryMadeUp.with([]), &[event]));
            }
            _ => {}
        }
    }

    fn exposure(&mut self, event: &'a Event) {
        if self.annals.follower.is_some() {
            self.weight = self.weight.saturating_add(LIE_WEIGHT);
            return self.beats.push(Beat::of(event));
        }
        let is_the_lie = |it: &Event| it.kind == EventKind::Lied && it.actor == event.target;
        if self.all(is_the_lie).iter().any(|lie| self.has_told(lie)) {
            let all = self.all(|it| (it.kind, it.target) == (event.kind, event.target));
            let what = [people(all.iter().map(|it| it.actor)), event.target.into()];
            self.beats.push(Beat::saying(EngineLine::StorySawThrough.with(what), &all));
        }
    }

    fn response(&mut self, event: &'a Event) {
        let aim = |event| self.annals.decision(event).map(|it| (it.actor, it.topic, it.target));
        let leads_on = |later: &&'a Event| {
            let is_a_later_step = later.id > event.id && later.topic != event.topic;
            is_a_later_step && later.kind == EventKind::Did && aim(later) == aim(event)
        };
        let is_in_arc = self.plot.arcs_of(event).next().is_some();
        if aim(event).is_some() && !is_in_arc && self.scene.events.iter().any(leads_on) {
            return;
        }
        if !self.plot.is_outcome(event) {
            return self.detail(event);
        }
        let (is_first, told) = (!self.is_under_way(), self.beats.len());
        let lead = self.give_reason(event, is_first);
        let names_the_matter = self.beats.len() > told;
        self.beats.push(Beat::of(event).led_by(lead));
        if event.kind == EventKind::Died {
            self.weight = self.weight.max(DEATH_WEIGHT);
        } else if self.annals.is_response(event) {
            self.weigh(self.matter.claim);
            self.weight = self.weight.saturating_add(OUTCOME_WEIGHT);
        }
        let Account { actor, target, .. } = self.matter.claim;
        let is_between_them =
            [actor, target].iter().all(|it| [event.actor, event.target].contains(it));
        if is_first && !names_the_matter && (is_between_them || event.target == actor) {
            self.recall(self.matter);
        }
    }

    /// Tells what was heard that led to a response, or else gives a few words to open it with.
    fn give_reason(&mut self, event: &'a Event, is_first: bool) -> Option<Lead> {
        let prompt = self.plot.prompt(self.annals, event).filter(|it| {
            self.annals.is_response(event) && self.plot.matter_of(it.id) == Some(self.scene.matter)
        });
        let Some((prompt, claim)) = prompt.and_then(|it| Some((it, Account::given_in(it)?))) else {
            return aim_of(self.annals, event)
                .filter(|_| is_first && event.kind == EventKind::Did)
                .filter(|aim| can_lead(self.annals.world.rules(), aim, &event.phrase, event.actor))
                .map(Lead::Wanting);
        };
        let is_hearsay = is_telling(prompt) && prompt.target == event.patron();
        let reason = match prompt.kind {
            EventKind::Exposed | EventKind::Doubted => prompt.phrase.clone(),
            _ if !claim.is_true => {
                let what = claim.clause(self.annals.world).into();
                EngineLine::StoryMisled.with([event.patron().into(), what])
            }
            _ if is_hearsay && !is_first && claim.actor == event.target => {
                return Some(Lead::OnWord(prompt.actor));
            }
            EventKind::Told if is_hearsay => prompt.phrase.clone(),
            EventKind::Inferred if claim.actor != EntityId::NOBODY => prompt.phrase.clone(),
            _ => return None,
        };
        let is_said = |beat: &Beat| {
            beat.what == reason
                || (claim.is_true && beat.events.contains(&prompt.id) && beat.detail.is_none())
        };
        if !self.beats.iter().any(is_said) {
            self.beats.push(Beat::saying(reason, &[event, prompt]));
        }
        None
    }

    /// The same thing done to several people is one sentence.
    fn detail(&mut self, event: &'a Event) {
        if !self.is_under_way() {
            return;
        }
        let is_same = |it: &Event| {
            (it.kind, it.topic, it.actor) == (event.kind, event.topic, event.actor)
                && replacing(&it.phrase, it.target, &event.target.into()).arguments
                    == event.phrase.arguments
        };
        let all = self.all(is_same);
        let what = replacing(&event.phrase, event.target, &people(all.iter().map(|it| it.target)));
        self.beats.push(Beat { detail: Some(event.topic), ..Beat::saying(what, &all) });
    }
}
