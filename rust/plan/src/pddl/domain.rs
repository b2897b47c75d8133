//! A domain file, and the frame of sections that it shares with a problem file.

use super::action::{self, Schema};
use super::syntax::{Form, Node};
use super::unsupported::{check_requirements, refusal, stranger};
use super::vocabulary::{Names, Vocabulary, typed_list};
use super::{Reading, together};

const SECTIONS: [&str; 6] =
    [":requirements", ":types", ":constants", ":predicates", ":functions", ":action"];

pub struct Domain {
    pub name: String,
    pub vocabulary: Vocabulary,
    pub actions: Names<Schema>,
}

pub fn read(tree: &Node) -> Reading<Domain> {
    let file = Definition::read(tree, "domain", &SECTIONS)?;
    let mut vocabulary = Vocabulary::new(file.contents(":types"))?;
    vocabulary.declare_objects(file.contents(":constants"))?;
    together(file.contents(":predicates").iter().map(|node| {
        let form = node.form("a predicate such as `(at ?x ?y)`")?;
        let parameters = vocabulary.placeholders(form.rest)?;
        vocabulary.predicates.declare(form.at, form.head, parameters).map(drop)
    }))?;
    for (node, types) in typed_list(file.contents(":functions"))? {
        let form = node.function("a function such as `(total-cost)`")?;
        if let Some(kind) = types.iter().find(|kind| kind.as_word() != Some("number")) {
            return Err(refusal(kind.at, "a function that is not a `number`", ":object-fluents"));
        }
        let parameters = vocabulary.placeholders(form.rest)?;
        vocabulary.functions.declare(form.at, form.head, parameters)?;
    }
    let mut actions = Names::new("action");
    together(file.sections.iter().filter(|form| form.head == ":action").map(|form| {
        let nameless = || form.at.mistake("a name must follow `:action`");
        let (node, body) = form.rest.split_first().ok_or_else(nameless)?;
        let name = node.name("the action's name")?;
        actions.declare(node.at, name, action::read(node.at, body, &vocabulary)?).map(drop)
    }))?;
    Ok(Domain { name: file.name.into(), vocabulary, actions })
}

/// `(define (KIND NAME) SECTION ...)`, with its sections in any order.
pub struct Definition<'tree> {
    name: &'tree str,
    sections: Vec<Form<'tree>>,
}

impl<'tree> Definition<'tree> {
    pub fn read(tree: &'tree Node, kind: &str, known: &[&str]) -> Reading<Self> {
        let example = format!("({kind} NAME)");
        let wanted = format!("`(define {example} ...)`");
        let define = tree.form(&wanted)?;
        let ("define", [title, sections @ ..]) = (define.head, define.rest) else {
            return Err(tree.expected(&wanted));
        };
        let wanted = format!("`{example}`");
        let header = title.form(&wanted)?;
        if header.head != kind {
            let mut mistake = title.expected(&wanted);
            mistake.message += "; the domain file comes first, and then the problem file";
            return Err(mistake);
        }
        let name = header.exactly::<1>(&example)?[0].name("a name")?;
        let mut file = Self { name, sections: Vec::new() };
        for node in sections {
            let form = node.form("a section such as `(:requirements ...)`")?;
            if !known.contains(&form.head) {
                return Err(stranger(form, "section", known.iter().copied()));
            }
            if form.head != ":action" && file.section(form.head).is_some() {
                return Err(form
                    .at
                    .mistake(format!("`{}` is given twice; merge the two", form.head)));
            }
            if form.head == ":requirements" {
                check_requirements(form.rest)?;
            }
            file.sections.push(form);
        }
        Ok(file)
    }

    pub fn section(&self, head: &str) -> Option<Form<'tree>> {
        self.sections.iter().find(|form| form.head == head).copied()
    }

    /// What a section holds. One that is left out holds nothing.
    pub fn contents(&self, head: &str) -> &'tree [Node] {
        self.section(head).map_or(&[], |form| form.rest)
    }
}
