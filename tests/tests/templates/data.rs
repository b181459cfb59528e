//! Reading and changing components by name.

use partwise::prelude::*;
use partwise::{DataErrors, Error, Value};

use crate::game::*;

fn one_object() -> (ObjectManager<Game>, Handle) {
    let mut objects = ObjectManager::new();
    let handle = objects.create((Health { max: 3, regen: 0.3 }, Opaque)).unwrap();
    (objects, handle)
}

fn refusal<T: std::fmt::Debug>(outcome: Result<T, DataErrors>) -> Error {
    outcome.unwrap_err().iter().next().unwrap().refusal().unwrap().clone()
}

#[test]
fn data_is_what_a_template_would_say() {
    let (objects, handle) = one_object();
    assert_eq!(objects.data(handle, "Hp").unwrap(), value("{ max: 3, regen: 0.3 }"));
}

#[test]
fn patch_overwrites_the_fields_given() {
    let (mut objects, handle) = one_object();
    objects.patch(handle, "Health", &Value::from_iter([("limit", 8)])).unwrap();
    assert_eq!(objects.get(handle), Some(&Health { max: 8, regen: 0.3 }));
}

#[test]
fn patch_adds_an_absent_component_and_takes_operators() {
    let (mut objects, handle) = one_object();
    objects.patch(handle, "Sword", &Value::Null).unwrap();
    objects.patch(handle, "Tags", &value("{ list+: [a, b] }")).unwrap();
    objects.patch(handle, "Tags", &value("{ list-: [a] }")).unwrap();
    assert!(objects.has::<Sword>(handle));
    assert_eq!(objects.get::<Tags>(handle).unwrap().list, ["b"]);
}

#[test]
fn patching_with_data_restores_any_float_exactly() {
    let (mut objects, handle) = one_object();
    let spread = (0..2_000u32).map(|step| f32::from_bits(step.wrapping_mul(0x9e37_79b9)));
    for regen in spread.filter(|it| !it.is_nan()).chain([-0.0, f32::NEG_INFINITY, 7.038_531e-26]) {
        objects.add(handle, Health { max: 1, regen }).unwrap();
        let data = objects.data(handle, "Health").unwrap();
        objects.add(handle, Health::default()).unwrap();
        objects.patch(handle, "Health", &data).unwrap();
        assert_eq!(objects.get::<Health>(handle).unwrap().regen.to_bits(), regen.to_bits());
    }
}

#[test]
fn a_patch_with_mistakes_reports_them_all_and_changes_nothing() {
    let (mut objects, handle) = one_object();
    let mut errors = |component, data| -> Vec<_> {
        objects.patch(handle, component, &value(data)).unwrap_err().into_iter().collect()
    };
    let expected = [(0, "`Health.max`: expected"), (0, "did you mean `regen`?")];
    assert_errors(&errors("Health", "{ max: -1, regne: 1 }"), &expected);
    assert_errors(&errors("Position", "{ x: 1 }"), &[(0, "missing field `y`")]);
    assert_errors(&errors("Tags", "{ list-: [a] }"), &[(0, "isn't there")]);
    assert_errors(&errors("Helth", "{}"), &[(0, "did you mean `Health`?")]);
    assert_eq!(objects.get(handle), Some(&Health { max: 3, regen: 0.3 }));
    assert_eq!(objects.components(handle).count(), 2);
}

#[test]
fn the_managers_own_refusals_come_through() {
    let (mut objects, handle) = one_object();
    assert!(matches!(refusal(objects.data(handle, "Tags")), Error::Missing { .. }));
    assert!(matches!(refusal(objects.data(handle, "Opaque")), Error::Unsupported { .. }));
    assert!(matches!(refusal(objects.patch(handle, "Speed", &1.into())), Error::Requires { .. }));
    let other = ObjectManager::<Game>::new();
    assert!(matches!(refusal(other.data(handle, "Health")), Error::Foreign { .. }));
    objects.destroy(handle);
    assert!(matches!(refusal(objects.data(handle, "Health")), Error::Dead { .. }));
    assert!(matches!(refusal(objects.patch(handle, "Sword", &Value::Null)), Error::Dead { .. }));
}

#[test]
fn a_patch_nested_past_the_limit_is_refused() {
    let (mut objects, handle) = one_object();
    let deep = (0..65).fold(Value::Null, |inner, _| Value::from_iter([("a", inner)]));
    assert!(objects.patch(handle, "Store", &deep).unwrap_err().to_string().contains("limit of 64"));
}
