//! Which effects change each property.

use std::ops::Range;

use rustc_hash::FxHashMap;
use wagtongue_plan::Unary;

use crate::mind::BeliefView;
use crate::rules::{
    ActionId, Assignment, Change, Expr, Fact, GoalId, ONE, PropertyId, Rules, Shape, Twin, Value,
    Way,
};

#[derive(Default)]
pub(super) struct Makers<'a> {
    by_property: FxHashMap<PropertyId, Vec<(ActionId, &'a Assignment)>>,
    pub effect_count: usize,
}

/// An effect, as it bears on one fact.
pub(super) struct Maker<'a> {
    pub action: ActionId,
    pub effect: &'a Assignment,
    /// What parts of the effect must come to, for it to touch that fact.
    pub matches: Vec<(&'a Expr, Value)>,
    pub change: Change,
    pub value: Expr,
}

impl<'a> Makers<'a> {
    pub fn new(actions: impl Iterator<Item = (ActionId, &'a [Assignment])>) -> Self {
        let mut makers = Self::default();
        for (id, effects) in actions {
            for effect in effects {
                makers.by_property.entry(effect.target.property).or_default().push((id, effect));
            }
            makers.effect_count += effects.len();
        }
        makers
    }

    /// Among the actions that could serve a goal, whoever has them.
    pub fn for_goal(view: BeliefView<'a>, goal: GoalId) -> Self {
        let relevant = view.relevant_with_passages(&view.rulebook().goals[goal].relevant);
        Self::new(relevant.iter().map(|&id| (id, view.effects_of(id))))
    }

    pub fn can_change(&self, rules: &Rules, property: PropertyId) -> bool {
        sources(rules, property).any(|source| self.by_property.contains_key(&source))
    }

    /// How many effects the longest list that bears on a property has.
    pub fn count(&self, rules: &Rules, property: PropertyId) -> usize {
        let lists = sources(rules, property).filter_map(|source| self.by_property.get(&source));
        lists.map(Vec::len).max().unwrap_or(0)
    }

    /// The effects that could move a fact one way, among those at some positions in their lists.
    pub fn of(&self, rules: &Rules, fact: Fact, way: Way, among: Range<usize>) -> Vec<Maker<'a>> {
        let on = |property| {
            let all = self.by_property.get(&property).map_or(&[][..], Vec::as_slice);
            all.iter().skip(among.start).take(among.len()).copied()
        };
        let touching = |fact: Fact| {
            on(fact.property).map(move |(action, effect)| {
                let [subject, toward] = &*effect.target.ends;
                let matches = vec![(subject, fact.subject.value()), (toward, fact.toward.value())];
                Maker {
                    action,
                    effect,
                    matches,
                    change: effect.change,
                    value: effect.value.clone(),
                }
            })
        };
        if let Shape::Tally { link, .. } = rules.properties[fact.property].shape {
            let counted = on(link).map(|(action, effect)| {
                let (change, matches) = match way {
                    Way::Down => (Change::Subtract, Vec::new()),
                    _ => (Change::Add, vec![(&effect.value, fact.subject.value())]),
                };
                Maker { action, effect, matches, change, value: Expr::Constant(ONE) }
            });
            return counted.collect();
        }
        let twins = rules.twin_of(fact).into_iter().flat_map(|(other, twin)| {
            touching(other).filter_map(move |maker| match twin {
                Twin::Inverse => Some(maker),
                Twin::Negative => {
                    Some(Maker { value: Expr::unary(Unary::Negate, maker.value), ..maker })
                }
                Twin::Rival if maker.value == Expr::Constant(0) => None,
                Twin::Rival => Some(Maker { value: Expr::Constant(0), ..maker }),
            })
        });
        let mut makers: Vec<_> = touching(fact).chain(twins).collect();
        makers.retain(|maker| may_move(rules, fact.property, maker.change, &maker.value, way));
        makers
    }
}

/// The properties whose effects change a property.
pub(super) fn sources(rules: &Rules, id: PropertyId) -> impl Iterator<Item = PropertyId> {
    let own = match rules.properties[id].shape {
        Shape::Tally { link, .. } => link,
        _ => id,
    };
    [own].into_iter().chain(rules.properties[id].twin.map(|(twin, _)| twin))
}

/// Whether a change could move a property one way, for any values of what it reads.
pub(super) fn may_move(
    rules: &Rules,
    property: PropertyId,
    change: Change,
    value: &Expr,
    way: Way,
) -> bool {
    let (row, value) = (&rules.properties[property], super::reach::within_limits(rules, value));
    match (change, way) {
        (_, Way::Any) => true,
        (Change::Set, Way::Up) => value.high > row.min,
        (Change::Set, Way::Down) => value.low < row.max,
        (Change::Add, Way::Up) | (Change::Subtract, Way::Down) => value.high > 0,
        (Change::Add, Way::Down) | (Change::Subtract, Way::Up) => value.low < 0,
    }
}
