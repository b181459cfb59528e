//! Prefabs are partwise's templates, kept as an external resource so that systems can spawn them.

use partwise::prelude::*;
use partwise::{DataErrors, RefreshReport};

use crate::Engine;

/// Reads the prefabs' files again, and brings what was edited to the living objects. After an error,
/// such as a typing mistake, the prefabs and the objects are as they were.
pub fn reload_prefabs<R: Engine + HasResource<Templates<R>>>(
    objects: &mut ObjectManager<R>,
) -> Result<RefreshReport, DataErrors> {
    let before = objects.resource::<Templates<R>>().clone();
    let mut after = before.clone();
    after.reload()?;
    let report = objects.refresh(&before, &after)?;
    *objects.resource_mut::<Templates<R>>() = after;
    Ok(report)
}
