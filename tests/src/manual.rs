//! The README and the pages of the manual, whose code is run as tests.

// Registry

// Objects, tree and lifecycle

// Systems and states

// Templates

// Saves

// Inspector

// Performance
