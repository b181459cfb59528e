use crate::battle::{Battle, Side, Unit};
use crate::board::Cell;
use crate::turns::Turn;
use crate::{SEED, play};

fn transcript(seed: u64, person: Option<Side>, typed: &[u8]) -> (Battle, String) {
    let (mut battle, mut shown) = (Battle::new(seed, person).unwrap(), Vec::new());
    play(&mut battle, typed, &mut shown).unwrap();
    (battle, String::from_utf8(shown).unwrap())
}

fn as_blue(typed: impl AsRef<[u8]>) -> (Battle, String) {
    transcript(SEED, Some(Side::Blue), typed.as_ref())
}

/// Each unit's square and health.
fn standing(battle: &Battle) -> Vec<(Cell, u32)> {
    let units = battle.objects.query::<(&Cell, &Unit)>();
    units.iter().map(|(&cell, unit)| (cell, unit.health)).collect()
}

#[test]
fn a_seed_always_gives_the_same_battle_and_another_seed_another() {
    let text = |seed| transcript(seed, None, b"").1;
    assert_eq!(text(SEED), text(SEED));
    assert_ne!(text(SEED), text(SEED + 1));
}

#[test]
fn the_computer_fights_until_one_side_is_left_and_either_can_win() {
    let winners = (0..20).map(|seed| {
        let (battle, text) = transcript(seed, None, b"");
        let sides = battle.objects.all::<Side>();
        assert!(sides.iter().all(|&side| side == sides[0]), "{text}");
        assert!(text.contains(&format!("{:?} wins.", sides[0])), "{text}");
        sides[0]
    });
    let winners: Vec<_> = winners.collect();
    assert!(winners.contains(&Side::Blue) && winners.contains(&Side::Red), "{winners:?}");
}

#[test]
fn a_person_selects_moves_and_attacks() {
    let (battle, text) = as_blue("select scout\nmove e6\nend\nselect s\nattack goblin\n");
    assert!(text.contains("The Scout moves from b5 to e6."), "{text}");
    assert!(text.contains("The Scout hits the goblin"), "{text}");
    let goblin = battle.objects.find_named("goblin").unwrap();
    assert!((2..=4).contains(&battle.objects.get::<Unit>(goblin).unwrap().health));
}

#[test]
fn the_turn_passes_when_every_unit_has_acted() {
    let played = |typed| as_blue(typed).0.objects.resource::<Turn>().played;
    assert_eq!(["wait\nwait\n", "wait\nwait\nwait\n", "end\n"].map(played), [0, 2, 2]);
}

#[test]
fn a_bad_order_gets_its_reason_and_changes_nothing() {
    let long = "move ".repeat(1_000);
    for (before, order, reason) in [
        ("", "dance", "The orders are"),
        ("", "move", "The orders are"),
        ("", "move z9", "no square \"z9\""),
        ("", "select 騎士", "no unit \"騎士\""),
        ("", "select ogre", "The ogre isn't yours"),
        ("", "move c3", "c3 is taken"),
        ("", "move e1", "e1 is taken"),
        ("", "attack archer", "won't attack itself"),
        ("", "attack knight", "on your side"),
        ("", "attack ogre", "beyond the Archer's range of 4"),
        ("", &long, "too long"),
        ("select s\n", "move g5", "can't get to g5 in 5 steps"),
        ("move a1\n", "move a2", "has moved already"),
        ("wait\n", "select archer", "has had its turn"),
    ] {
        let (expected, shown) = as_blue(before);
        let (battle, text) = as_blue(format!("{before}{order}\n"));
        assert!(text[shown.trim_end().len()..].contains(reason), "{text}");
        assert_eq!(standing(&battle), standing(&expected), "{order}");
    }
}

#[test]
fn a_person_who_never_fights_is_told_of_the_fallen_and_loses() {
    let (battle, text) = as_blue("select scout\nselect knight\nselect archer\nend\n".repeat(30));
    assert!(battle.is_over() && text.contains("has fallen.") && text.contains("Red wins."));
}

#[test]
fn orders_from_a_file_with_a_bom_capitals_tabs_and_crlf_read_like_clean_ones() {
    assert_eq!(as_blue("\u{feff}SELECT\tK\r\n Move D3 ").1, as_blue("select k\nmove d3\n").1);
}

#[test]
fn bytes_that_are_not_text_get_a_message_and_quit_stops_the_reading() {
    let (battle, text) = as_blue(b"select \xff\xfe\nquit\nend\n");
    assert!(text.contains("There is no unit"));
    assert_eq!(battle.objects.resource::<Turn>().played, 0);
}
