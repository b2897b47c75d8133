//! Leans the model toward the words that a game expects, so that "Mira" wins over "mirror".

use std::collections::BTreeMap;

/// A name, and any other expected word, counts as this many times as likely as the model finds it.
const FAVOUR_FOR_A_NAME: f32 = 25.0;
const FAVOUR_FOR_A_WORD: f32 = 8.0;

/// What the player is likely to say.
pub struct Expected {
    /// The most important come first.
    pub names: Vec<String>,
    pub words: Vec<String>,
}

/// Each expected word's tokens, and its favour.
pub struct Vocabulary(Vec<(Vec<u32>, f32)>);

impl Vocabulary {
    pub fn new(expected: &Expected, tokens_of: impl Fn(&str) -> Vec<u32>) -> Self {
        let names = expected.names.iter().map(|name| (name, FAVOUR_FOR_A_NAME));
        let words = expected.words.iter().map(|word| (word, FAVOUR_FOR_A_WORD));
        let spellings = |(word, favour): (&String, f32)| {
            [tokens_of(word), tokens_of(&capitalised(word))].map(|tokens| (tokens, favour))
        };
        Self(names.chain(words).flat_map(spellings).collect())
    }

    pub fn holds(&self, tokens: &[u32]) -> bool {
        self.0.iter().any(|(word, _)| word == tokens)
    }

    /// Whether some expected word begins with these tokens, and has that one next.
    pub fn may_go_on(&self, begun: &[u32], next: u32) -> bool {
        self.0
            .iter()
            .any(|(word, _)| word.strip_prefix(begun).and_then(<[_]>::first) == Some(&next))
    }

    /// Raises the chance of each token that would begin an expected word, or go on with one.
    pub fn favour(&self, said: &[u32], chances: &mut [f32]) {
        let mut favours = BTreeMap::new();
        for (word, favour) in &self.0 {
            for done in (0..word.len()).filter(|&done| said.ends_with(&word[..done])) {
                let most = favours.entry(word[done] as usize).or_insert(*favour);
                *most = favour.max(*most);
            }
        }
        for (token, favour) in favours {
            chances.get_mut(token).into_iter().for_each(|chance| *chance *= favour);
        }
    }
}

fn capitalised(word: &str) -> String {
    let mut letters = word.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn favours_after(said: &str) -> Vec<(char, f32)> {
        let expected = Expected { names: vec!["Pax".into()], words: vec!["pat".into()] };
        let letters = |word: &str| word.bytes().map(u32::from).collect::<Vec<_>>();
        let mut chances = [1.0; 128];
        Vocabulary::new(&expected, letters).favour(&letters(said), &mut chances);
        (0..128u8).map(char::from).zip(chances).filter(|(_, chance)| *chance != 1.0).collect()
    }

    #[test]
    fn a_word_is_favoured_only_where_it_could_begin_or_go_on() {
        assert_eq!(favours_after("to"), [('P', 25.0), ('p', 8.0)]);
        assert_eq!(favours_after("Pa"), [('P', 25.0), ('p', 8.0), ('t', 8.0), ('x', 25.0)]);
    }

    #[test]
    fn the_start_of_a_word_is_not_the_word() {
        let vocabulary = Vocabulary(vec![(vec![1, 2], FAVOUR_FOR_A_WORD)]);
        assert!(vocabulary.holds(&[1, 2]) && !vocabulary.holds(&[1]));
        assert!(vocabulary.may_go_on(&[1], 2) && !vocabulary.may_go_on(&[1], 3));
    }
}
