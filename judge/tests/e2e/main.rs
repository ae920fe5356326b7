//! Tests of the real executable, as users meet it.

#![cfg_attr(
    windows,
    allow(unused, reason = "some imports and helpers serve only the tests of Unix")
)]

mod answerless;
mod bench;
mod builds;
mod bundle;
mod calls;
mod case_guard;
mod cases;
mod checkers;
mod circles;
mod comparisons;
mod compiled;
mod compilers;
mod constraints;
#[cfg(unix)]
mod containment;
mod contest;
mod data;
mod debugger;
mod debugging;
#[cfg(all(target_os = "linux", not(feature = "portable")))]
mod downloads;
mod every_system;
mod fixture;
mod functions;
mod hints;
mod import;
mod inference;
mod interactors;
mod java;
mod joined;
mod jvm_and_node;
mod layers;
mod left_out;
mod limits;
mod node;
mod olympiad;
mod packages;
mod pages;
mod portable_shell;
mod protocols;
mod released;
mod reports;
mod repository;
mod safety;
#[cfg(all(target_os = "linux", not(feature = "portable")))]
mod sandbox;
mod saving;
mod several;
mod site_builds;
mod sites;
mod source_files;
mod stated_functions;
mod statement_reading;
mod statements;
mod streaming;
mod stress;
mod stress_constraints;
mod stress_honesty;
mod toolchains;
mod warm_compiler;
mod watch;
mod web;
mod workspace;
mod zips;
