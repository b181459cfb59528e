//! `partwise::file` beside postcard, on a manager of full objects.

use std::hint::black_box;

use partwise::prelude::*;
use serde::Serialize;
use serde::de::DeserializeOwned;
use workloads::library::{BASELINE, PARTWISE};
use workloads::{Entry, Work, filled, survey};

use crate::scene::{HundredThousand, Partwise, Scene, Thousand};

/// A way from a manager to bytes and back.
struct Codec<R> {
    library: &'static str,
    write: fn(&ObjectManager<R>) -> Vec<u8>,
    read: fn(&[u8]) -> ObjectManager<R>,
}

fn codecs<R: Scene>() -> [Codec<R>; 2]
where
    ObjectManager<R>: Serialize + DeserializeOwned,
{
    [
        Codec {
            library: PARTWISE,
            write: |objects| partwise::file::to_bytes(objects).expect("it is all floats"),
            read: |bytes| partwise::file::from_bytes(bytes).expect("the file is whole"),
        },
        Codec {
            library: BASELINE,
            write: |objects| postcard::to_allocvec(objects).expect("it is all floats"),
            read: |bytes| postcard::from_bytes(bytes).expect("the save is whole"),
        },
    ]
}

struct Saved<R: Scene> {
    codec: Codec<R>,
    world: Partwise<R>,
    ids: Vec<Handle>,
    bytes: Vec<u8>,
    loaded: Option<ObjectManager<R>>,
}

fn entries_of<R: Scene>(work: Work, size: usize) -> Vec<Entry>
where
    ObjectManager<R>: Serialize + DeserializeOwned,
{
    let entry = |Codec { library, write, read }: Codec<R>| {
        let set_up = move || {
            let (world, ids) = filled::<Partwise<R>>(size);
            Saved {
                bytes: write(&world.0),
                codec: Codec { library, write, read },
                world,
                ids,
                loaded: None,
            }
        };
        let run: fn(&mut Saved<R>, _) = match work {
            Work::WriteFile => {
                |saved, _| saved.bytes = (saved.codec.write)(black_box(&saved.world.0))
            }
            _ => |saved, _| saved.loaded = Some((saved.codec.read)(black_box(&saved.bytes))),
        };
        let checksum = |saved: &mut Saved<R>| {
            let loaded = saved.loaded.take().unwrap_or_else(|| (saved.codec.read)(&saved.bytes));
            survey(&mut Partwise::<R>(loaded), &saved.ids)
        };
        Entry::prepared(library, set_up, |saved| saved.loaded = None, run, checksum)
    };
    codecs::<R>().map(entry).into()
}

/// A file and postcard, in the row of writing or of reading.
pub fn entries(work: Work, size: usize) -> Vec<Entry> {
    match size {
        1_000 => entries_of::<Thousand>(work, size),
        _ => entries_of::<HundredThousand>(work, size),
    }
}

/// The bytes of a file, and of the same save in postcard.
pub fn sizes(size: usize) -> [usize; 2] {
    let (world, _) = filled::<Partwise<HundredThousand>>(size);
    codecs().map(|codec| (codec.write)(&world.0).len())
}
