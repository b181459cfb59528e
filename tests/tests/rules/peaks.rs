use partwise::prelude::*;

use crate::game::*;

fn peaks(objects: &Objects) -> (usize, usize) {
    (objects.peak(), Game::factory("Stone").unwrap().peak(objects))
}

#[test]
fn a_peak_is_the_most_that_was_held_and_a_rollback_does_not_lower_it() {
    let mut objects = Objects::new();
    let empty = objects.clone();
    assert_eq!(peaks(&objects), (0, 0));
    objects.create_many(0..5, |number, _| (number < 3).then_some(Stone)).unwrap();
    assert_eq!(peaks(&objects), (5, 3));
    objects.clear();
    objects.create_many(0..4, |_, _| Stone).unwrap();
    objects.clone_from(&empty);
    assert_eq!(peaks(&objects), (5, 4));
}

#[test]
fn room_that_was_only_reserved_counts_as_the_capacity_must_have_it() {
    let mut objects = Objects::new();
    let root = objects.create(Stone).unwrap();
    objects.create_child(root, Stone).unwrap();
    let doomed = objects.create(Stone).unwrap();
    objects.run(|mut commands: Commands<Game>| {
        commands.destroy(doomed);
        commands.duplicate(root).unwrap();
    });
    assert_eq!((objects.len(), peaks(&objects)), (4, (5, 5)));
    objects.run(|mut commands: Commands<Game>| {
        commands.destroy(root);
        commands.create_many(0..2, |_, _| Stone).unwrap();
    });
    assert_eq!((objects.len(), peaks(&objects)), (4, (6, 6)));
}

#[cfg(feature = "serde")]
#[test]
fn a_load_does_not_lower_a_peak() {
    let mut objects = Objects::new();
    let save = serde_json::to_string(&objects).unwrap();
    objects.create_many(0..2, |_, _| Stone).unwrap();
    objects.load_from(&mut serde_json::Deserializer::from_str(&save)).unwrap();
    assert_eq!((objects.len(), peaks(&objects)), (0, (2, 2)));
}

#[cfg(target_pointer_width = "64")]
#[test]
fn try_new_gives_an_error_where_the_memory_is_refused() {
    #[component]
    struct Planet(#[expect(dead_code)] [u8; 1 << 36]);
    // An exabyte is more than any system can map.
    register_components! { struct Galaxy { objects: 16_000_000, components: [Planet] } }

    let error = ObjectManager::<Galaxy>::try_new().map(drop).unwrap_err();
    assert!(matches!(error, partwise::Error::OutOfMemory { bytes, .. } if bytes > 1 << 59));
    assert!(Objects::try_new().unwrap().create(Stone).is_ok());
}
