//! A panic at each call of a type's own code.

use std::cell::Cell;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

use partwise::prelude::*;
use partwise::{DataErrors, FromTemplate};
use partwise_tests::allocations::measure;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::game::value;

thread_local! {
    /// How many calls pass before one panics.
    static FUSE: Cell<Option<usize>> = const { Cell::new(None) };
}

fn burn() {
    if FUSE.replace(FUSE.get().and_then(|left| left.checked_sub(1))) == Some(0) {
        resume_unwind(Box::new(()));
    }
}

#[derive(Clone, Default)]
struct Touchy(String);

impl Serialize for Touchy {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        burn();
        self.0.serialize(out)
    }
}

impl<'de> Deserialize<'de> for Touchy {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        burn();
        String::deserialize(input).map(Self)
    }
}

impl Drop for Touchy {
    fn drop(&mut self) {
        burn();
    }
}

#[component]
#[derive(Clone, Default, Serialize, Deserialize)]
struct Plain {
    a: Touchy,
    b: Touchy,
    days: std::collections::BTreeMap<u8, u8>,
}

#[component]
#[derive(Clone, Default, Serialize, Deserialize)]
struct Flat {
    #[serde(flatten)]
    plain: Plain,
}

register_components! { struct Game { objects: 4, components: [FromTemplate, Plain, Flat] } }

type Call<'a> = &'a dyn Fn(&mut ObjectManager<Game>, Handle) -> Result<(), DataErrors>;

fn templates(components: &str) -> Templates<Game> {
    Templates::parse([("a.yaml", format!("T: {{ components: {{ {components} }} }}"))]).unwrap()
}

#[track_caller]
fn assert_never_leaks(what: &str, templates: &Templates<Game>, call: Call<'_>) {
    let attempt = |calls| {
        let mut objects = ObjectManager::<Game>::new();
        let handle = objects.spawn(&templates.get("T").unwrap()).unwrap();
        FUSE.set(Some(calls));
        let has_panicked =
            catch_unwind(AssertUnwindSafe(|| drop(call(&mut objects, handle)))).is_err();
        FUSE.set(None);
        has_panicked
    };
    attempt(usize::MAX);
    for calls in 0.. {
        let (has_panicked, usage) = measure(|| attempt(calls));
        assert_eq!(usage.allocated, usage.freed, "{what}, at call {calls}");
        if !has_panicked {
            return assert!(calls > 0, "{what}");
        }
    }
}

#[test]
fn a_change_by_name_leaks_nothing_wherever_the_type_panics() {
    let (with, without) =
        (templates("Plain: { days: { 1: 1 } }, Flat: { days: { 1: 1 } }"), templates(""));
    for name in ["Plain", "Flat"] {
        assert_never_leaks("data", &with, &|objects, it| objects.data(it, name).map(drop));
        for text in [
            "{ a: new, b: new, days: { 2: 2 } }",
            "{ a: new }",
            "{ a: new, b: 5, c: 1 }",
            "{ a: new, b: new, days: , c: 1 }",
        ] {
            let (layer, what) = (value(text), format!("{name}: {text}"));
            for change in [ObjectManager::edit, ObjectManager::patch, ObjectManager::set] {
                assert_never_leaks(&what, &with, &|objects, it| change(objects, it, name, &layer));
            }
            assert_never_leaks(&what, &without, &|objects, it| objects.patch(it, name, &layer));
        }
    }
}

#[test]
fn a_refresh_leaks_nothing_wherever_the_type_panics() {
    let (before, after) =
        (templates("Plain: { a: old }"), templates("Plain: { a: new, b: new }, Flat: "));
    after.get("T").unwrap();
    assert_never_leaks("refresh", &before, &|objects, _| {
        objects.refresh(&before, &after).map(drop)
    });
    assert_never_leaks("merge", &before, &|objects, it| {
        objects.get_mut::<Plain>(it).unwrap().a.0 = "own".into();
        objects.refresh(&before, &after).map(drop)
    });
}
