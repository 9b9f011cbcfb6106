//! A position as a search holds it, and a compact list of many.

use std::ops::Index;

use super::{Card, HomeId, Key, PileId, Place, Rules};
use crate::wire::message;

/// Places are copied a block at a time. Every game in the catalogue needs only one.
const BLOCK: usize = 16;
const MOST_BLOCKS: usize = 3;
type Block = [PileId; BLOCK];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Redeals(pub u32);

impl Redeals {
    pub const NONE: Self = Self(0);
    pub const NO_LIMIT: Self = Self(u32::MAX);
}

/// All of a state but its piles.
#[derive(Clone, Copy)]
pub struct Head {
    /// The sum of the piles' keys. The foundations need none: they hold all the other cards.
    pub key: Key,
    pub home: HomeId,
    pub redeals: Redeals,
    /// Nothing has happened since a draw or a redeal.
    pub just_turned: bool,
}

#[derive(Clone)]
pub struct State {
    pub head: Head,
    blocks: [Block; MOST_BLOCKS],
    blocks_used: usize,
}

impl State {
    pub(super) fn new(rules: &Rules, head: Head) -> Self {
        let blocks_used = rules.end.index().div_ceil(BLOCK);
        Self { head, blocks: Default::default(), blocks_used }
    }

    /// Quicker than `clone`, for a state of the same game.
    #[inline]
    pub fn copy_from(&mut self, other: &Self) {
        self.load(other.head, &other.blocks[..other.blocks_used]);
    }

    pub fn has_piles_of(&self, other: &Self) -> bool {
        self.blocks == other.blocks
    }

    /// The caller keeps the key up to date.
    pub(super) fn put(&mut self, place: Place, pile: PileId) {
        self.blocks.as_flattened_mut()[place.index()] = pile;
    }

    #[inline]
    fn load(&mut self, head: Head, blocks: &[Block]) {
        self.head = head;
        self.blocks[0] = blocks[0];
        if blocks.len() > 1 {
            self.blocks[1..blocks.len()].copy_from_slice(&blocks[1..]);
        }
    }
}

impl Index<Place> for State {
    type Output = PileId;
    fn index(&self, place: Place) -> &PileId {
        &self.blocks.as_flattened()[place.index()]
    }
}

/// States of one game, each with a note.
pub struct States<Note> {
    heads: Vec<(Head, Note)>,
    blocks: Vec<Block>,
}

impl<Note> Default for States<Note> {
    fn default() -> Self {
        Self { heads: Vec::new(), blocks: Vec::new() }
    }
}

impl<Note: Copy> States<Note> {
    pub fn len(&self) -> usize {
        self.heads.len()
    }

    pub fn is_empty(&self) -> bool {
        self.heads.is_empty()
    }

    #[inline]
    pub fn push(&mut self, state: &State, note: Note) {
        self.heads.push((state.head, note));
        self.blocks.push(state.blocks[0]);
        if state.blocks_used > 1 {
            self.blocks.extend_from_slice(&state.blocks[1..state.blocks_used]);
        }
    }

    /// Copies a state out, and returns its note.
    #[inline]
    pub fn get(&self, index: usize, into: &mut State) -> Note {
        let (head, note) = self.heads[index];
        into.load(head, &self.blocks[index * into.blocks_used..][..into.blocks_used]);
        note
    }

    pub fn note(&self, index: usize) -> Note {
        self.heads[index].1
    }

    pub fn truncate(&mut self, len: usize) {
        if len < self.len() {
            self.blocks.truncate(self.blocks.len() / self.len() * len);
            self.heads.truncate(len);
        }
    }

    /// What it has taken, which it keeps when it is truncated.
    pub fn bytes(&self) -> usize {
        self.heads.capacity() * size_of::<(Head, Note)>()
            + self.blocks.capacity() * size_of::<Block>()
    }
}

message! {
    #[derive(Clone)]
    pub struct LaidPile {
        /// From the bottom up.
        pub cards: Vec<Card>,
        pub face_down: usize,
    }
}

message! {
    /// A position, card by card.
    #[derive(Clone)]
    pub struct Layout {
        /// One for each place.
        pub piles: Vec<LaidPile>,
        pub foundation_tops: Vec<Card>,
        pub redeals: Option<u32>,
        /// What the unknown cards are, in no order.
        pub unseen: Vec<Card>,
    }
}
