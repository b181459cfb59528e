//! Memory, and the number of steps.

use std::cell::Cell;
use std::hash::{Hash, Hasher};

use partwise::Change::{Added, Removed};
use partwise::prelude::*;
use partwise::{Change, Changes};
use partwise_tests::allocations::measure;

use crate::game::*;

#[test]
fn new_allocates_at_most_memory_and_nothing_does_afterwards() {
    register_components! {
        struct Small {
            objects: 500,
            components: [Health, Target, OwnedBy, Tile],
            watchers: [Hud => [partwise::Object, Health, Tile], #[external] Gpu => [Health, Target]],
        }
    }

    let (mut objects, usage) = measure(ObjectManager::<Small>::new);
    assert!((Small::MEMORY * 9 / 10..=Small::MEMORY).contains(&usage.allocated), "{usage:?}");
    let mut snapshot = objects.clone();
    let ((), usage) = measure(|| {
        objects.prefault();
        for round in 0..4 {
            let king = objects.create(()).unwrap();
            let subject = |x, _| (Health(0), Target(king), owned_by(king), Tile(x % 50, round));
            objects.create_many(1..500, subject).unwrap();
            objects.catch_up::<Hud>();
            objects.changes::<Gpu, Health>().take(600).for_each(drop);
            snapshot.clone_from(&objects);
            objects.destroy(king);
            objects.clone_from(&snapshot);
            objects.destroy(king);
            assert!(objects.is_empty());
        }
    });
    assert_eq!(usage.allocations, 0);
}

#[test]
fn a_watcher_that_never_looks_loses_nothing_and_takes_no_more_memory() {
    register_components! {
        struct Tiny { objects: 2, components: [Health = 1], watchers: [Hud => [Health]] }
    }

    let mut objects = ObjectManager::<Tiny>::new();
    let first = objects.create(Health(0)).unwrap();
    objects.catch_up::<Hud>();
    let (last, usage) = measure(|| {
        (0..1_000_000).fold(first, |old, frame| {
            objects.destroy(old);
            objects.create(Health(frame)).unwrap()
        })
    });
    assert_eq!(usage.allocations, 0);
    assert!(objects.changes::<Hud, Health>().eq([Removed(first), Added(last)]));
}

#[test]
fn a_reader_that_its_condition_skips_loses_nothing_and_takes_no_more_memory() {
    #[derive(Default)]
    struct Panel {
        is_open: bool,
        seen: Vec<Change>,
    }
    register_components! {
        struct Tiny {
            objects: 2,
            components: [Health = 1],
            resources: [Panel],
            watchers: [Hud => [Health]],
        }
    }
    fn read(changes: Changes<Tiny, Hud, Health>, mut panel: ResMut<Panel>) {
        panel.seen.extend(changes);
    }

    let (mut schedule, mut objects) = (Schedule::new(), ObjectManager::<Tiny>::new());
    schedule.system(Phase::Update, read).run_if(|panel: Res<Panel>| panel.is_open);
    let mut frame = |objects: &mut ObjectManager<Tiny>, is_open| {
        objects.resource_mut::<Panel>().is_open = is_open;
        schedule.run(objects, 0.0);
    };
    let first = objects.create(Health(0)).unwrap();
    frame(&mut objects, true);
    let (last, usage) = measure(|| {
        (0..1_000_000).fold(first, |old, number| {
            frame(&mut objects, false);
            objects.destroy(old);
            objects.create(Health(number)).unwrap()
        })
    });
    assert_eq!(usage.allocations, 0);
    frame(&mut objects, true);
    assert_eq!(objects.resource::<Panel>().seen, [Added(first), Removed(first), Added(last)]);
}

#[test]
fn a_watchers_memory_follows_the_pools_capacity() {
    register_components! { struct Plain { objects: 1_000_000, components: [Health = 1_000] } }
    register_components! {
        struct Watched {
            objects: 1_000_000,
            components: [Health = 1_000],
            watchers: [Hud => [Health]],
        }
    }

    assert!((8_000..10_000).contains(&(Watched::MEMORY - Plain::MEMORY)));
}

#[test]
fn a_crowd_with_one_value_makes_no_change_compare_more() {
    thread_local!(static COMPARISONS: Cell<usize> = const { Cell::new(0) });

    #[component(indexed)]
    #[derive(Eq)]
    struct Side(u8);
    impl PartialEq for Side {
        fn eq(&self, other: &Self) -> bool {
            COMPARISONS.set(COMPARISONS.get() + 1);
            self.0 == other.0
        }
    }
    impl Hash for Side {
        fn hash<H: Hasher>(&self, state: &mut H) {
            self.0.hash(state);
        }
    }
    register_components! { struct War { objects: 100_000, components: [Side] } }

    let mut objects = ObjectManager::<War>::new();
    objects.create_many(0..War::OBJECTS, |_, _| Side(0)).unwrap();
    let all = Vec::from_iter(objects.handles().rev());
    all.iter().for_each(|&it| objects.modify(it, |side: &mut Side| side.0 = 1).unwrap());
    assert!(objects.with_value(&Side(1)).eq(all));
    assert!(COMPARISONS.get() <= 2 * War::OBJECTS);
}
