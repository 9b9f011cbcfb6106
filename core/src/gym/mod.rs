//! Many games, each stepped by one action in a call. `devils_widget/gym/vector.py` is the other end.

mod actions;
mod episode;
mod sight;

use crate::game::Problem;
use crate::random::Random;
use crate::wire::{Reader, Writer};
use actions::Actions;
use episode::Episode;
use sight::Shape;

pub struct Gym {
    actions: Actions,
    shape: Shape,
    /// An episode is cut off after so many steps.
    most_steps: Option<u32>,
    /// A deal for each way that the foundations can start. Each, shuffled, gives new deals.
    patterns: Vec<Problem>,
    random: Random,
    episodes: Vec<Episode>,
}

impl Gym {
    pub fn new(words: &mut Reader) -> Self {
        Self {
            actions: words.read(),
            shape: words.read(),
            most_steps: words.read(),
            patterns: words.read(),
            random: Random::new(0),
            episodes: Vec::new(),
        }
    }

    /// Takes a seed, and for each game its deal or none. Writes as `step` does.
    pub fn reset(&mut self, words: &mut Reader, out: &mut Writer) {
        self.random = Random::new(words.read());
        self.episodes.clear();
        for given in words.read::<Vec<Option<Problem>>>() {
            let episode = match given {
                Some(problem) => Episode::new(None, problem, &self.shape),
                None => self.dealt(),
            };
            self.episodes.push(episode);
        }
        self.advance(&vec![None; self.episodes.len()], out);
    }

    /// Takes an action for each game. A game that had ended is dealt anew instead.
    pub fn step(&mut self, words: &mut Reader, out: &mut Writer) {
        let mut actions: Vec<Option<usize>> =
            words.read::<Vec<_>>().into_iter().map(Some).collect();
        for (index, action) in actions.iter_mut().enumerate() {
            if self.episodes[index].has_ended {
                (self.episodes[index], *action) = (self.dealt(), None);
            }
        }
        self.advance(&actions, out);
    }

    /// Writes a game's pattern, if it has one, then the cards that it dealt, then its moves.
    pub fn recall(&mut self, words: &mut Reader, out: &mut Writer) {
        let episode = &self.episodes[words.read::<usize>()];
        out.list(episode.pattern.as_slice());
        let cards = episode.start.piles.iter().flat_map(|pile| &pile.cards);
        out.list(&cards.map(|card| card.index() as u8).collect::<Vec<_>>());
        out.list(&episode.moves);
    }

    fn dealt(&mut self) -> Episode {
        let pattern = self.random.below(self.patterns.len());
        let mut problem = self.patterns[pattern].clone();
        let piles = &mut problem.layout.piles;
        let mut cards: Vec<_> = piles.iter().flat_map(|pile| &pile.cards).copied().collect();
        self.random.shuffle(&mut cards);
        for (spot, card) in piles.iter_mut().flat_map(|pile| &mut pile.cards).zip(cards) {
            *spot = card;
        }
        Episode::new(Some(pattern as u8), problem, &self.shape)
    }

    /// Writes a row for each game: its observation, and then a word for the step's outcome. After
    /// the rows come the places of the legal actions, in a mask with a row for each game.
    fn advance(&mut self, actions: &[Option<usize>], out: &mut Writer) {
        let (mut legal, mut spaces) = (Vec::with_capacity(16 * actions.len()), Vec::new());
        out.0.reserve(actions.len() * (self.shape.words() + 17));
        for (index, (episode, action)) in self.episodes.iter_mut().zip(actions).enumerate() {
            let out_before = episode.cards_out();
            let is_illegal = action.is_some_and(|action| !episode.step(self.actions.moves[action]));
            let (row, listed) = (index * self.actions.moves.len(), legal.len());
            episode.each_legal_move(&mut spaces, |each| {
                legal.push((row + self.actions.number(each)) as i64)
            });
            let is_over = action.is_some() && legal.len() == listed;
            let is_cut_off = self.most_steps == Some(episode.steps);
            episode.has_ended = is_over || is_cut_off;

            let (words, _) = episode.observation(&self.shape).as_chunks();
            out.0.extend(words.iter().map(|&bytes| i64::from_le_bytes(bytes)));
            let reward = out_before.wrapping_sub(episode.cards_out()) as u8; // signed
            let [low, high] = episode.cards_out().to_le_bytes();
            let [is_over, is_cut_off, is_illegal] = [is_over, is_cut_off, is_illegal].map(u8::from);
            out.word(i64::from_le_bytes([
                low, high, reward, is_over, is_cut_off, is_illegal, 0, 0,
            ]));
        }
        out.0.extend(legal);
    }
}
