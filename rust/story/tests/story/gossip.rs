//! Seeing, telling and weighing, in a town small enough to follow.

use wagtongue_story::*;

use crate::stage::*;

/// Everyone stands alone and out of sight, until a test brings them together.
pub fn town(more: &str) -> Stage {
    let cast = ["Thief", "Vic", "Wit", "Gus", "Hal", "Patsy", "Law"].iter().enumerate();
    let cast: String = cast
        .map(|(n, name)| {
            format!(r#"<character id="{name}" name="{name}" place="room{}" gold="9"/>"#, n + 1)
        })
        .collect();
    Stage::new(&format!(
        r#"<grid id="room" columns="8" rows="1" spacing="40"/>{cast}
        <good name="gold" private="true" assume="9"/><flag name="talks"/>
        <relation name="trust" default="8" private="true"/><relation name="liking" private="true"/>
        <hearsay pause="0.1"><trust>trust(self, teller) / 10</trust><confides>self.talks</confides></hearsay>
        <action name="rob" at="victim"><role name="victim"/>
          <does>victim.gold -= 1; actor.gold += 1</does><says>{{actor}} robbed {{victim}}.</says></action>
        <news name="theft" about="rob"><importance>if(target == self, 6, 3)</importance>
          <noticed>self != target</noticed><secret>self == actor</secret><says>{{actor}} robbed {{target}}</says></news>
        <reaction on="believed" to="theft">
          <does>liking(self, actor) -= 2 * confidence * liking(self, target) / 5</does></reaction>
        <reaction on="believed" to="lie"><does>trust(self, actor) -= 5 * confidence</does></reaction>
        {more}"#
    ))
}

impl Stage {
    /// Thief robs Vic in front of some witnesses, and everyone goes back to their room.
    pub fn robbery(&mut self, witnesses: &[&str]) -> EventId {
        let [thief, vic] = ["thief", "vic"].map(|key| self.id(key));
        let step =
            self.set("thief.place", "room2").perform(thief, "rob", &[("victim", vic)]).unwrap();
        let witnesses = witnesses.iter().map(|key| self.id(key)).collect();
        assert!(self.set_witnesses(step, witnesses));
        self.run(2 * SECOND).set("thief.place", "room1");
        self.did("rob").last().unwrap().id
    }

    pub fn blame(&mut self, teller: &str, listener: &str, about: EventId, culprit: &str) -> bool {
        let [teller, listener, culprit] = [teller, listener, culprit].map(|key| self.id(key));
        let is_believed = self.tell(teller, listener, &Allegation::Blame(about, culprit)).unwrap();
        self.run(0);
        is_believed
    }

    /// The first gossips to the second for a while, in the spare room.
    pub fn meet(&mut self, teller: &str, listener: &str) -> &mut Self {
        let rooms = [teller, listener].map(|who| {
            self.world().key(self.world().link(self.id(who), PropertyId::PLACE)).to_owned()
        });
        self.set(&format!("{teller}.place"), "room8").set(&format!("{listener}.place"), "room8");
        self.set(&format!("{teller}.talks"), "true")
            .run(HOUR)
            .set(&format!("{teller}.talks"), "false");
        self.set(&format!("{teller}.place"), &rooms[0]).set(&format!("{listener}.place"), &rooms[1])
    }
}

#[test]
fn those_in_sight_witness_a_theft_and_the_victim_finds_only_the_loss() {
    let mut stage =
        town(r#"<reaction to="rob" who="target"><does>liking(self, actor) -= 1</does></reaction>"#);
    let [thief, vic, wit, gus] = ["thief", "vic", "wit", "gus"].map(|key| stage.id(key));
    stage.locate(wit, Point::new(54 * ONE, 0));
    stage.locate(gus, Point::new(40 * ONE, 0).in_zone("cellar"));
    stage.set("thief.place", "room2").perform(thief, "rob", &[("victim", vic)]).unwrap();
    assert_eq!(
        stage.run(2 * SECOND).story(),
        [
            "Thief robbed Vic.",
            "Wit saw that Thief robbed Vic.",
            "Vic found that someone robbed them."
        ]
    );
    let sources = [wit, vic].map(|who| stage.mind(who).unwrap().memories()[0].source);
    assert_eq!(sources, [Source::Seen, Source::Inferred]);
    assert!(stage.beliefs("gus").is_empty() && stage.holds("liking(vic, thief) == 5"));
}

#[test]
fn a_game_can_name_the_witnesses_itself() {
    let mut stage = town("");
    stage.set("wit.place", "room2").robbery(&["law", "vic"]);
    assert!(stage.beliefs("wit").is_empty());
    assert_eq!([stage.beliefs("law"), stage.beliefs("vic")], [["Thief robbed Vic"]; 2]);
}

#[test]
fn a_killing_that_nobody_saw_is_learnt_from_the_body() {
    let mut stage =
        town(r#"<news name="killing" on="died"><says>{actor} killed {target}</says></news>"#);
    let [vic, thief] = ["vic", "thief"].map(|key| stage.id(key));
    stage.report_death(vic, Some(thief)).unwrap();
    assert!(stage.run(HOUR).beliefs("gus").is_empty());
    assert_eq!(stage.set("gus.place", "room2").run(HOUR).beliefs("gus"), ["Someone killed Vic"]);
}

#[test]
fn a_rumour_loses_force_with_each_telling_and_keeps_its_source() {
    let mut stage = town("");
    stage.robbery(&["wit"]);
    stage.meet("wit", "gus").meet("gus", "hal");
    let heard = &stage.mind(stage.id("hal")).unwrap().memories()[0];
    assert_eq!(
        (heard.source, heard.claim.witness),
        (Source::Told(stage.id("gus")), stage.id("wit"))
    );
    assert_eq!((heard.hops, heard.confidence), (2, 640));
}

#[test]
fn opinion_moves_with_trust_in_the_teller_and_care_for_the_victim() {
    for (trust, care, liking) in
        [("8", "5", 3.4), ("4", "5", 4.2), ("8", "10", 1.8), ("1", "10", 5.0)]
    {
        let mut stage = town("");
        stage.set("gus.trust.wit", trust).set("gus.liking.vic", care).robbery(&["wit"]);
        assert_eq!(stage.meet("wit", "gus").number("liking(gus, thief)"), liking);
    }
}

#[test]
fn one_story_heard_twice_counts_once_but_a_second_witness_adds_to_it() {
    let mut stage = town("");
    let theft = stage.robbery(&["wit", "law"]);
    stage.meet("wit", "gus").meet("wit", "hal").meet("hal", "gus").meet("wit", "gus");
    assert_eq!(stage.count(EventKind::Told), 2);
    stage.blame("hal", "gus", theft, "thief");
    assert_eq!(stage.number("liking(gus, thief)"), 5.0 - 2.0 * 0.8);
    // Each of the two removes four fifths of the doubt.
    let liking = stage.meet("law", "gus").number("liking(gus, thief)");
    assert!((liking - (5.0 - 2.0 * 0.96)).abs() < 0.01, "{liking}");
}

#[test]
fn what_matters_most_is_told_first_and_a_secret_not_at_all() {
    let mut stage = town("");
    stage.robbery(&["vic"]);
    let [thief, gus] = ["thief", "gus"].map(|key| stage.id(key));
    stage
        .set("thief.place", "room4")
        .set("vic.place", "room4")
        .perform(thief, "rob", &[("victim", gus)])
        .unwrap();
    stage.run(2 * SECOND).meet("thief", "hal").meet("vic", "hal");
    assert_eq!(stage.beliefs("hal"), ["Thief robbed Vic", "Thief robbed Gus"]);
    assert!(stage.happenings().all(|event| event.kind != EventKind::Told || event.actor != thief));
}

#[test]
fn rival_stories_are_settled_by_trust_then_recency_and_never_against_ones_own_eyes() {
    for (trust_in_thief, days_between, believed) in
        [("5", 0, "Thief"), ("9", 0, "Patsy"), ("7.9", 0, "Thief"), ("7.9", 1, "Patsy")]
    {
        let mut stage = town("");
        let theft = stage
            .set("gus.trust.thief", trust_in_thief)
            .set("wit.trust.thief", "10")
            .robbery(&["wit"]);
        stage.blame("wit", "gus", theft, "thief");
        stage.run(days_between * DAY).blame("thief", "gus", theft, "patsy");
        assert_eq!(stage.beliefs("gus")[0], format!("{believed} robbed Vic"));
        assert!(!stage.blame("thief", "wit", theft, "patsy"));
    }
}

#[test]
fn an_honest_witness_can_be_taken_for_a_liar() {
    let mut stage = town("");
    let theft = stage.set("gus.trust.wit", "4").robbery(&["wit"]);
    stage.blame("wit", "gus", theft, "thief");
    stage.blame("thief", "gus", theft, "patsy");
    assert_eq!((stage.count(EventKind::Doubted), stage.count(EventKind::Exposed)), (1, 0));
    assert!(stage.holds("trust(gus, wit) < 4 and liking(gus, thief) == 5"));
}

#[test]
fn memory_fades_by_importance_and_a_forgotten_story_does_not_count_again() {
    let mut stage = town("");
    let theft = stage.robbery(&["wit", "vic"]);
    stage.run(4 * DAY);
    assert_eq!((stage.beliefs("wit").len(), stage.beliefs("vic").len()), (0, 1));
    assert!(!stage.blame("vic", "wit", theft, "thief") && stage.holds("liking(wit, thief) == 3"));
}

#[test]
fn a_full_memory_drops_what_matters_least() {
    let mut stage = town(r#"<hearsay memories="2"/>"#);
    let thefts = [(); 3].map(|()| stage.run(HOUR).robbery(&["wit"]));
    let held: Vec<_> = stage
        .mind(stage.id("wit"))
        .unwrap()
        .memories()
        .iter()
        .map(|memory| memory.claim.about)
        .collect();
    assert_eq!(held, thefts[1..]);
}

#[test]
fn lines_can_be_translated_and_a_faulty_translation_is_passed_over() {
    let mut stage = town("");
    stage.robbery(&["wit"]);
    let keys = stage.rules().translatable();
    assert!(keys.contains(&("news.theft.says".into(), "{actor} robbed {target}".into())));
    let german = [
        ("line.saw", "{actor} sah, dass {what}."),
        ("news.theft.says", "{target} von {actor} bestohlen wurde"),
        ("name.thief", "{Dieb}"),
        ("action.rob.says", "{actor} bestahl {niemand}."),
    ];
    stage.translate("de", &german);
    assert_eq!(
        stage.story()[..2],
        ["{Dieb} robbed Vic.", "Wit sah, dass Vic von {Dieb} bestohlen wurde."]
    );
}
