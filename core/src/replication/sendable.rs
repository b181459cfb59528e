//! What the compiler checks of a replicator's watcher.

use crate::kernel::Object;
use crate::kernel::table::{Pair, Watches, refuse};

/// Refuses a watcher unless its types can all go into a delta.
#[track_caller]
pub(super) const fn check<R: Watches<W, Object>, W>() {
    let (table, Pair { watcher, .. }) = (&R::__LAYOUT.table, Pair::of::<R, W, Object>());
    let name = table.watchers[watcher].names.name;
    let mut unsendable = R::__UNSENDABLE;
    while let [subject, rest @ ..] = unsendable {
        if *subject < table.components.len()
            && table.log_of(Pair { subject: *subject, watcher }).is_some()
        {
            let watched = table.components[*subject].names.name;
            refuse(&[
                "`",
                name,
                "` watches `",
                watched,
                "`, which can't go into a delta, as it doesn't implement `Serialize`",
            ]);
        }
        unsendable = rest;
    }
    let mut pairs = table.pairs;
    while let [pair, rest @ ..] = pairs {
        if pair.watcher == watcher && pair.subject != Pair::OBJECTS {
            let info = &table.components[pair.subject];
            let mut requires = info.requires;
            while let [subject, more @ ..] = requires {
                if table.log_of(Pair { subject: *subject, watcher }).is_none() {
                    let required = table.components[*subject].names.name;
                    refuse(&[
                        "`",
                        info.names.name,
                        "` requires `",
                        required,
                        "`, which a replica would lack; let `",
                        name,
                        "` watch that too",
                    ]);
                }
                requires = more;
            }
        }
        pairs = rest;
    }
}
