//! The calls on the operating system that the allocator doesn't offer.

pub(super) use self::calls::Mapping;

#[cfg(all(feature = "std", target_os = "linux", not(any(miri, partwise_asan))))]
mod calls {
    use memmap2::{Advice, MmapOptions, MmapRaw};

    /// Pages of zeros, which take no memory until they are written.
    pub(crate) struct Mapping(MmapRaw);

    impl Mapping {
        pub(crate) const IS_OFFERED: bool = true;

        /// It reserves no swap space, so it may be larger than the machine's memory. It refuses huge
        /// pages, or the first write to each array would commit 2 MiB and stall for it.
        pub(crate) fn new(size: usize) -> Option<Self> {
            let pages = MmapOptions::new().len(size).no_reserve_swap().map_anon().ok()?;
            // A system with no huge pages refuses the advice, and doesn't need it.
            _ = pages.advise(Advice::NoHugePage);
            Some(Self(pages.into()))
        }

        pub(crate) fn start(&self) -> *mut u8 {
            self.0.as_mut_ptr()
        }

        /// Random access to a large manager otherwise spends much of its time translating addresses.
        pub(crate) fn ask_for_huge_pages(&self) {
            _ = self.0.advise(Advice::HugePage);
        }
    }
}

#[cfg(not(all(feature = "std", target_os = "linux", not(any(miri, partwise_asan)))))]
mod calls {
    pub(crate) enum Mapping {}

    impl Mapping {
        pub(crate) const IS_OFFERED: bool = false;

        pub(crate) fn new(_: usize) -> Option<Self> {
            None
        }

        pub(crate) fn start(&self) -> *mut u8 {
            match *self {}
        }

        pub(crate) fn ask_for_huge_pages(&self) {}
    }
}
