//! Writing to and reading from the disk.

use std::fs;
use std::path::Path;

use partwise::file::ErrorKind::{Damaged, Foreign, Io, NotFound, Value};
use partwise::file::{read, to_bytes, write};
use partwise_tests::allocations::measure;
use tempfile::tempdir;

use crate::assert_refused;
use crate::game::{Objects, bodies, crowd};

pub fn names_in(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).unwrap();
    let mut names = Vec::from_iter(entries.map(|it| it.unwrap().file_name().display().to_string()));
    names.sort();
    names
}

#[test]
fn a_save_replaces_the_one_before_and_leaves_nothing_else() {
    let folder = tempdir().unwrap();
    // As long as a name can be, so that no draft could be named after it.
    let name = format!("Þór {}", "x".repeat(249));
    let path = folder.path().join(&name);
    for objects in [100, 3].map(crowd) {
        write(&path, &objects).unwrap();
        assert_eq!(bodies(&read::<Objects>(&path).unwrap()), bodies(&objects));
        assert_eq!(fs::read(&path).unwrap(), to_bytes(&objects).unwrap());
        assert_eq!(names_in(folder.path()), [&*name]);
    }
}

#[test]
fn a_value_that_is_refused_leaves_the_old_file() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("slot");
    write(&path, "old").unwrap();
    assert_refused(write(&path, &Some(())), Value, &format!("can't write {}", path.display()));
    assert_eq!(read::<String>(&path).unwrap(), "old");
    assert_eq!(names_in(folder.path()), ["slot"]);
}

#[test]
fn a_path_that_can_not_serve_is_named() {
    let folder = tempdir().unwrap();
    let (absent, locked) = (folder.path().join("absent/slot"), folder.path().join("locked"));
    assert_refused(read::<u8>(&absent), NotFound, &format!("can't read {}", absent.display()));
    assert_refused(write(&absent, &1), Io, &format!("can't write {}", absent.display()));
    assert_refused(write(folder.path(), &1), Io, "not a regular file");
    assert_refused(read::<u8>(folder.path()), Io, "can't read");
    assert_refused(write("", &1), Io, "can't write");

    write(&locked, &1).unwrap();
    let mut permissions = fs::metadata(&locked).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&locked, permissions).unwrap();
    assert_refused(write(&locked, &2), Io, "read-only");
    assert_eq!(read::<u8>(&locked).unwrap(), 1);
}

#[test]
fn writers_of_one_path_never_mix_their_files() {
    let folder = tempdir().unwrap();
    let path = &folder.path().join("slot");
    std::thread::scope(|threads| {
        for writer in 1..4_u32 {
            threads.spawn(move || {
                for _ in 0..5 {
                    write(path, &Vec::from_iter(0..writer * 1_000)).unwrap();
                    assert_eq!(read::<Vec<u32>>(path).unwrap().len() % 1_000, 0);
                }
            });
        }
    });
    assert_eq!(names_in(folder.path()), ["slot"]);
}

/// The files are sparse, and take no room.
#[cfg(unix)]
#[test]
fn a_huge_file_is_refused_by_its_header() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("huge");
    for (start, kind, cause) in [
        (b"a film".to_vec(), Foreign, "not a partwise file"),
        (to_bytes(&1).unwrap(), Damaged, "goes on past its end"),
    ] {
        fs::write(&path, start).unwrap();
        fs::File::options().write(true).open(&path).unwrap().set_len(3 << 30).unwrap();
        let (result, usage) = measure(|| read::<u8>(&path));
        assert_refused(result, kind, cause);
        assert!(usage.allocated < 10_000, "{usage:?}");
    }
}

#[cfg(unix)]
#[test]
fn a_link_is_followed_and_stays() {
    use std::os::unix::fs::symlink;

    let folder = tempdir().unwrap();
    let [link, cloud, circle] = ["link", "cloud", "circle"].map(|it| folder.path().join(it));
    fs::create_dir(&cloud).unwrap();
    symlink("cloud/slot", &link).unwrap();
    for number in [1, 2] {
        write(&link, &number).unwrap();
        assert_eq!(read::<u8>(cloud.join("slot")).unwrap(), number);
        assert!(link.is_symlink());
    }
    symlink("circle", &circle).unwrap();
    assert_refused(write(&circle, &1), Io, "can't write");
}

#[cfg(unix)]
#[test]
fn a_file_keeps_its_permissions_and_a_new_one_has_the_usual() {
    use std::os::unix::fs::PermissionsExt;

    let folder = tempdir().unwrap();
    let [path, usual] = ["slot", "usual"].map(|it| folder.path().join(it));
    let mode = |path| fs::metadata(path).unwrap().permissions().mode() & 0o777;
    fs::write(&usual, "").unwrap();
    write(&path, &1).unwrap();
    assert_eq!(mode(&path), mode(&usual));
    fs::set_permissions(&path, PermissionsExt::from_mode(0o640)).unwrap();
    write(&path, &2).unwrap();
    assert_eq!(mode(&path), 0o640);
}
