//! Tells a program in Python 2 from one in Python 3.

use std::path::Path;

use crate::files;

/// Python 2 shares its extension with Python 3. Old packages seldom say which they mean.
pub fn is_python_2(source: &Path) -> bool {
    files::tree_or_file(source).unwrap_or_default().iter().any(|(_, path)| {
        path.extension().is_some_and(|ending| ending == "py")
            && files::read_text(path).is_ok_and(|text| reads_as_python_2(&text))
    })
}

fn reads_as_python_2(text: &str) -> bool {
    let first = text.lines().next().filter(|line| line.starts_with("#!")).unwrap_or_default();
    let asks_for = |version: &str| {
        ["python", "pypy"].iter().any(|name| first.contains(&format!("{name}{version}")))
    };
    let code = || text.lines().map(|line| line.split('#').next().unwrap_or_default().trim());
    let prints_bare = |line: &str| {
        let rest = line.strip_prefix("print ").map(str::trim_start);
        rest.is_some_and(|rest| !rest.starts_with(['(', '=']))
    };
    // A program for both versions mentions the old name without calling it.
    let calls_old = |name: &&str| {
        let count = |word: &str| code().map(|line| line.matches(word).count()).sum::<usize>();
        count(name) > 0
            && count(name) == count(&format!("{name}("))
            && count(&format!("def {name}")) == 0
    };
    asks_for("2")
        || (!asks_for("3")
            && (code().any(prints_bare) || ["raw_input", "xrange"].iter().any(calls_old)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn python_2_is_told_by_its_first_line_or_its_code() {
        for text in ["#!/usr/bin/env python2\nprint(1)", "if x:\n  print x", "print(raw_input())"] {
            assert!(reads_as_python_2(text), "{text}");
        }
        for text in
            ["print (1) # not xrange(2)", "xrange = range\nxrange(3)", "#!/bin/python3\nprint x"]
        {
            assert!(!reads_as_python_2(text), "{text}");
        }
    }
}
