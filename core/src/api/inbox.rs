//! A resource that keeps cues for a system.

use alloc::vec::{self, Vec};
use core::fmt;
use core::marker::PhantomData;

use super::{Context, Listener};
use crate::kernel::table::Routes;
use crate::kernel::{in_destructor, to_the_end};

/// A resource that keeps a clone of each cue `C` that it hears, until a system drains it.
///
/// List it under `resources`, and in the route of `C`. For several readers of one cue, give each
/// inbox any type as its `Reader`. It is cloned, rolled back and saved like any resource.
///
/// It grows until it is drained, and then reuses its memory. [`MEMORY`](crate::Registry::MEMORY)
/// doesn't include the cues.
///
/// ```
/// use partwise::Inbox;
/// use partwise::prelude::*;
///
/// #[derive(Clone)]
/// struct Scored(u32);
///
/// register_components! {
///     struct Game {
///         objects: 100,
///         components: [],
///         resources: [Inbox<Scored>],
///         cues: [Scored => [Inbox<Scored>]],
///     }
/// }
///
/// fn tally(mut inbox: ResMut<Inbox<Scored>>) -> u32 {
///     inbox.drain().map(|scored| scored.0).sum()
/// }
///
/// let mut objects = ObjectManager::<Game>::new();
/// objects.publish(Scored(2));
/// objects.publish(Scored(3));
/// assert_eq!(objects.run(tally), 5);
/// assert_eq!(objects.run(tally), 0);
/// ```
pub struct Inbox<C, Reader = ()> {
    cues: Vec<C>,
    reader: PhantomData<fn() -> Reader>,
}

impl<C, Reader> Inbox<C, Reader> {
    /// Takes out every cue, the oldest first. Dropping the iterator drops any that it hasn't
    /// yielded.
    pub fn drain(&mut self) -> impl ExactSizeIterator<Item = C> + DoubleEndedIterator {
        Drain(self.cues.drain(..))
    }

    /// How many cues wait, in constant time.
    pub fn len(&self) -> usize {
        self.cues.len()
    }

    /// Whether no cue waits.
    pub fn is_empty(&self) -> bool {
        self.cues.is_empty()
    }
}

impl<R: Routes<C, Self>, C: Clone + 'static, Reader: 'static> Listener<R, C> for Inbox<C, Reader> {
    fn on_cue(&mut self, _: &mut Context<'_, R>, cue: &C) {
        self.cues.push(cue.clone());
    }
}

impl<C, Reader> Default for Inbox<C, Reader> {
    fn default() -> Self {
        Self { cues: Vec::new(), reader: PhantomData }
    }
}

impl<C: Clone, Reader> Clone for Inbox<C, Reader> {
    fn clone(&self) -> Self {
        let mut copy = Self::default();
        copy.clone_from(self);
        copy
    }

    fn clone_from(&mut self, source: &Self) {
        drop(Drain(self.cues.drain(source.len().min(self.len())..)));
        self.cues.clone_from(&source.cues);
    }
}

impl<C, Reader> Drop for Inbox<C, Reader> {
    fn drop(&mut self) {
        drop(self.drain());
    }
}

/// Cues on their way out. It drops those that are left one by one, as in a `Vec` a second `Drop` that
/// panics aborts the process.
struct Drain<'a, C>(vec::Drain<'a, C>);

impl<C> Iterator for Drain<'_, C> {
    type Item = C;

    fn next(&mut self) -> Option<C> {
        self.0.next()
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.0.size_hint()
    }
}

impl<C> DoubleEndedIterator for Drain<'_, C> {
    fn next_back(&mut self) -> Option<C> {
        self.0.next_back()
    }
}

impl<C> ExactSizeIterator for Drain<'_, C> {}

impl<C> Drop for Drain<'_, C> {
    fn drop(&mut self) {
        if core::mem::needs_drop::<C>() && self.len() != 0 {
            in_destructor(&mut || to_the_end(|| self.next().is_some()));
        }
    }
}

impl<C: fmt::Debug, Reader> fmt::Debug for Inbox<C, Reader> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Inbox").field(&self.cues).finish()
    }
}

/// Writes the list of cues.
#[cfg(feature = "serde")]
impl<C: serde::Serialize, Reader> serde::Serialize for Inbox<C, Reader> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.cues.serialize(serializer)
    }
}

#[cfg(feature = "serde")]
impl<'de, C: serde::Deserialize<'de>, Reader> serde::Deserialize<'de> for Inbox<C, Reader> {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        /// Reads straight into an inbox, which then drops the cues if a later one fails.
        struct Filling<C, Reader>(Inbox<C, Reader>);

        impl<'de, C: serde::Deserialize<'de>, Reader> serde::de::Visitor<'de> for Filling<C, Reader> {
            type Value = Inbox<C, Reader>;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a sequence")
            }

            fn visit_seq<A>(mut self, mut cues: A) -> Result<Self::Value, A::Error>
            where
                A: serde::de::SeqAccess<'de>,
            {
                let error = loop {
                    match cues.next_element() {
                        Ok(Some(cue)) => self.0.cues.push(cue),
                        Ok(None) => return Ok(self.0),
                        Err(error) => break error,
                    }
                };
                // Dropped by hand: a drop that panics in a return leaks the error.
                drop(self);
                Err(error)
            }
        }

        deserializer.deserialize_seq(Filling(Self::default()))
    }
}
