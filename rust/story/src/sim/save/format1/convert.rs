//! The converter: what each record of format 1 is today.
//!
//! A record `keeps` some fields as they are, `renames` or `drops` others, and `adds` those that are
//! new or reshaped. An added value is anything that serialises as today's field does. It may use any of
//! the old fields, which are references.
//!
//! ```text
//! Rest {
//!     keeps goal, until;
//!     drops budget_spent, seconds;
//!     adds failures = 0, reason = if *budget_spent { "Budget" } else { "NoPlan" };
//! }
//! ```
//!
//! Ids, enums and other wrappers derive `Serialize`, and so pass as they are.

use serde::ser::{Serialize, SerializeMap, Serializer};

use super::{beliefs::*, events::*, ids::*, minds::*, quests::*, simulation::*, world::*};
use crate::mind::{NoiseState, Planning};
use crate::rules::NO_HEIGHT;
use crate::world::{Departures, Ground, Reservations, Touched};

/// Has each record serialise in today's shape. One that leaves a field unmentioned does not compile.
macro_rules! convert {
    ($($record:ident {
        $(keeps $($kept:ident),+;)?
        $(renames $($old:ident to $new:ident),+;)?
        $(drops $($dropped:ident),+;)?
        $(adds $($added:ident = $value:expr),+;)?
    })*) => {$(
        impl Serialize for $record {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                let Self { $($($kept,)+)? $($($old,)+)? $($($dropped,)+)? } = self;
                $($(let _ = $dropped;)+)?
                let mut today = serializer.serialize_map(None)?;
                $($(today.serialize_entry(stringify!($kept), $kept)?;)+)?
                $($(today.serialize_entry(stringify!($new), $old)?;)+)?
                $($(today.serialize_entry(stringify!($added), &$value)?;)+)?
                today.end()
            }
        }
    )*};
}

convert! {
    Scene {
        keeps message_log, node_paths, furnished;
        adds placed = Vec::<()>::new(), spawned = Vec::<()>::new(), layout = Vec::<()>::new(),
            briefly_held = Vec::<()>::new(), player_levels = Vec::<()>::new(),
            facings = Vec::<()>::new(), spots = Vec::<()>::new();
    }
    Step {
        keeps id, label, began, ends, destination, is_claimed, awaiting, is_planned, causes,
            then, witnesses;
        renames deed to bound_action;
        adds paused_at = None::<u64>, crossing = None::<()>, chase = None::<()>;
    }
    Agenda { keeps in_order, alarms; }
    Budget { keeps nodes_per_search, nodes_per_tick; }
    Statistics { keeps decisions, searches, plans, nodes, steps, rumours, longest_wait; }
    Post { keeps waiting, player_timeout; }
    Message { keeps sender, receiver, contents, place, tick; }
    Unmatched { keeps facts, newcomers, drift_due, tries; }

    Mind {
        keeps me, goals, actions, intention, beliefs, memories, errand, sent, urged,
            urged_roles, given, networks, planners, default_planner, entrusted, resting, content,
            stream;
        drops wandered;
        adds planning = Planning::default(), outsets = Vec::<()>::new(),
            noise = NoiseState { wandered: *wandered, drawings: None }, urged_binding = None::<()>,
            orders = Vec::<()>::new(), shift = None::<()>;
    }
    Aim { keeps goal, slots; }
    Intention {
        keeps plan, priority, is_subtask, causes, walks, searched;
        renames aim to bound_goal;
        // Its goal may have been taken up for what its own steps have since ended.
        adds extent = "Whole", is_committed = true;
    }
    Given { keeps goal, roles, is_from_pattern; }
    Rest {
        keeps goal, budget_spent, seconds, until;
    }
    Errand { keeps patron, job, succeeded, owed, priority, cause, not_before, until; }
    Sent { keeps friend, job, rest, until; }
    Network { keeps causes, stack; renames aim to bound_goal; }
    Frame { keeps task, slots, tried, next, repair; adds set_aside = Vec::<()>::new(); }
    Repair { keeps failed, is_patient, since, busy_until; renames aim to bound_goal; }
    Lcg64Xsh32 { keeps state, increment; }

    Beliefs { keeps facts, illusions, misconceived, setbacks; adds ready_at = Vec::<()>::new(); }
    Belief { keeps fact, value, source, tick, confidence, cause, point, until; }
    Setback { keeps action, target, until; }
    Memory {
        keeps claim, source, tick, confidence, credence, hops, cause, importance, effects;
        adds pressed = 0;
    }
    Noises { keeps omission, divergence; }

    Quest {
        keeps id, rule, state, giver, player, receiver, deadline, reward, title, request, reason,
            failure, routes, slots, inquiry, steps_taken, closed, was_met, was_ready,
            rival, reroute_at, is_in_doubt, cause;
        renames is_deed_done to is_action_done;
        adds counts = Vec::<i64>::new();
    }
    Route { keeps legs; }
    Inquiry { keeps claim, judge, is_settled, asked, tried; }
    Lately { keeps rule, giver, story, until; }
    PlayerModel { keeps personalisation, actions; }
    Experience { keeps succeeded, failed; }

    Chronicle {
        keeps count, kept;
        drops events, archive;
        adds events = Vec::from_iter(events.values()), archive = Vec::from_iter(archive),
            journal = None::<()>, pruning = None::<()>;
    }
    Event {
        keeps id, tick, kind, topic, actor, target, place, claim, motive, causes, phrase, quiet;
        renames deed to bound_action;
        adds amount = 0;
    }
    Deed { keeps action, slots, errand, is_closing; }
    Claim {
        keeps about, news, actor, target, place, tick, witness, real_actor;
        drops lie;
        adds amount = 0, lie = lie.as_ref().unwrap_or(&EventId(0)), version = 0,
            is_distorted = false, extras = None::<()>;
    }
    Phrase { keeps line, arguments; adds saying = 0; }
    Sifter { keeps threads, highlights; }
    Thread { keeps arc, cast, events, until; }

    World {
        keeps seed, tick, entities, vacant, unnamed, awaited, settlements;
        adds departures = Departures::default(), reservations = Reservations::default(),
            pending_fates = Vec::<()>::new(), ground = Ground::default();
    }
    Entity {
        keeps id, key, name, types, stereotype, present, facts, relations, point, journey, anchor;
        // It does not say what play has changed, so every value is kept.
        adds remainders = Vec::<()>::new(), touched = Touched::all(facts.len()), voice = None::<()>;
    }
    Point { keeps x, y, zone; adds height = NO_HEIGHT; }
    Site { keeps place, point; }
    Journey { keeps to, since, arrives; adds bound_for = Some(to); }
    Awaited { keeps subject, relation, value, origin; }
    Settlements { keeps tiling, counterparts; }
    Tiling { keeps corner, size; }

    StepId { keeps actor, number; }
    Fact { keeps subject, property, toward; }
}
