//! A farm that runs day after day, and follows its files as a designer edits them.

use std::io::{self, Write};
use std::path::Path;
use std::thread;
use std::time::Duration;

use partwise::RefreshReport;
use partwise::prelude::*;

use crate::parts::{Calendar, Farm};
use crate::{Outcome, pass_hour};

/// Plays an hour each second, until the program is stopped.
pub fn run(path: &Path) -> Outcome<String> {
    let mut farm = Watched::new(path)?;
    writeln!(io::stdout(), "Edit the files in {}, and watch. Ctrl-C stops.", path.display())?;
    loop {
        io::stdout().write_all(farm.step()?.as_bytes())?;
        thread::sleep(Duration::from_secs(1));
    }
}

struct Watched {
    objects: ObjectManager<Farm>,
    root: Handle,
    hours_gone: u32,
    /// What is wrong with the files, which is told only once.
    complaint: String,
}

impl Watched {
    fn new(path: &Path) -> Outcome<Self> {
        let (templates, mut objects) = (Templates::<Farm>::load(path)?, ObjectManager::new());
        objects.provide(templates.clone());
        let root = objects.spawn(&templates.get("Farm")?)?;
        Ok(Self { objects, root, hours_gone: 0, complaint: String::new() })
    }

    /// If either step fails, the farm goes on with the templates that it has.
    fn follow_files(&mut self) -> Result<RefreshReport, partwise::DataErrors> {
        let before = self.objects.resource::<Templates<Farm>>().clone();
        let mut after = before.clone();
        after.reload()?;
        let report = self.objects.refresh(&before, &after)?;
        self.objects.provide(after);
        Ok(report)
    }

    fn step(&mut self) -> Outcome<String> {
        let outcome = self.follow_files().map_err(|errors| format!("{errors}\n"));
        let news = match &outcome {
            Ok(report) if *report != RefreshReport::default() => format!("{report}\n"),
            Err(complaint) if *complaint != self.complaint => complaint.clone(),
            _ => String::new(),
        };
        self.complaint = outcome.err().unwrap_or_default();

        let calendar = self.objects.get::<Calendar>(self.root);
        let hour = calendar
            .map_or(0, |it| it.first_hour.saturating_add(self.hours_gone % it.hours.max(1)));
        self.hours_gone += 1;
        Ok(news + &pass_hour(&mut self.objects, hour)?)
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn the_running_farm_follows_an_edit_and_outlives_a_save_that_is_half_done() {
        let folder = tempfile::tempdir().unwrap();
        for name in ["people.yaml", "places.toml", "things.json"] {
            fs::copy(Path::new(crate::DATA).join(name), folder.path().join(name)).unwrap();
        }
        let mut farm = Watched::new(folder.path()).unwrap();
        let places = folder.path().join("places.toml");
        let text = fs::read_to_string(&places).unwrap();

        fs::write(&places, "").unwrap();
        assert!(farm.step().unwrap().contains("template `Farm`: it could be spawned"));
        assert!(!farm.step().unwrap().contains("template `Farm`"));

        let well = "[Farm.children.well.components]\nVoice = { on_chime = 'Echo!' }";
        fs::write(&places, text.replace("hours = [8, 14]", "hours = [8, 9]") + well).unwrap();
        let story = farm.step().unwrap() + &farm.step().unwrap();
        assert!(story.starts_with("objects changed: 2\n"), "{story}");
        assert!(story.contains("09:00 well says: Echo!"), "{story}");
    }
}
