//! What a player has seen of a game, as bytes. `devils_widget/gym/encoding.py` says what they mean.

use crate::game::{Game, PileId, Piles, Place, State};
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
            let before = self.shown[place.index()].replace(state[place]);
            if before == Some(state[place]) {
                continue;
            }
            let (pile, bytes) = (game.pile(state, place), &mut self.bytes[ends[0]..ends[1]]);
            let seen = match place {
                Place::STOCK if !self.knows_stock => 0,
                Place::RESERVE => 1,
                _ => pile.height - pile.face_down,
            };
            let height = usize::from(pile.height);
            // Walking down a long pile is slow, so the cards that stay in it are only shifted.
            let (was, stay) = before.map_or((bytes.len(), 0), |before| {
                let stay = shared_cards(&game.piles, before, state[place]);
                (game.piles[before].height.into(), stay.min(height.saturating_sub(1)))
            });
            bytes.copy_within(was - stay..was, height - stay);
            bytes[height..was.max(height)].fill(0);
            let top_first = (0..).zip(game.piles.downward(state[place]));
            for (byte, (depth, at)) in bytes[..height - stay].iter_mut().zip(top_first) {
                *byte = if depth < seen { 1 + at.top.index() as u8 } else { HIDDEN };
            }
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

/// The height of the tallest pile that both are built on.
fn shared_cards(piles: &Piles, mut one: PileId, mut other: PileId) -> usize {
    while one != other {
        let taller = if piles[one].height > piles[other].height { &mut one } else { &mut other };
        *taller = piles[*taller].under;
    }
    piles[one].height.into()
}
