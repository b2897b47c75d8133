//! The line to the editor, which is open while the game has a world and a debugger.

use std::rc::Rc;

use godot::builtin::AnyDictionary;
use godot::classes::EngineDebugger;
use godot::prelude::*;

use super::edits;
use super::question::Question;
use crate::registry;
use crate::script::{defer, live};
use crate::stage::Stage;
use crate::world::NpcWorld;

const CHANNEL: &str = "wagtongue";

/// The line closes with the last world, so Godot holds no callable when the library is unloaded.
pub fn follow_worlds() {
    let has_world = !registry::with(|it| it.worlds.in_tree()).is_empty();
    let mut debugger = EngineDebugger::singleton();
    if !debugger.is_active() || debugger.has_capture(CHANNEL) == has_world {
        return;
    }
    if has_world {
        debugger.register_message_capture(CHANNEL, &Callable::from_fn(CHANNEL, receive));
    } else {
        debugger.unregister_message_capture(CHANNEL);
    }
    send("listening", &has_world.to_variant());
}

/// A game whose storyworld fails may end before the panel asks, so this alone is sent unasked.
pub fn tell_of_mistakes() {
    defer(|| {
        if EngineDebugger::singleton().is_active() {
            send("mistakes", &edits::mistakes().to_variant());
        }
    });
}

pub(super) fn worlds() -> Vec<Gd<NpcWorld>> {
    registry::with(|it| it.worlds.in_tree()).into_iter().filter_map(live).collect()
}

pub(super) fn started_worlds() -> Vec<(Gd<NpcWorld>, Rc<Stage>)> {
    let with_stage = |world: Gd<NpcWorld>| world.clone().bind().started().map(|it| (world, it));
    worlds().into_iter().filter_map(with_stage).collect()
}

fn receive(arguments: &[&Variant]) -> bool {
    let contents = arguments.get(1).and_then(|it| it.try_to::<VarArray>().ok());
    let asked = contents.and_then(|it| it.get(0)?.try_to::<AnyDictionary>().ok());
    let Some(question) = asked.map(Question) else { return false };
    match arguments[0].to_string().as_str() {
        "editing" => edits::expect(),
        "apply" => defer(move || send("applied", &edits::apply(&question).to_variant())),
        _ => ask(question),
    }
    true
}

fn ask(question: Question) {
    let is_an_order = !question.text("order").is_empty();
    let reply = move || send("report", &super::answer(&question).to_variant());
    // Messages also arrive in the middle of a script, as at a breakpoint. Looking is safe there.
    if is_an_order {
        defer(reply);
    } else {
        reply();
    }
}

fn send(message: &str, contents: &Variant) {
    let contents: VarArray = [contents.clone()].into_iter().collect();
    EngineDebugger::singleton().send_message(format!("{CHANNEL}:{message}").as_str(), &contents);
}
