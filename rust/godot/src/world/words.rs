//! The words that a game's own interface may need of a world.

use godot::prelude::*;
use wagtongue_story::{EntityId, Rejected};

use super::NpcWorld;
use crate::arguments::entities;
use crate::script::{Someone, mistake, values};
use crate::stage::Stage;

#[godot_api(secondary)]
impl NpcWorld {
    /// `she`, `he`, `they`, `it`, or one of the storyworld's own.
    #[func(gd_self)]
    fn get_pronoun(this: Gd<Self>, who: Variant) -> GString {
        Self::ask(this, "NpcWorld.get_pronoun", |stage| {
            let who = entities::resolve_known(stage, &who)?;
            Ok(stage.truth(|world| world.pronoun(who).into()))
        })
    }

    /// An amount of a good in the game's language, such as "1 bell" or "3 bells".
    #[func(gd_self)]
    fn describe_amount(this: Gd<Self>, good: String, amount: f64) -> GString {
        Self::ask(this, "NpcWorld.describe_amount", |stage| {
            let good = stage.rules.properties.lookup("good", &good)?;
            let amount = values::from_float(amount)?;
            Ok(stage.truth(|world| world.amount_in_words(good, amount)).as_str().into())
        })
    }

    /// Some news as a sentence with no full stop, whether or not it happened. `parts` may give its
    /// `actor` and `target`, and the `speaker` and `listener`, who are "I" and "you". What is left
    /// out of the news reads `___`.
    #[func(gd_self)]
    fn describe_news(
        this: Gd<Self>,
        news: String,
        parts: godot::builtin::AnyDictionary,
    ) -> GString {
        Self::ask(this, "NpcWorld.describe_news", |stage| {
            let news = stage.rules.news.lookup("news", &news)?;
            let part = |name| known_or_nobody(stage, &parts.get(name).unwrap_or_default());
            let (parties, speaker, listener) =
                ([part("actor")?, part("target")?], part("speaker")?, part("listener")?);
            let phrase = stage.rules.news_with_blanks(news, parties);
            Ok(stage.truth(|world| world.speech(&phrase, speaker, listener)).as_str().into())
        })
    }

    /// The text of an event, by its `id`, as told to a `reader`, who is "you" in it. It is empty if
    /// the event is no longer kept.
    #[func(gd_self)]
    fn describe_event(
        this: Gd<Self>,
        event: i64,
        #[opt(default = Someone::default())] reader: Someone,
    ) -> GString {
        Self::ask(this, "NpcWorld.describe_event", |stage| {
            let reader = known_or_nobody(stage, &reader.0)?;
            let id = u64::try_from(event)
                .map_err(|_| mistake(format!("no event has the id {event}")))?;
            Ok(stage.read(|simulation| {
                let found =
                    simulation.why(wagtongue_story::EventId(id), None, 0).unwrap_or_default();
                let words = found.first().map(|it| {
                    simulation.world().speech(&it.event.phrase, EntityId::NOBODY, reader)
                });
                words.unwrap_or_default().as_str().into()
            }))
        })
    }

    /// The text of a POT file with every line, those of the scene's `rules` included.
    #[func(gd_self)]
    fn get_translation_template(this: Gd<Self>) -> GString {
        Self::ask(this, "NpcWorld.get_translation_template", |stage| {
            Ok(stage.rules.translation_template().as_str().into())
        })
    }
}

fn known_or_nobody(stage: &Stage, given: &Variant) -> Result<EntityId, Rejected> {
    match given.is_nil() || given.try_to::<GString>().is_ok_and(|id| id.is_empty()) {
        true => Ok(EntityId::NOBODY),
        false => entities::resolve_known(stage, given),
    }
}
