//! A step takes a card from where it lay at the start.
//!
//! Moves between the top runs and the foundations are only *shuffles*. They are put off until a step
//! needs them, so the search does not meet every position once for each set of them.

use super::board::{Board, Play, Plays, Setting};

/// A board that shuffles lead to.
#[derive(Clone, Copy)]
struct Shuffled {
    board: Board,
    /// The row that it was reached from, and by what.
    origin: Option<(usize, Play)>,
    /// The steps that need none of some shuffle that leads here.
    taken_sooner: Plays,
}

#[derive(Default)]
pub struct Stepper {
    shuffled: Vec<Shuffled>,
    /// By the foundations' id, a row of `shuffled`. It is stale unless that row agrees.
    row_of: Vec<usize>,
}

impl Stepper {
    /// Calls `found` with each step's outcome, its play, and the row that the play was made from.
    /// Returns how many boards it looked at.
    #[inline]
    pub fn each_step(
        &mut self,
        setting: &mut Setting,
        start: &Board,
        mut found: impl FnMut(Board, Play, usize),
    ) -> usize {
        let turned_up = setting.turned_up(start);
        self.shuffled.clear();
        self.row_for(*start, None);
        let mut row = 0;
        while let Some(&Shuffled { board, taken_sooner, .. }) = self.shuffled.get(row) {
            let plays = setting.plays(&board, turned_up);
            let steps = plays.within(board.unmoved);
            let new = Plays {
                home: plays.home - taken_sooner.home,
                laid: plays.laid - taken_sooner.laid,
            };
            for play in new.iter() {
                let mut next = board;
                setting.play(&mut next, play);
                play_safe_cards(setting, &mut next, |_| {});
                if next.unmoved != start.unmoved {
                    send_all_home(setting, &mut next, |_| {});
                    found(next, play, row);
                    continue;
                }
                let later = self.row_for(next, Some((row, play)));
                if !setting.may_use_spaces(&board) {
                    let Plays { home, laid } = &mut self.shuffled[later].taken_sooner;
                    *home |= steps.home;
                    *laid |= steps.laid;
                }
            }
            row += 1;
        }
        row
    }

    /// Every play from one board to the next, which is one step on.
    pub fn plays_between(&mut self, setting: &mut Setting, from: &Board, to: &Board) -> Vec<Play> {
        let (mut origin, mut choices) = (None, Vec::new());
        self.each_step(setting, from, |next, play, row| {
            origin = origin.or((next == *to).then_some((row, play)));
        });
        while let Some((row, play)) = origin {
            choices.push(play);
            origin = self.shuffled[row].origin;
        }
        let (mut board, mut plays) = (*from, Vec::new());
        for &play in choices.iter().rev() {
            setting.play(&mut board, play);
            plays.push(play);
            play_safe_cards(setting, &mut board, |safe| plays.push(safe));
        }
        send_all_home(setting, &mut board, |play| plays.push(play));
        plays
    }

    #[inline]
    fn row_for(&mut self, board: Board, origin: Option<(usize, Play)>) -> usize {
        let id = board.home_id.index();
        if self.row_of.len() <= id {
            self.row_of.resize(id + 1, 0);
        }
        if self.shuffled.get(self.row_of[id]).is_none_or(|known| known.board.home != board.home) {
            self.row_of[id] = self.shuffled.len();
            self.shuffled.push(Shuffled { board, origin, taken_sooner: Plays::default() });
        }
        self.row_of[id]
    }
}

#[inline]
pub fn play_safe_cards(setting: &mut Setting, board: &mut Board, mut note: impl FnMut(Play)) {
    while let Some(safe) = setting.safe_play(board) {
        setting.play(board, safe);
        note(safe);
    }
}

/// Where every shuffle can be undone, one board serves for all that shuffles lead to.
#[inline]
fn send_all_home(setting: &mut Setting, board: &mut Board, mut note: impl FnMut(Play)) {
    while setting.rules.take_back {
        let shuffles = setting.plays(board, Default::default()).home - board.unmoved;
        let Some(card) = shuffles.iter().next() else { return };
        let play = Play { card, goes_home: true };
        setting.play(board, play);
        note(play);
        play_safe_cards(setting, board, &mut note);
    }
}
