//! What a handle names, and for how long.

use std::collections::HashSet;

use crate::game::*;

#[test]
fn a_handle_survives_its_bits() {
    let (objects, [_, second]) = with_healths([1, 2]);
    let back = Handle::from_bits(second.to_bits()).unwrap();
    assert_eq!((back, back.index(), objects.get(back)), (second, 1, Some(&Health(2))));
    assert_eq!(Handle::from_bits(Handle::DANGLING.to_bits()), Some(Handle::DANGLING));
    assert_eq!(Handle::from_bits(0), None);
}

#[test]
fn a_handle_prints_its_index_and_generation() {
    let mut objects = Objects::with_id(3);
    let first = objects.create(()).unwrap();
    objects.destroy(first);
    let second = objects.create(()).unwrap();
    assert_eq!(format!("{first} {second} {second:?}"), "0v1 0v2 Handle(0v2@3)");
    assert_eq!(Handle::default().to_string(), "dangling");
    assert_eq!(format!("{first:>5}|{:9}|", Handle::DANGLING), "  0v1|dangling |");
}

#[test]
fn a_destroyed_handle_stays_dead_when_its_slot_is_reused() {
    let (mut objects, [old]) = with_healths([1]);
    assert!(objects.destroy(old));
    let new = objects.create(Health(2)).unwrap();
    assert_eq!(new.index(), old.index());
    assert!(!objects.contains(old) && !objects.destroy(old));
    assert_eq!((objects.get::<Health>(old), objects.get(new)), (None, Some(&Health(2))));
}

#[test]
fn a_handle_from_before_clear_stays_dead() {
    let (mut objects, [old]) = with_healths([1]);
    objects.clear();
    let new = objects.create(Health(2)).unwrap();
    assert_ne!(old, new);
    assert!(!objects.contains(old) && !objects.has::<Health>(old));
}

#[test]
fn thousands_of_managers_have_different_handles_and_none_has_a_chosen_id() {
    #[component]
    struct Only;
    register_components! { struct Tiny { objects: 1, components: [Only] } }

    let first = |mut objects: ObjectManager<Tiny>| objects.create(Only).unwrap();
    let chosen: HashSet<_> = (0..=u8::MAX).map(|id| first(ObjectManager::with_id(id))).collect();
    assert_eq!(chosen.len(), 256);
    // Other tests take ids meanwhile, so this goes round until it has seen enough of them.
    let mut seen = HashSet::new();
    for _ in 0..50_000 {
        seen.insert(first(ObjectManager::new()));
    }
    assert!(seen.len() >= 3_800 && seen.is_disjoint(&chosen), "{}", seen.len());
}

#[test]
fn managers_that_share_an_id_are_not_told_apart() {
    let [mut one, mut other] = [7, 7].map(Objects::with_id);
    let handle = one.create(Health(1)).unwrap();
    assert_eq!(other.create(Health(2)).unwrap(), handle);
    assert_eq!(other.get(handle), Some(&Health(2)));
}

/// Lockstep games rely on this being the same on every platform.
#[test]
fn a_chosen_id_gives_the_same_bits_everywhere() {
    let mut objects = Objects::with_id(5);
    let [first, second] = [(); 2].map(|()| objects.create(()).unwrap());
    objects.destroy(first);
    let third = objects.create(()).unwrap();
    let bits = [first, second, third].map(Handle::to_bits);
    assert_eq!(bits, [0x0050_0000_0100_0000, 0x0050_0000_0100_0001, 0x0050_0000_0200_0000]);
}

#[test]
fn handles_come_in_slot_order() {
    let (mut objects, [first, second, third]) = with_healths([1, 2, 3]);
    objects.destroy(first);
    let newest = objects.create(()).unwrap();
    assert_eq!(Vec::from_iter(objects.handles()), [newest, second, third]);
    assert_eq!((objects.len(), objects.is_empty()), (3, false));
}
