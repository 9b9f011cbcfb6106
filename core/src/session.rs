//! What one instance of the core holds between calls, and what each call does.

use std::rc::Rc;

use crate::fair::{Network, Player, Playout};
use crate::game::{Card, Game, Move, Place, Problem, Scope, Step};
use crate::solve::{Job, Metered, Search, Shortening, Tidying, WasteTest};
use crate::wire::{Reader, Writer};

#[derive(Default)]
pub struct Session {
    problem: Option<Problem>,
    network: Option<Rc<Network>>,
    job: Option<Box<Metered<dyn Job>>>,
}

impl Session {
    pub fn set_problem(&mut self, words: &mut Reader, _: &mut Writer) {
        self.job = None;
        self.problem = Some(words.read());
    }

    pub fn set_network(&mut self, words: &mut Reader, _: &mut Writer) {
        self.network = Some(Rc::new(words.read()));
    }

    pub fn start_search(&mut self, words: &mut Reader, _: &mut Writer) {
        self.start(Search::new(self.problem().clone(), words.read()));
    }

    pub fn start_tidying(&mut self, words: &mut Reader, _: &mut Writer) {
        self.start(Tidying::new(self.problem(), words.read()));
    }

    pub fn start_shortening(&mut self, words: &mut Reader, _: &mut Writer) {
        let known_win: Vec<Move> = words.read();
        self.start(Shortening::new(self.problem(), &known_win, words.read()));
    }

    pub fn start_playout(&mut self, words: &mut Reader, _: &mut Writer) {
        self.start(Playout::new(self.player(words), words.read()));
    }

    /// Steps the job by so many nodes. Writes its outcome, or 0, and its nodes so far.
    pub fn advance(&mut self, words: &mut Reader, out: &mut Writer) {
        let job = self.job();
        out.word(job.advance(words.read()).map_or(0, |outcome| outcome as u8));
        out.word(job.nodes() as i64);
    }

    /// Ends the job, and writes what it has found.
    pub fn report(&mut self, _: &mut Reader, out: &mut Writer) {
        self.job().job.report(out);
        self.job = None;
    }

    /// Writes a search's steps as legal moves, and the score after each.
    pub fn spell_out(&mut self, words: &mut Reader, out: &mut Writer) {
        let (steps, (mut game, mut state)): (Vec<Step>, _) =
            (words.read(), Game::new(self.problem()));
        let line = game.line_of(&mut state.clone(), &steps);
        out.list(&line);
        out.count(line.len());
        for played in line {
            game.play(&mut state, played);
            out.word(game.score(&state));
        }
    }

    /// Writes the position's moves, and those of them that are safe.
    pub fn list_moves(&mut self, _: &mut Reader, out: &mut Writer) {
        let ((game, state), mut moves) = (Game::new(self.problem()), Vec::new());
        game.list_moves(&state, Scope::Legal, &mut moves);
        out.list(&moves);
        moves.retain(|each| each.to == Place::HOME && game.is_safe(&state, each.from));
        out.list(&moves);
    }

    /// Writes the waste test's bound for a waste and a height of the stock.
    pub fn least_piles(&mut self, words: &mut Reader, out: &mut Writer) {
        let (waste, stock): (Vec<Card>, usize) = words.read();
        let (game, start) = Game::new(self.problem());
        let mut test = WasteTest::if_it_holds(&game, &start).expect("the waste test holds");
        out.word(test.least_piles(&waste, stock));
    }

    /// Writes the moves that fair play has in mind.
    pub fn hint(&mut self, words: &mut Reader, out: &mut Writer) {
        let hint = self.player(words).hint(self.problem().layout.clone());
        out.list(&hint.moves);
    }

    /// Writes the network's log-odds of a win, in thousandths.
    pub fn estimate(&mut self, words: &mut Reader, out: &mut Writer) {
        let mut playout = Playout::new(self.player(words), words.read());
        out.word((1000.0 * playout.estimate()) as i64);
    }

    fn player(&self, words: &mut Reader) -> Player {
        let network = self.network.clone().expect("a network has been set");
        Player::new(self.problem().clone(), words.read(), network)
    }

    fn start(&mut self, job: impl Job + 'static) {
        self.job = Some(Box::new(Metered::new(job)));
    }

    fn problem(&self) -> &Problem {
        self.problem.as_ref().expect("a problem has been set")
    }

    fn job(&mut self) -> &mut Metered<dyn Job> {
        self.job.as_mut().expect("a job has been started")
    }
}
