//! Runs the web's builds under Node.

use std::fs;
use std::process::Command;

use anyhow::{Result, ensure};
use tempfile::TempDir;

use super::LOADER;
use crate::checkout::Checkout;
use crate::platform::{Library, Platform, tools};
use crate::process;

/// Those of `platform/web/detect.py` in Godot that bear on a side module.
const GODOTS_FLAGS: [&str; 4] =
    ["-sWASM_BIGINT", "-sSUPPORT_LONGJMP=wasm", "-sALLOW_MEMORY_GROWTH", "-sSTACK_SIZE=5MB"];

pub fn node() -> Result<Command> {
    Ok(Command::new(tools::emscripten()?.join("node")))
}

/// Links a main module against the library, which fails on any import that Emscripten's own
/// libraries lack, and then has it load the library.
pub fn load(checkout: &Checkout, library: &Library) -> Result<()> {
    let (emscripten, scratch) = (tools::emscripten()?, TempDir::new()?);
    let name = library.platform.library_name();
    fs::copy(&library.file, scratch.path().join(name))?;
    let mut emcc = Command::new(emscripten.join("emcc"));
    emcc.env("PATH", tools::path_with(&[emscripten])?).current_dir(&scratch);
    emcc.arg(checkout.root().join(LOADER)).args([name, "-o", "load.js"]).args(GODOTS_FLAGS);
    emcc.args(["-sMAIN_MODULE=2", "-sERROR_ON_UNDEFINED_SYMBOLS", "-sEXIT_RUNTIME"]);
    process::read(emcc.args((library.platform == Platform::WebThreads).then_some("-pthread")))?;
    let printed = process::read(node()?.current_dir(&scratch).args(["load.js", name]))?;
    ensure!(printed.contains("found the entry point"), "the loader printed `{printed}`");
    Ok(())
}
