//! A call of `create_many`, on a real manager and on the mirror.

use partwise::prelude::*;

use super::parts::Roster;
use super::{Change, Mirror, Refusal};
use crate::with_bundle;

/// Objects of one bundle, each with a number of its own.
#[derive(Clone, Copy, Debug)]
pub struct Batch {
    /// One of the whole bundles.
    pub bundle: usize,
    /// How many objects.
    pub count: usize,
    /// The first object's number.
    pub value: u16,
}

impl Batch {
    fn values(self) -> impl ExactSizeIterator<Item = u16> {
        (0..self.count).map(move |at| self.value.wrapping_add((at as u16).wrapping_mul(25_173)))
    }

    fn change(self, value: u16) -> Change {
        Change::Create { parent: None, bundle: self.bundle, value }
    }

    /// Makes the call. `before_each` hears each handle before its bundle is made.
    pub fn perform<R: Roster>(
        self,
        objects: &mut ObjectManager<R>,
        mut before_each: impl FnMut(Handle),
    ) -> Result<(), Refusal> {
        let result = with_bundle!(self.bundle, B => objects.create_many(self.values(), |value, handle| {
            before_each(handle);
            B::of(value)
        }));
        result.map_err(Refusal::from)
    }

    /// Checks what the call answered, and makes the objects that were `born` in the mirror. There is
    /// no answer if it panicked.
    #[track_caller]
    pub fn apply(self, mirror: &mut Mirror, answer: Option<Result<(), Refusal>>, born: &[Handle]) {
        let refusals = mirror.shortages(self.count, &self.change(0).load().0.repeat(self.count));
        let is_right = match answer {
            Some(Err(refusal)) => refusals.contains(&refusal) && born.is_empty(),
            Some(Ok(())) => refusals.is_empty() && born.len() == self.count,
            None => refusals.is_empty(),
        };
        assert!(is_right, "{self:?} gave {answer:?} and {born:?}; the reasons are {refusals:?}");
        for (value, &handle) in self.values().zip(born) {
            mirror.apply(&self.change(value), &[handle]);
        }
    }
}
