//! One run of beam search, at one beam width.
//!
//! Depth-first search drowns in rearrangements of the tableau, so a run goes in stages, one for
//! each draw. A stage expands its best states, best first, and their draws seed the next stage. A
//! run that never had to leave a state out is a complete search.

use super::trace::Recorder;
use super::trail::{Attempt, Distance, Origin, Trail};
use super::{Crowds, Frontier, Outcome, WasteTest};
use crate::game::{Game, Key, KeySet, Move, Place, Problem, Redeals, Scope, State, Step};
use crate::score::Scoring;

/// A state that can draw costs this much of a stage's effort. One that cannot, with the whole
/// endgame still to play, costs 1.
const DRAWING_COST: usize = 8;
const POOL_PER_WIDTH: usize = 64;
/// Seeds for each state expanded, where a step may play any card that the stock can turn up.
const SEEDS_A_STATE: usize = 4;

/// How much of each stage a run keeps.
#[derive(Clone, Copy)]
struct Limits {
    effort: usize,
    pool: usize,
    seeds: usize,
}

#[derive(Clone, Copy)]
struct Note {
    origin: Origin,
    score: i32,
}

pub struct Beam {
    game: Game,
    limits: Limits,
    memory: usize,
    is_proof: bool,
    /// Whether it tries to park a card in a space even when that uncovers none for a foundation.
    pub parks_freely: bool,
    waste_test: Option<WasteTest>,
    stage: Frontier<Note>,
    next_stage: Frontier<Note>,
    effort_spent: usize,
    /// States that could come round again in a later stage.
    passes: KeySet,
    trail: Trail,
    has_left_out: bool,
    furthest: (Distance, Origin),
    pub outcome: Option<Outcome>,
    pub recorder: Option<Recorder>,
    // Room to work in.
    here: State,
    child: State,
    steps: Vec<Step>,
}

impl Beam {
    /// A run that looks for a win among the best states of each stage.
    pub fn hunt(problem: &Problem, scoring: Scoring, width: usize, memory: usize) -> Self {
        let seeds_a_state = if problem.rules.shortcuts.turns_to_play { SEEDS_A_STATE } else { 1 };
        let limits = Limits {
            effort: width.saturating_mul(DRAWING_COST),
            pool: width.saturating_mul(POOL_PER_WIDTH).saturating_add(1000),
            seeds: width.saturating_mul(seeds_a_state).saturating_add(1),
        };
        Self::new(problem, scoring, limits, memory, false)
    }

    /// A run that keeps every state, until memory runs out.
    pub fn proof(problem: &Problem, memory: usize) -> Self {
        let limits = Limits { effort: usize::MAX, pool: usize::MAX, seeds: usize::MAX };
        Self::new(problem, Scoring::new(problem.weights), limits, memory, true)
    }

    fn new(
        problem: &Problem,
        scoring: Scoring,
        limits: Limits,
        memory: usize,
        is_proof: bool,
    ) -> Self {
        let (mut game, mut start) = Game::for_steps(problem, scoring);
        let waste_test = is_proof.then(|| WasteTest::if_it_holds(&game, &start)).flatten();
        game.play_safe_cards(&mut start);
        let mut stage = Frontier::default();
        stage.is_new(game.search_key(&start));
        stage.push(&start, Note { origin: Origin::START, score: 0 }, 0);
        Self {
            game,
            limits,
            memory,
            is_proof,
            parks_freely: is_proof,
            waste_test,
            stage,
            next_stage: Frontier::default(),
            effort_spent: 0,
            passes: KeySet::default(),
            trail: Trail::default(),
            has_left_out: false,
            furthest: (Distance::UNKNOWN, Origin::START),
            outcome: None,
            recorder: None,
            here: start.clone(),
            child: start,
            steps: Vec::new(),
        }
    }

    pub fn tests_waste(&self) -> bool {
        self.waste_test.is_some()
    }

    /// Expands the best state of the stage, and returns the nodes of work that this took.
    pub fn step(&mut self) -> u64 {
        let origin = self.take_best();
        let distance = Distance::of(&self.game, &self.here, self.tests_waste());
        if distance < self.furthest.0 {
            self.furthest = (distance, origin);
        }
        if let Some(recorder) = &mut self.recorder {
            recorder.expanded(self.game.score(&self.here), origin);
        }
        if distance.cards_out == 0 {
            self.outcome = Some(Outcome::Won);
            return 1;
        }
        self.expand(origin);
        if self.bytes() > self.memory {
            self.end_stage();
            self.outcome = Some(Outcome::OutOfMemory);
        } else if self.stage.queued() == 0 || self.effort_spent >= self.limits.effort {
            self.end_stage();
        }
        1 + self.waste_test.as_mut().map_or(0, WasteTest::take_work)
    }

    pub fn furthest(&self) -> Attempt {
        let (distance, origin) = self.furthest;
        let steps = self.trail.steps_to(origin);
        Attempt { steps, cards_out: distance.cards_out, tested_waste: self.tests_waste() }
    }

    /// The notes for a trace, with the present stage as it stands.
    pub fn end_recording(&mut self) -> Option<Recorder> {
        let mut recorder = self.recorder.take()?;
        recorder.end_stage(0, &self.trail);
        Some(recorder)
    }

    /// Copies the best state to `here`. In a hunt, one whose crowd has grown goes back in the queue.
    fn take_best(&mut self) -> Origin {
        loop {
            let queued_at = self.stage.best_priority();
            let row = self.stage.pop().expect("a stage ends as soon as it is empty");
            let Note { origin, score } = self.stage.pool.get(row, &mut self.here);
            if self.is_proof {
                return origin;
            }
            let crowding = self.game.scoring.weights.crowding;
            let next_best = self.stage.best_priority();
            let crowd = self.stage.crowds.size(&self.game, &self.here);
            let priority = score - Crowds::penalty(*crowd + 1, crowding);
            // A slight fall is let pass, or a large crowd would be queued again and again.
            if Some(priority) >= next_best || Some(priority + crowding / 8) >= queued_at {
                *crowd += 1;
                return origin;
            }
            self.stage.enqueue(row, priority);
        }
    }

    fn expand(&mut self, origin: Origin) {
        let parent = self.trail.push(origin);
        // Any other card move could have come before the draw, and a proof has tried it there.
        let was_tried = self.is_proof && self.game.rules.shortcuts.draws_come_last;
        let scope = match was_tried && self.here.head.just_turned {
            true => Scope::WasteOnly,
            false => Scope::WithSupermoves,
        };
        self.game.list_steps(&self.here, scope, &mut self.steps);
        let mut cost = 1;
        for index in 0..self.steps.len() {
            let step = self.steps[index];
            // Such moves are very many, and seldom of use.
            if !self.parks_freely && self.game.parks_idly(&self.here, step.main_move()) {
                self.has_left_out = true;
                continue;
            }
            let is_seed = self.game.ends_stage(step);
            if is_seed {
                cost = DRAWING_COST;
            }
            if !self.keeps_child(Origin { parent, step }, is_seed)
                && let Some(recorder) = &mut self.recorder
            {
                recorder.cut();
            }
        }
        self.effort_spent += cost;
    }

    /// False if the child is dropped, for any reason but that the stage has it already.
    #[inline]
    fn keeps_child(&mut self, origin: Origin, is_seed: bool) -> bool {
        if is_seed && self.next_stage.pool.len() >= self.limits.seeds {
            self.has_left_out = true;
            return false;
        }
        self.child.copy_from(&self.here);
        self.game.take(&mut self.child, origin.step);
        let key = self.game.search_key(&self.child);
        if is_seed && !self.is_worth_seeding(origin.step, key) {
            return false;
        }
        let (game, child) = (&self.game, &self.child);
        let stage = if is_seed { &mut self.next_stage } else { &mut self.stage };
        if !stage.is_new(key) {
            return true;
        }
        if stage.pool.len() >= self.limits.pool {
            self.has_left_out = true;
            return false;
        }
        // A proof expands all of a stage, so order matters only where a win could end it early.
        let in_any_order = self.is_proof
            && (child.head.redeals == Redeals::NONE || game.rules.shortcuts.turns_to_play)
            && !game.pile(child, Place::STOCK).is_empty();
        let score = if in_any_order { 0 } else { game.score(child) };
        stage.push(child, Note { origin, score }, score);
        true
    }

    fn is_worth_seeding(&mut self, step: Step, key: Key) -> bool {
        if self.game.rules.shortcuts.turns_to_play {
            return true; // it has fewer cards to turn than any state before it
        }
        let is_endless = self.is_proof && self.child.head.redeals == Redeals::NO_LIMIT;
        if step == Step::Move(Move::REDEAL) || is_endless {
            return self.passes.insert(key);
        }
        !self.waste_test.as_mut().is_some_and(|test| test.is_dead(&self.game, &self.child))
    }

    fn end_stage(&mut self) {
        if let Some(recorder) = &mut self.recorder {
            recorder.end_stage(self.stage.queued(), &self.trail);
        }
        self.has_left_out |= self.stage.queued() > 0;
        self.effort_spent = 0;
        self.stage.clear();
        std::mem::swap(&mut self.stage, &mut self.next_stage);
        if self.stage.queued() == 0 {
            self.outcome = Some(if self.has_left_out { Outcome::GaveUp } else { Outcome::Lost });
        }
    }

    fn bytes(&self) -> usize {
        self.game.bytes()
            + self.stage.bytes()
            + self.next_stage.bytes()
            + self.trail.bytes()
            + self.passes.capacity() * 20
    }
}
