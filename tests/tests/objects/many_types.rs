//! Types past a word of an object's mask.

use partwise::prelude::*;

#[component]
#[derive(Debug, PartialEq)]
struct Numbered<const HIGH: usize, const LOW: usize>(usize);

#[component]
#[derive(Debug, PartialEq)]
struct Last(u8);

/// Declares a registry of 32 types for each number given, and then `Last`.
macro_rules! registry {
    ($Name:ident: $($high:literal)*) => {
        registry! { @rows $Name [$($high)*] [
            0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27 28 29 30 31
        ] }
    };
    (@rows $Name:ident [$($high:literal)*] $lows:tt) => { registry! { @list $Name $($high $lows)* } };
    (@list $Name:ident $($high:literal [$($low:literal)*])*) => {
        register_components! {
            struct $Name { objects: 4, components: [$($(Numbered<$high, $low>,)*)* Last] }
        }
    };
}
registry!(Of33: 0);
registry!(Of65: 0 1);
registry!(Of129: 0 1 2 3);
registry!(Of257: 0 1 2 3 4 5 6 7);

fn only_the_last_is_affected<R: Has<Last> + Has<Numbered<0, 0>>>(types: usize) {
    let mut objects = ObjectManager::<R>::new();
    let used = |objects: &ObjectManager<R>| {
        Vec::from_iter(R::FACTORIES.iter().filter(|it| it.len(objects) > 0).map(|it| it.id()))
    };
    let [first, second] = [1, 2].map(|it| objects.create(Last(it)).unwrap());
    assert_eq!(used(&objects), [types - 1]);
    assert!(!objects.has::<Numbered<0, 0>>(first));
    objects.add(first, Numbered::<0, 0>(5)).unwrap();
    assert_eq!(Vec::from_iter(objects.components(first).map(|it| it.id())), [0, types - 1]);
    assert_eq!(objects.remove(first), Ok(Last(1)));
    assert_eq!(objects.get(first), Some(&Numbered::<0, 0>(5)));
    objects.destroy(second);
    assert_eq!(used(&objects), [0]);
}

#[test]
fn using_the_last_of_many_types_affects_no_other() {
    only_the_last_is_affected::<Of33>(33);
    only_the_last_is_affected::<Of65>(65);
    only_the_last_is_affected::<Of129>(129);
    only_the_last_is_affected::<Of257>(257);
}
