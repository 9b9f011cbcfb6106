//! The steps that a search takes. docs/proofs.md shows that they miss no win.

use super::{Card, Fact, Game, Key, Move, Place, Scope, State};
use crate::wire::{Read, Reader};

/// A move, or one of two short series of moves.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Step {
    Move(Move),
    /// Turn the stock until the waste has so many cards, and play the top one.
    TurnAndPlay {
        height: u16,
        to: Place,
    },
    /// Split a run with this move, and play home the card that is uncovered.
    Split(Move),
}

impl Step {
    /// The move that it is for, or begins with.
    pub fn main_move(self) -> Move {
        match self {
            Self::Move(only) | Self::Split(only) => only,
            Self::TurnAndPlay { to, .. } => Move::single(Place::WASTE, to),
        }
    }
}

impl From<Step> for i64 {
    fn from(step: Step) -> Self {
        let (sort, height) = match step {
            Step::Move(_) => (0, 0),
            Step::TurnAndPlay { height, .. } => (1, height),
            Step::Split(_) => (2, 0),
        };
        Self::from(step.main_move()) | Self::from(height) << 32 | sort << 48
    }
}

impl Read for Step {
    fn read(words: &mut Reader) -> Self {
        let word: i64 = words.read();
        let main = Move::from_word(word);
        match word >> 48 {
            0 => Self::Move(main),
            1 => Self::TurnAndPlay { height: (word >> 32) as u16, to: main.to },
            _ => Self::Split(main),
        }
    }
}

impl Game {
    pub fn list_steps(&mut self, state: &State, scope: Scope, steps: &mut Vec<Step>) {
        let shortcuts = self.rules.shortcuts;
        steps.clear();
        self.each_move(state, scope, |each| {
            if shortcuts.turns_to_play && each.turns_stock() {
                return;
            }
            if shortcuts.parks_to_use
                && each.count == 1
                && self.parks_idly(state, each)
                && !self.could_be_built_on(state, each.from)
            {
                return;
            }
            if !(shortcuts.splits_to_go_home && self.splits_a_run(state, each)) {
                return steps.push(Step::Move(each));
            }
            let uncovered = &self.piles[self.piles.beneath(state[each.from], each.count)];
            if self.home(state).wanted.contains(uncovered.top) {
                steps.push(Step::Split(each));
            }
        });
        if shortcuts.turns_to_play {
            self.add_turns_and_plays(state, steps);
        }
        if shortcuts.parks_to_use && scope == Scope::WasteOnly {
            self.add_parking_for_the_waste(state, steps);
        }
    }

    /// Takes a step from a state with no safe move, and then makes the moves that are safe.
    #[inline]
    pub fn take(&mut self, state: &mut State, step: Step) {
        let main @ Move { from, to, .. } = step.main_move();
        let reserve = state[Place::RESERVE];
        self.play_step(state, step);
        // After one move between two piles, only their tops can have become safe.
        let is_plain = matches!(step, Step::Move(_))
            && to != Place::HOME
            && from != Place::STOCK
            && !main.takes_back()
            && state[Place::RESERVE] == reserve;
        if !is_plain
            || self.is_safe(state, from)
            || (from == Place::WASTE && self.is_safe(state, to))
        {
            self.play_safe_cards(state);
        }
    }

    /// Quicker than its moves one by one: the cards go straight between the stock and the waste.
    #[inline]
    pub fn play_step(&mut self, state: &mut State, step: Step) {
        if let Step::TurnAndPlay { height, .. } = step {
            let turned = self.pile(state, Place::WASTE).height;
            let way = if height > turned { Move::DRAW } else { Move::REDEAL };
            self.turn_over(state, way, height.abs_diff(turned));
        }
        self.each_move_of(state, step, |_, _, _| {});
    }

    /// Plays the moves of a step, and shows each to `before` first.
    #[inline]
    pub fn each_move_of(
        &mut self,
        state: &mut State,
        step: Step,
        mut before: impl FnMut(&Self, &State, Move),
    ) {
        let mut play = |game: &mut Self, state: &mut State, played: Move| {
            before(game, state, played);
            game.play(state, played);
        };
        if let Step::TurnAndPlay { height, .. } = step {
            while self.pile(state, Place::WASTE).height != height {
                let turn = self.turn_of_the_stock(state).expect("there are cards to turn");
                play(self, state, turn);
            }
        }
        play(self, state, step.main_move());
        if let Step::Split(split) = step {
            play(self, state, Move::single(split.from, Place::HOME));
        }
    }

    /// The steps as legal moves, with the safe moves put in.
    pub fn line_of(&mut self, state: &mut State, steps: &[Step]) -> Vec<Move> {
        let (mut line, mut steps) = (Vec::new(), steps.iter().copied());
        while let Some(step) = self.safe_move(state).map(Step::Move).or_else(|| steps.next()) {
            self.each_move_of(state, step, |game, state, each| {
                game.spell_out(state, each, &mut line)
            });
        }
        line
    }

    /// Whether the step leads to the next stage of a search: it turns the stock, or where turns are
    /// part of steps, it plays one of the stock's cards.
    pub fn ends_stage(&self, step: Step) -> bool {
        let main = step.main_move();
        main.turns_stock() || (self.rules.shortcuts.turns_to_play && main.from == Place::WASTE)
    }

    /// A key for where the cards lie, and for the redeals that are left.
    #[inline]
    pub fn exact_key(&self, state: &State) -> Key {
        match state.head.redeals.0 {
            0 => state.head.key,
            redeals => state.head.key + Key::of(Fact::RedealsLeft(redeals)),
        }
    }

    /// A key that is the same for states that have the same steps.
    #[inline]
    pub fn search_key(&self, state: &State) -> Key {
        match self.rules.shortcuts.turns_to_play {
            true => self.key_for_any_turn(state),
            false => self.exact_key(state),
        }
    }

    /// While the draws fall as they would in a fresh pass, it does not matter how far it has got.
    fn key_for_any_turn(&self, state: &State) -> Key {
        let (stock, waste) = (self.pile(state, Place::STOCK), self.pile(state, Place::WASTE));
        if !waste.height.is_multiple_of(self.rules.draw) && !stock.is_empty() {
            return state.head.key;
        }
        let key = state.head.key - stock.key - waste.key;
        if self.rules.decks == 1 {
            // Cards never change their order in the pass, so without twins the set tells all.
            return key + Key::of(Fact::ToTurn(stock.cards.set() | waste.cards.set()));
        }
        self.pass(state).fold(key, |key, (turn, card)| key + Key::of(Fact::InPass(turn, card)))
    }

    /// The cards of the waste and the stock, each with its place in a whole pass.
    pub fn pass(&self, state: &State) -> impl Iterator<Item = (usize, Card)> {
        let turned = usize::from(self.pile(state, Place::WASTE).height);
        let cards = |place| self.piles.downward(state[place]).map(|pile| pile.top);
        (0..turned).rev().zip(cards(Place::WASTE)).chain((turned..).zip(cards(Place::STOCK)))
    }

    /// Whether it moves part of a run to a space, and uncovers no card that can go home.
    #[inline]
    pub fn parks_idly(&self, state: &State, each: Move) -> bool {
        let uncovered = || self.piles[self.piles.beneath(state[each.from], each.count)].top;
        self.splits_a_run(state, each)
            && each.to < self.rules.free_cells
            && self.pile(state, each.to).is_empty()
            && !self.home(state).wanted.contains(uncovered())
    }

    /// Whether a card of some other pile could be laid on this one's top card, given the room.
    fn could_be_built_on(&self, state: &State, place: Place) -> bool {
        let takes = self.pile(state, place).takes;
        Place::WASTE.up_to(self.rules.end).filter(|&other| other != place).any(|other| {
            let pile = self.pile(state, other);
            let mut run = self.piles.downward(state[other]).take(pile.run.into());
            pile.cards.set().meets(takes) && run.any(|part| takes.contains(part.top))
        })
    }

    /// A card that the waste's card is to lie on could not be parked before that one came up.
    fn add_parking_for_the_waste(&self, state: &State, steps: &mut Vec<Step>) {
        let card = self.pile(state, Place::WASTE).top;
        let is_a_space = |&place: &Place| self.pile(state, place).is_empty();
        let holds_it = |&place: &Place| {
            self.pile(state, place).run > 1 && self.pile(state, place).takes.contains(card)
        };
        if let Some(space) = self.rules.tableau().find(is_a_space) {
            let holders = self.rules.tableau().filter(holds_it);
            steps.extend(holders.map(|from| Step::Move(Move::single(from, space))));
        }
    }

    fn splits_a_run(&self, state: &State, each: Move) -> bool {
        each.from >= Place::TABLEAU
            && each.to != Place::HOME
            && !each.takes_back()
            && each.count < self.pile(state, each.from).run
    }

    /// Goes through the rest of this pass and all of the next. Later passes only repeat that one.
    pub fn add_turns_and_plays(&mut self, state: &State, steps: &mut Vec<Step>) {
        let turned = usize::from(self.pile(state, Place::WASTE).height);
        let total = turned + usize::from(self.pile(state, Place::STOCK).height);
        let mut pass = std::mem::take(&mut self.lifted);
        pass.resize(total, Card::NONE);
        self.pass(state).for_each(|(turn, card)| pass[turn] = card);

        let (openings, draw) = (self.openings(state), usize::from(self.rules.draw));
        let mut add_plays = |height: usize| {
            let (card, height) = (pass[height - 1], height as u16);
            if self.home(state).wanted.contains(card) {
                steps.push(Step::TurnAndPlay { height, to: Place::HOME });
            }
            let takers =
                openings.targets(card).filter(|&to| self.pile(state, to).takes.contains(card));
            steps.extend(takers.map(|to| Step::TurnAndPlay { height, to }));
        };
        (turned..total).step_by(draw).for_each(|height| add_plays(total.min(height + draw)));
        // If the draws fall as they did in this pass, only those before its start are new.
        let new = if turned.is_multiple_of(draw) { turned } else { total };
        (draw..new).step_by(draw).for_each(add_plays);
        pass.clear();
        self.lifted = pass;
    }
}
