//! The game in a window: keys in, a picture out.

mod panels;
mod scene;

use macroquad::prelude::{Conf, KeyCode, get_frame_time, is_key_down, is_key_pressed, next_frame};

use crate::game::Match;
use crate::game::flight::Button;
use crate::game::ship::Controls;

/// Runs matches until the window is closed.
pub fn open(seed: u64, is_watching: bool) {
    let window = Conf {
        window_title: "Asteroids".into(),
        window_width: 1280,
        window_height: 720,
        sample_count: 4,
        ..Conf::default()
    };
    macroquad::Window::from_config(window, play(seed, is_watching));
}

async fn play(first_seed: u64, is_watching: bool) {
    for seed in first_seed.. {
        let game = Match::new(seed).expect("the registry has room for a new match");
        let mut game = if is_watching { game.with_autopilot() } else { game };
        loop {
            if is_key_pressed(KeyCode::Escape) {
                return;
            }
            let is_dismissed = game.is_over() && is_key_pressed(KeyCode::Enter);
            if !is_watching {
                read_keys(&mut game);
            }
            game.run(get_frame_time());
            scene::draw(&game);
            panels::draw(&game);
            next_frame().await;
            if is_dismissed {
                break;
            }
        }
    }
}

fn read_keys(game: &mut Match) {
    let held = |keys: [KeyCode; 2]| keys.into_iter().any(is_key_down);
    let (left, right) = (held([KeyCode::Left, KeyCode::A]), held([KeyCode::Right, KeyCode::D]));
    *game.objects.resource_mut() = Controls {
        turn: f32::from(right) - f32::from(left),
        thrust: held([KeyCode::Up, KeyCode::W]),
        fire: is_key_down(KeyCode::Space),
    };
    for (key, button) in [(KeyCode::Enter, Button::Confirm), (KeyCode::Tab, Button::Switch)] {
        if is_key_pressed(key) {
            game.objects.publish(button);
        }
    }
}
