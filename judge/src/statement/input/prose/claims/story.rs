//! Reads the rules that a story gives outside its guarantees.

use super::subject::Subject;
use super::{has, is_alone, is_equation, Claims};
use crate::statement::input::promises::{Claim, Promise, Quality, Sign};
use crate::statement::input::prose::formula::{self, is_constant};
use crate::statement::input::prose::role::{Role, Tag};
use crate::statement::input::prose::values::candidates;

impl Claims<'_> {
    /// After "A is less than B, and B is less than C" the three differ, in whatever order they come.
    fn unequal(&self, tags: &[Tag]) -> Vec<Claim> {
        let scalar = |text: &str| {
            let name = formula::lone_name(text)?;
            let value = self.values.iter().find(|value| value.key == name.key())?;
            (value.place.depth == 0 && !value.has_letters()).then_some(&value.name)
        };
        let (mut names, mut claims) = (Vec::new(), Vec::new());
        for phrase in tags.windows(3).filter(|phrase| phrase[1].role == Role::Topic) {
            let Some([bound]) = phrase[2].quality().map(Quality::bounds) else { continue };
            let both = scalar(&phrase[0].text).zip(scalar(&bound.limit));
            let Some((one, other)) = both.filter(|_| bound.sign.is_strict()) else { continue };
            claims.push(Claim::compares(one, bound.sign, other));
            for name in [one, other] {
                if !names.contains(&name) {
                    claims.extend(
                        names
                            .iter()
                            .map(|earlier: &&String| Claim::compares(earlier, Sign::Differs, name)),
                    );
                    names.push(name);
                }
            }
        }
        claims
    }

    /// A story tells of much besides the input, so a rule from it holds only if the examples agree.
    pub(super) fn story(&mut self, tags: &[Tag]) {
        let is_setup = has(tags, &[Role::Setup]);
        for (at, tag) in tags.iter().enumerate() {
            match tag.role {
                Role::Graph if !has(tags, &[Role::Liberty]) => self.suppose(self.graph(tag)),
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
                        let claims = self.formula_claims(&tag.text);
                        self.suppose(claims);
                    }
                }
                Role::Rule
                    if tag.is_arrangement()
                        && (is_setup
                            || tag.is_distinct()
                                && (has(&tags[..at], &[Role::All]) || is_alone(tags))) =>
                {
                    let subject = Subject::mentioned(self, tags, at);
                    let claims = self.rule(&subject, &tags[at..]);
                    self.suppose(claims);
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
                Promise::Stated(claim) => Promise::Likely(claim),
                other => other,
            }));
        }
    }
}
