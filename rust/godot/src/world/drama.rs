//! A player's hand in a world's story, and how the story ended.

use godot::prelude::*;

use super::NpcWorld;
use crate::arguments::entities;
use crate::script::{mistake, packed, records};

#[godot_api(secondary)]
impl NpcWorld {
    /// Takes an object out of everyone's sight and reach. Nobody is told. Its `place` becomes
    /// empty, and its node stays where it is.
    #[func(gd_self)]
    fn take_object(this: Gd<Self>, object: Variant) -> bool {
        Self::ask(this, "NpcWorld.take_object", |stage| {
            let object = entities::resolve(stage, &object)?;
            stage.command(|simulation| simulation.move_object(object, None)).map(|()| true)
        })
    }

    /// Puts an object at a place, even one that was taken. Nobody is told. Its `place` changes,
    /// and its node stays where it is.
    #[func(gd_self)]
    fn move_object(this: Gd<Self>, object: Variant, place: Variant) -> bool {
        Self::ask(this, "NpcWorld.move_object", |stage| {
            let (object, place) =
                (entities::resolve(stage, &object)?, entities::resolve(stage, &place)?);
            stage.command(|simulation| simulation.move_object(object, Some(place))).map(|()| true)
        })
    }

    /// The storyworld's advice, for `NpcBrain.advise`. Each has a `name`, a `kind` (`information`,
    /// `conduct`, `mood` or `action`) and the `phrases` that `NpcBrain.advise_text` understands.
    #[func(gd_self)]
    fn get_advice(this: Gd<Self>) -> Array<VarDictionary> {
        Self::ask(this, "NpcWorld.get_advice", |stage| {
            let all = &stage.rules.advice;
            let listed = all.iter().map(|(id, advice)| {
                vdict! {
                    "name" => all.name(id),
                    "kind" => advice.kind,
                    "phrases" => &packed(advice.phrases()),
                }
            });
            Ok(listed.collect())
        })
    }

    // For speech input: the words that advice is made of.
    #[func(gd_self, rename = _get_expected_words)]
    fn get_expected_words(this: Gd<Self>) -> PackedStringArray {
        Self::ask(this, "NpcSpeechInput", |stage| Ok(packed(stage.rules.expected_words())))
    }

    /// The arcs and deaths since a tick that matter most, as events in the order that they
    /// happened: what to tell a player who has been away.
    #[func(gd_self)]
    fn get_summary(
        this: Gd<Self>,
        since_tick: i64,
        #[opt(default = 5)] most: i64,
    ) -> Array<VarDictionary> {
        Self::ask(this, "NpcWorld.get_summary", |stage| {
            let most = most.try_into().map_err(|_| mistake("`most` cannot be below zero"))?;
            Ok(stage.read(|simulation| {
                let events = simulation.summary(since_tick.try_into().unwrap_or(0), most);
                events.iter().map(|event| records::event(simulation.world(), event)).collect()
            }))
        })
    }

    /// The name of the ending that the story has reached, or an empty string. Once it has one, no
    /// more ticks run.
    #[func(gd_self)]
    fn get_ending(this: Gd<Self>) -> String {
        Self::ask(this, "NpcWorld.get_ending", |stage| {
            let ending = stage.read(|simulation| simulation.ending());
            Ok(ending.map_or("", |ending| stage.rules.endings.name(ending)).to_owned())
        })
    }
}
