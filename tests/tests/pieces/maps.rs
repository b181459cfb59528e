//! `HandleMap`: its size and its methods.

use partwise::HandleMap;

use crate::game::*;

#[test]
fn one_traveller_needs_few_entries() {
    let (mut cave, mut town) = (Objects::new(), Objects::new());
    let (mut to_cave, mut to_town) = (HandleMap::new(), HandleMap::new());
    let settler = cave.create(()).unwrap();
    let settled = cave.transfer(settler, &mut town, &mut to_town).unwrap();
    let mut hero = cave.create(()).unwrap();
    for _ in 0..1_000 {
        hero = cave.transfer(hero, &mut town, &mut to_town).unwrap();
        hero = town.transfer(hero, &mut cave, &mut to_cave).unwrap();
        assert!(to_town.len().max(to_cave.len()) <= 2 * 40);
    }
    assert_eq!(
        (to_town.get(settler), to_town.original_of(settled)),
        (Some(settled), Some(settler))
    );
}

#[test]
fn it_is_one_to_one_and_lists_its_entries_in_order() {
    let (mut objects, mut map) = (Objects::new(), HandleMap::new());
    let [a, b, c, x, y, z] = [(); 6].map(|()| objects.create(()).unwrap());
    assert_eq!([(c, z), (b, y), (a, x)].map(|(old, new)| map.insert(old, new)), [None; 3]);
    assert!(map.iter().eq([(a, x), (b, y), (c, z)]));
    assert_eq!(map.insert(a, y), Some(x));
    assert_eq!((map.original_of(x), map.original_of(y), map.get(b)), (None, Some(a), None));
    map.retain(|old, _| old != c);
    assert_eq!((map.remove(a), map.remove(c), map.original_of(z)), (Some(y), None, None));
    assert!(map.is_empty());
}
