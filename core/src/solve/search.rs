//! The search as a whole: a hunt for a win, and a complete search, taking turns.
//!
//! The hunt is beam search with random restarts: each run that fails is followed by a wider one.
//! The complete search, or proof, goes by stages at first, and depth first once they grow large.

use super::beam::Beam;
use super::by_sets::SetSearch;
use super::depth_first::DepthFirst;
use super::trace::{Recorder, Recording};
use super::trail::Attempt;
use super::{Job, Outcome};
use crate::game::{Game, Place, Problem};
use crate::random::Random;
use crate::score::Scoring;
use crate::wire::{Writer, message};

const WIDENING: f64 = 3.0;
// In games like Forty Devils, restarts with fresh noise in the score soon gain more than width
// does. In others they gain less, and slight noise serves only to tell workers apart.
const NOISE_FROM_WIDTH: usize = 100;
const WIDENING_WITH_NOISE: f64 = 1.15;
const SLIGHT_NOISE: f32 = 0.15;
const PARKING_FROM_WIDTH: usize = 100;
// With nothing to turn, a run is one stage. A wider one would only repeat it and go on.
const ONE_STAGE_WIDTHS: usize = 6;
const WIDENING_OF_ONE_STAGE: f64 = 1.3;
// The proof's share of the work grows with the nodes spent, since most wins come early.
const FIRST_PROOF_AFTER: u64 = 1_000;
const EASY_WINS_WITHIN: u64 = 10_000;
const EQUAL_SHARES_AFTER: u64 = 300_000;
const LARGER_SHARE_AFTER: u64 = 500_000;
/// A proof by sets finds wins sooner than a hunt does, but the hunt's are shorter.
const SHARE_BY_SETS: u64 = 50;
/// With the waste test to guide it, or any card of the stock at hand, a depth-first proof also
/// finds wins, so it takes over sooner.
const FEW_STAGED_NODES: u64 = 10_000;

message! {
    #[derive(Clone)]
    pub struct Settings {
        pub memory: u64,
        /// Searches of one position with other seeds hunt with other noise.
        pub seed: u64,
        /// The hunt's first beam width, or 0 for no hunt.
        pub first_width: usize,
        /// No run is started that is wider.
        pub widest: usize,
        pub proves_by_stages: bool,
        pub proves_depth_first: bool,
        pub nodes_a_restart: u64,
        pub is_traced: bool,
    }
}

enum Run {
    Beam(Box<Beam>),
    DepthFirst(Box<DepthFirst>),
    BySets(Box<SetSearch>),
}

impl Run {
    fn step(&mut self) -> (u64, Option<Outcome>) {
        match self {
            Self::Beam(run) => (run.step(), run.outcome),
            Self::DepthFirst(run) => (run.step(), run.outcome),
            Self::BySets(run) => (run.step(), run.outcome),
        }
    }

    fn tests_waste(&self) -> bool {
        match self {
            Self::Beam(run) => run.tests_waste(),
            Self::DepthFirst(run) => run.tests_waste(),
            Self::BySets(_) => false,
        }
    }

    fn end(self) -> (Attempt, Option<Recorder>) {
        match self {
            Self::Beam(mut run) => (run.furthest(), run.end_recording()),
            Self::DepthFirst(run) => (run.furthest(), run.recorder),
            Self::BySets(mut run) => {
                let recorder = run.recorder.take();
                (run.furthest(), recorder)
            }
        }
    }
}

/// The hunt or the proof.
#[derive(Default)]
struct Side {
    /// The run under way. The next is made only when its turn comes.
    run: Option<Run>,
    nodes_of_run: u64,
    is_over: bool,
}

pub struct Search {
    problem: Problem,
    settings: Settings,
    random: Random,
    hunt: Side,
    width: usize,
    proof: Side,
    is_proof_staged: bool,
    nodes: u64,
    owed_to_proof: u64,
    /// A win; or the furthest line of the run that proved a loss; or else that of any run.
    furthest: Option<Attempt>,
    outcome: Option<Outcome>,
    recording: Recording,
}

impl Search {
    pub fn new(problem: Problem, settings: Settings) -> Self {
        let proves = settings.proves_by_stages || settings.proves_depth_first;
        let goes_by_sets = settings.proves_depth_first && problem.rules.shortcuts.by_sets;
        Self {
            problem,
            random: Random::new(settings.seed),
            hunt: Side { is_over: settings.first_width == 0, ..Side::default() },
            width: settings.first_width,
            proof: Side { is_over: !proves, ..Side::default() },
            is_proof_staged: settings.proves_by_stages && !goes_by_sets,
            settings,
            nodes: 0,
            owed_to_proof: 0,
            furthest: None,
            outcome: None,
            recording: Recording::default(),
        }
    }

    /// Ends the search, and returns its win, or the line that got furthest.
    pub fn furthest(&mut self) -> Option<&Attempt> {
        for is_proof in [false, true] {
            self.end_run(is_proof, None);
        }
        self.furthest.as_ref()
    }

    fn go_hunting(&mut self) -> u64 {
        if self.hunt.run.is_none() {
            self.hunt = Side { run: Some(self.new_hunt()), ..Side::default() };
        }
        let (work, outcome) = self.step_run(false);
        if let Some(outcome) = outcome {
            self.end_run(false, Some(outcome));
            let widening = match (self.is_one_stage(), self.has_noise()) {
                (true, _) => WIDENING_OF_ONE_STAGE,
                (false, true) => WIDENING_WITH_NOISE,
                (false, false) => WIDENING,
            };
            self.width = (self.width as f64 * widening).ceil() as usize;
            self.hunt.is_over =
                outcome == Outcome::OutOfMemory || self.width > self.settings.widest;
            if self.nodes >= FIRST_PROOF_AFTER {
                self.owed_to_proof += self.share_of_the_proof(self.hunt.nodes_of_run);
            }
        }
        work
    }

    fn prove(&mut self) -> u64 {
        if self.proof.run.is_none() {
            self.proof = Side { run: Some(self.new_proof()), ..Side::default() };
        }
        let (work, outcome) = self.step_run(true);
        self.owed_to_proof = self.owed_to_proof.saturating_sub(work);
        let can_go_deep = self.is_proof_staged && self.settings.proves_depth_first;
        let should_go_deep = can_go_deep
            && self.proof.nodes_of_run >= FEW_STAGED_NODES
            && (self.proof_tests_waste() || self.problem.rules.shortcuts.turns_to_play);
        if outcome.is_some() || should_go_deep {
            self.end_run(true, outcome);
            self.proof.is_over = !can_go_deep;
            self.is_proof_staged = false;
        }
        work
    }

    fn new_hunt(&mut self) -> Run {
        let weights = self.problem.weights;
        let scoring = match (self.has_noise(), self.settings.seed) {
            (true, _) => Scoring::with_noise(weights, 1.0, &mut self.random),
            (false, 0) => Scoring::new(weights),
            (false, _) => Scoring::with_noise(weights, SLIGHT_NOISE, &mut self.random),
        };
        let width = self.width * if self.is_one_stage() { ONE_STAGE_WIDTHS } else { 1 };
        let mut run = Beam::hunt(&self.problem, scoring, width, self.memory_a_run());
        // A hard Canfield deal may need it. Where restarts have noise, it only slows them.
        run.parks_freely = self.width >= PARKING_FROM_WIDTH && !self.has_noise();
        run.recorder = self.recorder();
        Run::Beam(Box::new(run))
    }

    fn new_proof(&self) -> Run {
        if self.is_proof_staged {
            let mut run = Beam::proof(&self.problem, self.memory_a_run());
            run.recorder = self.recorder();
            return Run::Beam(Box::new(run));
        }
        if self.problem.rules.shortcuts.by_sets {
            let mut run = SetSearch::new(&self.problem, self.memory_a_run());
            run.recorder = self.recorder();
            return Run::BySets(Box::new(run));
        }
        let mut run =
            DepthFirst::new(&self.problem, self.memory_a_run(), self.settings.nodes_a_restart);
        run.recorder = self.recorder();
        Run::DepthFirst(Box::new(run))
    }

    fn recorder(&self) -> Option<Recorder> {
        self.settings.is_traced.then(Recorder::default)
    }

    /// A table that doubles leaves a gap behind it, so a run may count only half of its share.
    fn memory_a_run(&self) -> usize {
        let sides = u64::from(!self.hunt.is_over) + u64::from(!self.proof.is_over);
        (self.settings.memory / sides / 2) as usize
    }

    fn has_noise(&self) -> bool {
        match self.is_one_stage() {
            true => self.width > self.settings.first_width,
            false => self.width >= NOISE_FROM_WIDTH && self.problem.weights.counts_piles(),
        }
    }

    fn is_one_stage(&self) -> bool {
        let piles = &self.problem.layout.piles;
        [Place::STOCK, Place::WASTE].iter().all(|place| piles[place.index()].cards.is_empty())
    }

    fn proof_tests_waste(&self) -> bool {
        self.proof.run.as_ref().is_some_and(Run::tests_waste)
    }

    fn share_of_the_proof(&self, of_the_hunt: u64) -> u64 {
        let shortcuts = self.problem.rules.shortcuts;
        let quarters = match self.nodes {
            _ if shortcuts.by_sets => 4 * SHARE_BY_SETS,
            ..EASY_WINS_WITHIN => 1,
            // Such a proof finds wins too.
            LARGER_SHARE_AFTER.. if shortcuts.waste_test => 12,
            _ if shortcuts.waste_test => 4,
            _ if self.is_one_stage() => 16,
            EQUAL_SHARES_AFTER.. => 4,
            // Such a deal that is not won soon is seldom won at all.
            _ if shortcuts.turns_to_play => 16,
            _ => 1,
        };
        of_the_hunt * quarters / 4
    }

    fn side(&mut self, is_proof: bool) -> &mut Side {
        if is_proof { &mut self.proof } else { &mut self.hunt }
    }

    #[inline]
    fn step_run(&mut self, is_proof: bool) -> (u64, Option<Outcome>) {
        let side = self.side(is_proof);
        let (work, outcome) = side.run.as_mut().expect("a run is under way").step();
        side.nodes_of_run += work;
        self.nodes += work;
        (work, outcome)
    }

    fn end_run(&mut self, is_proof: bool, outcome: Option<Outcome>) {
        let Some((attempt, recorder)) = self.side(is_proof).run.take().map(Run::end) else {
            return;
        };
        if let Some(recorder) = recorder {
            self.recording.add(is_proof, recorder);
        }
        let decides = matches!(outcome, Some(Outcome::Won | Outcome::Lost));
        let is_decided = matches!(self.outcome, Some(Outcome::Won | Outcome::Lost));
        let is_further =
            self.furthest.as_ref().is_none_or(|best| attempt.cards_out < best.cards_out);
        if decides || (is_further && !is_decided) {
            self.furthest = Some(attempt);
        }
        if decides {
            self.outcome = outcome;
        }
    }
}

impl Job for Search {
    fn step(&mut self) -> u64 {
        let proves = !self.proof.is_over && (self.hunt.is_over || self.owed_to_proof > 0);
        let work = if proves { self.prove() } else { self.go_hunting() };
        if self.hunt.is_over && self.proof.is_over {
            self.outcome.get_or_insert(Outcome::OutOfMemory);
        }
        work
    }

    fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    fn report(&mut self, out: &mut Writer) {
        let (mut game, mut start) = Game::new(&self.problem);
        let attempt = self.furthest();
        out.word(attempt.is_some());
        if let Some(attempt) = attempt {
            out.list(&attempt.steps);
            out.list(&game.line_of(&mut start, &attempt.steps));
            out.word(attempt.cards_out);
            out.word(attempt.tested_waste);
        }
        self.recording.write(out);
    }
}
