//! Deltas and receipts that are lost, repeated, swapped or made up.

use partwise::prelude::*;
use partwise::{Error, HandleMap, Receipt};

use crate::game::*;
use crate::pair::Pair;

#[test]
fn any_delta_makes_up_for_the_lost_ones_and_an_old_one_changes_nothing() {
    let mut pair = Pair::new();
    let [hero, rat] = [1, 2].map(|it| pair.create(it));
    pair.sync();
    pair.server.get_mut::<Health>(hero).unwrap().0 = 5;
    let first = pair.delta();
    pair.server.destroy(rat);
    pair.delta();
    pair.server.get_mut::<Health>(hero).unwrap().0 = 6;
    pair.create(7);
    let last = pair.delta();
    for delta in [&last, &first, &last] {
        pair.apply(delta).unwrap();
        assert_eq!(pair.healths(), [6, 7]);
    }
}

#[test]
fn a_delta_removes_what_came_and_went_since_the_last_receipt() {
    let mut pair = Pair::new();
    let hero = pair.create(1);
    pair.sync();
    let spark = pair.create(2);
    pair.server.add(hero, Crown).unwrap();
    let delta = pair.delta();
    pair.apply(&delta).unwrap();
    let local = pair.local(hero);
    pair.server.destroy(spark);
    pair.server.remove::<Crown>(hero).unwrap();
    pair.sync();
    pair.assert_agree();
    assert_eq!(pair.local(hero), local);
}

#[test]
fn a_rare_component_may_pass_through_many_hands_between_two_receipts() {
    let mut pair = Pair::new();
    let heirs = [1, 2, 3, 4, 5].map(|it| pair.create(it));
    pair.sync();
    for heir in heirs {
        pair.server.add(heir, Crown).unwrap();
        pair.delta();
        pair.server.remove::<Crown>(heir).unwrap();
    }
    pair.sync();
    pair.assert_agree();
}

#[test]
fn a_delta_is_refused_until_the_latest_changes_are_ticked() {
    let mut pair = Pair::new();
    let check = |pair: &Pair| pair.replicator.delta(pair.client, &pair.server).check();
    let hero = pair.create(1);
    assert_eq!(check(&pair), Err(Error::Unticked));
    let changes: [fn(&mut Objects, Handle); 5] = [
        |server, hero| server.get_mut::<Health>(hero).unwrap().0 += 1,
        |server, _| server.clone_from(&server.clone()),
        |server, hero| {
            server.get_mut::<Health>(hero).unwrap().0 += 1;
            server.catch_up::<Net>();
        },
        |server, hero| {
            server.get_mut::<Health>(hero).unwrap().0 += 1;
            assert_eq!(server.changes::<Net, Health>().count(), 1);
        },
        |server, hero| assert!(server.destroy(hero)),
    ];
    pair.sync();
    for change in changes {
        assert_eq!(check(&pair), Ok(()));
        change(&mut pair.server, hero);
        assert_eq!(check(&pair), Err(Error::Unticked));
        pair.sync();
        pair.assert_agree();
    }
    let error = serde_json::to_string(&pair.replicator.delta(pair.client, &Objects::new()));
    assert!(error.unwrap_err().to_string().contains("call `tick` right before `delta`"));
}

#[test]
fn a_client_that_has_gone_gets_no_delta() {
    let mut pair = Pair::new();
    pair.sync();
    assert!(pair.replicator.disconnect(pair.client) && !pair.replicator.disconnect(pair.client));
    pair.replicator.acknowledge(pair.client, pair.map.receipt());
    assert_eq!(pair.replicator.delta(pair.client, &pair.server).check(), Err(Error::Disconnected));
}

#[test]
fn a_receipt_counts_only_for_its_own_client_and_a_tick_that_has_been() {
    let mut pair = Pair::new();
    let (other, mut replica, mut map) =
        (pair.replicator.connect(), Objects::new(), HandleMap::new());
    pair.create(1);
    pair.sync();
    pair.replicator.acknowledge(other, pair.map.receipt());
    let mut early = serde_json::to_value(pair.map.receipt()).unwrap();
    (early[0][1], early[1]) = (2.into(), 9.into());
    pair.replicator.acknowledge(other, serde_json::from_value(early).unwrap());
    pair.replicator.acknowledge(other, Receipt::default());
    pair.sync();
    let delta = postcard::to_allocvec(&pair.replicator.delta(other, &pair.server)).unwrap();
    apply(&mut replica, &delta, &mut map).unwrap();
    assert_eq!(replica.all::<Health>(), [Health(1)]);
}

#[test]
fn a_delta_that_is_refused_leaves_the_replica_able_to_take_it_later() {
    let mut pair = Pair::new();
    pair.create(1);
    pair.sync();
    let crowns = [(); 2].map(|()| pair.replica.create(Crown).unwrap());
    pair.server.create(Crown).unwrap();
    let (delta, receipt) = (pair.delta(), pair.map.receipt());
    let error = pair.apply(&delta).unwrap_err();
    assert!(error.to_string().contains("`Crown` is full") && !error.is_out_of_step());
    assert_eq!(pair.map.receipt(), receipt);
    pair.replica.destroy_many(&crowns);
    pair.apply(&delta).unwrap();
    pair.assert_agree();
}

#[test]
fn a_delta_with_any_bit_flipped_is_applied_or_changes_nothing() {
    let mut pair = Pair::new();
    let [hero, rat] = [1, 2].map(|it| pair.create(it));
    pair.sync();
    pair.server.destroy(rat);
    pair.server.create_child(hero, (Target(hero), Aim(vec![hero]))).unwrap();
    let delta = pair.delta();
    let state =
        |objects: &Objects, map: &HandleMap| (save(objects), format!("{map:?}"), map.receipt());
    let mut refused = 0;
    for bit in 0..8 * delta.len() {
        let (mut damaged, mut replica, mut map) =
            (delta.clone(), pair.replica.clone(), pair.map.clone());
        damaged[bit / 8] ^= 1 << (bit % 8);
        if apply(&mut replica, &damaged, &mut map).is_err() {
            assert!(state(&replica, &map) == state(&pair.replica, &pair.map));
            apply(&mut replica, &delta, &mut map).unwrap();
            refused += 1;
        }
        load(&mut Objects::new(), &save(&replica));
    }
    assert!(refused > delta.len());
}
