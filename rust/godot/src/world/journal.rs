//! A world's story as chapters of prose.

use godot::prelude::*;
use wagtongue_story::{Chapter, Focus, Paragraph, TypeId, narrate};

use super::NpcWorld;
use crate::arguments::entities;
use crate::script::{Someone, mistake};

#[godot_api(secondary)]
impl NpcWorld {
    /// The story so far, as chapters of prose. It needs `keep_journal`.
    ///
    /// With a character to `follow`, it keeps to what that character knows. What came before
    /// `since_tick` is left out. A chapter has a `heading`, a `first_day`, a `last_day`, its `text`,
    /// and `paragraphs`, each with its own `text` and the numbers of its `events`.
    #[func(gd_self)]
    fn get_journal(
        this: Gd<Self>,
        #[opt(default = Someone::default())] follow: Someone,
        #[opt(default = 0)] since_tick: i64,
    ) -> Array<VarDictionary> {
        Self::ask(this, "NpcWorld.get_journal", |stage| {
            let follow = entities::resolve_optional(stage, &follow.0)?;
            let focus = Focus { follow, since: since_tick.try_into().unwrap_or(0) };
            stage.read(|simulation| {
                let world = simulation.world();
                if let Some(thing) = follow.filter(|&id| !world.is(id, TypeId::CHARACTER)) {
                    return Err(mistake(format!("`{}` is not a character", world.key(thing))));
                }
                let chapters = narrate(simulation, focus)
                    .ok_or_else(|| mistake("no journal is kept; turn on `keep_journal` first"))?;
                Ok(chapters.iter().map(chapter).collect())
            })
        })
    }
}

fn chapter(chapter: &Chapter) -> VarDictionary {
    let texts: Vec<_> = chapter.paragraphs.iter().map(Paragraph::text).collect();
    let paragraphs: Array<VarDictionary> = chapter.paragraphs.iter().map(paragraph).collect();
    vdict! {
        "heading" => chapter.heading.as_str(),
        "first_day" => chapter.first_day as i64,
        "last_day" => chapter.last_day as i64,
        "text" => texts.join("\n\n").as_str(),
        "paragraphs" => &paragraphs,
    }
}

fn paragraph(paragraph: &Paragraph) -> VarDictionary {
    let events: VarArray = paragraph.events.iter().map(|id| (id.0 as i64).to_variant()).collect();
    vdict! { "text" => paragraph.text().as_str(), "events" => &events }
}
