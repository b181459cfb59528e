//! What a schedule tells about itself.

use partwise::Behaviours;
use partwise::prelude::*;

use crate::traced::Step::{Fight, Think};
use crate::traced::start;

fn aim() {}
fn shoot() {}

#[test]
fn a_schedule_prints_the_same_order_before_and_after_its_first_run() {
    let (mut schedule, mut objects) = start();
    schedule.set_fixed_step(0.5);
    schedule.set(Fight).after(Behaviours).run_if(|| true);
    schedule.system(Phase::Update, shoot).in_set(Fight).in_set("loud");
    schedule.system(Phase::Update, aim).in_set(Think);
    for _ in 0..2 {
        assert_eq!(
            format!("{schedule:?}").replace("systems::printing::", ""),
            "Schedule: a fixed step of 0.5 s\n  \
             Update: aim (in Think)\n  \
             Update: Behaviours\n  \
             Update: shoot (in Fight, in \"loud\", conditional)"
        );
        schedule.run(&mut objects, 1.0);
    }
}

#[test]
fn only_systems_that_ran_while_timing_was_on_have_a_time() {
    let (mut schedule, mut objects) = start();
    let plain = schedule.add(Phase::Update, aim);
    let batched = [(); 2].map(|()| schedule.system(Phase::Update, aim).parallel().id());
    let skipped = schedule.system(Phase::Update, shoot).run_if(|Dt(dt): Dt| dt > 0.0).id();
    let mut timed_after = |is_timed, dt| {
        schedule.set_timing(is_timed);
        schedule.run(&mut objects, dt);
        let times = [plain, batched[0], batched[1], skipped].map(|id| schedule.time_of(id));
        let text = format!("{schedule:?}");
        assert!(
            times.iter().flatten().all(|time| text.contains(&format!("{time:.1?})"))),
            "{text}"
        );
        times.map(|time| time.is_some())
    };
    assert_eq!(timed_after(false, 0.1), [false; 4]);
    assert_eq!(timed_after(true, 0.1), [true; 4]);
    assert_eq!(timed_after(true, 0.0), [true, true, true, false]);
    assert_eq!(timed_after(false, 0.1), [false; 4]);
}
