//! A turn-based battle on a grid. The stages of a turn are conditions on one schedule, whose struct
//! systems reach each other through the frame.
//!
//! ```sh
//! cargo run --example tactics              # the computer plays both sides
//! cargo run --example tactics -- --play    # you command Blue
//! ```

mod attack;
mod battle;
mod board;
mod computer;
mod input;
mod movement;
mod screen;
mod selection;
#[cfg(test)]
mod tests;
mod turns;

use std::error::Error;
use std::io::{self, BufRead, Read, Write};
use std::process::ExitCode;

use battle::{Battle, Side};

const SEED: u64 = 1066;
const LONGEST_LINE: u64 = 200;

fn main() -> Result<ExitCode, Box<dyn Error>> {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let person = match arguments.as_slice() {
        [] => None,
        [mode] if mode == "--play" => Some(Side::Blue),
        _ => {
            eprintln!("usage: tactics [--play]");
            return Ok(ExitCode::from(2));
        }
    };
    play(&mut Battle::new(SEED, person)?, io::stdin().lock(), io::stdout().lock())?;
    Ok(ExitCode::SUCCESS)
}

/// Plays until the battle is decided, the person quits, or their input ends.
fn play(battle: &mut Battle, mut input: impl BufRead, mut output: impl Write) -> io::Result<()> {
    write!(output, "{}", battle.advance(None))?;
    while !battle.is_over() {
        write!(output, "> ")?;
        output.flush()?;
        let mut line = Vec::new();
        if input.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line)? == 0 {
            return writeln!(output);
        }
        if line.len() as u64 == LONGEST_LINE && !line.ends_with(b"\n") {
            input.skip_until(b'\n')?;
            writeln!(output, "That is too long to be an order.")?;
            continue;
        }
        let line = String::from_utf8_lossy(&line);
        match line.trim_start_matches('\u{feff}').trim() {
            "" => {}
            line if line.eq_ignore_ascii_case("quit") => break,
            line => write!(output, "{}", battle.advance(Some(line)))?,
        }
    }
    Ok(())
}
