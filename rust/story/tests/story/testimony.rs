//! What an account holds, who was where, and what comes of accounts that cannot both be true.

use wagtongue_story::*;

use crate::stage::*;

/// Four rooms out of each other's sight. Nobody gossips.
pub const HOUSE: &str = r#"
    <hearsay><confides>false</confides></hearsay>
    <place id="hall" name="the hall" x="0" y="0"/> <place id="study" name="the study" x="50" y="0"/>
    <place id="attic" name="the attic" x="0" y="50"/> <place id="yard" name="the yard" x="50" y="50"/>
    <character id="ada" name="Ada" place="hall"/> <character id="bob" name="Bob" place="hall"/>
    <character id="cat" name="Cat" place="hall"/> <character id="dan" name="Dan" place="yard"/>"#;

const GIFTS: &str = r#"
    <number name="price" of="object"/> <number name="envy"/>
    <object id="rose" name="a rose" price="2"/> <object id="ring" name="a ring" price="90"/>
    <action name="give"><role name="friend"/><role name="item" type="object"/></action>
    <news name="gift" about="give">
      <says>{actor} gave {friend} {item} worth {item.price} in {place} at {floor(hour)}</says>
    </news>
    <reaction on="believed" to="gift"><does>self.envy += item.price</does></reaction>"#;

const PRESENCE: &str =
    r#"<news name="presence" on="present"><says>{actor} was in {place}</says></news>"#;

impl Stage {
    pub fn in_house(rules: &[&str]) -> Self {
        let mut stage = Self::new(&format!("{HOUSE}{}", rules.concat()));
        stage.run(SECOND);
        stage
    }

    pub fn happen(&mut self, who: &str, action: &str, roles: &[(&str, &str)]) -> EventId {
        let (who, roles) =
            (self.id(who), Vec::from_iter(roles.iter().map(|(role, id)| (*role, self.id(id)))));
        let event = self.report(who, action, &roles, true).unwrap();
        self.run(0);
        event
    }

    fn in_words(&mut self, answers: Vec<(Phrase, Option<Claim>)>) -> Vec<String> {
        self.run(0);
        answers.iter().flat_map(|it| &it.1).map(|it| self.world().claim_record(it).text).collect()
    }

    /// What someone tells Dan.
    pub fn answers(&mut self, who: &str, question: Question) -> Vec<String> {
        let (who, dan) = (self.id(who), self.id("dan"));
        let answers = self.ask(who, dan, question, false).unwrap();
        self.in_words(answers)
    }

    fn where_was(&mut self, who: &str, about: Option<&str>, hour: f64) -> Vec<String> {
        let times = self.last_time_between([(hour * ONE as f64) as Value; 2]);
        self.answers(
            who,
            Question::Whereabouts(about.map(|it| self.id(it)).unwrap_or_default(), times),
        )
    }

    fn confronted(&mut self, who: &str) -> Vec<String> {
        let (who, dan) = (self.id(who), self.id("dan"));
        let answers = self.confront(who, dan, None).unwrap();
        self.in_words(answers)
    }

    /// Ada spends 07:00 to 08:00 in the study, and it is now 09:00.
    fn after_adas_hour_away(rules: &[&str]) -> Self {
        let mut stage = Self::in_house(&[PRESENCE, &rules.concat()]);
        stage
            .run(HOUR - SECOND)
            .set("ada.place", "study")
            .run(HOUR)
            .set("ada.place", "hall")
            .run(HOUR);
        stage
    }
}

fn gift(rules: &str) -> (Stage, Question) {
    let mut stage = Stage::in_house(&[GIFTS, rules]);
    let gift = stage.happen("ada", "give", &[("friend", "bob"), ("item", "ring")]);
    (stage, Question::Event(gift))
}

#[test]
fn an_account_has_all_its_roles_and_keeps_its_words() {
    let (mut stage, gift) = gift("");
    stage.set("ring.price", "5").run(5 * HOUR);
    assert_eq!(stage.answers("cat", gift), ["Ada gave Bob a ring worth 90 in the hall at 6"]);
    assert_eq!((stage.number("cat.envy"), stage.number("dan.envy")), (90.0, 5.0));
    let told = stage.events().into_iter().rfind(|it| it["kind"] == "told").unwrap();
    assert_eq!(told["claim"]["roles"], serde_json::json!({"friend": "bob", "item": "ring"}));
    assert_eq!(told["claim"]["time"], "06:06");
}

#[test]
fn any_part_can_be_lied_about_and_a_second_witness_shows_it_up() {
    let lie = r#"<lie name="modesty" about="gift"><when>self == ada and item == ring</when>
        <instead of="item">rose</instead><instead of="place">attic</instead></lie>"#;
    let (mut stage, gift) = gift(lie);
    assert_eq!(
        stage.run(HOUR).answers("ada", gift),
        ["Ada gave Bob a rose worth 2 in the attic at 6"]
    );
    assert_eq!(stage.number("dan.envy"), 2.0);
    stage.answers("bob", gift);
    stage.answers("cat", gift);
    let believed = ["Ada gave Bob a ring worth 90 in the hall at 6", "Ada gave a false account"];
    assert_eq!(stage.beliefs("dan"), believed);
    assert_eq!((stage.count(EventKind::Exposed), stage.number("dan.envy")), (1, 90.0));
}

#[test]
fn any_part_can_be_missed_or_mistaken() {
    for (kind, part, told) in [
        ("omission", "item", "Ada gave Bob something worth 0 in the hall at 6"),
        ("omission", "place", "Ada gave Bob a ring worth 90 in somewhere at 6"),
        (
            "omission",
            "time",
            "Ada gave Bob a ring worth 90 in the hall at 6 between 06:00 and 07:00",
        ),
        ("divergence", "item", "Ada gave Bob a rose worth 2 in the hall at 6"),
    ] {
        let (stage, _) =
            gift(&format!(r#"<noise kind="{kind}" news="gift" part="{part}" chance="1"/>"#));
        assert_eq!(stage.beliefs("cat"), [told]);
        let held = &stage.mind(stage.id("cat")).unwrap().memories()[0];
        assert_eq!(held.claim.is_true(), kind == "omission");
    }
}

#[test]
fn asking_again_brings_what_has_not_been_told() {
    let (mut stage, _) = gift("");
    (0..5).for_each(|_| _ = stage.happen("ada", "give", &[("friend", "bob"), ("item", "rose")]));
    let about_ada = Question::Person(stage.id("ada"));
    for known in [3, 6, 6] {
        assert_eq!(stage.answers("cat", about_ada).len(), 3);
        assert_eq!(stage.beliefs("dan").len(), known);
    }
}

#[test]
fn people_remember_where_they_were_and_who_else_was_there() {
    let mut stage = Stage::after_adas_hour_away(&[]);
    assert_eq!(
        stage.where_was("ada", Some("ada"), 7.5),
        ["Ada was in the study alone from 07:00 to 08:00"]
    );
    assert_eq!(stage.where_was("bob", None, 7.5), ["Cat was in the hall from 06:00 to 09:00"]);
    assert_eq!(
        stage.where_was("bob", Some("ada"), 8.5),
        ["Ada was in the hall from 08:00 to 09:00"]
    );
    assert!(stage.answers("bob", Question::News).is_empty(), "whereabouts are no gossip");
    assert!(stage.contradictions(stage.id("dan")).is_empty());
}

#[test]
fn the_memory_of_whereabouts_is_bounded() {
    let mut stage = Stage::in_house(&[PRESENCE, r#"<hearsay memories="10"/>"#]);
    for _ in 0..30 {
        stage.set("ada.place", "study").run(SECOND).set("ada.place", "hall").run(SECOND);
    }
    assert_eq!(stage.mind(stage.id("bob")).unwrap().memories().len(), 10);
    assert!(stage.beliefs("bob").contains(&"Bob was in the hall from 06:00".to_owned()));
}

const ALIBI: &str = r#"<lie name="alibi" about="presence">
    <role name="elsewhere" type="place" where="elsewhere != place" prefer="if(elsewhere == hall, 2, if(elsewhere == attic, 1, 0))"/>
    <when>culprit == self and place == study and pressed &lt; NERVE</when>
    <instead of="place">elsewhere</instead></lie>"#;

fn false_alibi(nerve: &str) -> Stage {
    let mut stage = Stage::after_adas_hour_away(&[&ALIBI.replace("NERVE", nerve)]);
    assert_eq!(
        stage.where_was("ada", Some("ada"), 7.5),
        ["Ada was in the hall alone from 07:00 to 08:00"]
    );
    assert!(stage.confronted("ada").is_empty(), "there is nothing against her yet");
    stage.where_was("bob", Some("bob"), 7.5);
    assert_eq!(
        (stage.count(EventKind::Noticed), stage.contradictions(stage.id("dan")).len()),
        (1, 1)
    );
    stage
}

#[test]
fn one_witness_raises_a_doubt_and_two_expose_a_false_alibi() {
    let mut stage = false_alibi("9");
    assert_eq!(stage.count(EventKind::Exposed), 0);
    stage.where_was("cat", None, 7.5);
    assert_eq!((stage.count(EventKind::Exposed), stage.count(EventKind::Doubted)), (1, 0));
    assert!(!stage.beliefs("dan").iter().any(|it| it.starts_with("Ada was")));
}

#[test]
fn a_confrontation_brings_a_confession_a_new_lie_or_the_same_again() {
    let mut timid = false_alibi("1");
    assert_eq!(timid.confronted("bob"), ["Bob was in the hall from 06:00 to 09:00"]);
    let truth = "Ada was in the study alone from 07:00 to 08:00";
    assert_eq!(timid.confronted("ada"), [truth]);
    assert_eq!(timid.count(EventKind::Confessed), 1);
    assert!(timid.beliefs("dan").contains(&truth.to_owned()));
    assert_eq!(timid.where_was("ada", Some("ada"), 7.5), [truth]);

    let mut bold = false_alibi("2");
    assert_eq!(bold.confronted("ada"), ["Ada was in the attic alone from 07:00 to 08:00"]);
    assert!(bold.confronted("ada").is_empty(), "a new lie needs new evidence");
    assert_eq!((bold.count(EventKind::Confessed), bold.count(EventKind::Exposed)), (0, 1));
}

#[test]
fn a_private_flag_or_number_can_be_lied_about() {
    let mut stage = Stage::in_house(&[r#"<number name="debts" private="true"/>
        <action name="pry"><role name="other"/><asks role="other" fact="other.debts"/></action>
        <lie name="pride" property="debts"><when>self == ada</when><instead>self.debts / 10</instead></lie>"#]);
    stage.set("ada.debts", "500").set("bob.debts", "70");
    for (who, said) in [("ada", 50), ("bob", 70)] {
        stage.happen("dan", "pry", &[("other", who)]);
        let debts = stage.fact_named(stage.id(who), "debts", None).unwrap();
        assert_eq!(
            stage.mind(stage.id("dan")).unwrap().believed(stage.world().public(), debts),
            said * ONE
        );
    }
    assert_eq!(stage.count(EventKind::Lied), 1);
}

#[test]
fn mistakes_in_the_parts_of_an_account_are_explained() {
    for (rules, message) in [
        (
            r#"<lie name="x" about="gift"><instead of="itme">rose</instead></lie>"#,
            "did you mean `item`",
        ),
        (
            r#"<lie name="x" about="gift"><instead of="place">rose</instead></lie>"#,
            "should be of type `place`",
        ),
        (
            r#"<noise kind="omission" property="price" part="item" chance="1"/>"#,
            "`part` goes with `news`",
        ),
        (r#"<hearsay><guise>rose</guise></hearsay>"#, "on=\"unmasked\""),
        (
            r#"<upkeep name="x"><when>believes(ada, gift, gift.plcae == hall)</when></upkeep>"#,
            "did you mean `place`",
        ),
        (r#"<upkeep name="x"><when>believes(ada, gfit)</when></upkeep>"#, "did you mean `gift`"),
    ] {
        let problems = load(&format!("{HOUSE}{GIFTS}{rules}")).unwrap_err().to_string();
        assert!(problems.contains(message), "{problems}");
    }
}

#[test]
fn a_plain_account_takes_no_room_for_the_parts_that_it_lacks() {
    assert_eq!([size_of::<Claim>(), size_of::<Option<Claim>>()], [88, 88]);
}
