//! A bark as a dictionary.

use godot::prelude::*;
use wagtongue_story::{Bark, World};

pub fn bark(world: &World, bark: &Bark) -> VarDictionary {
    vdict! {
        "text" => world.speech(&bark.phrase, bark.speaker, bark.listener).as_str(),
        "name" => bark.name.as_str(),
        "speaker" => world.key(bark.speaker),
        "listener" => world.key(bark.listener),
        "on" => bark.on,
        "cause" => bark.cause.map_or(0, |cause| cause.0 as i64),
    }
}
