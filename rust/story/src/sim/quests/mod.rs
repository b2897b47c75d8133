//! Takes quests from offer to end.

mod announcements;
mod given_goals;
mod helpers;
mod offers;
mod prospects;
mod records;
mod review;
mod routes;
mod transitions;

pub use given_goals::{give_goal, match_patterns};
pub use helpers::ask_for_help;
pub use offers::{offer, offer_best, possible_quests, why_not_offered};
pub use records::Quests;
pub use review::review;
pub use routes::route_holds;
pub use transitions::{abandon, accept, complete, decline};
