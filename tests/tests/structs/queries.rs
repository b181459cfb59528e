use static_assertions::{assert_impl_all, assert_not_impl_any};

use crate::game::*;

#[derive(QueryData, Debug, PartialEq)]
struct Seen<'w> {
    handle: Handle,
    position: &'w Position,
    label: Option<&'w Label>,
}

/// Nothing in its spelling shows that it writes.
#[derive(QueryData)]
struct Nested<'w>(Mover<'w>, (Handle, Option<&'w Label>));

#[derive(QueryData)]
struct Both<'w, A, B: Component>
where
    A: Component,
{
    written: &'w mut A,
    read: &'w B,
}

assert_impl_all!(Seen<'static>: partwise::ReadOnlyQueryData);
assert_not_impl_any!(Nested<'static>: partwise::ReadOnlyQueryData);
assert_impl_all!(Query<'static, Game, Nested<'static>>: Send, Sync);

#[test]
fn a_struct_that_only_reads_is_its_own_shared_item() {
    let mut objects = Objects::new();
    let handle = objects.create(Position(1)).unwrap();
    objects.create(Label("no position".into())).unwrap();
    let seen = || Seen { handle, position: &Position(1), label: None };
    assert_eq!(Vec::from_iter(objects.query::<Seen>().iter()), [seen()]);
    assert_eq!(objects.fetch::<Seen>(handle), Some(seen()));
}

#[test]
fn a_struct_writes_what_runs_and_passes_the_filter() {
    let mut objects = Objects::new();
    let all = [1, 2, 3, 4].map(|at| objects.create(body(at, 10)).unwrap());
    objects.set_allowed(all[1], false).unwrap();
    objects.add(all[2], Slot::<0>(0)).unwrap();
    objects.query_mut::<Mover>().for_each(Mover::advance);
    for mover in objects.query_mut::<Mover>().without::<Slot<0>>() {
        mover.advance();
    }
    assert_eq!(all.map(|it| position(&objects, it)), [21, 2, 13, 24]);
}

#[test]
fn a_struct_that_writes_can_be_read_shared_by_its_fields() {
    let mut objects = Objects::new();
    let it = objects.create(body(1, 2)).unwrap();
    let mut query = objects.query_mut::<Nested>();
    query.get_mut(it).unwrap().0.advance();
    let (one, again) = (query.get(it).unwrap(), query.iter().next().unwrap());
    let positions: [&Position; 2] = [one.0.position, again.0.position];
    assert_eq!((positions, one.1), ([&Position(3); 2], (it, None)));
}

#[test]
fn a_struct_needs_no_lifetime_if_it_borrows_nothing() {
    #[derive(QueryData)]
    struct Who(Handle);

    let mut objects = Objects::new();
    let it = objects.create(()).unwrap();
    assert_eq!(objects.query::<Who>().single().unwrap().0, it);
}

#[test]
fn a_generic_struct_works_in_generic_code() {
    fn each<R: Has<A> + Has<B>, A: Component + Send + Sync, B: Component + Send + Sync>(
        objects: &mut ObjectManager<R>,
        work: fn(&mut A, &B),
    ) {
        objects.query_mut::<Both<A, B>>().for_each(|both| work(both.written, both.read));
    }
    let mut objects = Objects::new();
    let it = objects.create(body(3, 2)).unwrap();
    each(&mut objects, |position: &mut Position, velocity: &Velocity| position.0 *= velocity.0);
    assert_eq!(position(&objects, it), 6);
}

#[test]
fn a_hook_does_not_meet_itself_in_a_struct() {
    #[derive(QueryData)]
    struct Scripted<'w>(&'w mut Script, Mover<'w>);

    let mut objects = Objects::new();
    let script = Script(|cx| cx.query_mut::<Scripted>().for_each(|other| other.1.advance()));
    let all = [(script, body(0, 1)), (Script(|_| {}), body(0, 1))];
    let all = all.map(|bundle| objects.create(bundle).ok().unwrap());
    objects.update(1.0);
    assert_eq!(all.map(|it| position(&objects, it)), [0, 1]);
}

#[cfg(feature = "rayon")]
#[test]
fn structs_go_to_other_threads() {
    let mut objects = Objects::new();
    objects.create_many(0..100, |_, _| body(1, 2)).unwrap();
    objects.query_mut::<Mover>().par_for_each(Mover::advance);
    assert_eq!(objects.all::<Position>(), [const { Position(3) }; 100]);
}
