//! One game, from its deal to its end.

use super::sight::{Shape, Sight};
use crate::game::{Game, Layout, Move, Place, Problem, Scope, State};

/// Every pile that a game has made is kept, so a long game is laid out again now and then.
const MOST_BYTES: usize = 1 << 16;

pub struct Episode {
    pub pattern: Option<u8>,
    pub start: Layout,
    pub moves: Vec<Move>,
    /// Illegal actions count too.
    pub steps: u32,
    pub has_ended: bool,
    game: Game,
    state: State,
    sight: Sight,
}

impl Episode {
    pub fn new(pattern: Option<u8>, problem: Problem, shape: &Shape) -> Self {
        let (game, state) = Game::new(&problem);
        let (start, sight) = (problem.layout, Sight::new(shape));
        Self { pattern, start, moves: Vec::new(), steps: 0, has_ended: false, game, state, sight }
    }

    /// False if the move is illegal, and so changes nothing.
    pub fn step(&mut self, action: Move) -> bool {
        self.steps = self.steps.saturating_add(1);
        if !self.game.is_legal(&self.state, action) {
            return false;
        }
        self.game.play(&mut self.state, action);
        self.moves.push(action);
        self.sight.knows_stock |= action == Move::REDEAL;
        if self.game.piles.bytes() > MOST_BYTES {
            self.state = self.game.lay_out(&self.game.layout(&self.state));
            self.sight.forget_piles();
        }
        true
    }

    /// A search needs only one of the spaces that are alike, and never moves a whole pile to one.
    /// A player may do either.
    pub fn each_legal_move(&self, spaces: &mut Vec<Place>, mut found: impl FnMut(Move)) {
        let (game, state) = (&self.game, &self.state);
        if game.is_won(state) {
            return;
        }
        spaces.clear();
        spaces.extend(game.rules.tableau_and_cells().filter(|&at| game.pile(state, at).is_empty()));
        let spaces_like = |place: Place| {
            let kind_at = &game.rules.kind_at;
            spaces.iter().filter(move |space| kind_at[space.index()] == kind_at[place.index()])
        };
        game.each_move(state, Scope::Legal, |each| match spaces.contains(&each.to) {
            true => spaces_like(each.to).for_each(|&to| found(Move { to, ..each })),
            false => found(each),
        });
        for from in game.rules.tableau_and_cells().filter(|_| !spaces.is_empty()) {
            let pile = game.pile(state, from);
            if !pile.is_empty() && !pile.has_break() {
                let swaps = spaces_like(from).map(|&to| Move { from, to, count: pile.height });
                swaps.filter(|&each| game.is_legal(state, each)).for_each(&mut found);
            }
        }
    }

    pub fn cards_out(&self) -> u16 {
        self.game.home(&self.state).cards_out
    }

    pub fn observation(&mut self, shape: &Shape) -> &[u8] {
        self.sight.of(&self.game, &self.state, shape)
    }
}
