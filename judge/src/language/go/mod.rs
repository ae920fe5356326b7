//! Go, for a file that `go build` builds alone.

mod debugger;
mod declarations;
mod driver;
mod imports;
mod messages;

use super::compiled::declared;
use super::tokens::Syntax;
use super::{Code, Function, Joining, Language, Messages, Source, Staging, Tools};
use crate::interface::Declarations;
use crate::model::Site;

const TOOLS: Tools = Tools {
    joining: Joining::Sources,
    // A build downloads nothing, and runs no C compiler.
    environment: |_| ["GOPROXY=off", "GOTOOLCHAIN=local", "CGO_ENABLED=0"].map(Into::into).into(),
    cache_variable: Some("GOCACHE"),
    reads_neighbours: false,
    grows_own_stack: true,
    debugging: debugger::DEBUGGING,
    ..Tools::PLAIN
};

pub struct Go;

impl Language for Go {
    fn name(&self) -> &'static str {
        "go"
    }

    fn commands(&self) -> &'static str {
        include_str!("commands.toml")
    }

    fn syntax(&self) -> &'static Syntax {
        &Syntax { raw_spans: &[("/*", "*/"), ("`", "`")], ..Syntax::C }
    }

    fn declarations(&self, source: &Source) -> Declarations {
        Declarations {
            functions: declared(&source.code, declarations::functions(source)),
            unimported: imports::added(source).iter().map(|each| each.name.to_owned()).collect(),
            ..Declarations::default()
        }
    }

    fn reads_stdin_at(&self, code: &Code, index: usize) -> bool {
        code.text(index) == "Stdin"
            || (code.is_at(index, &["fmt", "."]) && code.text(index + 2).starts_with("Scan"))
    }

    fn is_only_definitions(&self, code: &Code) -> bool {
        code.has(&["func"]) && !code.has(&["func", "main"])
    }

    /// A copy is built, because Go reads meanings into names such as `a_test.go` and `_a.go`.
    fn program(&self, source: &Source) -> Staging {
        Staging {
            files: vec![("solution.go".to_owned(), driver::located(source, source.text))],
            built: Some("solution.go".to_owned()),
            ..Staging::default()
        }
    }

    fn function(&self, function: &Function) -> Result<Vec<Staging>, String> {
        Ok(vec![driver::staging(function)])
    }

    fn tools(&self) -> &'static Tools {
        &TOOLS
    }

    fn messages(&self) -> &dyn Messages {
        self
    }
}

impl Messages for Go {
    fn missing_package(&self, messages: &str, _site: Option<&Site>) -> Option<String> {
        messages::missing_package(messages)
    }

    fn tidy(&self, messages: &str) -> String {
        messages::tidy(messages)
    }

    fn uncaught_exception<'a>(&self, stderr: &'a str) -> Option<&'a str> {
        messages::panic(stderr)
    }

    fn crash(&self, stderr: &str) -> Option<String> {
        messages::crash(stderr)
    }
}
