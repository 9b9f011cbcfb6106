//! The states of one stage: a pool, a transposition table and a priority queue.

use std::collections::BinaryHeap;

use super::Crowds;
use crate::game::{Key, KeySet, State, States};

pub struct Frontier<Note> {
    pub pool: States<Note>,
    seen: KeySet,
    /// Each item is a priority, above the complement of a row, so that the oldest wins a tie.
    queue: BinaryHeap<i64>,
    pub crowds: Crowds,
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
        self.enqueue(self.pool.len(), priority);
        self.pool.push(state, note);
    }

    #[inline]
    pub fn enqueue(&mut self, row: usize, priority: i32) {
        self.queue.push(i64::from(priority) << 32 | i64::from(!(row as u32)));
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

    pub fn bytes(&self) -> usize {
        self.pool.bytes()
            + self.seen.capacity() * size_of::<Key>() * 5 / 4
            + self.queue.capacity() * size_of::<i64>()
            + self.crowds.bytes()
    }
}
