//! The 128-bit keys that tell states apart. docs/proofs.md says which states may share one.

use std::collections::{HashMap, HashSet};
use std::hash::{BuildHasherDefault, Hash, Hasher};
use std::ops::{Add, Sub};

use super::{Card, CardSet};
use crate::random::scramble;

/// A sum of random numbers, one for each fact about a state. As a sum, it ignores their order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Key(pub u64, pub u64);

pub enum Fact {
    /// A pile of this kind is empty.
    Empty(u32),
    /// The card lies in some run, above its lowest card.
    InRun(Card),
    /// The card comes up in this turn of a pass through the stock.
    InPass(usize, Card),
    /// The stock and the waste hold these cards between them.
    ToTurn(CardSet),
    /// A foundation of this lane has a card of this order.
    Home(usize, u8),
    RedealsLeft(u32),
    OnlyTheWasteMoves,
}

impl Key {
    pub fn of(fact: Fact) -> Self {
        let (sort, number) = match fact {
            Fact::Empty(kind) => (1, u64::from(kind)),
            Fact::InRun(card) => (2, card.index() as u64),
            Fact::InPass(turn, card) => (3, (64 * turn + card.index()) as u64),
            Fact::Home(lane, order) => (4, 16 * lane as u64 + u64::from(order)),
            Fact::RedealsLeft(count) => (5, u64::from(count)),
            Fact::OnlyTheWasteMoves => (6, 0),
            Fact::ToTurn(cards) => (7, cards.bits()),
        };
        let seed = sort << 56 | number << 1;
        Self(scramble(seed), scramble(seed + 1))
    }

    /// A key that no other pair of a word and a set has, even without its lowest byte.
    pub fn exactly(word: u64, cards: CardSet) -> Self {
        Self(scramble(word ^ scramble(cards.bits())), cards.bits() << 8)
    }

    /// From the key of a pile, that of the pile with one more card.
    pub fn covered_by(self, card: Card, is_face_down: bool) -> Self {
        let mark = 2 * card.index() as u64 + u64::from(is_face_down) + 1;
        Self(scramble(self.0.wrapping_add(mark)), scramble(self.1.wrapping_add(mark)))
    }
}

impl Add for Key {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self(self.0.wrapping_add(other.0), self.1.wrapping_add(other.1))
    }
}

impl Sub for Key {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self(self.0.wrapping_sub(other.0), self.1.wrapping_sub(other.1))
    }
}

impl Hash for Key {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_u64(self.0);
    }
}

/// A key is random already, so it serves as its own hash.
#[derive(Default)]
pub struct Unhashed(u64);

impl Hasher for Unhashed {
    fn write_u64(&mut self, word: u64) {
        self.0 = word;
    }

    fn write(&mut self, _: &[u8]) {
        unreachable!("only keys are hashed")
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

pub type KeySet = HashSet<Key, BuildHasherDefault<Unhashed>>;
pub type KeyMap<T> = HashMap<Key, T, BuildHasherDefault<Unhashed>>;
