//! Deals, messages, reactions, and sending a friend.

use wagtongue_story::*;

use crate::stage::*;
use crate::stalls::each;

/// Lazy Lou would rather send Fay to sell his crop to Sam.
fn market(fay: &str) -> Stage {
    Stage::new(&format!(
        r#"<trait name="zeal"/><trait name="honesty"/><trait name="nerves"/><trait name="joy"/>
        <relation name="liking" private="true"/>
        <good name="crops" conserved="true"/><good name="gold" conserved="true"/>
        <type name="trader" is="character"/>
        <place id="yard"/><place id="shop" x="40"/>
        <character id="lou" name="Lou" place="yard" zeal="0" crops="1"/>
        <character id="fay" name="Fay" place="yard" goals="" {fay}/>
        <character id="sam" name="Sam" type="trader" place="shop" gold="10" goals=""/>
        <action name="ask" at="friend" sends="friend">
          <role name="friend" where="friend is not trader"/><consent>liking(friend, actor) >= 5</consent>
        </action>
        <action name="sell" at="buyer" delegable="true">
          <gate>actor.honesty >= 3</gate><gate in-person="true">actor.zeal >= 1</gate>
          <role name="buyer" type="trader"/><consent>liking(buyer, actor) >= 5</consent>
          <does>actor.crops -= 1; buyer.crops += 1; buyer.gold -= 10; actor.gold += 10</does>
          <label>sell to {{buyer}}</label><says>{{actor}} sold to {{buyer}}.</says>
        </action>
        <goal name="earn"><wants>actor.gold >= 10</wants></goal>
        <temper>self.nerves / 5</temper>
        <reaction on="refused"><does>self.joy -= 1</does></reaction>"#
    ))
}

#[test]
fn a_friend_carries_the_stake_out_and_the_result_back() {
    let mut stage = market("");
    stage.await_step("fay", "go");
    assert!(stage.holds("lou.crops == 0 and fay.crops == 1"));
    stage.run_until(DAY, |stage| stage.holds("lou.gold == 10"));
    let told = [
        "Lou sent Fay to sell to Sam.",
        "On an errand for Lou, Fay sold to Sam.",
        "Fay came back to Lou and handed over 10 gold.",
    ];
    assert_eq!(stage.story(), told);
    assert!(stage.holds("fay.gold == 0 and fay.crops == 0 and sam.crops == 1"));
    assert_eq!(stage.count(EventKind::Achieved), 1);
}

#[test]
fn a_friend_may_refuse_and_is_not_asked_again_at_once() {
    let mut stage = market("");
    stage.set("fay.liking.lou", "2").run(15 * SECOND);
    assert_eq!(stage.story(), ["Lou asked Fay to sell to Sam, but was refused."]);
    assert!(stage.holds("lou.crops == 1"));
}

#[test]
fn a_friend_must_pass_the_moral_gates_but_not_those_of_effort() {
    assert!(market(r#"honesty="0""#).run(DAY).holds("lou.crops == 1"));
    assert!(market(r#"zeal="0""#).run(DAY).holds("lou.gold == 10"));
}

#[test]
fn a_failed_errand_brings_the_stake_back() {
    let mut stage = market("");
    stage.set("sam.liking.fay", "0").run_until(DAY, |stage| !stage.did("hand_over").is_empty());
    assert_eq!(stage.story().last().unwrap(), "Fay came back to Lou and handed over 1 crops.");
    assert!(stage.holds("lou.crops == 1 and fay.crops == 0"));
}

#[test]
fn an_errand_outlasts_an_interruption() {
    let mut stage = market("");
    stage.run_until(DAY, |stage| stage.holds("fay.gold == 10"));
    let fay = stage.id("fay");
    stage.run(SECOND).set_held(fay, true).unwrap();
    stage.run(DAY).set_held(fay, false).unwrap();
    stage.run_until(DAY, |stage| stage.holds("lou.gold == 10"));
}

#[test]
fn a_reply_comes_on_the_tick_after_its_request() {
    let mut stage = market("");
    let [lou, fay, yard] = ["lou", "fay", "yard"].map(|key| stage.id(key));
    let messages = stage.run(SECOND).notices.iter().filter_map(|notice| match notice {
        Notice::Delivered(m) => Some((m.tick, m.sender, m.receiver, m.contents.kind(), m.place)),
        _ => None,
    });
    assert_eq!(
        messages.collect::<Vec<_>>(),
        [(0, lou, fay, "request", yard), (1, fay, lou, "accept", yard)]
    );
}

#[test]
fn the_temper_scales_a_reaction() {
    for (nerves, joy) in [("5", 4.0), ("10", 3.0), ("1", 4.8)] {
        let mut stage = market("");
        stage.set("lou.nerves", nerves).set("fay.liking.lou", "0").run(SECOND);
        assert_eq!(stage.number("lou.joy"), joy);
    }
}

#[test]
fn each_event_of_an_errand_names_the_one_before() {
    let mut stage = market("");
    stage.run_until(DAY, |stage| stage.holds("lou.gold == 10"));
    let [asked, sold, handed] = ["ask", "sell", "hand_over"].map(|action| stage.did(action)[0]);
    assert!(sold.causes.contains(&asked.id) && handed.causes.contains(&sold.id));
}

fn selling_to_a_player() -> (Stage, StepId) {
    let mut stage = Stage::new(
        r#"<good name="gold"/><character id="beggar"/><character id="hero" type="player" gold="5"/>
        <action name="beg" at="donor" retry="600">
          <role name="donor"/><consent>true</consent><does>donor.gold -= 1; actor.gold += 1</does>
        </action>
        <goal name="alms"><wants>actor.gold >= 1</wants></goal>"#,
    );
    stage.add_player();
    let step = stage.await_step("beggar", "beg");
    assert!(
        stage
            .notices
            .iter()
            .any(|n| matches!(n, Notice::ConsentAsked { step: asked, .. } if *asked == step))
    );
    (stage, step)
}

#[test]
fn a_player_decides_for_themselves_and_only_once() {
    for agrees in [true, false] {
        let (mut stage, step) = selling_to_a_player();
        assert!(stage.run(5 * SECOND).answer(step, agrees));
        assert!(!stage.answer(step, !agrees));
        assert_eq!(stage.run(SECOND).holds("beggar.gold == 1"), agrees);
    }
}

#[test]
fn a_players_silence_is_a_refusal_even_if_the_step_is_finished_early() {
    let (mut stage, step) = selling_to_a_player();
    stage.finish(step, true);
    assert_eq!(stage.run(14 * SECOND).count(EventKind::Refused), 0);
    assert_eq!(stage.run(2 * SECOND).count(EventKind::Refused), 1);
    assert!(stage.holds("beggar.gold == 0") && !stage.answer(step, true));
}

#[test]
fn a_job_that_needs_the_patrons_own_tool_or_that_a_friend_bungles_is_done_in_person() {
    for (need, errands) in [("actor.keys >= 1", 0), ("actor.skill >= 1", 1)] {
        let mut stage = Stage::new(&format!(
            r#"<good name="keys"/><number name="skill" private="true" assume="1"/><flag name="fixed" of="world"/>
            <character id="lou" keys="1" skill="1"/><character id="fay" goals=""/>
            <action name="ask" sends="friend"><role name="friend"/></action>
            <action name="fix" delegable="true"><cost>50</cost><needs>{need}</needs><does>world.fixed = true</does></action>
            <goal name="mend"><wants>world.fixed</wants></goal>"#
        ));
        assert!(stage.run(2 * HOUR).holds("world.fixed"));
        assert_eq!(stage.did("ask").len(), errands);
    }
}

#[test]
fn a_patron_on_her_rounds_waits_for_the_friend_unless_they_matter_more() {
    let walks_back = |urgency: &str| {
        let mut stage = Stage::new(&format!(
            r#"<good name="fish"/><number name="leg" default="0"/><flag name="lazy"/><flag name="sent"/>
            <place id="p0"/><place id="p1" x="30"/><place id="p2" x="15" y="26"/><place id="pond" x="-20"/>
            <character id="ann" place="p0" lazy="true"/><character id="bob" place="p0" goals=""/>
            <action name="catch" at="pond" delegable="true">
              <gate in-person="true">not actor.lazy</gate><does>actor.fish += 1</does>
            </action>
            <action name="ask" sends="friend"><role name="friend" type="character"/></action>
            {}<goal name="dine" priority="2"><wants>actor.fish >= 1</wants></goal>
            <goal name="patrol" priority="{urgency}">
              <when>actor.sent</when><wants>actor.leg != now(actor.leg)</wants>
            </goal>"#,
            each(
                3,
                r#"<action name="visit$" at="p$" seconds="0.5"><needs>actor.leg == ($ + 2) % 3</needs><does>actor.leg = $</does></action>"#
            )
        ));
        stage.await_step("bob", "go");
        stage.set("ann.sent", "true").run_until(DAY, |stage| stage.holds("ann.fish == 1"));
        stage.did("go").iter().filter(|walk| walk.actor == stage.id("bob")).count() - 1
    };
    assert_eq!([walks_back("1"), walks_back("2")], [1, 3]);
    assert!(walks_back("3") > 3);
}
