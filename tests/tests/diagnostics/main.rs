//! Mistakes that must not compile, and what the compiler says about each.
//!
//! A case marks each error that it expects with `// error: key words | more` on the line before.
//! Every compiler must give those errors. The compiler that made the `.stderr` snapshots must give
//! no others, and match the snapshots to the letter; `TRYBUILD=overwrite` renews them.

mod expected;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

const SNAPSHOT_COMPILER: &str = "rustc 1.95.";
/// Set to a folder, this has a suite run its cases there and do nothing else.
const RECORD_IN: &str = "PARTWISE_RECORD_IN";

#[test]
fn cargo_check_finds_each_mistake() {
    suite("check", "cargo_check_finds_each_mistake");
}

#[test]
fn cargo_build_finds_each_mistake_in_generic_code() {
    suite("build", "cargo_build_finds_each_mistake_in_generic_code");
}

#[cfg(feature = "serde")]
#[test]
fn cargo_check_finds_what_can_not_be_saved() {
    suite("saves", "cargo_check_finds_what_can_not_be_saved");
}

#[cfg(feature = "serde")]
#[test]
fn cargo_build_finds_what_can_not_go_into_a_delta() {
    suite("deltas", "cargo_build_finds_what_can_not_go_into_a_delta");
}

#[cfg(feature = "rayon")]
#[test]
fn cargo_check_finds_what_can_not_run_in_parallel() {
    suite("parallel", "cargo_check_finds_what_can_not_run_in_parallel");
}

fn suite(name: &str, test: &str) {
    if let Some(folder) = env::var_os(RECORD_IN) {
        return compile(name, Path::new(&folder));
    }
    let mut folder = Path::new("tests/diagnostics").join(name);
    let exact = is_snapshot_compiler();
    if exact {
        compile(name, &folder);
    } else {
        folder = record(name, test, &folder);
    }
    let differences: Vec<_> = cases(&folder)
        .iter()
        .flat_map(|case| {
            let file = case.file_name().unwrap().to_str().unwrap();
            let output = fs::read_to_string(case.with_extension("stderr")).unwrap();
            expected::differences(file, &fs::read_to_string(case).unwrap(), &output, exact)
        })
        .collect();
    assert!(differences.is_empty(), "{}", differences.join("\n"));
}

fn compile(name: &str, folder: &Path) {
    let suite = trybuild::TestCases::new();
    // With a case that passes, trybuild builds the others rather than checks them.
    if ["build", "deltas"].contains(&name) {
        suite.pass("tests/diagnostics/passes.rs");
    }
    cases(folder).iter().for_each(|case| suite.compile_fail(case));
}

/// Copies the cases to a scratch folder, and has this compiler's output written beside them.
fn record(name: &str, test: &str, folder: &Path) -> PathBuf {
    let scratch = Path::new(env!("CARGO_TARGET_TMPDIR")).join("diagnostics").join(name);
    if scratch.exists() {
        fs::remove_dir_all(&scratch).unwrap();
    }
    fs::create_dir_all(&scratch).unwrap();
    for case in cases(folder) {
        fs::copy(&case, scratch.join(case.file_name().unwrap())).unwrap();
    }
    // trybuild takes its mode only from the environment, so it gets a process of its own.
    let mut child = Command::new(env::current_exe().unwrap());
    child.args(["--exact", test]).env(RECORD_IN, &scratch).env("TRYBUILD", "overwrite");
    let output = child.output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    scratch
}

fn cases(folder: &Path) -> Vec<PathBuf> {
    let files = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let mut cases: Vec<_> = files.filter(|file| file.extension() == Some("rs".as_ref())).collect();
    assert!(!cases.is_empty(), "{} has no cases", folder.display());
    cases.sort();
    cases
}

/// With the standard library's source installed, the same compiler quotes it in its notes.
fn is_snapshot_compiler() -> bool {
    let rustc = |arguments: &[&str]| {
        let program = env::var_os("RUSTC").unwrap_or_else(|| "rustc".into());
        String::from_utf8(Command::new(program).args(arguments).output().unwrap().stdout).unwrap()
    };
    let sysroot = PathBuf::from(rustc(&["--print", "sysroot"]).trim());
    rustc(&["--version"]).starts_with(SNAPSHOT_COMPILER)
        && !sysroot.join("lib/rustlib/src/rust").exists()
}
