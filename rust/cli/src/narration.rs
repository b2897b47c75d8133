//! `wagtongue run --format story`: chapters of prose.

use std::io::{self, Write};

use wagtongue_story::{Chapter, Focus, Simulation, TypeId, narrate};

use crate::Failure;
use crate::story::Story;

/// Plays a story out and tells it. After a load, that is the part since the save.
pub fn tell(
    story: &Story,
    simulation: &mut Simulation,
    follow: Option<&str>,
) -> Result<Vec<Chapter>, Failure> {
    let find = |simulation: &Simulation| {
        follow.map(|id| simulation.world().lookup(id, TypeId::CHARACTER)).transpose()
    };
    let (at_start, since) = (find(simulation), simulation.world().tick());
    simulation.set_keep_journal(true);
    story.play(simulation, |_, _| Ok(()))?;
    // A player or a newcomer joins on the way, and others may be removed.
    let follow = at_start.or_else(|_| find(simulation));
    let follow = follow.map_err(|why| Failure::BadInput(format!("--follow: {why}")))?;
    Ok(narrate(simulation, Focus { follow, since }).unwrap_or_default())
}

/// Each paragraph is one line, for the terminal or the editor to wrap.
pub fn write(chapters: &[Chapter], ids: bool, out: &mut impl Write) -> io::Result<()> {
    for (index, chapter) in chapters.iter().enumerate() {
        writeln!(out, "{}# {}", if index == 0 { "" } else { "\n" }, chapter.heading)?;
        for paragraph in &chapter.paragraphs {
            write!(out, "\n{}", paragraph.text())?;
            if ids && !paragraph.events.is_empty() {
                write!(out, "  {:?}", Vec::from_iter(paragraph.events.iter().map(|id| id.0)))?;
            }
            writeln!(out)?;
        }
    }
    Ok(())
}
