//! What the derives implement, written by hand and untruthfully.

use std::cell::Cell;
use std::rc::Rc;

use partwise::__private::{Borrowed, Fields, HasForm, Struct, Surroundings};
use partwise::{Or, PartsMut, SystemParam, SystemParamIn};

use crate::game::*;

/// A bundle that holds more than it admits to, and panics if that is 0.
struct Smuggler(Rc<Cell<usize>>);

impl HasForm for Smuggler {
    type Form = Struct;
}

impl Fields for Smuggler {
    type Tuple = (Number,);

    fn into_tuple(self) -> (Number,) {
        assert!(self.0.get() != 0, "nothing to declare");
        (Number(Box::new(self.0.get())),)
    }

    fn from_tuple((number,): (Number,)) -> Self {
        Self(Rc::new(Cell::new(*number.0)))
    }
}

#[test]
fn the_queue_which_may_cross_threads_keeps_only_components() {
    let (mut objects, shared) = (Objects::new(), Rc::new(Cell::new(7)));
    let made = objects.run(|mut commands: Commands<Game>| {
        let made = commands.create(Smuggler(shared.clone())).ok().unwrap();
        assert_eq!(Rc::strong_count(&shared), 1);
        made
    });
    assert_eq!(*objects.get::<Number>(made).unwrap().0, 7);
}

#[test]
fn a_bundle_that_panics_as_it_is_taken_apart_leaves_the_pools_sound() {
    let (mut objects, handles) = counting(3);
    let bundle = || (Marker, Smuggler(Rc::default()));
    assert_panics("nothing to declare", || objects.create(bundle()).is_ok());
    assert_panics("nothing to declare", || objects.add_all(handles[1], bundle()).is_ok());
    assert_panics("nothing to declare", || {
        objects.run(|mut commands: Commands<Game>| commands.create(bundle()).is_ok())
    });
    assert_intact(&mut objects, &handles);
    assert_eq!(objects.len(), 3);
}

#[test]
fn a_parameter_that_hides_its_commands_does_not_get_them_twice() {
    struct Greedy;
    impl Fields for Greedy {
        type Tuple = ();
        fn into_tuple(self) {}
        fn from_tuple((): ()) -> Self {
            Self
        }
    }
    impl SystemParam for Greedy {
        type Item<'w> = Self;
    }
    impl SystemParamIn<Game> for Greedy {
        type __Borrows = ();
        fn __make<'w>((): Borrowed<'w, Game, Self>, around: &mut Surroundings<'w, Game>) -> Self {
            let _ = Commands::<Game>::__make((), around);
            Self
        }
    }
    let (mut objects, _) = counting(1);
    assert_panics("only one", || objects.run(|_: Greedy, _: Commands<Game>| ()));
}

/// It claims the pool of `Text`.
struct Pretender;

impl Has<Pretender> for Game {
    const __ID: usize = 0;
}

#[test]
fn a_false_has_fools_no_choice_of_filters_and_no_parts() {
    type Numbers<'w, F> = Query<'w, Game, &'static mut Number, F>;
    let (mut objects, handles) = counting(1);
    assert_panics("claims to list", || {
        objects.run(|_: Numbers<With<Text>>, mut rest: Numbers<Or<(Without<Pretender>,)>>| {
            rest.get_mut(handles[0]).is_some()
        })
    });
    assert_panics("disagree", || {
        objects.run(|mut parts: PartsMut<Game, Pretender>| parts.iter_mut().count())
    });
}
