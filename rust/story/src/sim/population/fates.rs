//! Carries out what effects have decided for whole entities.

use super::departures::remove;
use super::joining::{Newcomer, join};
use super::retyping::{gain_type, lose_type};
use crate::rules::{
    Argument, EngineLine, EntityId, EventKind, Fact, Fate, Kind, Rules, Topic, TypeId,
};
use crate::sim::notice::Notice;
use crate::sim::story::Story;
use crate::source::Text;
use crate::world::{Event, PendingFates};

/// Makes what is to be made, and nothing more, so that an event can name both the log and the tree.
/// Gives each unborn entity with the real one.
pub fn create_pending(story: &mut Story) -> Vec<(EntityId, EntityId)> {
    let mut all_made = Vec::new();
    if story.world.pending_fates().is_empty() {
        return all_made;
    }
    // A newcomer settles all changes so far, and these are still to be told with their event.
    let mut unsettled = story.world.take_changes();
    for mut pending in std::mem::take(story.world.pending_fates()) {
        let mut made = Vec::new();
        pending.fates.retain(|&(unborn, fate)| {
            let Fate::Create(of) = fate else { return true };
            made.extend(create(story, unborn, of).map(|id| (unborn, id)));
            false
        });
        let real = |id: EntityId| match made.iter().find(|(unborn, _)| *unborn == id) {
            Some((_, real)) => *real,
            None if id.is_unborn() => EntityId::NOBODY,
            None => id,
        };
        for (fact, value) in pending.values {
            let is_link = matches!(story.rules().properties[fact.property].kind, Kind::Entity(_));
            let value = if is_link { real(EntityId::from_value(value)).value() } else { value };
            story.world.write(
                Fact { subject: real(fact.subject), toward: real(fact.toward), ..fact },
                value,
            );
        }
        let fates: Vec<_> = pending.fates.into_iter().map(|(id, fate)| (real(id), fate)).collect();
        let rest = (!fates.is_empty()).then_some(PendingFates { fates, values: Vec::new() });
        story.world.pending_fates().extend(rest);
        story.notices.extend(made.iter().map(|(_, id)| Notice::Created(*id)));
        all_made.extend(made);
        unsettled.extend(story.world.take_changes());
    }
    story.world.put_back_changes(unsettled);
    all_made
}

/// Carries out every fate that is pending.
pub fn meet_fates(story: &mut Story) {
    if story.world.pending_fates().is_empty() {
        return;
    }
    create_pending(story);
    let pending = std::mem::take(story.world.pending_fates());
    for (id, fate) in pending.into_iter().flat_map(|it| it.fates) {
        if story.world.entity(id).is_none() || id == EntityId::WORLD {
            continue;
        }
        match fate {
            Fate::Gain(of) => gain_type(story, id, of),
            Fate::Lose(of) => lose_type(story, id, of),
            // A player, and whoever the game protects, stays in the story.
            Fate::Remove if story.world.is_immortal(id) || story.world.is(id, TypeId::PLAYER) => {
                let why = Argument::from(EngineLine::WhyForbidden.with([]));
                report_failure(story, id, "remove", why);
            }
            Fate::Remove => {
                _ = remove(story, id);
                story.world.note_removed(id);
            }
            Fate::Leave => take_offstage(story, id),
            Fate::Create(_) => {}
        }
    }
    story.settle(None);
}

/// Takes a character or an object out of everyone's sight and reach, with all that it has and
/// knows, until it is given a `place` again.
pub fn take_offstage(story: &mut Story, id: EntityId) {
    if story.world.is_onstage(id) && !story.world.is(id, TypeId::PLACE) {
        story.interrupt(id);
        story.drop_plan(id);
        story.world.take_offstage(id);
        story.steps.set_offstage(id, true);
        story.notices.push(Notice::LeftStage(id));
        story.settle(None);
    }
}

fn create(story: &mut Story, unborn: EntityId, of: TypeId) -> Option<EntityId> {
    let origin = story.world.birthplace(unborn);
    let point = Some(story.world.position(origin));
    let mut newcomer = Newcomer { point, stays_put: true, ..Newcomer::new(of, None) };
    newcomer.sheet.stereotype =
        unshared_stereotype(story.rules(), of).map(|name| Text::given(name, &newcomer.origin));
    let id = match join(story, &newcomer) {
        Ok(id) => id,
        Err(problems) => {
            report_failure(story, origin, "create", Argument::Words(problems.to_string()));
            return None;
        }
    };
    if story.world.name(id) == story.world.key(id) {
        let name = story.rules().types.name(of).replace('_', " ");
        story.world.rename(id, &name);
    }
    story.world.note_created(id);
    let now = story.world.tick();
    story.world.reservations.note_opening(now);
    Some(id)
}

/// The stereotype that names a type, if none with a `share` gives it. Joining would pass it over.
fn unshared_stereotype(rules: &Rules, of: TypeId) -> Option<&str> {
    let suited = || rules.stereotypes.iter().filter(|(_, it)| it.suits(&[of]));
    let own = suited().find(|(_, it)| it.trade() == Some(of));
    own.filter(|_| suited().all(|(_, it)| it.share == 0)).map(|(id, _)| rules.stereotypes.name(id))
}

fn report_failure(story: &mut Story, at: EntityId, effect: &str, why: Argument) {
    let phrase =
        EngineLine::UpkeepFailed.with([at.into(), Argument::Words(format!("`{effect}`")), why]);
    let failure = Event::new(EventKind::Failed, Topic::None, [at, EntityId::NOBODY], phrase);
    // Nothing reacts to it, or it might never end.
    story.recorder().write(failure);
}
