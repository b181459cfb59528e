//! What a manager costs in memory, and whether types that an object lacks slow its destruction.

use std::hint::black_box;
use std::process::ExitCode;

use harness::race::{fastest, race};
use harness::verdict::{Unit, Verdict};
use harness::{Options, Result, page};
use partwise::prelude::*;
use workloads::library::{BASELINE, PARTWISE};
use workloads::{Checksum, Entry, shuffled};

workloads::components!(#[derive(Component)]);

#[component]
#[allow(dead_code, reason = "only its size matters")]
struct Small<const NUMBER: usize>([u32; 4]);

include!(concat!(env!("OUT_DIR"), "/registries.rs"));

macro_rules! narrow {
    ($name:ident, $objects:literal) => {
        register_components! {
            struct $name {
                objects: $objects,
                components: [Position, Velocity, Rotation, Transform],
            }
        }
    };
}
narrow!(Narrow, 100_000);
narrow!(Million, 1_000_000);

const DESTROYED: usize = 10_000;

fn main() -> ExitCode {
    harness::main(|options| {
        options.check_whole()?;
        let mut verdicts = vec![small_types()];
        match resident() {
            Some(verdict) => verdicts.push(verdict),
            None => println!("resident memory is left out: this system has no /proc/self/status"),
        }
        verdicts.push(destroying(options)?);
        verdicts.iter().for_each(|verdict| println!("{verdict}"));
        page::conclude("footprint", &verdicts, options)
    })
}

fn small_types() -> Verdict {
    Verdict {
        work: "`MEMORY` of 100,000 objects and 1,000 types of 16 bytes, capacity 100".into(),
        rival: "the budget".into(),
        unit: Unit::Bytes,
        ours: OnlySmall::MEMORY as f64,
        theirs: 40e6,
        at_most: Some(1.0),
    }
}

fn resident_bytes() -> Option<f64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let line = status.lines().find_map(|line| line.strip_prefix("RssAnon:"))?;
    Some(line.trim_end_matches("kB").trim().parse::<f64>().ok()? * 1024.0)
}

/// Must come before anything large is freed, which the allocator could hand out again.
fn resident() -> Option<Verdict> {
    let before = resident_bytes()?;
    let objects = black_box(ObjectManager::<Million>::new());
    let after = resident_bytes()?;
    black_box(&objects);
    Some(Verdict {
        work: "Resident right after `new`, with room for 1,000,000 objects".into(),
        rival: "`MEMORY`".into(),
        unit: Unit::Bytes,
        ours: after - before,
        theirs: Million::MEMORY as f64,
        at_most: Some(0.05),
    })
}

#[inline(never)]
fn destroy_all<R: Registry>(objects: &mut ObjectManager<R>, ids: &[Handle]) {
    for &id in ids {
        objects.destroy(id);
    }
}

fn destroyer<R>(library: &'static str) -> Entry
where
    R: Has<Position> + Has<Velocity> + Has<Rotation> + Has<Transform>,
{
    Entry::prepared(
        library,
        || (ObjectManager::<R>::new(), Vec::new(), 0),
        |(objects, doomed, seed)| {
            while objects.create(body(objects.len() as u32)).is_ok() {}
            let ids: Vec<_> = objects.handles().collect();
            *seed += 1;
            *doomed = shuffled(ids.len(), *seed)[..DESTROYED].iter().map(|&at| ids[at]).collect();
        },
        |(objects, doomed, _), _| destroy_all(objects, doomed),
        |(objects, ..)| Checksum::unordered(objects.all::<Position>().iter().map(|at| at.0.x)),
    )
}

fn destroying(options: &Options) -> Result<Verdict> {
    let timings = race(&[destroyer::<Wide>(PARTWISE), destroyer::<Narrow>(BASELINE)], options)?;
    let each = |library| fastest(&timings, &[library]).expect("it ran").seconds / DESTROYED as f64;
    Ok(Verdict {
        work: "`destroy` an object of four components, among 1,004 types".into(),
        rival: "among four types".into(),
        unit: Unit::Seconds,
        ours: each(PARTWISE),
        theirs: each(BASELINE),
        at_most: None,
    })
}
