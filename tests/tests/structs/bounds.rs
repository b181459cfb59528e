//! Types and bounds in a derived struct that name more than a component.

use partwise::prelude::*;
use partwise::{QueryData, SystemParam};

trait Backend {
    type Voice: Component + Send + Sync;
}

#[component]
struct Beep(u8);
struct Speaker;

impl Backend for Speaker {
    type Voice = Beep;
}

trait View<'w> {
    type Out;
    fn view(&'w self) -> Self::Out;
}

#[derive(Default)]
struct Title(String);

impl<'w> View<'w> for Title {
    type Out = &'w str;
    fn view(&'w self) -> &'w str {
        &self.0
    }
}

struct Callbacks<F>(Vec<F>);

impl<F> Default for Callbacks<F> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

register_components! {
    struct Game {
        objects: 8,
        components: [Beep],
        resources: [Title, Callbacks<for<'t> fn(&'t str) -> &'t str>],
    }
}

#[test]
fn a_field_may_be_an_associated_type() {
    #[derive(QueryData)]
    struct Playing<'w> {
        voice: &'w <Speaker as Backend>::Voice,
        id: Handle,
    }
    #[derive(QueryData)]
    struct Tuning<'w, B: Backend>(&'w mut B::Voice);
    #[derive(partwise::Bundle)]
    struct Alarm<B: Backend>(B::Voice);

    let mut objects = ObjectManager::<Game>::new();
    let alarm = objects.create(Alarm::<Speaker>(Beep(6))).ok().unwrap();
    objects.query_mut::<Tuning<Speaker>>().for_each(|tuning| tuning.0.0 += 1);
    assert_eq!(objects.query::<Playing>().single().map(|it| (it.id, it.voice.0)), Some((alarm, 7)));
}

#[test]
fn a_bound_may_name_the_structs_lifetime() {
    #[derive(SystemParam)]
    struct Shown<'w, T: View<'w> + 'static>(Res<'w, T>);
    #[derive(QueryData)]
    struct Heard<'w, T: Component + 'w>(&'w T);

    let mut objects = ObjectManager::<Game>::new();
    objects.resource_mut::<Title>().0.push_str("play");
    objects.create(Beep(1)).ok().unwrap();
    assert_eq!(objects.run(|shown: Shown<Title>| shown.0.view().len()), 4);
    assert_eq!(objects.query::<Heard<Beep>>().single().map(|it| it.0.0), Some(1));
}

#[test]
fn a_bound_may_name_self() {
    trait Loud {}
    impl Loud for Heard<'_, Beep> {}
    impl Loud for Shown<'_, Title> {}
    #[derive(QueryData)]
    struct Heard<'w, T: Component>(&'w mut T)
    where
        Self: Loud;
    #[derive(SystemParam)]
    struct Shown<'w, T>(Res<'w, T>)
    where
        Self: Loud;

    let mut objects = ObjectManager::<Game>::new();
    objects.create(Beep(1)).ok().unwrap();
    objects.query_mut::<Heard<Beep>>().for_each(|heard| heard.0.0 += 1);
    assert_eq!(objects.query_mut::<Heard<Beep>>().iter().map(|it| it.0.0).sum::<u8>(), 2);
    assert!(objects.run(|shown: Shown<Title>| shown.0.0.is_empty()));
}

#[test]
#[allow(clippy::type_complexity, reason = "the derive must meet the binder itself")]
fn a_lifetime_that_a_type_binds_itself_is_not_the_structs() {
    type Filters = Callbacks<for<'t> fn(&'t str) -> &'t str>;
    #[derive(SystemParam)]
    struct Chat<'w>(Res<'w, Callbacks<for<'t> fn(&'t str) -> &'t str>>);

    let mut objects = ObjectManager::<Game>::new();
    objects.resource_mut::<Filters>().0.push(str::trim);
    assert_eq!(objects.run(|chat: Chat| chat.0.0[0](" hi ").len()), 2);
}
