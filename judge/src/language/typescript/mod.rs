//! TypeScript, for Node.js. Its types are removed, and the rest is JavaScript.

use serde_json::json;

use super::javascript::staging::{self, LOADER, MAIN};
use super::javascript::{self, JavaScript};
use super::tokens::Syntax;
use super::{Code, Function, Language, Messages, Source, Staging, Tools};
use crate::interface::Declarations;

const COMPILER: (&str, &str) = ("compile.cjs", include_str!("templates/compile.cjs"));
const PROGRAM: (&str, &str) = (MAIN, include_str!("templates/main.cjs"));

const TOOLS: Tools = Tools {
    indirect: &["tsc"],
    // Its build lists the files that it reads.
    reads_neighbours: false,
    ..javascript::TOOLS
};

pub struct TypeScript;

impl Language for TypeScript {
    fn name(&self) -> &'static str {
        "typescript"
    }

    fn commands(&self) -> &'static str {
        include_str!("commands.toml")
    }

    fn syntax(&self) -> &'static Syntax {
        JavaScript.syntax()
    }

    fn declarations(&self, source: &Source) -> Declarations {
        JavaScript.declarations(source)
    }

    fn reads_stdin_at(&self, code: &Code, index: usize) -> bool {
        JavaScript.reads_stdin_at(code, index)
    }

    fn is_only_definitions(&self, code: &Code) -> bool {
        JavaScript.is_only_definitions(code)
    }

    fn program(&self, source: &Source) -> Staging {
        let scripts = [LOADER, PROGRAM].map(|(name, text)| (name.to_owned(), text.to_owned()));
        with_compiler(
            source,
            source.text,
            true,
            Staging { files: scripts.into(), ..Staging::default() },
        )
    }

    fn function(&self, function: &Function) -> Result<Vec<Staging>, String> {
        let text = staging::without_demonstration(function);
        Ok(vec![with_compiler(function.source, &text, false, staging::driver(function, None))])
    }

    fn messages(&self) -> &dyn Messages {
        &JavaScript
    }

    fn tools(&self) -> &'static Tools {
        &TOOLS
    }
}

fn with_compiler(source: &Source, text: &str, is_program: bool, mut staging: Staging) -> Staging {
    let job =
        json!({"source": source.path.to_string_lossy(), "text": text, "isProgram": is_program});
    staging.files.push(("source.json".to_owned(), job.to_string()));
    staging.files.push((COMPILER.0.to_owned(), COMPILER.1.to_owned()));
    staging
}
