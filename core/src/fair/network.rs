//! A small neural network, which corrects the score for fair play in games like Forty Devils.

use super::features::{Description, EVERY_SUIT, FEATURES, WHOLE_TABLE};

const UNITS: usize = 32;
const STEPS_A_UNIT: f32 = 256.0;
/// Of score, to one of log-odds.
const POINTS: f32 = 4000.0;
static WEIGHTS: &[u8] = include_bytes!("network.bin");

fn row(index: usize) -> [i16; UNITS] {
    let bytes = &WEIGHTS.as_chunks::<{ 2 * UNITS }>().0[index];
    std::array::from_fn(|unit| i16::from_le_bytes([bytes[2 * unit], bytes[2 * unit + 1]]))
}

fn sum(start: [i16; UNITS], features: &[u16]) -> [i16; UNITS] {
    features
        .iter()
        .map(|&feature| row(feature.into()))
        .fold(start, |sum, row| std::array::from_fn(|unit| sum[unit].saturating_add(row[unit])))
}

pub fn correction(Description { lists, .. }: &Description) -> i32 {
    let real = |row: [i16; UNITS]| row.map(|weight| f32::from(weight) / STEPS_A_UNIT);
    let (context, mut pooled) = (sum([0; UNITS], &lists[EVERY_SUIT]), [0.0; UNITS]);
    for suit in &lists[..4] {
        pooled
            .iter_mut()
            .zip(real(sum(context, suit)))
            .for_each(|(sum, unit)| *sum += unit.max(0.0));
    }
    let mut joined = real(sum([0; UNITS], &lists[WHOLE_TABLE]));
    for (unit, input) in pooled.into_iter().enumerate() {
        joined.iter_mut().zip(real(row(FEATURES + unit))).for_each(|(sum, w)| *sum += input * w);
    }
    let (output, direct) = (real(row(FEATURES + UNITS)), real(row(FEATURES + UNITS + 1)));
    let odds: f32 =
        (0..UNITS).map(|u| output[u] * joined[u].max(0.0) + direct[u] * pooled[u]).sum();
    (POINTS * odds) as i32
}
