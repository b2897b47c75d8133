//! Putting it to a witness that their account cannot be right.

use super::telling::{say, spoken};
use crate::mind::{Memory, Occasion};
use crate::rules::{EngineLine, EntityId, EventKind, NewsId, Phrase, Topic};
use crate::sim::arguments::{check_pair, living};
use crate::sim::notice::Rejected;
use crate::sim::story::Story;
use crate::world::{Claim, Event, EventId, Source};

/// A witness's account, with the best that can be said against it.
struct Dispute {
    account: Memory,
    evidence: Memory,
    witnesses: usize,
}

/// Has `asker` challenge each account of `who` that it can contradict, or those of one event. Gives
/// the answers.
pub fn confront(
    story: &mut Story,
    who: EntityId,
    asker: EntityId,
    about: Option<EventId>,
) -> Result<Vec<(Phrase, Option<Claim>)>, Rejected> {
    check_pair(story, who, asker)?;
    let (world, accounts) = (story.world.public(), living(story, asker)?.accounts());
    let is_theirs = |it: &&Memory| {
        it.claim.witness == who
            && it.claim.news != NewsId::LIE
            && matches!(it.source, Source::Told(_))
    };
    let is_their_last_word = |it: &&Memory| {
        let last = accounts.about(it.claim.about).filter(is_theirs).last();
        about.is_none_or(|about| about == it.claim.about)
            && last.is_some_and(|last| std::ptr::eq(last, *it))
    };
    let dispute = |account: &Memory| {
        let against = accounts.witnesses_against(&account.claim, world);
        let evidence = (*against.iter().max_by_key(|it| it.confidence)?).clone();
        Some(Dispute { account: account.clone(), evidence, witnesses: against.len() })
    };
    let disputes: Vec<_> =
        accounts.0.iter().filter(is_their_last_word).filter_map(dispute).collect();
    let told: Vec<_> = disputes.iter().filter_map(|it| press(story, who, asker, it)).collect();
    story.settle(None);
    Ok(told.into_iter().map(|claim| (spoken(&story.world, who, &claim), Some(claim))).collect())
}

/// The witness stands by its account, changes it for another lie, or confesses.
fn press(story: &mut Story, who: EntityId, asker: EntityId, dispute: &Dispute) -> Option<Claim> {
    let Dispute { account, evidence, witnesses } = dispute;
    let (about, topic) = (account.claim.about, Topic::News(account.claim.news));
    let what = evidence.claim.phrase(&story.world.truth(asker), asker).into();
    let phrase = EngineLine::Confronted.with([asker.into(), who.into(), what]);
    let event = Event::new(EventKind::Confronted, topic, [asker, who], phrase);
    let event = Event {
        claim: Some(account.claim.clone()),
        ..event.because([account.cause, evidence.cause])
    };
    let mut prompt = story.happen(event);

    let mind = story.minds.get_mut(who)?;
    let lies = mind.lies_about(&account.claim).count();
    let is_caught = mind.lies_about(&account.claim).any(|it| it.claim.agrees_with(&account.claim));
    let pressed = u8::try_from(lies.saturating_sub(1) + witnesses).unwrap_or(u8::MAX);
    let memories = mind.accounts_mut().0.iter_mut();
    for truth in
        memories.filter(|it| is_caught && it.claim.about == about && it.source != Source::MadeUp)
    {
        truth.pressed = truth.pressed.max(pressed);
    }
    let occasion = Occasion {
        listener: asker,
        asked: true,
        news: &[account.claim.news],
        about: Some(about),
        is_confrontation: is_caught,
        ..Occasion::default()
    };
    let mut telling = mind.tellings(story.world.public(), &occasion).into_iter().next()?;
    if is_caught && !telling.is_lie {
        telling.is_quiet = true;
        let what = telling.claim.phrase(&story.world.truth(who), who).into();
        let phrase = EngineLine::Confessed.with([who.into(), asker.into(), what]);
        let event = Event::new(EventKind::Confessed, topic, [who, asker], phrase);
        prompt =
            story.happen(Event { claim: Some(telling.claim.clone()), ..event.because([prompt]) });
    }
    telling.basis = Some(prompt);
    say(story, who, asker, telling, None).claim
}
