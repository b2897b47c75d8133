//! Steps that are done from a distance: whether one can be, and where to stand for it.

use wagtongue_plan::Binary::Multiply;

use crate::rules::{Duration, EntityId, Fact, ONE, Point, PropertyId, TypeId, Value};
use crate::sim::step::Step;
use crate::sim::story::Story;
use crate::world::{BoundAction, World};

/// The cosine and sine of each turn away from the straight line, in the order tried.
const TURNS: [[Value; 2]; 12] = [
    [1000, 0],
    [866, 500],
    [866, -500],
    [500, 866],
    [500, -866],
    [0, 1000],
    [0, -1000],
    [-500, 866],
    [-500, -866],
    [-866, 500],
    [-866, -500],
    [-1000, 0],
];
const SIDES_TRIED: u8 = 3;
/// The seconds between the end of a walk and the start of the step after it.
const REACTION_TIME: Value = ONE * 3 / 20;
/// Those who stand round one target keep at most this far from each other.
const ELBOW_ROOM: Value = 2 * ONE;

/// Where an actor wants to be, beside what its action is `at`.
#[derive(Clone, Copy)]
pub(super) struct Stance {
    who: EntityId,
    pub venue: EntityId,
    within: Option<Value>,
    keep_away: Value,
    needs_sight: bool,
    /// How far the venue will have walked by the end of the step.
    venues_run: Value,
}

/// Whether an action can be done from where its actor is.
pub(super) fn is_in_range(story: &Story, bound_action: &BoundAction, venue: EntityId) -> bool {
    match Stance::of(&story.world, bound_action, venue) {
        Some(stance) => stance.allows(story),
        None => {
            story.world.is_in_reach(bound_action.actor(), venue)
                || can_lunge(story, bound_action, venue)
        }
    }
}

/// A step of up to a second still gets someone who has moved off no faster than its actor could follow.
fn can_lunge(story: &Story, bound_action: &BoundAction, venue: EntityId) -> bool {
    let (world, who) = (&story.world, bound_action.actor());
    let second = world.rules().clock.ticks_per_second;
    let step = story.steps.of(who).filter(|it| it.bound_action == *bound_action);
    let ticks = step.map(|it| world.tick().saturating_sub(it.began)).filter(|it| *it <= second);
    ticks.is_some_and(|ticks| {
        let lunge = world.speed(who).saturating_mul(ticks as Value) / second as Value;
        let reach = world.fact(Fact::of(who, PropertyId::REACH)).saturating_add(lunge);
        world.is(venue, TypeId::CHARACTER)
            && world.is_onstage(venue)
            && world.position(who).is_within(reach, world.position(venue))
    })
}

impl Stance {
    pub fn of(world: &World, bound_action: &BoundAction, venue: EntityId) -> Option<Self> {
        let (who, range) =
            (bound_action.actor(), world.rules().actions[bound_action.action].range.as_ref()?);
        let (truth, slots) = (world.truth(who), &bound_action.slots);
        let within =
            range.within.as_ref().map(|it| it.value(&truth, slots).clamp(0, Point::FARTHEST));
        let keep_away = range.keep_away.as_ref().map_or(0, |it| it.value(&truth, slots));
        let keep_away = keep_away.clamp(0, within.unwrap_or(Point::FARTHEST));
        let speed = if world.arrival(venue).is_some() { world.speed(venue) } else { 0 };
        let seconds = match &world.rules().actions[bound_action.action].duration {
            Duration::Seconds(seconds) => seconds.value(&truth, slots),
            Duration::UntilHour(_) => 0,
        };
        let venues_run = Multiply.apply(speed, seconds.max(0).saturating_add(REACTION_TIME));
        Some(Self { who, venue, within, keep_away, needs_sight: range.needs_sight, venues_run })
    }

    /// The stance for the step that a planned walk leads to.
    pub fn after(story: &Story, walk: &Step) -> Option<Self> {
        let mind = story.minds.get(walk.id.actor).filter(|_| walk.is_planned)?;
        let next = mind.intention()?.plan.front()?;
        story.rules().actions[next.action].range.as_ref()?;
        Self::of(&story.world, next, next.venue(&mind.view(story.world.public()))?)
    }

    pub fn allows(self, story: &Story) -> bool {
        let world = &story.world;
        let is_near =
            |within| world.position(self.who).is_within(within, world.position(self.venue));
        world.is_onstage(self.venue)
            && self.within.is_none_or(is_near)
            && (!self.needs_sight || story.senses.can_see(world, self.who, self.venue))
    }

    /// Whether the actor would rather be further from a point.
    pub fn is_too_near(self, world: &World, there: Point) -> bool {
        self.keep_away > 0 && world.position(self.who).is_within(self.keep_away - 1, there)
    }

    /// Whether to back off before the step. One who means to strike does so once.
    pub fn should_back_off(self, story: &Story) -> bool {
        let Some(view) = story.minds.get(self.who).map(|it| it.view(story.world.public())) else {
            return false;
        };
        let most = if self.is_flight() { SIDES_TRIED } else { 0 };
        self.is_too_near(&story.world, view.position(self.venue))
            && view.can_walk()
            && self.walks_made(story) <= most
    }

    /// Whether a walk that is blocked was only toward one of several spots that would do.
    pub fn has_other_spots(self, story: &Story) -> bool {
        self.walks_made(story) <= SIDES_TRIED || self.allows(story)
    }

    fn walks_made(self, story: &Story) -> u8 {
        story.minds.intention(self.who).map_or(0, |intention| intention.walks)
    }

    /// Whether distance is all that it is after, so that it never turns to do the step from too near.
    pub fn is_flight(self) -> bool {
        self.within.is_none()
    }

    /// Whether a walk that closes in has gone far enough. It goes further than it must while it
    /// gains ground, so that the target is still in range a moment later.
    pub fn has_closed_in(self, story: &Story, gap: Value, is_gaining: bool) -> bool {
        let (here, is_well_in) =
            (story.world.position(self.who), self.within.is_none() || gap <= self.distance());
        self.allows(story) && (!is_gaining || is_well_in && !self.is_taken(&story.world, here))
    }

    /// The spot to make for, with the venue at a point: at the right distance, on the actor's own
    /// side unless someone else is there. Each walk that has come to nothing tries further round,
    /// and in the end it makes for the venue itself.
    pub fn spot(self, story: &Story, there: Point) -> Point {
        let (world, here) = (&story.world, story.world.position(self.who));
        let is_blind = self.needs_sight && !story.senses.can_see(world, self.who, self.venue);
        let tries = self.walks_made(story).saturating_sub(1);
        if !self.is_too_near(world, there)
            && (is_blind
                || tries >= SIDES_TRIED
                || !here.is_in_zone_of(there)
                || !here.is_on_floor_of(there))
        {
            return there;
        }
        let ([x, y], [from_x, from_y]) = (here.coordinates(), there.coordinates());
        let [x, y, gap] = match Point::new(x, y).distance(Point::new(from_x, from_y)) {
            0 => [1, 0, 1],
            gap => [x - from_x, y - from_y, gap],
        };
        let scaled = |along: Value| along / ONE * self.distance() / gap;
        let mut spots = TURNS
            .iter()
            .skip(3 * usize::from(tries.min(SIDES_TRIED)))
            .map(|[cos, sin]| there.moved([x * cos - y * sin, x * sin + y * cos].map(scaled)));
        let straight = spots.clone().next().unwrap_or(there);
        spots.find(|&spot| !self.is_taken(world, spot)).unwrap_or(straight)
    }

    /// How far off it would best stand.
    pub fn distance(self) -> Value {
        match self.within {
            Some(within) if self.keep_away > 0 => self.keep_away.midpoint(within),
            Some(within) if self.venues_run > 0 => {
                within.saturating_sub(self.venues_run).clamp(within / 8, within / 2)
            }
            Some(within) => within * 3 / 4,
            None => self.keep_away + ONE,
        }
    }

    /// Whether someone else stands at a spot, or is making for it.
    fn is_taken(self, world: &World, spot: Point) -> bool {
        let room = self.distance().min(ELBOW_ROOM) * 6 / 5;
        let others = world.in_range(self.venue, TypeId::CHARACTER).into_iter();
        others.filter(|&it| it != self.who && it != self.venue && world.is_alive(it)).any(|other| {
            world.leg_of(other).map_or(world.position(other), |[_, end]| end).is_within(room, spot)
        })
    }
}
