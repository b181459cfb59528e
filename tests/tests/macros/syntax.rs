//! Valid Rust that a macro might fail to read.

use std::marker::PhantomData;

use partwise::prelude::*;
use partwise::register_module;

use crate::names;

const BIG: bool = true;

#[component]
struct Field([u8; if BIG { 8 } else { 4 }]);
#[derive(Component)]
#[repr(u8)]
enum Discriminant {
    Only = match BIG {
        true => 1,
        false => 2,
    },
}
#[component(requires(Holds<[u8; if BIG { 1 } else { 2 }]>))]
struct Header<
    F: Fn() -> Vec<u8> = fn() -> Vec<u8>,
    T = [u8; if BIG { 8 } else { 4 }],
    const N: i8 = -1,
>(PhantomData<(F, T)>)
where
    T: AsRef<[u8]> + IntoIterator<Item = u8>,
    [u8; if BIG { 8 } else { 4 }]: Copy;
#[component]
pub struct Holds<T>(T);

#[test]
fn any_expression_may_stand_in_a_definition_or_in_a_listed_type() {
    register_module! {
        trait Bytes { components: [#[name = "Byte"] Holds<[u8; if BIG { 1 } else { 2 }]> = 1] }
    }
    register_components! {
        struct Game { objects: 2, include: [Bytes], components: [Field, Discriminant, Header] }
    }
    let mut objects = ObjectManager::<Game>::new();
    let object = objects.create((Field([1; 8]), Discriminant::Only)).unwrap();
    let header = || -> Header { Header(PhantomData) };
    assert!(objects.add(object, header()).is_err());
    assert!(objects.add(object, Holds([0_u8])).is_ok() && objects.add(object, header()).is_ok());
    assert_eq!(objects.get::<Field>(object).unwrap().0.len(), 8);
}

#[test]
fn a_generic_parameter_may_have_a_condition() {
    #[component(capacity = 1)]
    #[partwise::component(name = "Gone")]
    struct Body<#[cfg(any())] T>;
    #[component(capacity = N)]
    struct Mixed<#[cfg(any())] 'a, #[cfg(test)] T, #[cfg(any())] U: Missing, const N: usize>(
        PhantomData<T>,
    );
    register_components! { struct Game { objects: 4, components: [Body, Mixed<u8, 3>] } }
    let table: Vec<_> = Game::FACTORIES.iter().map(|f| (f.name(), f.capacity())).collect();
    assert_eq!(table, [("Gone", 1), ("Mixed<u8, 3>", 3)]);
}

#[test]
fn a_name_is_any_const_text() {
    const OLD: &str = "Old";
    const fn pick(big: bool) -> &'static str {
        if big { "Big" } else { "Small" }
    }
    macro_rules! stat {
        ($stat:ident) => {
            #[component(name = concat!("stat.", stringify!($stat)), alias = OLD)]
            struct $stat;
        };
    }
    stat!(Luck);
    register_components! {
        struct Game {
            objects: 1,
            components: [Luck, #[name = pick(BIG)] #[alias = if BIG { "Yes" } else { "No" }] Field],
            resources: [#[name = concat!("the", "Byte")] u8],
            retired: [stringify!(Mana)],
        }
    }
    assert_eq!(names::<Game>(), ["stat.Luck", "Big"]);
    assert_eq!(["Old", "Yes"].map(|alias| Game::factory(alias).unwrap().id()), [0, 1]);
}
