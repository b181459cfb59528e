//! Whole games, through the library and through the program.

mod playing;
mod program;
mod saves;

use dungeon::{Dungeon, Turn, bot};
use items::CarriedBy;
use partwise::Name;

/// Lets the bot play until it has no order or `stop` says so. Returns what happened in each turn.
fn play_until(dungeon: &mut Dungeon, mut stop: impl FnMut(&Dungeon) -> bool) -> Vec<String> {
    let mut story = Vec::new();
    while let Some(order) = bot::choose(dungeon).filter(|_| !stop(dungeon)) {
        assert!(story.len() < 5_000, "the bot goes round in circles");
        dungeon.play(order).unwrap();
        story.push(dungeon.news().into_iter().map(|line| line.text).collect());
    }
    story
}

fn play_out(dungeon: &mut Dungeon) -> Vec<String> {
    let story = play_until(dungeon, |_| false);
    assert!(matches!(dungeon.turn(), Turn::Won | Turn::Lost), "the bot gave up");
    story
}

fn pack(dungeon: &Dungeon) -> Vec<String> {
    let (level, (hero, _)) = (dungeon.level(), dungeon.hero().unwrap());
    let name = |item| level.get::<Name>(item).unwrap().to_string();
    level.linked_to::<CarriedBy>(hero).map(name).collect()
}
