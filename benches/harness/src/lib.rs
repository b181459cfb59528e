//! Times the comparison, judges it against its targets and writes the tables. It knows no library.

pub mod build_times;
pub mod comparison;
mod options;
pub mod page;
pub mod race;
pub mod rows;
pub mod verdict;

use std::path::Path;
use std::process::{Command, ExitCode};

pub use options::Options;

/// A result whose error is only ever shown.
pub type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

/// The root of the repository.
pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).expect("the crate is two levels down")
}

/// The Cargo that started this program, to be run at the root.
pub fn cargo() -> Command {
    let mut command = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
    command.current_dir(root());
    command
}

/// A `main`: parses the arguments, runs `program` and reports its error.
pub fn main(program: fn(&Options) -> Result<()>) -> ExitCode {
    match Options::parse(std::env::args_os().skip(1).collect())
        .and_then(|options| program(&options))
    {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}
