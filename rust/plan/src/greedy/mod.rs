//! Searches that scale. Their plans are good, and seldom the cheapest.

mod batch;
mod best_first;
mod bulk;
mod choice;
mod draft;
mod gap;
mod index;
mod means_ends;
mod needs;
mod prices;
mod table;
mod tidy;

use crate::VarId;
use crate::meter::{Meter, Work};
use crate::problem::{Problem, Span};
pub(crate) use best_first::best_first;
use bulk::Bulk;
pub(crate) use draft::Draft;
use index::Index;
use means_ends::MeansEnds;
pub(crate) use means_ends::Reached;
use prices::Prices;
use table::Table;

/// What both searches know of a problem before they begin.
pub(crate) struct Survey<'p> {
    problem: &'p Problem<'p>,
    spans: &'p [Span],
    index: Index<'p>,
    prices: Prices,
    bulk: Bulk,
    has_milestones: bool,
}

impl<'p> Survey<'p> {
    pub async fn new(problem: &'p Problem<'p>, spans: &'p [Span], meter: &Meter) -> Self {
        let (index, prices) = (Index::new(problem, spans), Prices::free(problem));
        let mut survey =
            Self { problem, spans, index, prices, bulk: Bulk::default(), has_milestones: false };
        meter.spend(10 * problem.actions.len() as Work).await;
        let (start, mut table) = (problem.start(), Table::new(&survey));
        meter.spend(table.fill(&survey, &start)).await;
        survey.prices = Prices::new(&survey, &table, &start, meter).await;
        survey.bulk = Bulk::new(&survey, &table, &start);
        survey.has_milestones = table.milestones(&survey).len() > 1;
        survey
    }

    /// Works back from the goal, trying at most `nodes` ways.
    pub async fn work_back(&'p self, nodes: u32, meter: &Meter) -> Attempt<'p> {
        if self.has_milestones {
            let staged = self.attempt(Manner::ByMilestones, nodes, meter).await;
            if staged.reached == Reached::Goal {
                return staged.or_cheaper(self.attempt(Manner::Plain, nodes / 16, meter).await);
            }
        }
        let plain = self.attempt(Manner::Plain, nodes, meter).await;
        if let Some(var) = plain.overreached {
            let careful = self.attempt(Manner::CarefulOf(var), nodes, meter).await;
            let nodes = plain.nodes.saturating_add(careful.nodes);
            let is_better = matches!(careful.reached, Reached::Goal | Reached::Underway);
            return Attempt { nodes, ..if is_better { careful } else { plain } };
        }
        let is_beyond_hope = plain.fell_far_short && plain.reached != Reached::Goal;
        if is_beyond_hope || !self.index.has_yields && !plain.has_invested {
            return plain;
        }
        // Whether a better tool or a bigger stake pays for itself is easiest told by trying both.
        plain.or_cheaper(self.attempt(Manner::Bold, nodes, meter).await)
    }

    async fn attempt(&'p self, manner: Manner, most: u32, meter: &Meter) -> Attempt<'p> {
        let mut search = MeansEnds::new(self, Draft::new(self.problem), manner == Manner::Bold);
        if let Manner::CarefulOf(var) = manner {
            search.is_careful_of = Some(var);
        }
        let reached = match manner {
            Manner::ByMilestones => search.run_by_milestones(most, meter).await,
            _ => search.run(most, meter).await,
        };
        let MeansEnds { mut draft, nodes, fell_far_short, has_invested, overreached, .. } = search;
        if reached == Reached::Goal {
            draft = tidy::tidy(draft, meter).await;
        }
        Attempt { draft, reached, nodes, fell_far_short, has_invested, overreached }
    }
}

/// What came of working back from the goal.
pub(crate) struct Attempt<'p> {
    pub draft: Draft<'p>,
    pub reached: Reached,
    pub nodes: u32,
    pub fell_far_short: bool,
    has_invested: bool,
    overreached: Option<VarId>,
}

impl Attempt<'_> {
    fn or_cheaper(self, other: Self) -> Self {
        let is_better = other.reached == Reached::Goal
            && (self.reached != Reached::Goal || other.draft.cost < self.draft.cost);
        let nodes = self.nodes.saturating_add(other.nodes);
        Self { nodes, ..if is_better { other } else { self } }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Manner {
    Plain,
    Bold,
    ByMilestones,
    /// It gains some quantity in small batches at first.
    CarefulOf(VarId),
}
