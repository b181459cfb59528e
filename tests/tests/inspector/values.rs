//! Showing and editing the fields of components and resources.

use partwise::Name;
use partwise::prelude::*;
use serde_json::{Value, json};

use crate::game::{
    Awkward, Chain, Counted, Mood, Opaque, Position, SERIALIZED, Score, Speed, Tagged, Terrain,
    Texture, Untagged,
};
use crate::rig::{Rig, target};

/// A game with one awkward object.
fn awkward() -> (Rig, Handle) {
    let mut rig = Rig::new();
    let handle = rig.objects.create(Awkward::new()).unwrap();
    (rig, handle)
}

/// By `Debug`, as NaN differs from itself and -0 doesn't from 0.
#[track_caller]
fn assert_holds(rig: &Rig, handle: Handle, expected: &Awkward) {
    let actual = rig.objects.get::<Awkward>(handle).unwrap();
    assert_eq!(format!("{actual:?}"), format!("{expected:?}"));
}

/// How the object's first component is shown.
fn shown(rig: &mut Rig, handle: Handle) -> Value {
    rig.ask(json!({ "ask": "object", "handle": handle }))["components"][0]["value"].take()
}

fn source(rig: &mut Rig, handle: Handle, part: &str) -> Value {
    rig.ask(json!({ "ask": "source", "target": target(handle, part) }))
}

#[test]
fn every_number_reaches_the_page_as_exact_text() {
    let (mut rig, handle) = awkward();
    let value = shown(&mut rig, handle);
    for (path, kind, text) in [
        ("big", "u64", "18446744073709551615"),
        ("huge", "u128", "340282366920938463463374607431768211455"),
        ("tiny", "i128", "-170141183460469231731687303715884105728"),
        ("floats/0", "f32", "NaN"),
        ("floats/1", "f32", "0.1"),
        ("floats/2", "f64", "-inf"),
        ("floats/3", "f64", "-0.0"),
        ("cells/[-1,2]/Counting/1", "u8", "2"),
        ("counts/18446744073709551615", "u8", "1"),
    ] {
        let field = path.split('/').fold(&value["root"], |field, label| {
            &field["parts"].as_array().unwrap().iter().find(|part| part[0] == label).unwrap()[1]
        });
        assert_eq!([&field["kind"], &field["text"]], [kind, text]);
    }
}

#[test]
fn an_edit_changes_its_field_and_leaves_every_other_exactly_as_it_was() {
    let (mut rig, handle) = awkward();
    let mut expected = Awkward::new();
    let mut check = |path: &str, text, change: fn(&mut Awkward)| {
        rig.set(handle, &format!("Awkward/{path}"), text).json();
        change(&mut expected);
        assert_holds(&rig, handle, &expected);
    };
    check("flag", "true", |it| it.flag = true);
    check("letter", "語", |it| it.letter = '語');
    check("big", " 9007199254740993 ", |it| it.big = (1 << 53) + 1);
    check("huge", "18446744073709551616", |it| it.huge = 1 << 64);
    check("tiny", "170141183460469231731687303715884105727", |it| it.tiny = i128::MAX);
    check("floats/1", "inf", |it| it.floats.1 = f32::INFINITY);
    check("floats/2", "1e300", |it| it.floats.2 = 1e300);
    check("cells/[-1,2]/Counting/0", "7", |it| _ = it.cells.insert((-1, 2), Mood::Counting(7, 2)));
    check("counts/18446744073709551615", "9", |it| _ = it.counts.insert(u64::MAX, 9));
    check("tagged/radius", "3", |it| it.tagged = Tagged::Circle { radius: 3.0 });
    check("untagged", "4", |it| it.untagged = Untagged::Number(4));
    check("bytes/0", "120", |it| it.bytes = c"xb".into());
    check("text", " 12 ", |it| it.text = " 12 ".into());
}

#[test]
fn an_edit_keeps_what_the_game_wrote_to_other_fields_up_to_that_very_frame() {
    let mut rig = Rig::new();
    let handle = rig.objects.create(Position::default()).unwrap();
    shown(&mut rig, handle);
    let edit =
        json!({ "ask": "edit", "target": target(handle, "Position/x"), "input": { "text": "5" } });
    let mut frames = 0.0;
    rig.exchange_with(&rig.client.post_text(edit), |rig| {
        rig.objects.get_mut::<Position>(handle).unwrap().y += 1.0;
        frames += 1.0;
        rig.poll();
    });
    assert_eq!(rig.objects.get(handle), Some(&Position { x: 5.0, y: frames }));
}

#[test]
fn a_refused_edit_says_why_and_changes_nothing() {
    let (mut rig, handle) = awkward();
    let text = |text: &str| json!({ "text": text });
    let json = |text: &str| json!({ "json": text });
    for (path, input, reason) in [
        ("big", text("1.5"), "`1.5` is not a whole number"),
        ("big", text(""), "the entry is blank, and must be a whole number"),
        ("floats/1", text(" "), "the entry is blank, and must be a number"),
        ("letter", text(""), "the entry is blank, and must be a single character"),
        ("big", text("-1"), "expected u64"),
        ("big", text("18446744073709551616"), "expected u64"),
        ("bytes/0", text("256"), "expected u8"),
        ("bytes/0", text("0"), "nul byte"),
        ("floats/1", text("fast"), "`fast` is not a number"),
        ("floats/1", text("1e39"), "too large for an f32"),
        ("floats/1", json("1e39"), "too large for an f32"),
        ("huge", json("18446744073709551617"), "expected u128"),
        ("letter", text("ab"), "not a single character"),
        ("mood/Chasing/target", text("me"), "me"),
        ("mood/Counting/0", text("1"), "has changed"),
        ("counts/5", text("1"), "has changed"),
        ("friend", text("1"), "not a number, bool or text now"),
        ("mood", json("Calm"), "not JSON"),
        ("mood", json(r#""Clam""#), "expected one of `Calm`"),
        ("mood", json(r#""Saying""#), "`Saying` holds data"),
        ("mood", json(r#"{"Counting": [1, 2, 3]}"#), "invalid length 3"),
        ("mood", json(r#"{"Chasing": {"sped": 1}}"#), "unknown field `sped`"),
        ("mood", json(r#"{"Chasing": {"speed": 1}}"#), "missing field `target`"),
        ("cells", json("[1]"), "pairs"),
        ("text", text(&"x".repeat(100_000)), "too large"),
    ] {
        rig.edit(handle, &format!("Awkward/{path}"), input).assert_refused(422, reason);
        assert_holds(&rig, handle, &Awkward::new());
    }
}

#[test]
fn a_whole_component_comes_back_from_its_json_unchanged() {
    let (mut rig, handle) = awkward();
    let expected = Awkward { maybe: Some(Some(3)), friend: Some(handle), ..Awkward::new() };
    rig.objects.add(handle, expected.clone()).unwrap();
    let json = source(&mut rig, handle, "Awkward")["json"].take();

    rig.objects.add(handle, Awkward { flag: true, huge: 0, ..Awkward::new() }).unwrap();
    rig.edit(handle, "Awkward", json!({ "json": json })).json();
    assert_holds(&rig, handle, &expected);
}

#[test]
fn json_switches_a_variant_fills_an_option_and_grows_a_map() {
    let (mut rig, handle) = awkward();
    let variants = source(&mut rig, handle, "Awkward/mood")["variants"].take();
    assert_eq!(variants, json!(["Calm", "Bored", "Chasing", "Counting", "Saying"]));
    for (path, json) in [
        ("mood", json!("Bored")),
        ("friend", json!(handle)),
        ("maybe", json!(null)),
        ("counts", json!({ "5": 6 })),
        ("cells", json!([[[0, 0], { "Saying": "hi" }]])),
    ] {
        rig.edit(handle, &format!("Awkward/{path}"), json!({ "json": json.to_string() })).json();
    }
    let expected = Awkward {
        mood: Mood::Bored,
        friend: Some(handle),
        maybe: None,
        counts: [(5, 6)].into(),
        cells: [((0, 0), Mood::Saying("hi".into()))].into(),
        ..Awkward::new()
    };
    assert_holds(&rig, handle, &expected);
}

#[test]
fn a_component_that_is_a_single_value_is_edited_even_in_a_full_pool() {
    let mut rig = Rig::new();
    let create = |name| rig.objects.create((Name::new(name), Position::default(), Speed(1)));
    let [handle, _] = ["a", "b"].map(create).map(Result::unwrap);
    rig.set(handle, "Speed", "9").json();
    rig.set(handle, "Name", "hero").json();
    assert_eq!(rig.objects.get(handle), Some(&Speed(9)));
    assert_eq!(rig.objects.find_named("hero"), Some(handle));
}

#[test]
fn a_type_is_shown_as_well_as_its_traits_allow() {
    let mut rig = Rig::new();
    let terrain = rig.objects.create(Terrain(vec![Counted])).unwrap();
    let texture = rig.objects.create(Texture(7)).unwrap();
    let opaque = rig.objects.create(Opaque).unwrap();

    assert_eq!(shown(&mut rig, terrain)["editable"], false);
    rig.set(terrain, "Terrain/0", "1").assert_refused(422, "doesn't implement `Deserialize`");
    assert_eq!(shown(&mut rig, texture)["text"], "Texture(\n    7,\n)");
    rig.set(texture, "Texture", "1").assert_refused(422, "doesn't implement `Serialize`");
    let why = "it doesn't implement `Serialize`";
    assert_eq!(shown(&mut rig, opaque), json!({ "as": "debug", "text": null, "why": why }));
}

#[test]
fn only_the_start_of_a_huge_value_is_looked_at() {
    let mut rig = Rig::new();
    let handle = rig.objects.create(Terrain(vec![Counted; 1_000_000])).unwrap();
    let value = shown(&mut rig, handle);
    assert_eq!(value["why"], "it holds more than 5000 values");
    assert!(SERIALIZED.get() <= 5_000);
    let text = value["text"].as_str().unwrap();
    assert!(text.starts_with("Terrain(") && text.ends_with('…') && text.len() < 17_000);
}

#[test]
fn a_value_nested_without_end_overflows_no_stack() {
    let mut rig = Rig::new();
    let chain = (0..100_000).fold(Chain(None), |rest, _| Chain(Some(Box::new(rest))));
    let handle = rig.objects.create(chain).unwrap();
    assert_eq!(shown(&mut rig, handle)["why"], "it is nested more than 48 deep");
    rig.edit(handle, "Chain", json!({ "json": "null" })).assert_refused(422, "can't be edited");

    // Its own `Drop` would recurse.
    let mut chain = rig.objects.remove::<Chain>(handle).unwrap();
    while let Some(rest) = chain.0 {
        chain = *rest;
    }
}

#[test]
fn resources_are_shown_and_edited_like_components() {
    let mut rig = Rig::new();
    rig.objects.resource_mut::<Score>().lives = 3;
    let edit = |name| {
        let target = json!({ "name": name, "path": ["points"] });
        json!({ "ask": "edit", "target": target, "input": { "text": "40" } })
    };
    rig.ask(edit("Score"));
    rig.request(edit("Scor")).assert_refused(422, "no resource named `Scor`");
    let score = rig.objects.resource::<Score>();
    assert_eq!((score.points, score.lives), (40, 3));

    let resources = rig.ask(json!({ "ask": "resources" }));
    assert_eq!(resources[0]["value"]["text"], "Log(\n    [],\n)");
    assert_eq!(resources[1]["bytes"], size_of::<Score>());
    assert_eq!(resources[1]["value"]["root"]["parts"][0][1]["text"], "40");
}
