//! Whole pages, as browsers copy and save them.

use super::*;

fn baekjoon(labels: &str, input: &str, output: &str) -> String {
    format!(
        "문제\n출처\n게시판\n1번 - 제목 {labels}\n\n시간 제한\t메모리 제한\n1 초\t64 MB\n문제\n센다.\n출력\n출력한다.\n\n\
         예제 입력 1 복사\n{input}\n예제 출력 1 복사\n{output}\n출처\n누군가\nBaekjoon Online Judge\n스페셜 저지 제작\n"
    )
}

#[test]
fn only_the_problems_own_text_and_labels_count() {
    let doubt = |text: &str| Statement::parse(text).comparing.doubt;
    assert_eq!(doubt(&baekjoon("성공", "1", "2")), None);
    assert!(doubt(&baekjoon("성공스페셜 저지", "1", "2")).is_some());
    assert_eq!(doubt(&baekjoon("", "print any of them", "2")), None);
    let sidebar = format!(
        "Blog: is this an interactive problem?\n{CODEFORCES}Codeforces (c)\nPrint any of them."
    );
    assert_eq!(doubt(&sidebar), None);
    assert_eq!(Statement::parse(&sidebar).header.title.unwrap(), "A. Doors");
}

#[test]
fn a_sample_keeps_data_that_looks_like_markup() {
    for (input, output) in [
        ("3\n~~~\n~#~\n~~~", "8"),
        ("\n\nabc", "3"),
        ("Input: 1 Output: 2", "note\ninput\nWrong Answer"),
        ("2", " * \n***\n * "),
        ("3", "Case 1: none\nCase 2: there is one in the box."),
    ] {
        assert_examples(&baekjoon("", input, output), &[(input, output.trim_end())]);
    }
    assert_examples(
        &CODEFORCES.replace("InputCopy\n2\n[]", "InputCopy\ninput\nOutput"),
        &[("input\nOutput", "YES\n\nNO"), ("1", "NO")],
    );
    assert_examples("Sample Input\n~~~\n1\n~~~\nSample Output\n~~~\n2\n~~~\n", &[("1", "2")]);
}

#[test]
fn an_explanation_may_follow_an_output_with_no_blank_line() {
    for explanation in ["The only way is to go left.", "왼쪽으로 간다.", "3 + 4 × 1 = 7"] {
        let page = baekjoon("", "1", &format!("7\n{explanation}"));
        assert_examples(&page, &[("1", "7")]);
        assert!(Statement::parse(&page).unclear.left_out.contains(&explanation.to_owned()));
    }
}

#[test]
fn an_empty_block_in_a_saved_sample_is_a_blank_line() {
    for lines in ["<div>1</div><div></div><div>2</div>", "<div>1</div><div><div>2</div></div>"] {
        let page =
            format!("<h3>Sample Input</h3><pre>{lines}</pre><h3>Sample Output</h3><pre>3</pre>");
        assert_examples(&page, &[("1\n\n2", "3")]);
    }
}

#[test]
fn tagged_fences_are_paired_by_their_numbers() {
    let page = "## Output\n\n<p>Print it.\n\n```input1|2\na&lt;b\n\n```\n\n```input2\n7\n```\n\n```output1\n8\n```\n\n```output2\n9\n```\n\n## Note\n<p>x</p>";
    assert_examples(page, &[("a<b", "8"), ("7", "9")]);
    let page = "<p>Add them.</p>\n\n```input1\n2\n<br>\n3\n```\n\n```output1\n5\n```\n";
    assert_examples(page, &[("2\n\n3", "5")]);
}

#[test]
fn a_table_may_run_sideways_or_describe_its_columns() {
    assert_examples(
        "입출력 예제\n매개변수\t값\na\t2\nb\t[3]\n출력\t9\n매개변수\t값\na\t1\nb\t[]\n출력\t0\n",
        &[("a = 2\nb = [3]", "9"), ("a = 1\nb = []", "0")],
    );
    assert_examples("입출력 예\n개수(n)\t걸린 시간\n2\t4\n", &[("n = 2", "4")]);
}

#[test]
fn a_report_of_a_failed_test_is_one_more_example() {
    let page = format!(
        "{LEETCODE}\nWrong Answer\nInput\nnums =\n[9]\nOutput\n[]\nStdout\nhi\nExpected\n[9]\n"
    );
    let statement = Statement::parse(&page);
    assert_eq!((statement.examples.len(), statement.shortfall), (3, None));
    assert_eq!(statement.examples[2].output, "[9]\n");
}

#[test]
fn an_example_that_is_headed_and_not_read_is_counted() {
    for page in [LEETCODE, ATCODER, BAEKJOON, CODEFORCES, PROGRAMMERS] {
        assert_eq!(Statement::parse(page).shortfall, None, "{page}");
    }
    for page in [
        LEETCODE.replace("Output: [1,4]", "Ouput: [1,4]"),
        ATCODER.replace("Sample Input 2", "Sampel Input 2"),
        BAEKJOON.replace("예제 출력 1", "예제 출럭 1"),
        PROGRAMMERS.replace("\t1,000", ""),
    ] {
        assert_eq!(Statement::parse(&page).shortfall, Some((2, 1)), "{page}");
    }
}

#[test]
fn decomposed_hangul_is_read() {
    let decomposed =
        BAEKJOON.replace('한', "\u{1112}\u{1161}\u{11AB}").replace('초', "\u{110E}\u{1169}");
    let header = Statement::parse(&decomposed).header;
    assert_eq!((header.seconds, header.memory_mib), (Some(0.5), Some(128.0)));
}

#[test]
fn a_format_that_is_typed_above_a_page_ends_at_the_title() {
    let typed = "Constraints\n1 <= n <= 9\n\nInput\nn\n";
    assert_eq!(Statement::parse(&format!("{typed}\n{CODEFORCES}")).constraints.unwrap(), typed);
}

#[test]
fn bounds_that_start_a_typed_statement_need_no_heading() {
    let (rules, rest) =
        ("1 ≤ n ≤ 9\nn is odd.\n", "\nInput\nn\n\nSample Input 1\n1\nSample Output 1\n1\n");
    let read = |start: &str| Statement::parse(&format!("{start}{rest}")).constraints.unwrap();
    assert_eq!(read(rules), read(&format!("Constraints\n{rules}")));
    assert!(read(rules).contains("n is odd"));
    assert!(!read("2 frogs sit on a log.\n").contains("frogs"));
}

/// The copies have the forms that Chromium gives.
#[test]
fn each_renderers_formula_is_read_once_and_on_its_line() {
    let mathml = "<math><msub><mi>a</mi><mi>i</mi></msub><mo>≤</mo><msup><mn>10</mn><mn>9</mn></msup></math>";
    let saved =
        |formula: String| format!("<h3>Constraints</h3><p>Each value has {formula} here.</p>");
    let copied = |formula: &str| format!("Constraints\nEach value has {formula} here.");
    for page in [
        copied("\n𝑎\n𝑖\n≤\n10\n9\na \ni\n\u{200B}\n ≤10 \n9\n "),
        copied("\n𝑎\n𝑖\n≤\n10\n9\na\ni\n\u{200B}\n ≤10\n9\n "),
        copied("a \ni\n\u{200B}\n ≤10 \n9\n "),
        copied("\na\ni\n≤\n10\n9\n"),
        copied("ai≤109\n𝑎\n𝑖\n≤\n10\n9\n"),
        saved(format!("<mjx-container><mjx-math></mjx-math>{mathml}</mjx-container>")),
        saved(format!("<span class=\"MathJax\" data-mathml=\"<math></math>\">ai≤109{mathml}</span><script type=\"math/tex\">x</script>")),
        saved("<span class=\"MathJax\">ai≤109</span><script type=\"math/tex\">a_i≤10^9</script>".into()),
    ] {
        assert_eq!(Statement::parse(&page).constraints.unwrap(), "Each value has a_i≤10^9 here.\n", "{page}");
    }
}

#[test]
fn other_sites_and_typed_pages_have_their_samples_read() {
    let table = |number, input, output| {
        format!(
            "<table><tr><th>Sample Input {number}</th><th>Sample Output {number}</th></tr>\
             <tr><td><pre>{input}\n</pre></td><td><pre>{output}\n</pre></td></tr></table>"
        )
    };
    let tables = table(1, "1 2", 3) + &table(2, "4 5", 9);
    for page in [
        tables.as_str(),
        "Sample Input 1\n1 2\nOutput for Sample Input 1\n3\nExplanation for Sample Output 1\nEasy\n\
         Sample Input 2\n4 5\nOutput for the Sample Input 2\n9\nSource\nA contest\n",
        "Sample Input 1.\n1 2\nSample Output 1.\n3\nSample Input 2 (large)\n4 5\nSample Output 2 (large)\n9\n",
        "Input:\n1 2\nOutput:\n3\n\nInput:\n4 5\nOutput:\n9\n",
        "Input 1\n1 2\nOutput 1\n3\n\nInput 2\n4 5\nOutput 2\n9\n",
        "Example 1\nInput\n1 2\nExpected Output\n3\n\nExample 2\nInput\n4 5\nExpected Output\n9\n",
        "サンプル1\n入力\n1 2\n出力\n3\n\nサンプル2\n入力\n4 5\n出力\n9\n",
        "Примеры\nВходные данныеСкопировать\n1 2\nВыходные данныеСкопировать\n3\n\
         Входные данные\nСкопировать\n4 5\nВыходные данные\nСкопировать\n9\nПримечание\nВсё\n",
    ] {
        assert_examples(page, &[("1 2", "3"), ("4 5", "9")]);
    }
    assert_examples("Sample 1:\nInput\nOutput\n1 2\n3\n", &[]);
}

#[test]
fn an_example_that_the_user_adds_is_read_or_counted() {
    let page = "Example 1:\nInput: n = 3\nOutput: 3\n";
    assert_examples(
        &format!("{page}Follow-up: Faster?\nExample 2:\nInput: n = 4\nOutput: 5\n"),
        &[("n = 3", "3"), ("n = 4", "5")],
    );
    assert_examples(
        &format!("{page}Input\nn = 3\nOutput\n3\nExpected\n4\n"),
        &[("n = 3", "3"), ("n = 3", "4")],
    );
    let page = "Sample Input 1\n1\nSample Output 1\n3\n\nInput 2\n4\nOutput 2\n9\n";
    assert_eq!(Statement::parse(page).shortfall, Some((2, 1)));
}

#[test]
fn an_indented_sentence_does_not_join_the_title() {
    let lines = super::super::page::read("Find the Lone Value\n Every value appears twice. \nEnd");
    assert_eq!(lines[0].text, "Find the Lone Value");
}

#[test]
fn a_copy_without_its_formulas_is_noticed() {
    let copy = "The line has \n integers \n (\n), and their sum is \n.\n";
    assert!(
        Statement::parse(&format!("B - Heaps\n{copy}Sample Input\n1\nSample Output\n2"))
            .lacks_formulas
    );
    let whole = "The line has \nN\n integers \nA\n (\nB\n), and their sum is \nS\n.\n";
    assert!(
        !Statement::parse(&format!("B - Heaps\n{whole}Sample Input\n1\nSample Output\n2"))
            .lacks_formulas
    );
}

#[test]
fn spacing_is_ignored_where_the_site_or_the_statement_allows_it() {
    use crate::model::Comparison;
    let comparison = |page: &str| Statement::parse(page).comparing.comparison();
    assert_eq!(comparison(CODEFORCES), Comparison::TOKENS);
    assert_eq!(comparison(&CODEFORCES.replace("YES\n\nNO", " *\n***")), Comparison::Lines);
    assert_eq!(comparison(ATCODER), Comparison::Lines);
    let freed = ATCODER.replace("Print the answer.", "Put any number of spaces between them.");
    assert_eq!(comparison(&freed), Comparison::TOKENS);
}

#[test]
fn a_sentence_is_output_where_the_page_shows_that() {
    let sample = |number, output| {
        format!("Sample Input {number}\n{number}\nSample Output {number}\n{output}\n")
    };
    let fare = "7\nThe fare for the ride is 7 coins.";
    let described = format!(
        "Output\nPrint it, and then: The fare for the ride is X coins.\n{}",
        sample(1, fare)
    );
    assert_examples(&described, &[("1", fare)]);
    let [one, two] = ["3\nThat is all for now.", "4\nThat is all for now."];
    assert_examples(&(sample(1, one) + &sample(2, two)), &[("1", one), ("2", two)]);
    let explained = sample(1, "3\nThe sum of them is 3.") + &sample(2, "4\nThe sum of them is 4.");
    assert_examples(&explained, &[("1", "3"), ("2", "4")]);
    let after_gap = "YES\n\nThe door is open for you.";
    assert_examples(
        &CODEFORCES.replace("YES\n\nNO", after_gap),
        &[("2\n[]", after_gap), ("1", "NO")],
    );
}

#[test]
fn a_heading_word_in_an_output_is_kept_or_named() {
    assert_examples(&baekjoon("", "1", "a\n출처\nb"), &[("1", "a\n출처\nb")]);
    let echo = "a\nInput\nb";
    assert_examples(&format!("Examples\nInputCopy\n{echo}\nOutputCopy\n{echo}"), &[(echo, echo)]);
    let left_out = |output| Statement::parse(&baekjoon("", "1", output)).unclear.left_out;
    assert_eq!(left_out("a\n힌트\nb"), ["힌트"]);
    assert!(left_out("a\n힌트\n작은 것부터 센다.").is_empty());
    for page in [ATCODER, CODEFORCES] {
        assert!(Statement::parse(page).unclear.left_out.is_empty(), "{page}");
    }
}

#[test]
fn the_footers_of_other_sites_end_the_last_sample() {
    for footer in
        ["Problem credits: A. Cow", "Submit solution!\nAdded by:\tx", "Range Queries\nSums"]
    {
        let page = format!("Example\nInput:\n1\nOutput:\n2 3\n{footer}\nPrint any of them.\n");
        assert_examples(&page, &[("1", "2 3")]);
        assert_eq!(Statement::parse(&page).comparing.doubt, None);
    }
}

#[test]
fn a_failed_test_from_codeforces_is_one_more_example_unless_it_is_cut_short() {
    let panel = |input, answer| {
        format!(
            "Test: #3, time: 0 ms., verdict: WRONG_ANSWER\nInput\n{input}\nOutput\nNO\n\
             Answer\n{answer}\nChecker Log\nwrong answer\n"
        )
    };
    let other_form = "\n4\nTime: 0 ms, memory: 0 KB\nVerdict: WRONG_ANSWER\nInput\n8\n\
        Participant's output\nYES\nJury's answer\nNO\nChecker comment\nwrong answer\n";
    let statement = CODEFORCES.replace("Note\nIt is shut.\n", other_form);
    let page = statement + &panel("7", "YES") + &panel("9\n1 2 3...", "YES") + &panel("5", "");
    assert_examples(&page, &[("2\n[]", "YES\n\nNO"), ("1", "NO"), ("8", "NO"), ("7", "YES")]);
    let statement = Statement::parse(&page);
    assert_eq!((statement.cut_tests, statement.shortfall), (2, None));
}

#[test]
fn a_failed_test_from_programmers_is_one_more_example() {
    let panel = "테스트 2\n입력값 〉\t[4, 5], \"x, y\"\n기댓값 〉\t9\n실행 결과 〉\t다릅니다.\n";
    assert_examples(
        &format!("입출력 예\na\ts\tresult\n[1]\t\"z\"\t1\n\n{panel}"),
        &[("a = [1]\ns = \"z\"", "1"), ("a = [4, 5]\ns = \"x, y\"", "9")],
    );
}

#[test]
fn markdown_may_show_samples_in_unnumbered_fences_or_in_a_table() {
    let fences = "```input\n1\n2\n```\n```output\n3\n```\n```input\n4\n```\n```output\n4\n```\n";
    let table =
        "| Input | Output | Why |\n|---|:-:|---|\n| 1<br>2 | `3` | sum |\n| 4 | 4 | one |\n\nEnd\n";
    for page in [fences, table] {
        assert_examples(page, &[("1\n2", "3"), ("4", "4")]);
    }
    assert_examples("| Input | Output |\n|-|-|\n| a = [1,2] | 3 |\n", &[("a = [1,2]", "3")]);
    // Beside labelled samples, such fences describe the format.
    assert_examples(&format!("{fences}Sample Input\n5\nSample Output\n6\n"), &[("5", "6")]);
}
