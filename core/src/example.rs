//! The small game that the examples of methods share.

/// The hidden first lines of an example. They declare a game, and its empty manager `objects`.
macro_rules! example_game {
    () => {
        "\
# use partwise::prelude::*;
# #[component] #[derive(Debug, PartialEq)] struct Position(f32);
# #[component] struct Velocity(f32);
# #[component] #[derive(Debug, PartialEq)] struct Health(u32);
# #[component] struct Frozen;
# #[derive(Default)] struct Score(u32);
# struct Hit(u32);
# impl Listener<Game, Hit> for Health {
#     fn on_cue(&mut self, _: &mut Context<Game>, hit: &Hit) { self.0 -= hit.0 }
# }
# register_components! { struct Game {
#     objects: 100, components: [Position, Velocity, Health, Frozen], resources: [Score], cues: [Hit => [Health]],
# } }
# let mut objects = ObjectManager::<Game>::new();"
    };
}
