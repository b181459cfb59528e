//! A component of all the types that data tends to lose, and random values of it.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::ffi::CString;

use partwise::Value;
use partwise::prelude::*;
use proptest::collection::{btree_map, vec};
use proptest::option::of as maybe;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::strategy::ValueTree;
use serde::{Deserialize, Serialize};

macro_rules! types {
    ($($item:item)*) => {$(#[derive(Clone, Debug, Serialize, Deserialize)] $item)*};
}

types! {
    pub struct Shield;
    pub struct Wrapped(Option<()>);
    #[derive(PartialEq, Eq, PartialOrd, Ord)]
    pub enum External { Unit, Newtype(Option<Option<u8>>), Tuple(i8, char), Struct { on: bool } }
    #[serde(tag = "kind")]
    pub enum Internal { Unit, Struct { shield: Option<Shield>, reach: f32 } }
    #[serde(tag = "t", content = "c")]
    pub enum Adjacent { Unit, Newtype(Option<Shield>), Tuple(u64, f64) }
    #[serde(untagged)]
    #[derive(PartialEq, Eq, PartialOrd, Ord)]
    pub enum Untagged { Number(i64), Text(String), Struct { cached: Option<Option<u8>> } }
    pub struct Flattened { far: f32, nested: Option<Option<bool>>, counts: BTreeMap<u8, u8> }
}

impl Flattened {
    fn with_field_of(&self, name: &str, other: &Self) -> Self {
        match name {
            "far" => Self { far: other.far, ..self.clone() },
            "nested" => Self { nested: other.nested, ..self.clone() },
            _ => panic!("no field `{name}`"),
        }
    }
}

thread_local! {
    /// What `Awkward::default()` gives.
    pub static DEFAULT: RefCell<Option<Awkward>> = const { RefCell::new(None) };
}

macro_rules! awkward {
    (
        edited { $($name:ident: $type:ty = $values:expr,)* }
        bystanders { $($(#[$attribute:meta])* $other:ident: $other_type:ty = $other_values:expr,)* }
    ) => {
        #[component]
        #[derive(Clone, Debug, Serialize, Deserialize)]
        pub struct Awkward { $($name: $type,)* $($(#[$attribute])* $other: $other_type,)* }

        impl Awkward {
            /// The fields that a person can spell any value of.
            pub const EDITED: &[&str] = &[$(stringify!($name),)* "far", "nested"];

            pub fn with_field_of(&self, name: &str, other: &Self) -> Self {
                match name {
                    $(stringify!($name) => Self { $name: other.$name.clone(), ..self.clone() },)*
                    _ => Self { flattened: self.flattened.with_field_of(name, &other.flattened), ..self.clone() },
                }
            }

            pub fn any() -> impl Strategy<Value = Self> {
                Just(()).prop_perturb(|(), rng| {
                    let mut runner = proptest::test_runner::TestRunner::new_with_rng(Default::default(), rng);
                    Self {
                        $($name: $values.new_tree(&mut runner).unwrap().current(),)*
                        $($other: $other_values.new_tree(&mut runner).unwrap().current(),)*
                    }
                })
            }
        }
    };
}

awkward! {
    edited {
        shield: Option<Shield> = maybe(Just(Shield)),
        options: Option<Option<Option<u8>>> = any::<Option<Option<Option<u8>>>>(),
        wrapped: Option<Wrapped> = maybe(any::<Option<()>>().prop_map(Wrapped)),
        external: External = external(),
        internal: Internal = internal(),
        adjacent: Adjacent = adjacent(),
        untagged: Vec<Untagged> = vec(untagged(), 0..3),
        wide: (i128, u128, u64) = any::<(i128, u128, u64)>(),
        floats: (f32, f64) = (narrow(), wide()),
        letter: char = any::<char>(),
        text: String = text(),
        bytes: CString = vec(1..=255u8, 0..3).prop_map(|bytes| CString::new(bytes).unwrap()),
        vector: glam::Vec3 = [narrow(), narrow(), narrow()].prop_map(glam::Vec3::from),
        cell: Option<glam::IVec2> = maybe(any::<[i32; 2]>().prop_map(glam::IVec2::from)),
        friend: Option<Handle> = maybe(handle()),
        by_tuple: BTreeMap<(i8, String), u8> = map((any::<i8>(), text())),
        by_option: BTreeMap<Option<Option<bool>>, u8> = map(any::<Option<Option<bool>>>()),
        by_variant: BTreeMap<External, u8> = map(external()),
        by_handle: BTreeMap<Handle, u8> = map(handle()),
        by_wide: BTreeMap<u128, u8> = map(any::<u128>()),
        value: Option<Value> = maybe(value()),
    }
    bystanders {
        by_untagged: BTreeMap<Untagged, u8> = map(untagged()),
        by_text_or_none: BTreeMap<Option<String>, u8> = map(maybe(text())),
        lookalike: BTreeMap<String, String> = btree_map("\\$(number|some)", "[1a]", 0..2),
        #[serde(flatten)]
        flattened: Flattened = (narrow(), any::<Option<Option<bool>>>(), map(any::<u8>()))
            .prop_map(|(far, nested, counts)| Flattened { far, nested, counts }),
    }
}

impl Default for Awkward {
    fn default() -> Self {
        DEFAULT.with_borrow(Clone::clone).unwrap()
    }
}

fn map<K: Strategy<Value: Ord>>(keys: K) -> impl Strategy<Value = BTreeMap<K::Value, u8>> {
    vec((keys, any::<u8>()), 0..4).prop_map(BTreeMap::from_iter)
}

fn text() -> impl Strategy<Value = String> {
    prop_oneof!["(?s).{0,3}", "null|1|true|\\.inf|NaN|a\\+|\\[1\\]"]
}

fn narrow() -> impl Strategy<Value = f32> {
    prop_oneof![any::<f32>(), select(&[f32::NAN, f32::INFINITY, f32::NEG_INFINITY, -0.0, 0.1])]
}

fn wide() -> impl Strategy<Value = f64> {
    prop_oneof![any::<f64>(), narrow().prop_map(f64::from)]
}

fn handle() -> impl Strategy<Value = Handle> {
    let any = any::<u64>().prop_map(|bits| Handle::from_bits(bits).unwrap_or_default());
    prop_oneof![Just(Handle::DANGLING), any]
}

fn external() -> impl Strategy<Value = External> {
    prop_oneof![
        Just(External::Unit),
        any::<Option<Option<u8>>>().prop_map(External::Newtype),
        any::<(i8, char)>().prop_map(|(number, letter)| External::Tuple(number, letter)),
        any::<bool>().prop_map(|on| External::Struct { on }),
    ]
}

fn internal() -> impl Strategy<Value = Internal> {
    let fields = (maybe(Just(Shield)), any::<f32>());
    prop_oneof![
        Just(Internal::Unit),
        fields.prop_map(|(shield, reach)| Internal::Struct { shield, reach })
    ]
}

fn adjacent() -> impl Strategy<Value = Adjacent> {
    prop_oneof![
        Just(Adjacent::Unit),
        maybe(Just(Shield)).prop_map(Adjacent::Newtype),
        (any::<u64>(), wide()).prop_map(|(whole, float)| Adjacent::Tuple(whole, float)),
    ]
}

fn untagged() -> impl Strategy<Value = Untagged> {
    prop_oneof![
        (0..3i64).prop_map(Untagged::Number),
        text().prop_map(Untagged::Text),
        any::<Option<Option<u8>>>().prop_map(|cached| Untagged::Struct { cached }),
    ]
}

fn value() -> impl Strategy<Value = Value> {
    prop_oneof![
        Just(Value::Null),
        any::<i128>().prop_map(Value::Int),
        wide().prop_map(Value::from),
        vec(text(), 0..2).prop_map(Value::from),
    ]
}
