//! Tells a chain of needs, and what lies at its end, in the author's words.

use super::Cause;
use super::graph::{Graph, NodeId, Obstacle, Point};
use super::needs::Need;
use crate::rules::{
    ActionId, EntityId, Expr, Fact, GoalId, Kind, PassageCondition, Pool, PropertyId, Role, Value,
    View, Way, format_number,
};

/// A longer chain is told by its two ends, with this many links of each.
const LINKS_AT_AN_END: usize = 3;
/// Fewer repeats of a step than this are not what makes a search give up.
const MANY_TIMES: u64 = 5;
const NO_WAITING: &str = "a plan does not wait for the clock";

fn reads_clock(expr: &Expr) -> bool {
    expr.has_part(|it| matches!(it, Expr::Hour | Expr::Day | Expr::Time))
}

impl Graph<'_> {
    /// What is in the way of a node, unless nothing is or the work ran out.
    pub fn root_cause(&self, root: NodeId, goal: GoalId) -> Option<Cause> {
        if self.nodes[root].is_met || self.is_cut_short() {
            return None;
        }
        let (mut texts, mut facts, mut depth) = (Vec::new(), Vec::new(), 0);
        let (mut earlier, mut parts) = (Vec::new(), Vec::new());
        for chain in self.chains(root) {
            let last = *chain.last()?;
            let (mut links, blamed) = (self.links_of(&chain), self.facts_of(last));
            depth = depth.max(links.len());
            // What two chains have in common is told once.
            let shared = links.iter().zip(&earlier).take_while(|(one, other)| one == other).count();
            earlier.clone_from(&links);
            links.drain(..shared.min(links.len().saturating_sub(1)));
            let (end, hint) = (self.ending(&chain), self.hint(last));
            let is_plain = hint.is_empty() && self.is_plain_lack(last);
            let mut relevant = self.world.rules().goals[goal].relevant.iter();
            let steps = links.iter().map(|(action, words)| (Some(*action), words.clone()));
            let root_cause = (end.clone().unwrap_or_default() + &hint).trim().to_owned();
            let root_cause = (!root_cause.is_empty()).then_some((None, root_cause));
            let own_parts: Vec<_> = steps.chain(root_cause).collect();
            let text = match links.len() {
                0 if is_plain && !relevant.any(|&id| self.has(id)) => {
                    "none of its actions helps".into()
                }
                // The need says it all.
                1 if is_plain && blamed.iter().all(|&fact| self.kind(fact) == Kind::Flag) => {
                    self.told(links, None)
                }
                _ => self.told(links, end) + &hint,
            };
            if !texts.contains(&text) {
                texts.push(text);
                parts.extend(own_parts);
            }
            facts.extend(blamed);
        }
        Some(Cause { text: texts.join("; "), facts, depth, chain: parts })
    }

    /// For a goal with nothing in its way, a verdict and the need that takes the most work.
    pub fn why_hard(&self, root: NodeId, verdict: &str) -> Cause {
        let chain = self.hardest_chain(root);
        let Some(&last) = chain.last().filter(|&&last| self.own_effort(last) >= MANY_TIMES) else {
            return verdict.into();
        };
        let Point::Step(step) = self.nodes[self.nodes[last].hardest].point else {
            return verdict.into();
        };
        let (name, times) = (self.world.rules().actions.name(step), self.own_effort(last));
        let end = format!("that means doing {name} about {times} times");
        let text = format!("{verdict}: {}", self.told(self.links_of(&chain), Some(end)));
        Cause { text, facts: self.facts_of(last), ..Cause::default() }
    }

    /// A step that bears on the goal, and that only the clock holds up.
    pub fn shut_step(&self) -> Option<String> {
        let is_clock = |&id: &NodeId| {
            let mut below = vec![id];
            std::iter::from_fn(|| {
                let node = &self.nodes[below.pop()?];
                if matches!(node.point, Point::Need(_) | Point::All | Point::Any) {
                    below.extend(&node.children);
                }
                Some(&node.point)
            })
            .any(|point| matches!(point, Point::Test(expr, _) if reads_clock(expr)))
        };
        self.nodes.iter().find_map(|node| {
            let Point::Step(action) = node.point else { return None };
            let [only] = self.unmet(&node.children)[..] else { return None };
            let Point::Need(need) = self.nodes[only].point else { return None };
            let name = self.world.rules().actions.name(action);
            is_clock(&only)
                .then(|| format!("{name} might help, but it {}, and {NO_WAITING}", self.need(need)))
        })
    }

    fn unmet(&self, nodes: &[NodeId]) -> Vec<NodeId> {
        nodes.iter().copied().filter(|&it| !self.nodes[it].is_met).collect()
    }

    /// Each action on a path, with what it needs.
    fn links_of(&self, path: &[NodeId]) -> Vec<(ActionId, String)> {
        let (mut links, mut step) = (Vec::new(), None);
        for (index, &node) in path.iter().enumerate() {
            let next = path.get(index + 1).map(|&next| &self.nodes[next].point);
            let link = match (&self.nodes[node].point, next) {
                (Point::Step(action), _) => {
                    step = Some(*action);
                    None
                }
                (Point::Need(need), _) => step.take().map(|action| (action, self.need(*need))),
                (Point::Supply(supply), Some(Point::Reach(reach))) => {
                    let fact = self.named(reach.fact);
                    let words = match (supply.scarcest, self.kind(reach.fact)) {
                        (None, _) => format!("depends on {fact}"),
                        (_, Kind::Flag)
                            if [self.view.me, EntityId::WORLD].contains(&reach.fact.subject) =>
                        {
                            format!("can be done only once, as it changes {fact}")
                        }
                        (_, Kind::Flag) => {
                            let name = self.world.rules().properties.name(reach.fact.property);
                            format!("runs out of those whose `{name}` is {}", reach.way == Way::Up)
                        }
                        _ => format!("runs out of {fact}"),
                    };
                    Some((supply.action, words))
                }
                (Point::Obstacle(action, obstacle), _) => {
                    Some((*action, self.obstacle(*action, *obstacle)))
                }
                _ => None,
            };
            links.extend(link);
        }
        // A way through forty rooms is the same need forty times.
        links.dedup();
        links
    }

    fn told(&self, links: Vec<(ActionId, String)>, end: Option<String>) -> String {
        let left_out = LINKS_AT_AN_END..links.len().saturating_sub(LINKS_AT_AN_END);
        let clauses = links.iter().enumerate().filter_map(|(index, (action, words))| {
            let name = self.world.rules().actions.name(*action);
            match index {
                0 => Some(format!("as for {name}, it {words}")),
                _ if left_out.len() < 2 || !left_out.contains(&index) => {
                    Some(format!("{name} {words}"))
                }
                LINKS_AT_AN_END => Some(format!("so on through {} more", left_out.len())),
                _ => None,
            }
        });
        clauses.chain(end).collect::<Vec<_>>().join(", and ")
    }

    /// What follows an action's name, to say what it needs.
    pub fn need(&self, need: Need) -> String {
        match need {
            Need::Written(source) => format!("needs `{source}`"),
            Need::Consent(who) => format!("needs the consent of {}", self.world.name(who)),
            Need::Enough(fact, least) => {
                format!("needs {} to be at least {}", self.named(fact), format_number(least))
            }
            Need::Room(fact) => {
                let most = format_number(self.limit(fact, Way::Up));
                format!("would take {} above its `max` of {most}", self.named(fact))
            }
            Need::Unseen(who) => format!("must not be seen by {}", self.world.name(who)),
            Need::Divisor => "would divide by zero".into(),
            Need::At(venue) => format!("is done at {}", self.world.name(venue)),
            Need::Made(of) => format!("needs a new `{}`", self.world.rules().types.name(of)),
            Need::Unsaid => "does not have that effect as things stand".into(),
        }
    }

    pub fn obstacle(&self, id: ActionId, obstacle: Obstacle) -> String {
        let action = &self.world.rules().actions[id];
        match obstacle {
            Obstacle::Gate { source, in_person: false, .. } => format!("takes `{source}`"),
            Obstacle::Gate { source, .. } => format!("takes `{source}` to do in person"),
            Obstacle::Role(position, only) => {
                // The roles' own conditions are the first of an action's needs.
                let has_need = |role: &&Role| {
                    !role.filters.is_empty() || matches!(role.pool, Pool::Exactly(_))
                };
                let nth = action.roles[..position].iter().filter(has_need).count();
                let role = &action.roles[position];
                let need = action.needs.get(nth).filter(|_| has_need(&role));
                self.unfilled(role, need.map(|need| &need.source[..]), only)
            }
            Obstacle::NotItsAction => format!("is not one of its actions ({})", self.owners(id)),
            Obstacle::FailedLately => "failed lately".into(),
            Obstacle::Reserved(thing) => format!(
                "needs {}, which is reserved by {}",
                self.world.name(thing),
                self.reservers(thing, None)
            ),
            Obstacle::OutOfRange => "is out of range, and it cannot walk".into(),
            Obstacle::Nowhere => "has an `at` that is nowhere".into(),
            Obstacle::WayBlocked(venue) => {
                let why = self.shut_passage_to(venue).unwrap_or("the way was blocked".into());
                format!("is out of reach, as {why}")
            }
        }
    }

    fn shut_passage_to(&self, entity: EntityId) -> Option<String> {
        let (passage, condition) = self.view.sealed_off_by(entity)?;
        let name = self.world.name(passage);
        Some(format!("{name} needs `{}`, and no action can change that", condition.source))
    }

    /// Goods that the goal rests on, and that others' plans count on.
    pub fn reserved_goods(&self) -> Option<Cause> {
        let good = self
            .reaches
            .keys()
            .map(|(fact, _)| *fact)
            .filter(|&it| self.view.withheld(it) > 0)
            .min()?;
        let (amount, by) =
            (format_number(self.view.withheld(good)), self.reservers(good.subject, Some(good)));
        let text = format!("{amount} of {} is reserved by {by}", self.named(good));
        Some(Cause { text, facts: vec![good], ..Cause::default() })
    }

    fn reservers(&self, subject: EntityId, good: Option<Fact>) -> String {
        let names =
            Vec::from_iter(self.view.reservers(subject, good).map(|it| self.world.name(it)));
        match &names[..] {
            [first, second, others @ ..] if others.len() > 1 => {
                format!("{first}, {second} and {} others", others.len())
            }
            few => few.join(" and "),
        }
    }

    pub fn unfilled(&self, role: &Role, test: Option<&str>, only: Option<EntityId>) -> String {
        let (name, of) = (&role.name, self.world.rules().types.name(role.of));
        let is_other = |&it: &EntityId| it != self.view.me && self.view.exists(it);
        let why = match (only, test) {
            (Some(only), _) if !self.view.exists(only) => {
                format!("{} is gone", self.world.name(only))
            }
            (Some(only), _) if !role.may_be_dead && !self.view.is_alive(only) => {
                format!("{} is dead", self.world.name(only))
            }
            (Some(only), Some(test)) => format!("{} does not meet `{test}`", self.world.name(only)),
            (None, Some(test)) if self.world.all(role.of).iter().any(is_other) => {
                format!("no `{of}` meets `{test}`")
            }
            _ if self.world.rules().is_created(role.of) => {
                format!("no `{of}` is there for it, and its plans can make none")
            }
            _ => format!("no `{of}` is there for it"),
        };
        format!("has nobody and nothing for its role `{name}`: {why}")
    }

    /// Why the last node of a chain cannot be had, where its link has not said so.
    fn ending(&self, chain: &[NodeId]) -> Option<String> {
        let (&last, before) = chain.split_last()?;
        let node = &self.nodes[last];
        Some(match &node.point {
            Point::Obstacle(..) => return None,
            _ if before.contains(&last) => match self.facts_of(last)[..] {
                [fact, ..] => format!("so getting {} goes round in a circle", self.named(fact)),
                [] => "so it goes round in a circle".into(),
            },
            Point::Reach(reach) if reach.furthest != self.view.fact(reach.fact) => {
                let (_, value) = self.world.spell(reach.fact, reach.furthest);
                format!("its actions take {} no further than {value}", self.named(reach.fact))
            }
            Point::Reach(reach) => {
                format!("none of its actions {}", self.moves(reach.fact, reach.way))
            }
            Point::Link(link, to, true)
                if *link == Fact::of(self.view.me, PropertyId::PLACE)
                    && (self.view.is_cut_off(*to) || self.view.is_sealed_off(*to)) =>
            {
                let blocked = || format!("the way to {} was blocked", self.world.name(*to));
                self.shut_passage_to(*to).unwrap_or_else(blocked)
            }
            Point::Link(link, to, is_same) => {
                let (_, to) = self.world.spell(*link, to.value());
                let verb = if *is_same { "to" } else { "from" };
                format!("none of its actions changes {} {verb} `{to}`", self.named(*link))
            }
            Point::Test(expr, _) => {
                let limits = node.children.iter().filter_map(|&it| match &self.nodes[it].point {
                    Point::Reach(reach) => self.at_limit(reach.fact, reach.way),
                    _ => None,
                });
                match limits.collect::<Vec<_>>() {
                    _ if reads_clock(expr) => NO_WAITING.into(),
                    limits if limits.is_empty() => "no action can change that".into(),
                    limits => limits.join(", and "),
                }
            }
            _ => "nobody and nothing suits it".into(),
        })
    }

    fn at_limit(&self, fact: Fact, way: Way) -> Option<String> {
        let limit = self.limit(fact, way);
        let side = if way == Way::Up { "above" } else { "below" };
        (self.kind(fact) == Kind::Number && ![Value::MIN, Value::MAX].contains(&limit))
            .then(|| format!("{} cannot go {side} {}", self.named(fact), format_number(limit)))
    }

    fn moves(&self, fact: Fact, way: Way) -> String {
        let name = self.named(fact);
        match (self.kind(fact), way) {
            (Kind::Flag, _) => format!("makes {name} {}", way == Way::Up),
            (_, Way::Up) => format!("raises {name}"),
            _ => format!("lowers {name}"),
        }
    }

    /// Whether a node is only a fact that none of the character's actions moves.
    fn is_plain_lack(&self, id: NodeId) -> bool {
        let node = &self.nodes[id];
        matches!(node.point, Point::Reach(_)) && node.children.is_empty()
    }

    /// The character's own facts go by their property alone, so that a cause reads the same for all.
    pub fn named(&self, fact: Fact) -> String {
        match fact == Fact::of(self.view.me, fact.property) {
            true => format!("`{}`", self.world.rules().properties.name(fact.property)),
            false if fact.subject == EntityId::NOBODY => {
                format!("`nobody.{}`", self.world.rules().properties.name(fact.property))
            }
            false => format!("`{}`", self.world.spell(fact, 0).0),
        }
    }

    fn kind(&self, fact: Fact) -> Kind {
        self.world.rules().properties[fact.property].kind
    }

    fn facts_of(&self, id: NodeId) -> Vec<Fact> {
        let mut facts = Vec::new();
        let me = [self.view.me.value(); 2];
        match &self.nodes[id].point {
            Point::Reach(reach) => facts.push(reach.fact),
            Point::Link(link, ..) => facts.push(*link),
            Point::Test(expr, _) => expr.each_fact(|it| facts.push(it.fact(&self.view, &[]))),
            Point::Obstacle(_, Obstacle::Gate { expr, .. }) => {
                expr.each_fact(|it| facts.push(it.fact(&self.view, &me)))
            }
            Point::Obstacle(_, Obstacle::WayBlocked(venue)) => {
                if let Some((passage, condition)) = self.view.sealed_off_by(*venue) {
                    let slots = PassageCondition::slots(self.view.me, passage);
                    condition.expr.each_fact(|it| facts.push(it.fact(&self.view, &slots)));
                }
            }
            _ => {}
        }
        facts
    }
}
