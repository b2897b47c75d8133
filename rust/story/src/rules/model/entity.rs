//! The characters, places and objects that a storyworld names.

use rustc_hash::FxHashMap;

use crate::rules::context::Context;
use crate::rules::name::well_formed;
use crate::rules::{
    Blueprint, Directory, EntityId, ONE, Point, PropertyId, Rules, Start, TypeId, Value,
};
use crate::schema;
use crate::source::limits::MOST_DECLARED;
use crate::source::{Element, Position, Problem, Problems, Sheet, Text, folded, unknown};

const ELEVATION: &str = "elevation";

/// An entity that a storyworld names. Rules can refer to it whether or not it has joined.
#[derive(Debug)]
pub struct Declared {
    /// Whether it is a character, a place or an object.
    pub family: TypeId,
    /// Its position, if one is given.
    pub point: Option<Point>,
    pub(crate) blueprint: Blueprint,
    /// What the storyworld itself says, if a sheet has been laid over that.
    unamended: Option<Box<Blueprint>>,
}

impl Declared {
    /// What the storyworld itself says that it starts with.
    pub(crate) fn authored(&self) -> &Blueprint {
        self.unamended.as_deref().unwrap_or(&self.blueprint)
    }

    /// Whether it has a type.
    pub fn is(&self, of: TypeId) -> bool {
        self.blueprint.types.contains(&of)
    }
}

impl Rules {
    /// Lays a sheet over the starting values of one of the storyworld's own entities.
    pub fn amend(&mut self, id: EntityId, sheet: &Sheet) -> Result<(), Problems> {
        let mut problems = self.check_relations(sheet).err().unwrap_or_default();
        let over = self.blueprint(sheet, self.declared[id].family, self, &mut problems);
        let (over, declared) = (problems.or(over)?, &mut self.declared[id]);
        declared.unamended.get_or_insert_with(|| Box::new(declared.blueprint.clone()));
        declared.blueprint.overlay(over);
        Ok(())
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
pub(in crate::rules) type Batch = Vec<(EntityId, Sheet)>;

/// Gives every entity its id and types, so that the other declarations can name it.
pub(in crate::rules) fn declare_all(
    cx: &mut Context,
    declarations: &[Element],
    entities: Vec<(Element, Sheet)>,
    stereotypes: &[(&Element, Sheet)],
) -> Vec<Batch> {
    let world = Text::new("world", Position::default());
    let mut batches =
        vec![Vec::from_iter(declare(cx, &world, TypeId::WORLD, None, Sheet::default()))];
    // A storyworld's own property of that name wins.
    let has_heights = !declarations.iter().any(|it| {
        let names = ["name", "alias"].into_iter().filter_map(|name| it.attribute(name));
        (it.is_property() || it.is("gene") || it.is("ignore"))
            && names.flat_map(Text::items).any(|name| folded(&name) == ELEVATION)
    });
    cx.each(declarations.iter().filter(|it| it.is("grid")), |cx, grid| {
        let mut cells = Vec::new();
        declare_grid(cx, grid, has_heights, &mut cells);
        batches.push(cells);
    });
    let mut types_given: FxHashMap<_, Vec<Text>> = FxHashMap::default();
    for (stereotype, sheet) in stereotypes {
        types_given.entry(stereotype.lower_case("name")).or_default().extend(sheet.types.clone());
    }
    cx.each(entities, |cx, (element, mut sheet)| {
        let family =
            if element.is("passage") { TypeId::OBJECT } else { cx.type_named(&element.name) };
        let point = read_point(cx, &element, &mut sheet, has_heights);
        let Some(id) = cx.problems.keep(element.required("id")) else { return };
        let chosen = sheet.stereotype.as_ref().map(|name| folded(name));
        sheet.types.extend(types_given.get(&chosen).into_iter().flatten().cloned());
        batches.push(Vec::from_iter(declare(cx, id, family, point, sheet)));
    });
    batches
}

fn declare(
    cx: &mut Context,
    id: &Text,
    family: TypeId,
    point: Option<Point>,
    sheet: Sheet,
) -> Option<(EntityId, Sheet)> {
    let name = cx.problems.keep(well_formed(id))?;
    if cx.rules.declared.count() > MOST_DECLARED {
        let message =
            format!("a storyworld has at most {MOST_DECLARED} characters, places and objects");
        cx.problems.add(Position::named(&id.at().file), message);
        return None;
    }
    if cx.rules.declared.find(&name).is_some() {
        cx.problems.add(id.at(), format!("the id `{id}` is taken; choose another"));
        return None;
    }
    let types = cx.rules.types_of(&sheet, family, &mut cx.problems);
    let blueprint = Blueprint { types, ..Blueprint::default() };
    Some((
        cx.rules.declared.push(&name, Declared { family, point, blueprint, unamended: None }),
        sheet,
    ))
}

/// Takes `elevation` out of the sheet, unless that is a property.
fn read_point(
    cx: &mut Context,
    element: &Element,
    sheet: &mut Sheet,
    has_heights: bool,
) -> Option<Point> {
    let is_height = has_heights && element.attribute(ELEVATION).is_some() && !element.is("passage");
    sheet.settings.retain(|setting| !is_height || folded(&setting.name) != ELEVATION);
    let spot = read_spot(cx, element, ["x", "y", if is_height { ELEVATION } else { "" }]);
    let Some(zone) = element.attribute("zone") else { return spot };
    cx.problems.keep(cx.rules.zones.add(zone).map_err(|why| Problem::in_text(zone, why)));
    Some(spot.unwrap_or_default().in_zone(zone))
}

/// The point outdoors that three attributes give, if any of them is there.
pub(in crate::rules) fn read_spot(
    cx: &mut Context,
    element: &Element,
    axes: [&str; 3],
) -> Option<Point> {
    let [x, y, height] = axes.map(|it| cx.number(element, it, -Point::FARTHEST..=Point::FARTHEST));
    x.or(y).or(height).map(|_| Point::new(x.unwrap_or(0), y.unwrap_or(0)).at_height(height))
}

/// Rows of like places, numbered from 1. Sheets may name those of the first grid by number.
fn declare_grid(cx: &mut Context, element: &Element, has_heights: bool, sheets: &mut Batch) {
    let mut sheet = Sheet::from_element(element, &schema::model::GRID, &mut cx.problems);
    let [columns, rows] = ["columns", "rows"].map(|side| {
        cx.problems.keep(element.required(side));
        cx.whole(element, side, 1..=100).unwrap_or(1) as Value
    });
    let spacing = cx.number(element, "spacing", 1..=1000 * ONE).unwrap_or(6 * ONE);
    let corner = read_point(cx, element, &mut sheet, has_heights).unwrap_or_default();
    let Some(stem) = cx.problems.keep(element.required("id")) else { return };
    for cell in 0..columns * rows {
        let number = cell + 1;
        let point = corner.moved([cell % columns * spacing, cell / columns * spacing]);
        let name = format!("{} {number}", sheet.name.as_ref().unwrap_or(stem));
        let sheet = Sheet { name: Some(Text::new(&name, stem.at())), ..sheet.clone() };
        let id = Text::new(&format!("{stem}{number}"), stem.at());
        let Some(declared) = declare(cx, &id, TypeId::PLACE, Some(point), sheet) else {
            return;
        };
        cx.rules.declared.alias(&number.to_string(), declared.0);
        sheets.push(declared);
    }
}

pub(in crate::rules) fn describe_all(cx: &mut Context, batches: &[Batch]) {
    let mut claims = FxHashMap::default();
    cx.each(batches, |cx, batch| {
        let mistakes = cx.problems.0.len();
        for (id, sheet) in batch {
            let blueprint = checked_blueprint(cx, sheet, cx.rules.declared[*id].family);
            for (tally, start) in &blueprint.starts {
                let Start::Listed(listed) = start else { continue };
                for (text, entity) in listed {
                    if let Some(rival) = claims.insert((*tally, *entity), *id) {
                        let rival = cx.rules.declared.name(rival);
                        cx.problems.add(text.at(), format!("`{text}` is listed for `{rival}` too"));
                    }
                }
            }
            cx.rules.declared[*id].blueprint = blueprint;
            // The rest of a grid would repeat the mistake.
            if cx.problems.0.len() > mistakes {
                break;
            }
        }
    });
}

pub(in crate::rules) fn checked_blueprint(
    cx: &mut Context,
    sheet: &Sheet,
    family: TypeId,
) -> Blueprint {
    cx.problems.keep(cx.rules.check_relations(sheet));
    cx.rules.blueprint(sheet, family, &cx.rules, &mut cx.problems)
}
