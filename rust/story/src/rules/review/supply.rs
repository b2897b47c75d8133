//! How the effects of actions feed the conditions of other actions, and of goals.

use rustc_hash::{FxHashMap, FxHashSet};

use super::shift::{Compass, Shift};
use crate::rules::{ActionId, GoalId, Rules, Topic, Work};

/// An action or a goal, with what it needs and what it gives.
#[derive(Clone, Debug)]
pub struct Strand {
    /// Which it is.
    pub topic: Topic,
    /// The changes that could make it possible, or meet it.
    pub needs: Vec<Shift>,
    /// The changes that it makes.
    pub gives: Vec<Shift>,
    /// For a goal, the actions that it or its task names.
    pub calls_for: Vec<ActionId>,
}

/// One effect that could help with one condition.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Feed {
    /// The index of a strand, and of one of its `gives`.
    pub from: (usize, usize),
    /// The index of another strand, and of one of its `needs`.
    pub to: (usize, usize),
}

/// Every action and goal of a storyworld, and the links between them.
#[derive(Clone, Debug)]
pub struct SupplyLine {
    /// The actions, and then the goals.
    pub strands: Vec<Strand>,
    /// They go by property, by direction, and by whether the property is the actor's own.
    pub feeds: Vec<Feed>,
}

impl Rules {
    /// Works out which effects feed which conditions.
    pub fn supply_line(&self) -> SupplyLine {
        let compass = Compass::new(self);
        let written = self.actions.iter().filter(|(id, _)| !id.is_built_in());
        let actions = written.map(|(id, action)| Strand {
            topic: Topic::Action(id),
            needs: compass.needed_by(action),
            gives: compass.given_by(action),
            calls_for: Vec::new(),
        });
        let goals = self.goals.iter().map(|(id, goal)| Strand {
            topic: Topic::Goal(id),
            needs: compass.wanted_by(&goal.wants),
            gives: Vec::new(),
            calls_for: self.called_for(id),
        });
        let strands: Vec<_> = actions.chain(goals).collect();
        let ports = |side: fn(&Strand) -> &[Shift]| -> Vec<_> {
            let each = strands.iter().enumerate().flat_map(|(index, strand)| {
                side(strand).iter().enumerate().map(move |(port, it)| ((index, port), *it))
            });
            each.collect()
        };
        let mut needs: FxHashMap<_, Vec<_>> = FxHashMap::default();
        for (to, need) in ports(|it| &it.needs) {
            needs.entry((need.property, need.is_own)).or_default().push((to, need));
        }
        let mut feeds = Vec::new();
        for (from, change) in ports(|it| &it.gives) {
            let alike = needs.get(&(change.property, change.is_own)).into_iter().flatten();
            let fed = alike.filter(|(to, need)| to.0 != from.0 && change.serves(*need));
            feeds.extend(fed.map(|&(to, _)| Feed { from, to }));
        }
        SupplyLine { strands, feeds }
    }

    fn called_for(&self, goal: GoalId) -> Vec<ActionId> {
        let mut actions = Vec::from_iter(self.goals[goal].action);
        let (mut tasks, mut next) = (Vec::from_iter(self.goals[goal].task), 0);
        let mut seen_actions = FxHashSet::from_iter(self.goals[goal].action);
        let mut seen_tasks = FxHashSet::from_iter(self.goals[goal].task);
        while let Some(&task) = tasks.get(next) {
            for step in self.tasks[task].methods.iter().flat_map(|method| &method.subtasks) {
                match step.work {
                    Work::Action(id) if seen_actions.insert(id) => actions.push(id),
                    Work::Task(id) if seen_tasks.insert(id) => tasks.push(id),
                    _ => {}
                }
            }
            next += 1;
        }
        actions
    }
}
