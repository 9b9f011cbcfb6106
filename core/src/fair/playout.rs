//! A whole game of fair play.

use super::Hint;
use super::planner::{Goal, Style};
use super::table::Table;
use super::{Plan, Player, Spot};
use crate::game::{Card, Move, Redeals};
use crate::random::Random;
use crate::score::Scoring;
use crate::solve::{Job, Outcome};
use crate::wire::{Writer, message};

const NODES_TO_WIN: usize = 12_000;
const MOST_TURNS: u32 = 10_000;
const TASTES: f32 = 0.15;
/// The log-odds that stand for a game that is won, or given up.
const CERTAIN: f32 = 15.0;

message! {
    pub struct Terms {
        /// The card that really lies in each hidden spot.
        pub hidden: Vec<(Spot, Card)>,
        pub first_move: Option<Move>,
        /// Whether it asks for a hint at every move. It is several times as quick to follow each plan
        /// to its end, and wins nearly as often.
        pub asks_for_hints: bool,
        /// A seed for slight tastes of the player's own, or 0.
        pub tastes: u64,
    }
}

pub struct Playout {
    player: Player,
    table: Table,
    asks_for_hints: bool,
    /// The search for a win is tried once a pass, and once more when the stock is gone.
    may_search: bool,
    to_do_at_last_redeal: Option<u16>,
    turns: u32,
    moves: u32,
    outcome: Option<Outcome>,
}

impl Playout {
    pub fn new(mut player: Player, terms: Terms) -> Self {
        let table = Table::new(&player.problem, terms.hidden);
        if terms.tastes > 0 {
            let mut random = Random::new(terms.tastes);
            player.game.scoring = Scoring::with_noise(player.problem.weights, TASTES, &mut random);
        }
        let mut playout = Self {
            player,
            table,
            asks_for_hints: terms.asks_for_hints,
            may_search: true,
            to_do_at_last_redeal: None,
            turns: 0,
            moves: 0,
            outcome: None,
        };
        playout.play(terms.first_move.as_slice());
        playout
    }

    pub fn cards_out(&self) -> u16 {
        self.table.game.home(&self.table.state).cards_out
    }

    pub fn moves(&self) -> u32 {
        self.moves
    }

    /// The network's log-odds of a win, where the next plan would stop.
    pub fn estimate(&mut self) -> f32 {
        let player = &mut self.player;
        let state = player.look_at(self.table.view());
        match player.search(&state, Goal::Stop, Style::Quick) {
            Some(plan) if player.game.is_won(&plan.stop) => CERTAIN,
            Some(plan) => player.planner.log_odds(&player.game, &plan.stop),
            None => -CERTAIN,
        }
    }

    /// Makes one plan, shows it to `watch`, and follows it.
    pub fn follow_a_plan(&mut self, watch: impl FnOnce(&mut Player, &Plan)) {
        let state = self.player.look_at(self.table.view());
        let has_stock = self.player.game.turn_of_the_stock(&state).is_some();
        if self.player.is_in_endgame(&state) && (self.may_search || !has_stock) {
            self.may_search = false;
            if let Some(win) = self.player.win(Style::Quick, NODES_TO_WIN) {
                return self.play(&win);
            }
            if !has_stock || (self.player.planner.was_complete() && !self.player.redeals_never_end)
            {
                return self.play(&[]);
            }
        }
        let Some(mut plan) = self.player.quick_plan(&state) else { return self.play(&[]) };
        // A search that was cut short may see better from where it has stopped.
        if !plan.steps.is_empty() && !self.player.planner.was_complete() {
            plan.turn = None;
        }
        watch(&mut self.player, &plan);
        let moves = plan.moves(&mut self.player.game, &state);
        self.play(&moves);
    }

    fn follow_a_hint(&mut self) {
        let Hint { moves, sure } = self.player.hint(self.table.view());
        self.play(&moves[..sure]);
    }

    /// With no moves after its first turn, the player has given up.
    fn play(&mut self, moves: &[Move]) {
        let mut is_stuck = (moves.is_empty() && self.turns > 0) || self.turns > MOST_TURNS;
        self.turns += 1;
        for &played in moves {
            if played == Move::REDEAL {
                let to_do = self.table.game.to_do(&self.table.state);
                let is_endless = self.table.state.head.redeals == Redeals::NO_LIMIT;
                is_stuck |= is_endless && self.to_do_at_last_redeal.replace(to_do) == Some(to_do);
                self.may_search = true;
            }
            self.moves += 1;
            self.table.play(played);
        }
        if self.cards_out() == 0 {
            self.outcome = Some(Outcome::Won);
        } else if is_stuck {
            self.outcome = Some(Outcome::GaveUp);
        }
    }
}

impl Job for Playout {
    fn step(&mut self) -> u64 {
        let before = self.player.planner.nodes_spent;
        match self.asks_for_hints {
            true => self.follow_a_hint(),
            false => self.follow_a_plan(|_, _| {}),
        }
        1 + self.player.planner.nodes_spent - before
    }

    fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    fn report(&mut self, out: &mut Writer) {
        out.word(self.cards_out());
        out.word(self.moves);
        let layout = self.table.game.layout(&self.table.state);
        let piles = layout.piles.iter().map(|pile| &pile.cards);
        for cards in std::iter::once(&layout.foundation_tops).chain(piles) {
            out.count(cards.len());
            cards.iter().for_each(|card| out.count(card.index()));
        }
    }
}
