//! Who watches what.

use super::{AnyTable, Registry};
use crate::kernel::table::Names;

/// One watcher of a registry.
#[derive(Clone, Copy)]
pub struct Watcher {
    #[cfg_attr(not(feature = "serde"), expect(dead_code, reason = "only saves read it"))]
    pub(crate) names: Names,
    pub(crate) is_external: bool,
}

/// A watcher and one thing that it watches. Each pair has a log, and the logs are in this order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Pair {
    /// A component's id, or [`OBJECTS`](Self::OBJECTS).
    pub subject: usize,
    /// The watcher's position in the list.
    pub watcher: usize,
}

impl Pair {
    /// The subject that stands for the objects themselves.
    pub const OBJECTS: usize = usize::MAX - 1;

    pub(crate) const fn of<R: Watches<W, T>, W, T>() -> Self {
        Self { subject: R::__SUBJECT, watcher: <R as HasWatcher<W>>::__ID }
    }
}

impl AnyTable<'_> {
    /// The position of a pair's log, if it has one.
    pub(crate) const fn log_of(&self, Pair { subject, watcher }: Pair) -> Option<usize> {
        let (mut pairs, mut earlier, mut is_listed) = (self.pairs, 0, false);
        while let [other, rest @ ..] = pairs {
            let is_alike = other.subject == subject;
            earlier += (other.subject < subject || is_alike && other.watcher < watcher) as usize;
            is_listed |= is_alike && other.watcher == watcher;
            pairs = rest;
        }
        if is_listed { Some(earlier) } else { None }
    }

    pub(in crate::kernel) const fn watches_objects(&self) -> bool {
        let mut pairs = self.pairs;
        while let [pair, rest @ ..] = pairs
            && pair.subject != Pair::OBJECTS
        {
            pairs = rest;
        }
        !pairs.is_empty()
    }

    /// How many positions a subject has, and how many of those can be in use at once.
    pub(in crate::kernel) const fn size_of(&self, subject: usize) -> (usize, usize) {
        if subject < self.components.len() {
            (self.components[subject].places(self.objects), self.components[subject].capacity)
        } else {
            (self.objects, self.objects)
        }
    }
}

/// A registry that lists the watcher `W`.
#[diagnostic::on_unimplemented(
    message = "`{W}` is not a registered watcher of `{Self}`",
    label = "not registered",
    note = "add `{W} => [..]` to `watchers: [..]` in the registry or a module",
    note = "in generic code, add the bound `HasWatcher<{W}>` to the registry's parameter"
)]
pub trait HasWatcher<W>: Registry {
    #[doc(hidden)]
    const __ID: usize;
}

/// A registry in which the watcher `W` watches `T`: a component, or [`Object`](crate::Object).
#[diagnostic::on_unimplemented(
    message = "`{W}` doesn't watch `{T}` in `{Self}`",
    label = "not watched",
    note = "add `{T}` to `{W} => [..]` under `watchers` in the registry or a module",
    note = "in generic code, add the bound `Watches<{W}, {T}>` to the registry's parameter"
)]
pub trait Watches<W, T>: HasWatcher<W> {
    #[doc(hidden)]
    const __SUBJECT: usize;
}
