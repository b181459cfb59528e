//! The kinds of type that can be components.

use std::rc::Rc;

use partwise::prelude::*;

#[component]
struct Unit;
#[component]
#[derive(Debug, PartialEq)]
enum Mood {
    Angry { at: u8 },
}
#[component]
#[repr(align(256))]
struct Aligned(u8);
#[component]
struct Local(Rc<u8>);
#[component(capacity = N, requires(T))]
struct Beside<T: Component, const N: usize = 2>(std::marker::PhantomData<T>)
where
    T: Send;

/// Public, although what it requires is not.
#[component(requires(Unit))]
pub struct Open;

register_components! {
    /// Public, although most of what it lists is not.
    #[derive(Debug)]
    pub struct Game {
        objects: 8,
        components: [Unit, Mood, Aligned, Local, Beside<Mood>, Beside<Unit, 3>, Open],
    }
}

#[test]
fn units_enums_and_aligned_and_local_types_are_stored() {
    let mut objects = ObjectManager::<Game>::new();
    let bundle = (Unit, Open, Mood::Angry { at: 1 }, Aligned(2), Local(Rc::new(3)));
    let object = objects.create(bundle).unwrap();
    let aligned = objects.get::<Aligned>(object).unwrap();
    assert_eq!((std::ptr::from_ref(aligned).addr() % 256, aligned.0), (0, 2));
    assert_eq!(objects.get::<Mood>(object), Some(&Mood::Angry { at: 1 }));
    assert_eq!(*objects.get::<Local>(object).unwrap().0, 3);
    assert_eq!(Game::factory("Aligned").unwrap().size(), 256);
}

#[test]
fn options_of_a_generic_component_may_use_its_parameters() {
    let capacity = |name| Game::factory(name).unwrap().capacity();
    assert_eq!((capacity("Beside<Mood>"), capacity("Beside<Unit, 3>")), (2, 3));

    let mut objects = ObjectManager::<Game>::new();
    let object = objects.create(Unit).unwrap();
    assert!(objects.add(object, Beside::<Unit, 3>(std::marker::PhantomData)).is_ok());
    assert!(objects.add(object, Beside::<Mood>(std::marker::PhantomData)).is_err());
}

#[test]
fn attributes_on_the_registry_pass_through() {
    assert_eq!(format!("{Game:?}"), "Game");
}

#[test]
fn the_attribute_may_be_repeated_or_stand_beside_the_derive() {
    #[component(name = "Twice")]
    #[component(capacity = 3)]
    struct Repeated;
    #[derive(Component)]
    #[partwise::component(name = "Both", capacity = 4)]
    struct Qualified;
    register_components! {
        struct Game { objects: 8, components: [Repeated, Qualified] }
    }
    let table: Vec<_> = Game::FACTORIES.iter().map(|f| (f.name(), f.capacity())).collect();
    assert_eq!(table, [("Twice", 3), ("Both", 4)]);
}
