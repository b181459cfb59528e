//! Recording one flight, and flying it again beside the next.

use std::mem;

use partwise::Name;
use partwise::prelude::*;

use super::flight::{Flight, TookOff, Wrecked};
use super::motion::Pose;
use super::{Game, STEP};

#[component]
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "inspector", derive(serde::Serialize, serde::Deserialize))]
pub struct Recorder {
    /// The ship that is playing.
    pub subject: Option<Handle>,
    /// Its pose at each step.
    pub track: Vec<Pose>,
}

impl Listener<Game, TookOff> for Recorder {
    fn on_cue(&mut self, cx: &mut Context<Game>, _: &TookOff) {
        self.subject = cx.sender();
        let room = Vec::with_capacity((Flight::FUEL / STEP) as usize + 1);
        let track = mem::replace(&mut self.track, room);
        if let Some(&start) = track.first() {
            let ghost = (Name::new("ghost"), start, Ghost { track, step: 0 });
            cx.create_child(cx.handle(), ghost).expect("the last ghost went with its round");
        }
    }
}

impl Listener<Game, Wrecked> for Recorder {
    fn on_cue(&mut self, _: &mut Context<Game>, _: &Wrecked) {
        self.subject = None;
    }
}

impl Behaviour<Game> for Recorder {
    fn fixed_update(&mut self, cx: &mut Context<Game>, _: f32) {
        self.track.extend(self.subject.and_then(|ship| cx.get::<Pose>(ship)));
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

/// A ghost goes with the round that it flew in.
impl Listener<Game, Wrecked> for Ghost {
    fn on_cue(&mut self, cx: &mut Context<Game>, _: &Wrecked) {
        cx.destroy(cx.handle());
    }
}
