//! The lists of a piece, packed and unpacked.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use crate::kernel::Handle;
use crate::save::format::{Handles, Places};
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

    /// The list of `what`, of which the registry has room for `most`.
    fn unpack_optional(&self, what: &str, most: usize) -> Result<Vec<Option<Handle>>, String> {
        let (lists, len) = ([&self.slots, &self.generations, &self.managers], self.slots.len());
        if len > most as u64 {
            return Err(format!(
                "the piece has {len} {what}, but the registry has room for {most}"
            ));
        } else if lists.iter().any(|list| list.len() != len) {
            inconsistent!("piece": "the handles of its {what} are not whole");
        }
        let [slots, generations, managers] = lists.map(Numbers::to_vec);
        let handle = |((&slot, &generation), &manager): ((&u32, &u32), &u32)| {
            Handle::from_parts(slot as usize, generation, manager.try_into().unwrap_or(u16::MAX))
        };
        let handles = Vec::from_iter(slots.iter().zip(&generations).zip(&managers).map(handle));
        if handles.iter().flatten().count() != generations.iter().filter(|&&it| it != 0).count() {
            inconsistent!("piece": "one of its {what} is no handle");
        }
        Ok(handles)
    }

    pub(super) fn unpack(&self, what: &str, most: usize) -> Result<Vec<Handle>, String> {
        let handles = self.unpack_optional(what, most)?;
        if handles.iter().any(|it| it.is_none_or(|it| it == Handle::DANGLING)) {
            inconsistent!("piece": "one of its {what} is no handle");
        }
        Ok(handles.into_iter().map(Option::unwrap_or_default).collect())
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
        let place = |((handle, parent), before)| Place {
            handle,
            parent,
            before,
            is_allowed: true,
            birth: None,
        };
        let mut places: Vec<_> = handles.into_iter().zip(parents).zip(before).map(place).collect();
        disallow(&mut places, &self.disallowed, |place| &mut place.is_allowed)?;
        Ok((self.destroyed.unpack("destroyed objects", most)?, places))
    }
}
