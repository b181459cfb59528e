//! Files that are changed, cut off, extended or of another kind.

use partwise::file::ErrorKind::{Damaged, Foreign, Newer, Value};
use partwise::file::{from_bytes, to_bytes};
use serde::de::IgnoredAny;

use crate::game::{Objects, crowd};
use crate::{assert_refused, forge};

/// A save and a piece.
fn files() -> [Vec<u8>; 2] {
    let objects = crowd(10);
    let piece = objects.extract(&Vec::from_iter(objects.handles()));
    [to_bytes(&objects).unwrap(), to_bytes(&piece).unwrap()]
}

/// A type that takes any value, so that only the file's own checks can refuse.
fn read(bytes: &[u8]) -> Result<IgnoredAny, partwise::file::Error> {
    from_bytes(bytes)
}

#[test]
fn every_flipped_bit_is_refused() {
    for mut file in files() {
        for (byte, bit) in (0..8 * file.len()).map(|at| (at / 8, 1 << (at % 8))) {
            file[byte] ^= bit;
            match byte {
                0..8 => assert_refused(read(&file), Foreign, "not a partwise file"),
                _ => assert_refused(read(&file), Damaged, "the file is damaged"),
            }
            file[byte] ^= bit;
        }
        read(&file).unwrap();
    }
}

#[test]
fn every_cut_is_refused_as_one() {
    for file in files() {
        assert_refused(read(&[]), Damaged, "it is empty");
        for end in 1..file.len() {
            assert_refused(read(&file[..end]), Damaged, &format!("cut off after {end} "));
        }
    }
}

#[test]
fn bytes_after_the_end_and_two_files_in_a_row_are_refused() {
    for file in files() {
        for more in [&[0][..], b"\n", &file] {
            let cause = format!("past its end, at byte {}", file.len());
            assert_refused(read(&[&file, more].concat()), Damaged, &cause);
        }
    }
}

#[test]
fn a_save_in_another_format_is_foreign() {
    let objects = crowd(10);
    for bytes in [serde_json::to_vec(&objects).unwrap(), postcard::to_allocvec(&objects).unwrap()] {
        assert_refused(from_bytes::<Objects>(&bytes), Foreign, "not a partwise file");
    }
}

#[test]
fn a_later_format_is_newer() {
    let file = forge::with_header(2, 1, b"whatever comes next");
    assert_refused(read(&file), Newer, "version 2, which is newer than version 1");
}

#[test]
fn a_sound_header_does_not_vouch_for_the_rest() {
    assert_eq!(from_bytes::<Vec<u8>>(&forge::holding(&[0x92, 1, 2])).unwrap(), [1, 2]);

    assert_refused(read(&forge::holding(&[0x92, 1])), Damaged, "no whole value");
    assert_refused(read(&forge::holding(&[])), Damaged, "no whole value");
    assert_refused(read(&forge::holding(&[0xd4, 1, 2])), Damaged, "no whole value");
    for second in 0..=u8::MAX {
        assert_refused(read(&forge::holding(&[1, second])), Damaged, "more than one value");
    }
    let frame = forge::compress(&[1]);
    for (size, frame) in [(0, &frame), (2, &frame), (1, &frame.repeat(2))] {
        assert_refused(read(&forge::with_header(1, size, frame)), Damaged, "doesn't unpack to");
    }
    assert_refused(read(&forge::with_header(1, 1, b"not a frame")), Damaged, "damaged");
}

#[test]
fn a_sound_file_of_something_else_is_refused_by_the_type() {
    let [_, piece] = files();
    assert_refused(from_bytes::<Objects>(&piece), Value, "");
    assert_refused(from_bytes::<Objects>(&to_bytes("settings").unwrap()), Value, "`Save`");
}
