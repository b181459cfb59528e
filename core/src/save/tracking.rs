//! The order of the lookups and what the watchers have yet to see, into a save and out of it.
//!
//! Both may be lacking or out of date, as the registry may have changed. What a save doesn't say
//! stays as loading left it: indexed in the order of the pool, and new to every watcher.

use alloc::string::String;
use alloc::vec::Vec;

use super::format::{ByName, Unseen, Watcher};
use super::numbers::Numbers;
use crate::kernel::table::{Names, Pair, Registry};
use crate::kernel::{Log, Seen, Store, UntypedStore};
use crate::world::World;

/// For each link or indexed type, its owners list by list. The lists go by their first members.
pub(super) fn lookups<R: Registry>(store: &Store<R>) -> ByName<Numbers> {
    let saved = store
        .reverse_indexes()
        .iter()
        .filter(|reverse_index| !store.info(reverse_index.id).transient);
    let lists = saved.map(|reverse_index| {
        let firsts = store.owners(reverse_index.id).filter(|&owner| reverse_index.leads(owner));
        let owners = firsts.flat_map(|first| reverse_index.list(Some(first)));
        (
            store.info(reverse_index.id).names.name.into(),
            owners.map(|owner| owner.index()).collect(),
        )
    });
    lists.collect()
}

pub(super) fn watchers<R: Registry>(store: &Store<R>) -> ByName<Watcher> {
    let mut all = ByName::<Watcher>::new();
    for log in store.logs() {
        let listed = &store.table.watchers[log.pair.watcher];
        if !listed.is_external {
            let (watcher, unseen) =
                (all.entry(listed.names.name.into()).or_default(), unseen(store, log));
            match log.pair.subject {
                Pair::OBJECTS => watcher.objects = Some(unseen),
                id => _ = watcher.pools.insert(store.info(id).names.name.into(), unseen),
            }
        }
    }
    all
}

fn unseen<R: Registry>(store: &Store<R>, log: &Log) -> Unseen {
    let (subject, mut removed) = (log.pair.subject, Vec::from_iter(log.removed.iter().copied()));
    if subject != Pair::OBJECTS && store.info(subject).transient {
        let known = store.subjects(subject).filter(|&(at, _)| log.get(at) != Seen::Nothing);
        removed.extend(known.map(|(_, owner)| owner));
        return Unseen { removed, ..Unseen::default() };
    }
    let slots = |wanted| {
        let those = store.unseen(log).filter(|&(_, is_new)| is_new == wanted);
        those.filter_map(|(at, _)| store.owner_at(subject, at)).map(|it| it.index()).collect()
    };
    Unseen { removed, added: slots(true), changed: slots(false) }
}

/// The entry under a type's name, or else under an alias.
fn entry<'a, T>(saved: &'a ByName<T>, names: &Names) -> Option<&'a T> {
    saved.get(names.name).or_else(|| names.aliases().find_map(|alias| saved.get(alias)))
}

/// The positions of the values in these slots. It fails with a slot that has none.
fn positions(
    store: &UntypedStore,
    subject: usize,
    slots: &Numbers,
) -> impl Iterator<Item = Result<usize, usize>> {
    let position = move |slot| store.position_of(subject, store.slots.occupant(slot)?);
    slots.iter().map(move |slot| position(slot).ok_or(slot))
}

pub(super) fn restore_lookups<R: Registry>(
    world: &mut World<R>,
    saved: &ByName<Numbers>,
) -> Result<(), String> {
    for info in
        world.store.table.components.iter().filter(|info| info.is_keyed() && !info.transient)
    {
        let (id, name, Some(slots)) = (info.id, info.names.name, entry(saved, &info.names)) else {
            continue;
        };
        if slots.len() > world.store.len(id) as u64 {
            inconsistent!("the lookup of `{name}` has more objects than its pool");
        } else if let Some(slot) = positions(&world.store, id, slots).find_map(Result::err) {
            inconsistent!("slot {slot} is in the lookup of `{name}`, but doesn't own one");
        }
        slots.iter().for_each(|slot| world.index_value(id, world.store.slots.handle(slot)));
    }
    Ok(())
}

pub(super) fn restore_watchers<R: Registry>(
    store: &mut Store<R>,
    saved: &ByName<Watcher>,
) -> Result<(), String> {
    let (store, logs) = store.logs_mut();
    for mut log in logs {
        let (listed, subject) = (&store.table.watchers[log.pair.watcher], log.pair.subject);
        let Some(watcher) = entry(saved, &listed.names).filter(|_| !listed.is_external) else {
            continue;
        };
        let info = store.table.components.get(subject);
        let unseen = info.map_or(watcher.objects.as_ref(), |it| entry(&watcher.pools, &it.names));
        let Some(Unseen { removed, added, changed }) = unseen else { continue };
        log.restart(removed);
        if info.is_some_and(|info| info.transient) {
            continue;
        }
        let (watcher, name) = (listed.names.name, info.map_or("Object", |info| info.names.name));
        for (slots, known) in [(added, Seen::Nothing), (changed, Seen::Outdated)] {
            for position in positions(store, subject, slots) {
                match position {
                    Ok(position) if log.get(position) == Seen::All => log.set(position, known),
                    Ok(_) => inconsistent!("`{watcher}` has one `{name}` twice"),
                    Err(slot) => {
                        inconsistent!("`{watcher}` has `{name}` in slot {slot}, which has none")
                    }
                }
            }
        }
        let mut sorted: Vec<_> = removed.iter().map(|it| it.to_bits()).collect();
        sorted.sort_unstable();
        let is_known = |at| log.get(at) != Seen::Nothing;
        if sorted.windows(2).any(|pair| pair[0] == pair[1])
            || removed.iter().any(|&it| store.position_of(subject, it).is_some_and(is_known))
        {
            inconsistent!(
                "`{watcher}` has the removal of one `{name}` twice, or of one that is there"
            );
        }
    }
    Ok(())
}
