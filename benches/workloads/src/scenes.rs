//! The facts that the libraries' sides of a row must agree on.

use crate::{Matrix, Vector};

/// The step of one frame.
pub const DT: f32 = 1.0 / 64.0;

/// The position, velocity, rotation and transform of a numbered object.
#[inline]
pub fn body(number: u32) -> (Vector, Vector, Vector, Matrix) {
    let (position, velocity) = (Vector::numbered(number, 0.0), Vector::numbered(number, 0.5));
    (position, velocity, Vector::numbered(number, 0.25), Matrix::numbered(number))
}

/// The value of a numbered spin, rare component or lone rotation.
#[inline]
pub fn extra(number: u32) -> Vector {
    Vector::numbered(number, 2.0)
}

/// The children of each inner object of the tree.
pub const FAN_OUT: u32 = 4;

/// The parent of any object of the tree but the first.
#[inline]
pub fn parent_of(number: u32) -> usize {
    ((number - 1) / FAN_OUT) as usize
}

/// The objects that each small system visits.
pub const PER_SYSTEM: u32 = 10;

/// The number of small systems in a frame.
pub const SYSTEMS: usize = 50;

/// Calls a macro with the numbers of the small systems.
#[macro_export]
macro_rules! system_numbers {
    ($callback:ident) => {
        $callback!(
            1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25
            26 27 28 29 30 31 32 33 34 35 36 37 38 39 40 41 42 43 44 45 46 47 48 49 50
        );
    };
}
