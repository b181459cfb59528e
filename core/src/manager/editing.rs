//! One object's component by id, for templates and the inspector. Each function that takes a type
//! panics if the id is of another.

use alloc::boxed::Box;
use core::any::{Any, TypeId};

use super::ObjectManager;
use super::untyped::check;
use crate::error::Error;
use crate::layout::Registry;
use crate::storage::Handle;
use crate::store::Loose;

impl<R: Registry> ObjectManager<R> {
    pub(crate) fn value_of<T: 'static>(&self, id: usize, handle: Handle) -> Option<&T> {
        Some(&self.values_of(id)[self.world.store.find(id, handle)?])
    }

    /// Adds or replaces a component, as `add` does.
    pub(crate) fn add_boxed(
        &mut self,
        handle: Handle,
        id: usize,
        value: Box<dyn Any>,
    ) -> Result<(), Error> {
        let kind = self.world.store.kind(id);
        check(&kind.format.value, (*value).type_id());
        let value = Box::into_raw(value) as *mut core::mem::ManuallyDrop<dyn Any>;
        // SAFETY: the new box frees only the memory, and outlives the `Loose` that owns the value.
        unsafe {
            let mut memory = Box::from_raw(value);
            let mut cargo = [Loose::new(kind, (&raw mut *memory).cast())];
            self.world.outermost(|world| Ok(world.add(handle, &mut cargo[..])?))
        }
    }

    /// The default value of the component `id`, if it has one.
    #[cfg(feature = "templates")]
    pub(crate) fn default_of<T: 'static>(id: usize) -> Option<T> {
        let table = &R::__LAYOUT.table;
        check(&table.components[id].format.value, TypeId::of::<T>());
        let default = table.ability(R::__DEFAULTS, id)?;
        let mut value = core::mem::MaybeUninit::<T>::uninit();
        // SAFETY: the function writes a `T`.
        unsafe {
            (default.write)(value.as_mut_ptr().cast());
            Some(value.assume_init())
        }
    }

    /// The id of `Name`, for [`value_of`](Self::value_of). It searches the list, so keep the answer.
    pub(crate) fn name_id() -> Option<usize> {
        let components = R::__LAYOUT.table.components;
        components.iter().position(|kind| kind.format.value.id == TypeId::of::<crate::Name>())
    }
}
