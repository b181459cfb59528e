//! From a file to values in their pools, and lists that `rebuild` then checks.

use alloc::string::{String, ToString};
use alloc::vec::Vec;
use alloc::{format, vec};
use core::fmt;
use core::marker::PhantomData;

use serde::de::{
    DeserializeOwned, DeserializeSeed, Error, IgnoredAny, MapAccess, SeqAccess, Visitor,
};
use serde::{Deserialize, Deserializer};

use super::format::{NEWEST, POOL, SAVE, check_format, check_game, fields_of};
use super::rebuild::Outline;
use super::record::{Fields, Ownership};
use crate::api::ObjectManager;
use crate::component::Names;
use crate::kernel::table::{DeserializeVisitor, Registry, Table};
use crate::kernel::{Loader, Staging};

/// The manager, and the game's version that saved it. It may not meet `requires`.
pub(super) fn read<'de, R: Registry, D: Deserializer<'de>>(
    input: D,
) -> Result<(ObjectManager<R>, u32), Failure<D::Error>> {
    #[cfg(feature = "templates")]
    let _loading = super::origin::Loading::start();
    let mut manager = ObjectManager::<R>::with_any_id(0);
    let world = &mut manager.world;
    let refuse = |cause| Failure { error: Error::custom(&cause), blame: Blame::Cause(cause) };
    let is_binary = !input.is_human_readable();
    let (outline, filled) = {
        let mut reader = Reader::new(Loader::new(&mut world.store));
        let parsed = SAVE.read(input, &mut Save(&mut reader));
        let Reader { mut loader, outline, blame, previous, .. } = reader;
        let filled = parsed
            .map_err(|error| Failure { error, blame }.after(previous.filter(|_| is_binary)))
            .and_then(|()| outline.fill(&mut loader).map_err(refuse));
        // Dropped by hand, as is the manager: a drop that panics in a return leaks the error.
        drop(loader);
        (outline, filled)
    };
    if let Err(failure) = filled.and_then(|()| outline.connect(world).map_err(refuse)) {
        drop(manager);
        return Err(failure);
    }
    manager.keep_id();
    Ok((manager, outline.version))
}

/// What is known of a failure beside the format's own error, which may have no room for text.
enum Blame {
    /// The format failed outside any type's data.
    Nothing,
    /// The format failed within the data of this type.
    Type(Section, &'static str),
    /// The format was told to fail, for this reason.
    Cause(String),
}

pub(super) struct Failure<E> {
    error: E,
    blame: Blame,
}

impl<E: Error> Failure<E> {
    /// Without keys, a type that has changed reads too much or too little, and what follows fails.
    fn after(self, previous: Option<&str>) -> Self {
        let Some(name) = previous else { return self };
        let advice = "have that type's fields changed? A format without keys can't tell";
        let cause = format!("{}; this comes after `{name}`: {advice}", self.message());
        Self { blame: Blame::Cause(cause), ..self }
    }

    pub(super) fn message(&self) -> String {
        let Self { error, blame } = self;
        match blame {
            Blame::Nothing => format!("the save can't be read: {error}"),
            Blame::Type(section, name) => {
                format!("the saved {section} `{name}` can't be read: {error}")
            }
            Blame::Cause(cause) => cause.clone(),
        }
    }

    /// A binary format's error is left as it is: a new one might lose its kind and gain no text.
    pub(super) fn into_format_error(self, is_readable: bool) -> E {
        match self.blame {
            Blame::Type(..) if is_readable => E::custom(self.message()),
            _ => self.error,
        }
    }
}

#[derive(Clone, Copy)]
enum Section {
    Components,
    Resources,
}

impl fmt::Display for Section {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Components => "component",
            Self::Resources => "resource",
        })
    }
}

/// A type's names, and whether it is transient, by its position in the registry.
fn listed(table: &Table, position: usize) -> (&'static Names, bool) {
    match position.checked_sub(table.components.len()) {
        None => (&table.components[position].names, table.components[position].transient),
        Some(id) => (&table.resources[id].names, table.resources[id].transient),
    }
}

struct Reader<'a, R> {
    loader: Loader<'a, R>,
    outline: Outline,
    /// By position in the registry, whether the save has had this type.
    seen: Vec<bool>,
    /// Where the search for a name starts, as types mostly come in list order.
    next: usize,
    blame: Blame,
    /// The type that was read last, until the name of another has been understood.
    previous: Option<&'static str>,
}

impl<'a, R: Registry> Reader<'a, R> {
    fn new(loader: Loader<'a, R>) -> Self {
        let table = loader.table;
        let seen = vec![false; table.components.len() + table.resources.len()];
        Self {
            loader,
            outline: Outline::default(),
            seen,
            next: 0,
            blame: Blame::Nothing,
            previous: None,
        }
    }

    fn refuse<E: Error>(&mut self, cause: String) -> E {
        let error = E::custom(&cause);
        self.blame = Blame::Cause(cause);
        error
    }

    /// The position of the type that a saved name means, or `None` if it is to be skipped.
    fn resolve(&mut self, section: Section, name: &str) -> Result<Option<usize>, String> {
        let table = self.loader.table;
        let (start, end) = match section {
            Section::Components => (0, table.components.len()),
            Section::Resources => (table.components.len(), self.seen.len()),
        };
        let next = self.next.clamp(start, end);
        let found = (next..end).chain(start..next).find(|&at| listed(table, at).0.includes(name));
        let is_retired = found.is_none() && table.retired.contains(&name);
        self.previous.take_if(|_| found.is_some() || is_retired);
        let Some(position) = found else {
            return if is_retired { Ok(None) } else { Err(unknown(table, section, name)) };
        };
        let (names, is_transient) = listed(table, position);
        if core::mem::replace(&mut self.seen[position], true) {
            return Err(format!("the save has the {section} `{}` twice", names.name));
        }
        (self.next, self.blame) = (position + 1, Blame::Type(section, names.name));
        Ok((!is_transient).then_some(position))
    }
}

#[cfg_attr(not(feature = "catalog"), expect(unused_variables))]
fn unknown(table: &Table, section: Section, name: &str) -> String {
    let start = format!("the save has the {section} `{name}`, which");
    let advice = "list it, give its new type this `alias`, or add it to `retired`";
    #[cfg(feature = "catalog")]
    if let (Section::Components, Some(declared)) = (section, crate::catalog::find(table, name)) {
        let (file, line) = (declared.file(), declared.line());
        return format!("{start} is declared at {file}:{line}, but not registered; {advice}");
    }
    format!("{start} is not registered; {advice}")
}

struct Save<'a, 'b, R>(&'a mut Reader<'b, R>);

impl<R: Registry> Fields for Save<'_, '_, R> {
    fn field<'de, D: Deserializer<'de>>(&mut self, at: usize, input: D) -> Result<(), D::Error> {
        let reader = &mut *self.0;
        match at {
            0 => {
                reader.outline.format = u32::deserialize(input)?;
                let checked = check_format("save", reader.outline.format, NEWEST);
                checked.map_err(|cause| reader.refuse(cause))?;
            }
            1 => reader.outline.manager = Deserialize::deserialize(input)?,
            2 => reader.outline.objects = Deserialize::deserialize(input)?,
            3 => input.deserialize_map(Types::<R>(reader, Section::Components))?,
            4 => input.deserialize_map(Types::<R>(reader, Section::Resources))?,
            5 => reader.outline.step = Deserialize::deserialize(input)?,
            6 => reader.outline.lookups = Deserialize::deserialize(input)?,
            7 => reader.outline.watchers = Deserialize::deserialize(input)?,
            9 => reader.outline.regions = Deserialize::deserialize(input)?,
            _ => {
                reader.outline.version = u32::deserialize(input)?;
                let checked = check_game("save", reader.loader.table, reader.outline.version);
                checked.map_err(|cause| reader.refuse(cause))?;
            }
        }
        Ok(())
    }

    fn nth(&self, place: usize) -> Option<usize> {
        fields_of(self.0.outline.format).get(place).copied()
    }
}

/// A map from the names of types to their data.
struct Types<'a, 'b, R>(&'a mut Reader<'b, R>, Section);

impl<'de, R: Registry> Visitor<'de> for Types<'_, '_, R> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a map with an entry for each {}", self.1)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut input: A) -> Result<(), A::Error> {
        let Self(reader, section) = self;
        while let Some(name) = input.next_key::<String>()? {
            match reader.resolve(section, &name).map_err(|cause| reader.refuse(cause))? {
                Some(position) => {
                    input.next_value_seed(Entry::<R>(Data { reader, position }))?;
                    reader.previous = Some(listed(reader.loader.table, position).0.name);
                }
                None => {
                    if let Err(error) = input.next_value::<IgnoredAny>() {
                        return Err(reader.refuse(format!(
                            "the saved {section} `{name}` is now retired or transient, but can't \
                             be skipped (only self-describing formats can skip): {error}"
                        )));
                    }
                }
            }
            reader.blame = Blame::Nothing;
        }
        Ok(())
    }
}

/// A pool, or a resource.
struct Entry<'a, 'b, R>(Data<'a, 'b, R>);

impl<'de, R: Registry> DeserializeSeed<'de> for Entry<'_, '_, R> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(mut self, input: D) -> Result<(), D::Error> {
        if self.0.position >= R::FACTORIES.len() {
            return self.0.read(input);
        }
        self.0.reader.outline.pools.push((self.0.position, Ownership::default()));
        POOL.read(input, &mut self)
    }
}

impl<R: Registry> Fields for Entry<'_, '_, R> {
    fn field<'de, D: Deserializer<'de>>(&mut self, at: usize, input: D) -> Result<(), D::Error> {
        let (_, pool) = self.0.reader.outline.pools.last_mut().expect("this pool was just added");
        match at {
            0 => pool.owners = Deserialize::deserialize(input)?,
            1 => pool.disallowed = Deserialize::deserialize(input)?,
            2 => pool.lifecycle = Deserialize::deserialize(input)?,
            _ => self.0.read(input)?,
        }
        Ok(())
    }
}

/// The values of a pool, or a resource, by its position in the registry.
struct Data<'a, 'b, R> {
    reader: &'a mut Reader<'b, R>,
    position: usize,
}

impl<R: Registry> Data<'_, '_, R> {
    fn read<'de, D: Deserializer<'de>>(&mut self, input: D) -> Result<(), D::Error> {
        let (loader, position) = (&mut self.reader.loader, self.position);
        let is_overfull = &mut false;
        let reading = Reading { loader, position, input, is_overfull, lifetime: PhantomData };
        let cause = match R::__deserialize(position, reading) {
            Some(result) if !*is_overfull => return result,
            Some(_) => {
                let info = &R::FACTORIES[position].info;
                let (name, capacity) = (info.names.name, info.capacity);
                format!("the save has more of `{name}` than its capacity of {capacity}")
            }
            None => "a type that isn't transient lacks `Deserialize`".to_string(),
        };
        Err(self.reader.refuse(cause))
    }
}

struct Reading<'a, 'b, 'de, R, D> {
    loader: &'a mut Loader<'b, R>,
    position: usize,
    input: D,
    is_overfull: &'a mut bool,
    lifetime: PhantomData<&'de ()>,
}

impl<'de, R: Registry, D: Deserializer<'de>> DeserializeVisitor for Reading<'_, '_, 'de, R, D> {
    type Output = Result<(), D::Error>;

    fn visit<T: DeserializeOwned + 'static>(self) -> Self::Output {
        let Self { loader, position, input, is_overfull, .. } = self;
        match position.checked_sub(loader.table.components.len()) {
            None => input.deserialize_seq(Values(loader.staging::<T>(position), is_overfull)),
            Some(id) => T::deserialize(input).map(|value| loader.set_resource(id, value)),
        }
    }
}

/// Sets the flag if it fails for want of room.
struct Values<'a, T>(Staging<'a, T>, &'a mut bool);

impl<'de, T: Deserialize<'de>> Visitor<'de> for Values<'_, T> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list of values")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut input: A) -> Result<(), A::Error> {
        while input.next_element_seed(&mut self)?.is_some() {}
        Ok(())
    }
}

/// Reads one value. Storing it here spares the copies of handing it back through the format.
impl<'de, T: Deserialize<'de>> DeserializeSeed<'de> for &mut Values<'_, T> {
    type Value = ();

    #[inline]
    fn deserialize<D: Deserializer<'de>>(self, input: D) -> Result<(), D::Error> {
        if self.0.push(T::deserialize(input)?) {
            return Ok(());
        }
        *self.1 = true;
        Err(Error::custom("the pool is full"))
    }
}
