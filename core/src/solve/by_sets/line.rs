//! Turns plays on sets into steps on real piles.

use super::board::Play;
use crate::game::{Card, Game, Move, Place, Scope, State, Step};

/// The state must have no safe move.
pub fn steps_for(game: &mut Game, mut state: State, plays: &[Play]) -> Vec<Step> {
    let (mut line, mut steps) = (Vec::new(), Vec::new());
    for &play in plays {
        // A safe card may have gone home already.
        while !(play.goes_home && is_home(game, &state, play.card)) {
            game.list_steps(&state, Scope::Legal, &mut steps);
            let takes_a_space = |step: &Step| {
                let to = step.main_move().to;
                to != Place::HOME && game.pile(&state, to).is_empty()
            };
            let fitting = steps.iter().filter(|&&step| makes(game, &state, step, play));
            let direct = fitting.min_by_key(|step| takes_a_space(step));
            let clearing = || steps.iter().find(|&&step| wins_a_space(game, &state, step));
            let &step = direct.or_else(clearing).expect("the play can be made on real piles");
            game.take(&mut state, step);
            line.push(step);
            if direct.is_some() {
                break;
            }
        }
    }
    line
}

fn is_home(game: &Game, state: &State, card: Card) -> bool {
    card.order() < game.home(state).heights[card.suit()][0]
}

fn makes(game: &Game, state: &State, step: Step, play: Play) -> bool {
    let Move { from, to, count } = step.main_move();
    let at_depth = |depth| game.piles[game.piles.beneath(state[from], depth)].top;
    let (card, goes_home) = match step {
        Step::Move(_) => {
            (from.card_shown().unwrap_or_else(|| at_depth(count - 1)), to == Place::HOME)
        }
        Step::Split(_) => (at_depth(count), true),
        Step::TurnAndPlay { height, .. } => {
            let turned_up = game.pass(state).find(|&(turn, _)| turn + 1 == height.into());
            (turned_up.expect("the pass is so long").1, to == Place::HOME)
        }
    };
    card == play.card && goes_home == play.goes_home
}

/// By moving a whole pile onto a card, which can be undone.
fn wins_a_space(game: &Game, state: &State, step: Step) -> bool {
    let Step::Move(only @ Move { from, to, count }) = step else { return false };
    if from < Place::TABLEAU || only.takes_back() || to == Place::HOME {
        return false;
    }
    let pile = game.pile(state, from);
    count == pile.height && game.piles[pile.rooted].takes.contains(pile.foot)
}
