//! The characters, places and objects that a storyworld names, and its stereotypes.

use rustc_hash::FxHashMap;

use crate::rules::compile::{Compiler, well_formed};
use crate::rules::{
    Blueprint, Directory, EntityId, ONE, Point, PropertyId, Rules, Start, TypeId, Value,
};
use crate::source::limits::MOST_DECLARED;
use crate::source::{Element, Position, Problems, Sheet, Text, folded, unknown};

/// An entity that a storyworld names. Rules can refer to it whether or not it has joined.
#[derive(Debug)]
pub struct Declared {
    /// Whether it is a character, a place or an object.
    pub family: TypeId,
    /// Its position, if one is given.
    pub point: Option<Point>,
    pub(crate) blueprint: Blueprint,
}

impl Declared {
    /// Whether it has a type.
    pub fn is(&self, of: TypeId) -> bool {
        self.blueprint.types.contains(&of)
    }
}

/// Starting values that many characters share.
#[derive(Debug)]
pub struct Stereotype {
    /// Its part of the newcomers who ask for no stereotype.
    pub share: u64,
    pub(crate) blueprint: Blueprint,
}

impl Stereotype {
    /// Whether it gives a type.
    pub fn is(&self, of: TypeId) -> bool {
        self.blueprint.types.contains(&of)
    }

    /// Whether it gives all of some types. Only a player is suited by a player's.
    pub(crate) fn suits(&self, types: &[TypeId]) -> bool {
        types.iter().all(|&wanted| self.is(wanted))
            && self.is(TypeId::PLAYER) == types.contains(&TypeId::PLAYER)
    }

    /// The first type that it names.
    pub(crate) fn trade(&self) -> Option<TypeId> {
        let is_own = |of: &TypeId| ![TypeId::CHARACTER, TypeId::THING].contains(of);
        self.blueprint.types.iter().copied().find(is_own)
    }
}

impl Rules {
    /// Lays a sheet over the starting values of one of the storyworld's own entities.
    pub fn amend(&mut self, id: EntityId, sheet: &Sheet) -> Result<(), Problems> {
        let mut problems = self.check_relations(sheet).err().unwrap_or_default();
        let over = self.blueprint(sheet, self.declared[id].family, self, &mut problems);
        problems.or(over).map(|over| self.declared[id].blueprint.overlay(over))
    }

    /// Says that the storyworld declares no such id. Characters are the likeliest to be meant.
    pub fn unknown_id(&self, id: &str) -> String {
        let is_called = |declared: &Declared| {
            declared.blueprint.name.as_ref().is_some_and(|name| folded(name) == folded(id))
        };
        if let Some((meant, _)) = self.declared.iter().find(|(_, declared)| is_called(declared)) {
            return format!("`{id}` is a name; use its id, `{}`", self.declared.name(meant));
        }
        unknown(
            "id",
            id,
            [TypeId::CHARACTER, TypeId::OBJECT, TypeId::PLACE]
                .into_iter()
                .flat_map(|of| self.ids(of)),
        )
    }

    /// Checks that a sheet's relations are all toward the storyworld's own entities.
    pub fn check_relations(&self, sheet: &Sheet) -> Result<(), Problems> {
        let mut problems = Problems::default();
        for other in sheet
            .settings
            .iter()
            .filter(|setting| !setting.is_planner())
            .filter_map(|setting| setting.toward.as_ref())
        {
            if self.declared.find(other).is_none() && !problems.is_full() {
                problems.add(other.at(), self.unknown_id(other));
            }
        }
        problems.or(())
    }

    /// What the storyworld's own characters list under a tally, whether or not they have joined.
    pub(crate) fn promised(&self, tally: PropertyId) -> Vec<EntityId> {
        let starts = self.declared.iter().flat_map(|(_, declared)| &declared.blueprint.starts);
        let lists = starts.filter_map(|(property, start)| match start {
            Start::Listed(listed) if *property == tally => Some(listed),
            _ => None,
        });
        lists.flatten().map(|(_, entity)| *entity).collect()
    }
}

impl Directory for Rules {
    fn find(&self, id: &str) -> Option<EntityId> {
        self.declared.find(id)
    }

    fn has_type(&self, entity: EntityId, of: TypeId) -> bool {
        self.declared[entity].is(of)
    }

    fn ids(&self, of: TypeId) -> Vec<&str> {
        let fitting = self.declared.iter().filter(|(_, declared)| declared.is(of));
        fitting.map(|(id, _)| self.declared.name(id)).collect()
    }
}

/// The entities that one element declares.
type Batch = Vec<(EntityId, Sheet)>;

impl Compiler {
    /// Gives every entity its id and types, so that the other declarations can name it.
    pub(in crate::rules) fn declare_entities<'a>(
        &mut self,
        grids: impl Iterator<Item = &'a Element>,
        entities: Vec<(Element, Sheet)>,
        stereotypes: &[(&Element, Sheet)],
    ) -> Vec<Batch> {
        let world = Text::new("world", Position::default());
        let mut batches =
            vec![Vec::from_iter(self.declare(&world, TypeId::WORLD, None, Sheet::default()))];
        self.each(grids, |c, grid| {
            let mut cells = Vec::new();
            c.grid(grid, &mut cells);
            batches.push(cells);
        });
        let mut types_given: FxHashMap<_, Vec<Text>> = FxHashMap::default();
        for (stereotype, sheet) in stereotypes {
            types_given
                .entry(stereotype.lower_case("name"))
                .or_default()
                .extend(sheet.types.clone());
        }
        self.each(entities, |c, (element, mut sheet)| {
            let family = c.type_named(&element.name);
            let point = c.point(&element);
            let Some(id) = c.problems.keep(element.required("id")) else { return };
            let chosen = sheet.stereotype.as_ref().map(|name| folded(name));
            sheet.types.extend(types_given.get(&chosen).into_iter().flatten().cloned());
            batches.push(Vec::from_iter(c.declare(id, family, point, sheet)));
        });
        batches
    }

    fn declare(
        &mut self,
        id: &Text,
        family: TypeId,
        point: Option<Point>,
        sheet: Sheet,
    ) -> Option<(EntityId, Sheet)> {
        let name = self.problems.keep(well_formed(id))?;
        if self.rules.declared.count() > MOST_DECLARED {
            let message =
                format!("a storyworld has at most {MOST_DECLARED} characters, places and objects");
            self.problems.add(Position::named(&id.at().file), message);
            return None;
        }
        if self.rules.declared.find(&name).is_some() {
            self.problems.add(id.at(), format!("the id `{id}` is taken; choose another"));
            return None;
        }
        let types = self.rules.types_of(&sheet, family, &mut self.problems);
        let blueprint = Blueprint { types, ..Blueprint::default() };
        Some((self.rules.declared.push(&name, Declared { family, point, blueprint }), sheet))
    }

    fn point(&mut self, element: &Element) -> Option<Point> {
        let [x, y] =
            ["x", "y"].map(|axis| self.number(element, axis, -Point::FARTHEST..=Point::FARTHEST));
        let zone = element.attribute("zone").map(|zone| &zone[..]);
        let point = Point::new(x.unwrap_or(0), y.unwrap_or(0)).in_zone(zone.unwrap_or_default());
        (x.is_some() || y.is_some() || zone.is_some()).then_some(point)
    }

    /// Rows of like places, numbered from 1. Sheets may name those of the first grid by number.
    fn grid(&mut self, element: &Element, sheets: &mut Batch) {
        let sheet =
            Sheet::from_element(element, "id columns rows spacing x y zone", &mut self.problems);
        let [columns, rows] = ["columns", "rows"].map(|side| {
            self.problems.keep(element.required(side));
            self.whole(element, side, 1..=100).unwrap_or(1) as Value
        });
        let spacing = self.number(element, "spacing", 1..=1000 * ONE).unwrap_or(6 * ONE);
        let [left, top] = self.point(element).unwrap_or_default().coordinates();
        let zone = element.attribute("zone").map_or("", |zone| zone);
        let Some(stem) = self.problems.keep(element.required("id")) else { return };
        for cell in 0..columns * rows {
            let number = cell + 1;
            let point = Point::new(left + cell % columns * spacing, top + cell / columns * spacing);
            let name = format!("{} {number}", sheet.name.as_ref().unwrap_or(stem));
            let sheet = Sheet { name: Some(Text::new(&name, stem.at())), ..sheet.clone() };
            let id = Text::new(&format!("{stem}{number}"), stem.at());
            let Some(declared) = self.declare(&id, TypeId::PLACE, Some(point.in_zone(zone)), sheet)
            else {
                return;
            };
            self.rules.declared.alias(&number.to_string(), declared.0);
            sheets.push(declared);
        }
    }

    pub(in crate::rules) fn stereotype(&mut self, element: &Element, sheet: &Sheet) {
        let Some(name) = self.new_name(element, |rules, name| rules.stereotypes.find(name)) else {
            return;
        };
        let mut blueprint = self.checked_blueprint(sheet, TypeId::CHARACTER);
        for (_, start) in &mut blueprint.starts {
            if let Start::Count(count, _) = start {
                *start = Start::UpTo(*count);
            }
        }
        blueprint.leaning = self.leaning(element).or(blueprint.leaning);
        for role in element.attribute("roles").map(Text::items).unwrap_or_default() {
            let earlier = self.rules.stereotypes.resolve("earlier stereotype", &role);
            blueprint.roles.extend(self.problems.keep(earlier));
        }
        blueprint.stereotype = Some(self.rules.stereotypes.next_id());
        let share = self.whole(element, "share", 0..=1000).unwrap_or(0);
        self.rules.stereotypes.push(&name, Stereotype { share, blueprint });
    }

    pub(in crate::rules) fn describe_entities(&mut self, batches: &[Batch]) {
        let mut claims = FxHashMap::default();
        self.each(batches, |c, batch| {
            let mistakes = c.problems.0.len();
            for (id, sheet) in batch {
                let blueprint = c.checked_blueprint(sheet, c.rules.declared[*id].family);
                for (tally, start) in &blueprint.starts {
                    let Start::Listed(listed) = start else { continue };
                    for (text, entity) in listed {
                        if let Some(rival) = claims.insert((*tally, *entity), *id) {
                            let rival = c.rules.declared.name(rival);
                            c.problems
                                .add(text.at(), format!("`{text}` is listed for `{rival}` too"));
                        }
                    }
                }
                c.rules.declared[*id].blueprint = blueprint;
                // The rest of a grid would repeat the mistake.
                if c.problems.0.len() > mistakes {
                    break;
                }
            }
        });
    }

    fn checked_blueprint(&mut self, sheet: &Sheet, family: TypeId) -> Blueprint {
        self.problems.keep(self.rules.check_relations(sheet));
        self.rules.blueprint(sheet, family, &self.rules, &mut self.problems)
    }
}
