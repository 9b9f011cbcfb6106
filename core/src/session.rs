//! What one instance of the core holds between calls, and what each request does.

use std::rc::Rc;

use crate::fair::{Network, Player, Playout};
use crate::game::{Card, Game, Move, Place, Problem, Scope, Step};
use crate::gym::Gym;
use crate::solve::{Job, Metered, Search, Shortening, Tidying, WasteTest};
use crate::wire::{Reader, Writer};

#[derive(Default)]
pub struct Session {
    problem: Option<Problem>,
    network: Option<Rc<Network>>,
    job: Option<Box<Metered<dyn Job>>>,
    gym: Option<Gym>,
}

impl Session {
    /// A request is its name, letter by letter, and then what that function reads.
    pub fn obey(&mut self, words: &mut Reader, out: &mut Writer) {
        let name: Vec<u8> = words.read();
        match &name[..] {
            b"set_problem" => self.set_problem(words),
            b"set_network" => self.network = Some(Rc::new(words.read())),
            b"start_search" => self.start(Search::new(self.problem().clone(), words.read())),
            b"start_tidying" => self.start(Tidying::new(self.problem(), words.read())),
            b"start_shortening" => self.start_shortening(words),
            b"start_playout" => self.start(Playout::new(self.player(words), words.read())),
            b"advance" => self.advance(words, out),
            b"report" => self.report(out),
            b"spell_out" => self.spell_out(words, out),
            b"list_moves" => self.list_moves(out),
            b"least_piles" => self.least_piles(words, out),
            b"hint" => self.hint(words, out),
            b"estimate" => self.estimate(words, out),
            b"start_gym" => self.gym = Some(Gym::new(words)),
            b"reset_gym" => self.gym().reset(words, out),
            b"step_gym" => self.gym().step(words, out),
            b"recall_gym" => self.gym().recall(words, out),
            _ => panic!("there is no such request"),
        }
    }

    fn set_problem(&mut self, words: &mut Reader) {
        self.job = None;
        self.problem = Some(words.read());
    }

    fn start_shortening(&mut self, words: &mut Reader) {
        let known_win: Vec<Move> = words.read();
        self.start(Shortening::new(self.problem(), &known_win, words.read()));
    }

    /// Steps the job by so many nodes. Writes its outcome, or 0, and its nodes so far, and then its
    /// report if it has ended.
    fn advance(&mut self, words: &mut Reader, out: &mut Writer) {
        let job = self.job();
        let outcome = job.advance(words.read());
        out.word(outcome.map_or(0, |outcome| outcome as u8));
        out.word(job.nodes() as i64);
        if outcome.is_some() {
            self.report(out);
        }
    }

    /// Ends the job, and writes what it has found.
    fn report(&mut self, out: &mut Writer) {
        self.job().job.report(out);
        self.job = None;
    }

    /// Writes a search's steps as legal moves, and the score after each.
    fn spell_out(&mut self, words: &mut Reader, out: &mut Writer) {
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
    fn list_moves(&mut self, out: &mut Writer) {
        let ((game, state), mut moves) = (Game::new(self.problem()), Vec::new());
        game.list_moves(&state, Scope::Legal, &mut moves);
        out.list(&moves);
        moves.retain(|each| each.to == Place::HOME && game.is_safe(&state, each.from));
        out.list(&moves);
    }

    /// Writes the waste test's bound for a waste and a height of the stock.
    fn least_piles(&mut self, words: &mut Reader, out: &mut Writer) {
        let (waste, stock): (Vec<Card>, usize) = words.read();
        let (game, start) = Game::new(self.problem());
        let mut test = WasteTest::if_it_holds(&game, &start).expect("the waste test holds");
        out.word(test.least_piles(&waste, stock));
    }

    /// Writes the moves that fair play has in mind.
    fn hint(&mut self, words: &mut Reader, out: &mut Writer) {
        let hint = self.player(words).hint(self.problem().layout.clone());
        out.list(&hint.moves);
    }

    /// Writes the network's log-odds of a win, in thousandths.
    fn estimate(&mut self, words: &mut Reader, out: &mut Writer) {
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

    fn gym(&mut self) -> &mut Gym {
        self.gym.as_mut().expect("a gym has been started")
    }

    fn job(&mut self) -> &mut Metered<dyn Job> {
        self.job.as_mut().expect("a job has been started")
    }
}
