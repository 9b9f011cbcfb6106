//! Cards, and sets of them.

use std::ops::{BitAnd, BitOr, BitOrAssign, Index, IndexMut, Sub};

use crate::wire::{Read, Reader};

pub const RANKS: u8 = 13;

/// `13 * suit + order`. The *order* counts ranks from the base, so foundations always start at 0.
/// Twins from different decks are one card.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Card(u8);

impl Card {
    /// The top of an empty pile. No set holds it.
    pub const NONE: Self = Self(63);
    /// A card that a fair player has not seen. It can go nowhere, and takes nothing.
    pub const UNKNOWN: Self = Self(62);

    pub const fn new(suit: u8, order: u8) -> Self {
        Self(RANKS * suit + order)
    }

    pub const fn from_index(index: u8) -> Self {
        Self(index)
    }

    pub const fn suit(self) -> usize {
        (self.0 / RANKS) as usize
    }

    pub const fn order(self) -> u8 {
        self.0 % RANKS
    }

    pub const fn index(self) -> usize {
        self.0 as usize % 64
    }
}

impl Read for Card {
    fn read(words: &mut Reader) -> Self {
        Self(words.read())
    }
}

/// A bit for each card.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct CardSet(u64);

impl CardSet {
    pub const EMPTY: Self = Self(0);
    pub const PACK: Self = Self((1 << 52) - 1);
    const ACES: Self = Self(1 | 1 << 13 | 1 << 26 | 1 << 39);
    const KINGS: Self = Self(Self::ACES.0 << 12);

    pub const fn of(card: Card) -> Self {
        Self(1 << card.index())
    }

    pub const fn contains(self, card: Card) -> bool {
        self.0 >> card.index() & 1 == 1
    }

    pub const fn bits(self) -> u64 {
        self.0
    }

    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub const fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    pub const fn len(self) -> i32 {
        self.0.count_ones() as i32
    }

    pub fn insert(&mut self, card: Card) {
        *self |= Self::of(card);
    }

    /// The next higher card of each one's suit. A king has none.
    pub const fn above(self) -> Self {
        Self((self.0 & !Self::KINGS.0) << 1)
    }

    /// The next lower card of each one's suit. An ace has none.
    pub const fn below(self) -> Self {
        Self((self.0 & !Self::ACES.0) >> 1)
    }

    /// Likewise, with the king below the ace.
    pub const fn below_wrapping(self) -> Self {
        Self(self.below().0 | (self.0 & Self::ACES.0) << 12)
    }

    /// The cards of each suit from its ace up to its first gap: of A 2 3 5, they are A 2 3.
    ///
    /// Adding 1 at the ace carries up to that gap, and flips just those bits. Kings are taken out
    /// of the sum, so that no carry runs on into the next suit.
    pub const fn unbroken_from_ace(self) -> Self {
        let low = self.0 & !Self::KINGS.0;
        Self(self.0 & ((low + Self::ACES.0) ^ low))
    }

    /// What foundations that hold these cards, one foundation a suit, take next.
    pub const fn wanted_next(self) -> Self {
        Self((self.above().0 | Self::ACES.0) & !self.0)
    }

    pub fn iter(self) -> impl Iterator<Item = Card> {
        let mut bits = self.0;
        std::iter::from_fn(move || {
            let lowest = (bits != 0).then(|| Card(bits.trailing_zeros() as u8));
            bits &= bits.wrapping_sub(1);
            lowest
        })
    }
}

impl Read for CardSet {
    fn read(words: &mut Reader) -> Self {
        Self(words.read())
    }
}

impl FromIterator<Card> for CardSet {
    fn from_iter<I: IntoIterator<Item = Card>>(cards: I) -> Self {
        cards.into_iter().fold(Self::EMPTY, |set, card| set | Self::of(card))
    }
}

impl BitOr for CardSet {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for CardSet {
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

impl BitAnd for CardSet {
    type Output = Self;
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Sub for CardSet {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

/// Cards that are counted up to `N` copies. Set 0 has those that are there at least once, set 1
/// those that are there at least twice, and so on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bag<const N: usize>(pub [CardSet; N]);

impl<const N: usize> Bag<N> {
    pub const EMPTY: Self = Self([CardSet::EMPTY; N]);

    /// With one more copy of each of these cards.
    pub fn with(mut self, cards: CardSet) -> Self {
        for copy in (1..N).rev() {
            self.0[copy] |= self.0[copy - 1] & cards;
        }
        self.0[0] |= cards;
        self
    }

    pub fn joined(self, other: Self) -> Self {
        other.0.into_iter().fold(self, Self::with)
    }

    pub const fn set(self) -> CardSet {
        self.0[0]
    }
}

/// A value for each card. With 64 entries, a look-up needs no bounds check.
#[derive(Clone, Debug)]
pub struct ByCard<T>([T; 64]);

impl<T: Copy> ByCard<T> {
    pub const fn filled(value: T) -> Self {
        Self([value; 64])
    }
}

impl<T: Read + Copy + Default> Read for ByCard<T> {
    fn read(words: &mut Reader) -> Self {
        let mut values = Self::filled(T::default());
        values.0[..52].fill_with(|| words.read());
        values
    }
}

impl<T> Index<Card> for ByCard<T> {
    type Output = T;
    fn index(&self, card: Card) -> &T {
        &self.0[card.index()]
    }
}

impl<T> IndexMut<Card> for ByCard<T> {
    fn index_mut(&mut self, card: Card) -> &mut T {
        &mut self.0[card.index()]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn suit(suit: u8, orders: impl IntoIterator<Item = u8>) -> CardSet {
        orders.into_iter().map(|order| Card::new(suit, order)).collect()
    }

    #[test]
    fn a_suit_is_unbroken_up_to_its_first_gap() {
        let cards = suit(0, [0, 1, 2, 4]) | suit(1, 0..13) | suit(2, 1..13);
        let home = suit(0, 0..3) | suit(1, 0..13);
        assert_eq!(cards.unbroken_from_ace(), home);
        assert_eq!(home.wanted_next(), suit(0, [3]) | suit(2, [0]) | suit(3, [0]));
    }

    #[test]
    fn neighbours_stay_in_their_suit() {
        assert_eq!(suit(1, [0, 12]).above(), suit(1, [1]));
        assert_eq!(suit(1, [0, 12]).below(), suit(1, [11]));
    }

    #[test]
    fn joined_bags_add_up_their_copies() {
        let first = Bag::<3>::EMPTY.with(suit(0, [1, 2])).with(suit(0, [2]));
        let second = Bag::EMPTY.with(suit(0, [1, 2, 3]));
        assert_eq!(first.joined(second), Bag([suit(0, [1, 2, 3]), suit(0, [1, 2]), suit(0, [2])]));
    }
}
