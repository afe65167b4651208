//! Chance that is the same on every machine.

use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

#[derive(Debug)]
pub struct Dice(Pcg32);

impl Dice {
    pub fn new(seed: u64, stream: u32) -> Self {
        // Neighbouring seeds are spread apart first, or their first throws would be alike.
        Self(Pcg32::new((seed ^ seed >> 31).wrapping_mul(0x9E37_79B9_7F4A_7C15), stream.into()))
    }

    /// The throws for one `occasion`, such as a tick. They need no saving.
    pub fn on(seed: u64, occasion: u64) -> Self {
        let stir = |word: u64| (word ^ word >> 29).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        Self::new(stir(seed) ^ stir(stir(!occasion)), 0)
    }

    pub fn below(&mut self, count: usize) -> usize {
        ((u64::from(self.0.next_u32()) * count as u64) >> 32) as usize
    }

    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.below(1024) as f32 / 1024.0
    }

    pub fn chance(&mut self, likelihood: f32) -> bool {
        self.between(0.0, 1.0) < likelihood
    }

    pub fn sign(&mut self) -> f32 {
        self.pick(&[-1.0, 1.0])
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    /// Takes one of `choices` away.
    pub fn draw<T>(&mut self, choices: &mut Vec<T>) -> Option<T> {
        (!choices.is_empty()).then(|| choices.swap_remove(self.below(choices.len())))
    }
}
