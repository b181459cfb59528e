//! `duplicate` and `remap`.

use partwise::HandleMap;
use partwise::prelude::*;
use partwise_tests::allocations::measure;

use crate::game::*;

#[test]
fn a_copy_aims_at_its_own_turret_before_any_hook_runs() {
    let mut objects = Objects::new();
    let [original, _, _, enemy] = tank(&mut objects);
    let copy = objects.duplicate(original).unwrap();
    check_tank(&objects, copy, enemy);
    check_tank(&objects, original, enemy);
    assert_eq!(diary(&mut objects), ["assemble 1", "assemble 2"]);
}

#[test]
fn so_does_a_queued_one() {
    let mut objects = Objects::new();
    let [original, _, _, enemy] = tank(&mut objects);
    let copy = objects.run(|mut commands: Commands<Game>| commands.duplicate(original));
    check_tank(&objects, copy.unwrap(), enemy);
}

#[test]
fn a_copy_outlives_its_original() {
    let mut objects = Objects::new();
    let [original, _, _, enemy] = tank(&mut objects);
    let copy = objects.duplicate(original).unwrap();
    objects.destroy(original);
    check_tank(&objects, copy, enemy);
}

#[test]
fn a_dead_handle_stays_dead_though_its_slot_is_copied() {
    let mut objects = Objects::new();
    let dead = objects.create(()).unwrap();
    objects.destroy(dead);
    let original = objects.create(Aim { at: vec![dead] }).unwrap();
    let copy = objects.duplicate(original).unwrap();
    assert_eq!(
        (original.index(), &objects.get::<Aim>(copy).unwrap().at),
        (dead.index(), &vec![dead])
    );
}

#[test]
fn a_copy_and_a_transfer_keep_the_order_of_links_and_of_indexed_values() {
    let (mut objects, mut other, mut map) = (Objects::new(), Objects::new(), HandleMap::new());
    let shop = objects.create(()).unwrap();
    let guests = [0, 1, 2].map(|it| objects.create_child(shop, Health(it)).unwrap());
    for (queued, seated) in [(2, 1), (0, 2), (1, 0)] {
        objects.add(guests[queued], Target(shop)).unwrap();
        objects.add(guests[seated], Tile(4)).unwrap();
    }
    let orders = |objects: &Objects, shop| {
        [objects.linked_to::<Target>(shop), objects.with_value(&Tile(4))]
            .map(|all| Vec::from_iter(all.map(|it| objects.get::<Health>(it).unwrap().0)))
    };
    let copy = objects.duplicate(shop).unwrap();
    assert_eq!(orders(&objects, copy), [vec![2, 0, 1], vec![1, 2, 0, 1, 2, 0]]);
    let moved = objects.transfer(copy, &mut other, &mut map).unwrap();
    assert_eq!(orders(&other, moved), [[2, 0, 1], [1, 2, 0]]);
}

#[test]
fn a_copy_allocates_nothing_to_map_its_handles() {
    let mut objects = Objects::new();
    let root = objects.create(Tile(1)).unwrap();
    objects.create_child(root, (OwnedBy(root), Tile(1))).unwrap();
    assert_eq!(measure(|| objects.duplicate(root).unwrap()).1.allocations, 0);
}

#[test]
fn remap_mends_components_and_resources_and_tells_the_watchers_of_only_those() {
    let (mut level, mut next, mut map) = (Objects::new(), Objects::new(), HandleMap::new());
    let hero = level.create(()).unwrap();
    let [fan, other] =
        [hero, Handle::DANGLING].map(|it| next.create(Aim { at: vec![it] }).unwrap());
    next.resource_mut::<Camera>().0 = hero;
    let moved = level.transfer(hero, &mut next, &mut map).unwrap();
    next.catch_up::<Net>();
    next.remap(&map);
    assert_eq!(next.get::<Aim>(fan).unwrap().at, [moved]);
    assert_eq!(next.get::<Aim>(other).unwrap().at, [Handle::DANGLING]);
    assert_eq!(next.resource::<Camera>().0, moved);
    assert!(next.changes::<Net, Aim>().eq([partwise::Change::Changed(fan)]));
}
