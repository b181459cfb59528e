//! Places, from an object's own down to its descendants'.

use glam::{Affine2, Vec2};
use partwise::prelude::*;
use partwise::{Change, Changes, IncludingStopped, Object};
use serde::{Deserialize, Serialize};

use crate::Engine;

/// An object's place relative to its parent.
#[component(requires(Global = default))]
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Transform {
    /// In metres.
    pub position: Vec2,
    /// In radians, anticlockwise.
    pub angle: f32,
}

/// An object's place in the world. Each manager works it out, so it is never sent.
#[component(transient)]
#[derive(Clone, Copy, Debug, Default)]
pub struct Global(pub Affine2);

/// The watcher by which [`propagate`] knows what has moved.
pub struct Propagation;

/// Updates the [`Global`]s of the subtrees that have moved.
pub fn propagate<R: Engine>(
    reparented: Changes<R, Propagation, Object>,
    moved: Changes<R, Propagation, Transform>,
    tree: Tree<R>,
    mut places: Query<R, (&Transform, &mut Global), IncludingStopped>,
) {
    for top in reparented.chain(moved).map(Change::handle) {
        for object in [top].into_iter().chain(tree.descendants(top)) {
            let parent = tree.parent(object).and_then(|parent| places.get(parent));
            let origin = parent.map_or(Affine2::IDENTITY, |(_, global)| global.0);
            if let Some((local, global)) = places.get_mut(object) {
                global.0 = origin * Affine2::from_angle_translation(local.angle, local.position);
            }
        }
    }
}
