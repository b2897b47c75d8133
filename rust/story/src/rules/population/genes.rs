//! Genes, which say how a character looks, and the looks that the designer has picked.

use super::stereotype;
use crate::rules::context::{Context, LARGEST};
use crate::rules::{Audience, Group, Kind, ONE, Property, PropertyId, Rules, Value, format_number};
use crate::schema;
use crate::source::{Element, Problem, Text, folded, unknown};

/// Values for some or all of a storyworld's genes.
pub type Look = Vec<(PropertyId, Value)>;

/// A look that others are bred from.
#[derive(Debug)]
pub(crate) struct Pick {
    pub audience: Audience,
    pub look: Look,
}

impl Property {
    /// The word that a value stands for, in a gene that has `choices`.
    pub fn choice(&self, value: Value) -> Option<&str> {
        self.choices.get(usize::try_from(value / ONE).ok()?).map(String::as_str)
    }

    /// A number or a choice, as a file writes it.
    pub fn spell(&self, value: Value) -> String {
        self.choice(value).map_or_else(|| format_number(value), str::to_owned)
    }
}

impl Rules {
    /// Every gene, in order of declaration.
    pub fn genes(&self) -> impl Iterator<Item = (PropertyId, &Property)> {
        self.properties.iter().filter(|(_, property)| property.group == Group::Gene)
    }

    /// Reads a gene's name and value, as a `<look>` writes them.
    pub fn read_gene(&self, name: &Text, value: &Text) -> Result<(PropertyId, Value), Problem> {
        let is_gene = |id: &PropertyId| self.properties[*id].group == Group::Gene;
        let Some(gene) = self.property_spelt(name).filter(is_gene) else {
            let genes = self.genes().map(|(id, _)| self.properties.name(id));
            return Err(Problem::in_text(name, unknown("gene", name, genes)));
        };
        Ok((gene, self.read_value(gene, value, self)?))
    }

    /// A choice is given by its word, or by its position from 0.
    pub(in crate::rules) fn read_choice(
        &self,
        gene: PropertyId,
        text: &str,
    ) -> Result<Value, String> {
        let choices = &self.properties[gene].choices;
        let named = choices.iter().position(|choice| folded(choice) == folded(text));
        let found = named.or_else(|| text.parse().ok().filter(|&index| index < choices.len()));
        let wrong =
            || unknown(self.properties.name(gene), text, choices.iter().map(String::as_str));
        found.map(|index| index as Value * ONE).ok_or_else(wrong)
    }
}

pub(in crate::rules) fn compile(cx: &mut Context, element: &Element) {
    cx.expect(element, &schema::population::GENE);
    let Some(name) = cx.new_name(element, |rules, name| rules.property_spelt(name)) else {
        return;
    };
    let mut gene = Property::plain(Kind::Number);
    (gene.group, gene.noun) = (Group::Gene, name.replace('_', " "));
    gene.choices = read_choices(cx, element);
    let least = cx.number(element, "min", -LARGEST..=LARGEST);
    let most = cx.number(element, "max", least.unwrap_or(-LARGEST)..=LARGEST);
    (gene.min, gene.max) = match (gene.choices.len() as Value, least, most) {
        (0, Some(least), Some(most)) => (least, most),
        (count @ 1.., None, None) => (0, (count - 1) * ONE),
        _ => {
            cx.problems.add(element.at(), "a <gene> has either `choices`, or `min` and `max`");
            (-LARGEST, LARGEST)
        }
    };
    gene.whole = !gene.choices.is_empty();
    gene.default = if gene.whole { 0 } else { gene.min.midpoint(gene.max) };
    cx.rules.add_property(&name, gene, &[]);
}

fn read_choices(cx: &mut Context, element: &Element) -> Vec<String> {
    let mut choices: Vec<String> = Vec::new();
    for choice in element.attribute("choices").map(Text::items).unwrap_or_default() {
        if choices.iter().any(|earlier| folded(earlier) == folded(&choice)) {
            cx.problems.add(choice.at(), format!("`{choice}` is listed twice"));
        } else if choice.contains("..") || choice.parse::<f64>().is_ok_and(f64::is_finite) {
            let remedy = "use a word or a colour, or give `min` and `max` instead";
            cx.problems.add(choice.at(), format!("`{choice}` reads as a number; {remedy}"));
        }
        choices.push(choice.to_string());
    }
    choices
}

pub(in crate::rules) fn compile_look(cx: &mut Context, element: &Element) {
    let bare = Element { attributes: Vec::new(), ..element.clone() };
    cx.expect(&bare, &schema::population::LOOK);
    let attributes = element.attributes.iter().map(|(name, value)| (name, value));
    let mut genes: Vec<_> =
        attributes.filter(|(name, _)| !name.eq_ignore_ascii_case("for")).collect();
    for gene in element.all("property") {
        cx.expect(gene, &schema::population::LOOK_PROPERTY);
        genes.extend(cx.problems.keep(gene.required("name")).map(|name| (name, &gene.text)));
    }
    let read = |(name, value)| cx.problems.keep(cx.rules.read_gene(name, value));
    let look = genes.into_iter().filter_map(read).collect();
    let audience = stereotype::read_audience(cx, element);
    cx.rules.picks.push(Pick { audience, look });
}
