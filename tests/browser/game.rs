//! The game that the browser test looks at. It prints the inspector's address, and then obeys the
//! lines of its input until that ends: `hang` stops it polling, `go` lets it go on, and `obey` has
//! the rest.
//!
//! Its argument is the number of pebbles to add.

use std::collections::BTreeMap;
use std::error::Error;
use std::sync::mpsc::{self, TryRecvError};
use std::time::Duration;
use std::{env, io, thread};

use partwise::prelude::*;
use partwise::{FromTemplate, Inspector, Name, Templates};
use serde::{Deserialize, Serialize};

const MARKUP: &str = "<img src=x onerror=\"document.title='hacked'\"><b>bold</b>";
const TANK: &str = "<b>tank: { components: { Name: Tiger }, children: { turret: {} } }";

#[component]
#[derive(Default, Serialize, Deserialize)]
struct Timer {
    ticks: u64,
    label: String,
}

impl Behaviour<Game> for Timer {
    fn update(&mut self, _: &mut Context<Game>, _: f32) {
        self.ticks += 1;
    }
}

#[component(requires(Timer))]
#[derive(Serialize, Deserialize)]
struct Hero {
    health: u8,
    seed: u64,
    brave: bool,
    mood: Mood,
    friend: Option<Handle>,
    bag: BTreeMap<String, u8>,
}

#[derive(Serialize, Deserialize)]
enum Mood {
    Calm,
    Chasing { target: Handle },
}

#[component]
#[derive(Debug)]
#[expect(dead_code, reason = "only `Debug` reads the fields")]
struct Sprite {
    file: &'static str,
    owner: Handle,
}

/// Lays an egg each time that it is assembled.
#[component]
#[derive(Serialize, Deserialize)]
struct Nest {
    warmth: u8,
    #[serde(skip)]
    laid: u8,
}

impl Behaviour<Game> for Nest {
    fn assemble(&mut self, cx: &mut Context<Game>) {
        self.laid += 1;
        let egg = Name::new(format!("egg {}", self.laid));
        cx.create_child(cx.handle(), egg).expect("there is room");
    }
}

#[component]
#[derive(Serialize, Deserialize)]
struct Route {
    stops: Vec<u8>,
}

#[component]
struct Dusty;

#[component(link)]
struct Follows(Handle);

#[component(link(cascade))]
struct Haunts(Handle);

#[derive(Default, Serialize, Deserialize)]
struct Score {
    points: u32,
}

register_components! {
    struct Game {
        objects: 1_000_000,
        default_capacity: 4,
        components: [
            Name = 1_000_000, Timer, Hero, Sprite, Nest, Follows = 100, Haunts, Route,
            Dusty = 500_000, FromTemplate,
        ],
        resources: [Score],
    }
}

#[derive(Debug, PartialEq, Eq, Hash)]
enum Stage {
    Look,
}

fn scout(_: Query<Game, &Hero>) {}

fn listen(_: Query<Game, &Timer>) {}

fn heal(_: Query<Game, &mut Hero>) {}

fn celebrate() {
    thread::sleep(Duration::from_millis(2));
}

fn plan() -> Schedule<Game> {
    let mut schedule = Schedule::new();
    schedule.system(Phase::Update, heal).after(Stage::Look).parallel();
    schedule.system(Phase::Update, scout).in_set(Stage::Look).parallel();
    schedule.system(Phase::Update, listen).in_set(Stage::Look).parallel();
    schedule.system(Phase::Late, celebrate).run_if(|score: Res<Score>| score.points == 100);
    schedule
}

fn populate(objects: &mut ObjectManager<Game>, pebbles: usize) -> Result<(), partwise::Error> {
    let hero = objects.create((Name::new("hero"), Timer::default()))?;
    objects.create_child(hero, (Name::new("sword"), Sprite { file: MARKUP, owner: hero }))?;
    objects.create((Name::new(MARKUP), Timer { ticks: 0, label: MARKUP.into() }))?;
    let cave = objects.create(Name::new("cave"))?;
    for number in 0..pebbles {
        objects.create_child(cave, Name::new(format!("pebble {number}")))?;
    }
    let mood = Mood::Chasing { target: objects.create_child(cave, Name::new("dragon"))? };
    let bag = BTreeMap::from([(MARKUP.into(), 1), ("rope".into(), 2)]);
    objects.add(hero, Hero { health: 90, seed: u64::MAX, brave: true, mood, friend: None, bag })?;
    Ok(())
}

fn obey(objects: &mut ObjectManager<Game>, order: &str) -> Result<(), partwise::Error> {
    let named = |name| objects.find_named(name).unwrap_or(Handle::DANGLING);
    let [hero, sword, cave] = ["hero", "sword", "cave"].map(named);
    match order {
        "forge" => _ = objects.create_child(hero, Name::new("shield"))?,
        "melt" => _ = objects.destroy(sword),
        "stop time" => _ = objects.remove::<Timer>(hero)?,
        "calm" => objects.query_mut::<&mut Hero>().for_each(|hero| hero.mood = Mood::Calm),
        "chase" => objects
            .query_mut::<&mut Hero>()
            .for_each(|hero| hero.mood = Mood::Chasing { target: cave }),
        "nest" => _ = objects.create((Name::new("nest"), Nest { warmth: 3, laid: 0 }))?,
        "patrol" => _ = objects.create((Name::new("guard"), Route { stops: vec![1] }))?,
        "spawn" => {
            let templates = Templates::<Game>::parse([("units.yaml", TANK)]).expect("it is valid");
            objects.spawn(&templates.get("<b>tank").expect("it is there"))?;
        }
        "dust" => _ = objects.add(sword, Dusty)?,
        "slay" => _ = objects.destroy(hero),
        "follow" => _ = objects.create_child(cave, Follows(hero))?,
        "haunt" => _ = objects.create((Name::new(MARKUP), Haunts(hero)))?,
        "time" => _ = objects.create_child(cave, Timer::default())?,
        "draw" => _ = objects.create_child(cave, Sprite { file: "bat", owner: cave })?,
        _ => panic!("there is no order `{order}`"),
    }
    Ok(())
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut objects = ObjectManager::<Game>::new();
    populate(&mut objects, env::args().nth(1).map_or(Ok(0), |count| count.parse())?)?;
    let mut schedule = plan();
    let mut inspector = Inspector::start(0)?;
    println!("{}", inspector.url());

    let (sender, orders) = mpsc::channel();
    thread::spawn(move || {
        io::stdin().lines().map_while(Result::ok).try_for_each(|line| sender.send(line))
    });
    let mut hanging = false;
    loop {
        match orders.try_recv() {
            Ok(order) if order == "hang" || order == "go" => {
                hanging = order == "hang";
                println!("{order}");
            }
            Ok(order) => obey(&mut objects, &order)?,
            Err(TryRecvError::Empty) => {}
            Err(TryRecvError::Disconnected) => return Ok(()),
        }
        if !hanging && inspector.poll_with(&mut objects, &mut schedule) {
            schedule.run(&mut objects, 0.01);
        }
        thread::sleep(Duration::from_millis(10));
    }
}
