//! XML is read as its specification says.

use std::collections::BTreeMap;

use wagtongue_story::*;

use crate::stage::*;

fn sheet(file: impl AsRef<[u8]>) -> Result<Sheet, Problems> {
    Sheet::read("a.xml", &BTreeMap::from([("a.xml", file)]))
}

#[track_caller]
fn name_in(file: impl AsRef<[u8]>) -> String {
    sheet(file).unwrap_or_else(|why| panic!("{why}")).name.unwrap().to_string()
}

fn declaring(entities: &str, contents: &str) -> String {
    format!("<!DOCTYPE AGENT SYSTEM 'a[1].dtd' [{entities}]><AGENT>{contents}</AGENT>")
}

#[test]
fn line_breaks_and_tabs_in_an_attribute_are_spaces_unless_they_are_references() {
    for gap in ["\n", "\r\n", "\r", "\t"] {
        assert_eq!(name_in(format!("<AGENT name='Ann of{gap}Ely'/>")), "Ann of Ely");
    }
    assert_eq!(name_in("<AGENT name='Ann of&#10;Ely'/>"), "Ann of\nEly");
    assert_eq!(
        name_in("<!DOCTYPE a [<!ENTITY n 'Ann of\nEly'>]><AGENT name='&n;'/>"),
        "Ann of Ely"
    );
    assert_eq!(name_in(declaring("<!ENTITY n 'Ann of\nEly'>", "<NAME>&n;</NAME>")), "Ann of\nEly");
}

#[test]
fn a_mistake_in_a_wrapped_attribute_keeps_its_line() {
    let said = load("<action name='a' seconds='1 +\n  glod'/>").unwrap_err();
    assert_eq!((said.0[0].at.line, said.0[0].at.column), (2, 3));
}

#[test]
fn entities_may_be_declared_as_the_standard_allows() {
    for (entities, written, meant) in [
        (r#"<!ENTITY amp "&#38;#38;"><!ENTITY lt "&#38;#60;">"#, "A &amp; &lt;B", "A & <B"),
        (r#"<!ENTITY amp "&amp;"><!ENTITY co "A &amp; B">"#, "&co;", "A & B"),
        (r#"<!ENTITY all "&a; &#38;#38; &a;"><!ENTITY a 'Bo'>"#, "&all;", "Bo & Bo"),
        (r#"<!ENTITY a "first"><!ENTITY a "second">"#, "&a;", "first"),
        (r#"<!ENTITY a "1 < 2 && 3 > 2 & ']>'">"#, "&a;", "1 < 2 && 3 > 2 & ']>'"),
        (r#"<!ENTITY a "&#60;b">"#, "&a;", "<b"),
        (r#"<!ENTITY % a "<!ENTITY a 'Bo'>"> %a;"#, "&a;", "Bo"),
        (
            r#"<!ENTITY unused SYSTEM "b.txt"><?note <!ENTITY a "no"> ?><!ENTITY a "Bo">"#,
            "&a;",
            "Bo",
        ),
        ("<!ELEMENT AGENT ANY><!ATTLIST AGENT name CDATA #IMPLIED>", "Bo", "Bo"),
        ("<!ENTITY नमस्ते 'A'><!ENTITY ชื่อ 'B'><!ENTITY x:l·l 'C'>", "&नमस्ते;&ชื่อ;&x:l·l;", "ABC"),
    ] {
        assert_eq!(name_in(declaring(entities, &format!("<NAME>{written}</NAME>"))), meant);
        assert_eq!(name_in(format!("<!DOCTYPE a [{entities}]><AGENT name='{written}'/>")), meant);
    }
}

#[test]
fn an_entity_may_hold_elements() {
    let entities = "<!ENTITY n 'Bo'><!ENTITY tag '<NAME>&n;</NAME>'><!ENTITY all '&tag; '>";
    let file = declaring(entities, "&all;<GOLD>3</GOLD>");
    assert_eq!(name_in(&file), "Bo");
    let refusal = Markup::read("a.xml", file.as_bytes()).unwrap_err();
    assert!(refusal.message.ends_with("edit it as text"), "{refusal}");
}

#[test]
fn a_faulty_entity_is_named_as_the_cause() {
    for (entities, contents, expected) in [
        ("<!ENTITY a '&b;'><!ENTITY b '&a;'>", "&a;", "an entity uses itself"),
        ("<!ENTITY a '<X/>&a;&a;'>", "&a;", "an entity uses itself"),
        ("<!ENTITY % a '&#37;a;'>%a;", "", "an entity uses itself"),
        ("<!ENTITY a '&b;'>", "&a;", "unknown entity `&b;`"),
        ("<!ENTITY a '<NAME>'>", "&a;", "<NAME> is never closed"),
        ("<!ENTITY a '</AGENT>'>", "&a;", "</AGENT> closes nothing"),
        ("<!ENTITY a '<X/>'>", "<ITEMS gold='&a;'/>", "holds a tag, which an attribute cannot"),
        ("<!ENTITY % a SYSTEM 'b.dtd'>%a;", "", "nothing is fetched"),
        ("<!ENTITY a Bo>", "", "write the entity as <!ENTITY a \"its text\">"),
        ("", "&#xD800;", "`&#xD800;` is no character"),
    ] {
        let said = sheet(declaring(entities, contents)).unwrap_err().to_string();
        assert!(said.contains(expected), "{entities}: {said}");
    }
}

#[test]
fn words_between_a_bare_ampersand_and_a_semicolon_stay_but_are_warned_of() {
    let read = sheet("<AGENT name='猫&犬、鳥;'/>").unwrap();
    assert_eq!(&read.name.unwrap()[..], "猫&犬、鳥;");
    assert!(read.warnings[0].message.starts_with("unknown entity"));
}

#[test]
fn any_element_may_give_its_language_and_spacing() {
    let file = "<AGENT xml:lang='fr'><NAME xml:lang='fr' xml:space='preserve'>Zoé</NAME></AGENT>";
    assert_eq!(name_in(file), "Zoé");
    load("<action name='a' xml:space='default'><says xml:lang='en'>Hi</says></action>").unwrap();
}

#[test]
fn a_control_character_is_refused_where_it_stands() {
    for (written, code) in [("A\x1bB", "001B"), ("A&#1;B", "0001"), ("A\x0bB", "000B")] {
        for contents in [format!("<NAME>{written}</NAME>"), format!("<ITEMS name='{written}'/>")] {
            let said = sheet(format!("<AGENT>\n{contents}</AGENT>")).unwrap_err().to_string();
            assert!(said.contains(":2:") && said.contains(code), "{said}");
        }
    }
    let files = BTreeMap::from([
        ("a.xml", "<storyworld><include file='b.xml'/></storyworld>"),
        ("b.xml", "<storyworld><!-- \x07 --></storyworld>"),
    ]);
    assert_eq!(
        Rules::load("a.xml", &files).unwrap_err().to_string(),
        "b.xml:1:18: XML does not allow the control character U+0007; remove it"
    );
}

#[test]
fn utf_16_with_neither_mark_nor_declaration_is_refused_with_the_remedy() {
    let bytes: Vec<_> = "<AGENT/>".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let said = sheet(bytes).unwrap_err().to_string();
    assert!(said.contains("save the file as UTF-8"), "{said}");
}

#[test]
fn an_element_may_be_named_by_an_emoji_and_less_than_may_come_before_one() {
    let stage = Stage::new(
        "<good name='🐟'/><character id='🐈'><🐟>3</🐟></character>
        <action name='a'><needs>1 <🐈.🐟</needs></action>",
    );
    assert!(stage.holds("🐈.🐟 == 3"));
}

#[test]
fn a_byte_order_mark_outranks_a_declaration_and_a_loose_one_is_heeded() {
    let latin1 = |text: &str| text.chars().map(|c| c as u8).collect::<Vec<_>>();
    let declared =
        |label: &str| format!("<?xml version='1.0' encoding='{label}'?><AGENT name='é'/>");
    for file in [
        format!("\u{feff}{}", declared("latin1")).into_bytes(),
        declared("UTF-16").into_bytes(),
        declared("UTF-16").encode_utf16().flat_map(u16::to_be_bytes).collect(),
        latin1(&format!("\n {}", declared("latin1").replace("xml", "XML"))),
        latin1(&declared("latin1").replace(' ', &" ".repeat(300))),
    ] {
        assert_eq!(name_in(file), "é");
    }
    for label in ["klingon", "iso-2022-kr"] {
        let said = sheet(declared(label)).unwrap_err().to_string();
        assert!(said.contains(&format!("unknown encoding `{label}`")), "{said}");
    }
}
