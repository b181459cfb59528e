//! After a panic nothing is dropped twice, and the manager goes on.

use partwise_tests::ledger::{alive, with_fuse};
use partwise_tests::panics::{planned, survive};

use crate::game::*;

/// A parent and its two children.
fn hoard() -> (Objects, Handle) {
    let mut objects = Objects::new();
    let parent = objects.create(Loot::default()).unwrap();
    for _ in 0..2 {
        objects.create_child(parent, Loot::default()).unwrap();
    }
    (objects, parent)
}

#[test]
fn a_drop_that_panics_leaves_each_value_dropped_once() {
    type Change = fn(&mut Objects, Handle);
    let changes: [(Change, usize); 7] = [
        (|objects, it| drop(objects.add(it, Loot::default())), 3),
        (|objects, it| objects.add_all(it, (Loot::default(), Frozen)).unwrap(), 3),
        (|objects, it| Game::factory("Loot").unwrap().add_default(objects, it).unwrap(), 3),
        (|objects, it| Game::factory("Loot").unwrap().remove(objects, it).unwrap(), 2),
        (|objects, it| assert!(objects.destroy(it)), 0),
        (|objects, _| assert_eq!(objects.remove_all::<Loot>(), Ok(3)), 0),
        (|objects, _| objects.clear(), 0),
    ];
    for (change, left) in changes {
        let (mut objects, parent) = hoard();
        assert_eq!(with_fuse(Some(0), || change(&mut objects, parent)), None);
        assert_eq!((objects.all::<Loot>().len(), alive()), (left, left));
        objects.create(Loot::default()).unwrap();
        drop(objects);
        assert_eq!(alive(), 0);
    }
}

#[test]
fn dropping_the_manager_goes_on_past_a_drop_that_panics() {
    let (objects, _) = hoard();
    assert_eq!(with_fuse(Some(1), || drop(objects)), None);
    assert_eq!(alive(), 0);
}

#[test]
fn a_clone_that_panics_leaves_no_copy_behind() {
    let (mut objects, parent) = hoard();
    assert!(with_fuse(Some(2), || objects.clone()).is_none());
    objects.remove::<Loot>(parent).unwrap();
    assert_eq!(with_fuse(Some(1), || objects.duplicate(parent)), None);
    assert_eq!((objects.len(), alive()), (3, 2));
    objects.duplicate(parent).unwrap();
}

#[test]
fn a_clone_from_that_panics_leaves_no_objects() {
    let (source, _) = hoard();
    let (mut objects, [hero]) = with_healths([1]);
    objects.add(hero, Loot::default()).unwrap();
    assert_eq!(with_fuse(Some(2), || objects.clone_from(&source)), None);
    assert_eq!((objects.len(), objects.all::<Health>().len(), alive()), (0, 0, 3));
    objects.clone_from(&source);
    assert_eq!((objects.len(), alive()), (3, 6));
}

#[test]
fn a_panic_discards_the_queue_and_frees_its_room_its_handles_and_its_marks() {
    let (mut objects, [hero]) = with_healths([1]);
    let mut unborn = Handle::DANGLING;
    let system = |mut commands: Commands<Game>| {
        unborn = commands.create((Crown(1), Loot::default())).unwrap();
        commands.add(hero, Crown(2)).unwrap();
        commands.destroy(hero);
        planned()
    };
    assert!(survive(|| objects.run(system)).is_none());
    assert_eq!((objects.len(), alive()), (1, 0));
    objects.run(|mut commands: Commands<Game>| {
        assert!(!commands.is_doomed(hero));
        assert!(
            [1, 2].map(|it| commands.create(Crown(it)).unwrap()).iter().all(|&it| it != unborn)
        );
    });
    assert_eq!(std::iter::from_fn(|| objects.create(()).ok()).count(), Game::OBJECTS - 3);
    assert!(!objects.contains(unborn));
}

#[test]
fn a_resource_whose_default_panics_leaks_nothing() {
    struct Faulty;
    impl Default for Faulty {
        fn default() -> Self {
            planned()
        }
    }
    register_components! {
        struct Unlucky { objects: 1, components: [Health], resources: [Loot, Faulty] }
    }
    assert!(survive(ObjectManager::<Unlucky>::new).is_none());
    assert_eq!(alive(), 0);
}
