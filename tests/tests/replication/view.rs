//! What a client should see, worked out apart from the replicator, and what it does see.

use std::collections::{BTreeMap, BTreeSet};

use partwise::HandleMap;
use partwise::prelude::*;

use crate::game::*;

/// A description of each object, by the server's handles.
pub type View = BTreeMap<Handle, String>;

/// `name` gives the server's handle of an object that is in sight.
fn describe(objects: &Objects, it: Handle, name: &dyn Fn(Handle) -> Option<Handle>) -> String {
    let tree = objects.tree();
    let children = Vec::from_iter(tree.children(it).filter_map(name));
    let place = (tree.parent(it).map(name), children, tree.is_allowed(it), tree.is_running(it));
    let aim = objects.get::<Aim>(it).map(|aim| Vec::from_iter(aim.0.iter().map(|&it| name(it))));
    let target = objects.get::<Target>(it).and_then(|link| name(link.0));
    let owner = objects.get::<OwnedBy>(it).map(|link| name(link.0));
    let sources = BTreeSet::from_iter(objects.linked_to::<Target>(it).filter_map(name));
    let health = (objects.get::<Health>(it), objects.is_component_allowed::<Health>(it));
    let rest = (objects.get::<Tag>(it), objects.get::<Armour>(it), objects.get::<Crown>(it));
    format!("{place:?} {aim:?} {target:?} {owner:?} {sources:?} {health:?} {rest:?}")
}

pub fn of_server(server: &Objects, wanted: Option<&[Handle]>) -> View {
    let mut due = wanted.map_or_else(|| server.handles().collect(), <[_]>::to_vec);
    let mut seen = BTreeSet::new();
    while let Some(it) = due.pop() {
        if server.contains(it) && seen.insert(it) {
            due.extend(server.tree().parent(it));
            due.extend(server.get::<OwnedBy>(it).map(|link| link.0));
        }
    }
    let name = |it| seen.get(&it).copied();
    seen.iter().map(|&it| (it, describe(server, it, &name))).collect()
}

pub fn of_replica(replica: &Objects, map: &HandleMap) -> View {
    assert_eq!((map.len(), replica.count::<Secret>()), (replica.len(), 0));
    assert!(replica.all::<Target>().iter().all(|link| replica.contains(link.0)));
    let name = |it| replica.contains(it).then(|| map.original_of(it).expect("the map knows it"));
    replica.handles().map(|it| (name(it).unwrap(), describe(replica, it, &name))).collect()
}
