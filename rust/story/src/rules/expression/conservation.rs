//! Checks that a conserved good only changes hands, except where a rule declares otherwise.

use crate::rules::compile::Compiler;
use crate::rules::{Assignment, Change, PropertyId};
use crate::source::{Element, Text};

impl Compiler {
    /// Each `+=` must be matched by a `-=` of the same amount, unless the rule names the good as
    /// one that it `creates` or `destroys`.
    pub(in crate::rules) fn check_balance(&mut self, rule: &Element, effects: &[Assignment]) {
        let creates = self.goods_listed(rule, "creates");
        let destroys = self.goods_listed(rule, "destroys");
        let conserved =
            |effect: &&Assignment| self.rules.properties[effect.target.property].conserved;
        for effect in effects.iter().filter(conserved) {
            let good = effect.target.property;
            let alike = |change| {
                let same = |other: &&Assignment| {
                    (other.target.property, other.change) == (good, change)
                        && (&other.value, &other.when) == (&effect.value, &effect.when)
                };
                effects.iter().filter(same).count()
            };
            let (gains, losses) = (alike(Change::Add), alike(Change::Subtract));
            let sets = effect.change == Change::Set;
            for (verb, happens, declared) in [
                ("creates", sets || gains > losses, &creates),
                ("destroys", sets || losses > gains, &destroys),
            ] {
                if happens && !declared.contains(&good) {
                    let name = self.rules.properties.name(good);
                    let remedy =
                        format!("match each `+=` with the same `-=`, or add {verb}=\"{name}\"");
                    self.problems.add(
                        rule.at(),
                        format!("this {verb} `{name}`, which is conserved; {remedy}"),
                    );
                }
            }
        }
    }

    pub(in crate::rules) fn goods_listed(
        &mut self,
        rule: &Element,
        attribute: &str,
    ) -> Vec<PropertyId> {
        let names = rule.attribute(attribute).map(Text::items).unwrap_or_default();
        let resolve = |name: &Text| self.problems.keep(self.rules.properties.resolve("good", name));
        names.iter().filter_map(resolve).collect()
    }
}
