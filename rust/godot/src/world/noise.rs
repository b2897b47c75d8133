//! The choices for `NpcWorld.noise`.

use godot::prelude::*;
use wagtongue_story::{Noises, Rejected, unknown};

const CHOICES: [(&str, Noises); 4] = [
    ("none", Noises { omission: false, divergence: false }),
    ("omission", Noises { omission: true, divergence: false }),
    ("divergence", Noises { omission: false, divergence: true }),
    ("both", Noises { omission: true, divergence: true }),
];

pub(super) fn named(name: &GString) -> Result<Noises, Rejected> {
    let name = name.to_string();
    let found = CHOICES.iter().find(|(choice, _)| *choice == name).map(|(_, noises)| *noises);
    found.ok_or_else(|| unknown("noise", &name, CHOICES.iter().map(|(choice, _)| *choice)).into())
}
