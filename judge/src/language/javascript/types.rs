//! Types as TypeScript annotations and JSDoc comments write them.

use super::{statements, SYNTAX};
use crate::interface::{Type, Written};
use crate::language::code::{Code, Span};

/// How far aliases and arrays may nest. An alias can hold itself.
const DEEPEST: usize = 12;

/// The type at `span` of `code`, which is `file` itself or a piece of one of its comments.
pub fn read(file: &Code, code: &Code, span: Span) -> Written {
    nested(file, code, span, 0)
}

fn nested(file: &Code, code: &Code, span: Span, depth: usize) -> Written {
    let mut choices = code.split(span.clone(), "|");
    choices.retain(|choice| !matches!(code.texts(choice.clone())[..], ["null" | "undefined"]));
    let inner = |span: Span| nested(file, code, span, depth + 1);
    let span = match &choices[..] {
        _ if depth > DEEPEST => return Written::Untyped,
        [only] => only.clone(),
        _ => return common(choices.into_iter().map(inner)),
    };
    let (start, end) = (span.start, span.end);
    match code.texts(span.clone())[..] {
        _ if code.level(span.clone()).any(|at| code.is_at(at, &["=", ">"])) => {
            Written::Foreign("Function".to_owned())
        }
        ["readonly" | "?" | "!", _, ..] => inner(start + 1..end),
        [_, .., "[", "]"] => array(inner(start..end - 2)),
        ["(", .., ")"] => inner(start + 1..end - 1),
        ["[", .., "]"] => array(common(code.split(start + 1..end - 1, ",").into_iter().map(inner))),
        ["Array" | "ReadonlyArray", "<", .., ">"] => array(inner(start + 2..end - 1)),
        ["Array", ".", "<", .., ">"] => array(inner(start + 3..end - 1)),
        [name] => match alias(file, name) {
            Some(meaning) => nested(file, file, meaning, depth + 1),
            None => named(file, name),
        },
        ["Record" | "{" | "number" | "string", ..] => Written::Untyped,
        _ => Written::Foreign(code.source[code.bytes(span)].to_owned()),
    }
}

fn named(file: &Code, name: &str) -> Written {
    Written::Known(match name.to_ascii_lowercase().as_str() {
        "number" | "integer" | "int" | "long" => Type::Long,
        "double" | "float" => Type::Double,
        "boolean" | "bool" | "true" | "false" => Type::Bool,
        "character" | "char" => Type::Char,
        "string" => Type::String,
        "void" => Type::Void,
        _ if name.starts_with(['"', '\'']) => Type::String,
        _ if name.starts_with(|first: char| first.is_ascii_digit()) => Type::Long,
        "any" | "unknown" | "*" | "object" | "array" | "bigint" => return Written::Untyped,
        // A type parameter.
        _ if name.len() == 1 => return Written::Untyped,
        _ => match file.node_type(name) {
            Some(node) => node,
            None => return Written::Foreign(name.to_owned()),
        },
    })
}

fn alias(file: &Code, name: &str) -> Option<Span> {
    let start = file.alias(name)? - 3;
    let end = statements::end_of(file, start..file.all().end);
    Some(start + 3..end - usize::from(file.before(end) == ";"))
}

fn array(element: Written) -> Written {
    match element {
        Written::Known(kind) => Type::array(kind).into(),
        other => other,
    }
}

/// The one type of a union's choices or a tuple's places, if they agree.
fn common(kinds: impl Iterator<Item = Written>) -> Written {
    let both = |one: Written, other: Written| match (one, other) {
        (one, other) if one == other => one,
        (foreign @ Written::Foreign(_), _) | (_, foreign @ Written::Foreign(_)) => foreign,
        _ => Written::Untyped,
    };
    kinds.reduce(both).unwrap_or_default()
}

/// The types that the last comment before a function gives.
pub struct Documented<'a> {
    file: &'a Code<'a>,
    comment: &'a str,
}

impl<'a> Documented<'a> {
    pub fn before(file: &'a Code<'a>, index: usize) -> Self {
        let mut comments = file.comment_before(index).rsplit("/**");
        let has_tags = |comment: &&str| comment.contains("@param") || comment.contains("@return");
        Self { file, comment: comments.find(has_tags).unwrap_or_default() }
    }

    /// The type and the name that follow each such tag.
    fn tags(&self, tag: &'a str) -> impl Iterator<Item = (&'a str, &'a str)> {
        self.comment.split(tag).skip(1).filter_map(|rest| {
            let line = rest.lines().next()?.trim_start_matches('s').trim_start();
            let (kind, rest) = line.strip_prefix('{')?.split_once('}')?;
            Some((kind, rest.split_whitespace().next().unwrap_or_default()))
        })
    }

    fn written(&self, (kind, _): (&str, &str)) -> Written {
        let code = Code::new(kind, &SYNTAX);
        read(self.file, &code, code.all())
    }

    /// By name; or by place where the parameters were renamed and the comment was not.
    pub fn parameter(&self, name: &str, place: usize, count: usize) -> Written {
        let tags: Vec<_> = self.tags("@param").collect();
        let by_place = || tags.get(place).filter(|_| tags.len() == count);
        let tag = tags.iter().find(|tag| tag.1 == name).or_else(by_place);
        tag.map_or(Written::Untyped, |&tag| self.written(tag))
    }

    pub fn returns(&self) -> Written {
        self.tags("@return").next().map_or(Written::Untyped, |tag| self.written(tag))
    }
}
