//! Loading under a registry that has changed since the save.

use partwise::Name;
use partwise::prelude::*;
use serde::{Deserialize, Serialize};

use crate::formats::{EVERY_FORMAT, Format, SELF_DESCRIBING, assert_refused};
use crate::game::*;

/// Checks that the scene's objects kept their handles, positions and velocities.
fn assert_same_bodies<R: Has<Position> + Has<Velocity>>(loaded: &ObjectManager<R>) {
    let original = scene();
    assert!(loaded.handles().eq(original.handles()));
    for handle in original.handles() {
        assert_eq!(loaded.get::<Position>(handle), original.get::<Position>(handle));
        assert_eq!(loaded.get::<Velocity>(handle), original.get::<Velocity>(handle));
    }
}

#[test]
fn types_can_be_reordered_added_renamed_and_given_other_capacities() {
    #[derive(Component, Serialize, Deserialize)]
    #[component(alias = "Crown")]
    struct Tiara;
    #[derive(Component, Serialize, Deserialize)]
    struct Shield(u8);
    #[derive(Default, Serialize, Deserialize)]
    struct Coins(u32);
    register_components! {
        struct Later {
            objects: 5_000,
            components: [Name, Shield, Actor, Tiara, Mood, Velocity = 2, Position],
            resources: [Coins, #[name = "Diary"] #[alias = "Log"] Log],
        }
    }

    for format in EVERY_FORMAT {
        let loaded = format.carry::<Later>(&scene()).unwrap();
        assert_same_bodies(&loaded);
        assert!(loaded.has::<Tiara>(loaded.find_named("Þór 王").unwrap()));
        assert_eq!(loaded.resource::<Log>(), scene().resource::<Log>());
        assert_eq!((loaded.resource::<Coins>().0, loaded.all::<Shield>().len()), (0, 0));
    }
}

#[test]
fn groups_are_formed_anew() {
    register_components! {
        struct Regrouped {
            objects: 200,
            components: [Position, Velocity, Mood, Crown, Actor, Name],
            groups: [(Mood, Actor, Position)],
            resources: [Log],
        }
    }

    for format in EVERY_FORMAT {
        let mut loaded = format.carry::<Regrouped>(&scene()).unwrap();
        assert_same_bodies(&loaded);
        let (moods, _, positions) = loaded
            .query_mut::<(&Mood, &Actor, &Position)>()
            .including_stopped()
            .slices()
            .next()
            .unwrap();
        assert!(matches!(moods, [Mood::Chasing(_)]));
        assert_eq!(positions, [at(3.0)]);
        let king = loaded.find_named("Þór 王").unwrap();
        assert!(!loaded.is_component_allowed::<Actor>(king), "a switch moves with its component");

        let back: Objects = format.carry(&loaded).unwrap();
        let runs = back.query::<(&Position, &Velocity)>().including_stopped().slices();
        let pairs = runs.flat_map(|(positions, velocities)| positions.iter().zip(velocities));
        let mut pairs: Vec<_> = pairs.map(|(a, b)| (a.x, b.0)).collect();
        pairs.sort_by_key(|pair| pair.1);
        assert_eq!(pairs, [(4.0, -4), (3.0, 3)]);
    }
}

register_components! {
    struct Slim {
        objects: 200,
        components: [Position, Velocity, #[transient] Name],
        retired: ["Mood", "Crown", "Actor", "Log"],
    }
}

#[test]
fn retired_and_newly_transient_types_are_skipped_in_self_describing_formats() {
    for format in SELF_DESCRIBING {
        let loaded = format.carry::<Slim>(&scene()).unwrap();
        assert_same_bodies(&loaded);
        assert!(loaded.all::<Name>().is_empty());
    }
}

#[test]
fn postcard_says_that_it_cannot_skip_a_retired_type() {
    assert_refused(
        Format::Postcard.carry::<Slim>(&scene()),
        "component `Mood` is now retired or transient, but can't be skipped (only self-describing",
    );
}

#[test]
fn an_unknown_type_is_refused_by_name_unless_its_pool_was_empty() {
    register_components! { struct Bare { objects: 9, components: [Position], resources: [Log] } }
    register_components! { struct Unlogged { objects: 9, components: [Position] } }

    let mut objects = Objects::new();
    let hero = objects.create(at(1.0)).unwrap();
    for format in EVERY_FORMAT {
        assert!(format.carry::<Bare>(&objects).unwrap().has::<Position>(hero));
        assert_refused(
            format.carry::<Unlogged>(&objects),
            "resource `Log`, which is not registered",
        );
    }
    objects.add(hero, Mood::Calm).unwrap();
    let cause = if cfg!(feature = "catalog") {
        format!("component `Mood`, which is declared at {}", file!().replace("changes", "game"))
    } else {
        "component `Mood`, which is not registered; list it".to_string()
    };
    for format in EVERY_FORMAT {
        assert_refused(format.carry::<Bare>(&objects), &cause);
    }
}

register_components! { struct Still { objects: 200, components: [Actor], resources: [Log] } }

#[test]
fn a_type_that_gained_behaviour_assembles_before_the_next_phase_if_it_runs() {
    let mut objects = ObjectManager::<Still>::new();
    let [_, asleep] = [(); 2].map(|()| objects.create(Actor::default()).unwrap());
    objects.set_allowed(asleep, false).unwrap();
    for format in EVERY_FORMAT {
        let mut loaded = format.carry(&objects).unwrap();
        assert!(take_log(&mut loaded).is_empty());
        loaded.update(1.0);
        assert_eq!(take_log(&mut loaded), ["Assemble 0v1", "Resume 0v1", "Update 0v1"]);
        loaded.set_allowed(asleep, true).unwrap();
        assert_eq!(take_log(&mut loaded), ["Assemble 1v1", "Resume 1v1"]);
    }
}

#[test]
fn a_type_that_lost_its_behaviour_is_as_if_it_never_had_any() {
    let (mut acting, mut still) = (Objects::with_id(0), ObjectManager::<Still>::with_id(0));
    let handle = acting.create(Actor::default()).unwrap();
    acting.set_component_allowed::<Actor>(handle, false).unwrap();
    take_log(&mut acting);
    still.create(Actor::default()).unwrap();
    still.set_component_allowed::<Actor>(handle, false).unwrap();
    for format in EVERY_FORMAT {
        assert_eq!(format.save(&format.carry::<Still>(&acting).unwrap()), format.save(&still));
    }
}

#[test]
fn a_smaller_registry_takes_a_save_whose_objects_fit_and_names_the_limit_otherwise() {
    register_components! { struct Small { objects: 4, components: [Position = 2], resources: [Log] } }

    for format in EVERY_FORMAT {
        let mut objects = Objects::new();
        let handles = [(); 6].map(|()| objects.create(()).unwrap());
        assert_refused(format.carry::<Small>(&objects), "has 6 objects, but `objects` is 4");
        objects.destroy(handles[0]);
        objects.destroy(handles[4]);
        assert_refused(format.carry::<Small>(&objects), "slots that `objects` of 4 doesn't reach");
        objects.destroy(handles[5]);
        let mut loaded = format.carry::<Small>(&objects).unwrap();
        assert_eq!(loaded.create(()).unwrap().to_string(), "0v2");
        assert!(loaded.create(()).is_err() && !loaded.contains(handles[5]));

        for handle in &handles[1..4] {
            objects.add(*handle, at(0.0)).unwrap();
        }
        assert_refused(
            format.carry::<Small>(&objects),
            "more of `Position` than its capacity of 2",
        );
    }
}

#[test]
fn a_dead_handle_stays_dead_through_a_smaller_registry_and_back() {
    register_components! { struct Small { objects: 2, components: [], resources: [Log] } }

    for format in EVERY_FORMAT {
        let mut objects = Objects::new();
        let dead = [(); 5].map(|()| objects.create(()).unwrap());
        objects.destroy_many(&dead);
        let small = format.carry::<Small>(&objects).unwrap();
        let small = format.carry::<Small>(&small.clone()).unwrap();
        let mut again = format.carry::<Game>(&small).unwrap();
        let new = dead.map(|_| again.create(()).unwrap());
        assert_eq!(new.map(Handle::index), dead.map(Handle::index));
        assert!(dead.iter().all(|&it| !again.contains(it)));
    }
}

#[test]
fn a_new_requirement_that_a_saved_object_lacks_is_refused() {
    #[derive(Component, Serialize, Deserialize)]
    #[component(name = "Crown", requires(Position))]
    struct PlacedCrown;
    register_components! {
        struct Strict { objects: 9, components: [Position, PlacedCrown], resources: [Log] }
    }

    let mut objects = Objects::new();
    objects.create((Crown, at(0.0))).unwrap();
    objects.create(Crown).unwrap();
    for format in EVERY_FORMAT {
        let cause = "`Crown` requires `Position`, which the saved object 1v1 lacks";
        assert_refused(format.carry::<Strict>(&objects), cause);
    }
}

#[test]
fn a_type_saved_under_both_its_name_and_its_alias_is_refused() {
    #[derive(Component, Serialize, Deserialize)]
    #[component(name = "Crown", alias = "Name")]
    struct Merged;
    register_components! { struct Joined { objects: 9, components: [Merged], resources: [Log] } }

    let mut objects = Objects::new();
    objects.create((Crown, Name::new("king"))).unwrap();
    for format in EVERY_FORMAT {
        assert_refused(format.carry::<Joined>(&objects), "has the component `Crown` twice");
    }
}
