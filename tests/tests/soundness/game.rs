//! The registry that most of these tests share. Its values own memory, so a sanitizer sees one that
//! is read after its drop, dropped twice or lost.

pub use partwise::prelude::*;
use partwise_tests::panics::message_of;

#[component]
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Text(pub String);

#[component]
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Number(pub Box<usize>);

#[component]
#[derive(Clone, Debug, Default)]
pub struct Marker;

#[derive(Clone, Default)]
pub struct Journal(pub Vec<String>);

pub struct Shout(pub String);

impl Listener<Game, Shout> for Text {
    fn on_cue(&mut self, _: &mut Context<Game>, cue: &Shout) {
        self.0 += &cue.0;
    }
}

register_components! {
    pub struct Game {
        objects: 1_000,
        components: [#[packed] Text, Number, Marker],
        groups: [(Text, Number)],
        resources: [Journal],
        cues: [Shout => [Text]],
    }
}

pub type Objects = ObjectManager<Game>;

/// Two components that agree.
pub fn pair(number: usize) -> (Text, Number) {
    (Text(number.to_string()), Number(Box::new(number)))
}

/// Objects whose [`pair`]s count up from 0.
pub fn counting(count: usize) -> (Objects, Vec<Handle>) {
    let mut objects = Objects::new();
    let handles = (0..count).map(|number| objects.create(pair(number)).unwrap()).collect();
    (objects, handles)
}

/// Asserts that the objects are as [`counting`] made them, through both lookups and slices.
#[track_caller]
pub fn assert_intact(objects: &mut Objects, handles: &[Handle]) {
    for (number, &handle) in handles.iter().enumerate() {
        let (text, value) = pair(number);
        assert_eq!(objects.fetch::<(&Text, &Number)>(handle), Some((&text, &value)));
    }
    let runs = objects.query_mut::<(&mut Text, &mut Number)>().including_stopped().slices();
    let pairs = Vec::from_iter(runs.flat_map(|(texts, numbers)| texts.iter().zip(numbers)));
    assert_eq!(pairs.len(), handles.len());
    assert!(pairs.iter().all(|(text, number)| text.0 == number.0.to_string()));
}

#[track_caller]
pub fn assert_panics<T>(words: &str, work: impl FnOnce() -> T) {
    let message = message_of(work);
    assert!(message.contains(words), "it panicked with {message:?}");
}
