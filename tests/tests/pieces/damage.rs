//! Pieces that must be refused, with the manager and the map unchanged.

use partwise::{HandleMap, LoadError};
use partwise_tests::allocations;
use serde_json::{Value, json};

use crate::game::*;
use crate::pieces::{JSON, POSTCARD};
use crate::sending::*;

/// Applies something to a manager in use, and checks that a refusal leaves no trace.
fn attempt(
    prepare: impl FnOnce(&mut Replica),
    apply: impl FnOnce(&mut Objects, &mut HandleMap) -> Result<(), LoadError>,
) -> Result<(), String> {
    let mut replica = Replica::default();
    tank(&mut replica.0);
    prepare(&mut replica);
    let state = |Replica(objects, map): &Replica| {
        (postcard::to_allocvec(objects).unwrap(), format!("{map:?}"))
    };
    let before = state(&replica);
    let outcome = apply(&mut replica.0, &mut replica.1);
    assert!(outcome.is_ok() || state(&replica) == before);
    let Replica(objects, _) = replica;
    postcard::from_bytes::<Objects>(&postcard::to_allocvec(&objects).unwrap())
        .expect("it is consistent");
    outcome.map_err(|error| error.to_string())
}

#[test]
fn every_cut_is_refused() {
    for len in 0..POSTCARD.len() {
        let error =
            attempt(|_| (), |objects, map| apply(objects, &POSTCARD[..len], map)).unwrap_err();
        assert!(error.contains("can't be read"), "{error}");
    }
}

#[test]
fn no_changed_byte_does_harm() {
    let mut refusals = 0;
    for (at, byte) in (0..POSTCARD.len()).flat_map(|at| [0, 1, 2, 3, 0x7f, 0xff].map(|it| (at, it)))
    {
        let mut damaged = POSTCARD.to_vec();
        damaged[at] = byte;
        let prepare = |replica: &mut Replica| {
            [POSTCARD].iter().take(at % 2).for_each(|it| replica.receive(it))
        };
        refusals +=
            usize::from(attempt(prepare, |objects, map| apply(objects, &damaged, map)).is_err());
    }
    assert!(refusals > POSTCARD.len());
}

#[test]
fn each_refusal_names_its_cause() {
    let original: Value = serde_json::from_str(JSON).unwrap();
    let (health, handles) = (&original["pools"]["Health"], &original["objects"]["handles"]);
    for (place, value, cause) in [
        ("/format", json!(3), "format is version 3"),
        ("/origin", json!([1]), "can't be read"),
        ("/marks", json!("0*1000000000"), "don't each have a mark"),
        ("/version", json!(1), "version 1"),
        ("/objects/handles/slots", json!("0*1000000000"), "the registry has room for 40"),
        ("/objects/handles/slots", json!("1*3"), "twice"),
        ("/objects/handles/generations", json!("1"), "not whole"),
        ("/objects/parents", handles.clone(), "cycle"),
        ("/objects/disallowed", json!("0*1000000000"), "disallowed twice"),
        ("/pools", json!({ "Mana": health }), "`Mana`, which is not registered"),
        ("/pools", json!({ "Armour": original["pools"]["Armour"] }), "`Armour` requires `Health`"),
        ("/pools/Health/values", json!([]), "number 1, but its values 0"),
        ("/pools/Health/values", json!(vec![1; 41]), "capacity of 40"),
        ("/pools/Health/values", json!(["much"]), "`Health` can't be read"),
        ("/pools/Health/owners/slots", json!("33"), "the map doesn't know"),
    ] {
        let mut piece = original.clone();
        *piece.pointer_mut(place).unwrap() = value;
        let error = attempt(|_| (), |objects, map| objects.apply(piece, map)).unwrap_err();
        assert!(error.contains(cause), "{place}: {error}");
    }
}

#[test]
fn a_piece_that_doesnt_fit_leaves_no_orphans() {
    let fill = |replica: &mut Replica| replica.0.create_many(0..34, |_, _| ()).unwrap();
    let error = attempt(fill, |objects, map| apply(objects, POSTCARD, map)).unwrap_err();
    assert!(error.contains("40"), "{error}");
}

#[test]
fn a_huge_count_allocates_nothing_huge() {
    let (mut objects, mut map) = (Objects::new(), HandleMap::new());
    for at in 0..POSTCARD.len() {
        let damaged = [&POSTCARD[..at], &[0xff, 0xff, 0xff, 0xff, 0x07]].concat();
        let (outcome, used) = allocations::measure(|| apply(&mut objects, &damaged, &mut map));
        // Serde's own `Vec`, inside a component, reserves up to a megabyte.
        assert!(used.allocated < 1_100_000, "{at}: {outcome:?} {used:?}");
    }
}
