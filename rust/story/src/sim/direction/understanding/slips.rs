//! When a word that was mistyped or misheard is still the word.

/// Spellings of one sound, which a speech recogniser chooses between at random in a name.
const SOUNDS: [(&str, &str); 9] = [
    ("eau", "o"),
    ("oh", "o"),
    ("ph", "f"),
    ("ck", "k"),
    ("x", "ks"),
    ("ee", "i"),
    ("ey", "i"),
    ("y", "i"),
    ("z", "s"),
];
const LONGEST_ENDING: usize = 3;

/// Whether `said` is `meant` with a small slip, or with an ending such as "ing".
pub fn is_slip_for(said: &str, meant: &str) -> bool {
    is_form_of(said, meant) || is_near(said, meant)
}

/// Whether `said` is `meant`, perhaps with an ending.
pub fn is_form_of(said: &str, meant: &str) -> bool {
    let most = if meant.chars().count() > 3 { LONGEST_ENDING } else { 0 };
    said.strip_prefix(meant).is_some_and(|ending| ending.chars().count() <= most)
}

/// Whether `said` is a name with a small slip, or another spelling of its sound.
pub fn sounds_like(said: &str, name: &str) -> bool {
    is_near(said, name) || is_near(&by_sound(said), &by_sound(name))
}

/// Whether two neighbouring letters, other than the first, have changed places.
pub fn is_jumbled(said: &str, meant: &str) -> bool {
    said.len() == meant.len()
        && said.chars().next() == meant.chars().next()
        && strsim::osa_distance(said, meant) == 1
        && strsim::levenshtein(said, meant) == 2
}

fn is_near(said: &str, meant: &str) -> bool {
    let digits = |word: &str| word.matches(char::is_numeric).collect::<String>();
    // The first letter is seldom the slip, and it is what sets "unfriendly" apart from "friendly".
    if said.chars().next() != meant.chars().next() || digits(said) != digits(meant) {
        return false;
    }
    let length = meant.chars().count();
    let allowed = length / 4;
    is_jumbled(said, meant)
        || (said.chars().count().abs_diff(length) <= allowed
            && strsim::osa_distance(said, meant) <= allowed.min(2))
}

fn by_sound(word: &str) -> String {
    let respelt = SOUNDS.iter().fold(word.to_owned(), |word, (from, to)| word.replace(from, to));
    let mut letters: Vec<char> = respelt.chars().collect();
    letters.dedup_by(|one, other| one == other && one.is_alphabetic());
    letters.into_iter().collect()
}
