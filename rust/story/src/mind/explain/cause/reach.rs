//! How far each number and flag can be moved, given what the steps that move it use up.

use rustc_hash::FxHashMap;
use wagtongue_plan::{Binary, Span};

use super::graph::{Graph, MET, NodeId, Point};
use super::makers::{Maker, may_move};
use super::needs::filled;
use super::steps::Attempt;
use crate::rules::{ActionId, Change, Expr, Fact, Kind, Rules, Value, View, Way};

/// A supply that has grown this often is part of a ring, and is taken to be endless.
const MOST_GROWTH: u8 = 12;

pub(super) struct Reach {
    pub fact: Fact,
    pub way: Way,
    pub furthest: Value,
    /// All that steps could add, past the property's limit too.
    inflow: Value,
    /// What comes of each stock. Steps that draw on the same one do not add up.
    shares: FxHashMap<NodeId, Value>,
    /// The supply that moves it the most at once, and by how much.
    best: Option<(NodeId, Value)>,
}

pub(super) struct Supply {
    pub action: ActionId,
    reach: NodeId,
    change: Change,
    value: Expr,
    /// The reaches that the step draws on, each with how much it takes.
    pub stocks: Vec<(NodeId, Expr)>,
    /// The one that runs out first, if any does.
    pub scarcest: Option<NodeId>,
    /// How many children, after the step, are reaches that the value reads.
    pub reads: usize,
    growth: u8,
}

fn span(expr: &Expr, leaf: &impl Fn(&Expr) -> Span) -> Span {
    match expr {
        Expr::Constant(value) => Span::point(*value),
        Expr::Unary(operator, operand) => span(operand, leaf).unary(*operator),
        Expr::Binary(operator, sides) => {
            span(&sides[0], leaf).binary(*operator, span(&sides[1], leaf))
        }
        Expr::If(parts) => {
            let [test, yes, no] = parts.each_ref().map(|part| span(part, leaf));
            match test.truth() {
                Span { high: 0, .. } => no,
                Span { low: 1, .. } => yes,
                _ => yes.including(no.low).including(no.high),
            }
        }
        _ => leaf(expr),
    }
}

/// Bounds on an expression, by the limits of the properties that it reads.
pub(super) fn within_limits(rules: &Rules, expr: &Expr) -> Span {
    span(expr, &|leaf| match leaf {
        Expr::Fact(fact) => {
            let row = &rules.properties[fact.property];
            Span { low: row.min, high: row.max }
        }
        _ => Span::ANY,
    })
}

impl Graph<'_> {
    pub fn test(&mut self, expr: &Expr, wanted: bool) -> NodeId {
        let mut reaches = Vec::new();
        self.trace(expr, if wanted { Way::Up } else { Way::Down }, &mut reaches);
        let node = self.add(Point::Test(expr.clone(), wanted), reaches);
        self.stale.push_back(node);
        node
    }

    /// Whether a test could pass if what it reads went to its limits.
    pub fn is_within_limits(&self, expr: &Expr, wanted: bool) -> bool {
        let bounds = span(expr, &|leaf| match self.amount_in(leaf) {
            Some(_) => within_limits(self.world.rules(), leaf),
            None => Span::point(leaf.value(&self.view, &[])),
        });
        allows(bounds, wanted)
    }

    pub fn reach(&mut self, fact: Fact, way: Way) -> NodeId {
        if let Some(&known) = self.reaches.get(&(fact, way)) {
            return known;
        }
        let (furthest, shares) = (self.view.fact(fact), FxHashMap::default());
        let mut reach = Reach { fact, way, furthest, inflow: 0, shares, best: None };
        let is_given = self.help.is_some_and(|help| help.may_move(self.view, fact, way));
        if is_given {
            self.was_helped = true;
            (reach.furthest, reach.inflow) = (self.limit(fact, way), Value::MAX);
        }
        let node = self.add(Point::Reach(reach), Vec::new());
        self.reaches.insert((fact, way), node);
        self.unopened.extend((!is_given).then_some((node, 0)));
        node
    }

    pub fn limit(&self, fact: Fact, way: Way) -> Value {
        let row = &self.world.rules().properties[fact.property];
        if way == Way::Up { row.max } else { row.min }
    }

    pub fn supply(&mut self, reach: NodeId, maker: &Maker, attempt: Attempt) {
        let Point::Reach(Reach { fact, way, .. }) = self.nodes[reach].point else { return };
        let mut children = vec![attempt.node];
        let (change, value, mut stocks) = match &attempt.slots {
            Some(slots) => {
                let value = filled(&maker.value, slots);
                // What no step changes counts as it stands, and not at its limits.
                let fixed = (!value.has_part(|it| self.can_change(it)))
                    .then(|| Expr::Constant(value.value(&self.view, &[])));
                let rules = self.world.rules();
                if fixed.is_some_and(|it| !may_move(rules, fact.property, maker.change, &it, way)) {
                    return;
                }
                let is_taken_off = maker.change == Change::Subtract;
                self.trace(&value, if is_taken_off { way.reversed() } else { way }, &mut children);
                (maker.change, value, self.stocks(maker.action, slots))
            }
            None => (Change::Set, Expr::Constant(self.limit(fact, way)), Vec::new()),
        };
        let reads = children.len() - 1;
        // The casts that were left out have stocks of their own.
        let is_own = |stock: NodeId| matches!(&self.nodes[stock].point, Point::Reach(it) if it.fact.subject == self.view.me);
        stocks.retain(|(stock, _)| !attempt.is_sample || is_own(*stock));
        for (stock, amount) in &stocks {
            children.push(*stock);
            self.trace(amount, Way::Down, &mut children);
        }
        let action = maker.action;
        let supply =
            Supply { action, reach, change, value, stocks, scarcest: None, reads, growth: 0 };
        let node = self.add(Point::Supply(supply), children);
        self.nodes[reach].children.push(node);
        self.stale.push_back(node);
    }

    /// Brings a test or a supply up to date with the reaches that it reads.
    pub fn work_out(&mut self, node: NodeId) {
        match &self.nodes[node].point {
            Point::Test(expr, wanted) if allows(self.bounds(expr), *wanted) => {
                let (step, repeats) = self.repeats(node).unwrap_or((MET, 0));
                self.meet(node, step, repeats);
            }
            Point::Supply(_) if self.nodes[self.nodes[node].children[0]].is_met => self.draw(node),
            _ => {}
        }
    }

    /// The step that does the most for a test, and about how often it must be done.
    fn repeats(&self, test: NodeId) -> Option<(NodeId, u64)> {
        let (supply, gain) = self.best_supply(test)?.1.best?;
        let step = self.nodes[supply].children[0];
        let Point::Test(Expr::Binary(_, sides), _) = &self.nodes[test].point else {
            return Some((step, 1));
        };
        let [left, right] = sides.each_ref().map(|side| side.value(&self.view, &[]));
        Some((step, left.abs_diff(right).div_ceil(gain.unsigned_abs().max(1)).max(1)))
    }

    /// The supply that does the most for a test, and the reach that it feeds.
    pub fn best_supply(&self, test: NodeId) -> Option<(&Supply, &Reach)> {
        let reaches =
            self.nodes[test].children.iter().filter_map(|&it| match &self.nodes[it].point {
                Point::Reach(reach) => Some((reach.best?, reach)),
                _ => None,
            });
        let ((supply, _), reach) = reaches.max_by_key(|((_, gain), _)| *gain)?;
        let Point::Supply(supply) = &self.nodes[supply].point else { return None };
        Some((supply, reach))
    }

    fn draw(&mut self, node: NodeId) {
        let Point::Supply(supply) = &self.nodes[node].point else { return };
        let Point::Reach(reach) = &self.nodes[supply.reach].point else { return };
        let (target, value, is_up) =
            (supply.reach, self.bounds(&supply.value), reach.way == Way::Up);
        let (present, limit) = (self.view.fact(reach.fact), self.limit(reach.fact, reach.way));
        let gain = match (supply.change, is_up) {
            (Change::Set, true) => value.high.saturating_sub(present),
            (Change::Set, false) => present.saturating_sub(value.low),
            (Change::Add, true) | (Change::Subtract, false) => value.high,
            (Change::Add, false) | (Change::Subtract, true) => value.low.saturating_neg(),
        };
        let is_set = supply.change == Change::Set;
        let yields = supply.stocks.iter().filter(|_| !is_set).filter_map(|(stock, amount)| {
            Some((self.yield_of(*stock, self.bounds(amount).low, gain)?, *stock))
        });
        let scarcest = yields.min().filter(|_| supply.growth < MOST_GROWTH);
        let (share, stock) = scarcest.unwrap_or((Value::MAX, MET));
        let is_endless = supply.growth >= MOST_GROWTH;

        let Point::Reach(reach) = &mut self.nodes[target].point else { return };
        let before = (reach.furthest, reach.inflow);
        if is_set || gain > 0 {
            let earlier = reach.shares.entry(stock).or_default();
            reach.inflow = reach.inflow.saturating_add((share - *earlier).max(0));
            *earlier = share.max(*earlier);
        }
        let moved = if is_set && !is_endless { gain } else { reach.inflow };
        if gain > 0 {
            reach.furthest = match is_up {
                true => present.saturating_add(moved).min(limit).max(reach.furthest),
                false => present.saturating_sub(moved).max(limit).min(reach.furthest),
            };
            reach.best = reach.best.filter(|(_, best)| *best >= gain).or(Some((node, gain)));
        }
        let has_grown = before != (reach.furthest, reach.inflow);
        if let Point::Supply(supply) = &mut self.nodes[node].point {
            supply.scarcest = scarcest.map(|(_, stock)| stock);
            supply.growth = supply.growth.saturating_add(has_grown.into());
        }
        if has_grown {
            let readers = self.nodes[target].parents.iter();
            self.stale.extend(readers.filter(|&&reader| !self.nodes[reader].is_met));
        }
    }

    /// All that a stock can be turned into, unless there is no end to it.
    fn yield_of(&self, stock: NodeId, cost: Value, gain: Value) -> Option<Value> {
        let Point::Reach(stock) = &self.nodes[stock].point else { return None };
        let all = self.all_of(stock).filter(|_| cost > 0)?;
        (all.saturating_mul(gain.max(0).into()) / i128::from(cost)).try_into().ok()
    }

    /// What is held of a stock and all that can be added, unless there is no end to it.
    pub fn all_of(&self, stock: &Reach) -> Option<i128> {
        let empty = self.limit(stock.fact, stock.way.reversed());
        let held = self.view.fact(stock.fact).abs_diff(empty);
        (stock.inflow < Value::MAX).then(|| i128::from(held) + i128::from(stock.inflow))
    }

    /// The values that an expression can be brought to so far.
    fn bounds(&self, expr: &Expr) -> Span {
        span(expr, &|leaf| {
            let present = Span::point(leaf.value(&self.view, &[]));
            let Some(fact) = self.amount_in(leaf) else {
                let is_open = self.help.is_some_and(|help| help.may_upset(self.view, leaf));
                return if is_open { Span::ANY } else { present };
            };
            let reaches = [Way::Up, Way::Down].map(|way| self.reaches.get(&(fact, way)));
            reaches.into_iter().flatten().fold(present, |span, &node| {
                match &self.nodes[node].point {
                    Point::Reach(reach) => span.including(reach.furthest),
                    _ => span,
                }
            })
        })
    }

    fn amount_in(&self, expr: &Expr) -> Option<Fact> {
        let properties = &self.world.rules().properties;
        self.fact_in(expr).filter(|fact| !matches!(properties[fact.property].kind, Kind::Entity(_)))
    }

    /// Notes the reaches that could move an expression one way.
    fn trace(&mut self, expr: &Expr, way: Way, found: &mut Vec<NodeId>) {
        if let Some(fact) = self.amount_in(expr) {
            for each in [Way::Up, Way::Down].into_iter().filter(|it| [*it, Way::Any].contains(&way))
            {
                found.push(self.reach(fact, each));
            }
            return;
        }
        if !matches!(expr, Expr::Unary(..) | Expr::Binary(..) | Expr::If(_)) {
            return;
        }
        // Two sides that must become equal have to move toward each other.
        if let (Expr::Binary(Binary::Equal, sides), Way::Up)
        | (Expr::Binary(Binary::NotEqual, sides), Way::Down) = (expr, way)
            && let [left, right] = sides.each_ref().map(|side| side.value(&self.view, &[]))
            && left != right
        {
            let way = if left < right { Way::Up } else { Way::Down };
            self.trace(&sides[0], way, found);
            return self.trace(&sides[1], way.reversed(), found);
        }
        let rules = self.world.rules();
        for (part, way) in expr.parts_toward(way, |factor| within_limits(rules, factor)) {
            self.trace(part, way, found);
        }
    }
}

fn allows(bounds: Span, wanted: bool) -> bool {
    bounds.truth() != Span::point((!wanted).into())
}
