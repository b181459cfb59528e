//! The traits that a listed type may or may not have, as functions on untyped pointers.

use core::any::TypeId;
use core::fmt::Debug;

use super::Table;

/// One entry for each component and then each resource: `None` where the type lacks the trait.
pub type Abilities<F> = &'static [Option<Ability<F>>];

/// The functions `F` of one type.
#[derive(Clone, Copy)]
pub struct Ability<F> {
    of: TypeId,
    functions: F,
}

impl Table {
    /// The functions of the type at `position`, which counts components and then resources.
    ///
    /// # Panics
    /// If the entry there was made for another type.
    pub(crate) fn ability<F: Copy>(&self, abilities: Abilities<F>, position: usize) -> Option<F> {
        let ability = (*abilities.get(position)?)?;
        let listed = match self.components.get(position) {
            Some(info) => info.value.id,
            None => self.resources[position - self.components.len()].value.id,
        };
        assert!(ability.of == listed, "the registry's tables disagree");
        Some(ability.functions)
    }
}

/// `Default`.
#[derive(Clone, Copy)]
pub struct Defaulter {
    /// Writes the default value to uninitialized memory.
    pub(in crate::kernel) write: unsafe fn(*mut u8),
}

impl Ability<Defaulter> {
    /// The entry for `T`.
    pub const fn defaulter<T: Default + 'static>() -> Self {
        Self { of: TypeId::of::<T>(), functions: Defaulter { write: write_default::<T> } }
    }
}

/// # Safety
/// `place` is valid for writing a `T`.
unsafe fn write_default<T: Default>(place: *mut u8) {
    // SAFETY: the caller's promise.
    unsafe { place.cast::<T>().write(T::default()) }
}

/// `Clone`.
#[derive(Clone, Copy)]
pub struct Cloner {
    /// Clones one value from the first pointer to uninitialized memory at the second.
    pub(in crate::kernel) one: unsafe fn(*const u8, *mut u8),
    /// See [`clone_many`].
    pub(in crate::kernel) many: unsafe fn(*const u8, *mut u8, usize, &mut usize),
}

impl Ability<Cloner> {
    /// The entry for `T`.
    pub const fn cloner<T: Clone + 'static>() -> Self {
        let functions = Cloner { one: clone_one::<T>, many: clone_many::<T> };
        Self { of: TypeId::of::<T>(), functions }
    }
}

/// # Safety
/// `source` points to a `T`, and `target` is valid for writing one.
unsafe fn clone_one<T: Clone>(source: *const u8, target: *mut u8) {
    // SAFETY: the caller's promise.
    unsafe { target.cast::<T>().write((*source.cast::<T>()).clone()) }
}

/// Makes `count` values at `target` equal those at `source`. The first `live` targets hold values,
/// whose memory is reused; `live` keeps counting them, also if a `Clone` panics.
///
/// # Safety
/// `source` points to `count` values, `target` has room for as many elsewhere, and `live <= count`.
unsafe fn clone_many<T: Clone>(source: *const u8, target: *mut u8, count: usize, live: &mut usize) {
    let (source, target) = (source.cast::<T>(), target.cast::<T>());
    // SAFETY: the caller's promise.
    unsafe {
        let source = core::slice::from_raw_parts(source, count);
        core::slice::from_raw_parts_mut(target, *live).clone_from_slice(&source[..*live]);
        while *live < count {
            target.add(*live).write(source[*live].clone());
            *live += 1;
        }
    }
}

/// `Debug`.
#[derive(Clone, Copy)]
pub struct Debugger {
    pub(in crate::kernel) cast: fn(*const u8) -> *const dyn Debug,
}

impl Ability<Debugger> {
    /// The entry for `T`.
    pub const fn debugger<T: Debug + 'static>() -> Self {
        Self { of: TypeId::of::<T>(), functions: Debugger { cast: as_debug::<T> } }
    }
}

fn as_debug<T: Debug + 'static>(value: *const u8) -> *const dyn Debug {
    value as *const T
}

/// `Send + Sync`.
#[derive(Clone, Copy)]
pub struct Shared(());

impl Ability<Shared> {
    /// The entry for `T`.
    pub const fn shared<T: Send + Sync + 'static>() -> Self {
        Self { of: TypeId::of::<T>(), functions: Shared(()) }
    }
}
