//! Finding the steps for a goal: which planner, how hard to try, and how long to wait.

pub(super) mod casting;
mod changeable;
mod chores;
mod draft;
mod errands;
mod formulate;
mod grounding;
mod groups;
mod held_back;
mod landmark;
pub(super) mod network;
mod operator;
mod packed;
mod portable_hasher;
mod quest_task;
mod reserving;
mod search;
mod solving;
mod tables;
mod thought;
pub(super) mod unseen;
mod variants;
mod watch;

use serde::{Deserialize, Serialize};
use wagtongue_plan::{NODE, Work};

pub(crate) use changeable::Changeable;
pub(crate) use formulate::Formulator;
pub(crate) use grounding::bound_actions;
pub(crate) use quest_task::{QuestRemainder, QuestTask};
pub(crate) use search::{Extent, Found, Scope, Search};
pub(crate) use solving::{Frozen, Replayable};
pub(crate) use thought::Thought;
pub(crate) use variants::{Supposed, Variants};
pub(crate) use watch::Upset;

use super::{BoundGoal, Mind};
use crate::mind::PublicWorld;
use crate::rules::{GoalId, ONE, Planner, Rules, Tick, Value};
use search::Futile;

/// The ticks for which a character that has a good plan waits for the cheapest.
const TIME_TO_BETTER: Tick = 10;
/// The ticks for which it stands waiting for any plan, before it turns to lesser goals meanwhile.
const TIME_TO_WAIT: Tick = 20;
const FOR_EVER: Tick = 1 << 50;
/// The work that a character may put into a goal that keeps failing, for each second of play.
const WORK_A_SECOND: Work = 4 * NODE;
/// The same for one that is too hard to settle, which a small change in the world seldom cures.
const WORK_A_SECOND_IF_HARD: Work = NODE;
/// A dear failure is not searched in depth again for up to this many seconds, and four times as
/// long after each further one, until the rate above is met. A hard one begins with a pause that
/// is as much longer as its rate is lower.
const FIRST_PAUSE: Value = 64 * ONE;
/// A failure that is worth less than this is not dear.
const CHEAP: Value = 16 * ONE;
const LONGEST_PAUSE: Value = 6000 * ONE;
/// The most work that the slow searches take between them, for each node that they are allowed.
const SLOW_NODE: Work = 3 * NODE;

/// A mind's searches.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Planning {
    /// Those that are under way, or whose answer has not been taken. The most pressing is first.
    pub searches: Vec<Search>,
    failures: Vec<DearFailure>,
}

/// A goal that took much work to find no plan for.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct DearFailure {
    goal: GoalId,
    pause: Value,
    deep_from: Tick,
    /// If it gave up, when. The slow searches get only what the time since then has earned.
    gave_up_at: Option<Tick>,
    futile: Vec<Futile>,
    most_suitable: Option<usize>,
}

/// Why a plan is wanted.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Occasion {
    NewGoal,
    /// The goal had no plan last time, so nobody stands about for the answer.
    Retry,
    NextStretch,
    Subtask {
        is_retry: bool,
    },
}

pub(super) enum Planned {
    Found(Found),
    Thinking,
    Failed(Failure),
}

pub(super) struct Failure {
    pub bound_goal: BoundGoal,
    pub gave_up: bool,
    pub was_deep: bool,
    /// The seconds of play that a try with few candidates is worth.
    pub worth: Value,
}

/// A search's claim on the tick. Fields compare in order, and the least is served first.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Rank {
    can_wait: bool,
    is_wide: bool,
    /// The order of magnitude of its work. Were it finer, all would be half done at once.
    size: u32,
}

impl Rank {
    pub fn is_first_try(self) -> bool {
        !self.can_wait && !self.is_wide
    }
}

/// What a mind's unfinished thinking needs from the tick.
#[derive(Clone, Copy, Default)]
pub(crate) struct Pondering {
    /// Nothing if nothing is left to do.
    pub rank: Option<Rank>,
    /// Whether there is an answer to take, or the character has just tired of waiting.
    pub is_due: bool,
    /// When the search began for a plan that is ready.
    pub plan_since: Option<Tick>,
}

impl Planning {
    /// Lets the goals that lacked only the means be searched in depth again.
    pub fn take_heart(&mut self) {
        let lacking = self.failures.iter_mut().filter(|it| it.most_suitable.is_some());
        lacking.for_each(|failure| failure.deep_from = 0);
    }

    /// Has the next search for a goal be as thorough as the first.
    pub fn forget_failure(&mut self, goal: GoalId) {
        self.failures.retain(|failure| failure.goal != goal);
    }

    pub fn is_searching_for(&self, goal: GoalId) -> bool {
        self.searches.iter().any(|search| search.goal() == goal && !search.is_over())
    }

    /// Whether the character stands waiting for an answer.
    pub fn is_awaited(&self, now: Tick) -> bool {
        self.searches.iter().any(|search| now < search.waits_until)
    }

    pub fn pondering(&self, world: PublicWorld) -> Pondering {
        let (now, mut pondering) = (world.tick(), Pondering::default());
        for search in &self.searches {
            let is_ready = search.is_over() || has_bettered_enough(search, world);
            pondering.is_due |= is_ready || now == search.waits_until;
            pondering.plan_since =
                pondering.plan_since.or((is_ready && search.has_plan()).then_some(search.began));
            let rank = (!search.is_over()).then(|| rank(search, now));
            pondering.rank = pondering.rank.into_iter().chain(rank).min();
        }
        pondering
    }

    /// Notes how a search ended, so that dear ones are not repeated often.
    fn note_ending(
        &mut self,
        search: &mut Search,
        has_whole_plan: bool,
        nodes: u32,
        world: PublicWorld,
    ) {
        let known = self.failures.iter().position(|failure| failure.goal == search.goal());
        let earlier = known.map(|index| self.failures.swap_remove(index));
        let futile = std::mem::take(&mut search.futile);
        let was_cut_short = search.gave_up && search.scope.slow_nodes < nodes;
        let whole = if was_cut_short { SLOW_NODE * Work::from(nodes) } else { 0 };
        let worth = worth(search, search.spent.max(whole));
        self.failures.extend(match earlier {
            Some(earlier) if !search.scope.is_deep => Some(DearFailure { futile, ..earlier }),
            _ if has_whole_plan || worth <= CHEAP && futile.is_empty() => None,
            _ => {
                let first = FIRST_PAUSE * (WORK_A_SECOND / rate(search.most_suitable)) as Value;
                let longest = earlier.map_or(0, |it| it.pause.saturating_mul(4)).max(first);
                let (goal, pause) = (search.goal(), worth.min(longest).min(LONGEST_PAUSE));
                let deep_from = world.tick().saturating_add(world.rules().clock.seconds(pause));
                let most_suitable = search.most_suitable;
                let gave_up_at = (search.gave_up && worth > CHEAP).then_some(world.tick());
                Some(DearFailure { goal, pause, deep_from, gave_up_at, futile, most_suitable })
            }
        });
        self.failures.shrink_to_fit();
    }
}

fn rate(most_suitable: Option<usize>) -> Work {
    if most_suitable.is_some() { WORK_A_SECOND } else { WORK_A_SECOND_IF_HARD }
}

/// The seconds of play that some of a failed search's work is worth.
fn worth(search: &Search, work: Work) -> Value {
    Value::try_from(work / rate(search.most_suitable)).unwrap_or(Value::MAX).saturating_mul(ONE)
}

fn rank(search: &Search, now: Tick) -> Rank {
    // A wide task takes much memory, so most are finished before the next is begun.
    let small = if search.is_wide() { 512 } else { 64 };
    Rank {
        can_wait: search.has_plan() || now >= search.waits_until,
        is_wide: search.is_wide(),
        size: (search.spent / (small * NODE) + 1).ilog(8),
    }
}

/// Where characters take turns, nothing moves while one thinks, so there is no hurry.
fn has_bettered_enough(search: &Search, world: PublicWorld) -> bool {
    search.has_plan()
        && !world.rules().takes_turns
        && world.tick() >= search.began.saturating_add(TIME_TO_BETTER)
}

impl Mind {
    /// The planner that was chosen for this character and goal, for the goal, or for the character.
    /// Without one, a goal's task is used if it has one.
    pub fn planner_for(&self, rules: &Rules, goal: GoalId) -> Planner {
        let rule = &rules.goals[goal];
        let own = self
            .planners
            .iter()
            .rfind(|(only, _)| *only == Some(goal))
            .map(|(_, planner)| *planner);
        let general =
            self.planners.iter().rfind(|(only, _)| only.is_none()).map(|(_, planner)| *planner);
        match own.or(rule.planner).or(general).or(self.default_planner) {
            _ if rule.is_only_a_task() => Planner::Htn,
            None | Some(Planner::Htn) if rule.task.is_some() => Planner::Htn,
            Some(Planner::Graphplan) => Planner::Graphplan,
            _ => Planner::Goap,
        }
    }

    /// Begins or carries on the search for a goal, given at least one form of it and whether it
    /// has more. During a thought, the mind's searches are kept in the thought.
    pub(super) fn plan(
        &self,
        world: PublicWorld,
        (bound_goals, has_more_bindings): (Vec<BoundGoal>, bool),
        occasion: Occasion,
        thought: &mut Thought,
    ) -> Planned {
        let (now, goal) = (world.tick(), bound_goals[0].goal);
        let is_fixed = !matches!(occasion, Occasion::NewGoal | Occasion::Retry);
        let is_same = |it: &Search| it.goal() == goal && (!is_fixed || it.first == bound_goals[0]);
        let under_way = thought.earlier_searches.iter().position(is_same);
        let mut search = match under_way {
            Some(index) => thought.earlier_searches.remove(index),
            None => self.begin_search(
                world,
                (bound_goals.clone(), has_more_bindings),
                occasion,
                thought,
            ),
        };
        if has_bettered_enough(&search, world) {
            search.hurry(self, world, thought);
        }
        search.advance(self, world, thought);
        if !search.is_over() {
            thought.is_waiting = now < search.waits_until;
            thought.planning.searches.push(search);
            return Planned::Thinking;
        }
        let is_subtask = matches!(occasion, Occasion::Subtask { .. });
        // A task has other methods to turn to.
        let found = search.take_found().filter(|it| !is_subtask || it.extent != Extent::Nearer);
        let has_whole_plan = found.as_ref().is_some_and(|it| it.extent != Extent::Nearer);
        thought.planning.note_ending(&mut search, has_whole_plan, thought.nodes_per_search, world);
        match found {
            Some(found)
                if search.began < now
                    && (self.is_out_of_date(world, &found, is_fixed)
                        || !is_subtask && self.is_forestalled(world, &found)) =>
            {
                // Whatever the character did meanwhile would spoil the next plan too.
                let mut again = self.begin_search(
                    world,
                    (bound_goals.clone(), has_more_bindings),
                    occasion,
                    thought,
                );
                (again.waits_until, again.scope) =
                    (FOR_EVER, Scope { has_more_bindings, ..search.scope });
                thought.earlier_searches.push(again);
                self.plan(world, (bound_goals, has_more_bindings), occasion, thought)
            }
            Some(found) => Planned::Found(found),
            None => Planned::Failed(Failure {
                gave_up: search.gave_up,
                was_deep: search.scope.is_deep,
                worth: worth(&search, search.spent_narrowly),
                bound_goal: search.first,
            }),
        }
    }

    fn begin_search(
        &self,
        world: PublicWorld,
        (bound_goals, has_more_bindings): (Vec<BoundGoal>, bool),
        occasion: Occasion,
        thought: &Thought,
    ) -> Search {
        let now = world.tick();
        let failure = thought.planning.failures.iter().find(|it| it.goal == bound_goals[0].goal);
        let is_first_try = occasion == Occasion::Subtask { is_retry: false };
        let slow_nodes = match failure.filter(|_| !is_first_try) {
            Some(failure) if failure.deep_from > now => None,
            Some(&DearFailure { gave_up_at: Some(then), most_suitable, .. }) => {
                let seconds = now.saturating_sub(then) / world.rules().clock.ticks_per_second;
                let earned = seconds.saturating_mul(rate(most_suitable)) / SLOW_NODE;
                Some(earned.min(thought.nodes_per_search.into()) as u32)
            }
            _ => Some(thought.nodes_per_search),
        };
        let scope = Scope {
            may_send: self.sent.is_none() && !matches!(occasion, Occasion::Subtask { .. }),
            may_queue: matches!(occasion, Occasion::Subtask { .. }),
            is_deep: slow_nodes.is_some(),
            slow_nodes: slow_nodes.unwrap_or(0),
            has_more_bindings,
        };
        let waits_until = match occasion {
            _ if world.rules().takes_turns => FOR_EVER,
            Occasion::NewGoal => now + TIME_TO_WAIT,
            Occasion::Retry => now,
            Occasion::NextStretch | Occasion::Subtask { .. } => FOR_EVER,
        };
        let mut search = Search::new(bound_goals, scope, now, waits_until);
        search.futile = failure.map(|failure| failure.futile.clone()).unwrap_or_default();
        let most_suitable = failure.and_then(|failure| failure.most_suitable);
        search.most_suitable = most_suitable.or(scope.is_deep.then_some(0));
        search
    }

    /// Gives a share of work to the search that needs it most.
    pub(crate) fn search_on(&mut self, world: PublicWorld, thought: &mut Thought) {
        let mut searches = std::mem::take(&mut self.planning.searches);
        let open = searches.iter_mut().filter(|search| !search.is_over());
        if let Some(search) = open.min_by_key(|search| rank(search, world.tick())) {
            search.advance(self, world, thought);
        }
        self.planning.searches = searches;
    }

    /// Whether the quick searches find a plan. Any plan will do.
    pub(crate) fn can_plan(&self, world: PublicWorld, goal: GoalId, thought: &mut Thought) -> bool {
        let bound_goals = self.bound_goals(world, goal);
        if bound_goals.is_empty() {
            return false;
        }
        let scope = Scope {
            may_send: false,
            may_queue: true,
            is_deep: false,
            slow_nodes: 0,
            has_more_bindings: false,
        };
        let mut search = Search::new(bound_goals, scope, world.tick(), world.tick());
        search.most_suitable = None;
        let mut own = Thought::new(0, thought.nodes_per_search);
        while !search.is_over() && !search.has_plan() {
            own.share = own.work + 16 * NODE;
            search.advance(self, world, &mut own);
        }
        thought.work += own.work;
        search.has_plan() && search.take_found().is_none_or(|found| found.extent != Extent::Nearer)
    }

    /// Whether the character stands waiting for the answer of a search.
    pub(crate) fn awaits_a_plan(&self, now: Tick) -> bool {
        self.planning.is_awaited(now)
    }
}
