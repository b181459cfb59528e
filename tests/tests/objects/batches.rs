//! `create_many` and `destroy_many`.

use partwise_tests::allocations::{Usage, measure};
use partwise_tests::ledger::{alive, with_fuse};
use partwise_tests::panics::{planned, survive};

use crate::game::*;

#[test]
fn each_item_becomes_an_object_that_knows_its_handle() {
    let mut objects = Objects::new();
    let mut handles = Vec::new();
    let make = |&x, handle| {
        handles.push(handle);
        (Position(x), Velocity(-x))
    };
    objects.create_many(&[3, 4], make).unwrap();
    assert_eq!(Vec::from_iter(objects.handles()), handles);
    assert_eq!(objects.get::<Velocity>(handles[1]), Some(&Velocity(-4)));
    assert_eq!(objects.all::<Position>(), [Position(3), Position(4)]);
}

#[test]
fn a_batch_that_does_not_fit_changes_nothing_and_takes_no_item() {
    let (mut objects, _) = with_healths([1]);
    let mut items = [7, 8, 9].into_iter();
    let error = objects.create_many(&mut items, |x, _| (Health(x), Crown(x))).unwrap_err();
    assert_eq!(Refusal::from(error), Refusal::PoolFull("Crown", 2));
    assert_eq!(Vec::from_iter(items), [7, 8, 9]);

    let error = objects.create_many(0..100, |_, _| ()).unwrap_err();
    assert!(matches!(error, partwise::Error::ObjectsFull { .. }));
    assert_eq!((objects.len(), objects.count::<Health>()), (1, 1));

    objects.create_many(0..2, |x, _| Crown(x)).unwrap();
    objects.create_many(0..97, |_, _| ()).unwrap();
    objects.create_many(0..0, |x, _| Crown(x)).unwrap();
    assert_eq!(objects.len(), 100);
}

#[test]
fn an_iterator_that_misreports_its_length_gets_no_more_than_it_claimed() {
    struct Claiming(usize, std::ops::Range<i32>);

    impl Iterator for Claiming {
        type Item = i32;

        fn next(&mut self) -> Option<i32> {
            self.1.next()
        }
    }

    impl ExactSizeIterator for Claiming {
        fn len(&self) -> usize {
            self.0
        }
    }

    let mut objects = Objects::new();
    objects.create_many(Claiming(2, 0..50), |x, _| Crown(x)).unwrap();
    objects.create_many(Claiming(50, 0..1), |x, _| Health(x)).unwrap();
    assert_eq!(objects.all::<Crown>(), [Crown(0), Crown(1)]);
    assert_eq!(objects.all::<Health>(), [Health(0)]);
    assert_eq!(objects.create(()).unwrap().index(), 3);
}

#[test]
fn the_objects_before_a_panic_stay_whole() {
    let mut objects = Objects::new();
    let make = |x, _| if x == 3 { planned() } else { (Loot::default(), Position(x), Velocity(x)) };
    assert!(survive(|| objects.create_many(0..4, make)).is_none());
    assert_eq!((objects.len(), objects.query::<(&Loot, &Velocity)>().iter().count()), (3, 3));
    assert_eq!((objects.create(Loot::default()).unwrap().index(), alive()), (3, 4));
    drop(objects);
    assert_eq!(alive(), 0);
}

#[test]
fn the_handle_that_met_a_panic_never_lives() {
    let mut objects = Objects::new();
    let mut handles = Vec::new();
    let make = |x, handle| {
        handles.push(handle);
        if x == 1 { planned() } else { Health(x) }
    };
    assert!(survive(|| objects.create_many(0..2, make)).is_none());
    objects.create_many(0..99, |_, _| ()).unwrap();
    assert_eq!(Vec::from_iter(handles.iter().map(|&it| objects.contains(it))), [true, false]);
}

#[test]
fn only_handles_that_are_alive_at_their_turn_count() {
    let (mut objects, [twice, dead, parent, child, spared]) = with_healths([1, 2, 3, 4, 5]);
    let (_other, [foreign]) = with_healths([6]);
    objects.set_parent(child, parent).unwrap();
    objects.destroy(dead);
    assert_eq!(objects.destroy_many(&[twice, dead, foreign, twice, parent, child]), 2);
    assert_eq!(objects.destroy_many(&[Handle::DANGLING; 40]), 0);
    assert_eq!(Vec::from_iter(objects.owners::<Health>()), [spared]);
}

#[test]
fn a_drop_that_panics_leaves_no_object_half_destroyed() {
    let mut objects = Objects::new();
    objects.create_many(0..4, |x, _| (Loot::default(), Health(x))).unwrap();
    let handles = Vec::from_iter(objects.handles());
    assert_eq!(with_fuse(Some(1), || objects.destroy_many(&handles)), None);
    assert_eq!([objects.count::<Loot>(), objects.count::<Health>(), alive()], [objects.len(); 3]);
    objects.destroy_many(&handles);
    let reborn = objects.create(()).unwrap();
    assert_eq!((objects.components(reborn).count(), alive()), (0, 0));
}

#[test]
fn batches_do_not_allocate() {
    let mut objects = Objects::new();
    let mut handles = Vec::with_capacity(90);
    let (destroyed, usage) = measure(|| {
        let make = |x, handle| {
            handles.push(handle);
            Health(x)
        };
        objects.create_many(0..90, make).unwrap();
        objects.destroy_many(&handles)
    });
    assert_eq!((destroyed, usage), (90, Usage::default()));
}
