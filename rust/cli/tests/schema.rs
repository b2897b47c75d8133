//! The schema agrees with the checker, the manual and an XML validator.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use wagtongue_story::schema::{Holds, Part, STORYWORLD, reference_page};
use wagtongue_story::{Markup, Rules, built_in_storyworlds};

const STRANGER: &str = "qqqqqqqq";

fn repository() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

#[test]
fn the_reference_page_is_up_to_date() {
    let path = repository().join("docs/reference.md");
    if env::var("WAGTONGUE_REFERENCE").is_ok_and(|mode| mode == "write") {
        fs::write(&path, reference_page()).unwrap();
    }
    assert!(
        fs::read_to_string(path).unwrap().replace("\r\n", "\n") == reference_page(),
        "run `WAGTONGUE_REFERENCE=write cargo test -p wagtongue-cli --test schema`"
    );
}

/// Each element, with those that lead to it.
fn trails(trail: Vec<&'static Part>) -> Vec<Vec<&'static Part>> {
    let children = trail.last().unwrap().children();
    let deeper: Vec<_> = children.flat_map(|it| trails([&trail[..], &[it]].concat())).collect();
    [vec![trail], deeper].concat()
}

/// What the checker says of the last element of a trail, when one of its attributes has a value.
fn messages(trail: &[&Part], attribute: &str, value: &str) -> Vec<String> {
    let mut xml = String::new();
    for (depth, part) in trail.iter().enumerate().skip(1).rev() {
        let needed = part.attributes().filter(|it| it.is_required);
        let mut given: BTreeMap<_, _> = needed.map(|it| (it.name, sample(it, depth))).collect();
        let inside = match part.name {
            "pattern" => r#"<role name="who"/><goal name="g" for="who" action="act"/>"#,
            _ => "",
        };
        let form = match (part.name, attribute) {
            ("noise", _) => Some(("property", "gold")),
            ("do", "wait") => Some(("action", "act")),
            ("measure", "to" | "except" | "last-days" | "take") => Some(("on", "did")),
            _ => None,
        };
        given.extend(form.map(|(name, value)| (name, value.into())));
        given.extend((depth + 1 == trail.len()).then(|| (attribute, value.into())));
        let given: String =
            given.iter().map(|(name, value)| format!(" {name}='{value}'")).collect();
        xml = format!("<{0}{given}>{inside}{xml}</{0}>", part.name);
    }
    let others = r#"<good name="gold"/><relation name="liking"/><action name="act"/><stereotype name="sort"/>"#;
    let file = format!("<storyworld>{others}{xml}</storyworld>");
    let loaded = Rules::load("probe.xml", &BTreeMap::from([("probe.xml", file)]));
    loaded.err().unwrap_or_default().0.into_iter().map(|problem| problem.message).collect()
}

fn sample(attribute: &Part, depth: usize) -> String {
    match (attribute.name, attribute.holds) {
        ("name" | "id", _) => format!("n{depth}"),
        ("for" | "role", _) => "who".into(),
        ("action", _) => "act".into(),
        ("is" | "to", _) => "character".into(),
        (_, Holds::Choice(words)) => words[0].into(),
        _ => "1".into(),
    }
}

#[test]
fn the_checker_takes_each_attribute_and_holds_it_to_its_kind_of_value() {
    let mut faults = Vec::new();
    for trail in trails(vec![&STORYWORLD]).into_iter().skip(1) {
        let path: Vec<_> = trail.iter().map(|part| part.name).collect();
        for attribute in trail.last().unwrap().attributes() {
            let mut fault =
                |what: &str| faults.push(format!("{path:?} {}: {what}", attribute.name));
            let says = |value: &str, words: &str| {
                messages(&trail, attribute.name, value).iter().any(|it| it.contains(words))
            };
            if says(STRANGER, &format!("attribute `{}`", attribute.name)) {
                fault("it is unknown");
            }
            let is_strict = matches!(
                attribute.holds,
                Holds::Flag | Holds::Number | Holds::Whole | Holds::Choice(_)
            );
            // A pattern's goal goes with its pattern, so its own `replaces` is never read.
            let is_unread = path.ends_with(&["pattern", "goal"]) && attribute.name == "replaces";
            if is_strict && !is_unread && !says(STRANGER, STRANGER) {
                fault("any value passes");
            }
            match attribute.holds {
                // Which of a measure's it takes depends on its form.
                Holds::Choice(words) if attribute.name != "take" => {
                    let is_refused = |word: &&&str| {
                        let said = messages(&trail, attribute.name, word);
                        let quoted = format!("`{word}`;");
                        said.iter().any(|it| it.starts_with("unknown") && it.contains(&quoted))
                    };
                    words.iter().filter(is_refused).for_each(|word| fault(word));
                }
                Holds::Whole if !says("30.5", "whole") && !says("1.5", "whole") => {
                    fault("a fraction passes")
                }
                _ => {}
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

fn xsd(world: &[&str]) -> String {
    let output = Command::new(env!("CARGO_BIN_EXE_wagtongue")).arg("schema").args(world).output();
    String::from_utf8(output.unwrap().stdout).unwrap()
}

#[test]
fn a_storyworlds_own_properties_and_names_are_offered_only_with_it() {
    let (plain, own) = (xsd(&[]), xsd(&["village"]));
    for offer in [r#"attribute name="gold""#, r#"enumeration value="sell""#] {
        assert!(own.contains(offer) && !plain.contains(offer), "{offer}");
    }
    assert!(plain.contains(r#"enumeration value="quest_offered""#));
    assert!(Markup::read("village.xsd", own.as_bytes()).is_ok());
}

#[test]
fn a_storyworld_with_mistakes_has_no_schema() {
    let program = Command::new(env!("CARGO_BIN_EXE_wagtongue")).args(["schema", "vilage"]).output();
    let output = program.unwrap();
    assert_eq!((output.status.code(), output.stdout.len()), (Some(1), 0));
    assert!(String::from_utf8(output.stderr).unwrap().contains("did you mean `village`?"));
}

#[test]
fn xmllint_accepts_the_built_in_storyworlds_and_refuses_broken_ones() {
    if Command::new("xmllint").arg("--version").output().is_err() {
        return eprintln!("not run: xmllint is not installed");
    }
    let folder = tempfile::tempdir().unwrap();
    let (schema, probe) = (folder.path().join("schema.xsd"), folder.path().join("probe.xml"));
    let validate = |file: &Path| {
        let output =
            Command::new("xmllint").args(["--noout", "--schema"]).args([&schema, file]).output();
        let output = output.unwrap();
        (output.status.code(), String::from_utf8_lossy(&output.stderr).into_owned())
    };
    for world in built_in_storyworlds() {
        let folders =
            [world, "library"].map(|it| repository().join("addons/wagtongue/storyworlds").join(it));
        let files =
            folders.iter().flat_map(|it| fs::read_dir(it).unwrap()).map(|it| it.unwrap().path());
        let is_storyworld =
            |path: &PathBuf| fs::read_to_string(path).is_ok_and(|it| it.contains("<storyworld"));
        let files: Vec<_> = files.filter(is_storyworld).collect();
        assert!(files.len() > 1);
        for options in [&[][..], &[world]] {
            fs::write(&schema, xsd(options)).unwrap();
            for (status, said) in files.iter().map(|file| validate(file)) {
                assert_eq!(status, Some(0), "{said}");
            }
        }
    }
    for (broken, blamed) in [
        (r#"<acton name="a"/>"#, "acton"),
        (r#"<action name="a" secconds="1"/>"#, "secconds"),
        (r#"<action name="a" quiet="maybe"/>"#, "maybe"),
        (r#"<action name="a" retry="soon"/>"#, "soon"),
        (r#"<action name="a"><wants>true</wants></action>"#, "wants"),
        (r#"<action name="a">stray</action>"#, "action"),
        (r#"<goal name="g" planner="strips"/>"#, "strips"),
        (r#"<reaction on="sneezed"/>"#, "sneezed"),
        (r#"<link name="l"/>"#, "'to'"),
        (r#"<ending name="e"><when>true</when><when>true</when></ending>"#, "when"),
    ] {
        fs::write(&probe, format!("<storyworld>{broken}</storyworld>")).unwrap();
        let (status, said) = validate(&probe);
        assert!(status == Some(3) && said.contains(blamed), "{broken}: {said}");
    }
}
