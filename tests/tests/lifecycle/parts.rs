//! Finding components by type, by interface and by name.

use partwise::Name;
use partwise::prelude::*;

trait Priced {
    fn price(&self) -> u32;
    fn double(&mut self);
}

macro_rules! goods {
    ($($Good:ident),*) => {$(
        #[component]
        #[derive(Debug, PartialEq)]
        struct $Good(u32);

        impl Priced for $Good {
            fn price(&self) -> u32 {
                self.0
            }

            fn double(&mut self) {
                self.0 *= 2;
            }
        }
    )*};
}
goods!(Blade, Gem);

/// Doubles the other prices on its object.
#[component]
struct Charm;

impl Priced for Charm {
    fn price(&self) -> u32 {
        0
    }

    fn double(&mut self) {
        panic!("a hook reached its own component");
    }
}

impl Behaviour<Shop> for Charm {
    fn assemble(&mut self, cx: &mut Context<Shop>) {
        let me = cx.handle();
        cx.parts_mut::<dyn Priced>(me).for_each(|part| part.double());
        cx.parts_in_children_mut::<dyn Priced>(me).for_each(|(_, part)| part.double());
        cx.parts_in_parents_mut::<dyn Priced>(me).for_each(|(_, part)| part.double());
        cx.all_parts_mut::<dyn Priced>().for_each(|(_, part)| part.double());
    }
}

register_components! {
    struct Shop { objects: 10, components: [Gem, Name, Charm, Blade], interfaces: [dyn Priced] }
}

/// A hero with a bag and a ring; the bag holds a sword, and is switched off.
fn kit() -> (ObjectManager<Shop>, [Handle; 4]) {
    let mut objects = ObjectManager::new();
    let hero = objects.create((Name::new("hero"), Blade(1))).unwrap();
    let bag = objects.create_child(hero, Name::new("bag")).unwrap();
    let ring = objects.create_child(hero, (Gem(4), Name::new("ring"))).unwrap();
    let sword = objects.create_child(bag, (Blade(3), Name::new("sword"), Gem(2))).unwrap();
    objects.set_allowed(bag, false).unwrap();
    (objects, [hero, bag, sword, ring])
}

fn prices<'a>(
    parts: impl Iterator<Item = (Handle, &'a (dyn Priced + 'static))>,
) -> Vec<(Handle, u32)> {
    parts.map(|(owner, part)| (owner, part.price())).collect()
}

#[test]
fn an_objects_parts_come_in_list_order() {
    let (objects, [_, bag, sword, _]) = kit();
    assert_eq!(Vec::from_iter(objects.parts::<dyn Priced>(sword).map(Priced::price)), [2, 3]);
    assert_eq!(Vec::from_iter(objects.parts::<Blade>(sword)), [&Blade(3)]);
    assert_eq!(objects.parts::<dyn Priced>(bag).count(), 0);
}

#[test]
fn parts_in_children_start_with_the_object_and_go_depth_first() {
    let (objects, [hero, _, sword, ring]) = kit();
    let expected = [(hero, 1), (sword, 2), (sword, 3), (ring, 4)];
    assert_eq!(prices(objects.parts_in_children(hero)), expected);
    assert_eq!(Vec::from_iter(objects.parts_in_children::<Gem>(sword)), [(sword, &Gem(2))]);
}

#[test]
fn parts_in_parents_start_with_the_object_and_go_upward() {
    let (objects, [hero, _, sword, _]) = kit();
    assert_eq!(prices(objects.parts_in_parents(sword)), [(sword, 2), (sword, 3), (hero, 1)]);
}

#[test]
fn all_parts_go_type_by_type() {
    let (objects, [hero, _, sword, ring]) = kit();
    assert_eq!(prices(objects.all_parts()), [(ring, 4), (sword, 2), (hero, 1), (sword, 3)]);
}

#[test]
fn mutable_parts_can_be_held_all_at_once() {
    let (mut objects, [hero, ..]) = kit();
    let parts = Vec::from_iter(objects.parts_in_children_mut::<dyn Priced>(hero));
    parts.into_iter().rev().for_each(|(_, part)| part.double());
    assert_eq!(objects.all::<Blade>(), [Blade(2), Blade(6)]);
}

#[test]
fn a_hooks_own_component_is_absent_from_its_parts() {
    let (mut objects, [hero, _, sword, ring]) = kit();
    objects.add(ring, Charm).unwrap();
    assert_eq!(objects.get(ring), Some(&Gem(4 * 16)));
    assert_eq!([hero, sword].map(|it| objects.get(it)), [Some(&Blade(4)), Some(&Blade(6))]);
}

#[test]
fn names_are_found_whether_or_not_they_run() {
    let (mut objects, [hero, bag, sword, _]) = kit();
    assert_eq!(["sword", "Sword", ""].map(|it| objects.find_named(it)), [Some(sword), None, None]);
    let children = ["bag", "sword", "hero"].map(|it| objects.child_named(hero, it));
    assert_eq!(children, [Some(bag), None, None]);
    objects.add(sword, Name::new("剣")).unwrap();
    assert_eq!((objects.find_named("sword"), objects.child_named(bag, "剣")), (None, Some(sword)));
}

#[test]
fn a_name_is_cloned_without_allocating() {
    let name = Name::new("a name that is too long to be stored in place");
    let (clone, usage) = partwise_tests::allocations::measure(|| name.clone());
    assert_eq!((clone.as_str(), usage.allocations), (name.as_str(), 0));
}
