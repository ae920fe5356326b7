//! Lets a compiler without C++23's `this auto&& self` build the recursive lambdas that use it.
//!
//! Such a lambda means the same as one that is passed itself as its first argument.

use std::ops::Range;

use crate::language::{Code, Source};

pub fn with_self_passed(source: &Source) -> Vec<(Range<usize>, String)> {
    let code = &source.code;
    let starts = code.all().filter(|&index| code.is_at(index, &["]", "(", "this"]));
    let mut edits: Vec<_> = starts.filter_map(|index| edits(source, index + 1)).flatten().collect();
    edits.sort_by_cached_key(|(range, _)| range.start);
    edits.dedup();
    edits
}

/// The edits for the lambda whose parameters start at `open`; none unless it is only ever called.
fn edits(source: &Source, open: usize) -> Option<Vec<(Range<usize>, String)>> {
    let code = &source.code;
    let captures = (0..open).rfind(|&index| code.text(index) == "[")?;
    let variable = captures.checked_sub(2).filter(|_| code.before(captures) == "=")?;
    let (close, end) = (code.closing(open), code.all().end);
    let own_name = code.before(code.split(open + 1..close, ",").first()?.end);
    let body = code.level(close..end).find(|&index| code.text(index) == "{")?;
    let after = code.closing(body);
    let scope = after..(after..end).find(|&index| code.depth(index) < code.depth(variable))?;
    let mut edits = vec![(code.place(open + 1), "    ".to_owned())];
    for (name, range) in [(own_name, body..after), (code.text(variable), scope)] {
        for index in range.filter(|&index| is_mention(code, index, name)) {
            if code.text(index + 1) != "(" {
                return None;
            }
            let at = code.place(index + 1).end;
            let comma = if source.text[at..].trim_start().starts_with(')') { "" } else { ", " };
            edits.push((at..at, format!("{name}{comma}")));
        }
    }
    Some(edits)
}

fn is_mention(code: &Code, index: usize, name: &str) -> bool {
    let is_member = code.before(index) == "."
        || [["-", ">"], [":", ":"]].iter().any(|marks| code.is_at(index.saturating_sub(2), marks));
    code.text(index) == name && !is_member
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::language::compiled::edited;
    use crate::language::cpp::Cpp;

    fn rewritten(text: &str) -> String {
        edited(text, with_self_passed(&Source::new("a.cpp".as_ref(), text, &Cpp)))
    }

    #[test]
    fn a_lambda_that_is_only_called_is_passed_itself() {
        assert_eq!(
            rewritten("{ auto f = [&](this auto&& me, int n) { me(n); x.me(); }; f('a'); } f(1);"),
            "{ auto f = [&](     auto&& me, int n) { me(me, n); x.me(); }; f(f, 'a'); } f(1);"
        );
    }

    #[test]
    fn a_lambda_that_is_handed_on_is_left_to_the_compiler() {
        let text = "{ auto f = [](this auto f, int n) { f(n); }; each(items, f); }";
        assert_eq!(rewritten(text), text);
    }
}
