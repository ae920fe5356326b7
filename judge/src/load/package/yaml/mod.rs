//! Reads a package's YAML, with errors that name the file and the key.

mod document;

use std::path::{Path, PathBuf};

use anyhow::{Error, Result};
use yaml_rust2::Yaml;

use crate::files::{self, shown};
use crate::model::Fault;

/// A value in a YAML file, which may be absent.
#[derive(Clone)]
pub struct Node {
    file: PathBuf,
    key: String,
    value: Yaml,
}

impl Node {
    /// A file that is not there has no keys.
    pub fn read(file: &Path) -> Result<Self> {
        Self::parse(file, &if file.exists() { files::read_text(file)? } else { String::new() })
    }

    /// The items of a file that is one list.
    pub fn read_list(file: &Path) -> Result<Vec<Self>> {
        Ok(Self::parse_any(file, &files::read_text(file)?)?.items())
    }

    pub fn parse(file: &Path, text: &str) -> Result<Self> {
        let node = Self::parse_any(file, text)?;
        if node.exists() && !node.is_map() {
            let message = format!("{}: expected lines of the form `key: value`", shown(file));
            return Err(Fault::at(file, message).into());
        }
        Ok(node)
    }

    fn parse_any(file: &Path, text: &str) -> Result<Self> {
        let value = document::parse(text)
            .map_err(|cause| Fault::at(file, format!("{}: {cause}", shown(file))))?;
        Ok(Self { file: file.to_owned(), key: String::new(), value })
    }

    pub fn exists(&self) -> bool {
        !matches!(self.value, Yaml::Null | Yaml::BadValue)
    }

    /// Whether the key is written, even with no value.
    pub fn has(&self, key: &str) -> bool {
        !self.value[key].is_badvalue()
    }

    /// A whole number that is not in quotes.
    pub fn count(&self) -> Option<usize> {
        self.value.as_i64()?.try_into().ok()
    }

    pub fn is_map(&self) -> bool {
        self.value.is_hash()
    }

    pub fn is_list(&self) -> bool {
        self.value.is_array()
    }

    pub fn get(&self, key: &str) -> Self {
        self.child(key, &self.value[key])
    }

    /// The first of these keys that is there.
    pub fn any(&self, keys: &[&str]) -> Self {
        keys.iter().map(|key| self.get(key)).find(Self::exists).unwrap_or_else(|| self.get(keys[0]))
    }

    pub fn entries(&self) -> Vec<(String, Self)> {
        let pairs = self.value.as_hash().into_iter().flatten();
        let named = pairs.filter_map(|(key, value)| Some((scalar(key)?, value)));
        named.map(|(key, value)| (key.clone(), self.child(&key, value))).collect()
    }

    /// A warning for each key that is nearly one of the words of `known`. Other unknown keys
    /// are assumed to belong to some tool.
    pub fn misspellings(&self, known: &str) -> Vec<String> {
        let warning = |(key, _): (String, Self)| {
            let distance = |word: &&str| strsim::damerau_levenshtein(word, &key);
            let nearest = known.split_whitespace().min_by_key(distance)?;
            (1..=1 + nearest.len() / 8).contains(&distance(&nearest)).then(|| {
                format!("{}: `{key}` is ignored; did you mean `{nearest}`?", shown(&self.file))
            })
        };
        self.entries().into_iter().filter_map(warning).collect()
    }

    /// The items of a list. Any other value is a list of one.
    pub fn items(&self) -> Vec<Self> {
        match &self.value {
            Yaml::Array(items) => items.iter().map(|item| self.with(item)).collect(),
            _ => Vec::from_iter(self.exists().then(|| self.clone())),
        }
    }

    pub fn text(&self) -> Option<String> {
        scalar(&self.value)
    }

    /// YAML 1.1, which most packages are written for, also has `yes` and `on`.
    pub fn is_true(&self) -> bool {
        self.text().is_some_and(|text| ["true", "yes", "on"].contains(&&*text.to_lowercase()))
    }

    pub fn number(&self) -> Result<Option<f64>> {
        let number = self.text().and_then(|text| text.trim().parse().ok());
        match number.filter(|number: &f64| number.is_finite()) {
            None if self.exists() => Err(self.fault("expected a number")),
            number => Ok(number),
        }
    }

    /// A number that `check` accepts.
    pub fn checked<T>(&self, check: impl Fn(f64) -> Result<T, String>) -> Result<Option<T>> {
        self.number()?.map(check).transpose().map_err(|cause| self.fault(&cause))
    }

    /// A list of words, or one string of them.
    pub fn words(&self) -> Result<Vec<String>> {
        let texts: Option<Vec<String>> = self.items().iter().map(Self::text).collect();
        let texts = texts.ok_or_else(|| self.fault("expected words, or a list of them"))?;
        if self.is_list() {
            return Ok(texts);
        }
        Ok(texts.concat().split_whitespace().map(str::to_owned).collect())
    }

    pub fn fault(&self, cause: &str) -> Error {
        Fault::at(&self.file, format!("{}, `{}`: {cause}", shown(&self.file), self.key)).into()
    }

    fn child(&self, key: &str, value: &Yaml) -> Self {
        let key = if self.key.is_empty() { key.to_owned() } else { format!("{}.{key}", self.key) };
        Self { key, ..self.with(value) }
    }

    fn with(&self, value: &Yaml) -> Self {
        Self { file: self.file.clone(), key: self.key.clone(), value: value.clone() }
    }
}

fn scalar(value: &Yaml) -> Option<String> {
    match value {
        Yaml::String(text) | Yaml::Real(text) => Some(text.clone()),
        Yaml::Integer(number) => Some(number.to_string()),
        Yaml::Boolean(truth) => Some(truth.to_string()),
        _ => None,
    }
}
