//! Switching, adding, removing and destroying, and what the pools show of it.

use std::panic::{AssertUnwindSafe, catch_unwind};

use partwise::prelude::*;
use serde_json::{Value, json};

use crate::game::{Game, Lamp, Log, Position, Speed};
use crate::rig::{Rig, target};

fn on(ask: &str, handle: Handle, component: &str) -> Value {
    json!({ "ask": ask, "handle": handle, "component": component })
}

fn allow(handle: Handle, component: Option<&str>, allowed: bool) -> Value {
    json!({ "ask": "allow", "handle": handle, "component": component, "allowed": allowed })
}

fn edit_lamp(handle: Handle, text: &str) -> Value {
    json!({ "ask": "edit", "target": target(handle, "Lamp"), "input": { "text": text } })
}

#[test]
fn every_change_runs_the_hooks_that_the_managers_own_method_would() {
    let mut rig = Rig::new();
    let parent = rig.objects.create(()).unwrap();
    let lamp = rig.objects.create_child(parent, ()).unwrap();
    for (request, hooks) in [
        (on("add", lamp, "Lamp"), "assemble resume"),
        (allow(lamp, Some("Lamp"), false), "suspend"),
        (allow(lamp, Some("Lamp"), true), "resume"),
        (allow(parent, None, false), "suspend"),
        (allow(parent, None, true), "resume"),
        (edit_lamp(lamp, "2"), ""),
        (on("remove", lamp, "Lamp"), "suspend disassemble"),
        (on("add", lamp, "Lamp"), "assemble resume"),
        (json!({ "ask": "destroy", "handle": parent }), "suspend disassemble"),
    ] {
        rig.ask(request.clone());
        let log = std::mem::take(&mut rig.objects.resource_mut::<Log>().0);
        assert_eq!(log.join(" "), hooks, "{request}");
    }
    assert!(rig.objects.is_empty());
}

#[test]
fn an_object_tells_its_own_switch_from_its_ancestors() {
    let mut rig = Rig::new();
    let parent = rig.objects.create(()).unwrap();
    let child = rig.objects.create_child(parent, (Position::default(), Speed(1))).unwrap();
    rig.objects.set_allowed(parent, false).unwrap();
    rig.objects.set_component_allowed::<Speed>(child, false).unwrap();

    let object = rig.ask(json!({ "ask": "object", "handle": child }));
    let switch = |of: &Value| json!([of["allowed"], of["running"]]);
    assert_eq!(object["parent"], json!(parent));
    assert_eq!(switch(&object), json!([true, false]));
    assert_eq!(switch(&object["components"][0]), json!([true, false]));
    assert_eq!(switch(&object["components"][1]), json!([false, false]));
}

#[test]
fn a_change_that_cannot_be_made_says_why_and_changes_nothing() {
    let mut rig = Rig::new();
    let placed = Position { x: 1.0, y: 2.0 };
    let [moving, _] = [1, 2].map(|speed| rig.objects.create((placed, Speed(speed))).unwrap());
    let still = rig.objects.create(placed).unwrap();
    let before = format!("{:?}", rig.objects);
    for (request, reason) in [
        (on("add", still, "Position"), "already has a `Position`"),
        (on("add", still, "Speed"), "pool of `Speed` is full"),
        (on("add", still, "Texture"), "doesn't implement `Default`"),
        (on("add", still, "Wings"), "no component named `Wings`"),
        (on("remove", moving, "Position"), "required by `Speed`"),
        (on("remove", still, "Speed"), "has no `Speed`"),
        (allow(still, Some("Speed"), false), "has no `Speed`"),
        (edit_lamp(still, "1"), "has no `Lamp`"),
    ] {
        rig.request(request).assert_refused(422, reason);
    }
    assert_eq!(format!("{:?}", rig.objects), before);
}

#[test]
fn a_stale_or_foreign_handle_never_reaches_the_object_in_its_slot() {
    let mut rig = Rig::new();
    let stale = rig.objects.create(()).unwrap();
    rig.objects.destroy(stale);
    let heir = rig.objects.create(Lamp(1)).unwrap();
    assert_eq!(heir.index(), stale.index());
    let foreign = ObjectManager::<Game>::new().create(()).unwrap();
    let before = format!("{:?}", rig.objects);

    for handle in [stale, foreign, Handle::DANGLING] {
        for request in [
            json!({ "ask": "object", "handle": handle }),
            json!({ "ask": "destroy", "handle": handle }),
            json!({ "ask": "source", "target": target(handle, "Lamp") }),
            on("add", handle, "Position"),
            on("remove", handle, "Lamp"),
            allow(handle, None, false),
            edit_lamp(handle, "2"),
        ] {
            rig.request(request).assert_refused(410, "is gone");
        }
    }
    assert_eq!(format!("{:?}", rig.objects), before);
    assert_eq!(rig.objects.resource::<Log>().0, ["assemble", "resume"]);
}

#[test]
fn a_hook_that_panics_reaches_the_game_and_the_inspector_goes_on() {
    let mut rig = Rig::new();
    let lamp = rig.objects.create(Lamp(1)).unwrap();
    rig.ask(edit_lamp(lamp, "13"));
    let mut panics = 0;
    let reply = rig.exchange_with(&rig.client.post_text(on("restart", lamp, "Lamp")), |rig| {
        panics += usize::from(catch_unwind(AssertUnwindSafe(|| rig.poll())).is_err());
    });
    reply.assert_refused(500, "panicked");
    assert_eq!(panics, 1);
    rig.ask(edit_lamp(lamp, "14"));
    assert_eq!(rig.objects.get::<Lamp>(lamp).unwrap().0, 14);
}

#[test]
fn pools_show_their_use_peak_capacity_and_memory() {
    let mut rig = Rig::new();
    let handles = [(); 3].map(|()| rig.objects.create(Position::default()).unwrap());
    rig.objects.destroy(handles[0]);

    let status = rig.ask(json!({ "ask": "status" }));
    assert_eq!(
        status["objects"],
        json!({ "name": "Game", "len": 2, "peak": 3, "capacity": 100_000, "bytes": Game::MEMORY })
    );
    let pools = status["pools"].as_array().unwrap();
    let bytes = |pool: &Value| pool["bytes"].as_u64().unwrap() as usize;
    let figures = ["name", "len", "peak", "capacity", "has_default"].map(|key| &pools[1][key]);
    assert_eq!(json!(figures), json!(["Position", 2, 3, 100, true]));
    assert!(bytes(&pools[1]) >= 100 * size_of::<Position>());
    assert!(pools.iter().map(bytes).sum::<usize>() < Game::MEMORY);
    assert_eq!(pools.len(), Game::FACTORIES.len());
    assert_eq!(pools.last().unwrap()["has_default"], false);
}

#[test]
fn a_restart_runs_the_hooks_that_are_due_and_keeps_the_value_and_its_switch() {
    let mut rig = Rig::new();
    let lamp = rig.objects.create((Lamp(7), Position::default())).unwrap();
    rig.objects.resource_mut::<Log>().0.clear();
    for (request, hooks) in [
        (on("restart", lamp, "Lamp"), "suspend disassemble assemble resume"),
        (allow(lamp, Some("Lamp"), false), "suspend"),
        (on("restart", lamp, "Lamp"), "disassemble"),
        (allow(lamp, Some("Lamp"), true), "assemble resume"),
    ] {
        rig.ask(request.clone());
        let log = std::mem::take(&mut rig.objects.resource_mut::<Log>().0);
        assert_eq!(log.join(" "), hooks, "{request}");
    }
    assert_eq!(rig.objects.get::<Lamp>(lamp).unwrap().0, 7);
    rig.request(on("restart", lamp, "Position")).assert_refused(422, "`Position` has no hooks");
    rig.request(on("restart", lamp, "Speed")).assert_refused(422, "has no `Speed`");
}
