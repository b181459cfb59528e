//! The seeded orders in which objects are visited.

use fastrand::Rng;

/// The lookups in one pass, whatever the number of objects.
pub const LOOKUPS: usize = 100_000;

/// The numbers below `count`, in an order that depends only on `seed`.
pub fn shuffled(count: usize, seed: u64) -> Vec<usize> {
    let mut order: Vec<_> = (0..count).collect();
    Rng::with_seed(seed).shuffle(&mut order);
    order
}

/// `count` different handles, at random.
pub(crate) fn sample<Id: Copy>(ids: &[Id], count: usize) -> Vec<Id> {
    shuffled(ids.len(), 1)[..count].iter().map(|&index| ids[index]).collect()
}

/// A new random few of the objects for each pass, so that none stays warm or at a pool's end.
pub(crate) struct Picks {
    order: Vec<usize>,
    few: usize,
    rng: Rng,
}

impl Picks {
    pub(crate) fn new(few: usize, among: usize, seed: u64) -> Self {
        Self { order: (0..among).collect(), few, rng: Rng::with_seed(seed) }
    }

    pub(crate) fn draw(&mut self) -> &[usize] {
        for index in 0..self.few {
            let other = self.rng.usize(index..self.order.len());
            self.order.swap(index, other);
        }
        self.current()
    }

    pub(crate) fn current(&self) -> &[usize] {
        &self.order[..self.few]
    }
}

/// Handles to look up. Few objects are shuffled again and again, so that the branch predictor
/// can't learn the order; many are taken a stretch at a time, so that the cache can't keep them.
pub(crate) struct Lookups<Id> {
    ids: Vec<Id>,
    start: usize,
}

impl<Id: Copy> Lookups<Id> {
    pub(crate) fn new(ids: &[Id]) -> Self {
        let order = (3..).flat_map(|seed| shuffled(ids.len(), seed));
        let count = ids.len().next_multiple_of(LOOKUPS);
        Self { ids: order.take(count).map(|index| ids[index]).collect(), start: 0 }
    }

    pub(crate) fn draw(&mut self) -> &[Id] {
        self.start = (self.start + LOOKUPS) % self.ids.len();
        &self.ids[self.start..][..LOOKUPS]
    }
}
