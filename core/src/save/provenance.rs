//! A manager's origin, and what it knows of where its objects came from.

use alloc::string::String;

use super::format::{Origin, Provenance};
use super::numbers::Numbers;
use crate::api::ids;
use crate::handles::origin::Sender;
use crate::kernel::Handle;
use crate::kernel::table::Registry;
use crate::world::World;

/// An origin as it is written, the upper half first. No format rounds or refuses those numbers.
pub(super) fn halves(origin: u64) -> Origin {
    [(origin >> 32) as u32, origin as u32]
}

pub(super) fn whole([upper, lower]: Origin) -> u64 {
    u64::from(upper) << 32 | u64::from(lower)
}

impl Provenance {
    pub(super) fn of<R>(World { provenance, .. }: &World<R>) -> Self {
        Self {
            origin: halves(provenance.origin),
            senders: provenance.senders.iter().map(|it| (it.id, halves(it.origin))).collect(),
            arrivals: Numbers::pack(&provenance.arrivals, |&mark| mark),
        }
    }
}

/// Gives a world whose objects have all been loaded what its save says, if the format has that.
pub(super) fn restore<R: Registry>(
    world: &mut World<R>,
    saved: Option<&Provenance>,
) -> Result<(), String> {
    world.store.start_epoch();
    let provenance = &mut world.provenance;
    provenance.load = Some(ids::origin() as u32);
    provenance.origin = Sender::with_id(world.store.slots.manager()).origin;
    let Some(Provenance { origin, senders, arrivals }) = saved else { return Ok(()) };
    if senders.len() > Handle::MANAGER_IDS.into() {
        inconsistent!("it has more senders than there are ids");
    }
    provenance.origin = whole(*origin);
    provenance.senders.extend(senders.iter().map(|&(id, it)| Sender { id, origin: whole(it) }));
    provenance.arrivals.extend(arrivals.iter().take(R::OBJECTS).map(|mark| mark as u32));
    Ok(())
}
