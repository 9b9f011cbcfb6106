//! Takes the detours out of a line before anyone watches it. Stopped at any point, it has a line
//! that ends where the first one did.

use super::{Job, Outcome};
use crate::game::{Game, Move, Place, Problem, State};
use crate::wire::Writer;

pub struct Tidying {
    game: Game,
    /// A move that has been saved leaves a gap until the pass is over.
    line: Vec<Option<Move>>,
    /// The state before each move, and after the last.
    states: Vec<State>,
    /// A pass goes back along the line, making one move of two. It has so many moves still to try.
    left: usize,
}

impl Tidying {
    pub fn new(problem: &Problem, line: Vec<Move>) -> Self {
        let (game, start) = Game::new(problem);
        let mut tidying = Self { game, line: Vec::new(), states: vec![start], left: 0 };
        tidying.start_a_pass(line);
        tidying
    }

    pub fn finished(mut self) -> Vec<Move> {
        while self.outcome().is_none() {
            self.step();
        }
        self.moves()
    }

    fn moves(&self) -> Vec<Move> {
        self.line.iter().flatten().copied().collect()
    }

    fn start_a_pass(&mut self, line: Vec<Move>) {
        self.line = line.into_iter().map(Some).collect();
        self.states.resize(self.line.len() + 1, self.states[0].clone());
        self.replay(0, self.line.len());
        self.left = self.line.len();
    }

    /// Works out the states after the moves from `first` up to `end`.
    fn replay(&mut self, first: usize, end: usize) {
        for moment in first..end {
            let (earlier, later) = self.states.split_at_mut(moment + 1);
            later[0].copy_from(&earlier[moment]);
            if let Some(played) = self.line[moment] {
                self.game.play(&mut later[0], played);
            }
        }
    }

    /// If the cards of this move are moved again, however much later, tries moving them once, early
    /// or late. Returns whether that worked.
    fn merges(&mut self, first: usize) -> bool {
        let Some((there, last)) = self.stopover(first) else { return false };
        let onward = self.line[last].expect("a move has taken the cards");
        let returns = onward.to == there.from || (there.takes_back() && onward.to == Place::HOME);
        let direct = (!returns).then_some(Move { to: onward.to, ..there });
        for choice in [(direct, None), (None, direct)] {
            (self.line[first], self.line[last]) = choice;
            if self.still_arrives(first, last) {
                self.replay(first, last);
                return true;
            }
        }
        (self.line[first], self.line[last]) = (Some(there), Some(onward));
        false
    }

    /// The move at a moment, and the later moment at which its cards move on.
    fn stopover(&self, first: usize) -> Option<(Move, usize)> {
        let there = self.line[first].filter(|each| each.to >= Place::TABLEAU)?;
        let mut later = first + 1..self.line.len();
        if there.to != Place::HOME {
            let height = |moment: usize| self.game.pile(&self.states[moment], there.to).height;
            let have_left = |&moment: &usize| height(moment + 1) < height(first) + there.count;
            return Some((there, later.find(have_left)?));
        }
        let card = self.game.pile(&self.states[first], there.from).top;
        let comes_back = |&moment: &usize| {
            self.line[moment].is_some_and(|each| each.from.card_shown() == Some(card))
        };
        Some((there, self.game.rules.take_back.then(|| later.find(comes_back))??))
    }

    /// Whether the moves from `first` to `last` are legal, and end where they used to.
    fn still_arrives(&mut self, first: usize, last: usize) -> bool {
        let mut state = self.states[first].clone();
        for &each in self.line[first..=last].iter().flatten() {
            if !self.game.is_legal(&state, each) {
                return false;
            }
            self.game.play(&mut state, each);
        }
        state.has_piles_of(&self.states[last + 1])
    }
}

impl Job for Tidying {
    fn step(&mut self) -> u64 {
        if !self.merges(self.left - 1) {
            self.left -= 1;
        }
        if self.left == 0 && self.line.contains(&None) {
            self.start_a_pass(self.moves());
        }
        1
    }

    fn outcome(&self) -> Option<Outcome> {
        (self.left == 0).then_some(Outcome::Won)
    }

    fn report(&mut self, out: &mut Writer) {
        out.list(&self.moves());
    }
}
