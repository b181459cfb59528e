//! Each format, as people write it.

use partwise::prelude::*;

use crate::game::*;

const SAMPLES: [(&str, &str); 3] = [
    (
        "A.YML",
        "# 説明\n農夫:\n  components:\n    Health: { regen: 2 } # fast\n    Label:\n      \
         text: |-\n        Привет\n        🌾\n",
    ),
    (
        "A.Toml",
        "# 説明\n[\"農夫\".components]\n\tHealth = { regen = 2 } # fast\n\
         Label.text = \"\"\"\nПривет\n🌾\"\"\"\n",
    ),
    (
        "A.JSON",
        "// 説明\n{\n\t\"農夫\": { \"components\": {\n\"Health\": { \"regen\": 2 }, /* \"fast\n */\n\
         \"Label\": { \"text\": \"Привет\\n\\ud83c\\udf3e\" } } }\n}\n",
    ),
];

#[test]
fn a_bom_any_line_ending_comments_and_any_script_read_alike() {
    for (name, text) in SAMPLES {
        let crlf = text.replace('\n', "\r\n");
        for text in [text, &format!("\u{feff}{crlf}"), &text.replace('\n', "\r"), text.trim_end()] {
            let templates = Templates::<Game>::parse([(name, text)]).unwrap();
            assert_eq!(part(&templates, "農夫"), Some(Health { max: 10, regen: 2.0 }));
            assert_eq!(part::<Label, _>(&templates, "農夫").unwrap().text, "Привет\n🌾");
        }
    }
}

#[test]
fn an_empty_file_has_no_templates() {
    let blank = ["a.yaml", "a.toml", "a.json"].map(|name| [(name, ""), (name, "\u{feff} \r\n")]);
    let comments = [("b.yaml", "# a\n---\n"), ("b.toml", "# a"), ("b.json", "// a")];
    let files = blank.into_iter().flatten().chain(comments);
    assert_eq!(Templates::<Game>::parse(files).unwrap().names().len(), 0);
}

#[test]
fn duplicate_keys_are_refused_in_every_format() {
    let files = [
        (
            "a.json",
            "{\"A\": {\"components\": {\"Health\": {\"max\": 1,\n\"max\": 2}}},\n\"A\": {}}",
        ),
        ("b.toml", "[B.components.Health]\nmax = 1\nmax = 2\n[B.components.Health]"),
        ("c.yaml", "C:\n  components:\n    Sword:\n    Sword:\nC:\n"),
    ];
    let expected = [
        (2, "template `A`, `Health.max`: duplicate key `max`; it is also on line 1"),
        (3, "template `A`: duplicate key `A`"),
        (3, "duplicate key `max`"),
        (4, "duplicate key `Health`"),
        (4, "template `C`, `Sword`: duplicate key"),
        (5, "duplicate key `C`"),
    ];
    assert_errors(&mistakes::<Game>(&files), &expected);
}

#[test]
fn text_that_does_not_parse_is_reported_with_its_line() {
    let files = [
        ("a.json", "{\n\"A\": {},\n}"),
        ("b.toml", "[A.components.Tags]\nlist+ = []"),
        ("c.yaml", "A:\n\tcomponents:\n"),
        ("d.ron", "()"),
    ];
    let expected =
        [(2, "trailing comma"), (2, "write a key with `+` in quotes"), (2, "tab"), (0, ".toml")];
    assert_errors(&mistakes::<Game>(&files), &expected);
}

#[test]
fn what_pasting_brings_along_is_named() {
    let files = [
        ("a.toml", "```toml\n[A]\n```"),
        ("b.yaml", "B:\n  abstract:\u{a0}true\n  components:"),
        ("c.json", "{ “C”: {} }"),
        ("d.json", "{ \"D\": NaN }"),
    ];
    let expected =
        [(1, "Markdown fence"), (3, "line 2 has a no-break space"), (1, "curly"), (1, "`NaN`")];
    assert_errors(&mistakes::<Game>(&files), &expected);
}

#[test]
fn json_errors_have_the_right_line_after_every_kind_of_token() {
    let text = r#"{"A": {"components": {
        "Store": {"a\"]": [1, -2.5e+3, true, null, {}, [[]], "http://x\\"], "b": 1e30},
        "Tags": {"list": [
            "a",

            7]}}}}"#;
    assert_errors(&mistakes::<Game>(&[("a.json", text)]), &[(6, "`Tags.list[1]`: wrong type")]);
}

#[test]
fn an_unquoted_yaml_word_means_what_its_field_wants() {
    let text = "
A:
  components:
    Tags: { list: [no, on, 007, 1.10, true, 1e3, 0x1F, 12:30], stats: { a: 0x1F, b: 1_000, c: 2.0 } }
    Label: { shown: on, note: 'null' }
    Store: { a: no, b: 1.10, c: '1', d: !!str 2, e: true, f: 1_000 }
";
    let list = ["no", "on", "007", "1.10", "true", "1e3", "0x1F", "12:30"].map(String::from).into();
    let stats = [("a".into(), 31), ("b".into(), 1000), ("c".into(), 2)].into();
    assert_part(text, "A", Tags { list, stats });
    assert_part(text, "A", Label { text: String::new(), shown: true, note: Some("null".into()) });
    let store = r#"{"a": "no", "b": 1.1, "c": "1", "d": "2", "e": true, "f": "1_000"}"#;
    assert_part(text, "A", Store(serde_json::from_str(store).unwrap()));
    assert_refused(
        "A: { components: { Health: { max: '5' } } }",
        &[(1, "\"5\"; remove the quotes")],
    );
}

#[test]
fn yaml_anchors_merge_keys_and_documents_work() {
    let text = "
A: { components: { Health: &tough { max: 50, regen: 5 }, Position: &here { x: 1, y: 2 } } }
B: { components: { Health: { max: 60, <<: [{ regen: 6 }, *tough] }, Position: *here } }
---
C: { implements: B }
";
    assert_part(text, "C", Health { max: 60, regen: 6.0 });
    assert_part(text, "C", Position { x: 1.0, y: 2.0 });
}

#[test]
fn yaml_that_has_no_meaning_here_is_refused() {
    assert_refused("A: &a { children: { x: *a } }", &[(1, "inside its own anchor")]);
    assert_refused("A: *nowhere", &[(1, "anchor")]);
    assert_refused("A: { <<: 5 }", &[(1, "a map to merge")]);
    assert_refused("A: { components: { Name: !!binary aGk= } }", &[(1, "`!!binary`")]);
    assert_refused("- A\n- B", &[(1, "expected a map from names to templates, found a list")]);
}

#[test]
fn toml_keeps_the_order_of_children_and_reads_dates_as_text() {
    let text = "[A]\ncomponents.Label.text = 2024-05-01\n[A.children.z]\n[A.children.a]";
    let templates = Templates::<Game>::parse([("a.toml", text)]).unwrap();
    assert_eq!(part::<Label, _>(&templates, "A").unwrap().text, "2024-05-01");
    let explained = templates.explain("A").unwrap();
    assert!(explained.find("A/z").unwrap() < explained.find("A/a").unwrap());
}

#[test]
fn yaml_departs_from_its_core_schema_as_the_manual_says() {
    let read = "[0b101, -0x1F, +0o17, !!float 1, !!int '2', ! 12]";
    assert_eq!(value(read), value("[5, -31, 15, 1, 2, '12']"));
}

#[test]
fn broken_json_is_refused_on_its_line_with_what_was_expected() {
    for (text, words) in [
        ("{\n\"A: {},\n\"B\": {}}", "no closing quote"),
        ("{\n\"A\": {} \"B\": {}}", "expected comma"),
        ("{\nA : {}}", "a key in double quotes"),
        ("{\n'A': {}}", "single-quoted"),
        ("{\"A\":\n'b'}", "single-quoted"),
        ("{\"A\"\n{}}", "expected colon"),
        ("{\"A\":\n1e999}", "out of range"),
        ("{\"A\":\n[01]}", "expected comma"),
        ("{\"A\":\n", "the file ends"),
        ("{}\n{}", "more than one"),
        ("{}\n/* {}", "comment"),
    ] {
        assert_errors(&mistakes::<Game>(&[("a.json", text)]), &[(2, words)]);
    }
}

#[test]
fn a_list_or_a_map_whose_last_entry_is_commented_out_is_empty() {
    let text = "
A: { components: { Tags: { list: [a], stats: { wit: 1 } } } }
B:
  implements: A
  components:
    Tags:
      list:
      # - cheese
      stats:
      # grit: 2
C:
  implements: A
  components:
    Tags:
      list+:
      # - cheese
      stats-:
";
    assert_part(text, "B", Tags::default());
    assert_part(text, "C", Tags { list: vec!["a".into()], stats: [("wit".into(), 1)].into() });
}

#[test]
fn the_key_that_names_a_schema_is_no_template() {
    let files = [
        ("a.json", r#"{ "$schema": "./units.schema.json", "A": {} }"#),
        ("b.yaml", "$schema: ./units.schema.json\nB:"),
        ("c.toml", "'$schema' = './units.schema.json'\n[C]"),
    ];
    assert!(Templates::<Game>::parse(files).unwrap().names().eq(["A", "B", "C"]));
}
