//! What a watcher is told.

use partwise::Change::{Added, Changed, Removed};
use partwise::prelude::*;
use partwise::{Changes, Mut, Object, QueryData};

use crate::game::*;

/// Objects with a `Health` that every watcher has seen.
fn seen<const N: usize>() -> (Objects, [Handle; N]) {
    let mut objects = Objects::new();
    let handles = std::array::from_fn(|_| objects.create(Health(0)).unwrap());
    objects.catch_up::<Hud>();
    objects.catch_up::<Net>();
    objects.catch_up::<Gpu>();
    (objects, handles)
}

fn hurt(objects: &mut Objects, handle: Handle) {
    objects.get_mut::<Health>(handle).unwrap().0 += 1;
}

#[test]
fn values_that_exist_before_the_first_look_are_each_added_once() {
    let mut objects = Objects::new();
    let [a, b] = [1, 2].map(|health| objects.create(Health(health)).unwrap());
    hurt(&mut objects, a);
    objects.set_allowed(b, false).unwrap();
    assert_eq!(taken::<Hud, Health>(&mut objects), [Added(a), Added(b)]);
    assert_eq!(taken::<Hud, Health>(&mut objects), []);
}

#[test]
fn the_difference_is_net_and_removals_come_first() {
    let (mut objects, [written, renewed, replaced, untouched]) = seen();
    (0..3).for_each(|_| hurt(&mut objects, written));
    let passing = objects.create(Health(0)).unwrap();
    objects.destroy(passing);
    objects.remove::<Health>(renewed).unwrap();
    objects.add(renewed, Health(5)).unwrap();
    objects.add(replaced, Health(6)).unwrap();
    assert!(objects.get::<Health>(untouched).is_some());
    let expected = [Removed(renewed), Changed(written), Added(renewed), Changed(replaced)];
    assert_eq!(taken::<Hud, Health>(&mut objects), expected);
}

#[test]
fn a_change_is_kept_until_it_is_yielded_and_for_each_watcher() {
    let (mut objects, [a, b]) = seen();
    objects.all_mut::<Health>();
    assert_eq!(objects.changes::<Hud, Health>().next(), Some(Changed(a)));
    objects.update(1.0);
    assert_eq!(taken::<Hud, Health>(&mut objects), [Changed(b)]);
    objects.catch_up::<Gpu>();
    assert_eq!(taken::<Gpu, Health>(&mut objects), []);
    assert_eq!(taken::<Net, Health>(&mut objects), [Changed(a), Changed(b)]);
}

#[test]
fn object_stands_for_life_parent_and_switch() {
    let (mut objects, [parent, child, other]) = seen();
    objects.set_parent(child, parent).unwrap();
    hurt(&mut objects, other);
    assert_eq!(taken::<Net, Object>(&mut objects), [Changed(child)]);

    objects.set_parent(child, parent).unwrap();
    objects.set_allowed(other, true).unwrap();
    objects.set_parent(parent, child).unwrap_err();
    assert_eq!(taken::<Net, Object>(&mut objects), []);

    objects.set_allowed(parent, false).unwrap();
    assert_eq!(taken::<Net, Object>(&mut objects), [Changed(parent), Changed(child)]);

    objects.destroy(parent);
    let heir = objects.create(()).unwrap();
    assert_eq!(taken::<Net, Object>(&mut objects), [Removed(child), Removed(parent), Added(heir)]);
}

#[test]
fn switching_a_component_changes_it() {
    let (mut objects, [off, on]) = seen();
    objects.set_component_allowed::<Health>(off, false).unwrap();
    objects.set_component_allowed::<Health>(on, true).unwrap();
    assert_eq!(taken::<Hud, Health>(&mut objects), [Changed(off)]);
}

#[test]
fn mut_counts_only_real_writes() {
    #[derive(QueryData)]
    struct Patient<'w> {
        handle: Handle,
        health: Mut<'w, Health>,
    }

    let (mut objects, [same, new, quiet, written, _read]) = seen();
    for Patient { handle, mut health } in objects.query_mut::<Patient>() {
        match handle {
            _ if handle == same => assert!(!health.set_if_changed(Health(0))),
            _ if handle == new => assert!(health.set_if_changed(Health(1))),
            _ if handle == quiet => health.quietly().0 = 2,
            _ if handle == written => health.0 = 3,
            _ => assert_eq!(health.0, 0),
        }
    }
    assert_eq!(objects.all::<Health>(), [0, 1, 2, 3, 0].map(Health));
    assert_eq!(taken::<Hud, Health>(&mut objects), [Changed(new), Changed(written)]);
}

#[test]
fn a_system_sees_its_own_writes_in_its_next_run() {
    fn react(
        own: Changes<Game, Hud, Health>,
        other: Changes<Game, Net, Health>,
        mut all: Query<Game, &mut Health>,
    ) -> (usize, usize) {
        all.iter_mut().for_each(|health| health.0 += 1);
        (own.count(), other.count())
    }

    let (mut objects, [a, _, _]) = seen();
    hurt(&mut objects, a);
    assert_eq!(objects.run(react), (1, 1));
    assert_eq!(objects.run(react), (3, 3));
}

#[test]
fn changes_are_found_in_every_block_of_a_large_pool() {
    let mut objects = Objects::new();
    objects.create_many(0..100_000, |number, _| Health(number)).unwrap();
    objects.catch_up::<Hud>();
    let chosen = [0, 63, 64, 4_095, 4_096, 70_001, 99_999];
    let chosen = chosen.map(|at| objects.owners::<Health>().nth(at).unwrap());
    chosen.iter().rev().for_each(|&handle| hurt(&mut objects, handle));
    assert_eq!(taken::<Hud, Health>(&mut objects), chosen.map(Changed));

    for health in objects.query_mut::<&mut Health>().into_iter().take(5_000) {
        health.0 += 1;
    }
    assert_eq!(taken::<Hud, Health>(&mut objects).len(), 5_000);
}

#[test]
fn a_replay_sees_the_same_changes_and_an_external_watcher_the_difference() {
    let (mut objects, [stays, dies]) = seen();
    hurt(&mut objects, stays);
    let mut snapshot = objects.clone();
    objects.destroy(dies);
    objects.create(()).unwrap();
    let born = objects.create(Health(0)).unwrap();
    objects.catch_up::<Hud>();
    objects.catch_up::<Gpu>();

    objects.clone_from(&snapshot);
    assert_eq!(taken::<Hud, Health>(&mut objects), [Changed(stays)]);
    assert_eq!(taken::<Gpu, Health>(&mut objects), [Removed(born), Changed(stays), Added(dies)]);
    assert_eq!(taken::<Gpu, Health>(&mut snapshot), [Added(stays), Added(dies)]);
}

#[test]
fn a_type_can_have_more_than_eight_watchers() {
    struct Nth<const N: usize>;
    register_components! {
        struct Crowd {
            objects: 4,
            components: [Health],
            watchers: [
                Nth<0> => [Health], Nth<1> => [Health], Nth<2> => [Health], Nth<3> => [Health],
                Nth<4> => [Health], Nth<5> => [Health], Nth<6> => [Health], Nth<7> => [Health],
                Nth<8> => [Health],
            ],
        }
    }

    let mut objects = ObjectManager::<Crowd>::new();
    let hero = objects.create(Health(0)).unwrap();
    objects.catch_up::<Nth<8>>();
    objects.all_mut::<Health>();
    assert!(objects.changes::<Nth<0>, Health>().eq([Added(hero)]));
    assert!(objects.changes::<Nth<8>, Health>().eq([Changed(hero)]));
}
