//! Drawing the field around the ship.
//!
//! Frozen objects must still be seen, so these queries include what is stopped.

use std::f32::consts::TAU;

use macroquad::prelude::{
    Color, Vec2, clear_background, draw_circle, draw_line, draw_poly_lines, draw_rectangle,
    draw_triangle, screen_height, screen_width, vec2,
};
use partwise::prelude::*;

use crate::game::asteroid::{Asteroid, Dust};
use crate::game::flight::Flight;
use crate::game::ghost::{Ghost, Recorder, Records};
use crate::game::motion::{self, Drift, Fuse, Pose};
use crate::game::ship::{Bullet, Controls, Model, PAD, Ship};
use crate::game::{Game, Match, STEP};

pub const SPACE: Color = Color::from_hex(0x0a0e1a);
pub const ROCK_EDGE: Color = Color::from_hex(0x8794b0);
pub const GHOST: Color = Color::from_hex(0xb79cff);
const ROCK: Color = Color::from_hex(0x1b2236);
const FIRE: Color = Color::from_hex(0xffc266);

pub fn colour(model: Model) -> Color {
    Color::from_hex(match model {
        Model::Kestrel => 0x5ce1e6,
        Model::Swift => 0x9dff8a,
        Model::Buzzard => 0xff8f70,
    })
}

/// The ship that isn't parked, whether or not the field is frozen.
pub fn chosen_ship(objects: &ObjectManager<Game>) -> Option<(&Ship, Flight, &Pose, &Drift)> {
    let handle = objects.owners::<Ship>().find(|&ship| objects.tree().is_allowed(ship))?;
    let (ship, flight, pose, drift) =
        objects.fetch::<(&Ship, &StateMachine<Flight>, &Pose, &Drift)>(handle)?;
    Some((ship, *flight.state(), pose, drift))
}

struct Camera {
    centre: motion::Vec2,
    /// How long before the latest step the picture is, which smooths motion on a fast display.
    lag: f32,
}

impl Camera {
    fn point(&self, position: motion::Vec2) -> Vec2 {
        let way = self.centre.way_to(position);
        vec2(screen_width() / 2.0 + way.x, screen_height() / 2.0 + way.y)
    }

    fn body(&self, pose: &Pose, drift: &Drift) -> Vec2 {
        self.point(pose.position - drift.velocity * self.lag)
    }
}

pub fn draw(Match { objects, schedule }: &Match) {
    clear_background(SPACE);
    let Some((ship, flight, pose, drift)) = chosen_ship(objects) else { return };
    let is_frozen = objects.query::<&Ship>().single().is_none();
    let lag = if is_frozen { 0.0 } else { (1.0 - schedule.alpha()) * STEP };
    let camera = Camera { centre: pose.position - drift.velocity * lag, lag };

    draw_stars(&camera);
    let pad = camera.point(PAD.position);
    draw_poly_lines(pad.x, pad.y, 6, 44.0, 0.0, 1.5, ROCK_EDGE.with_alpha(0.3));
    for recorder in objects.query::<&Recorder>().with::<Records>().including_stopped() {
        draw_trail(&camera, &recorder.track, colour(ship.model));
    }
    for (asteroid, pose, drift) in objects.query::<(&Asteroid, &Pose, &Drift)>().including_stopped()
    {
        draw_asteroid(asteroid, camera.body(pose, drift), pose.angle);
    }
    for (fuse, pose, drift) in
        objects.query::<(&Fuse, &Pose, &Drift)>().with::<Dust>().including_stopped()
    {
        let at = camera.body(pose, drift);
        draw_circle(at.x, at.y, 1.8, FIRE.with_alpha((fuse.seconds * 2.0).min(1.0)));
    }
    for (pose, drift) in objects.query::<(&Pose, &Drift)>().with::<Bullet>().including_stopped() {
        let head = camera.body(pose, drift);
        let tail = head - Vec2::from_angle(pose.angle) * 14.0;
        draw_line(tail.x, tail.y, head.x, head.y, 2.5, colour(ship.model));
    }
    for (ghost, pose) in objects.query::<(&Ghost, &Pose)>().including_stopped() {
        draw_trail(&camera, &ghost.track[..ghost.step.min(ghost.track.len())], GHOST);
        draw_hull(camera.point(pose.position), pose.angle, 1.0, GHOST.with_alpha(0.7));
    }
    let is_thrusting = objects.resource::<Controls>().thrust;
    draw_ship(ship, flight, camera.body(pose, drift), pose.angle, is_thrusting);
}

fn draw_stars(camera: &Camera) {
    let mut sky = fastrand::Rng::with_seed(0);
    for _ in 0..4_000 {
        let (x, y) = (sky.f32() * motion::FIELD.x, sky.f32() * motion::FIELD.y);
        let (at, light) = (camera.point(motion::Vec2 { x, y }), sky.f32());
        if is_on_screen(at) {
            draw_rectangle(at.x, at.y, 1.5, 1.5, Color::new(0.8, 0.85, 1.0, 0.1 + 0.5 * light));
        }
    }
}

fn is_on_screen(at: Vec2) -> bool {
    const MARGIN: f32 = 50.0;
    (-MARGIN..screen_width() + MARGIN).contains(&at.x)
        && (-MARGIN..screen_height() + MARGIN).contains(&at.y)
}

fn draw_trail(camera: &Camera, track: &[Pose], colour: Color) {
    const STEPS: usize = 300;
    for (age, pose) in track.iter().rev().take(STEPS).enumerate() {
        if (track.len() - age).is_multiple_of(6) {
            let at = camera.point(pose.position);
            draw_circle(
                at.x,
                at.y,
                1.5,
                colour.with_alpha(0.6 * (1.0 - age as f32 / STEPS as f32)),
            );
        }
    }
}

/// The corners must all be in sight of the centre.
fn draw_shape(centre: Vec2, corners: &[Vec2], fill: Color, edge: Color) {
    let sides = || corners.iter().zip(corners.iter().cycle().skip(1));
    sides().for_each(|(&from, &to)| draw_triangle(centre, from, to, fill));
    sides().for_each(|(from, to)| draw_line(from.x, from.y, to.x, to.y, 1.6, edge));
}

fn draw_asteroid(asteroid: &Asteroid, at: Vec2, angle: f32) {
    const CORNERS: usize = 11;
    if is_on_screen(at) {
        let mut shape = fastrand::Rng::with_seed(asteroid.shape.into());
        let corners: [Vec2; CORNERS] = std::array::from_fn(|corner| {
            let direction = Vec2::from_angle(angle + TAU * corner as f32 / CORNERS as f32);
            at + direction * asteroid.size.radius() * (0.78 + 0.36 * shape.f32())
        });
        draw_shape(at, &corners, ROCK, ROCK_EDGE);
    }
}

pub fn draw_hull(at: Vec2, angle: f32, scale: f32, colour: Color) {
    let corners = [vec2(19.0, 0.0), vec2(-13.0, 12.0), vec2(-7.0, 0.0), vec2(-13.0, -12.0)];
    let corners = corners.map(|corner| at + Vec2::from_angle(angle).rotate(corner * scale));
    draw_shape(at, &corners, colour.with_alpha(0.35 * colour.a), colour);
}

fn draw_ship(ship: &Ship, flight: Flight, at: Vec2, angle: f32, is_thrusting: bool) {
    let colour = colour(ship.model);
    let shield = match flight {
        Flight::Exploded => return,
        Flight::Selecting | Flight::Idle => 1.0,
        Flight::Playing { seconds } => {
            if is_thrusting {
                let aft = |x, y| at + Vec2::from_angle(angle).rotate(vec2(x, y));
                draw_triangle(aft(-10.0, 5.0), aft(-10.0, -5.0), aft(-27.0, 0.0), FIRE);
            }
            (Flight::SHIELD - seconds).clamp(0.0, 1.0)
        }
    };
    draw_poly_lines(at.x, at.y, 40, 26.0, 0.0, 1.5, colour.with_alpha(0.6 * shield));
    draw_hull(at, angle, 1.0, colour);
}
