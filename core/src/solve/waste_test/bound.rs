//! Whether the cards are sure to need more piles than there are, at one moment of the waste test.
//!
//! The bound is a Lagrangian one: each suit, and each pile, chooses by itself the fate of its rooted
//! cards, and prices push them to agree. Any prices give a true bound. Where they fail to settle the
//! matter, each foot of one pile is tried in turn, which is branch and bound.

use super::moment::{Foot, MOST_DECKS, Moment};
use crate::game::{Card, RANKS};

/// The cost of one pile.
const PILE: i32 = 1024;
const FIRST_ROUNDS: usize = 6;
const ROUNDS_A_BRANCH: usize = 2;
const MOST_BRANCHES: usize = 300;
/// A count of copies has so many values, and a way has three such counts.
const COUNTS: usize = MOST_DECKS + 1;
const MOST_WAYS: usize = 16 * COUNTS.pow(3);

/// What has become of a rooted card.
#[derive(Clone, Copy, PartialEq)]
enum Fate {
    Moved,
    UnderTheFoot,
    Foot,
}

impl Fate {
    fn given(foot: Foot, index: usize) -> Self {
        match foot {
            Some(foot) if index < foot => Self::UnderTheFoot,
            Some(foot) if index == foot => Self::Foot,
            _ => Self::Moved,
        }
    }

    /// The fates of a card's copies, which are the digits of a number in base three.
    fn each_in(mut fates: u8) -> impl Iterator<Item = Self> {
        std::iter::from_fn(move || {
            let digit = fates % 3;
            fates /= 3;
            Some([Self::Moved, Self::UnderTheFoot, Self::Foot][usize::from(digit)])
        })
    }
}

/// How one rooted card stands between its suit and its pile.
#[derive(Clone)]
struct Bargain {
    /// For each fate, what the suit pays and the pile earns.
    price: [i32; 3],
    by_suit: Fate,
    by_pile: Fate,
    forced: Option<Fate>,
}

/// The cheapest way to deal with a suit up to one rank, given what becomes of that rank.
#[derive(Clone, Copy, Default)]
struct Way {
    /// How many copies of the rank are home, and how many are out in runs.
    home: u8,
    out: u8,
    /// Of its rooted copies.
    fates: u8,
    /// How many copies of the lowest rank are free to hold the highest, where ranks wrap.
    lowest_holders: u8,
    /// The way for the rank below.
    before: u16,
    cost: i32,
}

enum Finding {
    TooFew,
    Enough,
    Open,
}

pub struct Prices {
    /// One for each rooted card.
    bargains: Vec<Bargain>,
    /// None for a suit that must be worked out again.
    suit_costs: [Option<i32>; 4],
    ways: Box<[Way; MOST_WAYS]>,
}

impl Prices {
    pub fn new(moment: &Moment) -> Self {
        let price = [0, PILE / 2, PILE / 2];
        let bargain = Bargain { price, by_suit: Fate::Moved, by_pile: Fate::Moved, forced: None };
        let bargains = vec![bargain; moment.rooted.len()];
        Self { bargains, suit_costs: [None; 4], ways: Box::new([Way::default(); MOST_WAYS]) }
    }

    pub fn all_has_changed(&mut self) {
        self.suit_costs = [None; 4];
    }

    pub fn card_has_changed(&mut self, card: Card) {
        self.suit_costs[card.suit()] = None;
    }

    /// Whether so many piles are proved to be too few.
    pub fn lacks_room(&mut self, moment: &mut Moment, piles: i32) -> bool {
        if self.suit_costs != [None; 4] && self.bound(moment) > PILE * piles {
            return true; // the prices that served for the last moment serve again
        }
        if moment.finds_layout(piles) {
            return false;
        }
        let mut branches_left = MOST_BRANCHES;
        self.every_branch_fails(moment, piles, FIRST_ROUNDS, &mut branches_left)
    }

    fn every_branch_fails(
        &mut self,
        moment: &mut Moment,
        piles: i32,
        rounds: usize,
        branches_left: &mut usize,
    ) -> bool {
        if *branches_left == 0 {
            return false;
        }
        *branches_left -= 1;
        match self.haggle(moment, piles, rounds) {
            Finding::TooFew => return true,
            Finding::Enough => return false,
            Finding::Open => {}
        }
        let (pile, mut foot) = (self.most_disputed_pile(moment), None);
        let all_fail = loop {
            self.force(moment, pile, Some(foot));
            if !self.every_branch_fails(moment, piles, ROUNDS_A_BRANCH, branches_left) {
                break false;
            }
            foot = moment.next_foot(pile, foot);
            if foot.is_none() {
                break true;
            }
        };
        self.force(moment, pile, None);
        all_fail
    }

    fn haggle(&mut self, moment: &mut Moment, piles: i32, rounds: usize) -> Finding {
        for _ in 0..rounds {
            let shortfall = PILE * piles - self.bound(moment);
            if shortfall < 0 {
                return Finding::TooFew;
            }
            if !self.changes_prices(moment, shortfall + PILE / 4) {
                return Finding::Enough; // all agree, so this is a layout
            }
        }
        Finding::Open
    }

    fn bound(&mut self, moment: &mut Moment) -> i32 {
        let mut total = (0..moment.piles.len()).map(|pile| self.pile_cost(moment, pile)).sum();
        for suit in 0..4 {
            let cost = self.suit_costs[suit].unwrap_or_else(|| {
                moment.work += 1;
                self.suit_cost(moment, suit as u8)
            });
            self.suit_costs[suit] = Some(cost);
            total += cost;
        }
        total
    }

    /// A pile keeps its cards up to the break that pays best, or keeps none.
    fn pile_cost(&mut self, moment: &mut Moment, pile: usize) -> i32 {
        let (mut least, mut foot, mut earned) = (0, None, 0);
        for index in moment.piles[pile].clone() {
            let Bargain { price, forced, .. } = self.bargains[index];
            let place = if moment.rooted[index].is_on_tableau { PILE } else { 0 };
            let cost = place - earned - price[Fate::Foot as usize];
            let is_best = moment.rooted[index].is_break && cost < least;
            if forced.map_or(is_best, |fate| fate == Fate::Foot) {
                (least, foot) = (cost, Some(index));
            }
            earned += price[Fate::UnderTheFoot as usize];
        }
        for index in moment.piles[pile].clone() {
            self.bargains[index].by_pile = Fate::given(foot, index);
        }
        moment.feet[pile] = foot;
        least
    }

    /// The least cost of a suit's runs that need a pile of their own, plus its cards' prices. It is
    /// found by dynamic programming, up the ranks.
    fn suit_cost(&mut self, moment: &Moment, suit: u8) -> i32 {
        self.ways[0] = Way { home: moment.decks, ..Way::default() };
        let mut ways = 0..1;
        for order in 0..RANKS {
            ways = ways.end..self.add_ways(moment, Card::new(suit, order), ways);
        }
        let with_kings =
            |way: Way| way.cost + PILE * i32::from(way.out.saturating_sub(way.lowest_holders));
        let best =
            ways.map(|index| self.ways[usize::from(index)]).min_by_key(|&way| with_kings(way));
        let mut way = best.expect("a suit can always be laid out");
        let least = with_kings(way);
        for order in (0..RANKS).rev() {
            let copies = &moment.copies[Card::new(suit, order).index()];
            for (&copy, fate) in copies.iter().zip(Fate::each_in(way.fates)) {
                self.bargains[copy].by_suit = fate;
            }
            way = self.ways[usize::from(way.before)];
        }
        least
    }

    /// Adds the ways for a card after those for the rank below, and returns where they end.
    #[inline]
    fn add_ways(&mut self, moment: &Moment, card: Card, below: std::ops::Range<u16>) -> u16 {
        let order = card.order();
        let is_built_on =
            moment.can_be_built.contains(Card::new(card.suit() as u8, (order + 12) % RANKS));
        let copies = &moment.copies[card.index()];
        let (mut end, mut way_for) = (below.end, [0u16; COUNTS.pow(3)]);
        'choices: for fates in 0..[1, 3, 9, 27][copies.len()] {
            let mut free = moment.decks - copies.len() as u8 - moment.away[card];
            let (mut feet, mut price) = (0, 0);
            for (&copy, fate) in copies.iter().zip(Fate::each_in(fates)) {
                let bargain = &self.bargains[copy];
                if bargain.forced.is_some_and(|forced| forced != fate) {
                    continue 'choices;
                }
                free += u8::from(fate == Fate::Moved);
                feet += u8::from(fate == Fate::Foot && moment.rooted[copy].is_on_tableau);
                price += bargain.price[fate as usize];
            }
            for before in below.clone() {
                let was = self.ways[usize::from(before)];
                for home in 0..was.home.min(free) + 1 {
                    let holders = if is_built_on { free - home + feet } else { 0 };
                    let lowest_holders = if order == 0 { holders } else { was.lowest_holders };
                    let cost = was.cost + price + PILE * i32::from(was.out.saturating_sub(holders));
                    // With no foundation free for it, the card played tops a run, and holds nothing.
                    let out = free - home + u8::from(card == moment.landing && home == was.home);
                    let known = &mut way_for[[home, out, lowest_holders]
                        .into_iter()
                        .fold(0, |index, count| COUNTS * index + usize::from(count) % COUNTS)];
                    if *known == 0 {
                        (*known, end) = (end, end + 1);
                    } else if self.ways[usize::from(*known)].cost <= cost {
                        continue;
                    }
                    self.ways[usize::from(*known)] =
                        Way { home, out, fates, lowest_holders, before, cost };
                }
            }
        }
        end
    }

    /// Takes a subgradient step. False if the suits and the piles agree.
    fn changes_prices(&mut self, moment: &Moment, shortfall: i32) -> bool {
        let stakes = |bargain: &Bargain| {
            i32::from(bargain.by_suit != Fate::Moved) + i32::from(bargain.by_pile != Fate::Moved)
        };
        let disagreements: i32 = self.bargains.iter().filter(|b| b.is_disputed()).map(stakes).sum();
        for (bargain, rooted) in self.bargains.iter_mut().zip(&moment.rooted) {
            if bargain.is_disputed() {
                let step = (shortfall / disagreements).min(PILE);
                bargain.price[bargain.by_suit as usize] += step;
                bargain.price[bargain.by_pile as usize] -= step;
                bargain.price[Fate::Moved as usize] = 0;
                self.suit_costs[rooted.card.suit()] = None;
            }
        }
        disagreements > 0
    }

    fn most_disputed_pile(&self, moment: &Moment) -> usize {
        let disputes = |&pile: &usize| {
            self.bargains[moment.piles[pile].clone()].iter().filter(|b| b.is_disputed()).count()
        };
        (0..moment.piles.len()).rev().max_by_key(disputes).expect("there is a pile")
    }

    /// Holds a pile to one foot, or releases it.
    fn force(&mut self, moment: &Moment, pile: usize, foot: Option<Foot>) {
        for index in moment.piles[pile].clone() {
            self.bargains[index].forced = foot.map(|foot| Fate::given(foot, index));
            self.card_has_changed(moment.rooted[index].card);
        }
    }
}

impl Bargain {
    fn is_disputed(&self) -> bool {
        self.by_suit != self.by_pile
    }
}
