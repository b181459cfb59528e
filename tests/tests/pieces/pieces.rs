//! `extract` and `apply`. The fixtures must load for ever, so never write those files again.

use partwise::prelude::*;
use partwise::{Error, HandleMap};
use serde::{Deserialize, Serialize};

use crate::game::*;
use crate::sending::*;

pub const JSON: &str = include_str!("fixtures/piece-1.json");
pub const POSTCARD: &[u8] = include_bytes!("fixtures/piece-1.postcard");

#[test]
fn the_fixtures_are_still_written_and_read() {
    let mut source = Objects::with_id(3);
    let [old, ..] = tank(&mut source);
    let json = serde_json::to_string_pretty(&source.extract(&[old])).unwrap();
    assert!(json.lines().eq(JSON.lines()));
    assert_eq!(bytes(source.extract(&[old])), POSTCARD);

    let [mut text, mut binary] = [(); 2].map(|()| Replica::default());
    text.0.apply(&mut serde_json::Deserializer::from_str(JSON), &mut text.1).unwrap();
    binary.receive(POSTCARD);
    for Replica(mut objects, map) in [text, binary] {
        check_tank(&objects, map.get(old).unwrap(), Handle::DANGLING);
        assert_eq!(diary(&mut objects), ["assemble 1 lost", "assemble 2"]);
    }
}

#[test]
fn other_formats_carry_a_piece() {
    let mut source = Objects::new();
    let [old, _, _, enemy] = tank(&mut source);
    let piece = source.extract(&[old, enemy]);
    let mut all = [(); 4].map(|()| Replica::default());
    let [a, b, c, d] = &mut all;
    let (ron, packed) = (ron::to_string(&piece).unwrap(), rmp_serde::to_vec(&piece).unwrap());
    a.0.apply(&mut ron::Deserializer::from_str(&ron).unwrap(), &mut a.1).unwrap();
    b.0.apply(&mut rmp_serde::Deserializer::new(&packed[..]), &mut b.1).unwrap();
    // Its keys are sorted.
    c.0.apply(serde_json::to_value(&piece).unwrap(), &mut c.1).unwrap();
    let bytes = bincode::Options::serialize(bincode::options(), &piece).unwrap();
    d.0.apply(&mut bincode::Deserializer::from_slice(&bytes, bincode::options()), &mut d.1)
        .unwrap();
    all.iter().for_each(|Replica(objects, map)| assert_agree(&source, objects, map));
}

#[test]
fn a_piece_that_returns_keeps_its_handles_to_what_stayed() {
    let (mut objects, mut map) = (Objects::new(), HandleMap::keeping());
    let [old, turret, _, enemy] = tank(&mut objects);
    let piece = bytes(objects.extract(&[turret, old, old]));
    objects.destroy(old);
    apply(&mut objects, &piece, &mut map).unwrap();
    check_tank(&objects, map.get(old).unwrap(), enemy);
    assert_eq!(objects.len(), 4);
}

#[test]
fn applied_again_it_updates_in_place_and_a_child_added_by_hand_stays() {
    let (mut source, mut replica) = (Objects::new(), Replica::default());
    let [old, turret, ..] = tank(&mut source);
    replica.receive(&bytes(source.extract(&[old])));
    let [new, new_turret] = [old, turret].map(|it| replica.1.get(it).unwrap());
    let flag = replica.0.create_child(new, ()).unwrap();
    replica.0.add_all(new, (Crown, Sound(Box::new(flag)))).unwrap();
    diary(&mut replica.0);

    source.get_mut::<Writer>(old).unwrap().0 = 7;
    source.remove::<Writer>(turret).unwrap();
    replica.receive(&bytes(source.extract(&[old])));
    let objects = &mut replica.0;
    assert_eq!(diary(objects), ["disassemble 2"]);
    assert_eq!(objects.get::<Writer>(new), Some(&Writer(7)));
    assert!(!objects.has::<Crown>(new) && objects.has::<Sound>(new));
    assert_eq!(children(objects, new), [flag, new_turret]);
    assert!([flag, new_turret].iter().all(|&it| objects.tree().parent(it) == Some(new)));
}

#[test]
fn a_dead_root_is_refused_by_name() {
    let objects = Objects::new();
    let piece = objects.extract(&[Handle::DANGLING]);
    let error = piece.check().unwrap_err().to_string();
    assert_eq!(serde_json::to_string(&piece).unwrap_err().to_string(), error);
}

#[test]
fn a_handle_that_the_walk_doesnt_reach_is_named_with_the_derive() {
    #[derive(Clone, Serialize, Deserialize)]
    struct Hidden(Option<Handle>);
    #[derive(Component, Clone, Serialize, Deserialize)]
    struct Only {
        plan: Hidden,
    }
    #[derive(Component, Clone, Serialize, Deserialize)]
    struct Both {
        seen: Handle,
        plan: Hidden,
    }
    #[derive(Component, Serialize, Deserialize)]
    struct Unique {
        seen: Handle,
        plan: Hidden,
    }
    register_components! { struct Game { objects: 9, components: [Only, Both, Unique] } }

    let mut objects = ObjectManager::<Game>::new();
    let seen = objects.create(Only { plan: Hidden(None) }).unwrap();
    assert_eq!(objects.extract(&[seen]).check(), Ok(()));
    let plan = || Hidden(Some(seen));
    let only = objects.create(Only { plan: plan() }).unwrap();
    let both = objects.create(Both { seen, plan: plan() }).unwrap();
    for it in [only, both] {
        let error = objects.extract(&[it]).check().unwrap_err();
        assert!(matches!(error, Error::Unreached { field: "plan", .. }));
        assert!(error.to_string().contains("#[derive(MapHandles)]"), "{error}");
        assert!(postcard::to_allocvec(&objects.extract(&[it])).is_err());
    }
    let unique = objects.create(Unique { seen, plan: plan() }).unwrap();
    let piece = bytes(objects.extract(&[unique]));
    let error = apply(&mut objects, &piece, &mut HandleMap::new()).unwrap_err().to_string();
    assert!(error.contains("`Unique.plan`") && objects.len() == 4, "{error}");
}
