//! A session that also makes batches, runs hooks, and is saved and loaded.

mod hooks;
mod journal;
mod lifecycle;
mod panics;
mod registries;
mod reload;

use partwise::prelude::*;
use partwise_tests::ledger;
use partwise_tests::model::parts::*;
use partwise_tests::model::*;

pub use self::hooks::Hooks;
pub use self::journal::Hooked;
pub use self::panics::Panics;
pub use self::registries::{Crowded, Filled, Roomy};
use self::reload::Reload;
use super::placement::{next_handles, scatter};
use super::{Session, Step, order, queries};

/// How many shapes of query are walked after each turn. The turns take them in rotation.
const SHAPES_A_TURN: usize = 4;

#[derive(Clone, Debug)]
pub enum Call {
    Step(Step),
    /// A `fuse` is how many bundles are made before one panics.
    CreateMany {
        batch: Batch,
        fuse: Option<usize>,
    },
    DestroyMany {
        picks: Vec<usize>,
        fuse: Option<usize>,
    },
    Update,
    Reload,
}

#[derive(Clone, Debug)]
pub struct Turn {
    pub call: Call,
    /// What the hooks queue, in the order that they come to be called.
    pub reactions: Vec<Vec<Wish>>,
}

/// Makes the calls that can run hooks, judges them, and takes the mirror along.
pub trait Referee<R>: Default {
    fn change(&mut self, session: &mut Session<R>, change: &Change, fuse: Option<usize>);
    fn queue(
        &mut self,
        session: &mut Session<R>,
        wishes: &[Wish],
        crowd: usize,
        fuse: Option<usize>,
        gives_up: bool,
    );
    fn create_many(&mut self, session: &mut Session<R>, batch: Batch, fuse: Option<usize>);
    fn destroy_many(&mut self, session: &mut Session<R>, handles: &[Handle], fuse: Option<usize>);
    fn update(&mut self, session: &mut Session<R>);
    /// Hears of a turn before it is taken.
    fn begin(&mut self, _: &Session<R>, _: &Turn) {}
}

/// Takes the turns, and compares the manager with its mirror after each.
pub fn check<R: Roster, J: Referee<R>>(turns: &[Turn])
where
    ObjectManager<R>: Clone + Reload,
{
    ledger::reset();
    take_failures();
    let (mut session, mut referee) = (Session::<R>::new(), J::default());
    scatter(&mut session.objects);
    session.mirror.adopt(&session.objects);
    for (at, turn) in turns.iter().enumerate() {
        referee.begin(&session, turn);
        session.call(&mut referee, &turn.call);
        let first = (at + turns.len()) * SHAPES_A_TURN;
        session.compare_all(first..first + SHAPES_A_TURN);
    }
    session.compare_all(0..queries::SHAPES);
    for bundle in 0..WHOLE_BUNDLES {
        compare_room(&mut session.objects, &session.mirror, bundle);
    }
    session.compare_all(0..0);
    drop(session);
    assert_eq!(ledger::alive(), 0);
}

impl<R: Roster> Session<R>
where
    ObjectManager<R>: Clone + Reload,
{
    fn compare_all(&mut self, shapes: std::ops::Range<usize>) {
        let Self { objects, mirror, snapshot } = self;
        compare(objects, mirror);
        assert_eq!(ledger::alive(), mirror.counted() + snapshot.1.counted());
        queries::orders::check(objects, mirror);
        shapes.for_each(|shape| queries::check(objects, mirror, shape % queries::SHAPES));
    }

    fn call(&mut self, referee: &mut impl Referee<R>, call: &Call) {
        let living = Vec::from_iter(self.objects.handles());
        match *call {
            Call::Step(ref step) => self.step(referee, step, &living),
            Call::CreateMany { batch, fuse } => referee.create_many(self, batch, fuse),
            Call::DestroyMany { ref picks, fuse } => {
                let wish =
                    |&pick| Wish { verb: Verb::Destroy, picks: [pick, 0], what: 0, value: 0 };
                let doomed =
                    picks.iter().flat_map(|pick| self.resolve(wish(pick), &living, true).target());
                referee.destroy_many(self, &Vec::from_iter(doomed), fuse);
            }
            Call::Update => referee.update(self),
            Call::Reload => {
                let mut loaded = self.objects.reload();
                loaded.set_error_handler(record_failure);
                assert_eq!(order(&loaded), order(&self.objects));
                assert_eq!(next_handles(&loaded), next_handles(&self.objects));
                self.objects = loaded;
            }
        }
    }

    fn step(&mut self, referee: &mut impl Referee<R>, step: &Step, living: &[Handle]) {
        match *step {
            Step::Change { wish, fuse } => {
                referee.change(self, &self.resolve(wish, living, true), fuse);
            }
            Step::Burst { wish, count, stride } => {
                for at in 0..count {
                    let picks = [wish.picks[0] + at * stride, wish.picks[1]];
                    let value = wish.value.wrapping_add((at as u16).wrapping_mul(13_850));
                    let change = self.resolve(Wish { picks, value, ..wish }, living, true);
                    referee.change(self, &change, None);
                }
            }
            Step::Queue { ref wishes, crowd, fuse, gives_up } => {
                referee.queue(self, wishes, crowd, fuse, gives_up);
            }
            Step::AllowEverything => {
                for change in self.mirror.allowing_everything() {
                    referee.change(self, &change, None);
                }
            }
            Step::Sort { .. } | Step::Snapshot { .. } | Step::RollBack { .. } => self.take(step),
        }
    }
}
