//! A replica's side of replication: whether a delta is due, and what it means after those before it.

use alloc::boxed::Box;
use alloc::string::String;
use core::mem::take;

use super::{Column, Update};
use crate::handles::receipt::{Receipt, Stamp};
use crate::handles::{HandleMap, Table};
use crate::kernel::table::Registry;
use crate::world::World;

/// The error for a delta that builds on what a replica lacks.
pub(crate) const OUT_OF_STEP: &str = "the delta builds on a state that this replica lacks; \
                                      connect the client again, and its first delta heals it";

impl<R: Registry> World<R> {
    /// Applies a replicator's delta, unless it is old.
    pub(crate) fn follow(
        &mut self,
        update: &mut Update<Box<dyn Column<R>>>,
        stamp: Stamp,
        map: &mut HandleMap,
    ) -> Result<(), String> {
        let (Receipt { connection, tick, left }, new) = (map.receipt, stamp.connection);
        if new == connection && stamp.tick <= tick
            || new.precedes(connection)
            || left.is_some_and(|left| new == left || new.precedes(left))
        {
            return Ok(());
        }
        // The manager keeps its own count, as it may have rolled back or loaded without the map.
        let followed = &self.provenance.followed;
        let is_in_step = new == connection && stamp.base <= tick && followed.contains(&map.receipt);
        if !is_in_step && stamp.base != 0 {
            return Err(OUT_OF_STEP.into());
        }
        self.interpret(update, (stamp, is_in_step), map);

        // A server that has restarted has another origin, and none of the old one's objects stays.
        let senders = (!is_in_step).then(|| take(&mut map.senders));
        // After a panic no one knows which tick the objects show.
        let at = self.provenance.followed.iter().position(|it| it.connection == connection);
        let reached = at.map(|at| self.provenance.followed.swap_remove(at));
        if let Err(cause) = self.update(update, map) {
            self.provenance.followed.extend(reached);
            senders.into_iter().for_each(|senders| map.senders = senders);
            return Err(cause);
        }
        let is_another = connection.serial != 0 && connection.replicator != new.replicator;
        let left = if is_another { Some(connection) } else { left };
        map.receipt = Receipt { connection: new, tick: stamp.tick, left };
        self.provenance.followed.push(map.receipt);
        Ok(())
    }

    /// Turns a delta that suits many states into the update for this one.
    ///
    /// An object that the delta has whole is marked with the tick in which it came into sight. If the
    /// replica has it with another mark, it has missed its absence, and replaces it.
    fn interpret<V>(
        &self,
        update: &mut Update<V>,
        (stamp, is_in_step): (Stamp, bool),
        map: &HandleMap,
    ) {
        let Update { objects, destroyed, .. } = update;
        if stamp.is_complete || !is_in_step {
            let stays = objects.iter().filter(|_| is_in_step).map(|it| (it.handle, ()));
            let stays = Table::from_iter(stays);
            destroyed.extend(map.iter().map(|it| it.0).filter(|it| !stays.contains_key(it)));
        }
        objects.retain_mut(|place| {
            place.birth = place.birth.filter(|mark| mark.0 != 0);
            if place.birth.is_none() {
                // If the replica has destroyed it, it stays gone.
                return self.provenance.counterpart(&self.store, map, place.handle, None).is_some();
            }
            if map.entry(place.handle).is_some_and(|it| it.original_birth != place.birth) {
                destroyed.push(place.handle);
            }
            true
        });
    }
}
