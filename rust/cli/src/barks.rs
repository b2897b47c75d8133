//! The barks that `wagtongue run --barks` shows among the events.

use std::io::{self, Write};

use serde_json::json;
use wagtongue_story::{Bark, World};

use crate::story::Format;

/// `last_day` is the day whose heading was last written.
pub fn write(
    world: &World,
    bark: &Bark,
    format: Format,
    last_day: &mut u64,
    out: &mut impl Write,
) -> io::Result<()> {
    let clock = &world.rules().clock;
    let (day, time) = (clock.day(bark.tick), clock.time_of_day(bark.tick));
    let text = world.speech(&bark.phrase, bark.speaker, bark.listener);
    if matches!(format, Format::Jsonl) {
        let line = json!({
            "tick": bark.tick, "day": day, "time": time, "kind": "barked", "bark": bark.name,
            "speaker": world.key(bark.speaker), "listener": world.key(bark.listener),
            "causes": Vec::from_iter(bark.cause.map(|cause| cause.0)), "text": text,
        });
        return writeln!(out, "{line}");
    }
    if day != *last_day {
        writeln!(out, "{}Day {day}", if *last_day == 0 { "" } else { "\n" })?;
        *last_day = day;
    }
    writeln!(out, "  {time}    {}: \"{text}\"", world.name(bark.speaker))
}
