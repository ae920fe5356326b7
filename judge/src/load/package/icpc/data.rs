//! The cases below `data/`, and the settings that each takes from the folders above it.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::{names, Manifest};
use crate::files::{self, shown};
use crate::load::folder::discover;
use crate::load::package::not_judged;
use crate::load::package::programs::substitute;
use crate::load::package::yaml::Node;
use crate::model::{tolerance, Case, CaseSettings, Cases, Comparison, Spacing, Tokens};

pub struct Data {
    pub cases: Cases,
    pub settings: HashMap<PathBuf, CaseSettings>,
    /// The settings of the secret cases. They also serve an input that is not the package's.
    pub usual: CaseSettings,
    pub tree: Folder,
}

pub struct Folder {
    /// Its path below `data/`.
    pub name: String,
    /// The settings of the folders down to this one, whose own are last.
    pub settings: Vec<Node>,
    pub has_own_settings: bool,
    pub cases: Vec<String>,
    pub folders: Vec<Folder>,
}

impl Folder {
    pub fn own(&self, key: &str) -> Node {
        self.settings[self.settings.len() - 1].get(key)
    }

    pub fn inherited(&self, key: &str) -> Node {
        inherited(&self.settings, &[key])
    }

    pub fn folder(&self, name: &str) -> Option<&Self> {
        self.folders.iter().find(|folder| folder.name == name)
    }

    /// The folders that are `wanted`, without those that lie inside another of them.
    pub fn outermost(&self, wanted: &dyn Fn(&Self) -> bool) -> Vec<&Self> {
        if wanted(self) {
            return vec![self];
        }
        self.folders.iter().flat_map(|inner| inner.outermost(wanted)).collect()
    }

    pub fn all_cases(&self) -> Vec<&str> {
        let below = self.folders.iter().flat_map(Self::all_cases);
        self.cases.iter().map(String::as_str).chain(below).collect()
    }
}

/// The value in the innermost settings that have one of the keys. `settings` is never empty.
fn inherited(settings: &[Node], keys: &[&str]) -> Node {
    let mut nodes = settings.iter().rev().map(|node| node.any(keys));
    nodes.find(Node::exists).unwrap_or_else(|| settings[0].any(keys))
}

/// The keys of a group's settings that the judge uses.
const SETTINGS: &str = "args input_validator_args input_validator_flags output_validator_args \
    output_validator_flags max_score score_aggregation require_pass scoring grading grader_flags \
    on_reject accept_score reject_score range";

struct Reader<'a> {
    manifest: &'a Manifest<'a>,
    /// `generators.yaml`.
    plan: Node,
    has_own_validator: bool,
    input_validators: &'a [(String, PathBuf)],
    warnings: &'a mut Vec<String>,
    settings: HashMap<PathBuf, CaseSettings>,
}

pub fn read(
    manifest: &Manifest,
    has_own_validator: bool,
    input_validators: &[(String, PathBuf)],
    warnings: &mut Vec<String>,
) -> Result<Data> {
    // DOMjudge's oldest packages have their cases at the top.
    let data = Some(manifest.root.join("data")).filter(|data| data.is_dir());
    let data = data.as_deref().unwrap_or(manifest.root);
    let cases = find_cases(manifest, data, warnings);
    let secret = manifest.root.join("data/secret");
    let plan = manifest.root.join("generators/generators.yaml");
    let should_have_secrets =
        data.join("sample").is_dir() || (cases.list.is_empty() && plan.exists());
    if should_have_secrets && !cases.list.iter().any(|at| at.input.starts_with(&secret)) {
        warnings.push(format!(
            "{} has no cases, so at most the samples are judged; the secret cases may need to be generated first",
            shown(&secret)
        ));
    }
    let text = substitute(&manifest.constants, &files::read_text(&plan).unwrap_or_default());
    // Judging does not need the generators, so an error in their file is ignored.
    let plan = Node::parse(&plan, &text).or_else(|_| Node::parse(&plan, ""))?;
    let mut reader = Reader {
        manifest,
        plan,
        has_own_validator,
        input_validators,
        warnings,
        settings: HashMap::new(),
    };
    let tree = reader.folder(data, String::new(), &[], cases.list.iter().collect())?;
    let mut typical = tree.folder("secret").unwrap_or(&tree);
    // Where there are only groups, the last is usually the one without further constraints.
    while let Some(last) = typical.folders.last().filter(|_| typical.cases.is_empty()) {
        typical = last;
    }
    let usual = reader.case_settings(&typical.settings)?;
    Ok(Data { cases, settings: reader.settings, usual, tree })
}

/// The cases of `sample` and `secret`, with a warning for any others.
fn find_cases(manifest: &Manifest, data: &Path, warnings: &mut Vec<String>) -> Cases {
    let mut cases = discover(data);
    let groups = ["sample", "secret"].map(|name| data.join(name));
    let has_groups = groups.iter().any(|group| group.is_dir());
    // `1.files/` holds files for the solution to read on the case `1.in`.
    let is_given_to_solution = |path: &Path| {
        path.ancestors().take_while(|folder| *folder != data).any(|folder| {
            folder.extension().is_some_and(|ending| ending == "files")
                && folder.with_extension("in").exists()
        })
    };
    let is_outside =
        |path: &Path| has_groups && !groups.iter().any(|group| path.starts_with(group));
    let is_misnamed = |path: &Path| manifest.ignores(path);
    cases.list.retain(|case| !is_given_to_solution(&case.input));
    for (is_ignored, reason) in [
        (&is_outside as &dyn Fn(&Path) -> bool, "the ICPC format judges only sample/ and secret/"),
        (&is_misnamed, names::RULE),
    ] {
        let ignored = cases.list.extract_if(.., |case| is_ignored(&case.input));
        warnings.extend(not_judged(ignored.map(|case| case.input), reason));
    }
    let counts =
        |path: &Path| !(is_given_to_solution(path) || is_outside(path) || is_misnamed(path));
    cases.faults.retain(|fault| fault.path.as_deref().is_none_or(counts));
    let lack = cases.take_orphans(|path| counts(path) && !path.starts_with(&groups[0]));
    warnings.extend(lack.map(|lack| format!("the package has {lack}")));
    warnings.append(&mut cases.warnings);
    cases
}

impl Reader<'_> {
    fn yaml(&self, path: &Path) -> Result<Node> {
        let text = if path.is_file() { files::read_text(path)? } else { String::new() };
        Node::parse(path, &substitute(&self.manifest.constants, &text))
    }

    /// A group's settings in `generators.yaml`. BAPCtools generates the group's own file from those,
    /// so a repository may lack that file.
    fn planned(&self, group: &str) -> Node {
        let folders = group.split('/').filter(|name| !name.is_empty());
        let plan = folders.fold(self.plan.clone(), |node, name| node.get("data").get(name));
        plan.any(&["test_group.yaml", "testdata.yaml"])
    }

    fn folder(
        &mut self,
        path: &Path,
        name: String,
        above: &[Node],
        cases: Vec<&Case>,
    ) -> Result<Folder> {
        let files = ["test_group.yaml", "testdata.yaml"].map(|name| path.join(name));
        let own = files.iter().find(|file| file.is_file());
        let stated = match own {
            Some(file) => self.yaml(file)?,
            None => self.planned(&name),
        };
        self.warnings.extend(stated.misspellings(SETTINGS));
        let settings = [above, &[stated]].concat();
        let mut folder = Folder {
            name,
            settings,
            has_own_settings: own.is_some(),
            cases: Vec::new(),
            folders: Vec::new(),
        };
        let mut below: BTreeMap<&Path, Vec<&Case>> = BTreeMap::new();
        for case in cases {
            let inner = case.input.ancestors().skip(1).find(|inner| inner.parent() == Some(path));
            if let Some(inner) = inner {
                below.entry(inner).or_default().push(case);
                continue;
            }
            let own = self.yaml(&case.input.with_extension("yaml"))?;
            let mut settings = self.case_settings(&[&folder.settings[..], &[own]].concat())?;
            settings.files =
                Some(case.input.with_extension("files")).filter(|files| files.is_dir());
            self.settings.insert(case.input.clone(), settings);
            folder.cases.push(case.name.clone());
        }
        folder.cases.sort();
        for (inner, cases) in below {
            let name = Path::new(&folder.name).join(inner.file_name().unwrap_or_default());
            let inner = self.folder(
                inner,
                files::with_slashes(name.display().to_string()),
                &folder.settings,
                cases,
            )?;
            folder.folders.push(inner);
        }
        Ok(folder)
    }

    fn case_settings(&mut self, chain: &[Node]) -> Result<CaseSettings> {
        let for_all = self.manifest.yaml.any(&["validator_flags", "validator"]);
        let own = inherited(chain, &["output_validator_args", "output_validator_flags"]);
        let own = if own.is_map() { own.get("flags") } else { own };
        let mut flags = [for_all.words()?, own.words()?].concat();
        flags.retain(|flag| flag != "custom");
        let solution_arguments = inherited(chain, &["args"]).words()?;
        let by_validator = inherited(chain, &["input_validator_args", "input_validator_flags"]);
        let mut validator_arguments = HashMap::new();
        for (name, source) in self.input_validators {
            let own = if !by_validator.is_map() {
                by_validator.clone()
            } else if by_validator.get("name").text().as_ref() == Some(name) {
                by_validator.get("flags")
            } else {
                by_validator.any(&[name, &files::name(source)])
            };
            validator_arguments
                .insert(source.clone(), [own.words()?, solution_arguments.clone()].concat());
        }
        let mut settings =
            CaseSettings { validator_arguments, solution_arguments, ..CaseSettings::default() };
        if self.has_own_validator {
            settings.checker_arguments = Some(flags);
        } else {
            let place = if own.exists() { &own } else { &for_all };
            let comparison = default_validator(&flags, self.warnings);
            settings.comparison = Some(comparison.map_err(|cause| place.fault(&cause))?);
        }
        Ok(settings)
    }
}

/// The comparison that the format's default output validator makes with these flags.
fn default_validator(flags: &[String], warnings: &mut Vec<String>) -> Result<Comparison, String> {
    let mut rules = Tokens { ignores_case: true, only_finite_numbers: true, ..Tokens::PLAIN };
    let mut flags = flags.iter();
    while let Some(flag) = flags.next() {
        let mut number = || {
            let number = flags.next().and_then(|word| word.parse().ok());
            tolerance(number.ok_or_else(|| format!("{flag} needs a number"))?).map(Some)
        };
        match flag.as_str() {
            "case_sensitive" => rules.ignores_case = false,
            "space_change_sensitive" => rules.spacing = Spacing::Same,
            "float_absolute_tolerance" => rules.absolute = number()?,
            "float_relative_tolerance" => rules.relative = number()?,
            "float_tolerance" => {
                rules.absolute = number()?;
                rules.relative = rules.absolute;
            }
            _ => {
                let warning =
                    format!("the default validator has no flag `{flag}`, so it is ignored");
                warnings.extend((!warnings.contains(&warning)).then_some(warning));
            }
        }
    }
    Ok(Comparison::Tokens(rules))
}
