//! What partwise writes of a value reads back.

use partwise::Value;
use partwise::prelude::*;

use crate::game::*;

const NAMES: [&str; 4] = ["Route", "Door", "Sight", "Trip"];

fn sample() -> (Route, Door, Sight, Trip) {
    let route = Route { speed: 1, length: 0 };
    let sight = Sight { shape: Shape { radius: f32::INFINITY, mesh: 0 }, ..Sight::default() };
    let trip = Trip { legs: vec![route.clone()], counts: Counts { by_day: [(1, 2)].into() } };
    (route, Door { open: true }, sight, trip)
}

fn parts(objects: &ObjectManager<Game>, it: Handle) -> Option<(Route, Door, Sight, Trip)> {
    let (route, door) = (objects.get(it).cloned()?, objects.get(it).cloned()?);
    Some((route, door, objects.get(it).cloned()?, objects.get(it).cloned()?))
}

#[test]
fn data_is_a_patch_and_an_edit() {
    let mut objects = ObjectManager::<Game>::new();
    let handle = objects.create(sample()).unwrap();
    for name in NAMES {
        let data = objects.data(handle, name).unwrap();
        objects.patch(handle, name, &data).unwrap();
        objects.edit(handle, name, &data).unwrap();
    }
    assert_eq!(parts(&objects, handle), Some(sample()));
}

#[test]
fn a_field_that_is_only_written_passes_only_in_a_whole_copy() {
    let mut objects = ObjectManager::<Game>::new();
    let handle = objects.create(Route { speed: 1, length: 2 }).unwrap();
    objects.edit(handle, "Route", &value("{ speed: 3, length: 4 }")).unwrap();
    assert_eq!(objects.get(handle), Some(&Route { speed: 3, length: 2 }));
    let error = objects.patch(handle, "Route", &value("{ length: 4 }")).unwrap_err();
    assert!(error.to_string().contains("`length` can't be set, as the type only writes it"));

    let text = "A: { components: { Door: { type: Door, open: true } } }";
    let template = Templates::<Game>::parse([("a.yaml", text)]).unwrap().get("A").unwrap();
    assert_eq!(template.get(), Some(&Door { open: true }));
}

#[test]
fn a_flattened_map_takes_new_keys_of_the_type_of_its_old_ones() {
    let mut objects = ObjectManager::<Game>::new();
    let handle = objects.create(sample()).unwrap();
    objects.edit(handle, "Trip", &value("{ by_day+: { 3: 4 } }")).unwrap();
    assert_eq!(objects.get::<Trip>(handle).unwrap().counts.by_day, [(1, 2), (3, 4)].into());
}

#[cfg(feature = "inspector")]
#[test]
fn the_inspector_takes_its_own_json() {
    use serde_json::json;

    let mut rig = crate::rig::Rig::new();
    let handle = rig.objects.create(sample()).unwrap();
    for name in NAMES {
        let source =
            rig.ask(json!({ "ask": "source", "target": crate::rig::target(handle, name) }));
        rig.edit(handle, name, json!({ "json": source["json"] })).json();
    }
    assert_eq!(parts(&rig.objects, handle), Some(sample()));
    rig.set(handle, "Route/length", "5").assert_refused(422, "`length` can't be set");
}

/// With its feature `arbitrary_precision`, serde_json passes each float as such a map.
#[cfg(feature = "inspector")]
#[test]
fn the_inspector_takes_a_number_that_serde_json_passes_as_a_map() {
    let mut rig = crate::rig::Rig::new();
    let handle = rig.objects.create(Body::default()).unwrap();
    for (json, mass) in [(r#"{ "$serde_json::private::Number": "1.5" }"#, 1.5), ("2.5", 2.5)] {
        rig.edit(handle, "Body/mass", serde_json::json!({ "json": json })).json();
        assert_eq!(rig.objects.get::<Body>(handle).unwrap().mass, mass);
    }
}

#[test]
fn a_printed_value_reads_back_whatever_its_letters() {
    let odd = ('\0'..='\u{a0}').chain(['\u{2028}', '\u{2029}', '\u{feff}', '\u{fffe}', '\u{ffff}']);
    for text in odd.map(|letter| format!("a {letter} b")).chain(["k".repeat(5_000)]) {
        let map = Value::from_iter([(text.clone(), text)]);
        assert_eq!(map.to_string().parse::<Value>().unwrap(), map);
    }
}
