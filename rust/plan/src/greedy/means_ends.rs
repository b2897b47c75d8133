//! Means-ends analysis: take one unmet want, pick a way to it, meet that way's needs in turn, and
//! do it. A way that fails is undone, and the next best is tried.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::Survey;
use super::batch::Batch;
use super::choice::{Chooser, Claims, Way, Worth};
use super::draft::{Draft, Mark};
use super::gap::gap;
use super::needs::{Need, needs_of};
use super::table::{DOWN, Table, UP};
use crate::meter::{Meter, NODE, Work};
use crate::{Condition, Value, VarId};

/// How often one need is met again after others have undone it.
const MOST_TRIES: u8 = 3;

/// A shortfall of more steps than this is beyond a search that takes them one at a time.
const FAR: u64 = 32;

/// How many wants further up a loss is looked for in.
const MOST_WEIGHED: usize = 8;

/// How far a draft gets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reached {
    Goal,
    /// The way was still open when the search stopped.
    Underway,
    /// Only quantities still fall short. They are nearer, and the means to them have run out.
    Nearer,
    Nowhere,
}

/// A want that is being worked for.
struct Frame {
    want: Condition,
    is_optional: bool,
    /// The quantity that it moves, and which way.
    moves: Option<(VarId, usize)>,
    began: u64,
    failed: Vec<usize>,
    attempt: Option<Attempt>,
    /// The entries that the last attempt added.
    last_lap: Range<usize>,
    laps: u64,
    /// What the least amount of its quantity is worth.
    worth: Worth,
    /// How often a batch has failed that a shared limit bears on.
    halvings: u32,
    net_gain: Option<(usize, u64)>,
    batch: Batch,
}

struct Attempt {
    way: Way,
    began: Mark,
    gap: u64,
    needs: Vec<Need>,
    /// The need that is being worked for, and the reservations to restore afterwards.
    in_hand: Option<(usize, Vec<(VarId, Value)>)>,
    reorderings: usize,
}

pub struct MeansEnds<'p> {
    survey: &'p Survey<'p>,
    pub draft: Draft<'p>,
    pub nodes: u32,
    is_bold: bool,
    table: Table,
    /// The version of the draft that the table was filled for.
    priced: Option<u64>,
    claims: Claims,
    /// The wants on the stack, none of which can be a means to itself.
    open: FxHashSet<Condition>,
    /// The wants that led nowhere, each from one version of the draft.
    dead_ends: FxHashSet<(Condition, u64)>,
    /// Whether something that was worked for has had to be undone.
    has_undone: bool,
    /// Whether some quantity fell short by more steps than any slower search could take.
    pub fell_far_short: bool,
    /// Whether some of what is wanted has been spent to get more of it.
    pub has_invested: bool,
    /// How many more ways to a far quantity may fail. In a closed economy there is no end of ways
    /// to move money round, and none makes any.
    far_tries: u32,
    /// A quantity whose batch was too large to plan in the time.
    pub overreached: Option<VarId>,
    /// A quantity that is to be gained in small batches at first.
    pub is_careful_of: Option<VarId>,
}

impl<'p> MeansEnds<'p> {
    pub fn new(survey: &'p Survey<'p>, draft: Draft<'p>, is_bold: bool) -> Self {
        let count = survey.problem.variables.len();
        Self {
            survey,
            draft,
            nodes: 0,
            is_bold,
            table: Table::new(survey),
            priced: None,
            claims: Claims {
                is_waiting: vec![false; survey.problem.actions.len()],
                moving: vec![[0; 2]; count],
                reserved: vec![Value::MIN; count],
            },
            open: FxHashSet::default(),
            dead_ends: FxHashSet::default(),
            has_undone: false,
            fell_far_short: false,
            has_invested: false,
            far_tries: 0,
            overreached: None,
            is_careful_of: None,
        }
    }

    /// Takes up at most `most` wants and ways.
    pub async fn run(&mut self, most: u32, meter: &Meter) -> Reached {
        self.run_to(&self.survey.problem.goal, most, meter).await
    }

    /// The same, but it first meets the milestones on the way, one at a time. Working back through
    /// many at once would have each compete with all the others for keys.
    pub async fn run_by_milestones(&mut self, most: u32, meter: &Meter) -> Reached {
        loop {
            self.price();
            self.draft.work += self.survey.index.conditions.len() as Work;
            let Some(&next) = self.table.milestones(self.survey).first() else { break };
            let next = std::slice::from_ref(self.survey.index.conditions[next]);
            match self.run_to(next, most, meter).await {
                Reached::Goal => {}
                Reached::Underway => return Reached::Underway,
                Reached::Nearer | Reached::Nowhere => return Reached::Nowhere,
            }
        }
        self.run(most, meter).await
    }

    async fn run_to(&mut self, goal: &[Condition], most: u32, meter: &Meter) -> Reached {
        let start = self.draft.state.clone();
        let mut whole = self.attempt(Way { number: 0, times: 0, conditions: goal.to_vec() }, 0);
        self.far_tries = most / 32;
        let (mut stack, began) = (Vec::<Frame>::new(), meter.spent());
        loop {
            meter.spend(std::mem::take(&mut self.draft.work) + 6).await;
            let is_sound = !self.draft.entries.is_empty() && !self.has_undone;
            // It is worth more time to have some steps than to have them all.
            let most_work = Work::from(most) * NODE * if is_sound { 1 } else { 4 };
            if self.nodes > most || meter.spent() - began > most_work {
                return self.stop_short(&stack, is_sound);
            }
            let next = match stack.last_mut() {
                Some(frame) => self.work_on(frame),
                None => match self.next_need(&mut whole, false) {
                    Some(frame) => Next::Push(Box::new(frame)),
                    None => break,
                },
            };
            match next {
                Next::Stay => {}
                Next::Push(frame) => stack.push(*frame),
                Next::Pop => stack.pop().into_iter().for_each(|frame| self.close(frame)),
            }
        }
        if goal.iter().all(|condition| condition.holds(&self.draft.state)) {
            return Reached::Goal;
        }
        let gaps = |it: &Condition| (gap(it, &start), gap(it, &self.draft.state));
        // A gap of less than a step is one that the steps do not fit, and waiting will not mend it.
        let has_run_out = |it: &Condition| {
            let ((old, new), mut has_run_out) = (gaps(it), true);
            it.each_var(|var| {
                let index = &self.survey.index.variables[var.index()];
                has_run_out &= index.is_quantity && new >= index.largest_step;
            });
            new == 0 || has_run_out && new <= old
        };
        let is_nearer = goal.iter().map(gaps).any(|(old, new)| new < old);
        if is_nearer && goal.iter().all(has_run_out) { Reached::Nearer } else { Reached::Nowhere }
    }

    /// Keeps what is safe to act on. A batch that has cost some of what it is for is taken back,
    /// since it is not known to pay.
    fn stop_short(&mut self, stack: &[Frame], mut is_sound: bool) -> Reached {
        for frame in stack {
            let (Some(attempt), Some((var, UP))) = (&frame.attempt, frame.moves) else { continue };
            let is_staked = gap(&frame.want, &self.draft.state) > attempt.gap;
            if attempt.way.times > 1 && (is_staked || self.overreached.is_none()) {
                self.overreached = Some(var);
            }
            if frame.laps > 0 && self.is_careful_of == Some(var) || is_staked {
                self.draft.go_back(attempt.began);
                is_sound |= frame.laps > 0;
                break;
            }
        }
        if is_sound && !self.draft.entries.is_empty() {
            Reached::Underway
        } else {
            Reached::Nowhere
        }
    }

    fn work_on(&mut self, frame: &mut Frame) -> Next {
        let left = gap(&frame.want, &self.draft.state);
        let Some(attempt) = &mut frame.attempt else {
            let way = (left > 0).then(|| self.choose(frame)).flatten();
            frame.attempt = way.map(|mut way| {
                let fits =
                    (way.times > 1).then(|| self.survey.bulk.most_uses(self.survey, way.number));
                if let Some(fits) = fits.flatten() {
                    way.times = way.times.min(fits >> frame.halvings).max(1);
                }
                way.times = way.times.min(frame.batch.most());
                self.attempt(way, left)
            });
            return if frame.attempt.is_some() { Next::Stay } else { Next::Pop };
        };
        if left > 0
            && let Some(mut need) = self.next_need(attempt, frame.is_optional)
        {
            need.worth = self.worth_of(&need, &attempt.way, frame.moves, &frame.worth);
            return Next::Push(Box::new(need));
        }
        self.release(attempt);
        let Attempt { way: Way { number, times, .. }, began, gap: before, .. } = *attempt;
        frame.attempt = None;
        let (has_spent, mut uses) = (gap(&frame.want, &self.draft.state) > before, 0);
        if times > 0 {
            self.claims.is_waiting[number] = false;
            uses = self.draft.run(number, times, Some(&frame.want));
        }
        let left = gap(&frame.want, &self.draft.state);
        if left >= before || times == 0 && left > 0 {
            let got_some_inputs = self.draft.entries.len() > began.entries;
            self.draft.go_back(began);
            // The bag may hold other things too.
            if times > 1 && self.survey.bulk.most_uses(self.survey, number).is_some() {
                frame.halvings = (frame.halvings + 1).min(u64::BITS - 1);
                return Next::Stay;
            }
            // The means may have gone on more of one input than the others could match.
            if times > 1 && got_some_inputs {
                frame.batch = frame.batch.after_failure(times);
                return Next::Stay;
            }
            frame.batch = self.first_batch(frame.moves);
            frame.failed.push(number);
            self.far_tries = self.far_tries.saturating_sub(self.is_far(frame).into());
            return Next::Stay;
        }
        self.has_invested |= has_spent;
        frame.batch = frame.batch.after_success();
        frame.net_gain = (has_spent && uses > 0).then(|| (number, (before - left) / uses));
        let lap = began.entries..self.draft.entries.len();
        if left > 0 && self.draft.entries[frame.last_lap.clone()] == self.draft.entries[lap.clone()]
        {
            // What is being gained may soon pay for larger laps, so those are skipped a few at a time.
            let most = if has_spent { frame.laps } else { u64::MAX };
            let skipped = self.draft.run_again(began, most.min((left - 1) / (before - left)));
            frame.laps = frame.laps.saturating_add(skipped);
        }
        (frame.last_lap, frame.laps) = (lap, frame.laps.saturating_add(1));
        Next::Stay
    }

    /// What an input is worth to the want that a way serves, and to those further up.
    fn worth_of(
        &self,
        need: &Frame,
        way: &Way,
        moves: Option<(VarId, usize)>,
        worth: &Worth,
    ) -> Worth {
        let Some((wanted, UP)) = moves.filter(|_| way.times > 0) else { return Worth::new() };
        let gain = self.survey.problem.actions.get(way.number).gain_in(wanted);
        let mut inputs = self.survey.index.actions[way.number].inputs.iter();
        let input = inputs.find(|input| gain > 0 && Some(input.var) == need.want.var());
        let Some(rate) = input.map(|input| gain as f64 / input.amount as f64) else {
            return Worth::new();
        };
        // The nearest few are enough, and a long chain would otherwise take its square.
        let further = worth.iter().take(MOST_WEIGHED).map(|&(var, worth)| (var, worth * rate));
        [(wanted, rate)].into_iter().chain(further).collect()
    }

    /// Whether a quantity falls short by very many steps.
    fn is_far(&self, frame: &Frame) -> bool {
        frame.moves.is_some_and(|(var, _)| {
            let step = self.survey.index.variables[var.index()].largest_step;
            step > 0 && gap(&frame.want, &self.draft.state) / step > FAR
        })
    }

    fn choose(&mut self, frame: &Frame) -> Option<Way> {
        if self.far_tries == 0 && !frame.failed.is_empty() && self.is_far(frame) {
            return None;
        }
        self.price();
        let Self { survey, table, claims, is_bold, draft, .. } = self;
        let Frame { want, failed, is_optional, net_gain, worth, .. } = frame;
        let (is_optional, is_bold, net_gain) = (*is_optional, *is_bold, *net_gain);
        Chooser { survey, table, claims, want, failed, is_optional, is_bold, net_gain, worth }
            .best(draft)
    }

    fn price(&mut self) {
        if self.priced.replace(self.draft.version) != Some(self.draft.version) {
            self.draft.work += self.table.fill(self.survey, &self.draft.state);
        }
    }

    fn attempt(&mut self, way: Way, gap: u64) -> Attempt {
        self.nodes += 1;
        if way.times > 0 {
            self.claims.is_waiting[way.number] = true;
        }
        let needs = needs_of(self.survey, &self.claims, &way, &self.draft.state);
        self.draft.work += 12;
        let reorderings = 2 * needs.len();
        Attempt { way, began: self.draft.mark(), gap, needs, in_hand: None, reorderings }
    }

    /// The need to work for next, or nothing once all are met or one cannot be.
    fn next_need(&mut self, attempt: &mut Attempt, is_optional: bool) -> Option<Frame> {
        loop {
            self.draft.work += attempt.needs.len() as Work;
            if let Some(last) = self.release(attempt) {
                self.review(attempt, last)?;
            }
            let next = self.easiest(&attempt.needs)?;
            let (state, need) = (&self.draft.state, &mut attempt.needs[next]);
            need.tries += 1;
            (need.tries <= MOST_TRIES).then_some(())?;
            let (want, is_met) = (need.wanted.clone(), need.is_met(state));
            let is_optional = is_optional || is_met && need.least.is_some();
            attempt.in_hand = Some((next, self.reserve(&attempt.needs, next)));
            if let Some(frame) = self.frame(want, is_optional) {
                return Some(frame);
            }
        }
    }

    /// Starts over in another order if the last need failed after others, or undid one. Gives
    /// nothing if the attempt has failed.
    fn review(&mut self, attempt: &mut Attempt, last: usize) -> Option<()> {
        let state = &self.draft.state;
        let Need { delay, has_gone_first, .. } = attempt.needs[last];
        let has_failed = !attempt.needs[last].is_met(state);
        let is_in_the_way = |(other, need): &(usize, &mut Need)| {
            *other != last && need.tries > 0 && (has_failed || !need.is_met(state))
        };
        let mut earlier: Vec<_> =
            attempt.needs.iter_mut().enumerate().filter(is_in_the_way).collect();
        let may_reorder = attempt.reorderings > 0 && !(has_failed && has_gone_first);
        if may_reorder && earlier.iter().any(|(_, need)| need.delay <= delay) {
            earlier.iter_mut().for_each(|(_, need)| need.delay = need.delay.max(delay + 1));
            attempt.needs[last].has_gone_first |= has_failed;
            attempt.needs.iter_mut().for_each(|need| need.tries = 0);
            attempt.reorderings -= 1;
            self.draft.go_back(attempt.began);
            return Some(());
        }
        self.has_undone |= !has_failed && !earlier.is_empty();
        (!has_failed).then_some(())
    }

    fn easiest(&mut self, needs: &[Need]) -> Option<usize> {
        let is_open = |&at: &usize| needs[at].is_open(&self.draft.state);
        let mut open: Vec<_> = (0..needs.len()).filter(is_open).collect();
        let soonest = open.iter().map(|&at| needs[at].delay).min()?;
        open.retain(|&at| needs[at].delay == soonest);
        if open.len() == 1 {
            return open.pop();
        }
        self.price();
        let price = |at: usize| {
            let least = needs[at].least.as_ref().unwrap_or(&needs[at].wanted);
            (at, self.table.price_of(self.survey, least, &self.draft.state))
        };
        self.draft.work += 2 * open.len() as Work;
        open.into_iter().map(price).min_by(|a, b| a.1.total_cmp(&b.1)).map(|(at, _)| at)
    }

    /// Sets aside the stock that the other needs have so far. Gives what was reserved before.
    fn reserve(&mut self, needs: &[Need], except: usize) -> Vec<(VarId, Value)> {
        let others = needs.iter().enumerate().filter(|(at, _)| *at != except);
        let reserved = others.filter_map(|(_, need)| {
            let Condition::Within(var, low, _) = need.wanted else { return None };
            let (stock, old) = (self.draft.state[var.index()], self.claims.reserved[var.index()]);
            self.claims.reserved[var.index()] = old.max(low.min(stock));
            Some((var, old))
        });
        reserved.collect()
    }

    /// Ends the work on the need in hand, and says which it was.
    fn release(&mut self, attempt: &mut Attempt) -> Option<usize> {
        let (need, reserved) = attempt.in_hand.take()?;
        reserved.into_iter().rev().for_each(|(var, old)| self.claims.reserved[var.index()] = old);
        Some(need)
    }

    /// Takes up a want, unless that would go round in a ring or against one further up.
    fn frame(&mut self, want: Condition, is_optional: bool) -> Option<Frame> {
        let moves = match want {
            Condition::Within(var, low, _)
                if self.survey.index.variables[var.index()].is_quantity =>
            {
                Some((var, if self.draft.state[var.index()] < low { UP } else { DOWN }))
            }
            _ => None,
        };
        let began = self.draft.version;
        if moves.is_some_and(|(var, way)| self.claims.moving[var.index()][1 - way] > 0)
            || self.dead_ends.contains(&(want.clone(), began))
            || !self.open.insert(want.clone())
        {
            return None;
        }
        moves.into_iter().for_each(|(var, way)| self.claims.moving[var.index()][way] += 1);
        let (failed, last_lap) = (Vec::new(), 0..0);
        Some(Frame {
            want,
            is_optional,
            moves,
            began,
            failed,
            attempt: None,
            last_lap,
            laps: 0,
            worth: Worth::new(),
            halvings: 0,
            net_gain: None,
            batch: self.first_batch(moves),
        })
    }

    fn first_batch(&self, moves: Option<(VarId, usize)>) -> Batch {
        let is_careful = moves.is_some_and(|(var, _)| Some(var) == self.is_careful_of);
        if is_careful { Batch::Growing(1) } else { Batch::Any }
    }

    fn close(&mut self, frame: Frame) {
        self.fell_far_short |= !frame.is_optional && self.is_far(&frame);
        let Frame { want, moves, began, is_optional, .. } = frame;
        moves.into_iter().for_each(|(var, way)| self.claims.moving[var.index()][way] -= 1);
        self.open.remove(&want);
        if self.draft.version == began && !is_optional {
            self.dead_ends.insert((want, began));
        }
    }
}

enum Next {
    Stay,
    Push(Box<Frame>),
    Pop,
}
