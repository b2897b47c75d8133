//! Carrying a running story over to rules that have changed.

use std::sync::Arc;

use godot::global::Error;
use godot::prelude::*;
use wagtongue_story::{Problems, Rules, Simulation};

use super::save_files::Refusal;
use super::saving::code_of;
use super::{NpcWorld, Story};
use crate::brain::NpcBrain;
use crate::entity::NpcEntity;
use crate::joining::{self, NodeKind, membership};
use crate::rules::{self, Transcript};
use crate::scene;
use crate::script::{RuleList, Someone, check_thread, live};

#[godot_api(secondary)]
impl NpcWorld {
    /// Reads the storyworld and `rules` again, and carries the story over to them, as if it were
    /// saved and loaded after an update. Given a list of rule resources, it uses those in the place
    /// of `rules`. If the new rules have mistakes it gives `ERR_PARSE_ERROR`, the story goes on as
    /// it was, and `get_load_report` lists them. A world that did not load tries again.
    #[func(gd_self)]
    fn reload(this: Gd<Self>, #[opt(default = Someone::default())] rules: Someone) -> Error {
        let listed = (!rules.0.is_nil()).then(|| rules.0.try_to::<RuleList>()).transpose();
        let listed = listed.map_err(|_| {
            (Error::ERR_INVALID_PARAMETER, "`rules` is an array of rule resources".to_owned())
        });
        code_of("reload", listed.and_then(|rules| Self::reload_with(this, rules)))
    }
}

impl NpcWorld {
    /// Gives the load's report.
    pub fn reload_with(this: Gd<Self>, list: Option<RuleList>) -> Result<Vec<String>, Refusal> {
        if check_thread().is_err() || scene::is_editor() {
            return Err((Error::ERR_UNCONFIGURED, Self::why_not_started().to_string()));
        }
        let id = this.instance_id();
        let list = list.map_or_else(|| this.bind().rules.clone(), RuleList::writable);
        let transcript = Transcript::of(&list.0);
        let checked = this.bind().checked(&transcript);
        this.clone().bind_mut().refused = checked.clone().err().unwrap_or_default();
        let reloaded = checked.map_err(|problems| (Error::ERR_PARSE_ERROR, problems.to_string()));
        let reloaded = reloaded.and_then(|rules| {
            if this.bind().started().is_none() {
                Self::try_again(this, list);
                return Ok(Vec::new());
            }
            let bytes = Self::saved(this)?;
            let this = live::<Self>(id)
                .ok_or((Error::ERR_UNCONFIGURED, "the world has been freed".to_owned()))?;
            Self::load(this, &bytes, Some((rules, list)))
        });
        if let (Err((_, why)), Some(mut this)) = (&reloaded, live::<Self>(id)) {
            this.bind_mut().load_report = why.lines().map(str::to_owned).collect();
        }
        reloaded
    }

    /// Whether the story runs on these very rules, so that reloading would only break off steps.
    pub fn is_up_to_date(this: &Gd<Self>, list: Option<&RuleList>) -> bool {
        let mut this = this.clone();
        let mut world = this.bind_mut();
        let transcript = Transcript::of(&list.unwrap_or(&world.rules).0);
        let both = world.started().zip(world.compiled_with(&transcript).ok());
        let is_same = both.is_some_and(|(stage, rules)| Arc::ptr_eq(&stage.rules, &rules));
        if is_same {
            world.refused = Problems::default();
        }
        is_same
    }

    /// Why it did not reload, or else why it did not load.
    pub fn mistakes(&self) -> Problems {
        match &self.story {
            Story::Failed(problems) if self.refused.0.is_empty() => problems.clone(),
            _ => self.refused.clone(),
        }
    }

    /// Godot passes each edit on to a running game. They take effect when the scene is saved.
    pub fn expect_edits(&mut self) {
        self.is_being_edited = true;
        rules::set_in_force(self.id(), &Transcript::default());
    }

    /// Some mistakes, such as a bad starting value, show only when a story begins.
    fn checked(&self, added: &Transcript) -> Result<Arc<Rules>, Problems> {
        let rules = self.compiled_with(added)?;
        let start = Simulation::new(Arc::clone(&rules), self.seed.cast_unsigned());
        start.map(|_| rules).map_err(|problems| added.reworded(problems))
    }

    /// The nodes that found no story to join are still due.
    fn try_again(mut this: Gd<Self>, list: RuleList) {
        {
            let mut world = this.bind_mut();
            (world.story, world.rules) = (Story::NotStarted, list);
            world.load_report.clear();
        }
        Self::start(&this);
        let world = this.upcast::<Node>();
        let entities = scene::all_of_class::<NpcEntity>(&world).into_iter();
        let brains = scene::all_of_class::<NpcBrain>(&world).into_iter();
        for node in entities.map(|it| it.instance_id()).chain(brains.map(|it| it.instance_id())) {
            membership::with(node, |membership, kind| {
                if membership.is_due {
                    joining::wait_to_join(kind, node);
                }
            });
        }
        joining::wait_to_join(NodeKind::World, world.instance_id());
    }
}
