//! Text that bends: pronouns, plurals, conditions, lists and variants.

use wagtongue_story::*;

use crate::stage::*;
use crate::updates::update;

const CAST: &str = r#"
    <good name="bells" singular="bell"/> <flag name="rich"/> <link name="friend" to="character"/>
    <place id="inn" name="inn" x="0" y="0"/> <object id="egg" name="egg" place="inn"/>
    <character id="ada" name="Ada" pronoun="she" place="inn" bells="1" rich="true" goals=""/>
    <character id="eve" name="Eve" pronoun="She/her" place="inn" bells="5" goals=""/>
    <character id="bob" name="Bob" pronoun="he" place="inn" goals=""/>
    <character id="ash" name="Ash" place="inn" goals=""/>
    <character id="guest" name="the guest" place="inn" goals=""/>
    <character id="kit" name="Kit" place="inn" goals=""/>"#;

fn speaking(line: &str, more: &str) -> String {
    format!(r#"{CAST}<action name="speak"><says>{line}</says></action>{more}"#)
}

fn speak(stage: &mut Stage) -> Phrase {
    stage.act("ada", "inn", "speak", true);
    stage.did("speak").last().unwrap().phrase.clone()
}

fn says(stage: &mut Stage, times: usize) -> Vec<String> {
    let phrases: Vec<_> = (0..times).map(|_| speak(stage)).collect();
    phrases.iter().map(|phrase| stage.world().sentence(phrase)).collect()
}

#[track_caller]
fn expect(cases: &[(&str, &str)]) {
    for (line, told) in cases {
        assert_eq!(says(&mut Stage::new(&speaking(line, "")), 1), [*told]);
    }
}

#[test]
fn a_person_who_comes_up_again_gets_their_own_pronoun() {
    expect(&[
        ("{ada} found that someone stole from {ada}.", "Ada found that someone stole from her."),
        ("{bob} said that {bob} was tired.", "Bob said that he was tired."),
        ("{kit} said that {kit} was tired.", "Kit said that they were tired."),
        ("{kit} left. {kit} still owes {bob}.", "Kit left. They still owe Bob."),
        ("{ada} took {ada}'s hat, as it was {ada}'s.", "Ada took her hat, as it was hers."),
        ("{bob} cut {bob}.", "Bob cut himself."),
        ("{ada} sent {eve} to buy from {ada}.", "Ada sent Eve to buy from her."),
        ("{ada} called on {eve}, but {eve} was out.", "Ada called on Eve, but the latter was out."),
        ("{ada} called on {eve}, but {eve:they} was out.", "Ada called on Eve, but she was out."),
        ("{ada} is {ada:name}.", "Ada is Ada."),
        (
            "{egg} rolled, and {ada} caught {egg:them} and {egg}.",
            "Egg rolled, and Ada caught it and egg.",
        ),
    ]);
}

#[test]
fn a_they_that_could_be_someone_else_keeps_the_name() {
    expect(&[
        ("{ash} told {kit}: Bring it to {ash}.", "Ash told Kit: Bring it to Ash."),
        ("{ash} sent {kit} to {guest}, but {kit} hid.", "Ash sent Kit to the guest, but Kit hid."),
        ("{ada} sent {kit} to {bob}, but {kit} hid.", "Ada sent Kit to Bob, but they hid."),
    ]);
}

#[test]
fn the_speaker_and_listener_become_i_and_you() {
    for (line, heard) in [
        ("{ada} is sure that {bob} has robbed {ada}.", "I am sure that you have robbed me."),
        (
            "{bob} robbed {eve}, was caught and is in jail.",
            "You robbed Eve, were caught and are in jail.",
        ),
        (
            "{bob}'s dog carries {ada}'s hat, or so {bob} says.",
            "Your dog carries my hat, or so you say.",
        ),
        ("Hello, {bob}! I am {ada}.", "Hello, Bob! I am Ada."),
        ("{ada} never tries.", "I never try."),
        ("{kit} met {ash}, or so {ash} says.", "Kit met Ash, or so Ash says."),
        ("I saw that, {guest}!", "I saw that, guest!"),
    ] {
        let mut stage = Stage::new(&speaking(line, ""));
        let phrase = speak(&mut stage);
        assert_eq!(stage.world().speech(&phrase, stage.id("ada"), stage.id("bob")), heard);
    }
}

#[test]
fn a_reply_that_names_the_player_goes_on_naming_them() {
    let reply = "<reply name='hi'><says>Good day {player} from {self}.</says></reply>";
    let mut stage = Stage::new(&format!("{CAST}{reply}"));
    let (ada, bob) = (stage.id("ada"), stage.id("bob"));
    let talk = stage.interact(ada, bob).unwrap();
    assert_eq!(stage.world().speech(&talk.phrase, ada, bob), "Good day Bob from Ada.");
}

#[test]
fn words_follow_numbers_conditions_and_people() {
    expect(&[
        ("{ada.bells} {ada.bells: one=bell | other=bells}", "1 bell"),
        ("{eve.bells} bell{eve.bells: one= | s}", "5 bells"),
        ("{bob.bells: 0=none | one=one | other=some}", "None"),
        ("{ada.rich: rich | poor} and {bob.rich || eve.bells > 9: rich | poor}", "Rich and poor"),
        ("A {bob.rich: very} big hat {bob.rich: too}.", "A big hat."),
        ("{ada: she=Madam | he=Sir}, {kit: she=madam | he=sir | other=friend}", "Madam, friend"),
        ("{egg:a}, {inn:the} and {bob:a}", "An egg, the inn and Bob"),
        (
            "{list: {ada} | {ada.friend} | {bob.rich: {eve}} | {bob} | {kit}} ate.",
            "Ada, Bob and Kit ate.",
        ),
        (r"{{a|b}} {ada.rich: x\=1 \| \}}", "{a|b} x=1 | }"),
    ]);
}

#[test]
fn plurals_follow_the_storyworlds_language_and_it_gets_no_english_pronouns() {
    let line = "{ada} {eve.bells: one=dzwon | few=dzwony | many=dzwonów} {eve.bells - 3: few=dzwony} {ada}";
    let mut stage = Stage::new(&speaking(line, "<language code='pl'/>"));
    assert_eq!(says(&mut stage, 1), ["Ada dzwonów dzwony Ada"]);
    let unmarked = speaking("{ada} sah {ada}", "<line name='someone'>jemand</line>");
    assert_eq!(says(&mut Stage::new(&unmarked), 1), ["Ada sah Ada"]);
}

#[test]
fn a_storyworld_can_add_a_pronoun() {
    let more = r#"<form name="they">{this: xe=xe | she=she | other=they}</form>
        <character id="zed" name="Zed" pronoun="xe" place="inn"/>"#;
    let mut stage = Stage::new(&speaking("{zed} knew that {zed} was late.", more));
    assert_eq!(says(&mut stage, 1), ["Zed knew that xe was late."]);
}

#[test]
fn variants_come_in_turn_or_once() {
    let mut stage = Stage::new(&speaking("{cycle: a | b} {once: c | d} {sequence: e | f}", ""));
    assert_eq!(says(&mut stage, 4), ["A c e", "B d f", "A f", "B f"]);
}

#[test]
fn a_shuffle_says_each_once_a_round_and_never_twice_running() {
    let said = says(&mut Stage::new(&speaking("{shuffle: a | b | c}", "")), 30);
    assert!(said.windows(2).all(|pair| pair[0] != pair[1]), "{said:?}");
    assert!(said.chunks(3).all(|round| round[0] != round[2]), "{said:?}");
    assert!(said.chunks(3).any(|round| round != &said[..3]), "{said:?}");
}

#[test]
fn variants_go_on_after_a_load_and_keep_their_words_when_their_line_is_gone() {
    let mut stage = Stage::new(&speaking("{cycle: a | b | c} {ada.rich: rich | poor} {ada}", ""));
    says(&mut stage, 2);
    let second = stage.did("speak")[1].id;
    let (mut same, _) =
        update(&stage, &speaking("{cycle: a | b | c} {ada.rich: rich | poor} {ada}", ""));
    assert_eq!(says(&mut same, 1), ["C rich Ada"]);
    let (updated, _) = update(&stage, &speaking("{bob}", ""));
    assert_eq!(
        updated.world().sentence(&updated.kept_events().find(|it| it.id == second).unwrap().phrase),
        "B rich Ada"
    );
}

#[test]
fn a_mistake_in_a_line_says_what_to_write() {
    for (line, message) in [
        ("{ada:thier}", "unknown form `thier`; did you mean `their`?"),
        ("{ada.bells: bell | bells}", "`{ada.bells: one=coin | other=coins}`"),
        ("{ada.bells: ome=bell}", "unknown case `ome`; did you mean `one`?"),
        ("{ada: other=a | she=b}", "put that one last"),
        ("{ada.rich: a | b | c}", "one `|` at most"),
        ("{shuffle: a | b", "this `{` has no partner"),
        ("{ada:quote}", "write `{ada:quote(speaker, listener)}`"),
        (&"{cycle: ".repeat(5000), "braces go at most 16 deep"),
    ] {
        let problems = load(&speaking(line, "")).unwrap_err().to_string();
        assert!(problems.contains(message), "{problems}");
    }
    let problems = load("<character id='a' pronoun='shee'/>").unwrap_err().to_string();
    assert!(problems.contains("unknown pronoun `shee`; did you mean `she`?"), "{problems}");
}

/// The lines that name someone twice, over some days of the village.
fn named_twice(seed: u64, days: u64) -> Vec<String> {
    let mut stage = Stage::village(seed);
    let world = stage.run(days * DAY).world().clone();
    let names: Vec<_> = world.all(TypeId::CHARACTER).iter().map(|&id| world.name(id)).collect();
    let lines = stage.happenings().map(|event| world.sentence(&event.phrase));
    lines.filter(|line| names.iter().any(|name| line.matches(name).count() > 1)).collect()
}

#[test]
fn no_line_of_the_village_names_a_person_twice() {
    assert_eq!(named_twice(31, 5), [""; 0]);
}
