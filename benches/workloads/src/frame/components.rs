//! The frame's components, which each library declares as types of its own.

/// Declares the components for a library's handle, each under the given attributes, and `prop`,
/// `bullet` and `unit`, which make the bundles.
#[macro_export]
macro_rules! frame_components {
    ($id:ty $(, #[$attribute:meta])*) => {
        $(#[$attribute])* pub struct Position($crate::Vector);
        $(#[$attribute])* pub struct Sprite($crate::frame::rules::Look);
        $(#[$attribute])* pub struct Velocity($crate::Vector);
        $(#[$attribute])* pub struct Health($crate::frame::rules::Points);
        $(#[$attribute])* pub struct Target($crate::frame::rules::Chase<$id>);
        $(#[$attribute])* pub struct Lifetime($crate::frame::rules::Fuse);
        $(#[$attribute])*
        #[allow(dead_code, reason = "a library with a choice of storage declares its own")]
        pub struct Burning($crate::frame::rules::Fire);

        #[inline]
        fn prop(birth: &$crate::frame::rules::Birth) -> (Position, Sprite) {
            let (position, look) = birth.prop();
            (Position(position), Sprite(look))
        }

        #[inline]
        fn bullet(birth: &$crate::frame::rules::Birth) -> (Position, Sprite, Velocity, Lifetime) {
            let (position, look, velocity, fuse) = birth.bullet();
            (Position(position), Sprite(look), Velocity(velocity), Lifetime(fuse))
        }

        #[inline]
        fn unit(
            birth: &$crate::frame::rules::Birth,
        ) -> (Position, Sprite, Velocity, Health, Target) {
            let (position, look, velocity, points, chase) = birth.unit();
            (Position(position), Sprite(look), Velocity(velocity), Health(points), Target(chase))
        }
    };
}
