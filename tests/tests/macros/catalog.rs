//! The link-time list of declared components.

use partwise::catalog::unregistered;
use partwise::prelude::*;

const FIRST_LINE: u32 = line!();
#[component]
struct Zebra;
#[derive(Component)]
#[component(name = "Aardvark")]
struct Renamed;
#[component]
struct Listed;
#[component]
struct Generic<T>(T);

mod elsewhere {
    #[partwise::component]
    pub struct Listed;
}

register_components! {
    struct Game { objects: 1, components: [Listed] }
}

register_components! {
    struct Whole {
        objects: 1,
        components: [Zebra, Renamed, Listed, #[name = "Other"] elsewhere::Listed, Generic<u8>],
    }
}

/// The names, and the lines counted from `FIRST_LINE`, of this file's unregistered components.
fn missing<R: Registry>() -> Vec<(&'static str, u32)> {
    let here = unregistered::<R>().into_iter().filter(|declared| declared.file() == file!());
    here.map(|declared| (declared.name(), declared.line() - FIRST_LINE)).collect()
}

#[test]
fn unregistered_components_come_sorted_with_their_places_and_told_apart_by_type() {
    assert_eq!(missing::<Game>(), [("Aardvark", 5), ("Listed", 13), ("Zebra", 2)]);
    assert_eq!(missing::<Whole>(), []);
}

#[test]
fn a_declaration_prints_its_name_and_place() {
    let zebra = unregistered::<Game>().into_iter().find(|declared| declared.name() == "Zebra");
    let place = format!("{}:{}", file!(), FIRST_LINE + 2);
    assert_eq!(zebra.unwrap().to_string(), format!("`Zebra`, declared at {place}"));
}
