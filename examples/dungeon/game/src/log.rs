use combat::{Died, Struck};
use items::{Drank, PickedUp};
use partwise::Name;
use partwise::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{Floor, Game};

/// Hears the libraries' cues, and puts them into words.
#[derive(Default, Serialize, Deserialize)]
pub struct Log(pub Vec<Line>);

/// One sentence of the story.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Line {
    /// The words.
    pub text: String,
    /// Whether it tells of a single blow, which a short story leaves out.
    pub is_blow: bool,
}

impl Log {
    pub(crate) fn event(&mut self, text: impl Into<String>) {
        self.0.push(Line { text: text.into(), is_blow: false });
    }
}

fn name<'a>(cx: &'a Context<Game>, object: impl Into<Option<Handle>>) -> &'a str {
    object.into().and_then(|it| cx.get::<Name>(it)).map_or("thing", Name::as_str)
}

impl Listener<Game, Struck> for Log {
    fn on_cue(&mut self, cx: &mut Context<Game>, blow: &Struck) {
        let (attacker, target) = (name(cx, cx.sender()), name(cx, cx.handle()));
        let text = match blow.damage {
            0 => format!("The {attacker} misses the {target}."),
            damage => format!("The {attacker} hits the {target} for {damage}."),
        };
        self.0.push(Line { text, is_blow: true });
    }
}

impl Listener<Game, Died> for Log {
    fn on_cue(&mut self, cx: &mut Context<Game>, _: &Died) {
        self.event(format!("The {} dies.", name(cx, cx.handle())));
    }
}

impl Listener<Game, PickedUp> for Log {
    fn on_cue(&mut self, cx: &mut Context<Game>, &PickedUp(item): &PickedUp) {
        self.event(format!("The {} picks up the {}.", name(cx, cx.handle()), name(cx, item)));
    }
}

impl Listener<Game, Drank> for Log {
    fn on_cue(&mut self, cx: &mut Context<Game>, Drank { healed }: &Drank) {
        let (drinker, potion) = (name(cx, cx.handle()), name(cx, cx.sender()));
        self.event(format!("The {drinker} drinks the {potion}, and heals {healed}."));
    }
}

pub(crate) fn announce(floors: Query<Game, &Name, With<Floor>>, mut log: ResMut<Log>) {
    for floor in floors {
        log.event(format!("The hero enters the {floor}."));
    }
}
