//! Machines whose states are types of their own.

use partwise::prelude::*;
use partwise::{AnyState, State};

use crate::traced::{Trace, trace};

type Next = AnyState<Game>;
type Machine = StateMachine<Next>;

register_components! { struct Game { objects: 4, components: [Machine], resources: [Trace] } }

static_assertions::assert_impl_all!(ObjectManager<Game>: Send, Sync);

/// As a library would write it, for any game.
struct Wait(f32);

impl<R: HasResource<Trace>> State<R, AnyState<R>> for Wait {
    fn exit(&mut self, cx: &mut Context<R>) {
        cx.resource_mut::<Trace>().0.push("exit Wait".into());
    }

    fn fixed_update(&mut self, _: &mut Context<R>, dt: f32) -> Option<AnyState<R>> {
        self.0 -= dt;
        (self.0 <= 0.0).then(|| AnyState::new(Walk))
    }
}

struct Walk;

impl<R: HasResource<Trace>> State<R, AnyState<R>> for Walk {
    fn enter(&mut self, cx: &mut Context<R>) {
        cx.resource_mut::<Trace>().0.push("enter Walk".into());
    }

    fn update(&mut self, _: &mut Context<R>, dt: f32) -> Option<AnyState<R>> {
        Some(AnyState::new(Wait(dt)))
    }

    fn late_update(&mut self, _: &mut Context<R>, dt: f32) -> Option<AnyState<R>> {
        Some(AnyState::new(Wait(10.0 * dt)))
    }
}

#[test]
fn each_hook_reaches_the_boxed_state() {
    let mut objects = ObjectManager::<Game>::new();
    objects.create(Machine::new(Next::new(Walk))).unwrap();
    let waiting = |objects: &ObjectManager<Game>| {
        objects.all::<Machine>()[0].state().downcast_ref::<Wait>().map(|wait| wait.0)
    };
    objects.update(3.0);
    objects.fixed_update(1.0);
    assert_eq!(waiting(&objects), Some(2.0));
    objects.fixed_update(2.0);
    assert_eq!(waiting(&objects), None);
    objects.late_update(4.0);
    assert_eq!(waiting(&objects), Some(40.0));
    assert_eq!(trace(&mut objects), "enter Walk, exit Wait, enter Walk");
}

#[test]
fn a_boxed_state_tells_its_type_and_can_be_changed_in_place() {
    let mut state = Next::new(Wait(1.0));
    assert!(state.is::<Wait>() && !state.is::<Walk>());
    assert!(state.downcast_mut::<Walk>().is_none());
    state.downcast_mut::<Wait>().unwrap().0 = 5.0;
    assert_eq!(state.downcast_ref::<Wait>().unwrap().0, 5.0);
    assert!(format!("{state:?}").ends_with("::Wait"));
}
