//! Links: who points where, and what happens when a target dies.

use partwise::Change::Removed;
use partwise::prelude::*;
use partwise::{Bundle, Error, Lookup};
use partwise_tests::panics::{planned, survive};

use crate::game::*;

#[test]
fn sources_come_in_the_order_linked() {
    let mut objects = Objects::new();
    let [king, queen, a, b, c] = some(&mut objects);
    [c, a, b].into_iter().for_each(|it| _ = objects.add(it, Target(king)).unwrap());
    objects.modify(c, |target: &mut Target| target.0 = king).unwrap();
    assert_eq!(sources::<Target>(&objects, king), [c, a, b]);

    objects.modify(c, |target: &mut Target| target.0 = queen).unwrap();
    objects.add(a, Target(king)).unwrap();
    objects.set_allowed(b, false).unwrap();
    assert_eq!(sources::<Target>(&objects, king), [b, a]);
    assert_eq!(objects.run(|it: Lookup<Game, Target>| it.linked_to(queen).next()), Some(c));
    assert_eq!(sources::<OwnedBy>(&objects, king), []);
}

#[test]
fn a_batch_that_links_to_one_target_gives_it_all_its_objects() {
    let mut objects = Objects::new();
    let [king] = some(&mut objects);
    objects.create_many(0..3, |_, _| Target(king)).unwrap();
    objects.run(|mut it: Commands<Game>| it.create_many(0..3, |_, _| Target(king))).unwrap();
    assert!(objects.linked_to::<Target>(king).eq(objects.handles().skip(1)));
    assert_eq!(objects.len(), 7);
}

#[test]
fn links_are_cleaned_up_though_neither_end_ever_ran() {
    let mut objects = Objects::new();
    let [attic] = some(&mut objects);
    objects.set_allowed(attic, false).unwrap();
    let chest = objects.create_child(attic, ()).unwrap();
    let thief = objects.create_child(attic, Target(chest)).unwrap();
    let coin = objects.create_child(attic, (owned_by(chest), Mortal)).unwrap();
    objects.catch_up::<Net>();
    objects.destroy(chest);
    assert!(objects.contains(thief) && !objects.has::<Target>(thief) && !objects.contains(coin));
    assert_eq!(taken::<Net, Target>(&mut objects), [Removed(thief)]);

    let heir = objects.create(()).unwrap();
    assert!([chest, coin, heir].iter().all(|&it| sources::<Target>(&objects, it).is_empty()));
}

#[test]
fn a_dead_target_is_refused_and_nothing_changes() {
    #[derive(Bundle)]
    struct Archer {
        health: Health,
        target: Target,
    }

    let mut objects = Objects::new();
    let [king, dead, page] = some(&mut objects);
    objects.add(page, OwnedBy { owner: king, slot: 1 }).unwrap();
    objects.destroy(dead);
    objects.catch_up::<Net>();
    let is_dead = |error| matches!(error, Error::Dead { handle, .. } if handle == dead);

    assert!(is_dead(objects.add(page, owned_by(dead)).unwrap_err().error));
    assert!(is_dead(objects.modify(page, |it: &mut OwnedBy| *it = owned_by(dead)).unwrap_err()));
    let refused = objects.create(Archer { health: Health(7), target: Target(dead) }).unwrap_err();
    assert!(is_dead(refused.error) && refused.value.health == Health(7));
    let batch = objects.create_many([king, king, dead, king], |it, _| (Target(it), Mortal));
    assert!(is_dead(batch.unwrap_err()));
    let foreign = Objects::new().create(()).unwrap();
    assert!(matches!(objects.add(page, Target(foreign)).unwrap_err().error, Error::Foreign { .. }));
    let panicking = |link: &mut OwnedBy| {
        *link = owned_by(page);
        planned()
    };
    assert!(survive(|| objects.modify(page, panicking)).is_none());

    assert_eq!(objects.get(page), Some(&OwnedBy { owner: king, slot: 1 }));
    assert_eq!((objects.len(), sources::<OwnedBy>(&objects, king)), (2, vec![page]));
    assert!(objects.resource::<Epitaphs>().0.is_empty());
    assert_eq!(taken::<Net, partwise::Object>(&mut objects), []);
}

#[test]
fn a_queued_link_to_a_dead_target_is_cleaned_up_as_if_that_had_just_died() {
    let mut objects = Objects::new();
    let [king, doomed, archer] = some(&mut objects);
    objects.add(archer, Target(king)).unwrap();
    let coin = objects.run(|mut commands: Commands<Game>| {
        commands.destroy(doomed);
        commands.add(archer, Target(doomed)).unwrap();
        commands.create((owned_by(doomed), Mortal)).unwrap()
    });
    assert!(!objects.has::<Target>(archer));
    assert_eq!((objects.len(), &objects.resource::<Epitaphs>().0), (2, &vec![coin]));
}

#[test]
fn a_queued_object_can_be_a_target() {
    let mut objects = Objects::new();
    let [dead, loyal, fooled] = some(&mut objects);
    objects.destroy(dead);
    let king = objects.run(|mut commands: Commands<Game>| {
        let (king, unborn) = (commands.create(()), commands.create_child(dead, ()));
        commands.add(loyal, Target(*king.as_ref().unwrap())).unwrap();
        commands.add(fooled, Target(unborn.unwrap())).unwrap();
        commands.create_many(0..1, |_, own| Target(own)).unwrap();
        king.unwrap()
    });
    assert_eq!(sources::<Target>(&objects, king), [loyal]);
    assert_eq!((objects.has::<Target>(fooled), objects.count::<Target>()), (false, 2));
}

#[test]
fn a_child_that_is_also_a_dependent_is_copied_once_and_destroyed_once() {
    let mut objects = Objects::new();
    let [tank] = some(&mut objects);
    let turret = objects.create_child(tank, (owned_by(tank), Mortal)).unwrap();
    let copy = objects.duplicate(tank).unwrap();
    let copied = objects.tree().children(copy).next().unwrap();
    assert_eq!((objects.len(), sources::<OwnedBy>(&objects, tank)), (4, vec![turret]));

    objects.destroy(tank);
    assert_eq!(objects.resource::<Epitaphs>().0, [turret]);
    assert_eq!((objects.len(), sources::<OwnedBy>(&objects, copy)), (2, vec![copied]));
}

#[test]
fn a_chain_a_ring_and_a_self_link_are_destroyed_on_a_small_stack() {
    let test = || {
        for (len, is_ring) in [(100_000, false), (100_000, true), (1, true)] {
            let mut objects = Objects::new();
            let first = objects.create(Mortal).unwrap();
            let mut last = first;
            let link = |_, new| (owned_by(std::mem::replace(&mut last, new)), Mortal);
            objects.create_many(1..len, link).unwrap();
            if is_ring {
                objects.add(first, owned_by(last)).unwrap();
            }
            let all = Vec::from_iter(objects.handles());
            assert!(objects.destroy(first) && objects.is_empty());
            assert_eq!(objects.resource::<Epitaphs>().0, all);
        }
    };
    std::thread::Builder::new().stack_size(128 << 10).spawn(test).unwrap().join().unwrap();
}

#[test]
fn a_cascade_is_finished_though_its_hooks_panic() {
    #[component]
    struct Screams;
    impl Behaviour<Loud> for Screams {
        fn disassemble(&mut self, _: &mut Context<Loud>) {
            planned()
        }
    }
    register_components! { struct Loud { objects: 9, components: [OwnedBy, Screams] } }

    let mut objects = ObjectManager::<Loud>::new();
    let first = objects.create(()).unwrap();
    (0..5).fold(first, |owner, _| objects.create((owned_by(owner), Screams)).unwrap());
    assert!(survive(|| objects.destroy(first)).is_none());
    assert!(objects.is_empty());
}

#[test]
fn any_struct_with_one_handle_can_be_a_link() {
    type Who = Handle;
    #[component(link)]
    struct Aliased(Who);
    #[component(link)]
    #[repr(C, packed)]
    struct Packed(u8, partwise::Handle);
    #[component(link(cascade))]
    struct Generic<T> {
        #[cfg(any())]
        gone: Handle,
        to: Handle,
        others: Vec<Handle>,
        note: T,
    }
    #[component(requires(Generic<String>))]
    struct Dependent;
    register_components! {
        struct Odd { objects: 4, components: [Aliased, Packed, Generic<String>, Dependent] }
    }

    let mut objects = ObjectManager::<Odd>::new();
    let to = objects.create(()).unwrap();
    let plain = objects.create((Aliased(to), Packed(1, to))).unwrap();
    let generic = Generic { to, others: vec![plain], note: String::from("old") };
    let bound = objects.create((generic, Dependent)).unwrap();
    let spoil = |link: &mut Generic<String>| {
        (link.to, link.note, link.others) = (Handle::DANGLING, "new".into(), Vec::new());
    };
    objects.modify(bound, spoil).unwrap_err();
    let link = objects.get::<Generic<String>>(bound).unwrap();
    assert_eq!((link.to, &*link.note, &*link.others), (to, "old", &[plain][..]));

    objects.destroy(to);
    assert_eq!((objects.len(), objects.components(plain).count()), (1, 0));
}

#[test]
fn a_lookup_ends_its_borrow_with_its_last_use() {
    let mut objects = Objects::new();
    let [king] = some(&mut objects);
    objects.create(Target(king)).unwrap();
    if let Some(fan) = objects.linked_to::<Target>(king).next() {
        objects.destroy(fan);
    }
    assert_eq!(objects.len(), 1);
}

#[test]
fn a_field_that_panics_as_it_is_dropped_leaves_the_link_filed_under_its_target() {
    #[derive(Clone)]
    struct Bomb;

    impl Drop for Bomb {
        fn drop(&mut self) {
            if IS_ARMED.take() {
                partwise_tests::panics::planned();
            }
        }
    }
    thread_local!(static IS_ARMED: std::cell::Cell<bool> = Default::default());
    #[component(link)]
    struct Fuse(Bomb, Handle);
    register_components! { struct Game { objects: 9, components: [Fuse] } }

    let mut objects = ObjectManager::<Game>::new();
    let [old, new] = [(); 2].map(|()| objects.create(()).unwrap());
    let fuse = objects.create(Fuse(Bomb, old)).unwrap();
    for target in [new, Handle::DANGLING] {
        IS_ARMED.set(true);
        let modify = || objects.modify(fuse, |fuse: &mut Fuse| fuse.1 = target);
        assert!(std::panic::catch_unwind(std::panic::AssertUnwindSafe(modify)).is_err());
        assert_eq!(objects.get::<Fuse>(fuse).unwrap().1, new);
        assert!(objects.linked_to::<Fuse>(new).eq([fuse]));
    }
}

#[test]
fn a_queued_link_to_a_dead_target_is_refused_at_once() {
    let mut objects = Objects::new();
    let [hero, mule] = some(&mut objects);
    let sword = objects.create(owned_by(hero)).unwrap();
    objects.destroy(mule);
    let errors = objects.run(|mut commands: Commands<Game>| {
        [
            commands.add(sword, owned_by(mule)).unwrap_err().error,
            commands.create(owned_by(mule)).unwrap_err().error,
            commands.create_child(hero, owned_by(mule)).unwrap_err().error,
            commands.create_many([hero, mule, hero], |it, _| (owned_by(it), Mortal)).unwrap_err(),
        ]
    });
    assert!(errors.iter().all(|it| matches!(it, Error::Dead { handle, .. } if *handle == mule)));
    assert_eq!((objects.len(), sources::<OwnedBy>(&objects, hero)), (2, vec![sword]));
    assert_eq!(objects.resource::<Epitaphs>().0, []);
}
