//! The work that both libraries do. Each object has a position, a velocity and a health.

use std::time::Duration;

#[derive(Clone, Copy)]
pub struct Scene {
    pub objects: usize,
    /// How many in a hundred move in each tick.
    pub percent: usize,
    pub clients: usize,
    /// How many objects each client sees.
    pub sight: usize,
}

impl Scene {
    fn choose(&self, count: usize, seed: u64) -> Vec<usize> {
        let mut numbers = fastrand::Rng::with_seed(seed).choose_multiple(0..self.objects, count);
        numbers.sort_unstable();
        numbers
    }

    /// The numbers of the objects that move in a tick.
    pub fn moving(&self, tick: u64) -> Vec<usize> {
        self.choose(self.objects * self.percent / 100, tick)
    }

    /// The numbers of the objects that a client sees.
    pub fn seen_by(&self, client: usize) -> Vec<usize> {
        self.choose(self.sight, !(client as u64))
    }
}

/// A server with its clients, which have had their first state.
pub trait Session {
    /// Moves these objects on the server.
    fn shift(&mut self, numbers: &[usize]);

    /// Reads the clients' acknowledgements, and writes the bytes for each.
    fn serve(&mut self);

    /// Has each client apply its bytes and write its acknowledgement. It gives the time of that, and
    /// the bytes in both directions.
    fn deliver(&mut self) -> (Duration, usize);

    /// For each client, the health of each object with how often it has moved, sorted.
    fn replicas(&mut self) -> Vec<Vec<(u32, u32)>>;
}
