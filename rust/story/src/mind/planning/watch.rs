//! Whether a plan still makes sense, as far as the character knows. None of this takes a search.

use super::{Extent, Found, deeds};
use crate::mind::{Aim, Casting, Intention, Mind, Outlook};
use crate::rules::{ActionId, Clause, EntityId, Expr, Fact, Kind, ONE, PropertyId, Value, View};
use crate::world::{Deed, Supposing, World};

/// How many steps ahead a character looks for trouble.
const LOOK_AHEAD: usize = 6;
/// Another target must halve the walk, and save this many seconds on the whole plan.
const MARGIN: Value = 4 * ONE;

/// Why a plan should not go on.
pub(crate) enum Upset<'r> {
    /// Someone or something else has met the goal.
    Met,
    /// What the goal was taken up for is no longer so.
    Unwanted,
    /// Someone or something in the next step is dead or gone.
    Missing(EntityId),
    /// The next step needs this.
    Unmet(&'r Clause),
    /// A later step cannot be done, or a limit is in the way.
    Broken,
}

impl Mind {
    /// What has overtaken the plan. A step that has begun is judged only by its roles, since its
    /// other needs may hold again by its end.
    pub(crate) fn upset<'r>(&'r self, world: &'r World, is_on_the_way: bool) -> Option<Upset<'r>> {
        let (outlook, intention) = (self.outlook(world), self.intention.as_ref()?);
        let (aim, next) = (intention.aim.as_ref()?, intention.plan.front()?);
        if intention.is_mid_sequence() {
            return None;
        } else if !intention.is_subtask && aim.is_met(&outlook) {
            return Some(Upset::Met);
        } else if !intention.is_committed && self.has_lapsed(world, aim) {
            return Some(Upset::Unwanted);
        }
        let action = &outlook.rulebook().actions[next.action];
        let is_filter = |part: &Expr| action.roles.iter().any(|role| role.filters.contains(part));
        let upset = obstacle(outlook, &outlook, next, |part| is_on_the_way || is_filter(part));
        let looks_ahead = is_on_the_way && !intention.is_subtask && intention.plan.len() > 1;
        let is_broken = || rehearse(outlook, intention.plan.iter().take(LOOK_AHEAD)).is_none();
        upset.or_else(|| (looks_ahead && is_broken()).then_some(Upset::Broken))
    }

    /// Whether a goal was called for by a flag, a link or the game's own number, and is no longer.
    /// Other numbers only set a goal off: one bite does not end a meal.
    pub(crate) fn has_lapsed(&self, world: &World, aim: &Aim) -> bool {
        let (outlook, rules) = (self.outlook(world), world.rules());
        let goal = &rules.goals[aim.goal];
        let is_gradual = |part: &Expr| {
            let Expr::Fact(fact) = part else { return false };
            let property = &rules.properties[fact.property];
            property.kind == Kind::Number && !property.external
        };
        let mut reasons = goal.when.iter().chain(goal.roles.iter().flat_map(|role| &role.filters));
        reasons
            .any(|it| is_steady(it) && !it.has_part(is_gradual) && !it.holds(&outlook, &aim.slots))
            && self.urged != Some(aim.goal)
            && self.given.iter().all(|given| given.goal != aim.goal)
    }

    /// Whether the world has moved on too far since a search began.
    pub(super) fn is_out_of_date(&self, world: &World, found: &Found, is_fixed: bool) -> bool {
        let outlook = self.outlook(world);
        rehearse(outlook, found.steps.iter().take(LOOK_AHEAD)).is_none()
            || !is_fixed && (found.aim.is_met(&outlook) || self.has_lapsed(world, &found.aim))
    }

    /// The same plan with much nearer targets in the place of the next step's, if it would do.
    pub(crate) fn nearer_plan(&self, world: &World) -> Option<Intention> {
        let (outlook, intention) = (self.outlook(world), self.intention.as_ref()?);
        let (aim, next) = (intention.aim.as_ref()?, intention.plan.front()?);
        let has_errand = intention.plan.iter().any(|deed| deed.errand.is_some());
        if intention.is_subtask
            || intention.is_mid_sequence()
            || has_errand
            || next.action.is_built_in()
        {
            return None;
        }
        let walk_to = |deed: &Deed| {
            let there = outlook.site(deed.venue(&outlook)?).point;
            Some(outlook.walking_time(outlook.position(self.me), there))
        };
        let walk = walk_to(next).filter(|walk| *walk >= 2 * MARGIN)?;
        let casts = deeds(next.action, &Casting::new(outlook).of_action(next.action), outlook);
        // Those that come after the present one are less preferred.
        let mut better = casts.iter().take_while(|other| *other != next);
        better.find_map(|other| {
            walk_to(other).filter(|shorter| shorter.saturating_mul(2) <= walk)?;
            let swapped = |value: &Value| {
                next.slots.iter().position(|it| it == value).map_or(*value, |at| other.slots[at])
            };
            let recast =
                |deed: &Deed| Deed::new(deed.action, deed.slots.iter().map(swapped).collect());
            let plan = intention.plan.iter().map(recast).collect();
            let roles =
                |aim: &Aim| aim.roles(world.rules()).map(|(_, id)| id.value()).collect::<Vec<_>>();
            let wanted: Vec<_> = roles(aim).iter().map(swapped).collect();
            let aim = match wanted == roles(aim) {
                true => aim.clone(),
                false => self.aims(world, aim.goal).into_iter().find(|it| roles(it) == wanted)?,
            };
            let changed = Intention { aim: Some(aim), plan, walks: 0, ..intention.clone() };
            let saving = cost_of(outlook, intention)?.saturating_sub(cost_of(outlook, &changed)?);
            (saving >= MARGIN).then_some(changed)
        })
    }
}

/// Whether a condition stays as it is while time passes and people walk about.
fn is_steady(condition: &Expr) -> bool {
    let is_place = |part: &Expr| matches!(part, Expr::Fact(it) if it.property == PropertyId::PLACE);
    !condition.drifts() && !condition.has_part(is_place)
}

/// What stops a deed, among the steady conditions that count.
fn obstacle<'r>(
    outlook: Outlook<'r>,
    view: &impl View,
    deed: &Deed,
    counts: impl Fn(&Expr) -> bool,
) -> Option<Upset<'r>> {
    let action = &outlook.rulebook().actions[deed.action];
    let mut cast = action.roles.iter().map(|role| (role, deed.entity(role.slot)));
    let is_alive = |id| view.fact(Fact::of(id, PropertyId::ALIVE)) != 0;
    let missing =
        cast.find(|&(role, id)| !outlook.exists(id) || !(role.may_be_dead || is_alive(id)));
    let fails = |part: &Expr| !part.holds(view, &deed.slots);
    let is_unmet = |need: &&Clause| {
        fails(&need.expr)
            && need.expr.conjuncts().into_iter().any(|it| fails(it) && is_steady(it) && counts(it))
    };
    missing
        .map(|(_, id)| Upset::Missing(id))
        .or_else(|| action.needs.iter().find(is_unmet).map(Upset::Unmet))
}

/// The world after some steps, unless one of them cannot be done. What follows the sending of a
/// friend is not judged.
fn rehearse<'a, 'r>(
    outlook: Outlook<'r>,
    steps: impl Iterator<Item = &'a Deed>,
) -> Option<Supposing<Outlook<'r>>> {
    let mut view = Supposing::new(outlook);
    for deed in steps.take_while(|deed| deed.errand.is_none()) {
        let is_possible = obstacle(outlook, &view, deed, |_| true).is_none();
        (is_possible && view.apply(outlook.effects_of(deed.action), &deed.slots)).then_some(())?;
    }
    Some(view)
}

/// The seconds that a plan takes, walks included, if it works.
fn cost_of(outlook: Outlook, intention: &Intention) -> Option<Value> {
    let end = rehearse(outlook, intention.plan.iter())?;
    (intention.extent != Extent::Whole || intention.aim.as_ref()?.holds(&end)).then_some(())?;
    let (mut here, mut total) = (outlook.position(outlook.me), 0);
    for deed in &intention.plan {
        let (rules, is_walk) = (outlook.rules(), deed.action == ActionId::GO);
        let venue = if is_walk { Some(deed.target(rules)) } else { deed.venue(&outlook) };
        let there = venue.map_or(here, |venue| outlook.site(venue).point);
        let cost = rules.actions[deed.action].cost.value(&outlook, &deed.slots).max(0);
        (here, total) =
            (there, cost.saturating_add(outlook.walking_time(here, there)).saturating_add(total));
    }
    Some(total)
}
