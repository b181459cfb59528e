//! Where in a tree a mistake is.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;

use super::datum::{Datum, Place, Step};
use super::wording::excerpt;

/// The most mistakes looked for in one component, as each takes a pass over its data.
pub(super) const MAX_MISTAKES: usize = 100;

/// The way from a datum down to one inside it.
pub(crate) struct Trail<'a>(pub(crate) Vec<(Step<'a>, &'a Datum)>);

impl<'a> Trail<'a> {
    /// Empty if the place is the root's, or not there.
    pub(crate) fn to(at: Place, root: &'a Datum) -> Self {
        let mut trail = Self(Vec::new());
        trail.search(at, root);
        trail
    }

    /// Where the same steps lead in another tree.
    pub(super) fn follow<'b>(&self, root: &'b Datum) -> Option<&'b Datum> {
        self.0.iter().try_fold(root, |datum, (step, _)| match step {
            Step::Index(index) => datum.items().get(*index),
            Step::Key(key) => datum.get(key),
        })
    }

    fn search(&mut self, at: Place, datum: &'a Datum) -> bool {
        datum.at == at
            || datum.members().any(|(step, member)| {
                self.0.push((step, member));
                self.search(at, member) || self.0.pop().is_none()
            })
    }
}

/// Prints like `.drops[2].chance`.
impl fmt::Display for Trail<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|(step, _)| match step {
            Step::Index(index) => write!(f, "[{index}]"),
            Step::Key(key) => write!(f, ".{}", excerpt(key)),
        })
    }
}

/// A mistake in one component's data.
pub(crate) struct Problem {
    pub(crate) at: Place,
    /// The way to it from the component, like `.drops[2].chance`.
    pub(crate) path: String,
    pub(crate) text: String,
}
