//! Files as people save them, and storyworlds that build on others.

use std::collections::BTreeMap;
use std::sync::Arc;

use wagtongue_story::*;

use crate::stage::*;

const ZOE: &str = "<AGENT>
  <NAME>Zoë</NAME>
  <PERSONALITY><AGRESSIVNESS>2</AGRESSIVNESS><EMOTIONALINSTABILITY>7</EMOTIONALINSTABILITY><EASYGOING>7</EASYGOING></PERSONALITY>
  <ITEMS><GOLD>300</GOLD><LAND>2</LAND></ITEMS>
  <LOCATION><STARTLOCATION>10</STARTLOCATION><HOMELOCATION>2</HOMELOCATION><LANDOWNED>1,2</LANDOWNED></LOCATION>
  <GOALS><GOAL>more_gold</GOAL><GOAL>sleep</GOAL></GOALS>
  <ACTIONS>work, sell</ACTIONS>
  <RELATIONSHIPS><FRIENDSHIP with=\"farmer1\">9</FRIENDSHIP></RELATIONSHIPS>
</AGENT>";

fn join(file: &[u8]) -> Result<(Stage, EntityId), Problems> {
    let sheet = Sheet::read("my cast/zoe.xml", &BTreeMap::from([("my cast/zoe.xml", file)]))?;
    let mut stage = Stage::village(1);
    let zoe = stage.join(&Newcomer { sheet, ..Newcomer::new(TypeId::CHARACTER, None) })?;
    Ok((stage, zoe))
}

#[test]
fn a_character_file_means_the_same_however_it_was_saved() {
    let utf16 = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    let latin1 = format!("<?xml version='1.0' encoding='ISO-8859-1'?>{ZOE}")
        .chars()
        .map(|c| c as u8)
        .collect();
    let retyped = [
        ZOE.to_owned(),
        format!("\u{feff}{ZOE}"),
        ZOE.replace('\n', "\r\n"),
        ZOE.replace("GOLD>", "gold>").replace("AGRESSIVNESS", "Aggressiveness"),
        ZOE.replace("300", " <!-- purse --><![CDATA[300.0]]> ")
            .replace("1,2", " 1, 2, ")
            .replace('ë', "&#235;"),
    ];
    for file in retyped
        .map(String::into_bytes)
        .into_iter()
        .chain([utf16(&format!("\u{feff}{ZOE}")), latin1])
    {
        let (stage, zoe) = join(&file).unwrap();
        let facts = "self.aggressiveness == 2 and self.emotional_instability == 7 and self.gold == 300 and self.land == 2
            and plot1.owner == self and self.place == plot10 and self.home == plot2 and friendship(self, farmer1) == 9";
        assert_eq!(stage.evaluate(facts, zoe), Ok((1, Kind::Flag)));
        assert_eq!(stage.world().entity(zoe).unwrap().name, "Zoë");
        let mind = stage.mind(zoe).unwrap();
        assert_eq!((mind.goals().len(), mind.actions().len()), (2, 2));
    }
}

#[test]
fn an_undeclared_legacy_encoding_is_named_as_the_cause() {
    let said = join(&ZOE.chars().map(|c| c as u8).collect::<Vec<_>>()).err().unwrap().to_string();
    assert!(said.starts_with("my cast/zoe.xml:2:11: this is not valid UTF-8"), "{said}");
}

#[test]
fn a_count_of_land_must_agree_with_its_list() {
    let said = join(ZOE.replace("<LAND>2", "<LAND>3").as_bytes()).err().unwrap().to_string();
    assert_eq!(
        said,
        "my cast/zoe.xml:4:32: `LAND` is 3, but `LANDOWNED` lists 2; make them agree, or keep one"
    );
}

#[test]
fn bare_operators_and_names_in_any_script_work() {
    let mut stage = Stage::new(
        r#"<good name="金"/><character id="राधा"/>
        <action name="掘る"><needs>actor.金 < 3 && actor.金 <= 2</needs><does>actor.金 += 1</does></action>
        <goal name="dig" action="掘る"/>"#,
    );
    assert!(stage.run(10 * SECOND).holds("राधा.金 == 3"));
}

#[test]
fn a_storyworld_can_extend_the_village_and_replace_its_rules() {
    let files = BTreeMap::from([
        (
            "mods/lazy.xml",
            r#"<storyworld><include storyworld="village"/><include file="more\work.xml"/></storyworld>"#,
        ),
        (
            "mods/more/work.xml",
            r#"<storyworld><action name="hunt" replaces="true" by="woodsman" creates="product">
            <does>actor.product += 50</does><says>{actor} set a snare.</says></action></storyworld>"#,
        ),
    ]);
    let mut stage = Stage::with_cast(Arc::new(Rules::load("mods/lazy.xml", &files).unwrap()), 1);
    assert!(stage.run(DAY).story().contains(&"Isolde set a snare.".to_owned()));
}
