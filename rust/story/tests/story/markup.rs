//! Editing a file changes what was asked, and no other byte.

use std::collections::BTreeMap;

use proptest::prelude::*;
use wagtongue_story::*;

const FARM: &str = r#"<?xml version="1.0"?>
<!-- The farm. -->
<STORYWORLD xmlns="x" name = 'farm'>
	<good name="crops"/>   <!-- Café -->
	<good name="gold"/>

	<!-- Hard work. -->
	<action name="work"
	        seconds='4' >
		<needs>hour < 18 && <!-- dusk --> hour &gt; 6</needs>
		<does><![CDATA[actor.crops += 1]]></does>
	</action>

	<action name="sell">
		<does>
			actor.crops -= 1;
			actor.gold += 10
		</does>
	</action>
</STORYWORLD>
"#;

fn edited(text: &str, address: &str, edit: Edit<'_>) -> String {
    let mut markup = Markup::read("farm.xml", text.as_bytes()).unwrap();
    markup.edit(address, edit).unwrap();
    String::from_utf8(markup.bytes()).unwrap()
}

#[track_caller]
fn assert_replaces(address: &str, edit: Edit<'_>, old: &str, new: &str) {
    assert_eq!(FARM.matches(old).count(), 1);
    for line_end in ["\n", "\r\n", "\r"] {
        let expected = FARM.replace(old, new).replace('\n', line_end);
        assert_eq!(edited(&FARM.replace('\n', line_end), address, edit), expected);
    }
}

#[test]
fn an_attribute_is_changed_added_or_removed_in_place() {
    assert_replaces("action:0", Edit::Attribute("seconds", "it's <5"), "'4'", "'it&apos;s &lt;5'");
    assert_replaces("action:0", Edit::Attribute("at", "field"), "'4'", "'4' at=\"field\"");
    assert_replaces("action:0", Edit::Attribute("seconds", ""), "\n\t        seconds='4'", "");
    assert_replaces("good:1", Edit::Attribute("max", "9"), "\"gold\"", "\"gold\" max=\"9\"");
}

#[test]
fn new_text_keeps_the_comments_and_the_indent_of_the_old() {
    let (old, new) = ("hour < 18 && <!-- dusk --> hour &gt; 6", "hour &lt; 9 <!-- dusk --> ");
    assert_replaces("action:0/needs:0", Edit::Text("hour < 9"), old, new);
    let text = "actor.crops -= 1;\nactor.gold += 20";
    assert_replaces("action:1/does:0", Edit::Text(text), "+= 10", "+= 20");
}

#[test]
fn what_is_added_is_laid_out_like_its_neighbours() {
    let says = "]]></does>\n\t\t<says>Done &amp; dusted</says>";
    assert_replaces("action:0/says:0", Edit::Text("Done & dusted"), "]]></does>", says);
    assert_replaces(
        "",
        Edit::Add("<good name=\"a\"/>"),
        "\"gold\"/>",
        "\"gold\"/>\n\t<good name=\"a\"/>",
    );
    assert_replaces("good:1", Edit::Add("<a/>"), "\"gold\"/>", "\"gold\">\n\t\t<a/>\n\t</good>");
    assert_replaces("", Edit::Add("<goal/>"), "\n</STORY", "\n\n\t<goal/>\n</STORY");
}

#[test]
fn removing_what_was_added_gives_the_file_back() {
    for (xml, address) in [("<goal/>", "goal:0"), ("<good/>", "good:2"), ("<action/>", "action:2")]
    {
        assert_eq!(edited(&edited(FARM, "", Edit::Add(xml)), address, Edit::Remove), FARM);
        let mixed = FARM.replacen('\n', "\r\n", 3);
        assert_eq!(edited(&edited(&mixed, "", Edit::Add(xml)), address, Edit::Remove), mixed);
    }
}

#[test]
fn a_comment_outlives_its_element_and_moves_with_it() {
    assert_replaces("good:0", Edit::Remove, "<good name=\"crops\"/>", "");
    let (crops, gold) = ("<good name=\"crops\"/>   <!-- Café -->", "<good name=\"gold\"/>");
    let (old, new) = (format!("{crops}\n\t{gold}"), format!("{gold}\n\t{crops}"));
    assert_replaces("good:0", Edit::Swap("good:1"), &old, &new);
    let swapped = edited(FARM, "action:1", Edit::Swap("action:0"));
    let markup = Markup::read("farm.xml", swapped.as_bytes()).unwrap();
    assert_eq!(markup.element("action:1").unwrap().note(), "Hard work.");
}

#[test]
fn a_file_keeps_its_encoding() {
    let utf_16 =
        |text: &str, unit: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(unit).collect();
    let latin = |text: &str| {
        let text = text.replace("1.0\"", "1.0\" encoding=\"ISO-8859-1\"").replace('村', "&#26449;");
        text.chars().map(|character| character as u8).collect()
    };
    type Encoder<'a> = &'a dyn Fn(&str) -> Vec<u8>;
    let encoders: [Encoder; 4] = [
        &|text| format!("\u{feff}{text}").into_bytes(),
        &|text| utf_16(&format!("\u{feff}{text}"), u16::to_le_bytes),
        &|text| utf_16(text, u16::to_be_bytes),
        &latin,
    ];
    for encode in encoders {
        let mut markup = Markup::read("farm.xml", &encode(FARM)).unwrap();
        markup.edit("", Edit::Attribute("name", "é村")).unwrap();
        assert_eq!(markup.bytes(), encode(&FARM.replace("'farm'", "'é村'")));
        assert_eq!(&markup.root().attribute("name").unwrap()[..], "é村");
    }
}

#[test]
fn a_character_that_the_declared_encoding_lacks_is_written_as_a_reference() {
    for (label, typed, written) in [
        ("Shift_JIS", "¥‾−é村", &b"&#165;&#8254;&#8722;&#233;\x91\xba"[..]),
        ("EUC-JP", "¥", b"&#165;"),
        ("US-ASCII", "é", b"&#233;"),
        ("ISO-8859-1", "é€", b"\xe9&#8364;"),
        ("windows-1252", "é€", b"\xe9\x80"),
    ] {
        let head = format!("<?xml version='1.0' encoding='{label}'?>");
        let mut markup = Markup::read("a.xml", format!("{head}<a><b/></a>").as_bytes()).unwrap();
        markup.edit("", Edit::Attribute("n", typed)).unwrap();
        markup.edit("b:0", Edit::Text(typed)).unwrap();
        markup.edit("", Edit::Add(&format!("<b>{typed}</b>"))).unwrap();
        let parts = [&format!("{head}<a n=\"")[..], "\"><b>", "</b><b>", "</b></a>"];
        assert_eq!(markup.bytes(), parts.map(str::as_bytes).join(written), "{label}");
        assert_eq!(markup.element("b:1").unwrap().unindented_text(), typed);
    }
}

#[test]
fn what_a_file_cannot_hold_is_refused_and_not_altered() {
    let file = b"<?xml version='1.0' encoding='Shift_JIS'?><a/>";
    let mut markup = Markup::read("a.xml", file).unwrap();
    for (edit, expected) in [
        (Edit::Add("<café/>"), "convert the file to UTF-8"),
        (Edit::Add("<b><!-- ¥ --></b>"), "convert the file to UTF-8"),
        (Edit::Add("<b><![CDATA[é]]></b>"), "convert the file to UTF-8"),
        (Edit::Attribute("café", "1"), "convert the file to UTF-8"),
        (Edit::Text("a\x1bb"), "control character U+001B"),
    ] {
        let said = markup.edit("", edit).unwrap_err().message;
        assert!(said.contains(expected), "{said}");
    }
    assert_eq!(markup.bytes(), file);
}

#[test]
fn a_line_break_that_is_typed_into_an_attribute_is_kept() {
    assert_replaces("", Edit::Attribute("name", "a\n\tb"), "'farm'", "'a&#10;&#9;b'");
}

#[test]
fn an_edit_that_would_break_the_file_is_refused() {
    let mut markup = Markup::read("farm.xml", FARM.as_bytes()).unwrap();
    assert!(markup.edit("", Edit::Add("<open>")).is_err());
    assert!(markup.edit("", Edit::Attribute("a b", "c")).is_err());
    assert!(markup.edit("", Edit::Remove).is_err());
    assert!(markup.edit("goal:7", Edit::Remove).is_err());
    assert_eq!(markup.bytes(), FARM.as_bytes());
}

#[test]
fn a_mistake_is_traced_to_its_element_and_attribute() {
    let text =
        FARM.replace("'4'", "'actor.glod'").replace("gold +=", "glod +=").replace('\n', "\r\n");
    let problems = Rules::load("farm.xml", &BTreeMap::from([("farm.xml", &text)])).unwrap_err();
    let markup = Markup::read("farm.xml", text.as_bytes()).unwrap();
    let spots = problems.0.iter().map(|problem| markup.spot(&problem.at));
    let spots: Vec<_> = spots.map(|spot| (spot.address, spot.attribute)).collect();
    assert_eq!(
        spots,
        [("action:0".into(), Some("seconds".into())), ("action:1/does:0".into(), None)]
    );
}

#[test]
fn writing_back_every_value_of_the_built_in_storyworlds_changes_nothing() {
    fn rewrite(markup: &mut Markup, tag: &Element) {
        markup.edit(tag.address(), Edit::Text(&tag.unindented_text())).unwrap();
        for (name, value) in &tag.attributes {
            markup.edit(tag.address(), Edit::Attribute(name, value)).unwrap();
        }
        tag.children.iter().for_each(|child| rewrite(markup, child));
    }
    for name in built_in_storyworlds() {
        let mut draft = Draft::default();
        let (paths, problems) = draft.open(name, &NoFiles);
        assert!(!paths.is_empty() && problems.is_empty(), "{problems:?}");
        for original in paths.iter().map(|path| &draft.page(path).unwrap().markup) {
            let mut markup = original.clone();
            rewrite(&mut markup, original.root());
            assert_eq!(markup.bytes(), original.bytes());
        }
    }
}

#[test]
fn a_draft_follows_the_disk_only_where_it_has_no_edits() {
    let root = "<storyworld><include file=\"a.xml\"/></storyworld>";
    let mut disk = BTreeMap::from([("farm.xml", root), ("a.xml", "<storyworld/>")]);
    let mut draft = Draft::default();
    assert_eq!(draft.open("farm.xml", &disk).0, ["farm.xml", "a.xml"]);
    let reading = draft.page("farm.xml").unwrap().reading;
    draft.edit("a.xml", "", Edit::Add("<good name=\"mine\"/>")).unwrap();

    disk.insert("a.xml", "<storyworld><good name=\"theirs\"/></storyworld>");
    disk.insert("farm.xml", "<storyworld name=\"new\"><include file=\"a.xml\"/></storyworld>");
    draft.open("farm.xml", &disk);
    let rules = Rules::load("farm.xml", &draft.over(&disk)).unwrap();
    assert_eq!((rules.name.as_str(), rules.properties.names().last()), ("new", Some("mine")));
    assert!(draft.is_overtaken("a.xml", &disk));
    assert!(draft.restore("farm.xml", reading, root.as_bytes()).is_err(), "an outdated undo");
}

proptest! {
    #[test]
    fn any_text_reads_back_as_it_was_typed(text in "([a-z<>&'\"\\];#é]|]]>|&lt;|<!--| x){0,12}") {
        let mut markup = Markup::read("farm.xml", FARM.as_bytes()).unwrap();
        markup.edit("action:0/does:0", Edit::Text(&text)).unwrap();
        markup.edit("action:0", Edit::Attribute("seconds", &format!("a{text}"))).unwrap();
        prop_assert_eq!(&markup.element("action:0/does:0").unwrap().unindented_text(), text.trim());
        let seconds = markup.element("action:0").unwrap().attribute("seconds").unwrap();
        prop_assert_eq!(&seconds.to_string(), &format!("a{text}"));
    }
}
