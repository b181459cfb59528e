//! Loading into a manager that exists, and what is no part of a save.

use std::cell::Cell;

use partwise::prelude::*;
use partwise::{Inbox, LoadError};
use serde::{Deserialize, Serialize};

#[component]
#[derive(Serialize, Deserialize)]
struct Health(u32);

/// It has no serde.
struct Gpu(u32);

#[derive(Default)]
struct Cache(u32);

register_components! {
    struct Game {
        objects: 4,
        components: [Health],
        resources: [#[external] Gpu, #[transient] Cache, Inbox<u8>],
        cues: [u8 => [Inbox<u8>]],
    }
}

fn game(number: u8) -> ObjectManager<Game> {
    let mut objects = ObjectManager::with_id(number);
    objects.create(Health(number.into())).unwrap();
    objects.provide(Gpu(number.into()));
    objects.resource_mut::<Cache>().0 = number.into();
    objects.publish(number);
    objects
}

fn save(objects: &ObjectManager<Game>) -> String {
    serde_json::to_string(objects).unwrap()
}

fn load_from(objects: &mut ObjectManager<Game>, text: &str) -> Result<(), LoadError> {
    objects.load_from(&mut serde_json::Deserializer::from_str(text))
}

#[test]
fn a_save_has_inboxes_and_lacks_what_is_external() {
    let text = save(&game(1));
    assert!(text.contains(r#""resources":{"Inbox<u8>":[1]}"#), "{text}");
    let mut loaded: ObjectManager<Game> = serde_json::from_str(&text).unwrap();
    assert!(loaded.withdraw::<Gpu>().is_none());
    assert!(loaded.resource_mut::<Inbox<u8>>().drain().eq([1]));
}

#[test]
fn load_from_keeps_only_what_is_external_and_the_error_handler() {
    thread_local!(static ERRORS: Cell<u32> = const { Cell::new(0) });
    let (text, mut objects) = (save(&game(1)), game(2));
    objects.set_error_handler(|_| ERRORS.set(ERRORS.get() + 1));
    load_from(&mut objects, &text).unwrap();
    assert_eq!(save(&objects), text);
    assert_eq!((objects.resource::<Gpu>().0, objects.resource::<Cache>().0), (2, 0));
    let hero = objects.handles().next().unwrap();
    objects.run(|mut commands: Commands<Game>| commands.set_parent(hero, hero));
    assert_eq!(ERRORS.get(), 1);
}

#[test]
fn a_save_that_is_cut_off_anywhere_changes_nothing() {
    let (text, mut objects) = (save(&game(1)), game(2));
    let before = save(&objects);
    for end in 0..text.len() {
        load_from(&mut objects, &text[..end]).unwrap_err();
        assert_eq!(save(&objects), before);
        assert_eq!((objects.resource::<Gpu>().0, objects.resource::<Cache>().0), (2, 2));
    }
}

#[test]
fn hooks_that_a_save_owes_run_after_load_from() {
    register_components! { struct Later { objects: 4, components: [Health], retired: ["Inbox<u8>"] } }
    impl Behaviour<Later> for Health {
        fn assemble(&mut self, _: &mut Context<Later>) {
            self.0 += 10;
        }
    }

    let mut objects = ObjectManager::<Later>::new();
    objects.load_from(&mut serde_json::Deserializer::from_str(&save(&game(1)))).unwrap();
    assert_eq!(objects.all::<Health>()[0].0, 1);
    objects.update(0.0);
    assert_eq!(objects.all::<Health>()[0].0, 11);
}
