//! Installs Godot from its official release.

use std::io::{Cursor, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use sha2::{Digest, Sha512};
use ureq::Agent;
use ureq::tls::TlsConfig;
use zip::ZipArchive;

pub const RELEASE: &str = "4.6.3-stable";
pub const DOWNLOADS: &str = "https://github.com/godotengine/godot/releases/download";
const CHECKSUMS: &str = "SHA512-SUMS.txt";

/// The release's editor for one platform.
pub struct Build {
    archive: String,
    /// The program's path inside the archive.
    program: String,
}

impl Build {
    /// Takes the names in `std::env::consts`.
    pub fn for_platform(os: &str, arch: &str) -> Result<Self> {
        let named = |ending: &str| format!("Godot_v{RELEASE}_{ending}");
        // On Windows only the console program's output can be read.
        let (archive, program) = match (os, arch) {
            ("linux", "x86_64") => ("linux.x86_64.zip", named("linux.x86_64")),
            ("linux", "aarch64") => ("linux.arm64.zip", named("linux.arm64")),
            ("windows", "x86_64") => ("win64.exe.zip", named("win64_console.exe")),
            ("windows", "aarch64") => ("windows_arm64.exe.zip", named("windows_arm64_console.exe")),
            ("macos", _) => ("macos.universal.zip", "Godot.app/Contents/MacOS/Godot".into()),
            _ => bail!("no official build is known for {os} on {arch}"),
        };
        Ok(Self { archive: named(archive), program })
    }

    /// Downloads, verifies and unpacks into `folder`, and returns Godot's path within it.
    pub fn install(&self, downloads: &str, folder: &Path) -> Result<PathBuf> {
        let Self { archive, program } = self;
        let checksums = download(&format!("{downloads}/{RELEASE}/{CHECKSUMS}"))?;
        let expected = listed_checksum(&String::from_utf8_lossy(&checksums), archive)
            .with_context(|| format!("{CHECKSUMS} does not list {archive}"))?;
        let bytes = download(&format!("{downloads}/{RELEASE}/{archive}"))?;
        let actual = sha512(&bytes);
        ensure!(actual == expected, "{archive} has the SHA-512 {actual}, but {expected} is listed");

        ZipArchive::new(Cursor::new(bytes))
            .and_then(|mut zip| zip.extract(folder))
            .with_context(|| format!("cannot unpack {archive}"))?;
        ensure!(folder.join(program).is_file(), "{archive} does not hold {program}");
        Ok(program.into())
    }
}

fn download(address: &str) -> Result<Vec<u8>> {
    eprintln!("Downloading {address}");
    #[allow(deprecated, reason = "ring lacks post-quantum secrecy, and this download is public")]
    let cryptography = Arc::new(rustls::crypto::ring::default_provider());
    let tls = TlsConfig::builder().unversioned_rustls_crypto_provider(cryptography).build();
    let settings = Agent::config_builder()
        .tls_config(tls)
        .timeout_connect(Some(Duration::from_secs(30)))
        .timeout_global(Some(Duration::from_secs(30 * 60)));
    // A proxy from the environment could not reach a server on this machine.
    let is_local = address.starts_with("http://127.0.0.1:");
    let agent = if is_local { settings.proxy(None) } else { settings }.build().new_agent();

    let failure = || format!("cannot download {address}");
    let response = agent.get(address).call().with_context(failure)?;
    let mut bytes = Vec::new();
    response.into_body().into_reader().read_to_end(&mut bytes).with_context(failure)?;
    Ok(bytes)
}

fn listed_checksum(checksums: &str, file: &str) -> Option<String> {
    checksums.lines().find_map(|line| {
        let (checksum, name) = line.split_once(' ')?;
        (name.trim().trim_start_matches('*') == file).then(|| checksum.to_lowercase())
    })
}

fn sha512(bytes: &[u8]) -> String {
    Sha512::digest(bytes).iter().map(|byte| format!("{byte:02x}")).collect()
}

#[cfg(test)]
mod tests;
