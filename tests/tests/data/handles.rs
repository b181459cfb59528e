//! Handles in data, as they print.

use partwise::prelude::*;

use crate::game::*;

#[test]
fn a_printed_handle_is_one_of_the_manager_that_is_changed() {
    for change in [ObjectManager::patch, ObjectManager::edit] {
        let mut objects = ObjectManager::<Game>::new();
        let [a, b] = [(); 2].map(|()| objects.create(Squad::default()).unwrap());
        let order = format!("{{ kind: Follow, whom: {a} }}");
        let layer = format!("{{ leader: {b}, members: [{a}, {b}], order: {order} }}");
        change(&mut objects, a, "Squad", &value(&layer)).unwrap();
        change(&mut objects, a, "Squad", &value(&format!("{{ members-: [{a}] }}"))).unwrap();
        let expected =
            Squad { leader: b, members: vec![b], order: Some(Order::Follow { whom: a }) };
        assert_eq!(objects.get(a), Some(&expected));
    }
}

#[cfg(feature = "inspector")]
#[test]
fn the_inspector_takes_a_printed_handle() {
    let mut rig = crate::rig::Rig::new();
    let handle = rig.objects.create(Squad::default()).unwrap();
    rig.set(handle, "Squad/leader", &handle.to_string()).json();
    assert_eq!(rig.objects.get::<Squad>(handle).unwrap().leader, handle);
}

#[test]
fn where_there_is_no_manager_a_handle_must_name_its_own() {
    let mut objects = ObjectManager::<Game>::new();
    let handle = objects.create(Squad::default()).unwrap();
    objects.edit(handle, "Squad", &value("{ leader: 0v1 }")).unwrap();
    assert!(serde_json::from_str::<Handle>("\"0v1\"").is_err());
    let text = "A: { components: { Squad: { leader: 0v1 } } }";
    assert!(Templates::<Game>::parse([("a.yaml", text)]).is_err());
}
