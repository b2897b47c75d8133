//! Which resource stands for which element of the schema, and which property for which part.
//!
//! The build script reads this file too, so it imports only the schema.

use super::schema::{Extras, Holds, Part, STORYWORLD};

/// A class of rule resource.
pub struct Class {
    pub name: &'static str,
    pub summary: &'static str,
    pub usage: &'static str,
    /// The paths of the elements whose parts it has.
    paths: &'static [&'static str],
    /// The property under which another resource lists these.
    list: &'static str,
    /// The properties that the inspector shows first, in that order.
    main: &'static [&'static str],
}

pub const CLASSES: &[Class] = &[
    Class {
        name: "NpcAction",
        summary: "Something that a character can do.",
        usage: "Add it to `NpcWorld.rules`. Its expressions see `actor`, who does it, and its roles.",
        paths: &["action"],
        list: "actions",
        main: &["name", "needs", "does", "says", "at", "seconds", "gate", "by"],
    },
    Class {
        name: "NpcGoal",
        summary: "A state that a character wants to bring about, or something that it wants to do.",
        usage: "Add it to `NpcWorld.rules`, or to the `goals` of an `NpcPattern`. It needs one of \
                `wants`, `action` and `task`. Its expressions see `actor` and its roles.",
        paths: &["goal", "pattern/goal"],
        list: "goals",
        main: &["name", "wants", "action", "when", "priority", "by"],
    },
    Class {
        name: "NpcPattern",
        summary: "A situation among several characters and things, which gives goals to those in it.",
        usage: "Add it to `NpcWorld.rules`. It needs a role and a goal. A character acts on it only \
                while it believes that the situation holds.",
        paths: &["pattern"],
        list: "patterns",
        main: &["name", "roles", "when", "goals"],
    },
    Class {
        name: "NpcQuestRule",
        summary: "A job that a character offers to a player.",
        usage: "Add it to `NpcWorld.rules`, or to the `quests` of an `NpcGoal`. Its expressions see \
                `giver` and `player`. While the game runs, each offer is an `NpcQuest`.",
        paths: &["quest"],
        list: "quests",
        main: &["name"],
    },
    Class {
        name: "NpcReaction",
        summary: "How a character is changed by an event in which it had a part.",
        usage: "Add it to `NpcWorld.rules`. Its expressions see `self`, who reacts, and the event's \
                `actor` and `target`.",
        paths: &["reaction"],
        list: "reactions",
        main: &["to", "on", "when", "does"],
    },
    Class {
        name: "NpcBark",
        summary: "A remark that a character makes aloud.",
        usage: "Add it to `NpcWorld.rules`. Its expressions see `self`, who says it, `listener`, and \
                an event's `actor` and `target`. An `NpcBarkBubbles` shows it.",
        paths: &["bark"],
        list: "barks",
        main: &["name", "says", "on", "to", "when"],
    },
    Class {
        name: "NpcRole",
        summary: "A blank in a rule, which is filled with a suitable character, place or object.",
        usage: "Add it to the `roles` of another rule. Only an `NpcAction`'s roles take `or_else` \
                and `interrupted`. An `NpcGoal`'s also take `exclusive` and `room`.",
        paths: &["action/role"],
        list: "roles",
        main: &["name", "of_type", "only_where"],
    },
    Class {
        name: "NpcOutcome",
        summary: "Something that may come of an action by chance.",
        usage: "Add it to the `outcomes` of an `NpcAction`.",
        paths: &["action/outcome"],
        list: "outcomes",
        main: &["chance", "does", "says"],
    },
    Class {
        name: "NpcTask",
        summary: "Something to get done, in one of several ways.",
        usage: "Add it to `NpcWorld.rules`, and name it as the `task` of an `NpcGoal`.",
        paths: &["task"],
        list: "tasks",
        main: &["name", "methods"],
    },
    Class {
        name: "NpcMethod",
        summary: "One way to do a task, step by step.",
        usage: "Add it to the `methods` of an `NpcTask`.",
        paths: &["task/method"],
        list: "methods",
        main: &["name", "steps"],
    },
    Class {
        name: "NpcSubtask",
        summary: "One step of a method. It names one action, task or goal.",
        usage: "Add it to the `steps` of an `NpcMethod`. In those of an `NpcAction` it names an action.",
        paths: &["task/method/do"],
        list: "steps",
        main: &["action", "task", "goal"],
    },
    Class {
        name: "NpcProperty",
        summary: "A trait, good or other fact that things in the story have.",
        usage: "Add it to `NpcWorld.rules`. A character's properties become fields of each `NpcBrain`.",
        paths: &["trait", "good", "number", "flag", "link", "relation", "tally"],
        list: "properties",
        main: &["kind", "name"],
    },
];

/// Parts whose own names are keywords.
const RENAMED: [(&str, &str); 7] = [
    ("abstract", "is_abstract"),
    ("else", "or_else"),
    ("for", "for_role"),
    ("let", "lets"),
    ("type", "of_type"),
    ("where", "only_where"),
    ("while", "only_while"),
];

/// A class with more properties than this has the rarer ones folded away in the inspector.
const MOST_UNGROUPED: usize = 14;

/// One property of a resource.
pub struct Field {
    pub property: String,
    pub content: Content,
    pub part: &'static Part,
    /// The children that lead down to the part: `needs`, for `needs_else`.
    pub within: Vec<&'static str>,
    /// Its heading in the inspector, or nothing.
    pub group: &'static str,
}

/// How a property stands for its part.
#[derive(Clone, Copy, PartialEq)]
pub enum Content {
    /// An attribute's value, or a child's text.
    Value,
    /// Children, each a resource of this class.
    Resources(&'static str),
    /// Every `<let>`, as `name = expression` with `;` between.
    Lets,
    /// The attributes that fill roles.
    Filling,
    /// Which of the class's elements it is.
    Kind,
}

impl Class {
    pub fn elements(&self) -> Vec<&'static Part> {
        let child = |parent: &'static Part, name| parent.children().find(|it| it.name == name);
        self.paths.iter().filter_map(|path| path.split('/').try_fold(&STORYWORLD, child)).collect()
    }

    /// In the inspector's order.
    pub fn fields(&self) -> Vec<Field> {
        let elements = self.elements();
        let first = elements[0];
        let whole = |property: &str, content| Field {
            property: property.into(),
            content,
            part: first,
            within: Vec::new(),
            group: "",
        };
        let has_kinds = elements.iter().any(|other| other.name != first.name);
        let mut fields = Vec::from_iter(has_kinds.then(|| whole("kind", Content::Kind)));
        for element in &elements {
            for part in element.parts() {
                let is_usual = part.is_shown && (*element == first || part.is_required);
                add(&mut fields, part, &[], if is_usual { "" } else { "more" });
            }
        }
        fields.extend((first.extras == Extras::Roles).then(|| whole("filling", Content::Filling)));
        let rank = |field: &Field| self.main.iter().position(|&name| name == field.property);
        fields.iter_mut().filter(|field| rank(field).is_some()).for_each(|field| field.group = "");
        fields.sort_by_key(|field| {
            (!field.group.is_empty(), field.group != "more", rank(field).unwrap_or(usize::MAX))
        });
        if fields.len() <= MOST_UNGROUPED {
            fields.iter_mut().for_each(|field| field.group = "");
        }
        fields
    }
}

/// A child with no class of its own is spread out, with its name before those of its parts.
fn add(fields: &mut Vec<Field>, part: &'static Part, within: &[&'static str], group: &'static str) {
    let class =
        CLASSES.iter().find(|it| !part.is_attribute() && it.elements()[0].name == part.name);
    let renamed = RENAMED.iter().find(|(name, _)| *name == part.name && within.is_empty());
    let own = class.map(|it| it.list).or(renamed.map(|it| it.1)).unwrap_or(part.name);
    let property = [within, &[own]].concat().join("_").replace('-', "_");
    let (content, group) = match class {
        Some(class) => (Content::Resources(class.name), ""),
        None if part.name == "let" => (Content::Lets, group),
        None => (Content::Value, group),
    };
    let is_only_a_holder = content == Content::Value && part.holds == Holds::Nothing;
    if !is_only_a_holder && fields.iter().all(|field| field.property != property) {
        fields.push(Field { property, content, part, within: within.to_vec(), group });
    }
    if content == Content::Value {
        let group = match group {
            _ if is_only_a_holder => part.name,
            "" => "more",
            group => group,
        };
        part.parts().for_each(|inner| add(fields, inner, &[within, &[part.name]].concat(), group));
    }
}

impl Field {
    pub fn help(&self) -> String {
        match self.content {
            Content::Value => self.part.help.into(),
            Content::Resources(class) => format!("A list of `{class}`. {}", self.part.help),
            Content::Lets => {
                "Names for expressions, such as `price = 3; total = 2 * price`.".into()
            }
            Content::Filling => {
                "From a role's name to the expression that fills it. Other roles take \
                the method's roles of the same name, or else are cast."
                    .into()
            }
            Content::Kind => {
                "A `trait` runs from 0 to 10, a `good` is a whole number from 0, a `link` \
                leads to an entity, a `relation` is a number from one entity toward another, and a \
                `tally` counts links."
                    .into()
            }
        }
    }
}
