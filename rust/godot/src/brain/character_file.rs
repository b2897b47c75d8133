//! Carries a character between the inspector and an XML file.

use std::sync::Arc;

use godot::prelude::*;
use wagtongue_story::{
    Fact, Files, Group, Markup, Newcomer, PropertyId, Rules, Shape, Sheet, Text, TypeId,
    parse_number,
};

use super::NpcBrain;
use super::fields::{Field, fields, split_field};
use super::preview::Preview;
use crate::files::{ProjectFiles, problem_lines};
use crate::joining::Mistakes;
use crate::joining::membership;
use crate::script::sheets::{SheetWriter, spell_out_nobody};
use crate::script::{packed, values};

const BLANK_FILE: &[u8] = b"<AGENT>\n</AGENT>\n";

impl NpcBrain {
    /// What a file should hold. Its own `character_file` gains only what the inspector changed.
    pub fn to_file(&self, path: &str) -> Result<Vec<u8>, Mistakes> {
        let preview = self.full_preview()?;
        let (rules, is_own) = (preview.simulation.rules(), self.character_file == path);
        let mut writer = SheetWriter::new(path);
        if !is_own {
            self.enter_inherited(&preview, &mut writer);
        }
        for (field, value) in &self.touched {
            writer.enter(split_field(field).unwrap_or(field), value);
        }
        self.enter_planners(&mut writer, path);
        self.enter_pronoun(&mut writer.sheet, path);
        spell_out_nobody(&mut writer.sheet, rules);
        let own = Sheet {
            name: writer.text(&self.display_name),
            stereotype: writer.text(&self.stereotype),
            types: writer.list(&self.types).unwrap_or_default(),
            goals: writer.list(&self.goals),
            actions: writer.list(&self.actions),
            ..Sheet::default()
        };
        writer.sheet.overlay(own);
        let old = if is_own {
            ProjectFiles.read(path).map_err(|why| vec![why])?
        } else {
            BLANK_FILE.to_vec()
        };
        let written = Markup::read(path, &old).and_then(|mut file| {
            rules.write_sheet(&writer.sheet, &mut file).map(|()| file.bytes())
        });
        written.map_err(|problem| vec![problem.to_string()])
    }

    /// Its traits and possessions, and whatever else sets it apart.
    fn enter_inherited(&self, Preview { simulation, who }: &Preview, writer: &mut SheetWriter) {
        let (rules, world, who) = (simulation.rules(), simulation.world(), *who);
        let is_declared = rules.declared.get(who).is_some();
        for field in fields(rules).iter().filter(|it| !self.touched.contains_key(&it.name)) {
            let row = &rules.properties[field.property];
            let is_unusual = || world.fact(Fact::of(who, field.property)) != row.default;
            let is_told = match row.shape {
                _ if field.property == PropertyId::PLACE || !world.is(who, row.owner) => false,
                Shape::Relation => true,
                // A stereotype's holdings are whichever are free when it joins.
                Shape::Tally { .. } => field.lists.is_some() && is_declared && is_unusual(),
                Shape::Plain => row.group != Group::Other || is_unusual(),
            };
            if is_told {
                writer.enter(split_field(&field.name).unwrap_or_default(), &field.read(world, who));
            }
        }
        let given = self.newcomer(rules, true).0.sheet;
        let text = |words: &str| Text::given(words, "the export");
        let types = rules.types.iter().filter(|(of, _)| *of > TypeId::WORLD && world.is(who, *of));
        writer.sheet.types = types.map(|(of, _)| text(rules.types.name(of))).collect();
        writer.sheet.name = given.name.or_else(|| is_declared.then(|| text(world.name(who))));
        writer.sheet.stereotype = given.stereotype;
        let Some(mind) = simulation.mind(who) else { return };
        let is_usual = |by: &[TypeId]| by.iter().any(|&of| world.is(who, of));
        if rules.goals.iter().any(|(id, goal)| is_usual(&goal.by) != mind.goals().contains(&id)) {
            writer.sheet.goals =
                Some(mind.goals().iter().map(|&id| text(rules.goals.name(id))).collect());
        }
        let mut actions = rules.actions.iter().filter(|(id, _)| !id.is_built_in());
        if actions.any(|(id, action)| is_usual(&action.by) != mind.actions().contains(&id)) {
            writer.sheet.actions =
                Some(mind.actions().iter().map(|&id| text(rules.actions.name(id))).collect());
        }
    }

    /// The values, by property, that would make the inspector say what a file does.
    pub fn values_from_file(&self, path: &str) -> Result<VarDictionary, Mistakes> {
        let sheet =
            Sheet::read(path, &ProjectFiles).map_err(|problems| problem_lines(&problems))?;
        let mut simulation = self.empty_world()?;
        let rules = Arc::clone(simulation.rules());
        // With its id, a declared character may have the holdings that are promised to it.
        let id = Some(self.character_id.to_string()).filter(|id| !id.is_empty());
        let blank = Newcomer::new(TypeId::CHARACTER, id.as_deref());
        let newcomer = Newcomer { sheet: sheet.clone(), origin: path.to_owned(), ..blank };
        let who = membership::join(&mut simulation, &newcomer)?;
        let mut found = headings(&sheet);
        for setting in &sheet.settings {
            let field = field_spelt(&rules, &setting.name);
            let (name, value) = match (&field, &setting.toward) {
                (Some(field), None) => (&field.name[..], field.read(simulation.world(), who)),
                (Some(field), Some(_)) => {
                    let is_true = ["true", "yes"].contains(&&setting.value.to_lowercase()[..]);
                    let value = parse_number(&setting.value).unwrap_or(is_true.into());
                    (
                        &field.name[..],
                        values::of_property(simulation.world(), field.property, value),
                    )
                }
                (None, _) if !setting.name.eq_ignore_ascii_case("planner") => continue,
                (None, None) => ("planner", setting.value.to_string().to_variant()),
                (None, Some(_)) => ("goal_planners", setting.value.to_string().to_variant()),
            };
            let Some(other) = &setting.toward else {
                found.set(name, &value);
                continue;
            };
            let mut pairs: VarDictionary =
                found.get(name).and_then(|it| it.try_to().ok()).unwrap_or_default();
            pairs.set(&other[..], &value);
            found.set(name, &pairs.to_variant());
        }
        Ok(found)
    }

    /// What a field would be if it were untouched.
    pub fn inherited_value(&mut self, name: &str) -> Option<Variant> {
        let Preview { simulation, who } = self.inherited()?;
        let field = fields(simulation.rules()).into_iter().find(|field| field.name == name)?;
        Some(field.read(simulation.world(), *who))
    }
}

fn headings(sheet: &Sheet) -> VarDictionary {
    let mut found = VarDictionary::new();
    for (name, text) in [("display_name", &sheet.name), ("stereotype", &sheet.stereotype)] {
        text.iter().for_each(|text| found.set(name, &text[..]));
    }
    let types = Some(&sheet.types).filter(|types| !types.is_empty());
    for (name, list) in
        [("types", types), ("goals", sheet.goals.as_ref()), ("actions", sheet.actions.as_ref())]
    {
        list.iter()
            .for_each(|list| found.set(name, &packed(list.iter().map(|it| &it[..])).to_variant()));
    }
    found
}

fn field_spelt(rules: &Rules, written: &str) -> Option<Field> {
    let plain = |name: &str| name.replace(['_', '-'], "").to_lowercase();
    fields(rules).into_iter().find(|field| match field.lists {
        Some(_) => split_field(&field.name).map(plain) == Some(plain(written)),
        None => rules.property_spelt(written) == Some(field.property),
    })
}
