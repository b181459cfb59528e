//! What each format can't hold, as the manual lists it.

use std::collections::BTreeMap;
use std::fmt::Debug;

use partwise::prelude::*;
use serde::{Deserialize, Serialize};

use crate::formats::{EVERY_FORMAT, Format, assert_refused};

#[derive(Debug, PartialEq)]
enum Outcome {
    Same,
    Refused,
    Changed,
}

/// Saves and loads a component that holds this value, in each of [`EVERY_FORMAT`].
macro_rules! outcomes {
    ($type:ty = $value:expr) => {{
        #[derive(Component, Debug, Serialize, Deserialize)]
        struct Held {
            value: $type,
        }
        register_components! { struct Holder { objects: 1, components: [Held] } }

        let mut objects = ObjectManager::<Holder>::new();
        objects.create(Held { value: $value }).unwrap();
        let shown = |objects: &ObjectManager<Holder>| format!("{:?}", objects.all::<Held>());
        EVERY_FORMAT.map(|format| match format.try_save(&objects).and_then(|it| format.load(&it)) {
            Ok(loaded) if shown(&loaded) == shown(&objects) => Outcome::Same,
            Ok(_) => Outcome::Changed,
            Err(_) => Outcome::Refused,
        })
    }};
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(tag = "kind")]
enum Tagged {
    Circle { radius: u8 },
}

#[derive(Debug, Serialize, Deserialize)]
struct Flat {
    #[serde(flatten)]
    rest: BTreeMap<String, u8>,
}

#[test]
fn each_format_holds_what_the_manual_says() {
    use Outcome::{Changed as C, Refused as R, Same as S};

    // JSON, RON, postcard, MessagePack, MessagePack with names, CBOR, bincode.
    assert_eq!(outcomes!((i128, u128) = (i128::MIN, u128::MAX)), [S, R, S, S, S, S, S]);
    assert_eq!(outcomes!([f32; 2] = [f32::NAN, f32::INFINITY]), [R, S, S, S, S, S, S]);
    assert_eq!(outcomes!(Option<f32> = Some(f32::NAN)), [C, S, S, S, S, S, S]);
    assert_eq!(outcomes!(Option<Option<u8>> = Some(None)), [C, S, S, C, C, C, S]);
    assert_eq!(outcomes!(Option<()> = Some(())), [C, S, S, C, C, C, S]);
    assert_eq!(outcomes!(BTreeMap<(u8, u8), u8> = [((1, 2), 3)].into()), [R, S, S, S, S, S, S]);
    assert_eq!(outcomes!(Tagged = Tagged::Circle { radius: 1 }), [S, S, R, S, S, S, R]);
    assert_eq!(outcomes!(Flat = Flat { rest: [("a".into(), 1)].into() }), [S, S, R, S, S, S, R]);
}

#[derive(Component, Debug, PartialEq, Serialize, Deserialize)]
struct Slots(BTreeMap<u32, u32>);

#[derive(Component, Serialize, Deserialize)]
struct Player;

register_components! { struct Game { objects: 1, components: [Slots, Player] } }

#[test]
fn toml_refuses_a_component_without_fields() {
    let mut objects = ObjectManager::<Game>::new();
    objects.create(Player).unwrap();
    assert!(toml::to_string(&objects).is_err());
}

#[test]
fn a_manager_loads_from_an_adjacently_tagged_enum_where_an_internal_tag_is_refused() {
    #[derive(Serialize, Deserialize)]
    #[serde(tag = "version")]
    enum Internal {
        V1 { world: ObjectManager<Game> },
    }
    #[derive(Serialize, Deserialize)]
    #[serde(tag = "version", content = "data")]
    enum Adjacent {
        V1 { world: ObjectManager<Game> },
    }
    let world = || {
        let mut world = ObjectManager::with_id(1);
        world.create(Slots([(1, 2)].into())).unwrap();
        world
    };
    let (internal, adjacent) = (Internal::V1 { world: world() }, Adjacent::V1 { world: world() });
    assert!(serde_json::from_slice::<Internal>(&Format::Json.save(&internal)).is_err());
    assert!(ron::de::from_bytes::<Internal>(&Format::Ron.save(&internal)).is_err());
    for Adjacent::V1 { world: loaded } in [
        serde_json::from_slice(&Format::Json.save(&adjacent)).unwrap(),
        ron::de::from_bytes(&Format::Ron.save(&adjacent)).unwrap(),
    ] {
        assert_eq!(loaded.all::<Slots>(), world().all::<Slots>());
    }
}

#[test]
fn a_type_whose_fields_changed_is_named_where_the_format_has_no_keys() {
    macro_rules! version {
        ($module:ident: $($field:ident),*) => {
            mod $module {
                use super::*;

                #[derive(Component, Default, Serialize, Deserialize)]
                pub struct Health { $(pub $field: u32),* }
                register_components! { pub struct Game { objects: 9, components: [Health, Player] } }
            }
        };
    }
    version!(fewer: now);
    version!(saved: now, max);
    version!(more: now, max, regen);

    for (max, has_player) in [(0, true), (3, true), (200, true), (70_000, true), (200, false)] {
        let mut objects = ObjectManager::<saved::Game>::new();
        let hero = objects.create(saved::Health { now: 1, max }).unwrap();
        if has_player {
            objects.add(hero, Player).unwrap();
        }
        for format in [Format::Postcard, Format::Bincode] {
            assert_refused(format.carry::<fewer::Game>(&objects), "`Health`");
            assert_refused(format.carry::<more::Game>(&objects), "`Health`");
        }
    }
}
