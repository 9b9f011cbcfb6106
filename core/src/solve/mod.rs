//! Searches that see every card. docs/search.md follows one step of them.

mod beam;
mod by_sets;
mod crowds;
mod depth_first;
mod frontier;
mod key_table;
mod search;
mod shorten;
mod tidy;
mod trace;
mod trail;
mod waste_test;

pub use crowds::Crowds;
use frontier::Frontier;
pub use search::{Search, Settings};
pub use shorten::{Bounds, Shortening};
pub use tidy::Tidying;
pub use trail::Origin;
pub use waste_test::WasteTest;

use crate::wire::Writer;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Outcome {
    /// It has a line.
    Won = 1,
    /// It has left nothing out, and found no line.
    Lost = 2,
    /// It has found no line, but had to leave states out.
    GaveUp = 3,
    OutOfMemory = 4,
}

/// A search that its caller steps.
pub trait Job {
    /// Does a little more, and returns how many nodes of work that was.
    fn step(&mut self) -> u64;

    /// `None` until it has ended.
    fn outcome(&self) -> Option<Outcome>;

    /// Writes what it has found.
    fn report(&mut self, out: &mut Writer);
}

/// Counts a job's work against what its caller has allowed.
///
/// A step may overrun, and what it finds is held back until that work has been allowed too. So
/// the result for a budget is the same however the budget is sliced.
pub struct Metered<J: ?Sized> {
    allowed: u64,
    spent: u64,
    pub job: J,
}

impl<J: Job> Metered<J> {
    pub fn new(job: J) -> Self {
        Self { allowed: 0, spent: 0, job }
    }
}

impl<J: Job + ?Sized> Metered<J> {
    pub fn advance(&mut self, nodes: u64) -> Option<Outcome> {
        self.allowed += nodes;
        while self.spent < self.allowed && self.job.outcome().is_none() {
            self.spent += self.job.step();
        }
        self.job.outcome().filter(|_| self.spent <= self.allowed)
    }

    pub fn nodes(&self) -> u64 {
        self.spent.min(self.allowed)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    struct StepsOfTen(u32);

    impl Job for StepsOfTen {
        fn step(&mut self) -> u64 {
            self.0 -= 1;
            10
        }

        fn outcome(&self) -> Option<Outcome> {
            (self.0 == 0).then_some(Outcome::Won)
        }

        fn report(&mut self, _: &mut Writer) {}
    }

    #[test]
    fn an_outcome_is_held_back_until_its_work_has_been_allowed() {
        let mut metered = Metered::new(StepsOfTen(2));
        assert_eq!((metered.advance(19), metered.nodes()), (None, 19));
        assert_eq!((metered.advance(5), metered.nodes()), (Some(Outcome::Won), 20));
    }
}
