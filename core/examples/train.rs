//! Trains a network of fair play. `python -m benchmarks.train` runs this, and gives it the rules.
//!
//! It plays fairly, by the network as it stands, and learns by temporal differences: the estimate at
//! the end of each plan is moved towards the later ones and the result. It shuffles its own packs,
//! so it never meets the numbered deals.

use std::array::from_fn;
use std::io::Read as _;
use std::rc::Rc;

use devils_core::fair::features::{Description, EVERY_SUIT, FEATURES, WHOLE_TABLE};
use devils_core::fair::network::{DIRECT_OUTPUT, OUTPUT, ROWS, SCALE, SECOND_LAYER, UNITS};
use devils_core::fair::{Character, Network, Player, Playout, Spot, Terms};
use devils_core::game::{Card, Problem};
use devils_core::random::Random;
use devils_core::solve::Job;
use devils_core::wire::Reader;

/// The lambda of TD(lambda).
const TRUST_IN_LATER: f32 = 0.6;
/// Most games are cut short once the estimate is this near to 0 or 1.
const SURE: f32 = 0.025;
/// A loss with nearly every card home is worth so much, so that hopeless games teach something too.
const NEAR_WIN: f32 = 0.03;
/// A smaller search than the hints' plays nearly as well, and gives more games in the time.
const PLAN_NODES: usize = 50;
/// What each move takes off a result, for each point that it costs a plan. Where nearly every game is
/// won, this leaves something to learn.
const DISCOUNT: f32 = 1e-5;
/// The most that any committed network was trained with.
const MOST_DISCOUNT: f32 = 0.0015;
const GAMES_A_BATCH: usize = 100;
const REHEARSALS: usize = 4;
const REMEMBERED: usize = 400_000;
/// The rate of the upper layers, which every position changes, as a share of the first layer's.
const UPPER_RATE: f32 = 0.1;
/// The network that plays is a running mean of the learner, over about this share of its past.
const AVERAGED: f32 = 0.2;

type Units = [f32; UNITS];

/// A position at which a plan stopped.
#[derive(Clone)]
struct Lesson {
    description: Description,
    plain_log_odds: f32,
    /// The chance that the network should have given.
    target: f32,
}

/// Rules to play under, with one deal to show where the cards go.
struct Course {
    problem: Problem,
    character: Character,
    hidden: Vec<Spot>,
}

impl Course {
    fn deal(&self, network: &Rc<Network>, random: &mut Random) -> Playout {
        let mut problem = self.problem.clone();
        let piles = &mut problem.layout.piles;
        let mut pack: Vec<Card> = piles.iter().flat_map(|pile| pile.cards.clone()).collect();
        random.shuffle(&mut pack);
        piles
            .iter_mut()
            .flat_map(|pile| &mut pile.cards)
            .zip(pack)
            .for_each(|(old, new)| *old = new);
        let card_at = |&(place, height): &Spot| {
            ((place, height), piles[place.index()].cards[usize::from(height)])
        };
        let hidden = self.hidden.iter().map(card_at).collect();
        let terms = Terms { hidden, first_move: None, asks_for_hints: false, tastes: 0 };
        Playout::new(Player::new(problem, self.character, network.clone()), terms)
    }

    /// Returns the game's lessons and its result.
    fn play(&self, network: &Rc<Network>, random: &mut Random) -> (Vec<Lesson>, f32) {
        let (mut playout, mut lessons) = (self.deal(network, random), Vec::<Lesson>::new());
        let (may_cut_short, mut moves_made) = (random.below(8) > 0, Vec::new());
        let is_sure = |last: &Lesson| !(SURE..1.0 - SURE).contains(&last.target);
        while playout.outcome().is_none() && !(may_cut_short && lessons.last().is_some_and(is_sure))
        {
            playout.follow_a_plan(|player, plan| {
                let mut description = Description::default();
                description.describe(&player.game, &plan.stop);
                let plain_log_odds = player.planner.plain_log_odds(&player.game, &plan.stop);
                let target = chance(plain_log_odds + network.correction(&description));
                lessons.push(Lesson { description, plain_log_odds, target });
            });
            moves_made.resize(lessons.len(), playout.moves());
        }
        let share_home =
            1.0 - f32::from(playout.cards_out()) / (52 * self.problem.rules.decks) as f32;
        let result = match (playout.outcome(), playout.cards_out()) {
            (None, _) => lessons.pop().expect("it was cut short by a lesson").target,
            (_, 0) => 1.0,
            _ => NEAR_WIN * share_home * share_home,
        };
        let (mut later, mut moves_by_then) = (result, playout.moves());
        let cost = MOST_DISCOUNT.min(DISCOUNT * self.character.habits.move_cost as f32);
        for (lesson, &moves) in lessons.iter_mut().zip(&moves_made).rev() {
            later *=
                (1.0 - cost).powi((std::mem::replace(&mut moves_by_then, moves) - moves) as i32);
            let estimate = std::mem::replace(&mut lesson.target, later);
            later = TRUST_IN_LATER * later + (1.0 - TRUST_IN_LATER) * estimate;
        }
        (lessons, result)
    }
}

fn chance(log_odds: f32) -> f32 {
    1.0 / (1.0 + (-log_odds).exp())
}

fn add(units: &mut Units, times: f32, other: &Units) {
    *units = from_fn(|unit| units[unit] + times * other[unit]);
}

fn dot(a: &Units, b: &Units) -> f32 {
    let lanes: [f32; 8] = from_fn(|lane| (lane..UNITS).step_by(8).map(|u| a[u] * b[u]).sum());
    lanes.iter().sum()
}

/// One step of stochastic gradient descent on the cross-entropy.
fn learn(weights: &mut [Units], lesson: &Lesson, rate: f32) {
    let lists = &lesson.description.lists;
    let sum = |mut units: Units, list: usize| {
        lists[list]
            .iter()
            .for_each(|&feature| add(&mut units, 1.0, &weights[usize::from(feature)]));
        units
    };
    let context = sum([0.0; UNITS], EVERY_SUIT);
    let suits: [Units; 4] = from_fn(|suit| sum(context, suit).map(|unit| unit.max(0.0)));
    let pooled: Units = from_fn(|unit| suits.iter().map(|suit| suit[unit]).sum());
    let mut joined = sum([0.0; UNITS], WHOLE_TABLE);
    (0..UNITS).for_each(|unit| add(&mut joined, pooled[unit], &weights[SECOND_LAYER + unit]));
    let joined = joined.map(|unit| unit.max(0.0));
    let correction = dot(&weights[OUTPUT], &joined) + dot(&weights[DIRECT_OUTPUT], &pooled);
    let error = chance(lesson.plain_log_odds + correction) - lesson.target;

    // For each list, the slopes of the units that it is added to.
    let where_active =
        |units: &Units, slopes: &Units| from_fn(|u| if units[u] > 0.0 { slopes[u] } else { 0.0 });
    let mut slopes = [[0.0; UNITS]; 6];
    slopes[WHOLE_TABLE] = where_active(&joined, &weights[OUTPUT].map(|weight| error * weight));
    let of_pooled = from_fn(|unit| {
        error * weights[DIRECT_OUTPUT][unit]
            + dot(&weights[SECOND_LAYER + unit], &slopes[WHOLE_TABLE])
    });
    for (suit, units) in suits.iter().enumerate() {
        slopes[suit] = where_active(units, &of_pooled);
        slopes[EVERY_SUIT] = from_fn(|unit| slopes[EVERY_SUIT][unit] + slopes[suit][unit]);
    }
    for (list, slopes) in lists.iter().zip(&slopes) {
        list.iter().for_each(|&feature| add(&mut weights[usize::from(feature)], -rate, slopes));
    }
    let step = -rate * UPPER_RATE;
    (0..UNITS)
        .for_each(|u| add(&mut weights[SECOND_LAYER + u], step * pooled[u], &slopes[WHOLE_TABLE]));
    add(&mut weights[OUTPUT], step * error, &joined);
    add(&mut weights[DIRECT_OUTPUT], step * error, &pooled);
}

fn rounded(weights: &[Units]) -> Vec<[i16; UNITS]> {
    weights.iter().map(|row| row.map(|weight| (weight * SCALE).round() as i16)).collect()
}

/// The weights in the file, or random ones if there is none.
fn load(path: &str, random: &mut Random) -> Vec<Units> {
    let Ok(bytes) = std::fs::read(path) else {
        let size = |row| if row < FEATURES { 0.02 } else { 0.1 };
        return (0..ROWS).map(|row| from_fn(|_| size(row) * random.normal())).collect();
    };
    let row = |bytes: &[u8]| {
        from_fn(|u| f32::from(i16::from_le_bytes([bytes[2 * u], bytes[2 * u + 1]])) / SCALE)
    };
    bytes.chunks(2 * UNITS).map(row).collect()
}

fn save(path: &str, weights: &[Units]) {
    let bytes: Vec<u8> =
        rounded(weights).into_iter().flatten().flat_map(i16::to_le_bytes).collect();
    std::fs::write(path, bytes).expect("the network's file can be written");
}

/// The arguments are the network's file, the games to play, the first and last rates, and a seed.
/// The courses come as a message on the standard input.
fn main() {
    let arguments: Vec<String> = std::env::args().collect();
    let number = |index: usize| arguments[index].parse::<f32>().expect("a number");
    let (path, games, rates) = (&arguments[1], number(2) as usize, (number(3), number(4)));
    let mut random = Random::new(number(5) as u64);
    let courses = read_courses();

    let mut learner = load(path, &mut random);
    let (mut mean, mut lessons, mut results) = (learner.clone(), Vec::new(), Vec::new());
    for batch in 0..games / GAMES_A_BATCH {
        let (network, mut new) = (Rc::new(Network::new(rounded(&mean))), 0);
        for _ in 0..GAMES_A_BATCH {
            let (learnt, result) = courses[random.below(courses.len())].play(&network, &mut random);
            new += learnt.len();
            results.push(result);
            for lesson in learnt {
                match lessons.len() < REMEMBERED {
                    true => lessons.push(lesson),
                    false => lessons[random.below(REMEMBERED)] = lesson,
                }
            }
        }
        let rate =
            rates.0 * (rates.1 / rates.0).powf((batch * GAMES_A_BATCH) as f32 / games as f32);
        for _ in 0..REHEARSALS * new {
            learn(&mut learner, &lessons[random.below(lessons.len())], rate);
        }
        for (mean, learnt) in mean.iter_mut().zip(&learner) {
            *mean = from_fn(|unit| {
                mean[unit] + (learnt[unit] - mean[unit]) / (10.0 + AVERAGED * batch as f32)
            });
        }
        if results.len() >= (games / 10).min(10_000) {
            let result = results.iter().sum::<f32>() / results.len() as f32;
            println!(
                "{} games: the mean result of the last {} is {result:.3}",
                (batch + 1) * GAMES_A_BATCH,
                results.len()
            );
            results.clear();
            save(path, &mean);
        }
    }
    save(path, &mean);
}

fn read_courses() -> Vec<Course> {
    let mut bytes = Vec::new();
    std::io::stdin().read_to_end(&mut bytes).expect("the courses can be read");
    let words: Vec<i64> =
        bytes.as_chunks().0.iter().map(|&word| i64::from_le_bytes(word)).collect();
    let courses: Vec<(Problem, (Character, Vec<Spot>))> = Reader::new(&words).read();
    courses
        .into_iter()
        .map(|(problem, (mut character, hidden))| {
            character.habits.nodes = PLAN_NODES;
            Course { problem, character, hidden }
        })
        .collect()
}
