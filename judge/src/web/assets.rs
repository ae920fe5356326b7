//! The files of `page/`, which are compiled into the binary. No other file is ever served.

macro_rules! embed {
    ($($name:literal),* $(,)?) => { &[$(($name, include_str!(concat!("page/", $name)))),*] };
}

const FILES: &[(&str, &str)] = embed![
    "case-editor.js",
    "case-list.js",
    "case-pane.js",
    "case-view.js",
    "chooser.js",
    "clipboard.js",
    "companion.js",
    "content.css",
    "curve.js",
    "diff.js",
    "dom.js",
    "draw.js",
    "editor.js",
    "formulas.js",
    "index.html",
    "judging.js",
    "layout.css",
    "main.js",
    "markup.js",
    "own-input.js",
    "paste.js",
    "rules.js",
    "server.js",
    "shapes.js",
    "standings.js",
    "statement.js",
    "status.js",
    "store.js",
    "stress.js",
    "submit.js",
    "table.js",
    "tabs.js",
    "text.js",
    "theme.css",
    "widgets.js",
    "words.js",
];

/// The content type and the text of a file. The empty name is the page itself.
pub fn find(name: &str) -> Option<(&'static str, &'static str)> {
    let name = if name.is_empty() { "index.html" } else { name };
    let content_type = match name.rsplit_once('.')?.1 {
        "html" => "text/html; charset=utf-8",
        "css" => "text/css; charset=utf-8",
        _ => "text/javascript; charset=utf-8",
    };
    FILES.iter().find(|(known, _)| *known == name).map(|(_, text)| (content_type, *text))
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_file_of_the_page_is_served() {
        let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/src/web/page");
        for entry in std::fs::read_dir(folder).unwrap() {
            let name = entry.unwrap().file_name().into_string().unwrap();
            assert_eq!(super::find(&name).is_some(), name != "types.d.ts", "{name}");
        }
    }
}
