//! Tests of slots whose generations run out, which would take too long to reach through the API.

use alloc::vec::Vec;

use crate::Error;
use crate::prelude::*;

#[derive(Clone, Debug, PartialEq)]
struct Marker(u32);

impl Component for Marker {}

register_components! { struct Three { objects: 3, components: [Marker] } }

type Objects = ObjectManager<Three>;

/// Destroys an object, and ages its slot until only this many generations are left.
fn age(objects: &mut Objects, handle: Handle, left: u32) {
    assert!(objects.destroy(handle));
    objects.world.store.skip_past(handle.index(), Handle::LAST_GENERATION - left);
}

/// Creates objects until the manager is full.
fn fill(objects: &mut Objects) -> Vec<Handle> {
    core::iter::from_fn(|| objects.create(Marker(0)).ok()).collect()
}

#[test]
fn the_first_and_the_last_slot_retire_and_the_other_goes_on() {
    let mut objects = Objects::with_id(u8::MAX);
    let mut old = fill(&mut objects);
    let middle = old.remove(1);
    for slot in [0, 1] {
        age(&mut objects, old[slot], 2);
        for _ in 0..2 {
            let handle = objects.create(Marker(7)).unwrap();
            assert_eq!(
                (handle.index(), objects.get(handle)),
                (old[slot].index(), Some(&Marker(7)))
            );
            assert!(!old.contains(&handle) && objects.destroy(handle));
            old.push(handle);
        }
        assert!(matches!(objects.create(()).unwrap_err().error, Error::ObjectsFull { .. }));
    }
    assert!(objects.destroy(middle));
    assert_eq!(fill(&mut objects).iter().map(|it| it.index()).collect::<Vec<_>>(), [1]);
    for handle in old {
        assert!(!objects.contains(handle) && !objects.has::<Marker>(handle));
        assert_eq!(objects.remove::<Marker>(handle), Err(Error::Dead { handle }));
    }
}

#[test]
fn a_slot_stays_retired_after_clear_and_in_a_clone() {
    let mut objects = Objects::new();
    let first = objects.create(()).unwrap();
    age(&mut objects, first, 1);
    let last = objects.create(Marker(0)).unwrap();
    for _ in 0..2 {
        objects.clear();
        assert_eq!((fill(&mut objects.clone()).len(), fill(&mut objects).len()), (2, 2));
        assert!(!objects.contains(last));
    }
}

#[test]
fn a_last_handle_that_was_promised_but_never_lived_retires_its_slot() {
    let mut objects = Objects::new();
    let first = objects.create(()).unwrap();
    age(&mut objects, first, 1);
    let unborn = objects.run(|mut commands: Commands<Three>| commands.create_child(first, ()));
    assert_eq!(fill(&mut objects).len(), 2);
    assert!(!objects.contains(unborn.unwrap()));
}
