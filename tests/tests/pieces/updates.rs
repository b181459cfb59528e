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

#[test]
fn a_value_that_changes_in_place_keeps_the_fields_that_serde_skips() {
    let ([mut source, mut replica], map) =
        ([(); 2].map(|()| ObjectManager::<Level>::new()), &mut HandleMap::new());
    let mut feed = Feed::new();
    let rock = source.create(Body { mass: 1, collider: None }).unwrap();
    apply(&mut replica, &feed.delta(&mut source), map).unwrap();
    source.get_mut::<Body>(rock).unwrap().mass = 2;
    apply(&mut replica, &feed.delta(&mut source), map).unwrap();
    let body = replica.get::<Body>(map.get(rock).unwrap()).unwrap();
    assert_eq!((body.mass, body.collider), (2, Some(7)));
}

#[test]
fn a_delta_that_switches_every_other_object_of_a_stopped_chain_is_linear() {
    let [short, long] = [300, 3_000].map(|length| {
        let ([mut source, mut replica], map) =
            ([(); 2].map(|()| ObjectManager::<Level>::new()), &mut HandleMap::new());
        let mut feed = Feed::new();
        let mut chain = vec![source.create(()).unwrap()];
        while chain.len() < length {
            chain.push(source.create_child(chain[chain.len() - 1], ()).unwrap());
        }
        source.set_allowed(chain[0], false).unwrap();
        apply(&mut replica, &feed.delta(&mut source), map).unwrap();
        chain.iter().step_by(2).for_each(|&it| source.set_allowed(it, false).unwrap());
        measure(|| apply(&mut replica, &feed.delta(&mut source), map).unwrap()).1.allocated
    });
    assert!(long < 20 * short, "{short} bytes, and then {long}");
}

#[test]
fn a_replica_ends_a_destroyed_subtree_children_first() {
    let (mut source, mut replica) = (Objects::new(), Replica::default());
    let mut feed = Feed::new();
    let [tank, ..] = tank(&mut source);
    replica.receive(&feed.delta(&mut source));
    diary(&mut replica.0);
    source.destroy(tank);
    replica.receive(&feed.delta(&mut source));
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

#[derive(Component, Serialize, Deserialize)]
struct Segment;

#[derive(Default)]
struct Moves(usize);

impl Behaviour<Snake> for Segment {
    fn moved(&mut self, cx: &mut Context<Snake>) {
        cx.resource_mut::<Moves>().0 += 1;
    }
}

struct Eye;

register_components! {
    struct Snake {
        objects: 1_000,
        components: [Segment],
        resources: [Moves],
        watchers: [Net => [Object, Segment], Eye => [Object]],
    }
}

type Step = fn(&mut ObjectManager<Snake>, &[Handle]);

/// A source of 1,000 roots, changed in two steps, and its replica. `Eye` has seen only the first.
fn snakes(steps: [Step; 2]) -> [ObjectManager<Snake>; 2] {
    let ([mut source, mut replica], map) =
        ([(); 2].map(|()| ObjectManager::new()), &mut HandleMap::new());
    let all = Vec::from_iter((0..1_000).map(|_| source.create(Segment).unwrap()));
    let mut feed = Feed::new();
    for step in steps {
        replica.catch_up::<Eye>();
        step(&mut source, &all);
        apply(&mut replica, &feed.delta(&mut source), map).unwrap();
    }
    [source, replica]
}

#[test]
fn each_segment_of_a_new_chain_hears_of_its_move_once() {
    let both = snakes([
        |_, _| (),
        |it, all| all.windows(2).for_each(|two| it.set_parent(two[1], two[0]).unwrap()),
    ]);
    assert_eq!(both.map(|it| it.resource::<Moves>().0), [999; 2]);
}

#[test]
fn switches_spread_from_the_top_so_what_runs_throughout_is_never_stopped() {
    let [_, mut replica] = snakes([
        |it, all| {
            all[2..].iter().for_each(|&child| it.set_parent(child, all[0]).unwrap());
            it.set_allowed(all[1], false).unwrap();
        },
        |it, all| {
            it.set_allowed(all[1], true).unwrap();
            it.set_parent(all[0], all[1]).unwrap();
        },
    ]);
    assert_eq!(replica.changes::<Eye, Object>().count(), 2);
}

#[test]
fn new_leaves_cost_the_same_at_any_depth() {
    let [shallow, deep] = [10, 2_000].map(|depth| {
        let ([mut source, mut replica], map) =
            ([(); 2].map(|()| ObjectManager::<Level>::new()), &mut HandleMap::new());
        let (root, mut feed) = (source.create(()).unwrap(), Feed::new());
        let last = (0..depth).fold(root, |last, _| source.create_child(last, ()).unwrap());
        let mut grow = || {
            let leaves = [(); 2].map(|()| source.create_child(last, ()).unwrap());
            measure(|| {
                (
                    apply(&mut replica, &feed.delta(&mut source), map).unwrap(),
                    source.extract(&leaves).check(),
                )
            })
            .1
            .allocated
        };
        // The least leaves out the steps in which a table grows.
        (0..4).map(|_| grow()).min().unwrap()
    });
    assert!(deep < 2 * shallow, "{shallow} bytes, and then {deep}");
}
