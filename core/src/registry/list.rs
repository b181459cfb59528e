//! A registry's component list as the user wrote it, and how it becomes the table.
//!
//! All of this runs in the compiler's interpreter, once for each registry. A list may hold mistakes,
//! which `checks` reports; the table made from it is valid all the same, so that one mistake doesn't
//! cause more errors.

use core::marker::PhantomData;

use crate::kernel::table::{
    Admits, Attached, ComponentInfo, Cue, Factory, Keys, Layout, Names, Options, Pair, PoolLayout,
    Registry, Resource, Threads, TypeSet, ValueType, Watcher, lay_out,
};
use crate::kernel::{Handle, Invariant};

/// One entry of `components`.
pub struct Entry<R> {
    /// The type as it was written.
    pub(super) spelling: &'static str,
    pub(super) names: Names,
    pub(super) listed: Options,
    /// `None` if the type isn't a component.
    pub(super) own: Option<Options>,
    value: ValueType,
    pub(super) hooks: Option<&'static (dyn core::any::Any + Sync)>,
    /// Its `Requires::IDS`.
    pub(super) related: &'static [usize],
    marker: Invariant<R>,
}

impl<R: Registry> Entry<R> {
    /// The entry for `T`, which is called `short` unless an option says otherwise.
    pub const fn new<T: 'static>(
        short: &'static str,
        spelling: &'static str,
        listed: Options,
        own: Option<Options>,
        hooks: Option<Attached<(R, T)>>,
        related: &'static [usize],
    ) -> Self
    where
        R::__Threads: Admits<T>,
    {
        let own_names = if let Some(own) = &own { own } else { &Options::NONE }.names(short);
        let name = if let Some(name) = listed.name { name } else { own_names.name };
        Self {
            spelling,
            names: Names { name, listed_aliases: listed.aliases, ..own_names },
            listed,
            own,
            value: ValueType::of::<T, R::__Threads>(),
            hooks: if let Some(hooks) = hooks { Some(hooks.functions) } else { None },
            related,
            marker: PhantomData,
        }
    }
}

impl<R> Entry<R> {
    pub(super) const fn is_transient(&self) -> bool {
        self.listed.transient || matches!(self.own, Some(Options { transient: true, .. }))
    }

    /// The type's own, or else those of the list's `#[indexed]`.
    pub(super) const fn keys(&self) -> Option<&'static Keys> {
        match &self.own {
            Some(Options { keys: Some(keys), .. }) => Some(keys),
            _ => self.listed.keys,
        }
    }

    /// The capacity that the list or else the component asks for.
    const fn capacity(&self) -> Option<usize> {
        match (self.listed.capacity, &self.own) {
            (None, Some(own)) => own.capacity,
            (listed, _) => listed,
        }
    }
}

/// The id of a group's member that isn't listed.
pub const UNLISTED: usize = usize::MAX;

/// The keys of a registry that are about components.
pub struct List<R: 'static> {
    /// As given.
    pub objects: usize,
    /// As given, or else `usize::MAX`.
    pub default_capacity: usize,
    /// In list order.
    pub entries: &'static [Entry<R>],
    /// The ids of each group's members.
    pub groups: &'static [&'static [usize]],
    /// Names that were once in use.
    pub retired: &'static [&'static str],
}

const fn clamp(number: usize, most: usize) -> usize {
    if number == 0 {
        1
    } else if number > most {
        most
    } else {
        number
    }
}

impl<R> List<R> {
    /// `objects`, brought into its range.
    pub(super) const fn valid_objects(&self) -> usize {
        clamp(self.objects, Handle::MAX_OBJECTS)
    }

    /// If not, that has an error of its own, and nothing is compared with it.
    pub(super) const fn has_valid_objects(&self) -> bool {
        self.objects == self.valid_objects()
    }

    /// The table of the `N` components.
    pub const fn factories<const N: usize>(self) -> [Factory<R>; N] {
        self.watched_factories(&[])
    }

    /// The same with watchers. A subject that isn't listed has the id of such a member.
    pub const fn watched_factories<const N: usize>(self, mut pairs: &[Pair]) -> [Factory<R>; N] {
        let objects = self.valid_objects();
        let mut factories = [const { Factory::new(ComponentInfo::UNIT) }; N];
        let mut id = 0;
        while id < N {
            let entry = &self.entries[id];
            let capacity = match entry.capacity() {
                Some(capacity) => capacity,
                None => self.default_capacity,
            };
            factories[id].info = ComponentInfo {
                id,
                names: entry.names,
                value: entry.value,
                capacity: clamp(capacity, objects),
                is_marked_packed: entry.listed.packed
                    || matches!(entry.own, Some(Options { packed: true, .. })),
                is_grouped: false,
                layout: PoolLayout::NONE,
                set: TypeSet::named(entry.names.name),
                requires: if entry.related.is_empty() { &[] } else { entry.rules().0 },
                brings: &[],
                excludes: &[],
                transient: entry.is_transient(),
                hooks: entry.hooks,
                is_watched: false,
                keys: entry.keys(),
                #[cfg(feature = "inspector")]
                listed: (entry.spelling, &entry.listed),
            };
            id += 1;
        }
        while let [pair, rest @ ..] = pairs {
            if pair.subject < N {
                factories[pair.subject].info.is_watched = true;
            }
            pairs = rest;
        }
        let mut groups = self.groups;
        while let [group, rest @ ..] = groups {
            let mut members = *group;
            while let [member, more @ ..] = members {
                if *member < N {
                    factories[*member].info.is_grouped = true;
                }
                members = more;
            }
            groups = rest;
        }
        lay_out(&mut factories, objects);
        factories
    }
}

impl<R> Layout<R> {
    /// Gathers the entries.
    pub const fn new(
        list: List<R>,
        factories: &'static [Factory<R>],
        resources: &'static [Resource<R>],
        cues: &'static [Cue<R>],
    ) -> Self {
        Self::of(list.valid_objects(), list.retired, factories, resources, cues)
    }

    /// Sets `version`.
    pub const fn versioned(mut self, version: u32) -> Self {
        self.table.version = version;
        self
    }

    /// Adds the watchers, and what each watches.
    pub const fn watched(mut self, watchers: &'static [Watcher], pairs: &'static [Pair]) -> Self {
        (self.table.watchers, self.table.pairs) = (watchers, pairs);
        self
    }
}

impl ComponentInfo {
    /// Fills a table until its entries are written.
    const UNIT: Self = Self {
        id: 0,
        names: Options::NONE.names(""),
        value: ValueType::of::<(), Threads<true, true>>(),
        capacity: 1,
        is_marked_packed: false,
        is_grouped: false,
        layout: PoolLayout::NONE,
        set: TypeSet::EMPTY,
        requires: &[],
        brings: &[],
        excludes: &[],
        transient: false,
        hooks: None,
        is_watched: false,
        keys: None,
        #[cfg(feature = "inspector")]
        listed: ("", &Options::NONE),
    };
}
