//! The files of one source: a game's own data, or a mod.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::sync::Arc;
use alloc::vec::Vec;
use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use encoding_rs::{Encoding, UTF_8};
use foldhash::HashSet;
use walkdir::{DirEntry, WalkDir};

use super::errors::DataError;
use super::syntax::{Format, MAX_FILE, too_large};

#[derive(Default, PartialEq)]
pub(super) struct Source {
    /// Where the files were found, unless they were given as texts.
    pub(super) root: Option<PathBuf>,
    /// Their names and texts.
    pub(super) files: Vec<(String, String)>,
    /// Those that couldn't be read.
    pub(super) errors: Vec<DataError>,
    /// The other files whose names are nearly those of template files.
    pub(super) passed_over: Vec<String>,
}

impl Source {
    pub(super) fn of(files: impl IntoIterator<Item = (impl AsRef<str>, impl AsRef<str>)>) -> Self {
        let files = files.into_iter().map(|it| (it.0.as_ref().into(), it.1.as_ref().into()));
        Self { files: files.collect(), ..Self::default() }
    }

    pub(super) fn bytes(&self) -> usize {
        self.files.iter().map(|(_, text)| text.len()).sum()
    }

    pub(super) fn read(root: &Path) -> Self {
        let mut source = Self { root: Some(root.into()), ..Self::default() };
        // Links may lead to one file or folder twice.
        let mut seen = HashSet::default();
        let is_new = |entry: &DirEntry| {
            let is_read = entry.file_type().is_dir() || has_format(entry.path());
            (entry.depth() == 0 || !is_hidden(entry.path()))
                && (!is_read
                    || fs::canonicalize(entry.path()).ok().is_none_or(|it| seen.insert(it)))
        };
        let walk = WalkDir::new(root).follow_links(true).sort_by_file_name();
        for entry in walk.into_iter().filter_entry(is_new) {
            let (path, outcome) = match &entry {
                Ok(entry) if entry.file_type().is_dir() => continue,
                Ok(entry) if entry.depth() > 0 && !has_format(entry.path()) => {
                    let is_near = Format::is_near(&entry.file_name().to_string_lossy());
                    source.passed_over.extend(is_near.then(|| entry.path().display().to_string()));
                    continue;
                }
                Ok(entry) => (entry.path(), read(entry.path())),
                Err(error) => {
                    // A link in a circle, or a broken one that isn't named like a file of ours, is harmless.
                    let path = error.path().unwrap_or(root);
                    let matters =
                        path == root || !is_hidden(path) && (has_format(path) || path.is_dir());
                    match error.io_error().filter(|_| matters && error.loop_ancestor().is_none()) {
                        Some(error) => (path, Err(unreadable(error))),
                        None => continue,
                    }
                }
            };
            let name = path.display().to_string();
            match outcome {
                Ok(text) => source.files.push((name, text)),
                Err((line, text)) => {
                    source.errors.push(DataError::new("", "", &text).in_file(&name, line))
                }
            }
        }
        source
    }
}

/// The end of a message about a template that isn't there, which may be in such a file.
pub(super) fn passed_over(sources: &[Arc<Source>]) -> String {
    const SHOWN: usize = 3;
    let mut all = sources.iter().flat_map(|source| &source.passed_over).map(String::as_str);
    let names = Vec::from_iter(all.by_ref().take(SHOWN)).join("`, `");
    let more = if all.next().is_some() { " and more" } else { "" };
    match &*names {
        "" => names,
        _ => format!(
            " (not read, for lack of a .yaml, .yml, .toml or .json at the end: `{names}`{more})"
        ),
    }
}

fn has_format(path: &Path) -> bool {
    Format::of(&path.to_string_lossy()).is_ok()
}

/// Editors' lock files count too.
fn is_hidden(path: &Path) -> bool {
    matches!(path.file_name().unwrap_or_default().as_encoded_bytes(), [b'.', ..] | [b'~', b'$', ..])
}

fn unreadable(error: &io::Error) -> (u32, String) {
    (0, format!("can't be read: {error}"))
}

/// Fails with a line and a message.
fn read(path: &Path) -> Result<String, (u32, String)> {
    let metadata = fs::metadata(path).map_err(|it| unreadable(&it))?;
    Format::of(&path.to_string_lossy()).map_err(|text| (0, text))?;
    if !metadata.is_file() {
        // Opening a pipe would wait for ever.
        return Err((0, "can't be read: it is not an ordinary file".into()));
    }
    if metadata.len() > MAX_FILE as u64 {
        return Err((0, too_large()));
    }
    let mut bytes = Vec::with_capacity(metadata.len() as usize);
    let read =
        fs::File::open(path).and_then(|it| it.take(MAX_FILE as u64 + 1).read_to_end(&mut bytes));
    read.map_err(|it| unreadable(&it))?;
    // A byte order mark makes this read UTF-16.
    match UTF_8.decode(&bytes) {
        (text, ..) if text.contains('\0') => Err((
            0,
            "the file has zero bytes, as UTF-16 without a byte order mark does; save it as UTF-8"
                .into(),
        )),
        (text, _, false) => Ok(text.into_owned()),
        (_, encoding, true) if encoding == UTF_8 => {
            let lines = bytes[..Encoding::utf8_valid_up_to(&bytes)].split(|&byte| byte == b'\n');
            Err((
                lines.count() as u32,
                "this line is not UTF-8 text; save the file as UTF-8".into(),
            ))
        }
        _ => Err((0, "the file is damaged UTF-16 text; save it as UTF-8".into())),
    }
}
