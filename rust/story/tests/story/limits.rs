//! Input beyond a limit is refused with the limit, and input at it is taken.

use std::collections::BTreeMap;

use wagtongue_story::*;

use crate::readers::{ORIGINALS, sealed};
use crate::stage::*;

fn repeated(count: usize, each: impl Fn(usize) -> String) -> String {
    (0..count).map(each).collect()
}

#[track_caller]
fn assert_limit(most: usize, words: &str, declarations: impl Fn(usize) -> String) {
    load(&declarations(most)).unwrap_or_else(|why| panic!("{why:.300}"));
    assert_says(load(&declarations(most + 1)), words);
}

#[track_caller]
fn assert_says<T>(result: Result<T, Problems>, words: &str) {
    let said = result.err().expect(words).to_string();
    assert!(said.contains(words), "{said:.600}");
}

#[test]
fn counts_of_rules_and_entities_are_limited() {
    assert_limit(1000, "at most 1000 types", |n| {
        repeated(n, |i| format!(r#"<type name="t{i}" is="place"/>"#))
    });
    assert_says(
        load(&repeated(1001, |i| format!(r#"<good name="g{i}"/>"#))),
        "at most 1000 properties",
    );
    assert_limit(10_000, "at most 10000 <stereotype>", |n| {
        repeated(n, |i| format!(r#"<stereotype name="s{i}"/>"#))
    });
    assert_limit(100_000, "at most 100000 characters, places and objects", |n| {
        let grids = repeated(10, |i| format!(r#"<grid id="g{i}_" columns="100" rows="100"/>"#));
        grids + &repeated(n - 100_000, |_| r#"<place id="extra"/>"#.into())
    });
}

#[test]
fn a_full_world_takes_no_more_until_someone_leaves() {
    let mut stage = Stage::new("");
    let stone = Newcomer::new(TypeId::OBJECT, None);
    let last = (1..MOST_ENTITIES).map(|_| stage.join(&stone).unwrap()).last().unwrap();
    assert_says(stage.join(&stone), "a world holds at most 500000");
    stage.remove(last).unwrap();
    stage.join(&stone).unwrap();
}

#[test]
fn the_size_and_nesting_of_a_file_are_limited() {
    assert_limit(MOST_BYTES, "over 16 MiB", |n| " ".repeat(n - "<storyworld></storyworld>".len()));
    assert_says(load(&"<a>".repeat(100_000)), "elements nest over 64 deep");
    assert_says(load(&"<a/>".repeat(500_000)), "over 500000 elements and attributes");
    assert_says(
        load(&format!("<character>{}</character>", "<a/>".repeat(1001))),
        "holds over 1000 elements",
    );
    assert_says(
        load(&format!("<a {}/>", repeated(1001, |i| format!("a{i}='' ")))),
        "over 1000 attributes",
    );
    let script = BTreeMap::from([("s.txt", "#".repeat(MOST_BYTES) + "\n1 take diary")]);
    assert_says(Script::read("s.txt", &script), "over 16 MiB");
}

#[test]
fn expressions_are_limited_also_through_definitions() {
    let define = |body: String| format!(r#"<define name="d">{body}</define>"#);
    assert_limit(63, "nests over 64 deep", |n| {
        define(format!("{}1{}", "(".repeat(n), ")".repeat(n)))
    });
    assert_limit(499, "over 1000 parts", |n| define("hour+".repeat(n) + "1"));
    let doubling = repeated(60, |i| format!(r#"<define name="d{}">d{i} + d{i}</define>"#, i + 1));
    assert_says(
        load(&format!(r#"<define name="d0">hour</define>{doubling}"#)),
        "written out, this has over 1000 parts",
    );
}

#[test]
fn arithmetic_stops_at_its_ends() {
    let stage = Stage::new("");
    let huge = "(999999999999 * 999999999999)";
    for (expression, value) in [
        (format!("{huge} * {huge} + {huge}"), Value::MAX),
        (format!("-{huge} - {huge}"), Value::MIN),
        (format!("(-{huge} - 1) / -0.001"), Value::MAX),
        (format!("(-{huge} - 1) % -0.001"), 0),
    ] {
        assert_eq!(
            stage.evaluate(&expression, EntityId::WORLD),
            Ok((value, Kind::Number)),
            "{expression}"
        );
    }
}

/// Every path is a file with the contents that a function gives. `mod/link` is a link.
struct Endless<F>(F);

impl<F: Fn(&str) -> String> Files for Endless<F> {
    fn read(&self, path: &str) -> Result<Vec<u8>, String> {
        assert!(
            path.starts_with("mod/") && !path.contains("..") && !path.contains("link"),
            "{path}"
        );
        Ok(format!("<storyworld>{}</storyworld>", self.0(path)).into())
    }

    fn is_link(&self, path: &str) -> bool {
        path == "mod/link"
    }
}

#[test]
fn includes_are_limited_in_number_and_size_and_cannot_loop() {
    let number = |path: &str| path[4..].parse::<usize>().unwrap();
    let chain = |last: usize, padding: usize| {
        let next =
            |n| if n < last { format!(r#"<include file="{}"/>"#, n + 1) } else { String::new() };
        Rules::load("mod/0", &Endless(|path: &str| next(number(path)) + &" ".repeat(padding)))
    };
    chain(256, 0).unwrap();
    assert_says(chain(257, 0), "over 256 files are included");
    assert_says(chain(9, 15 << 20), "over 64 MiB in all");
    let ring = Endless(|path: &str| format!(r#"<include file="./{}"/>"#, (number(path) + 1) % 3));
    assert_says(Rules::load("mod/0", &ring), "`mod/0` includes itself");
}

#[test]
fn no_file_outside_the_storyworlds_folder_is_read() {
    for path in [
        "../a",
        r"..\a",
        "b/../../a",
        ".. /a",
        "/a",
        r"\\b\a",
        r"C:\a",
        "user://a",
        "link",
        "link/a",
        ".",
    ] {
        for element in ["include", r#"character id="ann""#] {
            let files = Endless(|_: &str| format!(r#"<{element} file="{path}"/>"#));
            assert_says(Rules::load("mod/0", &files), "folder");
        }
    }
}

#[test]
fn entities_are_never_fetched_or_expanded_without_bound() {
    let with = |doctype: &str, name: &str| {
        let file = format!("<!DOCTYPE AGENT [{doctype}]><AGENT><NAME>{name}</NAME></AGENT>");
        Sheet::read("a.xml", &BTreeMap::from([("a.xml", file), ("b.txt", "Bo".into())]))
    };
    let sheet = with(
        r#"<!-- <!ENTITY my_name "no"> --><!ENTITY my_name 'Zo&#235;'>"#,
        "&my_name; &amp; co",
    );
    assert_eq!(&sheet.unwrap().name.unwrap()[..], "Zoë & co");
    assert_says(with("", "&my_name;"), "unknown entity `&my_name;`");
    assert_says(with(r#"<!ENTITY a SYSTEM "b.txt">"#, "&a;"), "nothing is fetched");
    for innermost in ["", "ha", "<!-- -->"] {
        let e = "e".repeat(99);
        let tenfold = |n| format!("<!ENTITY {e}{} '{}'>", n + 1, format!("&{e}{n};").repeat(10));
        let laughs = (0..12).map(tenfold).collect::<String>();
        let laughs = format!("<!ENTITY {e}0 '{innermost}'>{laughs}");
        assert_says(with(&laughs, &format!("&{e}12;")), "entities expand to over 16 MiB");
    }
    assert_says(with(r#"<!ATTLIST AGENT gold CDATA "5">"#, "Bo"), "<!ATTLIST> is not read");
    let long = format!(r#"<!ENTITY a "{}">"#, "a".repeat(1 << 20));
    assert_says(with(&long, &"&a;".repeat(100_000)), "entities expand to over 16 MiB");
}

#[test]
fn a_save_cannot_unpack_to_more_than_it_claims_or_nest_without_end() {
    assert_eq!(
        Save::open(&sealed(SAVE_FORMAT, &[], MOST_SAVE_BYTES + 1)).err(),
        Some(SaveError::TooLarge)
    );
    assert!(matches!(Save::open(&sealed(SAVE_FORMAT, &[0; 1000], 10)), Err(SaveError::Corrupt(_))));
    let [sitcom, _] = &ORIGINALS[0];
    let mut nested = sitcom.encoded(&sitcom.contents).unwrap();
    nested.splice(nested.len() - 1.., [0x81; 100_000]);
    let why = Save::open(&sealed(1, &nested, nested.len())).err().unwrap();
    assert_eq!(why.to_string(), "the save is corrupt: RecursionLimitExceeded");
}

#[test]
fn a_suggestion_is_found_among_any_number_of_names() {
    let places = repeated(5000, |n| format!(r#"<place id="p{n}"/>"#));
    let slip = r#"<place id="harbour"/><action name="fish" at="harbuor"/>"#;
    assert_says(load(&(places + slip)), "did you mean `harbour`?");
}

#[test]
fn a_mistake_in_a_grid_is_reported_once_and_hides_no_other() {
    let grid =
        r#"<grid id="plot" columns="100" rows="100" raduis="2"/><place id="inn" hoem="inn"/>"#;
    let said: Vec<_> = load(grid).unwrap_err().0.into_iter().map(|it| it.message).collect();
    assert_eq!(said.len(), 2, "{said:?}");
    assert!(said[0].contains("did you mean `radius`?") && said[1].contains("`hoem`"), "{said:?}");
}

#[test]
fn checking_can_stop_at_any_stage_and_says_so() {
    for faulty in [
        r##"<type name="t#" is="nothing"/>"##,
        r##"<good name="g#" of="nothing"/>"##,
        r##"<place id="p#" type="nothing"/>"##,
        r##"<place id="p#" nothing="1"/>"##,
        r##"<action name="a#" refines="nothing"/>"##,
        r##"<action name="a#" at="nothing"/>"##,
        r##"<action name="a#"><do action="nothing"/></action>"##,
        r##"<can action="nothing#"/>"##,
        r##"<goal name="g#" action="nothing"/>"##,
        r##"<reaction to="nothing#"/>"##,
    ] {
        let mistakes = repeated(150, |n| faulty.replace('#', &n.to_string()));
        let village = r#"<include storyworld="village"/>"#;
        assert_says(load(&(mistakes + village)), "checking stops at 100 mistakes");
    }
}

#[test]
fn the_village_has_room_for_the_largest_cast_that_can_be_asked_for() {
    let mut stage = Stage::village(1);
    stage.populate(MOST_POPULATION / 500).unwrap();
    assert!(500 * stage.world().all(TypeId::THING).len() <= MOST_ENTITIES);
}
