//! A real game, and what a player may see of it.

use crate::game::{Card, Game, Layout, Move, Place, Problem, State};

/// A place, and a height in its pile.
pub type Spot = (Place, u16);

pub struct Table {
    pub game: Game,
    pub state: State,
    /// Where the cards lie that have not been seen, and what they are.
    hidden: Vec<(Spot, Card)>,
    /// Hidden cards whose places are not known even here.
    unplaced: Vec<Card>,
}

impl Table {
    /// The problem's layout, with these cards put in their spots.
    pub fn new(problem: &Problem, hidden: Vec<(Spot, Card)>) -> Self {
        let mut problem = problem.clone();
        let mut unplaced = std::mem::take(&mut problem.layout.unseen);
        for &((place, height), card) in &hidden {
            let spot = &mut problem.layout.piles[place.index()].cards[usize::from(height)];
            if std::mem::replace(spot, card) == Card::UNKNOWN {
                let copy = unplaced.iter().position(|&each| each == card);
                unplaced.swap_remove(copy.expect("the card is among the unseen"));
            }
        }
        let (game, state) = Game::new(&problem);
        Self { game, state, hidden, unplaced }
    }

    /// A card that stays hidden stays where it is.
    pub fn play(&mut self, played: Move) {
        self.game.play(&mut self.state, played);
        self.hidden.retain(|&((place, height), _)| {
            let face_up = u16::from(place != Place::STOCK);
            height + face_up < self.game.pile(&self.state, place).height
        });
    }

    /// Every card's place is known, if only because all the unseen ones are alike.
    pub fn hides_nothing(&self) -> bool {
        self.unplaced.is_empty() && self.hidden.windows(2).all(|pair| pair[0].1 == pair[1].1)
    }

    pub fn view(&self) -> Layout {
        let mut layout = self.game.layout(&self.state);
        if !self.hides_nothing() {
            layout.unseen.clone_from(&self.unplaced);
            for &((place, height), card) in &self.hidden {
                layout.piles[place.index()].cards[usize::from(height)] = Card::UNKNOWN;
                layout.unseen.push(card);
            }
            layout.unseen.sort();
        }
        layout
    }
}
