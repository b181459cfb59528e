//! Runs rows, prints them as they finish, and tabulates them.

use workloads::library::*;
use workloads::{Entry, Work};

use crate::race::{Timing, fastest, race};
use crate::rows::{PEERS, Row};
use crate::verdict::{Unit, Verdict, digits, grouped};
use crate::{Options, Result, chart, page, root};

/// One row at one size. The times are per operation.
pub struct Outcome {
    title: &'static str,
    size: usize,
    timings: Vec<Timing>,
    verdicts: Vec<Verdict>,
}

impl Outcome {
    fn new(row: &Row, size: usize, mut timings: Vec<Timing>) -> Self {
        timings.iter_mut().for_each(|timing| timing.seconds /= (row.operations)(size) as f64);
        let targets = row.targets.iter().filter(|target| target.size == size);
        let verdicts = targets.filter_map(|target| {
            let ours = match target.form.map(|form| form.to_string()) {
                Some(how) => timings.iter().find(|it| it.library == PARTWISE && it.how == how)?,
                None => fastest(&timings, &[PARTWISE])?,
            };
            let theirs = fastest(&timings, target.rival.libraries)?;
            let how = if ours.how.is_empty() { String::new() } else { format!(", {}", ours.how) };
            Some(Verdict {
                work: format!("{}{how} ({})", row.title, grouped(size)),
                rival: match target.rival.libraries {
                    [_] => target.rival.name.into(),
                    _ => format!("{}: {}", target.rival.name, theirs.library),
                },
                unit: Unit::Seconds,
                ours: ours.seconds,
                theirs: theirs.seconds,
                at_most: target.at_most,
            })
        });
        Self { title: row.title, size, verdicts: verdicts.collect(), timings }
    }

    fn share_of_fastest_peer(&self) -> Option<f64> {
        let peer = fastest(&self.timings, PEERS.libraries)?;
        Some(fastest(&self.timings, &[PARTWISE])?.seconds / peer.seconds)
    }

    fn print(&self) {
        for library in self.timings.chunk_by(|a, b| a.library == b.library) {
            let show = |timing: &Timing| {
                format!("{:>8} {:<13}", Unit::Seconds.show(timing.seconds), timing.how)
            };
            let forms: Vec<_> = library.iter().map(show).collect();
            println!("  {:<12}{}", library[0].library, forms.join(" ").trim_end());
        }
        self.verdicts.iter().for_each(|verdict| println!("{verdict}"));
        if let (true, Some(share)) = (self.verdicts.is_empty(), self.share_of_fastest_peer()) {
            println!(
                "       {:>5} of the fastest peer's time (no target at this size)",
                digits(share)
            );
        }
    }
}

/// Runs the rows that the options select.
pub fn run(
    rows: Vec<Row>,
    entries: impl Fn(Work, usize) -> Vec<Entry>,
    options: &Options,
) -> Result<Vec<Outcome>> {
    options.check_whole()?;
    let mut outcomes = Vec::new();
    for row in crate::rows::select(rows, &options.words)? {
        for &size in row.sizes.iter().filter(|&&size| options.size.is_none_or(|only| only == size))
        {
            let mut entries = entries(row.work, size);
            entries.retain(|entry| options.wants(entry.library));
            if entries.is_empty() {
                continue;
            }
            println!("\n{} {}: {}", row.name, grouped(size), row.title);
            let judged = row.targets.iter().any(|target| target.size == size);
            let budget = if judged { options.budget } else { options.budget / 4 };
            let timings = race(&entries, &Options { budget, ..options.clone() })
                .map_err(|error| format!("{}: {error}", row.name))?;
            let outcome = Outcome::new(&row, size, timings);
            outcome.print();
            outcomes.push(outcome);
        }
    }
    if outcomes.is_empty() {
        return Err("no row has that size and library; `list` shows them".into());
    }
    Ok(outcomes)
}

/// The verdicts of all the outcomes.
pub fn verdicts(outcomes: &[Outcome]) -> Vec<Verdict> {
    outcomes.iter().flat_map(|outcome| outcome.verdicts.clone()).collect()
}

/// Writes the table of every library's times, and the chart.
pub fn write_times_and_chart(outcomes: &[Outcome]) -> Result<()> {
    const COLUMNS: [&str; 8] =
        [PARTWISE, HECS, BEVY_TABLE, BEVY_SPARSE, SHIPYARD, SPARSEY, GECS, VECS];
    let line = |outcome: &Outcome| {
        let share = outcome.share_of_fastest_peer()?;
        let timings = COLUMNS.map(|library| fastest(&outcome.timings, &[library]));
        // A row with one rival is already told in full by the table of targets.
        if timings.iter().flatten().count() < 3 {
            return None;
        }
        let best = fastest(&outcome.timings, &COLUMNS[..COLUMNS.len() - 1])?.library;
        let cell = |timing: Option<&Timing>| match timing {
            Some(timing) if timing.library == best => {
                format!("**{}**", digits(timing.seconds * 1e9))
            }
            Some(timing) => digits(timing.seconds * 1e9),
            None => String::new(),
        };
        let start = [outcome.title.into(), grouped(outcome.size)];
        Some(start.into_iter().chain(timings.map(cell)).chain([digits(share)]).collect())
    };
    let libraries = COLUMNS.map(|library| format!("{library}:"));
    let libraries = libraries.iter().map(String::as_str);
    let heads: Vec<_> =
        ["Work", "Objects:"].into_iter().chain(libraries).chain(["Ratio:"]).collect();
    page::write("times", &page::table(&heads, outcomes.iter().filter_map(line)))?;
    Ok(std::fs::write(root().join("docs/performance.svg"), chart::draw(&verdicts(outcomes)))?)
}
