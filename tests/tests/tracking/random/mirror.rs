//! A copy of the game that knows only what one watcher is told.

use std::collections::BTreeMap;
use std::fmt::Debug;

use partwise::prelude::*;
use partwise::{Change, Changes, Object, Watches};

use super::dice::roll;
use super::game::*;

type Values = BTreeMap<Handle, String>;

#[derive(Clone, Default)]
pub struct Mirror {
    by_type: BTreeMap<&'static str, Values>,
    /// Whether a value may be reported though it is as before: after a panic, or being replaced whole.
    pub is_in_doubt: bool,
}

fn values<T: Debug + 'static>(objects: &Objects) -> Values
where
    Game: Has<T>,
{
    objects
        .owners::<T>()
        .zip(objects.all::<T>())
        .map(|(owner, it)| (owner, format!("{it:?}")))
        .collect()
}

fn places(objects: &Objects) -> Values {
    let tree = objects.tree();
    let place = |it| format!("{:?}", (tree.parent(it), tree.is_allowed(it), tree.is_running(it)));
    objects.handles().map(|handle| (handle, place(handle))).collect()
}

impl Mirror {
    /// Takes all the changes of `W`, or only some.
    pub fn follow<W>(&mut self, objects: &mut Objects, takes_all: bool)
    where
        Game: Watches<W, Object> + Watches<W, A> + Watches<W, B> + Watches<W, Rare>,
        Game: Watches<W, Beat> + Watches<W, Tile> + Watches<W, Aim> + Watches<W, Owner>,
    {
        // An object may be switched off and on again.
        self.take::<W, Object>(places(objects), objects, (takes_all, true));
        let how = (takes_all, self.is_in_doubt);
        self.take::<W, A>(values::<A>(objects), objects, how);
        self.take::<W, B>(values::<B>(objects), objects, how);
        self.take::<W, Rare>(values::<Rare>(objects), objects, how);
        self.take::<W, Beat>(values::<Beat>(objects), objects, how);
        self.take::<W, Tile>(values::<Tile>(objects), objects, how);
        self.take::<W, Aim>(values::<Aim>(objects), objects, how);
        self.take::<W, Owner>(values::<Owner>(objects), objects, how);
        self.is_in_doubt &= !takes_all;
    }

    fn take<W, T>(&mut self, truth: Values, objects: &mut Objects, (all, may_repeat): (bool, bool))
    where
        Game: Watches<W, T>,
    {
        let (name, most) = (std::any::type_name::<T>(), if all { usize::MAX } else { roll(6) });
        let changes: Vec<_> = match roll(2) {
            0 => objects.changes::<W, T>().take(most).collect(),
            _ => objects.run(|changes: Changes<Game, W, T>| changes.take(most).collect()),
        };
        assert!(changes.is_sorted_by_key(|change| !matches!(change, Change::Removed(_))));
        let known = self.by_type.entry(name).or_default();
        for change in changes {
            let handle = change.handle();
            let is_right = match change {
                Change::Removed(_) => known.remove(&handle).is_some(),
                Change::Added(_) => known.insert(handle, truth[&handle].clone()).is_none(),
                Change::Changed(_) => known
                    .insert(handle, truth[&handle].clone())
                    .is_some_and(|old| may_repeat || old != truth[&handle]),
            };
            assert!(is_right, "{name}: {change:?}");
        }
        if all {
            assert_eq!(*known, truth, "{name}");
        }
    }
}
