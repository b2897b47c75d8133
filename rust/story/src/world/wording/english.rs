//! As much English grammar as it takes to put a pronoun where a line has only `{actor}`.

/// The part that a name plays in its clause.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Case {
    #[default]
    Subject,
    Object,
    /// "Ada's gold"
    Possessive,
    /// "the gold is Ada's"
    Owner,
}

/// The words that a clause can follow.
const CLAUSE_OPENERS: &[&str] = &[
    "after", "although", "and", "as", "because", "before", "bet", "but", "hear", "hope", "how",
    "if", "maybe", "now", "once", "or", "perhaps", "reckon", "said", "say", "says", "since", "so",
    "suppose", "swear", "that", "then", "think", "thinks", "though", "thought", "unless", "until",
    "what", "when", "whenever", "where", "whether", "which", "while", "who", "whom", "why", "yet",
];

const AUXILIARIES: &[&str] = &[
    "can", "can't", "cannot", "could", "did", "didn't", "does", "doesn't", "had", "has", "hasn't",
    "is", "isn't", "may", "might", "must", "should", "was", "wasn't", "will", "would",
];

/// The words that are never the verb of the name before them.
const NOT_VERBS: &[&str] = &[
    "a", "about", "an", "as", "at", "by", "for", "from", "his", "in", "into", "its", "of", "on",
    "the", "this", "to", "towards", "us", "with", "yes",
];

/// They may stand between a subject and its verb, as may any that ends in "ly".
const ADVERBS: &[&str] = &[
    "almost",
    "already",
    "also",
    "always",
    "even",
    "just",
    "never",
    "now",
    "often",
    "only",
    "perhaps",
    "sometimes",
    "still",
    "thus",
];

/// After one of these, "Ada's" means "Ada is" or "Ada has".
const AFTER_CONTRACTIONS: &[&str] =
    &["a", "an", "at", "been", "going", "gone", "got", "in", "not", "the"];

fn is_in_word(character: char) -> bool {
    character.is_alphanumeric() || matches!(character, '\'' | '’' | '-')
}

/// The word that some text starts with, after any space. There is none before a mark.
fn first_word(text: &str) -> &str {
    let text = text.trim_start();
    &text[..text.find(|c| !is_in_word(c)).unwrap_or(text.len())]
}

fn last_word(text: &str) -> String {
    text.trim_end().rsplit(|c| !is_in_word(c)).next().unwrap_or_default().to_lowercase()
}

/// What follows an "'s" that the text starts with.
pub(super) fn after_apostrophe(text: &str) -> Option<&str> {
    let rest = text.strip_prefix(['\'', '’'])?.strip_prefix('s')?;
    (!rest.starts_with(char::is_alphanumeric)).then_some(rest)
}

/// `after` is the line's next words, where a lone space means that another hole follows.
/// `earlier` is the case of the last name, which the next in a list shares.
pub(super) fn case(before: &str, after: &str, earlier: Case) -> Case {
    if let Some(rest) = after_apostrophe(after) {
        return match first_word(rest) {
            "" if rest != " " => Case::Owner,
            word if AFTER_CONTRACTIONS.contains(&word) => Case::Subject,
            _ => Case::Possessive,
        };
    }
    let (previous, next) = (last_word(before), first_word(after));
    let opens_clause = previous.is_empty() || CLAUSE_OPENERS.contains(&previous.as_str());
    let is_listed = before.trim_end().ends_with(',') && (next == "and" || after.starts_with(','));
    let has_verb = after == " " || !(next.is_empty() || NOT_VERBS.contains(&next));
    match () {
        _ if is_listed && earlier == Case::Object => Case::Object,
        _ if opens_clause && (has_verb || after == ", ") => Case::Subject,
        _ if AUXILIARIES.contains(&next) && !NOT_VERBS.contains(&previous.as_str()) => {
            Case::Subject
        }
        _ => Case::Object,
    }
}

/// Whether a name is used to call or introduce someone: "Hello, Ada!" or "I am Ada."
pub(super) fn is_the_name_itself(before: &str, after: &str) -> bool {
    let previous = last_word(before);
    let stands_alone = first_word(after).is_empty() && after != " ";
    stands_alone
        && (previous.is_empty()
            || ["am", "i'm", "i’m", "called", "me"].contains(&previous.as_str()))
}

/// Whether a name ends a sentence as "stranger" does in "I saw that, stranger."
pub(super) fn is_called_to(before: &str, after: &str) -> bool {
    before.ends_with(", ") && after.starts_with(['.', '!', '?'])
}

/// Whether some words end the clause that they start in.
pub(super) fn ends_clause(words: &str) -> bool {
    let is_opener = |word: &str| word != "and" && CLAUSE_OPENERS.contains(&word);
    words.contains(['.', ',', ':', ';', '!', '?']) || words.split(' ').any(is_opener)
}

/// Who the subject is, where a verb written for a name does not suit it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Person {
    I,
    Plural,
}

impl Person {
    pub fn of(pronoun: &str) -> Option<Self> {
        match pronoun.to_lowercase().as_str() {
            "i" => Some(Self::I),
            "you" | "they" | "we" => Some(Self::Plural),
            _ => None,
        }
    }

    fn irregular(self, verb: &str) -> Option<&'static str> {
        Some(match (verb, self) {
            ("is", Self::I) => "am",
            ("is", _) => "are",
            ("isn't", Self::I) => "am not",
            ("isn't", _) => "aren't",
            ("was", Self::I) => "was",
            ("was", _) => "were",
            ("wasn't", Self::Plural) => "weren't",
            ("has", _) => "have",
            ("hasn't", _) => "haven't",
            ("doesn't", _) => "don't",
            _ => return None,
        })
    }

    fn verb(self, verb: &str) -> String {
        let ends = |endings: &[&str]| endings.iter().any(|ending| verb.ends_with(ending));
        match self.irregular(verb) {
            Some(irregular) => irregular.to_owned(),
            None if NOT_VERBS.contains(&verb) || ends(&["ss"]) => verb.to_owned(),
            None if verb.len() > 4 && ends(&["ies"]) => format!("{}y", &verb[..verb.len() - 3]),
            None if ends(&["sses", "shes", "ches", "xes", "zzes", "oes"]) => {
                verb[..verb.len() - 2].to_owned()
            }
            None => verb.strip_suffix('s').unwrap_or(verb).to_owned(),
        }
    }

    /// The words that follow the subject, with its verb made to agree. Gives nothing if the verb
    /// is yet to come.
    pub fn agree(self, words: &str) -> Option<String> {
        if let Some(rest) = after_apostrophe(words) {
            let has = ["been", "got", "gone"].contains(&first_word(rest));
            return Some(format!(
                "{}{rest}",
                if has {
                    "'ve"
                } else if self == Self::I {
                    "'m"
                } else {
                    "'re"
                }
            ));
        }
        let mut rest = words.trim_start();
        loop {
            let word = first_word(rest);
            let is_adverb = ADVERBS.contains(&word) || word.ends_with("ly");
            if rest.is_empty() {
                return None;
            } else if is_adverb {
                rest = rest[word.len()..].trim_start();
            } else {
                let before = &words[..words.len() - rest.len()];
                return Some(format!("{before}{}{}", self.verb(word), &rest[word.len()..]));
            }
        }
    }

    /// Later verbs of the same subject, as in "robbed Gil, was caught and is in jail".
    pub fn agree_later(self, words: &str) -> String {
        let (mut follows_joint, mut has_ended) = (false, false);
        let agreeing = words.split(' ').map(|word| {
            let agreed = self.irregular(word).filter(|_| follows_joint && !has_ended);
            follows_joint = word.ends_with(',') || word == "and" || word == "but";
            has_ended |= word.ends_with(['.', ':', '!', '?']);
            agreed.unwrap_or(word)
        });
        agreeing.collect::<Vec<_>>().join(" ")
    }
}

/// By its sound: "an hour" and "a unicorn".
pub(super) fn starts_with_vowel(words: &str) -> bool {
    let words = words.to_lowercase();
    let starts = |starts: &[&str]| starts.iter().any(|start| words.starts_with(start));
    let sounds_as_consonant =
        starts(&["eu", "ewe", "once", "one ", "one-", "uni", "uri", "use", "usu", "ut"]);
    starts(&["heir", "honest", "honor", "honour", "hour", "unid", "unim", "unin", "utt"])
        || (starts(&["a", "e", "i", "o", "u"]) && !sounds_as_consonant)
}

pub(super) fn has_article(name: &str) -> bool {
    ["the ", "a ", "an ", "some "].iter().any(|article| name.starts_with(article))
}
