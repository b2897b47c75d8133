//! Runs a program, and asks the system what it used.

use std::fs;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use tempfile::NamedTempFile;
use wait4::Wait4;

use crate::process;

pub struct Usage {
    /// Processor time, which other programs disturb far less than the clock's.
    pub seconds: f64,
    /// The most memory that was resident.
    pub bytes: f64,
    pub output: String,
    pub errors: String,
}

impl Usage {
    /// The program must succeed.
    pub fn of(command: &mut Command) -> Result<Self> {
        let (output, errors) = (NamedTempFile::new()?, NamedTempFile::new()?);
        command.stdin(Stdio::null()).stdout(output.reopen()?).stderr(errors.reopen()?);
        forget_own_peak();
        let ended = command.spawn().with_context(|| process::cannot_start(command))?.wait4()?;
        let (output, errors) = (fs::read_to_string(output)?, fs::read_to_string(errors)?);
        ensure!(
            ended.status.success(),
            "`{}` ended with {}\n{errors}",
            process::name(command),
            ended.status
        );
        let seconds = (ended.rusage.utime + ended.rusage.stime).as_secs_f64();
        Ok(Self { seconds, bytes: ended.rusage.maxrss as f64, output, errors })
    }
}

/// On Linux a child's peak memory starts from its parent's. Other systems have no such file.
fn forget_own_peak() {
    _ = fs::write("/proc/self/clear_refs", "5");
}

/// The last line that holds a JSON object.
pub fn figures_in(text: &str) -> Result<Value> {
    let object = |line| serde_json::from_str(line).ok().filter(Value::is_object);
    text.lines()
        .rev()
        .find_map(object)
        .with_context(|| format!("expected figures, but got:\n{text}"))
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use super::*;

    #[test]
    fn a_program_is_not_charged_for_memory_that_its_parent_once_held() {
        drop(std::hint::black_box(vec![1_u8; 200_000_000]));
        assert!(Usage::of(&mut Command::new("true")).unwrap().bytes < 100e6);
    }
}
