//! Times the entries of one row in turns, and checks that they agree.

use std::hint::black_box;
use std::time::{Duration, Instant};

use workloads::{Case, Entry, Form};

use crate::{Options, Result};

/// Shorter passes are repeated within a sample, so that reading the clock doesn't count.
const SHORTEST_SAMPLE: Duration = Duration::from_micros(20);

/// The turns that each entry gets, spread over the row's time so that all meet the same noise.
const TURNS: usize = 12;

/// What one form of one entry took.
#[derive(Clone, Debug)]
pub struct Timing {
    /// The name it is filed under.
    pub library: &'static str,
    /// The way that the library was called.
    pub form: Form,
    /// The variant and the form in words.
    pub how: String,
    /// The lower quartile of the passes.
    pub seconds: f64,
}

struct Runner<'a> {
    entry: &'a Entry,
    form: Form,
    case: Box<dyn Case>,
    samples: Vec<Duration>,
}

impl Runner<'_> {
    fn sample(&mut self, repeats: usize) -> Duration {
        self.case.prepare();
        let start = Instant::now();
        for _ in 0..repeats {
            black_box(&mut self.case).run(self.form);
        }
        start.elapsed()
    }
}

/// How often everything is run. It is the same for all, so that their results can be compared.
struct Plan {
    turns: usize,
    samples_a_turn: usize,
    repeats: usize,
}

impl Plan {
    fn warm_up(runners: &mut [Runner], options: &Options) -> Self {
        let mut pass = || runners.iter_mut().map(|runner| runner.sample(1)).collect::<Vec<_>>();
        pass();
        if let Some(passes) = options.passes {
            return Self { turns: passes.get(), samples_a_turn: 1, repeats: 1 };
        }
        let start = Instant::now();
        let shortest = pass().into_iter().min().unwrap_or_default().max(Duration::from_nanos(20));
        let round = start.elapsed();
        let repeatable = runners.iter().all(|runner| !runner.case.needs_preparing());
        let rounds = (options.budget.div_duration_f64(round) as usize).max(TURNS);
        let wanted = if repeatable { SHORTEST_SAMPLE.div_duration_f64(shortest) } else { 1.0 };
        let repeats = (wanted as usize).clamp(1, (rounds / TURNS / 4).max(1));
        let samples = (rounds / repeats).min(10_000);
        // A turn's first samples find the caches cold, so a slow row gets fewer, longer turns.
        let turns = (samples / 20).clamp(3, TURNS);
        Self { turns, samples_a_turn: samples / turns, repeats }
    }
}

/// Sets up every form of every entry in a world of its own and times them all.
///
/// Fails if they didn't all compute the same result.
pub fn race(entries: &[Entry], options: &Options) -> Result<Vec<Timing>> {
    let mut runners: Vec<_> = entries
        .iter()
        .flat_map(|entry| options.forms(entry.forms).iter().map(move |&form| (entry, form)))
        .map(|(entry, form)| Runner { entry, form, case: entry.build(), samples: Vec::new() })
        .collect();
    let plan = Plan::warm_up(&mut runners, options);
    for turn in 0..plan.turns {
        for index in workloads::shuffled(runners.len(), turn as u64) {
            let runner = &mut runners[index];
            for _ in 0..plan.samples_a_turn {
                let sample = runner.sample(plan.repeats);
                runner.samples.push(sample);
            }
        }
    }
    let checksums: Vec<_> = runners
        .iter_mut()
        .map(|runner| {
            let name = format!("{} {}", runner.entry.library, runner.entry.describe(runner.form));
            (name, runner.case.checksum())
        })
        .collect();
    agree(&checksums)?;
    let timing = |mut runner: Runner| {
        runner.samples.sort_unstable();
        let seconds = runner.samples[runner.samples.len() / 4].as_secs_f64() / plan.repeats as f64;
        let Runner { entry, form, .. } = runner;
        Timing { library: entry.library, form, how: entry.describe(form), seconds }
    };
    Ok(runners.into_iter().map(timing).collect())
}

/// Fails, listing them all, unless the named checksums are equal.
pub fn agree(checksums: &[(String, u64)]) -> Result<()> {
    if checksums.windows(2).all(|pair| pair[0].1 == pair[1].1) {
        return Ok(());
    }
    let lines: Vec<_> =
        checksums.iter().map(|(name, sum)| format!("  {sum:016x} {name}")).collect();
    Err(format!("the results differ:\n{}", lines.join("\n")).into())
}

/// The fastest timing among the named libraries.
pub fn fastest<'a>(timings: &'a [Timing], libraries: &[&str]) -> Option<&'a Timing> {
    fastest_in(timings, libraries, None)
}

/// The same, in only one form if that is given.
pub fn fastest_in<'a>(
    timings: &'a [Timing],
    libraries: &[&str],
    form: Option<Form>,
) -> Option<&'a Timing> {
    let named = timings.iter().filter(|timing| libraries.contains(&timing.library));
    let named = named.filter(|timing| form.is_none_or(|form| form == timing.form));
    named.min_by(|a, b| a.seconds.total_cmp(&b.seconds))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn counter(library: &'static str, run: fn(&mut u64, Form)) -> Entry {
        Entry::new(library, || 0, run, |count| *count).forms(&[Form::For, Form::Slices])
    }

    #[test]
    fn a_row_fails_when_one_form_of_one_library_computes_something_else() {
        let options = Options::parse(vec!["--passes=3".into()]).unwrap();
        let right = || counter("right", |count, _| *count += 1);
        assert_eq!(race(&[right(), right()], &options).unwrap().len(), 4);

        let lazy = counter("lazy", |count, form| *count += u64::from(form == Form::For));
        let error = race(&[right(), lazy], &options).unwrap_err().to_string();
        assert!(error.contains("0000000000000000 lazy slices"), "{error}");
    }
}
