//! Weekdays, seasons, dates and times of day, and the game's hand on the clock.

use wagtongue_story::*;

use crate::stage::*;

const CALENDAR: &str = r#"
    <calendar weekdays="Monday, Tuesday, Market Day" seasons="Spring, Autumn" season-days="2, 3">
      <date name="fair" on="2 Autumn"/>
    </calendar>"#;

fn mistake(declarations: &str) -> String {
    load(declarations).unwrap_err().to_string()
}

#[test]
fn events_and_lines_name_the_weekday_and_the_season() {
    let mut stage = Stage::new(&format!(
        r#"{CALENDAR}<upkeep name="crier" at="17:30">
          <says>{{weekday}}, {{season}} {{date}} of year {{year}}, {{clock(17:20)}}: {{fair}}</says>
        </upkeep>"#
    ));
    let story = [
        "Monday, Spring 1 of year 1, 17:20: no",
        "Tuesday, Spring 2 of year 1, 17:20: no",
        "Market Day, Autumn 1 of year 1, 17:20: no",
        "Monday, Autumn 2 of year 1, 17:20: yes",
        "Tuesday, Autumn 3 of year 1, 17:20: no",
        "Market Day, Spring 1 of year 2, 17:20: no",
    ];
    assert_eq!(stage.run(6 * DAY).story(), story);
    let event = &stage.events()[2];
    assert_eq!(
        [&event["weekday"], &event["season"], &event["time"]],
        ["market_day", "autumn", "17:30"]
    );
    assert_eq!(event["date"], 1);
}

#[test]
fn a_storyworld_with_no_calendar_has_no_weekdays() {
    let mut stage = Stage::new(r#"<upkeep name="crier" at="7"/>"#);
    assert!(stage.run(DAY).events()[0].get("weekday").is_none());
}

#[test]
fn a_starting_value_may_be_a_time_a_date_or_a_weekday() {
    let mut stage = Stage::new(&format!(
        r#"{CALENDAR}<number name="opens"/><number name="birthday"/><number name="day_off"/>
        <character id="ann" opens="5:30 PM" birthday="autumn 1" day_off="Tuesday"/>"#
    ));
    assert!(stage.holds("ann.opens == 17:30 and ann.opens == 17.5 and weekday != ann.day_off"));
    assert!(stage.run(DAY).holds("weekday == ann.day_off and weekday < market_day"));
    assert!(stage.run(DAY).holds("day_of_year == ann.birthday and season == autumn"));
}

#[test]
fn a_story_may_start_in_mid_year() {
    let stage = Stage::new(&format!(r#"{CALENDAR}<calendar starts="Autumn 2"/>"#));
    assert!(stage.holds("fair and weekday == monday and day == 1"));
}

#[test]
fn a_stretch_of_hours_may_cross_midnight() {
    let mut stage = Stage::new("");
    let mut seen = Vec::new();
    for _ in 0..4 {
        seen.push([stage.holds("during(9:00, 18:00)"), stage.holds("during(22:00, 6:30)")]);
        stage.run(6 * HOUR);
    }
    assert_eq!(seen, [[false, true], [true, false], [false, false], [false, true]]);
}

#[test]
fn slips_of_the_calendar_are_named() {
    let when =
        |test| mistake(&format!(r#"{CALENDAR}<upkeep name="x"><when>{test}</when></upkeep>"#));
    assert!(when("weekday == spring").contains("this is a season, but it should be a weekday"));
    assert!(when("weekday == tusday").contains("did you mean `tuesday`"));
    assert!(when("hour > 17:75").contains("not a time of day"));
    assert!(mistake(&CALENDAR.replace("2 Autumn", "spring 3")).contains("no day 3"));
    assert!(mistake(&CALENDAR.replace("2, 3", "2, 3, 4")).contains("one for each of the 2"));
    assert!(mistake(r#"<action name="nap" seconds="1:30"/>"#).contains("plain number"));
}

#[test]
fn putting_the_clock_forward_runs_upkeep_and_moves_nobody() {
    let mut stage = Stage::new(&format!(
        r#"{FARM}<character id="ann" place="cottage"/><goal name="toil" action="work"/>
        <upkeep name="wages" each="character" at="12"><does>self.gold += day</does></upkeep>"#
    ));
    let ticks = stage.ticks_until(13 * ONE, Some(3)).unwrap();
    stage.put_clock_forward(ticks);
    assert!(stage.holds("day == 3 and hour == 13 and ann.gold == 6 and ann.place == cottage"));
    assert!(
        stage.ticks_until(12 * ONE, Some(3)).unwrap_err().to_string().contains("cannot go back")
    );
    assert_eq!(stage.ticks_until(12 * ONE, None), Ok(23 * HOUR));
    stage.await_step("ann", "work");
}
