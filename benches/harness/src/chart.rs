//! The ratios as an SVG chart: bars from the line where partwise and its rival are level.

use crate::verdict::Verdict;

const WIDTH: f64 = 1060.0;
const LINE: f64 = 19.0;
const TOP: f64 = 78.0;
/// Where the second column starts.
const RIVALS: f64 = 490.0;
/// Where the ratio 1 stands.
const LEVEL: f64 = 870.0;
/// The distance that doubles the ratio.
const DOUBLING: f64 = 42.0;
const TICKS: [(f64, &str); 7] = [
    (0.0625, "1/16"),
    (0.125, "1/8"),
    (0.25, "1/4"),
    (0.5, "1/2"),
    (1.0, "1"),
    (2.0, "2"),
    (4.0, "4"),
];

/// The chart paints its own background, as a page's theme may differ from the system's.
const STYLE: &str = "<style>
text{font:12px system-ui,sans-serif;fill:#1f2328}.title{font-size:15px;font-weight:600}
.soft{fill:#59636e}.ground{fill:#fff}.band{fill:#f3f5f7}.grid{stroke:#d1d9e0}.ink{stroke:#1f2328}
.faster{fill:#1f77c4}.slower{fill:#e07b00}.missed{fill:#c4161c;font-weight:600}
@media(prefers-color-scheme:dark){text{fill:#e6edf3}.soft{fill:#9aa4af}.ground{fill:#0d1117}
.band{fill:#171d26}.grid{stroke:#3d444d}.ink{stroke:#e6edf3}.faster{fill:#4aa3f0}
.slower{fill:#f0a040}.missed{fill:#ff7b72}}
</style>";

fn place(ratio: f64) -> f64 {
    LEVEL + ratio.log2().clamp(-4.3, 2.3) * DOUBLING
}

fn text(x: f64, y: f64, class: &str, anchor: &str, words: &str) -> String {
    let words = words.replace('&', "&amp;").replace('<', "&lt;").replace('`', "");
    format!(r#"<text x="{x:.0}" y="{y:.0}" class="{class}" text-anchor="{anchor}">{words}</text>"#)
}

fn block(x: f64, y: f64, width: f64, height: f64, class: &str) -> String {
    format!(
        r#"<rect x="{x:.1}" y="{y:.0}" width="{width:.1}" height="{height:.0}" class="{class}"/>"#
    )
}

fn rule(x: f64, top: f64, height: f64, class: &str, width: f64) -> String {
    format!(r#"<path d="M{x:.1} {top:.0}v{height:.0}" class="{class}" stroke-width="{width}"/>"#)
}

pub fn draw(verdicts: &[Verdict]) -> String {
    let lines = verdicts.len() as f64 * LINE;
    let height = TOP + lines + 14.0;
    let top_of = |index: usize| TOP + index as f64 * LINE;
    let title = "partwise's time as a share of its rival's";
    let key = "Bars to the left are faster, bars to the right slower. A tick marks the target. The scale is logarithmic.";
    let mut parts = vec![
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {height}" width="{WIDTH}" role="img"><title>{title}</title>"#
        ),
        STYLE.into(),
        block(0.0, 0.0, WIDTH, height, "ground"),
        text(14.0, 26.0, "title", "start", title),
        text(14.0, 45.0, "soft", "start", key),
        text(14.0, TOP - 7.0, "soft", "start", "Work (objects)"),
        text(RIVALS, TOP - 7.0, "soft", "start", "Beside"),
    ];
    let bands = (0..verdicts.len()).step_by(2);
    parts.extend(bands.map(|index| block(8.0, top_of(index), WIDTH - 16.0, LINE, "band")));
    for (ratio, label) in TICKS {
        parts.push(rule(place(ratio), TOP, lines, "grid", if ratio == 1.0 { 2.0 } else { 1.0 }));
        parts.push(text(place(ratio), TOP - 7.0, "soft", "middle", label));
    }
    for (index, verdict) in verdicts.iter().enumerate() {
        let (top, end) = (top_of(index), place(verdict.ratio()));
        let side = if end <= LEVEL { "faster" } else { "slower" };
        parts.push(text(14.0, top + 14.0, "", "start", &verdict.work));
        parts.push(text(RIVALS, top + 14.0, "soft", "start", &verdict.rival));
        parts.push(block(end.min(LEVEL), top + 4.0, (end - LEVEL).abs(), LINE - 8.0, side));
        parts.extend(
            verdict.at_most.map(|most| rule(place(most), top + 1.0, LINE - 2.0, "ink", 2.0)),
        );
        let class = if verdict.missed() { "missed" } else { "" };
        parts.push(text(WIDTH - 66.0, top + 14.0, class, "end", &verdict.show_ratio()));
        parts.extend(
            verdict.missed().then(|| text(WIDTH - 61.0, top + 14.0, class, "start", "missed")),
        );
    }
    parts.join("\n") + "\n</svg>\n"
}
