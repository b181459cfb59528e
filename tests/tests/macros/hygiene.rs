//! Generated code among the user's own names.

#[no_implicit_prelude]
#[allow(dead_code, non_camel_case_types)]
mod hostile {
    struct Result;
    struct Option;
    struct Some;
    struct None;
    struct Vec;
    struct usize;
    struct str;
    struct bool;
    struct name;
    struct Registry;
    mod core {}
    mod partwise {}
    const OBJECTS: ::core::primitive::usize = 3;

    /// Has the names that the probes use.
    trait Everywhere {
        const CLONE: () = ();
        const CAST: () = ();
        const ID: () = ();
        fn serialize() {}
    }
    impl<T> Everywhere for T {}

    #[::partwise::component(capacity = OBJECTS, name = "E", alias = "F", requires(T), transient)]
    pub struct Entry;
    #[derive(::partwise::Component)]
    pub struct T;
    pub trait Lacks {}
    impl Lacks for T {}

    ::partwise::register_components! {
        pub struct List {
            objects: OBJECTS,
            components: [Entry, #[cfg(test)] T],
            groups: [(Entry, T)],
            resources: [u8],
            interfaces: [dyn Lacks],
            cues: [u8 => []],
            memory: 1 << 20,
        }
    }
}

#[test]
fn the_macros_need_no_imports_and_hide_no_names() {
    use hostile::{Entry, Lacks, List, T};
    let mut objects = partwise::ObjectManager::<List>::new();
    let object = objects.create((Entry, T)).unwrap();
    assert_eq!(objects.parts::<dyn Lacks>(object).count(), 1);
    assert_eq!((List::OBJECTS, List::FACTORIES.len(), List::factory("F").unwrap().id()), (3, 2, 0));
    const { assert!(List::MEMORY > 0) };
}

#[test]
fn the_users_own_macros_may_pass_any_kind_of_fragment() {
    macro_rules! game {
        ($visibility:vis $game:ident, $objects:expr, $name:literal, $interface:ty, $cue:path, $($part:ident),*; $other:ty) => {
            $(#[partwise::component(capacity = $objects - 1)] struct $part;)*
            partwise::register_components! {
                $visibility struct $game {
                    objects: $objects * 2,
                    components: [$($part,)* #[cfg(test)] #[alias = $name] $other = $objects],
                    interfaces: [$interface],
                    cues: [$cue => []],
                }
            }
        };
    }
    game!(Game, 1 + 2, "Old", dyn std::fmt::Debug, String, A, B; hostile::T);
    assert_eq!(crate::names::<Game>(), ["A", "B", "T"]);
    assert_eq!((Game::OBJECTS, Game::factory("Old").unwrap().capacity()), (6, 3));
}
