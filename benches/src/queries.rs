//! Queries outside the shared scene's rows.

use partwise::prelude::*;
use workloads::library::{BASELINE, PARTWISE};
use workloads::scenes::{body, extra};
use workloads::{Changing, Checksum, Entry, World, filled, shuffled, survey};

use crate::scene::{
    HundredThousand, Million, Partwise, Position, Rare, Rotation, Scene, TenThousand, Thousand,
    Transform,
};

#[inline(never)]
fn join_rare<R: Scene>(objects: &mut ObjectManager<R>) {
    for (rotation, rare) in objects.query_mut::<(&mut Rotation, &Rare)>() {
        rotation.0.advance(&rare.0);
    }
}

fn few<R: Scene>(library: &'static str, size: u32) -> Entry {
    let set_up = move || {
        let (mut world, stride) = (Partwise::<R>::new(0), size / 20);
        let ids: Vec<_> = (0..size).map(|number| world.create_bare(number / stride)).collect();
        for &id in ids.iter().step_by(stride as usize) {
            world.0.add(id, Rare(extra(1))).expect("there is room");
        }
        world.0
    };
    Entry::new(
        library,
        set_up,
        |objects, _| join_rare(objects),
        |objects| {
            Checksum::unordered(
                objects.query::<(&Rotation, &Rare)>().into_iter().map(|(at, _)| at.0.x),
            )
        },
    )
}

pub fn few_among_many() -> Vec<Entry> {
    vec![few::<Million>(PARTWISE, 1_000_000), few::<Thousand>(BASELINE, 1_000)]
}

#[inline(never)]
fn grind_on_one_core(objects: &mut ObjectManager<TenThousand>) {
    objects.query_mut::<&mut Transform>().for_each(|transform| transform.0.grind());
}

#[inline(never)]
fn grind_on_all_cores(objects: &mut ObjectManager<TenThousand>) {
    objects.query_mut::<&mut Transform>().par_for_each(|transform| transform.0.grind());
}

pub fn parallel(size: usize) -> Vec<Entry> {
    let entry = |library, run| {
        let set_up = move || filled::<Partwise<TenThousand>>(size);
        Entry::new(library, set_up, run, |(world, ids)| survey(world, ids))
    };
    vec![
        entry(PARTWISE, |(world, _), _| grind_on_all_cores(&mut world.0)),
        entry(BASELINE, |(world, _), _| grind_on_one_core(&mut world.0)),
    ]
}

pub fn stopped(size: usize) -> Vec<Entry> {
    let entry = |library, allowed| {
        let set_up = move || {
            let (mut world, ids) = filled::<Partwise<HundredThousand>>(size);
            let order = shuffled(size, 4);
            let (chosen, others) = order.split_at(size / 100);
            for &number in chosen {
                world.0.set_allowed(ids[number], allowed).expect("it is alive");
            }
            let others: Vec<_> = others.iter().map(|&number| ids[number]).collect();
            (world, others, ids, chosen.to_vec(), allowed)
        };
        Entry::new(
            library,
            set_up,
            |(world, ..), form| world.advance(form),
            |(world, others, ids, chosen, allowed)| {
                for &number in &*chosen {
                    let position = world.0.get::<Position>(ids[number]).expect("it has one");
                    let moved = position.0.z != body(number as u32).0.z;
                    assert_eq!(moved, *allowed, "only a stopped object stays where it is");
                }
                survey(world, others)
            },
        )
        .forms(Partwise::<HundredThousand>::LOOP)
    };
    vec![entry(PARTWISE, false), entry(BASELINE, true)]
}
