//! A manager's origin, and what it knows of where its objects came from.

use alloc::string::String;

use super::format::Provenance;
use super::numbers::Numbers;
use crate::handles::origin::Sender;
use crate::kernel::Handle;
use crate::kernel::table::Registry;
use crate::world::World;

/// Origins as two numbers each, the upper half first. No format rounds those.
pub(super) fn pack(origins: impl IntoIterator<Item = u64>) -> Numbers {
    origins.into_iter().flat_map(|it| [(it >> 32) as usize, it as u32 as usize]).collect()
}

/// The reverse, if there are `count` of them.
pub(super) fn unpack(halves: &Numbers, count: u64) -> Option<impl Iterator<Item = u64>> {
    let mut numbers = halves.iter().map(|half| half as u64);
    (halves.len() == 2 * count).then(|| core::iter::from_fn(move || Some(numbers.next()? << 32 | numbers.next()?)))
}

impl Provenance {
    pub(super) fn of<R>(World { provenance, .. }: &World<R>) -> Self {
        let senders = provenance.senders.iter();
        Self {
            origin: pack([provenance.origin]),
            sender_ids: senders.clone().map(|sender| sender.id.into()).collect(),
            sender_origins: pack(senders.map(|sender| sender.origin)),
            arrivals: Numbers::pack(&provenance.arrivals, |&mark| mark),
        }
    }
}

/// Gives a world whose objects have all been loaded what its save says, if the format has that.
pub(super) fn restore<R: Registry>(world: &mut World<R>, saved: Option<&Provenance>) -> Result<(), String> {
    world.store.start_epoch();
    let provenance = &mut world.provenance;
    provenance.is_loaded = true;
    provenance.origin = Sender::with_id(world.store.slots.manager()).origin;
    let Some(Provenance { origin, sender_ids: ids, sender_origins, arrivals }) = saved else {
        return Ok(());
    };
    let most = Handle::MANAGER_IDS;
    let are_ids = ids.len() <= most.into() && ids.iter().all(|id| id < most.into());
    let own = unpack(origin, 1).and_then(|mut origins| origins.next());
    let (Some(own), Some(origins), true) = (own, unpack(sender_origins, ids.len()), are_ids) else {
        inconsistent!("its origin, or that of a sender, is not whole");
    };
    provenance.origin = own;
    provenance.senders.extend(ids.iter().zip(origins).map(|(id, origin)| Sender { id: id as u16, origin }));
    provenance.arrivals.extend(arrivals.iter().take(R::OBJECTS).map(|mark| mark as u32));
    Ok(())
}
