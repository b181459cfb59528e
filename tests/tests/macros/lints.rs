//! Generated code raises no lint of its own, and heeds the user's. This crate denies warnings.

use partwise::prelude::*;
use partwise::register_module;

use crate::names;

#[component(capacity = 1)]
#[deprecated]
struct Old;
#[derive(Component)]
#[deprecated = "use another"]
struct Older<T>(T);

#[component(requires(Old))]
#[allow(deprecated)]
struct Allows;
#[component(requires(Old))]
#[expect(deprecated, reason = "it is going too")]
struct Expects;

#[test]
fn a_deprecated_type_is_silent_where_it_is_defined_and_where_that_is_allowed() {
    register_components! {
        #[allow(deprecated)]
        struct OnStruct { objects: 1, components: [Old, #[cfg(test)] Older<u8>, Allows, Expects] }
    }
    register_components! {
        #[expect(deprecated)]
        struct Expecting { objects: 1, components: [Old] }
    }
    register_components! {
        #[cfg_attr(test, doc = "Conditional.", allow(deprecated))]
        struct Conditional { objects: 1, components: [Old] }
    }
    register_components! {
        struct OnEntry { objects: 1, components: [#[allow(deprecated)] Old] }
    }
    assert_eq!(names::<OnStruct>().len(), 4);
    assert_eq!([names::<Expecting>(), names::<Conditional>(), names::<OnEntry>()], [["Old"]; 3]);
}

#[test]
fn what_a_module_allows_is_no_concern_of_its_includer() {
    register_module! {
        #[allow(deprecated)]
        trait OnTrait { components: [Old] }
    }
    register_module! { trait OnEntry { components: [#[cfg_attr(test, allow(deprecated))] Older<u8>] } }
    register_components! { struct Game { objects: 1, include: [OnTrait, OnEntry] } }
    assert_eq!(names::<Game>(), ["Old", "Older<u8>"]);
}

#[allow(dead_code)]
mod silent_where_defined {
    partwise::register_components! {
        #[deprecated]
        struct OldGame { objects: 1, components: [] }
    }
    partwise::register_module! {
        #[deprecated]
        pub trait OldModule {}
    }
}
