//! Hints. Each depends on the position alone, and yet following them never leads round in a circle.
//! docs/search.md has the argument.

use super::Player;
use super::planner::{Goal, Style};
use super::table::Table;
use crate::game::{KeySet, Layout, Move, Place, Problem, Redeals, State};
use crate::solve::Tidying;

/// For the search for a win: where the stock is gone, and where it can still be turned.
const NODES_TO_WIN: usize = 60_000;
const NODES_TO_WIN_WITH_STOCK: usize = 3_000;
/// For trying out the hints to come.
const NODES_TO_GET_ON: u64 = 40_000;

/// The moves that the player has in mind. There are none if it has nothing to suggest.
#[derive(Default)]
pub struct Hint {
    pub moves: Vec<Move>,
    /// How many of them can be made without asking again, to the same end.
    pub sure: usize,
}

impl Player {
    pub fn hint(&mut self, layout: Layout) -> Hint {
        self.is_thorough = true;
        let state = self.look_at(layout);
        let hint = self.winning_hint(&state).or_else(|| self.quick_hint(&state));
        hint.or_else(|| self.steady_hint(&state)).unwrap_or_default()
    }

    fn winning_hint(&mut self, state: &State) -> Option<Hint> {
        if !self.is_in_endgame(state) {
            return None;
        }
        let has_stock = self.game.turn_of_the_stock(state).is_some();
        let nodes = if has_stock { NODES_TO_WIN_WITH_STOCK } else { NODES_TO_WIN };
        let moves = self.win(Style::Steady, nodes)?;
        Some(Hint { sure: moves.len(), moves })
    }

    /// Makes the first move of a quick plan, and plans again, until the game has got on. None if
    /// that leads round in a circle, or takes too long.
    fn quick_hint(&mut self, start: &State) -> Option<Hint> {
        let (mut state, mut line, mut met) = (start.clone(), Vec::new(), KeySet::default());
        let limit = self.planner.nodes_spent + NODES_TO_GET_ON;
        // With no limit on redeals, only a draw that shows a card gets anywhere.
        let turns_are_idle =
            start.head.redeals == Redeals::NO_LIMIT && self.game.knows_stock(start);
        while self.planner.nodes_spent < limit && met.insert(self.game.exact_key(&state)) {
            let moves = self.quick_moves(&state)?;
            let &first = moves.first()?;
            self.game.play(&mut state, first);
            let has_gained = self.game.to_do(&state) < self.game.to_do(start);
            if has_gained || (first.turns_stock() && !turns_are_idle) {
                let sure = line.len() + 1;
                line.extend(moves);
                return Some(Hint { moves: line, sure });
            }
            line.push(first);
        }
        None
    }

    fn quick_moves(&mut self, state: &State) -> Option<Vec<Move>> {
        let plan = self.quick_plan(state)?.moves(&mut self.game, state);
        let plan = self.tidied(state, plan);
        if plan.first() == Some(&Move::REDEAL) && self.would_go_round(state) {
            return Some(
                self.search(state, Goal::Gain, Style::Quick)?.moves(&mut self.game, state),
            );
        }
        Some(plan)
    }

    fn steady_hint(&mut self, state: &State) -> Option<Hint> {
        let may_go_round = self.redeals_never_end && self.game.pile(state, Place::STOCK).is_empty();
        let gain = may_go_round.then(|| self.search(state, Goal::Gain, Style::Steady)).flatten();
        let plan = gain.or_else(|| self.search(state, Goal::Stop, Style::Steady))?;
        let moves = plan.moves(&mut self.game, state);
        let is_useless = *moves.first()? == Move::REDEAL && self.would_go_round(state);
        (!is_useless).then_some(Hint { moves, sure: 1 })
    }

    fn tidied(&self, state: &State, moves: Vec<Move>) -> Vec<Move> {
        if moves.len() < 3 || moves[0].turns_stock() {
            return moves;
        }
        Tidying::new(&self.problem_at(state), moves).finished()
    }

    /// Whether the pass after a redeal would gain nothing, where there is no limit on them. A bare
    /// position then forgets the stock, so the pass must gain with the stock forgotten too.
    fn would_go_round(&mut self, state: &State) -> bool {
        if !self.redeals_never_end {
            return false;
        }
        let mut redealt = state.clone();
        self.game.play(&mut redealt, Move::REDEAL);
        let mut problem = self.problem_at(&redealt);
        problem.layout.redeals = None;
        let stock = (0..).zip(self.game.piles.cards(redealt[Place::STOCK]));
        let forgotten = stock.map(|(height, card)| ((Place::STOCK, height), card)).collect();
        let (forgetting, remembering) =
            (Table::new(&problem, forgotten), Table::new(&problem, Vec::new()));
        // A plan that turns the stock at will has shown its own gain.
        if state.head.redeals == Redeals::NO_LIMIT {
            return !forgetting.hides_nothing() && !self.gains_in_a_pass(forgetting, true);
        }
        !(self.gains_in_a_pass(remembering, false) && self.gains_in_a_pass(forgetting, false))
    }

    /// It stops short of any hint that could itself ask this.
    fn gains_in_a_pass(&self, mut table: Table, turns_at_will: bool) -> bool {
        let (mut player, to_do) = (self.twin(), table.game.to_do(&table.state));
        while table.game.to_do(&table.state) == to_do {
            let has_ended = table.game.pile(&table.state, Place::STOCK).is_empty();
            if has_ended || (turns_at_will && table.hides_nothing()) {
                return false;
            }
            let Hint { moves, sure } = player.hint(table.view());
            if moves.is_empty() {
                return false;
            }
            moves[..sure].iter().for_each(|&played| table.play(played));
        }
        true
    }

    fn problem_at(&self, state: &State) -> Problem {
        let Problem { rules, weights, layout } = &self.problem;
        let layout = Layout { unseen: layout.unseen.clone(), ..self.game.layout(state) };
        Problem { rules: rules.clone(), weights: *weights, layout }
    }
}
