//! What the compiler checks of a replicator's watcher.

use crate::kernel::Object;
use crate::kernel::table::{Pair, Watches, contains, refuse};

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
            // The replica makes what the type brings by default, which has requirements of its own.
            let (own, mut next) = (&table.components[pair.subject], 0);
            while next <= own.brings.len() {
                let info = if next == 0 { own } else { &table.components[own.brings[next - 1]] };
                let mut requires = info.requires;
                while let [subject, more @ ..] = requires {
                    if table.log_of(Pair { subject: *subject, watcher }).is_none()
                        && !contains(own.brings, *subject)
                    {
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
                next += 1;
            }
        }
        pairs = rest;
    }
}
