//! Plays the dungeon: a bot by default, or a person with `--play`.

mod options;
mod screen;
mod terminal;

use std::env;
use std::io::{self, Write};
use std::process::ExitCode;

use dungeon::{Dungeon, Outcome, Turn, bot};
use options::{Options, USAGE};

fn main() -> ExitCode {
    match run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("dungeon: {error}");
            ExitCode::FAILURE
        }
    }
}

fn run() -> Outcome<()> {
    let options = Options::parse(env::args_os().skip(1))?;
    if options.help {
        return Ok(writeln!(io::stdout(), "{USAGE}")?);
    }
    let mut dungeon = match &options.load {
        Some(path) => Dungeon::load_with_mods(path, &options.mods)?,
        None => Dungeon::with_mods(options.seed.unwrap_or(1), &options.mods)?,
    };
    if options.play {
        terminal::play(&mut dungeon)?;
    } else {
        tell_story(&mut dungeon, options.turns.unwrap_or(u64::MAX))?;
    }
    if let Some(path) = &options.save {
        dungeon.save(path)?;
    }
    Ok(())
}

/// Lets the bot play, and prints all that happens but the single blows.
fn tell_story(dungeon: &mut Dungeon, turns: u64) -> Outcome<()> {
    let mut out = io::stdout().lock();
    for turn in 0.. {
        for line in dungeon.news().iter().filter(|line| !line.is_blow) {
            writeln!(out, "{turn:>5}  {}", line.text)?;
        }
        let Some(order) = bot::choose(dungeon).filter(|_| turn < turns) else { break };
        dungeon.play(order)?;
    }
    let ending = match dungeon.turn() {
        Turn::Won => "Won",
        Turn::Lost => "Lost",
        _ => "Stopped",
    };
    Ok(writeln!(out, "{ending}. {}", screen::status(dungeon))?)
}
