//! Characters remark on what has just gone on. It reads the notices afterwards, and writes only
//! what each character has said, so the story is the same with barks and without.

mod choosing;
mod occasions;

use std::collections::BTreeMap;
use std::sync::Arc;

pub use choosing::{BarkStanding, standings};

use crate::rules::{EntityId, Prompt};
use crate::sim::arguments::living;
use crate::sim::notice::{Bark, Notice, Rejected};
use crate::sim::story::Story;
use crate::source::{folded, unknown};
use occasions::Occasion;

/// Room for this many is kept from one tick to the next, for every thousand characters or fewer.
const USUAL_NOTICES: u32 = 512;

/// How many of the waiting notices have had their chance of a remark.
#[derive(Clone, Copy, Debug, Default)]
pub struct Barking(usize);

impl Barking {
    /// Each character makes at most one remark on all that is new.
    pub fn remark(&mut self, story: &mut Story) {
        if story.rules().barks.all.count() == 0 {
            return;
        }
        let mut by_speaker = BTreeMap::<_, Vec<_>>::new();
        for notice in story.notices.get(self.0..).unwrap_or_default() {
            for occasion in occasions::of(story, notice) {
                by_speaker.entry(occasion.speaker).or_default().push(occasion);
            }
        }
        for occasions in by_speaker.into_values() {
            say_the_best(story, &occasions);
        }
        self.0 = story.notices.len();
    }

    pub fn take_notices(&mut self, story: &mut Story) -> Vec<Notice> {
        self.remark(story);
        self.0 = 0;
        let notices = story.notices.drain(..).collect();
        story.notices.shrink_to(story.world.scaled_to_cast(USUAL_NOTICES) as usize);
        notices
    }
}

/// Has a character say the best of its barks for a script's cue, if any applies.
pub fn cue(
    story: &mut Story,
    speaker: EntityId,
    cue: &str,
    listener: EntityId,
) -> Result<Option<Bark>, Rejected> {
    let rules = Arc::clone(story.rules());
    let cues = || {
        rules.barks.all.iter().filter_map(|(_, rule)| match &rule.prompt {
            Prompt::Cue(cue) => Some(cue.as_str()),
            _ => None,
        })
    };
    if !cues().any(|known| known == folded(cue)) {
        return Err(unknown("cue", cue, cues()).into());
    }
    living(story, speaker)?;
    Ok(say_the_best(story, &[Occasion::plain(speaker, listener, Prompt::Cue(folded(cue)))]))
}

fn say_the_best(story: &mut Story, occasions: &[Occasion]) -> Option<Bark> {
    let rules = Arc::clone(story.rules());
    let (mut bark, rule) = choosing::best(story, &rules.barks, occasions)?;
    story.world.utter(bark.speaker, &mut bark.phrase);
    choosing::note_said(&mut story.world, bark.speaker, rule);
    story.notices.push(Notice::Barked(Box::new(bark.clone())));
    Some(bark)
}
