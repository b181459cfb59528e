//! Reading a file's bytes, and replacing them so that no crash leaves a mixture.

use alloc::vec::Vec;
use std::fs::{self, File, Permissions};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

use super::Error;
use super::container::{HEADER_LEN, Header, MAX_LENGTH};

/// Reads the header first, so that a large file of another kind is refused at once.
pub(super) fn read(path: &Path) -> Result<Vec<u8>, Error> {
    let (mut file, mut bytes) = (File::open(path).map_err(Error::unopened)?, Vec::new());
    Read::by_ref(&mut file).take(HEADER_LEN as u64).read_to_end(&mut bytes)?;
    let length = file.metadata()?.len();
    Header::parse(&bytes)?.check_length(length)?;
    bytes.try_reserve_exact(length as usize).map_err(|_| Error::out_of_memory(length as usize))?;
    // A pipe has no length, and may have no end.
    file.take(MAX_LENGTH as u64).read_to_end(&mut bytes)?;
    Ok(bytes)
}

pub(super) fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let (path, permissions) = destination(path)?;
    let folder = path.parent().ok_or(ErrorKind::IsADirectory)?;
    // The draft is deleted when it is dropped. tempfile's own way to make one would keep it private.
    let mut draft = tempfile::Builder::new()
        .prefix(".partwise-")
        .suffix(".tmp")
        .make_in(folder, |name| File::create_new(name))?;
    if let Some(permissions) = permissions {
        // Some file systems, such as a memory card's, have none to set.
        _ = draft.as_file().set_permissions(permissions);
    }
    draft.as_file_mut().write_all(bytes)?;
    draft.as_file().sync_all()?;
    draft.persist(&path)?;
    sync_folder(folder)
}

/// The file that a path leads to through any links, and its permissions if it exists. A rename
/// would replace a link, a device or a read-only file without a word.
fn destination(path: &Path) -> io::Result<(PathBuf, Option<Permissions>)> {
    // This also refuses links that go in a circle.
    let permissions = match fs::metadata(path) {
        Ok(old) if !old.is_file() => {
            return Err(io::Error::new(ErrorKind::InvalidInput, "it is not a regular file"));
        }
        Ok(old) if old.permissions().readonly() => {
            return Err(io::Error::new(ErrorKind::PermissionDenied, "it is read-only"));
        }
        Ok(old) => Some(old.permissions()),
        Err(error) if error.kind() == ErrorKind::NotFound => None,
        Err(error) => return Err(error),
    };
    let mut path = std::path::absolute(path)?;
    while let Ok(target) = fs::read_link(&path) {
        path.pop();
        path.push(target);
    }
    Ok((path, permissions))
}

/// On Unix, a new name is on the disk only once its folder is.
fn sync_folder(folder: &Path) -> io::Result<()> {
    if !cfg!(unix) {
        return Ok(());
    }
    File::open(folder).and_then(|folder| folder.sync_all()).or_else(|error| match error.kind() {
        // The folder can't be listed, or its file system has no such call.
        ErrorKind::PermissionDenied | ErrorKind::InvalidInput | ErrorKind::Unsupported => Ok(()),
        _ => Err(error),
    })
}
