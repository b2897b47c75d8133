//! Steps: how one is checked, begins, and succeeds, fails or is broken off.

mod appearances;
mod begin;
mod check;
mod consent;
mod effects;
mod errands;
mod failure;
mod finish;
mod glancing;
mod instant;
mod messages;
mod next_step;
mod orders;
mod pausing;
mod progress;
mod routine;
mod seeking;
mod sequences;
mod timing;
mod together;
mod work;

pub use appearances::label_for_actor;
pub use check::check_needs;
pub use consent::{answer, deliver_messages, repeat_requests};
pub use finish::{end_step_if_due, finish};
pub use glancing::{glance_about, may_break_off};
pub use messages::Messages;
pub use next_step::{carry_on, take_next_step};
pub use orders::{available_actions, describe, orderable, perform, perform_now, report};
pub use pausing::{set_held, set_paused};
pub use progress::{achieve, giving_up};
pub use routine::announce_break;
pub use sequences::is_mid_sequence;
pub use together::gather;
pub use work::advance_work;
