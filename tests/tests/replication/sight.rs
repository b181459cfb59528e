//! What a client is shown, and what it isn't.

use partwise::prelude::*;
use partwise::{HandleMap, MapHandles, Object, Replicator};
use serde::{Deserialize, Serialize};

use crate::game::*;
use crate::pair::Pair;

#[test]
fn sight_takes_in_ancestors_and_owners_but_neither_children_nor_targets() {
    let mut pair = Pair::new();
    let [room, hero, sword, gem, rat] = [1, 2, 3, 4, 5].map(|it| pair.create(it));
    pair.server.set_parent(hero, room).unwrap();
    pair.server.set_parent(gem, sword).unwrap();
    pair.server.add_all(sword, (OwnedBy(hero), Target(rat))).unwrap();
    pair.show(&[sword, sword, Handle::DANGLING]);
    pair.sync();
    assert_eq!(pair.healths(), [1, 2, 3]);
    pair.server.remove::<OwnedBy>(sword).unwrap();
    pair.sync();
    assert_eq!(pair.healths(), [3]);
    pair.replicator.set_all_visible(pair.client);
    pair.sync();
    pair.assert_agree();
}

#[test]
fn an_object_that_flickers_returns_whole_and_what_points_at_it_works() {
    let mut pair = Pair::new();
    let [hero, rat] = [1, 2].map(|it| pair.create(it));
    pair.server.add_all(hero, (Target(rat), Aim(vec![rat]))).unwrap();
    pair.server.add(rat, Crown).unwrap();
    pair.sync();
    for is_absence_lost in [true, false] {
        pair.show(&[hero]);
        let absence = pair.delta();
        if !is_absence_lost {
            pair.apply(&absence).unwrap();
            assert_eq!((pair.healths(), pair.replica.count::<Target>()), (vec![1], 0));
        }
        _ = pair.server.remove::<Crown>(rat);
        pair.delta();
        pair.show(&[hero, rat]);
        pair.sync();
        pair.assert_agree();
    }
}

#[test]
fn a_handle_behind_a_walk_of_its_own_starts_to_work_too() {
    #[derive(Component, Serialize, Deserialize)]
    struct Leash(u64);

    impl MapHandles for Leash {
        fn map_handles(&mut self, map: &mut dyn FnMut(Handle) -> Handle) {
            self.0 = map(Handle::from_bits(self.0).unwrap()).to_bits();
        }
    }
    register_components! {
        struct Park { objects: 4, components: [Leash], watchers: [Net => [Object, Leash]] }
    }

    let [mut server, mut replica] = [(); 2].map(|()| ObjectManager::<Park>::new());
    let (mut replicator, mut map) = (Replicator::<Park, Net>::new(), HandleMap::new());
    let (dog, client) = (server.create(()).unwrap(), replicator.connect());
    let walker = server.create(Leash(dog.to_bits())).unwrap();
    for sight in [[walker, walker], [walker, dog]] {
        replicator.set_visible(client, sight);
        replicator.tick(&mut server);
        let delta = postcard::to_allocvec(&replicator.delta(client, &server)).unwrap();
        apply(&mut replica, &delta, &mut map).unwrap();
        replicator.assume_received(client);
    }
    assert_eq!(replica.all::<Leash>()[0].0, map.get(dog).unwrap().to_bits());
}

#[test]
fn the_bytes_are_the_same_whatever_the_hidden_objects_are_and_do() {
    let [one, other] = [false, true].map(|is_busy| {
        let (mut server, mut replicator) =
            (Objects::with_id(1), Replicator::<Game, Net>::with_id(1));
        let [room, first, spy, last, mole] = [(); 5].map(|()| server.create(Health(1)).unwrap());
        let client = replicator.connect();
        server.add(first, Target(if is_busy { spy } else { mole })).unwrap();
        for child in [first, spy, last].into_iter().filter(|&it| is_busy || it != spy) {
            server.set_parent(child, room).unwrap();
        }
        [vec![last], vec![first, last], vec![first]].map(|sight| {
            if is_busy {
                server.add_all(spy, (Health(77), Armour(5), Target(last))).unwrap();
                server.add(last, Secret(9)).unwrap();
            }
            replicator.set_visible(client, sight);
            replicator.tick(&mut server);
            let delta = serde_json::to_string(&replicator.delta(client, &server)).unwrap();
            replicator.assume_received(client);
            delta
        })
    });
    assert_eq!(one, other);
}

#[test]
fn a_client_needs_only_the_types_and_the_room_for_what_it_sees() {
    register_components! { struct Small { objects: 2, components: [Health] } }

    let (mut pair, mut replica) = (Pair::new(), ObjectManager::<Small>::new());
    let all = Vec::from_iter((0..20).map(|it| pair.create(it)));
    pair.show(&all[..2]);
    apply(&mut replica, &pair.delta(), &mut pair.map).unwrap();
    pair.replicator.acknowledge(pair.client, pair.map.receipt());
    // No receipt arrives from here on.
    for (at, &next) in all.iter().enumerate().skip(2) {
        pair.server.add_all(next, (Crown, Secret(1))).unwrap();
        pair.delta();
        pair.server.remove::<Crown>(next).unwrap();
        if at % 3 == 0 {
            pair.server.clone_from(&pair.server.clone());
        }
        pair.show(&[all[0], next]);
        apply(&mut replica, &pair.delta(), &mut pair.map).unwrap();
        assert_eq!(replica.all::<Health>(), [Health(0), Health(at as u32)]);
    }
}
