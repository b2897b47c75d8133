//! Breeds a look from the designer's picks.

use smallvec::SmallVec;

use super::evolve::{Population, Species};
use crate::rules::{Blueprint, Look, ONE, Property, PropertyId, Rules, Start, Value};
use crate::world::Stream;

const POPULATION: usize = 10;
/// The chance that a child's gene is drawn afresh.
const MUTATION: Value = ONE / 12;

/// Gives a blueprint a value for each gene that it leaves open. Without `picks`, those of its
/// stereotype are used, and with none at all every look is as likely as any other.
pub(super) fn inherit(
    rules: &Rules,
    blueprint: &mut Blueprint,
    picks: &[Look],
    generations: usize,
    stream: &mut Stream,
) {
    let is_open = |gene| blueprint.starts.iter().all(|(given, _)| *given != gene);
    let genes = rules.genes().filter(|(id, _)| is_open(*id)).collect();
    let mut family = Family { genes, picks: picks.iter().collect() };
    if picks.is_empty() {
        let own = rules.picks.iter().filter(|pick| pick.audience.includes(blueprint.stereotype));
        family.picks.extend(own.map(|pick| &pick.look));
    }
    let genome = family.breed(generations, stream);
    let starts = family.genes.iter().zip(genome);
    blueprint.starts.extend(starts.map(|((id, _), value)| (*id, Start::Between(value, value))));
}

struct Family<'a> {
    genes: Vec<(PropertyId, &'a Property)>,
    picks: Vec<&'a Look>,
}

/// A value for each of a family's genes.
type Genome = SmallVec<[Value; 8]>;

impl Family<'_> {
    fn breed(&self, generations: usize, stream: &mut Stream) -> Genome {
        if self.picks.is_empty() || self.genes.is_empty() {
            return self.like(&Look::new(), stream);
        }
        // Half of the founders are strangers, who bring in what no pick has.
        let founders = (0..POPULATION).map(|founder| match founder % 2 {
            0 => self.like(self.picks[stream.below(self.picks.len())], stream),
            _ => self.like(&Look::new(), stream),
        });
        let mut population = Population::new(self, founders.collect());
        for _ in 0..generations {
            population = population.next(stream);
        }
        population.select(stream).clone()
    }

    /// A look, with chance filling its gaps.
    fn like(&self, look: &Look, stream: &mut Stream) -> Genome {
        let value =
            |(id, gene): &(_, &Property)| given(look, *id).unwrap_or_else(|| any(gene, stream));
        self.genes.iter().map(value).collect()
    }
}

impl Species for Family<'_> {
    type Individual = Genome;

    /// Each gene is scored by the pick that it is most like, so a blend is as fit as a copy.
    fn fitness(&self, genome: &Genome) -> Value {
        let likeness = |(&(id, gene), &value): (&(PropertyId, &Property), &Value)| {
            let picked = self.picks.iter().filter_map(|pick| given(pick, id));
            let distance = picked.map(|picked| (picked - value).abs()).min().unwrap_or(0);
            let span = if gene.whole { distance } else { gene.max - gene.min };
            -(distance.saturating_mul(ONE) / span.max(1))
        };
        self.genes.iter().zip(genome).map(likeness).sum()
    }

    fn child(&self, parents: [&Genome; 2], stream: &mut Stream) -> Genome {
        let inherit = |(index, (_, gene)): (usize, &(_, &Property))| {
            let (one, other) = (parents[0][index], parents[1][index]);
            match (stream.chance(MUTATION), gene.whole) {
                (true, _) => any(gene, stream),
                (false, true) => [one, other][stream.below(2)],
                (false, false) => stream.between(one.min(other), one.max(other)),
            }
        };
        self.genes.iter().enumerate().map(inherit).collect()
    }
}

fn given(look: &Look, gene: PropertyId) -> Option<Value> {
    look.iter().find(|(id, _)| *id == gene).map(|(_, value)| *value)
}

fn any(gene: &Property, stream: &mut Stream) -> Value {
    if gene.whole { stream.within(gene.min, gene.max) } else { stream.between(gene.min, gene.max) }
}
