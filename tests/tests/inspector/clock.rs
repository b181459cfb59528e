//! Pausing and stepping.

use serde_json::json;

use crate::rig::Rig;

#[test]
fn a_paused_game_runs_one_frame_for_each_step_until_it_goes_on() {
    let mut rig = Rig::new();
    rig.ask(json!({ "ask": "pause", "paused": true }));
    assert!(rig.inspector.is_paused());
    let frames = rig.frames;

    rig.ask(json!({ "ask": "step" }));
    rig.ask(json!({ "ask": "step" }));
    let status = rig.ask(json!({ "ask": "status" }));
    assert_eq!(rig.frames, frames + 2);
    assert_eq!((&status["frame"], &status["paused"]), (&json!(frames + 2), &json!(true)));

    rig.ask(json!({ "ask": "pause", "paused": false }));
    assert!(rig.inspector.poll(&mut rig.objects));
}

#[test]
fn a_step_pauses_a_running_game() {
    let mut rig = Rig::new();
    rig.ask(json!({ "ask": "step" }));
    assert!(!rig.inspector.poll(&mut rig.objects));
}

#[test]
fn the_game_can_pause_itself_and_the_page_sees_it() {
    let mut rig = Rig::new();
    rig.inspector.set_paused(true);
    assert_eq!(rig.ask(json!({ "ask": "status" }))["paused"], true);
    assert_eq!(rig.frames, 0);
}
