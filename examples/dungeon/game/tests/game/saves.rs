use dungeon::{Dungeon, Level, Order, bot};
use items::Purse;

use crate::{pack, play_out, play_until};

/// Written by version 1 of the game, with `--seed 1 --turns 300`. Today's can't write it again.
const VERSION_1: &str = include_str!("version-1.json");

#[test]
fn a_game_resumed_from_saves_ends_byte_for_byte_as_the_unbroken_one() {
    for seed in 1..=3 {
        let mut unbroken = Dungeon::new(seed).unwrap();
        let story = play_out(&mut unbroken);

        // It is saved and loaded every 20 turns, and on each flight of stairs.
        let (mut resumed, mut retold) = (Dungeon::new(seed).unwrap(), Vec::new());
        while bot::choose(&resumed).is_some() {
            resumed = Dungeon::load(&resumed.save().unwrap()).unwrap();
            let mut turns = 0;
            retold.extend(play_until(&mut resumed, |dungeon| {
                turns += 1;
                turns > 20 || turns > 1 && bot::choose(dungeon) == Some(Order::Climb)
            }));
        }
        assert_eq!(retold, story);
        assert!(resumed.save().unwrap() == unbroken.save().unwrap(), "seed {seed} ends otherwise");
    }
}

#[test]
fn a_save_of_version_1_gets_a_purse_for_its_coins_and_plays_on() {
    let save: serde_json::Value = serde_json::from_str(VERSION_1).unwrap();
    let unmigrated = serde_json::from_value::<Level>(save["levels"][2].clone());
    assert!(unmigrated.unwrap_err().to_string().contains("Purse"));

    let mut dungeon = Dungeon::load(VERSION_1).unwrap();
    let gold = |it: &Dungeon| it.level().get::<Purse>(it.hero().unwrap().0).unwrap().0;
    assert_eq!(gold(&dungeon), 3 * 15);
    assert_eq!(pack(&dungeon), ["jerkin", "sword"]);
    assert_eq!(gold(&Dungeon::load(&dungeon.save().unwrap()).unwrap()), 3 * 15);
    play_out(&mut dungeon);
}

#[test]
fn a_save_with_a_byte_order_mark_and_crlf_reads_like_a_clean_one() {
    let edited = format!("\u{feff}{}", VERSION_1.replace("},", "},\r\n"));
    let [clean, edited] = [VERSION_1, &edited].map(|it| Dungeon::load(it).unwrap().save().unwrap());
    assert!(clean == edited);
}

#[test]
fn a_save_that_is_newer_or_damaged_is_refused_with_the_reason() {
    for (text, reason) in [
        (&*VERSION_1.replace("\"version\":1", "\"version\":99"), "99"),
        (&VERSION_1.replace("\"depth\":2", "\"depth\":7"), "which the save lacks"),
        (&VERSION_1.replace("\"of\":\"Mail\"", "\"of\":\"Nail\""), "did you mean `Mail`"),
        (&VERSION_1[..1_000], "EOF"),
    ] {
        let error = Dungeon::load(text).err().unwrap().to_string();
        assert!(error.contains(reason), "{error}");
    }
}
