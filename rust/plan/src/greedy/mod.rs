//! Searches that scale. Their plans are good, and seldom the cheapest.

mod best_first;
mod choice;
mod draft;
mod gap;
mod index;
mod means_ends;
mod needs;
mod prices;
mod table;
mod tidy;

use crate::goap::{Problem, Span};
use crate::meter::{Meter, Work};
pub(crate) use best_first::best_first;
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
}

impl<'p> Survey<'p> {
    pub async fn new(problem: &'p Problem<'p>, spans: &'p [Span], meter: &Meter) -> Self {
        let (index, prices) = (Index::new(problem), Prices::free(problem));
        let mut survey = Self { problem, spans, index, prices };
        meter.spend(10 * problem.actions.len() as Work).await;
        let (start, mut table) = (problem.start(), Table::new(&survey));
        meter.spend(table.fill(&survey, &start)).await;
        survey.prices = Prices::new(&survey, &table, &start, meter).await;
        survey
    }

    /// Works back from the goal, trying at most `nodes` ways.
    pub async fn work_back(&'p self, nodes: u32, meter: &Meter) -> (Draft<'p>, Reached, u32) {
        let attempt = async |improves_yields| {
            let mut search = MeansEnds::new(self, Draft::new(self.problem), improves_yields);
            let reached = search.run(nodes, meter).await;
            let (mut draft, nodes) = (search.draft, search.nodes);
            if reached == Reached::Goal {
                draft = tidy::tidy(draft, meter).await;
            }
            (draft, reached, nodes)
        };
        let (draft, reached, nodes) = attempt(false).await;
        if !self.index.has_yields {
            return (draft, reached, nodes);
        }
        // Whether a better tool pays for itself is easiest told by trying both.
        let (other, other_reached, more) = attempt(true).await;
        let is_better =
            other_reached == Reached::Goal && (reached != Reached::Goal || other.cost < draft.cost);
        let nodes = nodes.saturating_add(more);
        if is_better { (other, other_reached, nodes) } else { (draft, reached, nodes) }
    }
}
