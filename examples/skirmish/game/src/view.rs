//! The arena as text.

use engine::{Body, Global};
use glam::{Vec2, vec2};
use partwise::prelude::*;
use serde::{Deserialize, Serialize};

use crate::game::Objects;

#[component]
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Glyph(char);

/// A line for each metre, and two characters across.
pub fn draw(objects: &Objects) -> String {
    let things = objects.query::<(&Glyph, &Global, Option<&Body>)>();
    let glyph_at = |cell: Vec2| {
        let found = things.iter().find(|(_, Global(place), body)| {
            cell.distance(place.translation) <= body.map_or(0.5, |body| body.radius + 0.1)
        });
        found.map_or(if cell % 2.0 == Vec2::ZERO { '.' } else { ' ' }, |(glyph, ..)| glyph.0)
    };
    let line = |y| (-36..=36).map(move |x| glyph_at(vec2(x as f32 / 2.0, y as f32))).chain(['\n']);
    (-8..=8).rev().flat_map(line).collect()
}
