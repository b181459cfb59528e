//! Getting sets their regions, and seeing where later objects would go.

use partwise::prelude::*;
use partwise_tests::model::parts::*;
use partwise_tests::model::{Answer, Batch, Change, enqueue};

use super::hooks::script::Script;

/// The first slot of the second block.
const EDGE: usize = 4_096;

/// Leaves a few hundred objects all over the first block of slots, and some sets with regions on both
/// sides of its end. A manager that has no second block stays empty.
pub fn scatter<R: Roster>(objects: &mut ObjectManager<R>) {
    if R::OBJECTS <= EDGE {
        return;
    }
    for (bundle, count) in [(0, EDGE - 100), (2, 80), (3, 40), (6, 40), (7, 40)] {
        Batch { bundle, count, value: 1 }.perform(objects, |_| {}).unwrap();
    }
    let doomed = objects.handles().filter(|handle| !handle.index().is_multiple_of(16));
    objects.destroy_many(&Vec::from_iter(doomed));
    assert!(objects.handles().last().unwrap().index() > EDGE);
}

/// The handles that some objects of each bundle would get next. They are queued in a clone, below a
/// dead parent.
pub fn next_handles<R: Roster>(objects: &ObjectManager<R>) -> Vec<Answer>
where
    ObjectManager<R>: Clone,
{
    let probe = |at| Change::Create {
        parent: Some(Handle::DANGLING),
        bundle: at % WHOLE_BUNDLES,
        value: 0,
    };
    let system = |mut commands: Commands<R>| {
        (0..16 * WHOLE_BUNDLES).map(|at| enqueue(&mut commands, &probe(at))).collect()
    };
    // The clone runs the hooks that a panic has left owed.
    Script::muted(|| Clone::clone(objects).run(system))
}
