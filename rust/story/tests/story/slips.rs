//! Random slips of the pen in the built-in storyworlds.

use std::cell::Cell;
use std::path::Path;
use std::sync::Arc;

use proptest::prelude::*;
use wagtongue_story::*;

use crate::invariants::{cases, play};
use crate::stage::*;

const FILES: [&str; 13] = [
    "village/trade.xml",
    "village/crime.xml",
    "village/goals.xml",
    "village/routines.xml",
    "village/talk.xml",
    "village/law.xml",
    "village/hearsay.xml",
    "sitcom/theo.xml",
    "sitcom/sitcom.xml",
    "sitcom/flatmates.xml",
    "cake/cake.xml",
    "manor/testimony.xml",
    "red-riding-hood/red-riding-hood.xml",
];

/// Slips that tend to leave a file well formed, so that the simulation meets them too.
const SLIPS: [(&str, &str); 14] = [
    ("actor", "patron"),
    ("actor", "nobody"),
    ("actor", "world"),
    ("patron", "land_baron"),
    ("-=", "+="),
    ("+=", "="),
    ("0", "999999999999"),
    ("1", "-1"),
    (" and ", " or "),
    ("\"", "<"),
    (">", "é>"),
    ("seconds=\"", "seconds=\"-"),
    ("actor.", "actor.killer."),
    ("true", "false"),
];

/// The addon's storyworlds, with slips in one file.
struct Slipshod<'a> {
    file: &'a str,
    slips: &'a [(usize, usize)],
}

impl Files for Slipshod<'_> {
    fn read(&self, path: &str) -> Result<Vec<u8>, String> {
        let folder =
            Path::new(env!("CARGO_MANIFEST_DIR")).join("../../addons/wagtongue/storyworlds");
        let mut text =
            std::fs::read_to_string(folder.join(path)).map_err(|error| error.to_string())?;
        for &(slip, nth) in self.slips.iter().filter(|_| path == self.file) {
            let (from, to) = SLIPS[slip];
            let spots: Vec<_> = text.match_indices(from).map(|(offset, _)| offset).collect();
            if let Some(&offset) = spots.get(nth % spots.len().max(1)) {
                text.replace_range(offset..offset + from.len(), to);
            }
        }
        Ok(text.into_bytes())
    }
}

#[test]
fn a_slip_in_a_storyworld_is_reported_or_runs_and_never_panics() {
    let slips = (0..FILES.len(), prop::collection::vec((0..SLIPS.len(), any::<usize>()), 1..4));
    let [ran, reported] = [Cell::new(0), Cell::new(0)];
    let result = proptest::test_runner::TestRunner::new(cases(400)).run(&slips, |(file, slips)| {
        let name = FILES[file].split('/').next().unwrap();
        let rules = Rules::load(
            &format!("{name}/{name}.xml"),
            &Slipshod { file: FILES[file], slips: &slips },
        );
        let started = rules
            .and_then(|rules| Simulation::new(Arc::new(rules), 1))
            .and_then(|mut story| story.join_cast().map(|()| story));
        match started {
            Ok(story) => {
                let mut stage = Stage::of(story);
                let player = Newcomer::new(TypeId::PLAYER, Some("player"));
                stage.join(&player).unwrap();
                play(&mut stage, DAY / 2);
                ran.set(ran.get() + 1);
            }
            Err(problems) => {
                prop_assert!(problems.0.iter().all(|problem| problem.at.line > 0));
                reported.set(reported.get() + 1);
            }
        }
        Ok(())
    });
    result.unwrap();
    assert!(ran.get() > 50 && reported.get() > 50);
}
