//! hecs in the games, through prepared queries or its tables' own columns.

use hecs::{ColumnBatchType, Entity as Id, PreparedQuery, With, Without, World};
use workloads::game::{Holds, Seed, Store, Value, Variant};
use workloads::{Form, game_bundle, library};

use crate::hecs::{FEWEST_IN_COLUMNS, write_column};

struct Hecs(World);

impl Store for Hecs {
    type Id = Id;
    const LIBRARY: &str = library::HECS;
    const FORMS: &[Form] = &[Form::ForEach, Form::Slices];

    fn new(_: Variant) -> Self {
        Self(World::new())
    }

    fn create_empty(&mut self, count: usize, ids: &mut Vec<Id>) {
        ids.extend(self.0.spawn_batch((0..count).map(|_| ())));
    }

    fn destroy(&mut self, ids: &[Id]) {
        ids.iter().for_each(|&id| self.0.despawn(id).expect("the object is alive"));
    }
}

impl<T: Value> Holds<T> for Hecs {
    fn add(&mut self, values: impl Iterator<Item = (Id, T)>) {
        values.for_each(|(id, value)| self.0.insert_one(id, value).expect("the object is alive"));
    }

    fn remove(&mut self, ids: &[Id]) {
        for &id in ids {
            let _ = self.0.remove_one::<T>(id);
        }
    }

    fn read(&self, id: Id) -> Option<T> {
        self.0.get::<&T>(id).ok().map(|found| *found)
    }
}

macro_rules! component {
    ($class:ident $Name:ident $declaration:item) => {
        $declaration
    };
}

macro_rules! create {
    ($Store:ty, [$($Own:ident),*] [$($Standard:ident),*]) => {
        Box::new(|Hecs(world), seeds, ids| {
            if seeds.len() < FEWEST_IN_COLUMNS {
                let bundle = |&seed| game_bundle!(seed, [$($Own),*] [$($Standard),*]);
                return ids.extend(world.spawn_batch(seeds.iter().map(bundle)));
            }
            let mut columns = ColumnBatchType::new();
            columns.add_bundle::<($($Own,)* $($Standard,)*)>();
            let batch = columns.into_batch(seeds.len() as u32);
            $(write_column(&batch, seeds.iter().map(|&seed| $Own::from_seed(seed)));)*
            $(write_column(&batch, seeds.iter().map(|_| $Standard::from_seed(Seed::STANDARD)));)*
            ids.extend(world.spawn_column_batch(batch.build().expect("the columns are full")));
        })
    };
}

/// The query `$Query`, less the objects that have any of the types.
macro_rules! without {
    ($Query:ty;) => { $Query };
    ($Query:ty; $First:ident $($Rest:ident)*) => {
        without!(Without<$Query, &'static $First>; $($Rest)*)
    };
}

/// Runs a prepared query. Only one that shares the world with a lookup pays for checked borrows.
macro_rules! for_each {
    ($query:ident, $world:ident, [] $step:expr) => {
        $query.query_mut($world).for_each($step)
    };
    ($query:ident, $world:ident, [$find:ident: $Found:ident] $step:expr) => {{
        let view = $world.view::<&$Found>();
        let $find = |id| view.get(id).copied();
        $query.query($world).iter().for_each($step);
    }};
}

/// In the form of slices, walks each table's columns and returns. A table has no column of
/// handles, so a system that needs them goes on to its query.
macro_rules! by_columns {
    ([$id:ident] $($rest:tt)*) => {};
    ([] $form:ident, $world:ident, $Query:ty, [$($w:ident: $W:ident),*] [$($r:ident: $R:ident),*]
        [$($find:ident: $Found:ident)?] $rule:block
    ) => {
        if $form == Form::Slices {
            $(let view = $world.view::<&$Found>(); let $find = |id| view.get(id).copied();)?
            let tables = $world.archetypes().filter(|table| !table.is_empty());
            for table in tables.filter(|table| table.satisfies::<$Query>()) {
                let rows = table.len() as usize;
                $(let mut $w = table.get::<&mut $W>().expect("it matches");)*
                $(let $w = &mut $w[..rows];)*
                $(let $r = table.get::<&$R>().expect("it matches");)*
                $(let $r = &$r[..rows];)*
                for row in 0..rows {
                    $(let $w = &mut $w[row];)*
                    $(let $r = &$r[row];)*
                    $rule
                }
            }
            return;
        }
    };
}

macro_rules! system {
    ($Store:ty, $store:ident, $lists:ident, [$($id:ident: $Id:ty)?] [$($w:ident: $W:ident),*]
        [$($r:ident: $R:ident),*] [$($With:ident),*] [$($Without:ident),*] $find:tt $rule:block
    ) => {{
        type Fetched = ($($Id,)? $(&'static mut $W,)* $(&'static $R,)*);
        type Query = without!(With<Fetched, ($(&'static $With,)*)>; $($Without)*);
        let mut query = PreparedQuery::<Query>::new();
        Box::new(move |Hecs(world), $lists, form| {
            by_columns!([$($id)?] form, world, Query, [$($w: $W),*] [$($r: $R),*] $find $rule);
            for_each!(query, world, $find |($($id,)? $($w,)* $($r,)*)| $rule);
        })
    }};
}

games!(Hecs);
