//! Drawing the scores, the map and the messages.

use std::f32::consts::FRAC_PI_2;

use macroquad::prelude::{
    Color, Rect, WHITE, draw_circle, draw_rectangle, draw_rectangle_lines, draw_text, measure_text,
    screen_height, screen_width, vec2,
};
use partwise::prelude::*;

use super::scene::{GHOST, ROCK_EDGE, SPACE, chosen_ship, colour, draw_hull};
use crate::game::asteroid::Asteroid;
use crate::game::flight::Flight;
use crate::game::ghost::Ghost;
use crate::game::motion::{FIELD, Pose};
use crate::game::referee::Referee;
use crate::game::ship::Ship;
use crate::game::tutorial::Tutorial;
use crate::game::{Game, Match};

/// The built-in font is sharp at multiples of 16.
const SMALL: u16 = 16;
const LARGE: u16 = 32;

pub fn draw(game: &Match) {
    let objects = &game.objects;
    let Some((ship, flight, pose, _)) = chosen_ship(objects) else { return };
    draw_scores(objects, ship, flight);
    draw_map(objects, pose, colour(ship.model));

    let row = |label: &str, value: &str| (label.to_owned(), value.to_owned());
    if game.is_over() {
        let results = game.results().into_iter().map(|(label, figure)| (label, figure.to_string()));
        draw_message("Game over", &results.collect::<Vec<_>>(), "Enter: play again    Esc: quit");
    } else if objects.all::<Tutorial>().iter().any(Tutorial::is_showing) {
        let keys = [row("Turn", "Left, Right"), row("Thrust", "Up"), row("Fire", "Space")];
        draw_message("How to fly", &keys, "Enter: go on");
    } else if flight == Flight::Selecting {
        let handling = ship.model.handling();
        let facts = [
            row("Thrust", &format!("{:.0}", handling.acceleration)),
            row("Shots a second", &format!("{:.0}", 1.0 / handling.reload)),
        ];
        draw_message(&format!("{:?}", ship.model), &facts, "Tab: next ship    Enter: take it");
    } else if flight == Flight::Idle {
        draw_message("Ready", &[], "Enter: take off    Tab: go back");
    }
}

fn draw_panel(Rect { x, y, w, h }: Rect) {
    draw_rectangle(x, y, w, h, SPACE.with_alpha(0.92));
    draw_rectangle_lines(x, y, w, h, 2.0, ROCK_EDGE.with_alpha(0.5));
}

/// `anchor` is the share of the text that stands left of `x`.
fn write(text: &str, x: f32, y: f32, anchor: f32, size: u16, colour: Color) {
    let left = x - anchor * measure_text(text, None, size, 1.0).width;
    draw_text(text, left.round(), y.round(), size.into(), colour);
}

fn draw_scores(objects: &ObjectManager<Game>, chosen: &Ship, flight: Flight) {
    draw_panel(Rect::new(16.0, 16.0, 280.0, 172.0));
    let round = objects.all::<Referee>().first().map_or(0, |referee| referee.rounds_played + 1);
    let round = format!("Round {} of {}", round.min(Referee::ROUNDS), Referee::ROUNDS);
    write(&round, 32.0, 42.0, 0.0, SMALL, WHITE);
    let asteroids = format!("{} asteroids", objects.all::<Asteroid>().len());
    write(&asteroids, 280.0, 42.0, 1.0, SMALL, WHITE);

    for (row, ship) in objects.all::<Ship>().iter().enumerate() {
        let y = 78.0 + 32.0 * row as f32;
        let ink = colour(ship.model).with_alpha(if ship.model == chosen.model { 1.0 } else { 0.4 });
        draw_hull(vec2(42.0, y - 6.0), -FRAC_PI_2, 0.55, ink);
        write(&format!("{:?}", ship.model), 62.0, y, 0.0, LARGE, ink);
        write(&ship.score.to_string(), 280.0, y, 1.0, LARGE, ink);
    }

    let fuel = match flight {
        Flight::Selecting | Flight::Idle => 1.0,
        Flight::Playing { seconds } => 1.0 - seconds / Flight::FUEL,
        Flight::Exploded => 0.0,
    };
    write("Fuel", 32.0, 172.0, 0.0, SMALL, WHITE);
    draw_rectangle(72.0, 165.0, 208.0, 6.0, ROCK_EDGE.with_alpha(0.3));
    draw_rectangle(72.0, 165.0, 208.0 * fuel, 6.0, colour(chosen.model));
}

fn draw_map(objects: &ObjectManager<Game>, ship: &Pose, colour: Color) {
    const SCALE: f32 = 0.045;
    let size = vec2(FIELD.x, FIELD.y) * SCALE;
    let corner = vec2(screen_width(), screen_height()) - size - 16.0;
    let point = |pose: &Pose| corner + vec2(pose.position.x, pose.position.y) * SCALE;
    draw_panel(Rect::new(corner.x, corner.y, size.x, size.y));
    for at in objects.query::<&Pose>().with::<Asteroid>().including_stopped().into_iter().map(point)
    {
        draw_rectangle(at.x - 0.7, at.y - 0.7, 1.4, 1.4, ROCK_EDGE);
    }
    for at in objects.query::<&Pose>().with::<Ghost>().including_stopped().into_iter().map(point) {
        draw_circle(at.x, at.y, 3.0, GHOST);
    }
    draw_circle(point(ship).x, point(ship).y, 3.5, colour);
}

fn draw_message(title: &str, rows: &[(String, String)], keys: &str) {
    let (middle, height) = (screen_width() / 2.0, 92.0 + 32.0 * rows.len() as f32);
    let top = screen_height() / 2.0 + 60.0;
    draw_panel(Rect::new(middle - 220.0, top, 440.0, height));
    write(title, middle, top + 38.0, 0.5, LARGE, WHITE);
    for (row, (label, value)) in rows.iter().enumerate() {
        let y = top + 74.0 + 32.0 * row as f32;
        write(label, middle - 196.0, y, 0.0, LARGE, ROCK_EDGE);
        write(value, middle + 196.0, y, 1.0, LARGE, WHITE);
    }
    write(keys, middle, top + height - 18.0, 0.5, SMALL, WHITE);
}
