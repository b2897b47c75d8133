//! Storyworlds and scripts mean the same however they were typed and saved.

use std::collections::BTreeMap;
use std::sync::Arc;

use proptest::prelude::*;
use wagtongue_story::*;

use crate::invariants::cases;
use crate::sample_saves::{Folder, storyworlds};
use crate::stage::*;

/// Each is one habit of a typist or an editor.
#[derive(Clone, Copy, Debug)]
struct Habits([bool; 6], u8);

impl Habits {
    fn retype(self, mut text: String) -> Vec<u8> {
        let Self([shouts, comments, bare, spaces, commas, crlf], encoding) = self;
        let mut replace = |wanted: bool, pairs: &[(&str, &str)]| {
            pairs.iter().filter(|_| wanted).for_each(|(from, to)| text = text.replace(from, to));
        };
        replace(commas, &[("</GOALS>", ",</GOALS>"), (r#" tags=""#, r#" tags=" , "#)]);
        replace(
            comments,
            &[("</needs>", "<!-- é --></needs>"), ("<does>actor", "<does><![CDATA[actor]]>")],
        );
        replace(bare, &[("&lt; ", "< "), (" >= ", " &#62;= ")]);
        replace(spaces, &[(r#" name=""#, "\n\tname = \" "), ("</cost>", " \t</cost >")]);
        replace(
            shouts,
            &[("<action ", "<ACTION "), ("</action>", "</Action>"), (" seconds=", " Seconds=")],
        );
        replace(crlf, &[("\n", "\r\n")]);
        let marked = format!("\u{feff}{text}");
        match encoding {
            0 => text.into(),
            1 => marked.into(),
            2 => marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            3 => marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            _ => {
                let declared = format!("<?xml version='1.0' encoding='windows-1252'?>{text}");
                encoding_rs::WINDOWS_1252.encode(&declared).0.into()
            }
        }
    }
}

impl Files for Habits {
    fn read(&self, path: &str) -> Result<Vec<u8>, String> {
        let bytes = Folder(storyworlds(), None).read(path.trim_start_matches("my stories/"))?;
        // A table cannot declare an encoding.
        let habits = Self(self.0, if path.ends_with(".csv") { self.1 % 4 } else { self.1 });
        Ok(habits.retype(String::from_utf8(bytes).unwrap()))
    }
}

proptest! {
    #![proptest_config(cases(12))]

    #[test]
    fn a_retyped_storyworld_tells_the_same_story(habits: [bool; 6], encoding in 0..5u8) {
        for name in built_in_storyworlds() {
            let retyped = Rules::load(&format!("my stories/{name}/{name}.xml"), &Habits(habits, encoding));
            let [original, retyped] = [Rules::load(name, &NoFiles), retyped].map(|rules| {
                let rules = rules.unwrap_or_else(|why| panic!("{why}"));
                (rules.translatable(), Stage::with_cast(Arc::new(rules), 1).run(6 * HOUR).story())
            });
            prop_assert!(original == retyped, "{}", name);
        }
    }
}

#[test]
fn a_script_means_the_same_however_it_was_saved() {
    const SCRIPT: &str = "1 set zoë.gold 2 #pay\n2 SET Zoë.gold 5\n";
    let utf16 = format!("\u{feff}{SCRIPT}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let remark = format!("# Notes on encoding: gold first\n{SCRIPT}").into_bytes();
    let typed =
        [SCRIPT.replace('\n', " \r\n") + "\x1a", format!("\u{feff}{}", SCRIPT.replace(' ', "\t "))];
    for bytes in typed.map(String::into_bytes).into_iter().chain([utf16, remark]) {
        let mut stage = Stage::new(r#"<good name="gold"/><character id="zoë"/>"#);
        let script = Script::read("my script.txt", &BTreeMap::from([("my script.txt", bytes)]));
        let mut cues = stage.cues(&script.unwrap()).unwrap();
        for gold in [2.0, 5.0] {
            stage.run(SECOND).play(&mut cues).unwrap();
            assert_eq!(stage.number("zoë.gold"), gold);
        }
    }
}

#[test]
fn a_script_in_a_legacy_encoding_is_refused_whatever_its_comments_say() {
    let file = BTreeMap::from([("s", b"# encoding: latin1\n1 set zo\xeb.gold 2")]);
    assert_eq!(
        Script::read("s", &file).unwrap_err().to_string(),
        "s:2:9: this is not valid UTF-8; save the file as UTF-8"
    );
}

#[test]
fn a_control_character_in_a_script_is_named_as_the_cause() {
    let said = Script::read("s", &BTreeMap::from([("s", "\x1b[32m5 take key")])).unwrap_err();
    assert_eq!(said.to_string(), "s:1:1: this holds the control character U+001B; remove it");
}

#[test]
fn a_name_is_the_same_whether_its_accents_are_composed_or_not() {
    // Each name is declared one way, and used the other.
    let declarations = "<good name='cafÉ'/><type name='fÉe' is='character'/><relation name='gré'/>
        <gene name='robe' choices='x, dorÉ'/><place id='prÉ'/><character id='zoÉ'/>
        <character id='ann' type='fÈe' home='prÈ' robe='dorÈ' actions='goÈ'>
          <CAFÈ>1</CAFÈ><gré with='zoÈ'>2</gré>
        </character>
        <action name='goÉ'><role name='mÉ'/><let name='nÉ'>2</let>
          <does>actor.cafÈ += nÈ</does><says>{mÈ}</says></action>
        <goal name='g' action='goÈ'/>";
    for [declared, used] in [["é", "e\u{301}"], ["e\u{301}", "É"]] {
        let spelt = |text: &str| -> String {
            text.split('È').map(|it| it.replace('É', declared)).collect::<Vec<_>>().join(used)
        };
        let mut stage = Stage::new(&spelt(declarations));
        assert!(stage.run(10 * SECOND).holds(&spelt("ann.cafÈ > 1 and gré(ann, zoÈ) == 2")));
        assert!(stage.join(&Newcomer::new(TypeId::CHARACTER, Some(&spelt("zoÈ")))).is_err());
        let said = load(&spelt("<place id='prÉ'/><place id='prÈ'/>")).unwrap_err().to_string();
        assert!(said.contains("is taken"), "{said}");
    }
}

#[test]
fn a_number_sign_in_what_is_said_is_no_comment() {
    let stage = Stage::with_cast(Arc::new(Rules::load("sitcom", &NoFiles).unwrap()), 1);
    let script = BTreeMap::from([("s", "1 say theo Be #kind to Juno # or else")]);
    assert!(stage.cues(&Script::read("s", &script).unwrap()).is_ok());
}

#[test]
fn a_bare_operator_works_or_is_named_as_the_cause() {
    let rule = |effects: &str, needs: &str| {
        load(&format!(
            r#"<flag name="f"/><number name="n"/><action name="a"><needs>{needs}</needs><does>{effects}</does></action>"#
        ))
    };
    rule("actor.f = true&&actor.f; actor.n = 1", "1<2 &amp;&amp; 2<=hour&&hour<(3)").unwrap();
    for needs in ["1<hour", "1<hour and hour>2", "1 <actor.n or 2<hour"] {
        let said = rule("actor.n = 1", needs).unwrap_err().to_string();
        assert!(said.contains("if its `<` means \"less than\", put a space after it"), "{said}");
    }
}

#[test]
fn slips_in_the_markup_of_several_files_are_reported_together() {
    let files = BTreeMap::from([
        ("a.xml", r#"<storyworld><include file="b.xml"/><include file="c.xml"/></storyworld>"#),
        (
            "b.xml",
            "<storyworld>\n<good name=gold/>\n<good name='a' NAME='b'/>\n<line>&eacute;</line>\n<goal></storyworld>",
        ),
    ]);
    let problems = Rules::load("a.xml", &files).unwrap_err().0;
    let places: Vec<_> =
        problems.iter().map(|it| format!("{}:{}", it.at.file, it.at.line)).collect();
    assert_eq!(places, ["a.xml:1", "b.xml:2", "b.xml:3", "b.xml:4", "b.xml:5"], "{problems:#?}");
}

#[test]
fn a_report_that_is_cut_short_says_so() {
    let said = load(&"<nonsense/>\n".repeat(150)).unwrap_err().to_string();
    assert!(said.ends_with("checking stops at 100 mistakes; mend these first"), "{said}");
}
