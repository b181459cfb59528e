//! Why a file wasn't written or read.

use alloc::format;
use alloc::string::{String, ToString};
use core::fmt;
use std::io;
use std::path::Path;

use super::MAX_SIZE;

/// Why a file wasn't written or read. Its text names the cause, and the path if there is one.
#[derive(Debug)]
pub struct Error {
    kind: ErrorKind,
    text: String,
    io: Option<io::Error>,
}

/// The kinds of [`Error`] that a game may want to tell apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// There is no file to read, as before the first save.
    NotFound,
    /// The system refused; [`Error::io`] says why.
    Io,
    /// It doesn't start as partwise's files do.
    Foreign,
    /// A later partwise wrote it, in a format that this one doesn't know.
    Newer,
    /// It is cut off, goes on after its end, or has changed since it was written.
    Damaged,
    /// The value takes over 1 GiB, or more memory than the system gives.
    TooLarge,
    /// The value can't be written. Or the file is sound, but the type that reads it refuses it, as
    /// a manager does a save with an unknown component or of a newer `version`.
    Value,
}

impl Error {
    /// What kind of thing went wrong.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The system's own error, for the kinds `NotFound` and `Io`.
    pub fn io(&self) -> Option<&io::Error> {
        self.io.as_ref()
    }

    pub(super) fn new(kind: ErrorKind, text: impl fmt::Display) -> Self {
        Self { kind, text: text.to_string(), io: None }
    }

    pub(super) fn damaged(cause: impl fmt::Display) -> Self {
        Self::new(ErrorKind::Damaged, format_args!("the file is damaged: {cause}"))
    }

    pub(super) fn past_the_limit() -> Self {
        let text = format!("the value takes more than the limit of {} GiB", MAX_SIZE >> 30);
        Self::new(ErrorKind::TooLarge, text)
    }

    pub(super) fn out_of_memory(bytes: usize) -> Self {
        let text = format!("the file needs {bytes} bytes of memory, which the system refuses");
        Self::new(ErrorKind::TooLarge, text)
    }

    /// The error of opening a file to read it.
    pub(super) fn unopened(error: io::Error) -> Self {
        let is_absent = error.kind() == io::ErrorKind::NotFound;
        Self { kind: if is_absent { ErrorKind::NotFound } else { ErrorKind::Io }, ..error.into() }
    }

    pub(super) fn at(self, verb: &str, path: &Path) -> Self {
        Self { text: format!("can't {verb} {}: {}", path.display(), self.text), ..self }
    }
}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        Self { kind: ErrorKind::Io, text: error.to_string(), io: Some(error) }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

impl core::error::Error for Error {}
