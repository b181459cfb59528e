//! Asteroids, with a tree, behaviours, cues and a state machine.
//!
//! ```sh
//! cargo run --example asteroids                                          # a seeded match, as text
//! cargo run --release --example asteroids --features window -- --play    # play it
//! cargo run --release --example asteroids --features window -- --watch   # watch the autopilot
//! ```

mod game;
#[cfg(test)]
mod tests;
#[cfg(feature = "window")]
mod window;

use std::process::ExitCode;

use game::asteroid::Asteroid;
use game::flight::Flight;
use game::ghost::Ghost;
use game::ship::Ship;
use game::{Match, STEP};
use partwise::Error;
use partwise::prelude::*;

const SEED: u64 = 1979;

fn main() -> Result<ExitCode, Error> {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    match arguments.as_slice() {
        [] => print!("{}", commentary(SEED)?),
        #[cfg(feature = "window")]
        [mode] if mode == "--play" || mode == "--watch" => window::open(SEED, mode == "--watch"),
        _ => {
            eprintln!("usage: asteroids [--play | --watch]");
            if cfg!(not(feature = "window")) {
                eprintln!("both open a window, so build with `--features window`");
            }
            return Ok(ExitCode::from(2));
        }
    }
    Ok(ExitCode::SUCCESS)
}

/// Lets the autopilot play a match, and tells what happened.
fn commentary(seed: u64) -> Result<String, Error> {
    let mut game = Match::new(seed)?.with_autopilot();
    let mut text = format!("A field of {} asteroids\n\n", game.objects.all::<Asteroid>().len());
    let (mut steps, mut previous) = (0_u32, String::new());
    while !game.is_over() {
        let situation = situation(&game);
        if situation != previous {
            text += &format!("{:5.1} s  {situation}\n", steps as f32 * STEP);
            previous = situation;
        }
        game.run(STEP);
        steps += 1;
    }
    text += "\nGame over\n";
    for (label, figure) in game.results() {
        text += &format!("  {label:<20}{figure:>6}\n");
    }
    Ok(text)
}

fn situation(Match { objects, .. }: &Match) -> String {
    let Some((ship, flight)) = objects.query::<(&Ship, &StateMachine<Flight>)>().single() else {
        return "the tutorial has frozen the field".into();
    };
    let doing = match flight.state() {
        Flight::Selecting => "is on offer",
        Flight::Idle => "waits on the pad",
        Flight::Playing { .. } if objects.all::<Ghost>().is_empty() => "flies",
        Flight::Playing { .. } => "flies beside the ghost of the last flight",
        Flight::Exploded => "has exploded",
    };
    format!("the {:?} {doing}", ship.model)
}
