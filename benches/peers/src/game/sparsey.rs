//! sparsey in the games. The frame's groups are one nest. A type can be in only one nest, so the
//! varied game's groups are its largest join and three that share no type with it.

use sparsey::{Entity as Id, World};
use workloads::game::{Holds, Store, Value, Variant};
use workloads::{Form, game_bundle, library};

struct Sparsey(World);

impl Store for Sparsey {
    type Id = Id;
    const LIBRARY: &str = library::SPARSEY;
    const FORMS: &[Form] = &[Form::ForEach];

    fn new(variant: Variant) -> Self {
        let mut builder = World::builder();
        if variant == Variant::Frame {
            use frame::{Health, Position, Sprite, Target, Velocity};
            builder.add_group::<(Position, Sprite)>().add_group::<(Position, Sprite, Velocity)>();
            builder.add_group::<(Position, Sprite, Velocity, Health, Target)>();
        } else {
            use varied::{Falling, Heading, Mana, Patient, Position, Spin, Sprite, Velocity};
            builder.add_group::<(Position, Sprite)>().add_group::<(Velocity, Falling)>();
            builder.add_group::<(Heading, Spin)>().add_group::<(Mana, Patient)>();
        }
        Self(builder.build())
    }

    fn tidy(&mut self) {
        self.0.maintain();
    }

    fn create_empty(&mut self, count: usize, ids: &mut Vec<Id>) {
        ids.extend((0..count).map(|_| self.0.create(())));
    }

    fn destroy(&mut self, ids: &[Id]) {
        for &id in ids {
            self.0.destroy(id);
        }
    }
}

impl<T: Value> Holds<T> for Sparsey {
    fn register(&mut self) {
        self.0.register::<T>();
    }

    fn add(&mut self, values: impl Iterator<Item = (Id, T)>) {
        for (id, value) in values {
            self.0.insert(id, (value,));
        }
    }

    fn remove(&mut self, ids: &[Id]) {
        ids.iter().for_each(|&id| self.0.delete::<(T,)>(id));
    }

    fn read(&self, id: Id) -> Option<T> {
        self.0.borrow::<T>().get(id).copied()
    }
}

macro_rules! component {
    ($class:ident $Name:ident $declaration:item) => {
        $declaration
    };
}

macro_rules! create {
    ($Store:ty, $own:tt $standard:tt) => {
        Box::new(|store, seeds, ids| {
            let bundles = seeds.iter().map(|&seed| game_bundle!(seed, $own $standard));
            ids.extend_from_slice(store.0.extend(bundles));
        })
    };
}

/// The types that a query includes without reading them, from its values and its filters.
/// sparsey walks a group only for a query that names all its members, so the first three lines
/// complete the frame's `steer`, `advance` and `draw_bars`. They go by the names that those systems
/// give their values, which no system of the varied game uses.
macro_rules! included {
    (course chase spot; []) => { (&Sprite, &Health) };
    (spot course; []) => { (&Sprite,) };
    (spot points; []) => { (&Sprite, &Velocity, &Target) };
    ($($value:ident)*; [$($With:ident),*]) => { ($(&$With,)*) };
}

macro_rules! system {
    ($Store:ty, $store:ident, $lists:ident, [$($id:ident: $Id:ty)?] [$($w:ident: $W:ident),*]
        [$($r:ident: $R:ident),*] [$($With:ident),*] [$($Without:ident),*]
        [$($find:ident: $Found:ident)?] $rule:block
    ) => {
        Box::new(|Sparsey(world), $lists, _| {
            $(let view = world.borrow::<$Found>(); let $find = |id| view.get(id).copied();)?
            let query = world.query_all::<($($Id,)? $(&mut $W,)* $(&$R,)*)>();
            let query = query.include::<included!($($w)* $($r)*; [$($With),*])>();
            let mut query = query.exclude::<($(&$Without,)*)>();
            query.for_each(|($($id,)? $($w,)* $($r,)*)| $rule);
        })
    };
}

games!(Sparsey);
