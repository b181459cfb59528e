use std::fs;

use dungeon::{Dungeon, Order, Outcome, bot};
use items::Purse;
use tempfile::NamedTempFile;

use crate::{pack, play_out, play_until};

/// Written by version 1 of the game, with `--seed 1 --turns 300`. Today's can't write it again.
const VERSION_1: &str = include_str!("version-1.json");

/// The bytes of a game's save.
pub fn saved(dungeon: &Dungeon) -> Vec<u8> {
    let path = NamedTempFile::new().unwrap().into_temp_path();
    dungeon.save(&path).unwrap();
    fs::read(&path).unwrap()
}

fn load(save: impl AsRef<[u8]>) -> Outcome<Dungeon> {
    let path = NamedTempFile::new().unwrap().into_temp_path();
    fs::write(&path, save).unwrap();
    Dungeon::load(&path)
}

#[test]
fn a_game_resumed_from_saves_ends_byte_for_byte_as_the_unbroken_one() {
    for seed in 1..=3 {
        let mut unbroken = Dungeon::new(seed).unwrap();
        let story = play_out(&mut unbroken);

        // It is saved and loaded every 20 turns, and on each flight of stairs.
        let (mut resumed, mut retold) = (Dungeon::new(seed).unwrap(), Vec::new());
        while bot::choose(&resumed).is_some() {
            resumed = load(saved(&resumed)).unwrap();
            let mut turns = 0;
            retold.extend(play_until(&mut resumed, |dungeon| {
                turns += 1;
                turns > 20 || turns > 1 && bot::choose(dungeon) == Some(Order::Climb)
            }));
        }
        assert_eq!(retold, story);
        assert!(saved(&resumed) == saved(&unbroken), "seed {seed} ends otherwise");
    }
}

#[test]
fn a_save_of_version_1_gets_a_purse_for_its_coins_and_plays_on() {
    let mut dungeon = load(VERSION_1).unwrap();
    let gold = |it: &Dungeon| it.level().get::<Purse>(it.hero().unwrap().0).unwrap().0;
    assert_eq!(gold(&dungeon), 3 * 15);
    assert_eq!(pack(&dungeon), ["jerkin", "sword"]);
    assert_eq!(gold(&load(saved(&dungeon)).unwrap()), 3 * 15);
    play_out(&mut dungeon);
}

#[test]
fn a_save_with_a_byte_order_mark_and_crlf_reads_like_a_clean_one() {
    let edited = format!("\u{feff}{}", VERSION_1.replace("},", "},\r\n"));
    let [clean, edited] = [VERSION_1, &edited].map(|it| saved(&load(it).unwrap()));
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
        let error = load(text).err().unwrap().to_string();
        assert!(error.contains(reason), "{error}");
    }
}

#[test]
fn a_save_with_a_changed_byte_is_refused() {
    let mut save = saved(&Dungeon::new(1).unwrap());
    save[500] ^= 1;
    let error = load(save).err().unwrap().to_string();
    assert!(error.contains("its checksum doesn't match"), "{error}");
}
