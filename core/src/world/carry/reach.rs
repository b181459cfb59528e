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
                let field = store.missed_field(id, owner);
                #[cfg(all(debug_assertions, feature = "serde"))]
                let field = field.or_else(|| R::__serialize(id, Search(store, id, owner))?);
                field.map_or(Ok(()), |field| Err(store.info(id).unreached(field)))?;
            }
        }
        Ok(())
    }
}

#[cfg(all(debug_assertions, feature = "serde"))]
struct Search<'a, R>(&'a Store<R>, usize, crate::kernel::Handle);

#[cfg(all(debug_assertions, feature = "serde"))]
impl<R: Registry> crate::kernel::table::SerializeVisitor for Search<'_, R> {
    type Output = Option<&'static str>;

    fn visit<T: serde::Serialize + 'static>(self) -> Self::Output {
        let Self(store, id, owner) = self;
        let value: &T = store.value_at(id, store.find(id, owner)?);
        crate::handles::search::unreached_field(value, Walk::of::<R>(id))
    }
}
