//! Gives a problem with no `[function]` the interface that a solution file and its cases imply.

use std::path::Path;

use crate::files;
use crate::interface::{self, Example, Remarks, Stated};
use crate::language::{self, LanguageTable, Source};
use crate::model::{Case, Comparison, Judging, Problem};

/// The smallest cases serve as examples, up to this many and this many bytes of input.
const MOST_EXAMPLES: usize = 50;
const MOST_BYTES: u64 = 1 << 18;
/// What the sites allow a double, which they print with five decimals.
const TOLERANCE: f64 = 1e-5;

/// Leaves the problem alone unless the file is meant to be called, as `is_asked` may say it is.
pub fn infer(problem: &mut Problem, languages: &LanguageTable, path: &Path, is_asked: bool) {
    let site_calls = problem.site.map(|site| site.calls_function);
    if (problem.running.interface.is_some() && !problem.running.is_inferred)
        || problem.checking.judging.is_interactive()
        || (site_calls == Some(false) && !is_asked)
    {
        return;
    }
    let language = languages.of(path).and_then(|commands| commands.language);
    // A file that cannot be read is reported when it is built.
    let (Some(language), Ok(text)) = (language, files::read_text(path)) else { return };
    let text = language::submitted(&text).unwrap_or(text);
    let source = Source::new(path, &text, language);
    let reads_stdin = source.reads_stdin();
    if reads_stdin && !is_asked && site_calls.is_none() && !source.code.has(&["Solution"]) {
        return;
    }
    let texts = smallest(&problem.cases.list);
    let examples: Vec<Example> =
        texts.iter().map(|[input, output]| Example { input, output }).collect();
    let are_calls = site_calls.is_some() || examples.iter().any(Example::is_plainly_a_call);
    let is_idle = !reads_stdin && language.is_only_definitions(&source.code);
    if !(is_asked || are_calls || is_idle) {
        return;
    }
    let declarations = language.declarations(&source);
    if problem.running.interface.as_ref().is_some_and(|known| known.plan(&declarations).is_ok()) {
        if problem.kit.solution.as_deref() != Some(path) {
            problem.remarks = Remarks::default();
        }
        return;
    }
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let stated = Stated {
        title: &format!("{} {stem}", problem.title),
        in_place: problem.running.is_in_place,
    };
    match interface::infer(&declarations, &text, &examples, stated) {
        Ok((interface, remarks)) => {
            problem.remarks = remarks;
            if let (Judging::Compare(comparison), true) =
                (&mut problem.checking.judging, interface.answers_doubles())
            {
                if comparison.tolerance().is_none() && *comparison != Comparison::Exact {
                    *comparison = comparison.with_tolerance(TOLERANCE);
                }
            }
            (problem.running.interface, problem.running.is_inferred, problem.uncallable) =
                (Some(interface), true, None);
        }
        Err(reason) => {
            let is_site_code = are_calls || source.code.has(&["Solution"]);
            let expects_a_call = !declarations.functions.is_empty() || site_calls == Some(true);
            if is_asked || (!reads_stdin && is_site_code && (is_idle || expects_a_call)) {
                problem.uncallable = Some((path.to_owned(), reason));
            }
        }
    }
}

/// Each one's input and output.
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
