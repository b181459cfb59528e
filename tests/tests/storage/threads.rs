//! `par_for_each` over each kind of pool, and beside a pool of threads that is busy.

use std::sync::mpsc::channel;
use std::sync::{Barrier, Mutex};
use std::time::Duration;

use rayon::ThreadPoolBuilder;

use crate::game::*;

#[test]
fn each_match_is_visited_once_however_many_there_are() {
    let threads = ThreadPoolBuilder::new().num_threads(3).build().unwrap();
    let mut objects = Objects::new();
    fill(&mut objects);
    for count in [0, 1, 2, 95, 96, 97, 193, 4_200] {
        let slots = Vec::from_iter((0..count).map(|at| at + at / 150 * 170));
        give::<_, 0>(&mut objects, slots.iter().copied());
        give::<_, 2>(&mut objects, slots.iter().copied().rev());
        let seen = Mutex::new(Vec::new());
        let see = |slot| seen.lock().unwrap().push(slot);
        threads.install(|| {
            objects.query_mut::<(&mut Direct, &Flat)>().par_for_each(|(direct, _)| see(direct.0));
            objects.query_mut::<&mut Flat>().par_for_each(|flat| see(flat.0));
        });
        let mut seen = seen.into_inner().unwrap();
        seen.sort_unstable();
        assert!(seen.into_iter().eq(slots.into_iter().flat_map(|slot| [slot; 2])), "{count}");
    }
}

#[test]
fn the_caller_does_the_work_while_every_thread_of_the_pool_is_blocked() {
    /// Only a failure waits this long, and would otherwise hang.
    const PATIENCE: Duration = Duration::from_secs(120);

    let mut objects = Objects::new();
    objects.create_many(0..1_000, |_, _| Number::<0>(0)).unwrap();
    let (blocked, (finish, finished)) = (Barrier::new(rayon::current_num_threads() + 1), channel());
    let release = Barrier::new(rayon::current_num_threads() + 1);
    let has_finished = std::thread::scope(|scope| {
        scope.spawn(|| rayon::broadcast(|_| (blocked.wait(), release.wait())));
        blocked.wait();
        scope.spawn(|| {
            objects.query_mut::<&mut Direct>().par_for_each(|number| number.0 += 1);
            finish.send(()).unwrap();
        });
        let outcome = finished.recv_timeout(PATIENCE);
        release.wait();
        outcome.is_ok()
    });
    assert!(has_finished, "it waited for the pool");
    assert_eq!(objects.all::<Direct>(), [Number(1); 1_000]);
}
