//! A complete depth-first search for games like Klondike, on boards that are a few sets of cards.
//! docs/proofs.md shows that it misses no win.
//!
//! Each step moves a card for the first time, so no line comes back to a board. Now and then the
//! search begins again in another order, and keeps all that it has finished.

mod board;
mod line;
mod room;
mod steps;

use board::{Board, Setting};
use room::RoomTest;
use steps::{Stepper, play_safe_cards};

use super::Outcome;
use super::key_table::KeyTable;
use super::trace::Recorder;
use super::trail::Attempt;
use crate::game::{Game, Key, Problem, State};
use crate::random::Random;
use crate::score::Scoring;

/// At first. It is more than any line has, so that some board is finished each time.
const BOARDS_A_RESTART: u32 = 200;
const NOISE: usize = 8;

pub struct SetSearch {
    game: Game,
    start: State,
    setting: Setting,
    stepper: Stepper,
    room_test: Option<RoomTest>,
    first: Board,
    /// The boards from the first to the present one, each with where its children begin in `waiting`.
    line: Vec<(Board, usize)>,
    /// Each with its promise. The best child of the present board is last.
    waiting: Vec<(i32, Board)>,
    seen: KeyTable,
    keys: Vec<Key>,
    random: Random,
    restarts: u32,
    boards_to_restart: u32,
    furthest: Vec<Board>,
    pub outcome: Option<Outcome>,
    pub recorder: Option<Recorder>,
}

impl SetSearch {
    pub fn new(problem: &Problem, memory: usize) -> Self {
        let (mut game, mut start) = Game::for_steps(problem, Scoring::new(problem.weights));
        game.play_safe_cards(&mut start);
        let (mut setting, mut first) = Setting::new(&game, &start);
        play_safe_cards(&mut setting, &mut first, |_| {});
        Self {
            game,
            start,
            room_test: RoomTest::if_it_holds(&setting, memory / 2),
            setting,
            stepper: Stepper::default(),
            first,
            line: Vec::new(),
            waiting: vec![(0, first)],
            seen: KeyTable::new(memory),
            keys: Vec::new(),
            random: Random::new(0),
            restarts: 0,
            boards_to_restart: BOARDS_A_RESTART,
            furthest: vec![first],
            outcome: None,
            recorder: None,
        }
    }

    /// Expands the next board, and returns the nodes of work that this took.
    pub fn step(&mut self) -> u64 {
        let (_, board) = self.waiting.pop().expect("the search ends when none is waiting");
        let first_child = self.waiting.len();
        self.line.push((board, first_child));
        if board.home.len() > self.furthest.last().expect("it has the first").home.len() {
            self.furthest = self.line.iter().map(|&(board, _)| board).collect();
        }
        if board.home.len() == 52 {
            self.outcome = Some(Outcome::Won);
            return 1;
        }
        let in_pass = self.setting.in_pass;
        let boards = self.stepper.each_step(&mut self.setting, &board, |child, _, _| {
            let promise = 3 * child.home.len() - 2 * (child.unmoved - in_pass).len();
            self.waiting.push((promise + self.random.below(NOISE) as i32, child));
        });
        let children = &mut self.waiting[first_child..];
        children.sort_unstable_by_key(|&(promise, _)| promise);
        self.keys.clear();
        self.keys.extend(children.iter().map(|(_, child)| child.key()));
        self.keys.iter().for_each(|&key| self.seen.expect(key));
        if let Some(recorder) = &mut self.recorder {
            recorder.count((in_pass - board.unmoved).len() as usize, 1, 0);
        }
        self.boards_to_restart -= 1;
        self.find_a_new_board();
        boards as u64 + self.room_test.as_mut().map_or(0, |test| std::mem::take(&mut test.work))
    }

    pub fn furthest(mut self) -> Attempt {
        let (mut setting, mut board) = Setting::new(&self.game, &self.start);
        let mut plays = Vec::new();
        play_safe_cards(&mut setting, &mut board, |safe| plays.push(safe));
        for pair in self.furthest.windows(2) {
            plays.extend(self.stepper.plays_between(&mut self.setting, &pair[0], &pair[1]));
        }
        let home = self.furthest.last().expect("it has the first").home;
        let steps = line::steps_for(&mut self.game, self.start, &plays);
        Attempt { steps, cards_out: 52 - home.len() as u16, tested_waste: false }
    }

    /// Leaves one that has not been seen on top of `waiting`.
    fn find_a_new_board(&mut self) {
        loop {
            while self
                .line
                .last()
                .is_some_and(|&(_, first_child)| first_child == self.waiting.len())
            {
                let (finished, _) = self.line.pop().expect("it has just been looked at");
                self.seen.insert(finished.key(), self.line.len());
            }
            let Some((_, next)) = self.waiting.last() else {
                self.outcome = Some(Outcome::Lost);
                return;
            };
            let is_dead = |test: &mut RoomTest| test.is_dead(&self.setting, next);
            if !self.seen.contains(next.key()) && !self.room_test.as_mut().is_some_and(is_dead) {
                break;
            }
            self.waiting.pop();
        }
        if self.boards_to_restart == 0 {
            self.restarts += 1;
            self.boards_to_restart = BOARDS_A_RESTART + 2 * self.restarts;
            self.line.clear();
            self.waiting = vec![(0, self.first)];
        }
    }
}
