//! Items that are composed of parts, and bonuses that come and go with `resume` and `suspend`.
//!
//! ```sh
//! cargo run --example rpg_items
//! ```

mod parts;
#[cfg(test)]
mod tests;
mod town;

use parts::Stats;
use partwise::Error;
use town::{Refusal, Town};

type Deed = fn(&mut Town, &str) -> Result<(), Refusal>;

const DAY: [(&str, Deed, &str); 14] = [
    ("equip", Town::equip, "dagger"),
    ("buy", Town::buy, "amulet"),
    ("buy", Town::buy, "sword"),
    ("equip", Town::equip, "sword"),
    ("sell", Town::sell, "dagger"),
    ("buy", Town::buy, "potion"),
    ("equip", Town::equip, "potion"),
    ("drink", Town::consume, "potion"),
    ("buy", Town::buy, "garlic"),
    ("equip", Town::equip, "garlic"),
    ("eat", Town::consume, "garlic"),
    ("sell", Town::sell, "black blade"),
    ("equip", Town::equip, "black blade"),
    ("take off", Town::unequip, "black blade"),
];

fn main() -> Result<(), Error> {
    print!("{}", story(&mut Town::new()?));
    Ok(())
}

fn story(town: &mut Town) -> String {
    let mut text = stocktaking(town);
    text += &format!("\n{:<22}health  attack  defence  gold\n", "");
    text += &format!("{:<22}{}\n", "at dawn", figures(town));
    for (verb, deed, item) in DAY {
        let outcome = match deed(town, item) {
            Ok(()) => figures(town),
            Err(refusal) => format!("no: {refusal}"),
        };
        text += &format!("{:<22}{outcome}\n", format!("{verb} {item}"));
    }
    text + "\n" + &stocktaking(town)
}

fn figures(town: &Town) -> String {
    let Stats { health, attack, defence } = town.stats();
    format!("{health:>6}{attack:>8}{defence:>9}{:>6}", town.gold(town.hero))
}

fn stocktaking(town: &Town) -> String {
    let mut text = String::new();
    for (place, handle) in [("worn", town.hero), ("bag", town.bag), ("shop", town.shop)] {
        for (name, label) in town.items(handle) {
            text += &format!("{place:<6}{name:<13}{label}\n");
        }
    }
    text
}
