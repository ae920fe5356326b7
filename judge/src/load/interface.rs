//! Decides how to run a solution, from its text and from the problem's cases.

use std::cell::LazyCell;
use std::path::Path;

use crate::build::{SourceFile, Style, StyleChoice};
use crate::files;
use crate::interface::{self, Example, Interface, Remarks, Stated};
use crate::language::Source;
use crate::model::{Case, Problem, Site};

/// The smallest cases serve as examples, up to this many and this many bytes of input.
const MOST_EXAMPLES: usize = 50;
const MOST_BYTES: u64 = 1 << 18;

/// How one solution runs on one problem. It is worked out once, and every build is given it.
pub struct Calling {
    /// The function that the file implies, if the problem's own does not serve.
    pub inferred: Option<(Interface, Remarks)>,
    /// Why the cases cannot call it, if it is meant to be called.
    pub uncallable: Option<String>,
    pub choice: StyleChoice,
}

impl Calling {
    /// `file` is `None` if the judge does not know its language. `asked` is the user's choice.
    pub fn of(problem: &Problem, file: Option<&SourceFile>, asked: Option<Style>) -> Self {
        let (inferred, uncallable) =
            match file.and_then(|file| infer(problem, file, asked)).transpose() {
                Ok(inferred) => (inferred, None),
                Err(reason) => (None, Some(reason)),
            };
        let own = inferred.as_ref().map(|(interface, _)| interface);
        let choice = StyleChoice::new(asked, own.or(problem.callable_interface()), file);
        Self { inferred, uncallable, choice }
    }
}

/// Returns `None` if the file is a stdin program, or fits the problem's interface as that is.
fn infer(
    problem: &Problem,
    file: &SourceFile,
    asked: Option<Style>,
) -> Option<Result<(Interface, Remarks), String>> {
    let source = problem.lets_solution_choose_interface().then(|| file.source())??;
    let texts = LazyCell::new(|| smallest(&problem.cases.list));
    let examples = || Vec::from_iter(texts.iter().map(|[input, output]| Example { input, output }));
    let are_calls = || examples().iter().any(Example::is_plainly_a_call);
    let intent = intent(&source, asked, problem.site, &are_calls);
    if intent == Intent::Program {
        return None;
    }
    let declarations = source.declarations();
    let known = problem.running.interface.as_ref();
    let fits = known.is_some_and(|known| known.plan(declarations).is_ok());
    // The reference is analysed again for its remarks, which the problem does not keep.
    if fits && problem.kit.solution.as_deref() != Some(source.path) {
        return None;
    }
    let stem = files::stem(source.path);
    let stated = Stated {
        title: &format!("{}\n{stem}", problem.title),
        url: problem.url.as_deref().unwrap_or_default(),
        in_place: problem.running.is_in_place,
        returns_nodes: problem.running.returns_nodes,
    };
    match interface::infer(declarations, source.text, &examples(), stated) {
        Err(_) if fits || intent != Intent::Function => None,
        result => Some(result),
    }
}

/// How a file is meant to run, as far as that shows before its function is known.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Intent {
    Program,
    /// It is called if the examples fit one of its functions.
    Either,
    /// It makes no sense as a stdin program.
    Function,
}

/// `are_calls` says that the cases are written as a function's arguments.
fn intent(
    source: &Source,
    asked: Option<Style>,
    site: Option<&Site>,
    are_calls: &dyn Fn() -> bool,
) -> Intent {
    match (asked, site.map(|site| site.calls_function)) {
        (Some(Style::Function), _) => return Intent::Function,
        (Some(Style::Stdin), _) | (_, Some(false)) => return Intent::Program,
        _ => {}
    }
    let has_solution_class = source.code.has(&["Solution"]);
    let are_calls = || site.is_some() || are_calls();
    if source.reads_stdin() {
        let may_be_called = (site.is_some() || has_solution_class) && are_calls();
        return if may_be_called { Intent::Either } else { Intent::Program };
    }
    let has_callee = || site.is_some() || !source.declarations().functions.is_empty();
    match (are_calls(), source.language.is_only_definitions(&source.code)) {
        (false, false) => Intent::Program,
        (true, true) => Intent::Function,
        (true, false) if has_callee() => Intent::Function,
        (false, true) if has_solution_class => Intent::Function,
        _ => Intent::Either,
    }
}

/// The input and the expected output of each of the smallest cases.
fn smallest(cases: &[Case]) -> Vec<[String; 2]> {
    let mut sized: Vec<(u64, &Case)> = cases.iter().map(|case| (case.input_size(), case)).collect();
    sized.sort_by_cached_key(|(size, _)| *size);
    let mut total = 0;
    let kept =
        sized.into_iter().take(MOST_EXAMPLES).enumerate().take_while(|(index, (size, _))| {
            total += size;
            total <= MOST_BYTES || (*index == 0 && total <= 16 * MOST_BYTES)
        });
    let texts = |case: &Case| {
        let is_short = |path: &&Path| path.metadata().is_ok_and(|file| file.len() <= MOST_BYTES);
        let output =
            case.expected.as_deref().filter(is_short).and_then(|path| files::read_text(path).ok());
        Some([files::read_text(&case.input).ok()?, output.unwrap_or_default()])
    };
    kept.filter_map(|(_, (_, case))| texts(case)).collect()
}
