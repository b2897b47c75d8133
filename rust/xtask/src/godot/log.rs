//! Recognises trouble in Godot's output.

use anyhow::{Result, bail};

/// Whether a line opens an error from the engine, a script, a shader or a Rust panic.
pub fn is_error(line: &str) -> bool {
    ["ERROR:", "SCRIPT ERROR:", "SHADER ERROR:"].iter().any(|label| line.starts_with(label))
}

/// Whether a line opens an error or a warning. Leaks at exit are reported as either.
pub fn is_complaint(line: &str) -> bool {
    is_error(line) || line.starts_with("WARNING:")
}

/// Fails with the first of `lines` that `is_trouble`.
pub fn forbid(lines: &[String], is_trouble: fn(&str) -> bool) -> Result<()> {
    match lines.iter().find(|line| is_trouble(line)) {
        Some(line) => bail!("Godot printed `{line}`"),
        None => Ok(()),
    }
}
