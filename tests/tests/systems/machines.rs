//! When a machine's states are entered, updated and exited.

use partwise::State;
use partwise::prelude::*;
use partwise_tests::allocations::measure;
use partwise_tests::panics::message_of;

use self::Mood::{Calm, Clingy, Dying, Fickle, Glad, Looping, Restless, Sad};
use crate::traced::{Trace, trace};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Mood {
    #[default]
    Calm,
    Glad,
    Sad,
    /// Turns glad in any phase.
    Restless,
    /// Returns itself.
    Looping,
    /// Asks to turn sad as it is entered.
    Fickle {
        at_once: bool,
    },
    /// Destroys its object as it is entered.
    Dying,
    /// Panics in `exit`.
    Clingy,
}

type Machine = StateMachine<Mood>;

struct Turn {
    to: Mood,
    at_once: bool,
}

register_components! {
    struct Game { objects: 8, components: [Machine], resources: [Trace], cues: [Turn => [Machine]] }
}

impl Mood {
    fn note(self, cx: &mut Context<Game>, hook: &str) -> Option<Self> {
        let name = format!("{self:?}");
        cx.resource_mut::<Trace>().0.push(format!("{hook} {}", name.split(' ').next()?));
        match self {
            Restless => Some(Glad),
            Looping => Some(Looping),
            _ => None,
        }
    }
}

impl State<Game> for Mood {
    fn enter(&mut self, cx: &mut Context<Game>) {
        self.note(cx, "enter");
        match *self {
            Fickle { at_once } => cx.send(cx.handle(), Turn { to: Sad, at_once }),
            Dying => _ = cx.destroy(cx.handle()),
            _ => {}
        }
    }

    fn exit(&mut self, cx: &mut Context<Game>) {
        assert!(*self != Clingy, "it won't let go");
        self.note(cx, "exit");
    }

    fn fixed_update(&mut self, cx: &mut Context<Game>, dt: f32) -> Option<Self> {
        self.note(cx, &format!("fixed {dt}"))
    }

    fn update(&mut self, cx: &mut Context<Game>, dt: f32) -> Option<Self> {
        self.note(cx, &format!("update {dt}"))
    }

    fn late_update(&mut self, cx: &mut Context<Game>, dt: f32) -> Option<Self> {
        self.note(cx, &format!("late {dt}"))
    }
}

impl Listener<Game, Turn> for Machine {
    fn on_cue(&mut self, cx: &mut Context<Game>, &Turn { to, at_once }: &Turn) {
        if at_once { self.change_now(cx, to) } else { self.change(to) }
    }
}

type Objects = ObjectManager<Game>;
type Tick = fn(&mut Objects, f32);

const PHASES: [(&str, Tick); 3] =
    [("fixed", Objects::fixed_update), ("update", Objects::update), ("late", Objects::late_update)];

/// A machine that has entered this state, with an empty trace.
fn start(mood: Mood) -> (Objects, Handle) {
    let mut objects = Objects::new();
    let handle = objects.create(Machine::new(mood)).unwrap();
    trace(&mut objects);
    (objects, handle)
}

fn machine(objects: &mut Objects) -> &mut Machine {
    &mut objects.all_mut()[0]
}

#[test]
fn the_first_state_is_entered_on_assemble_and_the_last_is_exited_on_disassemble() {
    let mut objects = Objects::new();
    let parent = objects.create(()).unwrap();
    objects.set_allowed(parent, false).unwrap();
    let child = objects.create_child(parent, Machine::default()).unwrap();
    assert_eq!(trace(&mut objects), "");
    objects.set_allowed(parent, true).unwrap();
    assert_eq!(trace(&mut objects), "enter Calm");

    objects.add(child, Machine::new(Glad)).unwrap();
    machine(&mut objects).change(Sad);
    objects.destroy(parent);
    assert_eq!(trace(&mut objects), "exit Calm, enter Glad, exit Glad");
}

#[test]
fn a_suspended_machine_stays_in_its_state_and_keeps_its_request() {
    let (mut objects, handle) = start(Calm);
    objects.set_allowed(handle, false).unwrap();
    machine(&mut objects).change(Glad);
    objects.update(1.0);
    objects.set_allowed(handle, true).unwrap();
    assert_eq!(trace(&mut objects), "");
    objects.update(1.0);
    assert_eq!(trace(&mut objects), "exit Calm, enter Glad, update 1 Glad");
}

#[test]
fn a_returned_state_takes_over_at_once_in_any_phase() {
    for (phase, tick) in PHASES {
        let (mut objects, _) = start(Restless);
        tick(&mut objects, 0.5);
        assert_eq!(trace(&mut objects), format!("{phase} 0.5 Restless, exit Restless, enter Glad"));
        assert_eq!(machine(&mut objects).state(), &Glad);
    }
}

#[test]
fn a_state_that_returns_itself_is_exited_and_entered_once_an_update() {
    let (mut objects, _) = start(Looping);
    objects.update(1.0);
    assert_eq!(trace(&mut objects), "update 1 Looping, exit Looping, enter Looping");
}

#[test]
fn the_last_request_is_met_just_before_the_next_update_in_any_phase() {
    for (phase, tick) in PHASES {
        let (mut objects, _) = start(Calm);
        let machine = machine(&mut objects);
        machine.change(Sad);
        machine.change(Glad);
        assert_eq!((machine.state(), machine.pending()), (&Calm, Some(&Glad)));
        tick(&mut objects, 1.0);
        tick(&mut objects, 2.0);
        let expected = format!("exit Calm, enter Glad, {phase} 1 Glad, {phase} 2 Glad");
        assert_eq!(trace(&mut objects), expected);
    }
}

#[test]
fn a_listener_changes_the_state_at_once_and_overrules_an_earlier_request() {
    let (mut objects, handle) = start(Calm);
    machine(&mut objects).change(Sad);
    objects.send(handle, Turn { to: Glad, at_once: true });
    assert_eq!(trace(&mut objects), "exit Calm, enter Glad");
    objects.update(1.0);
    assert_eq!(trace(&mut objects), "update 1 Glad");
}

#[test]
fn a_change_that_is_asked_for_while_entering_is_made_at_its_usual_moment() {
    let (mut objects, handle) = start(Calm);
    objects.send(handle, Turn { to: Fickle { at_once: true }, at_once: true });
    assert_eq!(trace(&mut objects), "exit Calm, enter Fickle, exit Fickle, enter Sad");

    machine(&mut objects).change(Fickle { at_once: false });
    objects.update(1.0);
    assert_eq!(trace(&mut objects), "exit Sad, enter Fickle, update 1 Fickle");
    objects.late_update(1.0);
    assert_eq!(trace(&mut objects), "exit Fickle, enter Sad, late 1 Sad");
}

#[test]
fn a_state_that_dooms_its_object_as_it_is_entered_gets_no_update() {
    let (mut objects, _) = start(Calm);
    machine(&mut objects).change(Dying);
    objects.update(1.0);
    assert_eq!(trace(&mut objects), "exit Calm, enter Dying, exit Dying");
}

#[test]
fn assigning_a_state_runs_no_hooks() {
    let (mut objects, _) = start(Calm);
    *machine(&mut objects).state_mut() = Glad;
    objects.update(1.0);
    assert_eq!(trace(&mut objects), "update 1 Glad");
}

#[test]
fn a_machine_whose_exit_panics_stays_where_it_was() {
    let (mut objects, _) = start(Clingy);
    machine(&mut objects).change(Glad);
    assert_eq!(message_of(|| objects.update(1.0)), "it won't let go");
    objects.update(1.0);
    assert_eq!(trace(&mut objects), "update 1 Clingy");
}

#[test]
fn a_cloned_manager_enters_nothing_anew_and_meets_the_pending_request() {
    let (mut objects, _) = start(Calm);
    machine(&mut objects).change(Glad);
    let mut clone = objects.clone();
    assert!(format!("{clone:?}").contains("StateMachine { state: Calm, pending: Some(Glad) }"));
    clone.update(1.0);
    assert_eq!(trace(&mut clone), "exit Calm, enter Glad, update 1 Glad");
}

#[test]
fn a_machine_of_an_enum_changes_without_allocating() {
    #[derive(Debug, PartialEq)]
    enum Tide {
        Ebb(u32),
        Flow(u32),
    }

    impl State<Sea> for Tide {
        fn update(&mut self, _: &mut Context<Sea>, _: f32) -> Option<Self> {
            Some(match *self {
                Self::Ebb(day) => Self::Flow(day),
                Self::Flow(day) => Self::Ebb(day + 1),
            })
        }
    }

    register_components! { struct Sea { objects: 1, components: [StateMachine<Tide>] } }

    let mut objects = ObjectManager::<Sea>::new();
    objects.create(StateMachine::new(Tide::Ebb(0))).unwrap();
    let ((), usage) = measure(|| (0..5).for_each(|_| objects.update(1.0)));
    assert_eq!(objects.all::<StateMachine<Tide>>()[0].state(), &Tide::Flow(2));
    assert_eq!(usage.allocations, 0);
}
