//! Telling apart the objects to which one source has given one handle.

/// An object's birth mark, as other managers are told it.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct BirthMark(pub(crate) u32);

impl BirthMark {
    /// The object came from a save, which doesn't say when it was born.
    pub(crate) const LOADED: Self = Self(0);
    /// It was born before its manager first rolled back or loaded. This is the same in every run.
    pub(crate) const FIRST: Self = Self(1);
    /// Stands for several objects.
    pub(crate) const MIXED: Self = Self(u32::MAX);

    /// Whether two marks of one handle prove that it was issued twice.
    #[inline]
    pub(crate) fn differ(a: Option<Self>, b: Option<Self>) -> bool {
        a.zip(b).is_some_and(|(a, b)| a != b && a != Self::LOADED && b != Self::LOADED)
    }
}
