//! Watchers, links and indexes follow an edit.

use partwise::prelude::*;
use partwise::{Change, Error};
use serde::{Deserialize, Serialize};

use crate::game::value;

#[component(link(cascade))]
#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct OwnedBy {
    owner: Handle,
    slot: u8,
    #[serde(skip)]
    icon: u8,
}

#[component(indexed)]
#[derive(Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
struct Tile {
    x: i32,
    y: i32,
}

struct Map;

register_components! {
    struct Game { objects: 10, components: [OwnedBy, Tile], watchers: [Map => [Tile, OwnedBy]] }
}

#[test]
fn a_watcher_and_an_index_follow_an_edit_and_not_an_empty_or_refused_one() {
    let mut objects = ObjectManager::<Game>::new();
    let handle = objects.create(Tile { x: 1, y: 2 }).unwrap();
    objects.catch_up::<Map>();
    objects.edit(handle, "Tile", &value("{}")).unwrap();
    objects.edit(handle, "Tile", &value("{ x: far }")).unwrap_err();
    assert_eq!(objects.changes::<Map, Tile>().count(), 0);

    objects.edit(handle, "Tile", &value("{ x: 5 }")).unwrap();
    assert!(objects.changes::<Map, Tile>().eq([Change::Changed(handle)]));
    assert!(objects.with_value(&Tile { x: 5, y: 2 }).eq([handle]));
    assert_eq!(objects.with_value(&Tile { x: 1, y: 2 }).count(), 0);
}

#[test]
fn a_link_follows_an_edit_unless_its_new_target_is_dead() {
    let mut objects = ObjectManager::<Game>::new();
    let [first, second, dead] = [(); 3].map(|()| objects.create(()).unwrap());
    let item = objects.create(OwnedBy { owner: first, slot: 1, icon: 7 }).unwrap();
    objects.destroy(dead);
    objects.catch_up::<Map>();

    let refused = objects.edit(item, "OwnedBy", &value(&format!("{{ owner: {dead}, slot: 2 }}")));
    assert!(matches!(refused.unwrap_err().into(), Error::Dead { handle, .. } if handle == dead));
    assert_eq!(objects.get(item), Some(&OwnedBy { owner: first, slot: 1, icon: 7 }));
    assert!(objects.linked_to::<OwnedBy>(first).eq([item]));
    assert_eq!(objects.changes::<Map, OwnedBy>().count(), 0);

    objects.edit(item, "OwnedBy", &value(&format!("{{ owner: {second} }}"))).unwrap();
    assert_eq!(objects.get(item), Some(&OwnedBy { owner: second, slot: 1, icon: 7 }));
    assert!(objects.linked_to::<OwnedBy>(second).eq([item]));
    objects.destroy(first);
    assert!(objects.contains(item));
    objects.destroy(second);
    assert!(!objects.contains(item));
}
