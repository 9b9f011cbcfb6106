//! A quick search for a way to fit the cards into the piles. `bound.rs` shows that there is none.

use super::moment::{Foot, MOST_DECKS, Moment};
use crate::game::{Bag, CardSet};

/// Trying the feet of so many piles is about as much work as expanding a state.
const PILES_A_NODE: usize = 4;

/// What follows from choosing some piles' feet.
#[derive(Clone, Copy)]
struct Choice {
    out_of_reach: Bag<MOST_DECKS>,
    feet: Bag<MOST_DECKS>,
    piles_kept: i32,
}

impl Choice {
    #[inline]
    fn keeping(self, moment: &Moment, foot: Foot) -> Self {
        let Some(rooted) = foot.map(|index| &moment.rooted[index]) else { return self };
        Self {
            out_of_reach: self.out_of_reach.joined(rooted.kept),
            feet: if rooted.is_on_tableau {
                self.feet.with(CardSet::of(rooted.card))
            } else {
                self.feet
            },
            piles_kept: self.piles_kept + i32::from(rooted.is_on_tableau),
        }
    }

    /// Sends home all that can go. Each run of the rest that finds no foot needs a pile.
    #[inline]
    fn piles_needed(self, moment: &Moment) -> i32 {
        let held_by = |holders: CardSet| holders.below_wrapping() & moment.can_be_built;
        let (mut out, mut wanted) = (Bag::EMPTY, CardSet::EMPTY);
        for missing in self.out_of_reach.0 {
            let home = (CardSet::PACK - missing).unbroken_from_ace();
            out = out.with(CardSet::PACK - missing - home);
            wanted |= home.wanted_next();
        }
        let holders = out.joined(self.feet);
        let unheld = out.with(CardSet::of(moment.landing) - wanted).0.into_iter().zip(holders.0);
        self.piles_kept
            + unheld.map(|(cards, holders)| (cards - held_by(holders)).len()).sum::<i32>()
    }
}

impl Moment {
    /// Changes one pile's foot at a time, until the cards fit so many piles or no change helps.
    pub fn finds_layout(&mut self, piles: i32) -> bool {
        // A game with fewer decks is one in which the other decks are out of reach.
        let absent = MOST_DECKS as u8 - self.decks;
        let away = Bag([0, 1, 2].map(|copies| {
            CardSet::PACK.iter().filter(|&card| self.away[card] + absent > copies).collect()
        }));
        let nothing_kept = Choice { out_of_reach: away, feet: Bag::EMPTY, piles_kept: 0 };

        let (mut fewest, mut unhelpful) = (i32::MAX, 0);
        for (tried, pile) in (0..self.piles.len()).cycle().enumerate() {
            if unhelpful == self.piles.len() {
                break;
            }
            unhelpful += 1;
            self.work += u64::from(tried % PILES_A_NODE == 0);
            let first = self.feet[pile].take();
            let others =
                self.feet.iter().fold(nothing_kept, |so_far, &foot| so_far.keeping(self, foot));
            self.feet[pile] = first;
            let mut foot = first;
            loop {
                let needed = others.keeping(self, foot).piles_needed(self);
                if needed < fewest {
                    unhelpful = 0;
                }
                // A change that gains nothing may let another one gain.
                if needed <= fewest {
                    (fewest, self.feet[pile]) = (needed, foot);
                }
                if fewest <= piles {
                    return true;
                }
                foot = self.next_foot(pile, foot);
                if foot == first {
                    break;
                }
            }
        }
        false
    }
}
