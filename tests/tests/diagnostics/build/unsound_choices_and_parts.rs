use partwise::prelude::*;
use partwise::{Or, Parts, PartsMut};

trait Solid {}
trait Heavy {}

#[component]
struct Health;
#[component]
struct Player;
#[component]
struct Wall;
#[component]
struct Rock;

impl Solid for Wall {}
impl Solid for Rock {}
impl Heavy for Rock {}

register_components! {
    struct Game {
        objects: 100,
        components: [Health, Player, Wall, Rock],
        interfaces: [dyn Solid, dyn Heavy],
    }
}

type Hurt<'w, F> = Query<'w, Game, &'static mut Health, F>;

fn main() {
    let mut objects = ObjectManager::<Game>::new();
    // error: borrows `Health` mutably and again
    objects.run(|_: Hurt<Or<(With<Player>, With<Wall>)>>, _: Hurt<Without<Player>>| {});
    // error: borrows `Health` mutably and again
    objects.run(|_: Hurt<With<Player>>, _: Hurt<Or<(With<Wall>, Without<Player>)>>| {});
    // error: borrows `Wall` mutably and again | `PartsMut`
    objects.run(|_: PartsMut<Game, dyn Solid>, _: Query<Game, Option<&Wall>>| {});
    // error: borrows `Wall` mutably and again | `PartsMut`
    objects.run(|_: Query<Game, &mut Wall, Without<Rock>>, _: Parts<Game, dyn Solid>| {});
    // error: borrows `Rock` mutably and again | `PartsMut`
    objects.run(|_: Parts<Game, dyn Solid>, _: PartsMut<Game, dyn Heavy>| {});
}
