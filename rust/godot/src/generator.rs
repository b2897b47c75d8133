//! `NpcGenerator`.

use std::sync::Arc;

use godot::prelude::*;
use wagtongue_story::{
    Alignment, Character, DEFAULT_STORYWORLD, Generator, Group, Kind, Leaning, MOST_POPULATION,
    ONE, Rejected, Rules,
};

use crate::files::{load_rules, problem_lines};
use crate::script::{attempt, looks, mistake, packed, values};

const MOST_GENERATIONS: i64 = 100;

/// Makes characters that belong to no world yet: for files, previews and character creators.
///
/// It works in the editor too. To fill a running world, call `NpcWorld.populate` instead.
#[derive(GodotClass)]
#[class(init, tool, base = RefCounted)]
pub struct NpcGenerator {
    /// A built-in storyworld's name, or the path of an XML file.
    #[var]
    #[init(val = DEFAULT_STORYWORLD.into())]
    storyworld: GString,
    /// The same seed and settings make the same characters.
    #[var]
    #[init(val = 1)]
    seed: i64,
    /// What the characters start from. Empty means a mix, by the storyworld's shares.
    #[var]
    stereotype: GString,
    /// Which way their abilities lean: `good`, `bad` or `random`. Empty leaves it to the stereotype.
    #[var]
    orientation: GString,
    /// The looks to breed from, each like a character's `looks` or a part of them. Without any,
    /// the storyworld's are used.
    #[var]
    picks: VarArray,
    /// How long looks are bred for, from 0 to 100. With more, they keep closer to the picks.
    #[var]
    #[init(val = Generator::USUAL_GENERATIONS as i64)]
    generations: i64,
}

#[godot_api]
impl NpcGenerator {
    /// Makes characters. Asking for more gives the same ones first.
    ///
    /// Each has `name`, `stereotype`, `types`; the dictionaries `traits`, `possessions`, `facts` and
    /// `looks`; `abilities` (each name with `good`, `bad` or `neutral`), their `ability_sum` and
    /// the `orientation` that they give; and `xml`, the text of its character file.
    #[func]
    fn generate(&self, count: i64) -> Array<VarDictionary> {
        let made = attempt("NpcGenerator.generate", || {
            let sound = usize::try_from(count).ok().filter(|&count| count <= MOST_POPULATION);
            let wrong =
                || mistake(format!("the count is from 0 to {MOST_POPULATION}, not {count}"));
            let rules = self.rules()?;
            let characters = self.generator(&rules)?.characters(sound.ok_or_else(wrong)?)?;
            Ok(characters.iter().map(|character| describe(&rules, character)).collect())
        });
        made.unwrap_or_default()
    }

    /// Whatever would stop `generate`: mistakes in the storyworld, or in these settings.
    #[func]
    fn get_problems(&self) -> PackedStringArray {
        let rules = match load_rules(&self.storyworld.to_string()) {
            Ok(rules) => rules,
            Err(problems) => return packed(problem_lines(&problems)),
        };
        let trial = self.generator(&rules).and_then(|generator| Ok(generator.characters(1)?));
        packed(trial.err().map(|why| why.to_string()))
    }

    /// The names of the storyworld's stereotypes. There are none if it does not load.
    #[func]
    fn get_stereotypes(&self) -> PackedStringArray {
        self.rules().map(|rules| packed(rules.stereotypes.names())).unwrap_or_default()
    }

    /// The storyworld's genes by name. Each has `choices`, or else `min` and `max`.
    #[func]
    fn get_genes(&self) -> VarDictionary {
        let mut genes = VarDictionary::new();
        let Ok(rules) = self.rules() else { return genes };
        for (id, gene) in rules.genes() {
            let choices: VarArray = gene.choices.iter().map(|word| looks::choice(word)).collect();
            let [min, max] = [gene.min, gene.max].map(values::to_float);
            let fields = if choices.is_empty() {
                vdict! { "min" => min, "max" => max }
            } else {
                vdict! { "choices" => &choices }
            };
            genes.set(rules.properties.name(id), &fields);
        }
        genes
    }

    /// The `picks` as `look` elements for `stereotype`, one a line. Put in the storyworld, they
    /// breed the characters that a world generates.
    #[func]
    fn picks_to_xml(&self) -> String {
        let written = attempt("NpcGenerator.picks_to_xml", || {
            Ok(self.generator(&self.rules()?)?.picks_to_xml())
        });
        written.unwrap_or_default()
    }
}

impl NpcGenerator {
    fn rules(&self) -> Result<Arc<Rules>, Rejected> {
        load_rules(&self.storyworld.to_string()).map_err(|problems| mistake(problems.to_string()))
    }

    fn generator(&self, rules: &Arc<Rules>) -> Result<Generator, Rejected> {
        if !(0..=MOST_GENERATIONS).contains(&self.generations) {
            let range = format!("`generations` is from 0 to {MOST_GENERATIONS}");
            return Err(mistake(format!("{range}, not {}", self.generations)));
        }
        let given = |text: &GString| (!text.is_empty()).then(|| text.to_string());
        let stereotype =
            given(&self.stereotype).map(|it| rules.stereotypes.lookup("stereotype", &it));
        let picks = self.picks.iter_shared().enumerate();
        let picks =
            picks.map(|(index, pick)| looks::read(rules, &pick, &format!("picks[{index}]")));
        let mut generator = Generator::new(Arc::clone(rules), self.seed.cast_unsigned());
        generator.stereotype = stereotype.transpose()?;
        generator.leaning = given(&self.orientation).map(|it| Leaning::named(&it)).transpose()?;
        generator.picks = picks.collect::<Result<_, _>>()?;
        generator.generations = self.generations as usize;
        Ok(generator)
    }
}

fn describe(rules: &Rules, character: &Character) -> VarDictionary {
    let section = |group| {
        let mut section = VarDictionary::new();
        for &(id, value) in
            character.facts.iter().filter(|(id, _)| rules.properties[*id].group == group)
        {
            let value = match &rules.properties[id] {
                gene if group == Group::Gene => looks::gene(gene, value),
                flag if flag.kind == Kind::Flag => (value != 0).to_variant(),
                number if number.whole => (value / ONE).to_variant(),
                _ => values::to_float(value).to_variant(),
            };
            section.set(rules.properties.name(id), &value);
        }
        section
    };
    let (drawn, mut abilities) = (character.abilities(rules), VarDictionary::new());
    for &action in &drawn {
        abilities.set(rules.actions.name(action), Alignment::word(rules.actions[action].alignment));
    }
    let sum = rules.abilities.as_ref().map_or(0, |pool| pool.sum(&drawn));
    vdict! {
        "name" => character.name.as_str(),
        "stereotype" => rules.stereotypes.name(character.stereotype),
        "types" => &packed(character.types.iter().map(|&of| rules.types.name(of))),
        "traits" => &section(Group::Trait),
        "possessions" => &section(Group::Good),
        "facts" => &section(Group::Other),
        "looks" => &section(Group::Gene),
        "abilities" => &abilities,
        "ability_sum" => values::to_float(sum),
        "orientation" => Alignment::word(character.orientation(rules)),
        "xml" => character.to_xml(rules).as_str(),
    }
}
