//! A server and one client, with each step between them in a test's hands.

use partwise::prelude::*;
use partwise::{ClientId, HandleMap, LoadError, Replicator};

use crate::game::*;
use crate::view;

pub struct Pair {
    pub server: Objects,
    pub replicator: Replicator<Game, Net>,
    pub client: ClientId,
    pub replica: Objects,
    pub map: HandleMap,
}

impl Pair {
    pub fn new() -> Self {
        let mut replicator = Replicator::new();
        let (client, map) = (replicator.connect(), HandleMap::new());
        Self { server: Objects::new(), replicator, client, replica: Objects::new(), map }
    }

    pub fn create(&mut self, health: u32) -> Handle {
        self.server.create(Health(health)).unwrap()
    }

    pub fn show(&mut self, handles: &[Handle]) {
        self.replicator.set_visible(self.client, handles.iter().copied());
    }

    pub fn delta(&mut self) -> Vec<u8> {
        self.replicator.tick(&mut self.server);
        postcard::to_allocvec(&self.replicator.delta(self.client, &self.server)).unwrap()
    }

    pub fn apply(&mut self, delta: &[u8]) -> Result<(), LoadError> {
        apply(&mut self.replica, delta, &mut self.map)
    }

    /// A tick whose delta and receipt both arrive. It gives the delta's length.
    pub fn sync(&mut self) -> usize {
        let delta = self.delta();
        self.apply(&delta).unwrap();
        self.replicator.acknowledge(self.client, self.map.receipt());
        delta.len()
    }

    pub fn local(&self, handle: Handle) -> Handle {
        self.map.get(handle).unwrap()
    }

    /// The replica's values, sorted.
    pub fn healths(&self) -> Vec<u32> {
        let mut all = Vec::from_iter(self.replica.all::<Health>().iter().map(|it| it.0));
        all.sort_unstable();
        all
    }

    #[track_caller]
    pub fn assert_agree(&self) {
        assert_eq!(view::of_replica(&self.replica, &self.map), view::of_server(&self.server, None));
    }
}
