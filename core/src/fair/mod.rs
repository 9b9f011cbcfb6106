//! Fair play. The player is given a layout in which each hidden card is `Card::UNKNOWN`, so it
//! cannot peek. docs/search.md says how it plays.

pub mod features;
mod hint;
pub mod network;
mod planner;
mod player;
mod playout;
mod table;

use hint::Hint;
pub use network::Network;
pub use planner::{Habits, Plan};
pub use player::{Character, Player};
pub use playout::{Playout, Terms};
pub use table::Spot;
