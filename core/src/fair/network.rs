//! A small neural network, which turns the score into the log-odds that fair play wins.
//!
//! The first layer adds up a row of weights for each feature, suit by suit. The second joins the
//! suits. `examples/train.rs` learns the weights.

use std::array::from_fn;

use super::features::{Description, EVERY_SUIT, FEATURES, WHOLE_TABLE};
use crate::wire::{Read, Reader};

pub const UNITS: usize = 32;
/// Weights are whole numbers, so many to 1.
pub const SCALE: f32 = 1024.0;
// After a row for each feature come one for each unit of the first layer, and two for the output.
pub const SECOND_LAYER: usize = FEATURES;
pub const OUTPUT: usize = SECOND_LAYER + UNITS;
pub const DIRECT_OUTPUT: usize = OUTPUT + 1;
pub const ROWS: usize = DIRECT_OUTPUT + 1;

pub type Row = [i16; UNITS];

pub struct Network {
    rows: Vec<Row>,
    /// The rows from the second layer on.
    upper: Vec<[f32; UNITS]>,
}

impl Network {
    pub fn new(rows: Vec<Row>) -> Self {
        assert_eq!(rows.len(), ROWS, "the network was trained on other features");
        Self { upper: rows[SECOND_LAYER..].iter().copied().map(real).collect(), rows }
    }

    pub fn correction(&self, Description { lists, .. }: &Description) -> f32 {
        let (context, mut pooled) = (self.sum([0; UNITS], &lists[EVERY_SUIT]), [0.0; UNITS]);
        for suit in &lists[..4] {
            let units = real(self.sum(context, suit).map(|unit| unit.max(0)));
            pooled = from_fn(|unit| pooled[unit] + units[unit]);
        }
        let mut joined = real(self.sum([0; UNITS], &lists[WHOLE_TABLE]));
        for (input, weights) in pooled.into_iter().zip(&self.upper) {
            joined = from_fn(|unit| joined[unit] + input * weights[unit]);
        }
        let (output, direct) = (&self.upper[UNITS], &self.upper[UNITS + 1]);
        let active = joined.map(|unit| if unit > 0.0 { unit } else { 0.0 });
        let terms: [f32; UNITS] = from_fn(|u| output[u] * active[u] + direct[u] * pooled[u]);
        terms.into_iter().sum()
    }

    #[inline]
    fn sum(&self, mut sum: Row, features: &[u16]) -> Row {
        for &feature in features {
            let row = &self.rows[usize::from(feature)];
            sum = from_fn(|unit| sum[unit].wrapping_add(row[unit]));
        }
        sum
    }
}

fn real(row: Row) -> [f32; UNITS] {
    row.map(|weight| f32::from(weight) / SCALE)
}

/// The weights come four to a word.
impl Read for Network {
    fn read(words: &mut Reader) -> Self {
        let words: Vec<i64> = words.read();
        let row = |words: &[i64]| from_fn(|unit| (words[unit / 4] >> (16 * (unit % 4))) as i16);
        Self::new(words.chunks(UNITS / 4).map(row).collect())
    }
}
