//! Finds the line of a solution that a compiler's error or a crash points to.

use super::LANGUAGES;

/// The number of the line of the file `name` where the fault happened. Python's traceback has that
/// frame last, and every other message has it first.
pub fn blamed(message: &str, name: &str) -> Option<usize> {
    let number_after = |sign: &str| {
        let mention = format!("{name}{sign}");
        let mut numbers = Vec::new();
        for (at, _) in message.match_indices(&mention) {
            let is_whole_name = !message[..at]
                .ends_with(|before: char| before.is_alphanumeric() || "_-.".contains(before));
            let digits = message[at + mention.len()..].split(|next: char| !next.is_ascii_digit());
            let number = digits.take(1).find_map(|digits| digits.parse::<usize>().ok());
            numbers.extend(number.filter(|&number| is_whole_name && number > 0));
        }
        numbers
    };
    let first = |sign| number_after(sign).first().copied();
    let found = number_after("\", line ").pop().or_else(|| first(":")).or_else(|| first("("));
    found.or_else(|| LANGUAGES.iter().find_map(|each| each.messages().line_of_copy(message, name)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_innermost_line_of_the_solution_is_blamed() {
        for (message, name, line) in [
            ("File \"/w/a.py\", line 9, in <module>\nFile \"/w/a.py\", line 4, in f", "a.py", 4),
            ("data.cpp:3:1: note\na.cpp:12:5: error: x\na.cpp:20:1: error: y", "a.cpp", 12),
            ("at Main.f(Main.java:7)\nat Main.main(Main.java:3)", "Main.java", 7),
            ("\tat java.base/X.f(X.java:9)\n\tat Main.main(Main.java:4)", "b.java", 4),
            ("a.ts(3,5): error TS2304", "a.ts", 3),
        ] {
            assert_eq!(blamed(message, name), Some(line), "{message}");
        }
        assert_eq!(blamed("a.cpp: In function 'int main()':", "a.cpp"), None);
    }
}
