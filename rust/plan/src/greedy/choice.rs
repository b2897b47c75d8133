//! Picks the way to meet one want: which action, and how many times.

use super::Survey;
use super::draft::Draft;
use super::gap::{branches, gap, inputs_for};
use super::index::Input;
use super::table::{DOWN, Price, Table, UNREACHED, UP};
use crate::problem::Change;
use crate::{Condition, Value, VarId};

/// A way to meet a want, or some of it.
#[derive(Clone)]
pub struct Way {
    /// The action or, for a want with an `or`, the side of it.
    pub number: usize,
    /// How often the action is done. A side of an `or` has no action, and so no times.
    pub times: u64,
    /// What the side asks for, or what would raise the action's yield.
    pub conditions: Vec<Condition>,
}

/// How much of each quantity that is wanted further up something would bring in.
pub type Worth = Vec<(VarId, f64)>;

/// What the wants further up have laid claim to.
pub struct Claims {
    /// For each action, whether it is waiting on the present want.
    pub is_waiting: Vec<bool>,
    /// For each variable, how many wants are lowering it and how many raising it.
    pub moving: Vec<[u32; 2]>,
    /// For each variable, the stock that is set aside.
    pub reserved: Vec<Value>,
}

impl Claims {
    /// The stock of an input that is not to be used.
    pub fn floor_of(&self, input: &Input) -> Value {
        input.floor.max(self.reserved[input.var.index()])
    }
}

pub struct Chooser<'a, 'p> {
    pub survey: &'a Survey<'p>,
    pub table: &'a Table,
    pub claims: &'a Claims,
    pub want: &'a Condition,
    /// The ways that have failed.
    pub failed: &'a [usize],
    /// Whether the want is only for a bigger batch, which is not worth a step backward.
    pub is_optional: bool,
    /// Whether to raise yields and to stake what is being gained, without asking if that pays.
    pub is_bold: bool,
    /// The action last used for the want, and what each use gained once its needs were paid for.
    pub net_gain: Option<(usize, u64)>,
    pub worth: &'a Worth,
}

struct Offer {
    way: Way,
    progress: u64,
    price: Price,
    /// What it would cost to replace the stock that it uses.
    stock: Price,
}

impl Chooser<'_, '_> {
    pub fn best(&self, draft: &mut Draft) -> Option<Way> {
        let whole = gap(self.want, &draft.state);
        let mut offers = self.sides(draft, whole);
        if offers.is_empty() {
            let mut actions = self.survey.index.actions_for(self.want);
            draft.work += actions.len() as u64 / 2;
            actions.retain(|&action| self.may_serve(action));
            actions.into_iter().for_each(|action| self.offer(action, whole, draft, &mut offers));
        }
        offers.retain(|offer| offer.price < UNREACHED && !self.failed.contains(&offer.way.number));
        // What an offer leaves undone must be bought without the stock, from one that can do it all.
        let can_finish = offers.iter().any(|offer| offer.progress == whole);
        let rates = offers.iter().filter(|offer| offer.progress == whole || !can_finish);
        let rate =
            rates.map(|it| (it.price + it.stock) / it.progress as Price).reduce(Price::min)?;
        let total = |offer: &Offer| offer.price + (whole - offer.progress) as Price * rate;
        offers.into_iter().min_by(|a, b| total(a).total_cmp(&total(b))).map(|offer| offer.way)
    }

    fn sides(&self, draft: &mut Draft, whole: u64) -> Vec<Offer> {
        let sides = branches(self.want).into_iter().enumerate().map(|(number, conditions)| Offer {
            price: self.price_of_all(&conditions, draft),
            way: Way { number, times: 0, conditions },
            progress: whole,
            stock: 0.0,
        });
        sides.collect()
    }

    fn price_of_all(&self, conditions: &[Condition], draft: &mut Draft) -> Price {
        draft.work += (conditions.len() * (8 + self.table.actions.len() / 4)) as u64;
        conditions.iter().map(|it| self.table.price_of(self.survey, it, &draft.state)).sum()
    }

    fn may_serve(&self, number: usize) -> bool {
        let action = self.survey.problem.actions.get(number);
        let steps_back = || {
            action.changes.iter().any(|(var, change)| match change {
                Change::Shift(by) => {
                    self.claims.moving[var.index()][if *by > 0 { DOWN } else { UP }] > 0
                }
                _ => false,
            })
        };
        self.table.actions[number] < UNREACHED
            && !self.claims.is_waiting[number]
            && !(self.is_optional && !self.is_bold && steps_back())
    }

    fn offer(&self, number: usize, whole: u64, draft: &mut Draft, offers: &mut Vec<Offer>) {
        let (action, index) =
            (self.survey.problem.actions.get(number), &self.survey.index.actions[number]);
        let step = whole.saturating_sub(draft.gap_after(number, self.want));
        let inputs = (step == 0 || self.is_bold && step < whole)
            .then(|| inputs_for(self.want, action, &draft.state))
            .flatten()
            .unwrap_or_default();
        if step == 0 {
            if !inputs.is_empty() {
                let price = self.table.actions[number] + self.price_of_all(&inputs, draft);
                let way = Way { number, times: 1, conditions: inputs };
                offers.push(Offer { way, progress: whole, price, stock: 0.0 });
            }
            return;
        }
        // Nobody buys a loaf for nine to sell it for seven.
        let is_a_loss = |&(var, worth): &(VarId, f64)| {
            let gain = self.want.var().map_or(0, |wanted| action.gain_in(wanted));
            gain > 0 && -(action.gain_in(var) as f64) >= worth * gain as f64
        };
        if self.worth.iter().any(is_a_loss) {
            return;
        }
        let spare = |input: &Input| {
            draft.state[input.var.index()].saturating_sub(self.claims.floor_of(input)).max(0)
        };
        let uses_of = |input: &Input| (spare(input) / input.amount) as u64;
        let is_limited = |input: &&Input| {
            self.table.moves[input.var.index()][UP] == UNREACHED
                || self.claims.moving[input.var.index()] != [0, 0]
        };
        let others = || index.inputs.iter().filter(|input| Some(input.var) != self.want.var());
        let net_gain = self.net_gain.filter(|(last, _)| *last == number).map_or(step, |(_, it)| it);
        let wanted = if index.is_single_use { 1 } else { whole.div_ceil(net_gain.clamp(1, step)) };
        let most = others().filter(is_limited).map(uses_of).fold(wanted, u64::min).max(1);
        let in_stock = others().map(uses_of).fold(most, u64::min);
        for times in [most].into_iter().chain((1..most).contains(&in_stock).then_some(in_stock)) {
            let mut offer = Offer {
                way: Way { number, times, conditions: inputs.clone() },
                progress: step.saturating_mul(times).min(whole),
                price: self.table.actions[number] + (times - 1) as Price * action.cost as Price,
                stock: 0.0,
            };
            for input in others() {
                let (var, amount) = (input.var.index(), input.amount as Price);
                let (unit, spare) = (self.survey.prices.units[var][UP], spare(input) as Price);
                // The table has priced what the first use lacks.
                let first = (amount + input.floor as Price - draft.state[var] as Price).max(0.0);
                let lacking = (times as Price * amount - spare - first).max(0.0);
                let needs_a_trip = first == 0.0 && lacking > 0.0;
                let trip = if needs_a_trip { self.table.moves[var][UP].min(1e100) } else { 0.0 };
                let stock = spare.min(times as Price * amount) * unit;
                // What is being saved up will have to be made good.
                let is_owed = self.claims.moving[var][UP] > 0;
                offer.price += lacking * unit + trip + if is_owed { stock } else { 0.0 };
                offer.stock += if is_owed { 0.0 } else { stock };
            }
            offers.push(offer);
        }
        draft.work += 4;
    }
}
