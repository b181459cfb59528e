//! External resources, which may be absent.

use partwise::prelude::*;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::rig::{Reply, Rig};

#[derive(Debug, Serialize, Deserialize)]
struct Window {
    width: u32,
}

register_components! { struct Shell { objects: 1, components: [], resources: [#[external] Window] } }

fn ask(objects: &mut ObjectManager<Shell>, request: &Value) -> Reply {
    let mut rig = Rig::new();
    rig.exchange_with(&rig.client.post_text(request), |rig| _ = rig.inspector.poll(objects))
}

#[test]
fn an_external_resource_is_shown_as_absent_until_it_is_provided() {
    let mut objects = ObjectManager::<Shell>::new();
    let list = json!({ "ask": "resources" });
    let target = json!({ "name": "Window", "path": ["width"] });
    let edit = json!({ "ask": "edit", "target": target, "input": { "text": "800" } });
    assert_eq!(ask(&mut objects, &list).json()[0]["value"]["text"], "absent");
    ask(&mut objects, &edit).assert_refused(422, "has not been provided");

    objects.provide(Window { width: 640 });
    assert_eq!(ask(&mut objects, &list).json()[0]["value"]["root"]["parts"][0][1]["text"], "640");
    ask(&mut objects, &edit).json();
    assert_eq!(objects.resource::<Window>().width, 800);
}
