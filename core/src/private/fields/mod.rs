//! The walk over a type's fields, as the macros write it.
//!
//! A macro sees only how a field's type is spelt. For that type, and for each type among its
//! arguments, it writes a probe, from which the compiler chooses a walker:
//!
//! ```text
//! route: Vec<(Handle, Vec2)>     Each of the Parts (Own, Opaque)
//! ```

mod choice;
mod walkers;

use core::marker::PhantomData;

pub use self::choice::{FieldProbe, PackedField, PackedProbe, UNKNOWN};
use self::walkers::Walker;
use crate::kernel::{Mapping, Survey, facts};

/// The walk over a type's fields. `#[component]` writes number 0. `#[derive(MapHandles)]` writes number
/// 2 for its trait to call, and for a generic type number 1, for where its parameters lack that trait.
pub trait FieldWalk<const N: u8> {
    /// Makes a pass over the fields.
    fn walk(pass: Pass<'_, Self>);
}

/// The facts of a type with `#[derive(MapHandles)]`. Those of its fields aren't asked for, as it may hold itself.
pub const DERIVED: u8 = facts::REACHES | facts::MISSES;

/// One pass over a value's fields.
pub enum Pass<'a, T: ?Sized> {
    /// It changes the handles.
    Map(&'a mut T, Mapping<'a>),
    /// It only looks.
    Survey(&'a T, &'a mut Survey),
    /// It gathers the facts of their types. A constant would need each probe a second time.
    Ask(&'a mut u8),
}

/// Says that `W` walks the type `T`.
pub struct Chosen<T: ?Sized, W>(PhantomData<(W, T)>);

impl<T: ?Sized, W: Walker<T>> Chosen<T, W> {
    /// Maps a field's handles.
    #[inline(always)]
    pub fn map(self, field: &mut T, map: Mapping<'_>) {
        W::map(field, map);
    }

    /// Surveys a field. One that is skipped has no name.
    #[inline(always)]
    pub fn survey(self, name: Option<&'static str>, field: &T, survey: &mut Survey) {
        survey.field(name, |survey| W::survey(field, survey));
    }

    /// Adds the facts of a field.
    #[inline(always)]
    pub fn tell(self, all: &mut u8) {
        *all |= W::FACTS;
    }

    /// A type that doesn't iterate has its walker already.
    #[inline(always)]
    pub fn choose(self) -> Self {
        self
    }
}
