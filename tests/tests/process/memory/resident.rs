//! A large manager commits memory only as it is used, however many came before it.

use partwise::prelude::*;

#[component]
struct Position(#[expect(dead_code, reason = "it only takes room")] u32);
#[component]
struct Sprite;
#[component]
struct Loose;

register_components! {
    // A byte for each slot comes to over 1 MiB, from which size a block of zeros is mapped. Each block
    // stays below 32 MiB, up to which glibc reuses a freed one and clears it by hand.
    struct Large { objects: 1_100_000, components: [Position, Sprite, Loose] }
}

/// The bytes of this process's own memory that are committed.
fn resident() -> usize {
    let status = std::fs::read_to_string("/proc/self/status").unwrap();
    let line = status.lines().find_map(|line| line.strip_prefix("RssAnon:")).unwrap();
    line.trim_end_matches("kB").trim().parse::<usize>().unwrap() << 10
}

#[test]
fn later_managers_commit_as_little_as_the_first_and_none_leaks_its_pages() {
    let _turn = super::take_turn();
    let start = resident();
    let grown = || resident().saturating_sub(start);
    for round in 0..6 {
        let mut objects = ObjectManager::<Large>::new();
        objects.create((Position(0), Sprite, Loose)).ok().unwrap();
        assert!(grown() < Large::MEMORY / 8, "round {round}: {} bytes", grown());
    }
    for round in 0..8 {
        let mut objects = ObjectManager::<Large>::new();
        objects.prefault();
        let one_manager = Large::MEMORY / 2..Large::MEMORY * 2;
        assert!(one_manager.contains(&grown()), "round {round}: {} bytes", grown());
    }
}
