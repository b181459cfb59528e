//! A chain of three groups, and objects at each of its levels.
//!
//! Each of an object's components holds the object's number.

use partwise::prelude::*;

macro_rules! numbers {
    ($($name:ident),*) => {$(
        #[component]
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub struct $name(pub u32);

        impl From<$name> for u32 {
            fn from(value: $name) -> u32 {
                value.0
            }
        }
    )*};
}
numbers!(Pos, Sprite, Vel, Health, Target, Depth);

pub type Props = (Pos, Sprite);
pub type Movers = (Pos, Sprite, Vel);
pub type Units = (Pos, Sprite, Vel, Health, Target);

register_components! {
    pub struct Game {
        objects: 32,
        components: [Pos, Sprite, Vel, Health, Target, Depth],
        groups: [(Pos, Sprite), (Pos, Sprite, Vel), (Pos, Sprite, Vel, Health, Target)],
    }
}

/// Objects 0, 4 and 8 have a `Pos` and a `Vel`, but are in no group. 1, 5 and 9 are props, 2, 6 and
/// 10 are movers, and 3, 7 and 11 are units. The handles come by number.
pub fn scene() -> (ObjectManager<Game>, Vec<Handle>) {
    let mut objects = ObjectManager::new();
    let handles = Vec::from_iter((0..12).map(|n| match n % 4 {
        0 => objects.create((Pos(n), Vel(n))).unwrap(),
        1 => objects.create((Pos(n), Sprite(n))).unwrap(),
        2 => objects.create((Pos(n), Sprite(n), Vel(n))).unwrap(),
        _ => objects.create((Pos(n), Sprite(n), Vel(n), Health(n), Target(n))).unwrap(),
    }));
    (objects, handles)
}

pub fn numbers<T: Copy + Into<u32>>(values: &[T]) -> Vec<u32> {
    values.iter().map(|&value| value.into()).collect()
}

pub fn sorted(numbers: impl IntoIterator<Item = u32>) -> Vec<u32> {
    let mut numbers = Vec::from_iter(numbers);
    numbers.sort_unstable();
    numbers
}

/// Who is in each group, from the smallest. It checks that each group's slices agree.
pub fn levels(objects: &mut ObjectManager<Game>) -> [Vec<u32>; 3] {
    let agreed = |columns: &[Vec<u32>]| {
        assert!(columns.iter().all(|column| *column == columns[0]), "{columns:?}");
        sorted(columns[0].clone())
    };
    let (pos, sprite) = objects.group_mut::<Props>();
    let props = agreed(&[numbers(pos), numbers(sprite)]);
    let (pos, sprite, vel) = objects.group_mut::<Movers>();
    let movers = agreed(&[numbers(pos), numbers(sprite), numbers(vel)]);
    let (pos, sprite, vel, health, target) = objects.group_mut::<Units>();
    let columns = [numbers(pos), numbers(sprite), numbers(vel), numbers(health), numbers(target)];
    [props, movers, agreed(&columns)]
}
