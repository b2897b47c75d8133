//! Breaks conditions down into tests of numbers, and links that must lead somewhere.

use std::cell::Cell;

use wagtongue_plan::{Binary, Unary};

use super::graph::{Graph, MET, NodeId, Point};
use super::needs::{Need, Part, rewritten};
use crate::rules::{EntityId, Expr, Fact, Kind, PropertyId, Total, View};

impl<'a> Graph<'a> {
    /// The nodes that must all be met for some parts to hold.
    pub fn require(&mut self, parts: Vec<Part<'a>>) -> Vec<NodeId> {
        let view = self.view;
        let is_unmet = |part: &Part| !part.expr.holds(&view, &[]);
        let mut unmet = parts.iter().filter(|part| is_unmet(part));
        let link = unmet.find_map(|part| self.link_read_through(&part.expr));
        let (tied, free): (Vec<_>, Vec<_>) = parts.into_iter().partition(|part| {
            link.is_some_and(|link| part.expr.has_part(|it| self.fact_in(it) == Some(link)))
        });
        let mut nodes = Vec::new();
        for part in free.into_iter().filter(is_unmet) {
            let condition = self.condition(&part.expr, true);
            nodes.push(self.add(Point::Need(part.need), vec![condition]));
        }
        nodes.extend(link.map(|link| self.for_some_value(link, &tied)));
        nodes
    }

    /// That a condition with no slots be true, or false.
    pub fn condition(&mut self, expr: &Expr, wanted: bool) -> NodeId {
        if expr.holds(&self.view, &[]) == wanted {
            return MET;
        }
        match expr {
            Expr::Unary(Unary::Not, inner) => self.condition(inner, !wanted),
            Expr::Binary(operator @ (Binary::And | Binary::Or), sides) => {
                let sides = sides.iter().map(|side| self.condition(side, wanted)).collect();
                let takes_both = (*operator == Binary::And) == wanted;
                self.add(if takes_both { Point::All } else { Point::Any }, sides)
            }
            Expr::If(parts) => {
                let branches = [(true, &parts[1]), (false, &parts[2])].map(|(is_so, branch)| {
                    let both =
                        vec![self.condition(&parts[0], is_so), self.condition(branch, wanted)];
                    self.add(Point::All, both)
                });
                self.add(Point::Any, branches.into())
            }
            _ if self.help.is_some_and(|help| help.may_upset(self.view, expr)) => self.helped(),
            Expr::Binary(operator @ (Binary::Equal | Binary::NotEqual), sides)
                if sides.iter().any(|side| self.link_in(side).is_some()) =>
            {
                let is_same = (*operator == Binary::Equal) == wanted;
                let either = [[0, 1], [1, 0]].into_iter().filter_map(|[near, far]| {
                    let (link, to) = (self.link_in(&sides[near])?, &sides[far]);
                    Some(self.link(link, to.entity(&self.view, &[]), is_same))
                });
                let either = either.collect();
                self.add(Point::Any, either)
            }
            _ => match self.with_members_named(expr) {
                Some(named) => self.condition(&named, wanted),
                None => self.test(expr, wanted),
            },
        }
    }

    /// An expression with a term for each who could be in its groups, if it has any to write out.
    fn with_members_named(&mut self, expr: &Expr) -> Option<Expr> {
        let terms = Cell::new(0);
        let written_out = |part: &Expr| {
            let Expr::Group(group) = part else { return None };
            let (all, false) = self.pool(group.of) else { return None };
            let term = |id: &EntityId| {
                let name = |it: &Expr| group.is_named_by(it).then_some(Expr::Constant(id.value()));
                let [test, value] = [group.test(), group.value()].map(|it| rewritten(it, &name));
                // That a parcel could stop being one is no way to deliver it.
                let (open, fixed): (Vec<_>, Vec<_>) = test
                    .conjuncts()
                    .into_iter()
                    .partition(|it| it.has_part(|it| self.can_change(it)));
                fixed.iter().all(|it| it.holds(&self.view, &[])).then_some(())?;
                Some(open.into_iter().cloned().fold(value, |value, test| match group.total {
                    Total::Sum => Expr::If(Box::new([test, value, Expr::Constant(0)])),
                    _ => Expr::binary(Binary::And, test, value),
                }))
            };
            let operator = if group.total == Total::Sum { Binary::Add } else { Binary::Or };
            let all: Vec<_> =
                all.iter().filter(|&&id| self.view.exists(id)).filter_map(term).collect();
            terms.set(terms.get() + 1 + all.len());
            Some(joined(operator, &all))
        };
        expr.has_part(|it| matches!(it, Expr::Group(_))).then_some(())?;
        let named = rewritten(expr, &written_out);
        let is_same = || named.computed(&self.view, &[]) == expr.computed(&self.view, &[]);
        (terms.get() > 0 && is_same() && self.spend(terms.get())).then_some(named)
    }

    pub fn link(&mut self, link: Fact, to: EntityId, is_same: bool) -> NodeId {
        if (self.view.fact(link) == to.value()) == is_same {
            return MET;
        }
        if let Some(&known) = self.links.get(&(link, to, is_same)) {
            return known;
        }
        let node = self.add(Point::Link(link, to, is_same), Vec::new());
        self.links.insert((link, to, is_same), node);
        self.unopened.push_back((node, 0));
        node
    }

    /// Parts such as `door(actor.place, to)` and `not locked(actor.place, to)` must hold for one
    /// and the same value of the link.
    fn for_some_value(&mut self, link: Fact, parts: &[Part<'a>]) -> NodeId {
        let open = |part: &Part<'a>| {
            let hole = |it: &Expr| (self.fact_in(it) == Some(link)).then_some(Expr::Slot(0));
            Part { expr: rewritten(&part.expr, &hole), ..*part }
        };
        let parts: Vec<_> = parts.iter().map(open).collect();
        let Kind::Entity(of) = self.world.rules().properties[link.property].kind else {
            return MET;
        };
        let mut values = self.pool(of).0;
        self.spend(values.len());
        let fallback =
            EntityId::from_value(self.view.fact(link)).some().or(values.first().copied());

        // The part that rules out the most is the map, and a way that is not on it is no obstacle.
        let fixed = parts.iter().filter(|part| !part.expr.has_part(|it| self.can_change(it)));
        let allowed = fixed.map(|part| {
            let holds = |value: &EntityId| part.expr.holds(&self.view, &[value.value()]);
            (part.need, values.iter().copied().filter(holds).collect::<Vec<_>>())
        });
        let mut need = parts.first().map_or(Need::Unsaid, |part| part.need);
        if let Some(map) = allowed.min_by_key(|(_, allowed)| allowed.len()) {
            (need, values) = map;
        }
        if values.is_empty() {
            values.extend(fallback);
        }
        let mut ways = Vec::new();
        for value in values {
            if !self.spend(parts.len()) {
                break;
            }
            let fill = |part: &Part<'a>| Part {
                expr: super::needs::filled(&part.expr, &[value.value()]),
                ..*part
            };
            let mut all = self.require(parts.iter().map(fill).collect());
            let there = self.link(link, value, true);
            all.push(self.add(Point::Need(need), vec![there]));
            ways.push(self.add(Point::All, all));
        }
        self.add(Point::Any, ways)
    }

    /// A link that can change, and that a condition reads something of, as in `actor.tool.sharp`.
    fn link_read_through(&self, expr: &Expr) -> Option<Fact> {
        expr.parts().iter().find_map(|part| {
            self.link_read_through(part).or_else(|| {
                let reads_through = matches!(expr, Expr::Fact(_) | Expr::Is(..));
                self.link_in(part).filter(|_| reads_through && self.can_change(part))
            })
        })
    }

    /// Whether an expression is a fact that something could change.
    pub fn can_change(&self, expr: &Expr) -> bool {
        let Expr::Fact(fact) = expr else {
            return self.help.is_some() && super::help::is_fickle(expr);
        };
        let is_on_foot = fact.property == PropertyId::PLACE
            && fact.ends[0] == Expr::Constant(self.view.me.value())
            && self.view.can_walk();
        is_on_foot
            || self.makers.can_change(self.world.rules(), fact.property)
            || self.help.is_some_and(|help| help.may_change(fact.property))
    }

    pub fn fact_in(&self, expr: &Expr) -> Option<Fact> {
        let Expr::Fact(fact) = expr else { return None };
        Some(fact.fact(&self.view, &[]))
    }

    fn link_in(&self, expr: &Expr) -> Option<Fact> {
        let properties = &self.world.rules().properties;
        self.fact_in(expr).filter(|fact| matches!(properties[fact.property].kind, Kind::Entity(_)))
    }
}

/// By halves, so that a large group does not nest deeply.
fn joined(operator: Binary, terms: &[Expr]) -> Expr {
    match terms {
        [] => Expr::Constant(0),
        [only] => only.clone(),
        _ => {
            let (earlier, later) = terms.split_at(terms.len() / 2);
            Expr::binary(operator, joined(operator, earlier), joined(operator, later))
        }
    }
}
