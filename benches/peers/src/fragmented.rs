//! Fragmented iteration: one loop over the data that objects of 26 shapes share.

use workloads::scenes::PER_LETTER;
use workloads::{Checksum, Entry, Form, library};

pub struct Data(f32);

macro_rules! declare {
    ($($name:ident)*) => {
        $(
            #[cfg_attr(feature = "every-peer", derive(bevy_ecs::prelude::Component))]
            #[cfg_attr(feature = "every-peer", derive(shipyard::Component))]
            #[allow(dead_code, reason = "the value is only there to be stored")]
            pub struct $name(f32);
        )*

        /// Runs `$create` for every object, with `$letter` bound to its own component and `$value`
        /// to the value of its data.
        macro_rules! populate {
            (|$letter:ident, $value:ident| $create:expr) => {
                $(for $value in (0..PER_LETTER).map(|number| number as f32) {
                    let $letter = $name(0.0);
                    $create;
                })*
            };
        }
    };
}
workloads::letters!(declare);

pub fn entries() -> Vec<Entry> {
    vec![
        in_hecs(),
        #[cfg(feature = "every-peer")]
        others::in_bevy::<false>(library::BEVY_TABLE),
        #[cfg(feature = "every-peer")]
        others::in_bevy::<true>(library::BEVY_SPARSE),
        #[cfg(feature = "every-peer")]
        others::in_shipyard(),
        #[cfg(feature = "every-peer")]
        others::in_sparsey(),
        #[cfg(feature = "every-peer")]
        others::in_gecs(),
        in_a_vec(),
    ]
}

fn in_a_vec() -> Entry {
    let set_up = || {
        let mut values = Vec::new();
        populate!(|_letter, value| values.push(value));
        values
    };
    Entry::new(
        library::VECS,
        set_up,
        |values, _| values.iter_mut().for_each(|value| *value += 1.0),
        |values| Checksum::unordered(values.iter().copied()),
    )
}

fn in_hecs() -> Entry {
    let set_up = || {
        let mut world = hecs::World::new();
        populate!(|letter, value| world.spawn((letter, Data(value))));
        (world, hecs::PreparedQuery::<&mut Data>::new())
    };
    Entry::new(
        library::HECS,
        set_up,
        |(world, prepared), form| match form {
            Form::View => prepared.query_mut(world).for_each(|data| data.0 += 1.0),
            Form::ForEach => {
                world.query_mut::<&mut Data>().into_iter().for_each(|data| data.0 += 1.0)
            }
            _ => {
                for mut column in world.archetypes().filter_map(hecs::Archetype::get::<&mut Data>) {
                    column.iter_mut().for_each(|data| data.0 += 1.0);
                }
            }
        },
        |(world, prepared)| Checksum::unordered(prepared.query_mut(world).map(|data| data.0)),
    )
    .forms(&[Form::View, Form::ForEach, Form::Slices])
}

#[cfg(feature = "every-peer")]
#[allow(
    clippy::too_many_arguments,
    reason = "gecs generates a constructor with one for each shape"
)]
mod others {
    use gecs::prelude::*;
    use shipyard::{IntoIter, ViewMut};

    use super::*;
    use crate::bevy::{Wrapped, each, loops};

    pub fn in_bevy<const SPARSE: bool>(library: &'static str) -> Entry {
        let set_up = || {
            let mut world = bevy_ecs::world::World::new();
            populate!(|letter, value| world.spawn((letter, Wrapped::<f32, 0, SPARSE>(value))));
            (world.query::<&mut Wrapped<f32, 0, SPARSE>>(), world)
        };
        Entry::new(
            library,
            set_up,
            |(query, world), form| each(query, world, form, |data| data.0 += 1.0),
            |(query, world)| Checksum::unordered(query.iter(world).map(|data| data.0)),
        )
        .forms(loops(SPARSE))
    }

    impl shipyard::Component for Data {
        type Tracking = shipyard::track::Untracked;
    }

    pub fn in_shipyard() -> Entry {
        let set_up = || {
            let mut world = shipyard::World::new();
            populate!(|letter, value| world.add_entity((letter, Data(value))));
            world
        };
        Entry::new(
            library::SHIPYARD,
            set_up,
            |world, _| {
                world.run(|mut all: ViewMut<Data>| (&mut all).iter().for_each(|data| data.0 += 1.0))
            },
            |world| {
                world.run(|all: ViewMut<Data>| Checksum::unordered(all.iter().map(|data| data.0)))
            },
        )
    }

    pub fn in_sparsey() -> Entry {
        fn create<T: Send + Sync + 'static>(world: &mut sparsey::World, letter: T, data: Data) {
            world.register::<T>();
            world.create((letter, data));
        }
        let set_up = || {
            let mut world = sparsey::World::builder().register::<Data>().build();
            populate!(|letter, value| create(&mut world, letter, Data(value)));
            world
        };
        Entry::new(
            library::SPARSEY,
            set_up,
            |world, _| {
                world.borrow_mut::<Data>().as_mut_slice().iter_mut().for_each(|data| data.0 += 1.0)
            },
            |world| {
                Checksum::unordered(world.borrow::<Data>().as_slice().iter().map(|data| data.0))
            },
        )
    }

    macro_rules! shapes {
        ($($shape:ident $letter:ident),*) => {
            ecs_world! { $(ecs_archetype!($shape, dyn, $letter, Data);)* }

            fn shapes() -> EcsWorld {
                let mut world = EcsWorld::default();
                for value in (0..PER_LETTER).map(|number| number as f32) {
                    $(world.create::<$shape>(($letter(0.0), Data(value)));)*
                }
                world
            }

            pub fn in_gecs() -> Entry {
                Entry::new(
                    library::GECS,
                    shapes,
                    |world, _| {
                        $(for data in world.archetype_mut::<$shape>().get_slice_mut::<Data>() {
                            data.0 += 1.0;
                        })*
                    },
                    |world| {
                        let mut values = Vec::new();
                        $(for data in world.archetype_mut::<$shape>().get_slice::<Data>() {
                            values.push(data.0);
                        })*
                        Checksum::unordered(values)
                    },
                )
            }
        };
    }
    shapes!(
        HasA PartA, HasB PartB, HasC PartC, HasD PartD, HasE PartE, HasF PartF, HasG PartG,
        HasH PartH, HasI PartI, HasJ PartJ, HasK PartK, HasL PartL, HasM PartM, HasN PartN,
        HasO PartO, HasP PartP, HasQ PartQ, HasR PartR, HasS PartS, HasT PartT, HasU PartU,
        HasV PartV, HasW PartW, HasX PartX, HasY PartY, HasZ PartZ
    );
}
