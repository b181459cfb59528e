//! What is written comes back exactly, or is refused when it is written.

use std::collections::BTreeMap;
use std::ffi::CString;
use std::fmt::Debug;
use std::net::IpAddr;

use partwise::file::ErrorKind::Value;
use partwise::file::{from_bytes, to_bytes};
use partwise::prelude::*;
use partwise_tests::model::seeded;
use proptest::collection::{btree_map, vec};
use proptest::prelude::*;
use serde::de::DeserializeOwned;
use serde::ser::{Error, SerializeSeq};
use serde::{Deserialize, Serialize, Serializer};

use crate::assert_refused;
use crate::game::{Objects, bodies, crowd};

#[track_caller]
fn assert_comes_back<T: Serialize + DeserializeOwned + PartialEq + Debug>(value: T) {
    assert_eq!(from_bytes::<T>(&to_bytes(&value).unwrap()).unwrap(), value);
}

/// A float that equals only one with the same bits.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct Floats(f32, f64);

impl PartialEq for Floats {
    fn eq(&self, other: &Self) -> bool {
        (self.0.to_bits(), self.1.to_bits()) == (other.0.to_bits(), other.1.to_bits())
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Marker;

/// What serde can also read from the copy that it makes for `flatten` and for tags.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Plain {
    floats: Floats,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    skipped: Option<u8>,
    after: Option<i64>,
    slots: BTreeMap<(i8, char), Option<u64>>,
    /// Its two forms differ, as a readable one is text.
    address: IpAddr,
    bytes: CString,
    handle: Handle,
    marker: Marker,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind")]
enum Internal {
    Plain(Plain),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
enum Untagged {
    Flag(bool),
    Plain(Plain),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Flat {
    name: String,
    #[serde(flatten)]
    plain: Plain,
}

#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
enum Awkward {
    Unit,
    Empty {},
    Wide(i128, u128),
    Maybe(Option<Marker>, ()),
    Plain(Plain),
    Internal(Internal),
    Untagged(Untagged),
    Flat(Flat),
    Nested { all: Vec<Option<Awkward>> },
}

fn plain() -> impl Strategy<Value = Plain> {
    let special = [f32::INFINITY, f32::NEG_INFINITY, f32::NAN, -0.0].map(f32::to_bits);
    let bits = prop_oneof![any::<u32>(), proptest::sample::select(special.to_vec())];
    let floats =
        (bits, any::<u64>()).prop_map(|(a, b)| Floats(f32::from_bits(a), f64::from_bits(b)));
    let slots = btree_map(any::<(i8, char)>(), any::<Option<u64>>(), 0..20);
    let others = any::<(Option<u8>, Option<i64>, IpAddr, CString, u64)>();
    (floats, slots, others).prop_map(|(floats, slots, (skipped, after, address, bytes, bits))| {
        let handle = Handle::from_bits(bits).unwrap_or(Handle::DANGLING);
        Plain { floats, skipped, after, slots, address, bytes, handle, marker: Marker }
    })
}

fn awkward() -> impl Strategy<Value = Awkward> {
    let leaf = prop_oneof![
        Just(Awkward::Unit),
        Just(Awkward::Empty {}),
        any::<(i128, u128)>().prop_map(|(a, b)| Awkward::Wide(a, b)),
        any::<bool>().prop_map(|is_some| Awkward::Maybe(is_some.then_some(Marker), ())),
        plain().prop_map(Awkward::Plain),
        plain().prop_map(|it| Awkward::Internal(Internal::Plain(it))),
        plain().prop_map(|it| Awkward::Untagged(Untagged::Plain(it))),
        (any::<String>(), plain()).prop_map(|(name, plain)| Awkward::Flat(Flat { name, plain })),
    ];
    leaf.prop_recursive(3, 20, 4, |inner| {
        vec(proptest::option::of(inner), 0..4).prop_map(|all| Awkward::Nested { all })
    })
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn awkward_values_come_back_alone_and_in_a_manager(value in awkward()) {
        register_components! { struct Holder { objects: 1, components: [Awkward] } }

        let mut objects = ObjectManager::<Holder>::new();
        let handle = objects.create(value.clone()).unwrap();
        let file = to_bytes(&(&value, &objects)).unwrap();
        let (alone, objects): (Awkward, ObjectManager<Holder>) = from_bytes(&file).unwrap();
        prop_assert_eq!((&alone, objects.get(handle)), (&value, Some(&value)));
    }
}

#[test]
fn a_manager_of_many_blocks_comes_back_and_gives_the_same_bytes() {
    let objects = crowd(20_000);
    let file = to_bytes(&objects).unwrap();
    let loaded: Objects = from_bytes(&file).unwrap();
    assert!(bodies(&loaded) == bodies(&objects));
    assert!(to_bytes(&loaded).unwrap() == file);
}

#[test]
fn a_manager_comes_back_from_a_tagged_enum() {
    #[derive(Serialize, Deserialize)]
    #[serde(tag = "version")]
    enum Save {
        V1 { world: Objects },
    }
    let Save::V1 { world } = from_bytes(&to_bytes(&Save::V1 { world: crowd(9) }).unwrap()).unwrap();
    assert_eq!(bodies(&world), bodies(&crowd(9)));
}

#[test]
fn a_list_of_unknown_length_comes_back_across_blocks() {
    struct Evens(u32);
    impl Serialize for Evens {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            serializer.collect_seq((0..self.0).filter(|it| it % 2 == 0))
        }
    }
    let lens = [100_000, 0, 7, 100_000];
    let lists: Vec<Vec<u32>> = from_bytes(&to_bytes(&lens.map(Evens)).unwrap()).unwrap();
    assert!(lists == lens.map(|len| Vec::from_iter((0..len).step_by(2))));
}

#[test]
fn every_width_of_number_and_length_comes_back() {
    for bits in 0..64 {
        assert_comes_back((1_u64 << bits, -1_i64 << bits, true));
    }
    for len in [0, 15, 16, 31, 32, 255, 256, 65_535, 65_536] {
        let map = BTreeMap::from_iter((0..len).map(|key| (key, ())));
        let text = "x".repeat(len);
        assert_comes_back((CString::new(&*text).unwrap(), text, vec![false; len], map));
    }
}

#[test]
fn a_some_around_nothing_is_refused_with_its_place() {
    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
    struct Choice(Option<u8>);
    #[derive(Component, Serialize)]
    struct Aim {
        choice: Option<Choice>,
    }
    register_components! { struct Holder { objects: 1, components: [Aim] } }

    let mut objects = ObjectManager::<Holder>::new();
    objects.create(Aim { choice: Some(Choice(None)) }).ok().unwrap();
    let cause = "`pools.Aim.values.choice` can't be written: `Some(None)`";
    assert_refused(to_bytes(&objects), Value, cause);
    assert_refused(to_bytes(&Some(())), Value, "would be read as `None`");
    assert_comes_back([None, Some(Some(Choice(Some(0))))]);
    assert_comes_back(Some([None::<u8>]));
}

#[test]
fn a_serialize_that_fails_or_miscounts_is_refused() {
    struct Faulty(Option<usize>);
    impl Serialize for Faulty {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            let len = self.0.ok_or_else(|| S::Error::custom("the lock is poisoned"))?;
            let mut list = serializer.serialize_seq(Some(len))?;
            list.serialize_element(&1)?;
            list.end()
        }
    }
    assert_refused(to_bytes(&Faulty(None)), Value, "the lock is poisoned");
    assert_refused(to_bytes(&Faulty(Some(0))), Value, "announces 0 items, and gives 1");
    assert_refused(to_bytes(&Faulty(Some(2))), Value, "announces 2 items, and gives 1");
}

#[test]
fn an_extension_type_is_refused() {
    #[derive(Serialize)]
    #[serde(rename = "_ExtStruct")]
    struct Extension((i8, CString));
    assert_refused(to_bytes(&Extension((1, c"data".into()))), Value, "extension types");
}

#[cfg(feature = "templates")]
#[test]
fn any_value_comes_back_wherever_it_is() {
    use partwise::Value;

    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
    struct Props {
        maybe: Option<Value>,
        #[serde(flatten)]
        rest: BTreeMap<String, Value>,
    }
    let text = "{ a: ~, b: .inf, c: -170141183460469231731687303715884105728, d: { Text: a } }";
    let mut rest = text.parse::<Value>().unwrap().as_map().unwrap().clone();
    rest.insert("e".into(), Value::from_iter([("$number", "5")]));
    rest.insert("deep".into(), (0..100).fold(Value::from(1), |inner, _| vec![inner].into()));
    assert_comes_back(Props { maybe: Some(Value::Null), rest });
}
