//! One run of a beam search for a shorter win.
//!
//! Every win takes the same cards home, so only the other moves count. A run has one stage for each
//! of those, and the first win that it meets is therefore its shortest. The states of a known win
//! are never left out, so that a run can always fall back on the rest of it.

use super::trail::{Origin, Trail};
use super::{Frontier, Job, Outcome};
use crate::game::{Game, KeyMap, KeySet, Move, Place, Problem, Redeals, Scope, State, Step};
use crate::wire::{Writer, message};

const SEEDS_PER_WIDTH: usize = 12;
const MEMORY: usize = 200_000_000;
/// More than any score.
const AHEAD_OF_ALL: i32 = 1 << 29;

message! {
    pub struct Bounds {
        pub width: usize,
        pub moves: usize,
        pub redeals: u32,
    }
}

pub struct Shortening {
    game: Game,
    start: State,
    width: usize,
    /// What the score charges for each draw to come, and for each doubling of a crowd.
    draw_cost: i32,
    crowding: i32,
    known_win: KeySet,
    /// The states that have been expanded, each with the most redeals that it had left.
    expanded: KeyMap<Redeals>,
    stage: Frontier<Origin>,
    next_stage: Frontier<Origin>,
    expanded_in_stage: usize,
    /// How many stages may follow the present one.
    stages_left: i32,
    trail: Trail,
    has_left_out: bool,
    win: Vec<Step>,
    outcome: Option<Outcome>,
}

impl Shortening {
    pub fn new(problem: &Problem, known_win: &[Move], bounds: Bounds) -> Self {
        let (mut problem, unit) = (problem.clone(), problem.weights.waste_card);
        problem.weights.waste_card = unit * 3 / 2;
        let (mut game, mut start) = Game::new(&problem);
        let mut state = start.clone();
        let mut keys = KeySet::default();
        for &played in known_win {
            game.play(&mut state, played);
            let mut settled = state.clone();
            game.play_safe_cards(&mut settled); // as the run will have done when it gets there
            keys.insert(settled.head.key);
        }
        start.head.redeals = Redeals(bounds.redeals);
        let mut run = Self {
            stages_left: bounds.moves as i32 - i32::from(game.home(&start).cards_out),
            game,
            start: start.clone(),
            width: bounds.width,
            draw_cost: unit,
            crowding: unit / 2,
            known_win: keys,
            expanded: KeyMap::default(),
            stage: Frontier::default(),
            next_stage: Frontier::default(),
            expanded_in_stage: 0,
            trail: Trail::default(),
            has_left_out: false,
            win: Vec::new(),
            outcome: None,
        };
        run.admit(&mut start, Origin::START, false);
        run
    }

    /// Keeps the state, unless it is too late or nothing new.
    fn admit(&mut self, state: &mut State, origin: Origin, is_seed: bool) {
        self.game.play_safe_cards(state);
        let (game, key) = (&self.game, state.head.key);
        let draws = i32::from(game.pile(state, Place::STOCK).height.div_ceil(game.rules.draw));
        let is_old = self.expanded.get(&key).is_some_and(|&left| left >= state.head.redeals);
        let stage = if is_seed { &mut self.next_stage } else { &mut self.stage };
        if is_old
            || draws + i32::from(is_seed) > self.stages_left
            || !stage.is_new(game.exact_key(state))
        {
            return;
        }
        let bonus = if self.known_win.contains(&key) {
            AHEAD_OF_ALL
        } else if is_seed && stage.pool.len() >= SEEDS_PER_WIDTH * self.width + 1000 {
            self.has_left_out = true;
            return;
        } else {
            -self.draw_cost * draws
        };
        let priority = game.score(state) + bonus - stage.crowds.join(game, state, self.crowding);
        stage.push(state, origin, priority);
    }

    fn expand(&mut self, row: usize) {
        let (mut here, mut child, mut moves) = (self.start.clone(), self.start.clone(), Vec::new());
        let origin = self.stage.pool.get(row, &mut here);
        if self.game.is_won(&here) {
            self.win = self.trail.steps_to(origin);
            self.outcome = Some(Outcome::Won);
            return;
        }
        self.expanded_in_stage += 1;
        self.expanded.insert(here.head.key, here.head.redeals);
        let parent = self.trail.push(origin);
        self.game.list_moves(&here, Scope::Legal, &mut moves);
        for played in moves {
            child.copy_from(&here);
            self.game.play(&mut child, played);
            let origin = Origin { parent, step: Step::Move(played) };
            self.admit(&mut child, origin, played.to != Place::HOME);
        }
    }

    fn end_stage(&mut self) {
        self.has_left_out |= self.stage.queued() > 0;
        self.stage.clear();
        std::mem::swap(&mut self.stage, &mut self.next_stage);
        self.expanded_in_stage = 0;
        self.stages_left -= 1;
        if self.stage.queued() == 0 {
            self.outcome = Some(if self.has_left_out { Outcome::GaveUp } else { Outcome::Lost });
        } else if self.game.bytes() + self.trail.bytes() + 30 * self.expanded.capacity() > MEMORY {
            self.has_left_out = true;
            self.outcome = Some(Outcome::OutOfMemory);
        }
    }
}

impl Job for Shortening {
    fn step(&mut self) -> u64 {
        let is_known = self.stage.best_priority() > Some(AHEAD_OF_ALL / 2);
        let has_room = is_known || self.expanded_in_stage < self.width;
        match has_room.then(|| self.stage.pop()).flatten() {
            Some(row) => self.expand(row),
            None => self.end_stage(),
        }
        1
    }

    fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    /// Whether a wider run could do better, and the win if there is one.
    fn report(&mut self, out: &mut Writer) {
        out.word(self.has_left_out);
        out.list(&self.game.line_of(&mut self.start.clone(), &self.win));
    }
}
