//! `Value` in saves, also where serde reads it from a copy.

use std::collections::BTreeMap;

use partwise::Value;
use partwise::prelude::*;
use serde::{Deserialize, Serialize};

use crate::formats::{EVERY_FORMAT, Format, SELF_DESCRIBING};

#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Store(BTreeMap<String, Value>);

#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Props {
    hp: u32,
    #[serde(flatten)]
    extra: BTreeMap<String, Value>,
}

#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind")]
enum Script {
    Running { state: Value },
}

register_components! { struct Game { objects: 4, components: [Store, Props, Script] } }

/// Every kind of value, and maps that look like the binary forms of some.
fn values() -> BTreeMap<String, Value> {
    let text = "{ a: ~, b: true, c: -3, d: 1.0, e: .inf, f: text, g: [1, [~], {}], \
                h: -170141183460469231731687303715884105728, \
                i: { Int: [0, 3] }, j: { Text: a }, k: { Map: { List: [] } } }";
    text.parse::<Value>().unwrap().as_map().unwrap().clone()
}

#[test]
fn a_value_comes_back_from_every_format() {
    let mut objects = ObjectManager::<Game>::new();
    let handle = objects.create(Store(values())).unwrap();
    for format in EVERY_FORMAT {
        assert_eq!(format.carry::<Game>(&objects).unwrap().get(handle), Some(&Store(values())));
    }
}

#[test]
fn a_value_under_flatten_or_a_tag_comes_back_from_every_self_describing_format() {
    let props = Props { hp: 1, extra: values() };
    let deep = (0..40).fold(Value::Map(values()), |inner, _| vec![inner].into());
    let script = Script::Running { state: deep };
    let mut objects = ObjectManager::<Game>::new();
    let handle = objects.create((props.clone(), script.clone())).unwrap();
    // A readable one goes last too, as a load must leave nothing behind for the next.
    for format in SELF_DESCRIBING.into_iter().chain([Format::Json]) {
        let loaded = format.carry::<Game>(&objects).unwrap();
        assert_eq!((loaded.get(handle), loaded.get(handle)), (Some(&props), Some(&script)));
        assert_eq!(serde_json::from_slice::<Props>(&Format::Json.save(&props)).unwrap(), props);
    }
}

#[test]
fn a_value_comes_back_from_a_manager_inside_a_tagged_enum() {
    #[derive(Serialize, Deserialize)]
    #[serde(tag = "version")]
    enum Save {
        V1 { world: ObjectManager<Game> },
    }
    let mut world = ObjectManager::new();
    let handle = world.create(Store(values())).unwrap();
    let save = Save::V1 { world };
    for Save::V1 { world } in [
        ciborium::from_reader(&Format::Cbor.save(&save)[..]).unwrap(),
        rmp_serde::from_slice(&Format::NamedMessagePack.save(&save)).unwrap(),
        serde_json::from_slice(&Format::Json.save(&save)).unwrap(),
    ] {
        assert_eq!(world.get(handle), Some(&Store(values())));
    }
}

#[test]
fn a_flattened_value_comes_back_from_a_piece_in_messagepack() {
    let props = Props { hp: 1, extra: values() };
    let [mut source, mut replica] = [(); 2].map(|()| ObjectManager::<Game>::new());
    let handle = source.create(props.clone()).unwrap();
    let bytes = Format::NamedMessagePack.save(&source.extract(&[handle]));
    let input = &mut rmp_serde::Deserializer::from_read_ref(&bytes);
    replica.apply(input, &mut partwise::HandleMap::new()).unwrap();
    assert_eq!(replica.all::<Props>(), [props]);
}

#[test]
fn a_value_has_one_limit_of_depth_for_writing_and_reading() {
    let nested = |depth| (0..depth).fold(Value::from(1), |inner, _| vec![inner].into());
    let holding = |depth| {
        let mut objects = ObjectManager::<Game>::new();
        objects.create(Store([("deep".into(), nested(depth))].into())).unwrap();
        objects
    };
    let (deepest, too_deep) = (holding(100), holding(101));
    for format in EVERY_FORMAT.into_iter().filter(|format| !matches!(format, Format::Ron)) {
        assert_eq!(format.carry::<Game>(&deepest).unwrap().all::<Store>(), deepest.all::<Store>());
        assert!(format.try_save(&too_deep).is_err(), "{format:?}");
    }
    assert!(nested(101).to_string().starts_with("[[["));

    // RON has a limit of its own, which the manual says to raise.
    Format::Ron.carry::<Game>(&holding(55)).unwrap();
    let ron = ron::Options::default().with_recursion_limit(256);
    let loaded: ObjectManager<Game> = ron.from_str(&ron.to_string(&deepest).unwrap()).unwrap();
    assert_eq!(loaded.all::<Store>(), deepest.all::<Store>());
    assert!(ron.to_string(&too_deep).unwrap_err().to_string().contains("nested over 100 deep"));
}

#[test]
fn toml_refuses_a_null_rather_than_drop_it() {
    let mut objects = ObjectManager::<Game>::new();
    objects.create(Store([("owner".into(), Value::Null)].into())).unwrap();
    assert!(toml::to_string(&objects).unwrap_err().to_string().contains("a null `Value`"));
}

/// With its feature `arbitrary_precision`, serde_json passes each float in this way.
#[test]
fn a_number_that_serde_json_passes_as_a_map_is_a_number() {
    let map = [("$serde_json::private::Number", "1.5")].into_iter();
    let input = serde::de::value::MapDeserializer::<_, serde::de::value::Error>::new(map);
    assert_eq!(Value::deserialize(input).unwrap(), Value::Float(1.5));
}
