//! Runs a program against the clock and keeps what it prints. Godot needs both: it exits with 0
//! after a script error, and idles for ever when its main scene fails to parse.

use std::io::{self, BufRead, BufReader, PipeReader, Write};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};

use crate::process;

const POLL: Duration = Duration::from_millis(20);
/// How long output is still collected after a fatal line, or after the program's end.
const LAST_WORDS: Duration = Duration::from_secs(2);

/// The terms on which a program runs.
pub struct Watch {
    limit: Duration,
    echo: bool,
    is_fatal: fn(&str) -> bool,
}

/// What a program printed on both streams, in order, and how it ended.
pub struct Transcript {
    pub lines: Vec<String>,
    /// `None` when it had to be stopped.
    status: Option<ExitStatus>,
    program: String,
    took: Duration,
}

impl Watch {
    /// Stops the program after this many seconds, and shows its output as it comes.
    pub fn for_seconds(seconds: u64) -> Self {
        Self { limit: Duration::from_secs(seconds), echo: true, is_fatal: |_| false }
    }

    pub fn silently(self) -> Self {
        Self { echo: false, ..self }
    }

    /// Stops the program soon after it prints such a line.
    pub fn giving_up_at(self, is_fatal: fn(&str) -> bool) -> Self {
        Self { is_fatal, ..self }
    }

    pub fn run(&self, command: &mut Command) -> Result<Transcript> {
        let (reader, writer) = io::pipe()?;
        command.stdin(Stdio::null()).stdout(writer.try_clone()?).stderr(writer);
        let mut child = command.spawn().with_context(|| process::cannot_start(command))?;
        // The pipe ends only once the command has let go of its copies of the writer.
        command.stdout(Stdio::null()).stderr(Stdio::null());

        let output = read_lines(reader);
        let started = Instant::now();
        let mut deadline = started + self.limit;
        let mut lines = Vec::new();
        let status = loop {
            match output.recv_timeout(POLL) {
                Ok(line) => {
                    if (self.is_fatal)(&line) {
                        deadline = deadline.min(Instant::now() + LAST_WORDS);
                    }
                    self.keep(line, &mut lines);
                }
                Err(RecvTimeoutError::Disconnected) => thread::sleep(POLL),
                Err(RecvTimeoutError::Timeout) => {}
            }
            if let Some(status) = child.try_wait()? {
                break Some(status);
            }
            if Instant::now() >= deadline {
                child.kill()?;
                child.wait()?;
                break None;
            }
        };
        let took = started.elapsed();

        // A process that the program left behind may hold the pipe open indefinitely.
        let deadline = Instant::now() + LAST_WORDS;
        let mut rest = Vec::new();
        while let Some(patience) = deadline.checked_duration_since(Instant::now())
            && let Ok(line) = output.recv_timeout(patience)
        {
            rest.push(line);
        }
        rest.into_iter().for_each(|line| self.keep(line, &mut lines));
        Ok(Transcript { lines, status, program: process::name(command), took })
    }

    fn keep(&self, line: String, lines: &mut Vec<String>) {
        if self.echo {
            // A reader such as `head` may leave early, which must not abandon the child.
            let _ = writeln!(io::stdout(), "{line}");
        }
        lines.push(line);
    }
}

impl Transcript {
    /// Whether it was ended by a signal, as by `abort`, and not by an error or by being stopped.
    pub fn was_aborted(&self) -> bool {
        self.status.is_some_and(|status| status.code().is_none())
    }

    /// Fails unless the program ended by itself with status 0.
    pub fn require_success(&self) -> Result<()> {
        let Self { program, took, .. } = self;
        match self.status {
            Some(status) if status.success() => Ok(()),
            Some(status) => bail!("`{program}` ended with {status}"),
            None => bail!("`{program}` was stopped, still running after {} s", took.as_secs()),
        }
    }
}

fn read_lines(reader: PipeReader) -> Receiver<String> {
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || {
        BufReader::new(reader)
            .split(b'\n')
            .map_while(Result::ok)
            .try_for_each(|line| sender.send(without_colours(&String::from_utf8_lossy(&line))))
    });
    receiver
}

/// Godot colours some messages even when it writes to a pipe.
fn without_colours(line: &str) -> String {
    let mut pieces = line.trim_end().split("\x1b[");
    let start = pieces.next().unwrap_or_default().to_owned();
    pieces.fold(start, |text, piece| text + piece.split_once('m').map_or(piece, |(_, rest)| rest))
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    fn shell(watch: Watch, script: &str) -> Transcript {
        watch.silently().run(Command::new("sh").args(["-c", script])).unwrap()
    }

    #[test]
    fn both_streams_are_kept_in_order_without_colours() {
        let script = r"echo one; printf '\033[1;31mtwo\033[0m\n' >&2; printf three";
        let transcript = shell(Watch::for_seconds(60), script);
        assert_eq!(transcript.lines, ["one", "two", "three"]);
        transcript.require_success().unwrap();
    }

    #[test]
    fn a_program_that_hangs_is_stopped() {
        let error = shell(Watch::for_seconds(1), "exec sleep 60").require_success().unwrap_err();
        assert!(error.to_string().contains("was stopped"), "{error}");
    }

    #[test]
    fn a_fatal_line_cuts_the_wait_short() {
        let watch = Watch::for_seconds(60).giving_up_at(|line| line == "broken");
        let transcript = shell(watch, "echo broken; exec sleep 60");
        assert!(transcript.took < Duration::from_secs(30));
        assert!(transcript.require_success().is_err());
    }
}
