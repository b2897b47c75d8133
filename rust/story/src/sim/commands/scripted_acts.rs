//! What a script can have one character do, with the calls that a game has.

use crate::rules::{EntityId, ONE, TypeId, Value, parse_number};
use crate::sim::arguments::filled_roles;
use crate::sim::{Allegation, Newcomer, Question, Rejected, Simulation};
use crate::source::{Cue, Problem, Problems, Script, Text, Verb, folded};

#[derive(Clone, Debug)]
pub(super) enum Act {
    Perform(String, Vec<(String, EntityId)>),
    Ask(EntityId, Question),
    /// Of whom, about whom or else about all the others, and between which hours.
    AskWhereabouts(EntityId, EntityId, [Value; 2]),
    Confront(EntityId),
    /// To whom, unless it is examined.
    Show(Option<EntityId>, EntityId),
    Accuse(EntityId, String),
}

impl Simulation {
    /// Brings in each of the storyworld's players that a script gives something to do.
    pub fn join_players_of(&mut self, script: &Script) -> Result<(), Problems> {
        for Cue { subject, .. } in &script.0 {
            let declared = &self.rules().declared;
            let is_player =
                declared.find(subject).is_some_and(|id| declared[id].is(TypeId::PLAYER));
            if is_player && self.story.world.lookup(subject, TypeId::CHARACTER).is_err() {
                self.join(&Newcomer::new(TypeId::PLAYER, Some(subject)))?;
            }
        }
        Ok(())
    }

    pub(super) fn read_act(&self, cue: &Cue) -> Result<Act, Problem> {
        let (world, rules) = (&self.story.world, self.rules());
        let find = |id: &Text, of| world.lookup(id, of).map_err(|why| Problem::in_text(id, why));
        let person = |id: &Text| find(id, TypeId::CHARACTER);
        Ok(match (cue.verb, &cue.words()[..]) {
            (Verb::Perform, [action, roles @ ..]) => {
                let id = rules.actions.resolve("action", action)?;
                let role = |word: &Text| {
                    let (name, filler) = word.split_once('=').unwrap_or(("target", word));
                    let filler = world.lookup(filler, TypeId::THING);
                    let filled = filler.and_then(|it| {
                        filled_roles(world, &rules.actions[id].roles, &[(name, it)])
                    });
                    filled.map_err(|why| Problem::in_text(word, why))
                };
                let roles: Result<Vec<_>, _> = roles.iter().map(role).collect();
                Act::Perform(action.to_string(), roles?.concat())
            }
            (Verb::Ask, [who]) => Act::Ask(person(who)?, Question::News),
            (Verb::Ask, [who, form, subject]) => match folded(form).as_str() {
                "about" => Act::Ask(person(who)?, Question::Person(find(subject, TypeId::THING)?)),
                "where" => Act::AskWhereabouts(person(who)?, person(who)?, hours(subject)?),
                "who" => Act::AskWhereabouts(person(who)?, EntityId::NOBODY, hours(subject)?),
                _ => return Err(cue.misused()),
            },
            (Verb::Confront, [who]) => Act::Confront(person(who)?),
            (Verb::Examine, [thing]) => Act::Show(None, find(thing, TypeId::THING)?),
            (Verb::Show, [viewer, thing]) => {
                Act::Show(Some(person(viewer)?), find(thing, TypeId::THING)?)
            }
            (Verb::Accuse, [who, news]) => {
                rules.knowledge.news.resolve("news", news)?;
                Act::Accuse(person(who)?, news.to_string())
            }
            _ => return Err(cue.misused()),
        })
    }

    pub(super) fn act(&mut self, who: EntityId, act: &Act) -> Result<(), Rejected> {
        let answers = match act {
            Act::Perform(action, roles) => {
                let roles: Vec<_> = roles.iter().map(|(name, id)| (name.as_str(), *id)).collect();
                return self.perform(who, action, &roles).map(drop);
            }
            Act::Ask(other, question) => self.ask(*other, who, *question, false)?.len(),
            Act::AskWhereabouts(other, person, hours) => {
                let question = Question::Whereabouts(*person, self.last_time_between(*hours));
                self.ask(*other, who, question, false)?.len()
            }
            Act::Confront(other) => self.confront(*other, who, None)?.len(),
            Act::Show(viewer, thing) => self.show(who, viewer.unwrap_or(who), *thing)?.len(),
            Act::Accuse(other, news) => {
                let unknown = || {
                    Rejected::NotNow(format!(
                        "`{}` knows of no `{news}`",
                        self.story.world.key(who)
                    ))
                };
                let about = self.latest_known(who, news)?.ok_or_else(unknown)?.about;
                return self.accuse(who, &Allegation::Blame(about, *other)).map(drop);
            }
        };
        if answers == 0 { Err(Rejected::NotNow("nothing came of this".into())) } else { Ok(()) }
    }
}

/// `21`, `21:30`, or two of those with `-` between.
fn hours(text: &Text) -> Result<[Value; 2], Problem> {
    let hour = |time: &str| {
        let (hours, minutes) = time.split_once(':').unwrap_or((time, "0"));
        let (hours, minutes) = (parse_number(hours).ok()?, parse_number(minutes).ok()?);
        ((0..=24 * ONE).contains(&hours) && (0..60 * ONE).contains(&minutes))
            .then(|| hours + minutes / 60)
    };
    let (from, until) = text.split_once('-').unwrap_or((text, text));
    let mistake = || Problem::in_text(text, "write a time of day, such as `21:30` or `21-22`");
    hour(from).zip(hour(until)).map(<[Value; 2]>::from).ok_or_else(mistake)
}
