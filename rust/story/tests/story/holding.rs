//! Only a step that a character agreed to, or that holds it, keeps it standing still.

use wagtongue_story::*;

use crate::stage::*;

/// Whether Bob, who wants to be off, is still there when Ann's long step at him is half done.
fn bob_stays(attributes: &str, children: &str) -> bool {
    let mut stage = Stage::new(&format!(
        r#"<place id="inn"/><place id="far" x="200"/><flag name="restless"/>
        <character id="ann" place="inn"/><character id="bob" place="inn" restless="true"/>
        <action name="accost" seconds="10" at="other" {attributes}><role name="other"/>{children}</action>
        <goal name="leave"><when>actor.restless</when><wants>actor.place == far</wants></goal>"#
    ));
    stage.begin("ann", "inn", "accost", &[("other", "bob")]).unwrap();
    stage.run(5 * SECOND).number("distance(ann, bob)") < 3.0
}

#[test]
fn a_target_walks_off_unless_it_agreed_or_is_held() {
    assert!(!bob_stays("", ""));
    assert!(!bob_stays("", "<consent>false</consent>"));
    assert!(bob_stays("", "<consent>true</consent>"));
    assert!(bob_stays(r#"holds="true""#, ""));
}

#[test]
fn whoever_strikes_second_still_lands_blows() {
    let mut stage = Stage::new(
        r#"<link name="foe" to="character" external="true"/><good name="hits"/><place id="square"/>
        <character id="ann" place="square" foe="bob"/><character id="bob" place="square"/>
        <action name="strike" at="target"><role name="target" is="actor.foe"/><does>actor.hits += 1</does></action>
        <goal name="fight" interrupts="true" action="strike"><when>actor.foe != nobody</when></goal>"#,
    );
    stage.run(30).set("bob.foe", "ann").run(20 * SECOND);
    assert!(stage.number("bob.hits") >= 18.0 && stage.number("ann.hits") >= 18.0);
    assert_eq!(stage.count(EventKind::Failed), 0);
}
