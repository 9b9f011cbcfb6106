//! Best-first search for the best that can be done before another card shows.

use std::collections::BinaryHeap;
use std::rc::Rc;

use super::Network;
use super::features::Description;
use crate::game::{Card, Game, KeySet, Move, Place, Redeals, Scope, State, States, Step};
use crate::solve::{Crowds, Origin};
use crate::wire::message;

/// Of score, to one of log-odds.
const POINTS: f32 = 4000.0;
/// More than any log-odds.
const PREFERRED: f32 = 1000.0;

message! {
    /// How the planner spends its search. The values are in `devils_widget/solver/player.py`.
    #[derive(Clone, Copy)]
    pub struct Habits {
        /// For a plan in a playout, and for one behind a hint.
        pub nodes: usize,
        pub hint_nodes: usize,
        /// How many of a hint's best stops are tried against each card that may be drawn, and with
        /// how many nodes for each card.
        pub rivals: usize,
        pub nodes_a_card: usize,
        /// In points of score: what a move costs in the choice of a stop, and in the queue.
        pub move_cost: i32,
        pub move_toll: i32,
        pub crowding: i32,
        /// Points that bring the score near to the log-odds of a win, for the network to correct.
        pub offset: i32,
        pub offset_a_stock_card: i32,
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Style {
    /// It takes supermoves, counts its moves, and passes over crowds of like states.
    Quick,
    /// It takes single moves, in an order that depends on each state alone. Planning again after
    /// each move of such a plan can never lead round in a circle: docs/search.md shows why.
    Steady,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Goal {
    /// The best state at which a card shows or the stock can be turned.
    Stop,
    /// The best such state with a card gained, for which the stock is not turned.
    Gain,
    Win {
        may_redeal: bool,
    },
}

pub struct Plan {
    pub steps: Vec<Step>,
    pub stop: State,
    /// The draw or redeal that is to follow.
    pub turn: Option<Move>,
    pub merit: f32,
}

/// A state at which a plan could stop.
#[derive(Clone, Copy)]
struct Stop {
    row: u32,
    turn: Option<Move>,
    merit: f32,
}

#[derive(Clone, Copy)]
struct Note {
    origin: Origin,
    moves: i32,
    shows_a_card: bool,
}

pub struct Planner {
    pub habits: Habits,
    pub network: Rc<Network>,
    description: Description,
    pool: States<Note>,
    seen: KeySet,
    /// Each item is a priority, part of the state's key to break ties, and its row in the pool.
    queue: BinaryHeap<(i32, u32, u32)>,
    crowds: Crowds,
    steps: Vec<Step>,
    stops: Vec<Stop>,
    /// Of all its searches.
    pub nodes_spent: u64,
}

impl Planner {
    pub fn new(habits: Habits, network: Rc<Network>) -> Self {
        let (description, pool, seen, queue, crowds, steps, stops) = Default::default();
        Self {
            habits,
            network,
            description,
            pool,
            seen,
            queue,
            crowds,
            steps,
            stops,
            nodes_spent: 0,
        }
    }

    /// Whether the last search met every state in reach.
    pub fn was_complete(&self) -> bool {
        self.queue.is_empty()
    }

    pub fn search(
        &mut self,
        game: &mut Game,
        start: &State,
        goal: Goal,
        style: Style,
        nodes: usize,
    ) -> Option<Plan> {
        let rules = TurnRules::new(game, start, goal, style);
        self.pool.truncate(0);
        self.seen.clear();
        self.queue.clear();
        self.crowds.clear();
        self.admit(
            game,
            start,
            Note { origin: Origin::START, moves: 0, shows_a_card: false },
            &rules,
        );

        let (mut here, mut child) = (start.clone(), start.clone());
        self.stops.clear();
        for _ in 0..nodes {
            let Some((_, _, row)) = self.queue.pop() else { break };
            let note = self.pool.get(row as usize, &mut here);
            self.nodes_spent += 1;
            if game.is_won(&here) {
                self.stops.push(Stop { row, turn: None, merit: f32::MAX });
                break;
            }
            if let Some((turn, bonus)) =
                rules.list_steps(game, &here, note.shows_a_card, &mut self.steps)
            {
                let cost =
                    if style == Style::Quick { self.habits.move_cost * note.moves } else { 0 };
                let merit = bonus + worth(self.log_odds(game, &here)) - cost as f32 / POINTS;
                self.stops.push(Stop { row, turn, merit });
            }
            for index in 0..self.steps.len() {
                let step = self.steps[index];
                child.copy_from(&here);
                game.play_step(&mut child, step);
                let is_unknown = |place| game.pile(&child, place).top == Card::UNKNOWN;
                let shows_a_card = is_unknown(Place::RESERVE)
                    || (step.main_move().from != Place::STOCK && is_unknown(step.main_move().from));
                let (origin, moves) =
                    (Origin { parent: row, step }, note.moves + moves_in(game, step));
                self.admit(game, &child, Note { origin, moves, shows_a_card }, &rules);
            }
        }
        let best = self.stops.iter().rev().max_by(|a, b| a.merit.total_cmp(&b.merit))?;
        Some(self.plan_for(*best, start))
    }

    /// Of the last search: the best stop of each crowd, best first.
    pub fn rival_plans(&mut self, game: &Game, start: &State, margin: f32) -> Vec<Plan> {
        self.stops.sort_by(|a, b| b.merit.total_cmp(&a.merit));
        self.crowds.clear();
        let (mut plans, mut state) = (Vec::new(), start.clone());
        for &stop in self.stops.iter().take_while(|stop| stop.merit >= self.stops[0].merit - margin)
        {
            self.pool.get(stop.row as usize, &mut state);
            if plans.len() < self.habits.rivals && self.crowds.join(game, &state, 256) == 0 {
                plans.push(self.plan_for(stop, start));
            }
        }
        plans
    }

    fn plan_for(&self, Stop { row, turn, merit }: Stop, like: &State) -> Plan {
        let mut stop = like.clone();
        let note = self.pool.get(row as usize, &mut stop);
        Plan { steps: note.origin.steps(|row| self.pool.note(row).origin), stop, turn, merit }
    }

    /// That fair play wins from a state at which a plan stops.
    pub fn log_odds(&mut self, game: &Game, state: &State) -> f32 {
        self.description.describe(game, state);
        self.plain_log_odds(game, state) + self.network.correction(&self.description)
    }

    /// What the network corrects.
    pub fn plain_log_odds(&self, game: &Game, state: &State) -> f32 {
        let stock = i32::from(game.pile(state, Place::STOCK).height);
        (game.score(state) + self.habits.offset + self.habits.offset_a_stock_card * stock) as f32
            / POINTS
    }

    #[inline]
    fn admit(&mut self, game: &Game, state: &State, note: Note, rules: &TurnRules) {
        let key = if rules.turns_to_play { game.search_key(state) } else { game.exact_key(state) };
        if !self.seen.insert(key) {
            return;
        }
        let mut priority = game.score(state);
        if rules.style == Style::Quick {
            priority -= self.habits.move_toll * note.moves;
            priority -= self.crowds.join(game, state, self.habits.crowding);
        }
        self.queue.push((priority, key.1 as u32, self.pool.len() as u32));
        self.pool.push(state, note);
    }
}

/// Once a win is likely, a further gain in the odds is worth fewer moves.
pub fn worth(log_odds: f32) -> f32 {
    let ahead = log_odds.max(0.0);
    log_odds.min(0.0) + ahead / (1.0 + ahead / 4.0)
}

/// About how many moves a step adds to a win. Every win takes the same cards home, so those are free.
fn moves_in(game: &Game, step: Step) -> i32 {
    match step.main_move() {
        Move { to: Place::HOME, .. } => 0,
        Move { count, .. } if game.rules.moves_through_spaces => 2 * i32::from(count) - 1,
        _ => 1,
    }
}

/// Which steps a search may take, and where it may stop.
struct TurnRules {
    goal: Goal,
    style: Style,
    to_do_at_start: u16,
    is_endless: bool,
    /// Whether the search goes on through draws and redeals, whose cards it knows.
    turns_stock: bool,
    /// Whether it does so only to play a card.
    turns_to_play: bool,
}

impl TurnRules {
    fn new(game: &Game, start: &State, goal: Goal, style: Style) -> Self {
        let is_endless = start.head.redeals == Redeals::NO_LIMIT;
        let turns_stock = match goal {
            Goal::Stop => is_endless && game.knows_stock(start),
            Goal::Gain => false,
            Goal::Win { .. } => true,
        };
        let turns_to_play = is_endless
            && turns_stock
            && style == Style::Quick
            && game.rules.shortcuts.turns_to_play;
        Self {
            goal,
            style,
            to_do_at_start: game.to_do(start),
            is_endless,
            turns_stock,
            turns_to_play,
        }
    }

    /// Lists the steps from a state. If a plan may stop there, it returns the turn of the stock that
    /// would follow, and a bonus for a sort of stop that is preferred.
    #[inline]
    fn list_steps(
        &self,
        game: &mut Game,
        state: &State,
        shows_a_card: bool,
        steps: &mut Vec<Step>,
    ) -> Option<(Option<Move>, f32)> {
        steps.clear();
        if shows_a_card {
            return Some((None, if self.is_endless { 2.0 * PREFERRED } else { 0.0 }));
        }
        if let Some(safe) = game.lowest_safe_move(state) {
            steps.push(Step::Move(safe));
            return None;
        }
        let (mut turn, scope) =
            (None, [Scope::Legal, Scope::WithSupermoves][usize::from(self.style == Style::Quick)]);
        game.each_move(state, scope, |each| match each.turns_stock() {
            true => turn = Some(each),
            false => steps.push(Step::Move(each)),
        });
        if self.turns_to_play {
            game.add_turns_and_plays(state, steps);
        } else if self.turns_stock {
            let is_barred =
                self.goal == Goal::Win { may_redeal: false } && turn == Some(Move::REDEAL);
            steps.extend(turn.filter(|_| !is_barred).map(Step::Move));
        }
        let has_gained = || game.to_do(state) < self.to_do_at_start;
        match (self.goal, turn) {
            (Goal::Win { .. }, _) => None,
            // Where the stock can be turned for ever, a card must be taken when one can be.
            _ if self.is_endless && has_gained() => Some((None, PREFERRED)),
            (Goal::Stop, Some(_)) if !self.turns_stock => Some((turn, 0.0)),
            _ => (game.pile(state, Place::STOCK).is_empty() && has_gained()).then_some((None, 0.0)),
        }
    }
}
