//! Which of a line's variants is said. It is worked out, and draws on none of the story's streams.

use crate::rules::{Order, Value};
use crate::world::Stream;

/// The variant for a turn, from 0, and how often that variant has been said before.
/// `deck` tells one shuffle from another.
pub(super) fn pick(
    order: Order,
    count: usize,
    turn: usize,
    seed: u64,
    deck: &str,
) -> Option<(usize, usize)> {
    let last = count.checked_sub(1)?;
    let (round, position) = (turn / count, turn % count);
    match order {
        Order::Cycle => Some((position, round)),
        Order::Once => (round == 0).then_some((position, 0)),
        Order::Sequence => Some((turn.min(last), turn.saturating_sub(last))),
        Order::Shuffle => Some((dealt(count, round, seed, deck)[position], round)),
    }
}

/// A round never begins with the variant that ended the one before.
fn dealt(count: usize, round: usize, seed: u64, deck: &str) -> Vec<usize> {
    let shuffled = |round: usize| {
        let mut cards: Vec<(Value, usize)> = (0..count).map(|card| (0, card)).collect();
        Stream::new(seed, &format!("variants/{deck}/{round}")).rank(&mut cards);
        cards.into_iter().map(|(_, card)| card).collect::<Vec<_>>()
    };
    if count <= 2 || round == 0 {
        return shuffled(0);
    }
    let mut cards = shuffled(round);
    if cards.first() == shuffled(round - 1).last() {
        cards.swap(0, 1);
    }
    cards
}
