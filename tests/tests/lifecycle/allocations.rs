//! Hooks, cues and the queue take no memory in a steady frame.

use partwise::prelude::*;
use partwise_tests::allocations::{Usage, measure};

/// Fires a shot each frame.
#[component]
struct Gun;
/// Hits after some frames.
#[component]
struct Shot(u32);
#[component]
struct Trail;
struct Hit(u64);
#[derive(Default)]
struct Damage(u64);

impl Behaviour<Range> for Gun {
    fn update(&mut self, cx: &mut Context<Range>, _: f32) {
        cx.create_child(cx.handle(), Shot(3)).unwrap();
    }
}

impl Behaviour<Range> for Shot {
    fn assemble(&mut self, cx: &mut Context<Range>) {
        cx.add(cx.handle(), Trail).unwrap();
        cx.detach(cx.handle());
    }

    fn late_update(&mut self, cx: &mut Context<Range>, _: f32) {
        self.0 -= 1;
        cx.set_component_allowed::<Trail>(cx.handle(), self.0 == 1);
        if self.0 == 0 {
            cx.publish(Hit(1));
            cx.destroy(cx.handle());
        }
    }
}

impl Listener<Range, Hit> for Gun {
    fn on_cue(&mut self, cx: &mut Context<Range>, hit: &Hit) {
        cx.resource_mut::<Damage>().0 += hit.0;
    }
}

register_components! {
    struct Range {
        objects: 100,
        components: [Gun, Shot, Trail],
        resources: [Damage],
        cues: [Hit => [Gun]],
    }
}

#[test]
fn a_steady_frame_allocates_nothing() {
    let mut objects = ObjectManager::<Range>::new();
    let guns = [(); 10].map(|()| objects.create(Gun).unwrap());
    let mut frame = |_| {
        objects.fixed_update(0.1);
        objects.update(0.1);
        objects.late_update(0.1);
        objects.send(guns[0], Hit(0));
    };
    (0..3).for_each(&mut frame);
    assert_eq!(measure(|| (0..100).for_each(frame)).1, Usage::default());
    assert_eq!(objects.resource::<Damage>().0, 101 * 10 * 10);
}

#[test]
fn memory_covers_the_hooks_and_routes_and_hooks_that_queue_nothing_allocate_nothing() {
    let (mut objects, usage) = measure(ObjectManager::<Range>::new);
    assert!(usage.allocated <= Range::MEMORY);
    let ((), usage) = measure(|| {
        let gun = objects.create(Gun).unwrap();
        objects.create_child(gun, Gun).unwrap();
        objects.publish(Hit(1));
        objects.set_allowed(gun, false).unwrap();
        objects.destroy(gun);
    });
    assert_eq!(usage, Usage::default());
}
