//! Timetables. Each row becomes a goal, which is wanted while the row is the one that counts.

use wagtongue_plan::Binary;

use super::goal::{self, GoalContext};
use super::topics;
use crate::rules::context::{Context, LARGEST};
use crate::rules::expression::read;
use crate::rules::expression::read::one_line;
use crate::rules::text::calendar;
use crate::rules::{
    ActionId, DatePart, EntityId, Expr, Fact, GoalId, Kind, ONE, PropertyId, Rules, Scope, Topic,
    TypeId, Value, View, Words, format_number, format_time,
};
use crate::schema;
use crate::source::{Element, Text, folded, same_name, unknown};

const DAY: Value = 24 * ONE;
/// Below that of any goal or errand that gives none.
const USUAL_PRIORITY: Value = ONE / 2;
/// A longer walk is taken to be one that cannot be made.
const LONGEST_WALK: Value = 6 * ONE;
/// The action of a row that names none.
const STAY: &str = "stay";

#[derive(Debug)]
pub(crate) struct Timetable {
    pub by: Vec<TypeId>,
    pub rows: Vec<Row>,
}

#[derive(Debug)]
pub(crate) struct Row {
    pub goal: GoalId,
    pub from: Value,
    pub to: Value,
    /// Where it is done, if that is known before any role is filled. Its one slot is the actor.
    pub place: Option<Expr>,
    /// Whether its action has no length of its own, and so takes the row's.
    pub is_one_step: bool,
    /// A test of the day on which it begins, which is the one slot.
    on: Option<Expr>,
    when: Option<Expr>,
    /// Whether it is an exception only in leaving out a few weekdays, as a working week is.
    is_usual: bool,
    /// Its priority, and then for an exception, its place in the files.
    rank: (Value, Option<(usize, usize)>),
}

/// A row that applies now.
#[derive(Clone, Copy)]
struct Due<'a> {
    row: &'a Row,
    /// The hours since it began, which are below zero on the way there.
    since: Value,
}

impl Row {
    /// Where it has a character be, if it says.
    pub fn place_for(&self, who: EntityId, view: &impl View) -> Option<EntityId> {
        self.place.as_ref()?.entity(view, &[who.value(); 2]).some()
    }

    /// In hours.
    pub fn length(&self) -> Value {
        (self.to - self.from - 1).rem_euclid(DAY) + 1
    }

    /// Whether it is a plain row that makes a short break in the usual day, as lunch does in work.
    fn is_break_in(&self, other: &Self) -> bool {
        let begins = (self.from - other.from).rem_euclid(DAY);
        other.is_usual
            && self.rank == (other.rank.0, None)
            && (1..other.length() - self.length()).contains(&begins)
            && 4 * self.length() <= other.length()
    }

    /// Whether the character will be back at it, after the row that it is leaving for.
    pub fn resumes_after(&self, other: &Self, view: &impl View, who: EntityId) -> bool {
        let left = |row: &Self| (row.to - view.rules().clock.hour(view.tick())).rem_euclid(DAY);
        self.due(view, who, false).is_some_and(|due| due.since >= 0)
            && left(other) + other.head_start(view, who) < left(self)
    }

    /// One who has set out keeps to it, though the walk turns out shorter than it allowed for.
    fn due(&self, view: &impl View, who: EntityId, has_set_out: bool) -> Option<Due<'_>> {
        let mut since = (view.rules().clock.hour(view.tick()) - self.from).rem_euclid(DAY);
        if since >= self.length() {
            since -= DAY;
            let leeway = if has_set_out { (DAY - self.length()) / 2 } else { 0 };
            let is_time = || -since <= LONGEST_WALK && -since <= self.head_start(view, who);
            (-since <= leeway.min(LONGEST_WALK) || is_time()).then_some(())?;
        }
        self.applies(view, who, since).then_some(Due { row: self, since })
    }

    fn applies(&self, view: &impl View, who: EntityId, since: Value) -> bool {
        // The clock's reading is rounded, and a row may begin just as the day does.
        let began = view.rules().clock.time(view.tick()) - since + ONE / 60;
        let day = [(began.div_euclid(DAY) + 1).max(1) * ONE];
        self.on.as_ref().is_none_or(|on| on.holds(view, &day))
            && self.when.as_ref().is_none_or(|when| when.holds(view, &[who.value(); 2]))
    }

    /// The hours to allow for getting there: the walk, a fifth more for corners, and a second to
    /// notice that it is time.
    fn head_start(&self, view: &impl View, who: EntityId) -> Value {
        let (clock, fact) = (view.rules().clock, |property| view.fact(Fact::of(who, property)));
        let place = self.place.as_ref().map(|place| place.entity(view, &[who.value(); 2]));
        let Some(place) = place.filter(|it| ![0, fact(PropertyId::PLACE)].contains(&it.value()))
        else {
            return 0;
        };
        let walk = view.distance(who, place).saturating_mul(ONE * 6 / 5);
        let seconds = (walk / fact(PropertyId::SPEED).max(1)).saturating_add(ONE);
        let hours = clock.hours_since_start(clock.seconds(seconds).min(clock.ticks_per_day));
        if hours <= LONGEST_WALK { hours } else { 0 }
    }
}

impl Due<'_> {
    /// A row gives way to one that follows it, and where two overlap, to the one of higher rank or
    /// else the one that begins later.
    fn or_better(self, other: Self) -> Self {
        let follows = |next: Self, last: Self| -next.since >= last.row.length() - last.since;
        let standing = |it: Self| (it.row.rank, -it.since);
        let outranks = other.row.is_break_in(self.row)
            || !self.row.is_break_in(other.row) && standing(other) >= standing(self);
        let is_better = follows(other, self) || !follows(self, other) && outranks;
        if is_better { other } else { self }
    }
}

impl Rules {
    /// The row that a character should be keeping to now, or setting out for.
    pub(crate) fn row_due(
        &self,
        view: &impl View,
        who: EntityId,
        set_out_for: Option<GoalId>,
    ) -> Option<&Row> {
        let own = self.timetables.iter().filter(|it| it.by.iter().any(|&of| view.is(who, of)));
        let rows = own.flat_map(|timetable| &timetable.rows);
        let due = rows.clone().filter_map(|row| row.due(view, who, set_out_for == Some(row.goal)));
        // Nobody sets out for a row that another will have replaced by the time that it begins.
        let is_replaced = |due: &Due| {
            rows.clone().filter(|it| it.rank > due.row.rank && !due.row.is_break_in(it)).any(
                |other| {
                    let overlap = (due.row.from - other.from).rem_euclid(DAY);
                    overlap < other.length() && other.applies(view, who, overlap + due.since)
                },
            )
        };
        due.filter(|due| due.since >= 0 || !is_replaced(due))
            .reduce(Due::or_better)
            .map(|due| due.row)
    }

    /// The row that a goal was made from.
    pub(crate) fn row_of(&self, goal: GoalId) -> Option<&Row> {
        self.goals[goal].row.map(|(timetable, row)| &self.timetables[timetable].rows[row])
    }

    /// Whether an action is only what someone does while a row lasts, and so nothing for a menu.
    pub(crate) fn only_fills_a_row(&self, id: ActionId) -> bool {
        let mut rows = self.timetables.iter().flat_map(|timetable| &timetable.rows);
        self.actions[id].by == [TypeId::CHARACTER]
            && self.actions[id].roles.is_empty()
            && rows.any(|row| row.is_one_step && self.goals[row.goal].action == Some(id))
    }

    /// Whether a row's goal is wanted.
    pub(in crate::rules) fn is_due(&self, view: &impl View, who: EntityId, goal: GoalId) -> bool {
        self.row_of(goal).is_some_and(|row| row.due(view, who, false).is_some())
            && self.row_due(view, who, None).is_some_and(|row| row.goal == goal)
    }
}

/// Declares the action `stay`, if a row needs it and the storyworld has none.
pub(in crate::rules) fn declare_stay(all: &mut Vec<Element>) {
    let is_stay = |name: Option<String>| name.is_some_and(|name| name == STAY);
    let stays = |row: &&Element| row.lower_case("action").is_none_or(|it| it == STAY);
    let row = all.iter().filter(|it| it.is("timetable")).flat_map(|it| it.all("row")).find(stays);
    let Some(row) = row.cloned() else { return };
    if !all.iter().any(|it| it.is("action") && is_stay(it.lower_case("name"))) {
        let mut stay = made(&row, "action", &[("name", STAY), ("idle", "true"), ("quiet", "true")]);
        stay.children.push(holding(&row, "needs", "actor is not player"));
        all.push(stay);
    }
}

fn made(origin: &Element, name: &str, attributes: &[(&str, &str)]) -> Element {
    let mut element = Element::new(Text::new(name, origin.at()));
    for (name, value) in attributes {
        element.default_attribute(name, &Text::new(value, origin.at()));
    }
    element
}

fn holding(origin: &Element, name: &str, text: &str) -> Element {
    Element { text: Text::new(text, origin.at()), ..made(origin, name, &[]) }
}

pub(in crate::rules) fn compile(
    cx: &mut Context,
    goals: &mut GoalContext,
    element: &Element,
    declarations: &[Element],
) {
    cx.expect(element, &schema::daily_life::TIMETABLE);
    let Some(name) = cx.new_name(element, |rules, name| rules.goals.find(&format!("{name}_1")))
    else {
        return;
    };
    let (index, by) = (cx.rules.timetables.len(), cx.character_types(element, "by"));
    let (shared_days, shared_when) = read_occasion(cx, element);
    let usual = cx.number(element, "priority", -LARGEST..=LARGEST).unwrap_or(USUAL_PRIORITY);
    let starts: Vec<_> = element.all("row").map(|row| (row, read_start(cx, row))).collect();
    cx.rules.timetables.push(Timetable { by, rows: Vec::new() });
    cx.rules.has_fleeting_goals = true;
    for (number, &(written, from)) in starts.iter().enumerate() {
        let next = starts.iter().filter(|(row, _)| !is_exception(row)).map(|(_, start)| *start);
        let next = next.min_by_key(|start| (start - from - 1).rem_euclid(DAY));
        let to = cx.time(written, "to").or(next).unwrap_or(from) % DAY;
        if written.attribute("to").is_none() && next.is_none() {
            cx.problems.add(written.at(), "no plain row follows this one, so it needs `to`");
        }
        let is_twin = |it: &(&Element, Value)| it.1 == from && !is_exception(it.0);
        if !is_exception(written) && starts[..number].iter().any(is_twin) {
            let remedy = "give one of them `on` or `when`";
            cx.problems.add(written.at(), format!("two rows begin at this time; {remedy}"));
        }
        let priority = cx.number(written, "priority", -LARGEST..=LARGEST).unwrap_or(usual);
        let action = written.lower_case("action").unwrap_or(STAY.into());
        let action = declarations
            .iter()
            .find(|it| it.is("action") && it.lower_case("name").as_ref() == Some(&action));
        let mistakes = cx.problems.0.len();
        let place = read::attribute(cx, written, "at", Kind::Entity(TypeId::THING), &mut scope());
        if cx.problems.0.len() > mistakes {
            continue;
        }
        let as_goal =
            as_goal(cx, [element, written], action, &format!("{name}_{}", number + 1), priority);
        let Some(id) = goal::compile(cx, goals, &as_goal) else { continue };
        topics::add_name(cx, &name, Topic::Goal(id));

        let venue = cx.rules.goals[id].action.and_then(|it| cx.rules.actions[it].at.clone());
        let (days, when) = read_occasion(cx, written);
        let both = |a: &Option<Expr>, b| {
            a.iter().cloned().chain(b).reduce(|a, b| Expr::binary(Binary::And, a, b))
        };
        let order = if is_exception(written) { number + 1 } else { 0 };
        let row = Row {
            goal: id,
            from,
            to,
            place: place.or(venue.filter(|at| at.slots_read() >> 2 == 0)),
            is_one_step: action.is_some_and(|it| {
                it.attribute("seconds").or(it.attribute("until")).is_none()
                    && it.child("do").is_none()
            }),
            is_usual: when.is_none()
                && shared_when.is_none()
                && [element, written].iter().any(|it| names_most_weekdays(cx, it)),
            on: both(&shared_days, days),
            when: both(&shared_when, when),
            rank: (priority, (order > 0 || is_exception(element)).then_some((index, order))),
        };
        let goal = &mut cx.rules.goals[id];
        goal.when = vec![Expr::RowIsDue(id, Box::new([Expr::Slot(0), Expr::Hour]))];
        goal.when_source = occasion_in_words(&row, [element, written]);
        goal.row = Some((index, cx.rules.timetables[index].rows.len()));
        cx.rules.timetables[index].rows.push(row);
    }
}

fn scope() -> Scope {
    Scope::of(&["actor"])
}

fn is_exception(element: &Element) -> bool {
    element.attribute("on").or(element.attribute("when")).is_some()
}

fn names_most_weekdays(cx: &Context, element: &Element) -> bool {
    let (week, named) = (&cx.rules.calendar.weekdays, element.attribute("on").map(Text::items));
    let is_named = |day: &&String| named.iter().flatten().any(|it| same_name(it, day));
    2 * week.iter().filter(is_named).count() > week.len()
}

fn read_start(cx: &mut Context, row: &Element) -> Value {
    cx.expect(row, &schema::daily_life::ROW);
    cx.problems.keep(row.required("from"));
    cx.time(row, "from").unwrap_or(0) % DAY
}

/// The `<goal>` that a row stands for, but for its hours.
fn as_goal(
    cx: &mut Context,
    [timetable, row]: [&Element; 2],
    action: Option<&Element>,
    name: &str,
    priority: Value,
) -> Element {
    let mut goal = made(row, "goal", &[("name", name), ("priority", &format_number(priority))]);
    let stay = Text::new(STAY, row.at());
    let verb = row.attribute("action").unwrap_or(&stay);
    goal.default_attribute("action", verb);
    timetable.attribute("by").into_iter().for_each(|by| goal.default_attribute("by", by));
    if let Some((place, (action, own))) =
        row.attribute("at").zip(action.and_then(|it| Some((it, it.attribute("at")?))))
    {
        match action.all("role").any(|role| role.lower_case("name") == Some(folded(own))) {
            true => goal.children.push(made(row, "role", &[("name", own), ("is", place)])),
            false => cx.problems.add(place.at(), format!("`{verb}` has an `at` too; keep one")),
        }
    }
    let verb = verb.replace(['_', '{', '}'], " ");
    let usual = row.attribute("at").map_or(verb.clone(), |place| format!("{verb} at {{{place}}}"));
    let mut label = holding(row, "label", &usual);
    if !row.text.is_empty() {
        label.text = row.text.clone();
    }
    goal.children.push(label);
    goal
}

/// Its `on`, as a test of the day in the first slot, and its `when`.
fn read_occasion(cx: &mut Context, element: &Element) -> (Option<Expr>, Option<Expr>) {
    let (mut days, mut seasons) = (Vec::new(), Vec::new());
    for name in element.attribute("on").map(Text::items).unwrap_or_default() {
        let is = |part, value| {
            Expr::binary(Binary::Equal, Expr::Date(part, Box::new(Expr::Slot(0))), value)
        };
        let defines = &cx.rules.defines;
        let is_date = |body: &Expr| body.has_part(|it| matches!(it, Expr::Date(..) | Expr::Day));
        let plain =
            defines.find(&name.replace(' ', "_")).filter(|&it| defines[it].parameters.is_empty());
        match plain.map(|it| defines[it].body.clone()) {
            Some((day, Kind::Words(Words::Weekday(_)))) => days.push(is(DatePart::Weekday, day)),
            Some((it, Kind::Words(Words::Season(_)))) => seasons.push(is(DatePart::Season, it)),
            Some((date, Kind::Flag)) if is_date(&date) => days.push(date.on_day(&Expr::Slot(0))),
            _ if name.contains(|it: char| it.is_ascii_digit()) => {
                let day = calendar::read_date(cx, &name).unwrap_or(1) as Value * ONE;
                days.push(is(DatePart::DayOfYear, Expr::Constant(day)));
            }
            _ => {
                let named = defines.iter().filter(|(_, it)| match &it.body {
                    (Expr::Constant(_), Kind::Words(_)) => true,
                    (body, kind) => *kind == Kind::Flag && is_date(body),
                });
                let choices = named.map(|(index, _)| defines.name(index));
                let message = unknown("weekday, season or date", &name, choices);
                cx.problems.add(name.at(), message);
            }
        }
    }
    let any = |tests: Vec<Expr>| tests.into_iter().reduce(|a, b| Expr::binary(Binary::Or, a, b));
    let on =
        any(days).into_iter().chain(any(seasons)).reduce(|a, b| Expr::binary(Binary::And, a, b));
    (on, read::attribute(cx, element, "when", Kind::Flag, &mut scope()))
}

fn occasion_in_words(row: &Row, elements: [&Element; 2]) -> String {
    let mut words = format!("{} to {}", format_time(row.from), format_time(row.to));
    for (element, name) in elements.into_iter().flat_map(|it| [(it, "on"), (it, "when")]) {
        words.extend(element.attribute(name).map(|it| format!(", {name} {}", one_line(it))));
    }
    words + ", and no row that comes first"
}
