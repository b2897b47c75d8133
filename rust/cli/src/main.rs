//! The `wagtongue` program.

fn main() {}
