//! Genes as scripts see them: numbers, colours and words.

use godot::builtin::AnyDictionary;
use godot::prelude::*;
use wagtongue_story::{EntityId, Fact, Look, Property, Rejected, Rules, Text, Value, World};

use super::{mistake, values};

pub fn of_character(world: &World, who: EntityId) -> VarDictionary {
    let mut looks = VarDictionary::new();
    for (id, row) in world.rules().genes() {
        looks.set(world.rules().properties.name(id), &gene(row, world.fact(Fact::of(who, id))));
    }
    looks
}

pub fn gene(gene: &Property, value: Value) -> Variant {
    gene.choice(value).map_or_else(|| values::to_float(value).to_variant(), choice)
}

pub fn choice(word: &str) -> Variant {
    let colour = word.starts_with('#').then(|| Color::from_html(word)).flatten();
    colour.map_or_else(|| word.to_variant(), |colour| colour.to_variant())
}

/// Reads a look as scripts are given them, with any of its genes left out.
pub fn read(rules: &Rules, look: &Variant, origin: &str) -> Result<Look, Rejected> {
    let genes =
        look.try_to::<AnyDictionary>().map_err(|_| values::expected("a dictionary", look))?;
    let read_gene = |(name, value): (Variant, Variant)| {
        let name = values::text(&name)?;
        let words = rules.properties.find(&name).map(|id| &rules.properties[id].choices);
        let chosen = words.into_iter().flatten().find(|word| choice(word) == value).cloned();
        let written = match (chosen, value.try_to::<Color>()) {
            (Some(word), _) => word,
            (None, Ok(colour)) => format!("#{}", colour.to_html_without_alpha()),
            (None, Err(_)) => values::written(&value)?,
        };
        let [name, written] = [name, written].map(|text| Text::given(&text, origin));
        rules.read_gene(&name, &written).map_err(|problem| mistake(problem.to_string()))
    };
    genes.iter_shared().map(read_gene).collect()
}
