//! A query's matches as runs of slices.

use partwise::Change;

use crate::game::*;

struct Hud;

#[component]
struct Tag;

#[component(packed)]
struct Badge;

register_components! {
    struct Watched {
        objects: 5_000,
        components: [Direct, OtherDirect, #[packed] Flat, Paged = 100, Tag, Badge],
        watchers: [Hud => [Direct, OtherDirect, Flat]],
    }
}

fn full() -> (ObjectManager<Watched>, Vec<Handle>) {
    let mut objects = ObjectManager::new();
    let handles = fill(&mut objects);
    (objects, handles)
}

/// The first number and the length of each run, whose two slices must be of the same objects.
fn runs<'a, const A: usize, const B: usize>(
    runs: impl Iterator<Item = (&'a [Number<A>], &'a [Number<B>])>,
) -> Vec<(usize, usize)> {
    let describe = |(a, b): (&[Number<A>], &[Number<B>])| {
        assert_eq!(numbers(a), numbers(b));
        (a[0].0, a.len())
    };
    runs.map(describe).collect()
}

fn changed<T>(objects: &mut ObjectManager<Watched>) -> Vec<usize>
where
    Watched: partwise::Watches<Hud, T>,
{
    let slot = |change| match change {
        Change::Changed(handle) => handle.index(),
        other => panic!("{other:?}"),
    };
    objects.changes::<Hud, T>().map(slot).collect()
}

#[test]
fn a_run_of_direct_pools_crosses_words_and_blocks_and_ends_where_a_slot_fails() {
    let (mut objects, handles) = full();
    give::<_, 0>(&mut objects, (3..300).chain(4_000..5_000));
    give::<_, 1>(&mut objects, (0..64).chain(65..4_992));
    give::<_, 4>(&mut objects, [128, 4_500]);
    objects.destroy(handles[255]);
    let join = || objects.query::<(&Direct, &OtherDirect)>();
    assert_eq!(runs(join().slices()), [(3, 61), (65, 190), (256, 44), (4_000, 992)]);
    assert_eq!(runs(join().with::<Paged>().slices()), [(128, 1), (4_500, 1)]);
    assert_eq!(runs(join().without::<Paged>().slices())[1..3], [(65, 63), (129, 126)]);
    assert_eq!(objects.query::<(&Direct, &Flat)>().slices().count(), 0);
}

#[test]
fn stopped_values_end_a_run_unless_the_query_includes_them() {
    let (mut objects, handles) = full();
    give::<_, 0>(&mut objects, 0..200);
    give::<_, 2>(&mut objects, 0..200);
    objects.set_allowed(handles[10], false).unwrap();
    objects.set_component_allowed::<Direct>(handles[64], false).unwrap();
    objects.set_component_allowed::<Flat>(handles[199], false).unwrap();
    let join = || objects.query::<(&Direct, &Flat)>();
    assert_eq!(runs(join().slices()), [(0, 10), (11, 53), (65, 134)]);
    assert_eq!(runs(join().including_stopped().slices()), [(0, 200)]);
    assert!(objects.query::<&Flat>().slices().map(<[_]>::len).eq([10, 188]));
}

#[test]
fn a_packed_pool_alone_is_one_run_and_in_a_join_runs_where_it_is_in_step() {
    let (mut objects, _) = full();
    let order = || (70..90).chain([4_999, 2, 1]).chain(60..70);
    give::<_, 0>(&mut objects, 0..5_000);
    give::<_, 2>(&mut objects, order());
    give::<_, 4>(&mut objects, order());
    assert_eq!(
        Vec::from_iter(objects.query::<&Paged>().slices().map(numbers)),
        [Vec::from_iter(order())]
    );

    let by_slot = [(1, 1), (2, 1), (60, 10), (70, 20), (4_999, 1)];
    assert_eq!(runs(objects.query::<(&Direct, &Paged)>().slices()), by_slot);
    let sorted = objects.query::<(&Direct, &Flat)>().in_order_of::<Flat>();
    assert_eq!(runs(sorted.slices()), [(70, 20), (4_999, 1), (2, 1), (1, 1), (60, 10)]);
    let both_packed = objects.query::<(&Paged, &Flat)>().in_order_of::<Flat>();
    assert_eq!(runs(both_packed.slices()), [(70, 33)]);
}

#[test]
fn a_slice_of_no_size_is_as_long_as_the_others() {
    let (mut objects, handles) = full();
    give::<_, 0>(&mut objects, 0..100);
    for slot in (50..80).chain(10..20) {
        assert!(objects.add_all(handles[slot], (Tag, Badge)).is_ok());
    }
    assert!(objects.query::<&Tag>().slices().map(<[_]>::len).eq([10, 30]));
    let join = objects.query::<(&Tag, (&Direct, &Badge))>().slices();
    let lengths = join
        .map(|(tags, (values, badges))| (values[0].0, [tags.len(), values.len(), badges.len()]));
    assert_eq!(Vec::from_iter(lengths), [(10, [10; 3]), (50, [30; 3])]);
}

#[test]
fn mutable_runs_can_be_held_together_and_write_to_their_objects() {
    let (mut objects, handles) = full();
    give::<_, 0>(&mut objects, [1, 2, 70]);
    give::<_, 2>(&mut objects, [70, 1, 2]);
    let mut runs = Vec::from_iter(objects.query_mut::<(&mut Direct, &mut Flat)>().slices());
    let [(direct, flat), (last, _)] = &mut runs[..] else { panic!("there are two runs") };
    std::mem::swap(&mut direct[1], &mut last[0]);
    flat.reverse();
    let values = [1, 2, 70].map(|slot| objects.fetch::<(&Direct, &Flat)>(handles[slot]).unwrap());
    assert_eq!(values.map(|(direct, flat)| (direct.0, flat.0)), [(1, 2), (70, 1), (2, 70)]);
}

#[test]
fn watchers_hear_of_just_the_mutable_slices_that_were_yielded() {
    let (mut objects, _) = full();
    let first = Vec::from_iter(60..200);
    give::<_, 0>(&mut objects, (60..200).chain(4_090..4_100));
    give::<_, 1>(&mut objects, 0..5_000);
    give::<_, 2>(&mut objects, [4_095, 7].into_iter().chain(60..200));
    objects.catch_up::<Hud>();

    assert_eq!(objects.query::<(&Direct, &Flat)>().slices().count(), 2);
    assert!(objects.query_mut::<(&mut Direct, &OtherDirect)>().slices().next().is_some());
    assert_eq!(changed::<Direct>(&mut objects), first);
    assert!(changed::<OtherDirect>(&mut objects).is_empty());
    assert!(changed::<Flat>(&mut objects).is_empty());

    assert!(objects.query_mut::<(&Direct, &mut Flat)>().slices().next().is_some());
    assert_eq!(changed::<Flat>(&mut objects), first);
    assert_eq!(objects.query_mut::<&mut Flat>().without::<Direct>().slices().count(), 1);
    assert_eq!(changed::<Flat>(&mut objects), [7]);
    assert_eq!(objects.query_mut::<&mut Direct>().slices().count(), 2);
    assert!(changed::<Direct>(&mut objects).into_iter().eq((60..200).chain(4_090..4_100)));
}

#[test]
fn a_hooks_own_component_is_in_no_run() {
    /// It notes the numbers in each run that its update sees: alone, and in a join.
    #[component]
    struct Peer<const N: usize>(usize, Vec<Vec<usize>>);
    register_components! {
        struct Peers { objects: 100, components: [Direct, Peer<0>, Peer<1> = 40, Peer<2> = 3] }
    }
    macro_rules! check {
        ($($n:literal)*) => {$(
            impl Behaviour<Peers> for Peer<$n> {
                fn update(&mut self, cx: &mut Context<Peers>, _: f32) {
                    let numbers = |run: &[Self]| Vec::from_iter(run.iter().map(|peer| peer.0));
                    self.1.extend(cx.query::<&Self>().including_stopped().slices().map(numbers));
                    cx.run(|join: Query<Peers, (&Direct, &mut Self)>| {
                        self.1.extend(join.slices().map(|(_, peers)| numbers(peers)));
                    });
                }
            }

            let mut objects = ObjectManager::<Peers>::new();
            for number in 0..3 {
                assert!(objects.create((Number::<0>(number), Peer::<$n>(number, Vec::new()))).is_ok());
            }
            objects.update(0.0);
            let peers = objects.all::<Peer<$n>>();
            assert_eq!(peers[0].1, [[1, 2], [1, 2]]);
            assert_eq!(peers[1].1, [[0], [2], [0], [2]]);
            assert_eq!(peers[2].1, [[0, 1], [0, 1]]);
        )*};
    }
    check!(0 1 2);
}
