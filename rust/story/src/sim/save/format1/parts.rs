//! Deals format 1's whole story, and its one record for each character, out to today's parts.

use ciborium::value::Error;
use ciborium::{Value as Cbor, cbor};
use serde::Serialize;

use super::simulation::{Person, Simulation};
use crate::sim::thinking::Stalls;

pub(super) fn of(old: &Simulation) -> Result<Cbor, Error> {
    let story = cbor!({
        "world" => old.world,
        "minds" => {
            "all" => table(old, |person| cbor!(person.mind))?,
            "default_planner" => old.default_planner,
        },
        "steps" => {
            "activities" => table(old, activity)?,
            "agenda" => old.agenda,
            "gatherings" => { "by_host" => {}, "hosts" => {} },
            "in_use" => Vec::from_iter(&old.in_use),
            "at_work" => [],
            "offstage" => [],
            "chasers" => [],
            "begun" => old.steps_begun,
        },
        "senses" => {
            "noises" => old.noises,
            "watchers" => map(old, |person| person.watchers.as_ref())?,
            "sights" => {},
            "hearing" => {},
            "last_seen" => {},
            "demises" => map(old, |person| person.demise.as_ref())?,
        },
        "traces" => {},
        "conclusions" => {},
        "beats" => { "played" => [], "gifts" => [] },
        "history" => {
            "chronicle" => old.chronicle,
            "statistics" => old.thinking.statistics,
            "sifter" => old.sifter,
            "last_changed" => old.last_changed,
            "first_to_react" => [],
        },
        "quest_log" => {
            "open_quests" => old.quests,
            "habits" => map(old, |person| person.habits.as_ref())?,
        },
        "unmatched" => old.unmatched,
        "ending" => old.ending,
    })?;
    cbor!({
        "story" => story,
        "gossip" => { "ready_at" => map(old, |person| Some(person.gossips_from))? },
        "messages" => old.post,
        "quests" => {
            "offered" => old.quests_offered,
            "cooldowns" => old.quests_lately,
            "route_searches" => [],
            "ended" => [],
            "offers_from" => map(old, |person| Some(person.offers_from))?,
            "states" => map(old, |person| Some(&person.quest_states))?,
        },
        "thinking" => {
            "budget" => old.thinking.budget,
            "debt" => old.thinking.debt,
            "queue" => old.thinking.queue,
            "pondering" => [],
            "turn" => old.turn,
            "catch_ups_left" => None::<u8>,
        },
        "stalls" => Stalls::default(),
        "upkeep" => [],
    })
}

fn activity(person: &Person) -> Result<Cbor, Error> {
    // The queue to think says the same.
    let _ = person.queued;
    cbor!({
        "id" => person.id,
        "step" => person.step,
        "held" => person.held,
        "paused" => false,
        "detained_by" => person.detained_by,
        "idle_spells" => person.idle_spells,
    })
}

fn table(
    old: &Simulation,
    part: impl Fn(&Person) -> Result<Cbor, Error>,
) -> Result<Vec<Option<Cbor>>, Error> {
    old.people.0.iter().map(|slot| slot.as_ref().map(&part).transpose()).collect()
}

fn map<'a, T: Serialize>(
    old: &'a Simulation,
    part: impl Fn(&'a Person) -> Option<T>,
) -> Result<Cbor, Error> {
    let parts =
        old.people.0.iter().flatten().filter_map(|person| Some((&person.id, part(person)?)));
    let pairs = parts.map(|(id, part)| Ok((Cbor::serialized(id)?, Cbor::serialized(&part)?)));
    pairs.collect::<Result<_, _>>().map(Cbor::Map)
}
