//! Questions about a story that change nothing in it, for the debugger, the editor and `check`.

mod beliefs;
mod reservations;
mod rumours;
mod trial;
mod warnings;
mod why;

pub use beliefs::ComparedBelief;
pub use beliefs::beliefs_beside_truth;
pub use reservations::{Reserved, reservations};
pub use rumours::Hop;
pub use rumours::{rumour_path, rumours_among};
pub use trial::Trial;
pub use trial::{afterthought, trial};
pub use warnings::warnings;
pub use why::Link;
pub use why::why;
