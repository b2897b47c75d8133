//! Genes, which say how a character looks, and the looks that the designer has picked.

use crate::rules::compile::{Compiler, LARGEST};
use crate::rules::{Audience, Group, Kind, ONE, Property, PropertyId, Rules, Value, format_number};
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

impl Compiler {
    pub(in crate::rules) fn gene(&mut self, element: &Element) {
        element.expect("name choices min max replaces", "", &mut self.problems);
        let Some(name) = self.new_name(element, |rules, name| rules.property_spelt(name)) else {
            return;
        };
        let mut gene = Property::plain(Kind::Number);
        (gene.group, gene.noun) = (Group::Gene, name.replace('_', " "));
        gene.choices = self.choices(element);
        let least = self.number(element, "min", -LARGEST..=LARGEST);
        let most = self.number(element, "max", least.unwrap_or(-LARGEST)..=LARGEST);
        (gene.min, gene.max) = match (gene.choices.len() as Value, least, most) {
            (0, Some(least), Some(most)) => (least, most),
            (count @ 1.., None, None) => (0, (count - 1) * ONE),
            _ => {
                self.problems
                    .add(element.at(), "a <gene> has either `choices`, or `min` and `max`");
                (-LARGEST, LARGEST)
            }
        };
        gene.whole = !gene.choices.is_empty();
        gene.default = if gene.whole { 0 } else { gene.min.midpoint(gene.max) };
        self.rules.add_property(&name, gene, &[]);
    }

    fn choices(&mut self, element: &Element) -> Vec<String> {
        let mut choices: Vec<String> = Vec::new();
        for choice in element.attribute("choices").map(Text::items).unwrap_or_default() {
            if choices.iter().any(|earlier| folded(earlier) == folded(&choice)) {
                self.problems.add(choice.at(), format!("`{choice}` is listed twice"));
            } else if choice.contains("..") || choice.parse::<f64>().is_ok_and(f64::is_finite) {
                let remedy = "use a word or a colour, or give `min` and `max` instead";
                self.problems.add(choice.at(), format!("`{choice}` reads as a number; {remedy}"));
            }
            choices.push(choice.to_string());
        }
        choices
    }

    pub(in crate::rules) fn look(&mut self, element: &Element) {
        let bare = Element { attributes: Vec::new(), ..element.clone() };
        bare.expect("", "property*", &mut self.problems);
        let attributes = element.attributes.iter().map(|(name, value)| (name, value));
        let mut genes: Vec<_> =
            attributes.filter(|(name, _)| !name.eq_ignore_ascii_case("for")).collect();
        for gene in element.all("property") {
            gene.expect("name", "#text", &mut self.problems);
            genes.extend(self.problems.keep(gene.required("name")).map(|name| (name, &gene.text)));
        }
        let read = |(name, value)| self.problems.keep(self.rules.read_gene(name, value));
        let look = genes.into_iter().filter_map(read).collect();
        let audience = self.audience(element);
        self.rules.picks.push(Pick { audience, look });
    }
}
