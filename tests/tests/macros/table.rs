//! Names, capacities and order in the factory table.

use partwise::Error;
use partwise::prelude::*;

use crate::names;

mod physics {
    #[partwise::component]
    pub struct Collider;
    #[partwise::component]
    pub struct r#Joint;
}

#[component]
struct Plain;
#[component(capacity = 20)]
struct Small;
#[component(capacity = 1_000_000)]
struct Huge;
#[derive(Component)]
#[component(name = "Hp", alias = "Life", alias = "Hits")]
#[component(capacity = 7)]
struct Health;
#[component]
struct Pair<A, B>(A, B);

#[test]
fn capacity_is_the_lists_else_the_components_else_the_default_else_objects() {
    register_components! {
        struct WithDefault { objects: 100, default_capacity: 50, components: [Plain, Small, Huge, Health = 90] }
    }
    register_components! {
        struct Bare { objects: 100, components: [Plain, Health] }
    }
    let capacities: Vec<_> = WithDefault::FACTORIES.iter().map(|f| f.capacity()).collect();
    assert_eq!(capacities, [50, 20, 100, 90]);
    assert_eq!(Bare::FACTORIES.iter().map(|f| f.capacity()).collect::<Vec<_>>(), [100, 7]);
}

#[test]
fn the_name_is_the_lists_else_the_components_else_the_types_without_paths() {
    register_components! {
        struct Game {
            objects: 1,
            components: [
                physics::Collider,
                self::physics::r#Joint,
                Health,
                Pair<physics::Collider,Vec<u8>>,
                #[name = "Здоровье 2"] Pair<u8, u8>,
            ],
        }
    }
    register_components! {
        struct Renamed { objects: 1, components: [#[name = "Vigour"] Health] }
    }
    assert_eq!(
        names::<Game>(),
        ["Collider", "Joint", "Hp", "Pair<Collider, Vec<u8>>", "Здоровье 2"]
    );
    assert_eq!(names::<Renamed>(), ["Vigour"]);
}

#[test]
fn factory_finds_the_aliases_of_both_the_component_and_the_list() {
    register_components! {
        struct Game { objects: 1, components: [Plain, #[alias = "Vigour"] #[alias = "Life"] Health] }
    }
    for name in ["Hp", "Life", "Hits", "Vigour"] {
        assert_eq!(Game::factory(name).map(|f| (f.id(), f.name())), Some((1, "Hp")), "{name}");
    }
    assert!(["Health", "hp", ""].iter().all(|name| Game::factory(name).is_none()));
}

#[test]
fn keys_come_in_any_order_and_numbers_are_any_const_expression() {
    const OBJECTS: usize = 40;
    const fn larger<const A: usize, const B: usize>() -> usize {
        if A > B { A } else { B }
    }
    register_components! {
        struct Game {
            memory: 1 << 20,
            components: [
                Plain = larger::<3, 5>(),
                Small = if OBJECTS > 10 { 6 } else { 1 },
                Huge = { let half = OBJECTS / 2; half + 1 },
                Health = 1 + match OBJECTS { 40 => 1, _ => 2 }
            ],
            objects: OBJECTS * 2
        }
    }
    assert_eq!(Game::OBJECTS, 80);
    assert_eq!(Game::FACTORIES.iter().map(|f| f.capacity()).collect::<Vec<_>>(), [5, 6, 21, 2]);
}

#[test]
fn memory_may_be_exactly_what_is_needed() {
    register_components! {
        struct Free { objects: 100, components: [Plain] }
    }
    register_components! {
        struct Bounded { objects: 100, components: [Plain], memory: Free::MEMORY }
    }
    assert_eq!(Bounded::MEMORY, Free::MEMORY);
}

#[test]
fn a_registry_may_list_no_components() {
    register_components! {
        struct Game { objects: 1, components: [], groups: [], resources: [], cues: [], retired: [] }
    }
    let mut objects = ObjectManager::<Game>::new();
    objects.create(()).unwrap();
    assert!(matches!(objects.create(()).unwrap_err().error, Error::ObjectsFull { .. }));
}

#[test]
fn groups_and_requirements_follow_the_type_however_it_is_spelt() {
    use physics::Collider as Shape;
    #[component(requires(Shape))]
    struct Body(u8);
    register_components! {
        struct Game { objects: 4, components: [Body, physics::Collider], groups: [(Shape, Body)] }
    }
    let mut objects = ObjectManager::<Game>::new();
    let lone = objects.create(Shape).unwrap();
    let whole = objects.create((Shape, Body(3))).unwrap();
    assert_eq!(objects.query::<(&Shape, &Body)>().slices().next().unwrap().1[0].0, 3);
    assert_eq!(objects.owners::<Shape>().collect::<Vec<_>>(), [lone, whole]);
    assert!(matches!(objects.remove::<Shape>(whole), Err(Error::RequiredBy { .. })));
}

#[test]
fn a_type_may_require_itself_and_two_may_require_each_other() {
    #[component(requires(Self, Yang))]
    struct Yin;
    #[component(requires(Yin))]
    struct Yang;
    register_components! {
        struct Game { objects: 4, components: [Yin, Yang] }
    }
    let mut objects = ObjectManager::<Game>::new();
    let object = objects.create(()).unwrap();
    assert!(
        matches!(objects.add(object, Yin), Err(refused) if matches!(refused.error, Error::Requires { .. }))
    );
    objects.add_all(object, (Yin, Yang)).unwrap();
    assert_eq!(objects.components(object).count(), 2);
}

#[test]
fn one_type_may_be_a_component_a_resource_and_a_cue() {
    #[component]
    #[derive(Default)]
    struct Wind(u8);
    register_components! {
        struct Game { objects: 1, components: [Wind], resources: [Wind], cues: [Wind => []] }
    }
    let mut objects = ObjectManager::<Game>::new();
    let object = objects.create(Wind(1)).unwrap();
    objects.resource_mut::<Wind>().0 = 2;
    objects.publish(Wind(3));
    assert_eq!((objects.get::<Wind>(object).unwrap().0, objects.resource::<Wind>().0), (1, 2));
}
