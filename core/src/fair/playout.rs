//! A whole game, played as hints would play it: by plans, and by a search once nothing is hidden.
//!
//! The planner is never shown the real game. Each turn it gets a layout in which the unseen cards
//! fill the hidden places in an order that owes nothing to their real one.

use super::Planner;
use crate::game::{Card, Game, LaidPile, Layout, Move, Place, Problem, Redeals, Scope, State};
use crate::random::Random;
use crate::score::Scoring;
use crate::solve::{Job, Metered, Outcome, Search, Settings};
use crate::wire::{Writer, message};

const MOST_TURNS: u32 = 3_000;
const TASTES: f32 = 0.15;

message! {
    pub struct Terms {
        /// Each hidden card's place and height, and the card that really lies there.
        pub hidden: Vec<((Place, u16), Card)>,
        pub first_move: Option<Move>,
        pub plan_nodes: usize,
        pub search_nodes: u64,
        pub uses_network: bool,
        pub has_redeals: bool,
        /// A seed for slight tastes of the player's own, or 0.
        pub tastes: u64,
    }
}

pub struct Playout {
    problem: Problem,
    terms: Terms,
    real: Game,
    state: State,
    imagined: Game,
    planner: Planner,
    may_search: bool,
    left_at_last_redeal: usize,
    turns: u32,
    outcome: Option<Outcome>,
}

impl Playout {
    pub fn new(mut problem: Problem, terms: Terms) -> Self {
        for &((place, height), card) in &terms.hidden {
            problem.layout.piles[place.index()].cards[usize::from(height)] = card;
        }
        let (real, state) = Game::new(&problem);
        let mut imagined = Game::new(&problem).0;
        if terms.tastes > 0 {
            imagined.scoring =
                Scoring::with_noise(problem.weights, TASTES, &mut Random::new(terms.tastes));
        }
        let planner = Planner::new(terms.uses_network);
        let mut playout = Self {
            problem,
            terms,
            real,
            state,
            imagined,
            planner,
            may_search: true,
            left_at_last_redeal: usize::MAX,
            turns: 0,
            outcome: None,
        };
        if let Some(first) = playout.terms.first_move {
            playout.play(first);
        }
        playout
    }

    fn play(&mut self, played: Move) {
        if played == Move::REDEAL {
            let waste = self.real.pile(&self.state, Place::WASTE).height;
            let left = usize::from(self.real.home(&self.state).cards_out + waste)
                + self.terms.hidden.len();
            if left == self.left_at_last_redeal {
                self.outcome = Some(Outcome::GaveUp); // a whole pass has gained nothing
            }
            (self.left_at_last_redeal, self.may_search) = (left, true);
        }
        self.real.play(&mut self.state, played);
        self.terms.hidden.retain(|&((place, height), _)| {
            let shown = u16::from(place != Place::STOCK);
            height + shown < self.real.pile(&self.state, place).height
        });
    }

    fn view(&self) -> Layout {
        let laid = |place| LaidPile {
            cards: self.real.piles.cards(self.state[place]),
            face_down: self
                .real
                .piles
                .downward(self.state[place])
                .filter(|p| p.is_face_down())
                .count(),
        };
        let mut piles: Vec<LaidPile> = self.real.rules.places().map(laid).collect();
        let mut unseen: Vec<Card> = self.terms.hidden.iter().map(|&(_, card)| card).collect();
        unseen.sort();
        Random::new(0).shuffle(&mut unseen);
        for (&((place, height), _), card) in self.terms.hidden.iter().zip(unseen) {
            let pile = &mut piles[place.index()];
            let is_face_down = usize::from(height) < pile.face_down;
            pile.cards[usize::from(height)] =
                if is_face_down && !self.hides_nothing() { Card::new(3, 12) } else { card };
        }
        let (rules, heights) = (&self.real.rules, self.real.home(&self.state).heights);
        let tops = (0..rules.lanes).flat_map(|lane| {
            let started = heights[lane].into_iter().filter(|&height| height > 0);
            started
                .filter_map(move |height| rules.wanted[lane][usize::from(height) - 1].iter().next())
        });
        let redeals = Some(self.state.head.redeals).filter(|&left| left != Redeals::NO_LIMIT);
        Layout { piles, foundation_tops: tops.collect(), redeals: redeals.map(|left| left.0) }
    }

    fn hides_nothing(&self) -> bool {
        self.terms.hidden.windows(2).all(|pair| pair[0].1 == pair[1].1)
    }
}

impl Job for Playout {
    fn step(&mut self) -> u64 {
        self.problem.layout = self.view();
        if self.may_search && self.hides_nothing() {
            self.may_search = false;
            let mut search =
                Metered::new(Search::new(self.problem.clone(), Settings::usual(1 << 28)));
            self.outcome = search.advance(self.terms.search_nodes);
            return search.nodes();
        }
        let start = self.imagined.lay_out(&self.problem.layout);
        let (steps, _) = self.planner.plan(
            &mut self.imagined,
            &start,
            self.terms.plan_nodes,
            self.terms.has_redeals,
        );
        let mut moves: Vec<Move> = steps.iter().map(|step| step.main_move()).collect();
        if moves.is_empty() {
            self.imagined.list_moves(&start, Scope::Legal, &mut moves);
            moves.retain(|each| each.turns_stock());
        }
        self.turns += 1;
        if moves.is_empty() || self.turns == MOST_TURNS {
            self.outcome = Some(Outcome::GaveUp);
        }
        moves.into_iter().for_each(|each| self.play(each));
        if self.real.is_won(&self.state) {
            self.outcome = Some(Outcome::Won);
        }
        self.terms.plan_nodes as u64
    }

    fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    fn report(&mut self, out: &mut Writer) {
        out.word(self.real.home(&self.state).cards_out);
    }
}
