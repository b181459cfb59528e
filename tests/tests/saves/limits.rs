//! Large saves, huge claims, and what a failed load leaves behind.

use std::cell::RefCell;
use std::panic::{catch_unwind, resume_unwind};

use partwise::prelude::*;
use partwise_tests::allocations::measure;
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::formats::{EVERY_FORMAT, Format, assert_refused};
use crate::game::*;

register_components! { struct Large { objects: 100_000, components: [Crown = 100_000] } }

#[test]
fn a_chain_100_000_deep_is_saved_and_loaded() {
    let mut objects = ObjectManager::<Large>::new();
    let root = objects.create(Crown).unwrap();
    let leaf = (1..100_000).fold(root, |parent, _| objects.create_child(parent, Crown).unwrap());
    objects.set_allowed(root, false).unwrap();
    assert!(Format::Postcard.save(&objects).len() < 1_000, "the lists are packed into runs");
    for format in EVERY_FORMAT {
        let mut loaded = format.carry::<Large>(&objects).unwrap();
        assert_eq!(loaded.tree().ancestors(leaf).count(), 99_999);
        assert!(!loaded.is_component_running::<Crown>(leaf));
        assert!(loaded.destroy(root) && loaded.is_empty());
    }
}

#[test]
fn a_count_of_a_billion_is_refused_without_allocating_for_it() {
    let whole = serde_json::to_value(scene()).unwrap();
    let mut files = Vec::new();
    for list in ["generations", "free", "spent", "children", "parents", "disallowed"] {
        let mut save = whole.clone();
        save["objects"][list] = json!("1*1000000000");
        files.push((Format::Json, Format::Json.save(&save)));
    }
    let billion = [0x80, 0x94, 0xeb, 0xdc, 0x03];
    let runs = [&[1, 0][..], &billion].concat();
    let pools = [&[1, 0, 0, 0, 0, 0, 0, 0][..], &billion].concat();
    let crowns = [&[1, 0, 0, 0, 0, 0, 0, 0, 1, 5][..], b"Crown", &[0, 0, 0], &billion].concat();
    assert_refused(
        Format::Postcard.load::<Game>(&crowns),
        "more of `Crown` than its capacity of 3",
    );
    files.extend([runs, pools, crowns].map(|bytes| (Format::Postcard, bytes)));
    for (format, bytes) in files {
        let (result, usage) = measure(|| format.load::<Game>(&bytes));
        assert!(result.is_err());
        assert!(usage.allocated < Game::MEMORY + 16_000, "{usage:?}");
    }
}

thread_local! {
    /// The numbers of the values that exist.
    static ALIVE: RefCell<Vec<u32>> = const { RefCell::new(Vec::new()) };
}

const PANICS_WHEN_READ: u32 = 100;
const PANICS_WHEN_DROPPED: u32 = 101;

#[derive(Component, Serialize, Deserialize)]
#[serde(from = "u32")]
struct Counted<const N: u8>(u32);

impl<const N: u8> From<u32> for Counted<N> {
    fn from(number: u32) -> Self {
        if number == PANICS_WHEN_READ {
            resume_unwind(Box::new(number));
        }
        ALIVE.with_borrow_mut(|alive| alive.push(number));
        Self(number)
    }
}

impl<const N: u8> Default for Counted<N> {
    fn default() -> Self {
        0.into()
    }
}

impl<const N: u8> Drop for Counted<N> {
    fn drop(&mut self) {
        ALIVE.with_borrow_mut(|alive| {
            alive.remove(alive.iter().position(|&it| it == self.0).expect("dropped twice"));
        });
        if self.0 == PANICS_WHEN_DROPPED {
            resume_unwind(Box::new(self.0));
        }
    }
}

register_components! {
    struct Counting {
        objects: 9,
        components: [#[name = "A"] Counted<0>, #[name = "B"] Counted<1> = 3],
        resources: [#[name = "R"] Counted<2>],
    }
}

#[test]
fn each_value_is_dropped_once_wherever_a_load_fails_or_panics() {
    let whole = json!({
        "format": 1, "manager": 0, "resources": { "R": 7 }, "step": 1,
        "objects": {
            "generations": "1*3", "free": "", "spent": "",
            "children": "", "parents": "", "disallowed": "",
        },
        "pools": {
            "A": { "owners": "0-2", "disallowed": "", "values": [1, 2, 3] },
            "B": { "owners": "0-2", "disallowed": "", "values": [4, 5, 6] },
        },
    });
    let (loads, is_refused, panics) = (Some(true), Some(false), None);
    for (pointer, part, outcome) in [
        ("/step", json!(2), loads),
        ("/pools/B/values/1", json!("five"), is_refused),
        ("/pools/B/values", json!([4, 5, 6, 8]), is_refused),
        ("/resources/R", json!("seven"), is_refused),
        ("/objects/free", json!("7"), is_refused),
        ("/pools/A/owners", json!("0 1 1"), is_refused),
        ("/pools/B/owners", json!("0 5 1"), is_refused),
        ("/step", json!(-1), is_refused),
        ("/pools/B/values/2", json!(PANICS_WHEN_READ), panics),
        ("/resources/R", json!(PANICS_WHEN_READ), panics),
        ("/pools/A/values", json!([PANICS_WHEN_DROPPED, 2]), panics),
        ("/pools/B/values", json!([4, 5, 6, PANICS_WHEN_DROPPED]), panics),
    ] {
        let mut save = whole.clone();
        *save.pointer_mut(pointer).unwrap() = part;
        let result = catch_unwind(|| Format::Json.carry::<Counting>(&save).is_ok());
        assert!(result.as_ref().err().is_none_or(|panic| panic.is::<u32>()), "{save}");
        assert_eq!((result.ok(), ALIVE.take()), (outcome, vec![]), "{save}");
    }
}
