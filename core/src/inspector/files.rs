//! The page's files.

use std::format;
use std::prelude::rust_2024::*;

pub(super) const HTML: &str = "text/html; charset=utf-8";

macro_rules! files {
    ($($kind:literal => [$($name:literal),* $(,)?],)*) => {
        &[$($(($name, $kind, include_str!(concat!("page/", $name))),)*)*]
    };
}

/// The address, type and content of each file but the page itself.
const FILES: &[(&str, &str, &str)] = files! {
    "image/svg+xml" => ["icon.svg"],
    "text/css; charset=utf-8" => [
        "layout.css", "object.css", "schedule.css", "side.css", "style.css", "tree.css",
    ],
    "text/javascript; charset=utf-8" => [
        "adding.js", "api.js", "bar.js", "capacities.js", "card.js", "component.js", "destroy.js",
        "dom.js", "editors.js", "feed.js", "field.js", "format.js", "links.js", "list.js",
        "main.js", "notice.js", "object.js", "panes.js", "pointer.js", "pools.js", "requests.js",
        "resources.js", "schedule.js", "shape.js", "system.js", "tree-hold.js", "tree-row.js",
        "tree-scroll.js", "tree.js",
    ],
};

/// The type and content of the file at this address.
pub(super) fn find(address: &str) -> Option<(&'static str, &'static str)> {
    if address.is_empty() {
        return Some((HTML, include_str!("page/index.html")));
    }
    FILES.iter().find(|(name, ..)| *name == address).map(|&(_, kind, text)| (kind, text))
}

/// A page that says why an address is refused.
pub(super) fn refusal(reason: &str) -> String {
    let text = reason.replace('&', "&amp;").replace('<', "&lt;");
    let mark = |(at, piece): (usize, &str)| match at % 2 {
        0 => piece.into(),
        _ => format!("<code>{piece}</code>"),
    };
    let reason: String = text.split('`').enumerate().map(mark).collect();
    include_str!("page/refused.html").replace("{reason}", &reason)
}
