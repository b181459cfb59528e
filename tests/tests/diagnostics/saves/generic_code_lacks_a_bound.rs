use partwise::prelude::*;
use serde::Serialize;
use serde::de::DeserializeOwned;

fn save<R: Registry>(objects: &ObjectManager<R>) {
    // error: add `where ObjectManager<R>: Serialize`
    let _ = serde_json::to_string(objects);
}

fn load<R: Registry>(text: &str) {
    // error: add `where ObjectManager<R>: DeserializeOwned`
    let _ = serde_json::from_str::<ObjectManager<R>>(text);
}

fn as_advised<R: Registry>(objects: &ObjectManager<R>) -> ObjectManager<R>
where
    ObjectManager<R>: Serialize + DeserializeOwned,
{
    serde_json::from_str(&serde_json::to_string(objects).unwrap()).unwrap()
}

fn main() {}
