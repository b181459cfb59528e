//! Updates and cues over long pools of each kind, whose full words have a loop of their own.

use crate::game::*;

/// In its update it writes down its slot, and may destroy another object.
#[component]
struct Hunter<const N: usize> {
    slot: usize,
    prey: Handle,
}

#[derive(Default)]
struct Visits(Vec<usize>);

struct Call;

register_components! {
    struct Hunt {
        objects: 10_000,
        components: [Hunter<0>, #[packed] Hunter<1>, Hunter<2> = 300],
        resources: [Visits],
        cues: [Call => [Hunter<0>, Hunter<1>, Hunter<2>]],
    }
}

macro_rules! hunters {
    ($($n:literal)*) => {$(
        impl Behaviour<Hunt> for Hunter<$n> {
            fn update(&mut self, cx: &mut Context<Hunt>, _: f32) {
                assert_eq!(cx.handle().index(), self.slot);
                cx.resource_mut::<Visits>().0.push(self.slot);
                cx.destroy(self.prey);
            }
        }

        impl Listener<Hunt, Call> for Hunter<$n> {
            fn on_cue(&mut self, cx: &mut Context<Hunt>, _: &Call) {
                cx.resource_mut::<Visits>().0.push(self.slot);
            }
        }
    )*};
}
hunters!(0 1 2);

fn check<const N: usize>()
where
    Hunt: Has<Hunter<N>>,
{
    let mut objects = ObjectManager::<Hunt>::new();
    let handles = fill(&mut objects);
    let slots = || 3_968..4_230;
    for slot in slots() {
        assert!(objects.add(handles[slot], Hunter::<N> { slot, prey: Handle::DANGLING }).is_ok());
    }
    let take =
        |objects: &mut ObjectManager<Hunt>| std::mem::take(&mut objects.resource_mut::<Visits>().0);
    objects.update(0.0);
    assert_eq!(take(&mut objects), Vec::from_iter(slots()));

    // The first dooms its neighbour, in the middle of a full word.
    for (hunter, prey) in [(4_040, 4_041), (4_042, 4_200), (4_043, 3_970)] {
        objects.get_mut::<Hunter<N>>(handles[hunter]).unwrap().prey = handles[prey];
    }
    objects.update(0.0);
    assert_eq!(
        take(&mut objects),
        Vec::from_iter(slots().filter(|it| ![4_041, 4_200].contains(it)))
    );

    objects.set_allowed(handles[4_100], false).unwrap();
    let running = objects.owners::<Hunter<N>>().map(Handle::index).filter(|&slot| slot != 4_100);
    let running = Vec::from_iter(running);
    objects.publish(Call);
    objects.update(0.0);
    assert_eq!((running.len(), take(&mut objects)), (258, running.repeat(2)));
}

#[test]
fn a_pass_goes_in_pool_order_and_skips_what_is_stopped_or_was_just_doomed() {
    check::<0>();
    check::<1>();
    check::<2>();
}
