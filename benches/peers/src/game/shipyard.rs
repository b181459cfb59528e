//! shipyard in the games, through views.

use shipyard::{
    AddComponent, Component, Delete, EntitiesViewMut, EntityId as Id, Get, IntoIter, View, ViewMut,
    World,
};
use workloads::game::{Holds, Seed, Store, Value, Variant};
use workloads::{Form, library};

// The batch call never reuses a slot, so objects are filled through one view after another.
use super::create_by_columns as create;

struct Shipyard(World);

impl Shipyard {
    fn view<T: Component + Value>(&self) -> View<'_, T> {
        self.0.borrow::<View<T>>().expect("nothing else borrows it")
    }

    fn view_mut<T: Component + Value>(&self) -> ViewMut<'_, T> {
        self.0.borrow::<ViewMut<T>>().expect("nothing else borrows it")
    }
}

impl Store for Shipyard {
    type Id = Id;
    const LIBRARY: &str = library::SHIPYARD;
    const FORMS: &[Form] = &[Form::ForEach];

    fn new(_: Variant) -> Self {
        Self(World::new())
    }

    fn create_empty(&mut self, count: usize, ids: &mut Vec<Id>) {
        let mut entities = self.0.borrow::<EntitiesViewMut>().expect("nothing else borrows it");
        ids.extend((0..count).map(|_| entities.add_entity((), ())));
    }

    fn destroy(&mut self, ids: &[Id]) {
        for &id in ids {
            self.0.delete_entity(id);
        }
    }
}

impl<T: Value + Component> Holds<T> for Shipyard {
    fn add(&mut self, values: impl Iterator<Item = (Id, T)>) {
        let mut view = self.view_mut::<T>();
        values.for_each(|(id, value)| view.add_component_unchecked(id, value));
    }

    fn remove(&mut self, ids: &[Id]) {
        let mut view = self.view_mut::<T>();
        for &id in ids {
            view.delete(id);
        }
    }

    fn read(&self, id: Id) -> Option<T> {
        self.view::<T>().get(id).ok().copied()
    }
}

macro_rules! component {
    ($class:ident $Name:ident $declaration:item) => {
        #[derive(Component)]
        $declaration
    };
}

/// Walks a join, with its handles only if they are asked for. A lone view's items aren't tuples.
macro_rules! for_each {
    (($view:expr,), [$id:ident] ($item:ident, ..), $rule:block) => {
        $view.iter().with_id().for_each(|($id, $item)| $rule)
    };
    ($join:expr, [] $item:pat, $rule:block) => {
        $join.iter().for_each(|$item| $rule)
    };
    ($join:expr, [$id:ident] $item:pat, $rule:block) => {
        $join.iter().with_id().for_each(|($id, $item)| $rule)
    };
}

macro_rules! system {
    ($Store:ty, $store:ident, $lists:ident, [$($id:ident: $Id:ty)?] [$($w:ident: $W:ident),*]
        [$($r:ident: $R:ident),*] [$($With:ident),*] [$($Without:ident),*]
        [$($find:ident: $Found:ident)?] $rule:block
    ) => {
        Box::new(|store, $lists, _| {
            $(let view = store.view::<$Found>(); let $find = |id| view.get(id).ok().copied();)?
            for_each!(
                (
                    $(&mut store.view_mut::<$W>(),)* $(&store.view::<$R>(),)*
                    $(&store.view::<$With>(),)* $(!&store.view::<$Without>(),)*
                ),
                [$($id)?] ($($w,)* $($r,)* ..),
                $rule
            );
        })
    };
}

games!(Shipyard);
