//! Reads a library back: its processors, its entry point, and what it needs of the system.

use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::platform::cross::GLIBC;
use crate::platform::{Library, Platform, tools};
use crate::process;

const ENTRY: &str = "gdext_rust_init";
const GLIBC_PARTS: [&str; 5] =
    ["libc.so.6", "libm.so.6", "libdl.so.2", "libpthread.so.0", "ld-linux"];
const ANDROID_PARTS: [&str; 4] = ["libc.so", "libm.so", "libdl.so", "liblog.so"];
/// All are part of Windows 10, as is the C runtime behind `api-ms-win-crt`.
const WINDOWS_PARTS: [&str; 6] = [
    "api-ms-win-",
    "bcryptprimitives.dll",
    "kernel32.dll",
    "ntdll.dll",
    "userenv.dll",
    "ws2_32.dll",
];
const APPLE_PARTS: [&str; 3] =
    ["/usr/lib/libSystem.B.dylib", "/usr/lib/libiconv.2.dylib", "/usr/lib/libcharset.1.dylib"];

pub fn check(Library { platform, file }: &Library) -> Result<()> {
    match platform {
        Platform::LinuxX86 => linux(file, "elf64-x86-64"),
        Platform::LinuxArm => linux(file, "elf64-littleaarch64"),
        Platform::Android => android(file),
        Platform::Windows => windows(file),
        Platform::Macos => ["x86_64", "arm64"].into_iter().try_for_each(|half| macos(file, half)),
        Platform::Ios => apple(file, "arm64").map(drop),
        Platform::Web | Platform::WebThreads => web(file),
    }
}

fn linux(file: &Path, format: &str) -> Result<()> {
    let headers = elf(file, format, &GLIBC_PARTS)?;
    let number = |version: &str| version.split('.').map_while(|it| it.parse().ok()).collect();
    let versions = headers.split_whitespace().filter_map(|word| word.strip_prefix("GLIBC_"));
    let newest: Vec<u32> = versions.map(number).max().context("it names no version of glibc")?;
    ensure!(newest <= number(GLIBC), "it needs glibc {newest:?}, not {GLIBC}");
    Ok(())
}

fn android(file: &Path) -> Result<()> {
    let headers = elf(file, "elf64-littleaarch64", &ANDROID_PARTS)?;
    let power = |segment: &str| segment.rsplit_once("2**")?.1.parse::<u32>().ok();
    let smallest = values(&headers, "LOAD").map(power).min().flatten();
    ensure!(smallest >= Some(14), "its segments are not aligned for 16 kB pages");
    Ok(())
}

fn elf(file: &Path, format: &str, allowed: &[&str]) -> Result<String> {
    let headers = read("llvm-objdump", &["--private-headers"], file)?;
    require(&headers, &format!("file format {format}"))?;
    require(&read("llvm-nm", &["--dynamic", "--defined-only"], file)?, ENTRY)?;
    needs_only(values(&headers, "NEEDED"), allowed)?;
    Ok(headers)
}

fn windows(file: &Path) -> Result<()> {
    let headers = read("llvm-objdump", &["--private-headers"], file)?;
    require(&headers, "file format coff-x86-64")?;
    require(&headers, ENTRY)?;
    needs_only(values(&headers, "DLL Name:"), &WINDOWS_PARTS)
}

fn macos(file: &Path, processor: &str) -> Result<()> {
    let headers = apple(file, processor)?;
    require(&headers, "platform macos")?;
    require(&headers, "LC_CODE_SIGNATURE")
}

fn apple(file: &Path, processor: &str) -> Result<String> {
    let half = format!("--arch={processor}");
    let dump = |option| read("llvm-objdump", &["--macho", &half, option], file);
    require(&dump("--exports-trie")?, &format!(" _{ENTRY}"))?;
    let used = dump("--dylibs-used")?;
    // The first two lines name the file and the library itself.
    needs_only(used.lines().skip(2).map(str::trim), &APPLE_PARTS)?;
    dump("--private-headers")
}

fn web(file: &Path) -> Result<()> {
    require(&read("llvm-objdump", &["--section-headers"], file)?, "dylink.0")?;
    let list = |kind: &str| {
        let script = format!(
            "const library = new WebAssembly.Module(fs.readFileSync(process.argv[1]));
             for (const it of WebAssembly.Module.{kind}(library)) console.log(it.name);"
        );
        process::read(super::web::node()?.args(["--eval", &script]).arg(file))
    };
    require(&list("exports")?, ENTRY)?;
    let imports = list("imports")?;
    require(&imports, "__memory_base")?;
    // A main module has these only if it was built with exceptions, and Godot's is not.
    for name in ["invoke_", "__cpp_exception", "__cxa_throw", "__resumeException"] {
        ensure!(!imports.lines().any(|it| it.starts_with(name)), "it imports `{name}`");
    }
    Ok(())
}

fn read(tool: &str, options: &[&str], file: &Path) -> Result<String> {
    process::read(Command::new(tools::binary_tools()?.join(tool)).args(options).arg(file))
}

/// The rest of each line that starts with a label.
fn values<'a>(headers: &'a str, label: &'a str) -> impl Iterator<Item = &'a str> {
    headers.lines().filter_map(move |line| Some(line.trim().strip_prefix(label)?.trim()))
}

fn require(text: &str, wanted: &str) -> Result<()> {
    ensure!(text.contains(wanted), "it lacks `{wanted}`");
    Ok(())
}

fn needs_only<'a>(needed: impl Iterator<Item = &'a str>, allowed: &[&str]) -> Result<()> {
    let mut needed = needed.peekable();
    ensure!(needed.peek().is_some(), "it seems to need no library at all");
    for name in needed {
        let is_systems =
            allowed.iter().any(|start| name.to_lowercase().starts_with(&start.to_lowercase()));
        ensure!(is_systems, "it needs `{name}`, which is not known to come with the system");
    }
    Ok(())
}
