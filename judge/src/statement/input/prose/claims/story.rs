//! Reads the rules that a story gives outside its guarantees.

use super::subject::Subject;
use super::{has, is_alone, is_arrangement, is_equation, Claims};
use crate::statement::input::promises::Promise;
use crate::statement::input::prose::formula::{self, is_constant};
use crate::statement::input::prose::role::{Role, Tag};
use crate::statement::input::prose::values::candidates;

impl Claims<'_> {
    /// After "A is less than B, and B is less than C" the three differ, in whatever order they come.
    fn unequal(&self, tags: &[Tag]) -> Vec<String> {
        let scalar = |text: &str| {
            let name = formula::lone_name(text)?;
            let value = self.values.iter().find(|value| value.key == name.key())?;
            (value.place.depth == 0 && !value.has_letters()).then_some(&value.name)
        };
        let (mut names, mut lines) = (Vec::new(), Vec::new());
        for phrase in tags.windows(3).filter(|phrase| phrase[1].role == Role::Topic) {
            let Some(rule) = phrase[2].text.strip_prefix("@ ") else { continue };
            let Some((sign @ ("<" | ">"), other)) = rule.split_once(' ') else { continue };
            let Some((one, other)) = scalar(&phrase[0].text).zip(scalar(other)) else { continue };
            lines.push(format!("{one} {sign} {other}"));
            for name in [one, other] {
                if !names.contains(&name) {
                    lines.extend(names.iter().map(|earlier| format!("{earlier} != {name}")));
                    names.push(name);
                }
            }
        }
        lines
    }

    /// A story tells of much besides the input, so a rule from it holds only if the examples agree.
    pub(super) fn story(&mut self, tags: &[Tag]) {
        let is_setup = has(tags, &[Role::Setup]);
        for (at, tag) in tags.iter().enumerate() {
            match tag.role {
                Role::Graph if !has(tags, &[Role::Liberty]) => self.suppose(self.graph(&tag.text)),
                Role::Formula
                    if !is_equation(tag)
                        && tag.text.rsplit(' ').next().is_some_and(is_constant)
                        || at > 0 && tags[at - 1].is("(") && tag.role == Role::Formula =>
                {
                    let named = formula::names(&tag.text)
                        .iter()
                        .flat_map(|name| candidates(self.values, name))
                        .collect::<Vec<_>>();
                    if named.iter().any(|&id| !self.is_bounded[id]) {
                        let lines = self.formula_lines(&tag.text);
                        self.suppose(lines);
                    }
                }
                Role::Rule
                    if is_arrangement(tag)
                        && (is_setup
                            || tag.text == "distinct"
                                && (has(&tags[..at], &[Role::All]) || is_alone(tags))) =>
                {
                    let subject = Subject::mentioned(self, tags, at);
                    let lines = self.rule(&subject, &tags[at..]);
                    self.suppose(lines);
                }
                _ => {}
            }
        }
        self.suppose(Some(self.unequal(tags)));
        // A bound in words counts only for a value that has no other.
        if has(tags, &[Role::Rule, Role::Letters]) {
            let (found, was_bounded) =
                (std::mem::take(&mut self.promises), self.is_bounded.clone());
            self.topic.clear();
            self.alphabets.is_in_story = true;
            self.clauses(tags, false);
            self.alphabets.is_in_story = false;
            let read = std::mem::replace(&mut self.promises, found);
            if read.contains(&Promise::Unknown) || self.is_bounded == was_bounded {
                self.is_bounded = was_bounded;
                return;
            }
            self.promises.extend(read.into_iter().map(|promise| match promise {
                Promise::Constraint(text) => Promise::Likely(text),
                other => other,
            }));
        }
    }
}
