//! A small game. The fixture was saved from it, so its types keep their names and fields.

use partwise::prelude::*;
use serde::{Deserialize, Serialize};

#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Body {
    pub gold: u32,
    pub x: f32,
    pub friend: Handle,
}

register_components! { pub struct Game { objects: 100_000, components: [Body] } }

pub type Objects = ObjectManager<Game>;

/// Each object is the friend of the next.
pub fn crowd(len: u32) -> Objects {
    let (mut objects, mut friend) = (Objects::with_id(1), Handle::DANGLING);
    for number in 0..len {
        let x = (number as f32).sqrt();
        friend = objects.create(Body { gold: 1_000 + number, x, friend }).unwrap();
    }
    objects
}

pub fn bodies(objects: &Objects) -> Vec<(Handle, Body)> {
    objects.handles().map(|it| (it, objects.get::<Body>(it).unwrap().clone())).collect()
}
