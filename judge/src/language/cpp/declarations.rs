//! The functions of a C++ file, and what their types mean.

use crate::interface::{Declared, Type, Written};
use crate::language::c::{number, prototypes, Prototype};
use crate::language::compiled::Defined;
use crate::language::{Code, Source};

/// The standard types that a case writes as an array: containers, and then those of a fixed size.
pub const CONTAINERS: [&str; 7] =
    ["vector", "deque", "list", "set", "multiset", "unordered_set", "unordered_multiset"];
pub const TUPLES: [&str; 3] = ["pair", "tuple", "array"];

pub fn functions<'a>(source: &Source<'a>) -> Vec<Defined<Prototype<'a>>> {
    let written = |words: &[&str]| match kind(without_reference(words), &source.code) {
        Some(kind) => kind.into(),
        None if words.contains(&"auto") => Written::Untyped,
        None => Written::Foreign(without_reference(words).concat()),
    };
    let defined = |prototype: Prototype<'a>| {
        let is_constructor = prototype.owner == Some(prototype.name);
        let parameters = prototype.parameters.iter();
        let declared = Declared {
            name: prototype.name.to_owned(),
            owner: prototype.owner.map(str::to_owned),
            is_constructor,
            parameters: parameters
                .map(|each| (each.name.to_owned(), written(&each.words)))
                .collect(),
            returns: match written(&prototype.returns) {
                _ if is_constructor => Type::Void.into(),
                // The driver can write a `pair<string, int>`, though no one type describes it.
                Written::Foreign(_) if is_writable(&prototype.returns) => Written::Untyped,
                written => written,
            },
            is_public: prototype.is_public,
            line: prototype.line,
            ..Declared::default()
        };
        Defined { declared, body: prototype.body.clone(), detail: prototype }
    };
    prototypes(&source.code).into_iter().map(defined).collect()
}

pub fn without_reference<'a, 'b>(words: &'b [&'a str]) -> &'b [&'a str] {
    &words[..words.len() - words.iter().rev().take_while(|word| **word == "&").count()]
}

fn kind(words: &[&str], code: &Code) -> Option<Type> {
    match words {
        _ if words.len() >= 50 => None,
        ["void"] => Some(Type::Void),
        ["string" | "string_view"] | ["char", "*"] => Some(Type::String),
        [class, "*"] => code.node_type(class),
        ["array", "<", inside @ .., ">"] => kind(arguments(inside)[0], code).map(Type::array),
        ["pair" | "tuple", "<", inside @ .., ">"] => {
            let common = |one: Option<Type>, other: Option<Type>| match (one?, other?) {
                (Type::Int, Type::Long) | (Type::Long, Type::Int) => Some(Type::Long),
                (one, other) => (one == other).then_some(one),
            };
            arguments(inside).iter().map(|each| kind(each, code)).reduce(common)?.map(Type::array)
        }
        [container, "<", element @ .., ">"] if CONTAINERS.contains(container) => {
            kind(element, code).map(Type::array)
        }
        _ => number(words),
    }
}

/// Splits a template's arguments. There is always at least one part.
fn arguments<'a, 'b>(words: &'b [&'a str]) -> Vec<&'b [&'a str]> {
    let mut depth = 0;
    let separates = |word: &&str| {
        depth += i32::from(*word == "<") - i32::from(*word == ">");
        depth == 0 && *word == ","
    };
    words.split(separates).collect()
}

/// Whether the type is made of containers, tuples, numbers and strings alone.
fn is_writable(words: &[&str]) -> bool {
    words.iter().all(|word| {
        ["<", ">", ",", "&", "string"].contains(word)
            || CONTAINERS.contains(word)
            || TUPLES.contains(word)
            || number(&[word]).is_some()
    })
}

#[cfg(test)]
mod tests {
    use crate::language::compiled::listed;
    use crate::language::cpp::Cpp;

    #[test]
    fn the_entry_point_stands_out_among_helpers_and_overloads() {
        let text = "#define EACH(x) \\\n for (int i = 0; i < x; ++i)\n#define ll long long
            int warm = [] { return 0; }(); template <class T> using heap = priority_queue<T>;
            class Solution { function<int(int)> f; int a[2]{1, 2}; struct In { int g() {} };
                bool operator<(int) const {} ~Solution() {}
                int find(ll x, int y) { return find(x, y); }
            public: using Row = std::vector<ll>;
                [[nodiscard]] static unsigned find(const vector<Row>& rows, int depth = 0) noexcept { find(1, 2); }
            private: template <class T> auto other(T t, string) { s.find(1); }
            };
            void check(int k) { Solution().find(k); } int main() { check(1); }";
        assert_eq!(
            listed(&Cpp, text),
            [
                "Solution.find(x: long, y: int) int private called",
                "Solution.find(rows: long[][]) long",
                "Solution.other(t: ?, : string) ? private",
                "check(k: int) void",
            ]
        );
    }

    #[test]
    fn a_constructors_initializers_are_not_its_body() {
        let text =
            "namespace a { class Box { public: Box(char c) : x{c}, y(2) { fill(); } void fill(); }; }";
        assert_eq!(listed(&Cpp, text), ["Box.Box(c: char) void", "Box.fill() void called"]);
    }
}
