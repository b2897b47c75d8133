//! Rumours, beliefs and explanations as dictionaries.

use godot::prelude::*;
use wagtongue_story::{
    BeliefReason, Claim, ClaimRecord, EntityId, EventId, Explanation, Memory, Rejection,
    Simulation, Source,
};

use super::{packed, values};

/// What is said to have happened, and on whose word.
pub fn claim(record: &ClaimRecord) -> VarDictionary {
    let mut roles = VarDictionary::new();
    record.roles.iter().for_each(|(name, id)| roles.set(name.as_str(), id.as_str()));
    vdict! {
        "about" => record.about as i64,
        "news" => record.news.as_str(),
        "actor" => record.actor.as_str(),
        "target" => record.target.as_str(),
        "place" => record.place.as_str(),
        "day" => record.day as i64,
        "time" => record.time.as_str(),
        "until" => record.until.as_str(),
        "alone" => record.alone,
        "roles" => &roles,
        "amount" => values::to_float(record.amount),
        "text" => record.text.as_str(),
        "key" => record.key.as_str(),
        "witness" => record.witness.as_str(),
    }
}

/// An account as one character holds it.
pub fn rumour(simulation: &Simulation, holder: EntityId, memory: &Memory) -> VarDictionary {
    let mut fields = weighed(simulation, holder, &memory.claim, memory.source);
    fields.set("tick", memory.tick as i64);
    fields.set("hops", i64::from(memory.hops));
    fields.set("cause", memory.cause.0 as i64);
    fields.set("confidence", values::to_float(memory.confidence));
    fields
}

/// An account that has just been told. One that the listener had no use for carries no weight.
pub fn answer(
    simulation: &Simulation,
    [teller, listener]: [EntityId; 2],
    told: &Claim,
) -> VarDictionary {
    let is_it = |held: &&Memory| held.claim.agrees_with(told) && held.claim.witness == told.witness;
    if let Some(memory) = memories(simulation, listener).iter().rfind(is_it) {
        return rumour(simulation, listener, memory);
    }
    let mut fields = weighed(simulation, listener, told, Source::Told(teller));
    fields.set("tick", simulation.world().tick() as i64);
    fields.set("hops", 0);
    fields.set("cause", EventId::NONE.0 as i64);
    fields.set("confidence", 0.0);
    fields
}

pub fn memories(simulation: &Simulation, holder: EntityId) -> &[Memory] {
    simulation.mind(holder).map_or(&[], |mind| mind.memories())
}

fn weighed(simulation: &Simulation, holder: EntityId, said: &Claim, from: Source) -> VarDictionary {
    let backs_it = |held: &Memory| held.claim.agrees_with(said) && simulation.accepts(holder, held);
    let mut fields = claim(&simulation.world().claim_record(said));
    fields.set("source", from.name());
    fields.set("began", said.tick as i64);
    fields.set("ended", said.until(simulation.world().tick()) as i64);
    fields.set("is_whereabouts", simulation.rules().news[said.news].is_presence());
    fields.set("teller", simulation.world().key(from.teller()));
    fields.set("believed", memories(simulation, holder).iter().any(backs_it));
    fields
}

pub fn beliefs(beliefs: &[BeliefReason]) -> Array<VarDictionary> {
    let fields = |belief: &BeliefReason| {
        vdict! {
            "text" => belief.text.as_str(),
            "source" => belief.source,
            "teller" => belief.teller.as_str(),
            "confidence" => belief.confidence,
            "tick" => belief.tick as i64,
            "cause" => belief.cause as i64,
        }
    };
    beliefs.iter().map(fields).collect()
}

pub fn explanation(explanation: &Explanation) -> VarDictionary {
    let rejections = |all: &[Rejection]| all.iter().map(rejection).collect::<Array<_>>();
    vdict! {
        "summary" => explanation.summary.as_str(),
        "goal" => explanation.goal.as_deref().unwrap_or_default(),
        "methods" => &packed(&explanation.methods),
        "plan" => &packed(&explanation.plan),
        "beliefs" => &beliefs(&explanation.beliefs),
        "is_partial" => explanation.is_partial,
        "reserved" => &packed(&explanation.reserved),
        "orders" => &packed(&explanation.orders),
        "rejected_goals" => &rejections(&explanation.rejected_goals),
        "rejected_actions" => &rejections(&explanation.rejected_actions),
    }
}

fn rejection(rejection: &Rejection) -> VarDictionary {
    let mut values = VarDictionary::new();
    for (read, value) in &rejection.values {
        values.set(read.as_str(), value.as_str());
    }
    vdict! {
        "name" => rejection.name.as_str(),
        "reason" => rejection.reason,
        "text" => rejection.text.as_str(),
        "values" => &values,
    }
}
