//! How promising a state looks. This steers a search, and has no bearing on what it proves.
//!
//! Most of a score belongs to the piles, and is worked out once, as each pile is made.

mod piles_needed;

pub use piles_needed::piles_needed;

use crate::game::{Bag, ByCard, Card, CardSet, Game, Pile, Place, Redeals, Role, Rules, State};
use crate::random::Random;
use crate::wire::message;

message! {
    /// The code below shows what each weighs. The values are in `devils_widget/solver/weights.py`.
    #[derive(Clone, Copy)]
    pub struct Weights {
        pub space_early: i32,
        pub space_late: i32,
        pub space_decay: i32,
        pub tableau_card: i32,
        pub bottom_rank: i32,
        pub broken: i32,
        pub broken_low: i32,
        pub over_lane: i32,
        pub over_lane_gap: i32,
        pub over_any: i32,
        pub waste_card: i32,
        pub waste_low: i32,
        pub waste_buried: i32,
        pub reserve_card: i32,
        pub bottom_last: i32,
        pub run_on_break: i32,
        pub twin_in_pile: i32,
        pub waste_twin: i32,
        pub waste_neighbour: i32,
        pub waste_builds: i32,
        pub waste_ascends: i32,
        pub waste_depth: i32,
        pub waste_late: i32,
        pub wanted_in_pile: i32,
        pub soon_in_pile: i32,
        pub wanted_in_waste: i32,
        pub soon_in_waste: i32,
        pub break_can_go: i32,
        pub waste_can_go: i32,
        pub uneven_homes: i32,
        pub places: i32,
        pub places_for_stock: i32,
        pub next_draw: i32,
        pub next_draws: i32,
        pub later_draws: i32,
        pub dig: i32,
        pub dig_tight: i32,
        pub dig_full: i32,
        pub piles_soon: i32,
        pub piles_later: i32,
        pub piles_at_last: i32,
        pub face_down: i32,
        pub free_cell: i32,
        pub over_wanted: i32,
        pub last_places: i32,
        /// In a hunt, for each doubling of the states of its crowd that have been expanded.
        pub crowding: i32,
    }
}

impl Weights {
    /// Whether they use `piles_needed`, which is for games like Forty Devils.
    pub fn counts_piles(&self) -> bool {
        self.dig != 0
    }
}

// How many draws ahead the score looks: at single cards, and twice at the piles needed.
const DRAWS_AHEAD: usize = 8;
const SOON: usize = 14;
const LATER: usize = 26;

/// The weights, and a random penalty for each card in each sort of place.
#[derive(Clone)]
pub struct Scoring {
    pub weights: Weights,
    in_waste: ByCard<i32>,
    on_tableau: ByCard<i32>,
    under_break: ByCard<i32>,
}

impl Scoring {
    pub fn new(weights: Weights) -> Self {
        let none = ByCard::filled(0);
        Self { weights, in_waste: none.clone(), on_tableau: none.clone(), under_break: none }
    }

    /// With tastes of its own, which make a search try other early choices.
    pub fn with_noise(weights: Weights, strength: f32, random: &mut Random) -> Self {
        let mut penalties = |size: f32| {
            let mut penalties = ByCard::filled(0);
            for card in CardSet::PACK.iter() {
                let deviation = strength * size * weights.waste_card as f32;
                penalties[card] = (deviation * random.normal()) as i32;
            }
            penalties
        };
        let (in_waste, on_tableau, under_break) = (penalties(1.8), penalties(0.9), penalties(1.4));
        Self { weights, in_waste, on_tableau, under_break }
    }

    /// What the top card of a pile adds to the score of the pile below it.
    pub fn of_top_card(&self, rules: &Rules, pile: &Pile, below: &Pile) -> i32 {
        let w = &self.weights;
        let out_of_play = -w.waste_card - w.waste_low * (12 - i32::from(pile.top.order())) / 12;
        let in_play = -w.tableau_card - self.on_tableau[pile.top];
        match rules.kinds[usize::from(pile.kind)].role {
            Role::Stock => out_of_play,
            Role::Waste => out_of_play + self.of_waste_card(rules, pile, below),
            Role::Reserve => -w.reserve_card,
            Role::Tableau => in_play + self.of_tableau_card(rules, pile, below),
            Role::FreeCell => in_play - w.free_cell,
        }
    }

    fn of_waste_card(&self, rules: &Rules, pile: &Pile, below: &Pile) -> i32 {
        let (w, card, covered) = (&self.weights, pile.top, below.cards.set());
        let (carries, rests_on) = (rules.carries[card], rules.rests_on[card]);
        let mut score = -self.in_waste[card]
            - w.waste_depth * i32::from(below.height) / 8
            - w.waste_twin * i32::from(covered.contains(card))
            + w.waste_neighbour * i32::from(covered.meets(carries | rests_on))
            + w.waste_builds * i32::from(carries.contains(below.top))
            + w.waste_ascends * i32::from(rests_on.contains(below.top));
        if w.counts_piles() {
            // How tight the tableau will be when this card is played, even with the stock gone.
            let needed = piles_needed(pile.cards, CardSet::of(card));
            let spare = rules.piles_in_tableau() - needed;
            score -= w.dig * needed + w.dig_tight * (3 - spare).max(0);
            score -= w.dig_full * (1 - spare).max(0);
        }
        score
    }

    fn of_tableau_card(&self, rules: &Rules, pile: &Pile, below: &Pile) -> i32 {
        let (w, card, order) = (&self.weights, pile.top, i32::from(pile.top.order()));
        let mut score = -w.face_down * i32::from(pile.is_face_down());
        if card == Card::UNKNOWN {
            return score - w.broken * i32::from(!below.is_empty());
        }
        if below.is_empty() {
            return score + w.bottom_rank * order / 12 + w.bottom_last * i32::from(order == 12);
        }
        score -= w.twin_in_pile * i32::from(below.cards.set().contains(card));
        let lowest = i32::from(below.lowest.into_iter().fold(12, u8::min));
        if pile.run <= 1 {
            score -= w.broken + w.broken_low * (12 - lowest) / 12 + self.under_break[below.top];
        } else if below.has_break() {
            score -= w.run_on_break;
        }
        let gap = order - i32::from(below.lowest[rules.lane_of(card)]);
        if gap > 0 {
            score -= w.over_lane + w.over_lane_gap * gap / 12;
        }
        score - w.over_any * i32::from(lowest < order)
    }
}

impl Game {
    pub fn score(&self, state: &State) -> i32 {
        let (w, rules, home) = (&self.scoring.weights, &*self.rules, self.home(state));
        let (stock, waste) = (self.pile(state, Place::STOCK), self.pile(state, Place::WASTE));
        let mut score = stock.score + waste.score + self.pile(state, Place::RESERVE).score;
        score -= w.uneven_homes * home.unevenness;

        // How much of the stock is still to come, in 256ths.
        let to_come =
            256 * i32::from(stock.height.min(rules.full_stock)) / i32::from(rules.full_stock);
        let mut space = w.space_late + (w.space_early - w.space_late) * to_come / 256;
        let (mut taken, mut over_breaks, mut in_broken_piles) = Default::default();
        let (mut out_of_reach, mut empty_places) = (waste.cards, 0);
        for cell in rules.free_cells.up_to(rules.end) {
            score += self.pile(state, cell).score;
            empty_places += i32::from(self.pile(state, cell).is_empty());
        }
        for place in rules.tableau() {
            let pile = self.pile(state, place);
            score += pile.score;
            if pile.is_empty() {
                empty_places += 1;
                score += space;
                space = space * w.space_decay / 100;
                continue;
            }
            taken |= pile.takes;
            if pile.has_break() {
                over_breaks |= CardSet::of(pile.foot);
                in_broken_piles |= pile.cards.set();
                if w.counts_piles() {
                    out_of_reach = out_of_reach.joined(self.piles[pile.rooted].cards);
                }
                if w.over_wanted != 0 && pile.cards.set().meets(home.wanted) {
                    let covers = |pile: &&Pile| !home.wanted.contains(pile.top);
                    let depth = self.piles.downward(state[place]).take_while(covers).count();
                    score -= w.over_wanted * depth as i32;
                }
            }
        }
        let shared = |a: CardSet, b: CardSet| (a & b).len();
        let playable: CardSet = taken | home.wanted;
        score += w.break_can_go * shared(over_breaks, taken)
            - w.wanted_in_pile * shared(in_broken_piles, home.wanted)
            - w.soon_in_pile * shared(in_broken_piles, home.soon)
            + w.places * playable.len()
            + w.places_for_stock * shared(playable, stock.cards.set() | self.unseen.set());
        if !waste.is_empty() {
            score += w.waste_can_go * shared(taken, waste.cards.set())
                - w.wanted_in_waste * shared(home.wanted, waste.cards.set())
                - w.soon_in_waste * shared(home.soon, waste.cards.set())
                + w.waste_late * i32::from(waste.height) * to_come / 256;
        }
        score -= w.last_places * (2 - empty_places).max(0).pow(2);
        if state.head.redeals == Redeals::NONE {
            score -= w.waste_buried * i32::from(waste.buried);
        }
        if w.counts_piles() {
            score -= self.cost_of_piles_needed(stock, out_of_reach);
        }
        if w.next_draw != 0 {
            score += self.worth_of_coming_draws(state, playable);
        }
        score
    }

    fn cost_of_piles_needed(&self, stock: &Pile, out_of_reach: Bag<2>) -> i32 {
        let after = |draws: usize| {
            let rest = self.stocks[usize::from(stock.height).saturating_sub(draws)];
            piles_needed(out_of_reach.joined(self.piles[rest].cards), CardSet::EMPTY)
        };
        let w = &self.scoring.weights;
        w.piles_soon * after(SOON)
            + w.piles_later * after(LATER)
            + w.piles_at_last * piles_needed(out_of_reach, CardSet::EMPTY)
    }

    fn worth_of_coming_draws(&self, state: &State, playable: CardSet) -> i32 {
        let w = &self.scoring.weights;
        let coming = self.piles.downward(state[Place::STOCK]).take(DRAWS_AHEAD);
        let worth = |(draws, stock): (usize, &Pile)| {
            i32::from(playable.contains(stock.top))
                * match draws {
                    0 => w.next_draw,
                    1 | 2 => w.next_draws,
                    _ => w.later_draws,
                }
        };
        coming.enumerate().map(worth).sum()
    }
}
