//! Compiles `<calendar>`. Its names become definitions, and lines for stories to use.

use wagtongue_plan::Binary;

use super::line;
use crate::rules::context::Context;
use crate::rules::expression::{Define, is_function};
use crate::rules::model::calendar::Names;
use crate::rules::{DatePart, Expr, Id, Kind, LineId, ONE, Scope, Value, Words};
use crate::schema;
use crate::source::{Element, Problem, Text, folded};

const MOST_NAMES: usize = 366;
const USUAL_SEASON: u64 = 28;

/// The lengths and names, which starting values and defaults may use. A later `<calendar>` changes
/// only what it names.
pub(in crate::rules) fn compile(cx: &mut Context, elements: &[&Element]) {
    cx.each(elements, |cx, element| cx.expect(element, &schema::daily_life::CALENDAR));
    let (weekdays, weekday_lines) = read_names(cx, latest(elements, "weekdays"), "weekday");
    let (seasons, season_lines) = read_names(cx, latest(elements, "seasons"), "season");
    let lengths = read_lengths(cx, latest(elements, "season-days"), seasons.len());
    let calendar = &mut cx.rules.calendar;
    (calendar.weekdays, calendar.weekday_lines) = (weekdays, weekday_lines);
    (calendar.seasons, calendar.season_lines) =
        (seasons.into_iter().zip(lengths).collect(), season_lines);
    let start = latest(elements, "starts").and_then(|date| read_date(cx, date));
    cx.rules.calendar.days_gone = start.map_or(0, |day| day - 1);
}

/// Lets expressions use its names, once it is known that nothing else has them.
pub(in crate::rules) fn define_names(cx: &mut Context, elements: &[&Element]) {
    let calendar = &cx.rules.calendar;
    let lists = [
        ("weekdays", DatePart::Weekday, calendar.weekday_lines.map(Words::Weekday)),
        ("seasons", DatePart::Season, calendar.season_lines.map(Words::Season)),
    ];
    for (attribute, part, words) in lists {
        let Some((list, words)) = latest(elements, attribute).zip(words) else { continue };
        let mut parts = vec![(part, Kind::Words(words))];
        if part == DatePart::Season {
            let numbers = [DatePart::Date, DatePart::DayOfYear, DatePart::Year];
            parts.extend(numbers.map(|it| (it, Kind::Number)));
        }
        for (part, kind) in parts {
            define(cx, &Text::new(part.name(), list.at()), (today(part), kind));
        }
        for (name, number) in list.items().iter().take(MOST_NAMES).zip(1..) {
            define(cx, &as_name(name), (Expr::Constant(number * ONE), Kind::Words(words)));
        }
    }
    for date in elements.iter().flat_map(|element| element.all("date")) {
        cx.expect(date, &schema::daily_life::DATE);
        let [name, on] = ["name", "on"].map(|it| cx.problems.keep(date.required(it)));
        let days: Vec<_> = on.iter().flat_map(|on| on.items()).take(MOST_NAMES).collect();
        let days = days.iter().filter_map(|day| read_date(cx, day)).map(|day| {
            let day = Expr::Constant(day as Value * ONE);
            Expr::binary(Binary::Equal, today(DatePart::DayOfYear), day)
        });
        let is_today = days.reduce(|a, b| Expr::binary(Binary::Or, a, b));
        if let Some(name) = name {
            define(cx, name, (is_today.unwrap_or(Expr::Constant(0)), Kind::Flag));
        }
    }
}

fn today(part: DatePart) -> Expr {
    Expr::Date(part, Box::new(Expr::Day))
}

fn latest<'a>(elements: &[&'a Element], attribute: &str) -> Option<&'a Text> {
    elements.iter().rev().find_map(|element| element.attribute(attribute))
}

fn as_name(words: &Text) -> Text {
    Text::new(&words.replace(' ', "_"), words.at())
}

fn define(cx: &mut Context, name: &Text, body: (Expr, Kind)) {
    let name = cx.free_name(name, |rules, name| {
        let is_taken = rules.defines.find(name).is_some() || rules.declared.find(name).is_some();
        (is_taken || is_function(name)).then_some(())
    });
    if let Some(name) = name {
        cx.rules.defines.push(&name, Define { parameters: Vec::new(), body });
    }
}

/// The names in a list, and the lines that are made for them.
fn read_names(cx: &mut Context, list: Option<&Text>, noun: &str) -> (Vec<String>, Option<Names>) {
    let items = list.map(Text::items).unwrap_or_default();
    if let Some(extra) = items.get(MOST_NAMES) {
        cx.problems.add(extra.at(), format!("a calendar has at most {MOST_NAMES} {noun}s"));
    }
    let (first, count) =
        (LineId::from_index(cx.rules.lines.len()), items.len().min(MOST_NAMES) as u16);
    let names = items.iter().take(MOST_NAMES).map(|words| {
        let name = folded(&as_name(words));
        line::template(cx, format!("{noun}.{name}"), words, &Scope::default());
        name
    });
    (names.collect(), (count > 0).then_some(Names { first, count }))
}

fn read_lengths(cx: &mut Context, list: Option<&Text>, seasons: usize) -> Vec<u64> {
    let read = |days: &Text| {
        let wrong =
            || Problem::in_text(days, format!("a season has 1 to 10000 days, not `{days}`"));
        let length = days.parse().ok().filter(|days| (1..=10_000).contains(days));
        cx.problems.keep(length.ok_or_else(wrong)).unwrap_or(USUAL_SEASON)
    };
    let lengths: Vec<_> = list.map(Text::items).unwrap_or_default().iter().map(read).collect();
    if lengths.len() == seasons {
        return lengths;
    }
    if let Some(list) = list.filter(|_| lengths.len() > 1 || seasons == 0) {
        let message = format!("give one length, or one for each of the {seasons} `seasons`");
        cx.problems.add(list.at(), message);
    }
    vec![lengths.first().copied().unwrap_or(USUAL_SEASON); seasons]
}

/// A date's place in the year.
pub(in crate::rules) fn read_date(cx: &mut Context, text: &Text) -> Option<u64> {
    let calendar = &cx.rules.calendar;
    let day = calendar.read_date(text).unwrap_or_else(|| {
        Err(match calendar.seasons.first() {
            Some((name, _)) => format!("`{text}` is not a date; write one such as `{name} 1`"),
            None => "a date needs a <calendar> with `seasons`".into(),
        })
    });
    cx.problems.keep(day.map_err(|why| Problem::in_text(text, why)))
}
