//! The rows of the tree, folded, searched and at full size.

use std::collections::{HashMap, HashSet};
use std::thread;
use std::time::Duration;

use partwise::Name;
use partwise::prelude::*;
use serde_json::{Value, json};

use crate::game::{Game, Lamp, Position, Speed};
use crate::rig::Rig;

/// A request for the top of the open tree, but for these settings.
fn window(settings: Value) -> Value {
    let mut request = json!({
        "ask": "rows", "search": "", "first": 0, "count": 50, "reveal": null,
        "folding": { "open_up_to": Game::OBJECTS, "chosen": {} },
    });
    request.as_object_mut().unwrap().extend(settings.as_object().unwrap().clone());
    request
}

fn column<'a>(answer: &'a Value, key: &str) -> Vec<&'a Value> {
    answer["rows"].as_array().unwrap().iter().map(|row| &row[key]).collect()
}

/// The names, each after a dot for each ancestor.
fn outline(rig: &mut Rig, settings: Value) -> String {
    let answer = rig.ask(window(settings));
    let rows = column(&answer, "depth").into_iter().zip(column(&answer, "name"));
    let line = |(depth, name): (&Value, &Value)| {
        ".".repeat(depth.as_u64().unwrap() as usize) + name.as_str().unwrap()
    };
    rows.map(line).collect::<Vec<_>>().join(" ")
}

/// A ship whose children were added against the order of their slots, and a rock.
fn fleet(rig: &mut Rig) -> [Handle; 5] {
    let names = ["Ship", "Gun", "Éclair", "Bolt", "Rock"];
    let handles = names.map(|name| rig.objects.create(Name::new(name)).unwrap());
    let [ship, gun, eclair, bolt, _] = handles;
    for (child, parent) in [(eclair, ship), (gun, ship), (bolt, gun)] {
        rig.objects.set_parent(child, parent).unwrap();
    }
    handles
}

#[test]
fn rows_come_depth_first_with_children_in_the_order_added() {
    let mut rig = Rig::new();
    assert_eq!(outline(&mut rig, json!({})), "");
    let [_, gun, ..] = fleet(&mut rig);
    rig.objects.set_allowed(gun, false).unwrap();

    assert_eq!(outline(&mut rig, json!({})), "Ship .Éclair .Gun ..Bolt Rock");
    assert_eq!(outline(&mut rig, json!({ "first": 2, "count": 2 })), ".Gun ..Bolt");
    assert_eq!(outline(&mut rig, json!({ "first": u64::MAX, "count": 1 })), "Rock");
    let answer = rig.ask(window(json!({})));
    assert_eq!(column(&answer, "running"), [true, true, false, false, true]);
    assert_eq!(column(&answer, "children"), [2, 0, 1, 0, 0]);
    rig.request(window(json!({ "count": 501 }))).assert_refused(400, "at most 500 rows");
}

#[test]
fn folded_objects_hide_their_descendants_until_one_is_revealed() {
    let mut rig = Rig::new();
    let [ship, gun, _, bolt, _] = fleet(&mut rig);
    for (open_up_to, chosen, shown) in [
        (2, vec![(gun, false)], "Ship .Éclair .Gun Rock"),
        (0, vec![], "Ship Rock"),
        (1, vec![], "Ship Rock"),
        (0, vec![(ship, true)], "Ship .Éclair .Gun Rock"),
    ] {
        let folding =
            json!({ "open_up_to": open_up_to, "chosen": HashMap::<_, _>::from_iter(chosen) });
        assert_eq!(outline(&mut rig, json!({ "folding": folding })), shown);
        let answer = rig.ask(window(json!({ "folding": folding, "reveal": bolt })));
        assert_eq!(answer["revealed"], 3);
        let unfolded = outline(&mut rig, json!({ "folding": answer["folding"] }));
        assert_eq!(unfolded, "Ship .Éclair .Gun ..Bolt Rock");
    }
}

#[test]
fn a_search_finds_names_components_and_handles_in_any_letter_case() {
    let mut rig = Rig::new();
    let [_, gun, _, bolt, rock] = fleet(&mut rig);
    rig.objects.add(bolt, Position::default()).unwrap();
    rig.objects.add(gun, Lamp(0)).unwrap();
    rig.objects.create(Name::new("lamp post")).unwrap();
    for (search, found) in [
        (" éCL ", "Éclair"),
        ("posit", "Bolt"),
        ("LAMP", "Gun lamp post"),
        ("has:Lamp", "Gun"),
        ("has:Lam", ""),
        (&rock.to_string(), "Rock"),
    ] {
        assert_eq!(outline(&mut rig, json!({ "search": search })), found, "{search}");
    }
}

#[test]
fn a_row_names_its_rarest_component_first() {
    let mut rig = Rig::new();
    rig.objects.create((Name::new("cart"), Position::default(), Speed(1))).unwrap();
    let answer = rig.ask(window(json!({})));
    assert_eq!(answer["rows"][0]["components"], json!(["Speed", "Position", "Name"]));
}

#[test]
fn a_long_name_is_cut_between_characters() {
    let mut rig = Rig::new();
    rig.objects.create(Name::new("語".repeat(100_000))).unwrap();
    assert_eq!(outline(&mut rig, json!({ "search": "語" })), "語".repeat(85) + "…");
}

#[test]
fn the_end_of_a_full_managers_widest_tree_is_reached_a_slice_in_each_poll() {
    let mut rig = Rig::new();
    let root = rig.objects.create(()).unwrap();
    let children = (1..Game::OBJECTS).map(|_| rig.objects.create_child(root, ()).unwrap());
    let last = children.last().unwrap();
    let answer = rig.ask(window(json!({ "first": Game::OBJECTS, "count": 3 })));
    assert_eq!(answer["total"], Game::OBJECTS);
    assert_eq!(column(&answer, "index"), [99_997, 99_998, 99_999]);
    assert_eq!(answer["rows"][2]["handle"], json!(last));

    // A search that finds nothing has no rows to fetch, so all its polls but two are the scan's.
    let mut polls = 0;
    let search = rig.client.post_text(window(json!({ "search": "nothing" })));
    rig.exchange_with(&search, |rig| {
        thread::sleep(Duration::from_millis(50));
        rig.poll();
        polls += 1;
    });
    assert!(polls >= 2 + Game::OBJECTS / 16_384, "{polls}");
}

#[test]
fn the_bottom_of_a_full_managers_deepest_tree_is_revealed_in_a_small_answer() {
    let mut rig = Rig::new();
    let root = rig.objects.create(()).unwrap();
    let deepen = |parent, _| rig.objects.create_child(parent, ()).unwrap();
    let leaf = (1..Game::OBJECTS).fold(root, deepen);

    let closed = json!({ "open_up_to": 0, "chosen": {} });
    let reply = rig.request(window(json!({ "folding": closed, "reveal": leaf, "count": 2 })));
    assert_eq!(column(&reply.json(), "depth"), [99_998, 99_999]);
    assert!(reply.body.len() < 1_000);
}

#[test]
fn no_row_is_lost_or_repeated_while_the_game_keeps_rebuilding_its_tree() {
    let mut rig = Rig::new();
    let root = rig.objects.create(()).unwrap();
    let mut children: Vec<_> =
        (0..50_000).map(|_| rig.objects.create_child(root, ()).unwrap()).collect();
    let mut turn = 0;
    let reply = rig.exchange_with(&rig.client.post_text(window(json!({}))), |rig| {
        for _ in 0..20 {
            turn = (turn + 7_919) % children.len();
            rig.objects.destroy(children[turn]);
            children[turn] = rig.objects.create_child(root, ()).unwrap();
        }
        rig.poll();
    });
    let answer = reply.json();
    let handles = column(&answer, "handle").into_iter().map(Value::to_string);
    let distinct: HashSet<_> = handles.collect();
    assert_eq!(distinct.len(), column(&answer, "handle").len());
    assert_eq!(answer["total"], 50_001);
}

#[test]
fn an_object_without_a_name_goes_by_the_component_that_its_row_does() {
    let mut rig = Rig::new();
    let handle = rig.objects.create((Position::default(), Speed(1))).unwrap();
    let object = rig.ask(json!({ "ask": "object", "handle": handle }));
    assert_eq!(json!([object["name"], object["rarest"]]), json!([null, "Speed"]));
}

#[test]
fn what_destroying_would_take_is_counted_at_every_depth() {
    let mut rig = Rig::new();
    let [ship, gun, _, _, rock] = fleet(&mut rig);
    let doomed = |handle| json!({ "ask": "doomed", "handle": handle });
    for (handle, count) in [(ship, 3), (gun, 1), (rock, 0)] {
        assert_eq!(rig.ask(doomed(handle))["descendants"], count);
    }
    assert_eq!(rig.objects.len(), 5);
    rig.objects.destroy(rock);
    rig.request(doomed(rock)).assert_refused(410, "is gone");
}
