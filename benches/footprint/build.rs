//! Writes the registries that list 1,000 small types.

use std::path::Path;
use std::{env, fs};

fn main() -> std::io::Result<()> {
    let small: String = (0..1000).map(|number| format!("Small<{number}> = 100, ")).collect();
    let source = format!(
        "register_components! {{ struct OnlySmall {{ objects: 100_000, components: [{small}] }} }}
        register_components! {{
            struct Wide {{
                objects: 100_000,
                components: [{small} Position, Velocity, Rotation, Transform],
            }}
        }}"
    );
    println!("cargo::rerun-if-changed=build.rs");
    let folder = env::var_os("OUT_DIR").expect("Cargo sets it");
    fs::write(Path::new(&folder).join("registries.rs"), source)
}
