//! Deltas in other formats, and stored ones. The fixtures must load for ever, so never write them again.

use partwise::{HandleMap, ParsedPiece, Replicator};

use crate::game::*;
use crate::pair::Pair;

/// A first delta, and one in which objects move, go and come. Its `Armour` is in no client's sight.
fn two_deltas<T>(write: impl Fn(&partwise::Piece<'_, Game>) -> T) -> [T; 2] {
    let mut pair = Pair { server: Objects::with_id(3), ..Pair::new() };
    pair.replicator = Replicator::with_id(9);
    pair.client = pair.replicator.connect();
    let [hero, rat, gem, guard] = [1, 2, 3, 4].map(|it| pair.create(it));
    pair.server.add(guard, Armour(1)).unwrap();
    [rat, gem].map(|other| {
        pair.server.set_parent(other, hero).unwrap();
        pair.server.get_mut::<Health>(hero).unwrap().0 += 10;
        pair.show(&[other]);
        pair.replicator.tick(&mut pair.server);
        let delta = write(&pair.replicator.delta(pair.client, &pair.server));
        pair.replicator.assume_received(pair.client);
        delta
    })
}

partwise::register_components! { struct Client { objects: 2, components: [Health] } }

#[track_caller]
fn check(deltas: [ParsedPiece<Client>; 2]) {
    let (mut replica, mut map) = (partwise::ObjectManager::new(), HandleMap::new());
    deltas.into_iter().for_each(|delta| delta.apply_to(&mut replica, &mut map).unwrap());
    assert_eq!(replica.all::<Health>(), [Health(21), Health(3)]);
}

#[test]
fn a_client_that_lacks_types_takes_deltas_in_any_format() {
    macro_rules! through {
        ($($write:expr => $read:expr),*) => {$(
            check(two_deltas(|delta| $read(&$write(delta).unwrap()).unwrap()));
        )*};
    }
    through!(
        postcard::to_allocvec => postcard::from_bytes,
        serde_json::to_string => serde_json::from_str,
        ron::to_string => ron::from_str,
        toml::to_string => toml::from_str,
        rmp_serde::to_vec => rmp_serde::from_slice,
        rmp_serde::to_vec_named => rmp_serde::from_slice
    );
}

#[test]
fn the_stored_deltas_are_still_written_and_read() {
    let stored = include_str!("fixtures/deltas-2.jsonl");
    let written = two_deltas(|delta| serde_json::to_string(delta).unwrap());
    assert_eq!(Vec::from_iter(stored.lines()), written);
    check(written.map(|text| serde_json::from_str(&text).unwrap()));
}

/// Each fixture has a first delta, and one with every kind of change. Format 1 came from `delta`.
#[test]
fn the_stored_changes_of_both_formats_apply_as_text_and_as_bytes() {
    let fixtures: [(&str, &[u8]); 2] = [
        (include_str!("fixtures/changes-1.jsonl"), include_bytes!("fixtures/changes-1.postcard")),
        (include_str!("fixtures/changes-2.jsonl"), include_bytes!("fixtures/changes-2.postcard")),
    ];
    for (text, bytes) in fixtures {
        let mut lines = text.lines();
        check_changes(|| serde_json::from_str(lines.next().unwrap()).unwrap());
        let mut input = postcard::Deserializer::from_bytes(bytes);
        check_changes(|| serde::Deserialize::deserialize(&mut input).unwrap());
        assert!(input.finalize().unwrap().is_empty());
    }
}

#[track_caller]
fn check_changes(mut next_delta: impl FnMut() -> ParsedPiece<Game>) {
    let (mut replica, mut map) = (Objects::new(), HandleMap::new());
    let with_health = |replica: &Objects, health| {
        replica.handles().find(|&it| replica.get(it) == Some(&Health(health))).unwrap()
    };
    next_delta().apply_to(&mut replica, &mut map).unwrap();
    let [hero, sword, shield, rat] = [1, 2, 3, 4].map(|it| with_health(&replica, it));
    assert_eq!((replica.get(hero), replica.get(rat)), (Some(&Armour(7)), Some(&Target(hero))));

    next_delta().apply_to(&mut replica, &mut map).unwrap();
    let ring = with_health(&replica, 5);
    assert_eq!((replica.len(), replica.contains(rat)), (4, false));
    assert_eq!(Vec::from_iter(replica.tree().children(hero)), [sword, shield, ring]);
    assert_eq!((replica.get(hero), replica.has::<Armour>(hero)), (Some(&Health(11)), false));
    assert_eq!(replica.get(hero), Some(&Aim(vec![ring, sword])));
    assert_eq!(replica.get(ring), Some(&Target(shield)));
    assert!(!replica.tree().is_allowed(sword) && !replica.is_component_allowed::<Health>(ring));
}

#[test]
fn a_stored_delta_of_the_first_format_still_applies() {
    let handles = |slots: &str| {
        let each = |number| if slots.is_empty() { "" } else { number };
        serde_json::json!({ "slots": slots, "generations": each("1"), "managers": each("7") })
    };
    let none = serde_json::json!({ "slots": "0", "generations": "0", "managers": "0" });
    let delta = |placed: &str, health: u32| {
        let nobody = if placed.is_empty() { handles("") } else { none.clone() };
        serde_json::json!({
            "format": 1, "version": 0, "whole": false,
            "objects": {
                "destroyed": handles(""), "handles": handles(placed),
                "parents": nobody, "before": nobody, "disallowed": "",
            },
            "pools": { "Health": {
                "removed": handles(""), "owners": handles("3"), "disallowed": "", "values": [health],
            } },
        })
    };
    let (mut replica, mut map) = (Objects::new(), HandleMap::new());
    assert!(replica.apply(delta("", 2), &mut map).is_err());
    replica.apply(delta("3", 1), &mut map).unwrap();
    replica.apply(delta("", 2), &mut map).unwrap();
    assert_eq!(replica.all::<Health>(), [Health(2)]);
}
