//! A source is driven at random. A replica, and one that joins late, equal it after every delta.

use partwise::Replicator;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::game::*;
use crate::sending::*;

/// Many steps are refused, which changes nothing.
fn step(source: &mut Objects, (kind, a, b, number): (u8, u8, u8, u8)) {
    let all: Vec<_> = source.handles().collect();
    let [a, b] =
        [a, b].map(|it| all.get(usize::from(it) % all.len().max(1)).copied().unwrap_or_default());
    let (health, is_on) = (Health(number.into()), number % 2 == 0);
    match kind {
        0 => _ = source.create((health, Tile(number % 3))),
        1..4 => _ = source.create_child(a, Writer(number.into())),
        4 => _ = source.destroy(a),
        5..8 => _ = source.set_parent(a, b),
        8 => _ = source.detach(a),
        9 => _ = source.set_allowed(a, is_on),
        10 => _ = source.set_component_allowed::<Health>(a, is_on),
        11 => _ = source.add_all(a, (health, Armour(number.to_string()))),
        12 => _ = source.add(a, Aim { at: vec![b, a] }),
        13 => _ = source.add(a, Target(b)),
        14 => _ = source.add(a, OwnedBy(b)),
        15 => _ = source.add(a, Crown),
        16 => _ = source.modify(a, |target: &mut Target| target.0 = b),
        17 => _ = source.modify(a, |tile: &mut Tile| tile.0 = number % 3),
        18 => source.query_mut::<&mut Health>().for_each(|health| health.0 += 1),
        19 => _ = source.duplicate(a),
        20 => _ = (source.remove::<Armour>(a), source.remove::<Health>(a)),
        21 => {
            _ = (source.remove::<OwnedBy>(a), source.remove::<Crown>(a), source.remove::<Writer>(b))
        }
        22 => _ = source.modify(a, |owner: &mut OwnedBy| owner.0 = b),
        23 => _ = source.transfer(a, &mut Objects::new(), &mut Default::default()),
        _ if all.is_empty() => {}
        _ => {
            let piece = bytes(source.extract(&[a, b]));
            _ = apply(source, &piece, &mut partwise::HandleMap::keeping());
        }
    }
}

/// How many `Writer`s have begun their lives and not ended them.
fn living(objects: &Objects) -> usize {
    let count =
        |hook| objects.resource::<Diary>().0.iter().filter(|it| it.starts_with(hook)).count();
    count("assemble") - count("disassemble")
}

proptest! {
    #![proptest_config(Config {
        cases: 300,
        rng_seed: RngSeed::Fixed(16),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn replicas_equal_their_source(
        ticks in vec(vec((0..25_u8, any::<u8>(), any::<u8>(), any::<u8>()), 0..14), 1..16),
        joins in 0..8_usize,
    ) {
        let (mut source, mut replicas) = (Objects::new(), vec![Replica::default()]);
        let mut replicator = Replicator::<Game, Net>::new();
        let mut clients = vec![replicator.connect()];
        for (tick, steps) in ticks.into_iter().enumerate() {
            steps.into_iter().for_each(|it| step(&mut source, it));
            if tick == joins {
                replicas.push(Replica::default());
                clients.push(replicator.connect());
            }
            replicator.tick(&mut source);
            for (replica, &client) in replicas.iter_mut().zip(&clients) {
                replica.receive(&bytes(replicator.delta(client, &source)));
                replicator.assume_received(client);
            }
            replicas.iter().for_each(|Replica(objects, map)| assert_agree(&source, objects, map));
        }
        for Replica(objects, _) in &mut replicas {
            objects.clear();
            assert_eq!(living(objects), 0);
        }
    }
}
