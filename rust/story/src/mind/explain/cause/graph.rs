//! What a goal rests on, as a graph that grows only as far as it must.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use super::Help;
use super::makers::Makers;
use super::needs::Need;
use super::reach::{Reach, Supply};
use crate::mind::PublicWorld;
use crate::mind::{BeliefView, Mind};
use crate::rules::{ActionId, EntityId, Expr, Fact, Slots, Way};

/// Bounds the work, in nodes made and candidates weighed: so much, and so much for each effect.
const MOST_WORK: usize = 30_000;
const MOST_WORK_AN_EFFECT: usize = 32;

pub(super) type NodeId = usize;
/// The node of whatever is so already.
pub(super) const MET: NodeId = 0;

pub(super) enum Point<'a> {
    All,
    Any,
    /// An action with its roles filled. It takes all of its children.
    Step(ActionId),
    /// Its one child, with the words for it.
    Need(Need<'a>),
    /// That a condition on numbers and flags be true, or false. Its children are their reaches.
    Test(Expr, bool),
    /// That a link lead to an entity, or not. It takes any of its children.
    Link(Fact, EntityId, bool),
    /// How far a fact can be moved one way. Its children are supplies.
    Reach(Reach),
    /// One effect of the step that is its first child. The others are what limits it.
    Supply(Supply),
    /// What no plan can get round.
    Obstacle(ActionId, Obstacle<'a>),
}

#[derive(Clone, Copy)]
pub(super) enum Obstacle<'a> {
    Gate {
        source: &'a str,
        expr: &'a Expr,
        in_person: bool,
    },
    /// The role's position, and the one entity that would have served.
    Role(usize, Option<EntityId>),
    NotItsAction,
    FailedLately,
    /// Others have reserved this, and left no room.
    Reserved(EntityId),
    Nowhere,
    /// For one who cannot walk.
    OutOfRange,
    /// The way to this.
    WayBlocked(EntityId),
}

pub(super) struct Node<'a> {
    pub point: Point<'a>,
    pub children: Vec<NodeId>,
    pub parents: Vec<NodeId>,
    pub is_met: bool,
    /// How many more children must be met.
    waiting: usize,
    /// Once it is met, about how many steps that takes, and the child that takes the most.
    pub effort: u64,
    pub hardest: NodeId,
}

pub(super) struct Graph<'a> {
    pub mind: &'a Mind,
    pub world: PublicWorld<'a>,
    pub view: BeliefView<'a>,
    pub makers: &'a Makers<'a>,
    /// With it, whatever might happen without the character's doing is counted on.
    pub help: Option<&'a Help<'a>>,
    pub was_helped: bool,
    pub nodes: Vec<Node<'a>>,
    pub steps: FxHashMap<(ActionId, Slots), NodeId>,
    pub links: FxHashMap<(Fact, EntityId, bool), NodeId>,
    pub reaches: FxHashMap<(Fact, Way), NodeId>,
    /// That some friend could be asked.
    pub asking: Option<NodeId>,
    /// Whether it is looking at what would create something. What that lacks in turn is not made.
    pub is_creating: bool,
    /// Links and reaches with makers that are yet to be looked at, and the position of the next.
    pub unopened: VecDeque<(NodeId, usize)>,
    /// Tests and supplies that are to be worked out again.
    pub stale: VecDeque<NodeId>,
    newly_met: VecDeque<NodeId>,
    work_left: usize,
}

impl<'a> Graph<'a> {
    pub fn new(
        mind: &'a Mind,
        world: PublicWorld<'a>,
        makers: &'a Makers<'a>,
        help: Option<&'a Help<'a>>,
    ) -> Self {
        let mut graph = Self {
            mind,
            world,
            view: mind.view(world),
            makers,
            help,
            was_helped: false,
            nodes: Vec::new(),
            steps: FxHashMap::default(),
            links: FxHashMap::default(),
            reaches: FxHashMap::default(),
            asking: None,
            is_creating: false,
            unopened: VecDeque::new(),
            stale: VecDeque::new(),
            newly_met: VecDeque::new(),
            work_left: MOST_WORK + MOST_WORK_AN_EFFECT * makers.effect_count,
        };
        graph.add(Point::All, Vec::new());
        graph
    }

    /// Works until a node is met, or nothing more can be.
    pub fn solve(&mut self, root: NodeId) {
        while !self.nodes[root].is_met && self.advance() {}
    }

    /// Does one piece of work, and says whether there was any.
    pub fn advance(&mut self) -> bool {
        if let Some(met) = self.newly_met.pop_front() {
            self.tell_parents(met);
        } else if let Some(stale) = self.stale.pop_front() {
            self.work_out(stale);
        } else if let Some((node, from)) = self.unopened.pop_front() {
            self.open(node, from);
        } else {
            return false;
        }
        self.spend(1)
    }

    /// Whether it stopped before it knew.
    pub fn is_cut_short(&self) -> bool {
        self.work_left == 0
    }

    /// Counts some work, and says whether there may be more.
    pub fn spend(&mut self, work: usize) -> bool {
        self.work_left = self.work_left.saturating_sub(work);
        !self.is_cut_short()
    }

    pub fn add(&mut self, point: Point<'a>, children: Vec<NodeId>) -> NodeId {
        let id = self.nodes.len();
        let takes_all = matches!(point, Point::All | Point::Step(_) | Point::Need(_));
        let unmet = children.iter().filter(|&&child| !self.nodes[child].is_met).count();
        self.nodes.push(Node {
            point,
            children: Vec::with_capacity(children.len()),
            parents: Vec::new(),
            is_met: false,
            waiting: if takes_all { unmet } else { 1 },
            effort: 0,
            hardest: MET,
        });
        children.into_iter().for_each(|child| self.attach(id, child));
        if takes_all && unmet == 0 {
            self.meet_all(id);
        }
        self.spend(1);
        id
    }

    /// A child that is met already is not waited for, and so never tells its parent.
    pub fn attach(&mut self, parent: NodeId, child: NodeId) {
        self.nodes[parent].children.push(child);
        if !self.nodes[child].is_met {
            self.nodes[child].parents.push(parent);
        } else if matches!(self.nodes[parent].point, Point::Any | Point::Link(..)) {
            self.meet(parent, child, 0);
        }
    }

    /// Something that is taken to come about without the character's doing.
    pub fn helped(&mut self) -> NodeId {
        self.was_helped = true;
        MET
    }

    pub fn meet(&mut self, id: NodeId, hardest: NodeId, own_effort: u64) {
        let effort = self.nodes[hardest].effort.saturating_add(own_effort);
        let node = &mut self.nodes[id];
        if !node.is_met {
            (node.is_met, node.hardest, node.effort) = (true, hardest, effort);
            self.newly_met.push_back(id);
        }
    }

    fn meet_all(&mut self, id: NodeId) {
        let node = &self.nodes[id];
        let hardest = node.children.iter().copied().max_by_key(|&child| self.nodes[child].effort);
        self.meet(id, hardest.unwrap_or(MET), matches!(node.point, Point::Step(_)).into());
    }

    fn tell_parents(&mut self, child: NodeId) {
        for parent in std::mem::take(&mut self.nodes[child].parents) {
            let node = &mut self.nodes[parent];
            match node.point {
                Point::Any | Point::Link(..) => self.meet(parent, child, 0),
                Point::Supply(_) => self.stale.push_back(parent),
                _ if node.waiting > 1 => node.waiting -= 1,
                _ => self.meet_all(parent),
            }
        }
    }
}
