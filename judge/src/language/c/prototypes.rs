//! Finds the functions of a C or C++ file, with their types spelled out in place of aliases.

use std::collections::{HashMap, VecDeque};
use std::ops::Range;

use super::directives::directive_end;
use crate::language::tokens::is_word;
use crate::language::Code;

/// Words that say nothing of which values a type holds.
const QUALIFIERS: [&str; 14] = [
    "const",
    "volatile",
    "register",
    "restrict",
    "__restrict",
    "static",
    "inline",
    "constexpr",
    "virtual",
    "explicit",
    "extern",
    "struct",
    "class",
    "typename",
];
const ATTRIBUTES: [&str; 4] = ["__attribute__", "alignas", "decltype", "__declspec"];
const NUMBER_WORDS: [&str; 7] = ["int", "long", "short", "char", "signed", "unsigned", "double"];

pub struct Prototype<'a> {
    pub name: &'a str,
    /// The namespaces that it is in.
    pub scope: Vec<&'a str>,
    pub owner: Option<&'a str>,
    pub returns: Vec<&'a str>,
    /// Without those that have a default, which a solution adds for its own recursion.
    pub parameters: Vec<Parameter<'a>>,
    pub is_public: bool,
    pub line: usize,
    pub body: Range<usize>,
}

pub struct Parameter<'a> {
    pub name: &'a str,
    /// Its type, without qualifiers, and with `*` for `[]`.
    pub words: Vec<&'a str>,
}

/// The functions at the top level and in its classes, without `main`.
pub fn prototypes<'a>(code: &Code<'a>) -> Vec<Prototype<'a>> {
    let mut reader = Reader {
        code,
        aliases: HashMap::new(),
        scope: Vec::new(),
        found: Vec::new(),
        bodiless: HashMap::new(),
    };
    reader.block(code.all(), None, true);
    reader.found
}

struct Reader<'a, 'b> {
    code: &'b Code<'a>,
    aliases: HashMap<&'a str, Vec<&'a str>>,
    scope: Vec<&'a str>,
    found: Vec<Prototype<'a>>,
    /// The indices in `found` of the methods that await their body, by class and name.
    bodiless: HashMap<(&'a str, &'a str), VecDeque<usize>>,
}

impl<'a> Reader<'a, '_> {
    fn block(&mut self, range: Range<usize>, owner: Option<&'a str>, mut is_public: bool) {
        let mut start = range.start;
        while start < range.end {
            start = match self.code.text(start) {
                "#" => self.directive(start),
                access @ ("public" | "private" | "protected") => {
                    is_public = access == "public";
                    start + 2
                }
                "template" => self.after_angles(start + 1..range.end),
                _ => self.statement(start..range.end, owner, is_public),
            };
        }
    }

    fn directive(&mut self, start: usize) -> usize {
        let (code, end) = (self.code, directive_end(self.code, self.code.source, start));
        let name = code.text(start + 2);
        if code.text(start + 1) == "define" && code.text(start + 3) != "(" {
            self.aliases.insert(name, self.spelled(start + 3..end));
        } else if code.text(start + 1) == "undef" {
            self.aliases.remove(name);
        }
        end
    }

    fn after_angles(&self, range: Range<usize>) -> usize {
        let mut angles = 0;
        let closes = |&index: &usize| {
            let text = self.code.text(index);
            angles += i32::from(text == "<") - i32::from(text == ">");
            angles <= 0
        };
        self.code.level(range.clone()).find(closes).map_or(range.end, |close| close + 1)
    }

    /// Reads the declaration that `range` starts with, and returns where the next one starts.
    fn statement(&mut self, range: Range<usize>, owner: Option<&'a str>, is_public: bool) -> usize {
        let (code, start) = (self.code, range.start);
        let first_of = |marks: &[&str]| {
            let found = code.level(range.clone()).find(|&at| marks.contains(&code.text(at)));
            found.unwrap_or(range.end)
        };
        if ["typedef", "using"].contains(&code.text(start)) {
            let end = first_of(&[";"]);
            if code.text(start + 2) == "=" {
                self.aliases.insert(code.text(start + 1), self.spelled(start + 3..end));
            } else if code.text(start) == "typedef" && first_of(&["{", ";"]) == end {
                self.aliases.insert(code.before(end), self.spelled(start + 1..end - 1));
            }
            return end + 1;
        }
        let mut angles = 0_usize;
        for index in code.level(range.clone()) {
            match code.text(index) {
                "<" => angles += 1,
                ">" => angles = angles.saturating_sub(1),
                ";" => return index + 1,
                // What came before was a macro that needs no semicolon.
                "#" | "public" | "private" if code.text(index + 1) == ":" => return index,
                "#" | "template" | "using" | "typedef" => return index,
                "=" => return first_of(&[";"]) + 1,
                "operator" => return code.closing(first_of(&["{", ";"])) + 1,
                "{" => return self.braces(start, index, owner),
                "(" if angles == 0
                    && index > start
                    && !ATTRIBUTES.contains(&code.before(index)) =>
                {
                    return self.function(range, index - 1, owner, is_public);
                }
                _ => {}
            }
        }
        range.end
    }

    /// A namespace, a class, or braces that hold no functions of interest.
    fn braces(&mut self, start: usize, open: usize, owner: Option<&'a str>) -> usize {
        let code = self.code;
        let inside = open + 1..code.closing(open);
        let keyword = |words: &[&str]| (start..open).find(|&at| words.contains(&code.text(at)));
        // The limit keeps a file of nothing but open namespaces from exhausting the stack.
        if owner.is_some() || keyword(&["enum"]).is_some() || code.depth(open) > 16 {
            return inside.end + 1;
        }
        if let Some(keyword) = keyword(&["class", "struct"]) {
            let is_public = code.text(keyword) == "struct";
            self.block(inside.clone(), Some(code.text(keyword + 1)), is_public);
        } else if let Some(keyword) = keyword(&["namespace", "extern"]) {
            let outer = self.scope.len();
            let names = code.texts(keyword + 1..open).into_iter();
            self.scope.extend(names.filter(|name| is_word(name)));
            self.block(inside.clone(), None, true);
            self.scope.truncate(outer);
        }
        inside.end + 1
    }

    fn function(
        &mut self,
        range: Range<usize>,
        name: usize,
        owner: Option<&'a str>,
        is_public: bool,
    ) -> usize {
        let code = self.code;
        let close = code.closing(name + 1);
        let mut has_initializers = false;
        let ends_header = |&index: &usize| {
            has_initializers |= code.is_at(index - 1, &[")", ":"]);
            match code.text(index) {
                "{" => !has_initializers || [")", "}"].contains(&code.before(index)),
                text => [";", "class", "struct", "#"].contains(&text),
            }
        };
        let end = code.level(close + 1..range.end).find(ends_header).unwrap_or(range.end);
        if !["{", ";"].contains(&code.text(end)) {
            return end;
        }
        let (body, next) = (end + 1..code.closing(end), code.closing(end) + 1);
        let parameters = self.parameters(name + 2..close);
        let text = code.text(name);
        if name > range.start && code.before(name) == ":" {
            let class = code.before(name.saturating_sub(2));
            if let Some(at) = self.bodiless.get_mut(&(class, text)).and_then(VecDeque::pop_front) {
                self.found[at].body = body;
            }
            return next;
        }
        let arrow = (close..end).find(|&index| code.is_at(index, &["-", ">"]));
        let returns = self.spelled(arrow.map_or(range.start..name, |arrow| arrow + 2..end));
        let is_defined = owner.is_some() || code.text(end) == "{";
        let is_function = is_word(text) && (owner == Some(text) || !returns.is_empty());
        let is_special = text == "main" || code.before(name) == "~" || returns.contains(&"friend");
        if is_defined && is_function && !is_special {
            if let Some(class) = owner.filter(|_| code.text(end) == ";") {
                self.bodiless.entry((class, text)).or_default().push_back(self.found.len());
            }
            let (scope, line) = (self.scope.clone(), code.line(name));
            let found =
                Prototype { name: text, scope, owner, returns, parameters, is_public, line, body };
            self.found.push(found);
        }
        next
    }

    fn parameters(&self, range: Range<usize>) -> Vec<Parameter<'a>> {
        let code = self.code;
        let parts = code.split(range, ",").into_iter();
        let required = parts.take_while(|part| !code.texts(part.clone()).contains(&"="));
        let parameter = |part: Range<usize>| {
            let is_bound = |&at: &usize| code.text(at) == "[" && at > part.start;
            let bounds: Vec<usize> = code.level(part.clone()).filter(is_bound).collect();
            let end = bounds.first().copied().unwrap_or(part.end);
            let last = code.before(end);
            let mut words = self.spelled(part.start..end.saturating_sub(1));
            let is_named = is_word(last) && !words.is_empty() && !NUMBER_WORDS.contains(&last);
            if !is_named {
                words = self.spelled(part.start..end);
            }
            // Rows of a fixed width are not pointers, so they stay as they are written.
            words.extend(bounds.first().map(|_| "*"));
            words.extend(bounds.get(1).into_iter().flat_map(|&rows| code.texts(rows..part.end)));
            Parameter { name: if is_named { last } else { "" }, words }
        };
        required.map(parameter).filter(|parameter| parameter.words != ["void"]).collect()
    }

    /// A type without its aliases, qualifiers, attributes and namespaces.
    fn spelled(&self, range: Range<usize>) -> Vec<&'a str> {
        let code = self.code;
        let mut words = Vec::new();
        for index in code.level(range) {
            let word = code.text(index);
            let is_dropped = QUALIFIERS.contains(&word)
                || ATTRIBUTES.contains(&word)
                || ["(", "[", ":", "\\"].contains(&word)
                || code.is_at(index + 1, &[":", ":"]);
            match self.aliases.get(word) {
                _ if is_dropped => {}
                // Each alias may double the one before it.
                Some(meaning) if words.len() + meaning.len() < 200 => words.extend(meaning),
                _ => words.push(word),
            }
        }
        words
    }
}
