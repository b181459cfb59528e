//! A file of layout 1, which every later version must read.

use std::collections::BTreeMap;
use std::io::Read;

use lz4_flex::frame::FrameDecoder;
use partwise::Handle;
use partwise::file::{from_bytes, to_bytes};
use serde::{Deserialize, Serialize};

use crate::forge;

const LAYOUT_1: &[u8] = include_bytes!("fixtures/layout-1.save");

#[derive(Debug, PartialEq, Serialize, Deserialize)]
enum Shape {
    Unit,
    Newtype(Handle),
    Tuple(i128, f32, char),
    Struct { name: Option<String>, counts: BTreeMap<i8, u64> },
}

fn shapes() -> Vec<Shape> {
    vec![
        Shape::Unit,
        Shape::Newtype(Handle::DANGLING),
        Shape::Tuple(i128::MIN, f32::INFINITY, '王'),
        Shape::Struct { name: Some("la ".repeat(40)), counts: [(-1, u64::MAX)].into() },
        Shape::Struct { name: None, counts: BTreeMap::new() },
    ]
}

#[test]
fn the_fixture_holds_what_was_written() {
    assert_eq!(from_bytes::<Vec<Shape>>(LAYOUT_1).unwrap(), shapes());
}

#[test]
fn a_file_is_laid_out_as_the_manual_says() {
    let file = to_bytes(&shapes()).unwrap();
    let (frame, mut contents) = (&file[36..], Vec::new());
    FrameDecoder::new(frame).read_to_end(&mut contents).unwrap();
    assert_eq!(contents, rmp_serde::to_vec_named(&shapes()).unwrap());
    assert_eq!(file, forge::with_header(1, contents.len() as u64, frame));
}
