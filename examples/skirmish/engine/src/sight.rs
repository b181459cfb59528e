//! What a client may know.

use partwise::prelude::*;

use crate::{Engine, Global};

/// The objects within `range` of `viewer`. A replicator adds their ancestors by itself.
pub fn in_sight<R: Engine>(objects: &ObjectManager<R>, viewer: Handle, range: f32) -> Vec<Handle> {
    let Some(Global(eye)) = objects.get(viewer) else { return Vec::new() };
    let is_near = |place: &Global| eye.translation.distance(place.0.translation) <= range;
    let all = objects.query::<(Handle, &Global)>().into_iter();
    all.filter(|(_, place)| is_near(place)).map(|(object, _)| object).collect()
}
