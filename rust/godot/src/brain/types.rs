//! Changing what a living character is.

use godot::prelude::*;
use wagtongue_story::{EntityId, Rejected, Sheet, TypeId};

use super::NpcBrain;
use crate::files::ProjectFiles;
use crate::joining::membership;
use crate::scene;
use crate::script::sheets::SheetWriter;
use crate::stage::Stage;

impl NpcBrain {
    pub(super) fn apply_types(
        &self,
        stage: &Stage,
        who: EntityId,
        types: &PackedStringArray,
    ) -> Result<(), Rejected> {
        let sheet = self.sheet_with(types);
        stage.change(|simulation| simulation.set_types(who, &sheet))?;
        stage.truth(|world| stage.roster.follow_if_player(world, who));
        Ok(())
    }

    pub(super) fn apply_is_player(
        &self,
        stage: &Stage,
        who: EntityId,
        is_player: bool,
    ) -> Result<(), Rejected> {
        let sheet = self.sheet_with(&self.types);
        stage.sync_bodies([who]);
        stage.change(|simulation| simulation.set_player(who, is_player, &sheet))?;
        stage.truth(|world| stage.roster.follow_if_player(world, who));
        Ok(())
    }

    /// For a character that was there before the brain. The story says what it is, but a brain
    /// that is added as a player takes it over.
    pub(super) fn take_on_types(&mut self, stage: &Stage, who: EntityId) {
        let is_player = || stage.truth(|world| world.is(who, TypeId::PLAYER));
        if self.is_player && !is_player() && !stage.roster.is_loading() {
            _ = self.apply_is_player(stage, who, true);
        }
        self.is_player = is_player();
        self.types = membership::types_to_list(stage, who, &self.types);
    }

    /// The types, goals and actions that the brain and its file list.
    fn sheet_with(&self, types: &PackedStringArray) -> Sheet {
        let origin = scene::describe(&self.node());
        let mut writer = SheetWriter::new(&origin);
        writer.sheet.types = writer.list(types).unwrap_or_default();
        writer.sheet.goals = writer.list(&self.goals);
        writer.sheet.actions = writer.list(&self.actions);
        let file = writer.text(&self.character_file);
        let mut sheet =
            file.and_then(|path| Sheet::read(&path, &ProjectFiles).ok()).unwrap_or_default();
        sheet.overlay(writer.sheet);
        sheet
    }
}
