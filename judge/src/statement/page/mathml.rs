//! Reads the MathML that KaTeX and MathJax put beside each formula that they draw.

use roxmltree::{Document, Node};

/// A formula with more tags is skipped, which bounds the depth of the recursion.
const MOST_TAGS: usize = 1000;

/// The first `<math>` element in this HTML, as TeX.
pub fn to_tex(html: &str) -> Option<String> {
    const END: &str = "</math>";
    let start = html.find("<math")?;
    let element = html[start..][..html[start..].find(END)? + END.len()].replace("&nbsp;", " ");
    if element.matches('<').count() > MOST_TAGS {
        return None;
    }
    let document = Document::parse(&element).ok()?;
    let source = document.descendants().find(|node| node.has_tag_name("annotation"));
    let source = source.and_then(|node| node.text()).map(str::to_owned);
    Some(source.unwrap_or_else(|| tex(document.root_element())))
}

fn tex(node: Node) -> String {
    let parts: Vec<String> = node.children().filter(Node::is_element).map(tex).collect();
    match (node.tag_name().name(), &parts[..]) {
        ("msup", [base, raised]) => format!("{base}^{}", group(raised)),
        ("msub" | "munder", [base, lowered]) => format!("{base}_{}", group(lowered)),
        ("msubsup" | "munderover", [base, lowered, raised]) => {
            format!("{base}_{}^{}", group(lowered), group(raised))
        }
        ("mfrac", [above, below]) => format!("\\frac{{{above}}}{{{below}}}"),
        ("msqrt", _) => format!("\\sqrt{{{}}}", parts.concat()),
        (_, []) => node.text().unwrap_or_default().to_owned(),
        _ => parts.concat(),
    }
}

/// A superscript or a subscript, in braces unless it is one word or number.
pub fn group(script: &str) -> String {
    if script.chars().all(char::is_alphanumeric) {
        script.to_owned()
    } else {
        format!("{{{script}}}")
    }
}
