//! Types of awkward sizes and alignments, in every place that a value can be.

use std::fmt::Debug;
use std::hint::black_box;
use std::ptr::from_ref;

use crate::game::*;

/// Bytes with the alignment of `A`.
#[component]
#[derive(Clone, Debug, PartialEq)]
struct Bytes<A, const SIZE: usize>([A; 0], [u8; SIZE]);

impl<A, const SIZE: usize> Default for Bytes<A, SIZE> {
    fn default() -> Self {
        Self::of(0)
    }
}

impl<A, const SIZE: usize> Bytes<A, SIZE> {
    fn of(seed: u8) -> Self {
        Self([], std::array::from_fn(|at| seed ^ at as u8))
    }
}

#[derive(Clone, Debug, PartialEq)]
#[repr(align(8192))]
struct Page;

#[component]
#[derive(Clone, Debug, Default, PartialEq)]
struct Aligned<const SIZE: usize>(Bytes<Page, SIZE>);

impl<const SIZE: usize> Drop for Aligned<SIZE> {
    fn drop(&mut self) {
        assert!(black_box(from_ref(self)).is_aligned());
    }
}

/// Fills a pool to its last place, and moves values by each route: the queue, a swap, a gap that
/// is closed, a sort and a clone.
fn exercise<R: Has<T>, T: Component + Debug + PartialEq>(
    make: fn(u8) -> T,
    sort: fn(&mut ObjectManager<R>),
) where
    ObjectManager<R>: Clone,
{
    let mut objects = ObjectManager::<R>::new();
    let [a, b] = [1, 2].map(|seed| objects.create(make(seed)).unwrap());
    let c = objects.run(|mut commands: Commands<R>| {
        commands.add(b, make(4)).unwrap();
        commands.create(make(3)).unwrap()
    });
    assert_eq!(objects.add(a, make(5)).unwrap(), Some(make(1)));
    objects.destroy(a);
    let d = objects.duplicate(c).unwrap();
    sort(&mut objects);
    let copy = Clone::clone(&objects);
    for (handle, seed) in [(b, 4), (c, 3), (d, 3)] {
        assert!(black_box(from_ref(copy.get::<T>(handle).unwrap())).is_aligned());
        assert_eq!(copy.get::<T>(handle), Some(&make(seed)));
        assert_eq!(objects.remove::<T>(handle), Ok(make(seed)));
    }
}

macro_rules! exercise {
    ($($Type:ty = $make:expr),*) => {$({
        register_components! { struct Direct { objects: 3, components: [$Type, Marker] } }
        register_components! { struct Packed { objects: 3, components: [#[packed] $Type, Marker] } }
        exercise::<Direct, $Type>($make, |_| {});
        exercise::<Packed, $Type>($make, |it| it.sort_by::<$Type>(|_, _| std::cmp::Ordering::Equal));
    })*};
}

#[test]
fn values_on_each_side_of_the_sizes_that_are_copied_specially_arrive_whole() {
    macro_rules! sizes {
        ($($size:literal)*) => { exercise!($(Bytes<u8, $size> = Bytes::of),*) };
    }
    sizes!(1 4 7 8 16 17 32 33 64 65);
}

#[test]
fn a_value_whose_size_does_not_fit_16_bits_arrives_whole() {
    let roomy = std::thread::Builder::new().stack_size(64 << 20);
    let test = || {
        exercise!(Bytes<u8, 65_540> = Bytes::of);
    };
    roomy.spawn(test).unwrap().join().unwrap();
}

#[test]
fn values_aligned_beyond_a_page_are_aligned_as_components() {
    let roomy = std::thread::Builder::new().stack_size(64 << 20);
    let test = || {
        exercise!(
            Aligned<0> = |seed| Aligned(Bytes::of(seed)),
            Aligned<1> = |seed| Aligned(Bytes::of(seed))
        );
    };
    roomy.spawn(test).unwrap().join().unwrap();
}

#[test]
fn they_are_aligned_as_resources_and_as_queued_cues_too() {
    #[component]
    struct Ear(u8);
    impl Listener<Wide, Aligned<1>> for Ear {
        fn on_cue(&mut self, cx: &mut Context<Wide>, cue: &Aligned<1>) {
            assert!(black_box(from_ref(cue)).is_aligned());
            assert!(black_box(from_ref(cx.resource::<Aligned<0>>())).is_aligned());
            self.0 += cue.0.1[0];
        }
    }
    register_components! {
        struct Wide {
            objects: 1, components: [Ear], resources: [Aligned<0>], cues: [Aligned<1> => [Ear]],
        }
    }

    let mut objects = ObjectManager::<Wide>::new();
    objects.run(|mut commands: Commands<Wide>| {
        commands.create(Ear(1)).unwrap();
        commands.publish(Aligned::<1>(Bytes::of(6)));
    });
    assert_eq!(objects.all::<Ear>()[0].0, 7);
}

#[test]
fn a_type_with_no_values_is_never_found() {
    #[component]
    #[derive(Clone)]
    enum Never {}
    register_components! {
        struct Void { objects: 2, components: [Never, Marker], groups: [(Never, Marker)] }
    }

    let mut objects = ObjectManager::<Void>::new();
    let handle = objects.create(Marker).unwrap();
    assert!(objects.get::<Never>(handle).is_none() && objects.remove::<Never>(handle).is_err());
    assert!(objects.clone().query::<(&Marker, &Never)>().slices().next().is_none());
    assert!(matches!(objects.query::<(&Marker, Option<&Never>)>().single(), Some((_, None))));
}

#[cfg(target_pointer_width = "64")]
#[test]
fn a_registry_whose_size_overflows_is_refused() {
    #[component]
    struct Vast(#[expect(dead_code)] [u8; 1 << 41]);
    register_components! { struct Absurd { objects: (1 << 23) - 1, components: [Vast] } }

    assert_eq!(Absurd::MEMORY, usize::MAX);
    assert_panics("more memory than this target can address", ObjectManager::<Absurd>::new);
}

#[test]
fn touching_every_page_changes_no_value() {
    let (mut objects, handles) = counting(Game::OBJECTS);
    objects.prefault();
    assert_intact(&mut objects, &handles);
}

/// From 8,192 slots on, `destroy` looks ahead in the pools of the last object that it destroyed.
#[test]
fn looking_ahead_in_a_pool_that_was_emptied_or_lacks_the_object_reads_nothing_stray() {
    type Small = Bytes<u8, 3>;
    register_components! { struct Large { objects: 9_000, components: [Small, Marker, Text = 9] } }

    let mut objects = ObjectManager::<Large>::new();
    while objects.create(Marker).is_ok() {}
    let handles = Vec::from_iter(objects.handles());
    for &handle in handles.iter().rev().step_by(2).take(20) {
        objects.add_all(handle, (Small::of(1), pair(1).0)).unwrap();
        assert!(objects.destroy(handle) && objects.destroy(handles[handle.index() - 1]));
    }
    assert_eq!((objects.count::<Small>(), objects.count::<Marker>()), (0, 8_960));
}
