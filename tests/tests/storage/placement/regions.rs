//! Objects that are created with the same types lie side by side.

use std::collections::{BTreeMap, BTreeSet};

use super::*;

fn highest<R: Registry>(objects: &ObjectManager<R>) -> usize {
    objects.handles().last().unwrap().index()
}

#[test]
fn the_first_few_hundred_objects_take_their_slots_in_order() {
    let handles = create_in_turn(&mut ObjectManager::<Roomy>::new(), 256);
    assert!(handles.into_iter().map(Handle::index).eq(0..256));
}

#[test]
fn after_those_no_two_numerous_sets_share_a_word() {
    let handles = create_in_turn(&mut ObjectManager::<Roomy>::new(), 8_000);
    let mut sets = BTreeMap::<_, BTreeSet<_>>::new();
    for (at, handle) in handles.iter().enumerate() {
        sets.entry(handle.index() / 64).or_default().insert(at % SETS);
    }
    let shared = Vec::from_iter(sets.iter().filter(|it| it.1.len() > 1).map(|it| *it.0));
    assert!(shared.len() <= 10, "{shared:?}");
}

#[test]
fn a_sets_regions_grow_with_it() {
    let mut objects = ObjectManager::<Roomy>::new();
    create_in_turn(&mut objects, 20_000);
    let runs = Vec::from_iter(objects.query::<&Hull>().slices().map(<[_]>::len));
    let first_region = runs.iter().find(|&&len| len > 1).unwrap();
    assert!(*first_region <= 128 && *runs.iter().max().unwrap() >= 512, "{runs:?}");
}

#[test]
fn a_set_takes_its_lowest_vacant_slot_and_leaves_those_of_others() {
    let mut objects = ObjectManager::<Roomy>::new();
    let handles = create_in_turn(&mut objects, 12_000);
    let gone = [11_001, 3_001, 7_002, 7_001, 2_002].map(|at| handles[at]);
    objects.destroy_many(&gone);
    let slots = [1, 2, 1, 1, 2].map(|set| create(&mut objects, set).unwrap().index());
    assert_eq!(slots, [1, 4, 3, 0, 2].map(|at| gone[at].index()));
}

#[test]
fn regions_that_empty_serve_another_set() {
    let mut objects = ObjectManager::<Roomy>::new();
    create_in_turn(&mut objects, 300);
    for set in 0..3 * SETS {
        let wave = Vec::from_iter((0..5_000).map(|_| create(&mut objects, set).unwrap()));
        assert!(highest(&objects) < 5_600, "wave {set} reaches {}", highest(&objects));
        objects.destroy_many(&wave);
    }
}

#[test]
fn after_clear_slots_go_in_order_again() {
    let mut objects = ObjectManager::<Roomy>::new();
    play(&mut objects, 1, 40);
    objects.clear();
    assert!(create_in_turn(&mut objects, 256).into_iter().map(Handle::index).eq(0..256));
}

#[test]
fn objects_always_fit() {
    fn check<R: Tags>() {
        let mut objects = ObjectManager::<R>::new();
        for seed in 0..4 {
            assert_fills_up(&mut objects);
            play(&mut objects, seed, 12);
        }
        objects.clear();
        assert_fills_up(&mut objects);
    }
    registries!(A: 1, B: 63, C: 64, D: 321, E: 1_000, F: 4_096, G: 4_097, H: 9_001);
    for check in [
        check::<A>, check::<B>, check::<C>, check::<D>, check::<E>, check::<F>, check::<G>,
        check::<H>,
    ] {
        check();
    }
}

/// The vacancies have one more level from 64 blocks on.
#[test]
fn a_vacant_slot_is_found_among_hundreds_of_thousands() {
    registries!(Vast: 270_000);
    let mut objects = ObjectManager::<Vast>::new();
    let handles = fill(&mut objects);
    let slots = [1_000, 262_143, 262_144, 269_999];
    objects.destroy_many(&slots.map(|slot| handles[slot]));
    assert_eq!([0; 4].map(|set| create(&mut objects, set).unwrap().index()), slots);
    assert_eq!(create(&mut objects, 0), None);
}

#[test]
fn a_reserved_slot_is_taken_until_its_command_is_dropped() {
    registries!(Small: 1_000);
    let mut objects = ObjectManager::<Small>::new();
    create_in_turn(&mut objects, 700);
    let reserved = objects.run(|mut commands: Commands<Small>| {
        let orphan = || commands.create_child(Handle::DANGLING, Place {}).ok();
        Vec::from_iter(std::iter::from_fn(orphan))
    });
    let slots = BTreeSet::from_iter(objects.handles().chain(reserved).map(Handle::index));
    assert!(objects.len() == 700 && slots.into_iter().eq(0..1_000));
    assert_fills_up(&mut objects);
}

#[test]
fn with_150_sets_the_highest_slot_stays_near_the_number_of_objects() {
    // Either all sets are as common, or a few are far more so.
    let picks: [fn(usize) -> usize; 2] =
        [|at| at % 150, |at| noise(1, at) % (1 + noise(2, at) % 150)];
    for pick in picks {
        let mut objects = ObjectManager::<Roomy>::new();
        let originals = Vec::from_iter((0..150).map(|types| {
            let handle = objects.create(()).unwrap();
            for factory in Roomy::FACTORIES.iter().filter(|it| types >> it.id() & 1 != 0) {
                factory.add_default(&mut objects, handle).unwrap();
            }
            handle
        }));
        let mut highest = 0;
        for at in 0..30_000 {
            highest = objects.duplicate(originals[pick(at)]).unwrap().index().max(highest);
            let count = objects.len();
            let bound = if count < 10_000 { count + count / 2 } else { count + count / 3 };
            assert!(highest < bound, "slot {highest} among {count} objects");
        }
    }
}
