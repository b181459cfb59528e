//! Reading the text of YAML, TOML and JSON files into one kind of tree.

mod json;
mod toml;
mod yaml;

use alloc::borrow::Cow;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use smol_str::SmolStr;

use super::errors::MAX_LISTED;
use crate::data::{Content, Datum, Dialect, Entry, Keys, Place, excerpt};

/// The deepest that lists and maps may nest.
pub(super) const MAX_NESTING: usize = 64;
/// Keys are text in every format, and YAML says what else they may mean.
pub(super) const DIALECT: &Dialect =
    &Dialect { parse_key: |key| parse_value(key).ok(), is_json: false };
/// The most bytes in one file.
pub(super) const MAX_FILE: usize = 64 << 20;

pub(super) fn too_large() -> String {
    format!("the file is larger than the limit of {} MiB; split it", MAX_FILE >> 20)
}

#[derive(Clone, Copy)]
pub(super) enum Format {
    Yaml,
    Toml,
    Json,
}

impl Format {
    pub(super) fn of(file_name: &str) -> Result<Self, String> {
        let extension = file_name.rsplit_once('.').map_or("", |(_, extension)| extension);
        match &*extension.to_ascii_lowercase() {
            "yaml" | "yml" => Ok(Self::Yaml),
            "toml" => Ok(Self::Toml),
            "json" => Ok(Self::Json),
            _ => Err("unknown format: the name must end in .yaml, .yml, .toml or .json".into()),
        }
    }

    /// Whether another name may be a slip for one of these, like `units.yaml.txt` or `units.jsn`.
    pub(super) fn is_near(file_name: &str) -> bool {
        let is_near = |part: &str| {
            part == "yml"
                || ["yaml", "toml", "json"].iter().any(|it| strsim::osa_distance(part, it) < 2)
        };
        file_name.to_ascii_lowercase().split('.').skip(1).any(is_near)
    }
}

/// A mistake in a file's text.
pub(super) struct Flaw {
    pub(super) line: u32,
    /// The keys that lead to it, as far as they are known.
    pub(super) keys: Vec<SmolStr>,
    pub(super) text: String,
}

impl Flaw {
    fn new(line: u32, text: String) -> Self {
        Self { line, keys: Vec::new(), text }
    }
}

/// The offset of each line's end.
struct Lines(Vec<usize>);

impl Lines {
    fn of(text: &str) -> Self {
        Self(text.match_indices('\n').map(|(offset, _)| offset).collect())
    }

    fn at(&self, offset: usize) -> u32 {
        self.0.partition_point(|&end| end < offset) as u32 + 1
    }
}

/// The documents in a text, or `None` if it has a flaw that reading can't get past.
pub(super) fn parse(
    format: Format,
    file: u32,
    text: &str,
    flaws: &mut Vec<Flaw>,
) -> Option<Vec<Datum>> {
    if text.len() > MAX_FILE {
        flaws.push(Flaw::new(0, too_large()));
        return None;
    }
    let mut text = Cow::Borrowed(text.trim_start_matches('\u{feff}'));
    if text.contains('\r') {
        text = text.replace("\r\n", "\n").replace('\r', "\n").into();
    }
    let mut builder = Builder {
        file,
        serial: 0,
        open: Vec::new(),
        entries: Vec::new(),
        items: Vec::new(),
        flaws,
    };
    let documents = match format {
        Format::Yaml => yaml::parse(&text, &mut builder),
        Format::Toml => toml::parse(&text, &mut builder),
        Format::Json => json::parse(&text, &mut builder),
    };
    documents.map_err(|flaw| flaws.push(with_likely_cause(flaw, &text))).ok()
}

/// Names what text pasted from a web page or a word processor brings along, as parsers don't.
fn with_likely_cause(mut flaw: Flaw, text: &str) -> Flaw {
    const CAUSES: [(&str, &str); 6] = [
        ("```", "a Markdown fence; remove it"),
        ("\u{a0}", "a no-break space; type an ordinary one"),
        ("\u{3000}", "a full-width space; type an ordinary one"),
        ("“", "curly quotes; type straight ones"),
        ("NaN", "`NaN`, which JSON doesn't have"),
        ("Infinity", "`Infinity`, which JSON doesn't have"),
    ];
    let causes = if flaw.text.starts_with("invalid JSON") { &CAUSES[..] } else { &CAUSES[..4] };
    // A parser may notice only on a neighbouring line.
    let nearby = (1..).zip(text.lines()).skip(flaw.line.saturating_sub(2) as usize).take(3);
    let found = nearby.filter(|_| flaw.text.starts_with("invalid")).find_map(|(number, line)| {
        causes.iter().find(|(sign, _)| line.contains(sign)).map(|(_, cause)| (number, cause))
    });
    if let Some((number, cause)) = found {
        flaw.text += &format!("; line {number} has {cause}");
    }
    flaw
}

/// One value written in YAML, which JSON is too.
pub(super) fn parse_value(text: &str) -> Result<Datum, String> {
    let mut flaws = Vec::new();
    let mut documents = parse(Format::Yaml, Place::CALLER, text, &mut flaws).unwrap_or_default();
    match flaws.pop() {
        Some(flaw) => Err(flaw.text),
        None if documents.len() > 1 => Err("expected one value, found several documents".into()),
        None => Ok(documents.pop().unwrap_or(Datum::made_up(Content::Null))),
    }
}

/// Puts a tree together from the top down, and holds every format to the same rules.
struct Builder<'a> {
    file: u32,
    serial: u32,
    /// For each unfinished list or map, where its members start in `entries` and in `items`.
    open: Vec<(usize, usize)>,
    entries: Vec<Entry>,
    items: Vec<Datum>,
    flaws: &'a mut Vec<Flaw>,
}

impl Builder<'_> {
    fn datum(&mut self, line: u32, shape: Content) -> Datum {
        self.serial += 1;
        Datum::new(Place { file: self.file, line, serial: self.serial }, shape)
    }

    /// The keys of the unfinished maps.
    fn keys(&self) -> Vec<SmolStr> {
        let mut ends: Vec<_> = self.open.iter().map(|&(start, _)| start).collect();
        ends.dedup();
        ends.iter().filter_map(|end| Some(self.entries[end.checked_sub(1)?].key.clone())).collect()
    }

    /// Fails if something `height` levels high doesn't fit here.
    fn fit(&self, line: u32, height: usize) -> Result<(), Flaw> {
        if self.open.len() + height <= MAX_NESTING {
            return Ok(());
        }
        let keys = self.keys().into_iter().take(1).collect();
        Err(Flaw { line, keys, text: too_deep() })
    }

    /// Starts a list or a map.
    fn open(&mut self, line: u32) -> Result<(), Flaw> {
        self.fit(line, 1)?;
        self.open.push((self.entries.len(), self.items.len()));
        Ok(())
    }

    fn item(&mut self, line: u32, shape: Content) {
        let item = self.datum(line, shape);
        self.items.push(item);
    }

    /// Starts an entry, which [`Self::value`] completes.
    fn key(&mut self, line: u32, key: SmolStr) {
        let value = self.datum(line, Content::Null);
        self.entries.push(Entry::new(key, value));
    }

    fn value(&mut self, shape: Content) {
        self.entries.last_mut().expect("a key comes first").value.shape = shape;
    }

    fn close_list(&mut self) -> Content {
        let (_, start) = self.open.pop().expect("a list is open");
        Content::List(self.items.drain(start..).collect())
    }

    /// Of entries with one key, it keeps the first and reports the others.
    fn close_map(&mut self) -> Content {
        let &(start, _) = self.open.last().expect("a map is open");
        let entries = &self.entries[start..];
        let keys = Keys::of(entries);
        let mut repeats = Vec::new();
        for (position, Entry { key, value, .. }) in entries.iter().enumerate().skip(1) {
            let Some(first) = keys.find_before(position, key) else { continue };
            repeats.push(position);
            if self.flaws.len() > MAX_LISTED {
                continue;
            }
            let (shown, line) = (excerpt(key), entries[first].value.at.line);
            let text = format!("duplicate key `{shown}`; it is also on line {line}");
            let mut keys = self.keys();
            keys.push(key.clone());
            self.flaws.push(Flaw { line: value.at.line, keys, text });
        }
        self.open.pop();
        let entries = self.entries.drain(start..);
        if repeats.is_empty() {
            return Content::Map(entries.collect());
        }
        let kept = entries.enumerate().filter(|(at, _)| repeats.binary_search(at).is_err());
        Content::Map(kept.map(|(_, entry)| entry).collect())
    }
}

pub(super) fn too_deep() -> String {
    format!("lists and maps are nested deeper than the limit of {MAX_NESTING}")
}
