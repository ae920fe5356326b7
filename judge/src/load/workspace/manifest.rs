//! The stored form of `problem.toml`.

use std::collections::BTreeMap;
use std::time::Duration;

use serde::de::{Error, IgnoredAny};
use serde::{Deserialize, Deserializer};

use super::groups::GroupTable;
use crate::interface::{Interface, Order};
use crate::model::limits::{self, Limits, Size};
use crate::model::{check_case_name, tolerance, Comparison, Doubt, NamedFiles, Protocol, Site};

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Manifest {
    #[serde(rename = "format")]
    _format: IgnoredAny,
    pub title: Option<String>,
    pub url: Option<String>,
    #[serde(deserialize_with = "read_site")]
    site: Option<&'static Site>,
    pub constraints: Option<String>,
    pub solution: Option<String>,
    pub explain: Option<Vec<String>>,
    pub picture: Option<Vec<String>>,
    limits: LimitsTable,
    check: CheckTable,
    pub files: NamedFiles,
    pub groups: Vec<GroupTable>,
    pub function: Option<Interface>,
    pub generated: BTreeMap<CaseName, Arguments>,
}

impl Manifest {
    pub fn site(&self) -> Option<&'static Site> {
        self.site.or_else(|| Site::at(self.url.as_deref()?))
    }

    pub fn limits(&self) -> Limits {
        let default = Site::default_limits(self.site());
        Limits {
            memory: self.limits.memory_mib.unwrap_or(default.memory),
            output: self.limits.output_mib.unwrap_or(default.output),
            ..default.with_cpu(self.limits.seconds.unwrap_or(default.cpu))
        }
    }

    pub fn refuses_extra_time(&self) -> bool {
        self.limits.extra_time == Some(false)
    }

    pub fn comparison(&self) -> Comparison {
        let compare = self.check.compare.with_order(self.check.order);
        let CheckTable { tolerance, absolute_only, exact_integers, .. } = self.check;
        let compare = tolerance.map_or(compare, |tolerance| compare.with_tolerance(tolerance));
        compare.with_scope(absolute_only, exact_integers)
    }

    pub fn doubt(&self) -> Option<Doubt> {
        self.check.doubt
    }

    pub fn unclear_lines(&self) -> Vec<String> {
        self.check.unclear_lines.clone()
    }

    pub fn protocol(&self) -> Protocol {
        self.check.protocol
    }
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct LimitsTable {
    #[serde(deserialize_with = "read_seconds")]
    seconds: Option<Duration>,
    #[serde(deserialize_with = "read_mib")]
    memory_mib: Option<Size>,
    #[serde(deserialize_with = "read_mib")]
    output_mib: Option<Size>,
    extra_time: Option<bool>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct CheckTable {
    compare: Comparison,
    order: Order,
    #[serde(deserialize_with = "read_tolerance")]
    tolerance: Option<f64>,
    absolute_only: bool,
    exact_integers: bool,
    protocol: Protocol,
    doubt: Option<Doubt>,
    unclear_lines: Vec<String>,
}

fn read_site<'de, D: Deserializer<'de>>(from: D) -> Result<Option<&'static Site>, D::Error> {
    let name = String::deserialize(from)?;
    let known = || Site::names().join(", ");
    Site::named(&name)
        .map(Some)
        .ok_or_else(|| Error::custom(format!("unknown site `{name}`: use one of {}", known())))
}

fn read_seconds<'de, D: Deserializer<'de>>(from: D) -> Result<Option<Duration>, D::Error> {
    limits::seconds(f64::deserialize(from)?).map(Some).map_err(Error::custom)
}

fn read_mib<'de, D: Deserializer<'de>>(from: D) -> Result<Option<Size>, D::Error> {
    Size::limit(f64::deserialize(from)?).map(Some).map_err(Error::custom)
}

fn read_tolerance<'de, D: Deserializer<'de>>(from: D) -> Result<Option<f64>, D::Error> {
    tolerance(f64::deserialize(from)?).map(Some).map_err(Error::custom)
}

#[derive(PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(try_from = "String")]
pub struct CaseName(pub String);

impl TryFrom<String> for CaseName {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        check_case_name(&name).map(Self)
    }
}

#[derive(Deserialize)]
#[serde(try_from = "String")]
pub struct Arguments(pub Vec<String>);

impl TryFrom<String> for Arguments {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        shlex::split(&text).map(Self).ok_or("the generator's arguments have an unclosed quote")
    }
}
