//! The moves that the rules could ever allow, by number.

use crate::game::Move;
use crate::wire::{Read, Reader};

/// The foundations are a source for each card that they may show.
const SOURCES: usize = 256;
/// More than there are. The foundations' number leaves a remainder that no other place has.
const TARGETS: usize = 64;

pub struct Actions {
    /// Those between two places lie together, from one card upward.
    pub moves: Vec<Move>,
    first_between: Vec<usize>,
}

impl Actions {
    pub fn number(&self, action: Move) -> usize {
        self.first_between[way_of(action)] + usize::from(action.count) - 1
    }
}

fn way_of(action: Move) -> usize {
    action.from.index() * TARGETS + action.to.index() % TARGETS
}

impl Read for Actions {
    fn read(words: &mut Reader) -> Self {
        let (moves, mut first_between): (Vec<Move>, _) = (words.read(), vec![0; SOURCES * TARGETS]);
        for (number, &action) in moves.iter().enumerate().filter(|(_, each)| each.count == 1) {
            first_between[way_of(action)] = number;
        }
        Self { moves, first_between }
    }
}
