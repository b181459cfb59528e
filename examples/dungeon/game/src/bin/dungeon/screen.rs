use std::collections::BTreeMap;
use std::io::{self, Write};

use combat::{Bonus, Fighter, Health};
use crossterm::cursor::MoveTo;
use crossterm::queue;
use crossterm::style::{Print, StyledContent, Stylize};
use crossterm::terminal::{Clear, ClearType};
use dungeon::{Dungeon, Floor, Glyph, Hero, Level, Line, Turn};
use items::{CarriedBy, Purse};
use partwise::Name;
use space::{Explored, Map, Sight, Tile};

/// With the map, the status, the pack and the keys, the screen has 24 rows.
const LOG_ROWS: usize = 4;

pub fn draw(out: &mut impl Write, dungeon: &Dungeon, log: &[Line]) -> io::Result<()> {
    let level = dungeon.level();
    let sight = dungeon.hero().and_then(|(hero, _)| level.get::<Sight>(hero));
    let map_row = |y| (0..Map::WIDTH).map(|x| cell(level, sight, Tile(x, y)).to_string()).collect();
    let keys = match dungeon.turn() {
        Turn::Won => "You have won. Press q to leave.",
        Turn::Lost => "You have lost. Press q to leave.",
        _ => "arrows or hjkl: walk and strike   d: drink   < >: stairs   .: wait   q: quit",
    };

    let mut rows: Vec<String> = (0..Map::HEIGHT).map(map_row).collect();
    rows.extend([status(dungeon).bold().to_string(), pack(dungeon), keys.dim().to_string()]);
    rows.extend(log[log.len().saturating_sub(LOG_ROWS)..].iter().map(|line| line.text.clone()));
    for (y, row) in (0..).zip(rows) {
        queue!(out, MoveTo(0, y), Clear(ClearType::CurrentLine), Print(row))?;
    }
    out.flush()
}

/// Monsters show only while they are in sight. Everything else is remembered.
fn cell(level: &Level, sight: Option<&Sight>, tile: Tile) -> StyledContent<char> {
    if !level.resource::<Explored>().0.contains(&tile) {
        return ' '.stylize();
    }
    let is_seen = sight.is_some_and(|sight| sight.sees(tile));
    let shown = level.with_value(&tile).filter(|&it| is_seen || !level.has::<Health>(it));
    let top = shown.max_by_key(|&it| level.has::<Health>(it));
    let ground = if level.resource::<Map>().is_floor(tile) { '.' } else { '#' };
    match top.and_then(|it| Some((it, level.get::<Glyph>(it)?.0))) {
        Some((it, glyph)) if level.has::<Hero>(it) => glyph.yellow().bold(),
        Some((it, glyph)) if level.has::<Health>(it) => glyph.red().bold(),
        Some((_, glyph)) => glyph.cyan(),
        None if is_seen => ground.stylize(),
        None => ground.dark_grey(),
    }
}

pub fn status(dungeon: &Dungeon) -> String {
    let level = dungeon.level();
    let floors = level.query::<&Name>().with::<Floor>();
    let place = floors.single().map_or("dark", Name::as_str);
    let heroes = level.query::<(&Health, &Fighter, &Bonus, &Purse)>().with::<Hero>();
    match heroes.single() {
        Some((health, fighter, bonus, Purse(gold))) => format!(
            "In the {place}: health {}/{}, attack {}+{}, defence {}+{}, gold {gold}.",
            health.left(),
            health.max,
            fighter.attack,
            bonus.attack,
            fighter.defence,
            bonus.defence,
        ),
        None => format!("Dead in the {place}."),
    }
}

fn pack(dungeon: &Dungeon) -> String {
    let Some((hero, _)) = dungeon.hero() else { return String::new() };
    let level = dungeon.level();
    let mut counts = BTreeMap::new();
    for name in level.linked_to::<CarriedBy>(hero).filter_map(|item| level.get::<Name>(item)) {
        *counts.entry(name.as_str()).or_insert(0) += 1;
    }
    let entries = counts.iter().map(|(name, count)| match count {
        1 => name.to_string(),
        _ => format!("{name} x{count}"),
    });
    format!("Pack: {}", Vec::from_iter(entries).join(", "))
}
