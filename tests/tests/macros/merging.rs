//! What becomes of a type that several lists name, and of different types that are spelt alike.

use partwise::prelude::*;
use partwise::register_module;

use crate::names;

#[component]
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Health(u32);
#[component]
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Mana(String);
#[derive(Clone, Default)]
pub struct Heard(Vec<&'static str>);
pub struct Hit;
pub trait Stat {}
impl Stat for Mana {}

macro_rules! listen {
    ($($listener:ty: $cue:ty),*) => {$(
        impl<R: partwise::Routes<$cue, Self> + HasResource<Heard>> Listener<R, $cue> for $listener {
            fn on_cue(&mut self, cx: &mut Context<R>, _: &$cue) {
                cx.resource_mut::<Heard>().0.push(stringify!($listener));
            }
        }
    )*};
}

listen!(Health: Hit, Mana: Hit, Player: Hit, other::Health: other::Hit, Mana: other::Hit);

#[component]
#[derive(Clone)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Player;

register_module! {
    trait Small {
        components: [#[alias = "Life"] Health = 5],
        resources: [#[transient] Heard],
        interfaces: [dyn Stat],
        cues: [Hit => [Health]],
    }
}
register_module! {
    trait Large {
        components: [#[name = "Hp"] self::Health = 50, Mana],
        groups: [(Health, Mana)],
        resources: [Heard],
        interfaces: [dyn self::Stat],
        cues: [Hit => [Mana, Health]],
    }
}
register_module! { trait Tuned { include: [Large], components: [#[name = "Vigour"] Health = 2] } }

register_components! {
    struct Game {
        objects: 100,
        include: [Small, Large],
        components: [Health, Player],
        resources: [u8, Heard],
        interfaces: [dyn Stat],
        cues: [u8 => [], Hit => [Player, Mana]],
    }
}

fn health<R: Registry>() -> (&'static str, usize) {
    (R::FACTORIES[0].name(), R::FACTORIES[0].capacity())
}

#[test]
fn a_type_that_several_lists_name_is_one_entry_in_the_place_of_the_first() {
    assert_eq!(names::<Game>(), ["Hp", "Mana", "Player"]);
    register_components! {
        struct Once { objects: 100, components: [Health = 50, Mana, Player], groups: [(Health, Mana)], resources: [Heard, u8], cues: [Hit => [Health, Mana, Player], u8 => []] }
    }
    assert_eq!(Game::MEMORY, Once::MEMORY);
}

#[test]
fn between_siblings_the_larger_capacity_wins_in_either_order() {
    register_components! { struct Reversed { objects: 100, include: [Large, Small] } }
    assert_eq!((health::<Game>(), health::<Reversed>()), (("Hp", 50), ("Hp", 50)));
}

#[test]
fn an_includers_options_win_over_those_below_it_and_not_over_a_siblings() {
    register_components! { struct Below { objects: 100, include: [Large, Tuned] } }
    register_components! { struct Beside { objects: 100, include: [Tuned, Small] } }
    register_components! {
        struct Own { objects: 100, include: [Tuned, Small], components: [#[name = "Own"] Health = 1] }
    }
    assert_eq!(health::<Below>(), ("Vigour", 2));
    assert_eq!(health::<Beside>(), ("Vigour", 5));
    assert_eq!(health::<Own>(), ("Own", 1));
}

#[test]
fn a_group_that_two_lists_name_counts_once_and_groups_of_different_lists_nest() {
    register_components! {
        struct Nested {
            objects: 9,
            include: [Large],
            components: [Player],
            groups: [(Mana, Health), (Health, Mana, Player)],
        }
    }
    let mut objects = ObjectManager::<Nested>::new();
    objects.create((Health(1), Mana::default())).unwrap();
    objects.create((Health(2), Mana::default(), Player)).unwrap();
    assert_eq!(objects.query::<(&Health, &Mana)>().slices().next().unwrap().0.len(), 2);
    assert_eq!(objects.query::<(&Health, &Mana, &Player)>().slices().next().unwrap().0[0].0, 2);
}

#[test]
fn aliases_add_up() {
    register_components! {
        struct Aliased { objects: 9, include: [Small], components: [#[alias = "Hits"] Health] }
    }
    assert!(["Health", "Life", "Hits"].iter().all(|name| Aliased::factory(name).is_some()));
}

#[test]
fn routes_merge_in_order_without_repeats() {
    let mut objects = ObjectManager::<Game>::new();
    objects.create((Player, Mana::default(), Health(1))).unwrap();
    objects.publish(Hit);
    assert_eq!(objects.resource::<Heard>().0, ["Health", "Mana", "Player"]);
}

#[test]
fn the_entries_after_a_repeat_keep_their_own_abilities() {
    let mut objects = ObjectManager::<Game>::new();
    let wizard = objects.create((Mana("deep".into()), Player)).unwrap();
    *objects.resource_mut::<u8>() = 7;
    let copy = objects.clone();
    let mana = Game::factory("Mana").unwrap();
    assert_eq!(format!("{:?}", mana.debug(&copy, wizard).unwrap()), "Mana(\"deep\")");
    assert_eq!(copy.get::<Mana>(wizard).unwrap().0, "deep");
    assert!(Game::factory("Player").unwrap().debug(&copy, wizard).is_none());
    assert_eq!((copy.parts::<dyn Stat>(wizard).count(), *copy.resource::<u8>()), (1, 7));
}

#[cfg(feature = "serde")]
#[test]
fn a_merged_registry_is_saved_without_a_transient_type_that_could_not_be() {
    let mut objects = ObjectManager::<Game>::new();
    let wizard = objects.create((Health(3), Mana("deep".into()))).unwrap();
    *objects.resource_mut::<u8>() = 7;
    let save = serde_json::to_string(&objects).unwrap();
    let loaded: ObjectManager<Game> = serde_json::from_str(&save).unwrap();
    assert_eq!(loaded.get::<Mana>(wizard).unwrap().0, "deep");
    assert_eq!((loaded.get::<Health>(wizard).unwrap().0, *loaded.resource::<u8>()), (3, 7));
    assert!(!save.contains("Heard"));
}

#[cfg(feature = "serde")]
#[test]
fn a_name_that_a_module_retires_is_skipped_in_a_save() {
    register_module! { trait Newer { components: [Health], retired: ["Mana"] } }
    register_components! { struct Before { objects: 4, components: [Health, Mana] } }
    register_components! { struct After { objects: 4, include: [Newer] } }
    let mut objects = ObjectManager::<Before>::new();
    let wizard = objects.create((Health(3), Mana::default())).unwrap();
    let save = serde_json::to_string(&objects).unwrap();
    let loaded: ObjectManager<After> = serde_json::from_str(&save).unwrap();
    assert_eq!(loaded.get::<Health>(wizard).unwrap().0, 3);
}

/// Other types, spelt like those above.
mod other {
    #[partwise::component]
    pub struct Health;
    #[derive(Default)]
    pub struct Heard(pub u8);
    pub struct Hit;
    pub trait Stat {}
    impl Stat for Health {}

    partwise::register_module! {
        pub trait Other {
            components: [Health = 7, super::Mana],
            resources: [Heard],
            interfaces: [dyn Stat],
            cues: [Hit => [Health, super::Mana]],
        }
    }
}

register_components! {
    struct RenamesFirst {
        objects: 100,
        include: [Small, other::Other],
        components: [#[name = "First"] Health],
        resources: [#[name = "First"] Heard],
    }
}

#[test]
fn the_registry_may_rename_either_of_two_types_with_one_name() {
    register_components! {
        struct RenamesSecond {
            objects: 100,
            include: [Small, other::Other],
            components: [#[name = "Second"] other::Health],
            resources: [#[name = "Second"] other::Heard],
        }
    }
    assert_eq!(names::<RenamesFirst>(), ["First", "Health", "Mana"]);
    assert_eq!(names::<RenamesSecond>(), ["Health", "Second", "Mana"]);
    let capacities: Vec<_> = RenamesSecond::FACTORIES.iter().map(|f| f.capacity()).collect();
    assert_eq!(capacities, [5, 7, 100]);
}

#[test]
fn cues_resources_and_interfaces_that_are_only_spelt_alike_stay_apart() {
    let mut objects = ObjectManager::<RenamesFirst>::new();
    let both = objects.create((Health(1), other::Health, Mana::default())).unwrap();
    objects.publish(Hit);
    assert_eq!(objects.resource::<Heard>().0, ["Health"]);
    objects.publish(other::Hit);
    assert_eq!(objects.resource::<Heard>().0, ["Health", "other::Health", "Mana"]);
    assert_eq!(objects.resource::<other::Heard>().0, 0);
    objects.remove::<Mana>(both).unwrap();
    assert_eq!(objects.parts::<dyn Stat>(both).count(), 0);
    assert_eq!(objects.parts::<dyn other::Stat>(both).count(), 1);
}
