//! Lets rules ask whether a quest has been done, through a flag that the quest sets.

use crate::rules::context::Context;
use crate::rules::name::in_word;
use crate::rules::{Expr, FactExpr, Kind, PATRON, Property};
use crate::source::{Element, Text, folded};

/// Declares `done_NAME` for each quest that an `after` or a `done(...)` names.
pub(in crate::rules) fn declare_flags(cx: &mut Context, all: &[Element]) {
    let (mut quests, mut asked_about) = (Vec::new(), Vec::new());
    all.iter().for_each(|element| search(element, &mut quests, &mut asked_about));
    asked_about.sort_unstable();
    for (quest, name) in quests.into_iter().filter_map(|it| Some((it, it.lower_case("name")?))) {
        let flag = Text::new(&format!("done_{name}"), quest.at());
        let is_new = cx.rules.quest_flags.find(&name).is_none();
        let flag = (is_new && asked_about.binary_search(&name).is_ok())
            .then(|| cx.free_name(&flag, |rules, name| rules.property_spelt(name)));
        let flag = flag.flatten().map(|flag| {
            let noun = flag.replace('_', " ");
            let row =
                Property { min: 0, max: 1, external: true, noun, ..Property::plain(Kind::Flag) };
            cx.rules.add_property(&flag, row, &[])
        });
        if is_new {
            cx.rules.quest_flags.push(&name, flag);
        }
    }
}

fn search<'a>(element: &'a Element, quests: &mut Vec<&'a Element>, asked_about: &mut Vec<String>) {
    if element.is("quest") {
        quests.push(element);
        let earlier = element.attribute("after").map(Text::items).unwrap_or_default();
        asked_about.extend(earlier.iter().map(|name| folded(name)));
    }
    let texts = element.attributes.iter().map(|(_, value)| value).chain([&element.text]);
    for text in texts.filter(|text| text.contains('(')) {
        let text = folded(text);
        let calls = text.split("done").skip(1).any(|rest| rest.trim_start().starts_with('('));
        let last_arguments = text.split(')').filter_map(|it| Some(it.rsplit_once(',')?.1.trim()));
        let names = last_arguments.filter(|it| calls && it.chars().all(in_word));
        asked_about.extend(names.map(str::to_owned));
    }
    element.children.iter().for_each(|child| search(child, quests, asked_about));
}

/// That the player has done each quest in another's `after`.
pub(super) fn read_after(cx: &mut Context, quest: &Element) -> Vec<Expr> {
    let names = quest.attribute("after").map(Text::items).unwrap_or_default();
    let done = |name: &Text| {
        let flag = cx.problems.keep(cx.rules.quest_flags.resolve("quest", name))?;
        Some(Expr::Fact(FactExpr::new(cx.rules.quest_flags[flag]?, Expr::Slot(PATRON))))
    };
    names.iter().filter_map(done).collect()
}
