//! Decides, in the same way for every language, which functions of a file are helpers.
//!
//! A helper is a function that another function mentions. A demonstration, such as `main` or a
//! test, does not count: it calls the solution itself.

use std::collections::{HashMap, HashSet};

use super::code::{Code, Span};
use super::tokens::is_word;
use crate::interface::Declared;

/// The names in a span, with those that its string templates hold.
pub fn names<'a>(code: &Code<'a>, span: Span) -> HashSet<&'a str> {
    let texts = span.map(|index| code.text(index));
    let fillings = |text: &'a str| {
        let parts = text.split("${").skip(1).filter_map(|part| part.split('}').next());
        parts.flat_map(|part| part.split(|letter: char| !letter.is_alphanumeric() && letter != '_'))
    };
    texts.flat_map(|text| fillings(text).chain([text])).filter(|text| is_word(text)).collect()
}

/// What comes before a mentioned name.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Receiver<'a> {
    None,
    /// `this`, `self` or the class's name, inside this class.
    Own(&'a str),
    /// Any other object, as in `words.find(…)`.
    Other,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Usage {
    /// Every mention is also recorded as this, except in a function of the same name.
    Any,
    /// A call with this many arguments.
    Call(usize),
    /// The name alone, as when a function is passed to another.
    Value,
}

type Mentions<'a> = HashSet<(&'a str, Receiver<'a>, Usage)>;

/// Sets `is_called` on each helper, and leaves out `main`. Each function comes with the tokens of
/// its body. `initialisers` are other code that runs for the solution.
pub fn mark_helpers(
    code: &Code,
    functions: &[(Declared, Span)],
    initialisers: &[Span],
) -> Vec<Declared> {
    let mut overloads: HashMap<(&Option<String>, &str), usize> = HashMap::new();
    let mut mentions = Mentions::new();
    let nobody = Declared::default();
    for (function, body) in functions {
        *overloads.entry((&function.owner, &function.name)).or_default() += 1;
        if !is_demonstration(function) {
            add_mentions(code, function, body.clone(), &mut mentions);
        }
    }
    initialisers.iter().for_each(|span| add_mentions(code, &nobody, span.clone(), &mut mentions));
    let is_called = |function: &Declared| {
        let has = |receiver, usage| mentions.contains(&(function.name.as_str(), receiver, usage));
        let through = |receiver| match overloads[&(&function.owner, function.name.as_str())] {
            1 => has(receiver, Usage::Any),
            _ => has(receiver, Usage::Value) || has(receiver, Usage::Call(arity(function))),
        };
        match function.owner.as_deref() {
            None => through(Receiver::None),
            Some(owner) if through(Receiver::Own(owner)) => true,
            Some(_) if code.syntax.methods_need_receiver => false,
            // No solution makes a second object of `Solution` to call it.
            Some(owner) => {
                through(Receiver::None) || (owner != "Solution" && through(Receiver::Other))
            }
        }
    };
    let kept = functions.iter().map(|(function, _)| function).filter(|each| each.name != "main");
    kept.map(|each| Declared { is_called: is_called(each), ..each.clone() }).collect()
}

fn is_demonstration(function: &Declared) -> bool {
    let name = function.name.to_lowercase();
    ["main", "demo", "test"].contains(&name.as_str())
        || name.starts_with("runtest")
        || (function.owner.is_none()
            && (name.starts_with("test") || function.parameters.is_empty()))
}

/// Zero counts as one, because a call's arguments are counted by their commas.
fn arity(function: &Declared) -> usize {
    function.parameters.len().max(1)
}

fn add_mentions<'a>(
    code: &Code<'a>,
    caller: &'a Declared,
    body: Span,
    mentions: &mut Mentions<'a>,
) {
    let is_assigned =
        |&at: &usize| code.text(at + 1) == "=" && !matches!(code.text(at + 2), "=" | ">");
    let mut variables: HashSet<&str> =
        body.clone().filter(is_assigned).map(|at| code.text(at)).collect();
    variables.extend(caller.parameters.iter().map(|(name, _)| name.as_str()));
    for index in body {
        let name = code.text(index);
        if name.contains("${") {
            let inside = names(code, index..index + 1).into_iter().filter(|&at| at != caller.name);
            mentions.extend(inside.map(|name| (name, Receiver::None, Usage::Any)));
        }
        if !is_word(name) || is_assigned(&index) {
            continue;
        }
        let receiver = receiver(code, index, caller);
        let usage = match code.text(index + 1) {
            "(" => {
                let arguments = code.level(code.inside(index + 1));
                Usage::Call(1 + arguments.filter(|&at| code.text(at) == ",").count())
            }
            _ if receiver == Receiver::None && variables.contains(name) => continue,
            _ => Usage::Value,
        };
        if name != caller.name {
            mentions.extend([(name, receiver, usage), (name, receiver, Usage::Any)]);
        } else if usage != Usage::Value && usage != Usage::Call(arity(caller)) {
            // This is no recursion, if the function has an overload.
            mentions.insert((name, receiver, usage));
        }
    }
}

fn receiver<'a>(code: &Code, index: usize, caller: &'a Declared) -> Receiver<'a> {
    let before = |steps: usize| code.text(index.wrapping_sub(steps));
    let object = match (before(2), before(1)) {
        (object, ".") if object != "." => object,
        // In Java and Kotlin, which keep their literals, this arrow starts a lambda's body.
        ("-", ">") if !code.syntax.keeps_literals => before(3),
        _ => return Receiver::None,
    };
    let is_self = ["this", "self", "cls"].contains(&object);
    match caller.owner.as_deref() {
        Some(owner) if is_self || object == owner => Receiver::Own(owner),
        None if is_self => Receiver::None,
        _ => Receiver::Other,
    }
}
