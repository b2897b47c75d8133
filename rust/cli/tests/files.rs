//! What the program does to the files that are there already, and without a reader.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};

const REALM: &str = r#"<storyworld name="realm"><good name="gold"/><character id="ann"/>
    <stereotype name="idler" share="1"/><measure name="purse" min="3">ann.gold</measure></storyworld>"#;

/// Each command that writes a file, and the file.
const WRITERS: [(&str, &str); 3] = [
    ("run realm.xml --days 1 --save out/slot", "out/slot"),
    ("sweep realm.xml --seeds 1 --days 1 --set ann.gold=5 --html out/page", "out/page"),
    ("generate realm.xml --count 1 --out out --force", "out/idler_1.xml"),
];

fn realm() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("realm.xml"), REALM).unwrap();
    fs::create_dir(folder.path().join("out")).unwrap();
    folder
}

fn command(folder: &Path, line: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_wagtongue"));
    command.current_dir(folder).args(line.split(' '));
    command
}

fn run(folder: &Path, line: &str) -> (i32, String) {
    let output = command(folder, line).output().unwrap();
    (output.status.code().unwrap(), String::from_utf8(output.stderr).unwrap())
}

#[test]
fn a_file_of_another_kind_is_never_replaced() {
    for (line, file) in WRITERS {
        for other in [REALM, "Dear diary", "<!DOCTYPE html><title>My game</title>"] {
            let folder = realm();
            fs::write(folder.path().join(file), other).unwrap();
            let (status, why) = run(folder.path(), line);
            assert!(status == 1 && why.contains("left alone"), "{line}: {why}");
            assert_eq!(fs::read_to_string(folder.path().join(file)).unwrap(), other);
        }
    }
}

#[test]
fn a_file_of_the_same_kind_is_replaced_and_nothing_is_left_beside_it() {
    for (line, _) in WRITERS {
        let folder = realm();
        assert_eq!([run(folder.path(), line).0, run(folder.path(), line).0], [0, 0], "{line}");
        assert_eq!(fs::read_dir(folder.path().join("out")).unwrap().count(), 1);
    }
}

#[cfg(unix)]
#[test]
fn links_and_modes_are_kept_and_a_read_only_file_is_refused() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    for (line, file) in WRITERS {
        let folder = realm();
        let (link, real) = (folder.path().join(file), folder.path().join("cloud"));
        symlink("../cloud", &link).unwrap();
        assert_eq!(run(folder.path(), line).0, 0, "the link leads to no file yet");
        for (mode, status) in [(0o600, 0), (0o666, 0), (0o444, 1)] {
            fs::write(&real, "").unwrap();
            fs::set_permissions(&real, fs::Permissions::from_mode(mode)).unwrap();
            assert_eq!(run(folder.path(), line).0, status, "{line}");
            let now = fs::metadata(&real).unwrap();
            assert!(link.is_symlink());
            assert_eq!((now.permissions().mode() & 0o777, now.len() > 0), (mode, status == 0));
        }
    }
}

#[test]
fn the_exit_status_is_the_same_when_the_readers_have_gone() {
    let folder = realm();
    fs::write(folder.path().join("bad.xml"), "<storyworld><nonsense/></storyworld>").unwrap();
    for (line, status) in [
        ("sweep realm.xml --seeds 2 --days 1", 5),
        ("sweep realm.xml --seeds 2 --days 1 --format json", 5),
        ("sweep realm.xml --seeds 2 --days 1 --set ann.gold=5", 0),
        ("check bad.xml --format json", 1),
        ("run --days 1", 0),
    ] {
        let [out, err] = [(); 2].map(|()| Stdio::from(std::io::pipe().unwrap().1));
        let ended = command(folder.path(), line).stdout(out).stderr(err).status().unwrap();
        assert_eq!(ended.code(), Some(status), "{line}");
    }
}
