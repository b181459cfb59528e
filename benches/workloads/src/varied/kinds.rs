//! The game's kinds of object.

/// The list of [`Kind`](super::Kind)s for the store `$Store`. Each line has a role, a share of the
/// room in thousandths, the components that differ between objects, and those that start alike.
///
/// It calls `create!(Store, [Own, ..] [Standard, ..])` for each.
#[macro_export]
macro_rules! varied_kinds {
    ($Store:ty) => {
        $crate::varied_kinds! { $Store:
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
            bullet: Wave 6 [Position, Velocity, Lifetime] [Sprite, Bounds]
            spark: Wave 6 [Position, Velocity, Lifetime] [Sprite, Falling]
            debris: Wave 6 [Position, Velocity, Heading, Lifetime] [Spin, Transform, Falling]
        }
    };
    ($Store:ty: $($name:ident: $role:ident $share:literal [$($Own:ident),*] [$($Standard:ident),*])*) => {
        vec![$({
            // A function, so that a profiler shows the kind's name.
            fn $name() -> $crate::varied::Create<$Store> {
                create!($Store, [$($Own),*] [$($Standard),*])
            }
            $crate::varied::Kind {
                role: $crate::varied::Role::$role,
                share: $share,
                own: vec![$($crate::varied::Part::of::<$Own>()),*],
                standard: vec![$($crate::varied::Part::of::<$Standard>()),*],
                create: $name(),
            }
        }),*]
    };
}

/// A new object's components as a tuple, from its seed and the two lists of its kind.
#[macro_export]
macro_rules! varied_bundle {
    ($seed:expr, [$($Own:ident),*] [$($Standard:ident),*]) => {(
        $(<$Own as $crate::varied::Value>::from_seed($seed),)*
        $(<$Standard as $crate::varied::Value>::from_seed($crate::varied::Seed::STANDARD),)*
    )};
}
