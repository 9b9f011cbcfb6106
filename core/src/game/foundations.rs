//! The foundations. As with piles, each distinct set of heights is stored once.

use std::ops::Index;

use super::{Card, CardSet, Fact, Key, KeyMap, RANKS, Rules};

/// Eight decks, by colour, have so many foundations in a lane.
const WIDEST_LANE: usize = 16;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct HomeId(u32);

impl HomeId {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// All the foundations of one state.
#[derive(Clone)]
pub struct Home {
    key: Key,
    /// By lane, tallest first.
    pub heights: [[u8; WIDEST_LANE]; 4],
    /// The cards on top, where they may be taken back.
    pub tops: CardSet,
    /// The cards that can go home now.
    pub wanted: CardSet,
    /// The three ranks after those.
    pub soon: CardSet,
    /// The cards that can go home at no risk. docs/proofs.md has the argument.
    pub safe: CardSet,
    /// Those, and the cards that are home and will never be wanted back.
    pub settled: CardSet,
    /// The gap between the tallest and the shortest foundation, summed over the lanes.
    pub unevenness: i32,
    pub cards_out: u16,
}

impl Home {
    fn new(rules: &Rules, key: Key, heights: [[u8; WIDEST_LANE]; 4]) -> Self {
        let (mut tops, mut wanted, mut soon) = (CardSet::EMPTY, CardSet::EMPTY, CardSet::EMPTY);
        let (mut all_home, mut wanted_by_all) = (CardSet::EMPTY, CardSet::EMPTY);
        let (mut unevenness, mut cards_out) = (0, 0);
        for (lane, cards_at) in heights.iter().zip(&rules.wanted).take(rules.lanes) {
            let lane = &lane[..rules.foundations_a_lane()];
            for &height in lane {
                wanted |= cards_at[usize::from(height)];
                cards_at.iter().skip(usize::from(height) + 1).take(3).for_each(|&c| soon |= c);
                if rules.take_back && height > 0 {
                    tops |= cards_at[usize::from(height) - 1];
                }
                cards_out += u16::from(RANKS - height);
            }
            let shortest = lane[lane.len() - 1];
            cards_at[..shortest.into()].iter().for_each(|&cards| all_home |= cards);
            wanted_by_all |= cards_at[usize::from(shortest)];
            unevenness += i32::from(lane[0] - shortest);
        }
        let settled = rules.settled(all_home, wanted_by_all);
        let safe = settled & wanted_by_all;
        Self { key, heights, tops, wanted, soon, safe, settled, unevenness, cards_out }
    }
}

#[derive(Clone, Default)]
pub struct Homes {
    all: Vec<Home>,
    ids: KeyMap<HomeId>,
}

impl Homes {
    /// The foundations that have these cards on top.
    pub fn with_tops(&mut self, rules: &Rules, tops: &[Card]) -> HomeId {
        let (mut key, mut heights) = (Key::default(), [[0; WIDEST_LANE]; 4]);
        for &top in tops {
            let lane = rules.lane_of(top);
            heights[lane][WIDEST_LANE - 1] = top.order() + 1;
            heights[lane].sort_by(|a, b| b.cmp(a));
            key = (0..=top.order()).fold(key, |key, order| key + Key::of(Fact::Home(lane, order)));
        }
        self.ids.get(&key).copied().unwrap_or_else(|| self.make(rules, key, heights))
    }

    /// After a card that they want has gone home.
    pub fn with(&mut self, rules: &Rules, home: HomeId, card: Card) -> HomeId {
        let lane = rules.lane_of(card);
        let key = self[home].key + Key::of(Fact::Home(lane, card.order()));
        self.ids.get(&key).copied().unwrap_or_else(|| {
            let mut heights = self[home].heights;
            let taker = heights[lane].iter_mut().find(|height| **height == card.order());
            *taker.expect("a foundation wants the card") += 1;
            self.make(rules, key, heights)
        })
    }

    /// After a card has been taken back.
    pub fn without(&mut self, rules: &Rules, home: HomeId, card: Card) -> HomeId {
        let lane = rules.lane_of(card);
        let key = self[home].key - Key::of(Fact::Home(lane, card.order()));
        self.ids.get(&key).copied().unwrap_or_else(|| {
            let mut heights = self[home].heights;
            let giver = heights[lane].iter_mut().rfind(|height| **height == card.order() + 1);
            *giver.expect("a foundation shows the card") -= 1;
            self.make(rules, key, heights)
        })
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.all[..]) + self.ids.capacity() * size_of::<(Key, HomeId)>()
    }

    #[inline(never)]
    fn make(&mut self, rules: &Rules, key: Key, heights: [[u8; WIDEST_LANE]; 4]) -> HomeId {
        let id = HomeId(self.all.len() as u32);
        self.all.push(Home::new(rules, key, heights));
        self.ids.insert(key, id);
        id
    }
}

impl Index<HomeId> for Homes {
    type Output = Home;
    fn index(&self, home: HomeId) -> &Home {
        &self.all[home.index()]
    }
}
