//! With a case that passes, trybuild builds the others instead of only checking them.

fn main() {}
