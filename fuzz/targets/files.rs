//! Any bytes are refused as a file, or give a value that is written and read back the same.
//!
//! No mutation gets past a checksum, so the bytes are also given a sound header: as a file's frame,
//! and as the contents of that.
#![no_main]

#[path = "../../tests/tests/files/forge.rs"]
mod forge;
#[allow(dead_code)]
#[path = "../../tests/tests/saves/game.rs"]
mod game;

use std::collections::BTreeMap;

use libfuzzer_sys::fuzz_target;
use partwise::file::{from_bytes, to_bytes};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

/// A type that nests, with every shape of serde's.
#[derive(Serialize, Deserialize)]
enum Any {
    A,
    B(Box<Any>),
    C(f32, i128, char),
    D { e: Option<String>, f: Vec<Any> },
    G(BTreeMap<i64, Any>),
    H(partwise::Value),
}

fn check<T: Serialize + DeserializeOwned>(file: &[u8]) {
    let Ok(value) = from_bytes::<T>(file) else { return };
    // A `Value` that was read without its tags is deeper with them.
    let written = match to_bytes(&value) {
        Err(error) if error.to_string().ends_with(" deep") => return,
        written => written.unwrap(),
    };
    assert!(to_bytes(&from_bytes::<T>(&written).unwrap()).unwrap() == written);
}

fuzz_target!(|bytes: &[u8]| {
    let size = bytes.first().map_or(0, |&size| size.into());
    let framed = forge::with_header(1, size, bytes.get(1..).unwrap_or_default());
    for file in [bytes, &framed, &forge::holding(bytes)] {
        check::<game::Objects>(file);
        check::<Any>(file);
    }
});
