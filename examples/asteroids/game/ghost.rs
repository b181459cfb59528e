//! Recording one flight, and flying it again beside the next.

use std::mem;

use partwise::Name;
use partwise::prelude::*;

use super::flight::{Flight, TookOff, Wrecked};
use super::motion::Pose;
use super::{Game, STEP};

/// One flight, from take-off to the wreck. It is a child of the ship that flies it.
#[component]
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "inspector", derive(serde::Serialize, serde::Deserialize))]
pub struct Sortie;

impl Listener<Game, Wrecked> for Sortie {
    fn on_cue(&mut self, cx: &mut Context<Game>, _: &Wrecked) {
        cx.destroy(cx.handle());
    }
}

/// On the recorder. The link goes with the sortie, which ends the recording.
#[component(link)]
#[derive(Clone, Debug)]
#[cfg_attr(feature = "inspector", derive(serde::Serialize, serde::Deserialize))]
pub struct Records(pub Handle);

/// On the ghost, which goes with the sortie that it races.
#[component(link(cascade))]
#[derive(Clone, Debug)]
#[cfg_attr(feature = "inspector", derive(serde::Serialize, serde::Deserialize))]
pub struct Races(pub Handle);

#[component]
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "inspector", derive(serde::Serialize, serde::Deserialize))]
pub struct Recorder {
    /// The ship's pose at each step.
    pub track: Vec<Pose>,
}

impl Listener<Game, TookOff> for Recorder {
    fn on_cue(&mut self, cx: &mut Context<Game>, _: &TookOff) {
        let Some(ship) = cx.sender() else { return };
        // A flight can start over without a wreck, as when the inspector restarts the ship.
        if let Some(&Records(unfinished)) = cx.get(cx.handle()) {
            cx.destroy(unfinished);
        }
        // Without room, the flight goes unrecorded.
        let Ok(sortie) = cx.create_child(ship, (Name::new("sortie"), Sortie)) else { return };
        cx.add(cx.handle(), Records(sortie)).ok();
        let room = Vec::with_capacity((Flight::FUEL / STEP) as usize + 1);
        let track = mem::replace(&mut self.track, room);
        if let Some(&start) = track.first() {
            let ghost = (Name::new("ghost"), start, Ghost { track, step: 0 }, Races(sortie));
            cx.create_child(cx.handle(), ghost).ok();
        }
    }
}

impl Behaviour<Game> for Recorder {
    fn fixed_update(&mut self, cx: &mut Context<Game>, _: f32) {
        let ship = cx.get::<Records>(cx.handle()).and_then(|sortie| cx.tree().parent(sortie.0));
        self.track.extend(ship.and_then(|ship| cx.get::<Pose>(ship)));
    }
}

#[component(requires(Pose))]
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "inspector", derive(serde::Serialize, serde::Deserialize))]
pub struct Ghost {
    pub track: Vec<Pose>,
    pub step: usize,
}

impl Behaviour<Game> for Ghost {
    fn fixed_update(&mut self, cx: &mut Context<Game>, _: f32) {
        match (self.track.get(self.step), cx.get_mut::<Pose>(cx.handle())) {
            (Some(recorded), Some(pose)) => *pose = *recorded,
            _ => _ = cx.destroy(cx.handle()),
        }
        self.step += 1;
    }
}
