//! Plans that tell, lie and wait to be unseen; and the director.

use wagtongue_story::*;

use crate::stage::*;

const TREASURE: &str = r#"
    <flag name="treasure" of="place" private="true" visible="true" fades="1000"/> <good name="gold"/>
    <place id="port" name="the port" x="0" y="0"/> <place id="isle" name="the isle" x="500" y="0" treasure="true"/>
    <number name="speed" replaces="true" default="0" min="0"/>
    <character id="silver" name="Silver" place="port" goals="get_rich"/> <character id="jim" name="Jim" place="port"/>
    <action name="read_map"><reveals>isle.treasure</reveals></action>
    <action name="talk_up" at="listener"><role name="listener"/><role name="spot" type="place"/>
      <tells role="listener" fact="spot.treasure" as="true"/></action>
    <action name="sail" at="owner"><role name="owner" is="jim"/><role name="to" type="place"/>
      <consent>believes(owner, to.treasure)</consent>
      <does>actor.place = to; owner.place = to</does></action>
    <action name="dig" at="spot"><role name="spot" type="place"/><needs>spot.treasure</needs>
      <does>spot.treasure = false; actor.gold += 100</does></action>
    <goal name="get_rich" by=""><wants>actor.gold >= 100</wants></goal>"#;

fn deeds(stage: &Stage, who: &str) -> Vec<String> {
    let is_deed =
        |it: &serde_json::Value| it["kind"] == "did" && it["actor"] == who && it["action"] != "go";
    stage
        .events()
        .into_iter()
        .filter(is_deed)
        .map(|it| it["action"].as_str().unwrap().into())
        .collect()
}

#[test]
fn one_who_knows_of_treasure_spreads_the_story_is_taken_along_and_keeps_the_find() {
    let mut stage = Stage::new(TREASURE);
    stage.happen("silver", "read_map", &[]);
    stage.run_until(DAY, |it| it.holds("silver.gold == 100"));
    assert_eq!(deeds(&stage, "silver"), ["read_map", "talk_up", "sail", "dig"]);
    assert_eq!(stage.count(EventKind::Refused), 0);
}

#[test]
fn nobody_plans_to_persuade_one_who_is_known_to_know() {
    let known = TREASURE.replace(r#"fades="1000""#, r#"known-to="true""#);
    let mut stage = Stage::new(&known);
    stage.run_until(DAY, |it| it.holds("silver.gold == 100"));
    assert_eq!(deeds(&stage, "silver"), ["sail", "dig"]);

    let to_the_isle = "<wants>actor.place == isle</wants>";
    let no_treasure = |it: &str| {
        it.replace(r#" treasure="true""#, "")
            .replace("<wants>actor.gold >= 100</wants>", to_the_isle)
    };
    let mut fooled = Stage::new(&no_treasure(TREASURE));
    assert_eq!(deeds(fooled.run(HOUR), "silver"), ["talk_up", "sail"]);
    assert_eq!(fooled.count(EventKind::Lied), 1);
    assert!(deeds(Stage::new(&no_treasure(&known)).run(DAY), "silver").is_empty());
}

const ERRAND: &str = r#"
    <type name="servant" is="character"/> <flag name="has_jewel"/>
    <flag name="caller" of="place" private="true" visible="true"/>
    <place id="vault" name="the vault" x="0" y="0"/> <place id="gate" name="the gate" x="40" y="0"/>
    <character id="thief" name="the thief" place="vault" goals="get_jewel"/>
    <character id="guard" name="the guard" type="servant" place="vault"/>
    <action name="announce" at="listener"><role name="listener"/><role name="door" type="place"/>
      <tells role="listener" fact="door.caller" as="true">there was someone at {door}</tells></action>
    <action name="steal" at="vault" unseen="true"><does>actor.has_jewel = true</does></action>
    <action name="peek"><reveals>gate.caller</reveals></action>
    <goal name="answer_door" by="servant"><role name="door" type="place" where="door.caller"/>
      <wants>actor.place == door</wants></goal>
    <goal name="get_jewel" by=""><wants>actor.has_jewel</wants></goal>"#;

#[test]
fn a_thief_invents_an_errand_to_empty_a_room() {
    let mut stage = Stage::new(ERRAND);
    stage.run_until(DAY, |it| it.holds("thief.has_jewel"));
    assert_eq!(deeds(&stage, "thief"), ["announce", "steal"]);
    assert_eq!((stage.count(EventKind::Lied), stage.count(EventKind::Failed)), (1, 0));
    assert_eq!(stage.story()[1], "The thief lied to the guard that there was someone at the gate.");
    assert!(stage.holds("distance(guard, vault) > 15"));
}

#[test]
fn there_is_no_such_plan_for_a_guard_with_no_such_duty_or_who_knows_better() {
    let lazy = ERRAND.replace(r#"type="servant" place"#, "place");
    let privy = ERRAND.replace(r#"visible="true""#, r#"known-to="self == guard""#);
    let within_view = ERRAND.replace(r#"x="40""#, r#"x="10""#);
    for rules in [lazy, privy, within_view] {
        let mut stage = Stage::new(&rules);
        assert!(deeds(stage.run(6 * HOUR), "thief").is_empty(), "{:#?}", stage.story());
    }
}

#[test]
fn an_explanation_names_the_watcher_and_the_dupe_is_not_shown_the_lie() {
    let mut stage = Stage::new(&ERRAND.replace(r#"type="servant" place"#, "place"));
    let thief = stage.run(HOUR).id("thief");
    let reason = &stage.explanation(thief).unwrap().rejected_goals[0].text;
    assert!(reason.contains("must not be seen by the guard"), "{reason}");

    let mut stage = Stage::new(ERRAND);
    let lie = stage.run(HOUR).first(EventKind::Lied).id;
    assert_eq!(stage.why(lie, Some(stage.id("guard")), 0).unwrap()[0].event.kind, EventKind::Told);
}

#[test]
fn a_lie_that_is_seen_through_is_not_tried_again() {
    let mut stage = Stage::new(ERRAND);
    stage.happen("guard", "peek", &[]);
    assert_eq!(deeds(stage.run(6 * HOUR), "thief"), ["announce"]);
    assert_eq!(stage.count(EventKind::Exposed), 1);
    let refusal = stage.begin("thief", "vault", "steal", &[]).unwrap_err().to_string();
    assert!(refusal.contains("the guard was watching"), "{refusal}");
}

const PACING: &str = r#"
    <number name="danger" of="world"/> <type name="wolf" is="character"/> <flag name="fed"/>
    <place id="camp" name="the camp" x="0" y="0"/> <character id="ann" name="Ann" place="camp"/>
    <action name="eat"><does>actor.fed = true</does></action>
    <goal name="dine" by="" priority="1"><wants>actor.fed</wants></goal>
    <director every="1"><tension>world.danger</tension><target>if(time &lt; 3, time * 2, 0)</target></director>
    <beat name="howl" raises="1" again="1"><does>world.danger += 1</does><says>Something howled.</says></beat>
    <beat name="attack" raises="4"><does>create wolf at camp; world.danger += 4</does><says>A wolf came.</says></beat>
    <beat name="supper" raises="-4"><role name="cook" where="cook is not wolf"/><when>world.danger >= 5</when>
      <does>world.danger -= 4</does><gives goal="dine" to="cook"/><says>{cook} smelt supper.</says></beat>"#;

#[test]
fn a_director_plays_the_beat_that_best_meets_its_target_and_why_shows_its_hand() {
    let mut stage = Stage::new(PACING);
    let told = ["Something howled.", "A wolf came.", "Ann smelt supper.", "Ann finished: eat."];
    assert_eq!(stage.run(8 * HOUR).story(), told);
    let chain = stage.why(stage.did("eat")[0].id, None, 3).unwrap();
    let hand = "The director chose a beat, at tension 5 where 0 was wanted: supper.";
    assert_eq!(stage.world().sentence(&chain[3].event.phrase), hand);
}

#[test]
fn a_given_goal_does_not_override_a_more_pressing_one() {
    let busy = r#"<action name="watch" seconds="1"/><goal name="keep_watch" action="watch" priority="2"/>"#;
    let mut stage = Stage::new(&format!("{PACING}{busy}"));
    assert!(stage.run(8 * HOUR).story().contains(&"Ann smelt supper.".to_owned()));
    assert!(stage.did("eat").is_empty());
}

#[test]
fn a_guard_is_not_sent_to_the_room_that_must_be_empty_next() {
    let mut stage = Stage::new(
        r#"<flag name="has_jewel"/> <flag name="hidden"/> <flag name="caller" of="place" private="true"/>
        <place id="vault"/> <place id="den" x="30"/> <place id="gate" x="-60"/>
        <character id="thief" place="vault" goals="get_jewel"/>
        <character id="guard" place="vault" goals="answer_door"/>
        <action name="announce" at="listener">
          <role name="listener"/><role name="door" type="place"/>
          <tells role="listener" fact="door.caller" as="true">there was someone at {door}</tells>
        </action>
        <action name="steal" at="vault" unseen="true"><does>actor.has_jewel = true</does></action>
        <action name="hide" at="den" unseen="true"><needs>actor.has_jewel</needs><does>actor.hidden = true</does></action>
        <goal name="get_jewel" by=""><wants>actor.hidden</wants></goal>
        <goal name="answer_door" by=""><role name="door" type="place" where="door.caller"/><wants>actor.place == door</wants></goal>"#,
    );
    stage.run_until(DAY, |stage| stage.holds("thief.hidden"));
    assert_eq!((stage.did("announce").len(), stage.count(EventKind::Failed)), (1, 0));
}
