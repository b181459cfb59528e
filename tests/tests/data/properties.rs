//! Each way to change a value by name, on random values of awkward types.

use partwise::Value;
use partwise::prelude::*;
use partwise_tests::model::seeded;
use proptest::prelude::*;
use proptest::sample::select;

use crate::awkward::{Awkward, DEFAULT};
use crate::game::Game;

/// By `Debug`, as NaN differs from itself and -0 doesn't from 0.
#[track_caller]
fn assert_same(found: Option<&Awkward>, expected: &Awkward) {
    assert_eq!(format!("{:?}", found.unwrap()), format!("{expected:?}"));
}

fn assert_layer_gives(old: &Awkward, layer: &Value, expected: &Awkward) {
    let mut objects = ObjectManager::<Game>::new();
    for change in [ObjectManager::patch, ObjectManager::edit] {
        let handle = objects.create(old.clone()).unwrap();
        change(&mut objects, handle, "Awkward", layer).unwrap();
        assert_same(objects.get(handle), expected);
    }
    DEFAULT.set(Some(old.clone()));
    let text = format!("T: {{ components: {{ Awkward: {layer} }} }}");
    let templates = Templates::<Game>::parse([("a.yaml", text)]).unwrap();
    assert_same(templates.get("T").unwrap().get(), expected);
}

fn data_of(value: &Awkward) -> Value {
    let mut objects = ObjectManager::<Game>::new();
    let handle = objects.create(value.clone()).unwrap();
    objects.data(handle, "Awkward").unwrap()
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn an_empty_layer_changes_nothing(old in Awkward::any()) {
        assert_layer_gives(&old, &Value::Map([].into()), &old);
        assert_layer_gives(&old, &"{ untagged+: [] }".parse().unwrap(), &old);
    }

    #[test]
    fn set_of_data_restores_any_value(wanted in Awkward::any(), other in Awkward::any()) {
        let mut objects = ObjectManager::<Game>::new();
        let data = data_of(&wanted);
        for data in [data.to_string().parse().unwrap(), data] {
            for handle in [objects.create(other.clone()).unwrap(), objects.create(()).unwrap()] {
                objects.set(handle, "Awkward", &data).unwrap();
                assert_same(objects.get(handle), &wanted);
            }
        }
    }

    #[test]
    fn a_layer_of_one_field_changes_only_that_field(
        old in Awkward::any(), other in Awkward::any(), name in select(Awkward::EDITED),
    ) {
        let layer = Value::from_iter([(name, data_of(&other)[name].clone())]);
        assert_layer_gives(&old, &layer, &old.with_field_of(name, &other));
    }

    #[test]
    fn an_heir_keeps_what_its_parent_sets(
        old in Awkward::any(), other in Awkward::any(),
        names in [select(Awkward::EDITED), select(Awkward::EDITED)],
    ) {
        let [a, b] = names.map(|name| Value::from_iter([(name, data_of(&other)[name].clone())]));
        let text = format!(
            "A: {{ components: {{ Awkward: {a} }} }}\n\
             B: {{ implements: A, components: {{ Awkward: {b} }} }}"
        );
        DEFAULT.set(Some(old.clone()));
        let heir = Templates::<Game>::parse([("a.yaml", text)]).unwrap().get("B").unwrap();
        assert_same(heir.get(), &old.with_field_of(names[0], &other).with_field_of(names[1], &other));
    }
}

#[cfg(feature = "inspector")]
mod in_the_inspector {
    use serde_json::json;

    use super::*;
    use crate::rig::{Rig, target};

    fn copy(rig: &mut Rig, part: &str, from: Handle, to: Handle) {
        let source = rig.ask(json!({ "ask": "source", "target": target(from, part) }));
        rig.edit(to, part, json!({ "json": source["json"] })).json();
    }

    proptest! {
        #![proptest_config(seeded(100))]

        #[test]
        fn json_that_is_applied_unchanged_changes_nothing(old in Awkward::any()) {
            let mut rig = Rig::new();
            let handle = rig.objects.create(old.clone()).unwrap();
            copy(&mut rig, "Awkward", handle, handle);
            assert_same(rig.objects.get(handle), &old);
        }

        #[test]
        fn an_edit_of_one_field_changes_only_that_field(
            old in Awkward::any(), other in Awkward::any(), name in select(Awkward::EDITED),
        ) {
            let mut rig = Rig::new();
            let [to, from] = [&old, &other].map(|it| rig.objects.create(it.clone()).unwrap());
            let part = format!("Awkward/{name}");
            match &data_of(&other)[name] {
                // To a `Value`, a number in quotes is text.
                number @ (Value::Int(_) | Value::Float(_)) if name == "value" => {
                    let json = serde_json::to_string(number).unwrap();
                    rig.edit(to, &part, json!({ "json": json })).json();
                }
                _ => copy(&mut rig, &part, from, to),
            }
            assert_same(rig.objects.get(to), &old.with_field_of(name, &other));
        }
    }
}
