//! Files with a sound header and any contents, made from the manual's description of the format.

use std::io::Write;

use lz4_flex::frame::FrameEncoder;
use twox_hash::XxHash64;

pub fn compress(contents: &[u8]) -> Vec<u8> {
    let mut frame = FrameEncoder::new(Vec::new());
    frame.write_all(contents).unwrap();
    frame.finish().unwrap()
}

/// A file of this format, which says that its frame has `size` bytes in it.
pub fn with_header(format: u32, size: u64, frame: &[u8]) -> Vec<u8> {
    let checked = [&size.to_le_bytes(), frame].concat();
    let (length, checksum) =
        (28 + checked.len() as u64, XxHash64::oneshot(format.into(), &checked));
    let numbers = [length, checksum].map(u64::to_le_bytes);
    [&b"partwise"[..], &format.to_le_bytes(), numbers.as_flattened(), &checked].concat()
}

pub fn holding(contents: &[u8]) -> Vec<u8> {
    with_header(1, contents.len() as u64, &compress(contents))
}
