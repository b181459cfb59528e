//! A day on a farm that is made wholly from the files in `data`.
//!
//! ```sh
//! cargo run --features templates --example farm                       # plays the day
//! cargo run --features templates --example farm -- PATH [TEMPLATE…]   # checks your own files
//! cargo run --features templates --example farm -- --watch [PATH]     # follows the files as it runs
//! ```

mod parts;
mod watch;

use std::error::Error;
use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;
use std::{env, mem};

use parts::{Calendar, Farm, World};
use partwise::prelude::*;
use partwise::{ParsedSave, file};

const DATA: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/farm/data");

type Outcome<T> = Result<T, Box<dyn Error>>;

fn main() -> ExitCode {
    let mut arguments = env::args_os().skip(1);
    let text = match arguments.next() {
        Some(flag) if flag == "--watch" => {
            watch::run(arguments.next().unwrap_or(DATA.into()).as_ref())
        }
        Some(path) => {
            check(path.as_ref(), arguments.map(|name| name.to_string_lossy().into()).collect())
        }
        None => play(true),
    };
    match text.and_then(|text| Ok(io::stdout().write_all(text.as_bytes())?)) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{error}");
            ExitCode::FAILURE
        }
    }
}

/// Loads a file or a folder, and explains the templates named, or else the first.
fn check(path: &Path, mut names: Vec<String>) -> Outcome<String> {
    let templates = Templates::<Farm>::load(path)?;
    let mut text =
        format!("No mistakes. Templates that can be spawned: {}\n", templates.names().len());
    if names.is_empty() {
        names.extend(templates.names().next().map(String::from));
    }
    for name in names {
        text += &format!("\n{}", templates.explain(&name)?);
    }
    Ok(text)
}

/// Plays the day, and returns its story.
fn play(save_half_way: bool) -> Outcome<String> {
    let templates = Templates::<Farm>::load(DATA)?;
    let level = templates.get("Farm")?;
    let calendar = level.get::<Calendar>().ok_or("the template `Farm` needs a `Calendar`")?;

    let mut objects = ObjectManager::<Farm>::new();
    objects.provide(templates.clone());
    let root = objects.spawn(&level)?;
    let farmer = objects.child_named(root, "farmer").ok_or("the farm needs a `farmer`")?;

    let mut story = format!("{}\nA day in {:?}\n", templates.explain("Farmer")?, calendar.season);
    for hours_gone in 0..calendar.hours {
        if save_half_way && hours_gone == calendar.hours / 2 {
            let folder = tempfile::tempdir()?;
            let path = folder.path().join("noon.save");
            file::write(&path, &objects)?;
            // Loading in place keeps the templates, which are no part of a save.
            file::read::<ParsedSave<Farm>>(&path)?.load_into(&mut objects)?;
            story += &format!("(saved and loaded {} objects)\n", objects.len());
        }
        story += &pass_hour(&mut objects, calendar.first_hour + hours_gone)?;
    }
    Ok(story + &format!("The farmer's store: {}\n", objects.data(farmer, "Store")?))
}

/// Plays one hour, and returns its story.
fn pass_hour(objects: &mut ObjectManager<Farm>, hour: u32) -> Outcome<String> {
    objects.resource_mut::<World>().hour = hour;
    objects.update(1.0);
    for (pupil, component, data) in mem::take(&mut objects.resource_mut::<World>().lessons) {
        objects.patch(pupil, &component, &data)?;
    }
    Ok(objects.resource_mut::<World>().diary.drain(..).map(|line| line + "\n").collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_day_goes_as_the_files_describe() {
        let story = play(true).unwrap();
        for line in [
            "08:00 coop lets out a Hen",
            "08:00 chapel has its bell rung by the farmer",
            "08:00 farmer gets turnips = 12",
            "08:00 farmer says: Is that the time?",
            "13:00 farmer whistles \"Barley Mow\"",
        ] {
            assert!(story.contains(line), "no {line:?} in\n{story}");
        }
        assert_eq!(story.matches("14:00 Hen says: Cluck!").count(), 2);
        assert!(!story.contains("scarf says"));
    }

    #[test]
    fn saving_and_loading_half_way_changes_nothing() {
        let saved = play(true).unwrap();
        let (notes, rest): (Vec<_>, Vec<_>) =
            saved.lines().partition(|it| it.starts_with("(saved"));
        assert_eq!(notes.len(), 1);
        assert_eq!(rest, play(false).unwrap().lines().collect::<Vec<_>>());
    }

    #[test]
    fn a_path_is_checked_and_a_template_explained() {
        assert!(check(DATA.as_ref(), vec!["Hen".into()]).unwrap().contains("Health.max = 5"));
        let alone = check(&Path::new(DATA).join("people.yaml"), Vec::new()).unwrap_err();
        assert!(alone.to_string().contains("unknown template `Hat`"));
    }
}
