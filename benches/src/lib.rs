//! partwise beside its peers.
