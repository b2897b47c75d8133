//! Takes the manual's pictures of the editor. The tests that drive it do so when given a folder.

use std::env;
use std::process::Command;

use anyhow::{Context, Result};

use crate::checkout::Checkout;
use crate::{demo, process};

/// The tests that take any.
const TESTS: [&str; 4] =
    ["test_story_screen", "test_inspector", "test_running_game", "test_tutorial"];

pub fn take(checkout: &Checkout, filter: Option<&str>) -> Result<()> {
    let xtask = env::current_exe().context("cannot find this program")?;
    for tests in filter.map_or(TESTS.to_vec(), |filter| vec![filter]) {
        let mut run = Command::new(&xtask);
        if !demo::has_display() {
            run = Command::new("xvfb-run");
            run.args(["-a", "-s", "-screen 0 2560x1440x24"]).arg(&xtask);
        }
        run.env("WAGTONGUE_SCREENSHOTS", checkout.root().join("docs").join("images"));
        process::run(run.args(["test", "engine", tests]))?;
    }
    Ok(())
}
