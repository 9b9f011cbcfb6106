//! Piles, each stored once.
//!
//! A pile is one card on the pile beneath it. Each distinct pile is made once, with its key, its
//! score and whatever else a search asks of it. So a state is only a number for each place.

use std::ops::Index;

use super::{Bag, Card, CardSet, Fact, Key, RANKS, Rules};
use crate::score::Scoring;

/// The first piles are the empty ones, one for each kind.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PileId(u32);

impl PileId {
    /// Ends a list of piles. Pile 0 is empty, so it lies on no other.
    const NONE: Self = Self(0);

    pub fn empty(kind: u8) -> Self {
        Self(kind.into())
    }

    pub fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone)]
pub struct Pile {
    pub key: Key,
    pub cards: Bag<2>,
    /// What may be laid on it.
    pub takes: CardSet,
    /// The pile without its top card.
    pub under: PileId,
    /// The pile without its run.
    pub rooted: PileId,
    // The piles that have been made by adding a card to this one, as a linked list.
    first_child: PileId,
    sibling: PileId,
    pub score: i32,
    pub height: u16,
    /// How many face-up cards are in sequence at the top.
    pub run: u16,
    /// How many cards lie on a lower one of their lane.
    pub buried: u16,
    /// The lowest order in each lane.
    pub lowest: [u8; 4],
    pub face_down: u16,
    pub top: Card,
    /// The lowest card of the run.
    pub foot: Card,
    pub kind: u8,
}

impl Pile {
    pub fn is_empty(&self) -> bool {
        self.height == 0
    }

    pub fn is_face_down(&self) -> bool {
        self.run == 0 && self.height > 0
    }

    /// Whether some card lies out of sequence.
    pub fn has_break(&self) -> bool {
        self.run < self.height
    }
}

pub struct Piles {
    all: Vec<Pile>,
    /// For each kind, its face-up piles of one card. As a list they would be slow to look through.
    lone_cards: Vec<[PileId; 64]>,
    /// Whether the key ignores which run a card lies in.
    merges_runs: bool,
}

impl Piles {
    pub fn new(rules: &Rules, merges_runs: bool) -> Self {
        let empty_pile = |(index, kind): (u8, &super::Kind)| Pile {
            key: Key::of(Fact::Empty(index.into())),
            cards: Bag::EMPTY,
            takes: kind.space_takes,
            under: PileId::empty(index),
            rooted: PileId::empty(index),
            first_child: PileId::NONE,
            sibling: PileId::NONE,
            score: 0,
            height: 0,
            run: 0,
            buried: 0,
            lowest: [RANKS; 4],
            face_down: 0,
            top: Card::NONE,
            foot: Card::NONE,
            kind: index,
        };
        Self {
            all: (0..).zip(&rules.kinds).map(empty_pile).collect(),
            lone_cards: vec![[PileId::NONE; 64]; rules.kinds.len()],
            merges_runs,
        }
    }

    /// Forgets all but the empty piles.
    pub fn clear(&mut self) {
        self.all.truncate(self.lone_cards.len());
        self.all.iter_mut().for_each(|pile| pile.first_child = PileId::NONE);
        self.lone_cards.fill([PileId::NONE; 64]);
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.all[..])
    }

    /// The pile without its top cards.
    pub fn beneath(&self, pile: PileId, count: u16) -> PileId {
        (0..count).fold(pile, |pile, _| self[pile].under)
    }

    /// The pile, then the pile without its top card, and so on while a card is left.
    pub fn downward(&self, pile: PileId) -> impl Iterator<Item = &Pile> {
        std::iter::successors(Some(&self[pile]), |pile| Some(&self[pile.under]))
            .take_while(|pile| !pile.is_empty())
    }

    /// From the bottom up.
    pub fn cards(&self, pile: PileId) -> Vec<Card> {
        let mut cards: Vec<Card> = self.downward(pile).map(|pile| pile.top).collect();
        cards.reverse();
        cards
    }

    /// The pile with one more card, if it has been made.
    #[inline]
    pub(super) fn find(&self, under: PileId, card: Card) -> Option<PileId> {
        if let Some(lone_cards) = self.lone_cards.get(under.index()) {
            return Some(lone_cards[card.index()]).filter(|&pile| pile != PileId::NONE);
        }
        let mut child = self[under].first_child;
        while child != PileId::NONE {
            if self[child].top == card {
                return Some(child);
            }
            child = self[child].sibling;
        }
        None
    }

    /// Makes the pile with one more card. No move lays a card face down, so `find` is not told of
    /// such a pile.
    #[inline(never)]
    pub(super) fn make(
        &mut self,
        rules: &Rules,
        scoring: &Scoring,
        under: PileId,
        card: Card,
        is_face_down: bool,
    ) -> PileId {
        let id = PileId(self.all.len() as u32);
        let below = &self[under];
        let builds = below.run > 0 && below.takes.contains(card);
        let (lane, order) =
            (rules.lane_of(card), if card == Card::UNKNOWN { RANKS } else { card.order() });
        let mut pile = Pile {
            key: match builds && self.merges_runs {
                true => below.key + Key::of(Fact::InRun(card)),
                false => below.key.covered_by(card, is_face_down),
            },
            cards: below.cards.with(CardSet::of(card) & CardSet::PACK),
            takes: rules.kinds[usize::from(below.kind)].takes[card],
            under,
            rooted: if builds { below.rooted } else { under },
            first_child: PileId::NONE,
            sibling: below.first_child,
            score: below.score,
            height: below.height + 1,
            run: if builds { below.run + 1 } else { u16::from(!is_face_down) },
            buried: below.buried + u16::from(below.lowest[lane] < order),
            lowest: below.lowest,
            face_down: below.face_down + u16::from(is_face_down),
            top: card,
            foot: if builds { below.foot } else { card },
            kind: below.kind,
        };
        pile.lowest[lane] = order.min(below.lowest[lane]);
        pile.score += scoring.of_top_card(rules, &pile, below);
        self.all.push(pile);
        match self.lone_cards.get_mut(under.index()) {
            _ if is_face_down => {}
            Some(lone_cards) => lone_cards[card.index()] = id,
            None => self.all[under.index()].first_child = id,
        }
        id
    }
}

impl Index<PileId> for Piles {
    type Output = Pile;
    fn index(&self, pile: PileId) -> &Pile {
        &self.all[pile.index()]
    }
}
