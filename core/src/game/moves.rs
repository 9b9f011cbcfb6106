//! Which moves there are, and what each does. A test holds these to the Python engine's.

use super::{CardSet, Game, Groups, Pile, Place, Redeals, State};
use crate::wire::{Read, Reader};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Move {
    pub from: Place,
    pub to: Place,
    pub count: u16,
}

impl Move {
    pub const DRAW: Self = Self::single(Place::STOCK, Place::WASTE);
    pub const REDEAL: Self = Self::single(Place::WASTE, Place::STOCK);

    pub const fn single(from: Place, to: Place) -> Self {
        Self { from, to, count: 1 }
    }

    /// Whether it is a draw or a redeal.
    pub fn turns_stock(self) -> bool {
        self.from == Place::STOCK || self.to == Place::STOCK
    }

    pub fn takes_back(self) -> bool {
        self.from.card_shown().is_some()
    }

    pub fn from_word(word: i64) -> Self {
        Self { from: Place(word as u8), to: Place((word >> 8) as u8), count: (word >> 16) as u16 }
    }
}

impl From<Move> for i64 {
    fn from(Move { from, to, count }: Move) -> Self {
        Self::from(from.0) | Self::from(to.0) << 8 | Self::from(count) << 16
    }
}

impl Read for Move {
    fn read(words: &mut Reader) -> Self {
        Self::from_word(words.read())
    }
}

/// Which moves to list.
#[derive(Clone, Copy, PartialEq)]
pub enum Scope {
    Legal,
    /// The legal moves, and as one move each run that can be moved card by card.
    WithSupermoves,
    /// Those of the waste's top card, and the turn of the stock.
    WasteOnly,
}

/// The empty places of a state, and what its piles take.
pub(super) struct Openings {
    /// A bit for the first empty place of each kind. The others would only give the same states.
    first_empty: u64,
    /// A bit for each pile that holds cards.
    occupied: u64,
    spaces: u32,
    free_cells: u32,
    /// What may be laid on some pile that holds cards.
    taken: CardSet,
}

impl Game {
    /// Calls `found` with each move, the stock's last. Left out are the moves that only choose
    /// between empty places of one kind, or that swap such piles.
    #[inline]
    pub fn each_move(&self, state: &State, scope: Scope, mut found: impl FnMut(Move)) {
        let rules = &*self.rules;
        let openings = self.openings(state);
        let wanted = self.home(state).wanted;
        let (longest, longest_to_a_space) = self.supermove_limits(&openings, scope);
        let end = if scope == Scope::WasteOnly { Place::RESERVE } else { rules.end };
        let mut is_productive = false;
        for from in Place::WASTE.up_to(end) {
            let pile = self.pile(state, from);
            if wanted.contains(pile.top) {
                found(Move::single(from, Place::HOME));
                is_productive = true;
            }
            let mut lowest = pile;
            for count in 1..=pile.run {
                let card = lowest.top;
                lowest = &self.piles[lowest.under];
                let is_legal = self.may_lift(pile, count);
                if !is_legal && count > longest {
                    continue;
                }
                let is_whole = from >= Place::TABLEAU && count == pile.height;
                let may_take_a_space = is_legal || count <= longest_to_a_space;
                for to in openings.targets(card) {
                    let onto = self.pile(state, to);
                    let is_parked = to >= rules.free_cells;
                    let only_swaps = is_whole && onto.kind == pile.kind;
                    if to == from
                        || !onto.takes.contains(card)
                        || (is_parked && count > 1)
                        || (onto.is_empty() && (only_swaps || !may_take_a_space))
                    {
                        continue;
                    }
                    found(Move { from, to, count });
                    let gains = if is_whole { !onto.is_empty() } else { count == pile.run };
                    is_productive |= is_legal && !is_parked && gains;
                }
            }
        }
        for card in self.home(state).tops.iter().filter(|_| scope != Scope::WasteOnly) {
            let takes = |&to: &Place| self.pile(state, to).takes.contains(card);
            for to in openings.targets(card).filter(takes) {
                found(Move::single(Place::foundation_showing(card), to));
            }
        }
        match self.turn_of_the_stock(state) {
            Some(Move::DRAW) if rules.strict_draw && is_productive => {}
            Some(turn) => found(turn),
            None => {}
        }
    }

    pub fn list_moves(&self, state: &State, scope: Scope, moves: &mut Vec<Move>) {
        moves.clear();
        self.each_move(state, scope, |each| moves.push(each));
    }

    /// The draw or the redeal that the stock and the waste allow. A strict draw may forbid it.
    pub fn turn_of_the_stock(&self, state: &State) -> Option<Move> {
        if !self.pile(state, Place::STOCK).is_empty() {
            return Some(Move::DRAW);
        }
        let has_waste = !self.pile(state, Place::WASTE).is_empty();
        (has_waste && state.head.redeals != Redeals::NONE).then_some(Move::REDEAL)
    }

    pub fn is_legal(&self, state: &State, candidate: Move) -> bool {
        let Move { from, to, count } = candidate;
        if candidate == Move::DRAW && self.rules.strict_draw {
            let mut is_listed = false;
            self.each_move(state, Scope::Legal, |each| is_listed |= each == candidate);
            return is_listed;
        }
        if candidate.turns_stock() {
            return self.turn_of_the_stock(state) == Some(candidate);
        }
        if let Some(card) = from.card_shown() {
            return self.home(state).tops.contains(card)
                && to != Place::HOME
                && self.pile(state, to).takes.contains(card);
        }
        if from == to || !self.may_lift(self.pile(state, from), count) {
            return false;
        }
        let card = self.piles[self.piles.beneath(state[from], count - 1)].top;
        let takes = match to {
            Place::HOME => self.home(state).wanted,
            _ => self.pile(state, to).takes,
        };
        (count == 1 || to < self.rules.free_cells) && takes.contains(card)
    }

    #[inline]
    pub fn play(&mut self, state: &mut State, played: Move) {
        let Move { from, to, count } = played;
        state.head.just_turned = played.turns_stock();
        if played.turns_stock() {
            return self.turn(state, played);
        }
        if let Some(card) = from.card_shown() {
            state.head.home = self.homes.without(&self.rules, state.head.home, card);
            let built = self.pushed(state[to], card);
            return self.set(state, to, built);
        }
        let Pile { top, under: mut left, .. } = *self.pile(state, from);
        if to == Place::HOME {
            state.head.home = self.homes.with(&self.rules, state.head.home, top);
        } else {
            let mut built = state[to];
            for _ in 1..count {
                self.lifted.push(self.piles[left].top);
                left = self.piles[left].under;
            }
            while let Some(card) = self.lifted.pop() {
                built = self.pushed(built, card);
            }
            built = self.pushed(built, top);
            self.set(state, to, built);
        }

        let uncovered = &self.piles[left];
        if uncovered.is_face_down() {
            left = self.pushed(uncovered.under, uncovered.top);
        } else if uncovered.is_empty() && self.reserve_fills(state, from) {
            let Pile { top, under, .. } = *self.pile(state, Place::RESERVE);
            left = self.pushed(left, top);
            self.set(state, Place::RESERVE, under);
        }
        self.set(state, from, left);
    }

    /// The move as legal ones: itself, or the single moves of a supermove.
    pub fn spell_out(&self, state: &State, played: Move, line: &mut Vec<Move>) {
        if played.count == 1 || !self.rules.moves_through_spaces {
            return line.push(played);
        }
        let is_free = |&place: &Place| place != played.to && self.pile(state, place).is_empty();
        let (mut spaces, cells): (Vec<Place>, Vec<Place>) = self
            .rules
            .tableau_and_cells()
            .filter(is_free)
            .partition(|&p| p < self.rules.free_cells);
        if !self.rules.spaces_take_any {
            spaces.clear();
        }
        card_by_card(played, &spaces, &cells, line);
    }

    /// A move to a foundation that can never lose a game.
    pub fn safe_move(&self, state: &State) -> Option<Move> {
        let from = Place::WASTE.up_to(self.rules.end).find(|&from| self.is_safe(state, from))?;
        Some(Move::single(from, Place::HOME))
    }

    /// The same card, in whatever order the piles lie.
    pub fn lowest_safe_move(&self, state: &State) -> Option<Move> {
        let safe = Place::WASTE.up_to(self.rules.end).filter(|&from| self.is_safe(state, from));
        let from = safe.min_by_key(|&from| self.pile(state, from).top)?;
        Some(Move::single(from, Place::HOME))
    }

    #[inline]
    pub fn is_safe(&self, state: &State, from: Place) -> bool {
        self.home(state).safe.contains(self.pile(state, from).top)
            && (from != Place::WASTE || self.rules.shortcuts.safe_waste_card)
    }

    pub fn play_safe_cards(&mut self, state: &mut State) {
        while let Some(safe) = self.safe_move(state) {
            self.play(state, safe);
        }
    }

    #[inline]
    pub(super) fn openings(&self, state: &State) -> Openings {
        let mut openings = Openings {
            first_empty: 0,
            occupied: 0,
            spaces: 0,
            free_cells: 0,
            taken: CardSet::EMPTY,
        };
        let mut kinds_met = 0u64;
        for place in self.rules.tableau_and_cells() {
            let pile = self.pile(state, place);
            if !pile.is_empty() {
                openings.taken |= pile.takes;
                openings.occupied |= 1 << place.0;
                continue;
            }
            let is_cell = place >= self.rules.free_cells;
            openings.free_cells += u32::from(is_cell);
            openings.spaces += u32::from(!is_cell && self.rules.spaces_take_any);
            openings.first_empty |= (!kinds_met >> pile.kind & 1) << place.0;
            kinds_met |= 1 << pile.kind;
        }
        openings
    }

    /// The longest run that can be moved card by card onto a card, and into a space.
    fn supermove_limits(&self, openings: &Openings, scope: Scope) -> (u16, u16) {
        if scope != Scope::WithSupermoves || !self.rules.moves_through_spaces {
            return (1, 1);
        }
        let with = |spaces: u32| ((openings.free_cells + 1) << spaces.min(10)) as u16;
        (with(openings.spaces), with(openings.spaces.saturating_sub(1)))
    }

    #[inline]
    fn may_lift(&self, pile: &Pile, count: u16) -> bool {
        count <= pile.run
            && (count == 1
                || match self.rules.kinds[usize::from(pile.kind)].groups {
                    Groups::Single => false,
                    Groups::Run => true,
                    Groups::WholePile => count == pile.height,
                })
    }

    fn reserve_fills(&self, state: &State, place: Place) -> bool {
        self.rules.reserve_fills_spaces
            && (Place::TABLEAU..self.rules.free_cells).contains(&place)
            && !self.pile(state, Place::RESERVE).is_empty()
    }

    fn turn(&mut self, state: &mut State, turn: Move) {
        let height = self.pile(state, turn.from).height;
        self.turn_over(
            state,
            turn,
            if turn == Move::DRAW { height.min(self.rules.draw) } else { height },
        );
        if turn == Move::REDEAL && state.head.redeals != Redeals::NO_LIMIT {
            state.head.redeals.0 -= 1;
        }
    }

    /// Takes so many cards, one at a time, from the stock to the waste or back.
    pub(super) fn turn_over(&mut self, state: &mut State, way: Move, count: u16) {
        let (mut source, mut target) = (state[way.from], state[way.to]);
        for _ in 0..count {
            target = self.pushed(target, self.piles[source].top);
            source = self.piles[source].under;
        }
        self.set(state, way.from, source);
        self.set(state, way.to, target);
    }
}

impl Openings {
    /// The places worth asking whether they take the card.
    #[inline]
    pub(super) fn targets(&self, card: super::Card) -> impl Iterator<Item = Place> + use<> {
        let mut bits = self.first_empty | if self.taken.contains(card) { self.occupied } else { 0 };
        std::iter::from_fn(move || {
            let place = (bits != 0).then(|| Place(bits.trailing_zeros() as u8));
            bits &= bits.wrapping_sub(1);
            place
        })
    }
}

/// Moves a run through the free cells if they are enough. If not, parks its upper part in a space.
fn card_by_card(run: Move, spaces: &[Place], cells: &[Place], line: &mut Vec<Move>) {
    let Move { from, to, count } = run;
    if let Some(used) = cells.get(..usize::from(count) - 1) {
        line.extend(used.iter().map(|&cell| Move::single(from, cell)));
        line.push(Move::single(from, to));
        line.extend(used.iter().rev().map(|&cell| Move::single(cell, to)));
        return;
    }
    let (&parking, others) = spaces.split_first().expect("there is room for the run");
    let upper = count.saturating_sub((cells.len() as u16 + 1) << others.len().min(10)).max(1);
    card_by_card(Move { from, to: parking, count: upper }, others, cells, line);
    card_by_card(Move { from, to, count: count - upper }, others, cells, line);
    card_by_card(Move { from: parking, to, count: upper }, others, cells, line);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_longest_run_moves_without_a_card_lying_on_a_lower_one() {
        let (spaces, cells) = ([Place(2), Place(3)], [Place(4), Place(5)]);
        let (run, mut line): (Vec<u8>, _) = ((0..12).rev().collect(), Vec::new());
        card_by_card(Move { from: Place(0), to: Place(1), count: 12 }, &spaces, &cells, &mut line);

        let mut piles = vec![Vec::new(); 6];
        piles[0] = run.clone();
        for Move { from, to, .. } in line {
            let card = piles[from.index()].pop().unwrap();
            let onto = &mut piles[to.index()];
            assert!(onto.last().is_none_or(|&top| top == card + 1 && !cells.contains(&to)));
            onto.push(card);
        }
        assert_eq!(piles[1], run);
    }
}
