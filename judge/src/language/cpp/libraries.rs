//! The C++ libraries that a site has, and that the user's machine may lack or not link by default.

use crate::language::c::first_error;
use crate::model::Site;

/// How the names of a library's headers start, and how to get it.
const INSTALLING: [(&str, &str); 5] = [
    ("atcoder/", "download https://github.com/atcoder/ac-library, and add its folder to `include` under [languages.cpp] in judge.toml"),
    ("boost/", "install it with `apt install libboost-dev` or `brew install boost`"),
    ("gmp", "install it with `apt install libgmp-dev` or `brew install gmp`"),
    ("Eigen/", "install Eigen, and add its folder to `include` under [languages.cpp] in judge.toml"),
    ("absl/", "install it with `apt install libabsl-dev` or `brew install abseil`"),
];

/// A library's header, how the names of its functions start, and the flags that link it.
const LINKING: [(&str, &str, &[&str]); 2] =
    [("gmp", "__gmp", &["-lgmpxx", "-lgmp"]), ("omp.h", "omp_", &["-fopenmp"])];

/// Parts of GCC's library that Clang's own library, libc++, lacks.
const GCC_HEADERS: [&str; 4] = ["ext/", "bits/", "tr1/", "tr2/"];
const GCC_NAMES: [&str; 4] = ["__gnu_pbds", "__gnu_cxx", "_Find_first", "_Find_next"];

pub fn missing_flags(messages: &str, site: Option<&Site>) -> &'static [&'static str] {
    let failed_to_link =
        messages.contains("undefined reference") || messages.contains("ndefined symbol");
    let is_missing = |(header, symbol, _): &&(&str, &str, &[&str])| {
        failed_to_link && messages.contains(symbol) && Site::with_library(site, header).is_some()
    };
    LINKING.iter().find(is_missing).map_or(&[], |(.., flags)| flags)
}

/// What to install, if the first error comes from a library that is not installed.
pub fn missing(messages: &str, site: Option<&Site>) -> Option<String> {
    let error = first_error(messages)?;
    // GCC quotes a missing header in the first way, and Clang in the second.
    let by_clang = error.strip_prefix('\'').and_then(|rest| rest.strip_suffix("' file not found"));
    let header = error.strip_suffix(": No such file or directory").or(by_clang);
    let is_gccs = |header: &&str| {
        GCC_HEADERS.iter().any(|start| header.starts_with(start)) && !header.starts_with("bits/std")
    };
    let is_unknown = error.starts_with("no member named") || error.starts_with("use of undeclared");
    let name = GCC_NAMES.into_iter().find(|name| is_unknown && error.contains(name));
    if let Some(part) = by_clang.filter(is_gccs).or(name) {
        return Some(format!(
            "the solution uses `{part}`, which only GCC's library has; install GCC (`brew install gcc`), \
             and name it in `build` under [languages.cpp] in judge.toml"
        ));
    }
    let header = header?;
    let (start, advice) = INSTALLING.iter().find(|(start, _)| header.starts_with(start))?;
    let site = Site::with_library(site, start)?.name;
    Some(format!("<{header}> was not found; {site} has that library, so {advice}"))
}
