//! The lists of a piece, packed and unpacked.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt::Display;

use crate::handles::receipt::{self, Connection};
use crate::kernel::Handle;
use crate::save::format::{Handles, Places, Stamp};
use crate::save::numbers::Numbers;
use crate::world::{Place, Update};

impl Handles {
    pub(super) fn pack<T>(items: &[T], handle: impl Fn(&T) -> Option<Handle>) -> Self {
        Self {
            slots: Numbers::pack(items, |it| handle(it).map_or(0, |it| it.index() as u32)),
            generations: Numbers::pack(items, |it| handle(it).map_or(0, |it| it.generation())),
            managers: Numbers::pack(items, |it| handle(it).map_or(0, |it| it.manager().into())),
        }
    }

    /// The list of `what`, of which the registry has room for `most`. `item` may refuse a handle.
    #[inline]
    pub(super) fn unpack<T>(
        &self,
        (what, most): (impl Display, usize),
        item: impl Fn(Option<Handle>) -> Option<T>,
    ) -> Result<Vec<T>, String> {
        let len = self.slots.len();
        if len > most as u64 {
            return Err(format!(
                "the piece has {len} {what}, but the registry has room for {most}"
            ));
        } else if [self.generations.len(), self.managers.len()] != [len; 2] {
            inconsistent!("piece": "the handles of its {what} are not whole");
        }
        let mut items = Vec::with_capacity(len as usize);
        let (mut generations, mut managers) = (self.generations.iter(), self.managers.iter());
        self.slots.iter().for_each(|slot| {
            let generation = generations.next().unwrap_or(0) as u32;
            let manager = managers.next().unwrap_or(0).try_into().unwrap_or(u16::MAX);
            let handle = Handle::from_parts(slot, generation, manager);
            if let Some(item) = item(handle).filter(|_| handle.is_some() || generation == 0) {
                items.push(item);
            }
        });
        if items.len() as u64 != len {
            inconsistent!("piece": "one of its {what} is no handle");
        }
        Ok(items)
    }
}

/// The handle, if it can name an object.
#[inline]
pub(super) fn object(handle: Option<Handle>) -> Option<Handle> {
    handle.filter(|&it| it != Handle::DANGLING)
}

/// The positions of the items that aren't allowed.
pub(super) fn disallowed(switches: impl Iterator<Item = bool>) -> Numbers {
    switches.enumerate().filter(|&(_, is_allowed)| !is_allowed).map(|(at, _)| at).collect()
}

/// The reverse: switches off the items at these positions.
pub(super) fn disallow<T>(
    items: &mut [T],
    positions: &Numbers,
    switch: impl Fn(&mut T) -> &mut bool,
) -> Result<(), String> {
    for at in positions.iter() {
        if !items.get_mut(at).is_some_and(|item| core::mem::take(switch(item))) {
            inconsistent!("piece": "position {at} is disallowed twice, or is past its list");
        }
    }
    Ok(())
}

impl Places {
    pub(super) fn pack<V>(Update { destroyed, objects, .. }: &Update<V>) -> Self {
        Self {
            destroyed: Handles::pack(destroyed, |&it| Some(it)),
            handles: Handles::pack(objects, |it| Some(it.handle)),
            parents: Handles::pack(objects, |it| it.parent),
            before: Handles::pack(objects, |it| it.before),
            disallowed: disallowed(objects.iter().map(|it| it.is_allowed)),
        }
    }

    /// The destroyed objects and the placed ones, each `most` at most.
    pub(super) fn unpack(&self, most: usize) -> Result<(Vec<Handle>, Vec<Place>), String> {
        let handles = self.handles.unpack(("objects", most), object)?;
        let parents = self.parents.unpack(("parents", most), Some)?;
        let before = self.before.unpack(("siblings", most), Some)?;
        if parents.len() != handles.len() || before.len() != handles.len() {
            inconsistent!("piece": "its {} objects don't each have a place", handles.len());
        }
        let place = |((handle, parent), before)| Place {
            handle,
            parent,
            before,
            is_allowed: true,
            birth: None,
        };
        let mut places: Vec<_> = handles.into_iter().zip(parents).zip(before).map(place).collect();
        disallow(&mut places, &self.disallowed, |place| &mut place.is_allowed)?;
        Ok((self.destroyed.unpack(("destroyed objects", most), object)?, places))
    }
}

impl Stamp {
    pub(super) fn pack(
        receipt::Stamp { connection, tick, base, is_complete }: receipt::Stamp,
    ) -> Self {
        let Connection { replicator, serial } = connection;
        Self { replicator, connection: serial, tick, base, complete: is_complete }
    }

    pub(super) fn unpack(self) -> receipt::Stamp {
        let Self { replicator, connection: serial, tick, base, complete: is_complete } = self;
        receipt::Stamp { connection: Connection { replicator, serial }, tick, base, is_complete }
    }
}
