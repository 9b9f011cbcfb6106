//! The waste test, which shows that a waste can never be dug out. docs/proofs.md has the argument.
//!
//! For each card of the waste, it finds the lowest stock at which there can be room to play it.

mod bound;
mod layout;
mod moment;

use bound::Prices;
use moment::Moment;

use crate::game::{Card, Game, PileId, Place, State};

pub struct WasteTest {
    moment: Moment,
    prices: Prices,
    /// At the start, from the bottom up.
    stock: Vec<Card>,
    /// For each waste that has been met: with fewer cards in the stock, it can never be dug out.
    lowest_stock: Vec<Option<u8>>,
}

impl WasteTest {
    /// For the lines from this state.
    pub fn if_it_holds(game: &Game, start: &State) -> Option<Self> {
        game.rules.shortcuts.waste_test.then(|| {
            let moment = Moment::new(game, start);
            let (prices, stock) = (Prices::new(&moment), game.piles.cards(start[Place::STOCK]));
            Self { moment, prices, stock, lowest_stock: Vec::new() }
        })
    }

    pub fn is_dead(&mut self, game: &Game, state: &State) -> bool {
        let stock = game.pile(state, Place::STOCK).height as u8;
        stock < self.lowest_stock(game, state[Place::WASTE], stock)
    }

    /// The nodes of work that it has done since it was last asked.
    pub fn take_work(&mut self) -> u64 {
        std::mem::take(&mut self.moment.work)
    }

    /// To play the top card of this waste with so many cards in the stock: the first number of
    /// piles, from those that there are, that is not proved to be too few.
    pub fn least_piles(&mut self, waste: &[Card], stock: usize) -> i32 {
        self.set_moment(waste.iter().rev().copied(), stock);
        let mut piles = self.moment.piles_in_tableau;
        while self.prices.lacks_room(&mut self.moment, piles) {
            piles += 1;
        }
        piles
    }

    /// Heights above `stock`, the present one, are not tried.
    fn lowest_stock(&mut self, game: &Game, waste: PileId, stock: u8) -> u8 {
        if game.piles[waste].is_empty() {
            return 0;
        }
        if let Some(&Some(known)) = self.lowest_stock.get(waste.index()) {
            return known;
        }
        let mut height = self.lowest_stock(game, game.piles[waste].under, stock);
        if height <= stock {
            self.set_moment(game.piles.downward(waste).map(|pile| pile.top), height.into());
        }
        let piles = self.moment.piles_in_tableau;
        while height <= stock && self.prices.lacks_room(&mut self.moment, piles) {
            if let Some(&card) = self.stock.get(usize::from(height)) {
                self.moment.away[card] += 1;
                self.prices.card_has_changed(card);
            }
            height += 1;
        }
        if self.lowest_stock.len() <= waste.index() {
            self.lowest_stock.resize(waste.index() + 1, None);
        }
        self.lowest_stock[waste.index()] = Some(height);
        height
    }

    fn set_moment(&mut self, waste_from_the_top: impl Iterator<Item = Card>, stock: usize) {
        self.moment.set(waste_from_the_top.chain(self.stock[..stock].iter().copied()));
        self.prices.all_has_changed();
    }
}
