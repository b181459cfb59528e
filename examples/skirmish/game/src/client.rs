//! A client keeps what the server has confirmed, and predicts the rest by rolling back and replaying.

use engine::Connection;
use partwise::HandleMap;
use partwise::prelude::*;

use crate::Outcome;
use crate::fighter::Input;
use crate::game::{self, Game, Objects, STEP};

pub struct Client {
    /// What the server last said. It has no physics, and no rules run on it.
    pub confirmed: Objects,
    /// What the player sees: `confirmed`, and then the inputs that are still on their way.
    pub predicted: Objects,
    /// From the server's handles to those that both managers share.
    pub map: HandleMap,
    /// The server's handle of this player's fighter.
    pub fighter: Handle,
    schedule: Schedule<Game>,
    unconfirmed: Vec<Input>,
    inputs_made: u32,
    pub replayed: usize,
}

impl Client {
    pub fn new(prefabs: &Templates<Game>, fighter: Handle) -> Self {
        Self {
            confirmed: Objects::new(),
            predicted: game::objects(prefabs),
            map: HandleMap::new(),
            fighter,
            schedule: game::rules(),
            unconfirmed: Vec::new(),
            inputs_made: 0,
            replayed: 0,
        }
    }

    /// This player's fighter, once the server has sent it.
    pub fn me(&self) -> Option<Handle> {
        self.map.get(self.fighter)
    }

    pub fn press(&mut self, input: Input) {
        self.inputs_made += 1;
        self.unconfirmed.push(Input { number: self.inputs_made, ..input });
    }

    pub fn exchange(&mut self, connection: &mut Connection) -> Outcome<()> {
        for delta in connection.down.receive() {
            self.confirmed.apply(&mut postcard::Deserializer::from_bytes(&delta), &mut self.map)?;
        }
        // Once here, or every rollback would bring back the same changes to propagate.
        self.confirmed.run(engine::propagate);
        if let Some(played) = self.me().and_then(|me| self.confirmed.get::<Input>(me)) {
            self.unconfirmed.retain(|input| input.number > played.number);
        }
        // Each packet repeats all that is unconfirmed, so a lost one needs no second try.
        connection.up.send(&postcard::to_allocvec(&(self.map.receipt(), &self.unconfirmed))?);
        Ok(())
    }

    pub fn predict(&mut self) -> Outcome<()> {
        let Some(me) = self.me() else { return Ok(()) };
        self.predicted.clone_from(&self.confirmed);
        for &input in &self.unconfirmed {
            self.predicted.add(me, input)?;
            self.schedule.run_phase(Phase::Fixed, &mut self.predicted, STEP);
            self.replayed += 1;
        }
        Ok(())
    }
}
