//! Printing the tree.

use core::fmt::{self, Debug, Formatter};

use super::ObjectManager;
use crate::kernel::table::Registry;
use crate::kernel::{Flags, Handle};

/// Past this depth a number stands in for more indentation, so that the text stays linear in size.
const DEEPEST_INDENT: usize = 32;

/// Prints the tree, one object to a line. A component that isn't `Debug` appears by its name.
impl<R: Registry> Debug for ObjectManager<R> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "ObjectManager: {} of {} objects", self.len(), R::OBJECTS)?;
        let tree = self.tree();
        for root in tree.roots() {
            let (mut previous, mut depth) = (root, 0);
            self.write_object(f, root, depth)?;
            for handle in tree.descendants(root) {
                let lineage = core::iter::once(previous).chain(tree.ancestors(previous));
                depth =
                    depth + 1 - lineage.take_while(|&up| Some(up) != tree.parent(handle)).count();
                self.write_object(f, handle, depth)?;
                previous = handle;
            }
        }
        Ok(())
    }
}

impl<R: Registry> ObjectManager<R> {
    fn write_object(&self, f: &mut Formatter<'_>, handle: Handle, depth: usize) -> fmt::Result {
        write!(f, "\n{:1$}", "", 2 + 2 * depth.min(DEEPEST_INDENT))?;
        if depth > DEEPEST_INDENT {
            write!(f, "(depth {depth}) ")?;
        }
        let state = match (self.tree().is_allowed(handle), self.tree().is_running(handle)) {
            (false, _) => " (off)",
            (true, false) => " (stopped)",
            (true, true) => "",
        };
        write!(f, "{handle}{state}")?;
        for (at, factory) in self.components(handle).enumerate() {
            f.write_str(if at == 0 { ": " } else { ", " })?;
            match factory.debug(self, handle) {
                Some(value) => write!(f, "{value:?}")?,
                None => f.write_str(factory.name())?,
            }
            if !self.world.store.is_clear(factory.id(), handle, Flags::DISALLOWED) {
                f.write_str(" (off)")?;
            }
        }
        Ok(())
    }
}
