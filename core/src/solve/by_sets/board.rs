//! A position as a few sets of cards.
//!
//! Where runs are split only to send a card home, it does not matter which *loose* card lies on
//! which. All that counts is, for each *sort* of cards that can lie on the same ones, how many
//! places the sort has to spare. A sort with too few places has the rest of its cards in spaces.

use std::rc::Rc;

use crate::game::{ByCard, Card, CardSet, Game, HomeId, Homes, Key, Place, Rules, State};

/// A card goes home, or is laid on the tableau.
#[derive(Clone, Copy)]
pub struct Play {
    pub card: Card,
    pub goes_home: bool,
}

/// The cards that can go home, and those that can be laid on the tableau.
#[derive(Clone, Copy, Default)]
pub struct Plays {
    pub home: CardSet,
    pub laid: CardSet,
}

impl Plays {
    pub fn iter(self) -> impl Iterator<Item = Play> {
        let play = |goes_home| move |card| Play { card, goes_home };
        self.home.iter().map(play(true)).chain(self.laid.iter().map(play(false)))
    }

    pub fn within(self, cards: CardSet) -> Self {
        Self { home: self.home & cards, laid: self.laid & cards }
    }
}

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Board {
    /// The cards that still lie where they did at the start. Each step takes at least one away.
    pub unmoved: CardSet,
    /// The cards of each pile's top run.
    pub loose: CardSet,
    pub home: CardSet,
    pub home_id: HomeId,
    /// The cards whose sort has a place to spare.
    placeable: CardSet,
    /// The cards on which there is such a place, so that they can be uncovered.
    bare: CardSet,
    pub spaces: i8,
    pub reserve: u8,
    /// The height of the waste, or 0 if the draws fall as they would in a fresh pass.
    turned: u8,
}

impl Board {
    pub fn key(&self) -> Key {
        let heights = u64::from(self.turned) << 52 | u64::from(self.reserve) << 58;
        Key::exactly(self.unmoved.bits() | heights, self.home)
    }

    /// The lowest cards of the top runs, where they have not yet moved.
    pub fn feet(&self) -> CardSet {
        self.loose & self.unmoved
    }
}

/// What stays the same throughout a search.
pub struct Setting {
    pub rules: Rc<Rules>,
    pub homes: Homes,
    /// The stock and the waste, in the order of a pass.
    pass: Vec<Card>,
    pub in_pass: CardSet,
    earlier_in_pass: ByCard<CardSet>,
    /// From the bottom up.
    pub reserve: Vec<Card>,
    /// For a foot, the run that its leaving uncovers, and that run's own foot.
    pub beneath: ByCard<(CardSet, Card)>,
    /// The cards that have nothing beneath them when they are feet.
    pub on_the_floor: CardSet,
    pub sort: ByCard<CardSet>,
    pub space_takes: CardSet,
    /// The cards on which nothing can lie.
    pub always_bare: CardSet,
    /// The cards that can be uncovered by moving what lies on them to a space.
    pub bared_by_a_space: CardSet,
}

impl Setting {
    /// With the board for the state.
    pub fn new(game: &Game, start: &State) -> (Self, Board) {
        let rules = game.rules.clone();
        let such_that =
            |test: &dyn Fn(Card) -> bool| CardSet::PACK.iter().filter(|&c| test(c)).collect();
        let space_takes =
            rules.kinds[usize::from(rules.kind_at[Place::TABLEAU.index()])].space_takes;
        let mut pass: Vec<(usize, Card)> = game.pass(start).collect();
        pass.sort();
        let reserve = game.piles.cards(start[Place::RESERVE]);
        let mut setting = Self {
            homes: game.homes.clone(),
            pass: pass.iter().map(|&(_, card)| card).collect(),
            in_pass: CardSet::EMPTY,
            earlier_in_pass: ByCard::filled(CardSet::EMPTY),
            beneath: ByCard::filled((CardSet::EMPTY, Card::NONE)),
            on_the_floor: reserve.iter().copied().collect(),
            reserve,
            sort: ByCard::filled(CardSet::EMPTY),
            space_takes,
            always_bare: such_that(&|card| rules.carries[card].is_empty()),
            bared_by_a_space: such_that(&|card| rules.carries[card].meets(space_takes)),
            rules: rules.clone(),
        };
        for card in CardSet::PACK.iter() {
            setting.sort[card] = such_that(&|other| rules.rests_on[other] == rules.rests_on[card]);
        }
        for (_, card) in pass {
            setting.earlier_in_pass[card] = setting.in_pass;
            setting.in_pass.insert(card);
        }
        let board = setting.lay_out(game, start);
        (setting, board)
    }

    fn lay_out(&mut self, game: &Game, start: &State) -> Board {
        let cards_at = |place| game.pile(start, place).cards.set();
        let out = self.rules.places().fold(CardSet::EMPTY, |out, place| out | cards_at(place));
        let mut board = Board {
            unmoved: out,
            home: CardSet::PACK - out,
            home_id: start.head.home,
            reserve: self.reserve.len() as u8,
            ..Board::default()
        };
        self.turn_to(&mut board, game.pile(start, Place::WASTE).height.into());
        for place in self.rules.tableau() {
            let (mut pile, mut upper_foot) = (game.pile(start, place), None);
            board.spaces += i8::from(pile.is_empty());
            while !pile.is_empty() {
                let under = &game.piles[pile.rooted];
                let run = (pile.cards.set() - under.cards.set(), pile.foot);
                match upper_foot.replace(pile.foot) {
                    Some(foot) => self.beneath[foot] = run,
                    None => self.uncover(&mut board, run),
                }
                pile = under;
            }
            self.on_the_floor |= upper_foot.into_iter().collect();
        }
        self.free_the_floor(&mut board);
        board
    }

    /// The cards that turning the stock can bring to the top of the waste.
    #[inline]
    pub fn turned_up(&self, board: &Board) -> CardSet {
        let draw = self.rules.draw as u8;
        if draw == 1 {
            return board.unmoved & self.in_pass;
        }
        let (mut cards, mut last) = (CardSet::EMPTY, CardSet::EMPTY);
        let (mut in_this_pass, mut in_the_next) = (board.turned, draw);
        let mut height = 0;
        for &card in self.pass.iter().filter(|&&card| board.unmoved.contains(card)) {
            (last, height) = (CardSet::of(card), height + 1);
            for due in [&mut in_this_pass, &mut in_the_next] {
                if *due == height {
                    *due += draw;
                    cards |= last;
                }
            }
        }
        cards | last
    }

    /// All that can be played, given the cards that the stock can turn up.
    #[inline]
    pub fn plays(&self, board: &Board, turned_up: CardSet) -> Plays {
        let (home, has_a_space) = (&self.homes[board.home_id], board.spaces > 0);
        let with_a_space = |cards: CardSet| if has_a_space { cards } else { CardSet::EMPTY };
        let bare = board.bare | self.always_bare | with_a_space(self.bared_by_a_space);
        let off_the_table = turned_up | self.top_of_reserve(board);
        Plays {
            home: home.wanted & (board.loose & bare | off_the_table),
            laid: (board.placeable | with_a_space(self.space_takes))
                & (board.feet() | off_the_table | (home.tops - home.settled)),
        }
    }

    /// Whether a card may need a space for want of a place, which makes the order of plays matter.
    pub fn may_use_spaces(&self, board: &Board) -> bool {
        !self.bared_by_a_space.is_empty() && !self.fills_spaces(board)
    }

    #[inline]
    pub fn play(&mut self, board: &mut Board, Play { card, goes_home }: Play) {
        let (this, was_foot) = (CardSet::of(card), board.feet().contains(card));
        if board.home.contains(card) {
            board.home_id = self.homes.without(&self.rules, board.home_id, card);
            board.home = board.home - this;
        } else if board.loose.contains(card) {
            self.lift(board, card);
        } else if self.in_pass.contains(card) {
            board.unmoved = board.unmoved - this;
            self.turn_to(board, (board.unmoved & self.earlier_in_pass[card]).len());
        } else {
            board.reserve -= 1;
        }
        board.unmoved = board.unmoved - this;
        if goes_home {
            board.home_id = self.homes.with(&self.rules, board.home_id, card);
            board.home |= this;
        } else {
            self.lay(board, card);
        }
        if was_foot {
            self.fill_the_gap(board, card);
        }
        self.free_the_floor(board);
    }

    /// A card that can go home at no risk.
    #[inline]
    pub fn safe_play(&self, board: &Board) -> Option<Play> {
        let mut safe = self.homes[board.home_id].safe;
        if safe.is_empty() {
            return None;
        }
        let is_waste_safe = self.rules.shortcuts.safe_waste_card;
        let turned_up = if is_waste_safe { board.unmoved & self.in_pass } else { CardSet::EMPTY };
        safe = safe & self.plays(board, turned_up).home;
        Some(Play { card: safe.iter().next()?, goes_home: true })
    }

    fn top_of_reserve(&self, board: &Board) -> CardSet {
        self.reserve[..board.reserve.into()].last().copied().into_iter().collect()
    }

    fn fills_spaces(&self, board: &Board) -> bool {
        self.rules.reserve_fills_spaces && board.reserve > 0
    }

    fn turn_to(&self, board: &mut Board, height: i32) {
        let is_fresh = height % i32::from(self.rules.draw) == 0
            || height == (board.unmoved & self.in_pass).len();
        board.turned = if is_fresh { 0 } else { height as u8 };
    }

    /// After a foot has left.
    fn fill_the_gap(&self, board: &mut Board, foot: Card) {
        if !self.on_the_floor.contains(foot) {
            self.uncover(board, self.beneath[foot]);
        } else if self.fills_spaces(board) {
            board.reserve -= 1;
            self.lay(board, self.reserve[usize::from(board.reserve)]);
        } else {
            board.spaces += 1;
        }
    }

    fn uncover(&self, board: &mut Board, (run, foot): (CardSet, Card)) {
        board.unmoved = board.unmoved - (run - CardSet::of(foot));
        run.iter().for_each(|card| self.lay(board, card));
    }

    /// A foot in a space that would take it again is no different from a card that has moved there.
    #[inline]
    fn free_the_floor(&self, board: &mut Board) {
        let feet = board.feet() & self.on_the_floor & self.space_takes;
        for foot in feet.iter().filter(|_| !self.fills_spaces(board)).collect::<CardSet>().iter() {
            self.lift(board, foot);
            board.unmoved = board.unmoved - CardSet::of(foot);
            board.spaces += 1;
            self.lay(board, foot);
        }
    }

    #[inline]
    fn lay(&self, board: &mut Board, card: Card) {
        self.count(board, card, 1);
        board.loose.insert(card);
    }

    #[inline]
    fn lift(&self, board: &mut Board, card: Card) {
        self.count(board, card, -1);
        board.loose = board.loose - CardSet::of(card);
    }

    /// A loose card gives a place to the sort that it carries. Unless it is a foot, it takes one too.
    #[inline]
    fn count(&self, board: &mut Board, card: Card, change: i32) {
        if let Some(upper) = self.rules.carries[card].iter().next() {
            self.add_places(board, upper, change);
        }
        if !board.unmoved.contains(card) {
            self.add_places(board, card, -change);
        }
    }

    #[inline]
    fn add_places(&self, board: &mut Board, card: Card, change: i32) {
        let (sort, holders) = (self.sort[card], self.rules.rests_on[card]);
        let before = (board.loose & holders).len() - (board.loose & (sort - board.unmoved)).len();
        let spare = before + change;
        board.spaces += (spare.min(0) - before.min(0)) as i8;
        (board.placeable, board.bare) = match spare > 0 {
            true => (board.placeable | sort, board.bare | holders),
            false => (board.placeable - sort, board.bare - holders),
        };
    }
}
