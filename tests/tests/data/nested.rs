//! Fields that serde skips, inside other types that have the derive.

use partwise::HandleMap;
use partwise::prelude::*;
use serde::{Deserialize, Serialize};

use crate::game::{Shape, value};

macro_rules! components {
    ($($item:item)*) => {$(#[component] #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)] $item)*};
}

components! {
    struct Body { mass: u8, shape: Shape, #[serde(skip)] collider: u8 }
    struct Wrapped(Body);
    #[serde(transparent)]
    struct Clear { wrapped: Wrapped }
    enum Load { Crate(Body) }
    struct Pair<T>(T, Body);
    struct Car { body: Clear, spare: Option<Box<Body>>, wheels: [Body; 1], load: Load, pair: Pair<u8>, #[serde(flatten)] frame: Body }
}

register_components! { struct Game { objects: 10, components: [Clear, Car] } }

/// `Shape` has no derive, so its `mesh` stays only while the whole of it does.
fn body(mass: u8, mesh: u8) -> Body {
    Body { mass, shape: Shape { radius: 1.0, mesh }, collider: 7 }
}

fn car(body: Body) -> Car {
    let body = || body.clone();
    let (spare, load) = (Some(Box::new(body())), Load::Crate(body()));
    Car {
        body: Clear { wrapped: Wrapped(body()) },
        spare,
        wheels: [body()],
        load,
        pair: Pair(0, body()),
        frame: body(),
    }
}

#[test]
fn a_wrapper_keeps_all_that_the_wrapped_type_would() {
    let mut objects = ObjectManager::<Game>::new();
    for change in [ObjectManager::edit, ObjectManager::patch] {
        let handle = objects.create(Clear { wrapped: Wrapped(body(1, 5)) }).unwrap();
        change(&mut objects, handle, "Clear", &value("{ mass: 2 }")).unwrap();
        assert_eq!(objects.get::<Clear>(handle).unwrap().wrapped.0, body(2, 5));
    }
}

#[test]
fn each_change_by_name_keeps_them_at_any_depth() {
    let mut objects = ObjectManager::<Game>::new();
    let heavy = objects.create(car(body(2, 0))).unwrap();
    let data = objects.data(heavy, "Car").unwrap();
    for change in [ObjectManager::edit, ObjectManager::patch, ObjectManager::set] {
        let handle = objects.create(car(body(1, 5))).unwrap();
        change(&mut objects, handle, "Car", &data).unwrap();
        let Car { body: clear, spare, .. } = car(body(2, 5));
        assert_eq!(objects.get(handle), Some(&Car { body: clear, spare, ..car(body(2, 0)) }));
    }
}

#[test]
fn a_piece_keeps_them_at_any_depth() {
    let (mut server, mut client) = (ObjectManager::<Game>::new(), ObjectManager::<Game>::new());
    let (original, mut map) = (server.create(car(body(1, 0))).unwrap(), HandleMap::new());
    let copy = server.transfer(original, &mut client, &mut map).unwrap();
    let newer = server.create(car(body(2, 0))).unwrap();
    map.insert(newer, copy);
    client.apply(serde_json::to_value(server.extract(&[newer])).unwrap(), &mut map).unwrap();
    assert_eq!(client.get(copy), Some(&car(body(2, 0))));
}
