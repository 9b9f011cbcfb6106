//! One *moment* of the waste test: a card is played from the waste, and all must fit in the piles.
//!
//! A *rooted* card is one that lies, at the start, at or under a break in its pile. At the moment,
//! each pile still has its rooted cards up to one of its breaks, the *foot*, or has none. All other
//! cards in reach are home, or in runs. The reserve counts as one more pile, which has a break at
//! every card, takes no card, and uses up no place on the tableau.

use std::ops::Range;

use crate::game::{Bag, ByCard, Card, CardSet, Game, Place, State};

pub const MOST_DECKS: usize = 3;

pub struct Rooted {
    pub card: Card,
    pub is_break: bool,
    pub is_on_tableau: bool,
    /// This card and those beneath it.
    pub kept: Bag<MOST_DECKS>,
}

/// An index into `Moment::rooted`, or none if the pile has kept nothing.
pub type Foot = Option<usize>;

pub struct Moment {
    pub decks: u8,
    pub piles_in_tableau: i32,
    /// The cards that can lie on the next higher of their suit. After the last comes the first.
    pub can_be_built: CardSet,
    /// Pile by pile, from the bottom up.
    pub rooted: Vec<Rooted>,
    /// Each pile's part of `rooted`.
    pub piles: Vec<Range<usize>>,
    /// For each card, where its rooted copies are.
    pub copies: Vec<Vec<usize>>,
    /// For each card, its copies in the waste and the stock.
    pub away: ByCard<u8>,
    /// The card that is played.
    pub landing: Card,
    /// Each pile's foot in the last layout, which is a good first guess at the next.
    pub feet: Vec<Foot>,
    /// In nodes.
    pub work: u64,
}

impl Moment {
    pub fn new(game: &Game, start: &State) -> Self {
        let (mut rooted, mut piles, mut copies) = (Vec::new(), Vec::new(), vec![Vec::new(); 52]);
        let reserve = Some(Place::RESERVE).filter(|&place| !game.pile(start, place).is_empty());
        for place in game.rules.tableau().chain(reserve) {
            let (cards, is_on_tableau) = (game.piles.cards(start[place]), place != Place::RESERVE);
            let takes = &game.rules.kinds[usize::from(game.pile(start, place).kind)].takes;
            let is_break = |depth: usize| {
                !is_on_tableau || (depth > 0 && !takes[cards[depth - 1]].contains(cards[depth]))
            };
            let count = (0..cards.len()).rfind(|&depth| is_break(depth)).map_or(0, |last| last + 1);
            let (first, mut kept) = (rooted.len(), Bag::EMPTY);
            for (depth, &card) in cards[..count].iter().enumerate() {
                kept = kept.with(CardSet::of(card));
                copies[card.index()].push(rooted.len());
                rooted.push(Rooted { card, is_break: is_break(depth), is_on_tableau, kept });
            }
            piles.push(first..rooted.len());
        }
        let (decks, feet) = (game.rules.decks as u8, vec![None; piles.len()]);
        Self {
            decks,
            piles_in_tableau: game.rules.piles_in_tableau(),
            can_be_built: CardSet::PACK
                .iter()
                .filter(|&card| !game.rules.rests_on[card].is_empty())
                .collect(),
            rooted,
            piles,
            copies,
            away: ByCard::filled(0),
            landing: Card::NONE,
            feet,
            work: 0,
        }
    }

    /// The cards that are out of reach, with the one that is played first.
    pub fn set(&mut self, mut away: impl Iterator<Item = Card>) {
        self.landing = away.next().expect("the waste has a card");
        self.away = ByCard::filled(0);
        for card in away.chain([self.landing]) {
            self.away[card] += 1;
        }
    }

    /// A pile's breaks in turn from the bottom, and then none again.
    pub fn next_foot(&self, pile: usize, foot: Foot) -> Foot {
        let Range { start, end } = self.piles[pile];
        (foot.map_or(start, |foot| foot + 1)..end).find(|&index| self.rooted[index].is_break)
    }
}
