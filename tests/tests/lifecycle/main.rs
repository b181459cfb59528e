//! The tree, running, parts, behaviours and cues.

mod random;
