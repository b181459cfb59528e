//! What managers share through their process. These tests would disturb those of another suite.

#[cfg(feature = "serde")]
mod ids;
#[cfg(all(
    target_os = "linux",
    target_pointer_width = "64",
    any(target_arch = "x86_64", target_arch = "aarch64"),
    not(any(miri, partwise_asan))
))]
mod memory;
