//! Depth, size and memory.

use partwise::file::ErrorKind::{Damaged, TooLarge, Value};
use partwise::file::{from_bytes, to_bytes};
use partwise_tests::allocations::measure;
use serde::{Deserialize, Serialize, Serializer};

use crate::game::{Objects, crowd};
use crate::{assert_refused, forge};

const GIB: usize = 1 << 30;

#[derive(Debug, PartialEq, Serialize, Deserialize)]
enum Chain {
    End,
    On(Box<Chain>),
}

fn chain(depth: usize) -> Chain {
    (0..depth).fold(Chain::End, |rest, _| Chain::On(Box::new(rest)))
}

#[test]
fn writing_and_reading_have_one_limit_of_depth() {
    assert_eq!(from_bytes::<Chain>(&to_bytes(&chain(256)).unwrap()).unwrap(), chain(256));
    assert_refused(to_bytes(&chain(257)), Value, "On…` can't be written: it nests over 256 deep");
    for depth in [257, 1_000_000] {
        let contents = [b"\x81\xa2On".repeat(depth), b"\xa3End".to_vec()].concat();
        assert_refused(from_bytes::<Chain>(&forge::holding(&contents)), Value, "over 256 deep");
    }
}

/// A frame of 4 GiB of zeros.
fn bomb() -> Vec<u8> {
    let [one, two] = [1, 2].map(|blocks| forge::compress(&vec![0; blocks * (4 << 20)]));
    let (block_len, end_mark) = (two.len() - one.len(), [0; 4]);
    let (start, block) = one[..one.len() - 4].split_at(one.len() - 4 - block_len);
    [start, &block.repeat(1_024), &end_mark].concat()
}

#[test]
fn a_small_file_that_unpacks_to_gigabytes_is_refused_in_little_memory() {
    let frame = bomb();
    assert!(frame.len() < 20 << 20);
    for (size, kind, cause) in [
        (4 * GIB as u64, TooLarge, "the limit of 1 GiB"),
        (u64::MAX, TooLarge, "the limit of 1 GiB"),
        (1_000, Damaged, "doesn't unpack to its 1000 bytes"),
    ] {
        let file = forge::with_header(1, size, &frame);
        let (result, usage) = measure(|| from_bytes::<Vec<u8>>(&file));
        assert_refused(result, kind, cause);
        assert!(usage.allocated < 5 << 20, "{usage:?}");
    }
}

#[test]
fn a_size_or_a_length_that_a_file_merely_claims_takes_no_memory() {
    let large = forge::with_header(1, GIB as u64, &forge::compress(&[0]));
    let long = forge::holding(&[0xdd, 0xff, 0xff, 0xff, 0xff]);
    for file in [large, long] {
        let (result, usage) = measure(|| from_bytes::<Vec<u64>>(&file));
        assert_refused(result, Damaged, "damaged");
        assert!(usage.allocated < 100_000, "{usage:?}");
    }
}

#[test]
fn a_value_past_the_limit_of_size_is_refused_when_it_is_written() {
    struct Blob(Vec<u8>);
    impl Serialize for Blob {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            serializer.serialize_bytes(&self.0)
        }
    }
    // The system commits none of these pages, as nothing touches them.
    let blob = Blob(vec![0; GIB + 1]);
    let (result, usage) = measure(|| to_bytes(&blob));
    assert_refused(result, TooLarge, "the limit of 1 GiB");
    assert!(usage.allocated < 100_000, "{usage:?}");
}

#[test]
fn a_file_is_about_as_small_as_postcard_and_takes_a_few_times_that_in_memory() {
    const BUFFERS: usize = 500_000;
    let (_, empty) = measure(Objects::new);
    for objects in [1_000, 100_000].map(crowd) {
        let plain = postcard::to_allocvec(&objects).unwrap().len();
        let (file, writing) = measure(|| to_bytes(&objects).unwrap());
        let (_, reading) = measure(|| from_bytes::<Objects>(&file).unwrap());
        assert!(file.len() * 10 <= plain * 12, "{} beside {plain}", file.len());
        // These sum every block that was asked for, so the peak is lower.
        assert!(writing.allocated <= 4 * file.len() + BUFFERS, "{writing:?}");
        assert!(reading.allocated - empty.allocated <= 4 * file.len() + BUFFERS, "{reading:?}");
    }
}
