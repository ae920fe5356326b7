//! A source file, its function, and the files that the judge builds in its place.

use std::ffi::OsString;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use super::code::Tokens;
use super::{Code, Language, Prebuilt};
use crate::files;
use crate::interface::{Declarations, Declared, Interface, Kind, Plan, Shape, Unfit};

/// A user's file in a language that the judge knows.
pub struct Source<'a> {
    pub path: &'a Path,
    pub text: &'a str,
    pub language: &'static dyn Language,
    pub code: Code<'a>,
    analysis: Arc<Analysis>,
}

/// What has been read from one text. Each part is worked out once, when it is first needed.
#[derive(Default)]
pub struct Analysis {
    tokens: OnceLock<Arc<Tokens>>,
    declarations: OnceLock<Declarations>,
    reads_stdin: OnceLock<bool>,
}

impl<'a> Source<'a> {
    #[cfg(test)]
    pub fn new(path: &'a Path, text: &'a str, language: &'static dyn Language) -> Self {
        Self::with_analysis(path, text, language, Arc::default())
    }

    /// `analysis` is new, or comes from an earlier use of the same text.
    pub fn with_analysis(
        path: &'a Path,
        text: &'a str,
        language: &'static dyn Language,
        analysis: Arc<Analysis>,
    ) -> Self {
        let syntax = language.syntax();
        let tokens = analysis.tokens.get_or_init(|| Tokens::new(text, syntax)).clone();
        Self { path, text, language, code: Code::with_tokens(text, syntax, tokens), analysis }
    }

    pub fn declarations(&self) -> &Declarations {
        self.analysis.declarations.get_or_init(|| self.language.declarations(self))
    }

    /// The sites' node class that the file defines for itself, outside any `#if`.
    pub fn own_node_class(&self) -> Option<&'static str> {
        let code = &self.code;
        let defines = |class: &&str| {
            code.level(code.all()).any(|at| {
                code.text(at) == *class
                    && ["class", "struct", "type"].contains(&code.before(at))
                    && ["{", ":", "(", "struct"].contains(&code.text(at + 1))
            })
        };
        let has_conditions = code.has_any(&["ifdef", "ifndef"]);
        ["ListNode", "TreeNode"].into_iter().find(defines).filter(|_| !has_conditions)
    }

    /// Whether anything in the file reads stdin.
    pub fn reads_stdin(&self) -> bool {
        let reads = |index| self.language.reads_stdin_at(&self.code, index);
        *self.analysis.reads_stdin.get_or_init(|| self.code.all().any(reads))
    }
}

/// One way to build a file. The default takes the file as it is.
#[derive(Default)]
pub struct Staging {
    /// Written to the build's folder, by name.
    pub files: Vec<(String, String)>,
    /// Which of them is `{source}` to the build, and which to the run; otherwise the user's file is.
    pub built: Option<String>,
    pub run: Option<String>,
    /// For GCC and Clang: text that is the same for every problem, and is read before the built
    /// file. In C++ it is precompiled.
    pub header: String,
    pub also_built: Vec<String>,
    pub prebuilt: Vec<Prebuilt>,
    /// The user's other files that were copied into `files`.
    pub inputs: Vec<PathBuf>,
    /// `{class}`, if it is not the name of the file.
    pub class: Option<String>,
    /// Added to the run command.
    pub arguments: Vec<OsString>,
    /// Where the user's function is.
    pub function_line: Option<usize>,
    /// It is tried only if this holds for what the compiler said of the way before it. If it fails
    /// too, that earlier failure is the one to report.
    pub mends: Option<fn(&str) -> bool>,
}

impl Staging {
    /// The value of `{class}` for the file `source`.
    pub fn class(&self, source: &Path) -> String {
        self.class.clone().unwrap_or_else(|| files::stem(source))
    }
}

/// A function-style solution, found in its file.
pub struct Function<'a> {
    pub source: &'a Source<'a>,
    pub interface: &'a Interface,
    pub declarations: &'a Declarations,
    pub plan: Plan,
}

impl<'a> Function<'a> {
    pub fn find(source: &'a Source<'a>, interface: &'a Interface) -> Result<Self, Unfit> {
        let declarations = source.declarations();
        Ok(Self { source, interface, plan: interface.plan(declarations)?, declarations })
    }

    /// The declaration of the function, or of a class's constructor.
    pub fn declared(&self) -> Option<&Declared> {
        self.declarations.functions.get(self.plan.calls[0].declared?)
    }

    /// Whether it takes as many arguments as the problem gives.
    pub fn fits(&self) -> bool {
        self.declared().map_or(0, |each| each.parameters.len()) == self.plan.calls[0].passes.len()
    }

    /// Whether it is a class or in a `Solution`, or has the site's names for its parameters.
    pub fn looks_like_site_code(&self) -> bool {
        let declared = self.declared().into_iter().flat_map(|each| &each.parameters);
        self.plan.kind == Kind::Class
            || self.plan.owner.as_deref() == Some("Solution")
            || declared.zip(self.interface.parameters()).all(|((name, _), each)| *name == each.name)
    }

    /// The node classes that the calls take or return, and the others that the file mentions.
    pub(super) fn shapes(&self) -> Vec<Shape> {
        let (code, mut shapes) = (&self.source.code, self.plan.shapes());
        for class in ["ListNode", "TreeNode", "Node"] {
            if code.has(&[class]) && shapes.iter().all(|shape| shape.class() != class) {
                shapes.extend(code.node_type(class).and_then(|kind| kind.shape()));
            }
        }
        shapes.retain(|&shape| shape != Shape::Unknown);
        shapes
    }

    pub(super) fn staging(&self, files: Vec<(String, String)>) -> Staging {
        Staging { files, function_line: Some(self.plan.calls[0].line), ..Staging::default() }
    }

    /// A driver that is run with the arguments `SOURCE PLAN`.
    pub(super) fn interpreted(&self, name: &str, driver: &str) -> Staging {
        Staging {
            run: Some(name.to_owned()),
            arguments: vec![self.source.path.into(), self.plan.to_json().into()],
            ..self.staging(vec![(name.to_owned(), driver.to_owned())])
        }
    }
}

/// Turns parts of a text into spaces, so that everything else keeps its place.
pub(super) fn blank(text: &str, parts: impl Iterator<Item = Range<usize>>) -> String {
    let mut bytes = text.as_bytes().to_vec();
    for part in parts {
        bytes[part].iter_mut().filter(|byte| **byte != b'\n').for_each(|byte| *byte = b' ');
    }
    String::from_utf8_lossy(&bytes).into_owned()
}
