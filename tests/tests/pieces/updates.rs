//! What applying does to the objects that are there already, and what it costs.

use partwise::prelude::*;
use partwise::{HandleMap, Object};
use partwise_tests::allocations::measure;
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::game::{self, Health, Net, Objects, diary, tank};
use crate::sending::*;

#[derive(Component, Serialize, Deserialize)]
struct Body {
    mass: u8,
    #[serde(skip)]
    collider: Option<u8>,
}

impl Behaviour<Level> for Body {
    fn assemble(&mut self, _: &mut Context<Level>) {
        self.collider = Some(7);
    }
}

register_components! {
    struct Level { objects: 3_000, components: [Body], watchers: [Net => [Object, Body]] }
}

fn send(
    source: &mut ObjectManager<Level>,
    replica: &mut ObjectManager<Level>,
    map: &mut HandleMap,
) {
    apply(replica, &bytes(source.delta::<Net>()), map).unwrap();
    source.catch_up::<Net>();
}

#[test]
fn a_value_that_changes_in_place_keeps_the_fields_that_serde_skips() {
    let ([mut source, mut replica], map) =
        ([(); 2].map(|()| ObjectManager::new()), &mut HandleMap::new());
    let rock = source.create(Body { mass: 1, collider: None }).unwrap();
    send(&mut source, &mut replica, map);
    source.get_mut::<Body>(rock).unwrap().mass = 2;
    send(&mut source, &mut replica, map);
    let body = replica.get::<Body>(map.get(rock).unwrap()).unwrap();
    assert_eq!((body.mass, body.collider), (2, Some(7)));
}

#[test]
fn a_delta_that_switches_every_other_object_of_a_stopped_chain_is_linear() {
    let [short, long] = [300, 3_000].map(|length| {
        let ([mut source, mut replica], map) =
            ([(); 2].map(|()| ObjectManager::new()), &mut HandleMap::new());
        let mut chain = vec![source.create(()).unwrap()];
        while chain.len() < length {
            chain.push(source.create_child(chain[chain.len() - 1], ()).unwrap());
        }
        source.set_allowed(chain[0], false).unwrap();
        send(&mut source, &mut replica, map);
        chain.iter().step_by(2).for_each(|&it| source.set_allowed(it, false).unwrap());
        measure(|| send(&mut source, &mut replica, map)).1.allocated
    });
    assert!(long < 20 * short, "{short} bytes, and then {long}");
}

#[test]
fn a_replica_ends_a_destroyed_subtree_children_first() {
    let (mut source, mut replica) = (Objects::new(), Replica::default());
    let [tank, ..] = tank(&mut source);
    replica.receive(&bytes(source.delta::<Net>()));
    source.catch_up::<Net>();
    diary(&mut replica.0);
    source.destroy(tank);
    replica.receive(&bytes(source.delta::<Net>()));
    assert_eq!(diary(&mut replica.0), diary(&mut source));
}

#[test]
fn a_piece_whose_object_is_the_dangling_handle_is_refused() {
    let (mut objects, mut map) = (Objects::new(), HandleMap::new());
    let object = objects.create(()).unwrap();
    let mut piece = serde_json::to_value(objects.extract(&[object])).unwrap();
    piece["objects"]["handles"] =
        json!({ "slots": "16777215", "generations": "268435455", "managers": "4095" });
    let outcome = objects.apply(piece, &mut map);
    assert!(outcome.is_err() && map.get(Handle::DANGLING).is_none(), "{map:?}");
}

#[test]
fn a_type_that_has_become_transient_is_passed_over_as_in_a_save() {
    #[component(transient)]
    struct Tile;
    register_components! { struct Later { objects: 4, components: [Health, Tile] } }

    let mut old = Objects::new();
    let hero = old.create((Health(3), game::Tile(1))).unwrap();
    let mut objects = ObjectManager::<Later>::new();
    let piece = serde_json::to_string(&old.extract(&[hero])).unwrap();
    objects.apply(&mut serde_json::Deserializer::from_str(&piece), &mut HandleMap::new()).unwrap();
    assert_eq!(
        (objects.all::<Health>().to_vec(), objects.all::<Tile>().len()),
        (vec![Health(3)], 0)
    );
}
