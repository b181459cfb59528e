//! Save files that survive a crash, and that refuse to load if they are damaged.
//!
//! A file holds any value that is `Serialize`: a manager, a [`Piece`](crate::Piece), or a struct
//! of several things. It names its fields, is compressed, and has a checksum.
//!
//! ```
//! use partwise::prelude::*;
//!
//! #[component]
//! #[derive(serde::Serialize, serde::Deserialize)]
//! struct Health(u32);
//!
//! register_components! { struct Game { objects: 100, components: [Health] } }
//!
//! let mut objects = ObjectManager::<Game>::new();
//! let hero = objects.create(Health(10))?;
//!
//! # let path = std::env::temp_dir().join(format!("partwise-{}.save", std::process::id()));
//! partwise::file::write(&path, &objects)?;
//! let loaded: ObjectManager<Game> = partwise::file::read(&path)?;
//! assert_eq!(loaded.get::<Health>(hero).unwrap().0, 10);
//! # std::fs::remove_file(path)?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A value may take 1 GiB before it is compressed, and nest 256 deep.

mod container;
mod decode;
mod disk;
mod encode;
mod error;

use alloc::vec::Vec;
use std::path::Path;

use serde::Serialize;
use serde::de::DeserializeOwned;

pub use self::error::{Error, ErrorKind};

/// The most bytes that a value may take before it is compressed.
const MAX_SIZE: usize = 1 << 30;
/// How deep lists, maps, structs and variants with data may nest.
const MAX_DEPTH: usize = 256;

/// Writes a value to a file, and returns once that is on the disk. After a crash or a full disk,
/// the path holds the old file or the new one, whole.
///
/// It writes a hidden temporary file in the same folder, which then takes the old file's place and
/// permissions. Only a crash leaves the temporary file behind. A symbolic link is followed.
///
/// # Errors
/// Those of [`to_bytes`], and [`Io`](ErrorKind::Io), as when the folder is missing, the disk is
/// full, or the path is read-only or no regular file.
pub fn write<T: Serialize + ?Sized>(path: impl AsRef<Path>, value: &T) -> Result<(), Error> {
    let path = path.as_ref();
    let written = to_bytes(value).and_then(|bytes| Ok(disk::replace(path, &bytes)?));
    written.map_err(|error| error.at("write", path))
}

/// Reads a value from a file that [`write()`] made.
///
/// # Errors
/// Those of [`from_bytes`], [`NotFound`](ErrorKind::NotFound) and [`Io`](ErrorKind::Io).
pub fn read<T: DeserializeOwned>(path: impl AsRef<Path>) -> Result<T, Error> {
    let path = path.as_ref();
    let contents = disk::read(path).and_then(|bytes| container::unpack(&bytes));
    contents.and_then(|it| decode::decode(&it)).map_err(|error| error.at("read", path))
}

/// The bytes that [`write()`] would put in a file. Its time is linear in the value's size.
///
/// # Errors
/// [`Value`](ErrorKind::Value) if the value's `Serialize` fails, or it nests too deep, or has a
/// `Some(None)` or a `Some(())`, which would be read as `None`. The text names the field.
/// [`TooLarge`](ErrorKind::TooLarge) past 1 GiB.
pub fn to_bytes<T: Serialize + ?Sized>(value: &T) -> Result<Vec<u8>, Error> {
    encode::encode(value)
}

/// Reads a value from the bytes of one file. It checks all of them before it makes any part of the
/// value, and holds the uncompressed data meanwhile.
///
/// # Errors
/// If the bytes are [`Foreign`](ErrorKind::Foreign), [`Newer`](ErrorKind::Newer),
/// [`Damaged`](ErrorKind::Damaged) or [`TooLarge`](ErrorKind::TooLarge), or hold a
/// [`Value`](ErrorKind::Value) that `T` refuses.
pub fn from_bytes<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, Error> {
    decode::decode(&container::unpack(bytes)?)
}
