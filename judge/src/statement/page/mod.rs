//! Brings every form of a page to one: a list of [`Line`]s, each with the [`Mark`] of its label.
//!
//! HTML and TeX become Markdown. In a browser's copy, each formula is put back on its line, once.

mod characters;
mod copied;
mod html;
mod lines;
mod markdown;
mod marks;
mod mathml;
mod tex;

pub use self::characters::normalize;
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
