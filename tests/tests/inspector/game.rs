//! The registry that these tests look at.

use std::cell::Cell;
use std::collections::{BTreeMap, HashMap};

use partwise::Name;
use partwise::prelude::*;
use serde::{Deserialize, Serialize, Serializer};

#[component]
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Position {
    pub x: f32,
    pub y: f32,
}

#[component(capacity = 2, requires(Position))]
#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Speed(pub u8);

/// Writes its hooks to the [`Log`].
#[component]
#[derive(Default, Serialize, Deserialize)]
pub struct Lamp(pub u32);

impl Behaviour<Game> for Lamp {
    fn assemble(&mut self, cx: &mut Context<Game>) {
        assert_ne!(self.0, 13, "an unlucky lamp");
        cx.resource_mut::<Log>().0.push("assemble");
    }
    fn resume(&mut self, cx: &mut Context<Game>) {
        cx.resource_mut::<Log>().0.push("resume");
    }
    fn suspend(&mut self, cx: &mut Context<Game>) {
        cx.resource_mut::<Log>().0.push("suspend");
    }
    fn disassemble(&mut self, cx: &mut Context<Game>) {
        cx.resource_mut::<Log>().0.push("disassemble");
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Mood {
    #[default]
    Calm,
    Bored,
    Chasing {
        target: Handle,
        speed: f32,
    },
    Counting(u8, u8),
    Saying(String),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind")]
pub enum Tagged {
    Circle { radius: f32 },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Untagged {
    Number(i32),
    Word(String),
}

/// Everything that is hard to carry through JSON and JavaScript.
#[component]
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Awkward {
    pub flag: bool,
    pub letter: char,
    pub big: u64,
    pub huge: u128,
    pub tiny: i128,
    pub floats: (f32, f32, f64, f64),
    pub cells: BTreeMap<(i32, i32), Mood>,
    pub counts: HashMap<u64, u8>,
    pub maybe: Option<Option<u8>>,
    pub friend: Option<Handle>,
    pub mood: Mood,
    pub tagged: Tagged,
    pub untagged: Untagged,
    pub bytes: std::ffi::CString,
    pub text: String,
}

impl Awkward {
    pub fn new() -> Self {
        Self {
            flag: false,
            letter: 'é',
            big: u64::MAX,
            huge: u128::MAX,
            tiny: i128::MIN,
            floats: (f32::NAN, 0.1, f64::NEG_INFINITY, -0.0),
            cells: BTreeMap::from([((-1, 2), Mood::Counting(1, 2)), ((3, 4), Mood::Calm)]),
            counts: HashMap::from([(u64::MAX, 1)]),
            maybe: Some(None),
            friend: None,
            mood: Mood::Chasing { target: Handle::DANGLING, speed: 1.5 },
            tagged: Tagged::Circle { radius: 2.0 },
            untagged: Untagged::Number(-3),
            bytes: c"ab".into(),
            text: "<b>\r\n日本語".into(),
        }
    }
}

#[component]
#[derive(Debug, Serialize, Deserialize)]
pub struct Chain(pub Option<Box<Chain>>);

thread_local! {
    /// How many [`Counted`] values this thread has serialized.
    pub static SERIALIZED: Cell<usize> = const { Cell::new(0) };
}

#[derive(Clone, Debug)]
pub struct Counted;

impl Serialize for Counted {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        SERIALIZED.set(SERIALIZED.get() + 1);
        out.serialize_u8(0)
    }
}

/// `Serialize`, but not `Deserialize`.
#[component]
#[derive(Debug, Serialize)]
pub struct Terrain(pub Vec<Counted>);

#[component]
#[derive(Debug)]
pub struct Texture(pub u32);

#[component]
pub struct Opaque;

#[derive(Debug, Default)]
pub struct Log(pub Vec<&'static str>);

#[derive(Default, Serialize, Deserialize)]
pub struct Score {
    pub points: u32,
    pub lives: u8,
}

register_components! {
    pub struct Game {
        objects: 100_000,
        default_capacity: 100,
        components: [
            Name = 100_000, Position, Speed, Lamp, Awkward, Chain, Terrain, Texture, Opaque,
        ],
        resources: [Log, Score],
    }
}
