use partwise::__private::Casts;
use partwise::HasPart;
use partwise::prelude::*;

// `General` is a subtype of `Special`. Written over one, a `Special` could keep what it is lent.
#[component]
struct Callback<F>(F);
type General = Callback<for<'a> fn(&'a u8)>;
type Special = Callback<fn(&'static u8)>;

register_components! {
    struct Game { objects: 100, components: [General] }
}

impl HasPart<Special> for Game {
    // error: mismatched types | more general
    const __CASTS: Casts<Special> = <Game as HasPart<General>>::__CASTS;
}

fn query<'w>(
    query: Query<'w, Game, &'static mut General>,
) -> Query<'w, Game, &'static mut Special> {
    // error: mismatched types | more general
    query
}

fn resource(resource: ResMut<'_, General>) -> ResMut<'_, Special> {
    // error: mismatched types | more general
    resource
}

fn main() {}
