//! Advice, given to a character.

use std::sync::Arc;

use super::goals::urge;
use crate::mind::{Belief, Casting};
use crate::rules::{AdviceId, EngineLine, EntityId, EventKind, Role, Topic};
use crate::sim::arguments::{living, role_for};
use crate::sim::notice::Rejected;
use crate::sim::story::Story;
use crate::world::{Event, Source, outcome};

/// A piece of advice with its roles filled, by name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BoundAdvice {
    /// Which advice.
    pub advice: AdviceId,
    /// Whom and what it names. Roles that are left out are filled with the best candidates.
    pub roles: Vec<(String, EntityId)>,
}

pub fn advise(
    story: &mut Story,
    who: EntityId,
    advice: &BoundAdvice,
    adviser: Option<EntityId>,
) -> Result<bool, Rejected> {
    let (rules, adviser) = (Arc::clone(story.rules()), adviser.unwrap_or_default());
    let rule = &rules.advice[advice.advice];
    let given = advice
        .roles
        .iter()
        .map(|(role, entity)| Ok((role_for(&story.world, &rule.roles, role, *entity)?, *entity)));
    let given = given.collect::<Result<Vec<_>, String>>()?;
    let view = living(story, who)?.view(story.world.public());
    let cast = Casting::new(view)
        .given(&given)
        .casts(&rule.roles, &[who.value(), adviser.value()])
        .into_iter()
        .next();
    let slots =
        cast.ok_or_else(|| Rejected::NotNow("nobody and nothing suits the advice's roles".into()))?;
    let changes =
        outcome(&rule.effects, &story.world.truth(who), &slots).imposed(&story.world).ok();
    let changes =
        changes.filter(|_| rule.when.as_ref().is_none_or(|when| when.holds(&view, &slots)));
    let told = outcome(&rule.informs, &view, &slots);
    let told: Vec<_> = told.facts().map(|fact| (fact, told.after(&view, fact))).collect();

    let line = if changes.is_some() { EngineLine::Advised } else { EngineLine::AdviceIgnored };
    let phrase = line.with([who.into(), rule.label.fill(&view, &slots).into()]);
    let event =
        Event::new(EventKind::Advised, Topic::Advice(advice.advice), [adviser, who], phrase);
    let Some(changes) = changes else {
        story.happen(event);
        return Ok(false);
    };
    story.world.commit(&changes);
    let (cause, now) = (Some(story.happen(event)), story.world.tick());
    for (fact, value) in told {
        let Some(mind) = story.minds.get_mut(who) else { break };
        let property = &rules.properties[fact.property];
        let belief = Belief::new(
            &rules,
            fact,
            value.clamp(property.min, property.max),
            Source::Told(adviser),
            now,
        );
        mind.beliefs_mut().forget(fact);
        mind.beliefs_mut().learn(Belief { cause, ..belief }, story.world.public());
    }
    if let Some(goal) = rule.goal {
        let filled = |role: &Role| (role.name.clone(), EntityId::from_value(slots[role.slot]));
        urge(story, who, goal, rule.roles.iter().map(filled).collect())?;
    }
    story.rouse(who);
    Ok(true)
}
