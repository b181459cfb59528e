//! What a library must offer to enter the frame.

use super::rules::{Birth, Chase, Fire, Fuse, Look, Points, Quad};
use crate::{Checksum, Form, Vector};

/// A library's side of the frame. Each system runs the function of its name in
/// [`rules`](super::rules) on every object that has the components named here.
pub trait Game: 'static {
    /// The library's handle.
    type Id: Copy;
    /// The name to file results under.
    const LIBRARY: &str;
    /// The forms of the systems.
    const FORMS: &[Form];

    /// An empty world.
    fn new() -> Self;
    /// Does the library's chores between frames. Never timed.
    fn tidy(&mut self) {}

    /// Position, velocity and target, and the position of the target.
    fn steer(&mut self, units: &[Self::Id], form: Form);
    /// Position and velocity.
    fn advance(&mut self, form: Form);
    /// Health, without the status.
    fn heal(&mut self, form: Form);
    /// Health and the status.
    fn burn(&mut self, cooled: &mut Vec<Self::Id>, form: Form);
    /// Sprite and lifetime.
    fn age(&mut self, spent: &mut Vec<(Self::Id, u32)>, form: Form);
    /// Position and sprite.
    fn draw(&mut self, quads: &mut Vec<Quad>, form: Form);
    /// Position and health.
    fn draw_bars(&mut self, quads: &mut Vec<Quad>, form: Form);

    /// Adds the status to each unit, or replaces the one that it has.
    fn ignite(&mut self, ids: &[Self::Id]);
    /// Removes the status from each unit.
    fn extinguish(&mut self, ids: &[Self::Id]);
    /// Destroys the objects.
    fn destroy(&mut self, ids: &[Self::Id]);
    /// Creates props and appends their handles to `ids`.
    fn create_props(&mut self, births: &[Birth], ids: &mut Vec<Self::Id>);
    /// The same for bullets.
    fn create_bullets(&mut self, births: &[Birth], ids: &mut Vec<Self::Id>);
    /// The same for units.
    fn create_units(&mut self, births: &[Birth], ids: &mut Vec<Self::Id>);

    /// What one object has. Never timed.
    fn state(&self, id: Self::Id) -> State<Self::Id>;
}

/// Everything that one object has, read back through its handle.
#[expect(missing_docs, reason = "each field is the value of the component of its name")]
pub struct State<Id> {
    pub position: Option<Vector>,
    pub sprite: Option<Look>,
    pub velocity: Option<Vector>,
    pub health: Option<Points>,
    pub target: Option<Chase<Id>>,
    pub lifetime: Option<Fuse>,
    pub burning: Option<Fire>,
}

impl<Id> State<Id> {
    /// A target counts by the dice that chose it, as its handle differs between libraries.
    pub(super) fn digest(self) -> u64 {
        let vector = |Vector { x, y, z }| [x, y, z].map(f32::to_bits);
        let parts = [
            self.position.map(vector),
            self.sprite.map(|look| [look.image, look.opacity.to_bits(), 0]),
            self.velocity.map(vector),
            self.health.map(|points| [points.now.to_bits(), points.most.to_bits(), 0]),
            self.target.map(|chase| [chase.dice, 0, 0]),
            self.lifetime.map(|fuse| [fuse.frames, fuse.place, 0]),
            self.burning.map(|fire| [fire.frames, fire.damage.to_bits(), 0]),
        ];
        let digest = |words: [u32; 3]| Checksum::of(words.map(u64::from));
        Checksum::of(parts.map(|part| part.map_or(0, digest)))
    }
}
