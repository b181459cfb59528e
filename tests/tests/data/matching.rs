//! Finding objects by the factories of their components.

use partwise::prelude::*;

#[component]
struct Common;

#[component]
struct Rare;

#[component(packed)]
struct Odd;

register_components! { struct Game { objects: 9_000, components: [Common, Rare = 100, Odd] } }

#[test]
fn matching_finds_what_the_typed_query_does() {
    let mut objects = ObjectManager::<Game>::new();
    let all = Vec::from_iter((0..5_000).map(|_| objects.create(()).unwrap()));
    let every = |step| all.iter().copied().step_by(step);
    every(1).skip(70).for_each(|it| _ = objects.add(it, Common).ok().unwrap());
    every(53).for_each(|it| _ = objects.add(it, Rare).ok().unwrap());
    every(2).for_each(|it| _ = objects.add(it, Odd).ok().unwrap());
    every(7).for_each(|it| objects.set_allowed(it, false).unwrap());
    every(6).for_each(|it| objects.set_component_allowed::<Odd>(it, false).unwrap());
    every(11).for_each(|it| _ = objects.destroy(it));

    let [common, rare, odd] = ["Common", "Rare", "Odd"].map(|name| Game::factory(name).unwrap());
    let assert_finds = |with: &[_], without: &[_], mut typed: Vec<Handle>| {
        typed.sort_by_key(|it| it.index());
        assert!(!typed.is_empty() && objects.matching(with, without).eq(typed));
    };
    let query = || objects.query::<Handle>();
    assert_finds(&[], &[], query().into_iter().collect());
    assert_finds(&[], &[odd], query().without::<Odd>().into_iter().collect());
    assert_finds(&[odd], &[], query().with::<Odd>().into_iter().collect());
    assert_finds(
        &[common, odd],
        &[rare],
        query().with::<Common>().with::<Odd>().without::<Rare>().into_iter().collect(),
    );
    assert_finds(
        &[rare, rare],
        &[odd],
        query().with::<Rare>().without::<Odd>().into_iter().collect(),
    );
    assert_eq!(objects.matching(&[odd], &[odd]).count(), 0);
}
