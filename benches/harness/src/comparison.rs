//! Runs rows, prints them as they finish, and tabulates them.

use workloads::library::PARTWISE;
use workloads::{Entry, Work};

use crate::race::{Timing, fastest, fastest_in, race};
use crate::rows::{PEERS, Row};
use crate::verdict::{Unit, Verdict, digits, grouped, ratios_table};
use crate::{Options, Result, page};

/// One row at one size. The times are per operation.
pub struct Outcome {
    set: &'static str,
    title: &'static str,
    timings: Vec<Timing>,
    verdicts: Vec<Verdict>,
}

impl Outcome {
    fn new(row: &Row, size: usize, mut timings: Vec<Timing>) -> Self {
        timings.iter_mut().for_each(|timing| timing.seconds /= (row.operations)(size) as f64);
        let targets = row.targets.iter().filter(|target| target.size == size);
        let verdicts = targets.filter_map(|target| {
            let ours = fastest_in(&timings, &[PARTWISE], target.form)?;
            let theirs = fastest_in(&timings, target.rival.libraries, target.rival.form)?;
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
        Self { set: row.set, title: row.title, verdicts: verdicts.collect(), timings }
    }

    /// Those with a target, and the first for each form.
    fn chief_verdicts(&self) -> impl Iterator<Item = &Verdict> {
        let is_first =
            |at: usize| self.verdicts[..at].iter().all(|it| it.work != self.verdicts[at].work);
        let verdicts = self.verdicts.iter().enumerate();
        verdicts.filter(move |&(at, it)| it.at_most.is_some() || is_first(at)).map(|(_, it)| it)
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

/// Writes the page's tables. `bytes` join the one on data.
pub fn write(outcomes: &[Outcome], bytes: &[Verdict]) -> Result<()> {
    let of = |sets: &'static [&str]| outcomes.iter().filter(|outcome| sets.contains(&outcome.set));
    page::write("games", &every_peer(of(&["game"])))?;
    page::write("sizes", &other_sizes(&Vec::from_iter(of(&["core", "changes"]))))?;
    for (section, sets, more) in [
        ("operations", &["core", "changes"][..], &[][..]),
        ("lookups", &["lookups"], &[]),
        ("systems", &["behaviours", "systems"], &[]),
        ("tracking", &["tracking"], &[]),
        ("data", &["data", "pieces"], bytes),
    ] {
        let verdicts = of(sets).flat_map(Outcome::chief_verdicts).chain(more).cloned();
        page::write(section, &ratios_table(&Vec::from_iter(verdicts)))?;
    }
    Ok(())
}

/// A table with each library's nanoseconds.
fn every_peer<'a>(outcomes: impl Iterator<Item = &'a Outcome>) -> String {
    let libraries = || [PARTWISE].iter().chain(PEERS.libraries);
    let line = |outcome: &Outcome| {
        let verdict = outcome.verdicts.first()?;
        let times = libraries().map(|&library| {
            let timing = fastest(&outcome.timings, &[library]);
            timing.map_or(String::new(), |timing| digits(timing.seconds * 1e9))
        });
        Some(
            [verdict.work.clone()].into_iter().chain(times).chain([verdict.show_ratio()]).collect(),
        )
    };
    let names = Vec::from_iter(libraries().map(|library| format!("{library}:")));
    let heads = ["Work"].into_iter().chain(names.iter().map(String::as_str));
    page::table(&Vec::from_iter(heads.chain(["Ratio:"])), outcomes.filter_map(line))
}

/// A table of the ratios to the fastest peer, at the least and the most objects.
fn other_sizes(outcomes: &[&Outcome]) -> String {
    let line = |row: &[&Outcome]| {
        let [few, _, many] = row else { return None };
        let [few, many] = [few.share_of_fastest_peer()?, many.share_of_fastest_peer()?].map(digits);
        Some(vec![row[0].title.into(), few, many])
    };
    let rows = outcomes.chunk_by(|a, b| a.title == b.title);
    page::table(&["Work", "1,000 objects:", "1,000,000:"], rows.filter_map(line))
}
