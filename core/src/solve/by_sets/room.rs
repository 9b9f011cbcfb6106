//! The room test, which shows that the tableau can never be dug out, whatever the stock gives.
//!
//! It searches an easier game, in which any card of the stock is at hand and the loose cards may be
//! arranged afresh for each move. All that is left of a position there is which cards have not moved.

use super::board::{Board, Setting};
use crate::game::{CardSet, Key, KeyMap};

/// At the worst, while the table doubles.
const BYTES_AN_ENTRY: usize = 100;

#[derive(Clone, Copy)]
struct Tableau {
    unmoved: CardSet,
    feet: CardSet,
    /// The stock's cards that need no place. They may take one, to hold another card.
    in_hand: CardSet,
}

pub struct RoomTest {
    /// Sorts from the lowest up, each of which can lie on the next.
    chains: Vec<Vec<CardSet>>,
    can_be_dug_out: KeyMap<bool>,
    most_remembered: usize,
    /// In nodes.
    pub work: u64,
}

impl RoomTest {
    /// It knows of no reserve, nor of a choice between a space and a place that only some cards have.
    pub fn if_it_holds(setting: &Setting, memory: usize) -> Option<Self> {
        let rules = &setting.rules;
        let holders =
            |sort: &CardSet| Some(rules.rests_on[sort.iter().next()?]).filter(|h| !h.is_empty());
        let (mut chains, mut lowest) = (Vec::new(), setting.always_bare);
        while let Some(card) = lowest.iter().next() {
            chains
                .push(std::iter::successors(Some(setting.sort[card] & lowest), holders).collect());
            lowest = lowest - setting.sort[card];
        }
        let (can_be_dug_out, most_remembered) = (KeyMap::default(), memory / BYTES_AN_ENTRY);
        let takes_all_or_no_runs =
            setting.space_takes == CardSet::PACK || setting.bared_by_a_space.is_empty();
        (setting.reserve.is_empty() && takes_all_or_no_runs).then_some(Self {
            chains,
            can_be_dug_out,
            most_remembered,
            work: 0,
        })
    }

    #[inline]
    pub fn is_dead(&mut self, setting: &Setting, board: &Board) -> bool {
        if self.can_be_dug_out.len() > self.most_remembered {
            self.can_be_dug_out.clear();
        }
        let in_hand = setting.in_pass & (board.unmoved | board.home);
        let tableau = Tableau { unmoved: board.unmoved - in_hand, feet: board.feet(), in_hand };
        !self.digs_out(setting, tableau)
    }

    fn digs_out(&mut self, setting: &Setting, tableau: Tableau) -> bool {
        let key = Key::exactly(tableau.unmoved.bits(), tableau.in_hand);
        if let Some(&known) = self.can_be_dug_out.get(&key) {
            return known;
        }
        // What is known with the whole stock in hand serves for many more positions.
        let easier = Tableau { in_hand: setting.in_pass, ..tableau };
        if tableau.in_hand != easier.in_hand && !self.digs_out(setting, easier) {
            return false;
        }
        self.work += 1;
        let digs_out = tableau.feet.is_empty()
            || tableau.feet.iter().any(|foot| {
                let this = CardSet::of(foot);
                let mut after = Tableau {
                    unmoved: tableau.unmoved - this,
                    feet: tableau.feet - this,
                    ..tableau
                };
                if !self.has_room(setting, after, tableau.feet.len()) {
                    return false;
                }
                let (run, lower_foot) = setting.beneath[foot];
                let lower_foot =
                    CardSet::of(lower_foot) & (run - (setting.on_the_floor & setting.space_takes));
                after.unmoved = after.unmoved - (run - lower_foot);
                after.feet |= lower_foot;
                self.digs_out(setting, after)
            });
        self.can_be_dug_out.insert(key, digs_out);
        digs_out
    }

    /// Whether the cards that have moved and cannot be home can all be laid somewhere.
    fn has_room(&self, setting: &Setting, tableau: Tableau, piles_held: i32) -> bool {
        let at_hand = CardSet::PACK - tableau.unmoved;
        let to_lay = at_hand - at_hand.unbroken_from_ace() - tableau.in_hand;
        let mut spaces = setting.rules.piles_in_tableau() - piles_held;
        for chain in &self.chains {
            // How many cards of the sort below need a place, and whether a space takes them.
            let (mut unplaced, mut may_take_spaces) = (0, false);
            for &sort in chain.iter().chain([&CardSet::EMPTY]) {
                unplaced = (unplaced - (tableau.feet & sort).len()).max(0);
                let holders = unplaced.min((at_hand & sort).len());
                spaces -= unplaced - holders;
                if spaces < 0 || (unplaced > holders && !may_take_spaces) {
                    return false;
                }
                unplaced = holders.max((to_lay & sort).len());
                may_take_spaces = sort.meets(setting.space_takes);
            }
        }
        true
    }
}
