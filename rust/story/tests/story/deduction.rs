//! Traces, inferences, accusations and disguises.

use std::collections::BTreeMap;
use std::sync::Arc;

use wagtongue_story::*;

use crate::stage::*;

const BURGLARY: &str = r#"
    <type name="glove" is="object"/> <relation name="suspicion" default="0" private="true"/>
    <object id="crowbar" name="the crowbar" place="attic"/> <object id="safe" name="the safe" place="study"/>
    <action name="crack"><role name="tool" type="object"/>
      <trace on="safe" news="burglary" shows="place" within="1" plain="true"/>
      <trace on="tool" news="burglary" shows="tool, actor"/>
    </action>
    <action name="wipe"><role name="thing" type="object"/><wipes>thing</wipes></action>
    <action name="frame"><role name="other"/><does>create glove</does>
      <trace on="glove" news="burglary" blames="other"/></action>
    <action name="search"><examines>actor.place</examines></action>
    <news name="burglary" about="crack" timed="true"><says>{actor} opened the safe with {tool}</says></news>"#;

/// Ada opens the safe unseen, at 06:06, and goes back to the hall.
fn burglary(rules: &str) -> (Stage, EventId) {
    let mut stage = Stage::in_house(&[BURGLARY, rules]);
    let deed = stage.set("ada.place", "study").happen("ada", "crack", &[("tool", "crowbar")]);
    stage.set("ada.place", "hall").run(HOUR);
    (stage, deed)
}

impl Stage {
    fn search(&mut self, place: &str) -> Vec<String> {
        self.set("dan.place", place).happen("dan", "search", &[]);
        self.beliefs("dan")
    }
}

#[test]
fn a_plain_trace_is_seen_and_another_must_be_looked_for() {
    let (mut stage, _) = burglary("");
    stage.set("dan.place", "study").run(HOUR);
    assert_eq!(
        stage.beliefs("dan"),
        ["Someone opened the safe with something between 06:00 and 07:00"]
    );
    assert_eq!(stage.set("dan.place", "attic").run(HOUR).beliefs("dan").len(), 1);
    assert_eq!(stage.search("attic"), ["Ada opened the safe with the crowbar at 06:06"]);
    assert!(
        stage.holds(
            "recall(dan, burglary.place) == study and recall(dan, burglary.tool) == crowbar"
        )
    );
}

#[test]
fn evidence_can_be_shown_wiped_and_planted() {
    let (mut stage, _) = burglary("");
    let [bob, cat, crowbar] = ["bob", "cat", "crowbar"].map(|it| stage.id(it));
    assert_eq!(stage.show(bob, cat, crowbar).unwrap().len(), 1);
    assert_eq!(stage.beliefs("cat"), ["Ada opened the safe with the crowbar at 06:06"]);
    stage.happen("ada", "wipe", &[("thing", "crowbar")]);
    assert!(stage.search("attic").is_empty());
    stage.set("ada.place", "yard").happen("ada", "frame", &[("other", "bob")]);
    assert_eq!(stage.search("yard"), ["Bob opened the safe with something at 06:06"]);
    assert!(!stage.mind(stage.id("dan")).unwrap().memories()[0].claim.is_true());
}

const SLEUTH: &str = r#"
    <news name="presence" on="present"><says>{actor} was in {place}</says></news>
    <inference name="no_alibi">
      <role name="suspect"/>
      <when>self == dan and believes(self, burglary) and not believes(self, presence,
        presence.actor == suspect and presence.witness != suspect and presence.ended >= recall(self, burglary.ended)
        and presence.began &lt;= recall(self, burglary.began))</when>
      <does>suspicion(self, suspect) += 1</does>
      <says>nobody vouches for {suspect}</says>
    </inference>"#;

fn suspects(stage: &Stage) -> Vec<&'static str> {
    ["ada", "bob", "cat"]
        .into_iter()
        .filter(|it| stage.number(&format!("suspicion(dan, {it})")) == 1.0)
        .collect()
}

#[test]
fn an_inference_is_drawn_on_learning_and_withdrawn_when_it_fails() {
    let (mut stage, deed) = burglary(SLEUTH);
    assert!(suspects(&stage).is_empty());
    stage.search("study");
    assert_eq!(suspects(&stage), ["ada", "bob", "cat"]);
    let saved = stage.snapshot();
    let mut stage = Stage::of(Simulation::restore(saved, Arc::clone(stage.rules())));
    stage.answers("bob", Question::Whereabouts(EntityId::NOBODY, [0, HOUR]));
    assert_eq!(suspects(&stage), ["ada", "bob"]);
    stage.answers("cat", Question::Whereabouts(EntityId::NOBODY, [0, HOUR]));
    assert_eq!((suspects(&stage), stage.count(EventKind::Deduced)), (vec!["ada"], 0));

    let [dan, ada] = ["dan", "ada"].map(|it| stage.id(it));
    stage.accuse(dan, &Allegation::Blame(deed, ada)).unwrap();
    let accusation = stage.run(0).first(EventKind::Accused).id;
    let chain = stage.why(accusation, Some(dan), 2).unwrap();
    let told: Vec<_> = chain.iter().map(|it| stage.world().sentence(&it.event.phrase)).collect();
    assert_eq!(told[1], "Dan concluded that nobody vouches for Ada.");
    assert!(told[2].starts_with("Dan found from the safe"), "{told:#?}");
    assert!(
        stage.why(chain[1].event.id, Some(ada), 2).unwrap().is_empty(),
        "his thoughts are his own"
    );
}

#[test]
fn an_inference_can_rest_on_a_private_fact() {
    let mut stage = Stage::in_house(&[r#"<flag name="muddy" private="true" visible="true"/>
        <inference name="outdoors"><role name="other" where="other.muddy"/><when>self == dan</when>
        <says>{other} has been out</says></inference>"#]);
    assert_eq!(stage.set("ada.muddy", "true").run(HOUR).count(EventKind::Deduced), 0);
    stage.set("dan.place", "hall").run(HOUR);
    assert_eq!(stage.story(), ["Dan concluded that Ada has been out."]);
}

#[test]
fn an_honest_accusation_is_no_lie_even_when_it_is_wrong() {
    let (mut stage, deed) = burglary("");
    let [ada, bob, dan] = ["ada", "bob", "dan"].map(|it| stage.id(it));
    stage.search("study");
    stage.set("dan.place", "hall").accuse(dan, &Allegation::Blame(deed, bob)).unwrap();
    assert_eq!((stage.run(0).count(EventKind::Told), stage.count(EventKind::Lied)), (3, 0));
    stage.accuse(ada, &Allegation::Blame(deed, dan)).unwrap();
    assert_eq!(stage.run(0).count(EventKind::Lied), 3);
}

#[test]
fn rules_and_text_read_what_someone_believes() {
    let gloat = r#"<action name="gloat"><needs else="Dan knew">not believes(dan, burglary, burglary.actor == actor)</needs>
        <says>Dan blames {recall(dan, burglary.actor)}.</says></action>"#;
    let (mut stage, _) = burglary(gloat);
    stage.act("ada", "hall", "gloat", true);
    stage.search("attic");
    assert!(stage.begin("ada", "hall", "gloat", &[]).is_err());
    stage.act("bob", "hall", "gloat", true);
    let gloats = stage.story().into_iter().filter(|it| it.starts_with("Dan blames"));
    assert_eq!(Vec::from_iter(gloats), ["Dan blames nobody.", "Dan blames Ada."]);
}

#[test]
fn a_decision_names_the_accounts_that_its_goal_read() {
    let (mut stage, _) = burglary(
        r#"<action name="collar"><role name="thief"/></action>
        <goal name="justice" action="collar"><role name="thief" where="believes(actor, burglary, burglary.actor == thief)"/></goal>"#,
    );
    stage.search("attic");
    stage.run_until(DAY, |it| !it.did("collar").is_empty());
    let chain = stage.why(stage.did("collar")[0].id, None, 2).unwrap();
    assert_eq!(
        (chain[0].event.target, chain[2].event.kind),
        (stage.id("ada"), EventKind::Inferred)
    );
}

#[test]
fn a_group_can_be_counted_inside_a_question_and_round_one() {
    let (mut stage, _) = burglary("");
    stage.search("attic");
    assert_eq!(
        stage.number("count(p in character where believes(p, burglary, burglary.actor != p))"),
        1.0
    );
    assert!(stage.holds(
        "believes(dan, burglary, count(p in character where p.place == burglary.actor.place) == 3)"
    ));
}

const MASQUE: &str = r#"
    <link name="wearing" to="thing" private="true"/> <relation name="grudge" default="0"/>
    <object id="mask" name="a masked figure"/>
    <hearsay><guise>self.wearing</guise><recognises>self == cat and guise == mask</recognises></hearsay>
    <action name="dress"><role name="guise" type="thing"/><does>actor.wearing = guise</does></action>
    <action name="undress"><does>actor.wearing = nobody</does></action>
    <action name="shout"/>
    <news name="noise" about="shout"><says>{actor} shouted</says></news>
    <news name="unmasking" on="unmasked"><says>{target} was {actor}</says></news>
    <reaction on="believed" to="noise"><does>grudge(self, actor) += 1</does></reaction>"#;

fn shout_as(guise: &str) -> Stage {
    let mut stage = Stage::in_house(&[MASQUE]);
    stage.set("ada.place", "attic").happen("ada", "dress", &[("guise", guise)]);
    stage.set("ada.place", "hall").happen("ada", "shout", &[]);
    stage
}

#[test]
fn witnesses_record_who_someone_seemed_to_be_until_the_mask_comes_off() {
    let mut stage = shout_as("mask");
    assert_eq!(
        [stage.beliefs("bob"), stage.beliefs("cat")],
        [["A masked figure shouted"], ["Ada shouted"]]
    );
    stage.answers("bob", Question::News);
    let ada = stage.id("ada");
    assert_eq!(stage.unmask(ada), Ok(true));
    let known = ["A masked figure was Ada", "Ada shouted"];
    assert_eq!(stage.beliefs("bob"), known);
    assert_eq!(stage.beliefs("dan"), ["A masked figure shouted"]);
    stage.answers("bob", Question::Person(ada));
    assert_eq!(stage.beliefs("dan"), known);
    assert!(stage.holds("grudge(dan, ada) == 1 and grudge(dan, mask) == 0"));
    assert_eq!(stage.count(EventKind::Doubted), 0);
}

#[test]
fn someone_who_was_impersonated_keeps_their_own_deeds() {
    let mut stage = shout_as("dan");
    stage.set("dan.place", "hall").happen("dan", "shout", &[]);
    assert_eq!(stage.beliefs("bob"), ["Dan shouted", "Dan shouted"]);
    stage.happen("ada", "undress", &[]);
    assert_eq!(stage.beliefs("bob"), ["Dan shouted", "Dan was Ada", "Ada shouted"]);
}

#[test]
fn a_script_can_play_a_case_through() {
    let player = r#"<character id="you" name="You" type="player" place="yard"/>"#;
    let mut stage = Stage::in_house(&[BURGLARY, SLEUTH, player]);
    let script = "2 set ada.place study\n2 perform ada crack tool=crowbar\n4 accuse you ada burglary\n5 examine you safe\n\
        5 ask you ada where 6:18\n5 ask you bob who 6-6:30\n5 confront you bob\n6 show you cat crowbar\n7 accuse you ada burglary";
    let script = Script::read("case", &BTreeMap::from([("case", script)])).unwrap();
    stage.join_players_of(&script).unwrap();
    let mut cues = stage.cues(&script).unwrap();
    for _ in 0..7 * SECOND {
        stage.play(&mut cues).unwrap();
        stage.run(1);
    }
    let setbacks: Vec<_> = cues.take_setbacks().iter().map(ToString::to_string).collect();
    assert_eq!(
        setbacks,
        ["case:3:1: `you` knows of no `burglary`", "case:7:1: nothing came of this"]
    );
    let story = stage.story().join("\n");
    for line in [
        "I was in the study alone",
        "Bob told You that Cat",
        "You showed the crowbar to Cat",
        "You accused Ada",
    ] {
        assert!(story.contains(line), "{story}");
    }
    let script =
        Script::read("case", &BTreeMap::from([("case", "1 ask you ada where nine")])).unwrap();
    assert!(stage.cues(&script).unwrap_err().to_string().contains("write a time of day"));
}

const TRAIN: &str = r#"
    <hearsay memories="200"><confides>false</confides></hearsay>
    <place id="diner"/> <place id="van" x="40"/> <place id="lounge" x="-40"/>
    <object id="glove" place="van"/> <object id="card" place="van"/>
    <character id="vane" place="van"/> <character id="olga" place="diner"/>
    <character id="pike" place="diner"/> <character id="gale" place="lounge"/>
    <action name="steal"><trace on="glove" news="theft" shows="actor, place"/></action>
    <action name="plant">
      <role name="mark"/><trace on="card" news="theft" shows="actor, place" blames="mark"/>
    </action>
    <news name="presence" on="present"><says>{actor} was in {place}</says></news>
    <news name="theft" about="steal"><says>{actor} took the ruby</says></news>"#;

fn play_train(script: &str) -> Stage {
    let mut stage = Stage::new(TRAIN);
    let script = format!("10 perform vane steal\n{script}");
    let script = Script::read("case", &BTreeMap::from([("case", script)])).unwrap();
    let mut cues = stage.cues(&script).unwrap();
    for _ in 0..60 * SECOND {
        stage.play(&mut cues).unwrap();
        stage.run(1);
    }
    stage
}

#[test]
fn an_honest_witness_is_believed_again_once_a_forgery_is_outweighed() {
    let doubting =
        "20 perform vane plant mark=pike\n30 examine gale card\n31 ask gale olga who 6-8";
    let suspects_olga = "believes(gale, lie, lie.actor == olga)";
    assert!(play_train(doubting).holds(suspects_olga));
    assert!(!play_train(&format!("{doubting}\n40 examine gale glove")).holds(suspects_olga));
}

#[test]
fn a_forger_is_not_taken_in_by_their_own_forgery() {
    let stage = play_train(
        "20 examine gale glove\n22 perform gale plant mark=olga\n30 examine gale card\n30 examine pike card",
    );
    assert!(stage.holds("believes(gale, theft, theft.actor == vane)"));
    assert!(stage.holds("believes(pike, theft, theft.actor == olga)"));
}
