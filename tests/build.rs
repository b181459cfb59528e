//! Writes the long lists of types that `tests/macros/sizes.rs` includes.

use std::path::Path;
use std::{env, fs};

/// Just past each power of two that a mask of bits could end at, and a large game.
const SIZES: [usize; 5] = [33, 65, 129, 257, 1024];

fn main() {
    let parts: Vec<_> = (0..SIZES[SIZES.len() - 1]).map(|id| format!("Part{id}")).collect();
    let definitions = parts
        .iter()
        .map(|part| format!("#[component] #[derive(Clone, Default)] struct {part}(u16);\n"));
    let registries = SIZES.iter().map(|&size| {
        let list = parts[..size].join(", ");
        format!(
            "register_components! {{ struct Of{size} {{ objects: 4, components: [{list}] }} }}\n"
        )
    });
    let file = Path::new(&env::var_os("OUT_DIR").unwrap()).join("sizes.rs");
    fs::write(file, definitions.chain(registries).collect::<String>()).unwrap();
    println!("cargo::rerun-if-changed=build.rs");
}
