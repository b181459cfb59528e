//! Components and resources as data, by name.

use alloc::boxed::Box;
use alloc::format;
use alloc::vec::Vec;
use core::any::Any;

use foldhash::HashSet;

use super::errors::{DataError, DataErrors};
use super::escapes::{clashes, unescaped};
use super::schema::{Findings, Schema, unknown_component, unwritable};
use super::syntax::{DIALECT, MAX_NESTING, too_deep};
use super::text::{mistake, to_datum, to_layer};
use crate::data::{Address, Codec, Datum, Edit, Place, Value, Writer, unknown};
use crate::kernel::table::Registry;
use crate::kernel::{Source, Store};
use crate::save::short;
use crate::{Error, Handle, ObjectManager};

/// # Data by name
///
/// These search the registry's names and go through serde. They suit editors, consoles and scripts,
/// but are too slow to call for every object in every frame. In a `value`, a handle of this manager
/// may be written as it prints, like `7v1`.
impl<R: Registry> ObjectManager<R> {
    /// The object's component with this name or alias, as a template would spell it.
    /// [`set`](Self::set) restores the component from it.
    ///
    /// # Errors
    /// If the name is unknown, the type isn't `Serialize`, or the object is dead or lacks it.
    pub fn data(&self, handle: Handle, component: &str) -> Result<Value, DataErrors> {
        let (id, name) = find::<R>(component)?;
        self.data_at(Address::Component(handle, id), name)
    }

    /// An [`edit`](Self::edit) that also restarts the component: it is suspended and disassembled
    /// before the change, and assembled and resumed after it. If the object lacks the component,
    /// this edits the type's default and adds the result, so [`Value::Null`] adds that default.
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
        self.change(Address::Component(handle, id), name, value, How::Patch)
    }

    /// Makes the object's component with this name or alias equal to `value` as a whole. So passing
    /// back what [`data`](Self::data) returned undoes any change since. That is done in place, as
    /// by [`edit`](Self::edit). If the object lacks the component, it is added.
    ///
    /// ```
    /// use partwise::prelude::*;
    ///
    /// #[component]
    /// #[derive(serde::Serialize, serde::Deserialize)]
    /// struct Prices(std::collections::BTreeMap<String, u32>);
    ///
    /// register_components! { struct Game { objects: 10, components: [Prices] } }
    ///
    /// let mut objects = ObjectManager::<Game>::new();
    /// let shop = objects.create(Prices([("egg".into(), 2)].into()))?;
    /// let before = objects.data(shop, "Prices")?;
    /// objects.edit(shop, "Prices", &"{ egg: 3, milk: 5 }".parse()?)?;
    /// objects.set(shop, "Prices", &before)?;
    /// assert_eq!(objects.get::<Prices>(shop).unwrap().0, [("egg".into(), 2)].into());
    /// # Ok::<(), partwise::DataErrors>(())
    /// ```
    ///
    /// # Errors
    /// As for [`patch`](Self::patch).
    pub fn set(
        &mut self,
        handle: Handle,
        component: &str,
        value: &Value,
    ) -> Result<(), DataErrors> {
        let (id, name) = find::<R>(component)?;
        self.change(Address::Component(handle, id), name, value, How::Set)
    }

    /// Changes the fields that `value` names, in the object's component with this name or alias.
    /// `value` is [written as in a template](crate::manual::templates#layers), including `+` and
    /// `-`. That is done in place: no hooks run, and the fields that `value` doesn't change stay as
    /// they are, also those that serde skips.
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
        self.change(Address::Component(handle, id), name, value, How::Edit)
    }

    /// The resource with this name or alias, as [`data`](Self::data) gives a component.
    ///
    /// # Errors
    /// If the name is unknown, the type isn't `Serialize`, or it is external and absent.
    pub fn resource_data(&self, resource: &str) -> Result<Value, DataErrors> {
        let (id, name) = find_resource::<R>(resource)?;
        self.data_at(Address::Resource(id), name)
    }

    /// Like [`edit`](Self::edit), for the resource with this name or alias. The fields that serde
    /// skips are kept only if the type is marked `#[component]`, as no other macro sees a
    /// resource's fields.
    ///
    /// # Errors
    /// Every mistake in `value`, an unknown name, a type that isn't `Serialize` and `Deserialize`,
    /// or an external resource that is absent. Nothing changes then.
    pub fn edit_resource(&mut self, resource: &str, value: &Value) -> Result<(), DataErrors> {
        let (id, name) = find_resource::<R>(resource)?;
        self.change(Address::Resource(id), name, value, How::Edit)
    }

    /// Makes the resource with this name or alias equal to `value`, as [`set`](Self::set) does a component.
    ///
    /// # Errors
    /// As for [`edit_resource`](Self::edit_resource).
    pub fn set_resource(&mut self, resource: &str, value: &Value) -> Result<(), DataErrors> {
        let (id, name) = find_resource::<R>(resource)?;
        self.change(Address::Resource(id), name, value, How::Set)
    }

    fn data_at(&self, address: Address, name: &'static str) -> Result<Value, DataErrors> {
        let write = Codec::writer::<R>(address.position::<R>());
        let write = write.ok_or(Error::Unsupported { component: name, needs: "Serialize" })?;
        let data = write(self.present(address, name)?, &Writer::new(Place::COMPONENT));
        let codec = codec::<R>(address.position::<R>(), name).ok();
        to_layer(&data.map_err(|fault| mistake(name, fault))?, codec, name, |it| it)
    }

    fn change(
        &mut self,
        address: Address,
        name: &'static str,
        value: &Value,
        how: How,
    ) -> Result<(), DataErrors> {
        let codec = codec::<R>(address.position::<R>(), name)?;
        let is_empty = how != How::Set
            && (value.is_null() || value.as_map().is_some_and(|map| map.is_empty()));
        let manager = self.world.store.slots.manager();
        if let Address::Component(handle, id) = address
            && how != How::Edit
            && self.world.store.living(handle).map(|()| self.value_at(address).is_none())?
        {
            let default = if how == How::Patch { Store::<R>::default_of(id) } else { None };
            let new = match default {
                Some(default) if value.is_null() => default,
                _ => {
                    // Dropped first: a drop that panics in a return leaks what is returned.
                    let old = Schema::new(codec).base(default.as_deref());
                    drop(default);
                    let old = old.map_err(|text| mistake(name, text))?;
                    read(codec, name, (&old, value), how, manager)?.1
                }
            };
            return Ok(self.world.add_from(handle, id, Source::Boxed(new))?);
        }
        let current = self.present(address, name)?;
        if is_empty && how == How::Edit {
            return Ok(());
        }
        let old = codec.write(current).map_err(|fault| mistake(name, unwritable(fault)))?;
        let (data, new) = read(codec, name, (&old, value), how, manager)?;
        let mut edit = Edit::new(codec, &old, &data, new);
        let outcome = match how {
            How::Patch => edit.apply_and_restart(&mut self.world, address),
            How::Edit | How::Set => edit.apply(&mut self.world, address),
        };
        drop(edit);
        Ok(outcome?)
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

#[derive(Clone, Copy, PartialEq)]
enum How {
    Edit,
    Patch,
    Set,
}

pub(super) fn codec<R: Registry>(position: usize, name: &'static str) -> Result<Codec, Error> {
    Codec::of::<R>(position, DIALECT).map_err(|needs| Error::Unsupported { component: name, needs })
}

pub(super) fn find<R: Registry>(component: &str) -> Result<(usize, &'static str), DataErrors> {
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

/// The data that `value` makes of `old`, and what that is read as. Short handles are the `manager`'s.
fn read(
    codec: Codec,
    name: &str,
    (old, value): (&Datum, &Value),
    how: How,
    manager: u16,
) -> Result<(Datum, Box<dyn Any>), DataErrors> {
    if how != How::Set && !nests_within(value, MAX_NESTING) {
        return Err(mistake(name, too_deep()));
    }
    let (_handles, layer) = (short::Scope::of(manager), to_datum(value, name)?);
    let mut found = Findings::default();
    let data = match how {
        How::Set => unescaped(&layer),
        _ if layer.is_nothing() => old.clone(),
        _ => {
            let mut schema = Schema::new(codec);
            found.problems = clashes(&layer, schema.form);
            schema.overlay(old, &layer.informed_by(old, DIALECT), &mut found)
        }
    };
    let below = if how == How::Set { &data } else { old };
    let reading = codec.read(&data, below, &mut HashSet::default());
    let gaps = if found.problems.is_empty() { reading.gaps } else { Vec::new() };
    let absent = found.absent.into_iter().map(|(problem, _)| problem);
    let problems = found.problems.into_iter().chain(absent).chain(reading.problems);
    let problems = problems.map(|it| DataError::new("", &format!("{name}{}", it.path), &it.text));
    let gaps = gaps.iter().map(|it| DataError::new("", name, it));
    if let Err(errors) = DataErrors::check(problems.chain(gaps).collect()) {
        drop(reading.value);
        return Err(errors);
    }
    Ok((data, reading.value.expect("data without mistakes makes a value")))
}
