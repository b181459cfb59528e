//! A top-down shooter for four bots, each with a predicted client on a lossy channel.

mod bot;
mod client;
mod fighter;
mod game;
mod gun;
mod health;
mod report;
mod server;
mod session;
#[cfg(test)]
mod tests;
mod view;

use std::time::Duration;

use game::{STEP, TICKS_A_SECOND};
use session::Session;

const PREFABS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/prefabs");
const CLEAR_SCREEN: &str = "\x1b[H\x1b[J";
const SECONDS: u32 = 60;

type Outcome<T> = Result<T, Box<dyn std::error::Error>>;

fn main() {
    if let Err(error) = run() {
        eprintln!("{error}");
        std::process::exit(1);
    }
}

fn run() -> Outcome<()> {
    let (mut is_watched, mut seed) = (false, 1);
    for argument in std::env::args().skip(1) {
        match argument.as_str() {
            "--watch" => is_watched = true,
            number => seed = number.parse().map_err(|_| "usage: skirmish [--watch] [seed]")?,
        }
    }
    let mut session = Session::new(PREFABS, seed)?;
    (0..4).try_for_each(|_| session.join())?;
    if is_watched { watch(session) } else { play(session) }
}

/// Plays a match at full speed, and prints how it went.
fn play(mut session: Session) -> Outcome<()> {
    (0..SECONDS * TICKS_A_SECOND).try_for_each(|_| session.tick())?;
    session.finish()?;
    println!("The arena after {SECONDS} seconds:\n{}", view::draw(&session.server.objects));
    print!("{}", report::report(&session)?);
    Ok(())
}

/// Shows what the first player sees, in real time and until interrupted, and follows the prefabs.
fn watch(mut session: Session) -> Outcome<()> {
    loop {
        let news = match session.reload_prefabs() {
            Ok(report) if report == Default::default() => format!("Edit the files in {PREFABS}"),
            Ok(report) => report.to_string(),
            Err(mistakes) => mistakes.to_string(),
        };
        for _ in 0..TICKS_A_SECOND {
            session.tick()?;
            println!("{CLEAR_SCREEN}{}{news}", view::draw(&session.clients[0].predicted));
            std::thread::sleep(Duration::from_secs_f32(STEP));
        }
    }
}
