//! specs in the games, with the storage that its manual advises for each type.

use specs::{
    Component, DenseVecStorage, Entity as Id, Join, NullStorage, VecStorage, World, WorldExt,
};
use workloads::game::{Holds, Seed, Store, Value, Variant};
use workloads::{Form, library};

use super::create_by_columns as create;

struct Specs(World);

impl Store for Specs {
    type Id = Id;
    const LIBRARY: &str = library::SPECS;
    const FORMS: &[Form] = &[Form::ForEach];

    fn new(_: Variant) -> Self {
        Self(World::new())
    }

    fn tidy(&mut self) {
        self.0.maintain();
    }

    fn create_empty(&mut self, count: usize, ids: &mut Vec<Id>) {
        ids.extend(self.0.create_iter().take(count));
    }

    fn destroy(&mut self, ids: &[Id]) {
        self.0.delete_entities(ids).expect("the objects are alive");
    }
}

impl<T: Value + Component<Storage: Default>> Holds<T> for Specs {
    fn register(&mut self) {
        self.0.register::<T>();
    }

    fn add(&mut self, values: impl Iterator<Item = (Id, T)>) {
        let mut storage = self.0.write_storage::<T>();
        for (id, value) in values {
            storage.insert(id, value).expect("the object is alive");
        }
    }

    fn remove(&mut self, ids: &[Id]) {
        let mut storage = self.0.write_storage::<T>();
        for &id in ids {
            storage.remove(id);
        }
    }

    fn read(&self, id: Id) -> Option<T> {
        self.0.read_storage::<T>().get(id).copied()
    }
}

macro_rules! component {
    (common $($rest:tt)*) => { component!(in VecStorage $($rest)*); };
    (rare $($rest:tt)*) => { component!(in DenseVecStorage $($rest)*); };
    (status $($rest:tt)*) => { component!(in DenseVecStorage $($rest)*); };
    (tag $($rest:tt)*) => { component!(in NullStorage $($rest)*); };
    (in $Storage:ident $Name:ident $declaration:item) => {
        $declaration

        impl Component for $Name {
            type Storage = $Storage<Self>;
        }
    };
}

macro_rules! system {
    ($Store:ty, $store:ident, $lists:ident, [$($id:ident: $Id:ty)?] [$($w:ident: $W:ident),*]
        [$($r:ident: $R:ident),*] [$($With:ident),*] [$($Without:ident),*]
        [$($find:ident: $Found:ident)?] $rule:block
    ) => {
        Box::new(|Specs(world), $lists, _| {
            $(let view = world.read_storage::<$Found>(); let $find = |id| view.get(id).copied();)?
            $(let $id = world.entities();)?
            (
                $(&$id,)? $(&mut world.write_storage::<$W>(),)* $(&world.read_storage::<$R>(),)*
                $(&world.read_storage::<$With>(),)* $(!&world.read_storage::<$Without>(),)*
            )
                .join()
                .for_each(|($($id,)? $($w,)* $($r,)* ..)| $rule);
        })
    };
}

games!(Specs);
