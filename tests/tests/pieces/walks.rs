//! Which handles `#[component]` and `#[derive(MapHandles)]` find.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashMap, VecDeque};
use std::num::NonZeroU8;
use std::rc::Rc;

use partwise::prelude::*;
use partwise::{MapHandles, StateMachine};

/// Checks that a copy of what `make` gives for an object equals what it gives for the copy.
macro_rules! follows {
    ($T:ty, $make:expr) => {{
        register_components! { struct Game { objects: 2, components: [$T] } }
        let (mut objects, make) = (ObjectManager::<Game>::new(), $make);
        let original = objects.create(()).unwrap();
        objects.add(original, make(original, original)).unwrap();
        let copy = objects.duplicate_remapped(original).unwrap();
        assert_eq!(objects.get::<$T>(copy), Some(&make(copy, original)));
    }};
}

#[derive(Clone, Debug, PartialEq, MapHandles)]
enum Order<T> {
    Guard { whom: Handle, radius: f32 },
    Then(Box<Order<T>>, T),
}

/// It doesn't have the trait.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Foreign(Handle);

#[test]
fn the_standard_holders() {
    #[derive(Component, Clone, Debug, PartialEq)]
    struct All {
        few: (Option<Handle>, [Handle; 2], Box<[Handle]>),
        pairs: VecDeque<(f32, Handle)>,
        keyed: (HashMap<Handle, String>, BTreeMap<u8, Handle>, BTreeSet<Handle>),
        wrapped: (Reverse<Handle>, Result<Handle, Cow<'static, str>>, NonZeroU8),
        nested: Order<Handle>,
        foreign: Foreign,
        shared: Rc<Handle>,
    }
    follows!(All, |new, old| All {
        few: (Some(new), [new; 2], [new].into()),
        pairs: [(1.0, new)].into(),
        keyed: ([(new, "a".into())].into(), [(1, new)].into(), [new].into()),
        wrapped: (Reverse(new), Ok(new), NonZeroU8::MIN),
        nested: Order::Then(Box::new(Order::Guard { whom: new, radius: 1.0 }), new),
        foreign: Foreign(old),
        shared: Rc::new(old),
    });
}

#[test]
fn enums_aliases_and_conditional_fields() {
    type Who = Handle;
    #[component]
    #[derive(Clone, Debug, PartialEq)]
    enum Mood {
        #[cfg(any())]
        Gone(Missing),
        Angry(u8, #[cfg(any())] Missing, Who),
    }
    follows!(Mood, |new, _| Mood::Angry(1, new));
}

#[test]
fn packed_fields() {
    #[component]
    #[derive(Clone, Copy, Debug, PartialEq)]
    #[repr(C, packed)]
    struct Packed(u8, Handle, Foreign, Option<Handle>);
    follows!(Packed, |new, old| Packed(1, new, Foreign(old), Some(new)));
}

#[test]
#[deny(warnings)]
fn a_walk_allows_the_lints_that_its_fields_allow() {
    #[deprecated]
    type Old = Handle;
    #[derive(Component, Clone, Debug, PartialEq)]
    struct Plain(#[expect(deprecated)] Old, #[allow(unused_parens)] (Handle));
    #[derive(Component, Clone, Debug, PartialEq)]
    #[repr(C, packed)]
    struct Packed(#[allow(deprecated)] Old);
    follows!(Plain, |new, _| Plain(new, new));
    follows!(Packed, |new, _| Packed(new));
}

#[test]
fn a_walk_allows_no_lint_that_its_crate_may_forbid() {
    #[forbid(unused_imports, unreachable_patterns, irrefutable_let_patterns)]
    mod strict {
        #[derive(partwise::Component, Clone, Debug, PartialEq)]
        pub enum Only {
            One(partwise::Handle),
        }
    }
    follows!(strict::Only, |new, _| strict::Only::One(new));
}

#[test]
fn the_derive_walks_a_type_that_expects_dead_code() {
    #[derive(Component, MapHandles, Clone, Debug, PartialEq)]
    #[expect(dead_code, reason = "nothing is idle")]
    enum Task {
        Idle,
        Follow(Handle),
    }
    follows!(Task, |new, _| Task::Follow(new));
}

#[test]
fn a_generic_component_walks_its_parameter_only_with_the_derive() {
    #[derive(Component, Clone, Debug, PartialEq)]
    struct Plain<T>(Handle, T);
    #[derive(Component, MapHandles, Clone, Debug, PartialEq)]
    struct Derived<T>(Handle, T);
    follows!(Plain<Handle>, |new, old| Plain(new, old));
    follows!(Derived<Handle>, |new, _| Derived(new, new));
    follows!(Derived<Foreign>, |new, old| Derived(new, Foreign(old)));
}

#[test]
fn a_components_own_impl_wins() {
    #[derive(Component, Clone, Debug, PartialEq)]
    struct Own(Handle, Foreign);

    impl MapHandles for Own {
        fn map_handles(&mut self, map: &mut dyn FnMut(Handle) -> Handle) {
            self.1.0 = map(self.1.0);
        }
    }
    follows!(Own, |new, old| Own(old, Foreign(new)));
}

#[test]
fn a_state_machine_has_the_trait_if_its_state_does() {
    let mut objects = crate::game::Objects::new();
    let [old, new] = [(); 2].map(|()| objects.create(()).unwrap());
    let mut machine = StateMachine::new(Some(old));
    machine.map_handles(&mut |_| new);
    assert_eq!(*machine.state(), Some(new));
}
