//! Timetables, rules that belong to one character, and goals that last while something holds.

use wagtongue_story::*;

use crate::stage::*;

/// The shop is an hour's walk from the house, and the inn half an hour from the shop.
const TOWN: &str = r#"
    <calendar weekdays="Monday, Tuesday" seasons="Spring" season-days="4"><date name="fair" on="spring 3"/></calendar>
    <flag name="raining" of="world"/> <flag name="hungry"/> <good name="wages"/>
    <place id="house"/> <place id="shop" x="40"/> <place id="inn" x="60"/> <place id="green" y="20"/>
    <character id="pia" home="house"/> <character id="gus" home="inn"/>
    <action name="serve"><does>actor.wages += 1</does></action>
    <timetable name="pia" by="pia">
      <row from="9:00" at="shop" action="serve"/>
      <row from="17:30" at="inn"/>
      <row from="22:00" at="actor.home"/>
      <row from="9:00" at="green" on="tuesday"/>
      <row from="17:30" at="actor.home" when="world.raining"/>
    </timetable>
    <timetable name="fair" on="fair"><row from="12:00" to="14:00" at="green"/></timetable>"#;

fn run_to<'a>(stage: &'a mut Stage, day: u64, time: &str) -> &'a mut Stage {
    let ticks = stage.ticks_until(parse_time(time).unwrap(), Some(day)).unwrap();
    stage.run(ticks)
}

#[test]
fn people_leave_in_time_to_arrive_and_no_sooner_than_they_must() {
    let mut stage = Stage::new(TOWN);
    for (time, place) in [
        ("7:30", "house"),
        ("8:15", "nobody"),
        ("9:00", "shop"),
        ("16:40", "shop"),
        ("17:30", "inn"),
        ("20:00", "inn"),
        ("22:00", "house"),
    ] {
        assert!(run_to(&mut stage, 1, time).holds(&format!("pia.place == {place}")), "at {time}");
    }
    assert!(stage.holds("pia.wages == 1 and gus.place == inn"));
    assert_eq!(stage.count(EventKind::Failed) + stage.count(EventKind::Stuck), 0);
}

#[test]
fn exceptions_take_the_place_of_plain_rows() {
    let mut stage = Stage::new(TOWN);
    assert!(run_to(&mut stage, 2, "9:00").holds("pia.place == green"));
    assert!(run_to(&mut stage, 2, "17:30").holds("pia.place == inn"));
    assert!(run_to(&mut stage, 3, "9:00").holds("pia.place == shop"));
    assert!(run_to(&mut stage, 3, "12:00").holds("pia.place == green and gus.place == green"));
    stage.set("world.raining", "true");
    assert!(run_to(&mut stage, 3, "15:30").holds("pia.place == shop"));
    assert!(run_to(&mut stage, 3, "17:30").holds("pia.place == house"));
}

#[test]
fn a_row_at_dawn_belongs_to_the_day_that_it_begins_on() {
    let early = r#"<timetable name="gus" by="gus"><row from="6:00" to="8:00" at="shop" on="tuesday"/></timetable>"#;
    let mut stage = Stage::new(&format!("{TOWN}{early}"));
    assert!(run_to(&mut stage, 1, "7:30").holds("gus.place == inn"));
    assert!(run_to(&mut stage, 2, "6:00").holds("gus.place == shop"));
}

#[test]
fn a_need_breaks_the_routine_with_an_explanation_and_the_routine_goes_on() {
    let mut stage = Stage::new(&format!(
        r#"{TOWN}<action name="eat" at="inn"><does>actor.hungry = false</does></action>
        <goal name="eat"><wants>not actor.hungry</wants></goal>"#
    ));
    run_to(&mut stage, 1, "11:00").set("pia.hungry", "true");
    assert!(run_to(&mut stage, 1, "13:00").holds("not pia.hungry and pia.place == shop"));
    let told = stage.world().sentence(&stage.first(EventKind::GaveUp).phrase);
    assert!(told.ends_with("serve at shop: it was better to eat."), "{told}");
}

#[test]
fn an_action_with_a_length_is_done_again_for_as_long_as_its_row_lasts() {
    let mut stage = Stage::new(&format!(
        r#"{TOWN}<action name="brew" seconds="10" at="where"><role name="where" type="place"/></action>
        <timetable name="gus" by="gus"><row from="10:00" to="13:30" at="inn" action="brew"/></timetable>"#
    ));
    assert_eq!(stage.run(DAY).did("brew").len(), 3);
}

#[test]
fn a_row_ends_though_the_game_has_claimed_its_step() {
    let mut stage = Stage::new(TOWN);
    let step = stage.await_step("pia", "serve");
    stage.claim(step);
    assert!(run_to(&mut stage, 1, "17:30").holds("pia.place == inn and pia.wages == 1"));
}

#[test]
fn a_goal_is_dropped_in_mid_step_when_its_while_fails() {
    let mut stage = Stage::new(
        r#"<character id="ann"/><action name="bask" seconds="200"/>
        <goal name="bask" action="bask"><while>hour &lt; 9</while></goal>"#,
    );
    assert_eq!(stage.run(2 * HOUR).doing("ann"), Some("bask"));
    assert_eq!(stage.run(HOUR + 2 * SECOND).doing("ann"), None);
    assert_eq!(stage.count(EventKind::GaveUp), 1);
}

#[test]
fn a_rule_may_belong_to_one_character() {
    let mut stage = Stage::new(
        r#"<good name="joy"/><character id="ann"/><character id="bob"/><character id="cy"/>
        <action name="sing" by="ann, bob"/><goal name="sing" action="sing" pause="999" by="ann, bob"/>
        <reaction to="sing" by="bob"><does>self.joy += 1</does></reaction>
        <upkeep name="dream" each="cy" at="7"><does>self.joy += 5</does></upkeep>"#,
    );
    assert_eq!(stage.run(2 * HOUR).did("sing").len(), 2);
    assert!(stage.holds("ann.joy == 0 and bob.joy == 1 and cy.joy == 5"));
}

#[test]
fn slips_in_a_timetable_are_named() {
    let why = |rows| {
        let table = format!(
            r#"{TOWN}<action name="pray" at="green"/><timetable name="x">{rows}</timetable>"#
        );
        load(&table).unwrap_err().to_string()
    };
    assert!(why(r#"<row from="9:00" to="10:00" on="tusday"/>"#).contains("did you mean `tuesday`"));
    assert!(why(r#"<row from="9:00" on="monday"/>"#).contains("needs `to`"));
    assert!(why(r#"<row from="9:00"/><row from="9"/>"#).contains("two rows begin"));
    assert!(why(r#"<row from="9:00" at="inn" action="pray"/>"#).contains("has an `at` too"));
    assert!(why(r#"<row from="9:00" action="prey"/>"#).contains("did you mean `pray`"));
}

const FESTIVAL: &str = r#"
    <place id="square"/><character id="gus" place="square"/><character id="pia" place="square"/>
    <character id="sam" place="square"/>
    <action name="trip" by="sam"/><goal name="trip" by="sam" priority="5" action="trip" pause="1000"/>
    <news name="trip" about="trip"><noticed>self == gus</noticed><secret>self == actor</secret><says>{actor} fell</says></news>
    <action name="celebrate" until="14" at="square"/>
    <goal name="celebrate" action="celebrate"><when>hour &lt; 14</when></goal>"#;

#[test]
fn people_gossip_during_a_long_step_unless_it_is_silent() {
    let mut stage = Stage::new(FESTIVAL);
    assert_eq!(stage.run(2 * HOUR).beliefs("pia").len(), 1);
    let mut stage = Stage::new(&FESTIVAL.replace("until=", r#"silent="true" until="#));
    assert!(stage.run(7 * HOUR).beliefs("pia").is_empty());
}

#[test]
fn nobody_sets_out_for_a_row_that_an_exception_will_replace() {
    let mut stage = Stage::new(
        r#"<flag name="raining" of="world" default="true"/>
        <place id="house"/> <place id="quay" x="60"/> <character id="kit" home="house"/>
        <timetable name="days">
          <row from="9:00" to="15:00" at="quay"/>
          <row from="9:00" to="15:00" at="house" when="world.raining"/>
        </timetable>"#,
    );
    for _ in 0..6 * HOUR {
        assert!(stage.run(1).holds("kit.place == house"));
    }
}

#[test]
fn a_row_behind_a_locked_door_has_the_key_fetched() {
    let mut stage = Stage::new(
        r#"<flag name="key"/> <place id="bar" zone="taproom"/> <place id="hook" zone="taproom" x="10"/>
        <place id="cask" zone="cellar" x="10"/> <character id="meg" place="bar"/>
        <passage id="door" from="taproom" from-y="10" to="cellar" needs="actor.key"/>
        <action name="take_key" at="hook"><does>actor.key = true</does></action>
        <timetable name="days"><row from="7:00" to="12:00" at="cask"/></timetable>"#,
    );
    stage.run_until(4 * HOUR, |stage| stage.holds("meg.place == cask"));
    assert_eq!(stage.count(EventKind::Failed), 0);
}

#[test]
fn lunch_stands_in_a_working_week_and_the_shift_is_paid_once() {
    let mut stage = Stage::new(
        r#"<calendar weekdays="Monday, Tuesday, Sunday"/> <good name="pay"/> <good name="meals"/>
        <place id="lab"/> <place id="mess" x="8"/> <character id="ann" place="lab"/>
        <character id="you" type="player" place="lab"/>
        <action name="work"><does>actor.pay += 8</does></action>
        <action name="eat"><does>actor.meals += 1</does></action>
        <action name="wave"/>
        <timetable name="week">
          <row from="12:00" to="13:00" at="mess" action="eat"/>
          <row from="8:00" to="17:00" at="lab" action="work" on="monday, tuesday"/>
          <row from="8:00" to="20:00" at="lab" on="sunday"/>
        </timetable>"#,
    );
    assert!(run_to(&mut stage, 1, "16:00").holds("ann.meals == 1 and ann.pay == 0"));
    assert!(run_to(&mut stage, 3, "21:00").holds("ann.meals == 2 and ann.pay == 16"));
    let you = stage.add_player();
    let menu: Vec<_> = stage.choices(you, None).iter().map(|it| stage.label(it)).collect();
    assert_eq!(menu, ["wave"]);
}

const STUDIO: &str = r#"
    <good name="cake" external="true"/> <good name="pictures"/> <flag name="fed"/>
    <place id="hall"/> <character id="lou" home="hall"/>
    <action name="paint" at="hall" seconds="30"><does>actor.pictures += 1</does></action>
    <action name="eat"><does>actor.cake -= 1; actor.fed = true</does></action>"#;

#[test]
fn a_wish_with_no_plan_does_not_keep_starting_a_long_step_again() {
    let row = r#"<timetable name="art"><row from="6:00" to="18:00" action="paint"/></timetable>"#;
    let goal = r#"<goal name="paint" action="paint" priority="0.5"/>"#;
    for (work, interrupts) in [(row, false), (goal, true)] {
        let wish = format!(
            r#"<goal name="snack" interrupts="{interrupts}"><wants>actor.fed</wants></goal>"#
        );
        let mut stage = Stage::new(&format!("{STUDIO}{work}{wish}"));
        assert_eq!(stage.run(65 * SECOND).number("lou.pictures"), 2.0, "{work}");
        stage.set("lou.cake", "1").run(5 * SECOND);
        assert!(stage.holds("lou.fed and lou.pictures == 2"), "{work}");
    }
}

#[test]
fn a_rows_action_with_a_cooldown_is_done_once() {
    let studio = STUDIO.replace(r#"seconds="30""#, r#"seconds="30" cooldown="150""#);
    let row = r#"<timetable name="art"><row from="8:00" to="18:00" action="paint"/></timetable>"#;
    let mut stage = Stage::new(&format!("{studio}{row}"));
    assert_eq!(run_to(&mut stage, 2, "19:00").number("lou.pictures"), 2.0);
    assert_eq!(stage.count(EventKind::GaveUp), 0);
}

#[test]
fn a_goal_that_waits_for_opening_time_is_taken_up_then() {
    let shop = r#"<number name="opens" of="place" default="9.5"/> <good name="buns"/>
        <place id="shop"/> <character id="ann" place="shop"/>
        <goal name="eat"><wants>actor.buns >= 1</wants></goal>"#;
    for hours in ["during(9:30, 10:30)", "during(at.opens, at.opens + 1)"] {
        let buy = format!(
            r#"<action name="buy"><role name="at" type="place"/><needs>{hours}</needs><does>actor.buns += 1</does></action>"#
        );
        let mut stage = Stage::new(&format!("{shop}{buy}"));
        assert!(run_to(&mut stage, 1, "9:29").holds("ann.buns == 0"));
        let ann = stage.id("ann");
        assert!(!run_to(&mut stage, 1, "9:31").explain(ann).unwrap().contains("cannot add up"));
        assert!(run_to(&mut stage, 1, "10:15").holds("ann.buns == 1"), "{hours}");
    }
}

#[test]
fn a_shift_counts_once_if_it_was_worked_into_its_second_half() {
    let paid = |leaves: &str, hours: u32| {
        let mut stage = Stage::new(&format!(
            r#"<good name="gold"/> <place id="quay"/> <character id="ann" place="quay"/>
            <action name="ferry"><does>actor.gold += 10</does></action> <action name="eat" seconds="{hours}0"/>
            <goal name="feed" action="eat" pause="100"><when>during({leaves}, {leaves} + 0.5)</when></goal>
            <timetable name="work"><row from="8:00" to="16:00" at="quay" action="ferry"/></timetable>"#
        ));
        run_to(&mut stage, 2, "23:00").number("ann.gold")
    };
    assert_eq!([paid("15:30", 1), paid("13:00", 1), paid("13:00", 5)], [20.0; 3]);
    assert_eq!(paid("9:00", 9), 0.0);
}

#[test]
fn a_club_that_shares_a_row_meets_once() {
    let mut stage = Stage::new(
        r#"<place id="hall"/> <character id="ann" place="hall"/> <character id="bob" place="hall"/>
        <character id="cy" place="hall"/>
        <action name="sing" at="hall" seconds="5" cooldown="100">
          <role name="alto" joins="true"/><role name="bass" joins="true"/>
        </action>
        <timetable name="choir"><row from="19:00" to="22:00" action="sing"/></timetable>"#,
    );
    assert_eq!(stage.run(3 * DAY).did("sing").len(), 3);
}
