use std::fs;
use std::process::Command;

const FOLDER: &str = env!("CARGO_TARGET_TMPDIR");

/// What the program prints, or its complaint.
fn run(arguments: &str) -> Result<String, String> {
    let mut program = Command::new(env!("CARGO_BIN_EXE_dungeon"));
    let output = program.args(arguments.split_whitespace()).current_dir(FOLDER).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    if output.status.success() { Ok(text(output.stdout)) } else { Err(text(output.stderr)) }
}

#[test]
fn the_default_game_goes_down_to_the_lair_and_is_won_also_across_two_processes() {
    let story = run("--save unbroken.save").unwrap();
    assert!(story.contains("The wyrm dies.") && story.contains("\nWon."), "{story}");

    assert!(run("--turns 200 --save resumed.save").unwrap().contains("\nStopped."));
    run("--load resumed.save --save resumed.save").unwrap();
    let read = |name| fs::read(format!("{FOLDER}/{name}.save")).unwrap();
    assert!(read("resumed") == read("unbroken"));
}

#[test]
fn a_bad_command_line_is_refused_with_the_reason() {
    for (arguments, reason) in [
        ("--fly", "unknown option `--fly`"),
        ("--seed", "`--seed` needs a value"),
        ("--save --play", "`--save` needs a value"),
        ("--turns -1", "needs a whole number from 0, not `-1`"),
        ("--seed 1 --load a.save", "can't go with `--load`"),
        ("--play --turns 1", "can't go with `--play`"),
        ("--load absent.save", "can't read absent.save"),
        ("--turns 0 --save absent/a.save", "can't write absent/a.save"),
        ("--play", "needs a terminal"),
        ("--mod absent", "absent: can't be read"),
    ] {
        let error = run(arguments).unwrap_err();
        assert!(error.contains(reason), "{arguments}: {error}");
    }
}

#[test]
fn the_vermin_mod_toughens_the_rats_and_adds_their_king() {
    let folder = std::path::Path::new(FOLDER).join("vermin");
    fs::create_dir_all(&folder).unwrap();
    fs::write(folder.join("vermin.yaml"), include_str!("../../mods/vermin/vermin.yaml")).unwrap();
    assert!(run("--mod vermin").unwrap().contains("The rat king dies."));
    assert!(!run("").unwrap().contains("rat king"));

    let health = |mods: &[_], name: &str| {
        let dungeon = dungeon::Dungeon::with_mods(1, mods).unwrap();
        let monster = dungeon.level().find_named(name).unwrap();
        dungeon.level().data(monster, "Health").unwrap()["max"].as_u64().unwrap()
    };
    let mods = [folder];
    assert_eq!([health(&[], "rat"), health(&mods, "rat"), health(&mods, "rat king")], [4, 6, 6]);
}
