//! Writes phrases out, and remembers who has been named so that nobody is named twice.

use super::cases::Cases;
use super::english::{self, Case, Person};
use super::{names, variants};
use crate::rules::{
    Argument, Branch, EngineLine, EntityId, Hole, Language, LineId, Part, Phrase, TypeId,
    format_number,
};
use crate::world::World;

/// Lines may use each other's words many times over, so one phrase's parts are counted. Past
/// either bound its words end in `…`.
const MOST_PARTS: usize = 100_000;
const MOST_DEPTH: usize = 160;

/// In a spoken line these holes can only be the two who talk, so their author meant the name.
const NAMED_ON_PURPOSE: [&str; 3] = ["self", "player", "listener"];

/// A passage of one or more sentences. It names each person once, and then uses their pronoun.
#[derive(Clone)]
pub struct Wording<'a> {
    world: &'a World,
    speaker: EntityId,
    listener: EntityId,
    /// In order of first mention.
    named: Vec<EntityId>,
    clause: Clause,
    /// The shape that a name takes in the form that is being written, if it has one.
    declined: Option<(EntityId, &'a str)>,
    text: String,
    /// Whether the next word begins a sentence.
    needs_capital: bool,
    /// Whether something has just come to nothing, and may leave a space too many.
    has_gap: bool,
    parts_written: usize,
    depth: usize,
}

/// What English needs to know of the clause that is being written.
#[derive(Clone, Copy, Default)]
struct Clause {
    subject: EntityId,
    latest: EntityId,
    latest_case: Case,
    /// Whether the subject is the latest person mentioned, and its clause goes on.
    is_reflexive: bool,
    /// The subject, if it is a pronoun that verbs must agree with.
    person: Option<Person>,
    awaits_verb: bool,
    /// Whether a pronoun has taken the place of the "'s" that comes next.
    drops_apostrophe: bool,
}

/// The line that is being written.
#[derive(Clone, Copy)]
struct Line<'a> {
    id: LineId,
    arguments: &'a [Argument],
    language: &'a Language,
    /// How often these words have been said before.
    turn: usize,
    /// A form says for itself when it wants a pronoun.
    is_form: bool,
    is_translated: bool,
}

impl<'a> Wording<'a> {
    pub(super) fn new(world: &'a World) -> Self {
        Self {
            world,
            speaker: EntityId::NOBODY,
            listener: EntityId::NOBODY,
            named: Vec::new(),
            clause: Clause::default(),
            declined: None,
            text: String::new(),
            needs_capital: false,
            has_gap: false,
            parts_written: 0,
            depth: 0,
        }
    }

    /// Makes one "I" and another "you". Either may be nobody.
    pub fn between(self, speaker: EntityId, listener: EntityId) -> Self {
        Self { speaker, listener, ..self }
    }

    /// Has all but these be named again when they next come up.
    pub fn forget_all_but(&mut self, kept: &[EntityId]) {
        self.named.retain(|id| kept.contains(id));
    }

    /// A phrase in words, as it would stand inside a sentence.
    pub fn words(&mut self, phrase: &Phrase) -> String {
        (self.clause, self.has_gap, self.parts_written) = (Clause::default(), false, 0);
        self.phrase(phrase, "");
        self.close_gap("");
        if self.parts_written > MOST_PARTS {
            self.text.push('…');
        }
        self.needs_capital = false;
        std::mem::take(&mut self.text)
    }

    /// A phrase in words, starting with a capital.
    pub fn sentence(&mut self, phrase: &Phrase) -> String {
        self.needs_capital = true;
        self.words(phrase)
    }

    /// `after` is always the words that come next, as far as they are known.
    fn phrase(&mut self, phrase: &Phrase, after: &str) {
        if phrase.is_verbatim() {
            for argument in &phrase.arguments {
                self.plainly(argument, "");
            }
            return;
        }
        let turn = phrase.saying.saturating_sub(1) as usize;
        self.line(phrase.line, &phrase.arguments, turn, None, after);
    }

    /// A form that is `within` a line keeps to that line's language, as far as it can.
    fn line(
        &mut self,
        id: LineId,
        arguments: &[Argument],
        turn: usize,
        within: Option<Line>,
        after: &str,
    ) {
        let World { rules, translation, .. } = self.world;
        let translated = translation.line(id).filter(|_| within.is_none_or(|it| it.is_translated));
        let is_form = within.is_some();
        let own = rules.line_parts(id);
        let (parts, language, is_translated) = match (translated, within) {
            (Some(parts), _) => (parts, &translation.language, true),
            // A form with no words of its own needs no translating.
            (None, Some(outer)) if !Part::have_letters(own) => {
                (own, outer.language, outer.is_translated)
            }
            (None, _) => (own, &rules.grammar.language, false),
        };
        self.parts(parts, Line { id, arguments, language, turn, is_form, is_translated }, after);
    }

    fn parts(&mut self, parts: &[Part], line: Line, after: &str) {
        self.depth += 1;
        for (position, part) in parts.iter().enumerate() {
            self.parts_written += if self.depth > MOST_DEPTH { MOST_PARTS } else { 1 };
            if self.parts_written > MOST_PARTS {
                break;
            }
            let after = match parts.get(position + 1) {
                Some(Part::Words(words)) => words,
                Some(_) => "",
                None => after,
            };
            let length = self.text.len();
            self.part(part, position, line, after);
            self.has_gap |= self.text.len() == length && !matches!(part, Part::Words(_));
        }
        self.depth -= 1;
    }

    fn part(&mut self, part: &Part, position: usize, line: Line, after: &str) {
        match part {
            Part::Words(words) => self.own_words(words, line),
            Part::Hole(index, written) => match line.arguments.get(*index) {
                Some(&Argument::Entity(id)) if line.language.is_english() && !line.is_form => {
                    self.mention(id, written, line, after);
                }
                Some(Argument::Words(words)) if line.language.is_english() && !line.is_form => {
                    self.ready_made(words, line, after);
                }
                Some(argument) => self.plainly(argument, after),
                None => {}
            },
            Part::Form(name, holes) => self.form(name, holes, line, after),
            Part::Choice((index, _), branches) => {
                let Some(argument) = line.arguments.get(*index) else { return };
                let cases = Cases {
                    world: self.world,
                    speaker: self.speaker,
                    listener: self.listener,
                    named: &self.named,
                    arguments: line.arguments,
                    language: line.language,
                };
                let fits = |it: &&Branch| it.keys.iter().any(|key| cases.fits(argument, key));
                if let Some(branch) = branches.iter().find(fits) {
                    self.parts(&branch.parts, line, after);
                }
            }
            Part::Variants(order, branches) => {
                let (key, speaker) =
                    (self.world.rules.key_of_line(line.id), self.world.key(self.speaker));
                let deck = format!("{key}/{position}/{speaker}");
                let picked =
                    variants::pick(*order, branches.len(), line.turn, self.world.seed, &deck);
                if let Some((variant, turn)) = picked {
                    self.parts(&branches[variant].parts, Line { turn, ..line }, after);
                }
            }
            Part::List(branches) => self.list(branches, line, after),
        }
    }

    /// The line's own words, which are bent to suit a pronoun before them.
    fn own_words(&mut self, words: &str, line: Line) {
        if !line.language.is_english() || line.is_form {
            return self.write(words);
        }
        let clause = &mut self.clause;
        let dropped = english::after_apostrophe(words).filter(|_| clause.drops_apostrophe);
        let words = dropped.unwrap_or(words);
        clause.drops_apostrophe = false;
        clause.is_reflexive &= !english::ends_clause(words);
        let Some(person) = clause.person else { return self.write(words) };
        let agreed = clause.awaits_verb.then(|| person.agree(words)).flatten();
        clause.awaits_verb &= agreed.is_none();
        clause.person.take_if(|_| words.contains(['.', ':', '!', '?']));
        self.write(&person.agree_later(agreed.as_deref().unwrap_or(words)));
    }

    /// Words that come whole, as an explanation does, may name the line's people or their neighbours.
    fn ready_made(&mut self, words: &str, line: Line, after: &str) {
        let world = self.world;
        let Some(&first) = self.named.first().filter(|_| words.contains(' ')) else {
            return self.write(words);
        };
        let neighbours = world.in_settlement(TypeId::CHARACTER, world.position(first));
        let people =
            self.named.iter().chain(neighbours).filter(|&&id| world.is_or_was_character(id));
        let found = names::find(words, people.map(|&id| (id, world.name(id))));
        let mut written = 0;
        for (position, (span, id)) in found.iter().enumerate() {
            let next = found.get(position + 1).map_or(words.len(), |(span, _)| span.start);
            self.write(&words[written..span.start]);
            let following = &words[span.end..next];
            self.mention(*id, "", line, if following.is_empty() { after } else { following });
            self.own_words(following, line);
            written = next;
        }
        self.write(&words[written..]);
    }

    fn write(&mut self, words: &str) {
        if words.is_empty() {
            return;
        }
        let words = self.close_gap(words);
        let start = self.text.len();
        self.text.push_str(words);
        // The capital comes after any opening marks, as in "¿Qué".
        let is_mark = |c: char| c.is_whitespace() || "\"'“„«‹‘¿¡".contains(c);
        if self.needs_capital
            && let Some((offset, first)) = words.char_indices().find(|(_, c)| !is_mark(*c))
        {
            let at = start + offset;
            self.text.replace_range(at..at + first.len_utf8(), &first.to_uppercase().to_string());
            self.needs_capital = false;
        }
    }

    /// Takes away the space that words which came to nothing have left.
    fn close_gap<'w>(&mut self, words: &'w str) -> &'w str {
        if !std::mem::take(&mut self.has_gap) {
            return words;
        }
        if self.text.is_empty() || self.needs_capital && words.starts_with(' ') {
            return words.trim_start();
        }
        if self.text.ends_with(' ') && words.chars().next().is_none_or(|c| " .,;:!?)".contains(c)) {
            self.text.pop();
        }
        words
    }

    fn plainly(&mut self, argument: &Argument, after: &str) {
        match argument {
            Argument::Number(value) => self.write(&format_number(*value)),
            Argument::Words(words) => self.write(words),
            Argument::Phrase(inner) => {
                self.start_sentence_after_stop();
                self.phrase(inner, after);
            }
            Argument::Noun(id) => self.write(self.world.noun(*id)),
            Argument::Entity(id) => self.name(*id),
        }
    }

    fn name(&mut self, id: EntityId) {
        let declined = self.declined.filter(|(of, _)| *of == id).map(|(_, words)| words);
        self.call(id, declined.unwrap_or(self.world.name(id)));
    }

    fn call(&mut self, id: EntityId, name: &str) {
        if id == EntityId::NOBODY {
            return self.phrase(&EngineLine::Nobody.with([]), "");
        }
        if !self.exists(id) {
            return self.phrase(&EngineLine::Someone.with([]), "");
        }
        if !self.named.contains(&id) {
            self.named.push(id);
        }
        self.write(name);
    }

    fn exists(&self, id: EntityId) -> bool {
        !self.world.key(id).is_empty()
    }

    fn is_talking(&self, id: EntityId) -> bool {
        id != EntityId::NOBODY && (id == self.speaker || id == self.listener)
    }

    /// A plain hole in an English line, which takes whichever of a name and a pronoun suits.
    fn mention(&mut self, id: EntityId, written: &str, line: Line, after: &str) {
        let case = english::case(&self.text, after, self.clause.latest_case);
        let is_person = self.world.is_or_was_character(id);
        let takes_pronoun = match self.is_talking(id) {
            true => {
                !NAMED_ON_PURPOSE.contains(&written)
                    && !english::is_the_name_itself(&self.text, after)
            }
            false => is_person && self.named.contains(&id) && !self.keeps_name(id),
        };
        if !takes_pronoun {
            let is_called_to = self.speaker != EntityId::NOBODY
                && is_person
                && english::is_called_to(&self.text, after);
            let name = self.world.name(id);
            self.call(id, name.strip_prefix("the ").filter(|_| is_called_to).unwrap_or(name));
            if is_person || case == Case::Subject {
                self.note_mention(id, case, None);
            }
            return;
        }
        let form = match case {
            Case::Object if self.clause.is_reflexive && self.clause.subject == id => "themself",
            Case::Object => "them",
            Case::Subject => "they",
            Case::Possessive => "their",
            Case::Owner => "theirs",
        };
        match self.former_or_latter(id, case).filter(|_| form != "themself") {
            Some(line) => {
                self.start_sentence_after_stop();
                self.phrase(&line.with([]), "");
                self.note_mention(id, case, None);
            }
            None => {
                self.declared_form(form, &id.into(), line, after);
                self.clause.drops_apostrophe = matches!(case, Case::Possessive | Case::Owner);
            }
        }
    }

    fn note_mention(&mut self, id: EntityId, case: Case, person: Option<Person>) {
        let clause = &mut self.clause;
        if case == Case::Subject {
            (clause.subject, clause.person, clause.awaits_verb) = (id, person, true);
        }
        clause.is_reflexive =
            case == Case::Subject || (clause.is_reflexive && clause.subject == id);
        (clause.latest, clause.latest_case) = (id, case);
    }

    /// What to say where a pronoun could as well mean the other of two people.
    fn former_or_latter(&self, id: EntityId, case: Case) -> Option<EngineLine> {
        let (&[first, second], false) = (&self.third_persons()[..], self.is_talking(id)) else {
            return None;
        };
        let (other, line) =
            if id == first { (second, EngineLine::Former) } else { (first, EngineLine::Latter) };
        self.could_be_taken_for(id, other, case).then_some(line)
    }

    /// "They" is also the pronoun of all who were given none, and could be both people at once.
    /// So beside another "they", the name is said again.
    fn keeps_name(&self, id: EntityId) -> bool {
        let is_they = |id| self.world.pronoun(id) == "they";
        let is_reflexive = self.clause.is_reflexive && self.clause.subject == id;
        let is_another = |&other: &EntityId| other != id && is_they(other);
        is_they(id) && !is_reflexive && self.third_persons().iter().any(is_another)
    }

    fn third_persons(&self) -> Vec<EntityId> {
        let is_third = |it: &EntityId| self.world.is_or_was_character(*it) && !self.is_talking(*it);
        self.named.iter().copied().filter(is_third).collect()
    }

    fn could_be_taken_for(&self, id: EntityId, other: EntityId, case: Case) -> bool {
        // As an object, either of these would be "herself".
        let is_ruled_out =
            case == Case::Object && [self.clause.subject, self.clause.latest].contains(&other);
        let is_carried_on =
            case != Case::Object && [self.clause.subject, self.clause.latest] == [id; 2];
        self.world.pronoun(other) == self.world.pronoun(id) && !is_ruled_out && !is_carried_on
    }

    fn start_sentence_after_stop(&mut self) {
        let before = self.text.strip_suffix(' ').unwrap_or_default();
        if before.ends_with(['.', '!', '?']) && !before.ends_with("..") {
            self.needs_capital = true;
        }
    }

    fn form(&mut self, name: &str, holes: &[Hole], line: Line, after: &str) {
        let given: Vec<_> =
            holes.iter().filter_map(|(index, _)| line.arguments.get(*index)).collect();
        match (name, &given[..]) {
            (_, [this]) if self.world.rules.grammar.form(name).is_some() => {
                self.declared_form(name, this, line, after);
            }
            ("quote", [said, Argument::Entity(speaker), Argument::Entity(listener)]) => {
                let outside = (self.speaker, self.listener, self.clause);
                (self.speaker, self.listener, self.clause) =
                    (*speaker, *listener, Clause::default());
                self.needs_capital = true;
                self.plainly(said, after);
                (self.speaker, self.listener, self.clause) = outside;
                self.clause.person = None;
            }
            ("counted", [Argument::Noun(good), number]) => {
                let World { rules, translation, .. } = self.world;
                // A translation that has only the noun is better than the other language's word.
                let is_in_language = |line: &LineId| {
                    translation.line(*line).is_some() || translation.noun(*good).is_none()
                };
                match rules.grammar.counted(*good).filter(is_in_language) {
                    Some(counted) => self.line(
                        counted,
                        &[(*number).clone()],
                        line.turn,
                        Some(Line { is_translated: true, ..line }),
                        after,
                    ),
                    None => self.write(self.world.noun(*good)),
                }
            }
            (_, [this, ..]) => self.plainly(this, after),
            (_, []) => {}
        }
    }

    fn declared_form(&mut self, name: &str, this: &Argument, line: Line, after: &str) {
        let Some(form) = self.world.rules.grammar.form(name) else { return };
        self.start_sentence_after_stop();
        let start = self.text.len();
        let outside = self.declined;
        if let &Argument::Entity(id) = this {
            self.declined = self.world.name_in_form(id, form).map(|it| (id, it)).or(outside);
        }
        self.line(form, std::slice::from_ref(this), 0, Some(line), after);
        self.declined = outside;
        let (&Argument::Entity(id), true) = (this, line.language.is_english()) else { return };
        match name {
            "they" | "subject" => {
                let person = Person::of(self.text.get(start..).unwrap_or_default().trim());
                self.note_mention(id, Case::Subject, person);
            }
            "them" | "themself" | "object" => self.note_mention(id, Case::Object, None),
            "their" | "theirs" | "possessive" => self.note_mention(id, Case::Possessive, None),
            _ => {}
        }
    }

    /// Leaves out what comes to nothing, or to nobody.
    fn list(&mut self, branches: &[Branch], line: Line, after: &str) {
        let is_nobody = |branch: &Branch| {
            matches!(&branch.parts[..], [Part::Hole(index, _)]
                if line.arguments.get(*index) == Some(&EntityId::NOBODY.into()))
        };
        let (before, needs_capital) = (self.text.clone(), std::mem::take(&mut self.needs_capital));
        let mut items = Vec::new();
        for branch in branches.iter().filter(|branch| !is_nobody(branch)) {
            // Each is worded as if it stood alone, so that all take the same case.
            self.parts(&branch.parts, line, after);
            self.close_gap("");
            let item = self.text.get(before.len()..).unwrap_or_default().trim();
            items.extend((!item.is_empty()).then(|| Argument::Words(item.to_owned())));
            self.text.clone_from(&before);
        }
        self.needs_capital = needs_capital;
        let person = self.clause.person.take();
        if let Some(list) = Argument::list(&items) {
            self.plainly(&list, after);
        }
        self.clause.person = person.filter(|_| items.len() == 1);
    }
}
