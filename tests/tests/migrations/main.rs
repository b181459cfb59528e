//! The registry's key `migrate`, and loading where a format has no deserializer to hand.
#![cfg(feature = "serde")]

mod game;
mod links;
mod pieces;
mod saves;

#[track_caller]
fn assert_refused<T>(result: Result<T, impl ToString>, cause: &str) {
    let Err(error) = result.map_err(|error| error.to_string()) else {
        panic!("it should have been refused with: {cause}")
    };
    assert!(error.contains(cause), "`{error}` doesn't say `{cause}`");
}

fn json(value: &impl serde::Serialize) -> serde_json::Value {
    serde_json::to_value(value).unwrap()
}

fn cbor(value: &impl serde::Serialize) -> Vec<u8> {
    let mut bytes = Vec::new();
    ciborium::into_writer(value, &mut bytes).unwrap();
    bytes
}
