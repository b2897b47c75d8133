//! Weekdays, seasons and dates, and times of day as people write them.

use crate::rules::{Id, LineId, ONE, Phrase, Value, format_number, parse_number};
use crate::source::folded;

/// The names of a storyworld's days. It is empty unless the storyworld has a `<calendar>`.
#[derive(Debug, Default)]
pub struct Calendar {
    pub(in crate::rules) weekdays: Vec<String>,
    /// Each with its length in days.
    pub(in crate::rules) seasons: Vec<(String, u64)>,
    /// How many days of the first year had gone by when the story began.
    pub(in crate::rules) days_gone: u64,
    pub(in crate::rules) weekday_lines: Option<Names>,
    pub(in crate::rules) season_lines: Option<Names>,
}

/// Something that a calendar says of a day. Each is counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DatePart {
    /// The day's place in the week.
    Weekday,
    /// Its season's place in the year.
    Season,
    /// Its place in its season.
    Date,
    /// Its place in the year.
    DayOfYear,
    /// Its year.
    Year,
}

/// Numbers that are shown as words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Words {
    /// A weekday.
    Weekday(Names),
    /// A season.
    Season(Names),
    /// An hour, such as 17:30.
    Time,
}

/// The lines that name the numbers from 1, which stand one after another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Names {
    pub(in crate::rules) first: LineId,
    pub(in crate::rules) count: u16,
}

impl Names {
    pub(in crate::rules) fn line(self, value: Value) -> Option<LineId> {
        let nth = u16::try_from(value / ONE - 1).ok().filter(|nth| *nth < self.count)?;
        Some(LineId::from_index(self.first.index() + usize::from(nth)))
    }
}

impl DatePart {
    /// Its name in expressions.
    pub fn name(self) -> &'static str {
        match self {
            Self::Weekday => "weekday",
            Self::Season => "season",
            Self::Date => "date",
            Self::DayOfYear => "day_of_year",
            Self::Year => "year",
        }
    }
}

impl Calendar {
    /// One part of the date of a day of the story, or nothing if the calendar has no such part.
    pub fn part(&self, part: DatePart, day: u64) -> Option<u64> {
        let since_start = day.saturating_sub(1);
        if part == DatePart::Weekday {
            return Some(since_start.checked_rem(self.weekdays.len() as u64)? + 1);
        }
        let (year, gone) = (self.seasons.iter().map(|it| it.1).sum(), since_start + self.days_gone);
        let in_year = gone.checked_rem(year)?;
        let (mut season, mut in_season) = (0, in_year);
        while in_season >= self.seasons[season].1 {
            in_season -= self.seasons[season].1;
            season += 1;
        }
        Some(
            match part {
                DatePart::Season => season as u64,
                DatePart::Date => in_season,
                DatePart::Year => gone / year,
                _ => in_year,
            } + 1,
        )
    }

    /// The name of a day's weekday, in lower case, if there are weekdays.
    pub fn weekday(&self, day: u64) -> Option<&str> {
        Some(&self.weekdays[self.part(DatePart::Weekday, day)? as usize - 1])
    }

    /// The name of a day's season, in lower case, if there are seasons.
    pub fn season(&self, day: u64) -> Option<&str> {
        Some(&self.seasons[self.part(DatePart::Season, day)? as usize - 1].0)
    }

    /// The line that has a day's weekday or season as the author wrote it.
    pub fn name_of(&self, part: DatePart, day: u64) -> Option<Phrase> {
        let names = match part {
            DatePart::Weekday => self.weekday_lines,
            DatePart::Season => self.season_lines,
            _ => None,
        };
        Some(Phrase::new(names?.line(self.part(part, day)? as Value * ONE)?, Vec::new()))
    }

    /// A value as an expression would write it.
    pub fn spell(&self, words: Words, value: Value) -> String {
        let index = usize::try_from(value / ONE - 1).unwrap_or(usize::MAX);
        match words {
            Words::Weekday(_) => self.weekdays.get(index).cloned().unwrap_or_default(),
            Words::Season(_) => self.seasons.get(index).map(|it| it.0.clone()).unwrap_or_default(),
            Words::Time => format_time(value),
        }
    }

    /// The same for a part of a date.
    pub fn spell_part(&self, part: DatePart, value: Value) -> String {
        let words = match part {
            DatePart::Weekday => self.weekday_lines.map(Words::Weekday),
            DatePart::Season => self.season_lines.map(Words::Season),
            _ => None,
        };
        words.map_or_else(|| format_number(value), |words| self.spell(words, value))
    }

    /// The place in the year of a date such as `spring 13` or `13 Spring`, if it names a season.
    pub(in crate::rules) fn read_date(&self, text: &str) -> Option<Result<u64, String>> {
        let text = folded(text);
        let (first, last) = (text.split_once(' ')?, text.rsplit_once(' ')?);
        let (season, date) = [last, (first.1, first.0)].into_iter().find_map(|(name, date)| {
            let name = name.trim().replace(' ', "_");
            Some((self.seasons.iter().position(|it| it.0 == name)?, date.trim().parse().ok()?))
        })?;
        let ((name, days), before) = (&self.seasons[season], &self.seasons[..season]);
        Some(match (1..=*days).contains(&date) {
            true => Ok(before.iter().map(|it| it.1).sum::<u64>() + date),
            false => Err(format!("`{name}` has the days from 1 to {days}, and no day {date}")),
        })
    }

    /// Reads a number, or the time, date, weekday or season that stands for one.
    pub(in crate::rules) fn read_number(&self, text: &str) -> Result<Value, String> {
        parse_number(text).or_else(|not_a_number| {
            let name = folded(text).replace(' ', "_");
            let weekday = self.weekdays.iter().position(|it| *it == name);
            let named = weekday.or_else(|| self.seasons.iter().position(|it| it.0 == name));
            match named.map(|index| Ok(index as u64 + 1)).or_else(|| self.read_date(text)) {
                Some(number) => number.map(|number| number as Value * ONE),
                None if text.contains(':') => parse_time(text),
                None => Err(not_a_number),
            }
        })
    }
}

/// Reads `17:30`, `5:30 pm`, `17:30:00` or `17.5` into thousandths of an hour, from 0 to 24.
pub fn parse_time(text: &str) -> Result<Value, String> {
    let wrong = || format!("`{text}` is not a time of day; write one such as 9:00 or 17:30");
    let lower = text.trim().to_lowercase();
    let half = [("am", 0), ("pm", 12)].into_iter().find(|(mark, _)| lower.ends_with(mark));
    let digits = lower[..lower.len() - half.map_or(0, |it| it.0.len())].trim_end();
    let whole = |part: &str, lengths: &[usize]| {
        let fits = lengths.contains(&part.len()) && part.bytes().all(|it| it.is_ascii_digit());
        part.parse::<Value>().ok().filter(|number| fits && *number < 60).ok_or_else(wrong)
    };
    let time = match digits.split(':').collect::<Vec<_>>()[..] {
        [hours] => parse_number(hours).map_err(|_| wrong())?,
        [hours, minutes] | [hours, minutes, "00"] => {
            whole(hours, &[1, 2])? * ONE + whole(minutes, &[2])? * ONE / 60
        }
        _ => return Err(wrong()),
    };
    match half {
        None if (0..=24 * ONE).contains(&time) => Ok(time),
        Some((_, start)) if (ONE..13 * ONE).contains(&time) => Ok(time % (12 * ONE) + start * ONE),
        _ => Err(wrong()),
    }
}

/// An hour as `06:30`.
pub fn format_time(hour: Value) -> String {
    let hour = hour.rem_euclid(24 * ONE);
    // Most minutes fall between two thousandths, and are held as the one below.
    format!("{:02}:{:02}", hour / ONE, (hour % ONE * 60 + 59) / ONE)
}
