//! Servers and clients that load, roll back, restart or lose their state.

use std::panic::{AssertUnwindSafe, catch_unwind};

use partwise::prelude::*;
use partwise::{HandleMap, Replicator};

use crate::game::*;
use crate::pair::Pair;

#[test]
fn a_client_that_reconnects_loses_what_went_meanwhile_and_keeps_its_own_objects() {
    let mut pair = Pair::new();
    let [hero, rat] = [1, 2].map(|it| pair.create(it));
    pair.server.add(hero, Crown).unwrap();
    pair.sync();
    let (late, menu) = (pair.delta(), pair.replica.create(Sprite(0)).unwrap());
    pair.replicator.disconnect(pair.client);
    pair.server.destroy(rat);
    pair.server.remove::<Crown>(hero).unwrap();
    pair.client = pair.replicator.connect();
    pair.sync();
    pair.apply(&late).unwrap();
    assert!(pair.replica.destroy(menu));
    pair.assert_agree();
}

#[test]
fn a_replica_follows_a_rollback_and_a_load() {
    for is_load in [false, true] {
        let mut pair = Pair::new();
        let [hero, rock] = [1, 2].map(|it| pair.create(it));
        pair.sync();
        let (earlier, local) = (pair.server.clone(), pair.local(rock));
        let bullet = pair.create(3);
        pair.server.destroy(hero);
        pair.server.add(rock, Crown).unwrap();
        pair.sync();
        let old_bullet = pair.local(bullet);
        if is_load {
            load(&mut pair.server, &save(&earlier))
        } else {
            pair.server.clone_from(&earlier)
        }
        assert_eq!(pair.create(4), bullet, "the handle is issued again");
        pair.sync();
        pair.assert_agree();
        assert!(!pair.replica.contains(old_bullet));
        assert_eq!(pair.replica.contains(local), !is_load, "only a rollback knows who is who");
    }
}

#[test]
fn a_replica_that_has_lost_its_state_is_out_of_step_until_it_reconnects() {
    let mishaps: [fn(&mut Pair, &Objects); 4] = [
        |pair, _| (pair.replica, pair.map) = (Objects::new(), HandleMap::new()),
        |pair, _| pair.replica = Objects::new(),
        |pair, earlier| pair.replica.clone_from(earlier),
        |pair, earlier| load(&mut pair.replica, &save(earlier)),
    ];
    for mishap in mishaps {
        let mut pair = Pair::new();
        let hero = pair.create(1);
        pair.sync();
        let earlier = pair.replica.clone();
        pair.server.add(hero, Crown).unwrap();
        pair.sync();
        mishap(&mut pair, &earlier);
        let (delta, before) = (pair.delta(), save(&pair.replica));
        assert!(pair.apply(&delta).unwrap_err().is_out_of_step());
        assert!(save(&pair.replica) == before);
        pair.client = pair.replicator.connect();
        pair.sync();
        pair.assert_agree();
    }
}

#[test]
fn a_client_outlives_its_server_even_if_that_has_the_last_word() {
    let mut pair = Pair::new();
    pair.create(1);
    let [first, second] = [pair.delta(), pair.delta()];
    pair.apply(&first).unwrap();
    let mut unheard = Pair::new();
    unheard.create(2);

    (pair.server, pair.replicator) = (Objects::new(), Replicator::new());
    pair.client = pair.replicator.connect();
    pair.create(3);
    pair.sync();
    pair.apply(&second).unwrap();
    assert_eq!(pair.healths(), [3]);

    // Nothing tells a replica that a server of which it has never heard is an old one.
    pair.apply(&unheard.delta()).unwrap();
    assert_eq!(pair.healths(), [2]);
    pair.sync();
    pair.sync();
    assert_eq!(pair.healths(), [3]);
}

#[test]
fn an_object_that_the_replica_destroys_stays_gone_until_it_comes_into_sight_again() {
    let mut pair = Pair::new();
    let [bullet, gun] = [1, 2].map(|it| pair.create(it));
    pair.sync();
    pair.replica.destroy(pair.local(bullet));
    pair.server.set_parent(bullet, gun).unwrap();
    pair.sync();
    pair.map.retain(|_, local| pair.replica.contains(local));
    pair.server.add(bullet, Armour(1)).unwrap();
    pair.sync();
    assert_eq!((pair.replica.len(), pair.healths()), (1, vec![2]));
    for sight in [gun, bullet] {
        pair.show(&[sight]);
        pair.sync();
    }
    pair.assert_agree();
}

#[test]
fn a_replica_whose_hook_panics_in_apply_is_out_of_step() {
    #[derive(Component, serde::Deserialize)]
    struct Crown;

    impl Behaviour<Republic> for Crown {
        fn assemble(&mut self, _: &mut Context<Republic>) {
            panic!("no kings");
        }
    }
    register_components! { struct Republic { objects: 4, components: [Health, Crown] } }

    let (mut pair, mut replica) = (Pair::new(), ObjectManager::<Republic>::new());
    let hero = pair.create(1);
    apply(&mut replica, &pair.delta(), &mut pair.map).unwrap();
    pair.replicator.assume_received(pair.client);
    let late = pair.delta();
    pair.server.add(hero, crate::game::Crown).unwrap();
    let delta = pair.delta();
    catch_unwind(AssertUnwindSafe(|| apply(&mut replica, &delta, &mut pair.map))).unwrap_err();
    assert!(apply(&mut replica, &late, &mut pair.map).unwrap_err().is_out_of_step());
}
