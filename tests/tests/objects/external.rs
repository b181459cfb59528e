//! Resources that are no part of the game's state.

use std::rc::Rc;

use partwise::prelude::*;
use partwise::register_module;
use partwise_tests::allocations::measure;
use partwise_tests::panics::message_of;

/// It is not `Default`, `Clone` or `Send`.
struct Gpu {
    frames: u32,
    _device: Rc<()>,
}

fn gpu(frames: u32) -> Gpu {
    Gpu { frames, _device: Rc::new(()) }
}

/// It could be made and cloned, but is external all the same.
#[derive(Clone, Default)]
struct Speaker;

#[derive(Clone, Default)]
struct Score(u32);

struct Drawn;

impl<R: Drawing> Listener<R, Drawn> for Gpu {
    fn on_cue(&mut self, _: &mut Context<R>, _: &Drawn) {
        self.frames += 1;
    }
}

register_module! {
    trait Drawing { resources: [#[external] Gpu, Speaker], cues: [Drawn => [Gpu]] }
}
register_components! {
    struct Game { objects: 4, include: [Drawing], resources: [Score, Gpu, #[external] Speaker] }
}

fn start<R: Drawing>(frames: u32) -> ObjectManager<R> {
    let mut objects = ObjectManager::new();
    assert!(objects.provide(gpu(frames)).is_none());
    objects
}

#[test]
fn provide_and_withdraw_hand_back_what_was_there() {
    let mut objects = start::<Game>(1);
    objects.run(|mut gpu: ResMut<Gpu>| gpu.frames += 1);
    assert_eq!(objects.provide(gpu(7)).unwrap().frames, 2);
    assert_eq!(objects.withdraw::<Gpu>().unwrap().frames, 7);
    assert!(objects.withdraw::<Gpu>().is_none());
}

#[test]
fn using_an_absent_one_panics_and_names_provide() {
    let mut objects = ObjectManager::<Game>::new();
    let uses: [fn(&mut ObjectManager<Game>); 4] = [
        |objects| _ = objects.resource::<Speaker>(),
        |objects| _ = objects.resource_mut::<Speaker>(),
        |objects| objects.run(|_: Res<Speaker>| ()),
        |objects| objects.run(|_: ResMut<Speaker>| ()),
    ];
    for it in uses {
        let message = message_of(|| it(&mut objects));
        assert!(message.contains("`Speaker`") && message.contains("provide"), "{message}");
    }
    objects.provide(Speaker);
    uses.into_iter().for_each(|it| it(&mut objects));
}

#[test]
fn a_clone_lacks_them_and_a_rollback_leaves_them() {
    let mut objects = start::<Game>(1);
    objects.provide(Speaker);
    let mut snapshot = objects.clone();
    assert!(snapshot.withdraw::<Gpu>().is_none() && snapshot.withdraw::<Speaker>().is_none());
    objects.resource_mut::<Score>().0 = 5;
    objects.clone_from(&snapshot);
    assert_eq!((objects.resource::<Score>().0, objects.resource::<Gpu>().frames), (0, 1));
    objects.clone_from(&start(9));
    assert_eq!(objects.resource::<Gpu>().frames, 1);
}

#[test]
fn one_hears_cues_only_while_it_is_there() {
    let mut objects = start::<Game>(0);
    objects.publish(Drawn);
    let gpu = objects.withdraw::<Gpu>().unwrap();
    objects.publish(Drawn);
    objects.provide(gpu);
    assert_eq!(objects.resource::<Gpu>().frames, 1);
}

#[test]
fn it_is_counted_in_memory_and_dropped_with_the_manager() {
    let device = Rc::new(());
    let (objects, usage) = measure(|| {
        let mut objects = ObjectManager::<Game>::new();
        objects.provide(Gpu { frames: 0, _device: device.clone() });
        objects
    });
    assert!(usage.allocated <= Game::MEMORY);
    drop(objects);
    assert_eq!(Rc::strong_count(&device), 1);
}
