//! bevy_ecs in the games, through kept query states. Writes bypass change detection, which
//! the others don't do either.

use bevy_ecs::prelude::{Component, DetectChangesMut, Entity as Id, Query, With, Without, World};
use bevy_ecs::system::SystemState;
use workloads::game::{Holds, Store, Value, Variant};
use workloads::{Form, game_bundle, library};

/// `SPARSE` says that the statuses are in sparse sets.
struct Bevy<const SPARSE: bool>(World);

impl<const SPARSE: bool> Store for Bevy<SPARSE> {
    type Id = Id;
    const LIBRARY: &str = if SPARSE { library::BEVY_SPARSE } else { library::BEVY_TABLE };
    const FORMS: &[Form] = &[Form::ForEach, Form::Slices];

    fn new(_: Variant) -> Self {
        Self(World::new())
    }

    fn tidy(&mut self) {
        self.0.clear_trackers();
    }

    fn create_empty(&mut self, count: usize, ids: &mut Vec<Id>) {
        ids.extend((0..count).map(|_| self.0.spawn_empty().id()));
    }

    fn destroy(&mut self, ids: &[Id]) {
        for &id in ids {
            self.0.despawn(id);
        }
    }
}

impl<T: Value + Component, const SPARSE: bool> Holds<T> for Bevy<SPARSE> {
    fn add(&mut self, values: impl Iterator<Item = (Id, T)>) {
        self.0.insert_batch(values);
    }

    fn remove(&mut self, ids: &[Id]) {
        for &id in ids {
            self.0.entity_mut(id).remove::<T>();
        }
    }

    fn read(&self, id: Id) -> Option<T> {
        self.0.get::<T>(id).copied()
    }
}

macro_rules! create {
    ($Store:ty, $own:tt $standard:tt) => {
        Box::new(|store, seeds, ids| {
            let bundles = seeds.iter().map(|&seed| game_bundle!(seed, $own $standard));
            ids.extend(store.0.spawn_batch(bundles));
        })
    };
}

/// Binds the query, and the lookup if there is one. Two queries at once need a system's state.
macro_rules! with_queries {
    ($store:ident, $lists:ident, $form:ident, $query:ident: $Data:ty, $Filter:ty,
        [] $body:block
    ) => {{
        let mut state = $store.0.query_filtered::<$Data, $Filter>();
        Box::new(move |store, $lists, $form| {
            let mut $query = state.query_mut(&mut store.0);
            $body
        })
    }};
    ($store:ident, $lists:ident, $form:ident, $query:ident: $Data:ty, $Filter:ty,
        [$find:ident: $Found:ident] $body:block
    ) => {{
        let mut state = SystemState::<(Query<$Data, $Filter>, Query<&$Found>)>::new(&mut $store.0);
        Box::new(move |store, $lists, $form| {
            let (mut $query, others) =
                state.get_mut(&mut store.0).expect("queries are always valid");
            let $find = |id| others.get(id).ok().copied();
            $body
        })
    }};
}

/// A query that names a sparse set has no slices, and uses `for_each` in both forms.
macro_rules! system {
    ($Store:ty, $store:ident, $lists:ident, [$($id:ident: $Id:ty)?] [$($w:ident: $W:ident),*]
        [$($r:ident: $R:ident),*] [$($With:ident),*] [$($Without:ident),*] $find:tt $rule:block
    ) => {{
        type Data = ($($Id,)? $(&'static mut $W,)* $(&'static $R,)*);
        type Filter = ($(With<$With>,)* $(Without<$Without>,)*);
        with_queries!($store, $lists, form, query: Data, Filter, $find {
            if form == Form::Slices && let Ok(tables) = query.contiguous_iter_mut() {
                for ($($id,)? $(mut $w,)* $($r,)*) in tables {
                    $(let $w = $w.bypass_change_detection();)*
                    let rows = [$($w.len(),)* $($r.len(),)*][0];
                    $(let $w = &mut $w[..rows];)*
                    $(let $r = &$r[..rows];)*
                    $(let $id = &$id[..rows];)?
                    for row in 0..rows {
                        $(let $id = $id[row];)?
                        $(let $w = &mut $w[row];)*
                        $(let $r = &$r[row];)*
                        $rule
                    }
                }
                return;
            }
            query.iter_mut().for_each(|($($id,)? $(mut $w,)* $($r,)*)| {
                $(let $w = $w.bypass_change_detection();)*
                $rule
            });
        })
    }};
}

pub mod tables {
    use super::*;

    macro_rules! component {
        ($class:ident $Name:ident $declaration:item) => {
            #[derive(Component)]
            $declaration
        };
    }

    games!(Bevy<false>);
}

pub mod sparse_statuses {
    use super::*;

    macro_rules! component {
        (status $Name:ident $declaration:item) => {
            #[derive(Component)]
            #[component(storage = "SparseSet")]
            $declaration
        };
        ($class:ident $Name:ident $declaration:item) => {
            #[derive(Component)]
            $declaration
        };
    }

    games!(Bevy<true>);
}
