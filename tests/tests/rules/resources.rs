use partwise::prelude::*;

struct Gpu(u32);

register_components! {
    struct Game { objects: 1, components: [], resources: [#[external] Gpu, u8] }
}

#[test]
fn an_absent_resource_is_none_to_the_calls_and_parameters_that_allow_it() {
    let mut objects = ObjectManager::<Game>::new();
    let draw = |gpu: Option<ResMut<Gpu>>| gpu.map(|mut gpu| gpu.0 += 1).is_some();
    let frames = |gpu: Option<Res<Gpu>>| gpu.map(|gpu| gpu.0);
    assert_eq!((objects.run(draw), objects.run(frames)), (false, None));
    assert!(objects.try_resource::<Gpu>().is_none() && objects.try_resource_mut::<Gpu>().is_none());
    assert_eq!(objects.try_resource::<u8>(), Some(&0));

    objects.provide(Gpu(1));
    objects.try_resource_mut::<Gpu>().unwrap().0 *= 10;
    assert_eq!((objects.run(draw), objects.run(frames)), (true, Some(11)));
}

#[test]
fn a_schedule_runs_a_system_with_and_without_its_optional_resource() {
    let (mut objects, mut schedule) = (ObjectManager::<Game>::new(), Schedule::new());
    schedule.add(Phase::Update, |gpu: Option<Res<Gpu>>, mut headless: ResMut<u8>| {
        *headless += u8::from(gpu.is_none());
    });
    schedule.run(&mut objects, 0.0);
    objects.provide(Gpu(0));
    schedule.run(&mut objects, 0.0);
    assert_eq!(*objects.resource::<u8>(), 1);
}
