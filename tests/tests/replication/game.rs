//! The registry that these tests and the fuzzer share.

use partwise::prelude::*;
use partwise::{HandleMap, LoadError, Object};
use serde::{Deserialize, Serialize};

/// No two objects ever have the same.
#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tag(pub u32);

#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Health(pub u32);

#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[component(requires(Health), packed)]
pub struct Armour(pub u32);

#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[component(capacity = 2)]
pub struct Crown;

#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Aim(pub Vec<Handle>);

#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[component(link)]
pub struct Target(pub Handle);

#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[component(link(cascade))]
pub struct OwnedBy(pub Handle);

/// No watcher lists it.
#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Secret(pub u32);

/// Only clients add it, with the object's tag.
#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sprite(pub u32);

pub struct Net;
/// The same, but external.
pub struct Outer;

register_components! {
    pub struct Game {
        objects: 200,
        components: [Tag, Health, Armour, Crown, Aim, Target, OwnedBy, Secret, Sprite],
        watchers: [
            Net => [Object, Tag, Health, Armour, Crown, Aim, Target, OwnedBy],
            #[external] Outer => [Object, Tag, Health, Armour, Crown, Aim, Target, OwnedBy],
        ],
    }
}

pub type Objects = ObjectManager<Game>;

pub fn save(objects: &Objects) -> Vec<u8> {
    postcard::to_allocvec(objects).unwrap()
}

pub fn load(objects: &mut Objects, save: &[u8]) {
    objects.load_from(&mut postcard::Deserializer::from_bytes(save)).unwrap();
}

pub fn apply<R: Registry>(
    objects: &mut ObjectManager<R>,
    delta: &[u8],
    map: &mut HandleMap,
) -> Result<(), LoadError> {
    objects.apply(&mut postcard::Deserializer::from_bytes(delta), map)
}
