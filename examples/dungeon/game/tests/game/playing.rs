use dungeon::{Dungeon, Order, Turn, bot};

use crate::saves::saved;
use crate::{pack, play_out, play_until};

#[test]
fn the_bot_ends_every_game_and_wins_only_some() {
    let mut wins = 0;
    for seed in 1..=10 {
        let mut dungeon = Dungeon::new(seed).unwrap();
        play_out(&mut dungeon);
        if dungeon.turn() == Turn::Won {
            assert!(pack(&dungeon).contains(&"amulet".into()));
            wins += 1;
        }
    }
    assert!((1..10).contains(&wins), "{wins} wins");
}

#[test]
fn the_pack_takes_the_stairs_with_the_hero_and_keeps_its_order() {
    let mut dungeon = Dungeon::new(1).unwrap();
    assert_eq!(pack(&dungeon), ["dagger"]);
    let mut longest = 0;
    loop {
        play_until(&mut dungeon, |dungeon| bot::choose(dungeon) == Some(Order::Climb));
        let (before, (hero, _)) = (pack(&dungeon), dungeon.hero().unwrap());
        dungeon.play(Order::Climb).unwrap();
        if dungeon.turn() == Turn::Won {
            break;
        }
        assert!(!dungeon.level().contains(hero), "the hero is in the same manager");
        assert_eq!(pack(&dungeon), before);
        longest = longest.max(before.len());
    }
    assert!(longest >= 3);
}

#[test]
fn an_order_that_is_refused_says_why_and_changes_nothing() {
    let mut dungeon = Dungeon::new(1).unwrap();
    dungeon.news();
    let before = saved(&dungeon);
    for (order, reason) in
        [(Order::Drink, "nothing to drink"), (Order::Climb, "without the amulet")]
    {
        dungeon.play(order).unwrap();
        assert!(dungeon.news()[0].text.contains(reason));
        assert_eq!(saved(&dungeon), before);
    }
}
