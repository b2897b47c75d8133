//! Installs from a stand-in release on a loopback file server.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::thread;

use tempfile::TempDir;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::*;
use crate::cache::Cache;
use crate::files;

/// Serves a release's files for the two requests that an install makes, and returns the address.
fn serve(release: Vec<(String, Vec<u8>)>) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = format!("http://{}", listener.local_addr().unwrap());
    thread::spawn(move || {
        for mut stream in listener.incoming().take(2).flatten() {
            let lines = BufReader::new(&stream).lines().map_while(Result::ok);
            let request: Vec<_> = lines.take_while(|line| !line.is_empty()).collect();
            let (status, body) = release
                .iter()
                .find(|(name, _)| request[0].starts_with(&format!("GET /{RELEASE}/{name} ")))
                .map_or(("404 Not Found", &[][..]), |(_, body)| ("200 OK", body));
            let headers = format!("Connection: close\r\nContent-Length: {}\r\n", body.len());
            write!(stream, "HTTP/1.1 {status}\r\n{headers}\r\n").unwrap();
            stream.write_all(body).unwrap();
        }
    });
    address
}

/// An archive, then the list of checksums.
fn release_of(build: &Build) -> Vec<(String, Vec<u8>)> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    zip.start_file(&build.program, SimpleFileOptions::default().unix_permissions(0o755)).unwrap();
    zip.write_all(b"the engine").unwrap();
    let bytes = zip.finish().unwrap().into_inner();
    let name = &build.archive;
    let checksums = format!("{}  {name}.old\n{}  {name}\n", sha512(b"other"), sha512(&bytes));
    vec![(name.clone(), bytes), (CHECKSUMS.into(), checksums.into())]
}

fn install(build: &Build, release: Vec<(String, Vec<u8>)>, root: &Path) -> Result<PathBuf> {
    let address = serve(release);
    Cache::at(root.into()).provide("godot", |_| Ok(()), |folder| build.install(&address, folder))
}

/// Installs from a damaged release, checks that nothing is left, and returns the error.
fn refusal_after(damage: impl FnOnce(&mut Vec<(String, Vec<u8>)>)) -> String {
    let build = Build::for_platform("linux", "x86_64").unwrap();
    let mut release = release_of(&build);
    damage(&mut release);
    let cache = TempDir::new().unwrap();
    let error = install(&build, release, cache.path()).unwrap_err();
    assert!(files::list(&cache.path().join("godot")).unwrap().is_empty());
    format!("{error:#}")
}

#[test]
fn a_release_with_a_good_checksum_is_installed_for_each_system() {
    for os in ["linux", "windows", "macos"] {
        let build = Build::for_platform(os, "x86_64").unwrap();
        let cache = TempDir::new().unwrap();
        let godot = install(&build, release_of(&build), cache.path()).unwrap();
        assert_eq!(fs::read(&godot).unwrap(), b"the engine");
        #[cfg(unix)]
        {
            use std::os::unix::fs::PermissionsExt;
            assert_ne!(godot.metadata().unwrap().permissions().mode() & 0o100, 0);
        }
    }
}

#[test]
fn an_archive_with_a_bad_checksum_is_refused() {
    let error = refusal_after(|release| release[0].1.push(0));
    assert!(error.contains("has the SHA-512"), "{error}");
}

#[test]
fn an_archive_with_no_listed_checksum_is_refused() {
    let error = refusal_after(|release| release[1].1.clear());
    assert!(error.contains("does not list"), "{error}");
}

#[test]
fn a_missing_file_is_named() {
    let error = refusal_after(|release| drop(release.remove(0)));
    assert!(error.contains("linux.x86_64.zip") && error.contains("404"), "{error}");
    let error = refusal_after(|release| drop(release.remove(1)));
    assert!(error.contains(CHECKSUMS) && error.contains("404"), "{error}");
}

#[test]
fn checksums_are_sha512_in_hexadecimal() {
    assert!(sha512(b"abc").starts_with("ddaf35a193617abacc417349ae20413112e6fa4e89a97ea20a9e"));
}
