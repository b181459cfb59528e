//! Saving, loading and rolling back.

use partwise::prelude::*;
use serde::Serialize;
use serde::de::DeserializeOwned;
use workloads::library::{BASELINE, PARTWISE};
use workloads::scenes::body;
use workloads::{Checksum, Entry, Matrix, Parts, Saving, Vector, Work, World};
use workloads::{filled, saving_entry, survey};

use crate::scene::{HundredThousand, Million, Partwise, Scene, TenThousand};

impl<R: Scene> Saving for Partwise<R>
where
    ObjectManager<R>: Serialize + DeserializeOwned,
{
    #[inline(never)]
    fn save(&self, buffer: &mut [u8]) -> usize {
        workloads::encode(&self.0, buffer)
    }

    #[inline(never)]
    fn load(bytes: &[u8]) -> Self {
        Self(postcard::from_bytes(bytes).expect("the save is whole"))
    }
}

pub fn entries(work: Work, size: usize) -> Vec<Entry> {
    Vec::from_iter(saving_entry::<Partwise<HundredThousand>>(work, size))
}

const IN_USE: usize = 10_000;

#[inline(never)]
fn roll_back<T: Clone>(present: &mut T, snapshot: &T) {
    present.clone_from(snapshot);
}

fn manager<R: Scene>() -> Entry
where
    ObjectManager<R>: Clone,
{
    let set_up = || {
        let (snapshot, ids) = filled::<Partwise<R>>(IN_USE);
        (Partwise::<R>::new(0), snapshot, ids)
    };
    Entry::new(
        PARTWISE,
        set_up,
        |(present, snapshot, _), _| roll_back(&mut present.0, &snapshot.0),
        |(present, _, ids)| survey(present, ids),
    )
}

/// The bytes that one object has in use: its components and its handle.
type Bytes = ((Vector, Vector, Vector, Matrix), [u32; 2]);

#[inline(never)]
fn copy_bytes(present: &mut [Bytes], snapshot: &[Bytes]) {
    present.copy_from_slice(snapshot);
}

fn bytes() -> Entry {
    let set_up = || {
        let snapshot: Vec<Bytes> = (0..IN_USE as u32).map(|n| (body(n), [n, 1])).collect();
        (vec![Bytes::default(); IN_USE], snapshot)
    };
    Entry::new(
        BASELINE,
        set_up,
        |(present, snapshot), _| copy_bytes(present, snapshot),
        |(present, _)| {
            let mut checksum = Checksum(present.len() as u64);
            for &((position, velocity, rotation, transform), _) in &*present {
                let vectors = [Some(position), Some(velocity), Some(rotation), None];
                checksum.add_parts(&Parts { vectors, transform: Some(transform) });
            }
            checksum.0
        },
    )
}

pub fn rolling_back(capacity: usize) -> Vec<Entry> {
    vec![if capacity == IN_USE { manager::<TenThousand>() } else { manager::<Million>() }, bytes()]
}
