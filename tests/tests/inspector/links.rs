//! The links that point at an object, and what goes with it through them.

use partwise::Name;
use partwise::prelude::*;
use serde_json::{Value, json};

use crate::rig::ask_of;

#[component(link, capacity = 15_000)]
struct Target(Handle);

#[component(link(cascade), capacity = 10)]
struct OwnedBy(Handle);

#[component(indexed)]
#[derive(PartialEq, Eq, Hash)]
struct Tile(u8);

register_components! {
    struct Linked { objects: 20_000, components: [Name, Target, OwnedBy, Tile] }
}

fn linked_from(objects: &mut ObjectManager<Linked>, handle: Handle) -> Value {
    ask_of(objects, json!({ "ask": "object", "handle": handle })).json()["linked_from"].take()
}

#[test]
fn an_object_names_its_sources_by_type_in_the_order_linked() {
    let mut objects = ObjectManager::<Linked>::new();
    let [hero, late] = [0, 1].map(|tile| objects.create(Tile(tile)).unwrap());
    let wolf = objects.create((Name::new("wolf"), Target(hero))).unwrap();
    objects.add(late, Target(hero)).unwrap();
    objects.add(late, OwnedBy(hero)).unwrap();

    let wolf_label = json!({ "handle": wolf, "name": "wolf", "rarest": "Target" });
    let late = json!({ "handle": late, "name": null, "rarest": "OwnedBy" });
    let group = |component, cascades, sources: &[&Value]| {
        json!({
            "component": component, "cascades": cascades,
            "count": sources.len(), "is_exact": true, "sources": sources,
        })
    };
    let expected =
        [group("Target", false, &[&wolf_label, &late]), group("OwnedBy", true, &[&late])];
    assert_eq!(linked_from(&mut objects, hero), json!(expected));
    assert_eq!(linked_from(&mut objects, wolf), json!([]));
}

#[test]
fn only_the_start_of_a_crowd_is_named_or_counted() {
    let mut objects = ObjectManager::<Linked>::new();
    let hero = objects.create(()).unwrap();
    for (more, is_exact) in [(10_000, true), (1, false)] {
        (0..more).for_each(|_| _ = objects.create(Target(hero)).unwrap());
        let group = linked_from(&mut objects, hero)[0].take();
        assert_eq!(json!([group["count"], group["is_exact"]]), json!([10_000, is_exact]));
        assert_eq!(group["sources"].as_array().unwrap().len(), 50);
    }
}

#[test]
fn what_is_said_to_go_with_an_object_is_what_goes() {
    let mut objects = ObjectManager::<Linked>::new();
    let hero = objects.create(()).unwrap();
    let hand = objects.create_child(hero, OwnedBy(hero)).unwrap();
    let bag = objects.create(OwnedBy(hand)).unwrap();
    let coin = objects.create_child(bag, ()).unwrap();
    objects.add(hero, OwnedBy(coin)).unwrap();
    objects.create(Target(hero)).unwrap();

    let doomed = ask_of(&mut objects, json!({ "ask": "doomed", "handle": hero })).json();
    assert_eq!(doomed, json!({ "descendants": 1, "dependents": 2 }));
    let before = objects.len();
    objects.destroy(hero);
    assert_eq!(before - objects.len(), 1 + 1 + 2);
}
