//! Components of every shape, and with every serde attribute.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::fmt::Debug;
use std::rc::Rc;

use partwise::Value;
use partwise::prelude::*;
use serde::{Deserialize, Serialize};

use crate::game::{Position, Store, Sword, assert_errors, mistakes, part, value, yaml};

macro_rules! components {
    ($($item:item)*) => {$(
        #[component]
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        $item
    )*};
}

components! {
    struct Level(u8);
    struct Pair(i32, String);
    #[derive(Default)] struct Words(Vec<String>);
    struct Wrapped(Position);
    #[derive(Default)] #[serde(transparent)] struct Clear { inner: Option<i8> }
    #[derive(Default)] struct Any(Value);

    #[derive(Default)]
    enum Mode { #[default] Idle, Wait(f32), Go(i8, i8), Patrol { speed: f32 } }

    #[serde(tag = "kind")]
    enum Shape {
        Dot,
        Circle { #[serde(alias = "r")] radius: f32, #[serde(default)] layer: u8 },
        Square { side: f32, #[serde(default)] layer: u8 },
    }

    #[serde(tag = "t", content = "c")]
    enum Order { Halt, March { pace: u8 } }

    #[serde(untagged)]
    enum Amount { Exact(u8), Range { low: u8, high: u8 } }

    #[derive(Default)]
    struct Flat {
        id: u8,
        #[serde(flatten)] look: Look,
        #[serde(default, skip_serializing_if = "Vec::is_empty")] shapes: Vec<Shape>,
    }

    struct Job { #[serde(flatten)] task: Task }

    #[derive(Default)]
    struct Open { id: u8, #[serde(flatten)] rest: BTreeMap<String, Value> }

    #[derive(Default)]
    #[serde(rename_all = "camelCase", deny_unknown_fields)]
    struct Styled {
        top_speed: u8,
        #[serde(rename = "hp+")] bonus: u8,
        #[serde(skip)] cache: u8,
        #[serde(skip_deserializing)] derived: u8,
        #[serde(skip_serializing_if = "Option::is_none")] note: Option<String>,
    }

    struct Sparse { needed: u8, #[serde(default = "seven")] lucky: u8, maybe: Option<u8> }

    struct Numbers { big: u64, low: i64, huge: u128, least: i128, tiny: f32, fine: f64, letter: char }

    #[derive(Default)]
    struct Keyed {
        ints: HashMap<i32, u8>,
        flags: BTreeMap<bool, u8>,
        sides: BTreeMap<Side, u8>,
        cells: BTreeMap<(i8, i8), u8>,
    }

    #[serde(try_from = "Bounds")]
    struct Span { low: u8, high: u8 }

    #[derive(Default)] struct Target { handle: Handle, after: std::time::Duration }

    #[derive(Default)] struct Local(#[serde(skip)] Rc<u8>, u8);
}

/// Reads from `grey` as well as from its fields.
#[component]
#[derive(Clone, Debug, PartialEq, Serialize)]
struct Tint(Position);

impl<'de> Deserialize<'de> for Tint {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Tint(Position { x: 0.5, y: 0.5 }))
    }
}

impl<'de> serde::de::Visitor<'de> for Tint {
    type Value = Self;

    fn expecting(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("a tint")
    }

    fn visit_str<E>(self, _: &str) -> Result<Self, E> {
        Ok(self)
    }

    fn visit_map<A: serde::de::MapAccess<'de>>(self, map: A) -> Result<Self, A::Error> {
        Position::deserialize(serde::de::value::MapAccessDeserializer::new(map)).map(Self)
    }
}

fn seven() -> u8 {
    7
}

impl Default for Shape {
    fn default() -> Self {
        Self::Circle { radius: 1.0, layer: 3 }
    }
}

impl Default for Numbers {
    fn default() -> Self {
        let (big, low, huge, least) = (u64::MAX, i64::MIN, u128::MAX, i128::MIN);
        Self { big, low, huge, least, tiny: 7.038_531e-26, fine: f64::INFINITY, letter: 'é' }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Look {
    #[serde(alias = "color")]
    colour: String,
    marks: HashSet<u8>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
enum Task {
    Dig { depth: u8 },
    Sow { seeds: u8 },
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
enum Side {
    Left,
}

#[derive(Deserialize)]
struct Bounds {
    low: u8,
    high: u8,
}

impl TryFrom<Bounds> for Span {
    type Error = &'static str;

    fn try_from(Bounds { low, high }: Bounds) -> Result<Self, Self::Error> {
        if low <= high { Ok(Self { low, high }) } else { Err("low is above high") }
    }
}

register_components! {
    struct Zoo {
        objects: 4,
        components: [
            Sword, Level, Pair, Words, Wrapped, Clear, Any, Mode, Shape, Order, Amount, Flat, Job,
            Open, Styled, Sparse, Numbers, Keyed, Span, Local, Target, Tint,
        ],
    }
}

/// Lays the `layers` of one component over each other, in each format.
#[track_caller]
fn assert_reads<T>(name: &str, layers: &[&str], expected: T)
where
    T: Clone + Debug + PartialEq + 'static,
    Zoo: Has<T>,
{
    let templates = layers.iter().enumerate().map(|(index, layer)| {
        let parent = if index > 0 { format!("[T{}]", index - 1) } else { "[]".into() };
        let is_abstract = index + 1 < layers.len();
        let keys = format!("implements: {parent}, abstract: {is_abstract}");
        format!("T{index}: {{ {keys}, components: {{ {name}: {layer} }} }}\n")
    });
    let yaml: String = templates.collect();
    let json = serde_json::to_string_pretty(&value(&yaml)).unwrap();
    let toml = crate::properties::to_toml(&value(&yaml));
    for file in [("a.yaml", &yaml), ("a.json", &json), ("a.toml", &toml)] {
        let templates = Templates::<Zoo>::parse([file]).unwrap();
        let found = part::<T, Zoo>(&templates, &format!("T{}", layers.len() - 1));
        assert_eq!(found.as_ref(), Some(&expected), "{}", file.0);
    }
}

#[track_caller]
fn assert_refuses(entry: &str, words: &[&str]) {
    let errors = mistakes::<Zoo>(&[("a.yaml", &format!("A: {{ components: {{ {entry} }} }}"))]);
    assert_errors(&errors, &words.iter().map(|&words| (1, words)).collect::<Vec<_>>());
}

#[test]
fn unit_types_newtypes_and_tuples_are_components() {
    assert_reads("Sword", &["null"], Sword);
    assert_reads("Level", &["3", "4", "{}"], Level(4));
    assert_reads("Pair", &["[1, a]", "[-2, b]"], Pair(-2, "b".into()));
    assert_reads("Wrapped", &["{ x: 1 }", "{ y: 2 }"], Wrapped(Position { x: 1.0, y: 2.0 }));
    assert_reads("Clear", &["-5"], Clear { inner: Some(-5) });
    assert_refuses("Sword: { sharp: true }", &["expected no data"]);
    assert_refuses("Level: ", &["it has no `Default`, so it needs data"]);
    assert_refuses("Pair: [1, a, b]", &["expected a list of 2, found 3"]);
    assert_refuses("Pair: [1]", &["wrong length"]);
    assert_refuses("Pair: [x, a]", &["`Pair[0]`: wrong type"]);
}

#[test]
fn a_list_component_takes_bare_operators() {
    let words = Words(vec!["b".into(), "c".into()]);
    assert_reads("Words", &["[a, b]", "{ '+': [c], '-': [a] }"], words);
}

#[test]
fn a_value_component_merges_maps_and_replaces_the_rest() {
    assert_reads("Any", &["5", "{ a: 1 }", "{ b: [2] }"], Any(value("{ a: 1, b: [2] }")));
    assert_reads("Any", &["{ a: 1 }", "2.5"], Any(2.5.into()));
}

#[test]
fn enums_are_replaced_whole() {
    assert_reads("Mode", &["null"], Mode::Idle);
    assert_reads("Mode", &["{ Wait: 2 }"], Mode::Wait(2.0));
    assert_reads("Mode", &["{ Wait: 2 }", "{ Go: [1, -1] }"], Mode::Go(1, -1));
    assert_reads("Mode", &["Idle", "!Patrol { speed: 3 }"], Mode::Patrol { speed: 3.0 });
    assert_reads("Amount", &["{ low: 1, high: 2 }", "3"], Amount::Exact(3));
    assert_refuses("Mode: Idel", &["unknown variant `Idel`; did you mean `Idle`?"]);
    assert_refuses("Mode: Wait", &["the variant needs data"]);
    assert_refuses("Mode: { Idle: 1 }", &["expected no data"]);
    assert_refuses("Mode: { Patrol: { speed: 1, sped: 2 } }", &["`Mode.Patrol.sped`"]);
    assert_refuses("Mode: { Patrol: { speed: x } }", &["`Mode.Patrol.speed`"]);
    assert_refuses("Mode: { Wait: 1, Go: [1, 1] }", &["one variant of `Mode`"]);
}

#[test]
fn tagged_enums_merge_within_a_variant_and_start_afresh_in_another() {
    assert_reads("Shape", &["{ r: 2 }"], Shape::Circle { radius: 2.0, layer: 3 });
    let square = |side| Shape::Square { side, layer: 0 };
    assert_reads("Shape", &["{ radius: 2 }", "{ kind: Square, side: 4 }"], square(4.0));
    assert_reads("Shape", &["{ kind: Square }", "{ side: 5 }"], square(5.0));
    assert_reads("Order", &["{ c: { pace: 1 }, t: March }", "{ t: Halt }"], Order::Halt);
    assert_reads("Order", &["{ t: March }", "{ c: { pace: 2 } }"], Order::March { pace: 2 });
}

#[test]
fn flattened_fields_layer_like_others() {
    let look = Look { colour: "red".into(), marks: [1, 2].into() };
    let layers = ["{ id: 1, marks: [1], shapes: [] }", "{ color: red, marks+: [2] }"];
    assert_reads("Flat", &layers, Flat { id: 1, look, shapes: vec![] });
    let rest = value("{ a: 1, b: 2 }").as_map().unwrap().clone();
    assert_reads("Open", &["{ a: 1 }", "{ id: 3, b: 2 }"], Open { id: 3, rest });
    let layers = ["{ Dig: { depth: 1 } }", "{ Sow: { seeds: 2 } }"];
    assert_reads("Job", &layers, Job { task: Task::Sow { seeds: 2 } });
}

#[test]
fn unknown_fields_are_found_where_serde_would_drop_them() {
    assert_refuses("Shape: { raduis: 2 }", &["unknown field `raduis`; did you mean `radius`?"]);
    assert_refuses("Shape: { kind: Dot, side: 2 }", &["`Shape.side`"]);
    assert_refuses("Order: { t: Halt, pace: 1 }", &["`Order.pace`"]);
    assert_refuses("Order: { t: March, c: { pace: 1, drum: 1 } }", &["`Order.c.drum`"]);
    assert_refuses("Amount: { low: 1, high: 2, hihg: 3 }", &["did you mean `high`?"]);
    assert_refuses("Flat: { colur: red, marks: [1, 2, 3, 4, 5, 6] }", &["did you mean `colour`?"]);
    assert_refuses(
        "Flat: { shapes: [{ kind: Circle, r: 1 }, { kind: Square, side: 1, lyer: 2 }] }",
        &["`Flat.shapes[1].lyer`"],
    );
}

#[test]
fn wrong_values_are_located_where_serde_reads_from_a_copy() {
    assert_refuses("Shape: { radius: wide }", &["`Shape.radius`: wrong type"]);
    assert_refuses("Shape: { kind: Sqare }", &["`Shape.kind`: unknown variant `Sqare`; did you"]);
    assert_refuses("Shape: { kind: Square }", &["missing field `side`"]);
    assert_refuses("Shape: { kind: Square, sied: 1 }", &["`side`; is `sied` a slip for it?"]);
    assert_refuses("Flat: { marks: [1, 300], id: x }", &["`Flat.id`", "`Flat.marks[1]`"]);
    assert_refuses("Amount: { low: 1 }", &["untagged enum Amount"]);
}

#[test]
fn renamed_and_skipped_fields_follow_serde() {
    let styled = Styled { top_speed: 1, bonus: 2, note: Some("hi".into()), ..Styled::default() };
    assert_reads("Styled", &["{ topSpeed: 1, hp+: 2 }", "{ note: hi }"], styled);
    assert_refuses(
        "Styled: { top_speed: 1, cache: 2, derived: 3 }",
        &["`derived`", "did you mean `topSpeed`?", "`cache`"],
    );
}

#[test]
fn a_type_without_default_needs_only_what_serde_needs() {
    assert_reads("Sparse", &["{ needed: 1 }"], Sparse { needed: 1, lucky: 7, maybe: None });
    assert_refuses("Sparse: { lucky: 1 }", &["missing field `needed`"]);
    assert_refuses("Sparse: { neded: 1 }", &["did you mean `needed`?"]);
}

#[test]
fn extreme_numbers_survive_layering() {
    assert_reads("Numbers", &["{ letter: 語 }"], Numbers { letter: '語', ..Numbers::default() });
    let expected =
        Numbers { big: u64::MAX - 1, low: i64::MAX, tiny: f32::MAX, ..Numbers::default() };
    let layer = "{ big: 18446744073709551614, low: 9223372036854775807, tiny: 3.4028235e38 }";
    assert_reads("Numbers", &[layer], expected);
    assert_refuses("Numbers: { big: 18446744073709551616 }", &["`Numbers.big`"]);
    assert_refuses("Numbers: { tiny: 1e39 }", &["too large for an f32"]);
    assert_refuses("Numbers: { low: 1.5, letter: ab }", &["`Numbers.low`", "`Numbers.letter`"]);
}

#[test]
fn maps_may_have_keys_that_are_not_text() {
    let expected = Keyed {
        ints: [(-1, 1), (3, 3)].into(),
        flags: [(true, 1)].into(),
        sides: [(Side::Left, 1)].into(),
        cells: [((1, -2), 1)].into(),
    };
    let layers = [
        "{ ints: { -1: 1, 2: 2 }, flags: { true: 1 }, sides: { Left: 1 }, cells: { [1, -2]: 1 } }",
        "{ ints+: { 3: 3 }, ints-: [2] }",
    ];
    assert_reads("Keyed", &layers, expected);
    assert_refuses("Keyed: { ints: { one: 1 }, sides: { Lft: 1 } }", &["ints.one", "`Left`?"]);
}

#[test]
fn a_key_that_is_spelt_two_ways_is_a_duplicate() {
    assert_refuses("Keyed: { ints: { 1: 2, 01: 3 } }", &["`01` is another spelling of `1`"]);
    assert_refuses("Keyed: { ints: { 16: 2, 0x10: 3, 1_6: 4 } }", &["`0x10`", "`1_6`"]);
    assert_refuses("Keyed: { flags: { true: 1, yes: 2 } }", &["`yes` is another"]);
    assert_refuses("Keyed: { cells: { '[1, 2]': 1, '[1,2.0]': 2 } }", &["`[1,2.0]` is another"]);
    let texts = Store([("1".into(), 2.into()), ("01".into(), 3.into())].into());
    let store = yaml("A: { components: { Store: { 1: 2, 01: 3 } } }").get("A").unwrap();
    assert_eq!(store.get(), Some(&texts), "keys that are text differ");
}

#[test]
fn a_types_own_checks_apply_to_the_final_data() {
    assert_reads("Span", &["{ low: 5, high: 1 }", "{ high: 9 }"], Span { low: 5, high: 9 });
    assert_refuses("Span: { low: 5, high: 1 }", &["low is above high"]);
}

#[test]
fn a_component_that_cannot_cross_threads_still_spawns() {
    static_assertions::assert_impl_all!(Templates<Zoo>: Send, Sync, Clone, Default, Debug);
    assert_reads("Local", &["[4]"], Local(Rc::new(0), 4));
    assert_reads("Local", &["null"], Local::default());
}

#[test]
fn a_struct_with_a_short_form_takes_either() {
    assert_reads("Tint", &["{ x: 1, y: 2 }", "{ x: 3 }"], Tint(Position { x: 3.0, y: 2.0 }));
    assert_reads("Tint", &["{ x: 1, y: 2 }", "grey"], Tint(Position { x: 0.5, y: 0.5 }));
}

#[test]
fn a_nested_struct_is_changed_in_part_by_an_operator() {
    let after = std::time::Duration::from_secs(2);
    assert_reads("Target", &["{ after+: { secs: 2 } }"], Target { after, ..Target::default() });
    assert_refuses("Target: { after: { secs: 2 } }", &["`Target.after`: missing field `nanos`"]);
}

#[test]
fn an_anchors_fields_are_checked_anew_for_another_variant() {
    let text = "A: { components: { Shape: &round { radius: 2 } } }\n\
                B: { components: { Shape: { <<: *round, kind: Dot } } }";
    assert_errors(&mistakes::<Zoo>(&[("a.yaml", text)]), &[(1, "`B`, `Shape.radius`")]);
}
