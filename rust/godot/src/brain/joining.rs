//! How a brain becomes a character, or finds the one that it already is.

use godot::prelude::*;
use wagtongue_story::{EntityId, Newcomer, PropertyId, Rejected, Rules, Sheet, TypeId, World};

use super::NpcBrain;
use super::fields::split_field;
use crate::files::{ProjectFiles, problem_lines};
use crate::joining::Seat;
use crate::joining::identity::{Found, Identity};
use crate::joining::membership::{self, blame};
use crate::joining::{self, Mistakes};
use crate::mover::Mover;
use crate::scene::{self, Body, placement};
use crate::script::sheets::{SheetWriter, spell_out_nobody};
use crate::script::{check_thread, live, mistake};
use crate::stage::{Entrance, Stage};

impl NpcBrain {
    /// Its seat if it has joined, without making it join.
    pub fn current_seat(&self) -> Option<Seat> {
        self.membership.seat.filter(|seat| seat.id.some().is_some())
    }

    /// Its seat, once it has joined if it is due to. The node may be gone afterwards.
    pub fn seat(this: Gd<Self>) -> Result<Seat, Rejected> {
        membership::occupied(Self::seat_even_if_removed(this)?)
    }

    pub(super) fn seat_even_if_removed(this: Gd<Self>) -> Result<Seat, Rejected> {
        check_thread()?;
        let brain = this.bind();
        if !brain.membership.is_due {
            return brain.membership.settled();
        }
        drop(brain);
        let node = this.instance_id();
        let try_joining = || live(node).ok_or_else(Mistakes::new).and_then(Self::join);
        joining::join_pending_entities();
        let seat = try_joining().or_else(|_| {
            // It may link to a character who is still waiting.
            joining::join_pending();
            try_joining().map_err(membership::refusal)
        })?;
        seat.stage()?.announce();
        Ok(seat)
    }

    pub fn join(mut this: Gd<Self>) -> Result<Seat, Mistakes> {
        let (node, membership) = (this.clone().upcast::<Node>(), this.bind().membership.clone());
        if !membership.is_due {
            return membership.seat.ok_or_else(Mistakes::new);
        }
        let stage = membership.stage_for(&node)?;
        let key = this.bind().character_id.to_string();
        let identity = Identity::of(&stage, &node, &membership, &key);
        let who = match identity.found {
            Found::Entity(who) if stage.is_character(who) => {
                membership::check_vacant(&stage, who, &node)?;
                this.bind_mut().take_on_types(&stage, who);
                who
            }
            Found::Entity(_) => {
                return Err(blame(&node, &mistake(format!("`{key}` is not a character's id"))));
            }
            Found::Removed => {
                return Ok(membership::seat_as_removed(&stage, &node, identity, &key));
            }
            Found::Nothing => Self::admit(&this, &stage)?,
        };
        let is_known = matches!(identity.found, Found::Entity(_));
        let seat = identity.settle(&stage, &node, Some(who));
        {
            let mut brain = this.bind_mut();
            brain.membership.take(seat, node.instance_id());
            Body::holding(&node).inspect(|body| _ = brain.membership.note_standing(body));
            brain.inherited = None;
        }
        let entrance = match membership.seat {
            _ if stage.roster.is_loading() || membership.is_doomed_by_earlier_story => {
                Entrance::WithLoad
            }
            Some(earlier) if earlier == seat => Entrance::Back,
            _ if is_known => Entrance::ToKnownCharacter,
            _ => Entrance::New,
        };
        let level = || placement::level_file(&node, membership.placement.as_ref());
        stage.attach_brain(who, &node, entrance, level);
        Ok(seat)
    }

    fn admit(this: &Gd<Self>, stage: &Stage) -> Result<EntityId, Mistakes> {
        let node = this.clone().upcast::<Node>();
        let (mut newcomer, mistakes) = this.bind().newcomer(&stage.rules, true);
        if !mistakes.is_empty() {
            // The loader's findings come too, so that all can be mended in one go.
            let mut copy = stage.read(Clone::clone);
            let more = membership::join(&mut copy, &newcomer).err().unwrap_or_default();
            return Err([mistakes, more].concat());
        }
        let is_followed =
            |body: &Body| newcomer.of == TypeId::PLAYER || Mover::on(body.clone()).is_some();
        let has_place = this.bind().touched.contains_key("facts/place");
        let body = Body::holding(&node).filter(|_| !has_place);
        let point = body.as_ref().map(|body| body.point(stage.scale.get()));
        newcomer.point = point.filter(|_| body.as_ref().is_some_and(is_followed));
        newcomer.stays_put = stage.roster.has_scenery();
        let is_placed = newcomer.point.is_some();
        let who = membership::admit(stage, &node, newcomer)?;
        if !is_placed && stage.truth(|world| has_nowhere_to_start(world, who)) {
            point.into_iter().for_each(|point| stage.locate(who, point));
        }
        Ok(who)
    }

    /// The character file with the inspector's values over it, and what could not be read.
    pub fn newcomer(&self, rules: &Rules, with_fields: bool) -> (Newcomer, Mistakes) {
        let origin = scene::describe(&self.to_gd().upcast());
        let mut writer = SheetWriter::new(&origin);
        writer.sheet.name = writer.text(&self.display_name);
        self.enter_pronoun(&mut writer.sheet, &origin);
        writer.sheet.stereotype = writer.text(&self.stereotype);
        writer.sheet.types = writer.list(&self.types).unwrap_or_default();
        if with_fields {
            writer.sheet.goals = writer.list(&self.goals);
            writer.sheet.actions = writer.list(&self.actions);
            for (field, value) in &self.touched {
                writer.enter(split_field(field).unwrap_or(field), value);
            }
            self.enter_planners(&mut writer, &origin);
            spell_out_nobody(&mut writer.sheet, rules);
        }
        let read = writer.text(&self.character_file).map(|path| Sheet::read(&path, &ProjectFiles));
        let mut sheet = read.unwrap_or_else(|| Ok(Sheet::default())).unwrap_or_else(|problems| {
            writer.mistakes.extend(problem_lines(&problems));
            Sheet::default()
        });
        let id = writer.text(&self.character_id);
        sheet.overlay(writer.sheet);
        let of = if self.is_player { TypeId::PLAYER } else { TypeId::CHARACTER };
        (Newcomer { sheet, origin, ..Newcomer::new(of, id.as_deref()) }, writer.mistakes)
    }
}

/// Whether nothing gave a new character a place, a home or a position.
fn has_nowhere_to_start(world: &World, who: EntityId) -> bool {
    [PropertyId::PLACE, PropertyId::HOME].iter().all(|&link| world.link(who, link).some().is_none())
        && world.rules().declared.get(who).is_none_or(|declared| declared.point.is_none())
}
