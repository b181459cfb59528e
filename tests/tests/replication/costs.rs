//! Bytes and memory.

use partwise::prelude::*;
use partwise::{Object, Replicator};
use partwise_tests::allocations::measure;

use crate::game::*;
use crate::pair::Pair;

#[test]
fn a_delta_has_only_what_changed_since_the_last_receipt() {
    let mut pair = Pair::new();
    let all = Vec::from_iter((0..200).map(|it| pair.create(1_000 + it)));
    assert!(pair.sync() > 400);
    let idle = pair.sync();
    pair.server.get_mut::<Health>(all[77]).unwrap().0 = 1;
    assert!((idle + 1..idle + 32).contains(&pair.sync()));
    assert!(pair.sync() == idle && idle < 64);
}

#[test]
fn an_idle_tick_allocates_nothing_however_large_the_world_is() {
    register_components! {
        struct Large { objects: 20_000, components: [Health], watchers: [Net => [Object, Health]] }
    }
    let (mut server, mut replicator) = (ObjectManager::new(), Replicator::<Large, Net>::new());
    server.create_many(0..20_000, |it, _| Health(it)).unwrap();
    let (all_seeing, near, buffer) = (replicator.connect(), replicator.connect(), &mut [0; 63]);
    replicator.set_visible(near, server.handles().step_by(40));
    replicator.tick(&mut server);
    replicator.assume_received(all_seeing);
    replicator.assume_received(near);
    for client in [all_seeing, near] {
        let ((), usage) = measure(|| {
            replicator.tick(&mut server);
            postcard::to_slice(&replicator.delta(client, &server), buffer).unwrap();
        });
        assert_eq!(usage.allocations, 0);
    }
}

#[test]
fn a_client_that_never_answers_costs_bounded_memory_and_bytes() {
    let mut pair = Pair::new();
    let mut all = Vec::from_iter((0..50).map(|it| pair.create(it)));
    pair.sync();
    let rock = pair.local(all[0]);
    let mut churn = |ticks| {
        for _ in 0..ticks {
            pair.server.destroy(all.remove(1));
            all.push(pair.create(1));
            pair.server.query_mut::<&mut Health>().for_each(|health| health.0 += 1);
            assert!(pair.delta().len() < 1_000);
        }
    };
    churn(200);
    let ((), usage) = measure(|| churn(2_000));
    assert!(usage.allocated < usage.freed + 8_000, "{usage:?}");
    pair.sync();
    pair.assert_agree();
    assert_eq!(pair.local(all[0]), rock);
}
