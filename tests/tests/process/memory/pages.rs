//! What a manager asks of the system for its large blocks.

use std::ptr::from_ref;

use partwise::prelude::*;
use partwise_tests::panics::survive_with_message;

#[component]
struct Position(u32);

/// The flags of the mapping that has this address.
fn flags_at(address: usize) -> Vec<String> {
    let mappings = std::fs::read_to_string("/proc/self/smaps").unwrap();
    let starts_it = |line: &str| {
        let (start, end) = line.split(' ').next()?.split_once('-')?;
        let [start, end] = [start, end].map(|it| usize::from_str_radix(it, 16).ok());
        Some((start?..end?).contains(&address))
    };
    let mut lines = mappings.lines().skip_while(|line| starts_it(line) != Some(true));
    let flags = lines.find_map(|line| line.strip_prefix("VmFlags:")).unwrap();
    flags.split_whitespace().map(String::from).collect()
}

#[test]
fn only_prefault_takes_huge_pages() {
    register_components! { struct Large { objects: 300_000, components: [Position] } }

    if !std::path::Path::new("/sys/kernel/mm/transparent_hugepage").exists() {
        return eprintln!("skipped: this system has no huge pages");
    }
    let _turn = super::take_turn();
    let mut objects = ObjectManager::<Large>::new();
    let handle = objects.create(Position(1)).unwrap();
    // Advice covers whole pages, so it may leave out the very start of the pool.
    let address = from_ref(objects.get::<Position>(handle).unwrap()).addr() + (512 << 10);
    // Whether the mapping refuses them, and whether it asks for them.
    let advice = || ["nh", "hg"].map(|flag| flags_at(address).contains(&flag.into()));
    assert_eq!(advice(), [true, false]);
    objects.prefault();
    assert_eq!(advice(), [false, true]);
}

#[test]
fn a_manager_larger_than_the_machine_starts_unless_the_system_counts_each_page() {
    #[component]
    struct Slab(#[expect(dead_code, reason = "it only takes room")] [u8; 1 << 20]);
    register_components! { struct Vast { objects: 1 << 20, components: [Position, Slab] } }
    const _: () = assert!(Vast::MEMORY > 1 << 40);

    let _turn = super::take_turn();
    match survive_with_message(ObjectManager::<Vast>::new) {
        Ok(mut objects) => {
            let handle = objects.create(Position(7)).unwrap();
            assert_eq!(objects.get::<Position>(handle).unwrap().0, 7);
        }
        Err(message) => {
            assert!(message.contains("the system refused"), "{message}");
            let read = |path| std::fs::read_to_string(path).unwrap();
            let is_strict = read("/proc/sys/vm/overcommit_memory").trim() == "2";
            let is_limited = |line: &str| line.contains("address space") && !line.contains("unl");
            assert!(is_strict || read("/proc/self/limits").lines().any(is_limited));
        }
    }
}

#[test]
fn a_manager_that_no_system_can_map_panics_with_its_size() {
    #[component]
    struct Slab(#[expect(dead_code, reason = "it only takes room")] [u8; 1 << 40]);
    register_components! { struct Absurd { objects: 1 << 20, components: [Slab] } }

    let _turn = super::take_turn();
    let message = survive_with_message(ObjectManager::<Absurd>::new).map(drop).unwrap_err();
    let size = message.strip_prefix("the system refused ").unwrap().split(' ').next().unwrap();
    assert!((1 << 60..=Absurd::MEMORY).contains(&size.parse().unwrap()), "{message}");
}
