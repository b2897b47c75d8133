//! Exporting lines, and running a story in another language.

use std::fs;
use std::path::Path;
use std::process::Command;

const BELLS: &str = r#"<storyworld>
  <good name="bells" singular="bell"/>
  <place id="tower" name="=tower" x="0" y="0"/>
  <character id="ada" name="Ada" pronoun="she" place="tower"/>
  <action name="cast" at="tower">
    <does>actor.bells += 1</does>
    <says>{actor} cast a "bell"; 100% C:\dir, é.</says>
  </action>
  <goal name="peal"><wants>actor.bells >= 1</wants></goal>
</storyworld>"#;

const POLISH: &str = r#"{actor} {actor: she=odlała | other=odlał} "dzwon"; C:\dir."#;

/// The exit status, the output and the errors.
fn run(folder: &Path, arguments: &str) -> (i32, String, String) {
    let mut program = Command::new(env!("CARGO_BIN_EXE_wagtongue"));
    let output = program.current_dir(folder).args(arguments.split(' ')).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

fn folder() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("bells.xml"), BELLS).unwrap();
    folder
}

#[test]
fn a_template_that_is_filled_in_tells_the_story_in_that_language() {
    let folder = folder();
    let (_, pot, _) = run(folder.path(), "lines bells.xml");
    let entry = "msgctxt \"action.cast.says\"\nmsgid \"{actor} cast a \\\"bell\\\"; 100% C:\\\\dir, é.\"\nmsgstr \"\"";
    assert!(pot.contains(entry), "{pot}");
    let filled = pot.replace(entry, &format!("{entry}\n{POLISH:?}"));
    for po in [
        filled.clone(),
        format!("\u{feff}{}", filled.replace('\n', "\r\n")),
        filled.replace("\n\n", "\n"),
    ] {
        fs::write(folder.path().join("pl.po"), po).unwrap();
        let (_, story, errors) = run(folder.path(), "run bells.xml --days 1 --language pl_PL");
        assert!(story.contains(r#"Ada odlała "dzwon"; C:\dir."#), "{story}{errors}");
    }
    let fuzzy =
        filled.replace("msgctxt \"action.cast.says\"", "#, fuzzy\nmsgctxt \"action.cast.says\"");
    fs::write(folder.path().join("pl.po"), fuzzy).unwrap();
    assert!(run(folder.path(), "run bells.xml --days 1 --language pl").1.contains("Ada cast"));
}

#[test]
fn a_table_is_read_back_as_spreadsheets_save_it_and_holds_no_formula() {
    let folder = folder();
    let (_, csv, _) = run(folder.path(), "lines bells.xml --format csv --language pl");
    assert!(
        csv.starts_with("keys,en,pl,_notes\n") && csv.contains("\nname.tower, =tower,,"),
        "{csv}"
    );
    assert!(csv.contains("\nline.no_reply,...,...,\n"), "{csv}");
    let cell = format!("\"{}\"", POLISH.replace('"', "\"\"").replace('\\', "\\\\"));
    for separator in [",", ";", "\t"] {
        let table = format!(
            "My lines\r\n\r\nKeys{separator}en{separator}PL\r\n{separator}{separator}\r\naction.cast.says{separator}{separator}{cell}\r\n"
        );
        fs::write(folder.path().join("words.csv"), table).unwrap();
        let (_, story, errors) =
            run(folder.path(), "run bells.xml --days 1 --translation words.csv");
        assert!(story.contains(r#"Ada odlała "dzwon"; C:\dir."#), "{story}{errors}");
    }
}

#[test]
fn a_faulty_translation_says_where_and_why() {
    let folder = folder();
    for (po, message) in [
        (
            "msgid \"action.cast.says\"\nmsgstr \"{acter}\"",
            "pl.po:2:10: unknown hole `acter`; did you mean `actor`?",
        ),
        ("msgid \"a\"\nmsgstr \"é", "pl.po:2:1: write the words in quotes"),
        ("\"", "pl.po:1:1: these words follow no `msgid`"),
    ] {
        fs::write(folder.path().join("pl.po"), po).unwrap();
        let (status, _, errors) = run(folder.path(), "lines bells.xml --check --language pl");
        assert!(status == 1 && errors.contains(message), "{errors}");
    }
    assert!(run(folder.path(), "run bells.xml --language fr").2.contains("has no fr.po"));
    assert!(
        run(folder.path(), "run bells.xml --language klingon").2.contains("not a language's code")
    );
}

#[test]
fn the_mainframe_is_told_in_spanish_with_gender_and_plurals() {
    let here = Path::new(".");
    let (status, report, errors) = run(here, "lines mainframe --check --language es");
    assert_eq!((status, errors.as_str()), (0, ""));
    // A new line of the engine's own stays in English until it is translated.
    let is_the_worlds = |line: &&str| !line.contains(": line.") && !line.contains(": noun.");
    assert_eq!(report.lines().filter(is_the_worlds).count(), 1, "{report}");
    let (_, story, _) = run(here, "run mainframe --player --barks --language es");
    for words in [
        "Lleva una hora averiado",
        "¡Estás hecha una experta!",
        "a la visitante",
        "el ordenador central",
    ] {
        assert!(story.contains(words), "{story}");
    }
}

#[test]
fn barks_are_shown_only_when_asked_for_and_change_nothing_else() {
    let story =
        |more: &str| run(Path::new("."), &format!("run mainframe --player --format jsonl{more}")).1;
    let with_barks = story(" --barks");
    let (barks, events): (Vec<_>, Vec<_>) =
        with_barks.lines().partition(|line| line.contains(r#""kind":"barked""#));
    assert_eq!(events, Vec::from_iter(story("").lines()));
    assert!(barks[0].contains("It has been down for an hour"), "{barks:?}");
}

#[test]
fn names_decline_and_forms_with_no_words_need_no_translating() {
    let folder = folder();
    let world = BELLS
        .replace("<good", r#"<form name="dative">{this}</form> <good"#)
        .replace("{actor} cast", "{actor} {actor:subject} cast");
    fs::write(folder.path().join("bells.xml"), world).unwrap();
    let table = "keys,ru\nname.ada,Ада (she) | dative=Аде\nform.they,{this: she=она | other=он}\n\
        action.cast.says,{actor:dative} повезло: {actor:subject} отлила колокол.\nname.adda,Ада\nmenu.quit,Выход\n";
    fs::write(folder.path().join("ru.csv"), table).unwrap();
    let (_, story, _) = run(folder.path(), "run bells.xml --translation ru.csv");
    assert!(story.contains("Аде повезло: она отлила колокол."), "{story}");
    let (_, report, _) = run(folder.path(), "lines bells.xml --check --translation ru.csv");
    assert!(report.contains("unknown key `name.adda`; did you mean `name.ada`?"), "{report}");
    assert!(!report.contains("menu.quit"));
}
