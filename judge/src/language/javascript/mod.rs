//! JavaScript, for Node.js. TypeScript shares its reader and its driver.

mod debugger;
mod declarations;
mod demonstration;
mod packages;
pub(super) mod staging;
mod statements;
mod types;

use super::tokens::Syntax;
use super::{Code, Function, Language, Messages, Preload, Source, Staging, Tools};
use crate::interface::Declarations;
use crate::model::Site;

const SYNTAX: Syntax = Syntax {
    raw_spans: &[("/*", "*/"), ("`", "`")],
    has_regexes: true,
    keeps_literals: true,
    ..Syntax::C
};

pub(super) const TOOLS: Tools = Tools {
    folder_module: Some("index"),
    module_extensions: &["js", "cjs", "mjs"],
    reads_any_bytes: |_| true,
    preload: Some(Preload {
        variable: "NODE_OPTIONS",
        flag: "--require",
        name: "blocking.cjs",
        text: include_str!("templates/blocking.cjs"),
    }),
    interpreters: &["node"],
    real_path_query: &["-p", "process.execPath"],
    out_of_memory: Some("JavaScript heap out of memory"),
    debugging: debugger::DEBUGGING,
    ..Tools::PLAIN
};

pub struct JavaScript;

impl Language for JavaScript {
    fn name(&self) -> &'static str {
        "javascript"
    }

    fn commands(&self) -> &'static str {
        include_str!("commands.toml")
    }

    fn syntax(&self) -> &'static Syntax {
        &SYNTAX
    }

    fn declarations(&self, source: &Source) -> Declarations {
        declarations::read(&source.code)
    }

    fn reads_stdin_at(&self, code: &Code, index: usize) -> bool {
        ["stdin", "readFileSync", "readSync", "createReadStream"].contains(&code.text(index))
    }

    fn is_only_definitions(&self, code: &Code) -> bool {
        let defines = code.has_any(&["function", "class"]) || code.has(&["=", ">"]);
        defines && !code.has_any(&["console", "stdout", "writeSync", "writeFileSync"])
    }

    fn program(&self, _source: &Source) -> Staging {
        with_check(Staging::default())
    }

    fn function(&self, function: &Function) -> Result<Vec<Staging>, String> {
        Ok(vec![with_check(staging::driver(
            function,
            Some(staging::without_demonstration(function)),
        ))])
    }

    fn tools(&self) -> &'static Tools {
        &TOOLS
    }

    fn messages(&self) -> &dyn Messages {
        self
    }
}

impl Messages for JavaScript {
    fn crash(&self, stderr: &str) -> Option<String> {
        let is_error = |name: &str| name.ends_with("Error") && !name.contains(' ');
        stderr.lines().rfind(|line| line.split(':').next().is_some_and(is_error)).map(str::to_owned)
    }

    fn missing_package(&self, messages: &str, site: Option<&Site>) -> Option<String> {
        let marks = ["Cannot find module '", "Cannot find package '"];
        let (_, rest) = marks.iter().find_map(|mark| messages.split_once(mark))?;
        let name = rest.split(['\'', '/']).next()?;
        let site = Site::with_library(site, name)?.name;
        Some(format!("{site} has the package {name}; run `npm install {name}` beside the solution"))
    }
}

/// Adds the script that the build command loads.
fn with_check(mut staging: Staging) -> Staging {
    staging.files.push(("check.cjs".to_owned(), include_str!("templates/check.cjs").to_owned()));
    staging
}
