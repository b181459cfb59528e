use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

/// A level's luck. As a resource it is saved, so a resumed game rolls what the unbroken one would.
#[derive(Default, Serialize, Deserialize)]
pub struct Dice(pub u64);

impl Dice {
    /// Rolls a number in `range`, which must not be empty.
    pub fn roll(&mut self, range: RangeInclusive<i32>) -> i32 {
        self.with(|random| random.i32(range))
    }

    /// Picks one of `choices`, if there are any.
    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> Option<T> {
        let last = u32::try_from(choices.len()).ok()?.checked_sub(1)?;
        Some(choices[self.with(|random| random.u32(0..=last)) as usize])
    }

    /// Makes other dice, whose rolls don't follow these.
    pub fn fork(&mut self) -> Dice {
        Dice(self.with(|random| random.u64(..)))
    }

    fn with<T>(&mut self, roll: impl FnOnce(&mut fastrand::Rng) -> T) -> T {
        let mut random = fastrand::Rng::with_seed(self.0);
        let rolled = roll(&mut random);
        self.0 = random.get_seed();
        rolled
    }
}
