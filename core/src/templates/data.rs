//! Components as data, by name, and `Value` as text.

use alloc::boxed::Box;
use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::any::Any;
use core::fmt;
use core::marker::PhantomData;
use core::str::FromStr;

use foldhash::HashSet;
use serde::{Deserialize, Serialize};

use super::codec::{Codec, Notes, Reader, Writer};
use super::datum::{Datum, MAX_NESTING, Place};
use super::errors::{DataError, DataErrors};
use super::schema::{Findings, Schema, unknown_component};
use super::syntax::{parse_value, too_deep};
use super::value::Value;
use crate::kernel::table::{Registry, SerializeVisitor};
use crate::kernel::{Source, Store};
use crate::{Error, Handle, ObjectManager};

impl<R: Registry> ObjectManager<R> {
    /// The object's component with this name or alias, as a template would spell it. It costs a
    /// search through the registry's names and a copy of the data.
    ///
    /// # Errors
    /// If the name is unknown, the type isn't `Serialize`, or the object is dead or lacks it.
    pub fn data(&self, handle: Handle, component: &str) -> Result<Value, DataErrors> {
        let (id, name) = find::<R>(component)?;
        let write = Codec::writer::<R>(id);
        let write = write.ok_or(Error::Unsupported { component: name, needs: "Serialize" })?;
        let value = self.any_component(id, handle)?;
        let value = value.ok_or(Error::Missing { handle, component: name })?;
        let data = write(value, &Writer::new(Place::COMPONENT));
        to_value(&data.map_err(|fault| mistake(name, fault))?, name)
    }

    /// Lays `value` over the object's component with this name or alias, as a template lays its
    /// data over what it inherits, `+` and `-` included. If the object lacks the component, `value`
    /// goes over the type's default, so [`Value::Null`] adds that.
    ///
    /// The result replaces the component as [`add`](Self::add) does: its hooks run again, and
    /// fields that serde skips are reset. It costs a round trip through data, so it suits editors,
    /// consoles and scripts rather than every frame.
    ///
    /// # Errors
    /// Every mistake in `value`, an unknown name, a type that isn't `Serialize` and `Deserialize`,
    /// and whatever `add` refuses. Nothing changes then.
    pub fn patch(
        &mut self,
        handle: Handle,
        component: &str,
        value: &Value,
    ) -> Result<(), DataErrors> {
        let (id, name) = find::<R>(component)?;
        let codec = Codec::of::<R>(id);
        let codec = codec.map_err(|needs| Error::Unsupported { component: name, needs })?;
        let current = self.any_component(id, handle)?;
        let default = if current.is_none() { default_boxed::<R>(id) } else { None };
        let patched = match default {
            Some(default) if value.is_null() => default,
            _ => patched(codec, name, current.or(default.as_deref()), value)?,
        };
        Ok(self.world.add_from(handle, id, Source::Boxed(patched))?)
    }

    /// `None` if the object is alive but has no such component.
    fn any_component(&self, id: usize, handle: Handle) -> Result<Option<&dyn Any>, Error> {
        self.world.store.living(handle)?;
        Ok(R::__serialize(id, Lend { objects: self, id, handle }).flatten())
    }
}

struct Lend<'a, R: Registry> {
    objects: &'a ObjectManager<R>,
    id: usize,
    handle: Handle,
}

impl<'a, R: Registry> SerializeVisitor for Lend<'a, R> {
    type Output = Option<&'a dyn Any>;

    fn visit<T: Serialize + 'static>(self) -> Self::Output {
        Some(self.objects.world.store.value::<T>(self.id, self.handle)?)
    }
}

/// The default value of the component `id`, if the type has one and is `Serialize`.
pub(super) fn default_boxed<R: Registry>(id: usize) -> Option<Box<dyn Any>> {
    struct Make<R>(usize, PhantomData<R>);

    impl<R: Registry> SerializeVisitor for Make<R> {
        type Output = Option<Box<dyn Any>>;

        fn visit<T: Serialize + 'static>(self) -> Self::Output {
            Some(Box::new(Store::<R>::default_of::<T>(self.0)?))
        }
    }

    R::__serialize(id, Make::<R>(id, PhantomData)).flatten()
}

fn find<R: Registry>(component: &str) -> Result<(usize, &'static str), DataErrors> {
    match R::factory(component) {
        Some(factory) => Ok((factory.kind.id, factory.kind.names.name)),
        None => Err(mistake("", unknown_component(&R::__LAYOUT.table, component))),
    }
}

fn mistake(field: &str, text: impl fmt::Display) -> DataErrors {
    DataError::new("", field, &text.to_string()).into()
}

fn to_value(data: &Datum, field: &str) -> Result<Value, DataErrors> {
    Value::deserialize(Reader::new(data, &Notes::default())).map_err(|fault| mistake(field, fault))
}

fn nests_within(value: &Value, levels: usize) -> bool {
    match value {
        Value::List(items) => levels > 0 && items.iter().all(|it| nests_within(it, levels - 1)),
        Value::Map(map) => levels > 0 && map.values().all(|it| nests_within(it, levels - 1)),
        _ => true,
    }
}

fn patched(
    codec: Codec,
    name: &str,
    base: Option<&dyn Any>,
    value: &Value,
) -> Result<Box<dyn Any>, DataErrors> {
    if !nests_within(value, MAX_NESTING) {
        return Err(mistake(name, too_deep()));
    }
    let layer = value.serialize(&Writer::new(Place::CALLER)).map_err(|it| mistake(name, it))?;
    let mut schema = Schema::new(codec);
    let mut data = schema.base(base).map_err(|text| mistake(name, text))?;
    let mut found = Findings::default();
    if !layer.is_nothing() {
        data = schema.overlay(&data, &layer, &mut found);
    }
    let reading = codec.read(&data, &mut HashSet::default());
    let gaps = if found.problems.is_empty() { reading.gaps } else { Vec::new() };
    let problems = found.problems.into_iter().chain(found.absent).chain(reading.problems);
    let problems = problems.map(|it| DataError::new("", &format!("{name}{}", it.path), &it.text));
    DataErrors::check(
        problems.chain(gaps.iter().map(|it| DataError::new("", name, it))).collect(),
    )?;
    Ok(reading.value.expect("data without mistakes makes a component"))
}

/// Reads YAML, and so JSON too: `"{ max: 40 }".parse()`.
impl FromStr for Value {
    type Err = DataErrors;

    fn from_str(text: &str) -> Result<Self, DataErrors> {
        to_value(&parse_value(text).map_err(|text: String| mistake("", text))?, "")
    }
}

/// Prints on one line, in a form that [`FromStr`] reads back.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(&Writer::new(Place::CALLER)).map_err(|_| fmt::Error)?.fmt(f)
    }
}
