//! The calendar, timetables and tables.

use super::common::{BY, NAME, REPLACES};
use super::part::Holds::{Choice, Expression, Name, Nothing, Number, Text, Words};
use super::part::{List, Part, Shelf, attribute, element, group};

pub const CALENDAR: Part = element("calendar", Nothing, "Names the days of the week and the year.")
    .shelved(
        Shelf::Settings,
        "Clock",
        &[(
            "Calendar",
            &[
                ("weekdays", "Monday, Tuesday, Wednesday, Thursday, Friday, Saturday, Sunday"),
                ("seasons", "Spring, Summer, Autumn, Winter"),
            ],
        )],
    )
    .has(&[
        attribute("weekdays", Text, "The story begins on the first of them.").shown().list(),
        attribute("seasons", Text, "The seasons or months of a year.").shown().list(),
        attribute("season-days", Text, "The length of all seasons, or of each: 28, by default.")
            .shown()
            .list(),
        attribute("starts", Text, "The date of the first day, such as `autumn 3`."),
        DATE,
    ]);

pub const DATE: Part =
    element("date", Nothing, "A day of the year. In expressions, its name is true on that day.")
        .many()
        .has(&[
            NAME,
            attribute("on", Text, "Its date or dates, such as `spring 13`.").required().list(),
        ]);

const OCCASION: Part = group(&[
    attribute("on", Text, "Only on these weekdays or dates, and in these seasons.").shown().list(),
    attribute("when", Expression, "Only while this holds. It sees `actor`.").shown(),
    attribute("priority", Number, "Goals above this break into it. The default is 0.5."),
]);

pub const TIMETABLE: Part =
    element("timetable", Nothing, "Where to be and what to do, hour by hour.")
        .shelved(Shelf::Goals, "Clock", &[("Timetable", &[])])
        .has(&[NAME, BY, OCCASION, REPLACES, ROW]);

pub const ROW: Part = element("row", Words, "One stretch of the day. Its text is its label.")
    .many()
    .icon("Clock")
    .has(&[
        attribute("from", Text, "When to be there, such as `9:00`.").required(),
        attribute(
            "to",
            Text,
            "When it ends. By default, the next row that is no exception ends it.",
        )
        .shown(),
        attribute("at", Expression, "Where to be, such as `shop` or `actor.home`.").shown(),
        attribute("action", Name(List::Actions), "What to do there. The default is `stay`.")
            .shown(),
        OCCASION,
    ]);

pub const TABLE: Part = element("table", Nothing, "Reads entities from a CSV file, one to a row.")
    .shelved(Shelf::Settings, "File", &[("Table", &[])])
    .has(&[
        attribute("file", Text, "A file in this file's folder, or below it.").required(),
        attribute("of", Choice(&["object", "character", "place"]), "The default is `object`.")
            .shown(),
        attribute("type", Name(List::Types), "A type that all of them have.").shown(),
    ]);

pub const OBJECTIVE: Part =
    element("objective", Words, "One thing to get done. Its text is its line in a quest log.")
        .many()
        .has(&[
            attribute("has", Expression, "How many the player has, or whether it is done.")
                .required(),
            attribute("of", Expression, "How many it takes, if `has` is a number.").shown(),
        ]);
