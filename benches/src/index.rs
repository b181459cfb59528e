//! An index of tiles, beside a map that is kept by hand.
//!
//! Each object, in random order, steps to a neighbouring tile of a map on which they take up about a
//! third, and then looks who stands on the tile ahead.

use foldhash::HashMap;
use partwise::prelude::*;
use workloads::library::{BASELINE, PARTWISE};
use workloads::{Entry, shuffled};

const SIDE: u32 = 512;

#[component]
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Tile(u32, u32);

register_components! { struct Indexed { objects: 100_000, components: [#[indexed] Tile] } }
register_components! { struct Plain { objects: 100_000, components: [Tile] } }

struct Map<R> {
    objects: ObjectManager<R>,
    order: Vec<Handle>,
    by_hand: HashMap<Tile, Vec<Handle>>,
    /// Sums the slots of those that were found.
    found: u64,
}

impl Tile {
    fn ahead(self, walker: Handle) -> Self {
        let (dx, dy) = [(1, 0), (0, 1), (SIDE - 1, 0), (0, SIDE - 1)][walker.index() % 4];
        Self((self.0 + dx) % SIDE, (self.1 + dy) % SIDE)
    }
}

fn map<R: Has<Tile>>(size: usize) -> Map<R> {
    let (mut objects, mut by_hand) = (ObjectManager::new(), HashMap::<_, Vec<_>>::default());
    let places = shuffled((SIDE * SIDE) as usize, 1).into_iter().take(size);
    let stand = |place: usize, handle| {
        let tile = Tile(place as u32 % SIDE, place as u32 / SIDE);
        by_hand.entry(tile).or_default().push(handle);
        tile
    };
    objects.create_many(places, stand).expect("there is room");
    let handles = Vec::from_iter(objects.handles());
    let order = shuffled(size, 2).into_iter().map(|at| handles[at]).collect();
    Map { objects, order, by_hand, found: 0 }
}

#[inline(never)]
fn walk_indexed(Map { objects, order, found, .. }: &mut Map<Indexed>) {
    for &walker in &*order {
        let step = |tile: &mut Tile| {
            *tile = tile.ahead(walker);
            tile.ahead(walker)
        };
        let ahead = objects.modify(walker, step).expect("it has one");
        *found += objects.with_value(&ahead).map(|it| it.index() as u64).sum::<u64>();
    }
}

#[inline(never)]
fn walk_by_hand<const PRUNES: bool>(Map { objects, order, by_hand, found }: &mut Map<Plain>) {
    for &walker in &*order {
        let tile = objects.get_mut::<Tile>(walker).expect("it has one");
        let old = by_hand.get_mut(tile).expect("it stands there");
        old.swap_remove(old.iter().position(|&it| it == walker).expect("it stands there"));
        // A list that is empty serves the next tile, which spares an allocation.
        let spare = if PRUNES && old.is_empty() { by_hand.remove(tile) } else { None };
        *tile = tile.ahead(walker);
        by_hand.entry(*tile).or_insert_with(|| spare.unwrap_or_default()).push(walker);
        let ahead = by_hand.get(&tile.ahead(walker)).into_iter().flatten();
        *found += ahead.map(|it| it.index() as u64).sum::<u64>();
    }
}

pub fn entries(size: usize) -> Vec<Entry> {
    let by_hand =
        |walk| Entry::new(BASELINE, move || map(size), walk, |it: &mut Map<Plain>| it.found);
    vec![
        Entry::new(PARTWISE, move || map(size), |it, _| walk_indexed(it), |it| it.found),
        by_hand(|it, _| walk_by_hand::<false>(it)).variant("empty lists kept"),
        by_hand(|it, _| walk_by_hand::<true>(it)).variant("empty lists reused"),
    ]
}
