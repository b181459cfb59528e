//! The traits that a registry finds by itself.

use std::cell::Cell;
use std::fmt::Debug;
use std::rc::Rc;

use partwise::Error;
use partwise::prelude::*;
use static_assertions::{assert_impl_all, assert_not_impl_any};

#[component]
#[derive(Clone, Debug, Default)]
struct Held<T>(T);

#[derive(Clone)]
struct Opaque;

trait Worth<Currency> {
    fn worth(&self) -> Currency;
}

impl<T: Copy> Worth<T> for Held<T> {
    fn worth(&self) -> T {
        self.0
    }
}

#[component(behaviour)]
struct Counter;

impl<R: Has<Self> + Has<Held<u8>>> Behaviour<R> for Counter {
    fn update(&mut self, cx: &mut Context<R>, _: f32) {
        cx.get_mut::<Held<u8>>(cx.handle()).unwrap().0 += 1;
    }
}

register_components! {
    struct Game {
        objects: 4,
        components: [Held<u8>, Held<u16>, Held<Opaque>, Counter],
        interfaces: [dyn Worth<u8>, dyn Debug + Send],
    }
}

#[test]
fn default_and_debug_are_found_for_each_instance_of_a_generic_type() {
    let mut objects = ObjectManager::<Game>::new();
    let object = objects.create(Held(Opaque)).unwrap();
    let (plain, opaque) = (&Game::FACTORIES[0], &Game::FACTORIES[2]);
    plain.add_default(&mut objects, object).unwrap();
    assert_eq!(format!("{:?}", plain.debug(&objects, object).unwrap()), "Held(0)");
    assert!(matches!(opaque.add_default(&mut objects, object), Err(Error::Unsupported { .. })));
    assert!(opaque.debug(&objects, object).is_none());
}

#[test]
fn an_interface_finds_exactly_the_components_that_implement_it() {
    let mut objects = ObjectManager::<Game>::new();
    let object = objects.create((Held(1_u8), Held(2_u16), Held(Opaque))).unwrap();
    assert_eq!(objects.parts::<dyn Worth<u8>>(object).map(Worth::worth).collect::<Vec<_>>(), [1]);
    let printable: Vec<_> = objects.parts::<dyn Debug + Send>(object).collect();
    assert_eq!(format!("{printable:?}"), "[Held(1), Held(2)]");
}

#[test]
fn a_behaviour_written_for_any_registry_is_found() {
    let mut objects = ObjectManager::<Game>::new();
    let object = objects.create((Held(1_u8), Counter)).unwrap();
    objects.update(0.1);
    assert_eq!(objects.get::<Held<u8>>(object).unwrap().0, 2);
}

#[test]
fn a_manager_is_send_sync_and_clone_when_all_that_it_lists_is() {
    register_components! { struct Plain { objects: 1, components: [Held<u8>], cues: [Counter => []] } }
    register_components! { struct Unshared { objects: 1, components: [Held<Cell<u8>>] } }
    register_components! { struct LocalResource { objects: 1, components: [], resources: [Rc<u8>] } }
    register_components! { struct LocalCue { objects: 1, components: [], cues: [Rc<u8> => []] } }
    assert_impl_all!(ObjectManager<Plain>: Send, Sync, Clone);
    assert_impl_all!(ObjectManager<Unshared>: Send);
    assert_not_impl_any!(ObjectManager<Unshared>: Sync);
    assert_not_impl_any!(ObjectManager<LocalResource>: Send, Sync);
    assert_not_impl_any!(ObjectManager<LocalCue>: Send, Sync);
    assert_not_impl_any!(ObjectManager<Game>: Clone);
}

#[test]
fn a_listed_type_may_hold_functions_of_its_own_manager() {
    type Script = Box<dyn Fn(&mut ObjectManager<Scripted>) + Send>;
    #[component]
    struct OnUse(Script);
    register_components! { struct Scripted { objects: 1, components: [OnUse] } }
    assert_impl_all!(ObjectManager<Scripted>: Send);

    let mut objects = ObjectManager::<Scripted>::new();
    let bomb = objects.create(OnUse(Box::new(ObjectManager::clear))).unwrap();
    objects.remove::<OnUse>(bomb).unwrap().0(&mut objects);
    assert!(objects.is_empty());
}
