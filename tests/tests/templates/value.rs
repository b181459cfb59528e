//! `Value` in saves and as text.

use partwise::Value;
use partwise_tests::model::seeded;
use proptest::prelude::*;

use crate::game::{Game, Store, part, value};

fn any_value() -> impl Strategy<Value = Value> {
    let text = "[a-z0-9 \"\\\\\n:#é🌾.-]{0,6}";
    let scalar = prop_oneof![
        Just(Value::Null),
        any::<bool>().prop_map(Value::from),
        any::<i8>().prop_map(Value::from),
        any::<u64>().prop_map(Value::from),
        any::<i128>().prop_map(Value::Int),
        any::<f64>().prop_map(Value::from),
        proptest::sample::select(&[1.0, 0.1, f64::INFINITY, f64::NEG_INFINITY])
            .prop_map(Value::from),
        text.prop_map(Value::from),
    ];
    scalar.prop_recursive(4, 30, 4, move |inner| {
        prop_oneof![
            proptest::collection::vec(inner.clone(), 0..4).prop_map(Value::List),
            proptest::collection::btree_map(text, inner, 0..4).prop_map(Value::Map),
        ]
    })
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn any_value_comes_back_from_any_format(value in any_value()) {
        let json = serde_json::to_string(&value).unwrap();
        prop_assert_eq!(&serde_json::from_str::<Value>(&json).unwrap(), &value);
        prop_assert_eq!(&ron::from_str::<Value>(&ron::to_string(&value).unwrap()).unwrap(), &value);
        let bytes = postcard::to_allocvec(&value).unwrap();
        prop_assert_eq!(&postcard::from_bytes::<Value>(&bytes).unwrap(), &value);
        prop_assert_eq!(&value.to_string().parse::<Value>().unwrap(), &value);
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_json_file_has_the_numbers_that_serde_json_finds(
        word in "-?(0|0?[1-9][0-9]{0,9})?(\\.[0-9]{0,12})?(e-?[0-9])?",
    ) {
        let text = format!(r#"{{"A": {{"components": {{"Store": {{"a": {word}}}}}}}}}"#);
        let templates = partwise::Templates::<Game>::parse([("a.json", text)]).ok();
        let found = templates.map(|it| part::<Store, _>(&it, "A").unwrap().0["a"].clone());
        prop_assert_eq!(found, serde_json::from_str::<Value>(&word).ok());
    }
}

#[test]
fn readable_formats_hold_the_data_itself() {
    let json = serde_json::to_string(&value("{ a: [1, 2.5, x, ~, true], b: .nan }")).unwrap();
    assert_eq!(json, r#"{"a":[1,2.5,"x",null,true],"b":{"$number":".nan"}}"#);
    assert!(serde_json::from_str::<Value>(&json).unwrap()["b"].as_f64().unwrap().is_nan());
}

#[test]
fn the_binary_form_stays_as_saves_have_it() {
    let bytes = postcard::to_allocvec(&value("{ a: [~, true, -2, x, 0.0] }")).unwrap();
    assert_eq!(bytes, b"\x06\x01\x01a\x05\x05\0\x01\x01\x02\0\x03\x04\x01x\x03\0\0\0\0\0\0\0\0");
}

#[test]
fn a_damaged_save_cannot_overflow_the_stack() {
    let mut nested = [5, 1].repeat(100_000);
    nested.push(0);
    assert!(postcard::from_bytes::<Value>(&nested).is_err());
    assert!(postcard::from_bytes::<Value>(&nested[nested.len() - 129..]).is_ok());
    assert!(postcard::from_bytes::<Value>(&[7]).is_err());
}

#[test]
fn text_that_is_not_one_value_is_refused() {
    for text in ["{ a: ", "{ a: 1, a: 2 }", "1\n---\n2"] {
        assert!(text.parse::<Value>().is_err(), "{text}");
    }
}

#[test]
fn a_map_that_would_come_back_as_a_number_is_refused_where_it_would() {
    let [number, word] = ["7", "seven"].map(|it| Value::from_iter([("$number", it)]));
    let error = serde_json::to_string(&number).unwrap_err().to_string();
    assert!(error.contains("would be read back as a number"), "{error}");
    let bytes = postcard::to_allocvec(&number).unwrap();
    assert_eq!(postcard::from_bytes::<Value>(&bytes).unwrap(), number);
    let json = serde_json::to_string(&word).unwrap();
    assert_eq!(serde_json::from_str::<Value>(&json).unwrap(), word);
}
