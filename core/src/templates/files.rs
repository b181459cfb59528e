//! Finding template files and turning their bytes into text.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::{fs, vec};

use foldhash::HashSet;

use super::errors::DataError;
use super::syntax::{Format, MAX_FILE, too_large};

/// The name and text of each template file at `root`. What can't be read goes to `errors`.
pub(super) fn read_all(root: &Path, errors: &mut Vec<DataError>) -> Vec<(String, String)> {
    let mut files = Vec::new();
    // Links may lead to one file or folder twice, or in a circle.
    let mut seen = HashSet::default();
    let mut pending = vec![root.to_path_buf()];
    while let Some(path) = pending.pop() {
        let name = path.to_string_lossy();
        let is_folder = path.is_dir();
        if !is_folder && path != root && Format::of(&name).is_err() {
            continue;
        }
        if fs::canonicalize(&path).is_ok_and(|real| !seen.insert(real)) {
            continue;
        }
        let outcome = if is_folder {
            list(&path).map(|paths| pending.extend(paths)).map_err(unreadable)
        } else {
            read(&path, &name).map(|text| files.push((name.to_string(), text)))
        };
        if let Err((line, text)) = outcome {
            errors.push(DataError::new("", "", &text).in_file(&name, line));
        }
    }
    files
}

/// What is in a folder, last name first, without hidden files and editors' lock files.
fn list(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        if !matches!(entry.file_name().as_encoded_bytes(), [b'.', ..] | [b'~', b'$', ..]) {
            paths.push(entry.path());
        }
    }
    paths.sort_by(|a, b| b.cmp(a));
    Ok(paths)
}

fn unreadable(error: io::Error) -> (u32, String) {
    (0, format!("can't be read: {error}"))
}

fn read(path: &Path, name: &str) -> Result<String, (u32, String)> {
    let metadata = fs::metadata(path).map_err(unreadable)?;
    Format::of(name).map_err(|text| (0, text))?;
    if !metadata.is_file() {
        // Opening a pipe would wait for ever.
        return Err((0, "can't be read: it is not an ordinary file".into()));
    }
    if metadata.len() > MAX_FILE as u64 {
        return Err((0, too_large()));
    }
    let mut bytes = Vec::with_capacity(metadata.len() as usize);
    let file = fs::File::open(path).map_err(unreadable)?;
    file.take(MAX_FILE as u64 + 1).read_to_end(&mut bytes).map_err(unreadable)?;
    decode(bytes)
}

/// Reads UTF-8, or UTF-16 as Notepad and PowerShell write it.
fn decode(bytes: Vec<u8>) -> Result<String, (u32, String)> {
    let unit: fn([u8; 2]) -> u16 = match bytes[..] {
        [0xff, 0xfe, 0, 0, ..] | [0, 0, ..] => {
            return Err((0, "the file is not UTF-8 or UTF-16 text; save it as UTF-8".into()));
        }
        [0xff, 0xfe, ..] | [_, 0, ..] => u16::from_le_bytes,
        [0xfe, 0xff, ..] | [0, _, ..] => u16::from_be_bytes,
        _ => {
            return String::from_utf8(bytes).map_err(|error| {
                let valid = &error.as_bytes()[..error.utf8_error().valid_up_to()];
                let line = valid.iter().filter(|&&byte| byte == b'\n').count() as u32 + 1;
                (line, "this line is not UTF-8 text; save the file as UTF-8".into())
            });
        }
    };
    let (pairs, odd) = bytes.as_chunks::<2>();
    let text: Result<String, _> = char::decode_utf16(pairs.iter().copied().map(unit)).collect();
    let text = text.ok().filter(|_| odd.is_empty());
    text.ok_or_else(|| (0, "the file is damaged UTF-16 text; save it as UTF-8".into()))
}
