//! Every macro works where lints are forbidden, so that no `#[allow]` of its own could silence them.
#![forbid(let_underscore, non_camel_case_types, non_snake_case, rust_2018_idioms, unused)]
// The macro of `inventory` allows a lint of these groups.
#![cfg_attr(not(feature = "catalog"), forbid(nonstandard_style, warnings))]
#![forbid(deprecated, missing_debug_implementations, missing_docs, non_local_definitions)]
#![forbid(private_bounds, private_interfaces, type_alias_bounds, unfulfilled_lint_expectations)]
#![forbid(trivial_casts, unused_lifetimes, unused_qualifications, unused_results)]
#![forbid(clippy::all, clippy::pedantic, clippy::allow_attributes)]

use partwise::prelude::*;
use partwise::{Bundle, MapHandles, QueryData, SystemParam, register_module};

#[component(capacity = 4, alias = "Place")]
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Position(u8);

#[derive(Component, Debug)]
#[component(requires(Position = default), excludes(Follows), packed)]
pub struct Route<T>(T, Stops);

#[component(link)]
#[derive(Clone, Debug)]
pub struct Follows(Handle);

#[component(indexed)]
#[expect(missing_copy_implementations)]
#[derive(Debug, PartialEq, Eq, Hash)]
struct Expecting(#[cfg_attr(test, expect(variant_size_differences))] Handle);

#[derive(Debug, Default, MapHandles)]
pub struct Stops(Vec<Handle>);

#[derive(Debug)]
pub struct Honk;
#[derive(Debug)]
pub struct Mirror;
pub trait Shown {}
impl Shown for Route<u8> {}
impl<R: Roads> Listener<R, Honk> for Route<u8> {}

mod far {
    partwise::register_module! { pub trait Far { components: [crate::forbids::Position] } }
}

register_module! {
    /// Has every key.
    pub trait Roads {
        components: [Position, Route<u8> = 2, Follows, #[cfg(false)] Missing],
        groups: [(Position, Follows)],
        resources: [Stops],
        interfaces: [dyn Shown],
        cues: [Honk => [Route<u8>]],
        watchers: [Mirror => [Follows]],
        retired: ["Toll"],
    }
}

#[derive(Bundle)]
struct Bus(Position, Route<u8>);

#[derive(QueryData)]
struct Parked<'w>(&'w mut Position);

#[derive(SystemParam)]
struct Depot<'w, R: Roads>(Query<'w, R, Parked<'static>>);

#[test]
fn a_game_of_every_macro_runs() {
    register_module! {
        /// Is inside a function.
        pub trait Town { include: [Roads, far::Far] }
    }
    register_components! {
        #[expect(missing_copy_implementations)]
        struct Game { objects: 4, include: [Town], components: [Position = 3, Expecting] }
    }

    let mut objects = ObjectManager::<Game>::new();
    let bus = objects.create(Bus(Position(1), Route(0, Stops::default()))).ok().unwrap();
    objects.run(|depot: Depot<'_, Game>| depot.0.for_each(|parked| parked.0.0 += 1));
    assert_eq!(objects.get::<Position>(bus), Some(&Position(2)));
}
