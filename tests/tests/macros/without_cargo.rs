//! Crates that plain rustc builds, each in its own folder and with none of cargo's variables.
#![cfg(not(any(miri, partwise_asan, target_family = "wasm")))]

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

/// The folder of this test's dependencies, and the newest partwise there.
fn library() -> (PathBuf, PathBuf) {
    let folder = env::current_exe().unwrap().parent().unwrap().to_owned();
    let files = fs::read_dir(&folder).unwrap().map(|entry| entry.unwrap().path());
    let libraries = files.filter(|path| {
        let name = path.file_name().unwrap().to_string_lossy();
        name.starts_with("libpartwise-") && name.ends_with(".rlib")
    });
    (folder, libraries.max_by_key(|path| path.metadata().unwrap().modified().unwrap()).unwrap())
}

/// Builds a crate in a folder of its name, and expects no warning.
fn rustc(root: &Path, name: &str, source: &str, arguments: &[&str]) {
    let ((dependencies, library), folder) = (library(), root.join(name));
    fs::create_dir_all(&folder).unwrap();
    fs::write(folder.join("root.rs"), source).unwrap();
    let mut command = Command::new(env::var_os("RUSTC").unwrap_or("rustc".into()));
    command.env_remove("CARGO_CRATE_NAME").env_remove("CARGO_PKG_VERSION").current_dir(folder);
    command.args([
        "root.rs",
        "--edition=2024",
        "--out-dir=../out",
        "-L../out",
        "--crate-name",
        name,
    ]);
    command.arg("-L").arg(dependencies).arg(format!("--extern=partwise={}", library.display()));
    let output = command.args(arguments).output().unwrap();
    assert_eq!((output.status.success(), &*String::from_utf8_lossy(&output.stderr)), (true, ""));
}

#[test]
fn two_libraries_may_have_modules_and_types_of_one_name() {
    let root = Path::new(env!("CARGO_TARGET_TMPDIR")).join("namesakes");
    for (name, own) in [("physics", "Mass"), ("sound", "Pitch")] {
        let source = format!(
            "#[partwise::component] pub struct {own}; #[partwise::component] pub struct Source;
             partwise::register_module! {{ pub trait Parts {{ components: [{own}, Source] }} }}"
        );
        rustc(&root, name, &source, &["--crate-type=lib"]);
    }
    let game = r#"
        partwise::register_components! {
            struct Game {
                objects: 4,
                include: [physics::Parts, sound::Parts],
                components: [#[name = "Speaker"] sound::Parts::Source],
            }
        }
        fn main() { Game::FACTORIES.iter().for_each(|it| print!("{} ", it.name())); }
    "#;
    rustc(&root, "game", game, &["--extern=physics", "--extern=sound"]);
    let output = Command::new(root.join("out/game")).output().unwrap();
    assert_eq!(output.stdout, b"Mass Source Pitch Speaker ");
}

#[test]
fn an_engine_may_export_partwise_its_prelude_and_a_module_together() {
    let root = Path::new(env!("CARGO_TARGET_TMPDIR")).join("engine");
    let engine = "
        pub use partwise;
        use crate::prelude::*;
        #[component] pub struct Transform;
        partwise::register_module! { pub trait Engine { components: [Transform] } }
        pub mod prelude { pub use partwise::prelude::*; pub use crate::{Engine, Transform}; }
    ";
    rustc(&root, "engine", engine, &["--crate-type=lib"]);
    let game = "
        use engine::prelude::*;
        #[component] struct Player;
        register_components! { struct Game { objects: 4, include: [Engine], components: [Player] } }
        fn main() { assert!(ObjectManager::<Game>::new().create((Player, Transform)).is_ok()); }
    ";
    rustc(&root, "game", game, &["--extern=engine"]);
    assert!(Command::new(root.join("out/game")).status().unwrap().success());
}
