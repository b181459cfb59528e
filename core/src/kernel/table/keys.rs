//! What a link or an indexed value is indexed under, as functions on untyped pointers.

use core::any::TypeId;
use core::hash::{BuildHasher, Hash};

use super::{ComponentInfo, Has, Table, refuse};
use crate::kernel::{Handle, guarded};

/// What `#[component(link)]` implements.
pub trait Link: 'static {
    /// Its one handle.
    fn target(&self) -> Handle;

    /// What gives each field its present value again.
    fn undo(&self) -> impl FnOnce(&mut Self) + 'static;
}

/// `Handle`, under an error that says why it is needed.
#[diagnostic::on_unimplemented(
    message = "a link points through one `Handle` field, and `{Self}` is not `Handle`",
    label = "not a `Handle`",
    note = "a link is removed when its target dies, so it needs no `Option`",
    note = "if another field is the target, mark that one with `#[component(target)]`"
)]
pub trait LinkTarget {
    /// `self`.
    fn handle(self) -> Handle;
}

#[diagnostic::do_not_recommend]
impl LinkTarget for Handle {
    #[inline]
    fn handle(self) -> Handle {
        self
    }
}

/// `Clone`, under an error that says why it is needed.
#[diagnostic::on_unimplemented(
    message = "a link can't hold `{Self}`, which doesn't implement `Clone`",
    label = "a `modify` that is refused puts this field back",
    note = "put `#[derive(Clone)]` on `{Self}`, or move the field to another component"
)]
pub trait LinkField {
    /// A clone.
    fn keep(&self) -> Self;
}

#[diagnostic::do_not_recommend]
impl<T: Clone> LinkField for T {
    #[inline]
    fn keep(&self) -> Self {
        self.clone()
    }
}

/// `Hash` and `Eq`, under an error that says why they are needed.
#[diagnostic::on_unimplemented(
    message = "`{Self}` can't be indexed, as it lacks `Hash` or `Eq`",
    label = "its values are looked up by hash",
    note = "put `#[derive(PartialEq, Eq, Hash)]` on `{Self}`"
)]
pub trait Indexable: 'static {
    /// The same in every run, though no order depends on it.
    fn key(&self) -> u64;

    /// `==`.
    fn is(&self, other: &Self) -> bool;
}

#[diagnostic::do_not_recommend]
impl<T: Hash + Eq + 'static> Indexable for T {
    #[inline]
    fn key(&self) -> u64 {
        foldhash::fast::FixedState::default().hash_one(self)
    }

    #[inline]
    fn is(&self, other: &Self) -> bool {
        self == other
    }
}

/// How a type's objects are found.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum KeyRole {
    /// By their target, with which the link goes.
    Link,
    /// By their target, with which they go.
    Cascade,
    /// By their value.
    Index,
}

/// The functions of one link or indexed type. Each takes pointers to values of that type.
pub struct Keys {
    pub(crate) role: KeyRole,
    pub(in crate::kernel) of: TypeId,
    /// The bits of a link's target, or else a hash.
    pub(in crate::kernel) key: unsafe fn(*const u8) -> u64,
    pub(in crate::kernel) same: unsafe fn(*const u8, *const u8) -> bool,
    /// Runs a change of a link, and undoes it if it returns false or panics.
    pub(in crate::kernel) attempt: unsafe fn(*mut u8, &mut dyn FnMut() -> bool),
}

impl Keys {
    /// The entry for the link `T`.
    pub const fn link<T: Link>(cascades: bool) -> Self {
        // SAFETY: the functions are called with pointers to `T`s that may be borrowed so. No
        // borrow lasts while the change runs.
        unsafe {
            Self {
                role: if cascades { KeyRole::Cascade } else { KeyRole::Link },
                of: TypeId::of::<T>(),
                key: |value| (*value.cast::<T>()).target().to_bits(),
                same: |a, b| (*a.cast::<T>()).target() == (*b.cast::<T>()).target(),
                attempt: |value, change| {
                    let mut undo = Some((*value.cast::<T>()).undo());
                    let mut restore = || undo.take().map_or((), |undo| undo(&mut *value.cast()));
                    if !guarded(&mut restore, |_| change(), |restore| restore()) {
                        restore();
                    }
                },
            }
        }
    }

    /// The entry for the indexed type `T`.
    pub const fn index<T: Indexable>() -> Self {
        // SAFETY: as in `link`.
        unsafe {
            Self {
                role: KeyRole::Index,
                of: TypeId::of::<T>(),
                key: |value| (*value.cast::<T>()).key(),
                same: |a, b| (*a.cast::<T>()).is(&*b.cast()),
                attempt: |_, change| _ = change(),
            }
        }
    }

    #[inline(always)]
    pub(crate) const fn is_link(&self) -> bool {
        !matches!(self.role, KeyRole::Index)
    }
}

impl ComponentInfo {
    #[inline(always)]
    pub(crate) const fn is_keyed(&self) -> bool {
        matches!(self.keys, Some(_functions))
    }

    #[inline(always)]
    pub(crate) const fn is_link(&self) -> bool {
        matches!(self.keys, Some(keys) if keys.is_link())
    }

    /// Whether an object with this component is destroyed with its target.
    #[cfg(feature = "serde")]
    pub(crate) fn cascades(&self) -> bool {
        self.keys.is_some_and(|keys| keys.role == KeyRole::Cascade)
    }

    /// # Safety
    /// The type is from a store's table, and `value` points to one that may be read.
    #[inline(always)]
    pub(in crate::kernel) unsafe fn target(&self, value: *const u8) -> Option<Handle> {
        let keys = self.keys.filter(|keys| keys.is_link())?;
        // SAFETY: the value may be read, and the store checked that the keys are of this type.
        Some(Handle::from_bits(unsafe { (keys.key)(value) }).unwrap_or_default())
    }

    /// Stops the build if the type may not be borrowed mutably.
    #[track_caller]
    pub(crate) const fn check_writable(&self) {
        if let Some(keys) = self.keys {
            refuse(&[
                "`",
                self.names.name,
                if keys.is_link() { "` is a link" } else { "` is indexed" },
                ", so it can't be borrowed mutably; change it with `modify` or `add`",
            ]);
        }
    }
}

impl Table {
    /// How many types are links or indexed.
    pub(crate) const fn reverse_indexes(&self) -> usize {
        let (mut infos, mut count) = (self.components, 0);
        while let [info, rest @ ..] = infos {
            (count, infos) = (count + matches!(info.keys, Some(_functions)) as usize, rest);
        }
        count
    }
}

/// Stops the build unless `T` may be borrowed mutably. Call it in a `const` block.
#[track_caller]
pub(crate) const fn check_writable<R: Has<T>, T>() {
    R::__LAYOUT.table.components[R::__ID].check_writable();
}

/// Stops the build unless `T` is a link. Call it in a `const` block.
#[track_caller]
pub(crate) const fn check_link<R: Has<T>, T>() {
    let info = &R::__LAYOUT.table.components[R::__ID];
    if !info.is_link() {
        refuse(&["`", info.names.name, "` is not a link; declare it with `#[component(link)]`"]);
    }
}

/// Stops the build unless `T` is indexed. Call it in a `const` block.
#[track_caller]
pub(crate) const fn check_indexed<R: Has<T>, T>() {
    let info = &R::__LAYOUT.table.components[R::__ID];
    if !info.is_keyed() || info.is_link() {
        let advice = "declare it with `#[component(indexed)]`, or list it as `#[indexed]`";
        refuse(&["`", info.names.name, "` is not indexed; ", advice]);
    }
}
