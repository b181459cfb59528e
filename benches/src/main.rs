//! Compares partwise with its peers. `--help` lists the commands.

use std::process::ExitCode;

use harness::rows::{self, Rival, Row, Target};
use harness::verdict::{Verdict, grouped};
use harness::{Options, Result, build_times, comparison, page};
use partwise_benches::{busy_entries, entries, slowest};
use workloads::{Entry, Form, Work, library};

fn main() -> ExitCode {
    harness::main(|options| {
        let rest =
            Options { words: options.words.iter().skip(1).cloned().collect(), ..options.clone() };
        match options.words.first().map(String::as_str) {
            Some("list") => list(&rest),
            Some("busy") => busy(&rest),
            Some("unoptimized") => unoptimized(&rest),
            Some("slowest-create") => optimized().and_then(|()| slowest::run(&rest)),
            Some("footprint") => {
                delegate(&["--release", "-p", "partwise-bench-footprint"], "footprint")
            }
            Some("build-times") => build_times::run(&rest),
            _ => compare(options),
        }
    })
}

fn optimized() -> Result<()> {
    if cfg!(debug_assertions) { Err("timings need `cargo run --release`".into()) } else { Ok(()) }
}

fn list(options: &Options) -> Result<()> {
    for row in rows::select(rows::all(), &options.words)? {
        let sizes: Vec<_> = row.sizes.iter().map(|&size| grouped(size)).collect();
        println!("{:<11}{:<21}{} ({})", row.set, row.name, row.title, sizes.join("; "));
    }
    Ok(())
}

fn compare(options: &Options) -> Result<()> {
    optimized()?;
    if options.write && !cfg!(all(feature = "data", feature = "every-peer")) {
        return Err("--write needs every row and peer: build with the default features".into());
    }
    let outcomes = comparison::run(rows::all(), entries, options)?;
    let bytes = file_bytes(options)?;
    bytes.iter().for_each(|verdict| println!("{verdict}"));
    if options.write {
        comparison::write(&outcomes, &bytes)?;
    }
    page::judge(&[comparison::verdicts(&outcomes), bytes].concat(), options)
}

/// The sizes of files, if their row is selected.
#[cfg(feature = "data")]
fn file_bytes(options: &Options) -> Result<Vec<Verdict>> {
    let rows = rows::select(rows::all(), &options.words)?;
    let verdict = |&size| {
        let [ours, theirs] = partwise_benches::files::sizes(size).map(|bytes| bytes as f64);
        let (work, unit) =
            (format!("The bytes of a file ({})", grouped(size)), harness::verdict::Unit::Bytes);
        Verdict { work, rival: "postcard".into(), unit, ours, theirs, at_most: Some(1.2) }
    };
    Ok(rows
        .iter()
        .filter(|row| row.name == "file-write")
        .flat_map(|row| row.sizes)
        .map(verdict)
        .collect())
}

#[cfg(not(feature = "data"))]
fn file_bytes(_: &Options) -> Result<Vec<Verdict>> {
    Ok(Vec::new())
}

/// Runs the core rows at the usual size, all against one rival.
fn core_beside(
    rival: Rival,
    at_most: f64,
    entries: impl Fn(Work, usize) -> Vec<Entry>,
    options: &Options,
) -> Result<Vec<Verdict>> {
    let target = Target { size: rows::USUAL, rival, at_most: Some(at_most), form: None };
    let retarget = |row| Row { sizes: &[rows::USUAL], targets: vec![target], ..row };
    let outcomes =
        comparison::run(rows::core().into_iter().map(retarget).collect(), entries, options)?;
    Ok(comparison::verdicts(&outcomes))
}

/// The core rows in a manager where 64 other objects form a tree, have behaviours and listen to a cue.
fn busy(options: &Options) -> Result<()> {
    optimized()?;
    let plain = rows::baseline("a plain manager");
    page::judge(&core_beside(plain, rows::UNCHANGED, busy_entries, options)?, options)
}

fn unoptimized(options: &Options) -> Result<()> {
    if !cfg!(debug_assertions) {
        return delegate(&["-p", "partwise-benches", "--no-default-features"], "");
    }
    // partwise is timed through its queries, so hecs is too: a loop over bare slices would time
    // neither library.
    let entries = |work, size| {
        let mut entries = entries(work, size);
        entries.retain(|entry| [library::PARTWISE, library::HECS].contains(&entry.library));
        for entry in &mut entries {
            entry.forms = entry.forms.strip_suffix(&[Form::Slices]).unwrap_or(entry.forms);
        }
        entries
    };
    page::conclude("unoptimized", &core_beside(rows::ONLY_HECS, 2.75, entries, options)?, options)
}

/// Hands this program's arguments, but for `dropped`, to one that Cargo builds with `flags`.
fn delegate(flags: &[&str], dropped: &str) -> Result<()> {
    let arguments = std::env::args_os().skip(1).filter(|argument| argument != dropped);
    let status = harness::cargo().arg("run").args(flags).arg("--").args(arguments).status()?;
    if status.success() {
        Ok(())
    } else {
        Err(format!("`cargo run {}` failed", flags.join(" ")).into())
    }
}
