//! Reads STRIPS problems written in PDDL, and grounds them into a [`Task`].

mod action;
mod domain;
mod ground;
mod join;
mod literal;
mod problem;
mod syntax;
mod unsupported;
mod vocabulary;

use crate::{Cost, Task};

/// The size of the largest PDDL file that is read.
pub const MOST_PDDL_BYTES: usize = 4 << 20;

/// A domain or problem file.
#[derive(Clone, Copy, Debug)]
pub struct PddlFile<'file> {
    /// What messages call it.
    pub name: &'file str,
    /// UTF-8, or UTF-16 with a byte-order mark.
    pub bytes: &'file [u8],
}

/// A PDDL problem, ready for a planner.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PddlTask {
    /// A flag for each atom that can change, and an operator for each reachable ground action.
    pub task: Task,
    /// Each operator as a plan shows it: `(stack a b)`, in lower case.
    pub names: Vec<String>,
    /// What `total-cost` starts at. The metric is this plus a plan's cost.
    pub start_cost: Cost,
}

/// The mistakes and unsupported features in one of a pair of PDDL files.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{file}:{line}:{column}: {message}{}", others.iter().map(|it| format!("\n{it}")).collect::<String>())]
pub struct PddlError {
    /// The file's name.
    pub file: String,
    /// From 1.
    pub line: u32,
    /// From 1, in characters.
    pub column: u32,
    /// What is wrong, and what to do about it.
    pub message: String,
    /// The file's later mistakes, as far as they can be told apart from the first.
    pub others: Vec<Self>,
}

/// Reads STRIPS with typing, constants, equality, negative preconditions and action costs.
///
/// # Errors
///
/// If either file has a mistake, uses any other feature, or passes a limit on size.
pub fn read_pddl(domain: PddlFile, problem: PddlFile) -> Result<PddlTask, PddlError> {
    let in_domain = |mistake: Mistake| mistake.within(domain);
    let in_problem = |mistake: Mistake| mistake.within(problem);
    let tree = syntax::parse(domain.bytes).map_err(in_domain)?;
    let mut domain = domain::read(&tree).map_err(in_domain)?;
    let tree = syntax::parse(problem.bytes).map_err(in_problem)?;
    let problem = problem::read(&tree, &mut domain).map_err(in_problem)?;
    ground::ground(&domain, &problem).map_err(in_domain)
}

#[derive(Clone, Copy)]
struct Position {
    line: u32,
    column: u32,
}

impl Position {
    const START: Self = Self { line: 1, column: 1 };

    fn mistake(self, message: impl Into<String>) -> Mistake {
        Mistake { at: self, message: message.into(), others: Vec::new() }
    }
}

/// An error that does not yet know its file.
struct Mistake {
    at: Position,
    message: String,
    others: Vec<Self>,
}

impl Mistake {
    fn within(self, file: PddlFile) -> PddlError {
        let Position { line, column } = self.at;
        let others = self.others.into_iter().map(|other| other.within(file)).collect();
        PddlError { file: file.name.into(), line, column, message: self.message, others }
    }
}

type Reading<T> = Result<T, Mistake>;

/// Carries on past mistakes, so that they are all reported together.
fn together(readings: impl IntoIterator<Item = Reading<()>>) -> Reading<()> {
    const MOST_REPORTED: usize = 100;
    let flattened = readings.into_iter().filter_map(Result::err).flat_map(|mut mistake| {
        let others = std::mem::take(&mut mistake.others);
        std::iter::once(mistake).chain(others)
    });
    let mut mistakes = flattened.take(MOST_REPORTED);
    mistakes.next().map_or(Ok(()), |first| Err(Mistake { others: mistakes.collect(), ..first }))
}
