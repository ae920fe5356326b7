//! Turns HTML, alone or amid Markdown, into Markdown: `<pre>` to a fence, a table to rows with
//! tabs, and superscripts and subscripts to `^` and `_`.

use html_escape::decode_html_entities;

use super::markdown::{self, Fence};
use super::marks::{self, Mark};
use super::mathml;

const BLOCKS: &str = "p div pre ul ol li dl dt dd table tr h1 h2 h3 h4 h5 h6 blockquote section \
                      article main header footer nav form html body center details summary";
const INLINE: &str = "a b i u s em strong code span font var tt sup sub br hr img meta link td th \
                      thead tbody tfoot small big kbd samp mark label input math nobr \
 strike del ins cite abbr figure figcaption caption col colgroup wbr aside mjx-container";
/// What a reader does not see, or does not read as part of the statement.
const HIDDEN: [&str; 8] =
    ["script", "style", "head", "button", "select", "textarea", "svg", "noscript"];
/// The classes of the elements in which KaTeX and MathJax draw a formula.
const DRAWN_FORMULAS: [&str; 3] = ["class=\"katex", "class=\"MathJax", "class=\"mjx-chtml"];
/// Longer than any fence that a sample could hold.
const FENCE: &str = "````````";

struct Tag<'a> {
    name: String,
    is_closing: bool,
    source: &'a str,
}

impl Tag<'_> {
    fn is_hidden(&self) -> bool {
        HIDDEN.contains(&&*self.name) || self.source.contains("btn-copy")
    }

    /// Whether it holds a formula's TeX, which MathJax keeps after the drawn formula.
    fn is_tex(&self) -> bool {
        self.source.contains("math/tex") || self.source.contains("mjx-copytext")
    }

    fn is_formula(&self) -> bool {
        ["math", "mjx-container"].contains(&&*self.name)
            || self.is_tex()
            || DRAWN_FORMULAS.iter().any(|class| self.source.contains(class))
    }
}

/// Samples can hold tags too, so only a tag that starts a line before any sample counts.
pub fn is_html(text: &str) -> bool {
    let is_sample = |line: &str| {
        matches!(marks::find(line), Some((Mark::Input | Mark::SampleInput, _)))
            && !line.starts_with('#')
    };
    let mut start = text.lines().map(str::trim_start).take_while(|line| !is_sample(line));
    text.contains("</")
        && start.any(|line| {
            line.starts_with("<!")
                || tag(line).is_some_and(|tag| !["sup", "sub", "img", "br"].contains(&&*tag.name))
        })
}

/// Anything else that starts with `<` is text, as in `a <b` or `vector<int>`.
fn tag(text: &str) -> Option<Tag<'_>> {
    let inside = text.strip_prefix('<')?;
    let named = inside.strip_prefix('/').unwrap_or(inside);
    let attributes =
        named.trim_start_matches(|letter: char| letter.is_ascii_alphanumeric() || letter == '-');
    let name = named[..named.len() - attributes.len()].to_ascii_lowercase();
    let is_known = is_among(BLOCKS, &name) || is_among(INLINE, &name) || HIDDEN.contains(&&*name);
    if !is_known || !attributes.starts_with([' ', '\t', '\n', '/', '>']) {
        return None;
    }
    let end = end_of_tag(attributes)?;
    let source = &text[..=text.len() - attributes.len() + end];
    Some(Tag { name, is_closing: named.len() < inside.len(), source })
}

/// Where the `>` is that ends these attributes. A quoted value may hold tags of its own.
fn end_of_tag(attributes: &str) -> Option<usize> {
    let mut from = 0;
    loop {
        let at = from + attributes[from..].find(['<', '>', '"'])?;
        from = match attributes.as_bytes()[at] {
            b'>' => return Some(at),
            b'<' => return None,
            _ if attributes[..at].ends_with('=') => at + 2 + attributes[at + 1..].find('"')?,
            _ => at + 1,
        };
    }
}

fn is_among(names: &str, name: &str) -> bool {
    names.split(' ').any(|known| known == name)
}

pub fn to_markdown(html: &str) -> String {
    let mut writer = Writer::default();
    let mut rest = html;
    while !rest.is_empty() {
        let line_end = rest.find(['\n', '<']).unwrap_or(rest.len());
        let (before, line) = (&html[..html.len() - rest.len()], &rest[..line_end]);
        // Markdown goes on after a blank line, even if the HTML before it left a block open.
        if !writer.in_pre
            && before.ends_with("\n\n")
            && (markdown::is_heading(line) || line.starts_with("```"))
        {
            writer.depth = 0;
            writer.end_line();
        }
        let is_outside =
            writer.depth == 0 && (writer.text.is_empty() || writer.text.ends_with('\n'));
        if let Some(fence) = Fence::at(line).filter(|_| is_outside) {
            let end = rest[line_end..]
                .find(&format!("\n{}", fence.signs))
                .map_or(rest.len(), |at| line_end + at + 1 + fence.signs.len());
            // Tools that export a site's samples to tagged fences leave them escaped, and write
            // a blank line as `<br>`.
            let lines =
                rest[..end].split('\n').map(|line| if line.trim() == "<br>" { "" } else { line });
            let exported = Vec::from_iter(lines).join("\n");
            if fence.sample_mark().is_some() && !exported.contains(['<', '>']) {
                writer.text.push_str(&decode_html_entities(&exported));
            } else {
                writer.text.push_str(&rest[..end]);
            }
            rest = &rest[end..];
        } else if rest.starts_with("<!") {
            rest = rest
                .split_once(if rest.starts_with("<!--") { "-->" } else { ">" })
                .unwrap_or_default()
                .1;
        } else if let Some(tag) = tag(rest) {
            rest = &rest[tag.source.len()..];
            if tag.is_closing || !(tag.is_formula() || tag.is_hidden()) {
                writer.tag(&tag);
                continue;
            }
            let after = after_element(&tag, rest);
            if tag.is_formula() {
                writer.formula(&tag, &html[before.len()..html.len() - after.len()]);
            }
            rest = after;
        } else {
            let end = match line_end {
                0 => 1,
                end => end,
            };
            writer.words(&decode_html_entities(&rest[..end]));
            rest = &rest[end..];
        }
    }
    writer.text
}

fn after_element<'a>(opening: &Tag, inside: &'a str) -> &'a str {
    let mut depth = usize::from(!opening.source.ends_with("/>"));
    let mut rest = inside;
    while depth > 0 {
        let Some(at) = rest.find('<') else { return "" };
        let found = tag(&rest[at..]).filter(|tag| tag.name == opening.name);
        rest = &rest[at + found.as_ref().map_or(1, |tag| tag.source.len())..];
        match found {
            Some(tag) if tag.is_closing => depth -= 1,
            Some(tag) if tag.name != "script" => depth += 1,
            _ => {}
        }
    }
    rest
}

#[derive(Default)]
struct Writer {
    text: String,
    /// How many blocks are open. Outside all of them the text is Markdown, whose lines count.
    depth: usize,
    in_pre: bool,
    in_cell: bool,
    /// Inside a quoted string in a cell, where every space is a part of an example.
    in_string: bool,
    /// A line end straight after `<pre>` is not part of its text.
    at_pre_start: bool,
    /// Where the open superscript or subscript starts.
    script: Option<usize>,
    /// Where the last formula ends, and where the text of the last block to be opened starts.
    formula_end: Option<usize>,
    block_start: Option<usize>,
}

impl Writer {
    fn words(&mut self, words: &str) {
        if std::mem::take(&mut self.at_pre_start) && words == "\n" {
            return;
        }
        if self.in_pre || self.depth == 0 {
            return self.text.push_str(words);
        }
        for letter in words.chars() {
            self.in_string ^= letter == '"' && !self.text.ends_with('\\');
            if !letter.is_ascii_whitespace() || (letter == ' ' && self.in_cell && self.in_string) {
                self.text.push(letter);
            } else if !self.text.ends_with([' ', '\n', '\t']) {
                self.text.push(' ');
            }
        }
    }

    /// Writes a formula once, though a page may have it drawn, as MathML and as TeX.
    fn formula(&mut self, tag: &Tag, element: &str) {
        let inside = &element[tag.source.len()..];
        let text = match tag.is_tex() {
            true if self.formula_end == Some(self.text.len()) => return,
            true => {
                Some(decode_html_entities(inside.rsplit_once("</").unwrap_or_default().0).into())
            }
            false if tag.name == "math" => mathml::to_tex(element),
            false => mathml::to_tex(inside),
        };
        if let Some(text) = text {
            self.words(&text);
            self.formula_end = Some(self.text.len());
        }
    }

    fn end_line(&mut self) {
        if !self.text.is_empty() && !self.text.ends_with('\n') {
            self.text.push('\n');
        }
    }

    fn tag(&mut self, tag: &Tag) {
        match (tag.name.as_str(), tag.is_closing) {
            ("td" | "th", is_closing) => {
                (self.in_cell, self.in_string) = (!is_closing, false);
                self.text.extend(is_closing.then_some('\t'));
            }
            (name, _) if self.in_cell && ["br", "p", "div"].contains(&name) => self.words(" "),
            ("br", _) => self.text.push('\n'),
            ("sup" | "sub", false) => {
                self.text.push(if tag.name == "sup" { '^' } else { '_' });
                self.script = Some(self.text.len());
            }
            ("sup" | "sub", true) => {
                if let Some(start) = self.script.take() {
                    let script = self.text.split_off(start);
                    self.text.push_str(&braced(&script));
                }
            }
            (name, is_closing) if is_among(BLOCKS, name) => {
                self.depth = if is_closing { self.depth.saturating_sub(1) } else { self.depth + 1 };
                self.in_cell = false;
                // Some sites put each line of a sample in a block, so an empty block is a blank line.
                let is_empty = self.block_start.take() == Some(self.text.len());
                let is_line = self.in_pre && name == "div";
                self.end_line();
                self.text.extend((is_line && is_empty).then_some('\n'));
                self.block_start = (is_line && !is_closing).then_some(self.text.len());
                if name == "pre" && self.in_pre == is_closing {
                    self.text.extend([FENCE, "\n"]);
                    (self.in_pre, self.at_pre_start) = (!is_closing, !is_closing);
                } else if !is_closing && !self.in_pre && name.len() == 2 && name.starts_with('h') {
                    self.text.push_str("\n# ");
                }
            }
            _ => {}
        }
    }
}

fn braced(script: &str) -> String {
    let bare = script.trim();
    let after = if script.ends_with(' ') { " " } else { "" };
    format!("{}{after}", mathml::group(bare))
}

/// A line of Markdown with the little HTML that it may hold read.
pub fn scripts(line: &str) -> String {
    if ["</su", "</code>", "&lt;", "&le;"].iter().any(|sign| line.contains(sign)) {
        return to_markdown(line);
    }
    line.to_owned()
}
