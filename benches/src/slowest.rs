//! The slowest single `create` while a world fills up.

use std::time::Duration;

use harness::verdict::{Unit, Verdict, grouped};
use harness::{Options, Result, page, race};
use peers::Filler;
use workloads::{World, time_each_create};

use crate::scene::{Million, Partwise};

const OBJECTS: usize = 1_000_000;

fn untouched(times: &mut [Duration]) -> u64 {
    time_each_create(Partwise::<Million>::new(OBJECTS), times)
}

fn prefaulted(times: &mut [Duration]) -> u64 {
    let mut world = Partwise::<Million>::new(OBJECTS);
    world.0.prefault();
    time_each_create(world, times)
}

/// Fills each library several times. Each call counts with its shortest time, which drops the
/// interruptions of a busy machine and keeps the stalls that come at the same object every time.
pub fn run(options: &Options) -> Result<()> {
    options.check_whole()?;
    let ours: [Filler; 2] = [("after `prefault`", prefaulted), ("without `prefault`", untouched)];
    let fillers: Vec<_> = ours.into_iter().chain(peers::growing()).collect();
    let mut times = vec![vec![Duration::MAX; OBJECTS]; fillers.len()];
    for _ in 0..options.passes.map_or(5, usize::from) {
        let fill = |(&(name, fill), times): (&Filler, &mut Vec<_>)| (name.into(), fill(times));
        race::agree(&fillers.iter().zip(&mut times).map(fill).collect::<Vec<_>>())?;
    }
    let slowest = |times: Vec<Duration>| times.into_iter().max().unwrap_or_default().as_secs_f64();
    let results: Vec<_> =
        fillers.iter().map(|filler| filler.0).zip(times.into_iter().map(slowest)).collect();
    for (name, seconds) in &results {
        println!("  {:>8}  {name}", Unit::Seconds.show(*seconds));
    }
    let (ours, peers) = results.split_at(ours.len());
    let (best, theirs) = *peers.iter().min_by(|a, b| a.1.total_cmp(&b.1)).expect("hecs is there");
    let verdict = |(&(how, ours), at_most)| Verdict {
        work: format!("Slowest `create` of {}, {how}", grouped(OBJECTS)),
        rival: format!("best growing peer: {best}"),
        unit: Unit::Seconds,
        ours,
        theirs,
        at_most,
    };
    let verdicts: Vec<_> = ours.iter().zip([Some(0.1), None]).map(verdict).collect();
    verdicts.iter().for_each(|verdict| println!("{verdict}"));
    page::conclude("slowest-create", &verdicts, options)
}
