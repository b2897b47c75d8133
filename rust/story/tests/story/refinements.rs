//! Refinements, bindings, sequences, and relations that come in pairs.

use wagtongue_story::*;

use crate::stage::*;

const ITEMS: &str = r#"<include library="items"/> <place id="hall"/> <place id="gate" x="30"/>"#;

fn complaint(declarations: &str) -> String {
    load(&format!("{ITEMS}{declarations}")).unwrap_err().0.remove(0).message
}

const DOCTORS: &str = r#"
    <type name="stealable" is="item"><flag name="stolen"/></type>
    <type name="medicine" is="item"/>
    <number name="karma"/> <relation name="likes" flag="true" opposite="dislikes"/>
    <character id="good_doctor" place="hall"/>
    <character id="evil_doctor" place="hall"><likes with="player">true</likes></character>
    <character id="player" type="player"/>
    <object id="syrup" type="medicine, stealable" holder="good_doctor"/>
    <action name="steal" refines="take" by="player">
      <role name="item" type="stealable"/> <role name="from" type="character"/>
      <does>item.stolen = true; dislikes(from, actor) = true; actor.karma -= 1</does>
    </action>
    <can action="take" actor="player" item="syrup" from="good_doctor"/>
    <cannot action="steal" actor="player" item="syrup" from="good_doctor"/>
    <cannot action="take" actor="player" item="syrup" from="evil_doctor"/>
    <can action="steal" actor="player" item="syrup" from="evil_doctor"/>"#;

#[test]
fn the_thyme_syrup_is_taken_from_the_good_doctor_and_stolen_from_the_evil_one() {
    for (doctor, can, cannot) in
        [("good_doctor", "take", "steal"), ("evil_doctor", "steal", "take")]
    {
        let quest = r#"<quest name="get_syrup"><needs>syrup.holder == player</needs></quest>"#;
        let mut stage = Stage::new(&format!("{ITEMS}{DOCTORS}{quest}"));
        let (player, giver) = (stage.add_player(), stage.id("good_doctor"));
        stage.set("syrup.holder", doctor);
        let id = stage.offer_quest(giver, player, "get_syrup", &[]).unwrap().id;
        assert!(
            stage.routes(id).contains(&can.into()) && !stage.routes(id).contains(&cannot.into())
        );
        let refused = stage.begin("player", "hall", cannot, &[]);
        assert_eq!(refused, Err(Rejected::NotNow("it was not allowed".into())));
        stage.act("player", "hall", can, true);
        assert!(stage.holds("syrup.holder == player"));
        let is_theft = "syrup.stolen and player.karma == -1 and dislikes(evil_doctor, player) and not likes(evil_doctor, player)";
        assert_eq!(stage.holds(is_theft), can == "steal");
    }
}

#[test]
fn the_more_particular_binding_wins_and_can_gives_an_action_for_that_alone() {
    let mut stage = Stage::new(&format!(
        r#"{ITEMS} <type name="king" is="character"/> <type name="sword" is="item"/>
        <character id="arthur"/> <character id="kay"/>
        <object id="excalibur" type="sword" holder="hall"/> <object id="sabre" type="sword" holder="hall"/>
        <action name="wield" by="king"><role name="blade" type="sword"/></action>
        <cannot action="take" item="sword"/> <can action="take" actor="arthur" item="excalibur"/>
        <can action="wield" actor="arthur" blade="excalibur"/>"#
    ));
    for (action, role) in [("take", "item"), ("wield", "blade")] {
        let tries = [("arthur", "excalibur"), ("arthur", "sabre"), ("kay", "excalibur")];
        let allowed =
            tries.map(|(who, what)| stage.begin(who, "hall", action, &[(role, what)]).is_ok());
        assert_eq!(allowed, [true, false, false], "{action}");
    }
}

const LOCKSMITH: &str = r#"
    <type name="lockable" is="item"><flag name="locked"/></type>
    <relation name="likes" flag="true"/>
    <character id="smith" place="gate"><likes with="player">true</likes></character>
    <character id="player" type="player" place="hall"/>
    <object id="casket" type="lockable" locked="true" holder="player"/>
    <action name="unlock_for">
      <role name="owner" type="player"/> <role name="item" type="lockable"/>
      <needs>likes(actor, owner)</needs>
      <do action="take" from="owner"/> <do action="unlock"/> <do action="give" to="owner"/>
      <says>{actor} had seen to {item}.</says>
    </action>
    <action name="unlock" abstract="true" seconds="3">
      <role name="item" type="lockable"/>
      <needs>item.holder == actor and item.locked</needs> <does>item.locked = false</does>
    </action>
    <goal name="open_it" by=""><wants>not casket.locked</wants></goal>"#;

fn locksmith() -> (Stage, EntityId) {
    let mut stage = Stage::new(&format!("{ITEMS}{LOCKSMITH}"));
    stage.add_player();
    let smith = stage.id("smith");
    (stage, smith)
}

#[test]
fn the_unlock_sequence_needs_a_locked_item_in_hand_and_leaves_it_there_unlocked() {
    let (mut stage, _) = locksmith();
    let rules = stage.rules().clone();
    let action = &rules.actions[rules.actions.find("unlock_for").unwrap()];
    let changes = Vec::from_iter(action.changes().map(|it| rules.properties.name(it)));
    assert!(changes.contains(&"locked") && !changes.contains(&"holder"), "{changes:?}");
    for (fact, wrong, right) in [
        ("casket.locked", "false", "true"),
        ("casket.holder", "hall", "player"),
        ("smith.likes.player", "false", "true"),
    ] {
        assert!(
            stage.set(fact, wrong).begin("smith", "hall", "unlock_for", &[]).is_err(),
            "{fact}"
        );
        stage.set(fact, right);
    }
    stage.begin("smith", "hall", "unlock_for", &[]).unwrap();
    stage.run(10 * SECOND);
    let done = ["take", "unlock", "give", "unlock_for"].map(|action| stage.did(action)[0].id);
    assert!(done.is_sorted() && stage.holds("casket.holder == player and not casket.locked"));
}

#[test]
fn a_planned_sequence_carries_on_after_an_interruption() {
    let (mut stage, smith) = locksmith();
    stage.give_goal(smith, "open_it", &[]).unwrap();
    stage.await_step("smith", "unlock");
    stage.set_held(smith, true).unwrap();
    assert!(stage.run(5 * SECOND).holds("casket.holder == smith and casket.locked"));
    stage.set_held(smith, false).unwrap();
    assert!(stage.run(10 * SECOND).holds("casket.holder == player and not casket.locked"));
    assert_eq!((stage.did("take").len(), stage.did("unlock_for").len()), (1, 1));
}

#[test]
fn a_sequence_is_a_step_that_another_takes_for_the_player() {
    let quest = r#"<character id="ann"/><quest name="open" giver="ann"><needs>not casket.locked</needs></quest>"#;
    let mut stage = Stage::new(&format!("{ITEMS}{LOCKSMITH}{quest}"));
    let (player, ann) = (stage.add_player(), stage.id("ann"));
    let id = stage.interact(ann, player).unwrap().quest.unwrap().id;
    assert_eq!(stage.routes(id), ["unlock_for"]);
    stage.accept_quest(id).unwrap();
    stage.run(30 * SECOND);
    assert!(stage.holds("casket.holder == player"));
    assert_eq!(stage.complete_quest(id).unwrap().state, QuestState::Done);
}

#[test]
fn a_sequence_cannot_spend_what_only_a_later_step_earns() {
    let rules = r#"<good name="gold"/> <place id="hall"/> <character id="ann" gold="5"/>
        <action name="bet"><does>actor.gold -= 10</does></action>
        <action name="win"><does>actor.gold += 30</does></action>
        <action name="gamble"><do action="bet"/><do action="win"/></action>"#;
    let mut stage = Stage::new(rules);
    let ann = stage.id("ann");
    let can_gamble = |stage: &Stage| stage.available_actions(ann, None).len() == 3;
    assert!(
        stage.available_actions(ann, None).len() == 1 && can_gamble(stage.set("ann.gold", "10"))
    );
}

#[test]
fn paired_relations_stay_in_step_for_sheets_scripts_and_planners() {
    let mut stage = Stage::new(
        r#"<relation name="husband" flag="true" inverse="wife"/> <relation name="kin" flag="true" inverse="kin"/>
        <relation name="likes" opposite="dislikes"/> <place id="hall"/>
        <character id="john" goals=""><husband with="mary">true</husband><likes with="mary">0.5</likes></character>
        <character id="mary"/>
        <action name="leave"><role name="other"/><does>husband(other, actor) = false; likes(other, actor) -= 1</does></action>
        <goal name="be_free" by=""><wants>not wife(actor, john) and dislikes(john, actor) > 0</wants></goal>"#,
    );
    assert!(
        stage.holds("wife(mary, john) and not wife(john, mary) and dislikes(john, mary) == -0.5")
    );
    assert!(stage.set("john.kin.mary", "true").holds("kin(mary, john)"));
    let mary = stage.id("mary");
    stage.give_goal(mary, "be_free", &[]).unwrap();
    assert!(stage.run(5 * SECOND).holds("not wife(mary, john) and dislikes(john, mary) == 0.5"));
}

#[test]
fn mistakes_in_refinements_bindings_and_sequences_are_named() {
    let roles = r#"<role name="item" type="item"/><role name="to"/>"#;
    for (declarations, expected) in [
        (r#"<action name="a" refines="b"/><action name="b" refines="a"/>"#, "would refine itself"),
        (r#"<action name="a" refines="tkae"/>"#, "did you mean `take`"),
        (
            r#"<action name="a" refines="talk_to"><role name="listener" type="thing"/></action>"#,
            "only to a kind of `character`",
        ),
        (r#"<cannot action="tkae"/>"#, "did you mean `take`"),
        (r#"<cannot action="take" itme="item"/>"#, "did you mean `item`"),
        (r#"<can action="take" item="hall"/>"#, "`hall` cannot fill a role of type `item`"),
        (
            r#"<action name="a"><do action="b"/></action><action name="b"><do action="a"/></action>"#,
            "contains itself",
        ),
        (
            r#"<action name="a"><do action="equip"/></action>"#,
            "give `item` one of the sequence's roles",
        ),
        (
            &format!(r#"<action name="a">{roles}<do action="give"/><do action="equip"/></action>"#),
            "which the earlier steps undo",
        ),
        (r#"<relation name="a" opposite="b" inverse="c"/>"#, "not both"),
        (r#"<include library="itmes"/>"#, "did you mean `items`"),
    ] {
        assert!(complaint(declarations).contains(expected), "{}", complaint(declarations));
    }
}

#[test]
fn taking_one_thing_is_no_step_toward_another() {
    let mut stage = Stage::new(&format!(
        r#"{ITEMS} <character id="ann"/> <character id="player" type="player"/>
        <object id="key" type="item" holder="hall"/> <object id="cup" type="item" holder="hall"/>
        <quest name="key"><needs>key.holder == player</needs></quest>"#
    ));
    let (player, ann) = (stage.add_player(), stage.id("ann"));
    let id = stage.interact(ann, player).unwrap().quest.unwrap().id;
    stage.accept_quest(id).unwrap();
    for succeeds in [false, true] {
        let step = stage.begin("player", "hall", "take", &[("item", "cup")]).unwrap();
        stage.finish(step, succeeds);
    }
    let quest = stage.quest(id);
    assert!(stage.objectives(&quest).iter().all(|it| !it.is_done));
    assert_eq!(stage.routes(id), ["take"]);
}

#[test]
fn an_element_that_is_left_empty_is_reported_where_it_stands() {
    let problem = load("\n<action name=\"a\"><needs/></action>").unwrap_err().0.remove(0);
    assert_eq!((problem.at.line, problem.at.column), (2, 19));
}
