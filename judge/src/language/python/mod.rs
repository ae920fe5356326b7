//! Python, for CPython and PyPy.

mod annotation;
mod debugger;
mod declarations;
mod server;
pub(super) mod version;

use super::tokens::Syntax;
use super::{Code, Function, Language, Messages, Source, Staging, Tools};
use crate::interface::Declarations;
use crate::model::Site;

const DRIVER: &str = include_str!("templates/driver.py");

/// What Python 3 says of code that was written for Python 2.
const PYTHON_2: [&str; 14] = [
    "Missing parentheses in call to",
    "name 'xrange'",
    "name 'raw_input'",
    "name 'unichr'",
    "name 'unicode'",
    "name 'long'",
    "name 'cmp'",
    "attribute 'maxint'",
    "attribute 'iteritems'",
    "attribute 'iterkeys'",
    "attribute 'itervalues'",
    "attribute 'has_key'",
    "module named 'Queue'",
    "multiple exception types must be",
];

const PYPY_ADVICE: &str = "PyPy is often several times faster; to use it, set run = [\"pypy3\", \"{source}\"] under [languages.python] in judge.toml";

const TOOLS: Tools = Tools {
    probes: &[("python3", "--version")],
    folder_module: Some("__init__"),
    reads_any_bytes: declares_encoding,
    interpreters: &["python", "python3", "pypy", "pypy3", "py"],
    real_path_query: &["-S", "-X", "utf8", "-c", "import sys; print(sys.executable)"],
    server: Some(server::command),
    advice_when_slow: Some(("python", PYPY_ADVICE)),
    debugging: debugger::DEBUGGING,
    ..Tools::PLAIN
};

pub struct Python;

impl Language for Python {
    fn name(&self) -> &'static str {
        "python"
    }

    fn commands(&self) -> &'static str {
        include_str!("commands.toml")
    }

    fn syntax(&self) -> &'static Syntax {
        &Syntax {
            line_comment: "#",
            raw_spans: &[("\"\"\"", "\"\"\""), ("'''", "'''")],
            methods_need_receiver: true,
            ..Syntax::C
        }
    }

    fn declarations(&self, source: &Source) -> Declarations {
        declarations::declarations(source)
    }

    fn reads_stdin_at(&self, code: &Code, index: usize) -> bool {
        let is = |words: &[&str]| code.is_at(index, words);
        let attribute = if is(&["stdin", ".", "buffer"]) { index + 4 } else { index + 2 };
        let is_alias = code.text(attribute).starts_with("read") && code.text(attribute + 1) != "(";
        (is(&["input", "("]) && code.before(index) != ".")
            || is(&["open", "(", "0"])
            || is(&["fileinput", "."])
            || (is(&["stdin"]) && !is_alias && !["import", ","].contains(&code.before(index)))
    }

    fn reads_stdin_when_loaded(&self, code: &Code) -> bool {
        code.all().any(|index| {
            self.reads_stdin_at(code, index) && !code.line_to(index).starts_with([' ', '\t'])
        })
    }

    /// It has functions, but no `main` and no printing outside a `Solution`.
    fn is_only_definitions(&self, code: &Code) -> bool {
        !code.has(&["main", "("])
            && (code.has(&["Solution"])
                || (code.has_any(&["def", "lambda"])
                    && !code.has_any(&["print", "stdout", "write"])))
    }

    fn function(&self, function: &Function) -> Result<Vec<Staging>, String> {
        Ok(vec![function.interpreted("driver.py", DRIVER)])
    }

    fn tools(&self) -> &'static Tools {
        &TOOLS
    }

    fn messages(&self) -> &dyn Messages {
        self
    }
}

impl Messages for Python {
    fn tidy(&self, messages: &str) -> String {
        messages.lines().map(|line| with_hint(line) + "\n").collect()
    }

    fn uncaught_exception<'a>(&self, stderr: &'a str) -> Option<&'a str> {
        let (_, trace) = stderr.rsplit_once("Traceback (most recent call last):\n")?;
        trace.lines().find(|line| !line.starts_with(' '))
    }

    fn crash(&self, stderr: &str) -> Option<String> {
        self.uncaught_exception(stderr).map(with_hint)
    }

    fn missing_package(&self, messages: &str, site: Option<&Site>) -> Option<String> {
        let exception = self.uncaught_exception(messages)?;
        let module =
            exception.strip_prefix("ModuleNotFoundError: No module named '")?.strip_suffix('\'')?;
        let site = Site::with_library(site, module)?.name;
        let package = match module {
            "atcoder" => "ac-library-python",
            "sklearn" => "scikit-learn",
            "z3" => "z3-solver",
            same => same,
        };
        Some(format!("{site} has the module {module}; run `pip install {package}`"))
    }
}

fn with_hint(line: &str) -> String {
    if line.contains("bdb.BdbQuit") {
        return format!("{line} (the program reached a breakpoint; run it with --debugger)");
    }
    let is_old = PYTHON_2.iter().any(|sign| line.contains(sign));
    format!("{line}{}", if is_old { " (this is Python 2; only Python 3 is run)" } else { "" })
}

/// A file may declare its encoding on one of its first two lines.
fn declares_encoding(text: &str) -> bool {
    let declares_another = |line: &str| {
        let declared = ["coding:", "coding="].iter().find_map(|mark| line.split_once(mark));
        declared.is_some_and(|(_, name)| !name.trim_start().to_lowercase().starts_with("utf"))
    };
    text.lines().take(2).filter(|line| line.starts_with('#')).any(declares_another)
}
