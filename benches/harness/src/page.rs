//! Writes tables into docs/performance.md, between its markers.

use std::process::Command;
use std::{fs, thread};

use crate::verdict::{Verdict, ratios_table};
use crate::{Options, Result, root};

/// A Markdown table. A head that ends in a colon stands over numbers.
pub fn table(heads: &[&str], lines: impl Iterator<Item = Vec<String>>) -> String {
    let names = heads.iter().map(|head| head.trim_end_matches(':').into()).collect();
    let rules = heads.iter().map(|head| if head.ends_with(':') { "--:" } else { "---" }.into());
    let lines = [names, rules.collect()].into_iter().chain(lines);
    lines.map(|cells| format!("| {} |\n", cells.join(" | "))).collect()
}

/// The hardware and the compiler.
fn machine() -> String {
    let processors = fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
    let model = processors.lines().find(|line| line.starts_with("model name"));
    let model = model.and_then(|line| line.split(": ").nth(1)).unwrap_or("an unnamed processor");
    let cores = thread::available_parallelism().map_or(1, usize::from);
    let version = Command::new("rustc").arg("-V").output().map(|output| output.stdout);
    let version = String::from_utf8_lossy(&version.unwrap_or_default()).into_owned();
    let compiler = version.split(" (").next().unwrap_or_default();
    let (arch, os) = (std::env::consts::ARCH, std::env::consts::OS);
    format!("Measured on {model}, {cores} cores, {arch} {os}, {compiler}.")
}

fn splice(page: &str, section: &str, text: &str) -> Result<String> {
    let (begin, end) = (format!("<!-- begin {section} -->"), format!("<!-- end {section} -->"));
    let missing = || format!("docs/performance.md lacks `{begin}` followed by `{end}`");
    let (before, rest) = page.split_once(&begin).ok_or_else(missing)?;
    let (_, after) = rest.split_once(&end).ok_or_else(missing)?;
    Ok(format!("{before}{begin}\n{text}{end}{after}"))
}

/// Replaces one section of the page with a table, and names the machine.
pub fn write(section: &str, table: &str) -> Result<()> {
    let path = root().join("docs/performance.md");
    let page = fs::read_to_string(&path).map_err(|error| format!("{}: {error}", path.display()))?;
    let page = splice(&page, "machine", &(machine() + "\n"))?;
    fs::write(&path, splice(&page, section, table)?)?;
    println!("wrote the {section} table of docs/performance.md");
    Ok(())
}

/// Ends a command that has one table: writes it if that was asked for, and [`judge`]s it.
pub fn conclude(section: &str, verdicts: &[Verdict], options: &Options) -> Result<()> {
    if options.write {
        write(section, &ratios_table(verdicts))?;
    }
    judge(verdicts, options)
}

/// Repeats the misses. With `--check`, fails if there is one.
pub fn judge(verdicts: &[Verdict], options: &Options) -> Result<()> {
    let targets = verdicts.iter().filter(|verdict| verdict.at_most.is_some()).count();
    let missed: Vec<_> = verdicts.iter().filter(|verdict| verdict.missed()).collect();
    println!("\n{} of {targets} targets hold", targets - missed.len());
    missed.iter().for_each(|verdict| println!("{verdict}"));
    if options.check && !missed.is_empty() {
        return Err(format!("{} of {targets} targets missed", missed.len()).into());
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::verdict::Unit;

    #[test]
    fn a_command_fails_only_when_it_is_checked_and_a_target_is_missed() {
        let conclude_with = |arguments: &[&str], targets: &[Option<f64>]| {
            let options = Options::parse(arguments.iter().map(Into::into).collect()).unwrap();
            let half = |&at_most| Verdict {
                work: "work".into(),
                rival: "rival".into(),
                unit: Unit::Seconds,
                ours: 1.0,
                theirs: 2.0,
                at_most,
            };
            let verdicts: Vec<_> = targets.iter().map(half).collect();
            judge(&verdicts, &options).map_err(|error| error.to_string())
        };
        let one_missed = [Some(0.5), Some(0.49), None];
        assert_eq!(conclude_with(&["--check"], &one_missed), Err("1 of 2 targets missed".into()));
        assert_eq!(conclude_with(&["--check"], &[Some(0.5), None]), Ok(()));
        assert_eq!(conclude_with(&[], &one_missed), Ok(()));
    }

    #[test]
    fn only_the_named_section_is_replaced() {
        let page =
            "a\n<!-- begin x -->\nold\n<!-- end x -->\nb\n<!-- begin y -->\nkept\n<!-- end y -->\n";
        assert_eq!(splice(page, "x", "new\n").unwrap(), page.replace("old", "new"));
        assert!(splice(page, "z", "new\n").unwrap_err().to_string().contains("<!-- begin z -->"));
    }
}
