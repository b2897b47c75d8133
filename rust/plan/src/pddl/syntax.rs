//! From bytes to a tree of lists and lower-case words, each with its position.

use encoding_rs::UTF_8;
use unicode_normalization::UnicodeNormalization;

use super::{MOST_PDDL_BYTES, Mistake, Position, Reading};

const MOST_NESTING: usize = 64;
const LONGEST_WORD: usize = 256;

pub struct Node {
    pub at: Position,
    pub shape: Shape,
}

pub enum Shape {
    Word(String),
    List(Vec<Node>),
}

/// A list that starts with a word.
#[derive(Clone, Copy)]
pub struct Form<'tree> {
    /// The position of the first word.
    pub at: Position,
    pub head: &'tree str,
    pub rest: &'tree [Node],
}

impl Node {
    pub fn as_word(&self) -> Option<&str> {
        match &self.shape {
            Shape::Word(word) => Some(word),
            Shape::List(_) => None,
        }
    }

    pub fn is_empty_list(&self) -> bool {
        matches!(&self.shape, Shape::List(items) if items.is_empty())
    }

    pub fn word(&self, wanted: &str) -> Reading<&str> {
        self.as_word().ok_or_else(|| self.expected(wanted))
    }

    /// A word that may be declared as the name of something.
    pub fn name(&self, wanted: &str) -> Reading<&str> {
        let name = self.as_word().filter(|word| word.starts_with(char::is_alphanumeric));
        name.ok_or_else(|| self.expected(wanted))
    }

    pub fn list(&self, wanted: &str) -> Reading<&[Node]> {
        match &self.shape {
            Shape::List(items) => Ok(items),
            Shape::Word(_) => Err(self.expected(wanted)),
        }
    }

    pub fn form(&self, wanted: &str) -> Reading<Form<'_>> {
        let (first, rest) =
            self.list(wanted)?.split_first().ok_or_else(|| self.expected(wanted))?;
        let head = first.as_word().ok_or_else(|| self.expected(wanted))?;
        Ok(Form { at: first.at, head, rest })
    }

    /// A function with its arguments. One that takes none may go without brackets.
    pub fn function(&self, wanted: &str) -> Reading<Form<'_>> {
        match self.as_word() {
            Some(head) if head.starts_with(char::is_alphabetic) => {
                Ok(Form { at: self.at, head, rest: &[] })
            }
            _ => self.form(wanted),
        }
    }

    pub fn expected(&self, wanted: &str) -> Mistake {
        let found = match &self.shape {
            Shape::Word(word) => word.clone(),
            Shape::List(items) => match items.first() {
                Some(first) => format!("({} ...)", first.as_word().unwrap_or("(...)")),
                None => "()".into(),
            },
        };
        self.at.mistake(format!("expected {wanted}, but found `{found}`"))
    }
}

impl<'tree> Form<'tree> {
    /// What follows the first word, if that is as many items as in the example.
    pub fn exactly<const N: usize>(self, example: &str) -> Reading<&'tree [Node; N]> {
        let advice = || self.at.mistake(format!("`{}` is written like `{example}`", self.head));
        self.rest.try_into().map_err(|_| advice())
    }
}

/// Reads the one list that a file holds.
pub fn parse(bytes: &[u8]) -> Reading<Node> {
    if bytes.len() > MOST_PDDL_BYTES {
        let limit = MOST_PDDL_BYTES >> 20;
        return Err(Position::START.mistake(format!("the file is over the limit of {limit} MiB")));
    }
    let mut open: Vec<(Position, Vec<Node>)> = Vec::new();
    let mut items = Vec::new();
    // This heeds a byte-order mark. Undecodable bytes pass, since they do no harm in a comment.
    let (source, ..) = UTF_8.decode(bytes);
    for (line, text) in (1..).zip(source.replace("\r\n", "\n").split(['\n', '\r'])) {
        let code = text.split(';').next().unwrap_or_default();
        let mut letters = (1..).zip(code.chars()).peekable();
        while let Some((column, letter)) = letters.next() {
            let at = Position { line, column };
            match letter {
                _ if is_blank(letter) => {}
                '(' if open.len() == MOST_NESTING => {
                    let message = format!("lists nest deeper than the limit of {MOST_NESTING}");
                    return Err(at.mistake(message));
                }
                '(' => open.push((at, std::mem::take(&mut items))),
                ')' => {
                    let stray =
                        || at.mistake("this `)` closes nothing; remove it or an earlier one");
                    let (at, outer) = open.pop().ok_or_else(stray)?;
                    let shape = Shape::List(std::mem::replace(&mut items, outer));
                    items.push(Node { at, shape });
                }
                // No name starts with a dash, so `?x -block` is `?x - block`.
                '-' if letters.peek().is_some_and(|(_, next)| next.is_alphabetic()) => {
                    items.push(Node { at, shape: Shape::Word("-".into()) });
                }
                _ => {
                    let mut word = String::from(letter);
                    let continues =
                        |(_, next): &(u32, char)| !is_blank(*next) && !"()?".contains(*next);
                    word.extend(
                        std::iter::from_fn(|| letters.next_if(continues)).map(|(_, next)| next),
                    );
                    items.push(Node { at, shape: Shape::Word(checked(&word, at)?) });
                }
            }
        }
    }
    if let Some((at, _)) = open.last() {
        return Err(at.mistake("this `(` is never closed; add a `)` to it or to a list inside it"));
    }
    // Files of PDDL 1.2 were also Lisp, and named their package first.
    let is_package = |node: &Node| node.form("").is_ok_and(|form| form.head == "in-package");
    let mut items = items.into_iter().skip_while(is_package);
    let empty = || Position::START.mistake("the file holds no PDDL; expected `(define ...)`");
    let tree = items.next().ok_or_else(empty)?;
    tree.list("`(define ...)`")?;
    match items.next() {
        Some(extra) => Err(extra
            .at
            .mistake("this lies outside `(define ...)`; look for an extra `)` before it")),
        None => Ok(tree),
    }
}

/// White space, a comma, a stray byte order mark, or the mark that DOS left at the end of a file.
fn is_blank(letter: char) -> bool {
    letter.is_whitespace() || matches!(letter, ',' | '\u{feff}' | '\u{1a}')
}

fn checked(word: &str, at: Position) -> Reading<String> {
    if let Some(control) = word.chars().find(|&letter| letter.is_control() && letter != '\0') {
        let code = control as u32;
        return Err(at.mistake(format!("this holds the control character U+{code:04X}; remove it")));
    }
    if word.contains(['\0', char::REPLACEMENT_CHARACTER]) {
        return Err(at.mistake("this is not readable text; save the file as UTF-8"));
    }
    if word.chars().count() > LONGEST_WORD {
        return Err(at.mistake(format!("this word is over the limit of {LONGEST_WORD} characters")));
    }
    Ok(word.to_lowercase().nfc().collect())
}
