//! The server plays the real game, and tells each client what its fighter sees.

use std::collections::BTreeMap;

use engine::{Connection, Motion, Net, Transform};
use glam::Vec2;
use partwise::prelude::*;
use partwise::{ClientId, Receipt, Replicator};

use crate::Outcome;
use crate::fighter::Input;
use crate::game::{self, Game, Objects, STEP};
use crate::health::{self, Player};

pub const SIGHT: f32 = 8.0;

pub struct Server {
    pub objects: Objects,
    schedule: Schedule<Game>,
    replicator: Replicator<Game, Net>,
    seats: Vec<Seat>,
}

struct Seat {
    client: ClientId,
    fighter: Handle,
    /// The inputs that have arrived and wait for their tick, by number.
    waiting: BTreeMap<u32, Input>,
    played: u32,
}

impl Server {
    pub fn new(prefabs: &Templates<Game>) -> Outcome<Self> {
        let (mut objects, mut schedule) = (game::objects(prefabs), game::rules());
        objects.spawn(&prefabs.get("Arena")?)?;
        schedule.system(Phase::Fixed, health::referee).before(Motion);
        Ok(Self { objects, schedule, replicator: Replicator::new(), seats: Vec::new() })
    }

    /// Seats a player, and gives its fighter.
    pub fn join(&mut self, home: Vec2) -> Outcome<Handle> {
        let prefab = self.objects.resource::<Templates<Game>>().get("Fighter")?;
        let own = (Transform { position: home, angle: 0.0 }, Player { home, ..Player::default() });
        let (fighter, client) = (self.objects.spawn_with(&prefab, own)?, self.replicator.connect());
        self.objects.run(engine::propagate);
        self.seats.push(Seat { client, fighter, waiting: BTreeMap::new(), played: 0 });
        Ok(fighter)
    }

    /// Takes a connection for each seat, in the order of joining. A damaged packet is ignored.
    pub fn receive(&mut self, connections: &mut [Connection]) {
        for (seat, connection) in self.seats.iter_mut().zip(connections) {
            let read = |packet: Vec<u8>| postcard::from_bytes::<(Receipt, Vec<Input>)>(&packet);
            for (receipt, inputs) in connection.up.receive().flat_map(read) {
                self.replicator.acknowledge(seat.client, receipt);
                let new = inputs.into_iter().filter(|input| input.number > seat.played);
                seat.waiting.extend(new.map(|input| (input.number, input)));
            }
        }
    }

    pub fn has_inputs(&self) -> bool {
        self.seats.iter().any(|seat| !seat.waiting.is_empty())
    }

    /// Plays one input of each player. A fighter whose input is late stands still, so that it still
    /// ends where its client has predicted.
    pub fn step(&mut self) -> Outcome<()> {
        for seat in &mut self.seats {
            let idle = Input { number: seat.played, ..Input::default() };
            let input = seat.waiting.pop_first().map_or(idle, |(_, input)| input);
            seat.played = input.number;
            self.objects.add(seat.fighter, input)?;
        }
        self.schedule.run_phase(Phase::Fixed, &mut self.objects, STEP);
        Ok(())
    }

    pub fn send(&mut self, connections: &mut [Connection]) -> Outcome<()> {
        let Self { objects, replicator, seats, .. } = self;
        for seat in seats.iter() {
            replicator.set_visible(seat.client, engine::in_sight(objects, seat.fighter, SIGHT));
        }
        replicator.tick(objects);
        for (seat, connection) in seats.iter().zip(connections) {
            connection.down.send(&postcard::to_allocvec(&replicator.delta(seat.client, objects))?);
        }
        Ok(())
    }
}
