//! Making a value equal to its data.

use std::collections::BTreeMap;

use partwise::prelude::*;
use serde::{Deserialize, Serialize};

use crate::game::*;

#[test]
fn set_layers_nothing_runs_no_hooks_and_keeps_what_serde_skips() {
    let mut objects = ObjectManager::<Game>::new();
    let body = Body { collider: Some(7), shape: Shape { radius: 1.0, mesh: 2 }, ..Body::default() };
    let handle = objects.create(body.clone()).unwrap();
    let data = objects.data(handle, "Body").unwrap();
    objects.edit(handle, "Body", &value("{ mass: 2, tags+: [a] }")).unwrap();
    objects.set(handle, "Body", &data).unwrap();
    assert_eq!((objects.get(handle), objects.resource::<Rules>().hooks), (Some(&body), 1));

    let error = objects.set(handle, "Body", &value("{ mass: 2 }")).unwrap_err().to_string();
    assert!(error.contains("missing field `topSpeed`"), "{error}");
    assert_eq!(objects.get(handle), Some(&body));

    let other = objects.create(()).unwrap();
    objects.set(other, "Body", &data).unwrap();
    assert_eq!(objects.resource::<Rules>().hooks, 2);
}

#[test]
fn set_resource_restores_a_resource() {
    let mut objects = ObjectManager::<Game>::new();
    let data = objects.resource_data("Wind").unwrap();
    *objects.resource_mut() = Wind { speed: 4, gusts: 3 };
    objects.set_resource("Wind", &data).unwrap();
    assert_eq!(objects.resource::<Wind>(), &Wind { speed: 0, gusts: 3 });
    assert!(
        objects
            .set_resource("Window", &1.into())
            .unwrap_err()
            .to_string()
            .contains("not been provided")
    );
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(untagged)]
enum Key {
    Number(u8),
    Text(String),
    Wide(u16),
}

#[component]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Table(BTreeMap<Key, u8>);

#[component]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Days(BTreeMap<u8, u8>);

register_components! { struct Keyed { objects: 10, components: [Table, Days] } }

#[test]
fn keys_that_print_alike_are_both_given_and_set_drops_keys_added_since() {
    let mut objects = ObjectManager::<Keyed>::new();
    let table = Table([(Key::Number(1), 1), (Key::Text("1".into()), 2)].into());
    let handle = objects.create(table.clone()).unwrap();
    let data = objects.data(handle, "Table").unwrap();
    assert_eq!(data, value(r#"{ '{"$is": 1}': 1, '{"$is": "1"}': 2 }"#));

    objects.get_mut::<Table>(handle).unwrap().0.values_mut().for_each(|it| *it = 9);
    objects.edit(handle, "Table", &data).unwrap();
    assert_eq!(objects.get(handle), Some(&table));
    objects.get_mut::<Table>(handle).unwrap().0.insert(Key::Number(2), 9);
    objects.set(handle, "Table", &data).unwrap();
    assert_eq!(objects.get(handle), Some(&table));
}

#[test]
fn keys_are_plain_text_where_that_tells_them() {
    let mut objects = ObjectManager::<Keyed>::new();
    let handle = objects.create(Days([(1, 2)].into())).unwrap();
    assert_eq!(objects.data(handle, "Days").unwrap()["1"], 2.into());
}

#[test]
fn keys_that_nothing_tells_apart_are_an_error() {
    let mut objects = ObjectManager::<Keyed>::new();
    let handle = objects.create(Table([(Key::Number(1), 1), (Key::Wide(1), 2)].into())).unwrap();
    assert!(objects.data(handle, "Table").unwrap_err().to_string().contains("two keys of a map"));
}
