//! An event as named fields, the same for JSON lines and for scripts.

use std::collections::BTreeMap;

use serde::Serialize;

use super::{Claim, Event, World};
use crate::rules::{DatePart, EntityId, ONE, Tick, Topic, Value};

/// An event with its ids spelt out. Fields that do not apply are left out when it is serialised.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Record {
    /// The event's number.
    pub id: u64,
    /// Its tick.
    pub tick: Tick,
    /// Its day, from 1.
    pub day: u64,
    /// Its day of the season, if the calendar has seasons.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub date: Option<u64>,
    /// Its time of day, as `06:30`.
    pub time: String,
    /// What sort of thing it was.
    pub kind: &'static str,
    /// The numbers of the events that led to it.
    pub causes: Vec<u64>,
    /// The event in words.
    pub text: String,
    /// The translation key of its line.
    pub key: String,
    /// For what was seen, told or seen through, the account.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub claim: Option<ClaimRecord>,
    /// Its figure in thousandths, or 0.
    #[serde(skip_serializing_if = "is_zero", serialize_with = "as_number")]
    pub amount: Value,
    /// For an action, the name of each role and who filled it.
    #[serde(skip_serializing_if = "Vec::is_empty", serialize_with = "as_map")]
    pub roles: Vec<(String, String)>,
    /// Whether it is too routine to belong in a story.
    pub quiet: bool,
    /// Whichever apply of `actor`, `action`, `target`, `patron`, `errand`, `goal`, `quest`,
    /// `reply`, `upkeep`, `news`, `advice`, `ending`, `arc`, `motive`, `place`, `weekday` and `season`.
    #[serde(flatten, serialize_with = "as_map")]
    pub names: Vec<(&'static str, String)>,
}

/// An account of an event, with its ids spelt out. It does not say whether it is true.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct ClaimRecord {
    /// The number of the event that it is an account of.
    pub about: u64,
    /// The name of the news.
    pub news: String,
    /// Who is said to have done it, or nothing if that is not known.
    pub actor: String,
    /// To whom.
    pub target: String,
    /// Where.
    pub place: String,
    /// On which day.
    pub day: u64,
    /// At what time of day, as `21:30`. For a stay, or a time that is not known exactly, the earliest.
    pub time: String,
    /// The latest, which is the same for an exact time.
    pub until: String,
    /// Whether its actor is said to have had no company.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub alone: bool,
    /// Who is said to have filled each of the action's roles, or nothing if that is not known.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub roles: BTreeMap<String, String>,
    /// Its figure in thousandths, or 0.
    #[serde(skip_serializing_if = "is_zero", serialize_with = "as_number")]
    pub amount: Value,
    /// On whose word it rests.
    pub witness: String,
    /// The account as a sentence, with no full stop.
    pub text: String,
    /// The translation key of its line.
    pub key: String,
}

fn is_zero(amount: &Value) -> bool {
    *amount == 0
}

fn as_number<S: serde::Serializer>(amount: &Value, serializer: S) -> Result<S::Ok, S::Error> {
    match amount % ONE {
        0 => serializer.serialize_i64(amount / ONE),
        _ => serializer.serialize_f64(*amount as f64 / ONE as f64),
    }
}

fn as_map<S: serde::Serializer>(
    pairs: &[(impl Serialize, String)],
    serializer: S,
) -> Result<S::Ok, S::Error> {
    serializer.collect_map(pairs.iter().map(|(name, value)| (name, value)))
}

impl World {
    /// Spells an account out.
    pub fn claim_record(&self, claim: &Claim) -> ClaimRecord {
        let phrase = claim.phrase(&self.truth(claim.witness), claim.witness);
        let [actor, target, place, witness] =
            [claim.actor, claim.target, claim.place, claim.witness]
                .map(|id| self.key(id).to_owned());
        ClaimRecord {
            about: claim.about.0,
            amount: claim.amount,
            news: self.rules.news.name(claim.news).to_owned(),
            day: self.rules.clock.day(claim.tick),
            time: self.rules.clock.time_of_day(claim.tick),
            until: self.rules.clock.time_of_day(claim.until(self.tick)),
            alone: claim.is_alone(),
            roles: claim
                .roles(&self.rules)
                .map(|(name, id)| (name.into(), self.key(id).into()))
                .collect(),
            text: self.sentence(&phrase),
            key: self.rules.line_key(&phrase).to_owned(),
            actor,
            target,
            place,
            witness,
        }
    }

    /// Spells an event out.
    pub fn record(&self, event: &Event) -> Record {
        let rules = &self.rules;
        let topic = match event.topic {
            Topic::None => ("", ""),
            Topic::Action(id) => ("action", rules.actions.name(id)),
            Topic::Goal(id) => ("goal", rules.goals.name(id)),
            Topic::Quest(id) => ("quest", rules.quests.name(id)),
            Topic::Reply(id) => ("reply", rules.replies.name(id)),
            Topic::Advice(id) => ("advice", rules.advice.name(id)),
            Topic::Ending(id) => ("ending", rules.endings.name(id)),
            Topic::Arc(id) => ("arc", rules.arcs.name(id)),
            Topic::Inference(id) => ("inference", rules.inferences.name(id)),
            Topic::Beat(id) => ("beat", rules.beats.name(id)),
            Topic::News(id) => ("news", rules.news.name(id)),
            Topic::Upkeep(id) => ("upkeep", rules.upkeep.name(id)),
        };
        let patron = if event.patron() == event.actor { EntityId::NOBODY } else { event.patron() };
        let errand =
            event.bound_action.as_ref().and_then(|bound_action| bound_action.errand.as_ref());
        let day = rules.clock.day(event.tick);
        let roles = event.bound_action.iter().flat_map(|it| it.roles(rules));
        let names = [
            ("actor", self.key(event.actor)),
            topic,
            ("target", self.key(event.target)),
            ("patron", self.key(patron)),
            ("errand", errand.map_or("", |job| rules.actions.name(job.action))),
            ("motive", event.motive.map_or("", |lie| rules.lies.name(lie))),
            ("place", self.key(event.place)),
            ("weekday", rules.calendar.weekday(day).unwrap_or_default()),
            ("season", rules.calendar.season(day).unwrap_or_default()),
        ];
        Record {
            id: event.id.0,
            tick: event.tick,
            day,
            date: rules.calendar.part(DatePart::Date, day),
            roles: roles.map(|(role, id)| (role.to_owned(), self.key(id).to_owned())).collect(),
            time: rules.clock.time_of_day(event.tick),
            kind: event.kind.name(),
            causes: event.causes.iter().map(|cause| cause.0).collect(),
            text: self.sentence(&event.phrase),
            key: rules.line_key(&event.phrase).to_owned(),
            claim: event.claim.as_ref().map(|claim| self.claim_record(claim)),
            amount: event.amount,
            quiet: event.quiet,
            names: names
                .into_iter()
                .filter(|(_, name)| !name.is_empty())
                .map(|(field, name)| (field, name.to_owned()))
                .collect(),
        }
    }
}
