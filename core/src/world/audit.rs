//! Checking that a type's walk reaches every handle that serde meets in its values.

use core::any::Any;

use crate::error::Error;
use crate::handles::search::Searcher;
use crate::kernel::table::{AnyCast, ComponentInfo, Registry, SerializeVisitor, Walk};
use crate::kernel::{Handle, Store};

/// That check for one component type.
#[derive(Clone, Copy)]
pub(crate) struct Audit {
    info: &'static ComponentInfo,
    pub(crate) walk: Option<&'static Walk>,
    searcher: Searcher,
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

        let (searcher, cast) = R::__serialize(id, Erase)?;
        Some(Self {
            info: &R::__LAYOUT.table.components[id],
            walk: Walk::of::<R>(id),
            searcher,
            cast,
        })
    }

    #[inline]
    pub(crate) fn check(&self, value: &dyn Any) -> Result<(), Error> {
        self.search(value, &mut |_| ())
    }

    /// Checks the value at a position in the type's pool, and shows `meet` the handles in it.
    #[inline]
    pub(crate) fn check_at<R: Registry>(
        &self,
        store: &Store<R>,
        position: usize,
        meet: &mut dyn FnMut(Handle),
    ) -> Result<(), Error> {
        self.search(store.any_value(self.info.id, position, self.cast), meet)
    }

    #[inline]
    fn search(&self, value: &dyn Any, meet: &mut dyn FnMut(Handle)) -> Result<(), Error> {
        let field = self.searcher.unreached_field(value, self.walk, meet);
        field.map_or(Ok(()), |field| Err(self.info.unreached(field)))
    }
}
