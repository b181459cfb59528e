//! The frame's components, kinds and systems.

/// Declares the components. It needs a type `Id` in scope.
#[macro_export]
macro_rules! frame_components {
    () => {
        use $crate::Vector;
        use $crate::game::Chase;

        $crate::game_components! { dice:
            common Position { at: Vector = dice.vector(1000.0) }
            common Sprite { image: u32 = dice.whole(0, 255), opacity: f32 = 1.0 }
            common Velocity { by: Vector = dice.vector(8.0) }
            common Health { now: f32 = dice.float(0.0, 100.0), most: f32 = 100.0 }
            common Target { prey: Chase<Id> = Chase::new(dice) }
            common Lifetime { frames: u32 = dice.whole(25, 75), fade: f32 = 1.0 / 16.0 }
            status Burning { frames: u32 = 10, damage: f32 = 1.5 }
        }
    };
}

/// The kinds, for [`game_entry!`](crate::game_entry).
#[macro_export]
macro_rules! frame_kinds {
    ($Store:ty) => {
        $crate::game_kinds! { $Store:
            unit: Actor 300 [Position, Sprite, Velocity, Health, Target] []
            prop: Scenery 500 [Position, Sprite] []
            bullet: Transient 200 [Position, Sprite, Velocity, Lifetime] []
        }
    };
}

/// The systems, for [`game_entry!`](crate::game_entry).
#[macro_export]
macro_rules! frame_systems {
    ($Store:ty, $store:ident, updates) => {
        $crate::game_systems! { $Store, $store, lists:
            steer() write[course: Velocity, chase: Target] read[spot: Position]
                find[position_of: Position]
            {
                if let Some(to) = chase.prey.follow(&lists.targets, position_of) {
                    $crate::game::rules::steer(&spot.at, &to.at, &mut course.by);
                }
            }
            advance() write[spot: Position] read[course: Velocity] {
                $crate::game::rules::advance(&mut spot.at, &course.by);
            }
            heal() write[points: Health] without[Burning] {
                points.now = (points.now + 0.25).min(points.most);
            }
        }
    };
    ($Store:ty, $store:ident, timers) => {
        $crate::game_systems! { $Store, $store, lists:
            burn(id) write[points: Health, fire: Burning] {
                points.now = (points.now - fire.damage).max(0.0);
                $crate::game::rules::count_down(&mut fire.frames, id, &mut lists.cured[0]);
            }
            age(id) write[look: Sprite, life: Lifetime] {
                $crate::game::rules::count_down(&mut life.frames, id, &mut lists.spent);
                look.opacity = (life.frames as f32 * life.fade).min(1.0);
            }
        }
    };
    ($Store:ty, $store:ident, drawing) => {
        $crate::game_systems! { $Store, $store, lists:
            draw() write[] read[spot: Position, look: Sprite] {
                lists.quads.push([spot.at.x, spot.at.y, look.image as f32, look.opacity]);
            }
            draw_bars() write[] read[spot: Position, points: Health] {
                let opacity = 1.0 - points.now / points.most;
                lists.quads.push([spot.at.x, spot.at.y + 1.0, 256.0, opacity]);
            }
        }
    };
}

/// Declares `entry`, which enters the frame with a store. The components must be in scope.
#[macro_export]
macro_rules! frame_game {
    ($Store:ty) => {
        $crate::game_entry!($Store, frame_kinds, frame_systems, [][Burning]);
    };
}
