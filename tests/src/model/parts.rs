//! The model's component types: every awkward layout, with and without a destructor.

use partwise::prelude::*;

use crate::ledger::{Speck, Token};

/// What one of the model's components holds.
pub trait Payload: Clone + Default + Send + Sync {
    /// Whether the ledger counts it.
    const IS_COUNTED: bool = false;

    /// The number that it stores. One of no size gives 0.
    fn get(&self) -> u16 {
        0
    }

    /// Stores a number, if there is room for one.
    fn set(&mut self, _value: u16) {}

    /// Its identity, if it has one.
    fn token(&self) -> Option<&Token> {
        None
    }
}

impl Payload for () {}

impl Payload for Speck {
    const IS_COUNTED: bool = true;
}

/// The last byte repeats the first, to show a copy that stops short.
impl Payload for [u8; 3] {
    fn get(&self) -> u16 {
        assert_eq!(self[0], self[2], "the value is torn");
        u16::from_le_bytes([self[0], self[1]])
    }

    fn set(&mut self, value: u16) {
        let [low, high] = value.to_le_bytes();
        *self = [low, high, low];
    }
}

/// Seven counted bytes, with the alignment of `A`.
#[derive(Clone, Debug, Default)]
pub struct Counted<A>([A; 0], Token, [u8; 3]);

impl<A: Clone + Default + Send + Sync> Payload for Counted<A> {
    const IS_COUNTED: bool = true;

    fn get(&self) -> u16 {
        assert!(std::hint::black_box(std::ptr::from_ref(self)).is_aligned());
        self.2.get()
    }

    fn set(&mut self, value: u16) {
        self.2.set(value);
    }

    fn token(&self) -> Option<&Token> {
        Some(&self.1)
    }
}

/// More alignment than an allocator gives unasked.
#[derive(Clone, Debug, Default)]
#[repr(align(256))]
pub struct Wide;

/// One of the model's components.
pub trait Part: Component + Clone + Default + Send + Sync {
    /// Its place in the list.
    const KIND: usize;
    /// What it holds.
    type Payload: Payload;

    /// What it holds.
    fn payload(&self) -> &Self::Payload;

    /// What it holds, mutably.
    fn payload_mut(&mut self) -> &mut Self::Payload;

    /// The number that it stores.
    fn value(&self) -> u16 {
        self.payload().get()
    }
}

/// A bundle of the model's components, all with one number.
pub trait Load {
    /// Makes one.
    fn of(value: u16) -> Self;

    /// Which types it holds.
    fn kinds() -> Vec<usize>;

    /// Whether it equals `of(value)`.
    fn holds(&self, value: u16) -> bool;
}

impl<T: Part> Load for T {
    fn of(value: u16) -> Self {
        let mut part = T::default();
        part.payload_mut().set(value);
        part
    }

    fn kinds() -> Vec<usize> {
        vec![T::KIND]
    }

    fn holds(&self, value: u16) -> bool {
        self.value() == KINDS[T::KIND].stored(value)
    }
}

macro_rules! tuple_loads {
    ($(($($Part:ident $at:tt)*))*) => {$(
        #[allow(unused_variables, clippy::unused_unit)]
        impl<$($Part: Load),*> Load for ($($Part,)*) {
            fn of(value: u16) -> Self {
                ($($Part::of(value),)*)
            }

            fn kinds() -> Vec<usize> {
                <[Vec<usize>]>::concat(&[$($Part::kinds()),*])
            }

            fn holds(&self, value: u16) -> bool {
                true $(&& self.$at.holds(value))*
            }
        }
    )*};
}
tuple_loads! { () (A 0 B 1) (A 0 B 1 C 2) }

/// What the mirror knows of a type.
#[derive(Debug)]
pub struct Kind {
    /// Its name in errors.
    pub name: &'static str,
    /// The kinds that it requires.
    pub requires: &'static [usize],
    /// Whether the ledger counts its values.
    pub is_counted: bool,
    is_empty: bool,
}

impl Kind {
    /// What a value of this type makes of a number.
    pub fn stored(&self, value: u16) -> u16 {
        if self.is_empty { 0 } else { value }
    }
}

macro_rules! parts {
    ($($(#[$doc:meta])* $kind:literal $Part:ident($Payload:ty) $(as $mark:ident)? $(, requires $Needed:ident)?;)*) => {
        $(
            $(#[$doc])*
            #[component($($mark,)? $(requires($Needed))?)]
            #[derive(Clone, Debug, Default)]
            pub struct $Part($Payload);

            impl Part for $Part {
                const KIND: usize = $kind;
                type Payload = $Payload;

                fn payload(&self) -> &$Payload {
                    &self.0
                }

                fn payload_mut(&mut self) -> &mut $Payload {
                    &mut self.0
                }
            }

            #[cfg(feature = "serde")]
            impl serde::Serialize for $Part {
                fn serialize<S: serde::Serializer>(&self, output: S) -> Result<S::Ok, S::Error> {
                    output.serialize_u16(self.value())
                }
            }

            #[cfg(feature = "serde")]
            impl<'de> serde::Deserialize<'de> for $Part {
                fn deserialize<D: serde::Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
                    u16::deserialize(input).map(Self::of)
                }
            }
        )*

        /// The model's types, in list order.
        pub static KINDS: [Kind; KIND_COUNT] = [$(Kind {
            name: stringify!($Part),
            requires: &[$($Needed::KIND)?],
            is_counted: <$Payload>::IS_COUNTED,
            is_empty: size_of::<$Part>() == 0,
        }),*];

        /// A registry that lists the model's types in the order of [`KINDS`].
        pub trait Roster: Registry $(+ Has<$Part>)* {}
        impl<R: Registry $(+ Has<$Part>)*> Roster for R {}
    };
}

/// How many types the model has.
pub const KIND_COUNT: usize = 11;

parts! {
    /// With a destructor.
    0 Position(Counted<u64>);
    /// Without a destructor.
    1 Velocity([u8; 3]), requires Position;
    /// Over-aligned.
    2 Mesh(Counted<Wide>);
    /// Of an odd size.
    3 Skin(Counted<u8>);
    /// Of no size, and with a destructor.
    4 Bone(Speck);
    /// What `Rare` requires.
    5 Health(Counted<u32>);
    /// Meant for a small pool.
    6 Rare(Counted<u16>) as packed, requires Health;
    /// Of no size.
    7 Tag(());
    /// Of an odd size, and without a destructor.
    8 Odd([u8; 3]) as packed;
    /// One of two that require each other.
    9 Yin(Counted<u8>) as packed, requires Yang;
    /// The other.
    10 Yang(()), requires Yin;
}

/// Evaluates `$body` with `$T` as the type of that number among those listed.
#[doc(hidden)]
#[macro_export]
macro_rules! with_nth {
    ($number:expr, $T:ident => $body:expr; $($at:literal $Type:ty),*) => {
        match $number {
            $($at => {
                #[allow(unused_imports)]
                use $crate::model::parts::*;
                type $T = $Type;
                $body
            })*
            number => panic!("there is no type {number}"),
        }
    };
}

/// Evaluates `$body` with `$T` as the type of a kind.
#[macro_export]
macro_rules! with_kind {
    ($kind:expr, $T:ident => $body:expr) => {
        $crate::with_nth!($kind, $T => $body;
            0 Position, 1 Velocity, 2 Mesh, 3 Skin, 4 Bone, 5 Health, 6 Rare, 7 Tag, 8 Odd,
            9 Yin, 10 Yang)
    };
}

/// The kinds that are marked `packed`, and so can be sorted.
pub const SORTABLE: [usize; 3] = [Rare::KIND, Odd::KIND, Yin::KIND];

/// Evaluates `$body` with `$T` as the type of one of the [`SORTABLE`] kinds.
#[macro_export]
macro_rules! with_sortable {
    ($kind:expr, $T:ident => $body:expr) => {
        $crate::with_nth!($kind, $T => $body; 6 Rare, 8 Odd, 9 Yin)
    };
}

/// How many bundles hold all that they require.
pub const WHOLE_BUNDLES: usize = 10;
/// How many bundles there are.
pub const BUNDLES: usize = 12;

/// Evaluates `$body` with `$B` as a bundle: one of the [`WHOLE_BUNDLES`], or with `any` of all.
#[macro_export]
macro_rules! with_bundle {
    (any $bundle:expr, $B:ident => $body:expr) => {
        $crate::with_bundle!($bundle, $B => $body; 10 (Velocity, Rare), 11 (Bone, Tag))
    };
    ($bundle:expr, $B:ident => $body:expr $(; $($more:tt)*)?) => {
        $crate::with_nth!($bundle, $B => $body;
            0 (), 1 Position, 2 (Position, Velocity), 3 (Mesh, Skin, Bone),
            4 (Velocity, (Health, Odd), Position), 5 (Rare, Health), 6 (Odd, Tag, Health),
            7 (Yin, Yang), 8 (Skin, Mesh, Odd),
            9 ((Position, Velocity, Mesh), (Skin, Bone, Health), (Rare, Tag, Odd)) $(, $($more)*)?)
    };
}
