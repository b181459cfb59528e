use partwise::ObjectBuilder;
use partwise::prelude::*;
use partwise_tests::allocations::measure;
use partwise_tests::panics::{planned, survive};

use crate::game::*;

type Way = fn(&mut Objects, Handle) -> Result<Handle, partwise::Error>;

/// Each way to make an object with a `Transform`, or to give one to the object that exists.
const WAYS: [Way; 12] = [
    |objects, _| Ok(objects.create(Transform(1))?),
    |objects, parent| Ok(objects.create_child(parent, Some(Transform(1)))?),
    |objects, mut made| {
        let make = |(), handle| {
            made = handle;
            Transform(1)
        };
        objects.create_many([()], make).map(|()| made)
    },
    |objects, object| Ok(objects.add(object, Transform(1)).map(|_| object)?),
    |objects, object| Ok(objects.add_all(object, (Transform(1),)).map(|()| object)?),
    |objects, object| {
        Game::factory("Transform").unwrap().add_default(objects, object).map(|()| object)
    },
    |objects, _| objects.build(&mut builder()),
    |objects, _| objects.run(|mut commands: Commands<Game>| Ok(commands.create(Transform(1))?)),
    |objects, _| {
        objects.run(|mut commands: Commands<Game>| Ok(commands.create(Some(Transform(1)))?))
    },
    |objects, mut made| {
        objects.run(|mut commands: Commands<Game>| {
            let make = |(), handle| {
                made = handle;
                Transform(1)
            };
            commands.create_many([()], make).map(|()| made)
        })
    },
    |objects, object| {
        objects.run(|mut commands: Commands<Game>| {
            Ok(commands.add(object, Transform(1)).map(|()| object)?)
        })
    },
    |objects, _| objects.run(|mut commands: Commands<Game>| commands.build(&mut builder())),
];

fn builder() -> ObjectBuilder<Game> {
    let mut builder = ObjectBuilder::new();
    builder.add(Transform(1));
    builder
}

#[test]
fn defaults_come_on_every_way_in_with_their_own_defaults_hooks_and_indexes() {
    for (at, way) in WAYS.into_iter().enumerate() {
        let mut objects = Objects::new();
        let bare = objects.create(()).unwrap();
        let object = way(&mut objects, bare).unwrap();
        assert_eq!(types(&objects, object), ["Transform", "Global", "Cell"], "way {at}");
        assert_eq!(hooks(&mut objects), ["assemble"], "way {at}");
        assert_eq!(Vec::from_iter(objects.with_value(&Cell(0))), [object], "way {at}");
    }
}

#[test]
fn a_default_that_has_no_room_refuses_the_change_on_every_way_in() {
    for (at, way) in WAYS.into_iter().enumerate() {
        let mut objects = Objects::new();
        let bare = objects.create(()).unwrap();
        objects.create_many(0..3, |_, _| Camera).unwrap();
        assert_eq!(refusal(way(&mut objects, bare)), "PoolFull Global", "way {at}");
        assert_eq!((objects.len(), objects.count::<Transform>()), (4, 0), "way {at}");
    }
}

#[test]
fn a_value_that_is_given_or_is_there_stays_and_needs_no_room() {
    let mut objects = Objects::new();
    let given = objects.create((Transform(1), Global(7), Camera)).unwrap();
    objects.create_many(0..2, |_, _| (Camera, Transform(1))).unwrap();
    hooks(&mut objects);
    objects.add(given, Transform(2)).unwrap();
    objects.run(|mut commands: Commands<Game>| commands.add(given, Camera).unwrap());
    assert_eq!(objects.get::<Global>(given), Some(&Global(7)));
    assert!(hooks(&mut objects).is_empty());
}

#[test]
fn a_default_is_required_like_any_other_and_outlives_what_brought_it() {
    let mut objects = Objects::new();
    let object = objects.create(Transform(1)).unwrap();
    assert_eq!(refusal(objects.remove::<Global>(object)), "RequiredBy Global");
    objects.remove::<Transform>(object).unwrap();
    assert_eq!(objects.remove::<Global>(object).unwrap(), Global(0));
}

#[test]
fn the_rules_of_a_default_hold_too() {
    let mut objects = Objects::new();
    let (bare, statue) = (objects.create(()).unwrap(), objects.create((Alive, Stone)).unwrap());
    assert_eq!(refusal(objects.add(bare, Lungs)), "Requires Breath Alive");
    assert_eq!(refusal(objects.add(statue, Lungs)), "Excludes Breath Stone");
    assert_eq!((objects.count::<Lungs>(), objects.count::<Breath>()), (0, 0));
    let animal = objects.create((Lungs, Alive)).unwrap();
    assert!(objects.has::<Breath>(animal));
}

#[test]
fn two_types_may_bring_each_other() {
    let mut objects = Objects::new();
    let (hen, egg) = (objects.create(Hen).unwrap(), objects.create(Egg).unwrap());
    assert_eq!([types(&objects, hen), types(&objects, egg)], [["Hen", "Egg"]; 2]);
}

#[test]
fn queued_commands_reserve_the_room_of_their_defaults() {
    let mut objects = Objects::new();
    objects.run(|mut commands: Commands<Game>| {
        let first = commands.create(Transform(1)).unwrap();
        commands.add(first, Camera).unwrap();
        commands.create_many(0..2, |_, _| Camera).unwrap();
        assert_eq!(refusal(commands.create(Camera)), "PoolFull Global");
    });
    assert_eq!(objects.count::<Global>(), 3);
}

#[test]
fn a_default_that_panics_leaves_no_object_without_its_requirement() {
    #[component(requires(Fuse = default))]
    struct Bomb;
    #[component]
    struct Fuse;
    impl Default for Fuse {
        fn default() -> Self {
            planned()
        }
    }
    register_components! { struct Armoury { objects: 2, components: [Bomb, Fuse] } }

    let mut objects = ObjectManager::<Armoury>::new();
    let shell = objects.create(()).unwrap();
    let mut builder = ObjectBuilder::new();
    builder.add(Bomb);
    assert!(survive(|| objects.create(Bomb).is_ok()).is_none());
    assert!(survive(|| objects.add(shell, Bomb).is_ok()).is_none());
    assert!(survive(|| objects.build(&mut builder)).is_none());
    assert!(
        survive(|| objects.run(|mut commands: Commands<Armoury>| commands.create(Bomb).is_ok()))
            .is_none()
    );
    assert_eq!((objects.len(), objects.count::<Bomb>()), (1, 0));
    assert!(objects.create((Bomb, Fuse)).is_ok());
}

#[test]
fn defaults_and_optional_parts_allocate_nothing() {
    let mut objects = Objects::new();
    objects.resource_mut::<Log>().0.reserve(8);
    let ((), usage) = measure(|| {
        objects.create(Transform(1)).unwrap();
        objects.create_many(0..2, |_, _| Some(Camera)).unwrap();
        objects.create_many(0..3, |number, _| Some(Crown(number))).unwrap_err();
    });
    assert_eq!((usage.allocations, objects.len()), (0, 3));
}
