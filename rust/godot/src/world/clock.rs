//! The calendar, and the game's hand on the clock.

use godot::prelude::*;
use wagtongue_story::{DatePart, Rejected, Tick, parse_time};

use super::NpcWorld;
use crate::script::{mistake, values};
use crate::stage::Stage;

#[godot_api(secondary)]
impl NpcWorld {
    /// Today's `day`, and whichever of `weekday`, `season`, `date`, `day_of_year` and `year` the
    /// storyworld's calendar has. Weekdays and seasons are given by name, in lower case.
    /// `weekday_text` and `season_text` are the words to show, in the game's language.
    #[func(gd_self)]
    fn get_date(this: Gd<Self>) -> VarDictionary {
        Self::ask(this, "NpcWorld.get_date", |stage| {
            let (calendar, day) =
                (&stage.rules.calendar, stage.rules.clock.day(stage.truth(|it| it.tick())));
            let mut date = vdict! { "day" => day as i64 };
            for (field, name) in
                [("weekday", calendar.weekday(day)), ("season", calendar.season(day))]
            {
                name.into_iter().for_each(|name| date.set(field, name));
            }
            for part in [DatePart::Weekday, DatePart::Season] {
                if let Some(name) = calendar.name_of(part, day) {
                    date.set(format!("{}_text", part.name()), stage.truth(|it| it.words(&name)));
                }
            }
            for part in [DatePart::Date, DatePart::DayOfYear, DatePart::Year] {
                calendar
                    .part(part, day)
                    .into_iter()
                    .for_each(|it| date.set(part.name(), it as i64));
            }
            Ok(date)
        })
    }

    /// Lets the story run on at once until the clock next shows `time`, such as `"6:00"` or `6.0`, or
    /// shows it on a given `day`. Bodies are then put where their characters have got to. Claimed
    /// steps end by themselves, and signals come afterwards. Returns whether that could be done.
    #[func(gd_self)]
    fn skip_to(this: Gd<Self>, time: Variant, #[opt(default = 0)] day: i64) -> bool {
        Self::ask(this, "NpcWorld.skip_to", |stage| {
            stage.skip(ticks_until(stage, &time, day)?).map(|()| true)
        })
    }

    /// Puts the clock forward to the next `time`, or to that of a given `day`. Upkeep runs on the
    /// way, but nobody acts or moves. Returns whether that could be done: time cannot go back.
    #[func(gd_self)]
    fn set_time(this: Gd<Self>, time: Variant, #[opt(default = 0)] day: i64) -> bool {
        Self::ask(this, "NpcWorld.set_time", |stage| {
            stage.put_clock_forward(ticks_until(stage, &time, day)?).map(|()| true)
        })
    }
}

fn ticks_until(stage: &Stage, time: &Variant, day: i64) -> Result<Tick, Rejected> {
    let hour = match values::text(time) {
        Ok(text) => parse_time(&text)?,
        Err(_) => values::number(time)?,
    };
    let day = u64::try_from(day).map_err(|_| mistake(format!("days count from 1, not {day}")))?;
    stage.read(|simulation| simulation.ticks_until(hour, (day > 0).then_some(day)))
}
