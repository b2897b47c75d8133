//! A player's own words, typed or spoken.

use std::collections::BTreeMap;

use wagtongue_story::*;

use crate::papers::built_in;
use crate::stage::*;

const INN: &str = r#"
    <place id="inn"/> <good name="gold"/>
    <character id="ada" name="Ada" place="inn"/> <character id="gil" name="Gil" place="inn" gold="5"/>
    <character id="sheriff" name="Sheriff Hale" place="inn"/>
    <character id="marta" name="Marta Reed" place="inn"/> <character id="marty" name="Marty Reed" place="inn"/>
    <action name="steal" at="victim"><role name="victim"/><does>victim.gold -= 1</does></action>
    <news name="theft" about="steal">
      <says>{actor} stole from {target}</says>
      <phrase>{actor} robbed|mugged {target}</phrase>
      <phrase>{actor} is a thief</phrase>
    </news>
    <advice name="trust" kind="conduct"><role name="person"/><phrase>rely|count on {person}</phrase></advice>
    <advice name="halt" kind="conduct"><phrase>don't</phrase></advice>"#;

/// The advice's name and its roles, or `-`.
fn advice_in(stage: &Stage, hearer: &str, text: &str) -> String {
    let Ok(BoundAdvice { advice, roles }) = stage.understand(stage.id(hearer), None, text) else {
        return "-".into();
    };
    let roles = roles.iter().map(|(_, entity)| stage.world().key(*entity));
    Vec::from_iter([stage.rules().advice.name(advice)].into_iter().chain(roles)).join(" ")
}

#[track_caller]
fn assert_heard(stage: &Stage, hearer: &str, cases: &[(&str, &str)]) {
    let heard = |(text, meant): &(&str, &str)| {
        let advice = advice_in(stage, hearer, text);
        (advice != *meant).then(|| format!("`{text}` is `{advice}`, not `{meant}`"))
    };
    assert_eq!(cases.iter().filter_map(heard).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn a_script_may_give_advice_in_typographic_punctuation() {
    let mut stage = built_in("sitcom", 1);
    let files = BTreeMap::from([("say.txt", "1 say theo “Be kind to Juno…”\n")]);
    let mut cues = stage.cues(&Script::read("say.txt", &files).unwrap()).unwrap();
    stage.run(SECOND).play(&mut cues).unwrap();
    assert!(stage.holds("courtesy(theo, juno) == 10"));
}

#[test]
fn punctuation_slips_and_padding_are_forgiven() {
    let cases = [
        ("«Calm—down»", "calm_down"),
        ("¡ＣＡＬＭ\u{a0}down！", "calm_down"),
        ("go to Mira’s room 🙂", "go_to bedroom"),
        ("calm dwon", "calm_down"),
        ("go to teh kitchn", "go_to kitchen"),
        ("go kitchen", "go_to kitchen"),
        ("be kind to Juneau", "be_kind juno"),
        ("be kind to June oh", "be_kind juno"),
        ("Meera likes chocolate", "likes mira chocolates"),
        ("be nicer to Packs", "be_kind pax"),
        ("um Theo could you please just calm down a bit thanks", "calm_down"),
        ("Don't be silly, Mira likes roses, not chocolates", "likes mira roses"),
        ("put that away and go to the shop for some milk", "go_to shop"),
        ("why not go to the hall?", "go_to hall"),
    ];
    assert_heard(&built_in("sitcom", 1), "theo", &cases);
}

#[test]
fn words_that_only_look_like_advice_are_not_taken_for_it() {
    let texts = [
        "do not go to the shop",
        "don't, whatever you do, go to the shop",
        "don't run off and go to the shop",
        "Mira likes roses. Just kidding!",
        "Mira likes roses less than chocolates",
        "Mira never liked roses",
        "Mira dislikes roses",
        "Mira wouldn't like roses",
        "Juno doesn't love roses",
        "be unfriendly to Juno",
        "be less kind to Juno",
        "Pax should go to the shop",
        "I'll eat and go to the shop",
        "who likes roses",
        "go to Mira",
        "go to the ball",
        "be kind to Zed",
        "Harry is here",
        "please",
    ];
    assert_heard(&built_in("sitcom", 1), "theo", &texts.map(|text| (text, "-")));
}

#[test]
fn part_of_a_name_will_do_unless_it_fits_two() {
    let cases = [
        ("rely on Hale", "trust sheriff"),
        ("count on the sherif", "trust sheriff"),
        ("rely on Marty", "trust marty"),
        ("rely on yourself", "trust ada"),
        ("rely on Marte", "-"),
        ("Don't!", "halt"),
    ];
    assert_heard(&Stage::new(INN), "ada", &cases);
}

#[test]
fn a_choice_of_words_is_shown_as_its_first() {
    let mut stage = Stage::new(INN);
    let ada = stage.id("ada");
    let advice = stage.understand(ada, None, "count on Gil").unwrap();
    stage.advise(ada, &advice, None).unwrap();
    assert!(stage.run(1).story().contains(&"Ada was advised: rely on Gil.".to_owned()));
}

#[test]
fn a_speaker_can_ask_and_accuse() {
    let mut stage = Stage::new(INN);
    let player = stage.add_player();
    let [ada, gil, sheriff] = ["ada", "gil", "sheriff"].map(|key| stage.id(key));
    let mean = |stage: &Stage, text| stage.interpret(sheriff, Some(player), text).unwrap();
    let charge = |accused, allegation| Meaning::Accusation { accused, allegation };
    let invented =
        |parties: [_; 2]| Some(Allegation::Invention("theft".into(), parties[0], parties[1]));

    assert_eq!(mean(&stage, "Sheriff, what's new?"), Meaning::Question(Question::News));
    for text in ["where is Gil", "Who robbed Gil", "Ada robbed Gil?", "did Gil lose anything much"]
    {
        assert_eq!(mean(&stage, text), Meaning::Question(Question::Person(gil)), "{text}");
    }
    assert_eq!(mean(&stage, "I think Ada stole from Gil"), charge(ada, invented([ada, gil])));
    assert_eq!(mean(&stage, "You mugged me!"), charge(sheriff, invented([sheriff, player])));
    assert_eq!(mean(&stage, "Ada is a thief"), charge(ada, None));
    assert!(stage.interpret(sheriff, None, "Ada stole from Gil").is_err());
    assert!(stage.interpret(sheriff, Some(player), "Ada never stole from Gil").is_err());

    let slander = invented([stage.id("marta"), gil]).unwrap();
    stage.tell(ada, player, &slander).unwrap();
    let theft = stage.mind(player).unwrap().memories()[0].claim.about;
    for text in ["Ada robbed Gil", "Ada is a thief", "it was Ada"] {
        assert_eq!(mean(&stage, text), charge(ada, Some(Allegation::Blame(theft, ada))), "{text}");
    }
    assert_eq!(mean(&stage, "who robbed Gil?"), Meaning::Question(Question::Event(theft)));
}

#[test]
fn a_storyworld_adds_to_the_lists_or_replaces_them() {
    let world = |replaces: bool| {
        Stage::new(&format!(
            r#"<character id="jo"/><advice name="calm" kind="mood"><phrase>calme-toi</phrase></advice>
            <phrases name="padding" replaces="{replaces}">s'il te|vous plaît, allez</phrases>"#
        ))
    };
    let french = ("allez s’il te plaît calme-toi", "calm");
    assert_heard(&world(false), "jo", &[french, ("please calme toi", "calm")]);
    assert_heard(&world(true), "jo", &[french, ("please calme toi", "-")]);
}

#[test]
fn faulty_phrases_are_refused_when_they_are_loaded() {
    let advice = |name, phrase| {
        format!(r#"<advice name="{name}" kind="mood"><phrase>{phrase}</phrase></advice>"#)
    };
    for (xml, expected) in [
        (advice("a", "go|"), "`|` stands between two words"),
        (advice("a", "sit|lie down") + &advice("b", "lie down"), "other advice already has"),
        (r#"<phrases name="paddin">eh</phrases>"#.into(), "unknown list `paddin`"),
        (r#"<phrases name="accuse">guilty</phrases>"#.into(), "the phrase leaves out {person}"),
    ] {
        let said = load(&xml).unwrap_err().0;
        assert!(said.len() == 1 && said[0].message.starts_with(expected), "{said:?}");
    }
}

#[test]
fn all_four_flatmates_follow_task_networks() {
    let mut runs: Vec<_> = (1..=12).map(|seed| built_in("sitcom", seed)).collect();
    runs.iter_mut().for_each(|stage| drop(stage.play_out()));
    // No goal names these actions, so only a method leads to them.
    for (who, actions) in [
        ("theo", ["read_diary", "ask_out"]),
        ("mira", ["watch_television", "write_diary"]),
        ("juno", ["fetch_beans", "make_coffee"]),
        ("pax", ["joke", "compliment"]),
    ] {
        for action in actions {
            let did = |stage: &Stage| stage.did(action).iter().any(|it| it.actor == stage.id(who));
            assert!(runs.iter().any(did), "{who} never did {action}");
        }
    }
}

#[test]
fn a_hint_will_do_where_no_phrase_fits_unless_it_is_denied_asked_or_about_another() {
    let cases = [
        ("Juno deserves a bit of kindness from you", "be_kind juno"),
        ("The way to Pax's heart is chocolate", "likes pax chocolates"),
        ("There's nothing to be nervous about", "calm_down"),
        ("Don't drag your feet", "hurry_up"),
        ("Sneak quietly into Mira's room", "go_to bedroom"),
        ("Stop showing Juno kindness", "-"),
        ("Does Mira like roses?", "-"),
        ("Pax was in a hurry this morning", "-"),
        ("I had to sneak into the study", "-"),
        ("Juno and Pax deserve some kindness", "-"),
    ];
    assert_heard(&built_in("sitcom", 1), "theo", &cases);
}

#[test]
fn padding_may_hold_padding_and_a_tag_question_takes_nothing_back() {
    let cases = [
        ("I really think you ought to treat Juno better", "be_kind juno"),
        ("Be good to Juno, won't you?", "be_kind juno"),
        ("There's no need to get so worked up", "calm_down"),
        ("Chop, chop", "hurry_up"),
    ];
    assert_heard(&built_in("sitcom", 1), "theo", &cases);
}

#[test]
fn the_advice_that_accounts_for_a_name_wins() {
    let cases = [
        ("Take it easy on Juno", "be_kind juno"),
        ("Take it easy, Juno is nice to you", "calm_down"),
        ("You ought to show Juno more respect", "be_kind juno"),
    ];
    assert_heard(&built_in("sitcom", 1), "theo", &cases);
}

#[test]
fn nine_in_ten_of_the_practice_wordings_are_understood_and_none_is_mistaken() {
    let stage = built_in("sitcom", 1);
    let listed = include_str!("../../../../speech/tests/practice.txt").lines();
    let cases: Vec<_> = listed.filter_map(|line| line.split_once(" | ")).collect();
    let heard = cases.iter().map(|(meant, text)| (*meant, advice_in(&stage, "theo", text), text));
    let wrong: Vec<_> = heard.filter(|(meant, heard, _)| meant != heard).collect();
    println!("{wrong:#?}");
    assert!(wrong.iter().all(|(_, heard, _)| heard == "-"));
    assert!(10 * wrong.len() <= cases.iter().filter(|(meant, _)| *meant != "-").count());
}

#[test]
fn a_place_can_go_by_other_names() {
    let stage = built_in("sitcom", 1);
    assert_eq!(advice_in(&stage, "theo", "Go to the living room."), "go_to lounge");
    assert_eq!(advice_in(&stage, "theo", "Go to Mira's room."), "go_to bedroom");
    let mistake =
        load(r#"<place id="inn"/><phrases name="names" of="in">pub</phrases>"#).unwrap_err();
    assert!(mistake.to_string().contains("did you mean `inn`"), "{mistake}");
}
