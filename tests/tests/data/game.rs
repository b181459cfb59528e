//! The registry of these tests.

use std::collections::BTreeMap;

use partwise::Value;
use partwise::prelude::*;
use serde::{Deserialize, Serialize};

use crate::awkward::Awkward;

macro_rules! components {
    ($($item:item)*) => {$(
        #[component]
        #[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
        $item
    )*};
}

components! {
    #[serde(rename_all = "camelCase")]
    pub struct Body {
        pub mass: f32,
        #[serde(alias = "pace")] pub top_speed: u8,
        #[serde(rename = "tags")] pub labels: Vec<String>,
        pub shape: Shape,
        #[serde(skip)] pub collider: Option<u32>,
        #[serde(skip_deserializing)] pub contacts: u8,
        #[serde(skip_serializing, default)] pub secret: u8,
        #[cfg_attr(all(), serde(skip))] pub joint: u8,
        #[cfg_attr(any(), serde(skip))] pub drag: u8,
        #[cfg(any())] pub absent: u8,
    }
    pub struct Sound(pub u8, #[serde(skip)] pub u8);
    pub enum Motor { #[default] Off, On { power: u8, #[serde(skip)] joint: u8 } }
    pub struct Sight { pub id: u8, pub eye: Shape, #[serde(flatten)] pub shape: Shape }
    #[serde(from = "Ends")]
    pub struct Span { pub low: u8, pub high: u8 }
    pub struct Route { pub speed: u8, #[serde(skip_deserializing)] pub length: u8 }
    #[serde(tag = "type")]
    pub struct Door { pub open: bool }
    pub struct Trip { pub legs: Vec<Route>, #[serde(flatten)] pub counts: Counts }
    pub struct Squad { pub leader: Handle, pub members: Vec<Handle>, pub order: Option<Order> }
    pub struct Wind { pub speed: u8, #[serde(skip)] pub gusts: u8 }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Shape {
    pub radius: f32,
    #[serde(skip)]
    pub mesh: u8,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Counts {
    pub by_day: BTreeMap<u8, u8>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind")]
pub enum Order {
    Follow { whom: Handle },
}

#[derive(Deserialize)]
struct Ends {
    low: u8,
    high: u8,
}

impl From<Ends> for Span {
    fn from(Ends { low, high }: Ends) -> Self {
        Self { low: low.min(high), high: low.max(high) }
    }
}

/// Its serde impls are by hand, and keep `now` within `max`.
#[component]
#[derive(Debug, PartialEq)]
pub struct Health {
    pub now: u8,
    pub max: u8,
    pub bar: u8,
}

#[derive(Serialize, Deserialize)]
struct Points {
    now: u8,
    max: u8,
}

impl Serialize for Health {
    fn serialize<S: serde::Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        Points { now: self.now, max: self.max }.serialize(out)
    }
}

impl<'de> Deserialize<'de> for Health {
    fn deserialize<D: serde::Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        Points::deserialize(input).map(|Points { now, max }| Self {
            now: now.min(max),
            max,
            bar: 0,
        })
    }
}

impl Behaviour<Game> for Body {
    fn assemble(&mut self, cx: &mut Context<Game>) {
        cx.resource_mut::<Rules>().hooks += 1;
    }

    fn disassemble(&mut self, cx: &mut Context<Game>) {
        cx.resource_mut::<Rules>().hooks += 1;
    }
}

#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Rules {
    pub gravity: f32,
    pub hooks: u8,
}

#[derive(Serialize, Deserialize)]
pub struct Window(pub u32);

#[component]
pub struct Opaque;

register_components! {
    pub struct Game {
        objects: 10,
        components: [Awkward, Body, Sound, Motor, Sight, Span, Health, Route, Door, Trip, Squad, Opaque],
        resources: [#[alias = "Laws"] Rules, Wind, #[external] Window],
    }
}

pub fn value(text: &str) -> Value {
    text.parse().unwrap()
}
