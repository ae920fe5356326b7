//! What the judge knows of each online judge. A site is one entry of [`SITES`].

use std::time::Duration;

use super::comparison::Comparison;
use super::limits::{Limits, Size};
use super::page_style::{ExampleForm, PageStyle};

#[derive(Debug)]
pub struct Site {
    pub name: &'static str,
    /// Its domains. Their subdomains belong to it too.
    hosts: &'static [&'static str],
    /// The tool leetgo saves its problems.
    pub has_leetgo: bool,
    /// It supplies `main`, and calls the submission's function.
    pub calls_function: bool,
    /// It calls a function on all cases in one process, so that global state survives.
    pub shares_process: bool,
    /// It imports the usual libraries for a solution.
    pub preloads_names: bool,
    /// It prints an answer as the type that is due: a null as `[]`, and in Python anything as a bool.
    pub coerces_answers: bool,
    /// It builds C and C++ with the address sanitizer.
    pub sanitizes: bool,
    /// The built-in languages that it does not take.
    pub refused_languages: &'static [&'static str],
    /// The C and C++ libraries that it has installed, by how their headers' names start.
    pub headers: &'static [&'static str],
    /// The modules of Python and the packages of Node that it has installed.
    packages: &'static [&'static str],
    /// The libraries that a function may use there and that the judge does not supply, by language.
    function_libraries: &'static [(&'static str, &'static str)],
    /// It builds C and C++ with Clang, and not with GCC.
    pub uses_clang: bool,
    /// A lone Rust file may use the crates of `language/rust/crates.toml`.
    pub has_crates: bool,
    /// The macros and Java properties that it defines beside `ONLINE_JUDGE`.
    pub defines: &'static [&'static str],
    /// `NAME=value` entries in a solution's environment.
    pub variables: &'static [&'static str],
    /// Its compiler flags that change what builds or how it runs, by language.
    pub flags: &'static [(&'static str, &'static str)],
    /// The languages in which a solution may define `ListNode` or `TreeNode` again. `None` is all.
    pub allows_own_nodes: Option<&'static [&'static str]>,
    /// Its usual checkers ignore all spacing.
    compares_tokens: bool,
    /// It usually takes YES and NO in any letter case.
    pub takes_yes_in_any_case: bool,
    /// What comes before a problem's code or number in its id.
    pub id_prefix: Option<&'static str>,
    /// Reads the parts of an address, given the letter in the problem's title.
    pub read_address: Option<ReadAddress>,
    /// The time that it gives a problem that states none.
    pub time_limit: Option<Duration>,
    /// It publishes no limits, so any that the judge applies are its own.
    pub hides_limits: bool,
    /// What it adds to a problem's limits, by language or by interpreter.
    pub allowances: &'static [(&'static str, Allowance)],
    pub page: PageStyle,
}

/// Returns the contest, the problem's letter, and its code on the whole site.
type ReadAddress =
    for<'a> fn(&[&'a str], Option<&str>) -> Option<(&'a str, Option<&'a str>, Option<String>)>;

/// More time and memory for a slow language: a factor, and then so much on top.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Allowance {
    pub time: (u32, Duration),
    pub memory: (u64, Size),
}

impl Allowance {
    pub const NONE: Self = Self::new((1, 0), (1, 0));

    /// In seconds and in MiB.
    const fn new(time: (u32, u64), memory: (u64, u64)) -> Self {
        Self {
            time: (time.0, Duration::from_secs(time.1)),
            memory: (memory.0, Size::from_mib(memory.1)),
        }
    }

    pub fn apply(self, limits: Limits) -> Limits {
        let memory = Size(limits.memory.0 * self.memory.0 + self.memory.1 .0);
        let cpu = limits.cpu * self.time.0 + self.time.1;
        Limits { memory, ..if cpu == limits.cpu { limits } else { limits.with_cpu(cpu) } }
    }
}

const PLAIN: Site = Site {
    name: "",
    hosts: &[],
    has_leetgo: false,
    calls_function: false,
    shares_process: false,
    preloads_names: false,
    coerces_answers: false,
    sanitizes: false,
    refused_languages: &[],
    headers: &[],
    packages: &[],
    function_libraries: &[],
    uses_clang: false,
    has_crates: false,
    defines: &[],
    variables: &[],
    flags: &[],
    allows_own_nodes: None,
    compares_tokens: false,
    takes_yes_in_any_case: false,
    id_prefix: None,
    read_address: None,
    time_limit: None,
    hides_limits: false,
    allowances: &[],
    page: PageStyle::UNKNOWN,
};

pub static SITES: &[Site] = &[
    Site {
        name: "LeetCode",
        hosts: &["leetcode.com", "leetcode.cn"],
        page: PageStyle {
            examples: Some(ExampleForm::Calls),
            labels: "`Input:` and `Output:`, or `输入：` and `输出：`",
            ..PageStyle::UNKNOWN
        },
        has_leetgo: true,
        calls_function: true,
        shares_process: true,
        preloads_names: true,
        coerces_answers: true,
        sanitizes: true,
        function_libraries: &[
            ("c", "uthash"),
            ("go", "github.com/emirpasic/gods"),
            ("rust", "rand"),
            ("rust", "regex"),
            ("rust", "itertools"),
        ],
        uses_clang: true,
        allows_own_nodes: Some(&["javascript"]),
        hides_limits: true,
        ..PLAIN
    },
    Site {
        name: "Programmers",
        hosts: &["programmers.co.kr"],
        page: PageStyle {
            examples: Some(ExampleForm::Table),
            labels: "a table under `입출력 예`, with the answer in its last column",
            ..PageStyle::UNKNOWN
        },
        calls_function: true,
        refused_languages: &["rust"],
        // It accepts `144.0` from Python where the answer is `144`.
        variables: &["JUDGE_WHOLE_FLOATS=1"],
        id_prefix: Some("programmers"),
        time_limit: Some(Duration::from_secs(10)),
        ..PLAIN
    },
    Site {
        name: "Baekjoon",
        hosts: &["acmicpc.net", "boj.kr"],
        page: PageStyle {
            examples: Some(ExampleForm::Samples),
            labels: "`예제 입력 1` and `예제 출력 1`",
            signs: &["예제 입력", "예제 출력", "예제입력", "입력 예제"],
            footers: &["Baekjoon Online Judge"],
            labels_checkers: true,
            ..PageStyle::UNKNOWN
        },
        allowances: &[
            ("python", Allowance::new((3, 2), (2, 32))),
            ("pypy", Allowance::new((3, 2), (2, 128))),
            ("javascript", Allowance::new((3, 2), (2, 0))),
            ("typescript", Allowance::new((3, 2), (2, 0))),
            ("java", Allowance::new((2, 1), (2, 16))),
            ("kotlin", Allowance::new((2, 1), (2, 16))),
            ("go", Allowance::new((1, 2), (1, 512))),
        ],
        defines: &["BOJ"],
        id_prefix: Some("boj"),
        ..PLAIN
    },
    Site {
        name: "AtCoder",
        hosts: &["atcoder.jp"],
        page: PageStyle {
            examples: Some(ExampleForm::Samples),
            labels: "`Sample Input 1` and `Sample Output 1`, or `入力例 1` and `出力例 1`",
            signs: &["standard input in the following", "入力例"],
            footers: &["Copyright Since"],
            has_no_blank_output_lines: true,
            ..PageStyle::UNKNOWN
        },
        headers: &["atcoder/", "boost/", "gmp", "Eigen/", "absl/", "omp.h"],
        packages: &[
            "atcoder",
            "bitarray",
            "gmpy2",
            "more_itertools",
            "mpmath",
            "networkx",
            "numba",
            "numpy",
            "ortools",
            "pandas",
            "pulp",
            "scipy",
            "shapely",
            "sklearn",
            "sortedcontainers",
            "sympy",
            "z3",
            "ac-library-js",
            "data-structure-typed",
            "immutable",
            "lodash",
            "mathjs",
            "tstl",
        ],
        has_crates: true,
        defines: &["ATCODER"],
        variables: &["ATCODER=1"],
        flags: &[
            ("cpp", "-march=native"),
            ("cpp", "-ftrivial-auto-var-init=zero"),
            ("cpp", "-fconstexpr-depth=1024"),
            ("cpp", "-fconstexpr-loop-limit=524288"),
        ],
        read_address: Some(|path, titled| match *path {
            ["contests", contest, "tasks", task] => {
                Some((contest, task.rsplit('_').next(), Some(task.to_owned())))
            }
            ["contests", contest, ..] => {
                Some((contest, None, titled.map(|letter| format!("{contest}_{letter}"))))
            }
            _ => None,
        }),
        ..PLAIN
    },
    Site {
        name: "Codeforces",
        hosts: &["codeforces.com", "codeforces.net", "codeforc.es"],
        page: PageStyle {
            examples: Some(ExampleForm::UnderExamples),
            labels: "`Input` and `Output` under `Examples`",
            signs: &["limit per test", "inputcopy", "по времени на тест"],
            footers: &["Codeforces (c)"],
            heads_explanations: true,
            ..PageStyle::UNKNOWN
        },
        compares_tokens: true,
        takes_yes_in_any_case: true,
        id_prefix: Some("cf"),
        read_address: Some(|path, titled| match *path {
            [.., "contest" | "gym", contest, "problem", letter]
            | ["problemset", "problem" | "gymproblem", contest, letter] => {
                Some((contest, Some(letter), Some(format!("{contest}{letter}"))))
            }
            [.., "contest" | "gym", contest, "problems"] => {
                Some((contest, None, titled.map(|letter| format!("{contest}{letter}"))))
            }
            _ => None,
        }),
        ..PLAIN
    },
];

impl Site {
    pub fn allowance(&self, language: &str) -> Allowance {
        let entry = self.allowances.iter().find(|(name, _)| *name == language);
        entry.map_or(Allowance::NONE, |(_, allowance)| *allowance)
    }

    /// The problem's site, if it has this header or package. Where the site is not known, any site
    /// that has it will do, since the solution was probably written for that one.
    pub fn with_library(site: Option<&Self>, name: &str) -> Option<&'static Self> {
        let mut sites = SITES.iter().filter(|each| site.is_none_or(|site| site.name == each.name));
        sites.find(|site| site.headers.contains(&name) || site.packages.contains(&name))
    }

    /// The site that gives this library to a function in this language.
    pub fn with_function_library(language: &str, name: &str) -> Option<&'static Self> {
        SITES.iter().find(|site| site.function_libraries.contains(&(language, name)))
    }

    /// The limits of a problem here that states none.
    pub fn default_limits(site: Option<&Self>) -> Limits {
        let limits = Limits::default();
        limits.with_cpu(site.and_then(|site| site.time_limit).unwrap_or(limits.cpu))
    }

    /// How a problem here with these sample outputs is compared, if nothing else is known. An
    /// indented line shows a picture, whose spacing counts.
    pub fn comparison(site: Option<&Self>, outputs: &[&str]) -> Comparison {
        let is_picture =
            outputs.iter().flat_map(|output| output.lines()).any(|line| line.starts_with(' '));
        match site.is_some_and(|site| site.compares_tokens) && !is_picture {
            true => Comparison::TOKENS,
            false => Comparison::Lines,
        }
    }

    pub fn names() -> Vec<&'static str> {
        SITES.iter().map(|site| site.name).collect()
    }

    pub fn named(name: &str) -> Option<&'static Self> {
        SITES.iter().find(|site| site.name.eq_ignore_ascii_case(name))
    }

    /// The site that this address is on.
    pub fn at(url: &str) -> Option<&'static Self> {
        let host = url.split('/').nth(2)?;
        let is_under = |domain: &&str| {
            host.strip_suffix(domain).is_some_and(|rest| rest.is_empty() || rest.ends_with('.'))
        };
        SITES.iter().find(|site| site.hosts.iter().any(is_under))
    }
}
