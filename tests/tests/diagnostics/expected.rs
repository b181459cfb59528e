//! The errors that a case expects, and whether the compiler's output has them.

/// Starts a comment that expects an error on the next line of code, with the key words between `|`.
const MARK: &str = "// error:";

/// How `output` differs from the errors that `source` expects. `file` is the case's file name.
/// Further errors count only if `exact`.
pub fn differences(file: &str, source: &str, output: &str, exact: bool) -> Vec<String> {
    let mut errors = errors(output);
    let mut differences = Vec::new();
    let lines: Vec<_> = source.lines().map(str::trim_start).collect();
    let marks = lines.iter().enumerate().filter_map(|(position, text)| {
        let stacked = lines[position..].iter().take_while(|text| text.starts_with(MARK)).count();
        Some((position + stacked + 1, text.strip_prefix(MARK)?))
    });
    for (line, words) in marks {
        let place = format!("{file}:{line}:");
        let fits = |error: &String| {
            error.contains(&place) && words.split('|').all(|word| error.contains(word.trim()))
        };
        match errors.iter().position(fits) {
            Some(position) => drop(errors.remove(position)),
            None => differences.push(format!("{place} no error here says{words}")),
        }
    }
    if exact || !differences.is_empty() {
        differences.extend(errors.iter().map(|error| format!("{file}: unexpected {error}")));
    }
    differences
}

/// Each error with its notes, but without any quoted comment that would supply the key words.
fn errors(output: &str) -> Vec<String> {
    let mut errors = Vec::new();
    for line in output.lines().filter(|line| !line.contains(MARK)) {
        if line.starts_with("error") {
            errors.push(String::new());
        }
        if let Some(error) = errors.last_mut() {
            error.extend([line, "\n"]);
        }
    }
    errors
}

#[test]
fn a_missing_misplaced_reworded_or_further_error_is_a_difference() {
    let source = "// error: `Mana` | twice\nMana,\n";
    let count = |output: &str| differences("case.rs", source, output, true).len();
    let right = "error: `Mana` is listed twice\n --> case.rs:2:1\n";
    assert_eq!(count(right), 0);
    assert_eq!(count(""), 1);
    assert_eq!(count(&right.repeat(2)), 1);
    assert!(differences("case.rs", source, &right.repeat(2), false).is_empty());
    assert_eq!(differences("case.rs", source, "", false).len(), 1);
    assert_eq!(count(&right.replace(":2:", ":3:")), 2);
    assert_eq!(count("error: no\n --> case.rs:2:1\n1 | // error: `Mana` | twice\n"), 2);
}
