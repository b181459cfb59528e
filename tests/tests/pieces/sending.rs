//! Sending pieces, and telling whether two managers agree.

use std::fmt::Write;

use partwise::prelude::*;
use partwise::{ClientId, HandleMap, LoadError, Object, Piece, Replicator, Watches};

use crate::game::*;

pub fn bytes<R: Registry>(piece: Piece<'_, R>) -> Vec<u8> {
    postcard::to_allocvec(&piece).unwrap()
}

pub fn apply<R: Registry>(
    objects: &mut ObjectManager<R>,
    bytes: &[u8],
    map: &mut HandleMap,
) -> Result<(), LoadError> {
    objects.apply(&mut postcard::Deserializer::from_bytes(bytes), map)
}

/// A replicator with one client, on a reliable channel.
pub struct Feed<R>(Replicator<R, Net>, ClientId);

impl<R: Watches<Net, Object>> Feed<R> {
    pub fn new() -> Self {
        let mut replicator = Replicator::new();
        let client = replicator.connect();
        Self(replicator, client)
    }

    pub fn delta(&mut self, source: &mut ObjectManager<R>) -> Vec<u8> {
        let Self(replicator, client) = self;
        replicator.tick(source);
        let delta = bytes(replicator.delta(*client, source));
        replicator.assume_received(*client);
        delta
    }
}

/// All that a delta carries of an object, with its handles mapped.
fn describe(
    objects: &Objects,
    it: Handle,
    map: impl Fn(Handle) -> Option<Handle> + Copy,
) -> String {
    let (tree, aim) = (objects.tree(), objects.get::<Aim>(it));
    let living = |it| objects.contains(it).then(|| map(it));
    let below: Vec<_> = tree.children(it).map(map).collect();
    let mut text = format!(
        "{:?}",
        (tree.parent(it).map(map), below, tree.is_allowed(it), tree.is_running(it))
    );
    let aim = aim.map(|aim| Vec::from_iter(aim.at.iter().map(|&it| living(it))));
    let links = (
        objects.get::<Target>(it).map(|it| map(it.0)),
        objects.get::<OwnedBy>(it).map(|it| map(it.0)),
    );
    let sources =
        objects.linked_to::<Target>(it).count() + objects.linked_to::<OwnedBy>(it).count();
    let neighbours = objects.get::<Tile>(it).map(|tile| objects.with_value(tile).count());
    write!(text, "{:?}", (aim, links, sources, neighbours)).unwrap();
    macro_rules! values {
        ($($T:ty),*) => {$(
            write!(text, "{:?}", (objects.get::<$T>(it), objects.is_component_allowed::<$T>(it))).unwrap();
        )*};
    }
    values!(Health, Armour, Tile, Crown, Writer);
    text
}

#[track_caller]
pub fn assert_agree(source: &Objects, replica: &Objects, map: &HandleMap) {
    assert_eq!((replica.len(), map.len()), (source.len(), source.len()));
    for original in source.handles() {
        let copy = map.get(original).expect("the map knows every object");
        assert_eq!(describe(replica, copy, Some), describe(source, original, |it| map.get(it)));
    }
}

/// A manager that follows another.
#[derive(Default)]
pub struct Replica(pub Objects, pub HandleMap);

impl Replica {
    pub fn receive(&mut self, bytes: &[u8]) {
        apply(&mut self.0, bytes, &mut self.1).unwrap();
    }
}
