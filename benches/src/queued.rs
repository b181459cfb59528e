//! The shared scene through `Commands`.

use std::ops::Range;

use partwise::prelude::*;
use workloads::scenes::extra;
use workloads::{Entry, Form, Queueing, Work, queued_entry};

use crate::scene::{HundredThousand, Partwise, Scene, Spin, body};

pub fn entries(work: Work, size: usize) -> Vec<Entry> {
    Vec::from_iter(queued_entry::<Partwise<HundredThousand>>(work, size))
}

impl<R: Scene> Queueing for Partwise<R> {
    #[inline(never)]
    fn queue_create(&mut self, numbers: Range<u32>, ids: &mut Vec<Handle>) {
        self.0.run(|mut commands: Commands<R>| {
            ids.extend(numbers.map(|number| commands.create(body(number)).expect("there is room")));
        });
    }

    #[inline(never)]
    fn queue_destroy(&mut self, ids: &[Handle]) {
        self.0.run(|mut commands: Commands<R>| {
            for &id in ids {
                commands.destroy(id);
            }
        });
    }

    #[inline(never)]
    fn queue_add_spin(&mut self, ids: &[Handle], _: Form) {
        self.0.run(|mut commands: Commands<R>| {
            for (number, &id) in (0..).zip(ids) {
                let _ = commands.add(id, Spin(extra(number)));
            }
        });
    }

    #[inline(never)]
    fn queue_remove_spin(&mut self, ids: &[Handle]) {
        self.0.run(|mut commands: Commands<R>| {
            ids.iter().for_each(|&id| commands.remove::<Spin>(id));
        });
    }
}
