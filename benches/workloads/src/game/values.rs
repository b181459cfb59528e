//! Where the components' values come from, and how they are digested.

use fastrand::Rng;

use crate::{Checksum, Vector};

/// All that a new value depends on.
#[derive(Clone, Copy)]
pub struct Seed(u64);

impl Seed {
    /// The seed of the values that all objects of a kind start with.
    pub const STANDARD: Self = Self(0);

    pub(super) fn new(frame: usize, number: usize) -> Self {
        Self((frame as u64) << 32 | number as u64)
    }

    /// A generator that differs for each `purpose`.
    #[inline]
    pub fn dice(self, purpose: u8) -> Dice {
        Dice(Rng::with_seed(self.0 ^ u64::from(purpose) << 56))
    }
}

/// A generator of first values.
pub struct Dice(Rng);

impl Dice {
    /// A float from `low` to `high`.
    #[inline]
    pub fn float(&mut self, low: f32, high: f32) -> f32 {
        low + self.0.f32() * (high - low)
    }

    /// A whole number from `low` to `high`.
    #[inline]
    pub fn whole(&mut self, low: u32, high: u32) -> u32 {
        self.0.u32(low..=high)
    }

    /// A vector within `reach` of zero on each axis.
    #[inline]
    pub fn vector(&mut self, reach: f32) -> Vector {
        let [x, y, z] = [(); 3].map(|()| self.float(-reach, reach));
        Vector { x, y, z }
    }
}

/// A component of the game.
pub trait Value: Digest + Copy + Send + Sync + 'static {
    /// The value that a seed stands for.
    fn from_seed(seed: Seed) -> Self;
}

/// The object that another follows.
#[derive(Clone, Copy, serde::Serialize, serde::Deserialize)]
pub struct Chase<Id> {
    target: Option<Id>,
    /// The state of the generator that chooses the next target.
    choice: u32,
}

impl<Id: Copy> Chase<Id> {
    /// Follows nobody yet.
    #[inline]
    pub fn new(dice: &mut Dice) -> Self {
        Self { target: None, choice: dice.0.u32(..) }
    }

    /// Looks the target up. If that finds nothing, chooses another of `targets` for the next frame.
    #[inline]
    pub fn follow<T>(&mut self, targets: &[Id], find: impl FnOnce(Id) -> Option<T>) -> Option<T> {
        let found = self.target.and_then(find);
        if found.is_none() {
            self.choice = self.choice.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
            self.target =
                Some(targets[((self.choice as u64 * targets.len() as u64) >> 32) as usize]);
        }
        found
    }
}

/// A value that counts in a checksum.
pub trait Digest {
    /// The same for equal values, in every library.
    fn digest(&self) -> u64;
}

impl Digest for u32 {
    fn digest(&self) -> u64 {
        (*self).into()
    }
}

impl Digest for f32 {
    fn digest(&self) -> u64 {
        self.to_bits().into()
    }
}

impl Digest for Vector {
    fn digest(&self) -> u64 {
        [self.x, self.y, self.z].digest()
    }
}

impl<T: Digest, const N: usize> Digest for [T; N] {
    fn digest(&self) -> u64 {
        Checksum::of(self.iter().map(T::digest))
    }
}

/// A target counts by the number that chose it, as its handle differs between libraries.
impl<Id> Digest for Chase<Id> {
    fn digest(&self) -> u64 {
        self.choice.digest()
    }
}
