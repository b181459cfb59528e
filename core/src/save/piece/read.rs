//! From serde to an update, whose values wait outside the manager.

use alloc::boxed::Box;
use alloc::collections::VecDeque;
use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt;
use core::marker::PhantomData;

use serde::de::{
    DeserializeOwned, DeserializeSeed, Error, IgnoredAny, MapAccess, SeqAccess, Visitor,
};
use serde::{Deserialize, Deserializer};

use super::lists::disallow;
use crate::handles::HandleMap;
use crate::kernel::table::{ComponentInfo, DeserializeVisitor, Registry, Walk};
use crate::kernel::{Handle, Store, guarded, in_destructor, to_the_end};
use crate::save::format::{PIECE, PIECE_FORMAT, PIECE_POOL, check_format, check_game};
use crate::save::numbers::Numbers;
use crate::save::record::{Fields, Handles, Places};
use crate::save::unreached::Audit;
use crate::world::{Column, PoolUpdate, Update, World};

pub(super) fn read<'de, R: Registry, D: Deserializer<'de>>(
    input: D,
) -> Result<Update<Box<dyn Column<R>>>, String> {
    #[cfg(feature = "templates")]
    let _loading = crate::save::origin::Loading::start();
    let update =
        Update { is_whole: false, destroyed: Vec::new(), objects: Vec::new(), pools: Vec::new() };
    let mut reader = Reader { update, cause: None, within: None };
    let Err(error) = PIECE.read(input, &mut reader) else { return Ok(reader.update) };
    // Dropped by hand: a drop that panics in a return leaks the error.
    drop(reader.update);
    Err(reader.cause.unwrap_or_else(|| match reader.within {
        Some(name) => format!("the piece's component `{name}` can't be read: {error}"),
        None => format!("the piece can't be read: {error}"),
    }))
}

struct Reader<R> {
    update: Update<Box<dyn Column<R>>>,
    /// Why the format was told to fail. Its own error may have no room for text.
    cause: Option<String>,
    /// The type that is being read.
    within: Option<&'static str>,
}

impl<R: Registry> Reader<R> {
    fn check<T, E: Error>(&mut self, outcome: Result<T, String>) -> Result<T, E> {
        outcome.map_err(|cause| E::custom(self.cause.insert(cause)))
    }

    /// The type that a name means, or `None` if it is to be passed over. Only a delta has transient types.
    fn resolve(&self, name: &str) -> Result<Option<&'static ComponentInfo>, String> {
        match R::factory(name).map(|factory| &factory.info) {
            Some(info) if self.update.pools.iter().any(|pool| pool.id == info.id) => {
                inconsistent!("piece": "it has the component `{}` twice", info.names.name)
            }
            None if !R::__LAYOUT.table.retired.contains(&name) => Err(format!(
                "the piece has the component `{name}`, which is not registered; list it, give its \
                 new type this `alias`, or add it to `retired`"
            )),
            info => Ok(info.filter(|info| !(info.transient && self.update.is_whole))),
        }
    }
}

impl<R: Registry> Fields for Reader<R> {
    fn field<'de, D: Deserializer<'de>>(&mut self, at: usize, input: D) -> Result<(), D::Error> {
        let table = &R::__LAYOUT.table;
        match at {
            0 => self.check(check_format("piece", u32::deserialize(input)?, PIECE_FORMAT))?,
            1 => self.check(check_game("piece", table, u32::deserialize(input)?))?,
            2 => self.update.is_whole = bool::deserialize(input)?,
            3 => {
                let places = Places::deserialize(input)?.unpack(table.objects);
                (self.update.destroyed, self.update.objects) = self.check(places)?;
            }
            _ => input.deserialize_map(self)?,
        }
        Ok(())
    }
}

impl<'de, R: Registry> Visitor<'de> for &mut Reader<R> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a map with an entry for each component")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut input: A) -> Result<(), A::Error> {
        while let Some(name) = input.next_key::<String>()? {
            let Some(info) = self.check(self.resolve(&name))? else {
                let skipped = input.next_value::<IgnoredAny>().map_err(|error| {
                    format!(
                        "the piece's component `{name}` is now retired or transient, but can't be skipped \
                         (only self-describing formats can skip): {error}"
                    )
                });
                self.check(skipped)?;
                continue;
            };
            self.within = Some(info.names.name);
            let lists = Default::default();
            input.next_value_seed(Pool { reader: self, info, lists, values: None })?;
            self.within = None;
        }
        Ok(())
    }
}

struct Pool<'a, R> {
    reader: &'a mut Reader<R>,
    info: &'static ComponentInfo,
    /// `removed`, `owners` and `disallowed`.
    lists: (Handles, Handles, Numbers),
    values: Option<Counted<R>>,
}

type Counted<R> = (usize, Box<dyn Column<R>>);

impl<R: Registry> Pool<'_, R> {
    fn unpack(&mut self) -> Result<PoolUpdate<Box<dyn Column<R>>>, String> {
        let (ComponentInfo { id, names, capacity, .. }, (removed, owners, disallowed)) =
            (*self.info, &self.lists);
        let what = format!("of `{}`", names.name);
        let (removed, owners) = (removed.unpack(&what, capacity)?, owners.unpack(&what, capacity)?);
        let (len, values) = self.values.take().expect("the record has every field");
        if owners.len() != len {
            inconsistent!("piece": "the owners {what} number {}, but its values {len}", owners.len());
        }
        let mut owners: Vec<_> = owners.into_iter().map(|owner| (owner, true)).collect();
        disallow(&mut owners, disallowed, |owner| &mut owner.1)?;
        Ok(PoolUpdate { id, removed, owners, values })
    }
}

impl<'de, R: Registry> DeserializeSeed<'de> for Pool<'_, R> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(mut self, input: D) -> Result<(), D::Error> {
        PIECE_POOL.read(input, &mut self)?;
        let pool = self.unpack();
        let pool = self.reader.check(pool)?;
        self.reader.update.pools.push(pool);
        Ok(())
    }
}

impl<R: Registry> Fields for Pool<'_, R> {
    fn field<'de, D: Deserializer<'de>>(&mut self, at: usize, input: D) -> Result<(), D::Error> {
        match at {
            0 => self.lists.0 = Deserialize::deserialize(input)?,
            1 => self.lists.1 = Deserialize::deserialize(input)?,
            2 => self.lists.2 = Deserialize::deserialize(input)?,
            _ => {
                let read = R::__deserialize(
                    self.info.id,
                    Reading(self.reader, self.info, input, PhantomData),
                );
                let read = read.ok_or_else(|| self.info.lacks("Deserialize").to_string());
                self.values = Some(self.reader.check(read)??);
            }
        }
        Ok(())
    }
}

struct Reading<'a, 'de, R, D>(&'a mut Reader<R>, &'static ComponentInfo, D, PhantomData<&'de ()>);

impl<'de, R: Registry, D: Deserializer<'de>> DeserializeVisitor for Reading<'_, 'de, R, D> {
    type Output = Result<Counted<R>, D::Error>;

    fn visit<T: DeserializeOwned + 'static>(self) -> Self::Output {
        let Self(reader, info, input, _) = self;
        let mut values = Values::<T> { info, walk: Walk::of::<R>(info.id), all: VecDeque::new() };
        input.deserialize_seq(Filling(reader, &mut values))?;
        if let Some(audit) = Audit::of::<R>(info.id) {
            let checked = values.all.iter_mut().try_for_each(|value| audit.check(value));
            reader.check(checked.map_err(|error| error.to_string()))?;
        }
        Ok((values.all.len(), Box::new(values)))
    }
}

struct Filling<'a, R, T>(&'a mut Reader<R>, &'a mut Values<T>);

impl<'de, R: Registry, T: Deserialize<'de>> Visitor<'de> for Filling<'_, R, T> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list of values")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut input: A) -> Result<(), A::Error> {
        let Self(reader, Values { info, all, .. }) = self;
        let (name, capacity) = (info.names.name, info.capacity);
        all.reserve(input.size_hint().unwrap_or(0).min(capacity));
        while let Some(value) = input.next_element()? {
            if all.len() == capacity {
                let cause =
                    format!("the piece has more of `{name}` than its capacity of {capacity}");
                return reader.check(Err(cause));
            }
            all.push_back(value);
        }
        Ok(())
    }
}

struct Values<T> {
    info: &'static ComponentInfo,
    walk: Option<Walk>,
    all: VecDeque<T>,
}

impl<R: Registry, T: 'static> Column<R> for Values<T> {
    fn target(&self, store: &Store<R>, at: usize) -> Option<Handle> {
        store.target_of(self.info.id, &self.all[at])
    }

    fn deliver(&mut self, world: &mut World<R>, owner: Option<Handle>, map: &HandleMap) {
        if let (Some(walk), Some(_)) = (self.walk, owner) {
            // After a panic the object stays whole, but a link's target is not to be trusted.
            let spared = owner.filter(|_| !self.info.is_link());
            guarded(
                self,
                |values| walk.apply(&mut values.all[0], &mut |old| map.resolve(old)),
                |values| values.give(world, spared),
            );
        }
        self.give(world, owner);
    }
}

impl<T: 'static> Values<T> {
    fn give<R: Registry>(&mut self, world: &mut World<R>, owner: Option<Handle>) {
        let (id, Some((mut value, owner))) = (self.info.id, self.all.pop_front().zip(owner)) else {
            return;
        };
        if !world.store.slots.has(owner.index(), id) {
            world.store.insert_by_id(owner, id, value);
            return;
        }
        // The plan has seen to a link's target.
        _ = world.modify(id, owner, |old: &mut T| {
            if let Some(Some(keep)) = R::__KEEPS.get(id) {
                keep(&mut value, old, &mut |_, is_read| !is_read);
            }
            core::mem::swap(old, &mut value);
        });
    }
}

impl<T> Drop for Values<T> {
    fn drop(&mut self) {
        in_destructor(&mut || to_the_end(|| self.all.pop_front().is_some()));
    }
}
