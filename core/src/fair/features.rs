//! What the network is told about a state.
//!
//! A *feature* is one fact, such as "a nine lies third from the top of the waste", as a number.
//! Facts about cards go on their suit's list, and never name the suit. What a card can lie on comes
//! from the rules, so the same facts serve every game. Any change here needs training again.

use crate::game::{Bag, ByCard, Card, CardSet, Game, Pile, Place, Redeals, State};
use crate::score::piles_needed;

/// After a list for each suit come one that every suit hears too, and one for the whole table.
pub const EVERY_SUIT: usize = 4;
pub const WHOLE_TABLE: usize = 5;

/// A family of features: where its numbers begin, and how many there are.
#[derive(Clone, Copy)]
struct Family(usize, usize);

impl Family {
    const fn then(self, size: usize) -> Self {
        Self(self.0 + self.1, size)
    }
}

const RANK_IN_PILE: Family = Family(0, 64 * 13);
const WAIT_IN_PILE: Family = RANK_IN_PILE.then(64 * WAITS);
const RUN: Family = WAIT_IN_PILE.then(512);
const RANK_IN_WASTE: Family = RUN.then(64 * 13);
const WAIT_IN_WASTE: Family = RANK_IN_WASTE.then(16 * WAITS);
const ORDER_IN_WASTE: Family = WAIT_IN_WASTE.then(1024);
const TWINS: Family = ORDER_IN_WASTE.then(PAIRS * 13);
const NEIGHBOURS: Family = TWINS.then(PAIRS * PAIRS);
const CONTEXT: Family = NEIGHBOURS.then(3 * 256);
const COUNT: Family = CONTEXT.then(8 * 256);
const FOOT_SUPPORT: Family = COUNT.then(9 * SUPPORTS);
const OVER_UNKNOWN: Family = FOOT_SUPPORT.then(12 * SUPPORTS);
const WASTE_SUPPORT: Family = OVER_UNKNOWN.then(8 * SUPPORTS);
const RANK_TO_COME: Family = WASTE_SUPPORT.then(TURNS * 13);
const WAIT_TO_COME: Family = RANK_TO_COME.then(TURNS * 2 * WAITS);
const USE_TO_COME: Family = WAIT_TO_COME.then(4 * 2 * SUPPORTS);
const AT_HAND: Family = USE_TO_COME.then(2 * (13 + WAITS + SUPPORTS));
const UNSEEN_USE: Family = AT_HAND.then(8 * WAITS);
const UNKNOWN_IN_PILE: Family = UNSEEN_USE.then(32);
const SETTING_FOR_SUITS: Family = UNKNOWN_IN_PILE.then(SETTINGS * 32);
const SETTING: Family = SETTING_FOR_SUITS.then(SETTINGS * 32);
pub const FEATURES: usize = SETTING.then(0).0;

// How many values each of the functions below has.
const WAITS: usize = 12;
const SUPPORTS: usize = 48;
const TURNS: usize = 32;
const PAIRS: usize = 45;
const SETTINGS: usize = 16;

/// Roughly where a card is.
#[derive(Clone, Copy)]
enum Whereabouts {
    Home,
    ToCome,
    HighInWaste,
    LowInWaste,
    OnTop,
    InRun,
    TopOnBreak,
    RunOnBreak,
    Buried,
}

#[derive(Clone, Default)]
pub struct Description {
    pub lists: [Vec<u16>; 6],
}

impl Description {
    pub fn describe(&mut self, game: &Game, state: &State) {
        self.lists.iter_mut().for_each(Vec::clear);
        let mut describer = Describer::new(game, state, self);
        describer.unseen_cards();
        let tightest = describer.stock_and_waste();
        let breaks = game.rules.tableau().map(|place| describer.pile(place)).sum();
        describer.cards_at_hand();
        describer.pairs_of_twins();
        describer.counts(breaks, tightest);
        describer.settings();
    }
}

/// From 0 to 7, in steps that grow.
fn roughly(count: usize) -> usize {
    count.min(4) + usize::from(count > 5) + usize::from(count > 8) + usize::from(count > 13)
}

fn bits(start: usize, facts: &[bool]) -> usize {
    facts.iter().fold(start, |number, &fact| 2 * number + usize::from(fact))
}

struct Describer<'a> {
    game: &'a Game,
    state: &'a State,
    description: &'a mut Description,
    twins: ByCard<[Whereabouts; 2]>,
    /// What the tops of the piles take.
    taken: CardSet,
    in_top_runs: CardSet,
    /// What a top run that lies on other cards could be moved onto.
    needed: CardSet,
    /// The cards off the tableau that can be had soon.
    at_hand: CardSet,
    /// The unseen cards, and those of a stock that cannot be turned at will.
    to_come: Bag<2>,
}

impl<'a> Describer<'a> {
    fn new(game: &'a Game, state: &'a State, description: &'a mut Description) -> Self {
        let (mut taken, mut in_top_runs, mut needed, mut at_hand) = Default::default();
        for pile in game.rules.tableau().map(|place| game.pile(state, place)) {
            if !pile.is_empty() {
                taken |= pile.takes;
                in_top_runs |= pile.cards.set() - game.piles[pile.rooted].cards.set();
            }
            if pile.has_break() {
                needed |= game.rules.rests_on[pile.foot];
            }
        }
        for place in game.rules.free_cells.up_to(game.rules.end).chain([Place::RESERVE]) {
            at_hand |= CardSet::of(game.pile(state, place).top);
        }
        let mut to_come = game.unseen;
        if state.head.redeals == Redeals::NO_LIMIT {
            let comes_up = |&(place, _): &(usize, Card)| turns_needed(game, state, place) >= 24;
            at_hand |= game.pass(state).filter(comes_up).map(|(_, card)| card).collect();
        } else {
            at_hand |= game.piles.downward(state[Place::WASTE]).take(3).map(|p| p.top).collect();
            to_come = to_come.joined(game.pile(state, Place::STOCK).cards);
        }
        let twins = ByCard::filled([Whereabouts::Home; 2]);
        Self { game, state, description, twins, taken, in_top_runs, needed, at_hand, to_come }
    }

    #[inline]
    fn note(&mut self, list: usize, family: Family, index: usize) {
        debug_assert!(index < family.1);
        self.description.lists[list].push((family.0 + index) as u16);
    }

    fn place(&mut self, card: Card, whereabouts: Whereabouts) {
        self.twins[card] = [whereabouts, self.twins[card][0]];
    }

    /// How far the card is from going home, and whether a twin has gone before it.
    #[inline]
    fn wait(&self, card: Card) -> usize {
        let heights = &self.game.home(self.state).heights[self.game.rules.lane_of(card)];
        let ahead = heights.iter().position(|&height| height <= card.order()).unwrap_or(0);
        6 * usize::from(ahead > 0) + usize::from(card.order().saturating_sub(heights[ahead]).min(5))
    }

    /// Where the cards are that this one could lie on.
    #[inline]
    fn support(&self, card: Card, beneath: &Pile) -> usize {
        let holders = self.game.rules.rests_on[card];
        let to_come = (holders & self.to_come.0[0]).len() + (holders & self.to_come.0[1]).len();
        let places = [self.in_top_runs, self.at_hand - CardSet::of(card), beneath.cards.set()];
        let [in_run, at_hand, is_beneath] = places.map(|cards| holders.meets(cards));
        bits(to_come.min(2) as usize, &[self.taken.contains(card), in_run, at_hand, is_beneath])
    }

    fn unseen_cards(&mut self) {
        for card in self.to_come.0.into_iter().flat_map(CardSet::iter) {
            self.place(card, Whereabouts::ToCome);
        }
        let Bag([once, twice]) = self.game.unseen;
        for card in (once & (self.taken | self.needed | self.game.home(self.state).wanted)).iter() {
            let facts = [twice, self.taken, self.needed].map(|cards| cards.contains(card));
            self.note(card.suit(), UNSEEN_USE, WAITS * bits(0, &facts) + self.wait(card));
        }
    }

    /// Returns the number of its breaks.
    fn pile(&mut self, place: Place) -> i32 {
        let (game, top) = (self.game, self.game.pile(self.state, place));
        let (mut breaks, mut length) = (0, top.run);
        for (above, pile) in game.piles.downward(self.state[place]).enumerate() {
            let card = pile.top;
            if card == Card::UNKNOWN {
                let hidden = usize::from(pile.height.min(8)) - 1;
                self.note(WHOLE_TABLE, UNKNOWN_IN_PILE, 4 * hidden + breaks.min(3));
                break;
            }
            let (suit, is_foot) = (card.suit(), pile.run <= 1);
            let beneath = usize::from(game.piles[pile.rooted].height.min(3));
            let kind = bits(4 * breaks.min(3) + beneath, &[is_foot, above == 0]);
            self.note(suit, RANK_IN_PILE, 13 * kind + usize::from(card.order()));
            self.note(suit, WAIT_IN_PILE, WAITS * kind + self.wait(card));
            let whereabouts = match (breaks, above, beneath) {
                (0, 0, 0) => Whereabouts::OnTop,
                (0, _, 0) => Whereabouts::InRun,
                (0, 0, _) => Whereabouts::TopOnBreak,
                (0, _, _) => Whereabouts::RunOnBreak,
                _ => Whereabouts::Buried,
            };
            self.place(card, whereabouts);
            if is_foot {
                self.foot(pile, breaks, length);
                (breaks, length) = (breaks + usize::from(beneath > 0), game.piles[pile.under].run);
            }
        }
        breaks as i32
    }

    /// The lowest card of a run of this length, which lies under so many breaks.
    fn foot(&mut self, pile: &Pile, breaks: usize, length: u16) {
        let (card, suit, under) = (pile.top, pile.top.suit(), &self.game.piles[pile.under]);
        let (beneath, support) = (usize::from(under.height), self.support(card, under));
        let blocks = under.lowest[self.game.rules.lane_of(card)] < card.order();
        let run = 8 * (4 * breaks.min(3) + beneath.min(3)) + roughly(length.into());
        self.note(suit, RUN, bits(run, &[blocks, self.taken.contains(card)]));
        self.note(suit, FOOT_SUPPORT, SUPPORTS * (3 * breaks.min(2) + beneath.min(2)) + support);
        if under.top == Card::UNKNOWN {
            let hidden = bits(beneath.min(6) - 1, &[length > 1]);
            self.note(suit, OVER_UNKNOWN, SUPPORTS * hidden + support);
        }
    }

    /// Returns the most piles that digging out any card of the waste will need.
    fn stock_and_waste(&mut self) -> i32 {
        let (game, state) = (self.game, self.state);
        let is_endless = state.head.redeals == Redeals::NO_LIMIT;
        let turned = usize::from(game.pile(state, Place::WASTE).height);
        let knows_some = !game.pile(state, Place::STOCK).cards.set().is_empty();
        if is_endless || knows_some {
            for (place, card) in game.pass(state).filter(|&(_, card)| card != Card::UNKNOWN) {
                if is_endless || place >= turned {
                    self.card_to_come(card, turns_needed(game, state, place));
                }
            }
        }
        let waste = game.piles.downward(state[Place::WASTE]).filter(|_| !is_endless);
        waste.enumerate().map(|(depth, pile)| self.waste_card(pile, depth)).max().unwrap_or(0)
    }

    fn card_to_come(&mut self, card: Card, turns: usize) {
        let (suit, nothing) = (card.suit(), &self.game.piles[Default::default()]);
        if self.state.head.redeals == Redeals::NO_LIMIT {
            let is_at_hand = turns >= 24;
            self.place(
                card,
                [Whereabouts::LowInWaste, Whereabouts::HighInWaste][usize::from(is_at_hand)],
            );
        }
        self.note(suit, RANK_TO_COME, 13 * turns + usize::from(card.order()));
        let can_go = self.taken.contains(card);
        self.note(suit, WAIT_TO_COME, WAITS * bits(turns, &[can_go]) + self.wait(card));
        let worth = bits(turns / 8, &[self.needed.contains(card)]);
        self.note(suit, USE_TO_COME, SUPPORTS * worth + self.support(card, nothing));
    }

    /// Returns the piles that digging it out will need.
    fn waste_card(&mut self, pile: &Pile, depth: usize) -> i32 {
        let (rules, card, under) = (&self.game.rules, pile.top, &self.game.piles[pile.under]);
        let (suit, deep, covered) = (card.suit(), roughly(depth), under.cards.set());
        self.place(
            card,
            if depth < 4 { Whereabouts::HighInWaste } else { Whereabouts::LowInWaste },
        );
        let lie = 8 * deep + roughly(under.height.into());
        self.note(suit, RANK_IN_WASTE, 13 * lie + usize::from(card.order()));
        let can_go = self.taken.contains(card);
        self.note(suit, WAIT_IN_WASTE, WAITS * bits(deep, &[can_go]) + self.wait(card));
        self.note(suit, WASTE_SUPPORT, SUPPORTS * deep + self.support(card, under));
        let needed = piles_needed(pile.cards, CardSet::of(card));
        let facts = [
            under.lowest[rules.lane_of(card)] < card.order(),
            covered.contains(card),
            covered.meets(rules.carries[card]),
            covered.meets(rules.rests_on[card]),
            rules.carries[card].contains(under.top),
        ];
        self.note(suit, ORDER_IN_WASTE, bits(needed.min(15) as usize, &facts));
        needed
    }

    /// Those of the free cells, and the top of the reserve.
    fn cards_at_hand(&mut self) {
        let (game, rules) = (self.game, &self.game.rules);
        for place in rules.free_cells.up_to(rules.end).chain([Place::RESERVE]) {
            let Pile { top: card, under, .. } = *game.pile(self.state, place);
            if CardSet::PACK.contains(card) {
                let first = (13 + WAITS + SUPPORTS) * usize::from(place == Place::RESERVE);
                let support = self.support(card, &game.piles[under]);
                for index in [card.order().into(), 13 + self.wait(card), 13 + WAITS + support] {
                    self.note(card.suit(), AT_HAND, first + index);
                }
                self.place(card, Whereabouts::OnTop);
            }
        }
    }

    fn pairs_of_twins(&mut self) {
        for suit in 0..4 {
            let mut lower = 0;
            for order in 0..13 {
                let [one, other] = self.twins[Card::new(suit, order)].map(|each| each as usize);
                let pair = one.max(other) * (one.max(other) + 1) / 2 + one.min(other);
                self.note(suit.into(), TWINS, 13 * pair + usize::from(order));
                if order > 0 {
                    self.note(suit.into(), NEIGHBOURS, PAIRS * lower + pair);
                }
                lower = pair;
            }
        }
    }

    fn counts(&mut self, breaks: i32, tightest: i32) {
        let (game, state) = (self.game, self.state);
        let (stock, waste) = (game.pile(state, Place::STOCK), game.pile(state, Place::WASTE));
        let (mut spaces, mut lone_runs, mut out_of_reach) = (0, CardSet::EMPTY, waste.cards);
        for pile in game.rules.tableau().map(|place| game.pile(state, place)) {
            spaces += i32::from(pile.is_empty());
            if !pile.has_break() {
                lone_runs.insert(pile.foot);
            }
            out_of_reach = out_of_reach.joined(game.piles[pile.rooted].cards);
        }
        let playable = self.taken | game.home(state).wanted;
        let [once, twice] = self.to_come.0;
        let outs = (once & playable).len() + (twice & playable).len();
        let counts = [
            spaces.min(7) + 8 * (lone_runs & self.taken).len().min(2),
            waste.height.into(),
            breaks,
            tightest,
            piles_needed(out_of_reach, CardSet::EMPTY),
            piles_needed(out_of_reach.joined(self.to_come), CardSet::EMPTY) / 2,
            20 * outs / (once.len() + twice.len()).max(1),
        ];
        let stage = usize::from(stock.height.min(63) / 8);
        for (number, count) in counts.into_iter().enumerate() {
            let index = 256 * number + 32 * stage + count.min(31) as usize;
            self.note(WHOLE_TABLE, COUNT, index);
            if number < 3 {
                self.note(EVERY_SUIT, CONTEXT, index);
            }
        }
        let cards_out = 2 * usize::from(game.home(state).cards_out) / game.rules.decks;
        self.note(WHOLE_TABLE, COUNT, 256 * counts.len() + usize::from(stock.height.min(127)));
        self.note(WHOLE_TABLE, COUNT, 256 * counts.len() + 128 + cards_out);
    }

    /// The rules, and what is left of the reserve, the free cells and the redeals.
    fn settings(&mut self) {
        let (game, state, rules) = (self.game, self.state, &self.game.rules);
        let kinds =
            rules.tableau().map(|place| &rules.kinds[usize::from(game.pile(state, place).kind)]);
        let cells = rules.free_cells.up_to(rules.end).map(|place| game.pile(state, place));
        let (stock, seven) = (game.pile(state, Place::STOCK), Card::new(0, 6));
        let (all_can_be_built, ace) = (CardSet::PACK.iter().take(13), Card::new(0, 0));
        let settings: [usize; SETTINGS] = [
            rules.decks,
            rules.piles_in_tableau() as usize,
            (4 * rules.piles_in_tableau()) as usize / rules.decks,
            rules.carries[seven].len().max(rules.carries[Card::new(0, 7)].len()) as usize,
            kinds.map(|kind| kind.groups as usize).max().unwrap_or(0),
            all_can_be_built.filter(|&card| rules.carries[card].is_empty()).count(),
            usize::from(rules.carries[ace].is_empty()),
            bits(0, &[rules.spaces_take_any, rules.reserve_fills_spaces, rules.lanes == 2]),
            rules.strict_draw.into(),
            rules.draw.into(),
            usize::from(rules.end.0 - rules.free_cells.0),
            cells.filter(|cell| cell.is_empty()).count(),
            game.pile(state, Place::RESERVE).height.into(),
            state.head.redeals.0.min(4) as usize,
            bits(0, &[stock.is_empty(), stock.top == Card::UNKNOWN]),
            game.face_down(state).into(),
        ];
        for (number, value) in settings.into_iter().enumerate() {
            self.note(EVERY_SUIT, SETTING_FOR_SUITS, 32 * number + value.min(31));
            self.note(WHOLE_TABLE, SETTING, 32 * number + value.min(31));
        }
    }
}

/// For the card at this place in a pass: roughly how far in it lies, and how well the draws fall for
/// it. From 24 up, some draw leaves it on top of the waste.
#[inline]
fn turns_needed(game: &Game, state: &State, place: usize) -> usize {
    let height = |pile| usize::from(game.pile(state, pile).height);
    let (turned, draw) = (height(Place::WASTE), usize::from(game.rules.draw));
    let is_last = place + 1 == turned + height(Place::STOCK);
    let cards_over = |drawn: usize| if is_last { 0 } else { (draw - drawn % draw) % draw };
    let in_this_pass = (place + 1).checked_sub(turned).map(cards_over);
    let (depth, cards_over) = match state.head.redeals {
        Redeals::NO_LIMIT => (place, cards_over(place + 1).min(in_this_pass.unwrap_or(draw))),
        _ => (place - turned, in_this_pass.unwrap_or(draw)),
    };
    8 * (3 - cards_over.min(3)) + roughly(depth)
}
