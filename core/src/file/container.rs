//! A file's header, checksum and compression.
//!
//! ```text
//! 0            8          12         20           28       36
//! | "partwise" | format   | length   | checksum   | size   | an LZ4 frame
//!                u32        u64        u64          u64
//! ```
//!
//! The numbers are little-endian. `length` is that of the whole file, and `size` that of the frame's
//! contents. The checksum is the XXH64 of all that follows it. Unlike the frame's own, it notices
//! every changed byte, and does so before any is decompressed.

use alloc::vec::Vec;
use alloc::{format, vec};
use std::io::{Read, Write};

use lz4_flex::frame::{BlockSize, FrameDecoder, FrameEncoder, FrameInfo};
use twox_hash::XxHash64;

use super::{Error, ErrorKind, MAX_SIZE};

const MAGIC: &[u8; 8] = b"partwise";
const FORMAT: u32 = 1;
pub(super) const HEADER_LEN: usize = 36;
/// How many bytes are compressed at a time.
pub(super) const BLOCK: usize = 64 << 10;
/// No file is longer: data that doesn't compress grows by four bytes a block.
pub(super) const MAX_LENGTH: usize = MAX_SIZE + MAX_SIZE / 1_000;
/// No byte of LZ4 stands for more bytes than this.
const MAX_RATIO: usize = 255;

pub(super) struct Header {
    format: u32,
    length: u64,
    checksum: u64,
    size: u64,
}

impl Header {
    pub(super) fn parse(file: &[u8]) -> Result<Self, Error> {
        if !MAGIC.starts_with(&file[..file.len().min(MAGIC.len())]) {
            return Err(Error::new(ErrorKind::Foreign, "this is not a partwise file"));
        }
        let fields = || {
            let (format, rest) = file.get(MAGIC.len()..)?.split_first_chunk()?;
            let (&[length, checksum, size, ..], _) = rest.as_chunks() else { return None };
            let [length, checksum, size] = [length, checksum, size].map(u64::from_le_bytes);
            Some(Self { format: u32::from_le_bytes(*format), length, checksum, size })
        };
        fields().ok_or_else(|| match file.len() {
            0 => Error::damaged("it is empty"),
            len => Error::damaged(format_args!("it is cut off after {len} bytes")),
        })
    }

    fn to_bytes(&self) -> Vec<u8> {
        let numbers = [self.length, self.checksum, self.size].map(u64::to_le_bytes);
        [&MAGIC[..], &self.format.to_le_bytes(), numbers.as_flattened()].concat()
    }

    /// Refuses a file that is plainly too long to be worth reading whole.
    pub(super) fn check_length(&self, length: u64) -> Result<(), Error> {
        if length <= MAX_LENGTH as u64 {
            Ok(())
        } else if self.format == FORMAT && self.length == length {
            Err(Error::past_the_limit())
        } else {
            Err(self.mismatch(length))
        }
    }

    /// What is wrong with a file of this length whose checksum doesn't hold.
    fn mismatch(&self, length: u64) -> Error {
        let Self { format, length: written, .. } = *self;
        if format > FORMAT {
            let text = format!(
                "the file's format is version {format}, which is newer than version {FORMAT} that \
                 this program reads"
            );
            Error::new(ErrorKind::Newer, text)
        } else if length < written {
            Error::damaged(format_args!("it is cut off after {length} of its {written} bytes"))
        } else if length > written {
            Error::damaged(format_args!("it goes on past its end, at byte {written} of {length}"))
        } else {
            Error::damaged("its checksum doesn't match")
        }
    }
}

/// The seed is the format, so that a newer file can be told from one whose `format` is damaged.
fn checksum(file: &[u8]) -> u64 {
    XxHash64::oneshot(FORMAT.into(), &file[HEADER_LEN - size_of::<u64>()..])
}

/// A file that is being made, from one part of its contents after another.
pub(super) struct Packer {
    frame: FrameEncoder<Vec<u8>>,
    size: usize,
}

impl Packer {
    pub(super) fn new() -> Self {
        let info = FrameInfo::new().block_size(BlockSize::Max64KB);
        Self { frame: FrameEncoder::with_frame_info(info, vec![0; HEADER_LEN]), size: 0 }
    }

    /// How many more bytes may be pushed.
    pub(super) fn room(&self) -> usize {
        MAX_SIZE - self.size
    }

    pub(super) fn push(&mut self, contents: &[u8]) {
        self.size += contents.len();
        self.frame.write_all(contents).expect("a `Vec` takes any bytes");
    }

    pub(super) fn finish(self) -> Vec<u8> {
        let mut file = self.frame.finish().expect("a `Vec` takes any bytes");
        let (length, size) = (file.len() as u64, self.size as u64);
        let mut header = Header { format: FORMAT, length, checksum: 0, size };
        file[..HEADER_LEN].copy_from_slice(&header.to_bytes());
        header.checksum = checksum(&file);
        file[..HEADER_LEN].copy_from_slice(&header.to_bytes());
        file
    }
}

/// Checks a file, and gives its contents.
pub(super) fn unpack(file: &[u8]) -> Result<Vec<u8>, Error> {
    let (header, length) = (Header::parse(file)?, file.len() as u64);
    header.check_length(length)?;
    if header.checksum != checksum(file) {
        return Err(header.mismatch(length));
    } else if (header.format, header.length) != (FORMAT, length) {
        return Err(Error::damaged("its header doesn't fit the rest"));
    } else if header.size > MAX_SIZE as u64 {
        return Err(Error::past_the_limit());
    }
    let (size, mut frame) = (header.size as usize, FrameDecoder::new(&file[HEADER_LEN..]));
    let wrong_size = || Error::damaged(format_args!("it doesn't unpack to its {size} bytes"));
    if size / MAX_RATIO > file.len() {
        return Err(wrong_size());
    }
    let mut contents = Vec::new();
    contents.try_reserve_exact(size + 1).map_err(|_| Error::out_of_memory(size))?;
    // One byte more shows whether the frame ends where it should.
    frame.by_ref().take(header.size + 1).read_to_end(&mut contents).map_err(Error::damaged)?;
    if contents.len() != size || !frame.get_ref().is_empty() {
        return Err(wrong_size());
    }
    Ok(contents)
}
