//! Saving a world, and loading a save into it.

use std::sync::Arc;

use godot::global::Error;
use godot::prelude::*;
use wagtongue_disk::FileKind;
use wagtongue_story::{Loaded, Rules, Scene, Simulation, TypeId};

use super::NpcWorld;
use super::save_files::{Destination, Refusal, keep_in_browser, read, refusal, write};
use crate::files::problem_lines;
use crate::joining::{self, leaving, load_report, saved_nodes};
use crate::script::{RuleList, check_thread, frame, live, packed};
use crate::stage::Stage;

const IN_BACKGROUND: &str = "save_to_file_in_background";

#[godot_api(secondary)]
impl NpcWorld {
    /// The whole story: facts, plans, steps under way, beliefs, messages, quests and chance. It
    /// holds no code or objects. It is empty if the storyworld did not load.
    #[func(gd_self)]
    fn save_state(this: Gd<Self>) -> PackedByteArray {
        let saved = Self::saved(this).inspect_err(|(_, why)| log("save_state", why));
        PackedByteArray::from(&saved.unwrap_or_default()[..])
    }

    /// Carries on from the result of `save_state`. Steps under way are cancelled, each brain finds
    /// its character again, and the saved steps are announced as resumed. A save that is refused
    /// changes nothing, and `get_load_report` says why.
    #[func(gd_self)]
    fn load_state(this: Gd<Self>, bytes: PackedByteArray) -> Error {
        Self::load_or_refuse(this, "load_state", Ok(bytes))
    }

    /// Writes `save_state` to a path such as `user://slot1.save`, and makes its folder if need be.
    /// A crash or a full disk leaves the earlier file as it was. A file that is not a save is
    /// never replaced.
    #[func(gd_self)]
    fn save_to_file(this: Gd<Self>, path: GString) -> Error {
        Self::wait_for_saves(&this);
        let written = Self::saved(this).and_then(|bytes| write(&path, FileKind::Save, &bytes));
        code_of("save_to_file", written)
    }

    /// Like `save_to_file`, but returns almost at once, and writes the story as it is now on another
    /// thread. `background_save_finished` then says how that went, unless this gives an error.
    #[func(gd_self)]
    fn save_to_file_in_background(this: Gd<Self>, path: GString) -> Error {
        let begun = Self::begin_save(this, &path);
        code_of(IN_BACKGROUND, begun)
    }

    /// Writes your game's own save as safely as `save_to_file` does. `bytes` must hold the result
    /// of `save_state` somewhere, unchanged, and only a file that does so too is replaced. It may
    /// be called from any thread.
    #[func]
    fn write_save_file(path: GString, bytes: PackedByteArray) -> Error {
        let written = if FileKind::WrappedSave.describes(bytes.as_slice()) {
            write(&path, FileKind::WrappedSave, bytes.as_slice())
        } else {
            Err((
                Error::ERR_INVALID_DATA,
                "the bytes do not hold the result of `save_state`".into(),
            ))
        };
        code_of("write_save_file", written)
    }

    /// `load_state` for the file at a path.
    #[func(gd_self)]
    fn load_from_file(this: Gd<Self>, path: GString) -> Error {
        Self::wait_for_saves(&this);
        Self::load_or_refuse(this, "load_from_file", read(&path))
    }

    /// Why the latest load was refused. After one that succeeded: what has changed in the
    /// storyworld since the save, the plans and quests that were dropped because of it, and the
    /// entities with no id that have found no node so far.
    #[func]
    fn get_load_report(&self) -> PackedStringArray {
        match self.started().filter(|_| self.load_report.is_empty()) {
            Some(stage) => packed(load_report::lines(&stage)),
            None => packed(&self.load_report),
        }
    }
}

impl NpcWorld {
    pub(super) fn saved(this: Gd<Self>) -> Result<Vec<u8>, Refusal> {
        let stage = Self::stage(this).map_err(|why| (Error::ERR_UNCONFIGURED, why.to_string()))?;
        with_what_to_save(&stage, |simulation, scene| simulation.save(&scene)).map_err(refusal)
    }

    fn begin_save(this: Gd<Self>, path: &GString) -> Result<(), Refusal> {
        let (id, destination) = (this.instance_id(), Destination::of(path)?);
        let unready = |why: String| (Error::ERR_UNCONFIGURED, why);
        let stage = Self::stage(this).map_err(|why| unready(why.to_string()))?;
        let (scene, snapshot) = with_what_to_save(&stage, |story, scene| (scene, story.snapshot()));
        let mut this =
            live::<Self>(id).ok_or_else(|| unready("the world has been freed".into()))?;
        let saves = &mut this.bind_mut().background_saves;
        if saves.is_empty() {
            frame::in_next_frame(move || Self::announce_saves(id));
        }
        saves.begin(path.to_string(), move || {
            destination.write(FileKind::Save, &snapshot.save(&scene).map_err(refusal)?)
        });
        Ok(())
    }

    /// Runs in every frame, paused or not, while a save is being written.
    fn announce_saves(id: InstanceId) {
        let Some(mut this) = live::<Self>(id) else { return };
        let finished = this.bind_mut().background_saves.take_finished();
        if !this.bind().background_saves.is_empty() {
            frame::in_next_frame(move || Self::announce_saves(id));
        }
        let (Some((path, written)), Some(stage)) = (finished, this.bind().started()) else {
            return;
        };
        let code = conclude(written);
        if let Some(world) = live(id) {
            let arguments = vec![path.to_variant(), code.ord().to_variant()];
            stage.queue_signal(world, "background_save_finished", arguments);
            stage.announce();
        }
    }

    fn wait_for_saves(this: &Gd<Self>) {
        if check_thread().is_ok() {
            this.clone().bind_mut().background_saves.wait();
        }
    }

    /// A world that is being freed, as when the game quits, first finishes its saves.
    pub(super) fn finish_saves(&mut self) {
        self.background_saves.wait();
        while let Some((_, written)) = self.background_saves.take_finished() {
            conclude(written);
        }
    }

    fn load_or_refuse(
        this: Gd<Self>,
        call: &str,
        bytes: Result<PackedByteArray, Refusal>,
    ) -> Error {
        let id = this.instance_id();
        let Err((code, why)) = bytes.and_then(|bytes| Self::load(this, bytes.as_slice(), None))
        else {
            return Error::OK;
        };
        if let Some(mut this) = live::<Self>(id).filter(|_| check_thread().is_ok()) {
            this.bind_mut().load_report = vec![why.clone()];
        }
        log(call, &why);
        code
    }

    /// Gives the report. An `update` is the rules to carry on under, with the resources among them.
    pub(super) fn load(
        this: Gd<Self>,
        bytes: &[u8],
        update: Option<(Arc<Rules>, RuleList)>,
    ) -> Result<Vec<String>, Refusal> {
        let id = this.instance_id();
        let unready = |why: String| (Error::ERR_UNCONFIGURED, why);
        let old = Self::stage(this).map_err(|why| unready(why.to_string()))?;
        let mut this =
            live::<Self>(id).ok_or_else(|| unready("the world has been freed".into()))?;
        let (rules, resources) = update.unzip();
        let is_an_update = rules.is_some();
        let rules = rules.unwrap_or_else(|| Arc::clone(&old.rules));
        let Loaded { simulation, scene, added, report, .. } =
            Simulation::load(bytes, rules).map_err(refusal)?;

        if let Some(resources) = resources {
            this.bind_mut().rules = resources;
            crate::rules::set_in_force(id, &this.bind().transcript());
        }
        let saved = simulation.world().all(TypeId::THING).iter().copied().collect();
        let include_cast = this.bind().include_cast;
        let stage = Self::replace_stage(&this, &old, simulation);
        saved_nodes::restore(&old, &stage, scene);
        saved_nodes::rejoin(&old);
        this.bind_mut().load_report.clear();
        stage.latest_load.dropped.replace(report.clone());
        stage.latest_load.saved.replace(saved);
        // Brains come first, so that the cast fills only the new parts that none has taken.
        let joined = stage.roster.while_loading(|| {
            joining::join_pending();
            stage.change(|it| if include_cast { it.join_added(&added) } else { Ok(()) })
        });
        joined.err().iter().flat_map(problem_lines).for_each(|line| godot_error!("{line}"));
        if !report.is_empty() && !is_an_update {
            godot_warn!("The storyworld has changed since this save:\n{}", report.join("\n"));
        }
        load_report::note_displaced(&stage);
        let losses = load_report::losses(&stage);
        if !losses.is_empty() {
            godot_warn!(
                "Some nodes have started afresh, and these live on with none. Give an id to what \
                 you spawn:\n{}",
                losses.join("\n")
            );
        }
        let report = load_report::lines(&stage);
        if let Some(world) = live::<Self>(id) {
            stage.queue_signal(world.upcast(), "loaded", vec![packed(&report).to_variant()]);
        }
        stage.announce();
        Ok(report)
    }
}

fn with_what_to_save<T>(stage: &Stage, save: impl FnOnce(&Simulation, Scene) -> T) -> T {
    stage.sync_walkers();
    let mut scene = saved_nodes::record(stage);
    match leaving::leave_out(stage, &mut scene) {
        Some(copy) => save(&copy, scene),
        None => stage.read(|simulation| save(simulation, scene)),
    }
}

fn conclude(written: Result<(), Refusal>) -> Error {
    let written = written.inspect(|()| keep_in_browser());
    code_of(IN_BACKGROUND, written)
}

/// The code for a script. A refusal's reason is logged.
pub(super) fn code_of<T>(call: &str, result: Result<T, Refusal>) -> Error {
    result.inspect_err(|(_, why)| log(call, why)).err().map_or(Error::OK, |(code, _)| code)
}

fn log(call: &str, why: &str) {
    godot_error!("NpcWorld.{call}: {why}");
}
