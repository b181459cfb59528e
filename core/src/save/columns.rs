//! Reading the types of a save or a piece by their names, and a column of values for each.

use alloc::string::String;
use alloc::vec::Vec;
use alloc::{format, vec};
use core::fmt;
use core::marker::PhantomData;

use serde::de::{DeserializeSeed, Error, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::failure::{Blame, Failure, Section};
use super::format::Document;
use crate::kernel::table::{Names, Table};

/// Where the reading of a save or a piece has got to.
pub(super) struct Progress {
    document: Document,
    table: &'static Table,
    /// By position in the registry, whether a type has come up.
    seen: Vec<bool>,
    /// Where the search for a name starts, as types mostly come in list order.
    next: usize,
    blame: Blame,
    /// The type that was read last, until the name of another has been understood.
    previous: Option<&'static str>,
    is_readable: bool,
}

impl Progress {
    pub(super) fn new(document: Document, table: &'static Table, is_readable: bool) -> Self {
        let seen = vec![false; table.components.len() + table.resources.len()];
        Self { document, table, seen, next: 0, blame: Blame::Nothing, previous: None, is_readable }
    }

    /// Has the format fail if a check did, and keeps the cause, for which its error may have no room.
    pub(super) fn check<T, E: Error>(&mut self, outcome: Result<T, String>) -> Result<T, E> {
        outcome.map_err(|cause| {
            let error = E::custom(&cause);
            self.blame = Blame::Cause(cause);
            error
        })
    }

    /// All that is known of the error with which the format gave up.
    pub(super) fn explain<E: Error>(self, error: E) -> Failure<E> {
        let Self { document, blame, previous, is_readable, .. } = self;
        Failure { document, error, blame, is_readable }.after(previous.filter(|_| !is_readable))
    }

    pub(super) fn format<'de, D: Deserializer<'de>>(&mut self, input: D) -> Result<u32, D::Error> {
        let format = u32::deserialize(input)?;
        self.check(self.document.check_format(format).map(|()| format))
    }

    pub(super) fn version<'de, D: Deserializer<'de>>(&mut self, input: D) -> Result<u32, D::Error> {
        let version = u32::deserialize(input)?;
        self.check(self.document.check_version(self.table, version).map(|()| version))
    }

    /// Reads the values of the component `id`, which is `T`.
    pub(super) fn values<'de, T: Deserialize<'de>, D: Deserializer<'de>>(
        &mut self,
        id: usize,
        sink: impl Sink<T>,
        input: D,
    ) -> Result<(), D::Error> {
        let is_overfull = &mut false;
        let result = input.deserialize_seq(Values { sink, is_overfull, of: PhantomData });
        if *is_overfull { self.check(Err(self.overfull(id))) } else { result }
    }

    fn overfull(&self, id: usize) -> String {
        let (document, info) = (self.document, &self.table.components[id]);
        let (name, capacity) = (info.names.name, info.capacity);
        format!("the {document} has more of `{name}` than its capacity of {capacity}")
    }

    /// A type's names, and whether it is transient, by its position in the registry.
    fn listed(&self, position: usize) -> (&'static Names, bool) {
        let Table { components, resources, .. } = self.table;
        match position.checked_sub(components.len()) {
            None => (&components[position].names, components[position].transient),
            Some(id) => (&resources[id].names, resources[id].transient),
        }
    }

    /// The position of the type that a name means, or `None` if that is retired.
    fn resolve(&mut self, section: Section, name: &str) -> Result<Option<usize>, String> {
        let (start, end) = match section {
            Section::Components => (0, self.table.components.len()),
            Section::Resources => (self.table.components.len(), self.seen.len()),
        };
        let next = self.next.clamp(start, end);
        let found = (next..end).chain(start..next).find(|&at| self.listed(at).0.includes(name));
        if found.is_none() && !self.table.retired.contains(&name) {
            return Err(self.unknown(section, name));
        }
        self.previous = None;
        let Some(position) = found else { return Ok(None) };
        let (document, name) = (self.document, self.listed(position).0.name);
        if core::mem::replace(&mut self.seen[position], true) {
            return Err(format!("the {document} has the {section} `{name}` twice"));
        }
        (self.next, self.blame) = (position + 1, Blame::Type(section, name));
        Ok(found)
    }

    fn unknown(&self, section: Section, name: &str) -> String {
        let start = format!("the {} has the {section} `{name}`, which", self.document);
        let advice = "list it, give its new type this `alias`, or add it to `retired`";
        #[cfg(feature = "catalog")]
        if let (Section::Components, Some(declared)) =
            (section, crate::catalog::find(self.table, name))
        {
            let (file, line) = (declared.file(), declared.line());
            return format!("{start} is declared at {file}:{line}, but not registered; {advice}");
        }
        format!("{start} is not registered; {advice}")
    }
}

/// Takes in the data of each type.
pub(super) trait Entries {
    fn progress(&mut self) -> &mut Progress;

    /// Whether transient types are read, rather than passed over.
    fn takes_transient(&self) -> bool {
        false
    }

    /// Reads the data of the type at this position in the registry.
    fn entry<'de, D: Deserializer<'de>>(
        &mut self,
        position: usize,
        input: D,
    ) -> Result<(), D::Error>;
}

/// Reads a map from the names of types to their data.
pub(super) fn read<'de, D: Deserializer<'de>>(
    input: D,
    section: Section,
    entries: &mut impl Entries,
) -> Result<(), D::Error> {
    input.deserialize_map(Types(entries, section))
}

struct Types<'a, E>(&'a mut E, Section);

impl<'de, E: Entries> Visitor<'de> for Types<'_, E> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a map with an entry for each {}", self.1)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut input: A) -> Result<(), A::Error> {
        let Self(entries, section) = self;
        while let Some(name) = input.next_key::<String>()? {
            let (takes_transient, progress) = (entries.takes_transient(), entries.progress());
            let found = progress.resolve(section, &name);
            match progress.check(found)?.filter(|&at| takes_transient || !progress.listed(at).1) {
                Some(position) => {
                    input.next_value_seed(Entry(entries, position))?;
                    let progress = entries.progress();
                    progress.previous = Some(progress.listed(position).0.name);
                }
                None => {
                    let skipped = input.next_value::<IgnoredAny>().map_err(|error| {
                        format!(
                            "{} is now retired or transient, but can't be skipped (only \
                             self-describing formats can skip): {error}",
                            section.describe(progress.document, &name)
                        )
                    });
                    progress.check(skipped)?;
                }
            }
            entries.progress().blame = Blame::Nothing;
        }
        Ok(())
    }
}

struct Entry<'a, E>(&'a mut E, usize);

impl<'de, E: Entries> DeserializeSeed<'de> for Entry<'_, E> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, input: D) -> Result<(), D::Error> {
        self.0.entry(self.1, input)
    }
}

/// Where the values of one component go.
pub(super) trait Sink<T> {
    /// The input claims that so many are coming.
    fn expect(&mut self, _count: usize) {}

    /// Drops the value and returns false if the type's capacity is reached.
    fn push(&mut self, value: T) -> bool;
}

struct Values<'a, S, T> {
    sink: S,
    is_overfull: &'a mut bool,
    of: PhantomData<T>,
}

impl<'de, S: Sink<T>, T: Deserialize<'de>> Visitor<'de> for Values<'_, S, T> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list of values")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut input: A) -> Result<(), A::Error> {
        self.sink.expect(input.size_hint().unwrap_or(0));
        while input.next_element_seed(&mut self)?.is_some() {}
        Ok(())
    }
}

/// Reads one value. Storing it here spares the copies of handing it back through the format.
impl<'de, S: Sink<T>, T: Deserialize<'de>> DeserializeSeed<'de> for &mut Values<'_, S, T> {
    type Value = ();

    #[inline]
    fn deserialize<D: Deserializer<'de>>(self, input: D) -> Result<(), D::Error> {
        if self.sink.push(T::deserialize(input)?) {
            return Ok(());
        }
        *self.is_overfull = true;
        Err(Error::custom("the pool is full"))
    }
}
