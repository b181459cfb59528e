//! Random sets of templates, against a plain model of the rules.

use std::collections::BTreeMap;

use partwise::prelude::*;
use partwise::{Name, Value};
use partwise_tests::model::seeded;
use proptest::collection::vec;
use proptest::prelude::*;

use crate::game::*;

/// A map as a TOML document.
pub fn to_toml(map: &Value) -> String {
    fn entries(map: &Value) -> Vec<String> {
        let entry = |(key, value)| format!("{key:?} = {}", inline(value));
        map.as_map().unwrap().iter().map(entry).collect()
    }
    fn inline(value: &Value) -> String {
        match value {
            Value::Null => "{}".into(),
            Value::List(all) => {
                format!("[{}]", all.iter().map(inline).collect::<Vec<_>>().join(","))
            }
            Value::Map(_) => format!("{{{}}}", entries(value).join(",")),
            scalar => scalar.to_string(),
        }
    }
    entries(map).join("\n")
}

/// A template or a child. It may implement the templates that come before its own.
#[derive(Clone, Debug)]
struct Layer {
    parents: Vec<usize>,
    max: Option<u32>,
    tag: Option<u8>,
    resets_tags: bool,
    children: BTreeMap<String, Layer>,
}

fn any_layer() -> impl Strategy<Value = Layer> {
    let leaf = (vec(0..8usize, 0..4), any::<(Option<u32>, Option<u8>)>(), 0..5).prop_map(
        |(parents, (max, tag), resets)| Layer {
            parents,
            max,
            tag,
            resets_tags: resets == 0,
            children: BTreeMap::new(),
        },
    );
    let children = proptest::collection::btree_map("[ab]", leaf.clone(), 0..2);
    (leaf, children).prop_map(|(layer, children)| Layer { children, ..layer })
}

impl Layer {
    fn keep_parents_below(&mut self, limit: usize) {
        let mut seen = Vec::new();
        self.parents.retain(|&it| it < limit && !seen.contains(&it) && (seen.push(it), true).1);
        self.children.values_mut().for_each(|child| child.keep_parents_below(limit));
    }

    fn to_value(&self) -> Value {
        let health = self.max.map(|max| ("Health", Value::from_iter([("max", max)])));
        let key = if self.resets_tags { "list" } else { "list+" };
        let tags = self.tag.map(|tag| ("Tags", Value::from_iter([(key, vec![format!("t{tag}")])])));
        let parents: Vec<_> = self.parents.iter().map(|parent| format!("T{parent}")).collect();
        Value::from_iter([
            ("implements", parents.into()),
            ("components", Value::from_iter(health.into_iter().chain(tags))),
            ("children", self.children.iter().map(|(key, it)| (key, it.to_value())).collect()),
        ])
    }

    fn linearize<'a>(&'a self, all: &'a [Layer], order: &mut Vec<&'a Layer>) {
        if !order.iter().any(|known| std::ptr::eq(*known, self)) {
            self.parents.iter().for_each(|&parent| all[parent].linearize(all, order));
            order.push(self);
        }
    }
}

#[derive(Debug, Default, PartialEq)]
struct Outcome {
    max: Option<u32>,
    tags: Vec<String>,
    children: Vec<(String, Outcome)>,
}

fn model(sources: &[&Layer], all: &[Layer]) -> Outcome {
    let mut order = Vec::new();
    sources.iter().for_each(|source| source.linearize(all, &mut order));
    let mut outcome = Outcome::default();
    for layer in &order {
        outcome.max = layer.max.or(outcome.max);
        if layer.tag.is_some() && layer.resets_tags {
            outcome.tags.clear();
        }
        outcome.tags.extend(layer.tag.map(|tag| format!("t{tag}")));
        for key in layer.children.keys() {
            if !outcome.children.iter().any(|(known, _)| known == key) {
                let sources: Vec<_> = order.iter().filter_map(|it| it.children.get(key)).collect();
                outcome.children.push((key.clone(), model(&sources, all)));
            }
        }
    }
    outcome
}

fn observe(objects: &ObjectManager<Game>, handle: Handle) -> Outcome {
    let name = |child| objects.get::<Name>(child).unwrap().as_str().to_owned();
    Outcome {
        max: objects.get::<Health>(handle).map(|health| health.max),
        tags: objects.get::<Tags>(handle).map(|tags| tags.list.clone()).unwrap_or_default(),
        children: objects
            .tree()
            .children(handle)
            .map(|it| (name(it), observe(objects, it)))
            .collect(),
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn results_follow_the_rules_whatever_the_file_order_and_formats(
        mut layers in vec(any_layer(), 8),
        formats in vec(0..3, 8),
        order in Just((0..8).collect::<Vec<usize>>()).prop_shuffle(),
    ) {
        layers.iter_mut().enumerate().for_each(|(index, layer)| layer.keep_parents_below(index));
        let files = order.iter().map(|&index| {
            let file = Value::from_iter([(format!("T{index}"), layers[index].to_value())]);
            match formats[index] {
                0 => (format!("{index}.yaml"), file.to_string().replace('"', "")),
                1 => (format!("{index}.json"), serde_json::to_string_pretty(&file).unwrap()),
                _ => (format!("{index}.toml"), to_toml(&file)),
            }
        });
        let templates = Templates::<Game>::parse(files).unwrap();
        let mut objects = ObjectManager::<Game>::new();
        for (index, layer) in layers.iter().enumerate() {
            let root = objects.spawn(&templates.get(&format!("T{index}")).unwrap()).unwrap();
            prop_assert_eq!(observe(&objects, root), model(&[layer], &layers));
        }
    }

    #[test]
    fn a_damaged_file_loads_and_spawns_or_is_refused_with_a_line(
        cuts in vec((any::<prop::sample::Index>(), 0..4usize, "[\\[\\]{}:,\"'\n é&*!+/#=0-]?"), 1..3),
    ) {
        let whole = value("
A: { abstract: true, components: { Position: { x: 1 }, Tags: { list: [a], stats: { b: 1 } } } }
B: { implements: A, components: { Position: { y: 2 }, Loot: { drops: [{ item: é, count: 1 }] } } }
C: { implements: [A, B], children: { d: { implements: B, components: { Tags: { list-: [a] } } } } }
");
        let json = serde_json::to_string_pretty(&whole).unwrap();
        for (name, text) in [("a.yaml", whole.to_string()), ("a.json", json), ("a.toml", to_toml(&whole))] {
            let mut letters: Vec<_> = text.chars().collect();
            for (index, length, insert) in &cuts {
                let start = index.index(letters.len() - length);
                letters.splice(start..start + length, insert.chars());
            }
            match Templates::<Game>::parse([(name, String::from_iter(letters))]) {
                Ok(all) => {
                    for name in all.names() {
                        ObjectManager::new().spawn(&all.get(name).unwrap()).unwrap();
                    }
                }
                Err(errors) => prop_assert!(errors.iter().all(|it| it.line().is_some()), "{errors}"),
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(12))]

    /// Long ancestries and large lists are merged by other means than short ones.
    #[test]
    fn long_and_tangled_ancestries_follow_the_same_rules(
        mut layers in vec(any_layer(), 150),
        rarity in prop::sample::select(&[1u8, 8, 64]),
    ) {
        for (index, layer) in layers.iter_mut().enumerate() {
            let near = layer.parents.iter().map(|&back| index.wrapping_sub(1 + back * back));
            layer.parents = near.chain((index % 3 > 0).then(|| index - 1)).collect();
            layer.keep_parents_below(index);
            layer.resets_tags &= index % 16 == 0;
            layer.tag = layer.tag.filter(|tag| tag % rarity == 0);
            layer.children.retain(|_, child| child.tag.is_some_and(|tag| tag % rarity == 0));
            layer.children.values_mut().for_each(|child| child.parents.clear());
        }
        let file = layers.iter().enumerate().map(|(index, it)| (format!("T{index}"), it.to_value()));
        let templates = yaml(&Value::from_iter(file).to_string());
        let mut objects = ObjectManager::<Game>::new();
        for (index, layer) in layers.iter().enumerate().skip(100) {
            let root = objects.spawn(&templates.get(&format!("T{index}")).unwrap()).unwrap();
            prop_assert_eq!(observe(&objects, root), model(&[layer], &layers));
        }
    }
}
