//! The game as a search plays it: cards, piles, states and moves.

mod card;
mod foundations;
mod key;
mod moves;
mod pile;
mod rules;
mod state;
mod steps;

use std::rc::Rc;

pub use card::{Bag, ByCard, Card, CardSet, RANKS};
pub use foundations::{Home, HomeId, Homes};
pub use key::{Fact, Key, KeyMap, KeySet};
pub use moves::{Move, Scope};
pub use pile::{Pile, PileId, Piles};
pub use rules::{Groups, Kind, Place, Role, Rules};
pub use state::{Head, LaidPile, Layout, Redeals, State, States};
pub use steps::Step;

use crate::score::{Scoring, Weights};
use crate::wire::{Read, Reader};

/// What Python asks about: a position, its rules, and the weights to judge states by.
#[derive(Clone)]
pub struct Problem {
    pub rules: Rc<Rules>,
    pub weights: Weights,
    pub layout: Layout,
}

impl Read for Problem {
    fn read(words: &mut Reader) -> Self {
        Self { rules: Rc::new(words.read()), weights: words.read(), layout: words.read() }
    }
}

/// The rules and the score, with the piles and foundations that have been met so far. A `State`
/// means something only to the game that made it.
pub struct Game {
    pub rules: Rc<Rules>,
    pub scoring: Scoring,
    pub piles: Piles,
    pub homes: Homes,
    /// The stock that was laid out, at each height.
    pub stocks: Vec<PileId>,
    /// What the unknown cards are.
    pub unseen: Bag<2>,
    /// Room for `moves.rs` and `steps.rs` to work in.
    lifted: Vec<Card>,
}

impl Game {
    /// A game for single moves. States have one key only if they have the same piles.
    pub fn new(problem: &Problem) -> (Self, State) {
        Self::start(problem, Scoring::new(problem.weights), false)
    }

    /// A game for `Step`s. States that its steps make alike have one `search_key`.
    pub fn for_steps(problem: &Problem, scoring: Scoring) -> (Self, State) {
        Self::start(problem, scoring, problem.rules.shortcuts.splits_to_go_home)
    }

    fn start(problem: &Problem, scoring: Scoring, merges_runs: bool) -> (Self, State) {
        let mut game = Self {
            rules: problem.rules.clone(),
            scoring,
            piles: Piles::new(&problem.rules, merges_runs),
            homes: Homes::default(),
            stocks: Vec::new(),
            unseen: Bag::EMPTY,
            lifted: Vec::new(),
        };
        let state = game.lay_out(&problem.layout);
        (game, state)
    }

    /// Starts again from a position. All earlier states become meaningless.
    pub fn lay_out(&mut self, layout: &Layout) -> State {
        self.piles.clear();
        self.unseen =
            layout.unseen.iter().fold(Bag::EMPTY, |bag, &card| bag.with(CardSet::of(card)));
        let head = Head {
            key: Key::default(),
            home: self.homes.with_tops(&self.rules, &layout.foundation_tops),
            redeals: layout.redeals.map_or(Redeals::NO_LIMIT, Redeals),
            just_turned: false,
        };
        let mut state = State::new(&self.rules, head);
        for (place, laid) in self.rules.places().zip(&layout.piles) {
            let mut pile = PileId::empty(self.rules.kind_at[place.index()]);
            for (depth, &card) in laid.cards.iter().enumerate() {
                pile = match depth < laid.face_down {
                    true => self.piles.make(&self.rules, &self.scoring, pile, card, true),
                    false => self.pushed(pile, card),
                };
            }
            state.put(place, pile);
            state.head.key = state.head.key + self.piles[pile].key;
        }
        let stock = state[Place::STOCK];
        self.stocks = vec![stock];
        self.stocks.extend(self.piles.downward(stock).map(|pile| pile.under));
        self.stocks.reverse();
        state
    }

    /// The state card by card. It does not say what any unknown cards are.
    pub fn layout(&self, state: &State) -> Layout {
        let laid = |place| LaidPile {
            cards: self.piles.cards(state[place]),
            face_down: self.pile(state, place).face_down.into(),
        };
        let lanes = self.home(state).heights.iter().zip(&self.rules.wanted);
        let tops = lanes.flat_map(|(heights, cards_at)| {
            let top = |&height: &u8| cards_at[usize::from(height.checked_sub(1)?)].iter().next();
            heights.iter().map_while(top)
        });
        let redeals = state.head.redeals;
        Layout {
            piles: self.rules.places().map(laid).collect(),
            foundation_tops: tops.collect(),
            redeals: (redeals != Redeals::NO_LIMIT).then_some(redeals.0),
            unseen: Vec::new(),
        }
    }

    #[inline]
    pub fn pile(&self, state: &State, place: Place) -> &Pile {
        &self.piles[state[place]]
    }

    #[inline]
    pub fn home(&self, state: &State) -> &Home {
        &self.homes[state.head.home]
    }

    pub fn is_won(&self, state: &State) -> bool {
        self.home(state).cards_out == 0
    }

    /// Draws an unknown card, which turns out to be this one.
    pub fn draw_as(&mut self, state: &mut State, card: Card) {
        let waste = self.pushed(state[Place::WASTE], card);
        self.set(state, Place::WASTE, waste);
        self.set(state, Place::STOCK, self.pile(state, Place::STOCK).under);
    }

    pub fn face_down(&self, state: &State) -> u16 {
        self.rules.tableau().map(|place| self.pile(state, place).face_down).sum()
    }

    /// It falls whenever a card is *gained*: sent home, turned up, or played from the waste or the
    /// reserve. No move raises it.
    pub fn to_do(&self, state: &State) -> u16 {
        let off_the_table = Place::STOCK.up_to(Place::TABLEAU).map(|p| self.pile(state, p).height);
        self.home(state).cards_out + off_the_table.sum::<u16>() + self.face_down(state)
    }

    pub fn knows_stock(&self, state: &State) -> bool {
        self.piles.downward(state[Place::STOCK]).all(|pile| pile.top != Card::UNKNOWN)
    }

    pub fn bytes(&self) -> usize {
        self.piles.bytes() + self.homes.bytes()
    }

    /// The pile with one more card, face up.
    #[inline]
    fn pushed(&mut self, under: PileId, card: Card) -> PileId {
        let known = self.piles.find(under, card);
        known.unwrap_or_else(|| self.piles.make(&self.rules, &self.scoring, under, card, false))
    }

    #[inline]
    fn set(&self, state: &mut State, place: Place, pile: PileId) {
        state.head.key = state.head.key - self.pile(state, place).key + self.piles[pile].key;
        state.put(place, pile);
    }
}
