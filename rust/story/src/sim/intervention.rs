//! A player's hand in the story: taking and moving objects, and giving advice.

use std::sync::Arc;

use super::{Rejected, Simulation};
use crate::mind::{Belief, Casting};
use crate::rules::{
    AdviceId, EngineLine, EntityId, EventKind, Fact, PropertyId, Role, Topic, TypeId, Word,
    plain_words,
};
use crate::world::{Event, Source, outcome};

/// Longer text is not advice, and would be slow to match.
const MOST_WORDS: usize = 40;
const MOST_SUGGESTIONS: usize = 3;

/// A piece of advice with its roles filled, by name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Counsel {
    /// Which advice.
    pub advice: AdviceId,
    /// Whom and what it names. Roles that are left out are filled with the best candidates.
    pub roles: Vec<(String, EntityId)>,
}

impl Simulation {
    /// Takes an object out of everyone's sight and reach, or puts it at a place. Nobody is told.
    pub fn move_object(&mut self, object: EntityId, to: Option<EntityId>) -> Result<(), Rejected> {
        for (id, of) in
            [(object, TypeId::OBJECT)].into_iter().chain(to.map(|to| (to, TypeId::PLACE)))
        {
            self.world.lookup(self.world.key(id), of)?;
        }
        let phrase = match to {
            Some(place) => EngineLine::Moved.with([object.into(), place.into()]),
            None => EngineLine::Taken.with([object.into()]),
        };
        self.world.take_offstage(object);
        self.world.write(Fact::of(object, PropertyId::PLACE), to.unwrap_or_default().value());
        self.happen(Event::new(
            EventKind::Intervened,
            Topic::None,
            [EntityId::NOBODY, object],
            phrase,
        ));
        Ok(())
    }

    /// Matches typed text against the storyworld's phrases. Failing that, gives the nearest ones.
    pub fn understand(&self, text: &str) -> Result<Counsel, Vec<String>> {
        let mut words = plain_words(text);
        words.truncate(MOST_WORDS + 1);
        let advice = &self.rules().advice;
        let understood =
            advice.iter().filter(|_| words.len() <= MOST_WORDS).find_map(|(id, rule)| {
                let roles =
                    rule.phrases.iter().find_map(|phrase| self.match_phrase(id, phrase, &words))?;
                Some(Counsel { advice: id, roles })
            });
        understood.ok_or_else(|| {
            let typed = words.join(" ");
            let mut phrases: Vec<_> = advice.iter().flat_map(|(_, rule)| rule.phrases()).collect();
            phrases.sort_by(|a, b| {
                strsim::sorensen_dice(&typed, b).total_cmp(&strsim::sorensen_dice(&typed, a))
            });
            phrases.truncate(MOST_SUGGESTIONS);
            phrases
        })
    }

    fn match_phrase(
        &self,
        advice: AdviceId,
        phrase: &[Word],
        words: &[String],
    ) -> Option<Vec<(String, EntityId)>> {
        match phrase.split_first() {
            None => words.is_empty().then(Vec::new),
            Some((Word::Plain(word), rest)) => {
                self.match_phrase(advice, rest, words.strip_prefix(std::slice::from_ref(word))?)
            }
            Some((Word::Role(role), rest)) => (1..=words.len()).find_map(|length| {
                let role = &self.rules().advice[advice].roles[*role];
                let entity = self.entity_called(&words[..length], role.of)?;
                let mut roles = self.match_phrase(advice, rest, &words[length..])?;
                roles.push((role.name.clone(), entity));
                Some(roles)
            }),
        }
    }

    /// By its id or its name. A name of several words may be given without its first, such as "the".
    fn entity_called(&self, words: &[String], of: TypeId) -> Option<EntityId> {
        let is_called = |exactly: bool, &id: &EntityId| {
            let name = plain_words(self.world.name(id));
            if exactly {
                name == words || plain_words(self.world.key(id)) == words
            } else {
                name.get(1..) == Some(words)
            }
        };
        [true, false].into_iter().find_map(|exactly| {
            self.world.all(of).iter().copied().find(|id| is_called(exactly, id))
        })
    }

    /// Gives a character advice. Returns whether it was heeded.
    pub fn advise(
        &mut self,
        who: EntityId,
        counsel: &Counsel,
        adviser: Option<EntityId>,
    ) -> Result<bool, Rejected> {
        let (rules, adviser) = (Arc::clone(self.rules()), adviser.unwrap_or_default());
        let rule = &rules.advice[counsel.advice];
        let given = counsel
            .roles
            .iter()
            .map(|(role, entity)| Ok((self.role_for(&rule.roles, role, *entity)?, *entity)));
        let given = given.collect::<Result<Vec<_>, String>>()?;
        let view = self.living(who)?.mind.view(&self.world);
        let cast = Casting::new(view)
            .given(&given)
            .casts(&rule.roles, &[who.value(), adviser.value()])
            .into_iter()
            .next();
        let slots = cast.ok_or_else(|| {
            Rejected::NotNow("nobody and nothing suits the advice's roles".into())
        })?;
        let changes =
            outcome(&rule.effects, &self.world.truth(who), &slots).imposed(&self.world).ok();
        let changes =
            changes.filter(|_| rule.when.as_ref().is_none_or(|when| when.holds(&view, &slots)));
        let told = outcome(&rule.informs, &view, &slots);
        let told: Vec<_> = told.facts().map(|fact| (fact, told.after(&view, fact))).collect();

        let line = if changes.is_some() { EngineLine::Advised } else { EngineLine::AdviceIgnored };
        let phrase = line.with([who.into(), rule.label.fill(&view, &slots).into()]);
        let event =
            Event::new(EventKind::Advised, Topic::Advice(counsel.advice), [adviser, who], phrase);
        let Some(changes) = changes else {
            self.happen(event);
            return Ok(false);
        };
        self.world.commit(&changes);
        let (cause, now) = (Some(self.happen(event)), self.world.tick());
        for (fact, value) in told {
            let Some(mind) = self.people.mind_mut(who) else { break };
            let property = &rules.properties[fact.property];
            let belief = Belief::new(
                &rules,
                fact,
                value.clamp(property.min, property.max),
                Source::Told(adviser),
                now,
            );
            mind.beliefs.facts.retain(|old| old.fact != fact);
            mind.beliefs.learn(Belief { cause, ..belief }, &self.world);
        }
        if let Some(goal) = rule.goal {
            let filled = |role: &Role| (role.name.clone(), EntityId::from_value(slots[role.slot]));
            self.urge(who, goal, rule.roles.iter().map(filled).collect())?;
        }
        self.rouse(who);
        Ok(true)
    }
}
