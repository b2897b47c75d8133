//! What an author is told when a file is wrong.

use std::collections::BTreeMap;

use wagtongue_story::*;

use crate::stage::*;

fn problems(file: &str) -> String {
    Rules::load("farm.xml", &BTreeMap::from([("farm.xml", file)])).unwrap_err().to_string()
}

/// The messages alone, for declarations added to the farm.
fn messages(declarations: &str) -> Vec<String> {
    load(&format!("{FARM}{declarations}"))
        .unwrap_err()
        .0
        .into_iter()
        .map(|problem| problem.message)
        .collect()
}

#[test]
fn a_typo_gets_its_file_line_column_and_a_suggestion() {
    let file = "<storyworld>\n  <good name=\"gold\"/>\n  <goal name=\"é\">\n    <wants>1 &lt; 2 <!-- é --> and actor.glod > 1</wants>\n  </goal>\n</storyworld>";
    assert_eq!(
        problems(file),
        "farm.xml:4:42: unknown property `glod` on `actor`; did you mean `gold`?"
    );
}

#[test]
fn all_the_mistakes_of_a_file_come_together_in_order() {
    let file = "<storyworld>\n<character id='a' gred='1'/>\n<trait name='greed' mx='3'/>\n<acton/>\n</storyworld>";
    let expected = "farm.xml:2:19: unknown property `gred`; did you mean `greed`?\n\
        farm.xml:3:21: unknown <trait> attribute `mx`; did you mean `max`?\n\
        farm.xml:4:2: unknown element `acton`; did you mean `action`?";
    assert_eq!(problems(file), expected);
}

#[test]
fn malformed_xml_is_placed_and_explained() {
    for (file, expected) in [
        ("", "1:1: the file is empty"),
        ("hello", "1:1: text outside the root element"),
        (
            "<storyworld>\n<goal>\n</storyworld>",
            "3:1: found </storyworld>, but <goal> of line 2 is open",
        ),
        ("<storyworld>\n <goal>", "2:3: <goal> is never closed"),
        ("<storyworld a=b/>", "1:15: malformed attribute in <storyworld>"),
        ("<storyworld a='1' A='2'/>", "1:19: `A` is given twice"),
        ("<storyworld/><storyworld/>", "1:15: a file has only one root"),
        ("<storyworld>&nbsp;</storyworld>", "1:13: unknown entity `&nbsp;`"),
        ("<storyworld><!-- ", "1:13: malformed XML"),
        ("<storyworld><when>a <b</when></storyworld>", "1:21: this is not a tag; if its `<` means"),
        ("<storyworld format='2'/>", "1:21: this Wagtongue reads format 1"),
        ("<story_wrld/>", "1:2: unknown root element `story_wrld`; did you mean `storyworld`?"),
    ] {
        let said = problems(file);
        assert!(said.starts_with(&format!("farm.xml:{expected}")), "{said}");
    }
}

#[test]
fn a_faulty_expression_says_what_is_wrong() {
    for (condition, expected) in [
        ("actor.gold = 3", "`=` changes a value; to compare, write `==`"),
        ("actor.gold", "this is a number, but it should be true or false"),
        ("gold > 3", "`gold` is a property; say whose, as in `actor.gold`"),
        ("actr.gold > 3", "unknown name `actr`; did you mean `actor`?"),
        ("shop.gold > 3", "`gold` belongs to type `character`, but `shop` has type `place`"),
        ("actor == shop", "this is of type `place`, but it should be of type `character`"),
        ("actor.gold / 0 > 1", "this divides by zero"),
        ("actor.gold > 0.0001", "`0.0001` is too fine; numbers have up to three decimal places"),
        ("actor.gold >", "expected a value, but the expression ends"),
        ("mni(1, 2) > 1", "unknown function `mni`; did you mean `min`?"),
        ("actor.gold ≥ 1", "`≥` has no meaning in an expression"),
        (&"(".repeat(500), "the expression nests over 64 deep"),
        (&"1 + ".repeat(5000), "the expression has over 1000 parts; split it up"),
    ] {
        assert_eq!(
            messages(&format!("<goal name='g'><wants>{condition}</wants></goal>")),
            [expected]
        );
    }
}

#[test]
fn nothing_is_silently_ignored_or_clamped() {
    for (declarations, expected) in [
        ("<character id='a' gold='-1'/>", "`gold` is at least 0, so it cannot be -1"),
        ("<character id='a' gold='1,5'/>", "`1,5` is not a number"),
        ("<character id='a' gold='1'><gold>2</gold></character>", "`gold` is given twice"),
        ("<character id='a' home='cotage'/>", "unknown place `cotage`; did you mean `cottage`?"),
        ("<character id='a' goals='fly'/>", "unknown goal `fly`"),
        ("<character id='shop'/>", "the id `shop` is taken"),
        ("<good name='gold'/>", "the name `gold` is taken"),
        ("<good name='hour'/>", "expressions use the word `hour`"),
        ("<action name='a'>oops</action>", "stray text `oops`"),
        (
            "<action name='a'><cost>1</cost><cost>2</cost></action>",
            "<action> takes only one <cost>",
        ),
        ("<action name='a'><consent>true</consent></action>", "<consent> needs a <role>"),
        ("<action name='a'><says>{actor</says></action>", "this `{` has no partner"),
        ("<action name='a' replaces='true'/>", "no earlier <action> has this name"),
        ("<action name='go' replaces='true'/>", "a built-in action keeps its role"),
        ("<action name='a'><does>actor.gold =- 1</does></action>", "did you mean `-=`?"),
        (
            "<action name='a'><does>actor.gold += 1; actor.gold = 2</does></action>",
            "`gold` is changed and then set",
        ),
        ("<action name='a' seconds='-5'/>", "`seconds` cannot be below zero"),
        (
            "<goal name='g'><wants>actor.gold >= actor.gold + 3</wants></goal>",
            "this compares a fact with itself",
        ),
        (
            "<goal name='g'><wants>5 > distance(actor, shop)</wants></goal>",
            "a plan cannot aim at a distance",
        ),
        ("<goal name='g'/>", "a goal needs <wants>, `action` or `task`"),
        ("<type name='a' is='b'/><type name='b' is='a'/>", "`a` would be a kind of itself"),
        ("<reaction to='sel'/>", "unknown name or tag `sel`; did you mean `sell`?"),
        (
            "<good name='gems' conserved='true'/><action name='a'><does>actor.gems += 1</does></action>",
            "this creates `gems`, which is conserved",
        ),
    ] {
        let said = messages(declarations);
        assert!(said.len() == 1 && said[0].starts_with(expected), "{declarations}: {said:?}");
    }
}

#[test]
fn definitions_cannot_grow_without_bound() {
    let double = |n: usize| format!("<define name='d{}'>d{n} + d{n}</define>", n + 1);
    let said = messages(&format!(
        "<define name='d0'>1</define>{}",
        (0..40).map(double).collect::<String>()
    ));
    assert_eq!(said[0], "written out, this has over 1000 parts; simplify it");
}

#[test]
fn an_include_stays_in_its_folder_and_cannot_loop() {
    for (file, expected) in [
        ("../secret.xml", "must name a file in this file's folder"),
        ("/secret.xml", "must name a file in this file's folder"),
        ("C:\\secret.xml", "must name a file in this file's folder"),
        ("farm.xml", "`farm.xml` includes itself"),
        ("lost.xml", "cannot read `lost.xml`: no such file"),
    ] {
        let said = problems(&format!("<storyworld><include file='{file}'/></storyworld>"));
        assert!(said.starts_with("farm.xml:1:") && said.contains(expected), "{said}");
    }
}
