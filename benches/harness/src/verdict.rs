//! A measured ratio beside its target.

use std::fmt;

use crate::page::table;

/// The unit of a measurement.
#[derive(Clone, Copy, Debug)]
pub enum Unit {
    /// Time.
    Seconds,
    /// Memory.
    Bytes,
}

impl Unit {
    /// The amount with three significant digits.
    pub fn show(self, amount: f64) -> String {
        let scales: &[(f64, &str)] = match self {
            Self::Seconds => &[(1.0, "s"), (1e-3, "ms"), (1e-6, "µs"), (1e-9, "ns")],
            Self::Bytes => &[(1e6, "MB"), (1e3, "kB"), (1.0, "B")],
        };
        let (scale, name) =
            scales.iter().find(|(scale, _)| amount >= *scale).unwrap_or(&scales[scales.len() - 1]);
        format!("{} {name}", digits(amount / scale))
    }
}

/// A number with about three significant digits.
pub fn digits(value: f64) -> String {
    let decimals = match value {
        99.95.. => 0,
        9.995.. => 1,
        0.095.. => 2,
        0.00095.. => 3,
        _ => 5,
    };
    format!("{value:.decimals$}")
}

/// A whole number with its thousands set apart.
pub fn grouped(number: usize) -> String {
    match number {
        ..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}

/// One line of a table.
#[derive(Clone, Debug)]
pub struct Verdict {
    /// The work in words.
    pub work: String,
    /// What partwise is measured against.
    pub rival: String,
    /// The unit of both amounts.
    pub unit: Unit,
    /// partwise's amount.
    pub ours: f64,
    /// The rival's.
    pub theirs: f64,
    /// The largest ratio that holds, if there is a target.
    pub at_most: Option<f64>,
}

impl Verdict {
    /// partwise's amount as a share of the rival's.
    pub fn ratio(&self) -> f64 {
        self.ours / self.theirs
    }

    /// Whether there is a target and the ratio is above it.
    pub fn missed(&self) -> bool {
        self.at_most.is_some_and(|at_most| self.ratio() > at_most)
    }

    /// The ratio, with a digit more where rounding would hide a miss.
    pub fn show_ratio(&self) -> String {
        let rounded = digits(self.ratio());
        let hides = self.missed() && self.at_most.map(digits).as_ref() == Some(&rounded);
        if hides { format!("{:.3}", self.ratio()) } else { rounded }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mark = match self.at_most {
            None => "      ",
            Some(_) if self.missed() => "MISSED",
            Some(_) => "holds ",
        };
        let target =
            self.at_most.map_or("no target".into(), |at_most| format!("at most {at_most:.2}"));
        let (ours, theirs) = (self.unit.show(self.ours), self.unit.show(self.theirs));
        let (ratio, work, rival) = (self.show_ratio(), &self.work, &self.rival);
        write!(f, "{mark} {ratio:>5} ({target})  {work}: {ours} beside {theirs}, {rival}")
    }
}

/// The verdicts as a Markdown table.
pub fn ratios_table(verdicts: &[Verdict]) -> String {
    let line = |verdict: &Verdict| {
        vec![
            verdict.work.clone(),
            verdict.unit.show(verdict.ours),
            verdict.rival.clone(),
            verdict.unit.show(verdict.theirs),
            verdict.show_ratio(),
        ]
    };
    let heads = ["Work", "partwise:", "Beside", "Theirs:", "Ratio:"];
    table(&heads, verdicts.iter().map(line))
}
