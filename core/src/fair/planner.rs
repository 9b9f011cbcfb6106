//! The best that can be done before another card shows. Hints are made of this.

use super::features::Description;
use super::network::correction;
use crate::game::{Game, Move, Place, Redeals, Scope, State, Step};
use crate::solve::{Frontier, Origin};

const STATES_PER_NODE: usize = 24;

#[derive(Clone, Copy)]
struct Note {
    origin: Origin,
    depth: i32,
    shows_a_card: bool,
}

pub struct Planner {
    frontier: Frontier<Note>,
    moves: Vec<Move>,
    description: Option<Description>,
}

impl Planner {
    pub fn new(uses_network: bool) -> Self {
        let description = uses_network.then(Description::new);
        Self { frontier: Frontier::default(), moves: Vec::new(), description }
    }

    /// Searches best first, and returns the steps to the state to stop at, and its score.
    pub fn plan(
        &mut self,
        game: &mut Game,
        start: &State,
        nodes: usize,
        has_redeals: bool,
    ) -> (Vec<Step>, i32) {
        let (move_cost, move_toll) = if has_redeals { (100, 60) } else { (4, 0) };
        let (mut here, mut child) = (start.clone(), start.clone());
        self.frontier.clear();
        self.frontier.is_new(game.exact_key(start));
        self.frontier.push(start, Note { origin: Origin::START, depth: 0, shows_a_card: false }, 0);
        let mut best = (i32::MIN, i32::MIN, Origin::START);
        for _ in 0..nodes {
            let Some(row) = self.frontier.pop() else { break };
            let Note { origin, depth, shows_a_card } = self.frontier.pool.get(row, &mut here);
            self.moves.clear();
            let mut may_stop = shows_a_card;
            if !shows_a_card {
                self.moves.extend(game.safe_move(&here));
            }
            if !shows_a_card && self.moves.is_empty() {
                game.list_moves(&here, Scope::WithSupermoves, &mut self.moves);
                may_stop = self.moves.pop_if(|last| last.turns_stock()).is_some()
                    || (game.pile(&here, Place::STOCK).is_empty()
                        && (here.head.home != start.head.home
                            || here[Place::WASTE] != start[Place::WASTE]));
            }
            if may_stop {
                let mut score = game.score(&here);
                if let Some(description) = &mut self.description
                    && !game.pile(&here, Place::STOCK).is_empty()
                    && here.head.redeals == Redeals::NONE
                {
                    description.describe(game, &here);
                    score += correction(description);
                }
                if score - move_cost * depth > best.0 {
                    best = (score - move_cost * depth, score, origin);
                }
            }
            for &played in &self.moves {
                let uncovered = game.piles.beneath(here[played.from], played.count);
                child.copy_from(&here);
                game.play(&mut child, played);
                if self.frontier.pool.len() < STATES_PER_NODE * nodes
                    && self.frontier.is_new(game.exact_key(&child))
                {
                    let shows_a_card = game.piles[uncovered].is_face_down()
                        || child[Place::RESERVE] != here[Place::RESERVE];
                    let origin = Origin { parent: row as u32, step: Step::Move(played) };
                    let note = Note { origin, depth: depth + 1, shows_a_card };
                    self.frontier.push(&child, note, game.score(&child) - move_toll * (depth + 1));
                }
            }
        }
        (best.2.steps(|row| self.frontier.pool.note(row).origin), best.1)
    }

    pub fn uses_network(&self) -> bool {
        self.description.is_some()
    }
}
