//! Making a [`Change`] on a real manager, at once or through its queue.
#![allow(clippy::result_large_err, reason = "a refusal holds an over-aligned value on purpose")]

use partwise::prelude::*;
use partwise::{Error, Rejected};

use super::parts::{KINDS, Load, Roster};
use super::{Change, Refusal};
use crate::{with_bundle, with_kind};

/// What a call returned.
#[derive(Clone, Debug, PartialEq)]
pub enum Answer {
    /// Nothing more than success.
    Done,
    /// New objects, parents first.
    Born(Vec<Handle>),
    /// The number in the value that was replaced or removed.
    Value(Option<u16>),
    /// A plain yes or no.
    Whether(bool),
    /// How many went.
    Count(usize),
    /// An error.
    Refused(Refusal),
}

impl Answer {
    /// The objects that the call made.
    pub fn born(&self) -> &[Handle] {
        if let Self::Born(born) = self { born } else { &[] }
    }

    fn of<T>(result: Result<T, Error>, success: impl FnOnce(T) -> Self) -> Self {
        result.map_or_else(|error| Self::Refused(error.into()), success)
    }

    fn done(result: Result<(), Error>) -> Self {
        Self::of(result, |()| Self::Done)
    }

    fn created(result: Result<Handle, Error>) -> Self {
        Self::of(result, |handle| Self::Born(vec![handle]))
    }
}

/// Offers a bundle to a call, which must hand it back intact if it refuses.
fn offer<B: Load, T>(
    value: u16,
    call: impl FnOnce(B) -> Result<T, Rejected<B>>,
) -> Result<T, Error> {
    call(B::of(value)).map_err(|rejected| {
        assert!(rejected.value.holds(value), "a refused value came back changed");
        rejected.into()
    })
}

/// The calls that are spelt alike on the manager and on `Commands`. `$others` handles the rest.
macro_rules! dispatch {
    ($on:ident, $change:ident, $($others:tt)*) => {
        match *$change {
            Change::Create { parent, bundle, value } => {
                Answer::created(with_bundle!(bundle, B => offer(value, |load: B| match parent {
                    Some(parent) => $on.create_child(parent, load),
                    None => $on.create(load),
                })))
            }
            Change::AddAll { handle, bundle, value } => Answer::done(
                with_bundle!(any bundle, B => offer(value, |load: B| $on.add_all(handle, load))),
            ),
            Change::Destroy { handle } => Answer::Whether($on.destroy(handle)),
            $($others)*
        }
    };
}

/// Makes the change at once.
pub fn perform<R: Roster>(objects: &mut ObjectManager<R>, change: &Change) -> Answer {
    let factory = |kind: usize| R::factory(KINDS[kind].name).expect("the type is listed");
    dispatch! { objects, change,
        Change::Add { handle, kind, value } => with_kind!(kind, T => {
            let replaced = offer(value, |part: T| objects.add(handle, part));
            Answer::of(replaced, |old| Answer::Value(old.map(|old| old.value())))
        }),
        Change::Remove { handle, kind } => with_kind!(kind, T => {
            Answer::of(objects.remove::<T>(handle), |old| Answer::Value(Some(old.value())))
        }),
        Change::SetParent { handle, parent: Some(parent) } => {
            Answer::done(objects.set_parent(handle, parent))
        }
        Change::SetParent { handle, parent: None } => Answer::Whether(objects.detach(handle)),
        Change::SetAllowed { handle, allowed } => Answer::done(objects.set_allowed(handle, allowed)),
        Change::SetComponentAllowed { handle, kind, allowed } => {
            Answer::done(with_kind!(kind, T => objects.set_component_allowed::<T>(handle, allowed)))
        }
        Change::AddDefault { handle, kind } => Answer::done(factory(kind).add_default(objects, handle)),
        Change::RemoveByName { handle, kind } => Answer::done(factory(kind).remove(objects, handle)),
        Change::Duplicate { handle } => Answer::of(objects.duplicate(handle), |copy| {
            Answer::Born([copy].into_iter().chain(objects.tree().descendants(copy)).collect())
        }),
        Change::DetachChildren { handle } => {
            objects.detach_children(handle);
            Answer::Done
        }
        Change::RemoveAll { kind } => {
            Answer::of(with_kind!(kind, T => objects.remove_all::<T>()), Answer::Count)
        }
        Change::Clear => {
            objects.clear();
            Answer::Done
        }
    }
}

/// Queues the change.
///
/// # Panics
/// If it is not one that can be queued.
pub fn enqueue<R: Roster>(commands: &mut Commands<R>, change: &Change) -> Answer {
    dispatch! { commands, change,
        Change::Add { handle, kind, value } => {
            Answer::done(with_kind!(kind, T => offer(value, |part: T| commands.add(handle, part))))
        }
        unanswered => {
            match unanswered {
                Change::Remove { handle, kind } => with_kind!(kind, T => commands.remove::<T>(handle)),
                Change::SetParent { handle, parent: Some(up) } => commands.set_parent(handle, up),
                Change::SetParent { handle, parent: None } => commands.detach(handle),
                Change::SetAllowed { handle, allowed } => commands.set_allowed(handle, allowed),
                Change::SetComponentAllowed { handle, kind, allowed } => {
                    with_kind!(kind, T => commands.set_component_allowed::<T>(handle, allowed));
                }
                _ => panic!("{change:?} can't be queued"),
            }
            Answer::Done
        }
    }
}
