//! The states of one stage: a pool, a transposition table and a priority queue.

use std::collections::BinaryHeap;

use crate::game::{Game, Key, KeyMap, KeySet, Place, State, States};

pub struct Frontier<Note> {
    pub pool: States<Note>,
    seen: KeySet,
    /// Each item is a priority, above the complement of a row, so that the oldest wins a tie.
    queue: BinaryHeap<i64>,
    crowds: KeyMap<u32>,
}

impl<Note> Default for Frontier<Note> {
    fn default() -> Self {
        let (pool, seen, queue, crowds) = Default::default();
        Self { pool, seen, queue, crowds }
    }
}

impl<Note: Copy> Frontier<Note> {
    pub fn clear(&mut self) {
        self.pool.truncate(0);
        self.seen.clear();
        self.queue.clear();
        self.crowds.clear();
    }

    /// Whether the key is new to this stage. From now on it is not.
    #[inline]
    pub fn is_new(&mut self, key: Key) -> bool {
        self.seen.insert(key)
    }

    #[inline]
    pub fn push(&mut self, state: &State, note: Note, priority: i32) {
        self.queue.push(i64::from(priority) << 32 | i64::from(!(self.pool.len() as u32)));
        self.pool.push(state, note);
    }

    /// Takes the best state from the queue, and returns its row in the pool.
    #[inline]
    pub fn pop(&mut self) -> Option<usize> {
        self.queue.pop().map(|item| !(item as u32) as usize)
    }

    pub fn best_priority(&self) -> Option<i32> {
        self.queue.peek().map(|item| (item >> 32) as i32)
    }

    /// How many states have yet to be expanded.
    pub fn queued(&self) -> usize {
        self.queue.len()
    }

    /// Counts the state into its *crowd*: those of this stage that differ only in how their runs
    /// are arranged. Left alone, a crowd would fill the stage, so each doubling costs `penalty`.
    #[inline]
    pub fn crowding(&mut self, game: &Game, state: &State, penalty: i32) -> i32 {
        if penalty == 0 {
            return 0;
        }
        let mut crowd = game.pile(state, Place::WASTE).key.0;
        for place in game.rules.tableau_and_cells() {
            crowd = crowd.wrapping_add(game.piles[game.pile(state, place).rooted].key.0);
        }
        let crowd = crowd.wrapping_add(7919 * u64::from(game.home(state).cards_out));
        let size = self.crowds.entry(Key(crowd, 0)).or_default();
        *size += 1;
        (penalty * log2_in_256ths(*size)) >> 8
    }

    pub fn bytes(&self) -> usize {
        self.pool.bytes()
            + self.seen.capacity() * size_of::<Key>() * 5 / 4
            + self.queue.capacity() * size_of::<i64>()
            + self.crowds.capacity() * size_of::<(Key, u32)>() * 5 / 4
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
