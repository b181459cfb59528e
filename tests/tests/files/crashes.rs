//! A writer that is killed, or whose disk fills.
//!
//! A seccomp filter makes one system call fail, or end the process, for the thread that writes. A
//! limit on the size of files stops it half-way through its bytes. Whatever kills is done in a child
//! process, which is this program again, running only the test that started it.

use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::{Command, ExitStatus, Stdio};
use std::{env, io, thread};

use partwise::file::{read, to_bytes, write};
use seccompiler::{BpfProgram, SeccompAction, SeccompFilter};
use tempfile::{TempDir, tempdir};

use crate::game::{Objects, crowd};
use crate::paths::names_in;

const SLOT: &str = "slot.save";
/// How many objects the old save and the new one have.
const OLD: u32 = 3;
const NEW: u32 = 300;
/// Set in a child, to what it is to do.
const TASK: &str = "PARTWISE_TEST_TASK";

const RENAME: &[i64] = &[
    #[cfg(target_arch = "x86_64")]
    libc::SYS_rename,
    libc::SYS_renameat,
    libc::SYS_renameat2,
];
const CREATE: &[i64] = &[
    #[cfg(target_arch = "x86_64")]
    libc::SYS_open,
    libc::SYS_openat,
];

/// The steps of a write, and the save that is there when each begins.
const STEPS: [(&[i64], u32); 6] = [
    (CREATE, OLD),
    (&[libc::SYS_fchmod], OLD),
    (&[libc::SYS_write], OLD),
    (&[libc::SYS_fsync], OLD),
    (RENAME, OLD),
    (&[libc::SYS_close], NEW),
];

/// From now on, this thread's use of these calls has that effect.
fn intercept(calls: &[i64], effect: SeccompAction) {
    let rules = calls.iter().map(|&call| (call, Vec::new())).collect();
    let architecture = env::consts::ARCH.try_into().unwrap();
    let filter = SeccompFilter::new(rules, SeccompAction::Allow, effect, architecture).unwrap();
    seccompiler::apply_filter(&BpfProgram::try_from(filter).unwrap()).unwrap();
}

fn with_old_save() -> TempDir {
    let folder = tempdir().unwrap();
    write(folder.path().join(SLOT), &crowd(OLD)).unwrap();
    folder
}

fn saved_in(folder: &Path) -> u32 {
    read::<Objects>(folder.join(SLOT)).unwrap().len() as u32
}

/// Runs the current test in a child, in a folder, after some commands of the shell.
fn run_child(folder: &Path, commands: &str, task: usize) -> ExitStatus {
    Command::new("sh")
        .args(["-c", &format!("ulimit -c 0; {commands} exec \"$0\" --exact \"$1\"")])
        .arg(env::current_exe().unwrap())
        .arg(thread::current().name().unwrap())
        .env(TASK, task.to_string())
        .current_dir(folder)
        .stdout(Stdio::null())
        .status()
        .unwrap()
}

fn task() -> Option<usize> {
    env::var(TASK).ok().map(|task| task.parse().unwrap())
}

/// Each limit, in the shell's blocks, that the new save doesn't fit in.
fn limits() -> std::ops::Range<usize> {
    let blocks = to_bytes(&crowd(NEW)).unwrap().len() / 1_024;
    assert!(blocks > 2);
    0..blocks
}

#[test]
fn a_writer_that_is_killed_at_any_step_leaves_a_whole_save() {
    if let Some(step) = task() {
        let objects = crowd(NEW);
        intercept(STEPS[step].0, SeccompAction::KillProcess);
        let outcome = write(SLOT, &objects);
        std::process::exit(outcome.is_err().into());
    }
    for (step, (_, expected)) in STEPS.into_iter().enumerate() {
        let folder = with_old_save();
        assert_eq!(run_child(folder.path(), "", step).signal(), Some(libc::SIGSYS), "step {step}");
        assert_eq!(saved_in(folder.path()), expected, "step {step}");

        write(folder.path().join(SLOT), &crowd(7)).unwrap();
        assert_eq!(saved_in(folder.path()), 7);
    }
}

#[test]
fn a_writer_that_is_killed_among_its_bytes_leaves_the_old_save() {
    if task().is_some() {
        return write(SLOT, &crowd(NEW)).unwrap();
    }
    let folder = with_old_save();
    for blocks in limits() {
        let status = run_child(folder.path(), &format!("ulimit -f {blocks};"), 0);
        assert_eq!((status.signal(), saved_in(folder.path())), (Some(libc::SIGXFSZ), OLD));
    }
    assert!(run_child(folder.path(), "", 0).success());
    assert_eq!(saved_in(folder.path()), NEW);
}

#[test]
fn room_that_runs_out_among_the_bytes_leaves_the_old_save_and_no_draft() {
    /// An exit code that no other ending has.
    const REFUSED: i32 = 23;
    if task().is_some() {
        let error = write(SLOT, &crowd(NEW)).unwrap_err();
        assert_eq!(error.io().unwrap().kind(), io::ErrorKind::FileTooLarge);
        std::process::exit(REFUSED);
    }
    let folder = with_old_save();
    for blocks in limits() {
        let status = run_child(folder.path(), &format!("trap '' XFSZ; ulimit -f {blocks};"), 0);
        assert_eq!((status.code(), saved_in(folder.path())), (Some(REFUSED), OLD));
        assert_eq!(names_in(folder.path()), [SLOT]);
    }
}

#[test]
fn a_disk_that_is_full_at_any_step_leaves_the_old_save_and_no_draft() {
    let folder = with_old_save();
    for calls in [CREATE, &[libc::SYS_write], &[libc::SYS_fsync], RENAME] {
        let path = folder.path().join(SLOT);
        let writer = thread::spawn(move || {
            let objects = crowd(NEW);
            intercept(calls, SeccompAction::Errno(libc::ENOSPC as u32));
            write(path, &objects)
        });
        let error = writer.join().unwrap().unwrap_err();
        assert_eq!(error.io().unwrap().kind(), io::ErrorKind::StorageFull, "{error}");
        assert_eq!(saved_in(folder.path()), OLD);
        assert_eq!(names_in(folder.path()), [SLOT]);
    }
}
