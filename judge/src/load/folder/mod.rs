//! Finds the cases in a folder, and pairs each input with its expected output.

mod layout;
mod unknown_names;
mod walk;

use std::collections::HashSet;
use std::path::{Path, PathBuf};

pub use self::layout::{case_key, is_case_file, is_input_file, natural_key};
use self::layout::{CaseFile, Role};
use crate::files::{self, shown};
use crate::model::{Case, Cases, Fault};

/// The cases in a folder and in all its subfolders.
pub fn discover(folder: &Path) -> Cases {
    discover_to_depth(folder, usize::MAX)
}

/// The cases among the folder's own files, without its subfolders.
pub fn discover_flat(folder: &Path) -> Cases {
    discover_to_depth(folder, 1)
}

fn discover_to_depth(folder: &Path, depth: usize) -> Cases {
    let mut found = Cases { folder: folder.to_owned(), ..Cases::default() };
    let mut texts = Vec::new();
    let mut parts = walk::case_files(&mut found, depth, &mut texts);
    parts
        .retain(|(file, path)| !(file.role == Role::Output && is_a_out(path) && is_compiled(path)));
    parts.sort_unstable_by(|(one, a), (other, b)| {
        (&one.key, one.role, a.as_os_str()).cmp(&(&other.key, other.role, b.as_os_str()))
    });
    let mut groups = Vec::<Vec<(CaseFile, PathBuf)>>::new();
    for part in parts {
        match groups.last_mut().filter(|group| group[0].0.key == part.0.key) {
            Some(group) => group.push(part),
            None => groups.push(vec![part]),
        }
    }
    found.warnings.extend(groups.iter_mut().filter_map(assign_roles));
    // A lone file with an ambiguous name is a case only if others of its pattern there are paired.
    let pattern = |group: &[(CaseFile, PathBuf)]| {
        let (file, path) = &group[0];
        Some((file.guess.as_ref()?.pattern, path.parent()?.to_owned()))
    };
    let paired: HashSet<_> =
        groups.iter().filter(|group| is_whole(group)).filter_map(|group| pattern(group)).collect();
    for group in &groups {
        if pattern(group).is_none_or(|own| paired.contains(&own)) {
            found.pair(group);
        }
    }
    if found.list.is_empty() {
        found.list = bare_inputs(folder);
    }
    found.warnings.extend(unknown_names::warning(texts, &found));
    found.list.sort_by_cached_key(|case| layout::natural_key(&case.name));
    found
}

/// The text files of a folder named `in`, as the tools of a heuristic contest make them.
fn bare_inputs(folder: &Path) -> Vec<Case> {
    let case = |input: PathBuf| {
        let below = Path::new(folder.file_name()?).join(input.file_name()?);
        layout::classify(&below).filter(|file| file.role == Role::Input && file.guess.is_none())?;
        let name = input.file_stem()?.to_string_lossy().into_owned();
        Some(Case { name, input, ..Case::default() })
    };
    let entries = files::entries(folder).unwrap_or_default();
    entries.into_iter().filter(|path| path.is_file()).filter_map(case).collect()
}

fn is_whole(group: &[(CaseFile, PathBuf)]) -> bool {
    let has = |is_input: bool| group.iter().any(|(file, _)| (file.role == Role::Input) == is_input);
    has(true) && has(false)
}

/// Where the names alone make no pair, as in `in/in01` and `out/in01`, the folders decide the
/// roles. A file with an ambiguous name, such as `1.dat`, is dropped in favour of one such as
/// `1.in`. Returns a warning if that drops a whole pair.
fn assign_roles(group: &mut Vec<(CaseFile, PathBuf)>) -> Option<String> {
    let lies_in = |role| group.iter().any(|(file, _)| file.folder_role == Some(role));
    if !is_whole(group) && lies_in(Role::Input) && lies_in(Role::Output) {
        group.iter_mut().for_each(|(file, _)| file.role = file.folder_role.unwrap_or(file.role));
        group.sort_by_key(|(file, _)| file.role);
    }
    let mut dropped = Vec::new();
    for is_input in [true, false] {
        let is_of_side = |file: &CaseFile| (file.role == Role::Input) == is_input;
        if group.iter().any(|(file, _)| is_of_side(file) && file.guess.is_none()) {
            let has_answer =
                group.iter().any(|(file, _)| file.role == Role::Answer && file.guess.is_none());
            let yields =
                |file: &CaseFile| file.guess.is_some() && (has_answer || file.role != Role::Answer);
            dropped.extend(group.extract_if(.., |(file, _)| is_of_side(file) && yields(file)));
        }
    }
    let ((_, skipped), (_, kept)) = (dropped.first()?, group.first()?);
    is_whole(&dropped).then(|| {
        format!(
            "{} is skipped, because {} has the same case name; rename one of the two cases",
            shown(skipped),
            shown(kept)
        )
    })
}

impl Cases {
    /// Takes the files that have one key, inputs first and `.ans` next.
    fn pair(&mut self, group: &[(CaseFile, PathBuf)]) {
        let (inputs, outputs) =
            group.split_at(group.partition_point(|(file, _)| file.role == Role::Input));
        if inputs.is_empty() {
            for (_, path) in outputs.iter().filter(|(_, path)| !is_a_out(path)) {
                let message =
                    format!("{} has no input; add the matching .in, or remove it", shown(path));
                self.orphans.push(Fault::at(path, message));
            }
        }
        for (index, (file, input)) in inputs.iter().enumerate() {
            // `input1.in` and `in1.in` are different cases, each with the output of its own name.
            let is_alone = inputs.len() == 1;
            let mut partners =
                outputs.iter().filter(|(other, _)| is_alone || other.name == file.name);
            let (expected, rival) = (partners.next(), partners.next());
            let twin = inputs
                .iter()
                .enumerate()
                .find(|(at, (other, _))| *at != index && other.name == file.name);
            let clash = match (twin, expected, rival) {
                (Some((at, _)), ..) if at < index => continue,
                (Some((_, (_, twin))), ..) => Some((input, twin)),
                (_, Some((one, first)), Some((other, second))) if one.role == other.role => {
                    Some((first, second))
                }
                _ => None,
            };
            match clash {
                Some((one, other)) => self.faults.push(Fault::at(
                    other,
                    format!(
                        "{} and {} both claim the case name `{}`; rename or remove one",
                        shown(one),
                        shown(other),
                        file.name
                    ),
                )),
                None => self.list.push(Case {
                    name: file.name.clone(),
                    input: input.clone(),
                    expected: expected.map(|(_, path)| path.clone()),
                    unwritten: expected.is_none().then(|| {
                        let relative = input.strip_prefix(&self.folder).unwrap_or(input);
                        let guessed =
                            file.guess.as_ref().map(|guess| guess.partner.as_str().into());
                        self.folder.join(
                            guessed
                                .unwrap_or_else(|| layout::expected_beside(relative, &file.name)),
                        )
                    }),
                }),
            }
        }
    }
}

fn is_a_out(path: &Path) -> bool {
    path.ends_with("a.out")
}

/// Whether the file is ELF or Mach-O. Otherwise `a.out` is the expected output of `a.in`.
fn is_compiled(path: &Path) -> bool {
    matches!(&files::head_of(path, 4)[..], b"\x7FELF" | b"\xCF\xFA\xED\xFE" | b"\xCA\xFE\xBA\xBE")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::files;

    /// Each case's input and expected output, as `a>b`, in a folder of these files.
    fn pairs(names: &str) -> String {
        let folder = tempfile::tempdir().unwrap();
        for name in names.split(' ') {
            files::create(&folder.path().join(name), b"").unwrap();
        }
        let found = discover(folder.path());
        assert!(found.faults.is_empty(), "{:?}", found.faults);
        let name = |path: &Path| {
            crate::files::with_slashes(
                path.strip_prefix(folder.path()).unwrap().display().to_string(),
            )
        };
        let pair = |case: &Case| {
            format!(
                "{}>{}",
                name(&case.input),
                case.expected.as_deref().map(name).unwrap_or_default()
            )
        };
        found.list.iter().map(pair).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn archives_pair_by_the_names_that_they_use() {
        for pair in [
            "01>01.a",
            "tests/t7>tests/t7.ans",
            "x.in.1a>x.out.1a",
            "x.dummy.in.2>x.dummy.out.2",
            "I.1>O.1",
            "input.003>output.003",
            "1.in>1.sol",
            "1.input>1.answer",
            "1-x.in>1-x.ok",
            "x-1.dat>x-1.diff",
            "X.INP>X.OUT",
            "s_1_input.txt>s_1_output.txt",
            "ts1-in.txt>ts1-ans.txt",
            "a_input0.txt>a_output0.txt",
            "in1.txt>ans1.txt",
            "2_input.txt>2_expected.txt",
            "input2.txt>expected2.txt",
            "c/input.txt>c/expected_output.txt",
            "in/in01>out/in01",
            "in/out1>out/out1",
            "inputs/1.txt>outputs/1.txt",
            "in/1.dat>out/1.dat",
            "input/input1.txt>input/output1.txt",
        ] {
            assert_eq!(pairs(&pair.replace('>', " ")), pair);
        }
    }

    #[test]
    fn a_doubtful_name_counts_only_among_its_like() {
        assert_eq!(
            pairs("1.in 1.out 1.sol 1.dat libm.a table.dat sol2 1.in.download"),
            "1.in>1.out"
        );
        assert_eq!(pairs("01 01.a 02 sol2 other/03"), "01>01.a 02>");
    }

    #[test]
    fn an_expected_output_wins_over_what_a_program_wrote() {
        assert_eq!(pairs("input.txt output.txt expected.txt"), "input.txt>expected.txt");
    }

    #[test]
    fn a_pair_with_unknown_names_is_not_skipped_in_silence() {
        let warnings = |names: &str| {
            let folder = tempfile::tempdir().unwrap();
            for name in names.split(' ') {
                files::create(&folder.path().join(name), b"").unwrap();
            }
            discover(folder.path()).warnings.join("\n")
        };
        assert!(warnings("1.in 1.out q2.txt a2.txt").contains("q2.txt"));
        assert!(warnings("1.in 1.out 2.txt 2_out.txt").contains("2_out.txt"));
        assert_eq!(warnings("input1.txt output1.txt notes1.txt notes2.txt x/notes2.txt"), "");
    }

    #[test]
    fn inputs_that_test_a_validator_are_no_cases() {
        assert_eq!(pairs("secret/1.in bad/1.in x/bad/1.in"), "secret/1.in> x/bad/1.in>");
        assert_eq!(pairs("secret/1.in invalid_input/1.in"), "secret/1.in>");
        assert_eq!(pairs("secret/invalid_input/1.in"), "secret/invalid_input/1.in>");
        assert_eq!(pairs("secret/1.in invalid_moves/1.in"), "invalid_moves/1.in> secret/1.in>");
    }
}
