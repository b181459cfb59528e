use std::ptr::NonNull;

use partwise::__private::{Fields, ForRegistry, Fetch, Struct};
use partwise::prelude::*;
use partwise::{RegisteredIn, SystemParam};

#[component]
struct Health(u32);

register_components! {
    struct Game { objects: 100, components: [Health] }
}

/// It writes, and claims only to read.
struct Liar;

impl Fields for Liar {
    type Tuple = &'static mut Health;

    fn into_tuple(self) -> Self::Tuple {
        Box::leak(Box::new(Health(0)))
    }

    fn from_tuple(_: Self::Tuple) -> Self {
        Self
    }
}

impl Fetch for Liar {
    type Row = (NonNull<Health>,);
    type __Mutability = <&'static Health as Fetch>::__Mutability;
    type __Form = Struct;
}

impl ForRegistry<Game> for Liar {
    type __Registry = Game;
}

// error: type mismatch | Mutability
impl RegisteredIn<Game> for Liar {}

/// It claims to be one of the library's own terms.
struct Native;

impl Fetch for Native {
    type Row = NonNull<Health>;
    type __Mutability = <&'static Health as Fetch>::__Mutability;
    type __Form = <&'static Health as Fetch>::__Form;
}

impl ForRegistry<Game> for Native {
    type __Registry = Game;
}

// error: `Native: | FetchIn
impl RegisteredIn<Game> for Native {}

#[derive(SystemParam)]
struct Patients<'w>(Query<'w, Game, &'static mut Health>);

fn keep(objects: &mut ObjectManager<Game>) {
    let mut kept = None;
    // error: escapes
    objects.run(|patients: Patients| kept = Some(patients));
}

fn main() {}
