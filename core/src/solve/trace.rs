//! Notes on each stage of a search. `devils_widget/solver/tracing.py` makes a `Trace` of them.

use super::trail::{Origin, Trail};
use crate::game::Step;
use crate::wire::Writer;

const BEST_FEW: usize = 3;
// Every stage is counted. Lines are kept of the proof, and of so many of the hunt's runs.
const FIRST_HUNTS: usize = 3;
const LAST_HUNTS: usize = 2;
pub const MOST_DRAWS: usize = 1000;

#[derive(Clone, Default)]
struct Stage {
    kept: u32,
    cut: u32,
    /// The lines to the states with the highest scores, best first.
    best: Vec<Vec<Step>>,
}

/// The notes on one run.
#[derive(Default)]
pub struct Recorder {
    stages: Vec<Stage>,
    present: Stage,
    best: Vec<(i32, Origin)>,
}

impl Recorder {
    pub fn expanded(&mut self, score: i32, origin: Origin) {
        self.present.kept += 1;
        let place = self.best.partition_point(|&(better, _)| better >= score);
        self.best.insert(place, (score, origin));
        self.best.truncate(BEST_FEW);
    }

    pub fn cut(&mut self) {
        self.present.cut += 1;
    }

    pub fn end_stage(&mut self, left_in_queue: usize, trail: &Trail) {
        let mut stage = std::mem::take(&mut self.present);
        stage.cut += left_in_queue as u32;
        if self.stages.len() < MOST_DRAWS {
            stage.best = self.best.iter().map(|&(_, origin)| trail.steps_to(origin)).collect();
        }
        self.best.clear();
        self.stages.push(stage);
    }

    /// For a depth-first run, which holds no stage to take the best of.
    pub fn count(&mut self, draws: usize, kept: u32, cut: u32) {
        let draws = draws.min(MOST_DRAWS - 1);
        if self.stages.len() <= draws {
            self.stages.resize(draws + 1, Stage::default());
        }
        self.stages[draws].kept += kept;
        self.stages[draws].cut += cut;
    }
}

/// The notes on all the runs of a search, in the order in which they ended.
#[derive(Default)]
pub struct Recording {
    /// Each with whether it is a proof.
    runs: Vec<(bool, Recorder)>,
}

impl Recording {
    pub fn add(&mut self, is_proof: bool, run: Recorder) {
        self.runs.push((is_proof, run));
        let hunts = self.runs.iter_mut().filter(|(is_proof, _)| !is_proof);
        let middling: Vec<_> = hunts.skip(FIRST_HUNTS).collect();
        if let Some((_, run)) = middling.into_iter().rev().nth(LAST_HUNTS) {
            run.stages.iter_mut().for_each(|stage| stage.best = Vec::new());
        }
    }

    pub fn write(&self, out: &mut Writer) {
        out.count(self.runs.len());
        for (is_proof, run) in &self.runs {
            out.word(*is_proof);
            out.count(run.stages.len());
            for stage in &run.stages {
                out.word(stage.kept);
                out.word(stage.cut);
                out.count(stage.best.len());
                stage.best.iter().for_each(|line| out.list(line));
            }
        }
    }
}
