//! Brings every form of a page to one: a list of [`Line`]s, each with the [`Mark`] of its label.
//!
//! HTML and TeX become Markdown. In a browser's copy, each formula is put back on its line, once.

mod characters;
mod copied;
mod html;
mod labelling;
mod lines;
mod markdown;
mod marks;
mod mathml;
mod tex;

pub use self::characters::normalize;
pub use self::labelling::with_labels;
pub use self::lines::{indent, Line, BREAK};
pub use self::markdown::unescape;
pub use self::marks::{has_button, is_button, Mark};

pub fn read(text: &str) -> Vec<Line> {
    let text = if html::is_html(text) {
        html::to_markdown(text)
    } else if tex::is_tex(text) {
        tex::to_markdown(text)
    } else {
        copied::repair(text)
    };
    lines::split(&characters::normalize(&text))
}

/// Whether sentences have holes where formulas stood, as in a copy of a page that MathJax 3 drew.
/// The line then breaks at each hole, and goes on with a space or a punctuation mark.
pub fn lacks_formulas(lines: &[Line]) -> bool {
    const LEAST_HOLES: usize = 3;
    let holes = lines.windows(2).filter(|pair| {
        pair.iter().all(|line| !line.is_data && line.block.is_none())
            && pair[1].text.starts_with([' ', ')', ',', '.'])
            && !pair[1].text.starts_with("  ")
            && copied::is_open(&pair[0].text)
    });
    let holes: Vec<&str> = holes.map(|pair| pair[1].text.as_str()).collect();
    holes.len() >= LEAST_HOLES && holes.iter().any(|after| !after.starts_with(' '))
}
