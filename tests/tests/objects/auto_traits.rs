//! Sizes, and which types may cross threads or be cloned.

use std::cell::Cell;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::rc::Rc;

use partwise::{All, AllIter, AllIterMut, Error, Factory, Name, QueryIter, QueryIterMut, Rejected};
use static_assertions::{assert_eq_size, assert_impl_all, assert_not_impl_any};

use crate::game::*;

assert_eq_size!(Handle, Option<Handle>, u64);
assert_impl_all!(Handle: Copy, Eq, Ord, Hash, Debug, Display, Default, Send, Sync);
assert_impl_all!(Error: std::error::Error, Clone, PartialEq, Send, Sync);
assert_impl_all!(Rejected<Opaque>: std::error::Error, Into<Error>);
assert_impl_all!(Name: Component, Clone, Debug, Eq, Send, Sync);
assert_impl_all!(Factory<Game>: Debug, Send, Sync);

/// Neither `Clone` nor `Debug`.
#[component]
#[derive(Default)]
struct Opaque;
/// Neither `Send` nor `Sync`.
#[component]
#[derive(Clone, Default)]
struct Local(Rc<()>);
/// `Send`, but not `Sync`.
#[component]
#[derive(Clone, Default)]
struct Unshared(Cell<u8>);

assert_impl_all!(All<Health>: Send, Sync, Debug);
assert_impl_all!(AllIter<Health>: Send, Sync, Clone, Debug, ExactSizeIterator, DoubleEndedIterator);
assert_impl_all!(AllIterMut<Unshared>: Send);
assert_impl_all!(All<Unshared>: Send);
assert_not_impl_any!(All<Unshared>: Sync);
assert_not_impl_any!(All<Local>: Send, Sync);
assert_not_impl_any!(AllIter<Unshared>: Send, Sync);
assert_not_impl_any!(AllIterMut<Unshared>: Sync, Clone);
assert_not_impl_any!(AllIterMut<Local>: Send, Sync);

/// Three registries, with the type as a component, as a resource and as a cue.
macro_rules! listing {
    ($Type:ident: $AsComponent:ident, $AsResource:ident, $AsCue:ident) => {
        register_components! { struct $AsComponent { objects: 1, components: [Health, $Type] } }
        register_components! {
            struct $AsResource { objects: 1, components: [Health], resources: [$Type] }
        }
        register_components! {
            struct $AsCue { objects: 1, components: [Health], cues: [$Type => []] }
        }
    };
}
listing!(Opaque: OpaqueComponent, OpaqueResource, OpaqueCue);
listing!(Local: LocalComponent, LocalResource, LocalCue);
listing!(Unshared: UnsharedComponent, UnsharedResource, UnsharedCue);

assert_impl_all!(Objects: Send, Sync, Clone, Debug, Default, Unpin);

assert_impl_all!(ObjectManager<OpaqueComponent>: Send, Sync, Debug);
assert_not_impl_any!(ObjectManager<OpaqueComponent>: Clone);
assert_not_impl_any!(ObjectManager<OpaqueResource>: Clone);
assert_impl_all!(ObjectManager<OpaqueCue>: Clone);

assert_impl_all!(ObjectManager<LocalComponent>: Clone);
assert_not_impl_any!(ObjectManager<LocalComponent>: Send, Sync);
assert_not_impl_any!(ObjectManager<LocalResource>: Send, Sync);
assert_not_impl_any!(ObjectManager<LocalCue>: Send, Sync);

assert_impl_all!(ObjectManager<UnsharedComponent>: Send);
assert_not_impl_any!(ObjectManager<UnsharedComponent>: Sync);
assert_not_impl_any!(ObjectManager<UnsharedResource>: Sync);
assert_not_impl_any!(ObjectManager<UnsharedCue>: Sync);

// A query follows its items, whatever else the registry lists.
assert_impl_all!(Query<LocalComponent, &mut Health, With<Local>>: Send, Sync, Debug);
assert_not_impl_any!(Query<LocalComponent, (&Health, Option<&Local>)>: Send, Sync);
assert_impl_all!(Query<UnsharedComponent, &mut Unshared>: Send);
assert_not_impl_any!(Query<UnsharedComponent, &mut Unshared>: Sync, Clone);
assert_not_impl_any!(Query<UnsharedComponent, &Unshared>: Send, Sync);
assert_impl_all!(QueryIterMut<UnsharedComponent, &mut Unshared>: Send);
assert_not_impl_any!(QueryIter<UnsharedComponent, &mut Unshared>: Send);
assert_not_impl_any!(QueryIterMut<Game, &mut Health>: Clone);

assert_impl_all!(Tree<LocalComponent>: Send, Sync, Copy, Debug);
assert_impl_all!(Commands<Game>: Send, Debug);
assert_not_impl_any!(Commands<LocalComponent>: Send, Sync, Clone);
assert_not_impl_any!(Commands<LocalCue>: Send);
assert_not_impl_any!(Context<LocalComponent>: Send, Sync, Clone);
assert_not_impl_any!(Res<Unshared>: Send, Sync);
assert_not_impl_any!(ResMut<Local>: Send, Sync, Clone);

#[test]
fn a_manager_of_types_that_cannot_leave_their_thread_works_on_it() {
    let (mut objects, shared) = (ObjectManager::<LocalComponent>::new(), Rc::new(()));
    objects.create(Local(shared.clone())).unwrap();
    assert_eq!(Rc::strong_count(&objects.clone().all::<Local>()[0].0), 3);
    drop(objects);
    assert_eq!(Rc::strong_count(&shared), 1);
}

#[test]
fn a_manager_moves_to_another_thread_with_its_values() {
    let mut objects = ObjectManager::<UnsharedComponent>::new();
    let handle = objects.create(Unshared(Cell::new(7))).unwrap();
    let read = std::thread::spawn(move || objects.get::<Unshared>(handle).unwrap().0.get());
    assert_eq!(read.join().unwrap(), 7);
}
