//! The package's output validator and its input validators.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::{names, Manifest, DOMJUDGE};
use crate::files::{self, shown};
use crate::language::is_python_2;
use crate::load::package::{programs, unsupported};
use crate::model::Fault;

impl Manifest<'_> {
    /// `None` if the default validator is to be used.
    pub(super) fn output_validator(&self, warnings: &mut Vec<String>) -> Result<Option<PathBuf>> {
        let mut found = self.programs_in("output_validators", warnings)?;
        let current = self.root.join("output_validator");
        if !files::entries(&current)?.is_empty() {
            found = vec![current];
        }
        let special =
            ["special_run", "special_compare"].into_iter().find(|key| self.ini(key).is_some());
        match &found[..] {
            [] if ["custom", "interactive", "multi-pass"].iter().any(|name| self.is(name)) => {
                let cause = "the problem needs an output validator, and the package has none";
                Err(Fault::at(&self.path, format!("{}: {cause}", shown(&self.path))).into())
            }
            _ if special == Some("special_run") && !self.is("interactive") => {
                Err(unsupported(&self.root.join(DOMJUDGE), "it names a special_run script"))
            }
            [] => {
                warnings.extend(special.map(|key| format!("the {key} script of {DOMJUDGE} is not in the package, so the default validator is used")));
                if !self.path.exists() && !self.root.join(DOMJUDGE).exists() {
                    warnings.push(format!("there is no {}, so the default validator is assumed; -e or --checker gives another", shown(&self.path)));
                }
                Ok(None)
            }
            [only, ..] if self.is("default") => {
                warnings.push(format!("{} is not used, as `validation` is default", shown(only)));
                Ok(None)
            }
            [only] if is_python_2(only) => Err(unsupported(only, "the validator is in Python 2")),
            [only] => self.program(only).map(Some),
            _ => Err(unsupported(&self.path, "the package has several output validators")),
        }
    }

    /// Each input validator, with the name that the groups' settings use for it.
    pub(super) fn input_validators(
        &self,
        warnings: &mut Vec<String>,
    ) -> Result<Vec<(String, PathBuf)>> {
        let mut found = Vec::new();
        for folder in ["input_validators", "input_format_validators"] {
            for path in self.programs_in(folder, warnings)? {
                let name = files::stem(&path);
                // Judging needs no input validator, so only an audit reports one that is unreadable.
                found.push((name, self.program(&path).unwrap_or(path)));
            }
        }
        Ok(found)
    }

    /// The package's own grader, for the groups with `grading: custom`.
    pub(super) fn grader(&self, warnings: &mut Vec<String>) -> Result<Option<PathBuf>> {
        match &self.programs_in("graders", warnings)?[..] {
            [only] if !is_python_2(only) => self.program(only).map(Some),
            _ => Ok(None),
        }
    }

    fn programs_in(&self, folder: &str, warnings: &mut Vec<String>) -> Result<Vec<PathBuf>> {
        let mut found = programs::listed(&self.root.join(folder))?;
        let ignored = found.extract_if(.., |path| self.ignores(path));
        warnings
            .extend(ignored.map(|path| format!("{} is ignored: {}", shown(&path), names::RULE)));
        Ok(found)
    }

    /// A folder that holds only another folder stands for that one.
    fn program(&self, path: &Path) -> Result<PathBuf> {
        match &files::entries(path)?[..] {
            [only] if only.is_dir() => self.program(only),
            _ => programs::helper_without(self.root, path, &self.constants, &|at| self.ignores(at)),
        }
    }
}
