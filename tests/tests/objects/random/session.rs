//! A manager and its mirror, taken through the same steps.

mod placement;
pub mod turns;

use std::cell::Cell;
use std::ops::Range;

use partwise::prelude::*;
use partwise_tests::ledger::{self, with_fuse};
use partwise_tests::model::parts::*;
use partwise_tests::model::*;
use partwise_tests::panics::{planned, survive};
use partwise_tests::{with_kind, with_sortable};

use self::placement::next_handles;
use super::queries;

/// A `fuse` is how many drops, clones or comparisons succeed before one panics.
#[derive(Clone, Debug)]
pub enum Step {
    Change {
        wish: Wish,
        fuse: Option<usize>,
    },
    /// One wish, for every `stride`th object.
    Burst {
        wish: Wish,
        count: usize,
        stride: usize,
    },
    /// Commands that aim at only `crowd` objects, so that they meet.
    Queue {
        wishes: Vec<Wish>,
        crowd: usize,
        fuse: Option<usize>,
        gives_up: bool,
    },
    /// Sorts by the value modulo `classes`, so that there are ties.
    Sort {
        kind: usize,
        classes: u16,
        fuse: Option<usize>,
    },
    AllowEverything,
    Snapshot {
        fuse: Option<usize>,
    },
    RollBack {
        fuse: Option<usize>,
    },
}

pub struct Session<R> {
    pub objects: ObjectManager<R>,
    mirror: Mirror,
    snapshot: (ObjectManager<R>, Mirror),
}

/// The owners of each pool, in its order.
pub fn order<R: Roster>(objects: &ObjectManager<R>) -> Vec<Vec<Handle>> {
    (0..KIND_COUNT).map(|kind| with_kind!(kind, T => objects.owners::<T>().collect())).collect()
}

impl<R: Roster> Session<R>
where
    ObjectManager<R>: Clone,
{
    pub fn new() -> Self {
        let [objects, snapshot] = [(); 2].map(|()| {
            let mut objects = ObjectManager::with_id(1);
            objects.set_error_handler(record_failure);
            objects
        });
        Self { objects, mirror: Mirror::new::<R>(), snapshot: (snapshot, Mirror::new::<R>()) }
    }

    pub fn check(steps: &[Step]) {
        ledger::reset();
        take_failures();
        let mut session = Self::new();
        for (at, step) in steps.iter().enumerate() {
            session.take(step);
            compare(&mut session.objects, &session.mirror);
            assert_eq!(ledger::alive(), session.mirror.counted() + session.snapshot.1.counted());
            let shape = (at + steps.len()) % queries::SHAPES;
            session.check_queries(shape..shape + 1);
        }
        session.check_queries(0..queries::SHAPES);
        for bundle in 0..WHOLE_BUNDLES {
            compare_room(&mut session.objects, &session.mirror, bundle);
        }
        compare(&mut session.objects, &session.mirror);
        with_fuse(Some(steps.len()), || drop(session.objects));
        drop(session.snapshot);
        assert_eq!(ledger::alive(), 0);
    }

    pub fn check_queries(&mut self, shapes: Range<usize>) {
        shapes.for_each(|shape| queries::check(&mut self.objects, &mut self.mirror, shape));
    }

    pub fn take(&mut self, step: &Step) {
        match *step {
            Step::Change { wish, fuse } => {
                let living = Vec::from_iter(self.objects.handles());
                self.change(&self.resolve(wish, &living, true), fuse);
            }
            Step::Burst { mut wish, count, stride } => {
                let living = Vec::from_iter(self.objects.handles());
                for _ in 0..count {
                    self.change(&self.resolve(wish, &living, true), None);
                    wish.picks[0] += stride;
                    wish.value = wish.value.wrapping_mul(25_173).wrapping_add(13_850);
                }
            }
            Step::Queue { ref wishes, crowd, fuse, gives_up } => {
                self.queue(wishes, crowd, fuse, gives_up);
            }
            Step::Sort { kind, classes, fuse } => {
                with_sortable!(kind, T => sort::<R, T>(&mut self.objects, classes, fuse));
            }
            Step::AllowEverything => {
                for (handle, object) in self.mirror.objects.clone() {
                    self.change(&Change::SetAllowed { handle, allowed: true }, None);
                    let is_off = |&kind: &usize| object.parts[kind].is_some_and(|it| !it.allowed);
                    for kind in (0..KIND_COUNT).filter(is_off) {
                        self.change(
                            &Change::SetComponentAllowed { handle, kind, allowed: true },
                            None,
                        );
                    }
                }
            }
            Step::Snapshot { fuse } => {
                let (objects, mirror) = &mut self.snapshot;
                copy((objects, mirror), (&self.objects, &self.mirror), fuse);
            }
            Step::RollBack { fuse } => {
                let (objects, mirror) = &self.snapshot;
                copy((&mut self.objects, &mut self.mirror), (objects, mirror), fuse);
            }
        }
    }

    /// The highest numbers pick handles that are stale, foreign or made up.
    fn resolve(&self, wish: Wish, candidates: &[Handle], makes_up: bool) -> Change {
        let Mirror { issued, foreign, .. } = &self.mirror;
        let pick = |number: usize| {
            let usual = candidates.get(number % candidates.len().max(1)).copied();
            match number {
                3_700..3_900 => issued.iter().nth(number % issued.len().max(1)).copied(),
                3_900..4_000 => None,
                4_000.. if makes_up => {
                    usual.and_then(|it| Handle::from_bits(it.to_bits() ^ 1 << (number % 64)))
                }
                _ => usual,
            }
            .unwrap_or(*foreign)
        };
        wish.resolve(pick, |handle, kind| self.mirror.part(handle, kind).is_some())
    }

    fn change(&mut self, change: &Change, fuse: Option<usize>) {
        if let Some(answer) = with_fuse(fuse, || perform(&mut self.objects, change)) {
            if self.mirror.judge(change, &answer) {
                self.mirror.apply(change, answer.born());
            }
        } else if observe(&self.objects) != self.mirror.objects {
            // Even a change that panics is made whole or not at all.
            assert_eq!(self.mirror.refusals(change), []);
            self.mirror.apply(change, &[]);
        }
    }

    fn queue(&mut self, wishes: &[Wish], crowd: usize, fuse: Option<usize>, gives_up: bool) {
        let mut candidates = Vec::from_iter(self.objects.handles().step_by(3).take(crowd));
        let (mut planned_changes, before) = (Vec::new(), self.mirror.clone());
        // The closure needs the rest of the session while the manager is borrowed.
        let mut objects = std::mem::take(&mut self.objects);
        let system = |mut commands: Commands<R>| {
            for &wish in wishes {
                let change = self.resolve(wish, &candidates, false);
                let answer = enqueue(&mut commands, &change);
                self.mirror.judge_queued(&change, &answer);
                candidates.extend(answer.born());
                if self.mirror.promise(&change, &answer) {
                    planned_changes.push((change, answer));
                }
            }
            for &handle in &candidates {
                assert_eq!(commands.is_doomed(handle), self.mirror.is_doomed(handle));
            }
            if gives_up {
                planned();
            }
        };
        let finished = with_fuse(fuse, || objects.run(system)).is_some();
        self.objects = objects;
        let mut failures = take_failures().into_iter();
        if finished {
            for (change, answer) in planned_changes {
                if self.mirror.redeem(&change, answer.born(), &mut failures) {
                    self.mirror.apply(&change, answer.born());
                }
            }
            assert_eq!(failures.next(), None);
            return;
        }
        if gives_up {
            self.mirror = before;
        } else {
            self.mirror.adopt(&self.objects);
        }
        self.mirror.issued.extend(candidates);
    }
}

fn sort<R: Has<T>, T: Part>(objects: &mut ObjectManager<R>, classes: u16, fuse: Option<usize>) {
    let comparisons = Cell::new(0);
    let compare = |a: &T, b: &T| {
        if Some(comparisons.replace(comparisons.get() + 1)) == fuse {
            planned();
        }
        (a.value() % classes).cmp(&(b.value() % classes))
    };
    if survive(|| objects.sort_by(compare)).is_none() {
        return;
    }
    let key = |(owner, part): (Handle, &T)| (part.value() % classes, owner.index());
    assert!(objects.owners::<T>().zip(objects.slice::<T>()).map(key).is_sorted());
}

fn copy<R: Roster>(
    (objects, mirror): (&mut ObjectManager<R>, &mut Mirror),
    source: (&ObjectManager<R>, &Mirror),
    fuse: Option<usize>,
) where
    ObjectManager<R>: Clone,
{
    if with_fuse(fuse, || Clone::clone_from(objects, source.0)).is_some() {
        mirror.clone_from(source.1);
        assert_eq!(order(objects), order(source.0));
        assert_eq!(next_handles(objects), next_handles(source.0));
    } else {
        mirror.objects.clear();
    }
    compare(objects, mirror);
}
