//! Build times in CPU seconds, of crates generated under target/build-times.

mod game;

use std::fs;
use std::io::ErrorKind;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use self::game::Library;
use crate::verdict::{Unit, Verdict, grouped};
use crate::{Options, Result, cargo, page, root};

const ROWS: [&str; 6] = ["cold", "field", "rebuild", "scale", "modules", "unused"];
const MODULES: usize = 32;

/// What a generated crate depends on.
#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Partwise,
    /// The types are in modules of equal size, which the registry includes.
    Modules,
    Bevy,
    /// The types derive serde's traits, and partwise has only its default features.
    SerdeTypes,
    /// The same with `serde` and `templates` on, which the program never uses.
    UnusedFeatures,
    /// A [`game`] that saves and edits its types.
    Game(Library),
}

/// What happens before a timed build.
#[derive(Clone, Copy, PartialEq)]
enum Change {
    /// A number in `main` is edited. In a [`game`], a type gains a field instead.
    Edit,
    /// The same, and the compiler's incremental cache is deleted.
    Uncached,
    /// The whole target directory is deleted.
    Cold,
}

#[derive(Clone, Copy)]
struct Build {
    kind: Kind,
    types: usize,
    command: &'static str,
    change: Change,
}

impl Kind {
    fn name(self) -> &'static str {
        match self {
            Self::Partwise => "partwise",
            Self::Modules => "partwise-modules",
            Self::Bevy => "bevy",
            Self::SerdeTypes => "partwise-serde-types",
            Self::UnusedFeatures => "partwise-unused-features",
            Self::Game(library) => library.name(),
        }
    }

    fn dependencies(self) -> String {
        let partwise = |features| {
            format!("partwise = {{ path = {:?}, features = [{features}] }}\n", root().join("core"))
        };
        let serde = "serde = { version = \"1\", features = [\"derive\"] }\n";
        match self {
            Self::Partwise | Self::Modules => partwise(""),
            Self::Bevy => "bevy_ecs = \"0.20\"\n".into(),
            Self::SerdeTypes => partwise("") + serde,
            Self::UnusedFeatures => partwise("\"serde\", \"templates\"") + serde,
            Self::Game(library) => {
                let own = match library {
                    Library::Partwise { .. } => partwise("\"templates\""),
                    Library::Bevy => "bevy_ecs = \"0.20\"\nbevy_reflect = \"0.20\"\n".into(),
                    Library::Serde => String::new(),
                };
                own + serde + "serde_json = \"1\"\n"
            }
        }
    }

    fn registry(self, types: usize) -> String {
        let list = |key: &str, stem: &str, numbers: Range<usize>| {
            format!("{key}: [\n{}]", numbers.map(|n| format!("{stem}{n},\n")).collect::<String>())
        };
        let game =
            |list| format!("register_components! {{ struct Game {{ objects: 1_000, {list} }} }}\n");
        if self != Self::Modules {
            return game(list("components", "Part", 0..types));
        }
        let modules = (0..MODULES).map(|n| {
            let list = list("components", "Part", types * n / MODULES..types * (n + 1) / MODULES);
            format!("partwise::register_module! {{ trait Module{n} {{ {list} }} }}\n")
        });
        modules.chain([game(list("include", "Module", 0..MODULES))]).collect()
    }

    fn source(self, types: usize, edit: u128) -> String {
        if let Self::Game(library) = self {
            return game::source(library, types, edit);
        }
        let each = |line: &dyn Fn(usize) -> String| (0..types).map(line).collect::<String>();
        let serde = match self {
            Self::SerdeTypes | Self::UnusedFeatures => ", serde::Serialize, serde::Deserialize",
            _ => "",
        };
        let derive = format!("#[derive(Component, Clone, Debug, Default{serde})]");
        let declarations = each(&|n| format!("{derive}\nstruct Part{n} {{ x: f32, y: u32 }}\n"));
        let program = if self == Self::Bevy {
            format!(
                "use bevy_ecs::prelude::*;\nfn register(world: &mut World) {{\n{}}}\n\
                 fn main() {{\n    let mut objects = World::new();\n    register(&mut objects);\n    \
                 let handle = objects.spawn(Part0::default()).id();\n",
                each(&|n| format!("    world.register_component::<Part{n}>();\n"))
            )
        } else {
            format!(
                "use partwise::prelude::*;\n{}\
                 fn main() {{\n    let mut objects = ObjectManager::<Game>::new();\n    \
                 let handle = objects.create(Part0::default()).unwrap();\n",
                self.registry(types)
            )
        };
        let ending =
            format!("println!(\"{{:?}} {{}}\", objects.get::<Part0>(handle), {edit}u128);");
        format!("#![allow(dead_code)]\n{declarations}{program}    {ending}\n}}\n")
    }
}

/// The seconds that the processors have spent on this program's finished children, and on theirs.
#[cfg(unix)]
fn children_cpu_time() -> Result<f64> {
    use nix::sys::resource::{UsageWho, getrusage};
    use nix::sys::time::TimeValLike;

    let usage = getrusage(UsageWho::RUSAGE_CHILDREN)?;
    Ok((usage.user_time() + usage.system_time()).num_microseconds() as f64 / 1e6)
}

#[cfg(not(unix))]
fn children_cpu_time() -> Result<f64> {
    Err("build times are in CPU seconds, which only Unix gives here".into())
}

fn delete(folder: &Path) -> Result<()> {
    match fs::remove_dir_all(folder) {
        Err(error) if error.kind() != ErrorKind::NotFound => Err(error.into()),
        _ => Ok(()),
    }
}

impl Build {
    fn folder(&self) -> PathBuf {
        root().join(format!("target/build-times/{}-{}", self.kind.name(), self.types))
    }

    /// Crates of one kind share their dependencies' artifacts.
    fn target(&self) -> PathBuf {
        let name = self.kind.name().trim_end_matches("-modules");
        root().join(format!("target/build-times/target-{name}"))
    }

    fn generate(&self) -> Result<()> {
        let folder = self.folder();
        fs::create_dir_all(folder.join("src"))?;
        let package = format!(
            "[package]\nname = \"{}-{}\"\nedition = \"2024\"\n",
            self.kind.name(),
            self.types
        );
        let manifest =
            format!("[workspace]\n{package}[dependencies]\n{}", self.kind.dependencies());
        fs::write(folder.join("Cargo.toml"), manifest)?;
        fs::copy(root().join("Cargo.lock"), folder.join("Cargo.lock"))?;
        self.edit()?;
        self.cargo("fetch").map(drop)
    }

    fn edit(&self) -> Result<()> {
        let edit = SystemTime::UNIX_EPOCH.elapsed()?.as_micros();
        Ok(fs::write(self.folder().join("src/main.rs"), self.kind.source(self.types, edit))?)
    }

    fn cargo(&self, command: &str) -> Result<f64> {
        let mut cargo = cargo();
        cargo.arg(command).current_dir(self.folder()).env("CARGO_TARGET_DIR", self.target());
        let start = children_cpu_time()?;
        let output = cargo.output()?;
        if !output.status.success() {
            let errors = String::from_utf8_lossy(&output.stderr);
            return Err(format!("cargo {command} in {}:\n{errors}", self.folder().display()).into());
        }
        Ok(children_cpu_time()? - start)
    }

    /// Generates the crate and builds what the timed builds will find ready.
    fn prepare(&self) -> Result<()> {
        self.generate()?;
        if self.change != Change::Cold {
            self.cargo(self.command)?;
        }
        Ok(())
    }

    fn time(&self) -> Result<f64> {
        match self.change {
            Change::Edit => {}
            Change::Uncached => delete(&self.target().join("debug/incremental"))?,
            Change::Cold => delete(&self.target())?,
        }
        self.edit()?;
        self.cargo(self.command)
    }

    fn title(&self) -> String {
        let command = if self.command == "check" { "`cargo check`" } else { "Debug build" };
        let types = grouped(self.types);
        match self.change {
            Change::Edit if matches!(self.kind, Kind::Game(_)) => {
                format!("{command} of a game of {types} types after adding a field")
            }
            Change::Edit => format!("{command} of {types} types after an edit"),
            Change::Uncached => format!("{command} of {types} types, no incremental cache"),
            Change::Cold => "Cold build with default features".into(),
        }
    }
}

/// partwise's build, the one it is measured against, that one in words, and the target.
type Pair = (Build, Build, &'static str, f64);

fn pairs(row: &str) -> Vec<Pair> {
    let beside_bevy =
        |ours, at_most| (ours, Build { kind: Kind::Bevy, ..ours }, "bevy_ecs", at_most);
    let rebuilds = ["check", "build"].into_iter().flat_map(|command| {
        [Change::Edit, Change::Uncached].map(|change| Build {
            kind: Kind::Partwise,
            types: 1024,
            command,
            change,
        })
    });
    match row {
        "cold" => {
            let cold =
                Build { kind: Kind::Partwise, types: 1, command: "build", change: Change::Cold };
            vec![beside_bevy(cold, 0.40)]
        }
        "field" => [(80, false), (80, true), (800, false), (800, true)]
            .into_iter()
            .flat_map(|(types, in_modules)| {
                let game = |it| Build {
                    kind: Kind::Game(it),
                    types,
                    command: "build",
                    change: Change::Edit,
                };
                let ours = game(Library::Partwise { in_modules });
                [
                    (ours, game(Library::Serde), "serde_json alone", 2.0),
                    (ours, game(Library::Bevy), "bevy_ecs with reflection", 1.0),
                ]
            })
            .collect(),
        "rebuild" => rebuilds
            .map(|ours| beside_bevy(ours, if ours.command == "check" { 2.0 } else { 1.0 }))
            .collect(),
        "scale" => {
            rebuilds.map(|base| (Build { types: 4096, ..base }, base, "1,024 types", 5.0)).collect()
        }
        "modules" => rebuilds
            .map(|base| (Build { kind: Kind::Modules, ..base }, base, "one list", 1.35))
            .collect(),
        _ => {
            let (kind, change) = (Kind::SerdeTypes, Change::Uncached);
            let off = Build { kind, types: 1024, command: "build", change };
            let on = Build { kind: Kind::UnusedFeatures, ..off };
            vec![(on, off, "the features off", 1.1)]
        }
    }
}

/// The shortest time of each side. They take turns, so that a machine whose speed drifts slows all alike.
fn time_in_turns(sides: &[Build], repeats: usize) -> Result<Vec<f64>> {
    sides.iter().try_for_each(Build::prepare)?;
    let mut shortest = vec![f64::INFINITY; sides.len()];
    for _ in 0..repeats {
        for (side, seconds) in sides.iter().zip(&mut shortest) {
            *seconds = seconds.min(side.time()?);
        }
    }
    for (side, &seconds) in sides.iter().zip(&shortest) {
        println!("  {:>8}  {}: {}", Unit::Seconds.show(seconds), side.kind.name(), side.title());
    }
    Ok(shortest)
}

/// Runs the build-time rows that the options select.
pub fn run(options: &Options) -> Result<()> {
    options.check_whole()?;
    if let Some(word) = options.words.iter().find(|word| !ROWS.contains(&word.as_str())) {
        return Err(format!("no row is called `{word}`; there are {}", ROWS.join(", ")).into());
    }
    let repeats = options.passes.map_or(3, usize::from);
    let mut verdicts = Vec::new();
    let wanted =
        |row: &&str| options.words.is_empty() || options.words.iter().any(|word| word == row);
    let pairs = ROWS.into_iter().filter(wanted).flat_map(pairs);
    let is_wanted = |pair: &Pair| options.size.is_none_or(|types| pair.0.types == types);
    for (build, other, rival, at_most) in pairs.filter(is_wanted) {
        let sides = [build, other].into_iter().filter(|side| options.wants(side.kind.name()));
        if let [ours, theirs] = time_in_turns(&sides.collect::<Vec<_>>(), repeats)?[..] {
            let note = match build.kind {
                Kind::Modules => format!(", in {MODULES} modules"),
                Kind::Game(Library::Partwise { in_modules: true }) => {
                    format!(", in modules of {}", game::TYPES_IN_A_MODULE)
                }
                Kind::UnusedFeatures => ", `serde` and `templates` on but unused".into(),
                _ => String::new(),
            };
            let (work, rival, at_most) = (build.title() + &note, rival.into(), Some(at_most));
            let verdict = Verdict { work, rival, unit: Unit::Seconds, ours, theirs, at_most };
            println!("{verdict}");
            verdicts.push(verdict);
        }
    }
    page::conclude("build-times", &verdicts, options)
}
