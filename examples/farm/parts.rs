//! The farm's components and what they do. Which objects have them is up to the data files.

use std::collections::BTreeMap;

use partwise::prelude::*;
use partwise::{FromTemplate, Name, TemplateName, Value};
use serde::{Deserialize, Serialize};

register_components! {
    pub struct Farm {
        objects: 200,
        components: [
            FromTemplate, Name, Position, Health, Tags, Sword, Store, Calendar,
            Walk, Trigger, SpawnPoint, Bell, Voice, Whistle,
        ],
        resources: [World, #[external] Templates<Farm>],
        cues: [Chime => [Voice], Gift => [Store]],
    }
}

/// What every object may read and write.
#[derive(Default, Serialize, Deserialize)]
pub struct World {
    pub hour: u32,
    pub diary: Vec<String>,
    /// Components to add by name, which takes the manager itself.
    pub lessons: Vec<(Handle, String, Value)>,
}

/// Writes a line in the diary about the object whose hook is running.
fn tell(cx: &mut Context<Farm>, deed: &str) {
    let who = cx.get::<Name>(cx.handle()).map_or("someone", Name::as_str).to_owned();
    let world = cx.resource_mut::<World>();
    world.diary.push(format!("{:02}:00 {who} {deed}", world.hour));
}

#[component]
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Position {
    x: f32,
    y: f32,
}

impl Position {
    fn distance(self, other: Self) -> f32 {
        (self.x - other.x).hypot(self.y - other.y)
    }
}

#[component]
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Health {
    max: u32,
    regen: u32,
}

#[component]
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Tags {
    list: Vec<String>,
}

#[component]
#[derive(Clone, Serialize, Deserialize)]
pub struct Sword;

/// Whatever designers want to keep on an object, without asking for a new type.
#[component]
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Store(BTreeMap<String, Value>);

/// A cue for one object.
pub struct Gift(BTreeMap<String, Value>);

impl Listener<Farm, Gift> for Store {
    fn on_cue(&mut self, cx: &mut Context<Farm>, gift: &Gift) {
        for (key, value) in &gift.0 {
            tell(cx, &format!("gets {key} = {value}"));
            self.0.insert(key.clone(), value.clone());
        }
    }
}

/// It has no `Default`, so a template must give every field.
#[component]
#[derive(Clone, Serialize, Deserialize)]
pub struct Calendar {
    pub season: Season,
    pub first_hour: u32,
    pub hours: u32,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Season {
    Spring,
    Summer,
    Autumn,
    Winter,
}

#[component(requires(Position))]
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Walk {
    speed: f32,
    route: Vec<Position>,
}

impl Behaviour<Farm> for Walk {
    fn update(&mut self, cx: &mut Context<Farm>, dt: f32) {
        let Some(&goal) = self.route.first() else { return };
        let Some(here) = cx.get_mut::<Position>(cx.handle()) else { return };
        let share = self.speed * dt / here.distance(goal);
        if share < 1.0 {
            here.x += (goal.x - here.x) * share;
            here.y += (goal.y - here.y) * share;
        } else {
            *here = self.route.remove(0);
        }
    }
}

/// Acts once on each object with the tag that comes near.
#[component(requires(Position))]
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Trigger {
    radius: f32,
    tag: String,
    gives: BTreeMap<String, Value>,
    teaches: BTreeMap<String, Value>,
    served: Vec<Handle>,
}

impl Behaviour<Farm> for Trigger {
    fn update(&mut self, cx: &mut Context<Farm>, _: f32) {
        let Some(&centre) = cx.get::<Position>(cx.handle()) else { return };
        let mut visitors = Vec::new();
        for (visitor, position, tags) in cx.query::<(Handle, &Position, &Tags)>() {
            let is_near = position.distance(centre) <= self.radius;
            if is_near && tags.list.contains(&self.tag) && !self.served.contains(&visitor) {
                visitors.push(visitor);
            }
        }
        for visitor in visitors {
            tell(cx, "has a visitor");
            self.served.push(visitor);
            cx.send(visitor, Gift(self.gives.clone()));
            let lessons =
                self.teaches.clone().into_iter().map(|(name, data)| (visitor, name, data));
            cx.resource_mut::<World>().lessons.extend(lessons);
        }
    }
}

#[component(requires(Position))]
#[derive(Clone, Serialize, Deserialize)]
pub struct SpawnPoint {
    template: TemplateName,
    every: u32,
    left: u32,
}

impl Behaviour<Farm> for SpawnPoint {
    fn update(&mut self, cx: &mut Context<Farm>, _: f32) {
        if self.left == 0 || !cx.resource::<World>().hour.is_multiple_of(self.every) {
            return;
        }
        self.left -= 1;
        let here = cx.get::<Position>(cx.handle()).copied().unwrap_or_default();
        let template = cx.resource::<Templates<Farm>>().get(&self.template);
        let spawned = template.and_then(|template| {
            let extra = (here, Name::new(template.name()));
            cx.spawn_with(&template, extra).map_err(|rejected| rejected.error.into())
        });
        match spawned {
            Ok(_) => tell(cx, &format!("lets out a {}", self.template)),
            Err(error) => tell(cx, &format!("is stuck: {error}")),
        }
    }
}

/// A cue for everyone.
pub struct Chime;

#[component]
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Bell {
    hours: Vec<u32>,
    /// The files give it as a path.
    ringer: Option<Handle>,
}

impl Behaviour<Farm> for Bell {
    fn update(&mut self, cx: &mut Context<Farm>, _: f32) {
        if self.hours.contains(&cx.resource::<World>().hour) {
            let ringer = self.ringer.and_then(|ringer| cx.get::<Name>(ringer)).cloned();
            match ringer {
                Some(ringer) => tell(cx, &format!("has its bell rung by the {ringer}")),
                None => tell(cx, "rings its bell"),
            }
            cx.publish(Chime);
        }
    }
}

#[component]
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Voice {
    on_chime: String,
}

impl Listener<Farm, Chime> for Voice {
    fn on_cue(&mut self, cx: &mut Context<Farm>, _: &Chime) {
        tell(cx, &format!("says: {}", self.on_chime));
    }
}

#[component]
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Whistle {
    tune: String,
}

impl Behaviour<Farm> for Whistle {
    fn update(&mut self, cx: &mut Context<Farm>, _: f32) {
        tell(cx, &format!("whistles \"{}\"", self.tune));
    }
}
