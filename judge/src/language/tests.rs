//! What holds for the readers of all languages.

use super::{Language, Source, LANGUAGES};

fn language(name: &str) -> &'static dyn Language {
    *LANGUAGES.iter().find(|language| language.name() == name).unwrap()
}

/// The names of the functions that are not helpers.
fn entries(name: &str, text: &str) -> Vec<String> {
    let declarations =
        language(name).declarations(&Source::new("a".as_ref(), text, language(name)));
    let entries = declarations.functions.into_iter().filter(|each| !each.is_called);
    entries.map(|each| each.name).collect()
}

/// For each language: the start of a file, a function `NAME` that returns `VALUE`, what comes
/// before a call of it, and the end of the file.
const FORMS: [(&str, &str, &str, &str, &str); 8] = [
    ("python", "class Solution:\n", " def NAME(self, n: 'Node'): return VALUE\n", "self.", ""),
    ("java", "class Solution {\n", "int NAME(Node n) { return VALUE; }\n", "", "}"),
    ("kotlin", "class Solution {\n", "fun NAME(n: Node): Int { return VALUE }\n", "", "}"),
    ("cpp", "struct Solution {\n", "int NAME(Node* n) { return VALUE; }\n", "this->", "};"),
    ("c", "", "int NAME(struct Node* n) { return VALUE; }\n", "", ""),
    ("go", "", "func NAME(n *Node) int { return VALUE }\n", "", ""),
    ("rust", "impl Solution {\n", "fn NAME(n: Node) -> Sum { VALUE }\n", "Self::", "}"),
    ("typescript", "", "function NAME(n: Node): number { return VALUE }\n", "", ""),
];

#[test]
fn recursion_a_test_and_another_objects_method_make_no_helper() {
    for (name, start, function, own, end) in FORMS {
        let define = |name, value: String| function.replace("NAME", name).replace("VALUE", &value);
        let functions = [
            define("step", "n.find(1)".into()),
            define("find", format!("{own}find(n) + {own}step(n)")),
            define("test", format!("{own}find(n)")),
        ];
        assert_eq!(
            entries(name, &format!("{start}{}{end}", functions.concat())),
            ["find", "test"],
            "{name}"
        );
    }
}

#[test]
fn a_long_chain_of_functions_has_one_entry() {
    for (name, start, function, own, end) in FORMS {
        let define = |number: usize| {
            let call = format!("{own}f{}(n)", number + 1);
            function.replace("NAME", &format!("f{number}")).replace("VALUE", &call)
        };
        let functions: String = (0..2000).rev().map(define).collect();
        assert_eq!(entries(name, &format!("{start}{functions}{end}")), ["f0"], "{name}");
    }
}

#[test]
fn pairs_sets_and_aliases_are_arrays() {
    for (name, text, kind) in [
        ("cpp", "using P = pair<int, long long>; int f(vector<P> a) {}", "long[][]"),
        ("cpp", "int f(const unordered_set<string>& a) {}", "string[]"),
        ("cpp", "int f(vector<array<int, 3>> a) {}", "int[][]"),
        (
            "kotlin",
            "typealias Row = IntArray\ntypealias Grid = List<Row>\nfun f(a: Grid) {}",
            "int[][]",
        ),
    ] {
        let file = language(name).declarations(&Source::new("a".as_ref(), text, language(name)));
        assert_eq!(file.functions[0].parameters[0].1.known().unwrap().to_string(), kind, "{text}");
    }
}
