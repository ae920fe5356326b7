//! Finds the top-level statements with which an author tries out a solution.
//!
//! They are left out of a function's run: they may fail, exit, or leave state behind. Statements
//! that prepare something for the solution, such as a sieve, stay.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use super::{declarations, statements};
use crate::language::code::{Code, Span};
use crate::language::mentions;
use crate::language::tokens::is_word;

const TEST_RUNNERS: [&str; 5] = ["describe", "test", "it", "expect", "assert"];
/// What would take the driver's input, or end it.
const PROGRAM_WORDS: [&str; 3] = ["stdin", "readFileSync", "exit"];

struct Statement<'a> {
    span: Span,
    /// The top-level names that it declares, or gives methods to.
    declares: HashSet<&'a str>,
    /// The names that it takes from outside itself.
    uses: HashSet<&'a str>,
    is_definition: bool,
}

/// Where those statements are, given the names by which the judge enters the file.
pub fn find(code: &Code, entries: &[&str]) -> Vec<Range<usize>> {
    let all = statements::split(code, code.all()).into_iter().map(|span| statement(code, span));
    let all: Vec<Statement> = all.collect();
    let needed = closure(&all, entries, |each| (&each.declares, &each.uses));
    let is_needed = |name: &&str| needed.contains(name);
    let declared: HashSet<&str> = all.iter().flat_map(|each| &each.declares).copied().collect();
    let program_words = PROGRAM_WORDS.into_iter().filter(|name| !declared.contains(name));
    let sources: Vec<&str> = entries.iter().copied().chain(program_words).collect();
    let spare: Vec<&Statement> =
        all.iter().filter(|each| !each.declares.iter().any(is_needed)).collect();
    let tainted = closure(spare.iter().copied(), &sources, |each| (&each.uses, &each.declares));

    let functions = all.iter().filter(|each| each.is_definition).flat_map(|each| &each.declares);
    let functions: HashSet<&str> = functions.copied().collect();
    let prepares = |each: &Statement| {
        let is_state =
            |name: &&str| is_needed(name) && declared.contains(name) && !functions.contains(name);
        let sets_entry = entries.contains(&code.text(each.span.start))
            && matches!(code.text(each.span.start + 1), "=" | ".")
            && code.find(each.span.clone(), &["="]).is_some();
        let reports = each.uses.contains("console") || each.uses.contains("assert");
        sets_entry || (each.uses.iter().any(is_state) && !reports)
    };
    let is_trial = |each: &&Statement| {
        let first = code.text(each.span.start);
        let is_test =
            TEST_RUNNERS.contains(&first) && !functions.contains(first) && !is_needed(&first);
        is_test || (!each.is_definition && !each.uses.is_disjoint(&tainted) && !prepares(each))
    };
    // A test runner's own import goes too, since the runner may not be installed.
    let is_unused_import = |each: &&Statement| {
        let is_import = code.text(each.span.start) == "import" || each.uses.contains("require");
        let is_used = |other: &Statement| {
            !other.is_definition && !other.uses.is_disjoint(&each.declares) && !is_trial(&other)
        };
        is_import && !each.declares.is_empty() && !all.iter().any(is_used)
    };
    let dropped = spare.into_iter().filter(|each| is_trial(each) || is_unused_import(each));
    dropped.map(|each| code.bytes(each.span.clone())).collect()
}

/// Grows a set of names: a statement with one of them on its first side adds its second side.
fn closure<'a, 'b: 'a>(
    statements: impl IntoIterator<Item = &'a Statement<'b>>,
    start: &[&'b str],
    sides: impl Fn(&'a Statement<'b>) -> (&'a HashSet<&'b str>, &'a HashSet<&'b str>),
) -> HashSet<&'b str> {
    let mut added_by: HashMap<&str, Vec<&HashSet<&str>>> = HashMap::new();
    for (from, to) in statements.into_iter().map(sides) {
        from.iter().for_each(|name| added_by.entry(name).or_default().push(to));
    }
    let (mut names, mut pending) = (HashSet::new(), start.to_vec());
    while let Some(name) = pending.pop() {
        if names.insert(name) {
            pending.extend(added_by.get(name).into_iter().flatten().copied().flatten());
        }
    }
    names
}

fn statement<'a>(code: &Code<'a>, span: Span) -> Statement<'a> {
    let start = statements::after_modifiers(code, span.start);
    let functions = declarations::defined(code, span.clone());
    let is_definition = !functions.is_empty()
        || matches!(code.text(start), "class" | "function" | "type" | "interface" | "enum");
    let declares = match code.text(start) {
        "const" if code.text(start + 1) == "enum" => [code.text(start + 2)].into(),
        "const" | "let" | "var" => variables(code, start + 1..span.end),
        "import" => &mentions::names(code, start + 1..span.end) - &["from", "as", "type"].into(),
        "class" | "function" | "enum" => {
            [code.text(statements::after_modifiers(code, start + 1))].into()
        }
        name if is_definition => [name].into(),
        _ => HashSet::new(),
    };
    let mut uses = mentions::names(code, span.clone());
    let is_bare = |&at: &usize| code.before(at) != "." || code.before(at - 1) == ".";
    let bare: HashSet<&str> = span.clone().filter(is_bare).map(|at| code.text(at)).collect();
    for member in span
        .clone()
        .map(|at| code.text(at))
        .filter(|name| !bare.contains(name) && !PROGRAM_WORDS.contains(name))
    {
        uses.remove(member);
    }
    let locals =
        (start + 1..span.end).filter(|&at| matches!(code.before(at), "const" | "let" | "var"));
    let locals: HashSet<&str> = locals.flat_map(|at| variables(code, at..code.after(at))).collect();
    let parameters = functions.iter().flat_map(|(function, _)| &function.parameters);
    let parameters: HashSet<&str> = parameters.map(|(name, _)| name.as_str()).collect();
    uses.retain(|name| ![&locals, &parameters, &declares].iter().any(|own| own.contains(name)));
    Statement { span, declares, uses, is_definition }
}

/// The names on the left of each part of a declaration, through any pattern.
fn variables<'a>(code: &Code<'a>, span: Span) -> HashSet<&'a str> {
    let patterns =
        code.split(span, ",").into_iter().flat_map(|part| part.start..code.after(part.start));
    patterns.map(|index| code.text(index)).filter(|name| is_word(name)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::language::javascript::SYNTAX;

    #[test]
    fn trials_go_and_preparation_stays() {
        let kept = [
            "const seen = [], sample = [1]",
            "for (let i = 0; i < 9; i++) seen[i] = square(i)",
            "function square(x) { console.log(x); return x * x }",
            "var solve = function (nums) { const result = seen[nums[0]]; return result }",
            "solve = memoize(solve)",
            "function check(a) { if (solve(a)) throw 1 }",
        ];
        let dropped = [
            "const { equal } = require('chai')",
            "const result = solve(sample)",
            "equal(result, 1)",
            "check([2]);",
            "for (const each of [[1]]) {\n console.log(seen, solve(each)) }",
            "process.exit(1)",
        ];
        let source = [kept, dropped].concat().join("\n");
        let found = find(&Code::new(&source, &SYNTAX), &["solve"]);
        assert_eq!(Vec::from_iter(found.into_iter().map(|part| &source[part])), dropped);
    }
}
