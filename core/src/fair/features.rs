//! What the network is told about a state.
//!
//! A *feature* is one fact, such as "a nine lies third from the top of the waste", as a number.
//! Facts about cards go on their suit's list, and never name the suit. Of the stock, only what is
//! in it counts, and never its order.

use crate::game::{ByCard, Card, CardSet, Game, Pile, Place, State};
use crate::score::piles_needed;

/// After a list for each suit come one that every suit hears too, and one for the whole table.
pub const EVERY_SUIT: usize = 4;
pub const WHOLE_TABLE: usize = 5;

#[derive(Clone, Copy)]
enum Family {
    RankInPile,
    WaitInPile,
    Run,
    RankInWaste,
    WaitInWaste,
    OrderInWaste,
    Twins,
    Neighbours,
    Context,
    Count,
}

/// Where each family's numbers begin, and where the last one's end.
const STARTS: [usize; 11] = [0, 832, 1600, 2112, 2944, 3136, 4160, 4745, 6770, 7538, 9586];
pub const FEATURES: usize = STARTS[10];

/// Roughly where a card is.
#[derive(Clone, Copy)]
enum Whereabouts {
    Home,
    InStock,
    HighInWaste,
    LowInWaste,
    OnTop,
    InRun,
    TopOnBreak,
    RunOnBreak,
    Buried,
}

pub struct Description {
    pub lists: [Vec<u16>; 6],
    twins: ByCard<[Whereabouts; 2]>,
}

/// From 0 to 7, in steps that grow.
fn roughly(count: usize) -> usize {
    count.min(4) + usize::from(count > 5) + usize::from(count > 8) + usize::from(count > 13)
}

/// From 0 to 11: how far the card is from going home, and whether its twin has gone.
fn wait(game: &Game, state: &State, card: Card) -> usize {
    let heights = &game.home(state).heights[card.suit()];
    let is_second = usize::from(card.order() < heights[0]);
    6 * is_second + usize::from((card.order() - heights[is_second]).min(5))
}

impl Description {
    pub fn new() -> Self {
        Self { lists: Default::default(), twins: ByCard::filled([Whereabouts::Home; 2]) }
    }

    pub fn describe(&mut self, game: &Game, state: &State) {
        let (stock, waste) = (game.pile(state, Place::STOCK), game.pile(state, Place::WASTE));
        self.lists.iter_mut().for_each(Vec::clear);
        self.twins = ByCard::filled([Whereabouts::Home; 2]);
        for card in stock.cards.0.into_iter().flat_map(CardSet::iter) {
            self.place(card, Whereabouts::InStock);
        }
        let (mut spaces, mut taken, mut feet) = (0, CardSet::EMPTY, CardSet::EMPTY);
        let mut out_of_reach = waste.cards;
        for pile in game.rules.tableau().map(|place| game.pile(state, place)) {
            if pile.is_empty() {
                spaces += 1;
                continue;
            }
            taken |= pile.takes;
            if !pile.has_break() {
                feet.insert(pile.foot);
            }
            out_of_reach = out_of_reach.joined(game.piles[pile.rooted].cards);
        }
        let breaks = game.rules.tableau().map(|place| self.pile(game, state, place, taken)).sum();
        let tightest = self.waste(game, state, taken);
        self.pairs_of_twins();

        let playable = taken | game.home(state).wanted;
        let outs: i32 = stock.cards.0.iter().map(|&cards| (cards & playable).len()).sum();
        let counts = [
            spaces.min(7) + 8 * (feet & taken).len().min(2),
            waste.height.into(),
            breaks,
            tightest,
            piles_needed(out_of_reach, CardSet::EMPTY),
            piles_needed(out_of_reach.joined(stock.cards), CardSet::EMPTY) / 2,
            20 * outs / i32::from(stock.height.max(1)),
        ];
        let stage = usize::from(stock.height.min(63) / 8);
        for (number, count) in counts.into_iter().enumerate() {
            let index = 256 * number + 32 * stage + count.min(31) as usize;
            self.note(WHOLE_TABLE, Family::Count, index);
            if number < 3 {
                self.note(EVERY_SUIT, Family::Context, index);
            }
        }
        let cards_out = usize::from(game.home(state).cards_out);
        self.note(WHOLE_TABLE, Family::Count, 256 * counts.len() + usize::from(stock.height));
        self.note(WHOLE_TABLE, Family::Count, 256 * counts.len() + 128 + cards_out);
    }

    fn note(&mut self, list: usize, family: Family, index: usize) {
        self.lists[list].push((STARTS[family as usize] + index) as u16);
    }

    fn place(&mut self, card: Card, whereabouts: Whereabouts) {
        self.twins[card] = [whereabouts, self.twins[card][0]];
    }

    /// Returns the number of its breaks.
    fn pile(&mut self, game: &Game, state: &State, place: Place, taken: CardSet) -> i32 {
        let (mut breaks, mut length) = (0, game.pile(state, place).run);
        for (above, pile) in game.piles.downward(state[place]).enumerate() {
            let (card, suit, is_foot) = (pile.top, pile.top.suit(), pile.run == 1);
            let beneath = usize::from(game.piles[pile.rooted].height.min(3));
            let kind = 16 * breaks.min(3)
                + 4 * beneath
                + 2 * usize::from(is_foot)
                + usize::from(above == 0);
            self.note(suit, Family::RankInPile, 13 * kind + usize::from(card.order()));
            self.note(suit, Family::WaitInPile, 12 * kind + wait(game, state, card));
            let whereabouts = match (breaks, above, beneath) {
                (0, 0, 0) => Whereabouts::OnTop,
                (0, _, 0) => Whereabouts::InRun,
                (0, 0, _) => Whereabouts::TopOnBreak,
                (0, _, _) => Whereabouts::RunOnBreak,
                _ => Whereabouts::Buried,
            };
            self.place(card, whereabouts);
            if is_foot {
                let under = &game.piles[pile.under];
                let blocks = usize::from(under.lowest[suit] < card.order());
                let run = 8 * (kind >> 2) + roughly(length.into());
                self.note(
                    suit,
                    Family::Run,
                    4 * run + 2 * blocks + usize::from(taken.contains(card)),
                );
                (breaks, length) = (breaks + usize::from(beneath > 0), under.run);
            }
        }
        breaks as i32
    }

    /// Returns the most piles that digging out any of its cards will need.
    fn waste(&mut self, game: &Game, state: &State, taken: CardSet) -> i32 {
        let mut tightest = 0;
        for (depth, &Pile { top: card, under, cards, .. }) in
            game.piles.downward(state[Place::WASTE]).enumerate()
        {
            let (suit, under, deep) = (card.suit(), &game.piles[under], roughly(depth));
            self.place(
                card,
                if depth < 4 { Whereabouts::HighInWaste } else { Whereabouts::LowInWaste },
            );
            let lie = 8 * deep + roughly(under.height.into());
            self.note(suit, Family::RankInWaste, 13 * lie + usize::from(card.order()));
            let can_go = usize::from(taken.contains(card));
            self.note(
                suit,
                Family::WaitInWaste,
                12 * (2 * deep + can_go) + wait(game, state, card),
            );
            let needed = piles_needed(cards, CardSet::of(card));
            tightest = tightest.max(needed);
            let facts = [
                under.lowest[suit] < card.order(),
                under.cards.set().contains(card),
                under.cards.set().meets(game.rules.carries[card]),
                under.cards.set().meets(game.rules.rests_on[card]),
                under.top.index() + 1 == card.index(),
            ];
            let index = facts
                .into_iter()
                .fold(needed.min(15) as usize, |i, fact| 2 * i + usize::from(fact));
            self.note(suit, Family::OrderInWaste, index);
        }
        tightest
    }

    fn pairs_of_twins(&mut self) {
        let mut lower = 0;
        for card in CardSet::PACK.iter() {
            let [one, other] = self.twins[card].map(|whereabouts| whereabouts as usize);
            let pair = one.max(other) * (one.max(other) + 1) / 2 + one.min(other);
            self.note(card.suit(), Family::Twins, 13 * pair + usize::from(card.order()));
            if card.order() > 0 {
                self.note(card.suit(), Family::Neighbours, 45 * lower + pair);
            }
            lower = pair;
        }
    }
}
