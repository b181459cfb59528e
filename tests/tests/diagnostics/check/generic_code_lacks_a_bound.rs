use partwise::prelude::*;

#[component]
struct Position;
#[component]
struct Mana;
#[derive(Default)]
struct Score;

fn send(_: impl Send) {}
fn share(_: impl Sync) {}

fn query<R: Has<Position>>(objects: &mut ObjectManager<R>) {
    // error: `Mana` is not a registered component of `R` | add the bound `Has<Mana>`
    for (_, _) in objects.query_mut::<(&Position, &mut Mana)>() {}
}

fn parameter<R: Has<Position>>(query: Query<R, (&Position, &Mana)>) {
    // error: `Mana` is not a registered component of `R` | add the bound `Has<Mana>`
    query.for_each(|(_, _)| {});
}

fn resource<R: Registry>(objects: &ObjectManager<R>) {
    // error: `Score` is not a registered resource of `R` | add the bound `HasResource<Score>`
    objects.resource::<Score>();
}

fn clone<R: Registry>(objects: &ObjectManager<R>) {
    // error: add `where ObjectManager<R>: Clone`
    let _ = objects.clone();
}

fn manager<R: Registry>(objects: ObjectManager<R>) {
    // error: `where ObjectManager<R>: Sync`
    share(&objects);
    // error: `where ObjectManager<R>: Send`
    send(objects);
}

fn commands<R: Registry>(commands: Commands<R>) {
    // error: `where for<'w> Commands<'w, R>: Send`
    send(commands);
}

fn as_advised<R: Registry>(objects: ObjectManager<R>, commands: Commands<R>)
where
    ObjectManager<R>: Clone + Send + Sync,
    for<'w> Commands<'w, R>: Send,
{
    share(&objects);
    send((objects.clone(), commands));
}

fn main() {}
