//! Finding the arguments for which an action's positive preconditions have all been reached.

use rustc_hash::FxHashMap;

use super::literal::{Atom, GroundAtom, Term};

/// How much matching all of grounding may do.
pub const MOST_MATCHES: u32 = 20_000_000;

const UNBOUND: usize = usize::MAX;

/// A position among an atom's arguments, and the object there.
type Place = (usize, usize);

/// Ground atoms, numbered in the order of arrival.
#[derive(Default)]
pub struct Atoms {
    pub all: Vec<GroundAtom>,
    numbers: FxHashMap<GroundAtom, usize>,
    /// The atoms of a predicate: all of them, and those that share each place.
    index: FxHashMap<(usize, Option<Place>), Vec<usize>>,
}

impl Atoms {
    pub fn number(&self, atom: &GroundAtom) -> Option<usize> {
        self.numbers.get(atom).copied()
    }

    pub fn insert(&mut self, atom: GroundAtom) {
        if self.numbers.contains_key(&atom) {
            return;
        }
        for place in atom.objects.iter().copied().enumerate().map(Some).chain([None]) {
            self.index.entry((atom.symbol, place)).or_default().push(self.all.len());
        }
        self.numbers.insert(atom.clone(), self.all.len());
        self.all.push(atom);
    }

    /// A short list of the atoms before `end` that includes all which match a pattern.
    fn candidates(&self, pattern: &Atom, arguments: &[usize], end: usize) -> &[usize] {
        let objects = pattern.terms.iter().map(|term| term.object(arguments)).enumerate();
        let places = objects.filter(|(_, object)| *object != UNBOUND).map(Some).chain([None]);
        let lists = places
            .map(|place| self.index.get(&(pattern.symbol, place)).map_or(&[][..], Vec::as_slice));
        let shortest = lists.min_by_key(|list| list.len()).unwrap_or_default();
        &shortest[..shortest.partition_point(|&number| number < end)]
    }
}

/// One search for an action's arguments. Its methods give nothing once the allowance runs out.
pub struct Join<'search> {
    pub atoms: &'search Atoms,
    pub patterns: &'search [Atom],
    /// For each parameter, the objects of its type, sorted.
    pub objects: &'search [&'search [usize]],
    pub matches_left: &'search mut u32,
    /// Told of each full list of arguments. It stops the search by giving nothing.
    pub found: &'search mut dyn FnMut(&[usize]) -> Option<()>,
}

impl Join<'_> {
    /// Finds the arguments for which one pattern is this atom, and no other is a later one.
    pub fn around(&mut self, pattern: usize, atom: usize) -> Option<()> {
        self.try_atom(&self.patterns[pattern], atom, &vec![UNBOUND; self.objects.len()], atom + 1)
    }

    /// Finds the arguments of an action that has no patterns.
    pub fn unconditionally(&mut self) -> Option<()> {
        self.extend(&mut vec![UNBOUND; self.objects.len()], 0)
    }

    fn try_atom(
        &mut self,
        pattern: &Atom,
        atom: usize,
        arguments: &[usize],
        end: usize,
    ) -> Option<()> {
        self.count_match()?;
        let mut arguments = arguments.to_vec();
        for (&term, &object) in pattern.terms.iter().zip(&self.atoms.all[atom].objects) {
            if let Term::Parameter(parameter) = term
                && arguments[parameter] == UNBOUND
                && self.objects[parameter].binary_search(&object).is_ok()
            {
                arguments[parameter] = object;
            }
            if term.object(&arguments) != object {
                return Some(());
            }
        }
        self.extend(&mut arguments, end)
    }

    /// Each call binds a parameter more, so the limit on parameters bounds the recursion.
    fn extend(&mut self, arguments: &mut [usize], end: usize) -> Option<()> {
        self.count_match()?;
        let atoms = self.atoms;
        let mut narrowest: Option<(&Atom, &[usize])> = None;
        for pattern in self.patterns {
            self.count_match()?;
            if pattern.terms.iter().any(|term| term.object(arguments) == UNBOUND) {
                let candidates = atoms.candidates(pattern, arguments, end);
                if narrowest.is_none_or(|(_, fewest)| candidates.len() < fewest.len()) {
                    narrowest = Some((pattern, candidates));
                }
            } else if atoms.number(&pattern.ground(arguments)).is_none_or(|number| number >= end) {
                return Some(());
            }
        }
        if let Some((pattern, candidates)) = narrowest {
            return candidates
                .iter()
                .try_for_each(|&atom| self.try_atom(pattern, atom, arguments, end));
        }
        let Some(free) = arguments.iter().position(|&object| object == UNBOUND) else {
            return (self.found)(arguments);
        };
        for &object in self.objects[free] {
            arguments[free] = object;
            self.extend(arguments, end)?;
        }
        arguments[free] = UNBOUND;
        Some(())
    }

    fn count_match(&mut self) -> Option<()> {
        *self.matches_left = self.matches_left.checked_sub(1)?;
        Some(())
    }
}
