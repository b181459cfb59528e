//! Taking what a watcher has yet to see.

use core::any::type_name;
use core::fmt;
use core::iter::FusedIterator;
use core::marker::PhantomData;

use super::log::Log;
use super::table::{Access, Pair, Presence, Registry, Shape, Term, Watches};
use super::{Handle, Invariant, UntypedStore, View, ViewMut};

/// Stands for the objects themselves in a watcher's list. An object is `Added` when it is created,
/// `Removed` when it is destroyed, and `Changed` when it is moved in the tree, or its switch or whether
/// it runs changes.
#[derive(Debug)]
pub struct Object(());

/// How one object's component differs from when a watcher last looked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Change {
    /// It is new to the watcher, however often it was written since.
    Added(Handle),
    /// It was borrowed mutably, replaced, or switched on or off.
    Changed(Handle),
    /// The watcher knew of it, and it was removed or its object destroyed. It may have been added
    /// again, which is then a change of its own.
    Removed(Handle),
}

impl Change {
    /// The object.
    pub const fn handle(self) -> Handle {
        let (Self::Added(handle) | Self::Changed(handle) | Self::Removed(handle)) = self;
        handle
    }
}

/// An iterator over the `T`s that were added, changed or removed since the watcher `W` last looked.
///
/// Get one from [`changes`](crate::ObjectManager::changes), or as a parameter of a system. A
/// [`Change`] waits until it is yielded, and is then gone. Several changes to one component count
/// as one. Removals come first, the oldest first, and then the rest in the order of the pool.
/// Stopped objects count like any other.
///
/// It takes a step for each change, and one for each 4,096 values. A system may also write `T`; it
/// sees those writes in its next run.
///
/// ```
/// use partwise::prelude::*;
/// use partwise::{Change, Changes};
///
/// #[component]
/// struct Health(u32);
/// struct Hud;
///
/// register_components! {
///     struct Game { objects: 100, components: [Health], watchers: [Hud => [Health]] }
/// }
///
/// fn look(changes: Changes<Game, Hud, Health>) -> Vec<Change> {
///     changes.collect()
/// }
///
/// let mut objects = ObjectManager::<Game>::new();
/// let hero = objects.create(Health(10))?;
/// assert_eq!(objects.run(look), [Change::Added(hero)]);
///
/// objects.get_mut::<Health>(hero).unwrap().0 -= 3;
/// assert_eq!(objects.run(look), [Change::Changed(hero)]);
/// assert_eq!(objects.run(look), []);
/// # Ok::<(), partwise::Error>(())
/// ```
#[must_use = "a change is taken only when it is yielded"]
pub struct Changes<'w, R, W, T> {
    log: &'w mut Log,
    store: &'w UntypedStore,
    /// The type's id, if its pool is packed. Otherwise a position is a slot.
    packed: Option<usize>,
    types: Invariant<(R, W, T)>,
}

impl<'w, R: Watches<W, T>, W, T> Changes<'w, R, W, T> {
    const PAIR: Pair = Pair::of::<R, W, T>();
    const LOG: usize = R::__LAYOUT.table.log_of(Self::PAIR).expect("the table lists the pair");
    pub(super) const SHAPE: Shape = {
        let table = &R::__LAYOUT.table;
        let (id, name) = match Self::PAIR.subject {
            Pair::OBJECTS => (table.components.len() + table.resources.len(), "Object"),
            id => (id, table.components[id].names.name),
        };
        Shape::Term(Term {
            id,
            name,
            presence: Presence::Optional,
            access: Access::Take(Self::LOG),
        })
    };

    /// # Safety
    /// Nothing else borrows this log for `'w`. Nothing is writing `T`, and if anything has since
    /// the last call, no log of `T` is borrowed.
    #[inline]
    pub(super) unsafe fn new(View { untyped, .. }: View<'w, R>) -> Self {
        // SAFETY: the log is at that position, and `collect` reaches logs only if there are marks.
        unsafe {
            if Self::PAIR.subject != Pair::OBJECTS {
                untyped.pool(Self::PAIR.subject).collect(untyped.slots.used());
            }
            let info = untyped.table.components.get(Self::PAIR.subject);
            let packed = info.filter(|info| !info.is_direct()).map(|info| info.id);
            let log = &mut (*untyped.trackers.logs)[Self::LOG];
            log.readings += 1;
            Self { log, store: untyped, packed, types: PhantomData }
        }
    }
}

impl<R, W, T> Iterator for Changes<'_, R, W, T> {
    type Item = Change;

    #[inline]
    fn next(&mut self) -> Option<Change> {
        if let Some(handle) = self.log.removed.pop_front() {
            return Some(Change::Removed(handle));
        }
        let (position, is_new) = self.log.take()?;
        let handle = match self.packed {
            Some(id) => self.store.owner(id, position),
            None => self.store.slots.handle(position),
        };
        Some(if is_new { Change::Added(handle) } else { Change::Changed(handle) })
    }
}

impl<R, W, T> FusedIterator for Changes<'_, R, W, T> {}

impl<R, W, T> fmt::Debug for Changes<'_, R, W, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(type_name::<Self>())
    }
}

impl<'w, R: Registry> ViewMut<'w, R> {
    #[inline]
    pub(crate) fn changes<W, T>(self) -> Changes<'w, R, W, T>
    where
        R: Watches<W, T>,
    {
        // SAFETY: the view borrows all the marks and logs, and is used up.
        unsafe { Changes::new(self.0) }
    }

    /// Takes all that a watcher has yet to see.
    pub(crate) fn catch_up(self, watcher: usize) {
        let store = self.untyped();
        for at in 0..store.trackers.logs.len() {
            // SAFETY: the view borrows all the marks and logs.
            unsafe {
                let pair = (*store.trackers.logs)[at].pair;
                if pair.watcher == watcher {
                    if pair.subject != Pair::OBJECTS {
                        store.pool(pair.subject).collect(store.slots.used());
                    }
                    (*store.trackers.logs)[at].clear();
                }
            }
        }
    }
}
