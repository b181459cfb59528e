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
