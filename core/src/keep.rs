//! Keeping the fields that a change in place leaves alone.
//!
//! Serde can only make a whole new value. So one is made, and then the old value's other fields are
//! swapped into it, by code that `#[component]` generates. That code costs every build its time, so
//! the choices are made here.

use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec::Vec;
use core::any::Any;
use core::marker::PhantomData;

/// A type whose fields a macro has seen, or one that holds such values in fixed places.
pub trait Keeps {
    /// Swaps the fields that serde doesn't read, and those that aren't `touched`, at any depth.
    fn keep(&mut self, old: &mut Self, touched: Touched<'_>);
}

/// [`Keeps::keep`] for a listed type.
pub type Keep = fn(&mut dyn Any, &mut dyn Any, Touched<'_>);

pub(crate) const fn erased<T: Keeps + 'static>() -> Keep {
    |new, old, touched| {
        if let Some((new, old)) = new.downcast_mut::<T>().zip(old.downcast_mut()) {
            new.keep(old, touched);
        }
    }
}

impl<T: Keeps> Keeps for Option<T> {
    fn keep(&mut self, old: &mut Self, touched: Touched<'_>) {
        self.iter_mut().zip(old).for_each(|(new, old)| new.keep(old, touched));
    }
}

impl<T: Keeps> Keeps for Box<T> {
    fn keep(&mut self, old: &mut Self, touched: Touched<'_>) {
        T::keep(self, old, touched);
    }
}

impl<T: Keeps, const N: usize> Keeps for [T; N] {
    fn keep(&mut self, old: &mut Self, _: Touched<'_>) {
        self.iter_mut().zip(old).for_each(|(new, old)| new.keep(old, Touched::ALL));
    }
}

/// Finds out whether a field's type is [`Keeps`], in the way of a `Probe`.
pub struct KeepProbe<T>(PhantomData<T>);

type Inside<T> = Option<fn(&mut T, &mut T, Touched<'_>)>;

/// The answer for a type that isn't.
pub trait LacksKeeps<T> {
    /// Nothing can be kept inside it.
    const __INSIDE: Inside<T> = None;
}

impl<T> LacksKeeps<T> for KeepProbe<T> {}

impl<T: Keeps> KeepProbe<T> {
    /// Keeps what can be kept inside it.
    pub const __INSIDE: Inside<T> = Some(T::keep);
}

/// A key of a value's data that is new, and those inside it if that is known.
pub(crate) struct Key {
    pub(crate) name: String,
    pub(crate) inside: Option<Vec<Key>>,
}

/// The keys of a value's data that are new. `None` stands for all.
#[derive(Clone, Copy)]
pub struct Touched<'a>(pub(crate) Option<&'a [Key]>);

/// For each field of a struct that is in its data, its names there. A flattened one has none.
type Fields = &'static [&'static [&'static str]];

/// Whether `rename_all` could make this key of one of these names.
fn is_among(key: &Key, names: &[&str]) -> bool {
    fn letters(text: &str) -> impl Iterator<Item = u8> {
        text.bytes().filter(|it| !matches!(it, b'_' | b'-')).map(|it| it.to_ascii_lowercase())
    }
    names.iter().any(|name| letters(name).eq(letters(&key.name)))
}

impl Touched<'_> {
    /// Everything that serde reads.
    pub const ALL: Self = Self(None);

    /// Hand-written impls may have keys that are no field's, and those may then be in any.
    pub fn among(self, fields: Fields) -> Self {
        let is_known = |key| fields.iter().any(|names| names.is_empty() || is_among(key, names));
        Self(self.0.filter(|keys| keys.iter().all(is_known)))
    }

    /// What is touched inside one of the fields, unless nothing is.
    fn in_field(self, fields: Fields, at: usize) -> Option<Self> {
        let Some(keys) = self.0 else { return Some(self) };
        let mut own = keys.iter().filter(|key| match fields[at] {
            [] => !fields.iter().any(|names| names.contains(&&*key.name)),
            names => is_among(key, names),
        });
        let inside = own.next()?.inside.as_deref();
        Some(Self(inside.filter(|_| !fields[at].is_empty() && own.next().is_none())))
    }

    /// Keeps one of the fields, or else what can be kept inside it.
    pub fn field<T>(self, fields: Fields, at: usize, new: &mut T, old: &mut T, inside: Inside<T>) {
        match self.in_field(fields, at) {
            Some(touched) => touched.inside(new, old, inside),
            None => core::mem::swap(new, old),
        }
    }

    /// Keeps what can be kept inside a field, whose data has these keys.
    pub fn inside<T>(self, new: &mut T, old: &mut T, inside: Inside<T>) {
        if let Some(keep) = inside {
            keep(new, old, self);
        }
    }
}
