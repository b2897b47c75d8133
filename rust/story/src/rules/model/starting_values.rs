//! A sheet of starting values, checked against the rules.

use rustc_hash::FxHashSet;

use crate::rules::model::ids::Id;
use crate::rules::{
    ActionId, EntityId, GoalId, Kind, Leaning, ONE, Planner, PropertyId, Rules, Shape,
    StereotypeId, Table, TypeId, Value,
};
use crate::source::{Position, Problem, Problems, Setting, Sheet, Text, folded, unknown};

/// Finds entities by id: those that a storyworld declares, or those of a running world.
pub(crate) trait Directory {
    fn find(&self, id: &str) -> Option<EntityId>;
    fn has_type(&self, entity: EntityId, of: TypeId) -> bool;
    fn ids(&self, of: TypeId) -> Vec<&str>;

    fn lookup(&self, rules: &Rules, id: &str, of: TypeId) -> Result<EntityId, String> {
        let what = rules.types.name(of);
        match self.find(id) {
            Some(entity) if self.has_type(entity, of) => Ok(entity),
            Some(_) => Err(format!("`{id}` does not have the type `{what}`")),
            None => Err(unknown(what, id, self.ids(of))),
        }
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Blueprint {
    pub name: Option<String>,
    pub pronoun: Option<String>,
    pub stereotype: Option<StereotypeId>,
    /// The stereotypes of which one is drawn, to be laid under this.
    pub roles: Vec<StereotypeId>,
    /// Which way its abilities lean, while they are yet to be drawn.
    pub leaning: Option<Leaning>,
    pub types: Vec<TypeId>,
    pub starts: Vec<(PropertyId, Start)>,
    pub goals: Option<Vec<GoalId>>,
    pub actions: Option<Vec<ActionId>>,
    /// Each for one goal or for all, with where it was chosen. A later one wins.
    pub planners: Vec<(Option<GoalId>, Planner, Position)>,
}

/// How a property gets its first value.
#[derive(Clone, Debug)]
pub(crate) enum Start {
    /// Drawn from a range, which is often a single value.
    Between(Value, Value),
    /// A link to whichever entity of a type has the fewest such links.
    Any(TypeId),
    /// A link to any entity of a type, by chance.
    Random(TypeId),
    /// A relation. The other character may join later, so it goes by id.
    Toward(Text, Value),
    /// A tally, made up from the nearest spare entities. It is an error if too few are left.
    Count(usize, Position),
    /// The same for a stereotype, whose latecomers make do with what is left.
    UpTo(usize),
    /// A tally, made up of these.
    Listed(Vec<(Text, EntityId)>),
}

impl Start {
    /// For a relation, the id of its other end.
    pub fn toward(&self) -> Option<&str> {
        if let Self::Toward(other, _) = self { Some(other) } else { None }
    }
}

impl Blueprint {
    /// Lays another blueprint over this one. Where both speak, the other wins.
    pub fn overlay(&mut self, over: Self) {
        self.name = over.name.or(self.name.take());
        self.pronoun = over.pronoun.or(self.pronoun.take());
        if over.stereotype.is_some() {
            self.roles = over.roles;
        }
        // A list of actions is final, unless it comes with an orientation of its own.
        self.leaning = over.leaning.or(self.leaning.filter(|_| over.actions.is_none()));
        self.stereotype = over.stereotype.or(self.stereotype);
        self.goals = over.goals.or(self.goals.take());
        self.actions = over.actions.or(self.actions.take());
        self.types.extend(over.types);
        self.planners.extend(over.planners);
        over.starts.into_iter().for_each(|(property, start)| self.start(property, start));
    }

    fn start(&mut self, property: PropertyId, start: Start) {
        self.starts.retain(|(earlier, old)| match (old, &start) {
            (Start::Toward(a, _), Start::Toward(b, _)) if folded(a) != folded(b) => true,
            _ => *earlier != property,
        });
        self.starts.push((property, start));
    }
}

impl Rules {
    /// Checks a sheet for an entity of a family, and lays it over its stereotype.
    pub(crate) fn blueprint(
        &self,
        sheet: &Sheet,
        family: TypeId,
        directory: &dyn Directory,
        problems: &mut Problems,
    ) -> Blueprint {
        let stereotype = sheet.stereotype.as_ref().and_then(|name| {
            if family != TypeId::CHARACTER {
                problems.add(name.at(), "only a character has a stereotype");
            }
            problems.keep(self.stereotypes.resolve("stereotype", name))
        });
        let mut own = Blueprint {
            name: sheet.name.as_ref().map(Text::to_string),
            pronoun: None,
            stereotype,
            roles: stereotype
                .map(|id| self.stereotypes[id].blueprint.roles.clone())
                .unwrap_or_default(),
            leaning: None,
            types: self.types_of(sheet, family, problems),
            starts: Vec::new(),
            planners: Vec::new(),
            goals: sheet
                .goals
                .as_ref()
                .map(|names| resolve_all(&self.goals, "goal", names, problems)),
            actions: sheet
                .actions
                .as_ref()
                .map(|names| resolve_all(&self.actions, "action", names, problems)),
        };
        let mut read = Vec::new();
        let spread =
            |it: &Setting| self.spread_relation(it, problems).unwrap_or_else(|| vec![it.clone()]);
        let settings: Vec<_> = sheet.settings.iter().flat_map(spread).collect();
        for setting in &settings {
            if setting.is_planner() {
                own.planners.extend(problems.keep(self.read_planner(setting)));
            } else if self.gives_pronoun(setting) {
                own.pronoun = problems.keep(self.grammar.read_pronoun(&setting.value));
            } else if setting.is_exact || !self.is_ignored(&setting.name) {
                let start = problems.keep(self.read_setting(setting, family, directory));
                read.extend(start.map(|(property, start)| (setting, property, start)));
            }
        }
        for (setting, property, start) in &read {
            // Within one file a count only restates its list, and the two must agree.
            let listed = read.iter().find_map(|(other, id, list)| match (start, list) {
                (Start::Count(count, _), Start::Listed(list)) if id == property => (other
                    .name
                    .at()
                    .file
                    == setting.name.at().file)
                    .then_some((other, count, list.len())),
                _ => None,
            });
            match listed {
                None => own.start(*property, start.clone()),
                Some((_, count, length)) if *count == length => {}
                Some((other, count, length)) => {
                    let message = format!(
                        "`{}` is {count}, but `{}` lists {length}",
                        setting.name, other.name
                    );
                    problems.add(
                        setting.value.at(),
                        format!("{message}; make them agree, or keep one"),
                    );
                }
            }
        }
        let mut blueprint =
            stereotype.map(|id| self.stereotypes[id].blueprint.clone()).unwrap_or_default();
        blueprint.overlay(own);
        blueprint
    }

    fn read_planner(
        &self,
        Setting { toward, value, .. }: &Setting,
    ) -> Result<(Option<GoalId>, Planner, Position), Problem> {
        let goal = toward.as_ref().map(|goal| self.goals.resolve("goal", goal)).transpose()?;
        Ok((goal, Planner::named(value).map_err(|why| Problem::in_text(value, why))?, value.at()))
    }

    /// The types that a sheet names, and all those above them.
    pub(crate) fn types_of(
        &self,
        sheet: &Sheet,
        family: TypeId,
        problems: &mut Problems,
    ) -> Vec<TypeId> {
        let mut types: Vec<_> = self.lineage(family).collect();
        for name in &sheet.types {
            match problems.keep(self.types.resolve("type", name)) {
                Some(of) if self.family(of) == family => types.extend(self.lineage(of)),
                Some(_) => {
                    problems.add(
                        name.at(),
                        format!("`{name}` is not a type of {}", self.types.name(family)),
                    );
                }
                None => {}
            }
        }
        types
    }

    fn read_setting(
        &self,
        Setting { name, toward, value, is_exact }: &Setting,
        family: TypeId,
        directory: &dyn Directory,
    ) -> Result<(PropertyId, Start), Problem> {
        let fits = |id: &PropertyId| self.may_overlap(self.properties[*id].owner, family);
        if let Some(id) = self.tallies_listed_as(name).iter().copied().find(fits)
            && !is_exact
            && let Shape::Tally { link, .. } = self.properties[id].shape
        {
            return Ok((id, self.read_list(link, value, directory)?));
        }
        let Some(id) = self.property_spelt(name).filter(fits) else {
            let fitting = || self.properties.iter().filter(|(id, _)| fits(id));
            let lists = fitting().filter_map(|(_, row)| match &row.shape {
                Shape::Tally { list, .. } => list.as_deref(),
                _ => None,
            });
            let choices = fitting().map(|(id, _)| self.properties.name(id)).chain(lists);
            let choices = choices.chain([
                "name",
                "type",
                "stereotype",
                "goals",
                "actions",
                "planner",
                "pronoun",
            ]);
            return Err(Problem::in_text(name, unknown("property", name, choices)));
        };
        let read = |text: &Text| self.read_value(id, text, directory);
        let start = match (&self.properties[id].shape, toward) {
            (Shape::Relation, Some(other)) => Start::Toward(other.clone(), read(value)?),
            (Shape::Relation, None) => {
                return Err(Problem::in_text(
                    name,
                    format!("`{name}` is a relation; say whom it is with"),
                ));
            }
            (_, Some(other)) => {
                return Err(Problem::in_text(other, format!("`{name}` is not a relation")));
            }
            (Shape::Tally { .. }, None) => Start::Count((read(value)? / ONE) as usize, value.at()),
            (Shape::Plain, None) => self.read_plain(id, value, read)?,
        };
        Ok((id, start))
    }

    pub(in crate::rules) fn read_plain(
        &self,
        id: PropertyId,
        text: &Text,
        read: impl Fn(&Text) -> Result<Value, Problem>,
    ) -> Result<Start, Problem> {
        let part = |range| text.slice(range).trimmed();
        match (self.properties[id].kind, text.find("..")) {
            (Kind::Entity(wanted), _)
                if text.starts_with("any ") || text.starts_with("random ") =>
            {
                let name = part(text.find(' ').unwrap_or(0)..text.len());
                let of = self.types.resolve("type", &name)?;
                let wrong = || format!("`{name}` is not a type of {}", self.types.name(wanted));
                let fits = self.lineage(of).any(|above| above == wanted);
                let start =
                    if text.starts_with("any ") { Start::Any(of) } else { Start::Random(of) };
                if fits { Ok(start) } else { Err(Problem::in_text(&name, wrong())) }
            }
            (Kind::Number, Some(dots)) => {
                let (least, most) = (read(&part(0..dots))?, read(&part(dots + 2..text.len()))?);
                let backwards = || Problem::in_text(text, "a range starts with its smaller end");
                if least <= most { Ok(Start::Between(least, most)) } else { Err(backwards()) }
            }
            _ => read(text).map(|value| Start::Between(value, value)),
        }
    }

    fn read_list(
        &self,
        link: PropertyId,
        list: &Text,
        directory: &dyn Directory,
    ) -> Result<Start, Problem> {
        let (mut listed, mut seen) = (Vec::new(), FxHashSet::default());
        for item in list.items() {
            let found = directory.lookup(self, &item, self.properties[link].owner);
            let entity = found.map_err(|message| Problem::in_text(&item, message))?;
            if !seen.insert(entity) {
                return Err(Problem::in_text(&item, format!("`{item}` is listed twice")));
            }
            listed.push((item, entity));
        }
        Ok(Start::Listed(listed))
    }
}

fn resolve_all<I: Id + Ord, T>(
    table: &Table<I, T>,
    what: &str,
    names: &[Text],
    problems: &mut Problems,
) -> Vec<I> {
    let mut ids: Vec<_> =
        names.iter().filter_map(|name| problems.keep(table.resolve(what, name))).collect();
    ids.sort();
    ids.dedup();
    ids
}
