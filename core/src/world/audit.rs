//! Checking that a type's walk reaches every handle that serde meets in its values.

use core::any::Any;

use crate::error::Error;
use crate::handles::search::Searcher;
use crate::kernel::Store;
use crate::kernel::table::{AnyCast, ComponentInfo, Registry, SerializeVisitor, Walk};

/// That check for one component type.
#[derive(Clone, Copy)]
pub(crate) struct Audit {
    info: &'static ComponentInfo,
    pub(crate) walk: Option<&'static Walk>,
    search: Searcher,
    cast: AnyCast,
}

impl Audit {
    /// `None` if the type isn't `Serialize`.
    pub(crate) fn of<R: Registry>(id: usize) -> Option<Self> {
        struct Erase;

        impl SerializeVisitor for Erase {
            type Output = (Searcher, AnyCast);

            fn visit<T: serde::Serialize + 'static>(self) -> Self::Output {
                const { (Searcher::of::<T>(), AnyCast::of::<T>()) }
            }
        }

        let (search, cast) = R::__serialize(id, Erase)?;
        Some(Self {
            info: &R::__LAYOUT.table.components[id],
            walk: Walk::of::<R>(id),
            search,
            cast,
        })
    }

    #[inline]
    pub(crate) fn check(&self, value: &dyn Any) -> Result<(), Error> {
        let field = self.search.unreached_field(value, self.walk);
        field.map_or(Ok(()), |field| Err(self.info.unreached(field)))
    }

    /// Checks the value at a position in the type's pool.
    #[inline]
    pub(crate) fn check_at<R: Registry>(
        &self,
        store: &Store<R>,
        position: usize,
    ) -> Result<(), Error> {
        self.check(store.any_value(self.info.id, position, self.cast))
    }
}
