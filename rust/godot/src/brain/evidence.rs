//! How scripts have a brain question, confront, examine and unmask.

use godot::prelude::*;
use wagtongue_story::{EntityId, EventId, ONE, Question, Rejected, Value};

use super::NpcBrain;
use super::rumours::answer;
use crate::arguments::{self, entities};
use crate::joining;
use crate::script::{Someone, mistake, records, rumours};
use crate::stage::Stage;

#[godot_api(secondary)]
impl NpcBrain {
    /// "Where were you?" Has `asker` ask this character for its own whereabouts, or for those of
    /// `about`, between two hours of the day. Leave `until_hour` out for one moment. It needs
    /// `<news on="present">`, and answers as `ask` does.
    #[func(gd_self)]
    fn ask_where(
        this: Gd<Self>,
        asker: Variant,
        hour: f64,
        #[opt(default = -1.0)] until_hour: f64,
        #[opt(default = Someone::default())] about: Someone,
    ) -> Array<VarDictionary> {
        Self::ask(this, "NpcBrain.ask_where", |stage, who| {
            joining::join_pending();
            let person = entities::resolve_optional(stage, &about.0)?.unwrap_or(who);
            whereabouts(stage, [who, entities::resolve(stage, &asker)?, person], [hour, until_hour])
        })
    }

    /// "Who else was there?" The same for everyone but this character.
    #[func(gd_self)]
    fn ask_who(
        this: Gd<Self>,
        asker: Variant,
        hour: f64,
        #[opt(default = -1.0)] until_hour: f64,
    ) -> Array<VarDictionary> {
        Self::ask(this, "NpcBrain.ask_who", |stage, who| {
            joining::join_pending();
            let parties = [who, entities::resolve(stage, &asker)?, EntityId::NOBODY];
            whereabouts(stage, parties, [hour, until_hour])
        })
    }

    /// Has `asker` put to this character whatever contradicts its accounts, or one `rumour` of its.
    /// Each answer is the same again, a new lie or a confession. There are none if `asker` holds
    /// nothing against it.
    #[func(gd_self)]
    fn confront(
        this: Gd<Self>,
        asker: Variant,
        #[opt(default = Someone::default())] rumour: Someone,
    ) -> Array<VarDictionary> {
        Self::ask(this, "NpcBrain.confront", |stage, who| {
            joining::join_pending();
            let asker = entities::resolve(stage, &asker)?;
            let about: Option<EventId> = match arguments::rumours::question(stage, &rumour.0)? {
                Question::News => None,
                Question::Event(about) => Some(about),
                _ => return Err(mistake("give a rumour or an event's number, or nothing")),
            };
            stage.sync_bodies([who, asker]);
            stage.command(|simulation| {
                let answers = simulation.confront(who, asker, about)?;
                Ok(answers.iter().map(|said| answer(simulation, [who, asker], said)).collect())
            })
        })
    }

    /// Has this character read the traces on a thing, and returns them as rumours. A place is
    /// searched, with the objects and bodies in it. The game decides how near is near enough.
    #[func(gd_self)]
    fn examine(this: Gd<Self>, thing: Variant) -> Array<VarDictionary> {
        Self::ask(this, "NpcBrain.examine", |stage, who| {
            joining::join_pending();
            read_traces(stage, [who, who], &thing)
        })
    }

    /// Has this character show a thing to `viewer`, who reads its traces. Returns them as rumours.
    #[func(gd_self)]
    fn show_evidence(this: Gd<Self>, viewer: Variant, thing: Variant) -> Array<VarDictionary> {
        Self::ask(this, "NpcBrain.show_evidence", |stage, who| {
            joining::join_pending();
            read_traces(stage, [who, entities::resolve(stage, &viewer)?], &thing)
        })
    }

    /// The id of what this character is disguised as, or `""`.
    #[func(gd_self)]
    fn get_guise(this: Gd<Self>) -> GString {
        Self::look(this, "NpcBrain.get_guise", |stage, who| {
            stage.read(|it| it.world().key(it.guise_of(who).unwrap_or_default()).into())
        })
    }

    /// Has all who can see this character learn who is behind its guise. Returns whether it has one.
    #[func(gd_self)]
    fn unmask(this: Gd<Self>) -> bool {
        Self::ask(this, "NpcBrain.unmask", |stage, who| {
            stage.sync_bodies([who]);
            stage.command(|simulation| simulation.unmask(who))
        })
    }

    /// Each pair of rumours that it holds and that cannot both be true, as `first` and `second`.
    #[func(gd_self)]
    fn get_contradictions(this: Gd<Self>) -> Array<VarDictionary> {
        Self::look(this, "NpcBrain.get_contradictions", |stage, who| {
            stage.read(|simulation| {
                let pairs = simulation.contradictions(who).into_iter();
                let pairs = pairs.map(|pair| pair.map(|it| rumours::rumour(simulation, who, it)));
                pairs
                    .map(|[first, second]| vdict! { "first" => &first, "second" => &second })
                    .collect()
            })
        })
    }

    /// The `deduced` events of the storyworld's inferences that it still holds to, in order.
    #[func(gd_self)]
    fn get_conclusions(this: Gd<Self>) -> Array<VarDictionary> {
        Self::look(this, "NpcBrain.get_conclusions", |stage, who| {
            stage.read(|it| {
                it.conclusions(who).iter().map(|event| records::event(it.world(), event)).collect()
            })
        })
    }
}

fn whereabouts(
    stage: &Stage,
    [who, asker, person]: [EntityId; 3],
    [from, until]: [f64; 2],
) -> Result<Array<VarDictionary>, Rejected> {
    let hours = [hour_of_day(from)?, hour_of_day(if until < 0.0 { from } else { until })?];
    stage.sync_bodies([who, asker]);
    stage.command(|simulation| {
        let question = Question::Whereabouts(person, simulation.last_time_between(hours));
        let answers = simulation.ask(who, asker, question, false)?;
        Ok(answers.iter().map(|said| answer(simulation, [who, asker], said)).collect())
    })
}

fn hour_of_day(hour: f64) -> Result<Value, Rejected> {
    match (0.0..=24.0).contains(&hour) {
        true => Ok((hour * ONE as f64).round() as Value),
        false => Err(mistake(format!("an hour is from 0 to 24, not {hour}"))),
    }
}

fn read_traces(
    stage: &Stage,
    [who, viewer]: [EntityId; 2],
    thing: &Variant,
) -> Result<Array<VarDictionary>, Rejected> {
    let thing = entities::resolve(stage, thing)?;
    stage.command(|simulation| {
        let found = simulation.show(who, viewer, thing)?;
        Ok(found
            .iter()
            .map(|claim| rumours::answer(simulation, [claim.witness, viewer], claim))
            .collect())
    })
}
