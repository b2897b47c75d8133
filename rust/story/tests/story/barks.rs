//! Remarks that characters make aloud.

use std::sync::Arc;

use wagtongue_story::*;

use crate::stage::*;
use crate::updates::update;

const INN: &str = r#"
    <trait name="bluntness"/> <good name="gold" default="9"/>
    <place id="inn" x="0" y="0"/> <place id="hill" x="500" y="0"/>
    <character id="ada" name="Ada" pronoun="she" place="inn" bluntness="9" goals=""/>
    <character id="tim" name="Tim" pronoun="he" place="inn" bluntness="1" goals=""/>
    <character id="rob" name="Rob" pronoun="he" place="inn" goals=""/>
    <character id="far" name="Far" place="hill" goals=""/>
    <action name="wave"/>
    <action name="steal" at="victim"><role name="victim" is="tim"/><label>rob {victim}</label></action>"#;

const THEFT: &str =
    r#"<news name="theft" about="steal"><says>{actor} robbed {target}</says></news>"#;

fn inn(more: &str) -> Stage {
    Stage::new(&format!("{INN}{more}"))
}

/// The barks since this was last asked.
fn heard(stage: &mut Stage) -> Vec<String> {
    let notices = std::mem::take(&mut stage.run(1).notices);
    let world = stage.world();
    let words = |notice: &Notice| match notice {
        Notice::Barked(it) => Some(format!(
            "{}: {}",
            world.name(it.speaker),
            world.speech(&it.phrase, it.speaker, it.listener)
        )),
        _ => None,
    };
    notices.iter().filter_map(words).collect()
}

fn wave(stage: &mut Stage, who: &str, place: &str) -> Vec<String> {
    stage.act(who, place, "wave", true);
    heard(stage)
}

#[test]
fn a_blunt_character_and_a_timid_one_tell_the_same_rumour_differently() {
    let mut stage = inn(&format!(
        r#"{THEFT}
        <bark name="plain" on="told"><says>{{what}}.</says></bark>
        <bark name="blunt" on="told"><when>self.bluntness > 7</when><says>{{what}}. Hang {{culprit}}!</says></bark>
        <bark name="timid" on="told"><when>3 > self.bluntness</when><says>I hate to say it, but {{what}}.</says></bark>"#
    ));
    stage.act("rob", "inn", "steal", true);
    let (far, rob) = (stage.id("far"), stage.id("rob"));
    for teller in ["ada", "tim"] {
        let teller = stage.id(teller);
        stage.ask(teller, far, Question::Person(rob), false).unwrap();
    }
    assert_eq!(
        heard(&mut stage),
        ["Ada: Rob robbed Tim. Hang him!", "Tim: I hate to say it, but Rob robbed me."]
    );
}

#[test]
fn the_most_specific_bark_wins_and_then_rests_in_that_company() {
    let mut stage = inn(r#"
        <barks pause="0" rest="30"/>
        <bark name="any" on="did" to="wave"><says>Hello.</says></bark>
        <bark name="rich" on="did" to="wave"><when>self.gold > 5</when><says>Drinks on me!</says></bark>"#);
    assert_eq!(wave(&mut stage, "ada", "inn"), ["Ada: Drinks on me!"]);
    assert_eq!(wave(&mut stage, "tim", "inn"), ["Tim: Hello."]);
    assert_eq!(wave(&mut stage, "ada", "inn"), [""; 0]);
    assert_eq!(wave(&mut stage, "far", "hill"), ["Far: Drinks on me!"]);
    let standings = stage.bark_standings(stage.id("ada"));
    assert_eq!(
        Vec::from_iter(standings.iter().map(|it| (it.times, it.obstacle))),
        [(0, Some("someone near said it too lately")), (1, Some("it was said too lately"))]
    );
    assert_eq!(wave(stage.run(30 * SECOND), "ada", "inn"), ["Ada: Drinks on me!"]);
}

#[test]
fn a_character_pauses_between_remarks_unless_one_has_priority() {
    let mut stage = inn(r#"
        <barks rest="0"/>
        <bark name="hello" on="did" to="wave"><says>Hello.</says></bark>
        <bark name="mine" on="did" to="steal" priority="1"><says>Time to {what}.</says></bark>"#);
    assert_eq!(wave(&mut stage, "rob", "inn"), ["Rob: Hello."]);
    assert_eq!(wave(&mut stage, "rob", "inn"), [""; 0]);
    stage.act("rob", "inn", "steal", true);
    assert_eq!(heard(&mut stage), ["Rob: Time to rob you."]);
}

#[test]
fn a_bark_can_come_as_an_action_starts() {
    let mut stage =
        inn("<bark name='b' starting='steal'><says>{target}'s purse, now!</says></bark>");
    assert_eq!(wave(&mut stage, "rob", "inn"), [""; 0]);
    stage.begin("rob", "inn", "steal", &[]).unwrap();
    assert_eq!(heard(&mut stage), ["Rob: Your purse, now!"]);
    assert_eq!(stage.doing("rob"), Some("steal"));
}

#[test]
fn those_who_see_one_deed_from_either_side_do_not_say_the_same() {
    let mut stage = inn(r#"
        <place id="east" x="512" y="0"/> <place id="west" x="488" y="0"/>
        <bark name="hello" on="did" to="wave" who="onlooker"><says>Hello.</says></bark>"#);
    stage.set("ada.place", "east").set("tim.place", "west");
    assert_eq!(wave(&mut stage, "far", "hill"), ["Ada: Hello."]);
}

#[test]
fn nobody_remarks_on_a_deed_that_they_did_not_notice() {
    let barks = r#"
        <bark name="stop" on="did" to="steal" who="onlooker"><says>Stop, {actor}!</says></bark>
        <bark name="ouch" on="did" to="steal" who="target"><says>{actor} has my purse!</says></bark>
        <bark name="gone" on="inferred"><says>{culprit} robbed {victim}!</says></bark>"#;
    let told = |news: &str| {
        let mut stage = inn(&format!("{news}{barks}"));
        stage.act("rob", "inn", "steal", true);
        heard(&mut stage)
    };
    assert_eq!(told(THEFT), ["Ada: Stop, Rob!", "Tim: You have my purse!"]);
    assert_eq!(
        told(&THEFT.replace("<says>", "<noticed>false</noticed><says>")),
        ["Tim: Someone robbed me!"]
    );
}

#[test]
fn a_script_can_cue_a_bark_and_a_save_remembers_what_was_said() {
    let barks = r#"<bark name="meet" cue="greet" rest="0" priority="1"><says>{once: You are new, {listener}.}</says></bark>
        <bark name="again" cue="greet"><says>You again.</says></bark>"#;
    let greet = |stage: &mut Stage| {
        let (ada, tim) = (stage.id("ada"), stage.id("tim"));
        stage.bark(ada, "Greet", tim).unwrap();
        heard(stage)
    };
    let mut stage = inn(barks);
    assert_eq!(greet(&mut stage), ["Ada: You are new, Tim."]);
    let (mut loaded, _) = update(&stage, &format!("{INN}{barks}"));
    assert_eq!(greet(&mut loaded), ["Ada: You again."]);
    assert_eq!(greet(&mut update(&loaded, &format!("{INN}{barks}")).0), [""; 0]);
    let ada = stage.id("ada");
    let mistake = stage.bark(ada, "gret", EntityId::NOBODY).unwrap_err().to_string();
    assert_eq!(mistake, "unknown cue `gret`; did you mean `greet`?");
}

#[test]
fn a_bark_that_nobody_could_say_is_a_mistake() {
    for (attributes, message) in [
        ("on='decided' who='onlooker'", "only its actor knows"),
        ("on='lied' who='target'", "only a liar knows"),
        ("on='died'", "the dead do not speak"),
        ("to='wave'", "`to` goes with `on`"),
        ("on='did' cue='x'", "keep one"),
    ] {
        let problems = load(&format!("{INN}<bark name='b' {attributes}><says>Oh.</says></bark>"));
        assert!(problems.unwrap_err().to_string().contains(message), "{attributes}");
    }
}

#[test]
fn the_village_tells_the_same_story_with_its_barks_and_without() {
    /// The village's own files, with no barks in theirs.
    struct Silenced;
    impl Files for Silenced {
        fn read(&self, path: &str) -> Result<Vec<u8>, String> {
            let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../../addons/wagtongue/storyworlds");
            match path {
                "village/barks.xml" => Ok(b"<storyworld/>".into()),
                _ => std::fs::read(format!("{folder}/{path}")).map_err(|why| why.to_string()),
            }
        }
    }
    let silent = Rules::load("village/village.xml", &Silenced).unwrap();
    let mut silent = Stage::with_cast(Arc::new(silent), 31);
    let mut village = Stage::village(31);
    assert_eq!(village.run(2 * DAY).events(), silent.run(2 * DAY).events());
    assert_eq!(heard(&mut silent), [""; 0]);
    let barks = heard(&mut village);
    assert!(barks.len() > 40, "{barks:#?}");
}

#[test]
fn a_bark_that_names_the_listener_is_not_said_to_nobody() {
    let mut stage = inn(
        r#"<bark name="by_name" cue="greet" priority="1"><says>Hello, {listener}.</says></bark>
        <bark name="plain" cue="greet"><says>Hello?</says></bark>"#,
    );
    let far = stage.id("far");
    stage.bark(far, "greet", EntityId::NOBODY).unwrap();
    assert_eq!(heard(&mut stage), ["Far: Hello?"]);
}
