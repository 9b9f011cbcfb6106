//! The fair player: a planner, and the game that it plans in.

use std::rc::Rc;

use super::planner::{Goal, Planner, Style, worth};
use super::{Habits, Network, Plan};
use crate::game::{Bag, Card, CardSet, Game, Layout, Move, Place, Problem, Redeals, Scope, State};
use crate::score::Weights;
use crate::wire::message;

/// In log-odds, of the best.
const RIVALS_WITHIN: f32 = 0.3;
const LAST_FEW_CARDS: u16 = 8;
const REDEALS_COUNTED_ON: u32 = 2;

message! {
    #[derive(Clone, Copy)]
    pub struct Character {
        pub habits: Habits,
        /// For the search for a win, once nothing is hidden.
        pub solver_weights: Weights,
        /// `Game::to_do` at the deal.
        pub to_do_at_deal: u16,
        /// With no limit on redeals: whether a plan goes through the stock for any card that it
        /// wants. If not, it plays draw by draw, as though a few redeals were left.
        pub turns_at_will: bool,
    }
}

pub struct Player {
    pub planner: Planner,
    pub game: Game,
    pub(super) problem: Problem,
    character: Character,
    pub(super) redeals_never_end: bool,
    /// Whether it is giving hints.
    pub(super) is_thorough: bool,
}

impl Player {
    pub fn new(problem: Problem, character: Character, network: Rc<Network>) -> Self {
        let planner = Planner::new(character.habits, network);
        Self {
            planner,
            game: Game::new(&problem).0,
            problem,
            character,
            redeals_never_end: false,
            is_thorough: false,
        }
    }

    pub(super) fn twin(&self) -> Self {
        Self::new(self.problem.clone(), self.character, self.planner.network.clone())
    }

    pub fn look_at(&mut self, mut layout: Layout) -> State {
        self.redeals_never_end = layout.redeals.is_none();
        if self.redeals_never_end && !self.character.turns_at_will {
            layout.redeals = Some(REDEALS_COUNTED_ON);
        }
        self.problem.layout = layout;
        self.game.lay_out(&self.problem.layout)
    }

    /// None if it has nothing to suggest.
    pub(super) fn quick_plan(&mut self, state: &State) -> Option<Plan> {
        if self.looks_through_stock(state) {
            return Some(Plan {
                steps: Vec::new(),
                stop: state.clone(),
                turn: Some(Move::DRAW),
                merit: 0.0,
            });
        }
        let best = self.search(state, Goal::Stop, Style::Quick)?;
        let stock = self.game.pile(state, Place::STOCK);
        let draws_one_unknown =
            self.game.rules.draw == 1 && stock.top == Card::UNKNOWN && stock.height > 1;
        if !(self.is_thorough && draws_one_unknown && best.turn.is_some()) {
            return Some(best);
        }
        let mut rivals = self.planner.rival_plans(&self.game, state, RIVALS_WITHIN);
        rivals.retain(|plan| plan.turn.is_some());
        if rivals.len() < 2 {
            return Some(best);
        }
        for plan in &mut rivals {
            let cost_of_moves = plan.merit - worth(self.planner.log_odds(&self.game, &plan.stop));
            plan.merit = self.merit_after_a_draw(&plan.stop) + cost_of_moves;
        }
        rivals.into_iter().rev().max_by(|a, b| a.merit.total_cmp(&b.merit))
    }

    /// The mean, over the cards that may come, of the best that can then be done. The network's
    /// errors partly cancel in it.
    fn merit_after_a_draw(&mut self, stop: &State) -> f32 {
        let (unseen, nodes) = (self.game.unseen, self.character.habits.nodes_a_card);
        let mut chances = 0.0;
        for card in unseen.set().iter() {
            let (mut state, this) = (stop.clone(), CardSet::of(card));
            let Bag([once, twice]) = unseen;
            self.game.unseen = Bag([once - (this - twice), twice - this]);
            self.game.draw_as(&mut state, card);
            let plan = self.planner.search(&mut self.game, &state, Goal::Stop, Style::Quick, nodes);
            let merit = plan.map_or_else(
                || worth(self.planner.log_odds(&self.game, &state)),
                |plan| plan.merit,
            );
            chances += (1 + (twice & this).len()) as f32 / (1.0 + (-merit).exp());
        }
        self.game.unseen = unseen;
        let chance = chances / (unseen.0[0].len() + unseen.0[1].len()) as f32;
        (chance / (1.0 - chance)).ln()
    }

    pub(super) fn search(&mut self, state: &State, goal: Goal, style: Style) -> Option<Plan> {
        let Habits { nodes, hint_nodes, .. } = self.character.habits;
        self.planner.search(
            &mut self.game,
            state,
            goal,
            style,
            if self.is_thorough { hint_nodes } else { nodes },
        )
    }

    /// Whether to search for a whole win. Until the last pass or the last few cards, plans get there in
    /// fewer moves.
    pub(super) fn is_in_endgame(&self, state: &State) -> bool {
        let to_turn = [Place::STOCK, Place::WASTE].map(|place| self.game.pile(state, place).height);
        self.problem.layout.unseen.is_empty()
            && (state.head.redeals == Redeals::NONE || to_turn[0] + to_turn[1] <= LAST_FEW_CARDS)
    }

    /// A win from the layout that it was last shown, which must hide nothing. Free cells give a
    /// search so many ways to go astray that it then has a second try, with the player's own weights.
    pub(super) fn win(&mut self, style: Style, nodes: usize) -> Option<Vec<Move>> {
        let has_cells = self.game.rules.free_cells < self.game.rules.end;
        let win = self.win_by(self.character.solver_weights, style, nodes);
        if win.is_some() || !has_cells || self.planner.was_complete() {
            return win;
        }
        self.win_by(self.problem.weights, style, nodes)
    }

    fn win_by(&mut self, weights: Weights, style: Style, nodes: usize) -> Option<Vec<Move>> {
        let problem = Problem { weights, ..self.problem.clone() };
        let (mut game, start) = Game::new(&problem);
        // A hint leaves endless redeals to the plans, which mind what a player forgets.
        let goal = Goal::Win { may_redeal: !self.redeals_never_end || style == Style::Quick };
        let plan = self.planner.search(&mut game, &start, goal, style, nodes)?;
        Some(plan.moves(&mut game, &start))
    }

    /// With no limit on redeals, it costs nothing to see the whole stock before playing.
    ///
    /// A position does not tell that its stock has been seen, and whoever forgot that would go round
    /// again. So it looks only at the deal, and only if it can gain a card before the redeal.
    fn looks_through_stock(&mut self, state: &State) -> bool {
        let game = &self.game;
        let may_look = state.head.redeals == Redeals::NO_LIMIT
            && !game.knows_stock(state)
            && game.to_do(state) == self.character.to_do_at_deal
            && game.is_legal(state, Move::DRAW);
        let gains_on_the_table = |from: Place| {
            let mut gains = false;
            game.each_move(state, Scope::Legal, |each| {
                let under = &game.piles[game.piles.beneath(state[from], each.count)];
                gains |= each.from == from
                    && (from == Place::RESERVE || each.to == Place::HOME || under.is_face_down());
            });
            gains
        };
        may_look && Place::RESERVE.up_to(game.rules.end).any(gains_on_the_table)
    }
}

impl Plan {
    /// As legal moves.
    pub fn moves(&self, game: &mut Game, start: &State) -> Vec<Move> {
        let (mut state, mut line) = (start.clone(), Vec::new());
        for &step in &self.steps {
            game.each_move_of(&mut state, step, |game, state, each| {
                game.spell_out(state, each, &mut line)
            });
        }
        line.extend(self.turn);
        line
    }
}
