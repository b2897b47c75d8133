//! Builds for any platform, always for release, in a build folder of its own.

use std::env::{self, consts::OS};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, bail};

use super::{Library, Platform, tools};
use crate::cargo::{self, EXTENSION};
use crate::checkout::Checkout;
use crate::{files, process};

/// The oldest that Godot 4's own Linux builds run on.
pub const GLIBC: &str = "2.28";
/// The oldest that Godot 4 runs on with an Arm processor.
const MACOS_VERSION: &str = "11.0";
const ANDROID_CLANG: &str =
    "toolchains/llvm/prebuilt/linux-x86_64/bin/aarch64-linux-android24-clang";

/// Godot's templates are built without exceptions, so a panic cannot unwind there.
const WEB_FLAGS: &str = "-Cpanic=abort -Zemscripten-wasm-eh=false -Zdefault-visibility=hidden";
/// Inlining makes one function of the look-up of all Godot's calls, on which the WebAssembly back
/// end spends many minutes and gigabytes.
const WEB_OPTIONS: [&str; 3] = [
    "-Zbuild-std=std,panic_abort",
    "--config=profile.release.lto=false",
    "--config=profile.release.package.godot-ffi.opt-level=0",
];
/// The optimiser that comes with conda-forge's Emscripten is too old to read what Rust writes.
const NO_WASM_OPT: &str = "-Clink-arg=-O0";
/// The template supplies the C library.
const SIDE_MODULE: [&str; 2] = ["-Clink-arg=-sSIDE_MODULE=2", "-Zlink-native-libraries=no"];
/// Real files, and as much stack as Godot's templates have.
const UNDER_NODE: &str =
    "-Clink-args=-sNODERAWFS -sALLOW_MEMORY_GROWTH -sEXIT_RUNTIME -sSTACK_SIZE=5MB";

pub struct Cross<'a> {
    checkout: &'a Checkout,
    folder: PathBuf,
}

impl<'a> Cross<'a> {
    pub fn new(checkout: &'a Checkout) -> Result<Self> {
        Ok(Self { checkout, folder: cargo::target_folder(checkout)?.join("platforms") })
    }

    /// Those that this machine can build for. It says why it leaves out each other one.
    pub fn buildable(wanted: impl Iterator<Item = Platform>) -> Vec<Platform> {
        let is_buildable = |platform: &Platform| {
            let obstacle = obstacle(*platform);
            obstacle.inspect(|why| eprintln!("Leaving out {platform}: {why}")).is_none()
        };
        wanted.filter(is_buildable).collect()
    }

    pub fn library(&self, platform: Platform) -> Result<Library> {
        eprintln!("Building the library for {platform}");
        let mut built = Vec::new();
        for target in targets(platform) {
            let mut cargo = self.cargo(platform, target, "rustc")?;
            cargo.args(["--package", EXTENSION]);
            match platform {
                Platform::Web => cargo
                    .args(["--no-default-features", "--features=web-without-threads", "--"])
                    .args(SIDE_MODULE)
                    .arg(NO_WASM_OPT),
                Platform::WebThreads => {
                    cargo.arg("--").args(SIDE_MODULE).args([NO_WASM_OPT, "-Clink-arg=-pthread"])
                }
                // An export signs it again, for which the header must have room.
                Platform::Macos | Platform::Ios => cargo.args([
                    "--",
                    "-Clink-arg=-Wl,-headerpad_max_install_names",
                    &format!("-Clink-arg=-Wl,-install_name,@rpath/{}", platform.library_name()),
                ]),
                // Google Play requires it.
                Platform::Android => cargo.args(["--", "-Clink-arg=-Wl,-z,max-page-size=16384"]),
                _ => &mut cargo,
            };
            process::run(&mut cargo)?;
            built.push(self.output(target, platform.library_name()));
        }
        // Both web libraries come out at one path, so each is copied away.
        let file = self.folder.join(platform.library_path());
        files::copy_if_changed(&built[0], &file)?;
        if platform == Platform::Macos {
            join_and_sign(&built, &file)?;
        }
        Ok(Library { platform, file })
    }

    /// Builds the `wagtongue` program. For the web it is a script for Node.
    pub fn program(&self, platform: Platform) -> Result<PathBuf> {
        let target = targets(platform)[0];
        let mut cargo = self.cargo(platform, target, "rustc")?;
        cargo.args(["--package", "wagtongue-cli"]);
        let name = match platform {
            Platform::Windows => "wagtongue.exe",
            Platform::Web => {
                cargo.args(["--", NO_WASM_OPT, UNDER_NODE]);
                "wagtongue.js"
            }
            _ => "wagtongue",
        };
        process::run(&mut cargo).map(|()| self.output(target, name))
    }

    /// `cargo test` for a platform. The caller names the packages and a runner.
    pub fn tests(&self, platform: Platform) -> Result<Command> {
        self.cargo(platform, targets(platform)[0], "test")
    }

    fn cargo(&self, platform: Platform, target: &str, subcommand: &str) -> Result<Command> {
        if let Some(why) = obstacle(platform) {
            bail!("cannot build for {platform}: {why}");
        }
        let mut path = vec![tools::rust()?];
        let mut program = path[0].join("cargo");
        match platform {
            Platform::Web | Platform::WebThreads => path.push(tools::emscripten()?),
            Platform::Android | Platform::Ios => {}
            _ => {
                path.push(tools::zig()?);
                program = path[1].join("cargo-zigbuild");
            }
        }
        let mut cargo = cargo::command_with(self.checkout, &program);
        cargo.env("PATH", tools::path_with(&path)?).env("CARGO", path[0].join("cargo"));
        // rustup's own libraries would be loaded into the other compiler.
        cargo.env_remove("LD_LIBRARY_PATH").env_remove("DYLD_FALLBACK_LIBRARY_PATH");
        // This unlocks the `-Z` options. They cannot change under us, since the compiler is pinned.
        cargo.env("RUSTC_BOOTSTRAP", "1").env("CARGO_TARGET_DIR", &self.folder);
        cargo.args([subcommand, "--locked", "--release", "--target"]);
        match platform {
            Platform::LinuxX86 | Platform::LinuxArm => cargo.arg(format!("{target}.{GLIBC}")),
            _ => cargo.arg(target),
        };
        // Few of Godot's calls are used, so no code is made for the rest.
        cargo.args(["-Zprofile-hint-mostly-unused", "--config"]);
        cargo.arg("profile.release.package.godot-core.hint-mostly-unused=true");
        match platform {
            Platform::Web | Platform::WebThreads => cargo.args(WEB_OPTIONS),
            _ => cargo.arg("-Zbuild-std"),
        };
        cargo.envs(settings(platform));
        Ok(cargo)
    }

    fn output(&self, target: &str, name: &str) -> PathBuf {
        self.folder.join(target).join("release").join(name)
    }
}

fn targets(platform: Platform) -> &'static [&'static str] {
    match platform {
        Platform::LinuxX86 => &["x86_64-unknown-linux-gnu"],
        Platform::LinuxArm => &["aarch64-unknown-linux-gnu"],
        Platform::Windows => &["x86_64-pc-windows-gnu"],
        Platform::Macos => &["x86_64-apple-darwin", "aarch64-apple-darwin"],
        Platform::Web | Platform::WebThreads => &["wasm32-unknown-emscripten"],
        Platform::Android => &["aarch64-linux-android"],
        Platform::Ios => &["aarch64-apple-ios"],
    }
}

/// Rust's targets for every platform.
pub fn all_targets() -> impl Iterator<Item = &'static str> {
    Platform::all().flat_map(targets).copied()
}

/// The variable that a platform's build needs, if any.
fn settings(platform: Platform) -> Option<(&'static str, String)> {
    match platform {
        Platform::Web => Some(("RUSTFLAGS", WEB_FLAGS.into())),
        Platform::WebThreads => {
            Some(("RUSTFLAGS", format!("{WEB_FLAGS} -Ctarget-feature=+atomics")))
        }
        Platform::Macos => Some(("MACOSX_DEPLOYMENT_TARGET", MACOS_VERSION.into())),
        Platform::Android => Some(("CARGO_TARGET_AARCH64_LINUX_ANDROID_LINKER", android_clang()?)),
        _ => None,
    }
}

/// Why this machine cannot build for a platform.
fn obstacle(platform: Platform) -> Option<&'static str> {
    match platform {
        Platform::Ios => (OS != "macos").then_some("it needs a Mac with Xcode"),
        _ if OS != "linux" => Some("it is built on Linux"),
        Platform::Android if android_clang().is_none() => {
            Some("it needs the Android NDK, in the folder that ANDROID_NDK_HOME names")
        }
        _ => None,
    }
}

fn android_clang() -> Option<String> {
    let clang = PathBuf::from(env::var_os("ANDROID_NDK_HOME")?).join(ANDROID_CLANG);
    clang.is_file().then(|| clang.display().to_string())
}

/// Zig signs only the Arm half, so the whole is signed again, ad hoc.
fn join_and_sign(halves: &[PathBuf], whole: &Path) -> Result<()> {
    let tools = tools::binary_tools()?;
    let mut lipo = Command::new(tools.join("llvm-lipo"));
    process::read(lipo.arg("-create").args(halves).arg("-output").arg(whole))?;
    let allocate = files::list(&tools)?
        .into_iter()
        .find(|program| program.to_string_lossy().ends_with("-codesign_allocate"))
        .context("cctools holds no codesign_allocate")?;
    let mut codesign = Command::new(tools.join("codesign"));
    codesign.env("CODESIGN_ALLOCATE", tools.join(allocate));
    process::read(codesign.args(["--force", "--sign", "-"]).arg(whole)).map(drop)
}
