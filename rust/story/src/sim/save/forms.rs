//! What must stay the same about a rule, for the values saved under its name to keep their meaning.

use crate::rules::{ActionId, GoalId, Id, Kind, PropertyId, QuestRuleId, Role, Rules, TaskId};
use crate::rules::{Expr, Shape, Work};

/// The slots of a rule: two characters, its roles, and then what `now(...)` froze.
#[derive(Clone, Copy, Default)]
pub(super) struct Layout<'a> {
    pub roles: &'a [Role],
    pub frozen: &'a [(Expr, Kind)],
    /// For a quest, how many roles it has, with those of its goal and its story.
    cast: usize,
}

impl<'a> Layout<'a> {
    pub fn of(rules: &'a Rules, id: &str, index: usize) -> Self {
        let (roles, frozen): (&[_], &[_]) = match id {
            "ActionId" => (&rules.actions[ActionId::from_index(index)].roles, &[]),
            "TaskId" => (&rules.tasks[TaskId::from_index(index)].roles, &[]),
            "GoalId" => {
                let goal = &rules.goals[GoalId::from_index(index)];
                (&goal.roles, &goal.frozen)
            }
            "QuestRuleId" => {
                let quest = &rules.quests[QuestRuleId::from_index(index)];
                return Self { roles: &quest.roles, frozen: &quest.frozen, cast: quest.cast.len() };
            }
            _ => (&[], &[]),
        };
        Self { roles, frozen, cast: 0 }
    }

    pub fn fewest_slots(self) -> usize {
        self.roles.last().map_or(2 + self.cast, |role| role.slot + 1) + self.frozen.len()
    }
}

/// A rule's form in words. Saves hold these words, so they must never change.
pub(super) fn form(rules: &Rules, id: &str, index: usize) -> String {
    let Layout { roles, frozen, .. } = Layout::of(rules, id, index);
    let mut words = role_words(roles);
    words.extend(frozen.iter().map(|(_, kind)| format!("now:{}", kind_word(*kind))));
    match id {
        "PropertyId" => {
            let property = &rules.properties[PropertyId::from_index(index)];
            words.push(String::from(match property.shape {
                Shape::Plain => kind_word(property.kind),
                Shape::Tally { .. } => "tally",
                Shape::Relation => "relation",
            }));
        }
        "QuestRuleId" => {
            // A quest's slots begin with those of its goal and its story.
            let cast = rules.quests[QuestRuleId::from_index(index)].cast.iter();
            words.extend(cast.map(|(name, slot)| format!("{slot}:{name}")));
        }
        "TaskId" => {
            for method in &rules.tasks[TaskId::from_index(index)].methods {
                words.push("method".into());
                words.extend(role_words(&method.roles));
                words.extend(method.subtasks.iter().map(|subtask| match subtask.work {
                    Work::Action(id) => format!("action:{}", rules.actions.name(id)),
                    Work::Task(id) => format!("task:{}", rules.tasks.name(id)),
                    Work::Goal(id) => format!("goal:{}", rules.goals.name(id)),
                }));
            }
        }
        _ => {}
    }
    words.join(" ")
}

fn role_words(roles: &[Role]) -> Vec<String> {
    roles.iter().map(|role| format!("{}:{}", role.slot, role.name)).collect()
}

fn kind_word(kind: Kind) -> &'static str {
    match kind {
        Kind::Flag => "flag",
        Kind::Number | Kind::Words(_) => "number",
        Kind::Entity(_) => "link",
    }
}
