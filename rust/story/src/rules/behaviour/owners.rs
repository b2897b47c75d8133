//! Lets a rule belong to one character, by making that character a type of its own.

use rustc_hash::FxHashSet;
use wagtongue_plan::Binary;

use crate::rules::Expr;
use crate::rules::context::Context;
use crate::source::{Element, Sheet, Text, folded};

/// Declares a type for each character whose id stands where a rule names its types.
pub(in crate::rules) fn declare(all: &mut Vec<Element>, entities: &mut [(Element, Sheet)]) {
    let lists = all.iter().filter_map(|rule| {
        rule.attribute("by").or_else(|| rule.attribute("each").filter(|_| rule.is("upkeep")))
    });
    let mut named: FxHashSet<_> = lists.flat_map(Text::items).map(|it| folded(&it)).collect();
    let types = all.iter().filter(|it| it.is("type")).filter_map(|it| it.lower_case("name"));
    let built_in = ["thing", "character", "place", "object", "player", "world"].map(String::from);
    types.chain(built_in).for_each(|name| _ = named.remove(&name));
    for (entity, sheet) in entities.iter_mut().filter(|(entity, _)| entity.is("character")) {
        let Some(id) = entity.attribute("id").filter(|id| named.remove(&folded(id))) else {
            continue;
        };
        let is_player = sheet.types.iter().any(|it| folded(it) == "player");
        let mut own = Element::new(Text::new("type", id.at()));
        own.default_attribute("name", id);
        own.default_attribute(
            "is",
            &Text::new(if is_player { "player" } else { "character" }, id.at()),
        );
        all.push(own);
        sheet.types.push(id.clone());
    }
}

/// That the character in a rule's first slot is one of those in its `by`, if it has one.
pub(in crate::rules) fn test(cx: &mut Context, rule: &Element) -> Option<Expr> {
    rule.attribute("by")?;
    let types = cx.character_types(rule, "by").into_iter();
    let tests = types.map(|of| Expr::Is(Box::new(Expr::Slot(0)), of));
    Some(tests.fold(Expr::Constant(0), |any, test| Expr::binary(Binary::Or, any, test)))
}
