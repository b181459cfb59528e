use std::io::{self, BufWriter, IsTerminal};
use std::panic;

use crossterm::cursor::{Hide, Show};
use crossterm::event::{self, KeyCode, KeyModifiers};
use crossterm::execute;
use crossterm::terminal::{
    self, DisableLineWrap, EnableLineWrap, EnterAlternateScreen, LeaveAlternateScreen,
};
use dungeon::{Dungeon, Order, Outcome};
use space::Direction;

use crate::screen;

/// Lets a person play until they quit, and leaves the terminal as it was.
pub fn play(dungeon: &mut Dungeon) -> Outcome<()> {
    if !io::stdin().is_terminal() || !io::stdout().is_terminal() {
        return Err("`--play` needs a terminal".into());
    }
    // A guard's `drop` would come after the panic's message, and wipe it with the screen.
    let report = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        let _ = restore();
        report(panic);
    }));

    let outcome = take_orders(dungeon);
    restore()?;
    outcome
}

fn restore() -> io::Result<()> {
    terminal::disable_raw_mode()?;
    execute!(io::stdout(), Show, EnableLineWrap, LeaveAlternateScreen)
}

fn take_orders(dungeon: &mut Dungeon) -> Outcome<()> {
    let mut out = BufWriter::new(io::stdout());
    terminal::enable_raw_mode()?;
    execute!(out, EnterAlternateScreen, DisableLineWrap, Hide)?;

    let mut log = Vec::new();
    loop {
        log.extend(dungeon.news());
        screen::draw(&mut out, dungeon, &log)?;
        let Some(key) = event::read()?.as_key_press_event() else { continue };
        dungeon.play(match key.code {
            KeyCode::Up | KeyCode::Char('k') => Order::Step(Direction::North),
            KeyCode::Right | KeyCode::Char('l') => Order::Step(Direction::East),
            KeyCode::Down | KeyCode::Char('j') => Order::Step(Direction::South),
            KeyCode::Left | KeyCode::Char('h') => Order::Step(Direction::West),
            KeyCode::Char('d') => Order::Drink,
            KeyCode::Char('<' | '>') => Order::Climb,
            KeyCode::Char('.') => Order::Wait,
            KeyCode::Char('q') => return Ok(()),
            KeyCode::Char('c') if key.modifiers == KeyModifiers::CONTROL => return Ok(()),
            _ => continue,
        })?;
    }
}
