//! A player that has only the controls and the buttons, as a person does.

use std::f32::consts::{PI, TAU};

use partwise::Frame;
use partwise::prelude::*;

use super::Game;
use super::collision::Radar;
use super::flight::{Button, Flight};
use super::motion::{Drift, Pose};
use super::referee::Referee;
use super::ship::{Bullet, Controls, Model, Ship};

/// It leaves the Swift parked.
const CHOICES: [Model; 3] = [Model::Kestrel, Model::Buzzard, Model::Kestrel];
const SECONDS_TO_READ: f32 = 0.75;
const SIGHT: f32 = 350.0;

#[derive(Debug, Default)]
pub struct Autopilot {
    waited: f32,
}

impl System<Game> for Autopilot {
    fn run(&mut self, objects: &mut ObjectManager<Game>, frame: &mut Frame<Game>) {
        let round = objects.all::<Referee>().first().map_or(0, |it| it.rounds_played as usize);
        let running = objects.query::<(&Ship, &StateMachine<Flight>, &Pose, &Drift)>().single();
        let button = match running
            .map(|(ship, flight, pose, drift)| (ship, flight.state(), pose, drift))
        {
            Some((_, Flight::Playing { .. }, pose, drift)) => {
                *objects.resource_mut() = fly(objects, pose, drift);
                return;
            }
            Some((ship, Flight::Selecting, ..)) if ship.model != CHOICES[round % CHOICES.len()] => {
                Button::Switch
            }
            // With no ship running, the tutorial is showing.
            _ => Button::Confirm,
        };
        self.waited += frame.dt();
        if self.waited >= SECONDS_TO_READ {
            self.waited = 0.0;
            objects.publish(button);
        }
    }
}

/// Turns to where the nearest asteroid will be, shoots, and closes in, with more courage than sense.
fn fly(objects: &ObjectManager<Game>, pose: &Pose, drift: &Drift) -> Controls {
    let targets = objects.resource::<Radar>().near(pose.position, SIGHT).filter_map(|blip| {
        let (way, course) =
            (pose.position.way_to(blip.position), objects.get::<Drift>(blip.handle)?);
        let lead = (course.velocity - drift.velocity) * (way.length() / Bullet::SPEED);
        Some((way.length() - blip.radius, way + lead))
    });
    let Some((gap, aim)) = targets.min_by(|a, b| a.0.total_cmp(&b.0)) else {
        return Controls { thrust: true, ..Controls::default() };
    };
    let off = (aim.y.atan2(aim.x) - pose.angle + PI).rem_euclid(TAU) - PI;
    Controls {
        turn: (off * 10.0).clamp(-1.0, 1.0),
        thrust: gap > 45.0 && off.abs() < 0.7,
        fire: off.abs() < 0.25,
    }
}
