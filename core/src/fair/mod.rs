//! Fair play, which sees no hidden card.

mod features;
mod network;
mod planner;
mod playout;

pub use planner::Planner;
pub use playout::{Playout, Terms};
