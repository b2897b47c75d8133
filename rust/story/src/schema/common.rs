//! Parts that many elements share.

use super::part::Holds::{Expression, Flag, Name, Nothing, Text, Whole, Words};
use super::part::{List, Part, attribute, element, group};

pub const NAME: Part =
    attribute("name", Text, "Its name in rules and scripts: letters, digits and `_`.").required();

pub const OPTIONAL_NAME: Part =
    attribute("name", Text, "A name, by which a later one can replace it. It may be blank.")
        .shown();

pub const REPLACES: Part =
    attribute("replaces", Flag, "Takes the place of the earlier one of this name.");

pub const TAGS: Part = attribute("tags", Text, "Further names for reactions to use.").list();

pub const BY: Part = attribute(
    "by",
    Name(List::CharacterTypes),
    "The types or ids of those who have it: all, by default.",
)
.shown()
.list();

pub const CREATES: Part =
    attribute("creates", Name(List::Goods), "The conserved goods that it brings into the world.")
        .list();

pub const DESTROYS: Part =
    attribute("destroys", Name(List::Goods), "The conserved goods that it takes out of the world.")
        .list();

pub const CHANCE: Part = attribute("chance", Expression, "From 0 to 1.").required();

pub const ON: Part =
    attribute("on", Name(List::Events), "The kind of event. The default is `did`.").shown();

pub const ONLY_WHEN: Part =
    attribute("when", Expression, "These effects happen only if this holds.");

pub const LET: Part =
    element("let", Expression, "Names an expression for this rule.").many().has(&[NAME]);

pub const WHEN: Part = element("when", Expression, "What must hold for it to apply.").shown();

pub const DOES: Part = element(
    "does",
    Expression,
    "Effects, such as `actor.gold += 10` or `remove tree`. Put `;` between several.",
)
.shown()
.many()
.has(&[ONLY_WHEN]);

pub const LABEL: Part =
    element("label", Words, "What menus and explanations call it. Expressions go in braces.")
        .shown();

pub const SAYS: Part =
    element("says", Words, "Its line in the story. Expressions go in braces, such as `{actor}`.")
        .shown();

pub const ROLE_TYPE: Part =
    attribute("type", Name(List::Types), "The type that fills it. The default is `character`.")
        .shown();

pub const CASTING: Part = group(&[
    attribute("name", Text, "What the rule's expressions call it.").required(),
    ROLE_TYPE,
    attribute("is", Expression, "The one entity that fills it, such as `actor.home`."),
    attribute("where", Expression, "What a candidate must meet now."),
    attribute("prefer", Expression, "A score. Candidates who score higher come first."),
    attribute(
        "candidates",
        Whole,
        "How many a planner weighs first. It weighs more if those give no plan. The default \
             is 3.",
    ),
    attribute("dead", Flag, "The dead may fill it too."),
]);

pub const ROLE: Part = element("role", Nothing, "Someone or something else that it concerns.")
    .many()
    .icon("NpcRole")
    .has(&[CASTING]);
