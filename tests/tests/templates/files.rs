//! Loading from disk, and loading again.

use std::fs;
use std::path::{Path, PathBuf};

use partwise::DataError;
use partwise::prelude::*;

use crate::game::*;

pub struct Folder(pub PathBuf);

impl Folder {
    pub fn new(name: &str) -> Self {
        let name = format!("templates-{name}-{}", std::process::id());
        let folder = Self(Path::new(env!("CARGO_TARGET_TMPDIR")).join(name));
        fs::create_dir_all(&folder.0).unwrap();
        folder
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> PathBuf {
        let path = self.0.join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, contents).unwrap();
        path
    }

    fn names(&self) -> Vec<String> {
        Templates::<Game>::load(&self.0).unwrap().names().map(String::from).collect()
    }
}

impl Drop for Folder {
    fn drop(&mut self) {
        _ = fs::remove_dir_all(&self.0);
    }
}

fn refusals(path: &Path) -> Vec<DataError> {
    Templates::<Game>::load(path).unwrap_err().into_iter().collect()
}

#[test]
fn a_folder_loads_with_its_subfolders_and_without_other_files() {
    let folder = Folder::new("walk");
    folder.write("a.yaml", "A: { implements: B }");
    folder.write("deep/er.json/B.TOML", "[B]");
    for other in
        ["a.yaml~", "a.yaml.bak", "#a.yaml#", "._a.yaml", "~$a.json", ".git/x.json", "yaml"]
    {
        folder.write(other, b"\xff not a template");
    }
    assert_eq!(folder.names(), ["A", "B"]);
}

#[test]
fn a_path_that_is_missing_or_of_another_format_is_named() {
    let folder = Folder::new("missing");
    let missing = folder.0.join("nowhere");
    let errors = refusals(&missing);
    assert_errors(&errors, &[(0, "can't be read")]);
    assert_eq!(errors[0].file(), missing.to_str());
    assert_errors(&refusals(&folder.write("a.txt", "A:")), &[(0, "unknown format")]);
}

#[test]
fn utf16_reads_like_utf8_if_it_has_a_byte_order_mark() {
    let folder = Folder::new("utf16");
    let units = |text: &str| text.encode_utf16().collect::<Vec<_>>().into_iter();
    folder.write("a.yaml", units("\u{feff}Å:\r\n").flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    folder.write("b.yaml", units("\u{feff}🌾:").flat_map(u16::to_be_bytes).collect::<Vec<_>>());
    assert_eq!(folder.names(), ["Å", "🌾"]);
    folder.write("c.toml", units("[C]").flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    assert_errors(&refusals(&folder.0), &[(0, "without a byte order mark does; save it as UTF-8")]);
}

#[test]
fn other_encodings_are_refused_beside_the_other_mistakes() {
    let folder = Folder::new("latin1");
    folder.write("a.yaml", b"A:\nCaf\xe9:\n");
    folder.write("b.yaml", b"\xff\xfeA\0:");
    folder.write("c.yaml", "C: { implements: A, alowed: true }");
    assert_errors(&refusals(&folder.0), &[(2, "not UTF-8"), (0, "UTF-16"), (1, "`allowed`")]);
}

#[test]
fn a_file_past_the_limit_is_refused() {
    let folder = Folder::new("large");
    fs::File::create(folder.0.join("a.yaml")).unwrap().set_len((64 << 20) + 1).unwrap();
    assert_errors(&refusals(&folder.0), &[(0, "limit of 64 MiB")]);
}

#[cfg(unix)]
#[test]
fn links_are_followed_once_and_a_broken_one_is_reported() {
    use std::os::unix::fs::symlink;
    let (folder, other) = (Folder::new("links"), Folder::new("linked"));
    symlink(folder.write("a.yaml", "A:"), folder.0.join("again.yaml")).unwrap();
    other.write("b.yaml", "B:");
    symlink(&other.0, folder.0.join("other")).unwrap();
    symlink(&folder.0, other.0.join("back")).unwrap();
    assert_eq!(folder.names(), ["A", "B"]);
    symlink("self.yaml", folder.0.join("self.yaml")).unwrap();
    assert_errors(&refusals(&folder.0), &[(0, "can't be read")]);
}

#[test]
fn reload_is_all_or_nothing_and_affects_only_later_gets() {
    let folder = Folder::new("reload");
    let max = |templates: &Templates<Game>| part::<Health, _>(templates, "A").unwrap().max;
    folder.write("a.yaml", "A: { components: { Health: { max: 1 } } }");
    let mut templates = Templates::<Game>::load(&folder.0).unwrap();
    let before = templates.get("A").unwrap();

    folder.write("a.yaml", "A: { components: { Health: { max: 2 } } }");
    folder.write("b.yaml", "B: { implements: Nobody }");
    assert_eq!(templates.reload().unwrap_err().len(), 1);
    assert_eq!((max(&templates), templates.names().len()), (1, 1));

    folder.write("b.yaml", "B: { implements: A }");
    templates.reload().unwrap();
    assert_eq!((max(&templates), templates.names().len()), (2, 2));
    assert_eq!(before.get::<Health>().unwrap().max, 1);
}

#[test]
fn reloading_a_parsed_set_keeps_it() {
    let mut templates = yaml("A:");
    templates.reload().unwrap();
    assert!(templates.names().eq(["A"]));
}

#[test]
fn reload_refuses_to_lose_a_template_and_load_starts_afresh() {
    let folder = Folder::new("half-saved");
    folder.write("a.yaml", "Base: { abstract: true }\nRat:\nBat:");
    let mut templates = Templates::<Game>::load(&folder.0).unwrap();
    for (text, lost) in [
        ("", &[(2, "template `Rat`: it could be spawned"), (3, "template `Bat`")][..]),
        ("Rat: { abstract: true }\nBat:", &[(2, "template `Rat`")]),
    ] {
        folder.write("a.yaml", text);
        assert_errors(&Vec::from_iter(templates.reload().unwrap_err()), lost);
        assert!(templates.names().eq(["Bat", "Rat"]));
    }
    assert_eq!(folder.names(), ["Bat"]);
    folder.write("a.yaml", "Rat:\nBat:");
    templates.reload().unwrap();
    assert!(templates.explain("Base").is_err());
}

#[test]
fn every_message_about_a_missing_template_names_a_file_that_was_passed_over() {
    let folder = Folder::new("passed-over");
    let units = folder.write("units.yaml", "Rat:");
    folder.write("README.txt", "Have fun!");
    let mut before = Templates::<Game>::load(&folder.0).unwrap();
    fs::rename(&units, folder.0.join("units.yaml.txt")).unwrap();

    let mut errors = vec![
        before.reload().unwrap_err(),
        Templates::<Game>::load(&folder.0).unwrap().get("Rat").unwrap_err(),
    ];
    for text in ["King: { implements: Rat }", "Rat: { patch: true }"] {
        let later = Folder::new("passed-over-mod");
        errors.push(
            Templates::<Game>::load_all([&folder.0, &later.write("a.yaml", text)]).unwrap_err(),
        );
    }
    for error in errors.iter().map(ToString::to_string) {
        assert!(error.contains("units.yaml.txt`") && !error.contains("README"), "{error}");
    }
}

#[cfg(unix)]
#[test]
fn a_broken_link_that_is_no_template_file_is_passed_over() {
    let folder = Folder::new("stray-links");
    folder.write("a.yaml", "A:");
    for name in [".#a.yaml", "picture.png"] {
        std::os::unix::fs::symlink("nowhere", folder.0.join(name)).unwrap();
    }
    assert_eq!(folder.names(), ["A"]);
}
