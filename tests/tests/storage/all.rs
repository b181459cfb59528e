//! `All` behaves as the slice of a pool's values would.

use partwise_tests::model::seeded;
use partwise_tests::panics::message_of;
use proptest::collection::vec;
use proptest::prelude::*;

use crate::game::*;

/// Slots that begin, end or have holes around the edges of words and blocks.
fn patterns() -> [Vec<usize>; 9] {
    [
        vec![],
        vec![0],
        vec![12_999],
        (0..64).collect(),
        (1..128).collect(),
        vec![63, 64, 127, 4_095, 4_096, 8_191, 12_288],
        (3_968..4_225).filter(|&slot| slot != 4_100).collect(),
        (0..65).chain(12_800..13_000).collect(),
        (0..13_000).filter(|&slot| noise(1, slot).is_multiple_of(50)).collect(),
    ]
}

/// Calls `check` with each pattern in a pool, and the numbers that it should then hold in order.
fn with_each_pattern<const N: usize>(mut check: impl FnMut(&mut Objects, &[usize]))
where
    Game: Has<Number<N>>,
{
    let mut objects = Objects::new();
    fill(&mut objects);
    for mut slots in patterns() {
        give::<_, N>(&mut objects, slots.iter().copied().rev());
        if N != 0 {
            slots.reverse();
        }
        check(&mut objects, &slots);
        objects.remove_all::<Number<N>>().unwrap();
    }
}

/// Makes a test of a generic function for each kind of pool.
macro_rules! in_each_kind {
    ($($test:ident),* $(,)?) => {$(
        mod $test {
            #[test]
            fn in_a_direct_pool() {
                super::with_each_pattern::<0>(super::$test::<0>);
            }

            #[test]
            fn in_a_flat_pool() {
                super::with_each_pattern::<2>(super::$test::<2>);
            }

            #[test]
            fn in_a_paged_pool() {
                super::with_each_pattern::<4>(super::$test::<4>);
            }
        }
    )*};
}

in_each_kind! {
    each_way_to_read_gives_the_values_in_the_order_of_their_owners,
    each_way_to_write_reaches_its_own_value,
    any_mix_of_steps_from_both_ends_goes_as_in_a_slice,
}

fn each_way_to_read_gives_the_values_in_the_order_of_their_owners<const N: usize>(
    objects: &mut Objects,
    expected: &[usize],
) where
    Game: Has<Number<N>>,
{
    let (all, values) =
        (objects.all::<Number<N>>(), Vec::from_iter(expected.iter().map(|&it| Number(it))));
    assert_eq!((all.len(), all.is_empty()), (values.len(), values.is_empty()));
    assert_eq!((all.first(), all.last()), (values.first(), values.last()));
    assert_eq!(all.to_vec(), values);
    assert_eq!(format!("{all:?}"), format!("{values:?}"));
    assert!(all.iter().eq(&values) && all.iter().rev().eq(values.iter().rev()));
    assert!((0..values.len() + 2).all(|at| all.get(at) == values.get(at)));
    assert!(all.get(usize::MAX).is_none());
    assert!((0..values.len()).all(|at| all[at] == values[at]));
    assert!(values.iter().all(|value| all.contains(value)) && !all.contains(&Number(13_000)));

    let owners = objects.owners::<Number<N>>();
    assert_eq!(owners.len(), expected.len());
    assert!(owners.clone().map(Handle::index).eq(expected.iter().copied()));
    assert!(owners.rev().map(Handle::index).eq(expected.iter().copied().rev()));
}

fn each_way_to_write_reaches_its_own_value<const N: usize>(
    objects: &mut Objects,
    expected: &[usize],
) where
    Game: Has<Number<N>>,
{
    let mut values = Vec::from_iter(expected.iter().map(|&it| Number::<N>(it)));
    macro_rules! write {
        ($list:expr) => {{
            let list = $list;
            let mut step = 0;
            let mut change = |value: &mut Number<N>| {
                step += 1;
                value.0 = value.0 * 3 + step;
            };
            for value in &mut *list {
                change(value);
            }
            list.iter_mut().for_each(&mut change);
            list.iter_mut().rev().for_each(&mut change);
            list.first_mut().map(&mut change);
            list.last_mut().map(&mut change);
            for at in (0..list.len() + 70).step_by(7) {
                list.get_mut(at).map(&mut change);
            }
            (0..list.len()).step_by(5).for_each(|at| change(&mut list[at]));
        }};
    }
    write!(&mut values[..]);
    write!(objects.all_mut::<Number<N>>());
    let found = objects.owners::<Number<N>>().map(|owner| objects.get(owner).unwrap());
    assert_eq!(numbers::<N>(found), numbers(&values));
}

fn any_mix_of_steps_from_both_ends_goes_as_in_a_slice<const N: usize>(
    objects: &mut Objects,
    expected: &[usize],
) where
    Game: Has<Number<N>>,
{
    let skipped = prop_oneof![0..3_usize, 60..68_usize, 0..200_usize];
    proptest!(seeded(48), |(steps in vec((0..4, skipped), 0..12))| {
        let (mut ours, mut theirs) = (objects.all::<Number<N>>().iter(), expected.iter().copied());
        for (step, skipped) in steps {
            let (our, their) = match step {
                0 => (ours.next(), theirs.next()),
                1 => (ours.next_back(), theirs.next_back()),
                2 => (ours.nth(skipped), theirs.nth(skipped)),
                _ => (ours.nth_back(skipped), theirs.nth_back(skipped)),
            };
            prop_assert_eq!((our.map(|it| it.0), ours.len()), (their, theirs.len()));
            let mut rest = Vec::new();
            ours.clone().for_each(|value| rest.push(value.0));
            prop_assert_eq!(rest, Vec::from_iter(theirs.clone()));
        }
    });
}

fn three() -> Objects {
    let mut objects = Objects::new();
    let handles =
        [1, 0, 2, 3].map(|it| objects.create((Number::<0>(it), Number::<2>(it))).unwrap());
    objects.destroy(handles[1]);
    objects.set_allowed(handles[0], false).unwrap();
    objects
}

#[test]
fn it_equals_a_slice_an_array_or_a_vec_of_just_its_values() {
    let mut objects = three();
    let (same, other, shorter) =
        ([1, 2, 3].map(Number::<0>), [1, 2, 4].map(Number), [1, 2].map(Number));
    let all = objects.all::<Direct>();
    assert!(all == same && *all == same && all == &same[..] && all == same.to_vec());
    assert!(same == all && same == *all && &same[..] == all && same.to_vec() == all);
    assert!(all != other && all != &other[..] && all != shorter);
    assert!(shorter != all);
    assert!(all == three().all::<Direct>() && all != Objects::new().all::<Direct>());
    assert!(objects.all_mut::<Direct>() == same);
}

#[test]
fn an_index_past_the_end_panics_as_a_slices_does() {
    let (mut objects, message) = (three(), "index out of bounds: the len is 3 but the index is 3");
    assert_eq!(message_of(|| objects.all::<Direct>()[3]), message);
    assert_eq!(message_of(|| objects.all_mut::<Flat>()[3].0 = 0), message);
}

#[test]
fn values_of_no_size_are_counted() {
    #[component]
    #[derive(Debug, PartialEq)]
    struct Tag;
    register_components! { struct Tagged { objects: 200, components: [Tag] } }

    let mut objects = ObjectManager::<Tagged>::new();
    let handles = Vec::from_iter(std::iter::from_fn(|| objects.create(Tag).ok()));
    objects.destroy_many(&handles[70..100]);
    let all = objects.all::<Tag>();
    assert_eq!([all.iter().count(), all.iter().rev().count()], [170; 2]);
    assert_eq!((all.get(169), all.get(170)), (Some(&Tag), None));
}

#[cfg(feature = "serde")]
#[test]
fn it_is_written_as_a_list() {
    let objects = three();
    assert_eq!(serde_json::to_string(objects.all::<Direct>()).unwrap(), "[1,2,3]");
    assert_eq!(postcard::to_allocvec(objects.all::<Direct>()).unwrap(), [3, 1, 2, 3]);
}
