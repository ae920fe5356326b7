//! Writes a formula, a rule or a property of a graph as lines of constraints, with the unique names.

use super::subject::Subject;
use super::Claims;
use crate::statement::input::picture::Guess;
use crate::statement::input::prose::formula::{self, is_constant};
use crate::statement::input::prose::grammar;
use crate::statement::input::prose::role::{Role, Tag};
use crate::statement::input::prose::values::{candidates, leaf, rewrite, with_products, Value};

impl Claims<'_> {
    /// The subject of a rule whose phrase says what it is about.
    pub fn implied_subject(&self, template: &str) -> Option<Subject> {
        let text = (0..self.values.len()).rfind(|&id| {
            self.values[id].has_letters()
                && self.position.is_none_or(|at| self.values[id].sentence <= at)
        });
        let strings =
            Vec::from_iter((0..self.values.len()).filter(|&id| self.values[id].is_text()));
        match template {
            "distinct items" | "distinct points" => {
                Some(Subject::items(self, template.ends_with("points")).unwrap_or_default())
            }
            "distinct values" | "max(@) >= 1" => {
                Some(Subject::only_sequence(self).unwrap_or_default())
            }
            "same length of all" => Some(Subject { values: strings, ..Subject::default() }),
            _ if template.starts_with("@[1]") => {
                let values = if strings.len() == 1 { strings } else { Vec::new() };
                Some(Subject { values, ..Subject::default() })
            }
            _ if template.starts_with("There is")
                || template.ends_with(" space")
                || template.ends_with(" spaces") =>
            {
                Some(Subject { values: text.into_iter().collect(), ..Subject::default() })
            }
            _ => None,
        }
    }

    pub fn formula(&mut self, tag: &Tag) {
        if formula::names(&tag.text).iter().all(|name| {
            Some(name.key()) == self.query_key && candidates(self.values, name).is_empty()
        }) {
            return;
        }
        let lines = self.formula_lines(&tag.text);
        self.require(lines);
    }

    pub fn formula_lines(&mut self, text: &str) -> Option<Vec<String>> {
        // `1 <= u != v <= n` bounds both.
        if let [low, "<=", one, "!=", other, "<=", high] = text.split(' ').collect::<Vec<_>>()[..] {
            let bounds = self.formula_lines(&format!("{low} <= {one} , {other} <= {high}"))?;
            return Some([bounds, self.formula_lines(&format!("{one} != {other}"))?].concat());
        }
        // `0 = a_1 < … < a_n` fixes one end of a series.
        if let [bound, "=", first, sign, ..] = text.split(' ').collect::<Vec<_>>()[..] {
            if text.contains('…') && sign.starts_with(['<', '>']) {
                let series = text.replacen(" = ", &format!(" {}= ", &sign[..1]), 1);
                let end = self.formula_lines(&format!("{first} = {bound}"))?;
                return Some([self.formula_lines(&series)?, end].concat());
            }
        }
        if let Some((bounds, name, sign)) = formula::ordered_series(text) {
            let order = [
                ("<", "strictly increasing"),
                ("<=", "non-decreasing"),
                (">", "strictly decreasing"),
                (">=", "non-increasing"),
            ];
            let (_, order) = order.iter().find(|(own, _)| *own == sign)?;
            let name = &format!("{name}_{{i}}");
            let mut lines = if bounds == *name { Vec::new() } else { self.formula_lines(&bounds)? };
            lines.push(format!(
                "{} is sorted in {order} order",
                rewrite(self.values, name, self.position)?.pop()?
            ));
            return Some(lines);
        }
        let mut text = with_products(self.values, text);
        // A name that no value has, beside a string, is the length of that string.
        let string = self.topic.iter().map(|&id| &self.values[id]).find(|value| {
            value.is_text() && self.position.is_some_and(|at| at <= value.sentence + 1)
        });
        let mut unknown = formula::names(&text)
            .into_iter()
            .filter(|name| !name.is_index() && candidates(self.values, name).is_empty());
        if let (Some(name), None, Some(string)) = (unknown.next(), unknown.next(), string) {
            let span = name.span.clone();
            text.replace_range(span, "len(@)");
            let lines = rewrite(self.values, &text.replace("|len(@)|", "len(@)"), self.position)?;
            return Some(lines.iter().map(|line| line.replace('@', &string.name)).collect());
        }
        let lines = rewrite(self.values, &text, self.position)?;
        for line in &lines {
            let before_last = line.rsplit_once('<').map_or(&line[..], |(before, _)| before);
            let words: Vec<_> = before_last.split(|sign: char| !sign.is_alphanumeric()).collect();
            for (value, is_bounded) in self.values.iter().zip(&mut self.is_bounded) {
                *is_bounded |= words.contains(&value.name.as_str());
            }
        }
        Some(
            lines
                .into_iter()
                .flat_map(|line| {
                    self.as_digits(&line).unwrap_or_else(|| vec![self.as_length(line)])
                })
                .collect(),
        )
    }

    /// In "a row of n (1 <= n <= 9) letters", the string has taken the name of its length.
    fn as_length(&self, line: String) -> String {
        let [low, "<=", name, "<=", high] = line.split(' ').collect::<Vec<_>>()[..] else {
            return line;
        };
        let is_string = |value: &Value| {
            value.name == name
                && value.is_text()
                && !value.is_number
                && value.place.letters.iter().any(|letter| letter.is_alphabetic())
        };
        match is_constant(low) && self.values.iter().any(is_string) {
            true => format!("{low} <= len({name}) <= {high}"),
            false => line,
        }
    }

    /// `1 <= n <= 10^100`, for a number that is held as its digits.
    fn as_digits(&self, line: &str) -> Option<Vec<String>> {
        let [low @ ("0" | "1"), "<=" | "<", names @ .., "<=" | "<", high] =
            &line.split(' ').collect::<Vec<_>>()[..]
        else {
            return None;
        };
        let digits = high.strip_prefix("10^")?;
        let rules = |name: &&str| {
            self.values.iter().find(|value| value.name == *name && value.is_text())?;
            let start = if *low == "1" || line.starts_with("0 < ") {
                format!("{name}[1] != '0'")
            } else {
                format!("{name} has no leading zeros")
            };
            Some([format!("len({name}) <= {digits}"), format!("{name} consists of digits"), start])
        };
        Some(
            names
                .iter()
                .filter(|name| **name != ",")
                .map(rules)
                .collect::<Option<Vec<_>>>()?
                .concat(),
        )
    }

    pub fn graph(&self, properties: &str) -> Option<Vec<String>> {
        if self.has_edges {
            return Some(
                properties.split("; ").map(|property| format!("The graph {property}")).collect(),
            );
        }
        let is_parents = |value: &&Value| {
            let count = value.count.as_ref().or(value.place.times.as_ref());
            value.kind == Some(Guess::Integer)
                && value.place.depth == 1
                && (value.first == Some(2)
                    || count.is_some_and(|count| count.ends_with("-1"))
                    || value.has_noun("parent")
                    || value.has_noun("부모"))
        };
        let parents = self
            .values
            .iter()
            .find(is_parents)
            .filter(|_| properties.contains("tree") || properties.contains("connected"))?;
        Some(vec![format!("{} represents a tree", parents.name)])
    }

    /// The name of the sequence in "a permutation of the array a".
    fn permuted(&self, tags: &[Tag]) -> Option<&str> {
        tags.get(1).filter(|tag| tag.role == Role::Of)?;
        let mut words = tags[2..].iter().take(5);
        let last = words
            .find(|tag| !matches!(tag.role, Role::Type | Role::Of | Role::Given | Role::Letters))?;
        let name = formula::lone_name(&last.text).filter(|_| last.role == Role::Math)?;
        let value = &self.values[*candidates(self.values, &name).first()?];
        (value.place.depth > 0 || value.is_text()).then_some(&value.name)
    }

    /// The lines for the rule that `tags` starts with.
    pub fn rule(&mut self, subject: &Subject, tags: &[Tag]) -> Option<Vec<String>> {
        let template = tags[0].text.as_str();
        let values: Vec<_> = subject.values.iter().map(|&id| &self.values[id]).collect();
        if let Some(part) = Some(template).filter(|_| !subject.terms.is_empty()) {
            let text = |term: &String| {
                part.replace(
                    '@',
                    &if subject.is_sum { format!("sum({term})") } else { format!("({term})") },
                )
            };
            let each = subject
                .terms
                .iter()
                .map(|term| rewrite(self.values, &text(term), self.position))
                .collect::<Option<Vec<_>>>()?;
            return part.contains('@').then(|| each.concat()).filter(|_| values.is_empty());
        }
        values.first()?;
        // In "a string of length n (1 <= n <= 9)", the formula gives the length.
        let length = template.strip_prefix("len(@) = ").and_then(formula::lone_name);
        if length.is_some_and(|name| {
            candidates(self.values, &name).is_empty() && self.compared.contains(&name.key())
        }) {
            return values.iter().all(|value| value.is_text()).then(Vec::new);
        }
        if let Some(other) = self.permuted(tags).filter(|_| template == "permutation") {
            let others = values.iter().filter(|value| value.name != other);
            let lines = Vec::from_iter(
                others.map(|value| format!("{} is a permutation of {other}", value.name)),
            );
            return Some(lines).filter(|lines| !lines.is_empty());
        }
        if template.starts_with("same length") {
            let first = &values[0].name;
            let rule = |(at, value): (usize, &&Value)| {
                if at > 0 {
                    Some(format!("len({}) = len({first})", value.name))
                } else {
                    (value.place.depth > 0).then(|| format!("{first} has the same length"))
                }
            };
            return Some(Vec::from_iter(values.iter().enumerate().filter_map(rule)))
                .filter(|lines| !lines.is_empty());
        }
        if template.starts_with("distinct") || template == "permutation" {
            return (!subject.is_sum && !subject.is_length)
                .then(|| subject.distinct(self, template == "permutation"))?;
        }
        // "At least one number" counts things, and bounds no value.
        let counts_things = |next: &Tag| match next.role {
            Role::Type => next.text != "char" && next.word != tags[0].word,
            role => {
                role == Role::Quote
                    || tags[0].word.ends_with("one")
                        && matches!(role, Role::Noun | Role::Position | Role::Rule)
            }
        };
        let has_number = tags[0].word.ends_with(char::is_numeric)
            || tags[0].word.ends_with("one")
            || tags[0].word.ends_with("two");
        (!has_number || !template.contains(['<', '>']) || !tags.get(1).is_some_and(counts_things))
            .then_some(())?;
        let counts_letters =
            tags[1..].iter().find(|tag| tag.role != Role::Rule).is_some_and(|tag| {
                tag.role == Role::Letters || tag.role == Role::Type && tag.text == "char"
            });
        let mut lines = Vec::new();
        for part in template.split("; ") {
            let is_formula = part.contains(['<', '>', '=']) && !part.contains('\'');
            let part = match is_formula && !is_constant(part) {
                true => rewrite(self.values, part, self.position)?.pop()?,
                false => part.to_owned(),
            };
            for &id in &subject.values {
                let is_measured = part.contains("len(@)");
                // In "positive integers n and k (0 <= k <= n)", the formula is right.
                if part == "@ >= 1" && self.compared.contains(&self.values[id].key) {
                    continue;
                }
                let is_counted = self.values[id].element.is_some()
                    && !counts_letters
                    && grammar::has_counter(&tags[0].word);
                let is_of_list = !counts_letters
                    && (subject.is_length || is_measured || is_counted || !is_formula);
                let id = if is_of_list { id } else { leaf(self.values, id) };
                let (value, name) = (&self.values[id], &self.values[id].name);
                let is_length = is_counted
                    || subject.is_length && (value.is_text() || value.place.depth > 0)
                    || value.is_text() && is_formula && (counts_letters || !value.is_number);
                let mut term = match () {
                    () if is_measured => name.clone(),
                    () if is_length => format!("len({name})"),
                    () if subject.is_absolute && part.starts_with("@ <") => {
                        lines.push(format!(
                            "-({}) {} {name}",
                            part.rsplit(' ').next()?,
                            part.split(' ').nth(1)?
                        ));
                        name.clone()
                    }
                    () if subject.is_absolute && part.contains('<') => format!("abs({name})"),
                    () => name.clone(),
                };
                if subject.is_sum {
                    term = if self.has_tests && subject.is_over_tests {
                        format!("the sum of {term} over all tests")
                    } else {
                        format!("sum({term})")
                    };
                } else {
                    self.is_bounded[id] |=
                        part.contains("@ <") || part.contains("@) <") || part.contains("@) =");
                }
                let digits = part
                    .strip_prefix("@ <= ")
                    .filter(|_| counts_letters)
                    .or(part.strip_prefix("len(@) <= ").filter(|_| value.place.depth == 0));
                lines.push(
                    match digits.filter(|_| value.kind == Some(Guess::Integer) && !subject.is_sum) {
                        Some(digits) => format!("{name} < 10^({digits})"),
                        None if part.starts_with("len(@) = ")
                            && is_constant(&part)
                            && value.kind == Some(Guess::Integer)
                            && value.place.depth == 0 =>
                        {
                            format!("10^({0}-1) <= {name} < 10^({0})", &part["len(@) = ".len()..])
                        }
                        None if value.is_text()
                            && !is_formula
                            && part.starts_with("@ is ")
                            && part[5..].starts_with(char::is_numeric) =>
                        {
                            part.replace("@ is", &format!("{name} consists of"))
                        }
                        None if value.is_text() && part == "@ >= 1" && value.is_number => {
                            format!("{name}[1] != '0'")
                        }
                        None if value.is_text() && part == "@ >= 0"
                            || !value.is_text() && part.contains("leading") =>
                        {
                            continue
                        }
                        None => part.replace('@', &term),
                    },
                );
            }
        }
        Some(lines)
    }
}
