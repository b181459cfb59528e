//! A list that any crate can add to before `main` runs.
//!
//! The `inventory` crate does this too, but some of its versions raise `unexpected_cfgs` in the
//! user's crate, where no `allow` of ours reaches.

use core::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed};
use core::sync::atomic::{AtomicBool, AtomicPtr};
use core::{iter, ptr};

/// The head of a list. It and each `next` are null, or point to a `'static` node.
pub struct StartupList<T>(AtomicPtr<StartupNode<T>>);

/// One value, and its place in a list.
pub struct StartupNode<T> {
    value: T,
    next: AtomicPtr<Self>,
    is_pushed: AtomicBool,
}

impl<T> StartupNode<T> {
    /// A node that is in no list yet.
    pub const fn new(value: T) -> Self {
        Self { value, next: AtomicPtr::new(ptr::null_mut()), is_pushed: AtomicBool::new(false) }
    }
}

impl<T: Sync + 'static> StartupList<T> {
    pub(crate) const fn new() -> Self {
        Self(AtomicPtr::new(ptr::null_mut()))
    }

    /// Adds the node, unless it was added before: WebAssembly may run its start-up code many times.
    pub fn push(&self, node: &'static StartupNode<T>) {
        if !node.is_pushed.swap(true, Relaxed) {
            _ = self.0.fetch_update(AcqRel, Acquire, |head| {
                node.next.store(head, Relaxed);
                Some(ptr::from_ref(node).cast_mut())
            });
        }
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &'static T> {
        // SAFETY: only `push` stores these pointers, and it takes them from `'static` references.
        let follow =
            |pointer: &AtomicPtr<StartupNode<T>>| unsafe { pointer.load(Acquire).as_ref() };
        iter::successors(follow(&self.0), move |node| follow(&node.next)).map(|node| &node.value)
    }
}

/// Has the program push a constant to a `StartupList` as it starts, on targets that can.
///
/// The loader calls each function in one section, whose name depends on the format of executables.
/// This function touches only atomics, so it needs no runtime to be ready.
#[doc(hidden)]
#[macro_export]
macro_rules! __push_at_startup {
    ($list:path, $type:ty, $value:expr) => {
        const _: () = {
            static __NODE: $crate::__private::StartupNode<$type> =
                $crate::__private::StartupNode::new($value);

            extern "C" fn __push() {
                $list.push(&__NODE);
            }

            #[used]
            #[cfg_attr(windows, unsafe(link_section = ".CRT$XCU"))]
            #[cfg_attr(
                target_vendor = "apple",
                unsafe(link_section = "__DATA,__mod_init_func,mod_init_funcs")
            )]
            #[cfg_attr(
                all(
                    any(unix, target_os = "none", target_family = "wasm"),
                    not(any(target_vendor = "apple", target_os = "aix", target_os = "cygwin")),
                ),
                unsafe(link_section = ".init_array")
            )]
            static __PUSH: extern "C" fn() = __push;
        };
    };
}
