use partwise::prelude::*;
use partwise::{HasPart, Parts, PartsMut, SystemParam};

trait Weight {
    fn weight(&mut self) -> &mut u32;
    fn read(&self) -> u32;
}

macro_rules! weights {
    ($($Part:ident)*) => {$(
        #[component]
        struct $Part(u32);

        impl Weight for $Part {
            fn weight(&mut self) -> &mut u32 {
                &mut self.0
            }

            fn read(&self) -> u32 {
                self.0
            }
        }
    )*};
}
weights!(Hull Cargo Magnet);

#[component]
struct Gravity(u32);

/// Takes the weight of all other parts.
impl Behaviour<Game> for Magnet {
    fn update(&mut self, cx: &mut Context<Game>, _: f32) {
        cx.run(|mut parts: PartsMut<Game, dyn Weight>| {
            parts.iter_mut().for_each(|(_, part)| self.0 += std::mem::take(part.weight()));
        });
    }
}

register_components! {
    struct Game { objects: 10, components: [Hull, Gravity, Cargo, Magnet], interfaces: [dyn Weight] }
}

/// A ship, its boat and the boat's crate.
fn fleet() -> (ObjectManager<Game>, [Handle; 3]) {
    let mut objects = ObjectManager::new();
    let ship = objects.create((Cargo(2), Hull(1))).ok().unwrap();
    let boat = objects.create_child(ship, (Hull(3), Gravity(10))).ok().unwrap();
    let load = objects.create_child(boat, Cargo(4)).ok().unwrap();
    (objects, [ship, boat, load])
}

fn read<'a>(parts: impl Iterator<Item = (Handle, &'a (dyn Weight + 'static))>) -> Vec<u32> {
    parts.map(|(_, part)| part.read()).collect()
}

#[test]
fn parts_are_read_beside_other_readers() {
    let (mut objects, [ship, boat, _]) = fleet();
    objects.run(
        |parts: Parts<Game, dyn Weight>, hulls: Parts<Game, Hull>, _: Query<Game, &Hull>| {
            assert_eq!(Vec::from_iter(parts.get(ship).map(Weight::read)), [1, 2]);
            assert_eq!(read(parts.in_children(boat)), [3, 4]);
            assert_eq!(read(parts.in_parents(boat)), [3, 1, 2]);
            assert_eq!(read(parts.iter()), [1, 3, 2, 4]);
            assert_eq!(Vec::from_iter(hulls.iter().map(|(owner, _)| owner)), [ship, boat]);
            assert_eq!(parts.get(Handle::DANGLING).count(), 0);
        },
    );
}

#[test]
fn parts_are_written_beside_a_writer_of_another_type() {
    #[derive(SystemParam)]
    struct Scales<'w, R, P: ?Sized>(PartsMut<'w, R, P>);

    fn weigh<R: HasPart<dyn Weight> + Has<Gravity> + Has<Hull>>(
        Scales(mut parts): Scales<R, dyn Weight>,
        fields: Query<R, (Handle, &mut Gravity), With<Hull>>,
    ) {
        let (boat, gravity) = fields.single().unwrap();
        parts.in_children_mut(boat).for_each(|(_, part)| *part.weight() *= gravity.0);
        parts.in_parents_mut(boat).for_each(|(_, part)| *part.weight() += 1);
        parts.get_mut(boat).for_each(|part| *part.weight() += 100);
    }
    let (mut objects, _) = fleet();
    objects.run(weigh::<Game>);
    assert_eq!(read(objects.all_parts::<dyn Weight>()), [2, 131, 3, 40]);
}

#[test]
fn a_hook_does_not_meet_itself_among_the_parts() {
    let (mut objects, _) = fleet();
    objects.create(Magnet(5)).ok().unwrap();
    objects.update(1.0);
    assert_eq!(read(objects.all_parts::<dyn Weight>()), [0, 0, 0, 0, 15]);
}
