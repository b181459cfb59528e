//! Save format 2. Its fixtures must load for ever, so never write those files again.

use partwise::Change::{Added, Changed, Removed};
use partwise::Object;
use partwise::prelude::*;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::game::*;

const JSON: &str = include_str!("fixtures/version-2.json");
const RON: &str = include_str!("fixtures/version-2.ron");
const POSTCARD: &[u8] = include_bytes!("fixtures/version-2.postcard");

/// Each lookup is in another order than its pool, and `Net` has every kind of change to see.
fn scene() -> (Objects, [Handle; 5]) {
    let mut objects = Objects::with_id(2);
    let all = [0, 1, 2, 3, 4].map(|n| objects.create((Health(n), Tile(0, 0))).unwrap());
    let [king, a, b, gone, _] = all;
    objects.add_all(a, (Target(a), owned_by(king), Mortal)).unwrap();
    objects.add(b, Target(king)).unwrap();
    objects.catch_up::<Net>();
    objects.modify(a, |target: &mut Target| target.0 = king).unwrap();
    objects.add(king, Tile(0, 0)).unwrap();
    objects.set_parent(b, king).unwrap();
    objects.destroy(gone);
    let new = objects.create(Health(9)).unwrap();
    objects.get_mut::<Health>(a).unwrap().0 = 7;
    (objects, [king, a, b, gone, new])
}

fn carry<R: Registry>(objects: &impl Serialize) -> ObjectManager<R>
where
    ObjectManager<R>: DeserializeOwned,
{
    postcard::from_bytes(&postcard::to_allocvec(objects).unwrap()).unwrap()
}

#[test]
fn the_fixtures_hold_the_order_of_lookups_and_what_was_unseen() {
    let (_, [king, a, b, gone, new]) = scene();
    let loaded: [Objects; 3] = [
        serde_json::from_str(JSON).unwrap(),
        ron::from_str(RON).unwrap(),
        postcard::from_bytes(POSTCARD).unwrap(),
    ];
    for mut objects in loaded {
        assert_eq!(sources::<Target>(&objects, king), [b, a]);
        assert!(objects.with_value(&Tile(0, 0)).map(Handle::index).eq([1, 2, 4, 0]));
        assert_eq!(taken::<Net, Health>(&mut objects), [Removed(gone), Changed(a), Added(new)]);
        assert_eq!(taken::<Net, Object>(&mut objects), [Removed(gone), Changed(b), Added(new)]);
        assert!(objects.changes::<Gpu, Health>().map(|it| matches!(it, Added(_))).eq([true; 5]));
        objects.destroy(king);
        assert_eq!(objects.resource::<Epitaphs>().0, [a]);
    }
}

#[test]
fn another_watchers_looking_changes_no_save() {
    let (mut objects, _) = scene();
    let before = serde_json::to_string(&objects).unwrap();
    objects.catch_up::<Gpu>();
    assert_eq!(serde_json::to_string(&objects).unwrap(), before);
}

/// The same names, with nothing tracked.
mod plain {
    use super::*;

    #[derive(Component, Serialize, Deserialize)]
    pub struct Target(pub Handle);
    #[derive(Component, Serialize, Deserialize)]
    pub struct OwnedBy {
        pub owner: Handle,
        pub slot: u8,
    }
    #[derive(Component, Serialize, Deserialize)]
    pub struct Tile(pub i32, pub i32);

    register_components! {
        pub struct Game {
            objects: 9,
            components: [Health, Target, OwnedBy, Tile, Mortal],
            resources: [Epitaphs],
            watchers: [#[external] Gpu => [Health]],
        }
    }
}

#[test]
fn a_save_from_before_the_links_loads_with_its_dead_links_cleaned_up() {
    let mut old = ObjectManager::<plain::Game>::new();
    let [king, dead] =
        [1, 2].map(|health| old.create((Health(health), plain::Tile(0, 0))).unwrap());
    let [loyal, lost] = [king, dead].map(|it| old.create(plain::Target(it)).unwrap());
    let coin = old.create((plain::OwnedBy { owner: dead, slot: 0 }, Mortal)).unwrap();
    old.destroy(dead);

    let mut in_place = Objects::new();
    in_place.load_from(serde_json::to_value(&old).unwrap()).unwrap();
    for mut objects in [carry::<Game>(&old), in_place] {
        assert_eq!(sources::<Target>(&objects, king), [loyal]);
        assert!(objects.contains(lost) && !objects.has::<Target>(lost));
        assert_eq!(objects.resource::<Epitaphs>().0, [coin]);
        assert!(objects.with_value(&Tile(0, 0)).eq([king]));
        assert_eq!(taken::<Net, Target>(&mut objects), [Added(loyal)]);
    }
}

#[test]
fn a_save_with_lookups_and_watchers_loads_where_nothing_is_tracked() {
    let (objects, [king, a, ..]) = scene();
    assert_eq!(carry::<plain::Game>(&objects).get::<plain::Target>(a).unwrap().0, king);
}

#[test]
fn watchers_follow_their_aliases_and_see_a_transient_type_go() {
    register_components! {
        struct Before {
            objects: 9,
            components: [#[transient] Health, Tile],
            watchers: [Net => [Health, Tile]],
        }
    }
    register_components! {
        struct After {
            objects: 9,
            components: [#[transient] Health, #[name = "Cell"] #[alias = "Tile"] Tile],
            watchers: [#[alias = "Net"] Hud => [Object, Health, Tile]],
        }
    }

    let mut old = ObjectManager::<Before>::new();
    let known = old.create((Health(1), Tile(0, 0))).unwrap();
    old.catch_up::<Net>();
    let new = old.create((Health(1), Tile(0, 0))).unwrap();
    let mut objects = carry::<After>(&old);
    assert!(objects.changes::<Hud, Health>().eq([Removed(known)]));
    assert!(objects.changes::<Hud, Tile>().eq([Added(new)]));
    assert!(objects.changes::<Hud, Object>().eq([Added(known), Added(new)]));
}

#[test]
fn loading_in_place_tells_an_external_watcher_the_difference() {
    let mut objects = Objects::new();
    let [stays, dies] = [1, 2].map(|health| objects.create(Health(health)).unwrap());
    let save = serde_json::to_value(&objects).unwrap();
    let born = objects.create(Health(3)).unwrap();
    objects.destroy(dies);
    objects.catch_up::<Gpu>();
    objects.load_from(json!({ "format": 2 })).unwrap_err();
    assert_eq!(taken::<Gpu, Health>(&mut objects), []);
    objects.load_from(save).unwrap();
    assert_eq!(taken::<Gpu, Health>(&mut objects), [Removed(born), Changed(stays), Added(dies)]);
}

#[test]
fn a_save_that_contradicts_itself_is_refused_with_the_cause() {
    for (place, value, cause) in [
        ("/lookups/Tile", json!("0*999999999"), "the lookup of `Tile` has more objects"),
        ("/lookups/Target", json!("0"), "slot 0 is in the lookup of `Target`"),
        ("/watchers/Net/pools/Health/added", json!("0*999999999"), "`Net` has one `Health` twice"),
        ("/watchers/Net/objects/changed", json!("77"), "`Net` has `Object` in slot 77"),
        ("/watchers/Net/objects", json!({ "added": "" }), "missing field `removed`"),
        (
            "/watchers/Net/objects/removed",
            json!(["0v1@2"]),
            "`Net` has the removal of one `Object`",
        ),
        ("/watchers/Net/objects/removed", json!(["9v1@2", "9v1@2"]), "`Object` twice"),
        ("/format", json!(1), "unknown field `lookups`"),
    ] {
        let mut save: Value = serde_json::from_str(JSON).unwrap();
        *save.pointer_mut(place).unwrap() = value;
        let error = Objects::load(save).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}
