//! The command line.

use std::ffi::OsString;
use std::time::Duration;

use workloads::Form;

use crate::Result;

const HELP: &str = "\
Usage: cargo run --release -p partwise-benches -- [COMMAND] [ROW]... [OPTION]...

With no command, compares partwise with its peers. A ROW is a name that `list` prints, the start
of one followed by `-`, or the name of a set.

Commands:
  list            the rows and their sets
  busy            the core rows in a program that also uses the tree, behaviours and cues
  unoptimized     the core rows in a debug build, beside hecs
  slowest-create  the slowest single create while filling 1,000,000 objects
  footprint       MEMORY, resident memory, and destroying among 1,000 types
  build-times     generated crates beside bevy_ecs; rows: field, rebuild, scale, modules, unused, cold

Options:
  --size N        only this number of objects, or for build-times of types
  --library A,B   only the libraries whose names start so; `partwise` alone, for a profiler
  --form F        only this form of a library that has it, such as `for` or `for_each`
  --seconds S     the time to spend on a row (3 unless given; a quarter at sizes with no target)
  --passes N      exactly N timed passes instead, for a profiler; for build-times, the repeats
  --check         exit with an error if a target is missed
  --write         write the tables into docs/performance.md; takes no filter
";

/// What was asked for.
#[derive(Clone, Debug)]
pub struct Options {
    /// The command, if any, and the rows.
    pub words: Vec<String>,
    /// The one size to run.
    pub size: Option<usize>,
    /// The starts of the names of the libraries to run; empty for all.
    pub libraries: Vec<String>,
    /// The one form to run of each library that has it.
    pub form: Option<String>,
    /// The time to spend on each row and size.
    pub budget: Duration,
    /// A fixed number of passes.
    pub passes: Option<std::num::NonZeroUsize>,
    /// Whether a missed target is an error.
    pub check: bool,
    /// Whether to write the page.
    pub write: bool,
}

impl Options {
    /// Parses the arguments after the program's name.
    pub fn parse(arguments: Vec<OsString>) -> Result<Self> {
        let mut arguments = pico_args::Arguments::from_vec(arguments);
        if arguments.contains(["-h", "--help"]) {
            print!("{HELP}");
            std::process::exit(0);
        }
        let libraries: Option<String> = arguments.opt_value_from_str("--library")?;
        let mut options = Self {
            words: Vec::new(),
            size: arguments.opt_value_from_fn("--size", |n| n.replace([',', '_'], "").parse())?,
            libraries: libraries.iter().flat_map(|list| list.split(',')).map(Into::into).collect(),
            form: arguments.opt_value_from_str("--form")?,
            budget: Duration::try_from_secs_f64(
                arguments.opt_value_from_str("--seconds")?.unwrap_or(3.0),
            )?,
            passes: arguments.opt_value_from_str("--passes")?,
            check: arguments.contains("--check"),
            write: arguments.contains("--write"),
        };
        options.words =
            arguments.finish().iter().map(|word| word.to_string_lossy().into()).collect();
        if let Some(unknown) = options.words.iter().find(|word| word.starts_with('-')) {
            return Err(format!("unknown option `{unknown}`; try --help").into());
        }
        Ok(options)
    }

    /// Whether the library passes the filter.
    pub fn wants(&self, library: &str) -> bool {
        let starts = |start: &String| library.to_lowercase().starts_with(&start.to_lowercase());
        self.libraries.is_empty() || self.libraries.iter().any(starts)
    }

    /// Those of an entry's forms that pass the filter.
    pub fn forms(&self, forms: &'static [Form]) -> &'static [Form] {
        let named = forms.iter().find(|form| self.form == Some(form.to_string()));
        named.map_or(forms, std::slice::from_ref)
    }

    /// Refuses to replace a whole table with a part of it.
    pub fn check_whole(&self) -> Result<()> {
        let filtered = !self.words.is_empty() || self.size.is_some() || !self.libraries.is_empty();
        if self.write && (filtered || self.form.is_some()) {
            return Err(
                "--write replaces whole tables, so it takes no row, size, library or form".into()
            );
        }
        Ok(())
    }
}
