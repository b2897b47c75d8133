//! Compiles `<define>`.

use super::{Define, is_function, read};
use crate::rules::context::Context;
use crate::rules::{Kind, Rules, Scope};
use crate::schema;
use crate::source::{Element, Text};

pub(in crate::rules) fn compile(cx: &mut Context, element: &Element) {
    cx.expect(element, &schema::settings::DEFINE);
    let taken = |rules: &Rules, name: &str| {
        let defined = rules.defines.find(name).is_some();
        let named = rules.declared.find(name).is_some() || rules.properties.find(name).is_some();
        (defined || named || is_function(name)).then_some(())
    };
    let Some(name) = cx.new_name(element, taken) else { return };
    let mut scope = Scope::default();
    let mut parameters = Vec::new();
    for parameter in element.attribute("takes").map(Text::items).unwrap_or_default() {
        let colon = parameter.find(':').unwrap_or(parameter.len());
        let of = parameter.slice((colon + 1).min(parameter.len())..parameter.len()).trimmed();
        let kind = match of.to_lowercase().as_str() {
            "" | "number" => Kind::Number,
            "flag" => Kind::Flag,
            _ => Kind::Entity(cx.type_named(&of)),
        };
        let name = read::local_name(cx, &parameter.slice(0..colon).trimmed(), &scope);
        scope.add_slot(&name, kind);
        parameters.push(kind);
    }
    if let Some(body) = cx.problems.keep(scope.any(&cx.rules, &element.text)) {
        cx.rules.index_groups(&body.0);
        cx.rules.defines.push(&name, Define { parameters, body });
    }
}
