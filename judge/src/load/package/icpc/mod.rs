//! A package of the ICPC and Kattis format, legacy or current, with DOMjudge's additions.

mod data;
mod names;
mod scoring;
mod sources;
mod submissions;
mod validators;

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Result;

use super::programs::{self, Constants};
use super::yaml::Node;
use super::{contest, foreign, unsupported};
use crate::files::{self, shown};
use crate::language::LanguageTable;
use crate::load::folder::is_case_file;
use crate::model::limits::{self, Limits, Size};
use crate::model::{
    Checking, Fault, Helper, Included, Judging, Kit, MissingHelper, Package, Problem, Protocol,
    Running, TimeRule,
};

const DOMJUDGE: &str = "domjudge-problem.ini";

/// The keys of `limits` in any version of the format, and BAPCtools' own.
const LIMITS: &str =
    "time_limit time_multiplier time_multipliers time_resolution time_safety_margin \
    memory output code compilation_time compilation_memory validation_time validation_memory \
    validation_output validation_passes generator_time visualizer_time";

/// The keys of `problem.yaml` that can change a verdict.
const SETTINGS: &str =
    "problem_format_version type validation validator validator_flags limits constants grading scoring";

/// What the format gives as a typical system's defaults.
const USUAL_MEMORY: Size = Size::from_mib(2048);
const USUAL_VALIDATION_TIME: Duration = Duration::from_secs(60);

/// `problem.yaml`, and the settings from it that every part of the package depends on.
struct Manifest<'a> {
    root: &'a Path,
    path: PathBuf,
    yaml: Node,
    is_legacy: bool,
    /// The words of `type` and of the legacy `validation`.
    traits: Vec<String>,
    constants: Constants,
}

pub fn is_root(folder: &Path) -> bool {
    let has = |names: &[&str]| names.iter().any(|name| folder.join(name).exists());
    // A contest may keep a template of DOMjudge's file beside its problems.
    let has_cases =
        || files::entries(folder).is_ok_and(|all| all.iter().any(|at| is_case_file(at)));
    (has(&[DOMJUDGE]) && (has(&["problem.yaml", "data"]) || has_cases()))
        || (has(&["problem.yaml"])
            && has(&["data", "submissions", "output_validator", "output_validators"]))
        || (has(&["data/secret"])
            && has(&[".timelimit", "output_validators", "output_validator", "submissions"]))
}

pub fn load(root: &Path, _: &LanguageTable) -> Result<Problem> {
    let manifest = Manifest::read(root)?;
    let yaml = &manifest.yaml;
    let version = yaml.get("problem_format_version").text().unwrap_or_else(|| "legacy".into());
    let mut warnings = manifest.warnings(&version)?;
    let validators = manifest.input_validators(&mut warnings)?;
    let validator = manifest.output_validator(&mut warnings);
    let has_own_validator = !matches!(validator, Ok(None));
    let mut data = data::read(&manifest, has_own_validator, &validators, &mut warnings)?;
    if !has_own_validator {
        warnings.extend(foreign::unused_helpers(&data.cases));
    }
    let (validator, missing_helper) = match validator {
        Ok(validator) => (validator, None),
        Err(error) => {
            let is_interactor = manifest.is("interactive") || manifest.ini("special_run").is_some();
            (None, Some(MissingHelper { fault: error.into(), is_interactor }))
        }
    };
    let scoring = scoring::read(&manifest, &mut data, &mut warnings)?;
    let submissions = submissions::read(&manifest, &data, &mut warnings)?;
    let helper = |source, arguments| Helper { arguments, ..Helper::new(source, Protocol::Kattis) };
    let judging = match validator
        .map(|source| helper(source, data.usual.checker_arguments.clone().unwrap_or_default()))
    {
        Some(interactor) if manifest.is("interactive") => {
            Judging::Interactive { interactor, checker: None }
        }
        Some(checker) => Judging::Checker(checker),
        None => Judging::Compare(data.usual.comparison.unwrap_or_default()),
    };
    let input_validator = |(_, source): &(String, PathBuf)| {
        helper(
            source.clone(),
            data.usual.validator_arguments.get(source).cloned().unwrap_or_default(),
        )
    };

    let stated = yaml.get("limits");
    let (time, memory) = (manifest.time_limit()?, stated.get("memory").checked(Size::limit)?);
    let default = Limits::default();
    let passes = stated.get("validation_passes").count().unwrap_or(2);
    let name = yaml.get("name");
    let any_name = || name.entries().first()?.1.text();
    Ok(Problem {
        title: name.text().or(name.get("en").text()).or_else(any_name).unwrap_or_default(),
        package: Some(Package {
            states_time: time.is_some(),
            time_rule: Some(manifest.time_rule()?),
            states_memory: memory.is_some(),
            checker_limits: Some(manifest.validator_limits()?),
            missing_helper,
            ..Package::new(&format!("ICPC package ({version})"))
        }),
        running: Running {
            limits: Limits {
                memory: memory.unwrap_or(USUAL_MEMORY),
                output: stated.get("output").checked(Size::limit)?.unwrap_or(default.output),
                ..default.with_cpu(time.unwrap_or(default.cpu))
            },
            included: manifest.included()?,
            case_settings: data.settings,
            ..Running::default()
        },
        checking: Checking {
            judging,
            protocol: Protocol::Kattis,
            most_passes: manifest.is("multi-pass").then_some(passes),
            scoring,
            ..Checking::default()
        },
        kit: Kit {
            validators: validators.iter().map(input_validator).collect(),
            submissions,
            ..Kit::default()
        },
        cases: data.cases,
        warnings,
        ..Problem::default()
    })
}

impl<'a> Manifest<'a> {
    fn read(root: &'a Path) -> Result<Self> {
        let path = root.join("problem.yaml");
        let yaml = Node::read(&path)?;
        let mut constants = Vec::new();
        for (name, constant) in yaml.get("constants").entries() {
            let mut add = |name: &str, value: Option<String>| {
                constants.extend(value.map(|value| (format!("{{{{{name}}}}}"), value)));
            };
            add(&name, constant.text().or(constant.get("value").text()));
            add(&format!("{name}.value"), constant.text());
            for (variant, value) in constant.entries() {
                add(&format!("{name}.{variant}"), value.text());
            }
        }
        let version = yaml.get("problem_format_version").text();
        let is_legacy = version.is_none_or(|version| version.starts_with("legacy"));
        let traits = [yaml.get("type").words()?, yaml.get("validation").words()?].concat();
        Ok(Self { root, path, yaml, is_legacy, traits, constants })
    }

    fn is(&self, name: &str) -> bool {
        self.traits.iter().any(|word| word == name)
    }

    /// Whether the format says to ignore this file because of its name. DOMjudge's own packages,
    /// which have no `problem.yaml`, may use any names.
    fn ignores(&self, path: &Path) -> bool {
        path.strip_prefix(self.root).is_ok_and(|relative| !names::is_allowed(relative))
            && self.path.exists()
    }

    /// Fails for a problem that cannot be judged at all.
    fn warnings(&self, version: &str) -> Result<Vec<String>> {
        let known =
            ["pass-fail", "scoring", "interactive", "multi-pass", "default", "custom", "score"];
        if let Some(kind) = self.traits.iter().find(|word| !known.contains(&word.as_str())) {
            return Err(unsupported(&self.path, &format!("the problem is of the type `{kind}`")));
        }
        let languages = self.yaml.get("languages").words()?.join(", ");
        let is_known = self.is_legacy
            || ["2023-07", "2025-09", "draft"].iter().any(|known| version.starts_with(known));
        let warnings = [
            (
                !is_known,
                format!("the format version {version} is not known, and is read as 2025-09"),
            ),
            (self.root.join("static_validator").exists(), "static_validator is not run".into()),
            (
                self.yaml.get("limits").get("code").exists(),
                "the limit on the size of the code is not enforced".into(),
            ),
            (
                !matches!(&*languages, "" | "all"),
                format!("the problem allows only {languages}, which is not enforced"),
            ),
        ];
        let warnings = warnings.into_iter().filter_map(|(applies, text)| applies.then_some(text));
        let unknown = self.unknown_limits().map(|key| {
            format!("{}: the format has no `{key}`, so it is ignored", shown(&self.path))
        });
        Ok(warnings.chain(unknown).chain(self.yaml.misspellings(SETTINGS)).collect())
    }

    /// Keys that are meant as limits, and are misspelled or out of place.
    fn unknown_limits(&self) -> impl Iterator<Item = String> {
        let keys = |node: &Node| node.entries().into_iter().map(|(key, _)| key);
        let on_top =
            keys(&self.yaml).filter(|key| key.starts_with("time") || key.starts_with("mem"));
        let inner = keys(&self.yaml.get("limits"));
        let inner = inner.filter(|key| !LIMITS.split_whitespace().any(|known| known == key));
        on_top.chain(inner.map(|key| format!("limits.{key}")))
    }

    /// A value of DOMjudge's file.
    fn ini(&self, key: &str) -> Option<String> {
        let text = files::read_text(&self.root.join(DOMJUDGE)).ok()?;
        let (_, value) = text
            .lines()
            .filter_map(|line| line.split_once('='))
            .find(|(name, _)| name.trim() == key)?;
        Some(value.trim().trim_matches(['"', '\'']).to_owned()).filter(|value| !value.is_empty())
    }

    fn time_limit(&self) -> Result<Option<Duration>> {
        if let Some(time) = self.yaml.get("limits").get("time_limit").checked(limits::seconds)? {
            return Ok(Some(time));
        }
        let own = self.root.join(".timelimit");
        let (text, path) = match files::read_text(&own) {
            Ok(text) => (Some(text), own),
            Err(_) => (self.ini("timelimit"), self.root.join(DOMJUDGE)),
        };
        let time = text.map(|text| limits::seconds(text.trim().parse().unwrap_or(f64::NAN)));
        let fault = |cause| Fault::at(&path, format!("{}: {cause}", shown(&path)));
        match (time, contest::listing(self.root)) {
            (None, Some(listing)) => listing.get("time_limit").checked(limits::seconds),
            (time, _) => Ok(time.transpose().map_err(fault)?),
        }
    }

    /// The package's limits for a validator are guarantees, so it may get more.
    fn validator_limits(&self) -> Result<Limits> {
        let (stated, usual) = (self.yaml.get("limits"), Limits::HELPER);
        let time = stated.get("validation_time").checked(limits::seconds)?;
        let time = time.unwrap_or(USUAL_VALIDATION_TIME).max(usual.cpu);
        let memory = stated.get("validation_memory").checked(Size::limit)?.unwrap_or_default();
        Ok(Limits { cpu: time, wall: time, memory: memory.max(usual.memory), ..usual })
    }

    fn time_rule(&self) -> Result<TimeRule> {
        let stated = self.yaml.get("limits");
        let (multiplier, default) = if self.is_legacy {
            (stated.get("time_multiplier"), 5.0)
        } else {
            (stated.get("time_multipliers").get("ac_to_time_limit"), 2.0)
        };
        let resolution = stated.get("time_resolution").checked(limits::seconds)?;
        Ok(TimeRule {
            multiplier: multiplier.number()?.unwrap_or(default).clamp(1.0, 1000.0),
            resolution: resolution.unwrap_or(Duration::from_secs(1)),
        })
    }

    fn included(&self) -> Result<Vec<Included>> {
        let mut folders = files::entries(&self.root.join("include"))?;
        folders.retain(|folder| folder.is_dir());
        // `python3` and `python3numpy` share an extension. The first that fits a solution is used.
        let allowed = self.yaml.get("languages").words()?;
        folders.sort_by_cached_key(|folder| !allowed.contains(&files::name(folder)));
        let mut included = Vec::new();
        for folder in &folders {
            let code = files::name(folder);
            let extension = (code != "default").then(|| names::extension_of(&code));
            let mut files = files::tree(folder)?;
            files.retain(|(_, path)| !self.ignores(path));
            if !self.constants.is_empty() {
                files = files::tree(&programs::filled(folder, &files, &self.constants)?)?;
            }
            included.push(Included {
                extension: extension.map(Into::into),
                files,
                ..Included::default()
            });
        }
        Ok(included)
    }
}
