//! Answers to "why?".

use wagtongue_story::*;

use crate::hearsay::wrongful_arrest;
use crate::stage::*;

fn chain(stage: &Stage, event: EventId, knower: Option<&str>) -> Vec<String> {
    let links = stage.why(event, knower.map(|key| stage.id(key)), 20).unwrap();
    links
        .iter()
        .map(|link| {
            format!("{}{}", " ".repeat(link.depth), stage.world().sentence(&link.event.phrase))
        })
        .collect()
}

#[test]
fn a_wrongful_arrest_leads_back_to_the_lie_and_the_theft() {
    let stage = wrongful_arrest();
    let expected = [
        "Law arrested Patsy.",
        " Law decided to justice.",
        "  Gus told Law that Patsy robbed Vic.",
        "   Thief lied to Gus that Patsy robbed Vic.",
        "    Thief robbed Vic.",
    ];
    assert_eq!(chain(&stage, stage.did("arrest")[0].id, None), expected);
}

#[test]
fn a_character_can_trace_only_what_it_knows_as_it_knows_it() {
    let mut stage = wrongful_arrest();
    let (arrest, theft) = (stage.did("arrest")[0].id, stage.did("rob")[0].id);
    assert_eq!(
        chain(&stage, arrest, Some("law")).last().unwrap(),
        "  Gus told Law that Patsy robbed Vic."
    );
    assert_eq!(chain(&stage, arrest, Some("patsy")), ["Law arrested Patsy."]);
    assert_eq!(chain(&stage, theft, Some("wit")), ["Thief robbed Vic."]);
    assert_eq!(chain(&stage, theft, Some("vic")), ["Vic found that someone robbed them."]);
    assert_eq!(chain(&stage, theft, Some("gus")), ["Thief told Gus that Patsy robbed Vic."]);
    assert!(chain(&stage, theft, Some("hal")).is_empty());
    stage.set("gus.trust.wit", "10").meet("wit", "gus");
    assert_eq!(chain(&stage, theft, Some("gus"))[0], "Thief lied to Gus that Patsy robbed Vic.");
}

#[test]
fn old_events_go_unless_a_belief_rests_on_them() {
    let mut stage = Stage::village(1);
    stage.run(15 * DAY);
    let is_kept = |id: EventId| stage.why(id, None, 0).is_ok();
    let old: Vec<_> = stage.happenings().take(3000).map(|event| event.id).collect();
    assert!(old.iter().filter(|&&id| is_kept(id)).count() < 300);
    let cast = stage.world().all(TypeId::CHARACTER).iter();
    let causes: Vec<_> = cast
        .flat_map(|&who| stage.mind(who).unwrap().memories())
        .map(|memory| memory.cause)
        .collect();
    let recent = stage.recent_events().next().unwrap().id;
    assert!(causes.iter().any(|cause| *cause < recent) && causes.into_iter().all(is_kept));
}

#[test]
fn an_explanation_gives_the_goal_the_beliefs_and_each_rejection_with_live_values() {
    let mut stage = Stage::new(&format!(
        r#"{FARM}<trait name="greed"/><number name="purse" private="true" assume="20"/>
        <character id="ann" name="Ann" greed="2"/><character id="bob" name="Bob" goals="" greed="9" purse="50"/>
        <action name="steal"><gate>actor.greed > 7</gate><does>actor.gold += 10</does></action>
        <action name="beg"><role name="donor"/><consent>donor.greed &lt; 3</consent><does>actor.gold += 10</does></action>
        <action name="borrow"><role name="lender"/><needs>lender.purse >= 10</needs><does>actor.gold += 10</does></action>
        <goal name="earn" priority="2"><wants>actor.gold >= 10</wants></goal>
        <goal name="hoard"><when>actor.greed > 5 and hour > 1</when><wants>actor.gold >= 99</wants></goal>
        <goal name="toil" action="work"/>"#
    ));
    let expected = "Ann wants to earn.
  1. borrow
Believes: bob.purse = 20 (assumed).
Not hoard: it takes `actor.greed > 5 and hour > 1` (ann.greed = 2).
Not toil: it can wait (priority = 1).
Will not work: its plan does without it (cost = 2).
Will not sell: Ann did not have enough crops (ann.crops = 0).
Will not steal: it takes `actor.greed > 7` (ann.greed = 2).
Will not beg: Bob would refuse (bob.greed = 9).";
    let ann = stage.id("ann");
    assert_eq!(stage.run(1).explain(ann).unwrap(), expected);
    let reasons: Vec<_> = stage
        .explanation(ann)
        .unwrap()
        .rejected_actions
        .iter()
        .map(|action| action.reason)
        .collect();
    assert_eq!(reasons, ["not_needed", "unmet", "gate", "expects_refusal"]);
}

#[test]
fn the_village_sheriff_arrests_on_a_rumour_says_so_and_releases_when_the_truth_is_out() {
    let mut stage = Stage::village(1);
    let player = stage.add_player();
    let [sheriff, ada, gil] = ["sheriff", "farmer1", "shopkeeper"].map(|key| stage.id(key));
    stage.set("sheriff.trust.player", "3").set("sheriff.trust.farmer1", "9");
    stage.tell(player, sheriff, &Allegation::Invention("assault".into(), ada, gil)).unwrap();
    assert!(
        stage
            .run(1)
            .explain(sheriff)
            .unwrap()
            .contains("Believes: Ada attacked Gil (told by the stranger, 48% sure).")
    );
    stage.run_until(2 * DAY, |stage| {
        stage.did("release").iter().any(|release| release.target == ada)
    });
    let arrest = stage.did("arrest").into_iter().find(|arrest| arrest.target == ada).unwrap().id;
    let lie = "The stranger lied to Sheriff Hale that Ada attacked Gil.";
    assert!(chain(&stage, arrest, None).iter().any(|link| link.trim() == lie));
    assert!(stage.holds("not is_jailed(farmer1) and trust(sheriff, player) < 3"));
}

#[test]
fn an_onlooker_does_not_learn_who_sent_a_thief() {
    let mut stage = Stage::village(1);
    let is_seen_errand = |stage: &Stage, saw: &&Event| {
        saw.kind == EventKind::Saw
            && stage.did("steal").iter().any(|theft| {
                saw.causes[..] == [theft.id] && ![theft.actor, saw.actor].contains(&theft.patron())
            })
    };
    stage.run(2 * DAY);
    let saw = stage.happenings().find(|event| is_seen_errand(&stage, event)).unwrap();
    let known = stage.why(saw.causes[0], Some(saw.actor), 9).unwrap();
    assert_eq!((known.len(), known[0].event.patron()), (1, known[0].event.actor));
    assert!(!stage.world().words(&known[0].event.phrase).contains("errand"));
}

#[test]
fn a_decision_on_something_seen_leads_back_to_what_caused_it() {
    let mut stage = Stage::new(
        r#"<flag name="bloody" private="true" visible="true"/><character id="ann" goals=""/><character id="law"/>
        <action name="stab"><does>actor.bloody = true</does></action>
        <action name="arrest"><role name="suspect"/></action>
        <goal name="solve" action="arrest"><role name="suspect" where="suspect.bloody"/></goal>"#,
    );
    let ann = stage.id("ann");
    stage.perform(ann, "stab", &[]).unwrap();
    let arrest = stage.run(10 * SECOND).did("arrest")[0].id;
    assert_eq!(chain(&stage, arrest, None).last().unwrap(), "  Ann finished: stab.");
}
