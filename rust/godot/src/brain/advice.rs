//! How scripts and players give a brain advice, and talk to it in their own words.

use godot::prelude::*;
use wagtongue_story::{Allegation, BoundAdvice, EntityId, Meaning, Question, Rejected, Simulation};

use super::NpcBrain;
use crate::arguments::entities;
use crate::joining;
use crate::script::{Roles, Someone, mistake, packed};
use crate::stage::Stage;

#[godot_api(secondary)]
impl NpcBrain {
    /// Gives it one of the pieces of advice that `NpcWorld.get_advice` lists. `roles` is as for
    /// `perform`, and `adviser` is the character that the advice comes from, if any. Returns
    /// whether it was heeded.
    #[func(gd_self)]
    fn advise(
        this: Gd<Self>,
        advice: String,
        #[opt(default = Roles::default())] roles: Roles,
        #[opt(default = Someone::default())] adviser: Someone,
    ) -> bool {
        Self::ask(this, "NpcBrain.advise", |stage, who| {
            let advice = stage.rules.advice.lookup("advice", &advice)?;
            let adviser = resolve_adviser(stage, &adviser)?;
            entities::with_roles(stage, &roles, |roles| {
                let roles = roles.iter().map(|&(role, id)| (role.to_owned(), id)).collect();
                give(stage, who, &BoundAdvice { advice, roles }, adviser)
            })
        })
    }

    /// Gives it advice that a player has typed, which is matched against the storyworld's phrases.
    ///
    /// Gives `understood`, `heeded`, the name of the `advice` and its `kind`. Text that matches
    /// nothing is no error: `suggestions` then holds the nearest phrases.
    #[func(gd_self)]
    fn advise_text(
        this: Gd<Self>,
        text: String,
        #[opt(default = Someone::default())] adviser: Someone,
    ) -> VarDictionary {
        let mut answer = vdict! {
            "understood" => false,
            "heeded" => false,
            "advice" => "",
            "kind" => "",
            "suggestions" => &PackedStringArray::new(),
        };
        Self::ask(this, "NpcBrain.advise_text", |stage, who| {
            // The text may name someone who is still waiting to join.
            joining::join_pending();
            let adviser = resolve_adviser(stage, &adviser)?;
            match stage.read(|simulation| simulation.understand(who, adviser, &text)) {
                Ok(counsel) => {
                    answer.set("understood", true);
                    answer.set("advice", stage.rules.advice.name(counsel.advice));
                    answer.set("kind", stage.rules.advice[counsel.advice].kind);
                    answer.set("heeded", give(stage, who, &counsel, adviser)?);
                }
                Err(nearest) => answer.set("suggestions", &packed(nearest)),
            }
            Ok(())
        });
        answer
    }

    /// Has it hear a player's own words as advice, a question or an accusation, and acts on them.
    /// Only a `speaker` can ask or accuse.
    ///
    /// Gives what `interpret_text` does, with `heeded` for advice, `answers` to a question as
    /// `ask` gives them, and the `believers` of an accusation. An accusation of the hearer is made
    /// aloud, and any other is told to the hearer alone.
    #[func(gd_self)]
    fn hear_text(
        this: Gd<Self>,
        text: String,
        #[opt(default = Someone::default())] speaker: Someone,
    ) -> VarDictionary {
        let mut answer = not_understood();
        Self::ask(this, "NpcBrain.hear_text", |stage, who| {
            match interpret(stage, who, &speaker, &text, &mut answer)? {
                (Some(meaning), speaker) => act_on(stage, who, speaker, &meaning, &mut answer),
                (None, _) => Ok(()),
            }
        });
        answer
    }

    /// What `hear_text` would take the words for. Nothing happens in the story.
    ///
    /// `meaning` is `advice`, `question`, `accusation` or `""`. Advice has `advice`, `kind` and
    /// `roles`, and the others have the `person` asked about or accused. `is_baseless` marks an
    /// accusation of nothing that the speaker can name. `suggestions` is as for `advise_text`.
    #[func(gd_self)]
    fn interpret_text(
        this: Gd<Self>,
        text: String,
        #[opt(default = Someone::default())] speaker: Someone,
    ) -> VarDictionary {
        let mut answer = not_understood();
        Self::ask(this, "NpcBrain.interpret_text", |stage, who| {
            interpret(stage, who, &speaker, &text, &mut answer).map(drop)
        });
        answer
    }
}

fn not_understood() -> VarDictionary {
    vdict! {
        "understood" => false,
        "meaning" => "",
        "advice" => "",
        "kind" => "",
        "roles" => &VarDictionary::new(),
        "person" => "",
        "is_baseless" => false,
        "heeded" => false,
        "answers" => &Array::<VarDictionary>::new(),
        "believers" => &PackedStringArray::new(),
        "suggestions" => &PackedStringArray::new(),
    }
}

/// Gives the meaning and the speaker, and describes the meaning in `answer`.
fn interpret(
    stage: &Stage,
    who: EntityId,
    speaker: &Someone,
    text: &str,
    answer: &mut VarDictionary,
) -> Result<(Option<Meaning>, Option<EntityId>), Rejected> {
    joining::join_pending();
    let speaker = resolve_adviser(stage, speaker)?;
    let meaning = stage.read(|simulation| simulation.interpret(who, speaker, text));
    answer.set("understood", meaning.is_ok());
    let id = |entity: EntityId| stage.id_text(entity).to_string();
    match &meaning {
        Ok(Meaning::Advice(BoundAdvice { advice, roles })) => {
            let mut named = VarDictionary::new();
            roles.iter().for_each(|(role, entity)| named.set(role.as_str(), id(*entity).as_str()));
            answer.set("meaning", "advice");
            answer.set("advice", stage.rules.advice.name(*advice));
            answer.set("kind", stage.rules.advice[*advice].kind);
            answer.set("roles", &named);
        }
        Ok(Meaning::Question(question)) => {
            answer.set("meaning", "question");
            if let Question::Person(person) = question {
                answer.set("person", id(*person).as_str());
            }
        }
        Ok(Meaning::Accusation { accused, allegation }) => {
            answer.set("meaning", "accusation");
            answer.set("person", id(*accused).as_str());
            answer.set("is_baseless", allegation.is_none());
        }
        Err(nearest) => answer.set("suggestions", &packed(nearest.clone())),
    }
    Ok((meaning.ok(), speaker))
}

fn act_on(
    stage: &Stage,
    who: EntityId,
    speaker: Option<EntityId>,
    meaning: &Meaning,
    answer: &mut VarDictionary,
) -> Result<(), Rejected> {
    match (meaning, speaker) {
        (Meaning::Advice(advice), _) => answer.set("heeded", give(stage, who, advice, speaker)?),
        (Meaning::Question(question), Some(asker)) => {
            stage.sync_bodies([who, asker]);
            let answers = stage.command(|simulation| {
                let said = simulation.ask(who, asker, *question, false)?;
                let worded =
                    said.iter().map(|it| super::rumours::answer(simulation, [who, asker], it));
                Ok::<_, Rejected>(worded.collect::<Array<VarDictionary>>())
            })?;
            answer.set("answers", &answers);
        }
        (Meaning::Accusation { accused, allegation: Some(allegation) }, Some(accuser)) => {
            stage.sync_bodies([who, accuser]);
            let believers = stage.command(|simulation| {
                let believers = allege(simulation, [accuser, who], *accused, allegation)?;
                Ok::<_, Rejected>(packed(believers.iter().map(|&id| simulation.world().key(id))))
            })?;
            answer.set("believers", &believers);
        }
        _ => {}
    }
    Ok(())
}

/// Gives those who now believe it.
fn allege(
    simulation: &mut Simulation,
    [accuser, hearer]: [EntityId; 2],
    accused: EntityId,
    allegation: &Allegation,
) -> Result<Vec<EntityId>, Rejected> {
    if accused == hearer {
        return simulation.accuse(accuser, allegation);
    }
    Ok(Vec::from_iter(simulation.tell(accuser, hearer, allegation)?.then_some(hearer)))
}

fn resolve_adviser(stage: &Stage, given: &Someone) -> Result<Option<EntityId>, Rejected> {
    match entities::resolve_optional(stage, &given.0)? {
        Some(id) if !stage.is_character(id) => {
            Err(mistake(format!("the adviser is a character, and `{}` is not", stage.id_text(id))))
        }
        adviser => Ok(adviser),
    }
}

fn give(
    stage: &Stage,
    who: EntityId,
    counsel: &BoundAdvice,
    adviser: Option<EntityId>,
) -> Result<bool, Rejected> {
    // Advice may cancel a walk, which then ends where the body is.
    stage.sync_bodies(adviser.into_iter().chain([who]));
    stage.command(|simulation| simulation.advise(who, counsel, adviser))
}
