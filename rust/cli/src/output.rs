//! Printing to readers who may have gone, as `head` does. That must not change the exit status.

use std::fmt::Display;
use std::io::{self, ErrorKind, Write};

/// Drops what is written once its reader has gone, so that the command can finish.
pub struct Persistent<W>(pub W);

impl<W: Write> Write for Persistent<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        unless_gone(self.0.write(bytes), bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        unless_gone(self.0.flush(), ())
    }
}

fn unless_gone<T>(result: io::Result<T>, otherwise: T) -> io::Result<T> {
    match result {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(otherwise),
        other => other,
    }
}

/// A line on standard error. `eprintln!` would panic without a reader.
pub fn remark(line: impl Display) {
    _ = writeln!(io::stderr(), "{line}");
}
