//! A game whose parts write down what happens to them.

use std::mem;

use partwise::prelude::*;
use partwise::{Error, Frame};

#[derive(Clone, Default)]
pub struct Trace(pub Vec<String>);

/// Writes down its updates, and counts the pings that it hears.
#[component]
#[derive(Clone, Default)]
pub struct Witness {
    pub pings: u32,
}

#[component]
#[derive(Clone, Debug, PartialEq)]
pub struct Coin(pub u32);

pub struct Ping;

register_components! {
    pub struct Game {
        objects: 16,
        components: [Witness, Coin = 2],
        resources: [Trace],
        cues: [Ping => [Witness]],
    }
}

pub type Objects = ObjectManager<Game>;

impl Behaviour<Game> for Witness {
    fn fixed_update(&mut self, cx: &mut Context<Game>, dt: f32) {
        cx.resource_mut::<Trace>().0.push(format!("fixed_update {dt}"));
    }

    fn update(&mut self, cx: &mut Context<Game>, dt: f32) {
        cx.resource_mut::<Trace>().0.push(format!("update {dt}"));
    }

    fn late_update(&mut self, cx: &mut Context<Game>, dt: f32) {
        cx.resource_mut::<Trace>().0.push(format!("late_update {dt}"));
    }
}

impl Listener<Game, Ping> for Witness {
    fn on_cue(&mut self, _: &mut Context<Game>, _: &Ping) {
        self.pings += 1;
    }
}

/// A function system that writes down its word and its step.
pub fn says(word: &'static str) -> impl FnMut(ResMut<Trace>, Dt) {
    move |mut trace, Dt(dt)| trace.0.push(format!("{word} {dt}"))
}

/// A struct system that writes down its `init` and its runs.
pub struct Speaker(pub &'static str);

impl System<Game> for Speaker {
    fn init(&mut self, objects: &mut Objects) {
        objects.resource_mut::<Trace>().0.push(format!("init {}", self.0));
    }

    fn run(&mut self, objects: &mut Objects, _: &mut Frame<Game>) {
        objects.resource_mut::<Trace>().0.push(self.0.into());
    }
}

/// Fails, as a third coin doesn't fit.
pub fn mint_three(mut commands: Commands<Game>) -> Result<(), Error> {
    for value in 1..=3 {
        commands.create(Coin(value))?;
    }
    Ok(())
}

/// What was written down since the last call.
pub fn trace<R: HasResource<Trace>>(objects: &mut ObjectManager<R>) -> String {
    mem::take(&mut objects.resource_mut::<Trace>().0).join(", ")
}

pub fn start() -> (Schedule<Game>, Objects) {
    (Schedule::new(), Objects::new())
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Step {
    Think,
    Fight,
    Heal,
}

/// A function system that writes down its word.
pub fn word(word: &'static str) -> impl FnMut(ResMut<Trace>) {
    move |mut trace| trace.0.push(word.into())
}

/// What one frame with one fixed step writes down.
pub fn frame(schedule: &mut Schedule<Game>, objects: &mut Objects) -> String {
    schedule.set_fixed_step(1.0);
    schedule.run(objects, 1.0);
    trace(objects)
}
