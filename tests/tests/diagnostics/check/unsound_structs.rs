use std::ptr::NonNull;

use partwise::__private::{Fields, Over, Rowed, Struct};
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

impl Rowed for Liar {
    type Row = (NonNull<Health>,);
    type __Mutability = <&'static Health as Rowed>::__Mutability;
    type __Form = Struct;
}

impl Over<Game> for Liar {
    type __Registry = Game;
}

// error: type mismatch | Mutability
impl RegisteredIn<Game> for Liar {}

/// It claims to be one of the library's own terms.
struct Native;

impl Rowed for Native {
    type Row = NonNull<Health>;
    type __Mutability = <&'static Health as Rowed>::__Mutability;
    type __Form = <&'static Health as Rowed>::__Form;
}

impl Over<Game> for Native {
    type __Registry = Game;
}

// error: `Native: | Walked
impl RegisteredIn<Game> for Native {}

#[derive(SystemParam)]
struct Patients<'w>(Query<'w, Game, &'static mut Health>);

fn keep(objects: &mut ObjectManager<Game>) {
    let mut kept = None;
    // error: escapes
    objects.run(|patients: Patients| kept = Some(patients));
}

fn main() {}
