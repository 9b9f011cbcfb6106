//! What a player has seen of a game, as bytes. `devils_widget/gym/encoding.py` says what they mean.

use crate::game::{Game, PileId, Place, State};
use crate::wire::message;

const HIDDEN: u8 = 53;
const NO_LIMIT: u8 = 53;

message! {
    pub struct Shape {
        /// Where each place's cards begin, and then where the foundations do.
        pub starts: Vec<usize>,
        pub length: usize,
    }
}

impl Shape {
    pub fn words(&self) -> usize {
        self.length.div_ceil(8)
    }
}

pub struct Sight {
    pub knows_stock: bool,
    bytes: Vec<u8>,
    /// The pile that the bytes show at each place. A move leaves most of them as they were.
    shown: Vec<Option<PileId>>,
}

impl Sight {
    pub fn new(shape: &Shape) -> Self {
        let shown = vec![None; shape.starts.len() - 1];
        Self { knows_stock: false, bytes: vec![0; 8 * shape.words()], shown }
    }

    pub fn forget_piles(&mut self) {
        self.shown.fill(None);
    }

    /// Padded to whole words.
    pub fn of(&mut self, game: &Game, state: &State, shape: &Shape) -> &[u8] {
        for (place, ends) in game.rules.places().zip(shape.starts.windows(2)) {
            if self.shown[place.index()].replace(state[place]) == Some(state[place]) {
                continue;
            }
            let pile = game.pile(state, place);
            let seen = match place {
                Place::STOCK if !self.knows_stock => 0,
                Place::RESERVE => 1,
                _ => pile.height - pile.face_down,
            };
            let (cards, room) = self.bytes[ends[0]..ends[1]].split_at_mut(pile.height.into());
            room.fill(0);
            cards.fill(HIDDEN);
            let top_first = game.piles.downward(state[place]).take(seen.into());
            cards.iter_mut().zip(top_first).for_each(|(byte, at)| *byte = 1 + at.top.index() as u8);
        }
        let rest = &mut self.bytes[shape.starts[self.shown.len()]..shape.length];
        let (redeals, foundations) = rest.split_last_mut().expect("there is a byte for redeals");
        let lanes = foundations.chunks_mut(game.rules.foundations_a_lane());
        for (lane, heights) in lanes.zip(&game.home(state).heights) {
            lane.iter_mut().zip(heights).for_each(|(byte, &height)| *byte = height);
        }
        *redeals = state.head.redeals.0.min(NO_LIMIT.into()) as u8;
        &self.bytes
    }
}
