//! A quick estimate of the piles that the cards need, for two decks that are built in suit.
//! The waste test has the true bound.

use crate::game::{Bag, CardSet};

/// How many runs the other cards make, once all that can have gone home. `landing` is a card that
/// needs a place as well, or none.
#[inline]
pub fn piles_needed(Bag([once, twice]): Bag<2>, landing: CardSet) -> i32 {
    let (first, second) = (CardSet::PACK - twice, CardSet::PACK - once);
    let (first_home, second_home) = (first.unbroken_from_ace(), second.unbroken_from_ace());
    let (first, second) = (first - first_home, second - second_home);
    let lowest_of_runs = |cards: CardSet| cards - cards.above();
    let (long, short) = (lowest_of_runs(first | second), lowest_of_runs(first & second));
    let places = (long | short).below() | first_home.wanted_next() | second_home.wanted_next();
    long.len() + short.len() + (landing - places).len()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Card;
    use crate::random::Random;

    /// Lays the cards out one by one.
    fn laid_out(out_of_reach: &[Card], landing: Option<Card>) -> i32 {
        let mut piles = 0;
        for suit in 0..4 {
            let away =
                |order| out_of_reach.iter().filter(|&&c| c == Card::new(suit, order)).count();
            let mut left: Vec<usize> = (0..13).map(|order| 2 - away(order)).collect();
            let (mut places, mut ends) = (Vec::new(), Vec::new());
            for _foundation in 0..2 {
                let height = left.iter().take_while(|&&copies| copies > 0).count();
                left[..height].iter_mut().for_each(|copies| *copies -= 1);
                places.push(height);
            }
            for order in (0..13).rev().flat_map(|order| vec![order; left[order]]) {
                match ends.iter().position(|&end| end == order + 1) {
                    Some(run) => ends[run] = order,
                    None => ends.push(order),
                }
            }
            places.extend(ends.iter().filter_map(|end| end.checked_sub(1)));
            let landing = landing.filter(|card| card.suit() == usize::from(suit));
            let needs_a_pile = landing.is_some_and(|card| !places.contains(&card.order().into()));
            piles += ends.len() + usize::from(needs_a_pile);
        }
        piles as i32
    }

    #[test]
    fn the_count_is_that_of_a_real_layout() {
        let mut random = Random::new(1);
        let mut pack: Vec<Card> = CardSet::PACK.iter().chain(CardSet::PACK.iter()).collect();
        let mut counts = [0; 40];
        for _ in 0..2_000 {
            random.shuffle(&mut pack);
            let away = &pack[..random.below(41)];
            let landing = away.get(random.below(3)).copied();
            let bag = away.iter().fold(Bag::EMPTY, |bag, &card| bag.with(CardSet::of(card)));
            let count = piles_needed(bag, landing.into_iter().collect());
            assert_eq!(count, laid_out(away, landing));
            counts[count as usize] += 1;
        }
        assert!(counts[..20].iter().all(|&times| times > 0));
    }
}
