//! The impls that the macro writes for each entry of a list, and what follows from them.
//!
//! They are impls for the listed type, not for the registry: the compiler files impls by that type,
//! so with thousands of components a look-up still meets one candidate. An entry that is there twice
//! under two spellings is a conflict between two such impls, and the traits are named for that error.

use crate::kernel::table::{Has, HasCue, HasResource, HasWatcher, Registry, Routes, Watches};

/// A component of `R`.
pub trait ListedOnce<R>: Sized {
    /// Its position in the list.
    const ID: usize;
    /// The `Class` of its options.
    type Class: super::Sound<R, Self>;
}

#[diagnostic::do_not_recommend]
impl<R: Registry, T: ListedOnce<R>> Has<T> for R {
    const __ID: usize = T::ID;
}

/// A resource of `R`.
pub trait ResourceListedOnce<R> {
    /// Its position in the list.
    const ID: usize;
}

#[diagnostic::do_not_recommend]
impl<R: Registry, T: ResourceListedOnce<R>> HasResource<T> for R {
    const __ID: usize = T::ID;
}

/// A cue of `R`.
pub trait CueListedOnce<R> {
    /// Its position in the list.
    const ID: usize;
}

#[diagnostic::do_not_recommend]
impl<R: Registry, C: CueListedOnce<R>> HasCue<C> for R {
    const __ID: usize = C::ID;
}

/// A listener in the route of the cue `C`.
pub trait RoutedOnce<R, C> {}

#[diagnostic::do_not_recommend]
impl<R: Registry, C, T: RoutedOnce<R, C>> Routes<C, T> for R {}

/// A watcher of `R`.
pub trait WatcherListedOnce<R> {
    /// Its position in the list.
    const ID: usize;
}

#[diagnostic::do_not_recommend]
impl<R: Registry, W: WatcherListedOnce<R>> HasWatcher<W> for R {
    const __ID: usize = W::ID;
}

/// A type in the list of the watcher `W`.
pub trait WatchedOnce<R, W> {
    /// Its id, or the one that stands for `Object`.
    const SUBJECT: usize;
}

#[diagnostic::do_not_recommend]
impl<R: Registry, W: WatcherListedOnce<R>, T: WatchedOnce<R, W>> Watches<W, T> for R {
    const __SUBJECT: usize = T::SUBJECT;
}
