//! Replacing a manager with one that must go on exactly as it would.

/// A round trip through a save, or without the feature `serde` a clone.
pub trait Reload {
    fn reload(&self) -> Self;
}

#[cfg(feature = "serde")]
impl<T: serde::Serialize + serde::de::DeserializeOwned> Reload for T {
    fn reload(&self) -> Self {
        postcard::from_bytes(&postcard::to_allocvec(self).unwrap()).unwrap()
    }
}

#[cfg(not(feature = "serde"))]
impl<T: Clone> Reload for T {
    fn reload(&self) -> Self {
        self.clone()
    }
}
