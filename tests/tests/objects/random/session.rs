//! A manager and its mirror, taken through the same turns.

mod hooks;
mod panics;
mod placement;
mod registries;
mod reload;

use std::cell::Cell;
use std::ops::Range;

use partwise::prelude::*;
use partwise_tests::ledger::{self, with_fuse};
use partwise_tests::model::parts::*;
use partwise_tests::model::*;
use partwise_tests::panics::{planned, survive};
use partwise_tests::{with_kind, with_sortable};

pub use self::hooks::Hooks;
use self::hooks::script::Script;
pub use self::hooks::script::{Act, Hook, Hooked, Reaction};
pub use self::panics::Panics;
use self::placement::{next_handles, scatter};
pub use self::registries::{Crowded, Filled, Roomy, Tight};
use self::reload::Reload;
use super::queries;

/// How many shapes of query are walked after each turn. The turns take them in rotation.
const SHAPES_A_TURN: usize = 4;

pub const PHASES: [Hook; 3] = [Hook::FixedUpdate, Hook::Update, Hook::LateUpdate];

/// How many drops, clones or comparisons succeed before one panics.
pub type Fuse = Option<usize>;

#[derive(Clone, Debug)]
pub struct Turn {
    pub step: Step,
    pub fuse: Fuse,
    /// What the hooks do, in the order that they come to be called.
    pub reactions: Vec<Reaction>,
}

impl From<Step> for Turn {
    fn from(step: Step) -> Self {
        Self { step, fuse: None, reactions: Vec::new() }
    }
}

#[derive(Clone, Debug)]
pub enum Step {
    Change(Wish),
    /// One wish, for every `stride`th object.
    Burst {
        wish: Wish,
        count: usize,
        stride: usize,
    },
    Queue(Queue),
    CreateMany(Batch),
    DestroyMany(Vec<usize>),
    AllowEverything,
    /// One of the [`PHASES`].
    Phase(Hook),
    /// To one object, or to all.
    Cue(Option<usize>),
    /// Sorts by the value modulo `classes`, so that there are ties.
    Sort {
        kind: usize,
        classes: u16,
    },
    Snapshot,
    RollBack,
    /// Goes on with a clone.
    Clone,
    /// Goes on with what a save gives back.
    Reload,
}

/// A system's commands. They aim at only `crowd` objects, so that they meet.
#[derive(Clone, Debug)]
pub struct Queue {
    pub acts: Vec<Act>,
    pub crowd: usize,
    /// Whether the system then panics. Only [`Panics`] heeds this.
    pub gives_up: bool,
}

/// Makes the calls that can run hooks, judges them, and takes the mirror along.
pub trait Referee<R> {
    fn begin(&mut self, _: &Session<R>, _: &Turn) {}
    fn change(&mut self, session: &mut Session<R>, change: &Change, fuse: Fuse);
    fn queue(&mut self, session: &mut Session<R>, queue: &Queue, fuse: Fuse);
    fn create_many(&mut self, session: &mut Session<R>, batch: Batch, fuse: Fuse);
    fn destroy_many(&mut self, session: &mut Session<R>, handles: &[Handle], fuse: Fuse);
    fn phase(&mut self, session: &mut Session<R>, hook: Hook, fuse: Fuse);
    fn cue(&mut self, session: &mut Session<R>, target: Option<Handle>, fuse: Fuse);
    fn end(&mut self, _: &mut Session<R>, _: &Turn) {}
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
    ObjectManager<R>: Clone + Reload,
{
    pub fn new() -> Self {
        let [objects, snapshot] = [(); 2].map(|()| {
            let mut objects = ObjectManager::with_id(1);
            objects.set_error_handler(record_failure);
            objects
        });
        Self { objects, mirror: Mirror::new::<R>(), snapshot: (snapshot, Mirror::new::<R>()) }
    }

    /// Takes the turns, and compares the manager with its mirror after each.
    pub fn check(mut referee: impl Referee<R>, turns: &[Turn]) {
        ledger::reset();
        take_failures();
        Script::with(|script| *script = Script::default());
        let mut session = Self::new();
        scatter(&mut session.objects);
        session.mirror.adopt(&session.objects);
        for (at, turn) in turns.iter().enumerate() {
            session.take(&mut referee, turn);
            let first = (at + turns.len()) * SHAPES_A_TURN;
            session.compare(first..first + SHAPES_A_TURN);
        }
        // An update runs the hooks that a panic has left owed.
        session.take(&mut referee, &Step::Phase(Hook::Update).into());
        session.compare(0..queries::SHAPES);
        for bundle in 0..WHOLE_BUNDLES {
            compare_room(&mut session.objects, &session.mirror, bundle);
        }
        session.compare(0..0);
        with_fuse(Some(turns.len()), || drop(session.objects));
        drop(session.snapshot);
        assert_eq!(ledger::alive(), 0);
    }

    fn compare(&mut self, shapes: Range<usize>) {
        compare(&mut self.objects, &self.mirror);
        assert_eq!(ledger::alive(), self.mirror.counted() + self.snapshot.1.counted());
        queries::orders::check(&mut self.objects, &self.mirror);
        self.check_queries(shapes);
    }

    pub fn check_queries(&mut self, shapes: Range<usize>) {
        for shape in shapes {
            queries::check(&mut self.objects, &mut self.mirror, shape % queries::SHAPES);
        }
    }

    pub fn take(&mut self, referee: &mut impl Referee<R>, turn: &Turn) {
        let (living, fuse) = (Vec::from_iter(self.objects.handles()), turn.fuse);
        let any = |number| pick(&self.mirror, number, &living, true);
        referee.begin(self, turn);
        match turn.step {
            Step::Change(wish) => {
                referee.change(self, &resolve(&self.mirror, wish, &living, true), fuse);
            }
            Step::Burst { mut wish, count, stride } => {
                for _ in 0..count {
                    referee.change(self, &resolve(&self.mirror, wish, &living, true), None);
                    wish.picks[0] += stride;
                    wish.value = wish.value.wrapping_mul(25_173).wrapping_add(13_850);
                }
            }
            Step::Queue(ref queue) => referee.queue(self, queue, fuse),
            Step::CreateMany(batch) => referee.create_many(self, batch, fuse),
            Step::DestroyMany(ref picks) => {
                referee.destroy_many(self, &Vec::from_iter(picks.iter().copied().map(any)), fuse);
            }
            Step::AllowEverything => {
                for change in self.mirror.allowing_everything() {
                    referee.change(self, &change, None);
                }
            }
            Step::Phase(hook) => referee.phase(self, hook, fuse),
            Step::Cue(target) => referee.cue(self, target.map(any), fuse),
            Step::Sort { kind, classes } => {
                with_sortable!(kind, T => sort::<R, T>(&mut self.objects, classes, fuse));
            }
            Step::Snapshot => {
                let (objects, mirror) = &mut self.snapshot;
                copy((objects, mirror), (&self.objects, &self.mirror), fuse);
            }
            Step::RollBack => {
                let (objects, mirror) = &self.snapshot;
                copy((&mut self.objects, &mut self.mirror), (objects, mirror), fuse);
            }
            Step::Clone => {
                if let Some(clone) = with_fuse(fuse, || Clone::clone(&self.objects)) {
                    self.go_on_with(clone, fuse);
                }
            }
            Step::Reload => {
                let mut loaded = self.objects.reload();
                loaded.set_error_handler(record_failure);
                self.go_on_with(loaded, fuse);
            }
        }
        referee.end(self, turn);
    }

    fn go_on_with(&mut self, twin: ObjectManager<R>, fuse: Fuse) {
        assert_same_future(&twin, &self.objects);
        let former = std::mem::replace(&mut self.objects, twin);
        with_fuse(fuse, || drop(former));
    }
}

/// One of the candidates. The highest numbers pick handles that are stale, foreign or made up.
fn pick(mirror: &Mirror, number: usize, candidates: &[Handle], makes_up: bool) -> Handle {
    let usual = candidates.get(number % candidates.len().max(1)).copied();
    match number {
        3_700..3_900 => mirror.issued.iter().nth(number % mirror.issued.len().max(1)).copied(),
        3_900..4_000 => None,
        4_000.. if makes_up => {
            usual.and_then(|it| Handle::from_bits(it.to_bits() ^ 1 << (number % 64)))
        }
        _ => usual,
    }
    .unwrap_or(mirror.foreign)
}

fn resolve(mirror: &Mirror, wish: Wish, candidates: &[Handle], makes_up: bool) -> Change {
    let has = |handle, kind| mirror.part(handle, kind).is_some();
    wish.resolve(|number| pick(mirror, number, candidates, makes_up), has)
}

fn run_phase<R: Roster>(objects: &mut ObjectManager<R>, hook: Hook) {
    match hook {
        Hook::FixedUpdate => objects.fixed_update(0.5),
        Hook::Update => objects.update(0.5),
        _ => objects.late_update(0.5),
    }
}

/// Checks that the pools are in the same order, and that later objects would get the same handles.
fn assert_same_future<R: Roster>(one: &ObjectManager<R>, other: &ObjectManager<R>)
where
    ObjectManager<R>: Clone,
{
    assert_eq!(order(one), order(other));
    assert_eq!(next_handles(one), next_handles(other));
}

fn sort<R: Has<T>, T: Part>(objects: &mut ObjectManager<R>, classes: u16, fuse: Fuse) {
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
    fuse: Fuse,
) where
    ObjectManager<R>: Clone,
{
    if with_fuse(fuse, || Clone::clone_from(objects, source.0)).is_some() {
        mirror.clone_from(source.1);
        assert_same_future(objects, source.0);
    } else {
        mirror.objects.clear();
    }
    compare(objects, mirror);
}
