//! A *crowd* is the states that differ only in how their runs are arranged. Left alone, one would
//! take all of a search's effort.

use crate::game::{Game, Key, KeyMap, Place, State};

#[derive(Default)]
pub struct Crowds(KeyMap<u32>);

impl Crowds {
    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// Counts the state into its crowd, and returns the penalty for a crowd of that size.
    #[inline]
    pub fn join(&mut self, game: &Game, state: &State, for_each_doubling: i32) -> i32 {
        let size = self.size(game, state);
        *size += 1;
        Self::penalty(*size, for_each_doubling)
    }

    pub fn penalty(size: u32, for_each_doubling: i32) -> i32 {
        (for_each_doubling * log2_in_256ths(size)) >> 8
    }

    /// How many states have been counted into this one's crowd.
    #[inline]
    pub fn size(&mut self, game: &Game, state: &State) -> &mut u32 {
        let mut crowd = game.pile(state, Place::WASTE).key.0;
        for place in game.rules.tableau_and_cells() {
            crowd = crowd.wrapping_add(game.piles[game.pile(state, place).rooted].key.0);
        }
        let crowd = crowd.wrapping_add(7919 * u64::from(game.home(state).cards_out));
        self.0.entry(Key(crowd, 0)).or_default()
    }

    pub fn bytes(&self) -> usize {
        self.0.capacity() * size_of::<(Key, u32)>() * 5 / 4
    }
}

/// Exact at each power of two, and a straight line between them.
fn log2_in_256ths(number: u32) -> i32 {
    let whole = number.ilog2();
    (256 * whole + ((u64::from(number) << 8) >> whole) as u32 - 256) as i32
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_logarithm_is_within_a_tenth() {
        for number in [1, 2, 3, 100, 4096, 3_000_000, u32::MAX] {
            let ours = f64::from(super::log2_in_256ths(number)) / 256.0;
            assert!((ours - f64::from(number).log2()).abs() < 0.1);
        }
    }
}
