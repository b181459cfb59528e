//! The game that the fixtures of format 3 were saved from, so its types keep their names and fields.

use partwise::prelude::*;
use partwise::{HandleMap, Object};
use serde::{Deserialize, Serialize};
use serde_json::json;

#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ant(pub u16);

#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Leaf(pub u16);

#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[component(link, packed)]
pub struct Follows(pub Handle);

/// It comes from another manager, where its home stays.
#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Guest {
    pub home: Handle,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Day(pub u32);

pub struct Hud;

register_components! {
    pub struct Colony {
        objects: 2_000,
        version: 4,
        components: [Ant, Leaf, Follows, Guest],
        resources: [Day],
        watchers: [Hud => [Object, Ant]],
    }
}

pub type Objects = ObjectManager<Colony>;

/// The ids and origins of the saved manager, and of the one that sent it a guest.
pub const OWN: (u8, [u32; 2]) = (5, [0x9e37_79b9, 0xffff_fffe]);
pub const SENDER: (u8, [u32; 2]) = (6, [0xf000_0001, 2]);

pub fn empty((id, origin): (u8, [u32; 2])) -> Objects {
    let mut save = serde_json::to_value(Objects::with_id(id)).unwrap();
    save["provenance"]["origin"] = json!(origin);
    Objects::load(save).unwrap()
}

/// Applies a piece with one guest. It gives the guest here, and its home as the sender knows it.
pub fn visit(objects: &mut Objects, map: &mut HandleMap, from: (u8, [u32; 2])) -> [Handle; 2] {
    let mut sender = empty(from);
    let home = sender.create(()).unwrap();
    let guest = sender.create(Guest { home }).unwrap();
    let mut piece = serde_json::to_value(sender.extract(&[guest])).unwrap();
    // The marks of objects that were born after a load differ from run to run.
    (piece["marks"], piece["outside"]) = (json!("1"), json!([]));
    objects.apply(piece, map).unwrap();
    [map.get(guest).unwrap(), home]
}
