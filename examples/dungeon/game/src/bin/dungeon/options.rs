use std::ffi::OsString;
use std::path::PathBuf;

pub const USAGE: &str = "\
Usage: dungeon [--play | --turns N] [--seed N | --load FILE] [--save FILE] [--mod FOLDER]...

  --play        play it yourself, in place of the bot
  --turns N     stop the bot after N turns
  --seed N      start the dungeon with this number (1 if not given)
  --load FILE   resume a saved game
  --save FILE   save the game when it ends or is stopped
  --mod FOLDER  change the game's data with the files there; a later mod wins";

#[derive(Default)]
pub struct Options {
    pub help: bool,
    pub play: bool,
    pub turns: Option<u64>,
    pub seed: Option<u64>,
    pub load: Option<PathBuf>,
    pub save: Option<PathBuf>,
    pub mods: Vec<PathBuf>,
}

impl Options {
    pub fn parse(mut arguments: impl Iterator<Item = OsString>) -> Result<Self, String> {
        let mut options = Self::default();
        while let Some(flag) = arguments.next() {
            let flag = flag.to_string_lossy();
            let mut value = || {
                let value = arguments.next().filter(|it| !it.to_string_lossy().starts_with("--"));
                value.ok_or(format!("`{flag}` needs a value"))
            };
            let number = |value: OsString| {
                let text = value.to_string_lossy();
                text.parse()
                    .map_err(|_| format!("`{flag}` needs a whole number from 0, not `{text}`"))
            };
            match &*flag {
                "--help" | "-h" => options.help = true,
                "--play" => options.play = true,
                "--turns" => options.turns = Some(number(value()?)?),
                "--seed" => options.seed = Some(number(value()?)?),
                "--load" => options.load = Some(value()?.into()),
                "--save" => options.save = Some(value()?.into()),
                "--mod" => options.mods.push(value()?.into()),
                _ => return Err(format!("unknown option `{flag}`\n\n{USAGE}")),
            }
        }
        if options.play && options.turns.is_some() {
            return Err("`--turns` stops the bot, so it can't go with `--play`".into());
        }
        if options.seed.is_some() && options.load.is_some() {
            return Err("`--seed` starts a new game, so it can't go with `--load`".into());
        }
        Ok(options)
    }
}
