//! `NpcPlanner`.

mod freeform;
pub mod monitors;

use godot::builtin::{AnyArray, AnyDictionary};
use godot::classes::notify::NodeNotification;
use godot::prelude::*;
use wagtongue_plan::Outcome;
use wagtongue_story::{Budget, MOST_THREADS, Planner, Rejected, Statistics};

use crate::script::{attempt, live, may_use, mistake, packed, values};
use crate::stage::Stage;
use crate::world::NpcWorld;

/// Sets how a world plans, and plans on its own for games that want only a planner.
///
/// As a child of an `NpcWorld`, it sets that world's budget and default planner. Budgets count
/// search nodes and not time, so that every machine tells the same story.
#[derive(GodotClass)]
#[class(init, tool, base = Node)]
pub struct NpcPlanner {
    /// How hard a character tries before it gives up on a goal: the nodes that each kind of search
    /// may expand. A long search is spread over ticks, so this does not lengthen any.
    #[export(range = (1.0, 100000.0, 1.0, or_greater))]
    #[var(set)]
    #[init(val = Budget::default().nodes_per_search.into())]
    nodes_per_search: i64,
    /// What a tick may spend on all thinking, for every thousand characters or fewer. What does not
    /// fit goes on in later ticks.
    #[export(range = (1.0, 100000.0, 1.0, or_greater))]
    #[var(set)]
    #[init(val = Budget::default().nodes_per_tick.into())]
    nodes_per_tick: i64,
    /// The planner for goals and characters that choose none: `goap`, `graphplan` or `htn`. GOAP
    /// still serves any goal that it cannot. Empty means a goal's task if it has one, else GOAP.
    #[export]
    #[var(set, hint = ENUM_SUGGESTION, hint_string = "goap,graphplan,htn")]
    default_planner: GString,
    /// How many threads minds think on. The story is the same for any number. More than one pays
    /// only for thousands of characters.
    #[export(range = (1.0, 64.0, 1.0))]
    #[var(set)]
    #[init(val = 1)]
    threads: i64,
    pub world: Option<InstanceId>,
    base: Base<Node>,
}

#[godot_api]
impl INode for NpcPlanner {
    fn on_notification(&mut self, what: NodeNotification) {
        match what {
            NodeNotification::PARENTED => {
                let parent = self.base().get_parent();
                let world = parent.and_then(|parent| parent.try_cast::<NpcWorld>().ok());
                self.world = world.map(|world| world.instance_id());
                self.pass_settings_on();
            }
            NodeNotification::UNPARENTED => self.world = None,
            _ => {}
        }
    }
}

#[godot_api]
impl NpcPlanner {
    /// Its world's totals: `decisions`, `searches`, `plans`, `nodes`, `steps`, `rumours` and
    /// `longest_wait` (in ticks).
    #[func(gd_self)]
    fn get_statistics(this: Gd<Self>) -> VarDictionary {
        let world = this.bind().world.and_then(live);
        let totals = attempt("NpcPlanner.get_statistics", || {
            let world = world.ok_or_else(|| mistake("the planner is not a child of a world"))?;
            let stage = NpcWorld::start(&world).ok_or_else(NpcWorld::why_not_started)?;
            Ok(stage.read(|simulation| simulation.statistics()))
        });
        let Statistics { decisions, searches, plans, nodes, steps, rumours, longest_wait, .. } =
            totals.unwrap_or_default();
        vdict! {
            "decisions" => decisions as i64,
            "searches" => searches as i64,
            "plans" => plans as i64,
            "nodes" => nodes as i64,
            "steps" => steps as i64,
            "rumours" => rumours as i64,
            "longest_wait" => longest_wait as i64,
        }
    }

    /// Finds a plan, with no world.
    ///
    /// `state` gives the starting value of each flag and number, and `goal` is an expression over
    /// them. Each action is a dictionary with `name`, `does`, and perhaps `needs` and `cost`.
    /// The result has `status` (`found`, `impossible`, `budget_spent` or `error`), `actions` and
    /// `cost`.
    ///
    /// `planner` is `goap`, which finds the cheapest plan, or `graphplan`, which picks the cheapest
    /// of several short routes. Graphplan does no arithmetic: a task that needs it is an `error`.
    #[func(gd_self)]
    fn plan(
        this: Gd<Self>,
        state: AnyDictionary,
        goal: String,
        actions: AnyArray,
        #[opt(default = "goap")] planner: GString,
    ) -> VarDictionary {
        let budget = this.bind().budget().nodes_per_search;
        let searched = attempt("NpcPlanner.plan", || {
            let written = freeform::read_task(&state, goal, &actions)?;
            let planner = Planner::named(&planner.to_string())?;
            Ok((freeform::search(&written, planner, budget)?, written.actions))
        });
        let (status, names, cost) = match &searched {
            Some((Outcome::Found(plan), actions)) => {
                ("found", packed(plan.steps.iter().map(|&step| &actions[step].name)), plan.cost)
            }
            Some((Outcome::Impossible, _)) => ("impossible", PackedStringArray::new(), 0),
            Some(_) => ("budget_spent", PackedStringArray::new(), 0),
            None => ("error", PackedStringArray::new(), 0),
        };
        let cost = values::to_float(cost.try_into().unwrap_or(i64::MAX));
        vdict! { "status" => status, "actions" => &names, "cost" => cost }
    }

    /// Sets `nodes_per_search`, which is at least 1.
    #[func]
    fn set_nodes_per_search(&mut self, nodes: i64) {
        if self.may_use("NpcPlanner.nodes_per_search")
            && is_a_budget("NpcPlanner.nodes_per_search", nodes)
        {
            self.nodes_per_search = nodes;
            self.pass_settings_on();
        }
    }

    /// Sets `nodes_per_tick`, which is at least 1.
    #[func]
    fn set_nodes_per_tick(&mut self, nodes: i64) {
        if self.may_use("NpcPlanner.nodes_per_tick")
            && is_a_budget("NpcPlanner.nodes_per_tick", nodes)
        {
            self.nodes_per_tick = nodes;
            self.pass_settings_on();
        }
    }

    /// Sets `threads`, which is from 1 to 64.
    #[func]
    fn set_threads(&mut self, threads: i64) {
        if !self.may_use("NpcPlanner.threads") {
            return;
        }
        if !(1..=MOST_THREADS as i64).contains(&threads) {
            return godot_error!(
                "NpcPlanner.threads: it is from 1 to {MOST_THREADS}, not {threads}"
            );
        }
        self.threads = threads;
        self.pass_settings_on();
    }

    /// Sets `default_planner`. Plans that are under way are kept.
    #[func]
    fn set_default_planner(&mut self, planner: GString) {
        if self.may_use("NpcPlanner.default_planner")
            && attempt("NpcPlanner.default_planner", || chosen(&planner)).is_some()
        {
            self.default_planner = planner;
            self.pass_settings_on();
        }
    }
}

impl NpcPlanner {
    pub fn introduce_to(&self, stage: &Stage) {
        stage.ticker.set_threads(self.threads as usize);
        stage.change(|simulation| {
            simulation.set_budget(self.budget());
            simulation.set_default_planner(chosen(&self.default_planner).unwrap_or_default());
        });
    }

    fn may_use(&self, call: &str) -> bool {
        may_use(call, self.world.is_some() && self.base().is_inside_tree())
    }

    fn budget(&self) -> Budget {
        let mut budget = Budget::default();
        (budget.nodes_per_search, budget.nodes_per_tick) =
            (self.nodes_per_search as u32, self.nodes_per_tick as u32);
        budget
    }

    fn pass_settings_on(&self) {
        if let Some(stage) = self.world.and_then(|world| NpcWorld::stage_of(world).ok()) {
            self.introduce_to(&stage);
        }
    }
}

fn chosen(name: &GString) -> Result<Option<Planner>, Rejected> {
    Ok((!name.is_empty()).then(|| Planner::named(&name.to_string())).transpose()?)
}

fn is_a_budget(property: &str, nodes: i64) -> bool {
    let fits = (1..=u32::MAX.into()).contains(&nodes);
    if !fits {
        godot_error!("{property}: it is from 1 to {}, not {nodes}", u32::MAX);
    }
    fits
}
