//! A registry's component list as the user wrote it, and how it becomes the table.
//!
//! All of this runs in the compiler's interpreter, once for each registry. A list may hold mistakes,
//! which `checks` reports; the table made from it is valid all the same, so that one mistake doesn't
//! cause more errors.

use core::marker::PhantomData;

use super::table::{Invariant, Names};
use super::{Admits, Attached, Factory, Kind, Registry};
use crate::storage::{Format, Handle, ValueType};

/// The options of a component, or of its entry in a list.
#[derive(Clone, Copy)]
pub struct Options {
    pub(super) capacity: Option<usize>,
    name: Option<&'static str>,
    aliases: &'static [&'static str],
    pub(super) transient: bool,
    /// Whether it requires other components.
    pub(super) dependent: bool,
    pub(super) behaviour: bool,
    /// Whether the capacity could not be checked where the type is defined.
    pub(super) generic: bool,
}

impl Options {
    /// No option given.
    pub const NONE: Self = Self {
        capacity: None,
        name: None,
        aliases: &[],
        transient: false,
        dependent: false,
        behaviour: false,
        generic: false,
    };

    /// Sets the capacity.
    pub const fn capacity(self, capacity: usize) -> Self {
        Self { capacity: Some(capacity), ..self }
    }

    /// Sets the capacity, unless it is larger already.
    pub const fn at_least(self, capacity: usize) -> Self {
        match self.capacity {
            Some(larger) if larger > capacity => self,
            _ => self.capacity(capacity),
        }
    }

    /// Sets the name.
    pub const fn name(self, name: &'static str) -> Self {
        Self { name: Some(name), ..self }
    }

    /// Sets the earlier names.
    pub const fn aliases(self, aliases: &'static [&'static str]) -> Self {
        Self { aliases, ..self }
    }

    /// Leaves the type out of saves.
    pub const fn transient(self) -> Self {
        Self { transient: true, ..self }
    }

    /// Says that the type implements `Requires`.
    pub const fn dependent(self) -> Self {
        Self { dependent: true, ..self }
    }

    /// Says that the type has parameters.
    pub const fn generic(self) -> Self {
        Self { generic: true, ..self }
    }

    pub(crate) const fn behaviour(self, behaviour: bool) -> Self {
        Self { behaviour, ..self }
    }

    /// The name and the aliases, with `name` where no other was given.
    pub(crate) const fn names(&self, name: &'static str) -> Names {
        let name = if let Some(given) = self.name { given } else { name };
        Names { name, aliases: self.aliases, listed_aliases: &[] }
    }
}

/// One entry of `components`.
pub struct Entry<R> {
    /// The type as it was written.
    pub(super) spelling: &'static str,
    pub(super) names: Names,
    pub(super) listed: Options,
    /// `None` if the type isn't a component.
    pub(super) own: Option<Options>,
    value: ValueType,
    hooks: Option<&'static (dyn core::any::Any + Sync)>,
    requires: &'static [usize],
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
        requires: &'static [usize],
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
            value: ValueType::of::<T>(),
            hooks: if let Some(hooks) = hooks { Some(hooks.functions) } else { None },
            requires,
            marker: PhantomData,
        }
    }
}

impl<R> Entry<R> {
    pub(super) const fn is_transient(&self) -> bool {
        self.listed.transient || matches!(self.own, Some(Options { transient: true, .. }))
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

/// Where a component first appears in `groups`: the group's position, and its own in the group.
pub type Seat = Option<(usize, usize)>;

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

    /// The seat of each of the `N` components.
    pub const fn seats<const N: usize>(self) -> [Seat; N] {
        let mut seats = [None; N];
        let mut group = 0;
        while group < self.groups.len() {
            let mut member = 0;
            while member < self.groups[group].len() {
                let id = self.groups[group][member];
                if id != UNLISTED && seats[id].is_none() {
                    seats[id] = Some((group, member));
                }
                member += 1;
            }
            group += 1;
        }
        seats
    }

    /// The table of the `N` components.
    pub const fn factories<const N: usize>(self) -> [Factory<R>; N] {
        let objects = self.valid_objects();
        let seats = Self { ..self }.seats::<N>();
        let mut factories = [const { Factory::new(Kind::UNIT) }; N];
        let mut id = 0;
        while id < N {
            let entry = &self.entries[id];
            let capacity = match entry.capacity() {
                Some(capacity) => capacity,
                None => self.default_capacity,
            };
            factories[id].kind = Kind {
                id,
                names: entry.names,
                format: Format::new(entry.value, clamp(capacity, objects), objects),
                requires: entry.requires,
                group: if let Some((group, _)) = seats[id] { self.groups[group] } else { &[] },
                transient: entry.is_transient(),
                hooks: entry.hooks,
            };
            id += 1;
        }
        factories
    }
}

impl Kind {
    /// Fills a table until its entries are written.
    const UNIT: Self = Self {
        id: 0,
        names: Options::NONE.names(""),
        format: Format::new(ValueType::of::<()>(), 1, 1),
        requires: &[],
        group: &[],
        transient: false,
        hooks: None,
    };
}
