//! The rules, as tables to look things up in. Python's engine works them out.

use super::{ByCard, Card, CardSet, RANKS};
use crate::wire::{Read, Reader, message};

/// Where a pile is: the stock, the waste, the reserve, the tableau, and then the free cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place(pub u8);

impl Place {
    pub const STOCK: Self = Self(0);
    pub const WASTE: Self = Self(1);
    pub const RESERVE: Self = Self(2);
    pub const TABLEAU: Self = Self(3);
    /// The foundations, as a move's target.
    pub const HOME: Self = Self(255);
    const FOUNDATION_SHOWING: u8 = 128;

    /// As a move's source: a foundation that has this card on top.
    pub const fn foundation_showing(card: Card) -> Self {
        Self(Self::FOUNDATION_SHOWING + card.index() as u8)
    }

    /// For a move's source, the card that is taken back, if it is a foundation.
    pub fn card_shown(self) -> Option<Card> {
        self.0.checked_sub(Self::FOUNDATION_SHOWING).map(Card::from_index)
    }

    pub const fn index(self) -> usize {
        self.0 as usize
    }

    pub fn up_to(self, end: Self) -> impl Iterator<Item = Self> + Clone {
        (self.0..end.0).map(Self)
    }
}

impl Read for Place {
    fn read(words: &mut Reader) -> Self {
        Self(words.read())
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    Stock,
    Waste,
    Reserve,
    Tableau,
    FreeCell,
}

impl Read for Role {
    fn read(words: &mut Reader) -> Self {
        [Self::Stock, Self::Waste, Self::Reserve, Self::Tableau, Self::FreeCell][usize::read(words)]
    }
}

/// What may leave a pile at once.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Groups {
    Single,
    Run,
    WholePile,
}

impl Read for Groups {
    fn read(words: &mut Reader) -> Self {
        [Self::Single, Self::Run, Self::WholePile][usize::read(words)]
    }
}

message! {
    /// The rule of a pile. Piles of one kind have no order.
    pub struct Kind {
        pub role: Role,
        pub groups: Groups,
        pub space_takes: CardSet,
        /// What may be laid on each card.
        pub takes: ByCard<CardSet>,
    }
}

message! {
    /// What a search may leave out. `shortcuts.py` decides which hold; docs/proofs.md says why.
    #[derive(Clone, Copy)]
    pub struct Shortcuts {
        pub draws_come_last: bool,
        pub safe_cards: bool,
        pub safe_waste_card: bool,
        pub waste_test: bool,
        pub turns_to_play: bool,
        pub splits_to_go_home: bool,
        pub by_sets: bool,
        pub parks_to_use: bool,
    }
}

pub struct Rules {
    pub kinds: Vec<Kind>,
    /// For each place, an index into `kinds`.
    pub kind_at: Vec<u8>,
    /// The place after the tableau.
    pub free_cells: Place,
    /// The place after the last.
    pub end: Place,
    pub decks: usize,
    /// A *lane* is the foundations that take the same cards. There are four, or two by colour.
    pub lanes: usize,
    pub lane: ByCard<u8>,
    pub draw: u16,
    /// The stock's height at the deal, and at least 1.
    pub full_stock: u16,
    pub strict_draw: bool,
    pub reserve_fills_spaces: bool,
    pub take_back: bool,
    /// Whether a run can be moved card by card, through spaces and free cells, to any pile.
    pub moves_through_spaces: bool,
    pub spaces_take_any: bool,
    pub shortcuts: Shortcuts,
    /// What may lie on each card, on any kind of pile.
    pub carries: ByCard<CardSet>,
    /// What each card may lie on, on any kind of pile.
    pub rests_on: ByCard<CardSet>,
    /// By lane and height, the cards that a foundation takes next.
    pub wanted: [[CardSet; RANKS as usize + 1]; 4],
}

impl Rules {
    pub fn lane_of(&self, card: Card) -> usize {
        usize::from(self.lane[card]) % 4
    }

    /// The cards that can go home at no risk, and those that are home to stay, given the cards of
    /// which every copy is home and those that the shortest foundations want next.
    /// docs/proofs.md has the argument.
    pub fn settled(&self, all_home: CardSet, wanted: CardSet) -> CardSet {
        if !self.shortcuts.safe_cards {
            return CardSet::EMPTY;
        }
        let mut settled = if self.take_back { CardSet::EMPTY } else { all_home };
        loop {
            let in_reach = (all_home | wanted) - settled;
            let next = if self.take_back { in_reach & settled.wanted_next() } else { in_reach };
            let holds_nothing = |&card: &Card| {
                let is_lower = |upper: Card| upper.order() < card.order();
                (self.carries[card] - settled).is_empty()
                    && (self.carries[card] - all_home).iter().all(is_lower)
            };
            let more: CardSet = next.iter().filter(holds_nothing).collect();
            if more.is_empty() {
                return settled;
            }
            settled |= more;
        }
    }

    pub fn foundations_a_lane(&self) -> usize {
        4 * self.decks / self.lanes
    }

    pub fn tableau(&self) -> impl Iterator<Item = Place> + Clone + use<> {
        Place::TABLEAU.up_to(self.free_cells)
    }

    pub fn tableau_and_cells(&self) -> impl Iterator<Item = Place> + Clone + use<> {
        Place::TABLEAU.up_to(self.end)
    }

    pub fn places(&self) -> impl Iterator<Item = Place> + Clone + use<> {
        Place::STOCK.up_to(self.end)
    }

    pub fn piles_in_tableau(&self) -> i32 {
        i32::from(self.free_cells.0 - Place::TABLEAU.0)
    }
}

impl Read for Rules {
    fn read(words: &mut Reader) -> Self {
        let mut rules = Self {
            kinds: words.read(),
            kind_at: words.read(),
            free_cells: words.read(),
            end: words.read(),
            decks: words.read(),
            lanes: words.read(),
            lane: words.read(),
            draw: words.read(),
            full_stock: words.read(),
            strict_draw: words.read(),
            reserve_fills_spaces: words.read(),
            take_back: words.read(),
            moves_through_spaces: words.read(),
            spaces_take_any: words.read(),
            shortcuts: words.read(),
            carries: ByCard::filled(CardSet::EMPTY),
            rests_on: ByCard::filled(CardSet::EMPTY),
            wanted: Default::default(),
        };
        for card in CardSet::PACK.iter() {
            rules.wanted[rules.lane_of(card)][usize::from(card.order())].insert(card);
            for kind in &rules.kinds {
                rules.carries[card] |= kind.takes[card];
            }
            for upper in rules.carries[card].iter() {
                rules.rests_on[upper].insert(card);
            }
        }
        rules
    }
}
