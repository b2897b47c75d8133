//! The order of checking, and the small readers that every kind of declaration uses.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::behaviour::relevance::{Relevant, Wish};
use super::expression::{Define, RESERVED, is_function, is_name};
use super::{
    Assignment, Change, Expr, Kind, ONE, PropertyId, Rules, Scope, Table, Topic, TypeId, Value,
    format_number, parse_number,
};
use crate::source::limits::{MOST_RULES, MOST_TYPES_OR_PROPERTIES};
use crate::source::{
    Element, Problem, Problems, Sheet, Storyworld, Text, bare_name, folded, unknown,
    write_out_refinements,
};

/// The largest number that can be written.
pub(super) const LARGEST: Value = 1_000_000_000_000 * ONE;

const PROPERTIES: [&str; 7] = ["trait", "good", "number", "flag", "link", "relation", "tally"];
const OTHERS: &[&str] = &[
    "clock",
    "type",
    "ignore",
    "define",
    "action",
    "can",
    "cannot",
    "goal",
    "pattern",
    "quest",
    "quests",
    "arc",
    "measure",
    "reaction",
    "temper",
    "mood",
    "reply",
    "upkeep",
    "news",
    "lie",
    "hearsay",
    "noise",
    "task",
    "advice",
    "ending",
    "turns",
    "orientation",
    "line",
    "stereotype",
    "settlement",
    "abilities",
    "names",
    "gene",
    "look",
    "grid",
    "character",
    "place",
    "object",
];

#[derive(Default)]
pub(super) struct Compiler {
    pub rules: Rules,
    pub problems: Problems,
    /// The names and tags that reactions can refer to.
    pub topics: Table<usize, Vec<Topic>>,
    /// Multiplies every change of feeling that a reaction makes.
    pub temper: Option<Expr>,
    /// The `<can>` and `<cannot>` whose actions are yet to be compiled, by the action's name.
    pub bindings: BTreeMap<Option<String>, Vec<Element>>,
    pub pattern_names: FxHashSet<String>,
    pub relevant: FxHashMap<Wish, Arc<Relevant>>,
    pub fit_for_graphplan: FxHashSet<Wish>,
    pub route_reads: FxHashMap<Wish, Arc<BTreeSet<PropertyId>>>,
}

/// Each kind of declaration may use those before it, wherever it stands in the files.
pub(super) fn compile(source: Storyworld) -> Result<Rules, Problems> {
    let rules = Rules { name: source.name, ..Rules::default() };
    check_counts(&source.declarations)?;
    let mut c = Compiler { rules, problems: source.problems, ..Compiler::default() };
    let mut all = c.apply_replacements(source.declarations);
    write_out_refinements(&mut all, &mut c.problems);
    let of = |kind: &'static str| all.iter().filter(move |element| element.is(kind));
    let known = || PROPERTIES.into_iter().chain(OTHERS.iter().copied()).chain(["include"]);
    for stranger in all.iter().filter(|element| !known().any(|kind| element.is(kind))) {
        c.problems.add(stranger.at(), unknown("element", &stranger.name, known()));
    }

    c.each(of("clock"), Compiler::clock);
    c.stock_lines(of("line"));
    c.types(of("type"));
    c.rules.has_counterparts = of("settlement").next().is_some();
    let stereotypes: Vec<_> = of("stereotype")
        .map(|element| {
            (
                element,
                Sheet::from_element(
                    element,
                    "name share orientation roles replaces",
                    &mut c.problems,
                ),
            )
        })
        .collect();
    let sheets = c.declare_entities(of("grid"), source.entities, &stereotypes);
    let stored = all.iter().filter(|element| PROPERTIES[..6].iter().any(|kind| element.is(kind)));
    c.each(stored.chain(of("tally")), Compiler::property);
    c.each(of("gene"), Compiler::gene);
    c.each(of("ignore"), Compiler::ignore);
    c.each(of("define"), Compiler::define);
    c.each(PROPERTIES.into_iter().flat_map(of), Compiler::known_to);
    for binding in of("can").chain(of("cannot")) {
        c.bindings.entry(binding.lower_case("action")).or_default().push(binding.clone());
    }
    c.actions(of("action"));
    c.each(of("news"), Compiler::news);
    let mut tasks = Vec::new();
    c.each(of("task"), |c, element| tasks.extend(c.declare_task(element)));
    c.each(of("goal"), Compiler::goal);
    c.each(of("pattern"), Compiler::pattern);
    c.each(of("quest"), |c, element| c.quest(element, None, Scope::of(&["actor", ""])));
    c.each(of("quests"), Compiler::quest_limits);
    c.each(&tasks, |c, (id, element, scope)| c.methods(*id, element, scope));
    c.each(of("advice"), Compiler::advice);
    c.each(of("ending"), Compiler::ending);
    c.each(of("turns"), Compiler::turns);
    c.each(of("orientation"), Compiler::orientation);
    c.each(of("action"), Compiler::exchange_subjects);
    c.each(of("lie"), Compiler::lie);
    c.each(of("hearsay"), Compiler::hearsay);
    c.each(of("noise"), Compiler::noise);
    c.each(of("mood"), Compiler::mood);
    c.each(of("reply"), Compiler::reply);
    c.each(of("upkeep"), Compiler::upkeep);
    c.each(of("temper"), Compiler::temper);
    c.each(of("arc"), Compiler::arc);
    c.each(of("reaction"), Compiler::reaction);
    c.each(of("measure"), Compiler::measure);
    c.each(of("abilities"), Compiler::abilities);
    c.each(&stereotypes, |c, (element, sheet)| c.stereotype(element, sheet));
    c.each(of("names"), Compiler::names);
    c.each(of("look"), Compiler::look);
    c.each(of("settlement"), Compiler::settlement);
    c.describe_entities(&sheets);
    c.problems.or(c.rules)
}

fn check_counts(declarations: &[Element]) -> Result<(), Problem> {
    let limits = [(&PROPERTIES[..], "properties"), (&["type"], "types")]
        .map(|(kinds, noun)| (kinds, noun.to_owned(), MOST_TYPES_OR_PROPERTIES));
    let others = OTHERS.chunks(1).map(|kind| (kind, format!("<{}> elements", kind[0]), MOST_RULES));
    for (kinds, noun, most) in limits.into_iter().chain(others) {
        let mut these = declarations.iter().filter(|it| kinds.iter().any(|kind| it.is(kind)));
        if let Some(extra) = these.nth(most) {
            return Err(Problem::new(
                extra.at(),
                format!("a storyworld has at most {most} {noun}"),
            ));
        }
    }
    Ok(())
}

impl Compiler {
    /// Stops once the report is full, since each further mistake would cost a search for a
    /// suggestion that nobody sees.
    pub fn each<T, R>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        mut check: impl FnMut(&mut Self, T) -> R,
    ) {
        for item in items {
            if self.problems.is_full() {
                return;
            }
            check(self, item);
        }
    }

    /// A declaration marked `replaces` takes the place of the earlier one of its kind and name.
    fn apply_replacements(&mut self, declarations: Vec<Element>) -> Vec<Element> {
        let (mut kept, mut positions) = (Vec::new(), FxHashMap::default());
        for element in declarations {
            let key = (bare_name(&element.name), element.lower_case("name"));
            if !self.flag(&element, "replaces") {
                positions.entry(key).or_insert(kept.len());
                kept.push(element);
            } else if let Some(&earlier) = positions.get(&key) {
                kept[earlier] = element;
            } else {
                let message = format!("no earlier <{}> has this name", element.name);
                self.problems.add(element.at(), format!("{message}; remove `replaces`"));
            }
        }
        kept
    }

    fn define(&mut self, element: &Element) {
        element.expect("name takes replaces", "#text", &mut self.problems);
        let taken = |rules: &Rules, name: &str| {
            let defined = rules.defines.find(name).is_some();
            let named =
                rules.declared.find(name).is_some() || rules.properties.find(name).is_some();
            (defined || named || is_function(name)).then_some(())
        };
        let Some(name) = self.new_name(element, taken) else { return };
        let mut scope = Scope::default();
        let mut parameters = Vec::new();
        for parameter in element.attribute("takes").map(Text::items).unwrap_or_default() {
            let colon = parameter.find(':').unwrap_or(parameter.len());
            let of = parameter.slice((colon + 1).min(parameter.len())..parameter.len()).trimmed();
            let kind = match of.to_lowercase().as_str() {
                "" | "number" => Kind::Number,
                "flag" => Kind::Flag,
                _ => Kind::Entity(self.type_named(&of)),
            };
            let name = self.local_name(&parameter.slice(0..colon).trimmed(), &scope);
            scope.add_slot(&name, kind);
            parameters.push(kind);
        }
        if let Some(body) = self.problems.keep(scope.any(&self.rules, &element.text)) {
            self.rules.defines.push(&name, Define { parameters, body });
        }
    }

    /// The element's `name`, in lower case, if it is well formed and `taken` does not find it.
    pub fn new_name<T>(
        &mut self,
        element: &Element,
        taken: impl Fn(&Rules, &str) -> Option<T>,
    ) -> Option<String> {
        let text = self.problems.keep(element.required("name"))?;
        self.free_name(text, taken)
    }

    pub fn free_name<T>(
        &mut self,
        text: &Text,
        taken: impl Fn(&Rules, &str) -> Option<T>,
    ) -> Option<String> {
        let name = self.problems.keep(well_formed(text))?;
        if taken(&self.rules, &name).is_some() {
            self.problems.add(text.at(), format!("the name `{name}` is taken; choose another"));
            return None;
        }
        Some(name)
    }

    /// The name of a role, parameter or `<let>`.
    pub fn local_name(&mut self, text: &Text, scope: &Scope) -> String {
        if scope.find(text).is_some() {
            self.problems.add(text.at(), format!("the name `{text}` is taken; choose another"));
        }
        self.problems.keep(well_formed(text)).unwrap_or_default()
    }

    /// Lets reactions find a rule by its name or its tags.
    pub fn add_topic(&mut self, element: &Element, name: &str, topic: Topic) {
        let tags = element.attribute("tags").map(Text::items).unwrap_or_default();
        tags.iter().map(|tag| &tag[..]).chain([name]).for_each(|it| self.name_topic(it, topic));
    }

    pub fn name_topic(&mut self, name: &str, topic: Topic) {
        let index = self.topics.find(name).unwrap_or_else(|| self.topics.push(name, Vec::new()));
        self.topics[index].push(topic);
    }

    /// An unknown type is reported, and read as `thing` so that it causes no further reports.
    pub fn type_named(&mut self, name: &Text) -> TypeId {
        self.problems.keep(self.rules.types.resolve("type", name)).unwrap_or(TypeId::THING)
    }

    /// The types that an attribute lists, or `character`.
    pub fn character_types(&mut self, element: &Element, attribute: &str) -> Vec<TypeId> {
        let Some(list) = element.attribute(attribute) else { return vec![TypeId::CHARACTER] };
        let mut types = Vec::new();
        for name in list.items() {
            let of = self.type_named(&name);
            if !self.rules.may_overlap(of, TypeId::CHARACTER) {
                self.problems.add(name.at(), format!("`{name}` is not a type of character"));
            }
            types.push(of);
        }
        types
    }

    pub fn flag(&mut self, element: &Element, attribute: &str) -> bool {
        self.problems.keep(element.flag(attribute)).unwrap_or(false)
    }

    pub fn number(
        &mut self,
        element: &Element,
        attribute: &str,
        range: RangeInclusive<Value>,
    ) -> Option<Value> {
        let text = element.attribute(attribute)?;
        let value = parse_number(text).and_then(|value| {
            let (least, most) = (format_number(*range.start()), format_number(*range.end()));
            let outside = format!("`{attribute}` is from {least} to {most}, not {text}");
            if range.contains(&value) { Ok(value) } else { Err(outside) }
        });
        self.problems.keep(value.map_err(|message| Problem::in_text(text, message)))
    }

    pub fn whole(
        &mut self,
        element: &Element,
        attribute: &str,
        range: RangeInclusive<Value>,
    ) -> Option<u64> {
        let value = self.number(element, attribute, range.start() * ONE..=range.end() * ONE)?;
        if value % ONE != 0 {
            self.problems.add(
                element.attribute(attribute)?.at(),
                format!("`{attribute}` is a whole number"),
            );
        }
        Some((value / ONE) as u64)
    }

    /// The text of a child that holds nothing else.
    pub fn text_of<'a>(&mut self, parent: &'a Element, child: &str) -> Option<&'a Text> {
        let child = parent.child(child)?;
        child.expect("", "#text", &mut self.problems);
        Some(&child.text)
    }

    /// A faulty expression is reported, and stands in as a constant.
    pub fn expr(&mut self, text: &Text, kind: Kind, scope: &mut Scope) -> Expr {
        self.problems.keep(scope.expr(&self.rules, text, kind)).unwrap_or(Expr::NOBODY)
    }

    pub fn attribute_expr(
        &mut self,
        element: &Element,
        name: &str,
        kind: Kind,
        scope: &mut Scope,
    ) -> Option<Expr> {
        element.attribute(name).map(|text| self.expr(text, kind, scope))
    }

    /// The `chance` attribute.
    pub fn chance(&mut self, element: &Element, scope: &mut Scope) -> Option<Expr> {
        let chance = self.attribute_expr(element, "chance", Kind::Number, scope)?;
        if matches!(chance, Expr::Constant(value) if value > ONE) {
            self.problems.add(element.at(), "a chance is from 0 to 1; for a half, write 0.5");
        }
        Some(chance)
    }

    pub fn child_expr(
        &mut self,
        parent: &Element,
        child: &str,
        kind: Kind,
        scope: &mut Scope,
    ) -> Option<Expr> {
        self.text_of(parent, child).map(|text| self.expr(text, kind, scope))
    }

    /// Adds each `<let>` to the scope.
    pub fn lets(&mut self, parent: &Element, scope: &mut Scope) {
        for element in parent.all("let") {
            element.expect("name", "#text", &mut self.problems);
            let Some(name) = self.problems.keep(element.required("name")) else { continue };
            let name = self.local_name(name, scope);
            let typed = self.problems.keep(scope.any(&self.rules, &element.text));
            let (expr, kind) = typed.unwrap_or((Expr::NOBODY, Kind::Number));
            scope.add_name(&name, expr, kind);
        }
    }

    /// The effects in all the children of one name.
    pub fn effects(&mut self, parent: &Element, child: &str, scope: &mut Scope) -> Vec<Assignment> {
        let (effects, sound) = self.unbalanced_effects(parent, child, scope);
        if sound {
            self.check_balance(parent, &effects);
            self.check_overwrites(parent, &effects);
        }
        effects
    }

    fn check_overwrites(&mut self, rule: &Element, effects: &[Assignment]) {
        for (index, later) in
            effects.iter().enumerate().filter(|(_, effect)| effect.change == Change::Set)
        {
            if effects[..index]
                .iter()
                .any(|earlier| (&earlier.target, &earlier.when) == (&later.target, &later.when))
            {
                let name = self.rules.properties.name(later.target.property);
                self.problems.add(
                    rule.at(),
                    format!("`{name}` is changed and then set, so the change is lost; keep one"),
                );
            }
        }
    }

    /// The same with no check that goods are conserved, and whether all could be read.
    pub fn unbalanced_effects(
        &mut self,
        parent: &Element,
        child: &str,
        scope: &mut Scope,
    ) -> (Vec<Assignment>, bool) {
        let mut effects = Vec::new();
        let mut sound = true;
        for element in parent.all(child) {
            element.expect("when", "#text", &mut self.problems);
            let when = self.attribute_expr(element, "when", Kind::Flag, scope);
            let parsed = self.problems.keep(scope.effects(&self.rules, &element.text));
            sound &= parsed.is_some();
            let parsed = parsed.into_iter().flatten();
            effects.extend(parsed.map(|effect| Assignment { when: when.clone(), ..effect }));
        }
        (effects, sound)
    }
}

pub(super) fn well_formed(text: &Text) -> Result<String, Problem> {
    let name = folded(text);
    if RESERVED.contains(&name.as_str()) {
        return Err(Problem::in_text(
            text,
            format!("expressions use the word `{name}`; choose another"),
        ));
    }
    let rule = "use letters, digits and `_`, and do not start with a digit";
    let malformed = || Problem::in_text(text, format!("`{text}` cannot be a name; {rule}"));
    if is_name(&name) { Ok(name) } else { Err(malformed()) }
}
