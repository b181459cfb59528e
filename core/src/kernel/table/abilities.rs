//! The traits that a listed type may or may not have, as functions on untyped pointers.

use core::any::TypeId;
use core::fmt::Debug;

use super::Table;

/// One entry for each component and then each resource: `None` where the type lacks the trait.
pub type Abilities<F> = &'static [Option<Ability<F>>];

/// The functions `F` of one type.
#[derive(Clone, Copy)]
pub struct Ability<F> {
    pub(in crate::kernel) of: TypeId,
    pub(in crate::kernel) functions: F,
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
    // SAFETY: `place` has room for a `T`, and nothing there is dropped.
    unsafe { core::ptr::write(place as *mut T, T::default()) }
}

/// `Clone`.
#[derive(Clone, Copy)]
pub struct Cloner {
    /// Clones one value from the first pointer to uninitialized memory at the second.
    pub(in crate::kernel) one: unsafe fn(*const u8, *mut u8),
    /// See [`clone_word`].
    pub(in crate::kernel) word: unsafe fn(*const u8, *mut u8, u64, &mut u64),
}

impl Ability<Cloner> {
    /// The entry for `T`.
    pub const fn cloner<T: Clone + 'static>() -> Self {
        let functions = Cloner { one: clone_one::<T>, word: clone_word::<T> };
        Self { of: TypeId::of::<T>(), functions }
    }
}

/// # Safety
/// `source` points to a `T`, and `target` is valid for writing one.
pub(in crate::kernel) unsafe fn clone_one<T: Clone>(source: *const u8, target: *mut u8) {
    // SAFETY: `source` has a `T`, and `target` has room for one.
    unsafe { core::ptr::write(target as *mut T, (*(source as *const T)).clone()) }
}

/// Of the 64 places at `target`, makes those that are `wanted` equal those at `source`. The `live` ones
/// hold values, whose memory is reused. If a `Clone` panics, `live` has those that then need a drop.
///
/// # Safety
/// The wanted places hold values at `source` and exist at `target`, and every live one is wanted.
unsafe fn clone_word<T: Clone>(
    source: *const u8,
    target: *mut u8,
    mut wanted: u64,
    live: &mut u64,
) {
    let (source, target) = (source as *const T, target as *mut T);
    // SAFETY: it reaches only wanted places, and reads only the live ones at `target`.
    unsafe {
        // For a type that is `Copy`, this is one block copy.
        if *live == u64::MAX {
            return (*(target as *mut [T; 64])).clone_from_slice(&*(source as *const [T; 64]));
        }
        while wanted != 0 {
            let at = wanted.trailing_zeros() as usize;
            if !core::mem::needs_drop::<T>() || *live >> at & 1 == 0 {
                target.add(at).write((*source.add(at)).clone());
                *live |= (core::mem::needs_drop::<T>() as u64) << at;
            } else {
                (*target.add(at)).clone_from(&*source.add(at));
            }
            wanted &= wanted - 1;
        }
    }
}

/// Whether the component `id` is `Clone`. Asking compiles none of the functions.
#[cfg(feature = "templates")]
pub(crate) fn is_clone<R: super::Registry>(id: usize) -> bool {
    let all: &super::IdSet = const {
        &{
            let (mut all, mut id) = (super::IdSet::EMPTY, 0);
            while id < R::FACTORIES.len() && id < R::__CLONES.len() {
                if R::__CLONES[id].is_some() {
                    all.insert(id);
                }
                id += 1;
            }
            all
        }
    };
    all.contains(id)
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

/// `Clone + Send + Sync`, for a component of one registry. Templates can share its values.
#[derive(Clone, Copy)]
#[cfg_attr(not(feature = "templates"), expect(dead_code, reason = "only templates ask"))]
pub struct Shared {
    /// The registry and the id of the pool that `give` writes to.
    pub(in crate::kernel) pool: (TypeId, usize),
    /// Gives a store's `Newborn` a clone of a value.
    pub(in crate::kernel) give: unsafe fn(*mut (), *const u8),
}
