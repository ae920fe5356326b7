use super::super::comparison::Comparing;
use super::*;
use crate::model::Doubt;

fn function(legend: &str, answer: &str, explanation: &str) -> Comparing {
    Statement::parse(&format!(
        "{legend}\nInput: n = 1\nOutput: {answer}\nExplanation: {explanation}"
    ))
    .comparing
}

fn program(legend: &str) -> Comparing {
    printing(legend, "2 3")
}

fn printing(legend: &str, output: &str) -> Comparing {
    Statement::parse(&format!("{legend}\nSample Input 1\n1\nSample Output 1\n{output}\n")).comparing
}

fn doubt(comparing: Comparing) -> Option<Doubt> {
    comparing.doubt.map(|(doubt, _)| doubt)
}

#[test]
fn any_order_counts_only_where_it_is_said_of_the_whole_answer() {
    for (legend, answer, wanted) in [
        ("Return the values sorted by weight. If two have the same weight, return them in any order.", "[1,2]", Some(Doubt::Ties)),
        ("Return the rows in increasing order of sum. Rows with equal sums may be returned in any order.", "[[1],[2]]", Some(Doubt::Ties)),
        ("List the wells, nearest first. You may return them in any order that does so.", "[[1],[2]]", Some(Doubt::Ties)),
        ("Return the ranks of the scores, which are given in any order.", "[1,2]", None),
        ("입력 순서에 상관없이 점수 순으로 정렬하여 return 합니다.", "[1,2]", None),
    ] {
        let read = function(legend, answer, "");
        assert_eq!((read.order.outer, doubt(read)), (false, wanted), "{legend}");
    }
    assert!(
        function("If there is a tie, return all the winners in any order.", "[1,2]", "")
            .order
            .outer
    );
}

#[test]
fn a_group_whose_places_have_names_keeps_its_order() {
    for (groups, is_free) in
        [("[i, j, k] that add up", false), ("with a < b < c", false), ("of odd values", true)]
    {
        let read =
            function(&format!("Return all triplets {groups}, in any order."), "[[0,1,2]]", "");
        assert_eq!((read.order.outer, read.order.inner), (true, is_free), "{groups}");
    }
}

#[test]
fn an_aside_opens_only_an_answer_of_its_own_type() {
    let read = |legend, answer, aside| doubt(function(legend, answer, aside));
    assert_eq!(
        read("Return the best score.", "2", "Note that \"bb\" is also a correct answer."),
        None
    );
    assert_eq!(read("Return the length of the walk.", "2", "Going left is also correct."), None);
    assert_eq!(read("Return a peak.", "2", "5 is also accepted."), Some(Doubt::SeveralAnswers));
}

#[test]
fn a_construction_is_open_unless_a_rule_picks_one() {
    let asked = "Output\nPrint n distinct integers such that no two are coprime.";
    assert_eq!(doubt(program(asked)), Some(Doubt::Construction));
    assert_eq!(doubt(program(&format!("{asked} Print the lexicographically smallest."))), None);
    assert_eq!(doubt(printing("Output\nPrint the number of pairs such that a < b.", "4")), None);
}

#[test]
fn a_tolerance_is_as_narrow_as_its_sentence() {
    let read = |comparing: Comparing| comparing.tolerance.map(|each| (each.size, each.is_relative));
    assert_eq!(read(program("The absolute error may be 1e-4.")), Some((1e-4, false)));
    assert_eq!(read(program("The absolute or relative error may be 1e-4.")), Some((1e-4, true)));
    assert_eq!(read(program("Input\nThe given values differ by at least 0.001.")), None);
    assert_eq!(
        read(printing("Output\nPrint at least six digits after the point.", "0.5")),
        Some((1e-6, false))
    );
    assert_eq!(
        read(function("Return the mean rounded to two decimal places.", "1.67000", "")),
        Some((1e-9, false))
    );
}

#[test]
fn any_letter_case_covers_only_the_words_that_it_names() {
    assert!(
        !program("Its letters may be in any case, upper or lower.\nOutput\nPrint the word.")
            .any_case
    );
    let asked = "Output\nPrint YES and the word, or NO. You can print YES and NO in any case.";
    assert!(printing(asked, "YES\nNO").any_case);
    assert!(printing("Output\nOutput \"YES\". You can print it in any case.", "YES").any_case);
    let with_word = printing(asked, "YES\nabc");
    assert_eq!((with_word.any_case, doubt(with_word)), (false, Some(Doubt::LetterCase)));
}

#[test]
fn groups_lose_their_order_only_where_it_means_nothing() {
    let (numbers, words) = ("[[1,2],[3]]", r#"[["a","b"],["c"]]"#);
    for (legend, answer, outer, inner) in [
        ("Return the subsets of odd sum in any order.", numbers, true, true),
        ("Group the rhymes. You may return the answer\nin any order.", words, true, true),
        ("请返回所有子集。你可以按 任意顺序 返回答案。", numbers, true, true),
        ("Return the odd permutations in any order.", numbers, true, false),
        ("Return the coordinates of each group of wells in any order.", numbers, true, false),
        ("Return the combinations, each sorted, in any order.", numbers, true, false),
        (
            "Return two lists. The values in each may be returned in any order.",
            numbers,
            false,
            true,
        ),
        ("Return all routes to the well.", numbers, true, false),
        ("Return all routes to the well, sorted by length.", numbers, false, false),
        ("You may water the beds in any order. Return their heights.", numbers, false, false),
        ("Return the sums after performing the moves in any order.", "[1,2]", false, false),
        ("Return the count. You may return the answer in any order.", "3", false, false),
    ] {
        let Comparing { order, doubt, .. } = function(legend, answer, "");
        assert_eq!((order.outer, order.inner, doubt), (outer, inner, None), "{legend}");
    }
}

#[test]
fn another_answer_in_an_explanation_shows_how_free_the_answer_is() {
    let offered = |other| {
        function(
            "Return the roads in any order.",
            "[[1,2],[3,4]]",
            &format!("{other} is also accepted."),
        )
    };
    let read = |other| (offered(other).order.inner, offered(other).doubt.is_some());
    assert_eq!(read("[[3,4],[1,2]]"), (false, false));
    assert_eq!(read("[[2,1],[3,4]]"), (true, false));
    assert_eq!(read("[[1,3],[2,4]]"), (false, true));
}

#[test]
fn several_answers_are_told_from_a_rule_that_picks_one() {
    for (legend, explanation, is_open) in [
        ("If there are several, return any of them.", "", true),
        ("Return any valid seating.", "", true),
        ("如果有多个答案，返回 任意 一个。", "", true),
        ("Return a longest rhyme.", "\"b\" is also a valid answer.", true),
        ("Return a rhyme.", "One possible answer is \"a b\".", true),
        ("Return a rhyme.", "One possible cut is after \"a\".", false),
        ("Return its letters as a string, in any order.", "", true),
        ("If there are multiple answers, return the smallest.", "", false),
        ("Return the least cost of any valid seating.", "", false),
        ("You do not need to return anything.", "We cannot find any seat.", false),
    ] {
        let doubt = function(legend, "\"a b\"", explanation).doubt;
        assert_eq!(matches!(doubt, Some((Doubt::SeveralAnswers, _))), is_open, "{legend}");
    }
    for legend in [
        "If there are several ways, print any.",
        "Print the pairs in any order.",
        "답이 여러 가지인 경우 아무거나 출력한다.",
        "答えが複数ある場合、どれを出力しても正解となる。",
    ] {
        assert!(matches!(program(legend).doubt, Some((Doubt::SeveralAnswers, _))), "{legend}");
    }
    assert_eq!(program("Print the answer. He may take any one stone.").doubt, None);
}

#[test]
fn what_examples_cannot_settle_is_a_doubt() {
    let class =
        "int draw() Returns a random card.\nInput\n[\"Deck\",\"draw\"]\n[[],[]]\nOutput\n[null,3]";
    assert!(matches!(Statement::parse(class).comparing.doubt, Some((Doubt::Random, _))));
    assert_eq!(function("A card is picked at random. Return the odds.", "0.5", "").doubt, None);
    let doubt = |legend| function(legend, "[1,2]", "").doubt;
    assert!(matches!(doubt("You are given an API bool isWet(day)."), Some((Doubt::HiddenApi, _))));
    assert!(matches!(doubt("Return all days that are wet."), Some((Doubt::Order, _))));
    assert_eq!(program("This is an interactive problem.").doubt.unwrap().0, Doubt::Interactive);
}

#[test]
fn a_tolerance_is_read_in_each_spelling_and_never_loosens_integers() {
    for written in
        ["10^-6", "10-6", "$10^{-6}$", "10\n−6\n", "1e-6", "10⁻⁶", "0.000001", "10<sup>-6</sup>"]
    {
        let legend = format!("Its absolute error must be at most {written} to be accepted.");
        assert_eq!(program(&legend).tolerance.unwrap().size, 1e-6, "{written}");
        assert_eq!(function(&legend, "0.50000", "").tolerance.unwrap().size, 1e-6, "{written}");
    }
    for (written, size) in [("0.01%", 1e-4), ("$1\\%$", 1e-2), ("0.5 percent", 5e-3)] {
        let legend = format!("An answer with a relative error of at most {written} is accepted.");
        assert_eq!(program(&legend).tolerance.unwrap().size, size, "{written}");
    }
    assert_eq!(function("Return the mean.", "[2.50000]", "").tolerance.unwrap().size, 1e-5);
    assert_eq!(function("Return the version.", "\"2.5\"", "").tolerance, None);
    assert_eq!(program("The difference 10-3 is the answer.").tolerance, None);
}

#[test]
fn any_letter_case_is_about_the_output() {
    assert!(program("You can output the answer in any case (upper or lower).").any_case);
    assert!(!program("In any case, the door stays shut. Names are case-insensitive.").any_case);
}

#[test]
fn a_note_among_the_constraints_ends_nothing() {
    let text = "Input: n = 1\nOutput: 1\nConstraints:\n1 <= n\nNote: n is odd.\nn <= 9\n\nNote: See above.";
    assert_eq!(Statement::parse(text).constraints.unwrap(), "1 <= n\nn is odd.\nn <= 9\n");
}

#[test]
fn an_order_that_is_free_only_in_part_or_for_something_else_stays() {
    for (legend, wanted) in [
        ("Return the cost of each query, if the coins can be collected in any order.", None),
        ("返回最终的数组，你可以按任意顺序进行操作。", None),
        ("Return the counts for each day when the guests come in any order.", Some(Doubt::Order)),
        (
            "Return the values, largest first. Equal values can be returned in any order.",
            Some(Doubt::Ties),
        ),
        (
            "Return the even values followed by the odd values, each in any order.",
            Some(Doubt::Ties),
        ),
        ("Return the ids (order doesn't matter).", Some(Doubt::Order)),
        ("Return the ids; they need not be sorted.", Some(Doubt::Order)),
    ] {
        let read = function(legend, "[1,2]", "");
        assert_eq!((read.order.outer, doubt(read)), (false, wanted), "{legend}");
    }
    for legend in [
        "Return the ids. Any order is accepted.",
        "Return the ids that are left after the last round, in any order.",
    ] {
        assert!(function(legend, "[1,2]", "").order.outer, "{legend}");
    }
    for legend in [
        "Return all triplets [start, end, height] in any order.",
        "Return all subsets in any order. Each subset must be in non-decreasing order.",
    ] {
        let order = function(legend, "[[1,2,3]]", "").order;
        assert_eq!((order.outer, order.inner), (true, false), "{legend}");
    }
}

#[test]
fn a_story_and_a_count_ask_for_no_construction() {
    for (legend, wanted) in [
        ("Bob wants to construct a tower.\nOutput\nPrint the heights.", None),
        ("There are many stones, and Bob may take any of them.\nOutput\nPrint both scores.", None),
        ("Output\nFor each query print the number of pairs such that a < b.", None),
        ("Help Bob to construct a tower.\nOutput\nPrint the heights.", Some(Doubt::Construction)),
        ("Construct a tower.\nOutput\nPrint the heights.", Some(Doubt::Construction)),
        ("Output\nPrint one of the shortest paths.", Some(Doubt::Construction)),
        ("Output\nPrint the edges. Their order doesn't matter.", Some(Doubt::SeveralAnswers)),
    ] {
        assert_eq!(doubt(program(legend)), wanted, "{legend}");
    }
}

#[test]
fn an_error_or_a_letter_case_of_the_data_relaxes_nothing() {
    let size = |legend| printing(legend, "1.50").tolerance.map(|each| each.size);
    assert_eq!(size("The scale has an absolute error of 0.01.\nOutput\nPrint the mass."), None);
    assert_eq!(size("Output\nRound it. The answer is never within 0.001 of a tie."), None);
    assert_eq!(size("Output\nAn error up to 5*10^-3 is accepted."), Some(5e-3));
    let share = function("Return the share of pairs that differ by 0.01.", "0.5", "");
    assert_eq!(share.tolerance.unwrap().size, 1e-5);
    assert!(!printing("Output\nPrint the word, which may be given in any case.", "ab").any_case);
}

#[test]
fn a_combination_whose_places_have_meanings_keeps_its_order() {
    for (legend, answer, wanted) in [
        ("Return all combinations of room and floor as [room, floor].", "[[1,2]]", None),
        ("Return all combinations of a hat, a coat and a scarf.", "[[1,2,3]]", None),
        ("Return all combinations of width and height.", "[[1,2],[3,4]]", Some(Doubt::Order)),
        ("Return all combinations of day, month and year.", "[[9,2,30]]", Some(Doubt::Order)),
    ] {
        let read = function(&format!("{legend} Return them in any order."), answer, "");
        assert!(read.order.outer && !read.order.inner, "{legend}");
        assert_eq!(doubt(read), wanted, "{legend}");
    }
    assert!(function("Return all subsets in any order.", "[[1],[1,2]]", "").order.inner);
}

#[test]
fn an_order_that_is_free_only_in_part_is_in_doubt() {
    for (legend, wanted) in [
        ("Schedule the jobs. If several orders are valid, return them in any order.", Doubt::Ties),
        ("Return an order of the jobs that meets the rules. Return it in any order.", Doubt::Ties),
        (
            "Put the red balls before the blue ones. The red balls may be in any order.",
            Doubt::Order,
        ),
    ] {
        assert_eq!(doubt(function(legend, "[1,2]", "")), Some(wanted), "{legend}");
    }
    assert!(
        function("If there are several peaks, return them in any order.", "[1,2]", "").order.outer
    );
}

#[test]
fn a_missing_label_of_a_checker_counts_only_if_the_title_was_copied() {
    let page = "시간 제한\n1 초\n출력\n규칙을 만족하는 배치를 하나 출력한다.\n예제 입력 1\n2\n예제 출력 1\n2 1\n";
    assert_eq!(doubt(Statement::parse(page).comparing), Some(Doubt::Construction));
    assert_eq!(doubt(Statement::parse(&format!("1번 - 배치\n{page}")).comparing), None);
}
