//! The components of the objects that are copied, transferred and extracted.

use partwise::prelude::*;
use serde::{Deserialize, Serialize};

#[derive(Component, Clone, Serialize, Deserialize)]
pub struct Position(pub f32, pub f32, pub f32);
#[derive(Component, Clone, Serialize, Deserialize)]
pub struct Velocity(pub f32, pub f32, pub f32);
#[derive(Component, Clone, Serialize, Deserialize)]
pub struct Health(pub u32);
/// It names another object of the same subtree.
#[derive(Component, Clone, Serialize, Deserialize)]
pub struct Aim(pub Handle);
