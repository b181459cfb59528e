//! partwise in the games. It declares nothing but the capacities of two rare types.

use partwise::prelude::*;
use workloads::game::{Holds, Store, Value, Variant};
use workloads::{Entry, Form, game_bundle, library, walk};

use crate::no_registry;

type Id = Handle;

pub fn entry(variant: Variant, size: usize) -> Entry {
    if variant == Variant::Frame { frame::sized(size) } else { varied::sized(variant, size) }
}

struct Partwise<R: Registry> {
    objects: ObjectManager<R>,
    variant: Variant,
}

impl<R: Registry> Store for Partwise<R> {
    type Id = Handle;
    const LIBRARY: &str = library::PARTWISE;
    const FORMS: &[Form] = &[Form::ForEach, Form::For];

    fn new(variant: Variant) -> Self {
        Self { objects: ObjectManager::new(), variant }
    }

    #[inline(never)]
    fn create_empty(&mut self, count: usize, ids: &mut Vec<Handle>) {
        ids.extend((0..count).map(|_| self.objects.create(()).expect("there is room")));
    }

    #[inline(never)]
    fn destroy(&mut self, ids: &[Handle]) {
        self.objects.destroy_many(ids);
    }
}

impl<T: Value + Component, R: Has<T>> Holds<T> for Partwise<R> {
    #[inline(never)]
    fn add(&mut self, values: impl Iterator<Item = (Handle, T)>) {
        for (id, value) in values {
            self.objects.add(id, value).expect("there is room");
        }
    }

    #[inline(never)]
    fn remove(&mut self, ids: &[Handle]) {
        for &id in ids {
            let _ = self.objects.remove::<T>(id);
        }
    }

    fn read(&self, id: Handle) -> Option<T> {
        self.objects.get::<T>(id).copied()
    }
}

macro_rules! component {
    ($class:ident $Name:ident $declaration:item) => {
        #[derive(Component, serde::Serialize, serde::Deserialize)]
        $declaration
    };
}

macro_rules! create {
    ($Store:ty, $own:tt $standard:tt) => {
        Box::new(|store, seeds, ids| {
            let make = |&seed, id| {
                ids.push(id);
                game_bundle!(seed, $own $standard)
            };
            store.objects.create_many(seeds, make).expect("there is room");
        })
    };
}

macro_rules! system {
    ($Store:ty, $store:ident, $lists:ident, [$($id:ident: $Id:ty)?] [$($w:ident: $W:ident),*]
        [$($r:ident: $R:ident),*] [$($With:ident),*] [$($Without:ident),*] [] $rule:block
    ) => {
        Box::new(|store, $lists, form| {
            let query = store.objects.query_mut::<($($Id,)? $(&mut $W,)* $(&$R,)*)>()
                $(.with::<$With>())*$(.without::<$Without>())*;
            walk!(form, query, |($($id,)? $($w,)* $($r,)*)| $rule);
        })
    };
    ($Store:ty, $store:ident, $lists:ident, [] [$($w:ident: $W:ident),*] [$($r:ident: $R:ident),*]
        [] [] [$find:ident: $Found:ident] $rule:block
    ) => {
        Box::new(|store, $lists, form| {
            type Joined = ($(&'static mut $W,)* $(&'static $R,)*);
            store.objects.run(|query: Query<Game, Joined>, others: Query<Game, &$Found>| {
                let $find = |id| others.get(id).copied();
                walk!(form, query, |($($w,)* $($r,)*)| $rule);
            });
        })
    };
}

// These come last, as they use the macros above.
mod frame;
mod varied;
