//! The game's kinds of object.

/// The kinds, for [`game_entry!`](crate::game_entry).
#[macro_export]
macro_rules! varied_kinds {
    ($Store:ty) => {
        $crate::game_kinds! { $Store:
            soldier: Actor 120 [Position, Velocity, Heading, Target]
                [Sprite, Animation, Health, Transform, Bounds, Enemy]
            beast: Actor 80 [Position, Velocity, Brain]
                [Sprite, Animation, Health, Bounds, Loot, Enemy]
            healer: Actor 40 [Position, Velocity, Patient, Brain] [Sprite, Health, Mana]
            turret: Actor 30 [Position, Heading] [Spin, Health, Mana, Transform, Enemy]
            rock: Scenery 180 [Position, Sprite] [Bounds]
            tree: Scenery 120 [Position, Animation] [Sprite, Bounds]
            pickup: Scenery 50 [Position, Heading, Loot] [Spin, Sprite, Transform]
            lamp: Scenery 20 [Position, Light] [Sprite]
            chest: Scenery 10 [Position, Inventory] [Sprite, Bounds, Health]
            bullet: Transient 6 [Position, Velocity, Lifetime] [Sprite, Bounds]
            spark: Transient 6 [Position, Velocity, Lifetime] [Sprite, Falling]
            debris: Transient 6 [Position, Velocity, Heading, Lifetime] [Spin, Transform, Falling]
        }
    };
}
