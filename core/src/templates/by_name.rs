//! Components and resources as data, by name.

use alloc::boxed::Box;
use alloc::format;
use alloc::vec::Vec;
use core::any::Any;
use core::marker::PhantomData;

use foldhash::HashSet;
use serde::Serialize;

use super::errors::{DataError, DataErrors};
use super::schema::{Findings, Schema, unknown_component};
use super::syntax::{DIALECT, MAX_NESTING, too_deep};
use super::text::{mistake, to_value};
use crate::data::{Address, Codec, Datum, Edit, Place, Value, Writer, unknown};
use crate::kernel::table::{Registry, SerializeVisitor};
use crate::kernel::{Source, Store};
use crate::save::short;
use crate::{Error, Handle, ObjectManager};

/// # Data by name
///
/// These cost a search through the registry's names and a round trip through data, so they suit
/// editors, consoles and scripts rather than every frame. In a `value`, a handle of this manager
/// may be written as it prints, like `7v1`.
impl<R: Registry> ObjectManager<R> {
    /// The object's component with this name or alias, as a template would spell it.
    ///
    /// # Errors
    /// If the name is unknown, the type isn't `Serialize`, or the object is dead or lacks it.
    pub fn data(&self, handle: Handle, component: &str) -> Result<Value, DataErrors> {
        let (id, name) = find::<R>(component)?;
        self.data_at(Address::Component(handle, id), name)
    }

    /// Lays `value` over the object's component with this name or alias, as a template lays its
    /// data over what it inherits, `+` and `-` included. If the object lacks the component, `value`
    /// goes over the type's default, so [`Value::Null`] adds that.
    ///
    /// The result replaces the component as [`add`](Self::add) does: its hooks run again, and
    /// fields that serde skips are reset. [`edit`](Self::edit) does neither.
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
        let codec = codec::<R>(id, name)?;
        self.world.store.living(handle)?;
        let current = self.value_at(Address::Component(handle, id));
        let default = if current.is_none() { default_boxed::<R>(id) } else { None };
        let patched = match default {
            Some(default) if value.is_null() => default,
            _ => {
                let _handles = short::Scope::of(self.world.store.slots.manager());
                let outcome = layer(codec, name, current.or(default.as_deref()), value);
                // Dropped by hand: a drop that panics in a return leaks the error.
                drop(default);
                outcome?.value
            }
        };
        Ok(self.world.add_from(handle, id, Source::Boxed(patched))?)
    }

    /// Lays `value` over the object's component as [`patch`](Self::patch) does, but in place: no
    /// hooks run, and the fields that `value` doesn't name stay as they are, also those that serde
    /// skips. A field that it names is made anew, with all that is inside it.
    ///
    /// ```
    /// use partwise::prelude::*;
    ///
    /// #[component]
    /// #[derive(serde::Serialize, serde::Deserialize)]
    /// struct Body {
    ///     mass: f32,
    ///     #[serde(skip)]
    ///     collider: Option<u32>,
    /// }
    ///
    /// register_components! { struct Game { objects: 10, components: [Body] } }
    ///
    /// let mut objects = ObjectManager::<Game>::new();
    /// let boulder = objects.create(Body { mass: 1.0, collider: Some(7) })?;
    /// objects.edit(boulder, "Body", &"{ mass: 80 }".parse()?)?;
    /// let body = objects.get::<Body>(boulder).unwrap();
    /// assert_eq!((body.mass, body.collider), (80.0, Some(7)));
    /// # Ok::<(), partwise::DataErrors>(())
    /// ```
    ///
    /// # Errors
    /// Every mistake in `value`, an unknown name, a type that isn't `Serialize` and `Deserialize`,
    /// or an object that is dead or lacks the component. Nothing changes then.
    pub fn edit(
        &mut self,
        handle: Handle,
        component: &str,
        value: &Value,
    ) -> Result<(), DataErrors> {
        let (id, name) = find::<R>(component)?;
        self.edit_by_name(Address::Component(handle, id), name, value)
    }

    /// The resource with this name or alias, as [`data`](Self::data) gives a component.
    ///
    /// # Errors
    /// If the name is unknown, the type isn't `Serialize`, or it is external and absent.
    pub fn resource_data(&self, resource: &str) -> Result<Value, DataErrors> {
        let (id, name) = find_resource::<R>(resource)?;
        self.data_at(Address::Resource(id), name)
    }

    /// Lays `value` over the resource with this name or alias, as [`edit`](Self::edit) does over a
    /// component. The fields that serde skips are kept only if the type is marked `#[component]`,
    /// as no other macro sees a resource's fields.
    ///
    /// # Errors
    /// Every mistake in `value`, an unknown name, a type that isn't `Serialize` and `Deserialize`,
    /// or an external resource that is absent. Nothing changes then.
    pub fn edit_resource(&mut self, resource: &str, value: &Value) -> Result<(), DataErrors> {
        let (id, name) = find_resource::<R>(resource)?;
        self.edit_by_name(Address::Resource(id), name, value)
    }

    fn data_at(&self, address: Address, name: &'static str) -> Result<Value, DataErrors> {
        let write = Codec::writer::<R>(address.position::<R>());
        let write = write.ok_or(Error::Unsupported { component: name, needs: "Serialize" })?;
        let data = write(self.present(address, name)?, &Writer::new(Place::COMPONENT));
        to_value(&data.map_err(|fault| mistake(name, fault))?, name)
    }

    fn edit_by_name(
        &mut self,
        address: Address,
        name: &'static str,
        value: &Value,
    ) -> Result<(), DataErrors> {
        let codec = codec::<R>(address.position::<R>(), name)?;
        let current = self.present(address, name)?;
        if value.is_null() || value.as_map().is_some_and(|map| map.is_empty()) {
            return Ok(());
        }
        let handles = short::Scope::of(self.world.store.slots.manager());
        let Layered { old, data, value } = layer(codec, name, Some(current), value)?;
        let edit = Edit::new(codec, &old, &data, value);
        drop(handles);
        Ok(self.edit_at(address, edit)?)
    }

    /// The value, whose type is `Serialize`.
    fn present(&self, address: Address, name: &'static str) -> Result<&dyn Any, DataErrors> {
        let Address::Component(handle, _) = address else {
            let absent = || mistake(name, "it is external, and has not been provided");
            return self.value_at(address).ok_or_else(absent);
        };
        self.world.store.living(handle)?;
        Ok(self.value_at(address).ok_or(Error::Missing { handle, component: name })?)
    }
}

fn codec<R: Registry>(position: usize, name: &'static str) -> Result<Codec, Error> {
    Codec::of::<R>(position, DIALECT).map_err(|needs| Error::Unsupported { component: name, needs })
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
        Some(factory) => Ok((factory.info.id, factory.info.names.name)),
        None => Err(mistake("", unknown_component(&R::__LAYOUT.table, component))),
    }
}

fn find_resource<R: Registry>(resource: &str) -> Result<(usize, &'static str), DataErrors> {
    let listed = R::__LAYOUT.table.resources;
    match listed.iter().position(|it| it.names.includes(resource)) {
        Some(id) => Ok((id, listed[id].names.name)),
        None if R::factory(resource).is_some() => {
            Err(mistake("", format_args!("`{resource}` is a component, not a resource")))
        }
        None => {
            Err(mistake("", unknown("resource", resource, listed.iter().map(|it| it.names.name))))
        }
    }
}

fn nests_within(value: &Value, levels: usize) -> bool {
    match value {
        Value::List(items) => levels > 0 && items.iter().all(|it| nests_within(it, levels - 1)),
        Value::Map(map) => levels > 0 && map.values().all(|it| nests_within(it, levels - 1)),
        _ => true,
    }
}

/// The data of a value before and after a layer, and the value that the latter makes.
struct Layered {
    old: Datum,
    data: Datum,
    value: Box<dyn Any>,
}

fn layer(
    codec: Codec,
    name: &str,
    base: Option<&dyn Any>,
    value: &Value,
) -> Result<Layered, DataErrors> {
    if !nests_within(value, MAX_NESTING) {
        return Err(mistake(name, too_deep()));
    }
    let layer = value.serialize(&Writer::new(Place::CALLER)).map_err(|it| mistake(name, it))?;
    let mut schema = Schema::new(codec);
    let old = schema.base(base).map_err(|text| mistake(name, text))?;
    let mut found = Findings::default();
    let data = match layer.is_nothing() {
        true => old.clone(),
        false => schema.overlay(&old, &layer.informed_by(&old, DIALECT), &mut found),
    };
    let reading = codec.read(&data, &old, &mut HashSet::default());
    let gaps = if found.problems.is_empty() { reading.gaps } else { Vec::new() };
    let problems = found.problems.into_iter().chain(found.absent).chain(reading.problems);
    let problems = problems.map(|it| DataError::new("", &format!("{name}{}", it.path), &it.text));
    let gaps = gaps.iter().map(|it| DataError::new("", name, it));
    if let Err(errors) = DataErrors::check(problems.chain(gaps).collect()) {
        drop(reading.value);
        return Err(errors);
    }
    Ok(Layered { old, data, value: reading.value.expect("data without mistakes makes a value") })
}
