//! The expression language, and the text around it.

use wagtongue_story::*;

use crate::stage::*;

fn stage() -> Stage {
    Stage::new(&format!(
        r#"{FARM}<character id="ann" home="cottage" gold="7"/>
        <define name="fee">2</define><define name="after_fee" takes="who: character, times">who.gold - times * fee</define>"#
    ))
}

#[test]
fn numbers_are_exact_and_operators_bind_as_usual() {
    let stage = stage();
    for (expression, value) in [
        ("0.1 + 0.2", 0.3),
        ("2 + 3 * 4", 14.0),
        ("(2 + 3) * 4", 20.0),
        ("10 - 3 - 2", 5.0),
        ("-2 * -3", 6.0),
        ("1 / 3", 0.333),
        ("-7 % 3", 2.0),
        ("floor(-1.5)", -2.0),
        ("abs(-.5)", 0.5),
        ("clamp(12, 0, 10)", 10.0),
        ("if(ann.gold > 5, 1, 2)", 1.0),
        ("after_fee(ann, 3)", 1.0),
        ("distance(field, ann)", 20.0),
        ("hour + day + time", 7.0),
        ("MAX(Ann.Gold, 1)", 7.0),
    ] {
        assert_eq!(stage.number(expression), value, "{expression}");
    }
    assert!(stage.number("999999999999 * 999999999999 * 999999999999") > 9e15);
}

#[test]
fn conditions_read_as_english_or_as_code() {
    let stage = stage();
    for expression in [
        "true or false and false",
        "not ann.gold > 9",
        "!(1 > 2) && 2 >= 2 || false",
        "shop is store",
        "field is not store",
        "ann.home.place == nobody",
        "ann.place != shop",
    ] {
        assert!(stage.holds(expression), "{expression}");
    }
}

#[test]
fn effects_read_the_world_as_it_was_and_fractions_of_whole_goods_are_not_lost() {
    let mut stage = Stage::new(
        r#"<good name="gold" conserved="true"/><character id="ann" gold="7"/><character id="bob"/>
        <action name="share"><does>actor.gold -= actor.gold / 2; bob.gold += actor.gold / 2</does>
          <says>{actor} shared {actor.gold}.</says></action>"#,
    );
    let ann = stage.id("ann");
    stage.perform(ann, "share", &[]).unwrap();
    assert!(stage.run(2 * SECOND).holds("ann.gold == 3 and bob.gold == 4"));
    assert_eq!(stage.story(), ["Ann shared 7."]);
}

#[test]
fn a_feeling_stops_at_its_limit_but_a_shortage_stops_the_whole_action() {
    let mut stage = Stage::new(
        r#"<good name="gold"/><trait name="joy"/><character id="ann" gold="1"/>
        <action name="feast"><does>actor.joy += 4; actor.gold -= 1</does></action>"#,
    );
    let ann = stage.id("ann");
    stage.set("ann.joy", "8").perform(ann, "feast", &[]).unwrap();
    assert!(stage.run(2 * SECOND).holds("ann.joy == 10"));
    let refused = stage.set("ann.joy", "0").perform(ann, "feast", &[]);
    assert_eq!(refused, Err(Rejected::NotNow("ann did not have enough gold".into())));
}

#[test]
fn a_name_is_never_read_as_a_template() {
    let mut stage = Stage::new(
        r#"<character id="ann" name="{actor} [b]%s &lt;é&gt;"/>
        <action name="wave"><says>{{Hi}} from
           {actor}!</says></action>"#,
    );
    let ann = stage.id("ann");
    stage.perform(ann, "wave", &[]).unwrap();
    assert_eq!(stage.run(2 * SECOND).story(), ["{Hi} from {actor} [b]%s <é>!"]);
}

#[test]
fn upkeep_runs_by_the_clock() {
    let mut stage = Stage::new(
        r#"<clock start-hour="20"/><number name="bells" of="world"/>
        <upkeep name="toll" at="22" every="12"><does>world.bells += 1</does></upkeep>"#,
    );
    let times: Vec<_> = stage
        .run(DAY + 3 * HOUR)
        .events()
        .iter()
        .map(|e| format!("{} {}", e["day"], e["time"]))
        .collect();
    assert_eq!(times, [r#"1 "22:00""#, r#"1 "10:00""#, r#"2 "22:00""#]);
}
