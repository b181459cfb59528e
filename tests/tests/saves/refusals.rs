//! Files that contradict themselves, or aren't saves that this version reads.

use serde_json::{Value, json};

use crate::formats::{Format, assert_refused};
use crate::game::*;
use crate::round_trips::reversed;

/// Loads the scene with one part of its JSON replaced.
fn load_with(pointer: &str, part: Value) -> Result<Objects, String> {
    let mut save = serde_json::to_value(scene()).unwrap();
    *save.pointer_mut(pointer).unwrap() = part;
    Format::Json.carry(&save)
}

/// Each row is a pointer into the save, what to put there, and what the error then says.
#[track_caller]
fn assert_each_refused(rows: &[(&str, &str, &str)]) {
    for &(pointer, part, cause) in rows {
        assert_refused(load_with(pointer, json!(part)), cause);
    }
}

#[test]
fn impossible_slots_are_refused() {
    assert_each_refused(&[
        ("/objects/free", "9 8 8", "slot 8 is vacant twice"),
        ("/objects/free", "9 0", "slot 0 is vacant twice"),
        ("/objects/free", "12", "slot 12 is vacant, but has no generation"),
        ("/objects/free", "7*99", "it has 12 slots, of which 100 are vacant"),
        ("/objects/spent", "1", "slot 1 can't have generation 1"),
        ("/objects/generations", "268435455 0 1*10", "slot 1 can't have generation 0"),
        ("/objects/generations", "268435455 268435456 1*10", "can't have generation 268435456"),
    ]);
    assert_refused(load_with("/manager", json!(4096)), "no manager has the id 4096");
}

#[test]
fn impossible_trees_are_refused() {
    assert_each_refused(&[
        ("/objects/children", "4 3 6", "the tree has 3 children, but 4 parents"),
        ("/objects/children", "4 3 4 11", "object 4v1 is a child twice"),
        ("/objects/children", "4 3 6 7", "slot 7 is in the tree, but has no object"),
        ("/objects/parents", "2 2 2 900", "slot 900 is in the tree, but has no object"),
        ("/objects/parents", "4 2 2 6", "the tree has a cycle"),
        ("/objects/parents", "6 6 11 6", "the tree has a cycle"),
        ("/objects/disallowed", "6 6", "slot 6 is disallowed twice"),
        ("/objects/disallowed", "7", "or has no object"),
    ]);
}

#[test]
fn impossible_owners_are_refused() {
    assert_each_refused(&[
        ("/pools/Velocity/owners", "4", "owners of `Velocity` number 1, but its values 2"),
        ("/pools/Velocity/owners", "4-2", "owners of `Velocity` number 3, but its values 2"),
        ("/pools/Velocity/owners", "4 4", "object 4v1 has `Velocity` twice"),
        ("/pools/Velocity/owners", "4 7", "slot 7 owns `Velocity`, but has no object"),
        ("/pools/Crown/owners", "999999", "slot 999999 owns `Crown`, but has no object"),
        ("/pools/Velocity/owners", "4 11", "`Velocity` requires `Position`"),
    ]);
}

#[test]
fn impossible_flags_and_steps_are_refused() {
    assert_each_refused(&[
        ("/pools/Velocity/disallowed", "1", "slot 1 has flags for `Velocity`"),
        ("/pools/Velocity/disallowed", "4 4", "the `Velocity` of slot 4 is flagged twice"),
        ("/pools/Actor/lifecycle/suspended", "11", "the `Actor` of slot 11 is flagged twice"),
        (
            "/pools/Actor/lifecycle/disassembled",
            "500",
            "slot 500 has flags for `Actor`, but doesn't own one",
        ),
    ]);
    assert_refused(load_with("/step", json!(-1.0)), "a time step can't be -1");
}

#[test]
fn a_malformed_run_is_quoted() {
    for run in ["x", "1-", "-1", "1*0", "1-2-3", "0-4294967295", "1073741824", "1.5"] {
        let cause = format!("invalid value: string \"{run}\", expected numbers and runs");
        assert_refused(load_with("/objects/free", json!(format!("9 {run}"))), &cause);
    }
}

#[test]
fn a_value_that_does_not_parse_is_blamed_on_its_type() {
    let cause = "the saved component `Position` can't be read: missing field `y` at line 1 column";
    assert_refused(load_with("/pools/Position/values/1", json!({ "x": 1 })), cause);
    assert_refused(load_with("/resources/Log", json!(3)), "the saved resource `Log` can't be read");
}

#[test]
fn a_cut_off_postcard_save_keeps_postcards_error_or_names_the_type_through_load() {
    let whole = Format::Postcard.save(&scene());
    let in_the_log = whole.windows(7).rposition(|bytes| bytes == b"Suspend").unwrap();
    let cut = &whole[..in_the_log];
    let error = postcard::from_bytes::<Objects>(cut).unwrap_err();
    assert_eq!(error, postcard::Error::DeserializeUnexpectedEnd);
    let cause = format!("the saved resource `Log` can't be read: {error}");
    assert_refused(Format::Postcard.load::<Game>(cut), &cause);
}

#[test]
fn repeated_missing_and_unknown_keys_are_refused() {
    let whole = String::from_utf8(Format::Json.save(&scene())).unwrap();
    for (old, new, cause) in [
        (r#""manager":7"#, r#""manager":7,"manager":7"#, "duplicate field `manager`"),
        (r#""values":[null]"#, r#""values":[null],"values":[]"#, "duplicate field `values`"),
        (r#""resources":{"#, r#""resources":{"Log":[],"#, "has the resource `Log` twice"),
        (r#""format":3,"#, "", "missing field `format`"),
        (r#","values":[null]"#, "", "missing field `values`"),
        (r#""spent""#, r#""spend""#, "unknown field `spend`"),
    ] {
        assert_refused(Format::Json.load::<Game>(whole.replace(old, new).as_bytes()), cause);
    }
}

#[test]
fn a_newer_version_is_reported_whatever_follows_it() {
    let cause = "the save's format is version 4, which is newer than version 3";
    let newer = json!({ "format": 4, "objects": 5, "pools": [], "zones": {}, "areas": [1] });
    assert_refused(Format::Json.carry::<Game>(&newer), cause);
    assert_refused(Format::Json.load::<Game>(br#"{"format":4,!"#), cause);
    assert_refused(Format::Ron.load::<Game>(b"(format: 4, worlds: ["), cause);
    assert_refused(Format::Postcard.load::<Game>(&[4, 255, 255, 255]), cause);

    let mut save = serde_json::to_value(scene()).unwrap();
    save["format"] = json!(4);
    save["zones"] = json!([]);
    assert_refused(Format::Json.load::<Game>(reversed(&save).as_bytes()), cause);
}

#[test]
fn a_file_that_is_no_save_is_refused() {
    assert_refused(Format::Json.load::<Game>(b"7"), "expected partwise's struct `Save`");
    assert_refused(Format::Postcard.load::<Game>(&[0; 64]), "this is not a save");
}
