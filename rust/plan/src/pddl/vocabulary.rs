//! What a domain and a problem declare: types, objects, predicates and functions.

use std::ops::Index;

use rustc_hash::FxHashMap;

use super::syntax::Node;
use super::{Mistake, Position, Reading};

const MOST_TYPES: usize = 1000;
const MOST_PARAMETERS: usize = 32;
/// The most choices that a message lists.
const MOST_LISTED: usize = 12;

/// The type of everything.
const OBJECT: usize = 0;

/// One type, or the several of an `either`.
pub type Either = Vec<usize>;

/// Things of one kind, numbered in the order of declaration.
pub struct Names<T> {
    noun: &'static str,
    numbers: FxHashMap<String, usize>,
    entries: Vec<(String, T)>,
}

impl<T> Names<T> {
    pub fn new(noun: &'static str) -> Self {
        Self { noun, numbers: FxHashMap::default(), entries: Vec::new() }
    }

    pub fn declare(&mut self, at: Position, name: &str, meaning: T) -> Reading<usize> {
        if self.numbers.insert(name.into(), self.count()).is_some() {
            let noun = self.noun;
            return Err(
                at.mistake(format!("the {noun} `{name}` is declared twice; rename or remove one"))
            );
        }
        Ok(self.push(name, meaning))
    }

    fn push(&mut self, name: &str, meaning: T) -> usize {
        self.entries.push((name.into(), meaning));
        self.count() - 1
    }

    pub fn number(&self, name: &str) -> Option<usize> {
        self.numbers.get(name).copied()
    }

    pub fn find(&self, at: Position, name: &str) -> Reading<usize> {
        self.number(name).ok_or_else(|| unknown(at, self.noun, name, self.names()))
    }

    pub fn name(&self, number: usize) -> &str {
        &self.entries[number].0
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.entries.iter().map(|(name, _)| name.as_str())
    }

    pub fn noun(&self) -> &'static str {
        self.noun
    }

    pub fn count(&self) -> usize {
        self.entries.len()
    }
}

impl<T> Index<usize> for Names<T> {
    type Output = T;

    fn index(&self, number: usize) -> &T {
        &self.entries[number].1
    }
}

/// Reports a name that means nothing, with the one that was probably meant.
pub fn unknown<'a>(
    at: Position,
    noun: &str,
    name: &str,
    choices: impl Iterator<Item = &'a str>,
) -> Mistake {
    let choices: Vec<_> = choices.collect();
    let distances = choices.iter().map(|choice| (strsim::osa_distance(name, choice), choice));
    let advice = match distances.min_by_key(|(distance, _)| *distance) {
        Some((distance, nearest)) if distance <= name.len().div_ceil(3) => {
            format!("did you mean `{nearest}`?")
        }
        Some(_) if choices.len() <= MOST_LISTED => {
            format!("the choices are `{}`", choices.join("`, `"))
        }
        _ => "declare it first".into(),
    };
    at.mistake(format!("unknown {noun} `{name}`; {advice}"))
}

pub struct Vocabulary {
    /// For each type, every type above it, sorted. `object` is left out.
    types: Names<Vec<usize>>,
    pub objects: Names<Either>,
    pub predicates: Names<Names<Either>>,
    pub functions: Names<Names<Either>>,
}

impl Vocabulary {
    /// Starts from the contents of `(:types ...)`. Naming a type as a parent declares it too.
    pub fn new(declarations: &[Node]) -> Reading<Self> {
        let mut types: Names<Vec<usize>> = Names::new("type");
        types.declare(Position::START, "object", Vec::new())?;
        for (node, parents) in typed_list(declarations)? {
            let child = mention_type(&mut types, node)?;
            for parent in parents {
                let parent = mention_type(&mut types, parent)?;
                if parent == OBJECT || types[child].contains(&parent) {
                    continue;
                }
                if child == OBJECT || child == parent || types[parent].contains(&child) {
                    let name = types.name(child);
                    return Err(node.at.mistake(format!(
                        "the type `{name}` would be a kind of itself; give it another parent"
                    )));
                }
                let gained = [&types[parent][..], &[parent]].concat();
                for (number, (_, above)) in types.entries.iter_mut().enumerate() {
                    if number == child || above.binary_search(&child).is_ok() {
                        above.extend(&gained);
                        above.sort();
                        above.dedup();
                    }
                }
            }
        }
        Ok(Self {
            types,
            objects: Names::new("object"),
            predicates: Names::new("predicate"),
            functions: Names::new("function"),
        })
    }

    pub fn declare_objects(&mut self, declarations: &[Node]) -> Reading<()> {
        for (node, types) in typed_list(declarations)? {
            let (name, types) = (node.name("an object's name")?, self.either(types)?);
            // Problems often repeat their domain's constants.
            if self.objects.number(name).is_none_or(|known| self.objects[known] != types) {
                self.objects.declare(node.at, name, types)?;
            }
        }
        Ok(())
    }

    /// An action's parameters.
    pub fn parameters(&self, declarations: &[Node]) -> Reading<Names<Either>> {
        self.variables(declarations, Names::declare)
    }

    /// Those of a predicate or function. Nothing refers to their names, so one may repeat.
    pub fn placeholders(&self, declarations: &[Node]) -> Reading<Names<Either>> {
        self.variables(declarations, |names, _, name, types| Ok(names.push(name, types)))
    }

    fn variables(
        &self,
        declarations: &[Node],
        add: impl Fn(&mut Names<Either>, Position, &str, Either) -> Reading<usize>,
    ) -> Reading<Names<Either>> {
        let mut parameters = Names::new("parameter");
        for (node, types) in typed_list(declarations)? {
            let name = node.as_word().filter(|word| word.starts_with('?') && word.len() > 1);
            let name = name.ok_or_else(|| node.expected("a parameter such as `?x`"))?;
            if add(&mut parameters, node.at, name, self.either(types)?)? == MOST_PARAMETERS {
                return Err(node
                    .at
                    .mistake(format!("this passes the limit of {MOST_PARAMETERS} parameters")));
            }
        }
        Ok(parameters)
    }

    /// Whether an object of these types may stand where one of the others is wanted.
    pub fn fits(&self, types: &[usize], wanted: &[usize]) -> bool {
        let is_a =
            |kind: usize, other| kind == other || self.types[kind].binary_search(&other).is_ok();
        wanted.iter().any(|&other| other == OBJECT || types.iter().any(|&kind| is_a(kind, other)))
    }

    /// Whether some object could fit both.
    pub fn overlap(&self, left: &[usize], right: &[usize]) -> bool {
        let fits_both = |types: &[usize]| self.fits(types, left) && self.fits(types, right);
        fits_both(left) || (0..self.types.count()).any(|kind| fits_both(&[kind]))
    }

    pub fn describe(&self, types: &[usize]) -> String {
        types
            .iter()
            .map(|&kind| format!("`{}`", self.types.name(kind)))
            .collect::<Vec<_>>()
            .join(" or ")
    }

    fn either(&self, names: &[Node]) -> Reading<Either> {
        if names.is_empty() {
            return Ok(vec![OBJECT]);
        }
        names.iter().map(|node| self.types.find(node.at, node.word("a type")?)).collect()
    }
}

fn mention_type(types: &mut Names<Vec<usize>>, node: &Node) -> Reading<usize> {
    let name = node.name("a type's name")?;
    match types.number(name) {
        Some(known) => Ok(known),
        None if types.count() > MOST_TYPES => {
            Err(node.at.mistake(format!("this passes the limit of {MOST_TYPES} types")))
        }
        None => types.declare(node.at, name, Vec::new()),
    }
}

/// Reads `a b - t c - (either t u) d`, giving each item with the names of its types.
pub fn typed_list(mut nodes: &[Node]) -> Reading<Vec<(&Node, &[Node])>> {
    let mut items = Vec::new();
    while let Some(dash) = nodes.iter().position(|node| node.as_word() == Some("-")) {
        let missing = || nodes[dash].at.mistake("a type must follow this `-`");
        let kind = nodes.get(dash + 1).ok_or_else(missing)?;
        let types = match kind.as_word() {
            Some(_) => std::slice::from_ref(kind),
            None => match kind.form("a type")? {
                form if form.head == "either"
                    && (1..=MOST_PARAMETERS).contains(&form.rest.len()) =>
                {
                    form.rest
                }
                _ => {
                    return Err(kind.expected(&format!(
                        "a type, or `either` with 1 to {MOST_PARAMETERS} types"
                    )));
                }
            },
        };
        items.extend(nodes[..dash].iter().map(|node| (node, types)));
        nodes = &nodes[dash + 2..];
    }
    items.extend(nodes.iter().map(|node| (node, &[][..])));
    Ok(items)
}
