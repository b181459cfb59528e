//! Editing in place, editing beside a game that goes on, and choosing a variant.

use std::collections::BTreeMap;
use std::net::Ipv4Addr;
use std::num::NonZeroU8;

use partwise::prelude::*;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::game::{Awkward, Lamp, Log, Mood};
use crate::rig::{Reply, Rig, ask_of, target};

#[component]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Guard {
    health: u8,
    route: Vec<u8>,
    bag: BTreeMap<String, u8>,
    order: Order,
    post: Post,
    #[serde(skip)]
    collider: u32,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Post {
    x: u8,
    #[serde(skip)]
    cell: u32,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
enum Order {
    #[default]
    Rest,
    Walk {
        from: u8,
        to: u8,
    },
    Wait(Option<u8>),
    Escort {
        whom: Handle,
        at: (f32, [i8; 2]),
        post: Post,
        mood: Mood,
        crew: NonZeroU8,
        mark: char,
        loud: bool,
        words: Vec<String>,
        #[serde(default)]
        pay: u8,
    },
    Call {
        tries: u8,
        host: Ipv4Addr,
    },
    Loop(Endless),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
enum Endless {
    More(Box<Endless>),
    End,
}

#[component(link)]
#[derive(Serialize, Deserialize)]
struct Follows(Handle);

register_components! { struct Keep { objects: 10, components: [Guard, Follows] } }

fn guard() -> Guard {
    Guard {
        health: 9,
        route: vec![1, 2, 3],
        bag: [("key".into(), 1), ("rope".into(), 2)].into(),
        order: Order::Walk { from: 1, to: 2 },
        post: Post { x: 4, cell: 5 },
        collider: 7,
    }
}

fn edit(handle: Handle, part: &str, input: Value) -> Value {
    json!({ "ask": "edit", "target": target(handle, part), "input": input })
}

/// Opens a guard's JSON, lets the game and the user each make a change, and applies the user's.
fn race(game: fn(&mut Guard), user: fn(&mut Guard)) -> (Reply, Guard) {
    let (mut played, mut typed) = (guard(), guard());
    game(&mut played);
    user(&mut typed);
    let mut objects = ObjectManager::<Keep>::new();
    let handle = objects.create(played).unwrap();
    let mut request = edit(handle, "Guard", json!({ "json": json!(typed).to_string() }));
    request["since"] = json!(guard()).to_string().into();
    (ask_of(&mut objects, request), objects.get::<Guard>(handle).unwrap().clone())
}

fn choose(variant: &str) -> Reply {
    let mut objects = ObjectManager::<Keep>::new();
    let handle = objects.create(guard()).unwrap();
    let target = target(handle, "Guard/order");
    let reply =
        ask_of(&mut objects, json!({ "ask": "source", "target": target, "variant": variant }));
    assert_eq!(objects.get(handle), Some(&guard()));
    reply
}

fn offered(variant: &str) -> Value {
    serde_json::from_str(choose(variant).json()["json"].as_str().unwrap()).unwrap()
}

#[test]
fn an_edit_in_place_runs_no_hooks() {
    let mut rig = Rig::new();
    let lamp = rig.objects.create(Lamp(1)).unwrap();
    rig.ask(edit(lamp, "Lamp", json!({ "text": "2" })));
    assert_eq!(rig.objects.get::<Lamp>(lamp).unwrap().0, 2);
    assert_eq!(rig.objects.resource::<Log>().0, ["assemble", "resume"]);
}

#[test]
fn an_edit_in_place_keeps_what_serde_skips() {
    let mut objects = ObjectManager::<Keep>::new();
    let handle = objects.create(guard()).unwrap();
    ask_of(&mut objects, edit(handle, "Guard/health", json!({ "text": "1" }))).json();
    ask_of(&mut objects, edit(handle, "Guard/route", json!({ "json": "[]" }))).json();
    assert_eq!(objects.get(handle), Some(&Guard { health: 1, route: vec![], ..guard() }));
}

#[test]
fn a_link_follows_an_edit_in_place_unless_its_target_is_dead() {
    let mut objects = ObjectManager::<Keep>::new();
    let [first, second, dead] = [(); 3].map(|()| objects.create(()).unwrap());
    let follower = objects.create(Follows(first)).unwrap();
    objects.destroy(dead);
    let aim = |at: Handle| edit(follower, "Follows", json!({ "text": at.to_string() }));
    ask_of(&mut objects, aim(second)).json();
    assert_eq!(ask_of(&mut objects, aim(dead)).status, 422);
    let object = ask_of(&mut objects, json!({ "ask": "object", "handle": second })).json();
    assert_eq!(object["linked_from"][0]["sources"][0]["handle"], json!(follower));
}

#[test]
fn a_json_edit_changes_only_what_the_user_did() {
    type Change = fn(&mut Guard);
    let changes: [(Change, Change); 11] = [
        (|it| it.health = 1, |_| {}),
        (|it| it.health = 1, |it| it.route[0] = 8),
        (|it| it.health = 1, |it| it.health = 2),
        (|it| it.route[2] = 9, |it| it.route[0] = 8),
        (|it| it.route[2] = 9, |it| _ = it.route.remove(1)),
        (|it| it.route[0] = 9, |it| it.route.insert(2, 8)),
        (|it| it.route.clear(), |it| it.route.push(8)),
        (|it| _ = it.bag.insert("gem".into(), 3), |it| _ = it.bag.remove("key")),
        (|it| _ = it.bag.remove("key"), |it| _ = it.bag.insert("rope".into(), 5)),
        (|it| it.order = Order::Rest, |it| it.order = Order::Wait(Some(1))),
        (|it| it.order = Order::Rest, |it| it.health = 2),
    ];
    for (case, (game, user)) in changes.into_iter().enumerate() {
        let mut expected = guard();
        game(&mut expected);
        user(&mut expected);
        let (reply, actual) = race(game, user);
        assert_eq!((reply.status, actual), (200, expected), "case {case}: {}", reply.body);
    }
    let (_, both) = race(
        |it| it.order = Order::Walk { from: 5, to: 2 },
        |it| it.order = Order::Walk { from: 1, to: 6 },
    );
    assert_eq!(both.order, Order::Walk { from: 5, to: 6 });
}

#[test]
fn a_json_edit_inside_what_the_game_has_taken_away_is_refused() {
    type Change = fn(&mut Guard);
    let walk_on: Change = |it| it.order = Order::Walk { from: 1, to: 6 };
    let changes: [(Change, Change, &str); 4] = [
        (|it| _ = it.route.remove(0), |it| it.route[1] = 8, "another length"),
        (|it| it.bag.clear(), |it| _ = it.bag.insert("key".into(), 5), "no `key` now"),
        (|it| it.order = Order::Rest, walk_on, "another shape"),
        (|it| it.order = Order::Wait(None), walk_on, "no `Walk` now"),
    ];
    for (game, user, reason) in changes {
        let mut expected = guard();
        game(&mut expected);
        let (reply, actual) = race(game, user);
        reply.assert_refused(422, reason);
        assert_eq!(actual, expected);
    }
}

#[test]
fn a_json_edit_leaves_awkward_values_as_the_game_has_them() {
    let mut rig = Rig::new();
    let handle = rig.objects.create(Awkward::new()).unwrap();
    let since =
        rig.ask(json!({ "ask": "source", "target": target(handle, "Awkward") }))["json"].take();
    let mut expected =
        Awkward { huge: 1, floats: (1.0, 2.0, 3.0, 4.0), maybe: None, ..Awkward::new() };
    expected.cells.insert((5, 6), Mood::Bored);
    rig.objects.add(handle, expected.clone()).unwrap();

    let typed = since.as_str().unwrap().replace("\"Calm\"", "\"Bored\"").replace("-0.0", "0.0");
    let mut request = edit(handle, "Awkward", json!({ "json": typed }));
    request["since"] = since;
    rig.ask(request);
    expected.cells.insert((3, 4), Mood::Bored);
    expected.floats.3 = 0.0;
    let actual = rig.objects.get::<Awkward>(handle).unwrap();
    assert_eq!(format!("{actual:?}"), format!("{expected:?}"));
}

#[test]
fn a_variant_is_offered_with_its_fields() {
    assert_eq!(offered("Rest"), json!("Rest"));
    assert_eq!(offered("Walk"), json!({ "Walk": { "from": 1, "to": 2 } }));
    assert_eq!(offered("Wait"), json!({ "Wait": null }));
    let fields = json!({
        "whom": "dangling", "at": [0.0, [0, 0]], "post": { "x": 0 }, "mood": "Calm", "crew": 1,
        "mark": "a", "loud": false, "words": [], "pay": 0,
    });
    assert_eq!(offered("Escort"), json!({ "Escort": fields }));
    choose("Flee").assert_refused(422, "no variant `Flee`");
}

#[test]
fn a_variant_that_takes_no_guess_is_offered_as_far_as_it_is_known() {
    assert_eq!(offered("Call"), json!({ "Call": { "tries": 0, "host": null } }));
    assert!(offered("Loop")["Loop"]["More"]["More"].is_object());
}
