//! What a misspelt name was meant to be.

/// How many choices are shown when none is near.
const LISTED: usize = 16;
/// A third of a name may be wrong, up to this many letters.
const MOST_SLIPS: usize = 21;

/// Says that `name` is not a known `what`, and offers the nearest choice or else lists some.
pub fn unknown<'a>(what: &str, name: &str, choices: impl IntoIterator<Item = &'a str>) -> String {
    let choices: Vec<_> = choices.into_iter().collect();
    let advice = match nearest(name, &choices) {
        Some(nearest) => format!("; did you mean `{nearest}`?"),
        None if choices.is_empty() => String::new(),
        None => {
            let listed: Vec<_> = choices.iter().take(LISTED).map(|c| format!("`{c}`")).collect();
            let more = if choices.len() > LISTED { ", ..." } else { "" };
            format!("; the choices are {}{more}", listed.join(", "))
        }
    };
    format!("unknown {what} `{name}`{advice}")
}

/// The first of the nearest choices, if it is near enough.
fn nearest<'a>(name: &str, choices: &[&'a str]) -> Option<&'a str> {
    let name: Vec<_> = lower_case(name).collect();
    let own_letters = letter_bits(&name);
    let (mut best, mut allowed) = (None, (name.len() / 3).clamp(1, MOST_SLIPS));
    let mut other = Vec::new();
    for &choice in choices {
        other.clear();
        other.extend(lower_case(choice));
        // Each letter that only one of them has takes a slip, which rules out most choices cheaply.
        let letters = letter_bits(&other);
        let unshared =
            (own_letters & !letters).count_ones().max((letters & !own_letters).count_ones());
        if unshared as usize <= allowed
            && let Some(slips) = slips_between(&name, &other, allowed)
        {
            best = Some(choice);
            let Some(fewer) = slips.checked_sub(1) else { break };
            allowed = fewer;
        }
    }
    best
}

fn lower_case(name: &str) -> impl Iterator<Item = char> {
    name.chars().flat_map(char::to_lowercase)
}

fn letter_bits(name: &[char]) -> u128 {
    name.iter().fold(0, |bits, &letter| bits | 1 << (letter as u32 % u128::BITS))
}

/// The fewest letters added, lost, changed or swapped with a neighbour, if `most` are enough.
///
/// Only the band within `most` of the table's diagonal is filled, so a long name is cheap too.
/// Cell `k` of row `i` compares the first `i` letters of `a` with the first `i + k - most` of `b`.
fn slips_between(a: &[char], b: &[char], most: usize) -> Option<usize> {
    if a.len().abs_diff(b.len()) > most {
        return None;
    }
    let blank = [u8::MAX / 2; 2 * MOST_SLIPS + 2];
    let (mut before, mut above) = (blank, blank);
    for i in 0..=a.len() {
        let mut row = blank;
        for k in most.saturating_sub(i)..=(2 * most).min(b.len() + most - i) {
            let j = i + k - most;
            row[k] = if i == 0 || j == 0 {
                (i + j) as u8
            } else {
                let changed = above[k] + u8::from(a[i - 1] != b[j - 1]);
                let added = k.checked_sub(1).map_or(u8::MAX, |left| row[left] + 1);
                let is_swap = i > 1 && j > 1 && (a[i - 1], a[i - 2]) == (b[j - 2], b[j - 1]);
                let swapped = if is_swap { before[k] + 1 } else { u8::MAX };
                changed.min(added).min(above[k + 1] + 1).min(swapped)
            };
        }
        if row[..=2 * most].iter().all(|&slips| usize::from(slips) > most) {
            return None;
        }
        (before, above) = (above, row);
    }
    Some(usize::from(above[b.len() + most - a.len()])).filter(|&slips| slips <= most)
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #[test]
        fn the_short_cuts_never_change_which_choice_is_nearest(
            name in "[abcé]{0,12}",
            choices in vec("[abcdéA]{0,13}", 0..60),
        ) {
            let choices: Vec<_> = choices.iter().map(String::as_str).collect();
            let slips = |choice: &&str| strsim::osa_distance(&name, &choice.to_lowercase());
            let is_near = |choice: &&str| slips(choice) <= (name.chars().count() / 3).max(1);
            let expected = choices.iter().copied().min_by_key(slips).filter(is_near);
            prop_assert_eq!(nearest(&name, &choices), expected);
        }
    }

    #[test]
    fn long_names_are_compared_to_their_ends() {
        let [typed, far, near] = ["apple", "pears", "apples"].map(|end| "x".repeat(9000) + end);
        assert_eq!(nearest(&typed, &[&far, &near]), Some(&near[..]));
        assert_eq!(nearest(&typed, &[&"xy".repeat(4502)]), None);
    }
}
