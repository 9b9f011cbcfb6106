//! A complete search in bounded memory, for when a stage of the proof is too large to hold.
//!
//! It keeps only the states on and beside the present line, on a stack. Of the others it keeps the
//! keys, and once those fill their table it forgets some, which costs time and nothing else.
//!
//! Moves that can be taken back would let it wander, so it goes in *frames*. The states that such
//! moves reach are queued in one frame, and each move that is for good begins a frame above it.
//!
//! Now and then it begins again from the start. Finished work is not done again, so the proof loses
//! nothing. By turns it takes moves in a random order, which finds wins that the score would never
//! lead to, and roughly in the order of the score.

use super::key_table::KeyTable;
use super::trace::Recorder;
use super::trail::{Attempt, Distance, Origin};
use super::{Outcome, WasteTest};
use crate::game::{Fact, Game, Key, Move, Place, Problem, Scope, State, States, Step};
use crate::random::Random;
use crate::score::Scoring;

/// A tall stack is more work to build again, so it is given so many more nodes for each row.
const NODES_A_ROW: u64 = 8;

#[derive(Clone, Copy)]
struct Note {
    origin: Origin,
    /// The stages that the state's line has been through.
    draws: u32,
}

/// Where a frame's queue had got to, and where it ends.
struct Frame {
    next: usize,
    end: usize,
}

pub struct DepthFirst {
    game: Game,
    waste_test: Option<WasteTest>,
    /// For the piles and the stack.
    memory: usize,
    stack: States<Note>,
    /// The row to expand next. The present frame runs to the end of the stack.
    next: usize,
    lower_frames: Vec<Frame>,
    seen: KeyTable,
    random: Random,
    follows_score: bool,
    nodes_a_restart: u64,
    nodes_to_restart: u64,
    furthest: (Distance, Vec<Step>),
    pub outcome: Option<Outcome>,
    pub recorder: Option<Recorder>,
    // Room to work in.
    here: State,
    children: Vec<(State, Key)>,
    steps: Vec<Step>,
    order: Vec<(i32, usize)>,
}

impl DepthFirst {
    pub fn new(problem: &Problem, memory: usize, nodes_a_restart: u64) -> Self {
        let (mut game, mut start) = Game::for_steps(problem, Scoring::new(problem.weights));
        let waste_test = WasteTest::if_it_holds(&game, &start);
        game.play_safe_cards(&mut start);
        let mut stack = States::default();
        stack.push(&start, Note { origin: Origin::START, draws: 0 });
        Self {
            game,
            waste_test,
            memory: memory / 2,
            stack,
            next: 0,
            lower_frames: Vec::new(),
            // This table leaves no gaps as it grows, so it can use all that was allowed for them.
            seen: KeyTable::new(memory),
            random: Random::new(0),
            follows_score: true,
            nodes_a_restart,
            nodes_to_restart: nodes_a_restart,
            furthest: (Distance::UNKNOWN, Vec::new()),
            outcome: None,
            recorder: None,
            here: start,
            children: Vec::new(),
            steps: Vec::new(),
            order: Vec::new(),
        }
    }

    pub fn tests_waste(&self) -> bool {
        self.waste_test.is_some()
    }

    /// Expands the next state, and returns the nodes of work that this took.
    pub fn step(&mut self) -> u64 {
        if self.nodes_to_restart == 0 {
            self.restart();
        }
        let row = self.next;
        self.next += 1;
        let Note { origin, draws } = self.stack.get(row, &mut self.here);
        let distance = Distance::of(&self.game, &self.here, self.tests_waste());
        if distance < self.furthest.0 {
            self.furthest = (distance, origin.steps(|row| self.stack.note(row).origin));
        }
        let draws_cut = self.expand(row, draws);
        if let Some(recorder) = &mut self.recorder {
            recorder.count(draws as usize, 1, draws_cut);
        }
        self.leave_finished_frames();
        if distance.cards_out == 0 {
            self.outcome = Some(Outcome::Won);
        } else if self.game.bytes() + self.stack.bytes() > self.memory {
            self.outcome.get_or_insert(Outcome::OutOfMemory);
        }
        let work = 1 + self.waste_test.as_mut().map_or(0, WasteTest::take_work);
        self.nodes_to_restart = self.nodes_to_restart.saturating_sub(work);
        work
    }

    pub fn furthest(&self) -> Attempt {
        let (distance, steps) = self.furthest.clone();
        Attempt { steps, cards_out: distance.cards_out, tested_waste: self.tests_waste() }
    }

    /// Returns how many of the children that end a stage were dropped.
    fn expand(&mut self, row: usize, draws: u32) -> u32 {
        let scope = match self.only_the_waste_moves(&self.here) {
            true => Scope::WasteOnly,
            false => Scope::WithSupermoves,
        };
        self.game.list_steps(&self.here, scope, &mut self.steps);
        let reversible = self.shuffle_steps();
        self.make_children();
        self.put_in_order(reversible);

        let (mut frame_end, mut draws_cut) = (self.stack.len(), 0);
        for turn in 0..self.steps.len() {
            let index = self.order[turn].1;
            let step = self.steps[index];
            let ends_stage = u32::from(self.game.ends_stage(step));
            if self.is_worth_keeping(index) {
                let origin = Origin { parent: row as u32, step };
                self.stack
                    .push(&self.children[index].0, Note { origin, draws: draws + ends_stage });
                frame_end += usize::from(index < reversible);
            } else {
                draws_cut += ends_stage;
            }
        }
        if self.stack.len() > frame_end {
            self.lower_frames.push(Frame { next: self.next, end: frame_end });
            self.next = frame_end;
        }
        draws_cut
    }

    /// The steps that are for good go last. Returns where they begin.
    fn shuffle_steps(&mut self) -> usize {
        self.random.shuffle(&mut self.steps);
        let mut reversible = 0;
        for index in 0..self.steps.len() {
            if !self.is_for_good(self.steps[index]) {
                self.steps.swap(index, reversible);
                reversible += 1;
            }
        }
        reversible
    }

    /// A wrong guess would only change the order of the search.
    fn is_for_good(&self, step: Step) -> bool {
        let main @ Move { from, to, count } = step.main_move();
        if main.takes_back() {
            return false;
        }
        let pile = self.game.pile(&self.here, from);
        from < Place::TABLEAU
            || to == Place::HOME
            || matches!(step, Step::Split(_))
            || (count >= pile.run && pile.has_break())
    }

    fn make_children(&mut self) {
        if self.children.len() < self.steps.len() {
            self.children.resize(self.steps.len(), (self.here.clone(), Key::default()));
        }
        for index in 0..self.steps.len() {
            let child = &mut self.children[index].0;
            child.copy_from(&self.here);
            self.game.take(child, self.steps[index]);
            self.children[index].1 = self.key_of(&self.children[index].0);
        }
        for (_, key) in &self.children[..self.steps.len()] {
            self.seen.expect(*key);
        }
    }

    fn put_in_order(&mut self, reversible: usize) {
        self.order.clear();
        self.order.extend((0..self.steps.len()).map(|index| (0, index)));
        let for_good = &mut self.order[reversible..];
        if self.follows_score && for_good.len() > 1 {
            let noise = self.game.scoring.weights.waste_card as f32;
            for (lack, index) in for_good.iter_mut() {
                let score = self.game.score(&self.children[*index].0);
                *lack = (noise * self.random.normal()) as i32 - score;
            }
            for_good.sort_unstable();
        }
    }

    fn is_worth_keeping(&mut self, index: usize) -> bool {
        let (child, key) = &self.children[index];
        if self.steps[index] == Step::Move(Move::DRAW) {
            if self.waste_test.as_mut().is_some_and(|test| test.is_dead(&self.game, child)) {
                return false;
            }
            if self.only_the_waste_moves(child) {
                return true; // only its parent leads to it
            }
        }
        self.seen.insert(*key, self.lower_frames.len())
    }

    /// Any other card move could have come before the turn of the stock.
    fn only_the_waste_moves(&self, state: &State) -> bool {
        self.game.rules.shortcuts.draws_come_last && state.head.just_turned
    }

    #[inline]
    fn key_of(&self, state: &State) -> Key {
        let key = self.game.search_key(state);
        if self.only_the_waste_moves(state) { key + Key::of(Fact::OnlyTheWasteMoves) } else { key }
    }

    fn leave_finished_frames(&mut self) {
        while self.next == self.stack.len() {
            let Some(frame) = self.lower_frames.pop() else {
                self.outcome = Some(Outcome::Lost);
                return;
            };
            self.next = frame.next;
            self.stack.truncate(frame.end);
        }
    }

    /// What is on the stack is unfinished, so it must not be taken for seen. It has to be met
    /// again, which is not sure where states that share a key differ in their steps.
    fn restart(&mut self) {
        self.nodes_to_restart = self.nodes_a_restart + NODES_A_ROW * self.stack.len() as u64;
        self.follows_score = !self.follows_score;
        let shortcuts = self.game.rules.shortcuts;
        if shortcuts.turns_to_play || shortcuts.splits_to_go_home {
            return;
        }
        for row in 1..self.stack.len() {
            self.stack.get(row, &mut self.here);
            self.seen.remove(self.key_of(&self.here));
        }
        self.stack.truncate(1);
        self.lower_frames.clear();
        self.next = 0;
    }
}
