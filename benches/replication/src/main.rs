//! Replication beside bevy_replicon, on the same objects, changes and sights.
//!
//! ```sh
//! cargo run --release --ignore-rust-version --manifest-path benches/replication/Cargo.toml [-- OBJECTS]
//! ```
//!
//! The crate `bevy` asks for a newer compiler than the parts that are used here need.

mod ours;
mod replicon;
mod scene;

use std::time::{Duration, Instant};

use scene::{Scene, Session};

/// The libraries take so many turns, so that both meet the same noise.
const TURNS: u64 = 4;
const TICKS_A_TURN: u64 = 5;
/// The first ticks of a turn find the caches cold, and don't count.
const WARM_UP: u64 = 2;

fn time<T>(work: impl FnOnce() -> T) -> (T, Duration) {
    let start = Instant::now();
    (work(), start.elapsed())
}

/// The medians of the server's tick and of one client's `apply` in microseconds, and the mean of the
/// bytes to and from one client.
fn race(scene: Scene) -> [[f64; 3]; 2] {
    let mut sessions: [Box<dyn Session>; 2] =
        [Box::new(ours::Game::new(scene)), Box::new(replicon::Game::new(scene))];
    let mut samples = [(); 2].map(|()| [(); 3].map(|()| Vec::new()));
    for turn in 0..TURNS {
        for (session, [serving, applying, bytes]) in sessions.iter_mut().zip(&mut samples) {
            for tick in 0..WARM_UP + TICKS_A_TURN {
                session.shift(&scene.moving(turn * 100 + tick));
                let ((), served) = time(|| session.serve());
                let (applied, sent) = session.deliver();
                if tick >= WARM_UP {
                    serving.push(served.as_secs_f64() * 1e6);
                    applying.push(applied.as_secs_f64() * 1e6 / scene.clients as f64);
                    bytes.push(sent as f64 / scene.clients as f64);
                }
            }
        }
    }
    let [ours, theirs] = sessions.map(|mut session| session.replicas());
    assert!(ours == theirs && ours.iter().all(|it| it.len() == scene.sight), "the replicas differ");
    let median = |mut all: Vec<f64>| {
        all.sort_by(f64::total_cmp);
        all[all.len() / 2]
    };
    samples.map(|[serving, applying, bytes]| {
        [median(serving), median(applying), bytes.iter().sum::<f64>() / bytes.len() as f64]
    })
}

fn main() {
    let only = std::env::args().nth(1).map(|it| it.parse().expect("give a number of objects"));
    println!(
        "| Objects | Changed | Clients | Each sees | Server's tick, µs | `apply`, µs | Bytes |"
    );
    println!("|---|---|---|---|---|---|---|");
    for objects in [20_000, 200_000].into_iter().filter(|&it| only.is_none_or(|n: usize| n == it)) {
        for (clients, sight) in [(1, 500), (32, 500), (1, objects)] {
            for percent in [0, 1, 20] {
                let [ours, theirs] = race(Scene { objects, percent, clients, sight });
                let cell = |at: usize, target: f64| {
                    let (ours, theirs, digits) = (ours[at], theirs[at], usize::from(at < 2));
                    let is_missed = match percent {
                        0 => at == 2 && ours >= 64.0,
                        _ => sight == 500 && ours > target * theirs,
                    };
                    let verdict = if is_missed { " **missed**" } else { "" };
                    let ratio = if percent == 0 {
                        String::new()
                    } else {
                        format!(" = {:.3}", ours / theirs)
                    };
                    format!("{ours:.digits$} / {theirs:.digits$}{ratio}{verdict}")
                };
                let cells = [cell(0, 0.5), cell(1, 0.5), cell(2, 1.0)].join(" | ");
                println!("| {objects} | {percent}% | {clients} | {sight} | {cells} |");
            }
        }
    }
}
