//! Which handles `#[component]` and `#[derive(MapHandles)]` find.
#![allow(clippy::type_complexity, reason = "the walk reads how a type is spelt")]

use std::borrow::Cow;
use std::cell::Cell;
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashMap, VecDeque};
use std::marker::PhantomData;
use std::num::NonZeroU8;
use std::rc::Rc;

use indexmap::{IndexMap, IndexSet};
use partwise::prelude::*;
use partwise::{Error, HandleMap, MapHandles, StateMachine};
use smallvec::SmallVec;

/// Checks that a copy of what `make` gives for an object equals what it gives for the copy.
macro_rules! follows {
    ($T:ty, $make:expr) => {{
        register_components! { struct Game { objects: 2, components: [$T] } }
        let (mut objects, make) = (ObjectManager::<Game>::new(), $make);
        let original = objects.create(()).unwrap();
        objects.add(original, make(original, original)).unwrap();
        let copy = objects.duplicate(original).unwrap();
        assert_eq!(objects.get::<$T>(copy), Some(&make(copy, original)));
    }};
}

/// Checks that carrying what `make` gives fails, names the field, and changes nothing.
macro_rules! is_refused {
    ($T:ty, $field:literal, $make:expr) => {{
        register_components! { struct Game { objects: 2, components: [$T] } }
        let ([mut objects, mut other], make) =
            ([(); 2].map(|()| ObjectManager::<Game>::new()), $make);
        let original = objects.create(()).unwrap();
        objects.add(original, make(original)).ok().unwrap();
        let moved = objects.transfer(original, &mut other, &mut HandleMap::new());
        for outcome in [objects.duplicate(original), moved] {
            assert!(matches!(outcome, Err(Error::Unreached { field: $field, .. })), "{outcome:?}");
        }
        assert_eq!((objects.len(), other.len()), (1, 0));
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

/// Nor does this, which has no handle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Hand;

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
        #[map_handles(skip)]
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

#[test]
fn collections_that_also_hold_types_without_the_trait() {
    #[derive(Component, Clone, Debug, PartialEq)]
    struct Mixed {
        maps: (HashMap<Hand, Handle>, BTreeMap<Handle, Hand>, BTreeSet<(Hand, Handle)>),
        route: Vec<(Handle, glam::Vec2)>,
        deep: Option<Box<[[(Hand, Result<Handle, Hand>); 1]]>>,
    }
    follows!(Mixed, |new, _| Mixed {
        maps: ([(Hand, new)].into(), [(new, Hand)].into(), [(Hand, new)].into()),
        route: vec![(new, glam::Vec2::ONE)],
        deep: Some(Box::new([[(Hand, Ok(new))]])),
    });
}

#[test]
fn aliases_of_such_collections() {
    type Worn = HashMap<Hand, Handle>;
    type Seats = BTreeMap<Handle, Hand>;
    type Route = Vec<(Handle, Hand)>;
    #[derive(Component, Clone, Debug, PartialEq)]
    struct Aliased(Worn, Seats, Option<Route>);
    follows!(Aliased, |new, _| Aliased(
        [(Hand, new)].into(),
        [(new, Hand)].into(),
        Some(vec![(new, Hand)])
    ));
}

#[test]
fn the_collections_of_other_crates() {
    /// Like `arrayvec`'s, but it iterates only by `&mut`.
    #[derive(Clone, Debug, PartialEq)]
    struct Few<T, const N: usize>([T; N]);

    impl<'a, T, const N: usize> IntoIterator for &'a mut Few<T, N> {
        type Item = &'a mut T;
        type IntoIter = std::slice::IterMut<'a, T>;

        fn into_iter(self) -> Self::IntoIter {
            self.0.iter_mut()
        }
    }

    const ONE: usize = 1;
    #[derive(Component, Clone, Debug, PartialEq)]
    struct Others {
        few: Few<(Handle, Hand), ONE>,
        small: (SmallVec<[Handle; 2]>, SmallVec<[(Hand, Handle); ONE]>),
        ordered: (IndexMap<Handle, Hand>, IndexMap<Hand, Handle>, IndexSet<Handle>),
    }
    follows!(Others, |new, _| Others {
        few: Few([(new, Hand)]),
        small: ([new; 2].into(), [(Hand, new)].into()),
        ordered: ([(new, Hand)].into(), [(Hand, new)].into(), [new].into()),
    });
}

#[test]
fn a_component_inside_another_or_inside_itself() {
    #[derive(Component, Clone, Debug, PartialEq)]
    struct Inner(Handle);
    #[derive(Component, Clone, Debug, PartialEq)]
    struct Outer(Inner, Vec<Outer>);
    follows!(Outer, |new, _| Outer(Inner(new), vec![Outer(Inner(new), Vec::new())]));
}

#[test]
fn the_derive_asks_nothing_of_a_marker_and_walks_beside_a_parameter_without_the_trait() {
    #[derive(Clone, Debug, PartialEq, MapHandles)]
    struct Typed<Kind>(Handle, PhantomData<Kind>);
    #[derive(Clone, Debug, PartialEq, MapHandles)]
    struct Held<T>(Handle, T);
    #[derive(Component, Clone, Debug, PartialEq)]
    struct Car(Typed<Hand>, Held<Hand>);
    static_assertions::assert_impl_all!(Typed<Hand>: MapHandles);
    follows!(Car, |new, _| Car(Typed(new, PhantomData), Held(new, Hand)));
}

#[test]
#[deny(warnings)]
fn expecting_dead_code_changes_nothing() {
    #[component]
    #[derive(Clone, Debug, PartialEq)]
    #[expect(dead_code)]
    struct Whole(Handle, u32);
    #[component]
    #[derive(Clone, Debug, PartialEq)]
    struct Field(#[expect(dead_code)] Handle);
    follows!(Whole, |new, _| Whole(new, 0));
    follows!(Field, |new, _| Field(new));
}

#[test]
fn a_handle_that_a_type_spells_and_the_walk_misses_is_an_error() {
    #[derive(Clone, MapHandles)]
    struct Inside(Vec<Cell<Option<Handle>>>);
    #[derive(Clone)]
    struct Wrapper<T>(T);
    #[derive(Component, Clone)]
    enum Lost {
        Shared { seen: Handle, target: Rc<Handle> },
        Nested { inside: Inside },
        Wrapped(Hand, Wrapper<(Hand, Handle)>),
    }
    is_refused!(Lost, "target", |it| Lost::Shared { seen: it, target: Rc::new(it) });
    is_refused!(Lost, "inside", |it| Lost::Nested { inside: Inside(vec![Cell::new(Some(it))]) });
    is_refused!(Lost, "1", |it| Lost::Wrapped(Hand, Wrapper((Hand, it))));
}

#[test]
fn functions_trait_objects_markers_and_skipped_fields_are_no_error() {
    #[component]
    #[derive(Clone)]
    struct Fine {
        calls: (fn(Handle) -> Handle, Rc<dyn Fn(Handle)>),
        marker: Rc<PhantomData<Handle>>,
        #[map_handles(skip)]
        original: Handle,
    }
    register_components! { struct Game { objects: 2, components: [Fine] } }

    let mut objects = ObjectManager::<Game>::new();
    let original = objects.create(()).unwrap();
    objects
        .add(original, Fine { calls: (|it| it, Rc::new(drop)), marker: Rc::default(), original })
        .unwrap();
    let copy = objects.duplicate(original).unwrap();
    assert_eq!(objects.get::<Fine>(copy).unwrap().original, original);
}

#[test]
#[cfg(all(debug_assertions, feature = "serde"))]
fn a_debug_build_notices_a_handle_that_serde_meets_in_a_type_without_the_derive() {
    #[derive(Clone, serde::Serialize)]
    struct Hidden(Handle);
    #[derive(Component, Clone, serde::Serialize)]
    struct Plan {
        #[serde(skip)]
        cached: Handle,
        next: Hidden,
    }
    is_refused!(Plan, "next", |it| Plan {
        cached: Handle::from_bits(1 << 30).unwrap(),
        next: Hidden(it)
    });
}

#[test]
#[cfg(feature = "templates")]
fn expecting_dead_code_doesnt_change_what_an_edit_keeps() {
    #[component]
    #[derive(serde::Serialize, serde::Deserialize)]
    struct Sign {
        text: String,
        size: u8,
        #[serde(skip)]
        #[expect(dead_code)]
        cached: u8,
    }
    register_components! { struct Game { objects: 1, components: [Sign] } }

    let mut objects = ObjectManager::<Game>::new();
    let sign =
        objects.create(Sign { text: String::with_capacity(99), size: 1, cached: 0 }).unwrap();
    let data: partwise::Value = serde_json::from_str(r#"{ "size": 2 }"#).unwrap();
    objects.edit(sign, "Sign", &data).unwrap();
    let sign = objects.get::<Sign>(sign).unwrap();
    assert_eq!((sign.size, sign.text.capacity()), (2, 99));
}
