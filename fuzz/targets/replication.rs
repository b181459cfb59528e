//! Whatever happens on a network, and whatever a client gives for a receipt, each replica equals a view
//! of its client, and all catch up in the end.
#![no_main]

#[path = "../../tests/tests/replication/game.rs"]
mod game;
#[path = "../../tests/tests/replication/network.rs"]
mod network;
#[path = "../../tests/tests/replication/view.rs"]
mod view;

use libfuzzer_sys::fuzz_target;

fuzz_target!(|bytes: &[u8]| {
    // The first bytes are a receipt as they are, and the rest are steps.
    let (receipt, steps) = bytes.split_at(bytes.len().min(32));
    network::Network::<game::Net>::run(steps.as_chunks().0.iter().copied(), receipt);
});
