//! How a run came to its states.

use crate::game::{Game, Move, Place, State, Step};

/// The row of a state's parent, and the step from there.
#[derive(Clone, Copy)]
pub struct Origin {
    pub parent: u32,
    pub step: Step,
}

impl Origin {
    pub const START: Self = Self { parent: u32::MAX, step: Step::Move(Move::DRAW) };

    /// The steps from the start, given the origin of each row.
    pub fn steps(mut self, origin_of: impl Fn(usize) -> Self) -> Vec<Step> {
        let mut steps = Vec::new();
        while self.parent != Self::START.parent {
            steps.push(self.step);
            self = origin_of(self.parent as usize);
        }
        steps.reverse();
        steps
    }
}

/// The origin of each state that has been expanded.
#[derive(Default)]
pub struct Trail(Vec<Origin>);

impl Trail {
    /// Returns the new row.
    pub fn push(&mut self, origin: Origin) -> u32 {
        self.0.push(origin);
        self.0.len() as u32 - 1
    }

    pub fn steps_to(&self, end: Origin) -> Vec<Step> {
        end.steps(|row| self.0[row])
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.0[..])
    }
}

/// How far a state is from a win. The least is the furthest on.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Distance {
    /// Where the waste test ends lines, the most draws count first.
    draws_to_come: u16,
    pub cards_out: u16,
    off_the_tableau: u16,
    stock: u16,
}

impl Distance {
    pub const UNKNOWN: Self =
        Self { draws_to_come: u16::MAX, cards_out: u16::MAX, off_the_tableau: 0, stock: 0 };

    #[inline]
    pub fn of(game: &Game, state: &State, tests_waste: bool) -> Self {
        let height = |place| game.pile(state, place).height;
        let stock = height(Place::STOCK);
        Self {
            draws_to_come: if tests_waste { stock } else { 0 },
            cards_out: game.home(state).cards_out,
            off_the_tableau: stock + height(Place::WASTE) + height(Place::RESERVE),
            stock,
        }
    }
}

/// The line of a run that got furthest, which may be a win.
#[derive(Clone)]
pub struct Attempt {
    pub steps: Vec<Step>,
    pub cards_out: u16,
    /// Whether the run ended the lines that failed the waste test.
    pub tested_waste: bool,
}
