//! The lists of a piece, packed and unpacked.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use crate::kernel::Handle;
use crate::save::numbers::Numbers;
use crate::save::record::{Handles, Places};
use crate::world::{Place, Update};

impl Handles {
    pub(super) fn pack<T>(items: &[T], handle: impl Fn(&T) -> Option<Handle>) -> Self {
        Self([
            Numbers::pack(items, |it| handle(it).map_or(0, |it| it.index() as u32)),
            Numbers::pack(items, |it| handle(it).map_or(0, |it| it.generation())),
            Numbers::pack(items, |it| handle(it).map_or(0, |it| it.manager().into())),
        ])
    }

    /// The list of `what`, of which the registry has room for `most`.
    fn unpack_optional(&self, what: &str, most: usize) -> Result<Vec<Option<Handle>>, String> {
        let [slots, generations, managers] = &self.0;
        let len = slots.len();
        if len > most as u64 {
            return Err(format!(
                "the piece has {len} {what}, but the registry has room for {most}"
            ));
        } else if generations.len() != len || managers.len() != len {
            inconsistent!("piece": "the handles of its {what} are not whole");
        }
        let mut handles = Vec::with_capacity(len as usize);
        for ((slot, generation), manager) in
            slots.iter().zip(generations.iter()).zip(managers.iter())
        {
            let manager = u16::try_from(manager).unwrap_or(u16::MAX);
            match Handle::from_parts(slot, generation as u32, manager) {
                None if generation != 0 => inconsistent!("piece": "one of its {what} is no handle"),
                handle => handles.push(handle),
            }
        }
        Ok(handles)
    }

    pub(super) fn unpack(&self, what: &str, most: usize) -> Result<Vec<Handle>, String> {
        match self.unpack_optional(what, most)?.into_iter().collect() {
            Some(handles) => Ok(handles),
            None => inconsistent!("piece": "one of its {what} is no handle"),
        }
    }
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
        let handles = self.handles.unpack("objects", most)?;
        let parents = self.parents.unpack_optional("parents", most)?;
        let before = self.before.unpack_optional("siblings", most)?;
        if parents.len() != handles.len() || before.len() != handles.len() {
            inconsistent!("piece": "its {} objects don't each have a place", handles.len());
        }
        let place = |((handle, parent), before)| Place { handle, parent, before, is_allowed: true };
        let mut places: Vec<_> = handles.into_iter().zip(parents).zip(before).map(place).collect();
        disallow(&mut places, &self.disallowed, |place| &mut place.is_allowed)?;
        Ok((self.destroyed.unpack("destroyed objects", most)?, places))
    }
}
