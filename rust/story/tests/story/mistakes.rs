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
        (
            "<storyworld name=“a b”/>",
            "1:18: malformed attribute in <storyworld>; put straight quotes",
        ),
        ("<storyworld name=\"a”/>", "1:1: malformed XML; put straight quotes"),
        ("<storyworld><good\x01 name='a'/></storyworld>", "1:18: XML does not allow the control"),
        ("<storyworld\u{a0}name='a'/>", "1:12: this is a special space, U+00A0"),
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
        ("actor.gold ≥ 1", "`≥` has no meaning in an expression; write `>=`"),
        ("actor.gold > –1", "`–` has no meaning in an expression; write `-`"),
        ("true & true", "`&` has no meaning in an expression; write `and`"),
        ("actor.home == “shop”", "`“` is a quotation mark; write an id or name without quotes"),
        ("actor.home == 'shop'", "`'` is a quotation mark; write an id or name without quotes"),
        ("actor.gold > 4,5", "a number has no comma; write `4.5`"),
        ("actor.gold > min(1,500, 2)", "a number has no comma; write `1.500` or `1500`"),
        ("actor.gold > 1 000", "a number has no spaces; write `1000`"),
        ("1 > min(4,5), true", "expected an operator such as `and`, but found `,`"),
        ("actor.gold => 3", "`=>` is not an operator; write `>=`"),
        ("actor.gold =< 3", "`=<` is not an operator; write `<=`"),
        ("actor.gold =! 3", "`=!` is not an operator; write `!=`"),
        ("actor.gold <> 3", "`<>` is not an operator; write `!=`"),
        ("actor.gold === 3", "`===` is not an operator; write `==`"),
        ("actor.gold > = 3", "`> =` is not an operator; write `>=`"),
        ("1 < actor.gold < 3", "comparisons do not chain; join two with `and`"),
        ("actor.gold > 50%", "`%` gives a remainder; for 50%, write 0.5"),
        ("actor.gold ＞ 3", "`＞` is a full-width character; write `>`"),
        ("actor.gold\u{200b} > 3", "there is an invisible character here, U+200B; remove it"),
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
        ("<action name='a'><does>actor.gold++</does></action>", "`++` is not an operator"),
        ("<action name='a'><does>actor.gold *= 2</does></action>", "`*=` is not an operator"),
        ("<action name='a'><does>actor.gold == 2</does></action>", "`==` compares"),
        ("<cannot action='go' destination='shop'/>", "`go` is built in, so <cannot> cannot"),
        ("<can action='hand_over'/>", "`hand_over` is built in, so <can> cannot"),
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

#[test]
fn a_file_named_in_the_wrong_case_is_pointed_out() {
    for (named, expected) in [
        ("my/mycast.xml", "letter case; write `My/MyCast.xml`"),
        ("My/MyCast.XML", "letter case; write `My/MyCast.xml`"),
        ("zoé.xml", "how its accents are encoded; write `zoe\u{301}.xml`"),
        ("my/other.xml", "no such file"),
    ] {
        let root = format!("<storyworld><include file='{named}'/></storyworld>");
        let files = [("farm.xml", &root[..]), ("My/MyCast.xml", ""), ("zoe\u{301}.xml", "")];
        let said = Rules::load("farm.xml", &BTreeMap::from(files)).unwrap_err().to_string();
        assert!(said.ends_with(expected), "{said}");
    }
}
