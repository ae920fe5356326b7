//! What C, C++, Rust and Go share: each has its driver written out for one file's own types.

pub mod debuggers;
mod defined;
pub mod linker;
mod steps;

use std::ops::Range;

pub use defined::{declared, plain_constructor, publish_unmarked, Defined};
pub use steps::{one_call, Steps};

use crate::interface::{Call, Type, Written};

/// Whether a value of this kind can be read straight into the type that the file wrote.
pub fn fits(written: &Written, kind: &Type) -> bool {
    written.known().is_some_and(|known| match (known.shape(), kind.shape()) {
        (Some(one), Some(other)) => one.class() == other.class() && known.depth() == kind.depth(),
        _ => known == kind,
    })
}

/// Which of the function's parameters takes the call's value at `index`, if that value fits it.
pub fn fitting_parameter<T>(function: &Defined<T>, call: &Call, index: usize) -> Option<usize> {
    let position = call.passes.iter().position(|&passed| passed == index)?;
    let (_, written) = function.declared.parameters.get(position)?;
    fits(written, &call.reads[index]).then_some(position)
}

/// The text with each range replaced. Of ranges that overlap, the first wins.
pub fn edited(text: &str, mut edits: Vec<(Range<usize>, String)>) -> String {
    edits.sort_by_cached_key(|(range, _)| range.start);
    let (mut result, mut done) = (String::new(), 0);
    for (range, replacement) in edits {
        let Some(kept) = text.get(done..range.start) else { continue };
        result += kept;
        result += &replacement;
        done = range.end;
    }
    result + &text[done..]
}

/// What a language reports of a text, a line a function.
#[cfg(test)]
pub fn listed(language: &'static dyn super::Language, text: &str) -> Vec<String> {
    let name = |written: &Written| written.known().map_or("?".to_owned(), Type::to_string);
    let line = |each: crate::interface::Declared| {
        let parameters: Vec<String> =
            each.parameters.iter().map(|(key, kind)| format!("{key}: {}", name(kind))).collect();
        format!(
            "{}{}({}) {}{}{}",
            each.owner.map(|owner| owner + ".").unwrap_or_default(),
            each.name,
            parameters.join(", "),
            name(&each.returns),
            if each.is_public { "" } else { " private" },
            if each.is_called { " called" } else { "" }
        )
    };
    language
        .declarations(&super::Source::new("a".as_ref(), text, language))
        .functions
        .into_iter()
        .map(line)
        .collect()
}

#[cfg(test)]
mod tests {
    use crate::interface::Interface;
    use crate::language::{c::C, cpp::Cpp, go::Go, rust::Rust, Function, Language, Source};

    #[test]
    fn a_damaged_file_is_left_to_its_compiler() {
        let files: [(&'static dyn Language, &str); 4] = [
            (&C, include_str!("../../../tests/programs/calls.c")),
            (&Cpp, include_str!("../../../tests/programs/calls.cpp")),
            (&Go, include_str!("../../../tests/programs/calls.go")),
            (&Rust, include_str!("../../../tests/programs/calls.rs")),
        ];
        let table = "name = 'backwards'\nparameters = ['head: ListNode']\nreturns = 'ListNode'";
        let interface: Interface = toml::from_str(table).unwrap();
        let mut random = fastrand::Rng::with_seed(1);
        for (language, whole) in files {
            let mut staged = 0;
            for _ in 0..40 {
                let mut text = whole.to_owned();
                for _ in 0..4 {
                    let start = random.usize(..text.len());
                    let end = text.len().min(start + random.usize(..40));
                    let mark = random.choice(["", "(", ")", "{", "}", "<", "#", ",", ";", ":"]);
                    text.replace_range(start..end, mark.unwrap());
                }
                let source = Source::new("a".as_ref(), &text, language);
                let function = Function::find(&source, &interface);
                staged +=
                    usize::from(function.is_ok_and(|found| language.function(&found).is_ok()));
            }
            assert!(staged >= 10, "{}: the function was found {staged} times", language.name());
        }
    }

    #[test]
    fn names_without_their_header_are_listed_unless_they_are_the_files_own() {
        let unimported = |language: &'static dyn Language, text| {
            language.declarations(&Source::new("a".as_ref(), text, language)).unimported
        };
        let text = "#include <vector>\nint gcd(int a, int b) { return gcd(b, a); }
            void f(vector<int> v, map<int, int> m) { sort(v); v.reverse(); int set = INT_MAX; }";
        assert_eq!(unimported(&Cpp, text), ["sort", "map", "INT_MAX"]);
        assert!(unimported(&Cpp, "#include <bits/stdc++.h>\nmap<int, int> m;").is_empty());
        assert_eq!(
            unimported(&C, "#include <stdlib.h>\nint f() { malloc(strlen(s)); }"),
            ["strlen"]
        );
        assert_eq!(unimported(&Go, "import \"fmt\"\nfunc f() { fmt.Print(math.Pi) }"), ["math"]);
    }
}
