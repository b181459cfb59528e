//! Spawning from templates, and loading them.

use std::hint::black_box;

use granit_parser::{Event, Parser};
use jsonc_parser::parse_to_ast;
use partwise::Template;
use partwise::prelude::*;
use serde_json::{Value, json};
use toml::de::DeTable;
use workloads::library::{BASELINE, PARTWISE};
use workloads::{Checksum, Entry, Form, World, survey};

use crate::scene::{Partwise, Position, Rotation, TenThousand, Transform, Velocity, body};

type Objects = ObjectManager<TenThousand>;
type Body = (Position, Velocity, Rotation, Transform);
/// Each file's name and text.
type Files = Vec<(String, String)>;

const PER_FILE: usize = 10;

#[derive(Clone, Copy)]
pub enum Format {
    Yaml,
    Toml,
    Json,
}

fn components(number: usize) -> Value {
    let (position, velocity, rotation, transform) = body(number as u32);
    json!({ "Position": position, "Velocity": velocity, "Rotation": rotation, "Transform": transform })
}

impl Format {
    /// The first template of a file has every component; the others implement it and set two.
    fn file(self, first: usize) -> (String, String) {
        let mut templates = json!({});
        templates[format!("T{first}")] = json!({ "components": components(first) });
        for number in first + 1..first + PER_FILE {
            let (position, velocity, ..) = body(number as u32);
            templates[format!("T{number}")] = json!({
                "implements": format!("T{first}"),
                "components": { "Position": position, "Velocity": velocity },
            });
        }
        let (extension, text) = match self {
            Self::Yaml => ("yaml", serde_saphyr::to_string(&templates).ok()),
            Self::Toml => ("toml", toml::to_string(&templates).ok()),
            Self::Json => ("json", serde_json::to_string_pretty(&templates).ok()),
        };
        (format!("{first}.{extension}"), text.expect("every format holds maps and floats"))
    }

    fn files(self, templates: usize) -> Files {
        (0..templates).step_by(PER_FILE).map(|first| self.file(first)).collect()
    }

    /// Runs the parser that partwise uses, and picks out each template's `Position.x`.
    #[inline(never)]
    fn parse(self, text: &str, found: &mut Vec<f32>) {
        match self {
            Self::Yaml => parse_yaml(text, found),
            Self::Toml => {
                let tree = DeTable::parse(text).expect("it is TOML");
                found.extend(tree.get_ref().values().filter_map(|template| {
                    let path = ["components", "Position", "x"];
                    let x = path.into_iter().try_fold(template, |at, key| at.get_ref().get(key))?;
                    x.get_ref().as_float()?.as_str().parse::<f32>().ok()
                }));
            }
            Self::Json => {
                let tree = parse_to_ast(text, &Default::default(), &Default::default());
                let root = tree.expect("it is JSON").value.expect("it isn't empty");
                let templates = &root.as_object().expect("it is a map").properties;
                found.extend(templates.iter().filter_map(|template| {
                    let components = template.value.as_object()?.get_object("components")?;
                    components.get_object("Position")?.get_number("x")?.value.parse::<f32>().ok()
                }));
            }
        }
    }
}

/// The parser gives events, not a tree. `Position`'s first key is `x`.
fn parse_yaml(text: &str, found: &mut Vec<f32>) {
    let events = Parser::new_from_str(text).map(|event| event.expect("it is YAML").0);
    let mut scalars = events.filter_map(|event| match event {
        Event::Scalar { value, .. } => Some(value),
        _ => None,
    });
    while scalars.any(|scalar| scalar == "Position") {
        found.extend(scalars.nth(1).and_then(|x| x.parse::<f32>().ok()));
    }
}

#[inline(never)]
fn load(files: &[(String, String)]) -> Templates<TenThousand> {
    let files = files.iter().map(|(name, text)| (name.as_str(), text.as_str()));
    Templates::parse(files).expect("the templates are right")
}

/// Loads the files in so many equal sets.
fn loading_in_sets(library: &'static str, format: Format, size: usize, sets: usize) -> Entry {
    Entry::prepared(
        library,
        move || (format.files(size), sets, Vec::new()),
        |(.., loaded)| loaded.clear(),
        |(files, sets, loaded), _| loaded.extend(files.chunks(files.len() / *sets).map(load)),
        |(.., loaded)| {
            Checksum::unordered(loaded.iter().flat_map(|set: &Templates<_>| {
                set.names().map(|name| {
                    let template = set.get(name).expect("it is listed");
                    template.get::<Position>().expect("it has one").0.x
                })
            }))
        },
    )
}

pub fn loading(format: Format, size: usize) -> Vec<Entry> {
    let parsing = Entry::prepared(
        BASELINE,
        move || (format.files(size), format, Vec::new()),
        |(.., found)| found.clear(),
        |(files, format, found), _| files.iter().for_each(|(_, text)| format.parse(text, found)),
        |(.., found)| Checksum::unordered(found.iter().copied()),
    );
    vec![loading_in_sets(PARTWISE, format, size, 1), parsing]
}

/// In JSON, whose fast parser hides the least of what partwise itself does.
pub fn tenfold(size: usize) -> Vec<Entry> {
    let entry = |library, sets| loading_in_sets(library, Format::Json, size, sets);
    vec![entry(PARTWISE, 1), entry(BASELINE, 10)]
}

struct Spawner {
    world: Partwise<TenThousand>,
    ids: Vec<Handle>,
    template: Template<TenThousand>,
    size: usize,
}

#[inline(never)]
fn spawn_all(
    objects: &mut Objects,
    template: &Template<TenThousand>,
    ids: &mut Vec<Handle>,
    count: usize,
) {
    ids.extend((0..count).map(|_| objects.spawn(template).expect("there is room")));
}

#[inline(never)]
fn create_all(objects: &mut Objects, bundle: &Body, ids: &mut Vec<Handle>, count: usize) {
    ids.extend((0..count).map(|_| objects.create(*bundle).expect("there is room")));
}

pub fn spawning(size: usize) -> Vec<Entry> {
    let set_up = move || {
        let template = load(&[Format::Yaml.file(0)]).get("T0").expect("it is there");
        Spawner { world: Partwise::new(size), ids: Vec::with_capacity(size), template, size }
    };
    let clear = |spawner: &mut Spawner| {
        spawner.world.clear();
        spawner.ids.clear();
    };
    let entry = |library, run: fn(&mut Spawner, Form)| {
        Entry::prepared(library, set_up, clear, run, |it| survey(&mut it.world, &it.ids))
    };
    vec![
        entry(PARTWISE, |it, _| spawn_all(&mut it.world.0, &it.template, &mut it.ids, it.size)),
        entry(BASELINE, |it, _| {
            create_all(&mut it.world.0, &black_box(body(0)), &mut it.ids, it.size)
        }),
    ]
}
