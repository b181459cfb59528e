//! All that may run on several threads at once does so here, for ThreadSanitizer to watch.

use std::cell::Cell;
use std::rc::Rc;
use std::sync::MutexGuard;
use std::thread::scope;

use partwise::{QueryIter, QueryIterMut};
use static_assertions::{assert_impl_all, assert_not_impl_any};

use crate::game::*;

/// `Sync`, but not `Send`.
#[component]
struct Pinned(#[expect(dead_code)] MutexGuard<'static, ()>);
/// `Send`, but not `Sync`.
#[component]
struct Counter(Cell<usize>);
/// Neither.
#[component]
#[derive(Clone, Default)]
struct Local(Rc<u8>);

register_components! { struct Bound { objects: 1, components: [Pinned] } }
register_components! { struct Mixed { objects: 200, components: [Counter, Local] } }

assert_impl_all!(ObjectManager<Bound>: Sync);
assert_not_impl_any!(ObjectManager<Bound>: Send);
assert_not_impl_any!(Commands<Bound>: Send);
assert_impl_all!(Query<Bound, &Pinned>: Send, Sync);
assert_not_impl_any!(Query<Bound, &mut Pinned>: Send);
assert_not_impl_any!(Query<Bound, Option<&mut Pinned>>: Send);
assert_not_impl_any!(QueryIterMut<Bound, &mut Pinned>: Send, Sync);
assert_not_impl_any!(QueryIter<Mixed, (Handle, &Counter)>: Send, Sync);
assert_not_impl_any!(ResMut<Pinned>: Send);
assert_not_impl_any!(Commands<Game>: Sync);
assert_not_impl_any!(Context<Game>: Send, Sync);
assert_not_impl_any!(Schedule<Game>: Send, Sync);

// The same for iterators whose types have no name: if one were `Send`, two impls would apply.
const _: fn(&mut ObjectManager<Mixed>, Handle) = |objects, handle| {
    trait Stays<Which> {
        fn stays(&self) {}
    }
    impl<T> Stays<()> for T {}
    impl<T: Send> Stays<u8> for T {}

    objects.parts::<Counter>(handle).stays();
    objects.parts_in_children::<Counter>(handle).stays();
    objects.parts_in_parents_mut::<Local>(handle).stays();
    objects.all_parts_mut::<Local>().stays();
};

#[test]
fn every_parameter_of_one_system_works_on_a_thread_of_its_own() {
    let (mut objects, handles) = counting(400);
    handles.iter().step_by(2).for_each(|&handle| drop(objects.add(handle, Marker)));
    objects.set_allowed(handles[1], false).unwrap();
    objects.run(
        |marked: Query<Game, &mut Number, With<Marker>>,
         rest: Query<Game, &mut Number, Without<Marker>>,
         texts: Query<Game, (Handle, &Text)>,
         tree: Tree<Game>,
         mut journal: ResMut<Journal>,
         mut commands: Commands<Game>| {
            scope(|scope| {
                scope.spawn(|| marked.for_each(|number| *number.0 = 1));
                scope.spawn(|| rest.into_iter().for_each(|number| *number.0 = 2));
                scope.spawn(|| journal.0.extend(texts.iter().map(|(_, text)| text.0.clone())));
                scope.spawn(|| {
                    assert_eq!(tree.roots().filter(|&it| tree.is_running(it)).count(), 399)
                });
                scope.spawn(|| {
                    for (handle, text) in &texts {
                        let child = commands.create_child(handle, (text.clone(), Marker)).unwrap();
                        commands.add(handle, Marker).unwrap();
                        commands.send(child, Shout("!".into()));
                        commands.destroy(child);
                    }
                });
            });
        },
    );
    assert_eq!(objects.all::<Number>().iter().map(|it| *it.0).sum::<usize>(), 200 + 2 * 199 + 1);
    assert_eq!((objects.len(), objects.count::<Marker>()), (400, 399));
    assert_eq!(objects.resource::<Journal>().0.len(), 399);
}

#[test]
fn threads_that_share_a_manager_read_print_and_clone_it_at_once() {
    let (objects, handles) = counting(200);
    scope(|scope| {
        for _ in 0..3 {
            scope.spawn(|| {
                assert_eq!(objects.query::<(&Text, &Number)>().iter().count(), 200);
                assert_eq!(format!("{objects:?}").lines().count(), 201);
                assert_intact(&mut objects.clone(), &handles);
            });
        }
    });
}

#[test]
fn a_hook_keeps_its_own_value_while_a_thread_writes_the_others() {
    #[component]
    struct Worker(usize);
    impl Behaviour<Crew> for Worker {
        fn update(&mut self, cx: &mut Context<Crew>, _: f32) {
            let others = cx.query_mut::<&mut Self>().into_iter();
            scope(|scope| {
                scope.spawn(|| others.for_each(|other| other.0 += 1));
                self.0 += 100;
            });
        }
    }
    register_components! { struct Crew { objects: 5, components: [Worker] } }

    let mut objects = ObjectManager::<Crew>::new();
    while objects.create(Worker(0)).is_ok() {}
    objects.update(0.0);
    assert!(objects.all::<Worker>().iter().map(|it| it.0).eq([104; 5]));
}

#[test]
fn a_query_leaves_the_thread_while_the_types_that_it_filters_by_stay() {
    let (mut objects, shared) = (ObjectManager::<Mixed>::new(), Rc::new(0));
    while objects.create((Counter(Cell::new(0)), Local(shared.clone()))).is_ok() {}
    objects.run(
        |counters: Query<Mixed, &mut Counter, With<Local>>, locals: Query<Mixed, &mut Local>| {
            scope(|scope| {
                scope.spawn(|| counters.for_each(|counter| counter.0.set(1)));
                locals.for_each(|local| local.0 = Rc::default());
            });
        },
    );
    assert_eq!(objects.all::<Counter>().iter().map(|it| it.0.get()).sum::<usize>(), 200);
    assert_eq!(Rc::strong_count(&shared), 1);
}

#[cfg(feature = "rayon")]
#[test]
fn parallel_items_are_each_visited_once_beside_a_queue_and_stop_at_a_panic() {
    use partwise_tests::panics::{planned, survive};

    let (mut objects, handles) = counting(500);
    objects.run(|numbers: Query<Game, (Handle, &mut Number)>, commands: Commands<Game>| {
        let commands = std::sync::Mutex::new(commands);
        numbers.par_for_each(|(handle, number)| {
            let old = std::mem::take(number);
            commands.lock().unwrap().add(handle, old).unwrap();
        });
    });
    let give_up = |number: &mut Number| assert!(*number.0 != 250 || planned());
    assert_eq!(survive(|| objects.query_mut::<&mut Number>().par_for_each(give_up)), None);
    assert_intact(&mut objects, &handles);
}

#[cfg(feature = "templates")]
#[test]
fn threads_that_share_a_template_share_none_of_its_local_values() {
    use serde::{Deserialize, Serialize};

    #[derive(Component, Clone, Serialize, Deserialize)]
    #[serde(from = "u8", into = "u8")]
    struct Counted(Rc<u8>);
    impl From<u8> for Counted {
        fn from(number: u8) -> Self {
            Self(Rc::new(number))
        }
    }
    impl From<Counted> for u8 {
        fn from(counted: Counted) -> Self {
            *counted.0
        }
    }
    register_components! { struct Local { objects: 50, components: [Counted, partwise::Name] } }

    let text = "A: { components: { Counted: 7, Name: a } }";
    let templates = Templates::<Local>::parse([("a.yaml", text)]).unwrap();
    scope(|scope| {
        for _ in 0..3 {
            scope.spawn(|| {
                let (mut objects, template) = (ObjectManager::new(), templates.get("A").unwrap());
                while objects.spawn(&template).is_ok() {}
                let values = objects.all::<Counted>().iter();
                assert!(values.map(|it| (*it.0, Rc::strong_count(&it.0))).eq([(7, 1); 50]));
            });
        }
    });
}
