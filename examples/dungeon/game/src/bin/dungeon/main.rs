//! Plays the dungeon: a bot by default, or a person with `--play`.

mod options;
mod screen;
mod terminal;

use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;
use std::{env, fs};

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
        Some(path) => load(path).map_err(|why| format!("can't load {}: {why}", path.display()))?,
        None => Dungeon::new(options.seed.unwrap_or(1))?,
    };
    if options.play {
        terminal::play(&mut dungeon)?;
    } else {
        tell_story(&mut dungeon, options.turns.unwrap_or(u64::MAX))?;
    }
    if let Some(path) = &options.save {
        save(&dungeon, path).map_err(|why| format!("can't save {}: {why}", path.display()))?;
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

fn load(path: &Path) -> Outcome<Dungeon> {
    Dungeon::load(&fs::read_to_string(path)?)
}

/// Writes beside the old save and then renames, so that a failure leaves that one whole.
fn save(dungeon: &Dungeon, path: &Path) -> Outcome<()> {
    let draft = path.with_added_extension("new");
    let mut file = fs::File::create(&draft)?;
    file.write_all(dungeon.save()?.as_bytes())?;
    file.sync_all()?;
    drop(file);
    Ok(fs::rename(draft, path)?)
}
