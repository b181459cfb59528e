//! Turns a game's tables into a library's code, through that library's own macros.

/// Declares components, and `parts`, which lists them. The first must be `Position`.
///
/// It calls `component!(class Name declaration)` for each. The class helps to choose a storage: it
/// is `common`, `rare`, `tag` or `status`.
#[macro_export]
macro_rules! game_components {
    ($dice:ident: $($class:ident $Name:ident { $($field:ident: $Type:ty = $first:expr),* })*) => {
        enum Purpose { $($Name),* }

        $(
            component!($class $Name #[derive(Clone, Copy)] pub struct $Name { $($field: $Type),* });

            impl $crate::game::Value for $Name {
                #[inline]
                fn from_seed(seed: $crate::game::Seed) -> Self {
                    #[allow(unused_variables, reason = "some first values are constant")]
                    let $dice = &mut seed.dice(Purpose::$Name as u8);
                    Self { $($field: $first),* }
                }
            }

            impl $crate::game::Digest for $Name {
                fn digest(&self) -> u64 {
                    $crate::Checksum::of([1, $($crate::game::Digest::digest(&self.$field)),*])
                }
            }
        )*

        fn parts<S: $($crate::game::Holds<$Name> +)*>() -> Vec<$crate::game::Part<S>> {
            vec![$($crate::game::Part::of::<$Name>()),*]
        }
    };
}

/// A list of [`Kind`](super::Kind)s. Each line has a role, a share of the room in thousandths, the
/// components that differ between objects, and those that start alike.
///
/// It calls `create!(Store, [Own, ..] [Standard, ..])` for each.
#[macro_export]
macro_rules! game_kinds {
    ($Store:ty: $(
        $name:ident: $role:ident $share:literal [$($Own:ident),*] [$($Standard:ident),*]
    )*) => {
        vec![$({
            // A function, so that a profiler shows the kind's name.
            fn $name() -> $crate::game::Create<$Store> {
                create!($Store, [$($Own),*] [$($Standard),*])
            }
            $crate::game::Kind {
                role: $crate::game::Role::$role,
                share: $share,
                own: vec![$($crate::game::Part::of::<$Own>()),*],
                standard: vec![$($crate::game::Part::of::<$Standard>()),*],
                create: $name(),
            }
        }),*]
    };
}

/// A new object's components as a tuple, from its seed and the two lists of its kind.
#[macro_export]
macro_rules! game_bundle {
    ($seed:expr, [$($Own:ident),*] [$($Standard:ident),*]) => {(
        $(<$Own as $crate::game::Value>::from_seed($seed),)*
        $(<$Standard as $crate::game::Value>::from_seed($crate::game::Seed::STANDARD),)*
    )};
}

/// A list of [`System`](super::System)s. Each has the handle if it needs it, what it writes, what
/// it reads, its filters, and a type that it looks up in other objects. It calls this for each:
///
/// ```text
/// system!(Store, store, lists, [id: Id] [a: Written, ..] [b: Read, ..] [With, ..] [Without, ..]
///     [find: LookedUp] { rule })
/// ```
#[macro_export]
macro_rules! game_systems {
    ($Store:ty, $store:ident, $lists:ident: $(
        $name:ident($($id:ident)?) write[$($write:tt)*] $(read[$($read:tt)*])?
        $(with[$($with:tt)*])? $(without[$($without:tt)*])? $(find[$($find:tt)*])? { $($rule:tt)* }
    )*) => {
        vec![$({
            // A function, so that a profiler shows the system's name.
            #[allow(unused, reason = "the libraries' macros provide for the most demanding system")]
            fn $name($store: &mut $Store) -> $crate::game::System<$Store> {
                system!(
                    $Store, $store, $lists, [$($id: Id)?] [$($write)*] [$($($read)*)?]
                    [$($($with)*)?] [$($($without)*)?] [$($($find)*)?] { $($rule)* }
                )
            }
            $name(&mut $store)
        }),*]
    };
}

/// Declares `entry`, which enters a game with a store. It takes the names of the macros that hold
/// the game's kinds and systems, each type of gear with one in how many actors get it, and the
/// statuses.
#[macro_export]
macro_rules! game_entry {
    ($Store:ty, $kinds:ident, $systems:ident,
        [$($Gear:ident $one_in:literal),*] [$($Status:ident),*]
    ) => {
        pub fn entry(variant: $crate::game::Variant, size: usize) -> $crate::Entry {
            $crate::game::entry::<$Store>(variant, size, |variant| {
                use $crate::game::Part;

                let parts = parts();
                let mut store: $Store = Part::store(&parts, variant);
                let mut census = $crate::game_systems! { $Store, store, lists:
                    census(id) write[] read[position: Position] { lists.everyone.push(id); }
                };
                $crate::game::Game {
                    parts,
                    gear: vec![$((Part::of::<$Gear>(), $one_in)),*],
                    statuses: vec![$(Part::of::<$Status>()),*],
                    kinds: $crate::$kinds!($Store),
                    timers: $crate::$systems!($Store, store, timers),
                    updates: $crate::$systems!($Store, store, updates),
                    drawing: $crate::$systems!($Store, store, drawing),
                    census: census.remove(0),
                    store,
                }
            })
        }
    };
}
