//! What characters can want.

use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashSet;
use wagtongue_plan::{Binary, Unary};

use super::relevance::{RelevanceCache, Relevant, Wish};
use super::{role, topics};
use crate::rules::context::{Context, LARGEST};
use crate::rules::expression::read;
use crate::rules::expression::read::one_line;
use crate::rules::text::line;
use crate::rules::{
    ActionId, Expr, GoalId, Kind, ONE, Planner, QuestRuleId, Role, Rules, Scope, TaskId, Template,
    Tick, Topic, TypeId,
};
use crate::schema;
use crate::source::{Element, Problem};

/// A state to bring about, or an action to do.
#[derive(Debug)]
pub struct Goal {
    /// The types that have it, unless a character lists its own goals.
    pub by: Vec<TypeId>,
    pub(crate) priority: Expr,
    /// The parts of `<when>` that need no role.
    pub(crate) when: Vec<Expr>,
    pub(crate) when_source: String,
    /// Its `<while>`, which is part of its `<when>` too.
    pub(crate) lasts_while: Option<Expr>,
    /// The positions of the timetable and the row that it was made from.
    pub(crate) row: Option<(usize, usize)>,
    pub(crate) roles: Vec<Role>,
    /// The values that `now(...)` fixes on adoption. They fill the slots after the roles.
    pub(crate) frozen: Vec<(Expr, Kind)>,
    pub(crate) wants: Expr,
    /// An action that must be done. Its roles take the goal's roles of the same name.
    pub(crate) action: Option<ActionId>,
    /// The actions that could help, judged by the properties that they change.
    pub(crate) relevant: Arc<Relevant>,
    /// The task that HTN does for it. Its roles take the goal's roles of the same name.
    pub(crate) task: Option<TaskId>,
    pub(crate) planner: Option<Planner>,
    /// Whether it breaks off a step, rather than waiting for the step's end.
    pub(crate) interrupts: bool,
    /// How long it is left alone once achieved.
    pub(crate) pause: Tick,
    /// Whether the author gave it a state or an action for a search to aim at.
    is_searchable: bool,
    /// The position of the pattern that gives it.
    pub(crate) pattern: Option<usize>,
    /// How much that pattern asks for. Among goals of one priority, the more specific comes first.
    pub(crate) specificity: usize,
    pub(crate) quests: Vec<QuestRuleId>,
    pub(crate) label: Template,
    standing_reasons: OnceLock<Vec<Expr>>,
}

impl Goal {
    /// The conditions that must go on holding: those on flags, links and the game's own numbers.
    /// Other numbers only set a goal off, so that one bite does not end a meal.
    pub(crate) fn standing_reasons(&self, rules: &Rules) -> &[Expr] {
        let is_gradual = |part: &Expr| {
            let Expr::Fact(fact) = part else { return false };
            let property = &rules.properties[fact.property];
            property.kind == Kind::Number && !property.external
        };
        self.standing_reasons.get_or_init(|| {
            let reasons = self.when.iter().chain(self.roles.iter().flat_map(|role| &role.filters));
            reasons.filter(|it| it.is_steady() && !it.has_part(is_gradual)).cloned().collect()
        })
    }

    /// Whether its priority depends on who fills its roles.
    pub(crate) fn is_ranked_by_role(&self) -> bool {
        self.roles.iter().any(|role| role.priority.is_some())
    }

    pub(crate) fn is_only_a_task(&self) -> bool {
        !self.is_searchable
    }
}

/// The goal that a quest is written in.
pub(in crate::rules) struct ParentGoal<'a> {
    pub element: &'a Element,
    pub roles: &'a [Role],
    pub label: &'a Template,
    pub scope: &'a Scope,
}

type CompileQuest =
    fn(&mut Context, &mut RelevanceCache, &Element, ParentGoal) -> Option<QuestRuleId>;

/// What all goals are compiled with.
pub(in crate::rules) struct GoalContext {
    pub relevance: RelevanceCache,
    fit_for_graphplan: FxHashSet<Wish>,
    /// Passed in, since quests build on goals.
    compile_quest: CompileQuest,
}

impl GoalContext {
    pub fn new(compile_quest: CompileQuest) -> Self {
        Self {
            relevance: RelevanceCache::default(),
            fit_for_graphplan: FxHashSet::default(),
            compile_quest,
        }
    }

    /// Goals that need the same changes are judged once.
    fn check_graphplan(&mut self, rules: &Rules, id: GoalId) -> Result<(), String> {
        let wish = rules.wish(&rules.goals[id].wants, rules.goals[id].action);
        if !self.fit_for_graphplan.contains(&wish) {
            rules.check_graphplan(id)?;
            self.fit_for_graphplan.insert(wish);
        }
        Ok(())
    }
}

pub(in crate::rules) fn compile(
    cx: &mut Context,
    goals: &mut GoalContext,
    element: &Element,
) -> Option<GoalId> {
    cx.expect(element, &schema::behaviour::GOAL);
    let name = cx.new_name(element, |rules, name| rules.goals.find(name))?;
    // The second slot is kept free for the player, to whom the goal may be offered.
    let scope = &mut Scope::of(&["actor", ""]);
    // A name that means something without the roles keeps that meaning.
    let written = element.attribute("priority");
    let plain = written.and_then(|text| scope.expr(&cx.rules, text, Kind::Number).ok());
    let mut roles = role::compile_all(cx, element, scope);
    read::lets(cx, element, scope);
    let priority = plain.or_else(|| read::attribute(cx, element, "priority", Kind::Number, scope));
    let last_read = priority.as_ref().and_then(Expr::last_slot);
    if let Some(role) = roles.iter_mut().find(|role| Some(role.slot) == last_read) {
        role.priority.clone_from(&priority);
    }
    let mut when = role::read_when(cx, element, &mut roles, scope);
    let lasts_while = read::child(cx, element, "while", Kind::Flag, scope);
    when.extend(lasts_while.iter().flat_map(|it| role::share_out(cx, it, &mut roles)));
    cx.rules.has_fleeting_goals |= lasts_while.is_some();
    let conditions = ["when", "while"].into_iter().filter_map(|it| element.child(it));
    let label = line::child_or_name(cx, element, "label", scope);
    let quests = element.all("quest").filter_map(|quest| {
        let parent = ParentGoal { element, roles: &roles, label: &label, scope };
        (goals.compile_quest)(cx, &mut goals.relevance, quest, parent)
    });
    let quests = quests.collect();

    scope.frozen = Some(Vec::new());
    let wants = read::child(cx, element, "wants", Kind::Flag, scope);
    let frozen = scope.frozen.take().unwrap_or_default();
    let action = element.attribute("action").and_then(|name| {
        let action = cx.problems.keep(cx.rules.actions.resolve("action", name))?;
        if action.is_built_in() || cx.rules.actions[action].sends.is_some() {
            let example = "<wants>actor.place == actor.home</wants>";
            cx.problems
                .add(name.at(), format!("`{name}` is a means; write a state, as in {example}"));
        }
        Some(action)
    });
    for role in roles.iter_mut().filter(|role| role.room.is_none()) {
        let mut namesakes = action.iter().flat_map(|&id| &cx.rules.actions[id].roles);
        role.room = namesakes.find(|it| it.name == role.name).and_then(|it| it.room.clone());
    }
    match (&wants, element.attribute("action")) {
        (None, None) if element.attribute("task").is_none() => {
            cx.problems.add(element.at(), "a goal needs <wants>, `action` or `task`")
        }
        (Some(wants), None) if frozen.is_empty() => {
            role::share_out(cx, &Expr::unary(Unary::Not, wants.clone()), &mut roles);
        }
        _ => {}
    }
    let task = element
        .attribute("task")
        .and_then(|name| cx.problems.keep(cx.rules.tasks.resolve("task", name)));
    let planner = element.attribute("planner").and_then(|name| {
        cx.problems.keep(Planner::named(name).map_err(|why| Problem::in_text(name, why)))
    });
    let is_searchable = wants.is_some() || element.attribute("task").is_none() || action.is_some();
    let wants = wants.unwrap_or(Expr::TRUE);
    if let Some((written, flaw)) = element.child("wants").zip(flaw_in(&wants)) {
        cx.problems.add(written.text.at(), flaw);
    }
    let goal = Goal {
        interrupts: cx.flag(element, "interrupts"),
        pause: cx
            .number(element, "pause", 0..=LARGEST)
            .map_or(0, |seconds| cx.rules.clock.seconds(seconds)),
        task,
        pattern: None,
        specificity: 0,
        standing_reasons: OnceLock::new(),
        planner,
        is_searchable,
        by: cx.character_types(element, "by"),
        when_source: Vec::from_iter(conditions.map(|it| one_line(&it.text))).join("` and `"),
        lasts_while,
        row: None,
        priority: priority.unwrap_or(Expr::Constant(ONE)),
        relevant: goals.relevance.relevant_to(&cx.rules, &wants, action),
        when,
        roles,
        frozen,
        wants,
        action,
        quests,
        label,
    };
    cx.rules.is_watchful |= goal.interrupts || task.is_some();
    let id = cx.rules.goals.push(&name, goal);
    let unfit = match planner {
        Some(Planner::Htn) if element.attribute("task").is_none() => {
            Some("`htn` needs a `task`".to_owned())
        }
        Some(Planner::Goap | Planner::Graphplan) if !is_searchable => {
            Some("this planner needs <wants> or `action`".to_owned())
        }
        Some(Planner::Graphplan) => goals.check_graphplan(&cx.rules, id).err(),
        _ => None,
    };
    unfit.into_iter().for_each(|why| cx.problems.add(element.at(), why));
    topics::add(cx, element, &name, Topic::Goal(id));
    Some(id)
}

/// Finds the wishes that read well, and that no plan could ever grant.
fn flaw_in(wants: &Expr) -> Option<&'static str> {
    let mut flaw = None;
    wants.walk(&mut |part| match part {
        Expr::Distance(_) => {
            flaw = Some("a plan cannot aim at a distance; write `actor.place == somewhere`")
        }
        Expr::Binary(Binary::Less | Binary::AtMost | Binary::Greater | Binary::AtLeast, sides) => {
            let shifted = |side: &Expr| match side {
                Expr::Binary(Binary::Add | Binary::Subtract, terms)
                    if matches!(terms[1], Expr::Constant(_)) =>
                {
                    terms[0].clone()
                }
                _ => side.clone(),
            };
            if matches!(shifted(&sides[0]), Expr::Fact(_))
                && shifted(&sides[0]) == shifted(&sides[1])
            {
                flaw = Some(
                    "this compares a fact with itself; put `now(...)` round its starting value",
                );
            }
        }
        _ => {}
    });
    flaw
}
