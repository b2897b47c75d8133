//! Lies, and how they come out.

use wagtongue_story::*;

use crate::gossip::town;
use crate::stage::*;

const LAW: &str = r#"
    <relation name="suspicion" default="0" min="-9" private="true"/><flag name="jailed"/>
    <lie name="cover_up" about="theft"><role name="scapegoat" is="patsy"/><when>culprit == self</when></lie>
    <reaction on="believed" to="theft"><when>self == law</when><does>suspicion(self, actor) += 1</does></reaction>
    <action name="arrest" at="suspect"><role name="suspect"/>
      <does>suspect.jailed = true; suspicion(actor, suspect) = 0</does><says>{actor} arrested {suspect}.</says></action>
    <action name="release"><role name="prisoner"/>
      <does>prisoner.jailed = false; suspicion(actor, prisoner) = 0</does><says>{actor} released {prisoner}.</says></action>
    <goal name="justice" action="arrest"><role name="suspect" where="suspicion(actor, suspect) >= 1"/></goal>
    <goal name="mercy" priority="2" action="release"><role name="prisoner" where="suspicion(actor, prisoner) &lt; 0"/></goal>"#;

/// The thief's lie reaches the law through Gus, and Patsy pays for it.
pub fn wrongful_arrest() -> Stage {
    let mut stage = town(LAW);
    stage.robbery(&["wit"]);
    stage
        .meet("thief", "gus")
        .meet("gus", "law")
        .run_until(DAY, |stage| stage.holds("patsy.jailed"));
    stage
}

#[test]
fn a_lie_spreads_jails_the_innocent_is_exposed_and_costs_the_liar_trust() {
    let mut stage = wrongful_arrest();
    assert!(stage.holds("liking(law, patsy) < 5 and trust(gus, thief) == 8"));
    stage.meet("wit", "law").run_until(DAY, |stage| stage.holds("thief.jailed"));
    stage.meet("law", "gus");
    let told = [
        "Thief robbed Vic.",
        "Wit saw that Thief robbed Vic.",
        "Vic found that someone robbed them.",
        "Thief lied to Gus that Patsy robbed Vic.",
        "Gus told Law that Patsy robbed Vic.",
        "Law arrested Patsy.",
        "Wit told Law that Thief robbed Vic.",
        "Law realised that Thief had lied in saying that Patsy robbed Vic.",
        "Law released Patsy.",
        "Law arrested Thief.",
    ];
    assert_eq!(stage.story()[..told.len()], told);
    assert!(stage.holds("not patsy.jailed and liking(law, patsy) == 5 and trust(law, thief) < 8"));
    // Gus had it from the liar himself, and has only the law's word against it.
    assert_eq!(stage.beliefs("gus"), ["Patsy robbed Vic"]);
    stage.meet("thief", "wit").meet("wit", "gus");
    assert_eq!(stage.beliefs("gus"), ["Thief robbed Vic", "Thief lied about Patsy"]);
    assert!(stage.holds("trust(gus, thief) < 8 and liking(gus, patsy) == 5"));
}

#[test]
fn the_framed_know_better_and_the_exposure_is_news() {
    let mut stage = town(LAW);
    stage.set("hal.trust.patsy", "9").robbery(&[]);
    stage.meet("thief", "gus").meet("gus", "hal").meet("gus", "patsy").meet("patsy", "hal");
    assert_eq!(stage.first(EventKind::Exposed).actor, stage.id("patsy"));
    assert_eq!(stage.beliefs("hal"), ["Thief lied about Patsy"]);
}

#[test]
fn each_motive_for_lying_comes_from_the_storyworld() {
    let lies = r#"
        <lie name="spite" about="theft"><role name="anyone" is="patsy"/><when>rude</when></lie>
        <lie name="slander" invents="theft"><role name="enemy" where="liking(self, enemy) == 0"/><role name="mark" is="vic"/></lie>"#;
    let mut stage = town(lies);
    let theft = stage.robbery(&["wit"]);
    let [wit, gus, hal] = ["wit", "gus", "hal"].map(|key| stage.id(key));
    for (asker, rude, said) in [
        (gus, false, "Thief robbed Vic. I know it for a fact."),
        (hal, true, "Patsy robbed Vic. I know it for a fact."),
    ] {
        let answers = stage.ask(wit, asker, Question::Event(theft), rude).unwrap();
        assert_eq!(stage.world().sentence(&answers[0].0), said);
    }
    stage.set("law.liking.gus", "0").meet("law", "hal").meet("hal", "vic");
    let motives: Vec<_> = stage
        .events()
        .iter()
        .filter(|event| event["kind"] == "lied")
        .map(|event| event["motive"].clone())
        .collect();
    assert_eq!(motives, ["spite", "slander"]);
    assert!(stage.beliefs("vic").contains(&"Law lied about Gus".to_owned()));
}

#[test]
fn a_player_can_ask_pass_it_on_lie_accuse_and_be_caught() {
    let mut stage = town(r#"<character id="hero" name="Hero" type="player" place="room8"/>"#);
    let hero = stage.add_player();
    let theft = stage.robbery(&["wit"]);
    let [thief, wit, gus, patsy] = ["thief", "wit", "gus", "patsy"].map(|key| stage.id(key));
    assert!(stage.tell(hero, gus, &Allegation::Blame(theft, thief)).is_err());

    assert_eq!(stage.ask(wit, hero, Question::Person(thief), false).unwrap().len(), 1);
    assert!(stage.ask(wit, hero, Question::News, false).unwrap().is_empty());
    let heard = stage.mind(hero).unwrap().memories()[0].allegation();
    assert_eq!(stage.tell(hero, gus, &heard), Ok(true));
    assert_eq!(stage.run(0).count(EventKind::Lied), 0);

    stage.set("hal.place", "room8").set("wit.place", "room8");
    assert_eq!(stage.accuse(hero, &Allegation::Blame(theft, patsy)), Ok(vec![stage.id("hal")]));
    let exposure = stage.run(0).first(EventKind::Exposed);
    assert_eq!([exposure.actor, exposure.target], [wit, hero]);
    assert!(stage.holds("trust(wit, hero) == 3"));

    let invention = Allegation::Invention("theft".into(), patsy, gus);
    assert_eq!(stage.tell(hero, gus, &invention), Ok(false));
    assert!(stage.holds("trust(gus, hero) == 3"));
}

#[test]
fn in_most_villages_a_lie_is_told_and_later_exposed() {
    let has_exposure = |seed: &u64| {
        let mut stage = Stage::village(*seed);
        let is_exposed = (0..30).any(|_| stage.run(DAY).count(EventKind::Exposed) > 0);
        is_exposed && stage.first(EventKind::Lied).id < stage.first(EventKind::Exposed).id
    };
    assert!((1..=100).filter(has_exposure).count() >= 50);
}

#[test]
fn an_eyewitness_does_not_believe_that_someone_who_agrees_with_her_lied() {
    let mut stage = town("");
    let theft = stage.set("gus.trust.wit", "4").robbery(&["wit", "law"]);
    stage.blame("wit", "gus", theft, "thief");
    stage.blame("thief", "gus", theft, "patsy");
    let [gus, law, wit] = ["gus", "law", "wit"].map(|key| stage.id(key));
    assert_eq!(stage.tell(gus, law, &Allegation::Liar(theft, wit)), Ok(false));
    assert!(stage.holds("trust(law, wit) == 8"));
}

#[test]
fn a_liar_who_takes_it_back_is_the_one_who_loses_trust() {
    let mut stage = town("");
    let theft = stage.robbery(&["wit"]);
    stage.blame("wit", "hal", theft, "thief");
    assert!(stage.blame("hal", "gus", theft, "patsy") && stage.blame("hal", "gus", theft, "thief"));
    assert!(stage.holds("trust(gus, hal) == 3 and trust(gus, wit) == 8"));
}

#[test]
fn a_culprit_does_not_clear_someone_else_of_his_own_crime() {
    let mut stage = town("");
    let theft = stage.robbery(&["wit"]);
    stage.blame("wit", "thief", theft, "patsy");
    assert!(stage.meet("thief", "gus").beliefs("gus").is_empty());
}
