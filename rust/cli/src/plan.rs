//! `wagtongue plan`: solves a PDDL problem.

use std::fs::File;
use std::io::{Read, Write};
use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};
use wagtongue_plan::{MOST_PDDL_BYTES, Outcome, PddlFile, PddlTask, goap, graphplan, read_pddl};
use wagtongue_story::why_unread;

use crate::Failure;
use crate::disk::Disk;

const NO_PLAN: u8 = 3;
const BUDGET_SPENT: u8 = 4;

#[derive(Args)]
pub struct Options {
    /// A PDDL domain file
    domain: PathBuf,
    /// A PDDL problem file for that domain
    problem: PathBuf,
    /// How to search
    #[arg(long, value_enum, default_value_t = Planner::Goap)]
    planner: Planner,
    /// The most nodes to search [default: 100000 for goap, 2000000 for graphplan]
    #[arg(long, value_name = "N")]
    budget: Option<u32>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Planner {
    /// Find the cheapest plan
    Goap,
    /// Find a plan with the fewest levels of independent steps
    Graphplan,
}

impl Planner {
    /// Graphplan's nodes take far less time each.
    fn default_budget(self) -> u32 {
        match self {
            Self::Goap => 100_000,
            Self::Graphplan => 2_000_000,
        }
    }
}

pub fn plan(options: &Options, out: &mut impl Write) -> Result<(), Failure> {
    let PddlTask { task, names, start_cost } = load(options)?;
    let budget = options.budget.unwrap_or(options.planner.default_budget());
    let outcome = match options.planner {
        Planner::Goap => goap(&task, budget).outcome,
        Planner::Graphplan => graphplan(&task, budget, 1).map_err(bad_input)?.outcome,
    };
    match outcome {
        Outcome::Found(plan) => {
            plan.steps.iter().try_for_each(|&step| writeln!(out, "{}", names[step]))?;
            Ok(writeln!(out, "; cost = {}", start_cost + plan.cost)?)
        }
        Outcome::Impossible => Err(Failure::Unsolved(NO_PLAN, "no plan exists".into())),
        Outcome::BudgetSpent => Err(Failure::Unsolved(
            BUDGET_SPENT,
            format!("the budget of {budget} nodes ran out; a plan may exist, so raise --budget"),
        )),
    }
}

fn load(options: &Options) -> Result<PddlTask, Failure> {
    let (domain, problem) = (read(&options.domain)?, read(&options.problem)?);
    read_pddl(
        PddlFile { name: &options.domain.to_string_lossy(), bytes: &domain },
        PddlFile { name: &options.problem.to_string_lossy(), bytes: &problem },
    )
    .map_err(bad_input)
}

fn read(path: &Path) -> Result<Vec<u8>, Failure> {
    let mut bytes = Vec::new();
    // One byte past the limit is enough for the reader to refuse the file.
    File::open(path)
        .and_then(|file| file.take(MOST_PDDL_BYTES as u64 + 1).read_to_end(&mut bytes))
        .map_err(|error| why_unread(&path.to_string_lossy(), error.to_string(), &Disk))
        .map_err(|why| bad_input(format!("{}: cannot read it: {why}", path.display())))?;
    Ok(bytes)
}

fn bad_input(error: impl ToString) -> Failure {
    Failure::BadInput(error.to_string())
}
