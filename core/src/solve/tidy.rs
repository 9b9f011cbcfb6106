//! Takes the detours out of a line before anyone watches it. Stopped at any point, it has a line
//! that ends where the first one did.

use super::{Job, Outcome};
use crate::game::{Game, KeyMap, Move, Place, Problem, Scope, State};
use crate::wire::Writer;

enum Phase {
    /// Going back along the line from this move, making one move of two.
    Merging {
        left: usize,
    },
    /// Going along the line, and skipping ahead. Piles of one kind may change places on the way.
    Skipping {
        here: Box<State>,
        shorter: Vec<Move>,
    },
    Done,
}

pub struct Tidying {
    game: Game,
    /// A move that has been saved leaves a gap until the pass is over.
    line: Vec<Option<Move>>,
    /// The state before each move, and after the last.
    states: Vec<State>,
    /// For each way in which the cards lie, the moments of the line, latest first.
    moments: KeyMap<Vec<usize>>,
    sketches: Vec<u64>,
    phase: Phase,
}

impl Tidying {
    pub fn new(problem: &Problem, line: Vec<Move>) -> Self {
        let (game, start) = Game::new(problem);
        let (moments, sketches, phase) = (KeyMap::default(), Vec::new(), Phase::Done);
        let mut tidying =
            Self { game, line: Vec::new(), states: vec![start], moments, sketches, phase };
        tidying.start_merging(line);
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

    fn start_merging(&mut self, line: Vec<Move>) {
        self.line = line.into_iter().map(Some).collect();
        self.states.resize(self.line.len() + 1, self.states[0].clone());
        self.replay(0, self.line.len());
        self.phase = Phase::Merging { left: self.line.len() };
    }

    fn start_skipping(&mut self) {
        self.moments.clear();
        for (moment, state) in self.states.iter().enumerate().rev() {
            self.moments.entry(state.head.key).or_default().push(moment);
        }
        self.sketches = self.states.iter().map(|state| self.sketch(state)).collect();
        self.phase =
            Phase::Skipping { here: Box::new(self.states[0].clone()), shorter: Vec::new() };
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

    /// The latest moment of the line at which the cards lie as here.
    fn moment_of(&self, state: &State) -> Option<usize> {
        let has_the_redeals =
            |&moment: &usize| state.head.redeals >= self.states[moment].head.redeals;
        self.moments.get(&state.head.key)?.iter().copied().find(has_the_redeals)
    }

    /// The one or two moves that get furthest along the line, for their number. Of equals, it takes
    /// one move, and the line's own.
    fn best_skip(&mut self, here: &State, moment: usize) -> (Move, Option<Move>) {
        let (mut firsts, mut seconds) = (Vec::new(), Vec::new());
        let (mut near, mut far) = (here.clone(), here.clone());
        let mut best = None;
        let mut consider = |gain: Option<usize>, is_own: bool, moves: (Move, Option<Move>)| {
            let merit = gain.map(|gain| (gain, moves.1.is_none(), is_own));
            if merit > best.map(|(merit, _)| merit) {
                best = merit.zip(Some(moves));
            }
        };
        self.game.list_moves(here, Scope::Legal, &mut firsts);
        for first in firsts {
            near.copy_from(here);
            self.game.play(&mut near, first);
            let gain = self.moment_of(&near).and_then(|reached| reached.checked_sub(moment + 1));
            consider(gain, Some(first) == self.line[moment], (first, None));
            if !self.may_be_one_move_from_line(&near, moment + 3) {
                continue;
            }
            self.game.list_moves(&near, Scope::Legal, &mut seconds);
            for &second in &seconds {
                far.copy_from(&near);
                self.game.play(&mut far, second);
                let gain = self.moment_of(&far).and_then(|reached| reached.checked_sub(moment + 2));
                consider(gain, false, (first, Some(second)));
            }
        }
        best.expect("the line's own move, or one like it, is legal").1
    }

    /// A bit for each pile. A bit that another state lacks is a pile that it lacks.
    fn sketch(&self, state: &State) -> u64 {
        let bit = |place| 1 << (self.game.pile(state, place).key.1 % 64);
        self.game.rules.places().fold(0, |bits, place| bits | bit(place))
    }

    /// False if no one move can reach the line at `earliest` or later, which saves trying them all.
    fn may_be_one_move_from_line(&self, state: &State, earliest: usize) -> bool {
        let cards_out = |state| i32::from(self.game.home(state).cards_out);
        let (sketch, fills) = (self.sketch(state), i32::from(self.game.rules.reserve_fills_spaces));
        let later = self.states.iter().zip(&self.sketches).skip(earliest);
        later
            .map(|(later, sketch)| (cards_out(state) - cards_out(later), sketch))
            .take_while(|&(gone_home, _)| gone_home <= 1)
            .any(|(gone_home, later)| {
                let piles_changed =
                    (sketch & !later).count_ones().max((later & !sketch).count_ones());
                gone_home >= 0 && piles_changed as i32 <= 2 - gone_home + fills
            })
    }
}

impl Job for Tidying {
    fn step(&mut self) -> u64 {
        match std::mem::replace(&mut self.phase, Phase::Done) {
            Phase::Merging { left: 0 } if self.line.contains(&None) => {
                self.start_merging(self.moves())
            }
            // With free cells there are very many pairs of moves to try, and they save next to nothing.
            Phase::Merging { left: 0 } if self.game.rules.free_cells < self.game.rules.end => {}
            Phase::Merging { left: 0 } => self.start_skipping(),
            Phase::Merging { left } => {
                let left = if self.merges(left - 1) { left } else { left - 1 };
                self.phase = Phase::Merging { left };
            }
            Phase::Skipping { mut here, mut shorter } => {
                let moment = self.moment_of(&here).expect("a skip ends on the line");
                if moment < self.line.len() {
                    let (first, second) = self.best_skip(&here, moment);
                    for played in [first].into_iter().chain(second) {
                        self.game.play(&mut here, played);
                        shorter.push(played);
                    }
                    self.phase = Phase::Skipping { here, shorter };
                } else if shorter.len() < self.line.len() {
                    self.start_merging(shorter);
                }
            }
            Phase::Done => {}
        }
        1
    }

    fn outcome(&self) -> Option<Outcome> {
        matches!(self.phase, Phase::Done).then_some(Outcome::Won)
    }

    fn report(&mut self, out: &mut Writer) {
        out.list(&self.moves());
    }
}
