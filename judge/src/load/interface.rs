//! Infers how to call a solution from its text and from the problem's cases.

use std::cell::LazyCell;
use std::path::Path;

use crate::build::{intent, Intent, SourceFile, Style};
use crate::files;
use crate::interface::{self, Example, Interface, Remarks, Stated};
use crate::model::{Case, Problem};

/// The smallest cases serve as examples, up to this many and this many bytes of input.
const MOST_EXAMPLES: usize = 50;
const MOST_BYTES: u64 = 1 << 18;

/// What a file that is meant to be called implies.
pub enum Call {
    Inferred(Interface, Remarks),
    /// Why the cases cannot call it.
    Impossible(String),
}

/// Returns `None` if the file is a stdin program, or fits the problem's interface as that is.
/// `asked` is the style that the user chose.
pub fn infer(problem: &Problem, file: &SourceFile, asked: Option<Style>) -> Option<Call> {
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
    let stem = source.path.file_stem().unwrap_or_default().to_string_lossy();
    let stated = Stated {
        title: &format!("{}\n{stem}", problem.title),
        url: problem.url.as_deref().unwrap_or_default(),
        in_place: problem.running.is_in_place,
        returns_nodes: problem.running.returns_nodes,
    };
    match interface::infer(declarations, source.text, &examples(), stated) {
        Ok((interface, remarks)) => Some(Call::Inferred(interface, remarks)),
        Err(_) if fits => None,
        Err(reason) => (intent == Intent::Function).then_some(Call::Impossible(reason)),
    }
}

/// The input and the expected output of each of the smallest cases.
fn smallest(cases: &[Case]) -> Vec<[String; 2]> {
    let mut sized: Vec<(u64, &Case)> = cases.iter().map(|case| (case.input_size(), case)).collect();
    sized.sort_by_key(|(size, _)| *size);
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
