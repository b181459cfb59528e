//! A game whose types are saved, loaded, read from data and edited by name, in each library.
//!
//! All of them use JSON for all four. The edit gives one type a field that it never had.

pub(super) const TYPES_IN_A_MODULE: usize = 20;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Library {
    Partwise {
        in_modules: bool,
    },
    /// With bevy_reflect, which its scenes and its editing by name stand on.
    Bevy,
    /// No library: a struct of `Vec`s is saved and loaded, and nothing is done by name.
    Serde,
}

impl Library {
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Partwise { in_modules: false } => "partwise-game",
            Self::Partwise { in_modules: true } => "partwise-game-modules",
            Self::Bevy => "bevy-game",
            Self::Serde => "serde-game",
        }
    }
}

/// Of ten types, five are structs with named fields, two are newtypes, two are markers and one is an enum.
fn definition(number: usize, library: Library, edit: u128) -> String {
    let (derives, options) = match library {
        Library::Partwise { .. } => ("Component, Serialize, Deserialize", ""),
        Library::Bevy => ("Component, Reflect", "#[reflect(Component, Default)]"),
        Library::Serde => ("Serialize, Deserialize", ""),
    };
    let new_field = if number == 0 { format!("pub added{edit}: u32") } else { String::new() };
    let (keyword, body) = match number % 10 {
        0..=2 => ("struct", format!("{{ pub x: f32, pub y: f32, pub count: u32, {new_field} }}")),
        3 | 4 => {
            ("struct", "{ name: String, range: Option<u16>, tags: Vec<u32>, is_on: bool }".into())
        }
        5 | 6 => ("struct", "(i32);".into()),
        7 | 8 => ("struct", ";".into()),
        _ => ("enum", "{ #[default] Idle, Walking(f32), Fighting { rounds: u8 } }".into()),
    };
    format!(
        "#[derive(Clone, Debug, Default, {derives})] {options} pub {keyword} Part{number} {body}\n"
    )
}

const PARTWISE: &str = r#"
fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut objects = ObjectManager::<Game>::new();
    let templates = Templates::<Game>::parse([("all.json", r"{ 'Orc': { 'components': { 'Part0': { 'x': 1 } } } }".replace('\'', "\""))])?;
    let orc = objects.spawn(&templates.get("Orc")?)?;
    objects.edit(orc, "Part0", &serde_json::from_str("{ \"y\": 2 }")?)?;
    let loaded: ObjectManager<Game> = serde_json::from_str(&serde_json::to_string(&objects)?)?;
    println!("{:?} {:?}", loaded.get::<Part0>(orc), loaded.data(orc, "Part0")?);
    Ok(())
}
"#;

const BEVY: &str = r#"
use bevy_reflect::serde::{ReflectDeserializer, ReflectSerializer};
use bevy_reflect::{GetPath, Reflect, TypeRegistry, std_traits::ReflectDefault};
use serde::de::DeserializeSeed;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (mut world, mut registry) = (World::new(), TypeRegistry::new());
    register(&mut registry);
    let orc = world.spawn(Part0::default()).id();
    let part = registry.get_with_short_type_path("Part0").and_then(|it| it.data::<ReflectComponent>()).unwrap();
    let mut entity = world.entity_mut(orc);
    *part.reflect_mut(&mut entity).unwrap().path_mut::<f32>("y").unwrap() = 2.0;
    let value = part.reflect(&entity).unwrap().as_partial_reflect();
    let save = serde_json::to_string(&ReflectSerializer::new(value, &registry))?;
    let loaded = ReflectDeserializer::new(&registry).deserialize(&mut serde_json::Deserializer::from_str(&save))?;
    part.insert(&mut entity, &*loaded, &registry);
    println!("{:?}", world.get::<Part0>(orc));
    Ok(())
}
"#;

const SERDE: &str = r#"
fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut world = World::default();
    world.part0.push(Part0::default());
    let loaded: World = serde_json::from_str(&serde_json::to_string(&world)?)?;
    println!("{:?}", loaded.part0);
    Ok(())
}
"#;

pub(super) fn source(library: Library, types: usize, edit: u128) -> String {
    let numbers = Vec::from_iter(0..types);
    let each = |numbers: &[usize], line: &dyn Fn(usize) -> String| {
        numbers.iter().map(|&number| line(number)).collect::<String>()
    };
    let definitions = |numbers| each(numbers, &|number| definition(number, library, edit));
    let list = |numbers| format!("components: [{}]", each(numbers, &|it| format!("Part{it},")));
    let game =
        |list| format!("register_components! {{ struct Game {{ objects: 1_000, {list} }} }}");
    let (import, program) = match library {
        Library::Partwise { in_modules: false } => {
            ("use partwise::prelude::*;", definitions(&numbers) + &game(list(&numbers)) + PARTWISE)
        }
        Library::Partwise { in_modules: true } => {
            let (mut modules, mut includes) = (String::new(), String::new());
            for (at, numbers) in numbers.chunks(TYPES_IN_A_MODULE).enumerate() {
                let (types, list) = (definitions(numbers), list(numbers));
                modules += &format!(
                    "mod area{at} {{\nuse super::*;\n{types}\
                     partwise::register_module! {{ pub trait Area{at} {{ {list} }} }}\n}}\n"
                );
                includes += &format!("area{at}::Area{at},");
            }
            let game = game(format!("include: [{includes}]"));
            ("use area0::Part0;\nuse partwise::prelude::*;", modules + &game + PARTWISE)
        }
        Library::Bevy => {
            let calls = each(&numbers, &|it| format!("registry.register::<Part{it}>();\n"));
            let register = format!("fn register(registry: &mut TypeRegistry) {{\n{calls}}}");
            ("use bevy_ecs::prelude::*;", definitions(&numbers) + &register + BEVY)
        }
        Library::Serde => {
            let fields = each(&numbers, &|it| format!("part{it}: Vec<Part{it}>,\n"));
            let world =
                format!("#[derive(Default, Serialize, Deserialize)]\nstruct World {{\n{fields}}}");
            ("", definitions(&numbers) + &world + SERDE)
        }
    };
    format!(
        "#![allow(dead_code, unused_imports)]\nuse serde::{{Deserialize, Serialize}};\n{import}\n{program}"
    )
}
