//! The asteroids game under the inspector: it plays itself in real time, without a window.
//!
//! ```sh
//! cargo run --features inspector --example inspect
//! ```

#[path = "asteroids/game/mod.rs"]
#[expect(dead_code, reason = "parts of the game serve only its window and its end screen")]
mod game;

use std::error::Error;
use std::thread;
use std::time::{Duration, Instant};

use game::referee::{NextRound, Referee};
use game::{Game, Match, STEP};
use partwise::Inspector;
use partwise::prelude::*;

fn main() -> Result<(), Box<dyn Error>> {
    let mut game = Match::new(1979)?.with_autopilot();
    let mut inspector = Inspector::start(0)?;
    println!("Open {} in a browser. Ctrl+C ends the game.", inspector.url());

    let frame = Duration::from_secs_f32(STEP);
    loop {
        let started = Instant::now();
        if inspector.poll_with(&mut game.objects, &mut game.schedule) {
            game.run(STEP);
            play_on(&mut game.objects);
        }
        thread::sleep(frame.saturating_sub(started.elapsed()));
    }
}

/// Starts the rounds over after the last, so that there is always something to watch.
fn play_on(objects: &mut ObjectManager<Game>) {
    if let Some(referee) = objects.query_mut::<&mut Referee>().single()
        && referee.is_over()
    {
        referee.rounds_played = 0;
        objects.publish(NextRound);
    }
}
