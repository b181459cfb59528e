//! A large manager commits memory only as it is used, however many came before it.

use partwise::prelude::*;

#[component]
#[derive(Clone)]
struct Position(#[expect(dead_code, reason = "it only takes room")] u32);
#[component]
#[derive(Clone)]
struct Sprite;
#[component]
#[derive(Clone)]
struct Loose;

register_components! {
    // glibc reuses freed blocks of up to 32 MiB, and then clears them by hand.
    struct Large { objects: 400_000, components: [Position, Sprite, Loose], groups: [(Position, Sprite)] }
}

/// The bytes of this process's own memory that are committed.
fn resident() -> usize {
    let status = std::fs::read_to_string("/proc/self/status").unwrap();
    let line = status.lines().find_map(|line| line.strip_prefix("RssAnon:")).unwrap();
    line.trim_end_matches("kB").trim().parse::<usize>().unwrap() << 10
}

// One test, as each step reads a figure of the whole process.
#[test]
fn later_managers_commit_as_little_as_the_first_and_give_back_what_they_did() {
    let huge_pages = std::fs::read_to_string("/sys/kernel/mm/transparent_hugepage/enabled");
    if huge_pages.is_ok_and(|setting| setting.contains("[always]")) {
        return eprintln!("skipped: this system commits whole huge pages at the first touch");
    }
    let start = resident();
    let grown = || resident().saturating_sub(start);
    for round in 0..6 {
        let mut objects = ObjectManager::<Large>::new();
        objects.create((Position(0), Sprite, Loose)).ok().unwrap();
        let clone = objects.clone();
        assert!(grown() < Large::MEMORY / 8, "round {round}: {} bytes", grown());
        assert_eq!(clone.len(), 1);
    }
    for round in 0..6 {
        let mut objects = ObjectManager::<Large>::new();
        objects.prefault();
        assert!(grown() > Large::MEMORY / 2, "round {round}: {} bytes", grown());
        drop(objects);
        assert!(grown() < Large::MEMORY / 2, "round {round}: {} bytes", grown());
    }
}
