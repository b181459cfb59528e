//! What queueing a change promises, and what applying it gives back.

use std::collections::BTreeSet;

use partwise::Handle;

use super::{Answer, Change, Mirror, Refusal};

#[derive(Clone, Debug, Default)]
pub(super) struct Promises {
    unborn: BTreeSet<Handle>,
    /// Each is one place in a pool, for one object.
    places: BTreeSet<(Handle, usize)>,
    marked: BTreeSet<Handle>,
}

impl Promises {
    pub(super) fn objects(&self) -> usize {
        self.unborn.len()
    }

    pub(super) fn places(&self, kind: usize) -> usize {
        self.places.iter().filter(|place| place.1 == kind).count()
    }
}

impl Mirror {
    /// Whether the object's creation is queued.
    pub fn is_unborn(&self, handle: Handle) -> bool {
        self.promises.unborn.contains(&handle)
    }

    fn is_known(&self, handle: Handle) -> bool {
        self.objects.contains_key(&handle) || self.is_unborn(handle)
    }

    /// Whether the object or an ancestor is marked for destruction.
    pub fn is_doomed(&self, handle: Handle) -> bool {
        self.is_known(handle) && self.lineage(handle).any(|up| self.promises.marked.contains(&up))
    }

    /// The kinds of a change that would take a new place each.
    fn unplaced(&self, change: &Change) -> Vec<usize> {
        let (mut kinds, _) = change.load();
        if let Some(handle) = change.target() {
            let is_placed = |kind| {
                self.part(handle, kind).is_some() || self.promises.places.contains(&(handle, kind))
            };
            kinds.retain(|&kind| self.is_known(handle) && !is_placed(kind));
        }
        kinds
    }

    /// Checks what queueing a change answered, before it is [promised](Self::promise).
    #[track_caller]
    pub fn judge_queued(&self, change: &Change, answer: &Answer) {
        let objects = usize::from(matches!(change, Change::Create { .. }));
        let mut refusals = self.shortages(objects, &self.unplaced(change));
        if matches!(change, Change::Create { .. } | Change::Add { .. } | Change::AddAll { .. })
            && change.handles().any(|handle| handle == self.foreign)
        {
            refusals.push(Refusal::Foreign(self.foreign));
        }
        let is_right = match (*change, answer) {
            (_, Answer::Refused(refusal)) => refusals.contains(refusal),
            (Change::Destroy { handle }, _) => {
                *answer == Answer::Whether(self.is_known(handle) && !self.is_doomed(handle))
            }
            _ => refusals.is_empty(),
        };
        assert!(is_right, "queueing {change:?} gave {answer:?}; the reasons are {refusals:?}");
    }

    /// Sets aside what a queued change needs. False if there will be nothing to apply.
    pub fn promise(&mut self, change: &Change, answer: &Answer) -> bool {
        let handle = match (change, answer) {
            (_, Answer::Refused(_)) => return false,
            (_, Answer::Born(born)) => {
                assert!(!self.issued.contains(&born[0]), "{born:?} was issued before");
                assert!(self.promises.unborn.insert(born[0]), "{born:?} is promised twice");
                born[0]
            }
            (&Change::Destroy { handle }, _) => {
                return self.is_known(handle) && self.promises.marked.insert(handle);
            }
            _ => change.target().expect("it can be queued"),
        };
        for kind in self.unplaced(change) {
            self.promises.places.insert((handle, kind));
        }
        true
    }

    /// Takes a change off the queue, and says whether to [apply](Self::apply) it. If it fails in a
    /// way that the error handler should hear of, that must be the next of `failures`.
    #[track_caller]
    pub fn redeem(
        &mut self,
        change: &Change,
        born: &[Handle],
        failures: &mut impl Iterator<Item = Refusal>,
    ) -> bool {
        let handle = change.target().unwrap_or_else(|| born[0]);
        for kind in change.load().0 {
            self.promises.places.remove(&(handle, kind));
        }
        self.promises.unborn.remove(&handle);
        let refusals = self.refusals(change);
        let Some(first) = refusals.first() else { return true };
        self.issued.extend(born);
        match (change, first) {
            (_, Refusal::Dead(_)) | (Change::Remove { .. }, Refusal::Missing(..)) => {}
            _ => {
                let failure = failures.next();
                let is_right = failure.is_some_and(|failure| refusals.contains(&failure));
                assert!(is_right, "{change:?} should fail with {refusals:?}, not {failure:?}");
            }
        }
        false
    }
}
