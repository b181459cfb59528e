//! The values in the components, the arithmetic on them, and their digests.

use serde::{Deserialize, Serialize};

/// Three floats.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[expect(missing_docs, reason = "the axes explain themselves")]
pub struct Vector {
    pub x: f32,
    pub y: f32,
    pub z: f32,
}

impl Vector {
    /// A value that depends on an object's number, and on `y` to tell its components apart.
    #[inline]
    pub fn numbered(number: u32, y: f32) -> Self {
        Self { x: number as f32, y, z: 1.0 }
    }

    /// The body of a loop over one type.
    #[inline]
    pub fn drift(&mut self) {
        self.x += 1.0;
        self.y += 1.0;
        self.z += 1.0;
    }

    /// The body of a loop over two types. It copies `by` first, as `+=` on a vector type does.
    #[inline]
    pub fn advance(&mut self, &by: &Self) {
        self.x += by.x;
        self.y += by.y;
        self.z += by.z;
    }

    /// What a lookup reads from the value that it found.
    #[inline]
    pub fn read(&self) -> u64 {
        self.x.to_bits() as u64
    }
}

/// Sixteen floats.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Matrix(pub [[f32; 4]; 4]);

impl Matrix {
    /// A translation by an object's number.
    #[inline]
    pub fn numbered(number: u32) -> Self {
        let x = number as f32;
        Self([[1.0, 0.0, 0.0, 0.0], [0.0, 1.0, 0.0, 0.0], [0.0, 0.0, 1.0, 0.0], [x, 0.0, 0.0, 1.0]])
    }

    /// Heavy work: 100 products with a rotation. Never inlined, so that all run the same code.
    #[inline(never)]
    pub fn grind(&mut self) {
        let turn: [[f32; 4]; 4] = std::hint::black_box([
            [0.6, 0.8, 0.0, 0.0],
            [-0.8, 0.6, 0.0, 0.0],
            [0.0, 0.0, 0.8, 0.6],
            [0.0, 0.0, -0.6, 0.8],
        ]);
        for _ in 0..100 {
            for row in &mut self.0 {
                let [x, y, z, w] = *row;
                *row = std::array::from_fn(|column| {
                    x * turn[0][column]
                        + y * turn[1][column]
                        + z * turn[2][column]
                        + w * turn[3][column]
                });
            }
        }
    }
}

/// Everything that one object has, read back through its handle.
#[derive(Default)]
pub struct Parts {
    /// Position, velocity, rotation and spin.
    pub vectors: [Option<Vector>; 4],
    /// The transform.
    pub transform: Option<Matrix>,
}

/// A digest of a sequence of values.
#[derive(Default)]
pub struct Checksum(pub u64);

impl Checksum {
    /// The digest of whole numbers.
    pub fn of(values: impl IntoIterator<Item = u64>) -> u64 {
        let mut checksum = Self::default();
        values.into_iter().for_each(|value| checksum.add(value));
        checksum.0
    }

    /// The digest of floats that may come in any order.
    pub fn unordered(values: impl IntoIterator<Item = f32>) -> u64 {
        let mut bits: Vec<_> = values.into_iter().map(|value| value.to_bits().into()).collect();
        bits.sort_unstable();
        Self::of(bits)
    }

    /// Takes in a number.
    pub fn add(&mut self, value: u64) {
        self.0 =
            (self.0.rotate_left(23) ^ value).wrapping_mul(0x9e37_79b9_7f4a_7c15).wrapping_add(1);
    }

    /// Takes in an object.
    pub fn add_parts(&mut self, parts: &Parts) {
        for vector in parts.vectors {
            self.add(vector.is_some().into());
            if let Some(Vector { x, y, z }) = vector {
                self.add_floats(&[x, y, z]);
            }
        }
        if let Some(transform) = &parts.transform {
            self.add_floats(transform.0.as_flattened());
        }
    }

    fn add_floats(&mut self, values: &[f32]) {
        values.iter().for_each(|value| self.add(value.to_bits().into()));
    }
}

/// Declares the components of the shared scene, each under the given attributes, and `body`, which
/// makes the four that a full object has.
#[macro_export]
macro_rules! components {
    ($(#[$attribute:meta])*) => {
        $crate::components!(@one [$(#[$attribute])*] Position Vector);
        $crate::components!(@one [$(#[$attribute])*] Velocity Vector);
        $crate::components!(@one [$(#[$attribute])*] Rotation Vector);
        $crate::components!(@one [$(#[$attribute])*] Transform Matrix);
        $crate::components!(@one [$(#[$attribute])*] Spin Vector);
        $crate::components!(@one [$(#[$attribute])*] Rare Vector);

        #[inline]
        pub(crate) fn body(number: u32) -> (Position, Velocity, Rotation, Transform) {
            let (position, velocity, rotation, transform) = $crate::scenes::body(number);
            (Position(position), Velocity(velocity), Rotation(rotation), Transform(transform))
        }
    };
    (@one [$(#[$attribute:meta])*] $name:ident $value:ident) => {
        $(#[$attribute])*
        #[derive(Clone, Copy, Debug, Default, serde::Serialize, serde::Deserialize)]
        #[allow(dead_code, reason = "a library with fixed shapes has no use for some")]
        #[doc = "A component of the shared scene."]
        pub struct $name(pub $crate::$value);
    };
}
