//! What a brain knows, and how scripts have it ask, tell and lie.

use godot::prelude::*;
use wagtongue_story::{Allegation, Claim, EntityId, Phrase, Simulation};

use super::NpcBrain;
use crate::arguments::{self, entities, facts};
use crate::joining;
use crate::script::{Someone, mistake, packed, rumours, values};

#[godot_api(secondary)]
impl NpcBrain {
    /// Every account of an event that it holds, believed or not, in the order learnt.
    ///
    /// A rumour has `about` (the event's number), `news`, `actor`, `target`, `place`, `roles`,
    /// `day`, `time`, `until`, `began`, `ended`, `alone`, `is_whereabouts`, `amount`, `text`, `key`, `witness`, `source`, `teller`, `tick`, `hops`, `cause`, `confidence` and
    /// `believed`. It does not say whether it is true.
    #[func(gd_self)]
    fn get_rumours(this: Gd<Self>) -> Array<VarDictionary> {
        Self::look(this, "NpcBrain.get_rumours", |stage, who| {
            stage.read(|simulation| {
                let held = rumours::memories(simulation, who).iter();
                held.map(|memory| rumours::rumour(simulation, who, memory)).collect()
            })
        })
    }

    /// What it has learnt of private facts. Each has `text`, `source`, `teller`, `confidence`,
    /// `tick` and `cause`.
    #[func(gd_self)]
    fn get_beliefs(this: Gd<Self>) -> Array<VarDictionary> {
        Self::look(this, "NpcBrain.get_beliefs", |stage, who| {
            let held =
                stage.read(|it| Some(it.mind(who)?.beliefs_about_facts(it.world().public())));
            rumours::beliefs(&held.unwrap_or_default())
        })
    }

    /// What it takes a property of someone or something to be. A relation needs `toward`.
    #[func(gd_self)]
    fn get_belief(
        this: Gd<Self>,
        subject: Variant,
        name: String,
        #[opt(default = Someone::default())] toward: Someone,
    ) -> Variant {
        Self::ask(this, "NpcBrain.get_belief", |stage, who| {
            let fact =
                facts::relation(stage, entities::resolve(stage, &subject)?, &name, &toward.0)?;
            stage.read(|simulation| {
                let mind = simulation.mind(who).ok_or_else(|| mistake("it has left the world"))?;
                let world = simulation.world();
                Ok(values::of_property(world, fact.property, mind.believed(world.public(), fact)))
            })
        })
    }

    /// Has `asker` question this character. `about` is `null` for any news, someone, a rumour, or
    /// an event's number. The game decides how near is near enough.
    ///
    /// Each answer has `text`, in the speaker's words, and `rumour`, as the asker now holds it,
    /// or `null` for someone's whereabouts.
    #[func(gd_self, rename = ask)]
    fn question(
        this: Gd<Self>,
        asker: Variant,
        #[opt(default = Someone::default())] about: Someone,
        #[opt(default = false)] rudely: bool,
    ) -> Array<VarDictionary> {
        Self::ask(this, "NpcBrain.ask", |stage, who| {
            joining::join_pending();
            let (asker, question) =
                (entities::resolve(stage, &asker)?, arguments::rumours::question(stage, &about.0)?);
            stage.sync_bodies([who, asker]);
            stage.command(|simulation| {
                let answers = simulation.ask(who, asker, question, rudely)?;
                Ok(answers.iter().map(|said| answer(simulation, [who, asker], said)).collect())
            })
        })
    }

    /// Has this character pass a rumour on. With its `actor` changed, it is a lie. Only `about`,
    /// `news` and `actor` are read. Returns whether the listener now believes it.
    #[func(gd_self)]
    fn tell(this: Gd<Self>, listener: Variant, rumour: Variant) -> bool {
        Self::ask(this, "NpcBrain.tell", |stage, who| {
            joining::join_pending();
            let listener = entities::resolve(stage, &listener)?;
            let (allegation, _) = arguments::rumours::allegation(stage, who, &rumour)?;
            stage.sync_bodies([who, listener]);
            stage.command(|simulation| simulation.tell(who, listener, &allegation))
        })
    }

    /// Has this character make something up. `news` is the name of one of the storyworld's kinds
    /// of news. Returns whether the listener now believes it.
    #[func(gd_self)]
    fn lie(
        this: Gd<Self>,
        listener: Variant,
        news: String,
        culprit: Variant,
        victim: Variant,
    ) -> bool {
        Self::ask(this, "NpcBrain.lie", |stage, who| {
            joining::join_pending();
            let listener = entities::resolve(stage, &listener)?;
            let story = Allegation::Invention(
                news,
                entities::resolve(stage, &culprit)?,
                entities::resolve(stage, &victim)?,
            );
            stage.sync_bodies([who, listener]);
            stage.command(|simulation| simulation.tell(who, listener, &story))
        })
    }

    /// Has this character tell a rumour aloud to all who can see it, accusing the rumour's
    /// `actor`. Returns the ids of those who now believe it.
    #[func(gd_self)]
    fn accuse(this: Gd<Self>, rumour: Variant) -> PackedStringArray {
        Self::ask(this, "NpcBrain.accuse", |stage, who| {
            joining::join_pending();
            let (allegation, accused) = arguments::rumours::allegation(stage, who, &rumour)?;
            if accused == EntityId::NOBODY {
                return Err(mistake("the rumour names nobody; set its `actor` to the accused"));
            }
            stage.sync_bodies([who, accused]);
            stage.command(|simulation| {
                let believers = simulation.accuse(who, &allegation)?;
                Ok(packed(believers.iter().map(|&id| simulation.world().key(id))))
            })
        })
    }

    /// Says who can see this character, in place of all within their `sight`, until
    /// `clear_watchers`. `watchers` is an array of ids or nodes, and may be empty.
    #[func(gd_self)]
    fn set_watchers(this: Gd<Self>, watchers: Variant) {
        Self::ask(this, "NpcBrain.set_watchers", |stage, who| {
            let watchers = arguments::rumours::witnesses(stage, &watchers)?;
            stage.command(|simulation| simulation.set_watchers(who, Some(watchers)).map(drop))
        });
    }

    /// Lets all within their `sight` see this character again.
    #[func(gd_self)]
    fn clear_watchers(this: Gd<Self>) {
        Self::ask(this, "NpcBrain.clear_watchers", |stage, who| {
            stage.command(|simulation| simulation.set_watchers(who, None).map(drop))
        });
    }

    /// What `explain` says, in parts: `summary`, `goal`, `methods`, `plan`, `is_partial`,
    /// `beliefs`, `rejected_goals` and `rejected_actions`. Each rejection has `name`, `reason`,
    /// `text` and `values`.
    #[func(gd_self)]
    fn get_explanation(this: Gd<Self>) -> VarDictionary {
        Self::look(this, "NpcBrain.get_explanation", |stage, who| {
            let explanation = stage.read(|simulation| simulation.explanation(who));
            explanation.as_ref().map(rumours::explanation).unwrap_or_default()
        })
    }
}

pub(super) fn answer(
    simulation: &Simulation,
    speakers: [EntityId; 2],
    (phrase, claim): &(Phrase, Option<Claim>),
) -> VarDictionary {
    let rumour =
        claim.as_ref().map(|claim| rumours::answer(simulation, speakers, claim).to_variant());
    vdict! {
        "text" => simulation.world().speech(phrase, speakers[0], speakers[1]).as_str(),
        "rumour" => &rumour.unwrap_or_default(),
    }
}
