//! `extract` and `apply`. The fixtures must load for ever, so never write those files again.

use partwise::prelude::*;
use partwise::{Error, HandleMap};
use serde::{Deserialize, Serialize};

use crate::game::*;
use crate::sending::*;

pub const JSON: &str = include_str!("fixtures/piece-2.json");
pub const POSTCARD: &[u8] = include_bytes!("fixtures/piece-2.postcard");
const FORMAT_1: (&str, &[u8]) =
    (include_str!("fixtures/piece-1.json"), include_bytes!("fixtures/piece-1.postcard"));

#[test]
fn the_newest_fixtures_are_still_written_and_all_are_read() {
    let mut source = Objects::with_id(3);
    let [old, _, _, enemy] = tank(&mut source);
    let json = serde_json::to_string_pretty(&source.extract(&[old])).unwrap();
    assert!(json.lines().eq(JSON.lines()));
    assert_eq!(bytes(source.extract(&[old])), POSTCARD);

    // One map takes both, as the origin of the older follows from its id.
    let [mut text, mut binary] = [(); 2].map(|()| Replica::default());
    for (json, postcard) in [FORMAT_1, (JSON, POSTCARD)] {
        text.0.apply(&mut serde_json::Deserializer::from_str(json), &mut text.1).unwrap();
        binary.receive(postcard);
        for Replica(objects, map) in [&mut text, &mut binary] {
            check_tank(objects, map.get(old).unwrap(), enemy);
            assert_eq!(objects.resource::<Diary>().0, ["assemble 1 lost", "assemble 2"]);
        }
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
    let unique = objects.create(Unique { seen, plan: plan() }).unwrap();
    for it in [only, both, unique] {
        let error = objects.extract(&[it]).check().unwrap_err();
        assert!(matches!(error, Error::Unreached { field: "plan", .. }));
        assert!(error.to_string().contains("#[derive(MapHandles)]"), "{error}");
        assert!(postcard::to_allocvec(&objects.extract(&[it])).is_err());
    }

    let unique = objects.create(Unique { seen, plan: Hidden(None) }).unwrap();
    let mut piece = serde_json::to_value(objects.extract(&[unique])).unwrap();
    piece["pools"]["Unique"]["values"][0]["plan"] = serde_json::to_value(seen).unwrap();
    let error = objects.apply(piece, &mut HandleMap::new()).unwrap_err().to_string();
    assert!(error.contains("`Unique.plan`") && objects.len() == 5, "{error}");
}

#[test]
fn a_field_that_the_walk_or_serde_skips_is_no_obstacle() {
    #[derive(Component, Serialize, Deserialize)]
    struct Receipt {
        #[map_handles(skip)]
        issued_as: Handle,
        #[serde(skip)]
        cached: (Handle, std::rc::Rc<Handle>),
        own: Handle,
    }
    register_components! { struct Game { objects: 2, components: [Receipt] } }

    let (mut objects, mut map) = (ObjectManager::<Game>::new(), HandleMap::new());
    let old = objects.create(()).unwrap();
    objects.add(old, Receipt { issued_as: old, cached: (old, old.into()), own: old }).unwrap();
    let piece = bytes(objects.extract(&[old]));
    apply(&mut objects, &piece, &mut map).unwrap();
    let new = objects.get::<Receipt>(map.get(old).unwrap()).unwrap();
    assert_eq!((new.issued_as, Some(new.own)), (old, map.get(old)));
}
