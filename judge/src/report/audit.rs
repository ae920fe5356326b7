//! An audit, for people.

use super::page::{badge, paint, Page, ALARM, FAINT, GOOD, STRONG};
use super::{escape, failure, score, words};
use crate::engine::audit::{Audit, AuditResult, Audited, Judged};
use crate::model::{Demand, Expectation, Verdict};

pub fn page(audit: &Audit) -> Page {
    let mut page = Page::default();
    let data =
        match (audit.faults.len(), super::generate::unvalidated(&audit.coverage), audit.is_package)
        {
            (0, None, false) => "all valid, no duplicates".to_owned(),
            (0, Some(gap), false) => format!("no duplicates; {gap}"),
            (0, None, true) => "all valid".to_owned(),
            (0, Some(_), true) => "not validated".to_owned(),
            (faults, ..) => paint(ALARM, words::count(faults, "error")),
        };
    let generated =
        if audit.is_package { String::new() } else { format!(" ({} generated)", audit.generated) };
    let cases = words::count(audit.cases, "case");
    page.line(format!("{}: {cases}{generated}, {data}", paint(STRONG, escape::line(&audit.id))));
    for (name, reason) in &audit.unused_validators {
        let reason = reason.lines().next().unwrap_or_default();
        page.line(paint(
            FAINT,
            escape::line(&format!("the validator {name} was not used: {reason}")),
        ));
    }
    if let Some((limit, rule)) = audit.derived_limit {
        page.line(format!(
            "time limit {}: by the package's rule, {} times the slowest time here of a submission that must not time out, rounded up",
            words::time(limit),
            rule.multiplier
        ));
    }
    let rows: Vec<_> = audit.programs.iter().map(|audited| row(audited, audit.cases)).collect();
    page.table(&rows, &[]);
    for audited in &audit.programs {
        if let AuditResult::DidNotBuild(error) = &audited.result {
            page.paragraph(error);
        }
    }
    if audit.programs.is_empty() && audit.left_out == 0 {
        page.line("the problem has no submissions");
        return page;
    }
    if audit.is_package && audit.programs.iter().any(is_right_but_slow) {
        page.line(paint(FAINT, "the contest may have had faster machines, or run Python with PyPy; use -t to set another limit"));
    }
    let (skipped, tried): (Vec<_>, Vec<_>) = audit
        .programs
        .iter()
        .partition(|audited| matches!(audited.result, AuditResult::Skipped(_)));
    let wrong = || tried.iter().filter(|audited| audited.submission.must_fail());
    let caught = wrong().filter(|audited| audited.is_as_it_should_be()).count();
    let mut parts =
        vec![format!("{caught} of {} caught", words::count(wrong().count(), "wrong submission"))];
    if audit.is_package {
        let known = || tried.iter().filter(|audited| !audited.submission.expectations.is_empty());
        let agreeing = known().filter(|audited| audited.is_as_it_should_be()).count();
        parts.insert(
            0,
            format!("{agreeing} of {} as expected", words::count(known().count(), "submission")),
        );
    }
    parts.extend((!skipped.is_empty()).then(|| format!("{} skipped", skipped.len())));
    parts.extend((audit.left_out > 0).then(|| format!("{} not run (interrupted)", audit.left_out)));
    let is_sound = audit.left_out == 0 && audit.programs.iter().all(Audited::is_as_it_should_be);
    page.line(paint(if is_sound { GOOD.bold() } else { ALARM }, parts.join(", ")));
    page
}

fn is_right_but_slow(audited: &Audited) -> bool {
    let AuditResult::Judged(judged) = &audited.result else { return false };
    audited.submission.must_pass() && judged.verdict() == Verdict::TimeLimit
}

/// Why the submission does not do as expected, if it does not.
pub(super) fn complaint(audited: &Audited) -> Option<String> {
    match &audited.result {
        AuditResult::Skipped(_) => None,
        AuditResult::DidNotBuild(error) => Some(error.clone()),
        AuditResult::Judged(judged) => judged.unmet.as_ref().map(|unmet| shortfall(judged, unmet)),
    }
}

fn row(audited: &Audited, cases: usize) -> Vec<String> {
    let name = escape::line(&audited.submission.name);
    let (verdict, remark) = match &audited.result {
        AuditResult::Skipped(reason) => {
            return vec![
                paint(FAINT, "skip"),
                String::new(),
                name,
                paint(FAINT, escape::line(reason)),
            ]
        }
        AuditResult::DidNotBuild(_) => (Verdict::CompileError, "did not build".to_owned()),
        AuditResult::Judged(judged) => match &judged.unmet {
            Some(unmet) => (judged.verdict(), shortfall(judged, unmet)),
            None => agreement(audited, judged, cases),
        },
    };
    if audited.submission.expectations.is_empty() {
        vec![
            paint(FAINT, "   -"),
            verdict.code().to_owned(),
            name,
            remark + "; it has no expected verdict",
        ]
    } else if audited.is_as_it_should_be() {
        vec![paint(GOOD, "  ok"), verdict.code().to_owned(), name, remark]
    } else {
        vec![paint(ALARM, "FAIL"), badge(verdict), name, paint(ALARM, remark)]
    }
}

fn agreement(audited: &Audited, judged: &Judged, cases: usize) -> (Verdict, String) {
    let (verdict, remark) = match &judged.failure {
        None if judged.passed == cases => {
            (Verdict::Accepted, format!("slowest {}", words::time(judged.slowest)))
        }
        Some((case, _)) if audited.submission.must_fail() => {
            (judged.verdict(), format!("caught by {}", escape::line(case)))
        }
        Some((case, _)) if audited.submission.name != Audit::BRUTE => {
            (judged.verdict(), format!("fails {}", escape::line(case)))
        }
        _ => {
            let passed = words::count(judged.passed, "case");
            (Verdict::Accepted, format!("passes the {passed} that it could be judged on"))
        }
    };
    let total = judged.total.as_ref().map(|total| format!("scores {}, ", score::words(total)));
    (verdict, total.unwrap_or_default() + &remark)
}

fn shortfall(judged: &Judged, unmet: &Expectation) -> String {
    let either = |verdicts: &[Verdict]| {
        verdicts.iter().map(|each| each.code()).collect::<Vec<_>>().join(" or ")
    };
    let scope = unmet
        .scope
        .as_ref()
        .map(|scope| format!(" in {}", escape::line(&scope.name)))
        .unwrap_or_default();
    let should = match &unmet.demand {
        Demand::Once(verdicts) if judged.failure.is_none() => {
            return format!("survives: no case{scope} gives it {}", either(verdicts))
        }
        demand if *demand == Demand::accepted() => "pass".to_owned(),
        Demand::Always(verdicts) => format!("get only {}", either(verdicts)),
        Demand::Once(verdicts) => format!("get {}", either(verdicts)),
        Demand::Message(text) => format!("get the message `{}`", escape::line(text)),
        Demand::Score(least, most) if least == most => format!("score {least}"),
        Demand::Score(least, most) => format!("score from {least} to {most}"),
        Demand::PartialScore => "score some of the points".to_owned(),
    };
    let is_of_score = matches!(unmet.demand, Demand::Score(..) | Demand::PartialScore);
    let found = match (
        judged.total.as_ref().filter(|_| is_of_score && scope.is_empty()),
        &judged.failure,
    ) {
        (Some(total), _) => format!("scores {}", score::words(total)),
        (_, Some((case, judgement))) => {
            format!("on {}: {}", escape::line(case), failure::summary(judgement))
        }
        _ => "passes every case".to_owned(),
    };
    format!("should {should}{scope}, but {found}")
}
