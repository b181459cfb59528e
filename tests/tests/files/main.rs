//! `partwise::file`.
#![cfg(feature = "file")]

mod changes;
#[cfg(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64")))]
mod crashes;
mod damage;
mod fixtures;
mod forge;
mod game;
mod limits;
mod paths;
mod round_trips;

use partwise::file::{Error, ErrorKind};

#[global_allocator]
static ALLOCATOR: partwise_tests::allocations::Counting = partwise_tests::allocations::Counting;

#[track_caller]
fn assert_refused<T>(result: Result<T, Error>, kind: ErrorKind, cause: &str) {
    let Err(error) = result else { panic!("it should have been refused with: {cause}") };
    assert!(error.to_string().contains(cause), "`{error}` doesn't say `{cause}`");
    assert_eq!(error.kind(), kind, "{error}");
}
