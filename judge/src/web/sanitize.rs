//! Removes from a statement's HTML all that could run, load or pose as a part of the page.

use std::collections::HashSet;

use anyhow::{ensure, Result};
use regex_lite::{Captures, Regex};

/// The parser takes quadratic time on deeply nested elements.
const DEEPEST: usize = 3000;

const TAGS: &str = "p div span br hr h1 h2 h3 h4 h5 h6 ul ol li dl dt dd pre code blockquote \
    table thead tbody tfoot tr th td caption b strong i em u s del sub sup small kbd var img \
    section article center header figure details tt samp mjx-container \
    math mrow mi mn mo ms mtext mspace msub msup msubsup mfrac msqrt mroot munder mover \
    munderover mtable mtr mtd mstyle mpadded mphantom";

/// The page reads `class`, `id` and `hidden` to find the statement and its formulas, and drops them.
const ATTRIBUTES: &str = "class id hidden src alt colspan rowspan start display displaystyle \
    mathvariant stretchy linethickness accent movablelimits lspace rspace";

/// These are removed with their content. Any other unknown element leaves its content behind.
const DROPPED: &str = "script style title template noscript iframe object embed svg canvas audio \
    video button select textarea nav annotation annotation-xml";

pub fn sanitize(html: &str) -> Result<String> {
    ensure!(
        !is_too_deep(html),
        "the statement nests more than {DEEPEST} elements, so it is not shown"
    );
    let set = |names: &'static str| HashSet::from_iter(names.split(' '));
    let mut cleaner = ammonia::Builder::empty();
    cleaner.tags(set(TAGS)).generic_attributes(set(ATTRIBUTES)).clean_content_tags(set(DROPPED));
    Ok(cleaner.clean(&with_tex_as_text(html)?).to_string())
}

/// MathJax 2 keeps a formula's TeX in a `script`, which must outlive the cleaning.
fn with_tex_as_text(html: &str) -> Result<String> {
    let script =
        Regex::new(r#"(?s)<script[^<>]* type="math/tex([^"<>]*)"[^<>]*>(.*?)(?:</script>|$)"#)?;
    let span = |found: &Captures| {
        let mode = if found[1].contains("display") { "display" } else { "inline" };
        format!("<span class=\"math-{mode}\">{}</span>", html_escape::encode_text(&found[2]))
    };
    Ok(script.replace_all(html, span).into_owned())
}

/// An estimate, which counts an element with no end tag as still open.
fn is_too_deep(html: &str) -> bool {
    let mut depth = 0_usize;
    html.split('<').skip(1).any(|tag| {
        if tag.starts_with('/') {
            depth = depth.saturating_sub(1);
        } else if tag.starts_with(char::is_alphabetic) && !tag.starts_with("br") {
            depth += 1;
        }
        depth > DEEPEST
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_text_structure_and_formulas_are_left() {
        let html = r#"<p onclick="x()" style="color:red">a<script>x()</script><a href="/b">b</a></p>
            <img src="javascript:x()" onerror="x()"><script type="math/tex">a<b</script><math><mi>n</mi></math>"#;
        let clean = sanitize(html).unwrap().replace("\n            ", "");
        assert_eq!(
            clean,
            r#"<p>ab</p><img><span class="math-inline">a&lt;b</span><math><mi>n</mi></math>"#
        );
    }

    #[test]
    fn endless_nesting_is_refused() {
        assert!(sanitize(&"<div>".repeat(400_000)).is_err());
        assert!(sanitize(&"<p>a<br></p>".repeat(4_000)).is_ok());
    }
}
