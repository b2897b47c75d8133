//! What scripts and dialogue conditions can ask of a brain about quests.

use godot::prelude::*;
use wagtongue_story::{Personalisation, PlayerModel, QuestState, Rejected};

use super::NpcBrain;
use crate::arguments::entities;
use crate::joining;
use crate::quest::NpcQuest;
use crate::script::{Roles, routes};

#[godot_api(secondary)]
impl NpcBrain {
    /// The offered and active quests in which it is the giver or the player.
    #[func(gd_self)]
    fn get_quests(this: Gd<Self>) -> Array<Gd<NpcQuest>> {
        Self::look(this, "NpcBrain.get_quests", |stage, who| {
            let quests = stage.read(|simulation| simulation.quests().to_vec());
            let own = quests.iter().filter(|quest| [quest.giver, quest.player].contains(&who));
            own.map(|quest| stage.quest_object(quest)).collect()
        })
    }

    /// The last hundred quests that it took on as a player and that have ended, the latest first.
    #[func(gd_self)]
    fn get_ended_quests(this: Gd<Self>) -> Array<Gd<NpcQuest>> {
        Self::look(this, "NpcBrain.get_ended_quests", |stage, who| {
            stage.read(|simulation| {
                let own = simulation.ended_quests().iter().rev().filter(|it| it.player == who);
                own.map(|quest| stage.handles.ended_quest(simulation, quest)).collect()
            })
        })
    }

    /// Its offered or active quest of a name, or `null`.
    #[func(gd_self)]
    fn get_quest(this: Gd<Self>, name: String) -> Option<Gd<NpcQuest>> {
        Self::ask(this, "NpcBrain.get_quest", |stage, who| {
            let rule = stage.rules.quests.lookup("quest", &name)?;
            let quest = stage.read(|simulation| {
                let mut named = simulation.quests().iter().filter(|quest| quest.rule == rule);
                named.find(|quest| [quest.giver, quest.player].contains(&who)).cloned()
            });
            Ok(quest.map(|quest| stage.quest_object(&quest)))
        })
    }

    /// The state of the latest quest of a name that it gave or took, or an empty string. It is
    /// remembered after the quest ends.
    #[func(gd_self)]
    fn get_quest_state(this: Gd<Self>, name: String) -> String {
        Self::ask(this, "NpcBrain.get_quest_state", |stage, who| {
            let state = stage.read(|simulation| simulation.quest_state(who, &name))?;
            Ok(state.map_or("", QuestState::name).to_owned())
        })
    }

    /// Whether `offer_quest` would give a quest. It changes nothing, but it does search for
    /// routes, so do not call it every frame.
    #[func(gd_self)]
    fn has_quest_for(this: Gd<Self>, player: Variant) -> bool {
        Self::ask(this, "NpcBrain.has_quest_for", |stage, who| {
            joining::join_pending();
            let player = entities::resolve(stage, &player)?;
            stage.command(|simulation| simulation.review_quests());
            Ok(stage.read(|simulation| simulation.possible_quests(who, player).next().is_some()))
        })
    }

    /// Offers a player its most pressing quest, whatever its mood, or gives `null`. With a `name`
    /// it offers that quest, whatever the cap and however lately it was given.
    #[func(gd_self)]
    fn offer_quest(
        this: Gd<Self>,
        player: Variant,
        #[opt(default = "")] name: GString,
        #[opt(default = Roles::default())] roles: Roles,
    ) -> Option<Gd<NpcQuest>> {
        Self::ask(this, "NpcBrain.offer_quest", |stage, who| {
            let offered = entities::with_roles(stage, &roles, |roles| {
                let player = entities::resolve(stage, &player)?;
                stage.change(|simulation| match name.is_empty() {
                    true => Ok(simulation.offer_best_quest(who, player)),
                    false => {
                        simulation.offer_quest(who, player, &name.to_string(), roles).map(Some)
                    }
                })
            });
            let object = offered.map(|quest| quest.map(|quest| stage.quest_object(&quest)));
            stage.announce();
            object
        })
    }

    /// Gives it a goal until that is achieved, at the goal's own priority. `roles` maps role names
    /// to someone, and the rest are filled in. A player gets the goal as a quest.
    #[func(gd_self)]
    fn give_goal(
        this: Gd<Self>,
        goal: String,
        #[opt(default = Roles::default())] roles: Roles,
    ) -> bool {
        Self::ask(this, "NpcBrain.give_goal", |stage, who| {
            entities::with_roles(stage, &roles, |roles| {
                stage.command(|it| it.give_goal(who, &goal, roles))
            })?;
            Ok(true)
        })
    }

    /// A player's record: its `personalisation`, and under `actions` how often each `succeeded` and
    /// `failed`. It is plain data that goes by names, so it can be kept for another storyworld.
    #[func(gd_self)]
    fn get_player_model(this: Gd<Self>) -> VarDictionary {
        Self::look(this, "NpcBrain.get_player_model", |stage, who| {
            routes::model_fields(&stage.read(|simulation| simulation.player_model(who)))
        })
    }

    /// Replaces a player's record with a dictionary like that of `get_player_model`.
    #[func(gd_self)]
    fn set_player_model(this: Gd<Self>, model: Variant) -> bool {
        Self::remodel(this, "NpcBrain.set_player_model", |_| routes::read_model(&model))
    }

    /// With `positive`, a player's quests put familiar routes first, and with `negative` new ones.
    #[func(gd_self)]
    fn set_personalisation(this: Gd<Self>, personalisation: String) -> bool {
        Self::remodel(this, "NpcBrain.set_personalisation", |model| {
            Ok(PlayerModel { personalisation: Personalisation::named(&personalisation)?, ..model })
        })
    }
}

impl NpcBrain {
    fn remodel(
        this: Gd<Self>,
        call: &str,
        change: impl FnOnce(PlayerModel) -> Result<PlayerModel, Rejected>,
    ) -> bool {
        Self::ask(this, call, |stage, who| {
            let model = change(stage.read(|simulation| simulation.player_model(who)))?;
            stage.command(|simulation| simulation.set_player_model(who, model)).map(|()| true)
        })
    }
}
