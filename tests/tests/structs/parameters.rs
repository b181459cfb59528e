use crate::game::*;

#[derive(SystemParam)]
struct Motion<'w, R, F: partwise::QueryFilter = ()> {
    movers: Query<'w, R, Mover<'static>, F>,
    score: ResMut<'w, Score>,
}

#[derive(SystemParam)]
struct Everything<'w, R: Registry>(Motion<'w, R>, (Commands<'w, R>, Tree<'w, R>), Step);

#[derive(SystemParam)]
struct Step(Dt);

fn advance<R>(Everything(mut motion, (mut commands, _), Step(dt)): Everything<R>)
where
    R: Has<Position> + Has<Velocity> + HasResource<Score>,
{
    motion.movers.for_each(Mover::advance);
    motion.score.0 += dt.0 as i32;
    commands.create(body(100, 0)).unwrap();
}

#[test]
fn a_generic_library_schedules_a_system_of_nested_structs() {
    fn install<R: Has<Position> + Has<Velocity> + HasResource<Score>>(schedule: &mut Schedule<R>) {
        schedule.add(Phase::Update, advance::<R>);
    }
    let (mut objects, mut schedule) = (Objects::new(), Schedule::new());
    objects.create(body(1, 2)).unwrap();
    install(&mut schedule);
    schedule.run_phase(Phase::Update, &mut objects, 5.0);
    assert_eq!(objects.all::<Position>(), [Position(3), Position(100)]);
    assert_eq!(objects.resource::<Score>().0, 5);
}

#[test]
fn filters_keep_a_struct_apart_from_another_parameter() {
    let mut objects = Objects::new();
    let marked = objects.create((body(1, 1), Slot::<0>(0))).unwrap();
    let plain = objects.create(body(10, 1)).unwrap();
    objects.run(
        |mut some: Motion<Game, With<Slot<0>>>, rest: Query<Game, Mover, Without<Slot<0>>>| {
            let (one, other) = (some.movers.get_mut(marked).unwrap(), rest.single().unwrap());
            std::mem::swap(one.position, other.position);
        },
    );
    assert_eq!([marked, plain].map(|it| position(&objects, it)), [10, 1]);
}

#[test]
fn a_struct_may_be_generic_over_what_it_asks_for() {
    #[derive(SystemParam)]
    struct Roots<'w, R, Q: QueryData>(Query<'w, R, (Handle, Q)>, Tree<'w, R>);

    let mut objects = Objects::new();
    let root = objects.create(body(1, 0)).unwrap();
    objects.create_child(root, body(2, 0)).unwrap();
    let found = objects.run(|Roots(all, tree): Roots<Game, Mover>| {
        let roots = all.iter().filter(|(it, _)| tree.parent(*it).is_none());
        Vec::from_iter(roots.map(|(_, mover)| mover.position.0))
    });
    assert_eq!(found, [1]);
}

#[test]
fn a_hook_runs_a_system_that_takes_a_struct() {
    let mut objects = Objects::new();
    objects.create((body(1, 2), Script(|cx| cx.run(advance::<Game>)))).ok().unwrap();
    objects.update(1.0);
    assert_eq!(objects.all::<Position>(), [Position(3), Position(100)]);
}
