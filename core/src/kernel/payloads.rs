//! The bundles and cues that queued commands carry.

use alloc::vec::Vec;
use core::any::TypeId;
use core::marker::PhantomData;
use core::mem::{ManuallyDrop, MaybeUninit};
use core::slice;

use super::table::{HasCue, KnownToSend, KnownToShare, Registry, Sendable, Shareable, routes_of};
use super::{Bundle, BundleInfo, Handle, Invariant, Loose, Store};

/// Holds values of the registry's types, of any sizes, side by side in one buffer. Its memory is
/// reused once the newest have been taken. One that is never taken is leaked.
pub(crate) struct Payloads<R> {
    /// Unaligned.
    bytes: Vec<MaybeUninit<u8>>,
    /// Where each value starts, and its type until it is taken.
    entries: Vec<(usize, Option<&'static TypeId>)>,
    registry: PhantomData<(Invariant<R>, *const ())>,
}

// SAFETY: beside what is `Send`, it holds only the registry's types, which its store checked against `__Threads`.
// `Threads` can only be that.
unsafe impl<R: KnownToSend<Types: Send, Threads: Sendable>> Send for Payloads<R> {}
// SAFETY: `&self` reaches no value.
unsafe impl<R: KnownToShare<Types: Sync, Threads: Shareable>> Sync for Payloads<R> {}

/// Names one value in a [`Payloads`].
pub(crate) struct Ticket(usize);

impl<R: Registry> Payloads<R> {
    /// A store shows that the registry's table is true.
    pub(crate) fn new(_: &Store<R>) -> Self {
        Self { bytes: Vec::new(), entries: Vec::new(), registry: PhantomData }
    }

    /// The bundle again, and the first target of its links that passes the test.
    #[inline]
    pub(crate) fn find_target<B: Bundle<R>>(
        &self,
        _: BundleInfo<R, B>,
        bundle: B,
        test: impl Fn(Handle) -> bool,
    ) -> (B, Option<Handle>) {
        let plain = bundle.__into_plain();
        // SAFETY: the bundle's infos exist, and the store that `new` was shown has checked their keys.
        let found = unsafe { B::__find_target(&plain, &test) };
        (B::__from_plain(plain), found)
    }

    /// The types go in with the bundle, and [`take_bundle`](Self::take_bundle) gives back the
    /// pair. Only components are kept: a struct might hold more, which couldn't cross threads.
    #[inline]
    pub(crate) fn push_bundle<B: Bundle<R>>(
        &mut self,
        infos: BundleInfo<R, B>,
        bundle: B,
    ) -> Ticket {
        self.push((infos, bundle.__into_plain()))
    }

    /// # Panics
    /// If the ticket is not for a `B` of this payloads.
    #[inline]
    pub(crate) fn take_bundle<B: Bundle<R>>(&mut self, ticket: Ticket) -> (BundleInfo<R, B>, B) {
        let (infos, plain) = self.take(ticket);
        (infos, B::__from_plain(plain))
    }

    #[inline]
    pub(crate) fn push_cue<C: 'static>(&mut self, cue: C) -> Ticket
    where
        R: HasCue<C>,
    {
        // It panics unless the cue is truly listed.
        routes_of::<R, C>();
        self.push(cue)
    }

    pub(crate) fn push_loose(&mut self, values: Loose<R>) -> Ticket {
        self.push(values)
    }

    #[cfg(feature = "templates")]
    #[inline]
    pub(crate) fn push_sendable<T: Send + 'static>(&mut self, value: T) -> Ticket {
        self.push(value)
    }

    #[inline]
    fn push<T: 'static>(&mut self, value: T) -> Ticket {
        let (value, start) = (ManuallyDrop::new(value), self.bytes.len());
        // SAFETY: those are the value's bytes, which `MaybeUninit` carries whatever they are.
        let bytes = unsafe { slice::from_raw_parts((&raw const value).cast(), size_of::<T>()) };
        self.bytes.extend_from_slice(bytes);
        self.entries.push((start, Some(const { &TypeId::of::<T>() })));
        Ticket(self.entries.len() - 1)
    }

    /// # Panics
    /// If the ticket is not for a `T` of this payloads.
    #[inline]
    pub(crate) fn take<T: 'static>(&mut self, Ticket(at): Ticket) -> T {
        let (start, stored) = &mut self.entries[at];
        assert!(stored.take() == Some(&TypeId::of::<T>()));
        // SAFETY: a `T` starts there, and its entry no longer says so.
        let value = unsafe { self.bytes.as_ptr().add(*start).cast::<T>().read_unaligned() };
        while let Some(&(start, None)) = self.entries.last() {
            self.entries.pop();
            self.bytes.truncate(start);
        }
        value
    }
}
