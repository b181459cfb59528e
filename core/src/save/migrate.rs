//! Bringing a manager that an older version of the game saved up to date.

use alloc::boxed::Box;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::error::Error;

use super::format::Document;
use crate::api::ObjectManager;
use crate::kernel::guarded;
use crate::kernel::table::Registry;

pub(super) type Outcome = Result<(), Box<dyn Error>>;

/// Whether a save or a piece of this version needs the registry's `migrate`. Fails if there is none.
pub(super) fn is_due<R: Registry>(document: Document, version: u32) -> Result<bool, String> {
    let present = R::__LAYOUT.table.version;
    if version < present && R::__MIGRATE.is_none() {
        return Err(format!(
            "the {document} is from version {version} of the game, which is now at version {present}; \
             name a `migrate` function in the registry, even one that does nothing"
        ));
    }
    Ok(version < present)
}

/// Calls the registry's `migrate` if the version is older, and then `more`. Links to dead objects
/// stay as they were saved until both are done, and wait to be cleaned up afterwards.
pub(super) fn run<R: Registry>(
    document: Document,
    (objects, version): (&mut ObjectManager<R>, u32),
    more: impl FnOnce(u32, &mut ObjectManager<R>) -> Outcome,
) -> Result<(), String> {
    objects.world.index_new();
    let broken = Vec::from_iter(core::iter::from_fn(|| objects.world.store.take_broken_link()));
    let own = R::__MIGRATE.filter(|_| version < R::__LAYOUT.table.version);
    own.map_or(Ok(()), |migrate| migrate(version, objects))
        .and_then(|()| more(version, objects))
        .map_err(|cause| format!("the {document} of version {version} can't be migrated: {cause}"))?;
    let world = &mut objects.world;
    for (id, owner) in broken {
        if world.store.target(id, owner).is_some_and(|it| !world.store.slots.contains(it)) {
            world.index_value(id, owner);
        }
    }
    Ok(())
}

/// Does some work on `guest` while it has the host's external resources and error handler, which
/// a migration or its hooks may need. The host gets them back even after a panic.
pub(super) fn with_externals<R: Registry, T>(
    host: &mut ObjectManager<R>,
    guest: &mut ObjectManager<R>,
    work: impl FnOnce(&mut ObjectManager<R>) -> T,
) -> T {
    type Pair<'a, R> = (&'a mut ObjectManager<R>, &'a mut ObjectManager<R>);
    let swap = |(host, guest): &mut Pair<'_, R>| {
        host.world.store.swap_external(&mut guest.world.store);
    };
    guest.world.on_error = host.world.on_error.clone();
    let mut pair = (host, guest);
    swap(&mut pair);
    let result = guarded(&mut pair, |(_, guest)| work(guest), swap);
    swap(&mut pair);
    result
}
