//! Random numbers from a seed, so that a search goes the same way everywhere.

/// The scrambler of SplitMix64.
pub const fn scramble(number: u64) -> u64 {
    let mut x = number.wrapping_mul(0x9E37_79B9_7F4A_7C15);
    x = (x ^ (x >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    x = (x ^ (x >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
    x ^ (x >> 31)
}

#[derive(Clone)]
pub struct Random(u64);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(scramble(seed.wrapping_add(1)))
    }

    pub fn bits(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(1);
        scramble(self.0)
    }

    pub fn below(&mut self, limit: usize) -> usize {
        (((self.bits() >> 32) * limit as u64) >> 32) as usize
    }

    /// Nearly normal, with a standard deviation of 1. It is the sum of four uniform numbers.
    pub fn normal(&mut self) -> f32 {
        let bits = self.bits();
        let sum: f32 = (0..4).map(|part| f32::from((bits >> (16 * part)) as u16)).sum();
        (sum / 65535.0 - 2.0) * 3f32.sqrt()
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn normal_numbers_have_mean_0_and_variance_1() {
        let mut random = Random::new(1);
        let numbers: Vec<f32> = (0..20_000).map(|_| random.normal()).collect();
        let mean = |power| numbers.iter().map(|x| x.powi(power)).sum::<f32>() / 20_000.0;
        assert!(mean(1).abs() < 0.03 && (mean(2) - 1.0).abs() < 0.03);
    }

    #[test]
    fn a_shuffle_puts_an_item_in_each_place_as_often() {
        let (mut random, mut counts) = (Random::new(1), [0; 3]);
        for _ in 0..9_000 {
            let mut items = [0, 1, 2];
            random.shuffle(&mut items);
            counts[items[0]] += 1;
        }
        assert!(counts.iter().all(|count| (2_850..3_150).contains(count)));
    }
}
