//! The list that "Suggested capacities" offers to paste.
#![expect(dead_code, reason = "the fields only take up memory")]

use partwise::Name;
use partwise::prelude::*;
use serde_json::json;

use crate::rig::ask_of;

mod library {
    use partwise::prelude::*;

    #[component]
    pub struct Armour(pub [u64; 4]);

    partwise::register_module! {
        pub trait Combat { components: [self::Armour = 700] }
    }
}

mod shapes {
    #[partwise::component(name = "Place")]
    pub struct Position(pub f32, pub f32);
}

use library::Armour;

#[component]
struct Pair<T: 'static>(T);

#[component]
#[derive(PartialEq, Eq, Hash)]
struct Boss;

#[component(link)]
struct Target(Handle);

struct Renderer;

register_components! {
    struct Roomy {
        objects: 50_000,
        default_capacity: 40_000,
        include: [library::Combat],
        components: [
            shapes::Position,
            #[name = "Two"] #[alias = "Both"] #[transient] Pair<u8> = 2,
            #[indexed] Boss = 5,
            Name,
            Target,
        ],
        groups: [(shapes::Position, Armour)],
        watchers: [Renderer => [partwise::Object, Armour]],
    }
}

// The text that the test expects, pasted.
register_components! {
    struct Fitted {
        include: [library::Combat],
        objects: 1_900,
        components: [
            Armour = 2,
            shapes::Position = 1_900,
            #[name = "Two"] #[alias = "Both"] #[transient] Pair<u8> = 3,
            #[indexed] Boss = 5,
            Name = 1_900,
            Target = 1_900,
        ],
        groups: [(shapes::Position, Armour)],
        watchers: [Renderer => [partwise::Object, Armour]],
    }
}

const FITTED: &str = r#"// In place of `objects`, `default_capacity` and `components`:
objects: 1_900, // peak 1_237 of 50_000
components: [
    Armour = 2, // peak 1 of 700; listed by Combat
    shapes::Position = 1_900, // peak 1_234 of 40_000
    #[name = "Two"] #[alias = "Both"] #[transient] Pair<u8> = 3, // was full at 2, so it may need more
    #[indexed] Boss = 5, // never used
    Name = 1_900, // never used
    Target = 1_900, // never used
],"#;

fn played() -> ObjectManager<Roomy> {
    let mut objects = ObjectManager::<Roomy>::new();
    let crowd: Vec<_> =
        (0..1_234).map(|_| objects.create(shapes::Position(0.0, 0.0)).unwrap()).collect();
    objects.create(Armour([0; 4])).unwrap();
    objects.create(Pair(1_u8)).unwrap();
    objects.create(Pair(2_u8)).unwrap();
    for handle in crowd {
        objects.destroy(handle);
    }
    objects
}

#[test]
fn the_list_fits_the_peaks_and_pasted_takes_exactly_the_memory_that_was_promised() {
    let answer = ask_of(&mut played(), json!({ "ask": "capacities", "headroom": 50 })).json();
    assert_eq!(answer["list"], FITTED);
    assert_eq!(answer["bytes"], Roomy::MEMORY);
    assert_eq!(answer["suggested_bytes"], Fitted::MEMORY);
}

#[test]
fn any_headroom_gives_capacities_that_a_registry_takes() {
    for (headroom, objects) in [(0, "1_300"), (65_535, "820_000")] {
        let answer = ask_of(&mut played(), json!({ "ask": "capacities", "headroom": headroom }));
        assert!(answer.body.contains(&format!("objects: {objects},")), "{}", answer.body);
    }
    let mut unplayed = ObjectManager::<Roomy>::new();
    let answer = ask_of(&mut unplayed, json!({ "ask": "capacities", "headroom": 50 })).json();
    assert_eq!(answer["suggested_bytes"], Roomy::MEMORY);
    ask_of(&mut unplayed, json!({ "ask": "capacities", "headroom": -1 }))
        .assert_refused(400, "`-1`");
}

#[component(packed)]
struct Sorted;

register_components! {
    struct Before { objects: 1_000, components: [Name, shapes::Position, Armour, Sorted, Boss = 9] }
}

// The suggested list, with the advice for `Armour` taken.
register_components! {
    struct After {
        objects: 99,
        components: [Name = 99, shapes::Position = 49, Armour = 50, Sorted = 99, Boss = 9],
    }
}

fn kinds<R: Registry>() -> String {
    let status = ask_of(&mut ObjectManager::<R>::new(), json!({ "ask": "status" })).json();
    let pools = status["pools"].as_array().unwrap().iter();
    Vec::from_iter(pools.map(|pool| pool["kind"].as_str().unwrap())).join(" ")
}

#[test]
fn a_pool_that_turns_packed_is_named_with_the_capacity_that_keeps_it_direct() {
    let mut objects = ObjectManager::<Before>::new();
    for number in 0..99 {
        let handle = objects.create((Name::new("crowd"), Sorted)).unwrap();
        if number < 49 {
            objects.add(handle, shapes::Position(0.0, 0.0)).unwrap();
            objects.add(handle, Armour([0; 4])).unwrap();
        }
    }
    let answer = ask_of(&mut objects, json!({ "ask": "capacities", "headroom": 0 })).json();
    assert_eq!(answer["newly_packed"], json!(["Place", "Armour"]));
    let list = answer["list"].as_str().unwrap();
    let line = "    Armour = 49, // peak 49 of 1_000; turns packed, 50 keeps it direct\n";
    assert!(list.contains(line), "{list}");
    assert_eq!(kinds::<Before>(), "direct direct direct packed packed");
    assert_eq!(kinds::<After>(), "direct packed direct packed packed");
}
