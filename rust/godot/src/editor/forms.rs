//! The schema, as the dictionaries that the editor builds its forms from.

use godot::prelude::*;
use wagtongue_story::schema::{self, Extras, Holds, Part};

use crate::rules::{Content, fields_of};
use crate::script::packed;

/// The root element, with its declarations in the browser's order.
pub fn storyworld() -> VarDictionary {
    form(&schema::STORYWORLD, schema::declarations())
}

/// The field for one property of a rule resource, unless the inspector's own control suits it.
pub fn rule_field(rule: &Gd<Resource>, property: &str) -> Option<VarDictionary> {
    let field = fields_of(rule).iter().find(|field| field.property == property)?;
    let mut form =
        [Content::Value, Content::Lets].contains(&field.content).then(|| form(field.part, []))?;
    form.set("help", field.help().replace('`', ""));
    Some(form)
}

fn form(part: &Part, inside: impl IntoIterator<Item = &'static Part>) -> VarDictionary {
    let (holds, choices) = match part.holds {
        Holds::Nothing => ("", &[][..]),
        Holds::Text | Holds::Number | Holds::Whole => ("text", &[][..]),
        Holds::Flag => ("flag", &[][..]),
        Holds::Expression => ("expression", &[][..]),
        Holds::Words => ("words", &[][..]),
        Holds::Choice(words) => ("text", words),
        Holds::Name(list) => (list.label(), &[][..]),
    };
    let mut starters = VarDictionary::new();
    for (title, given) in part.starters {
        let mut attributes = VarDictionary::new();
        given.iter().for_each(|&(name, value)| attributes.set(name, value));
        starters.set(*title, &attributes);
    }
    let parts: Array<VarDictionary> = inside.into_iter().map(|it| form(it, it.parts())).collect();
    vdict! {
        "name" => part.name,
        "help" => part.help.replace('`', ""),
        "is_attribute" => part.is_attribute(),
        "holds" => holds,
        "choices" => &packed(choices.iter().copied()),
        "is_list" => part.is_list,
        "is_shown" => part.is_shown,
        "may_repeat" => part.may_repeat,
        "shelf" => part.shelf.map_or("", schema::Shelf::label),
        "icon" => if part.icon.is_empty() { "Object" } else { part.icon },
        "sheet" => if let Extras::Values(of) = part.extras { of } else { "" },
        "starters" => &starters,
        "parts" => &parts,
    }
}
