//! Checking that no handle would be left behind.

use super::{Carried, Plan};
use crate::error::Error;
use crate::kernel::Store;
use crate::kernel::table::{Registry, Walk};

const SEARCHES: bool = cfg!(all(debug_assertions, feature = "serde"));

impl Carried {
    /// Checks the values of the listed slots, which the plan has counted. A debug build also looks
    /// at them through serde.
    #[inline]
    pub(super) fn check_reach<R: Registry>(
        &self,
        store: &Store<R>,
        plan: &Plan,
    ) -> Result<(), Error> {
        let is_suspect = |id| SEARCHES || Walk::of::<R>(id).is_some_and(Walk::misses);
        if !plan.needs.iter().any(|need| is_suspect(need.info.id)) {
            return Ok(());
        }
        for owner in self.keys().map(|slot| store.slots.handle(slot)) {
            for id in store.slots.components(owner.index()).filter(|&id| is_suspect(id)) {
                if let Some(field) = store.missed_field(id, owner) {
                    return Err(store.info(id).unreached(field));
                }
                #[cfg(all(debug_assertions, feature = "serde"))]
                if let Some((audit, position)) =
                    crate::world::Audit::of::<R>(id).zip(store.find(id, owner))
                {
                    audit.check_at(store, position, &mut |_| ())?;
                }
            }
        }
        Ok(())
    }
}
