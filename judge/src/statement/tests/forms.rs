use super::super::comments;
use super::*;

#[test]
fn calls_end_with_their_value_and_stop_at_a_follow_up() {
    let wanted = [("nums = [4,1,4], k = 2", "[1,4]"), ("nums = [\n5,\n6\n]\nk = 1", "[5,\n6]")];
    assert_examples(LEETCODE, &wanted);
    let statement = Statement::parse(LEETCODE);
    assert_eq!(statement.header.title.unwrap(), "7. Pair Up");
    assert_eq!(statement.constraints.unwrap(), "1 <= k <= 104\nnums is sorted.\n");
}

#[test]
fn a_call_is_read_however_it_is_labelled() {
    for text in [
        "Input s = \"a，b\", k = 2\nOutput 3\n",
        "Input\n\ns = \"a，b\", k = 2\n\nOutput\n3\nExplanation\n",
        "示例 1：\n输入：s = \"a，b\"， k = 2\n输出：3。\n解释：略\n",
        "**Input:** s = \"a，b\", k = 2  \n**Output:** 3\n",
        "- **Input**: `s = \"a，b\", k = 2`\n- **Output**: `3`\n",
        "> Input: s = \"a，b\", k = 2\n> Output: 3 (the longest)\n",
        "### Example\n```text\nInput: s = \"a，b\", k = 2\nOutput: 3\n```\n",
        "Example 1: Input: s = \"a，b\", k = 2 Output: 3 Explanation: Input: none",
        "\u{200B}Input:\u{A0}s = \"a，b\", k = 2\u{200B}\nOutput: Output: 3 // three",
    ] {
        assert_examples(text, &[("s = \"a，b\", k = 2", "3")]);
    }
}

#[test]
fn a_string_keeps_what_looks_like_markup() {
    let call = r#"s = "**Output: 1** // <p>\\[`</p>""#;
    assert_examples(&format!("Input: {call}\nOutput: 2, s = [1,_]"), &[(call, "2, s = [1,_]")]);
    assert_examples("**Input:** a = \\[1\\]\n**Output:** \\[\\]", &[("a = [1]", "[]")]);
}

#[test]
fn a_class_has_a_line_of_names_and_a_line_of_arguments() {
    let text = "Input\n[\"Box\", \"get\"]\n[[1], []]\nOutput\n[null, 1]\n\nExplanation\nBox b;";
    assert_examples(text, &[("[\"Box\", \"get\"]\n[[1], []]", "[null, 1]")]);
}

#[test]
fn html_keeps_its_superscripts_and_the_spaces_of_its_samples() {
    assert_examples(LEETCODE_HTML, &[("s = \"<p>  x\"", "true"), ("s = \"b\"", "false")]);
    let constraints = Statement::parse(LEETCODE_HTML).constraints.unwrap();
    assert_eq!(constraints, "1 <= n <= 10^5\nu_{n-1} ≠ v_i\n");
}

#[test]
fn a_saved_page_gives_each_sample_once_and_its_formulas_as_tex() {
    let part = |input: &str, output: &str| {
        format!("<h3>{input} 1<span class=\"btn btn-copy\">Copy</span></h3><pre>1 2\n</pre><h3>{output} 1</h3><pre>3\n\n4\n</pre><p>5</p>")
    };
    let formula = "<span class=\"katex\"><math><semantics><mrow><mi>N</mi></mrow><annotation>N \\leq 9</annotation></semantics></math><span class=\"katex-html\"><span>N≤9</span></span></span>";
    let page = format!(
        "<!DOCTYPE html>\n<html><head><title>x</title></head><body><script>if (a<b) '<pre>'</script>{}<h3>Constraints</h3><ul><li>{formula}</li></ul>{}</body></html>",
        part("入力例", "出力例"),
        part("Sample Input", "Sample Output")
    );
    assert_examples(&page, &[("1 2", "3\n\n4")]);
    assert_eq!(Statement::parse(&page).constraints.unwrap(), "N \\leq 9\n");
}

#[test]
fn atcoder_gives_samples_limits_and_the_picture_of_the_input() {
    assert_examples(ATCODER, &[("2\n3 4", "7"), ("1\n5", "5")]);
    let Statement { header, site, constraints, .. } = Statement::parse(ATCODER);
    assert_eq!(
        (site.unwrap().name, header.seconds, header.memory_mib),
        ("AtCoder", Some(3.0), Some(1024.0))
    );
    assert_eq!(header.title.unwrap(), "B - Heaps");
    let picture =
        "The input is given from Standard Input in the following format:\n\nN\nA_1 ... A_N";
    assert_eq!(constraints.unwrap(), format!("Constraints\n1≤N≤10^5\n\nInput\n{picture}\n"));
}

#[test]
fn baekjoon_keeps_an_outputs_spaces_and_blank_lines_but_not_its_explanation() {
    assert_examples(BAEKJOON, &[("2", " *\n\n**"), ("1", "# . #")]);
    let Statement { header, site, .. } = Statement::parse(BAEKJOON);
    assert_eq!(
        (site.unwrap().name, header.seconds, header.memory_mib),
        ("Baekjoon", Some(0.5), Some(128.0))
    );
    assert!(header.refuses_extra_time);
    assert_examples(
        "## 예제 입력 1\n\n## 예제 출력 1\n\n```\n안녕\n힌트\n```\n7\n",
        &[("", "안녕\n힌트")],
    );
}

#[test]
fn codeforces_sections_are_not_samples() {
    assert_examples(CODEFORCES, &[("2\n[]", "YES\n\nNO"), ("1", "NO")]);
    let Statement { header, site, .. } = Statement::parse(CODEFORCES);
    assert_eq!(
        (site.unwrap().name, header.seconds, header.memory_mib),
        ("Codeforces", Some(1.5), Some(512.0))
    );
    let page = "<div>Input</div><p>n</p><div>Output</div><p>m</p><div>Example</div><div>Input<div>Copy</div></div>\
        <pre><div>2</div><div>1 1</div></pre><div>Output</div><pre>4<br />5<br /></pre>";
    assert_examples(page, &[("2\n1 1", "4\n5")]);
    assert_examples("Input\nA number.\nOutput\nIts double.\n", &[]);
}

#[test]
fn a_sample_may_hold_tags_and_numbers_may_follow_a_label() {
    assert_examples("예제 입력 1\n<p>a</p>\n예제 출력 1\na\n", &[("<p>a</p>", "a")]);
    assert_examples("Example\nInput:\n3\n1 2\nOutput:\n4 5\n6\n", &[("3\n1 2", "4 5\n6")]);
}

#[test]
fn an_empty_output_does_not_take_its_explanation() {
    assert_examples(
        "<h3>Sample Input 1</h3><pre>0</pre><h3>Sample Output 1</h3><pre></pre><p>None</p>",
        &[("0", "")],
    );
    assert_examples(
        "Sample Input 1\n0\nSample Output 1\n\nThe answer is an empty line.",
        &[("0", "")],
    );
}

#[test]
fn programmers_has_stdin_problems_too() {
    assert_examples(
        "입출력 예\n입력 #1\n\n4 5\n출력 #1\n\n9\n※ 지문이 수정되었습니다.",
        &[("4 5", "9")],
    );
}

#[test]
fn a_table_is_read_with_tabs_spaces_bars_or_tags() {
    let wanted =
        [("names = [\"a b\", \"c\"]\nn = 1000", "\"a b\""), ("names = [\"d\"]\nn = 0", "\"d\"")];
    let rows = |each: fn(&str) -> String| -> String {
        let line = |line: &str| if line.contains('\t') { each(line) } else { format!("{line}\n") };
        PROGRAMMERS.lines().map(line).collect()
    };
    assert_examples(PROGRAMMERS, &wanted);
    assert_examples(&PROGRAMMERS.replace('\t', "   "), &wanted);
    assert_examples(
        &rows(|row| format!("| {} |\n|---|:-:|--|\n", row.replace('\t', " | "))),
        &wanted,
    );
    assert_examples(
        &rows(|row| format!("<tr>\n<td>{}</td></tr>\n", row.replace('\t', "</td>\n<td>"))),
        &wanted,
    );
    assert_eq!(Statement::parse(PROGRAMMERS).constraints.unwrap(), "n은 1 이상 9 이하입니다.\n");
}

#[test]
fn a_statement_reads_the_same_in_any_kind_of_comment() {
    for text in [LEETCODE, ATCODER, BAEKJOON, CODEFORCES, PROGRAMMERS] {
        let each_line =
            |start: &str| text.lines().map(|line| format!("{start}{line}\n")).collect::<String>();
        for source in [
            format!("{}\n# my notes\nx = 1\n", each_line("# ")),
            format!("#include <map>\n{}#define A 1\nint x; // 5\n", each_line("// ")),
            format!("/**\n{} */\nclass A {{}}\n/* 6 */", each_line(" * ")),
            format!("def f():\n    r\"\"\"\n{}    \"\"\"\n    return 1\n", each_line("    ")),
            format!("/*{}*/ int x;", text.trim_end()),
        ] {
            let (found, plain) =
                (Statement::parse(&comments::text(&source)), Statement::parse(text));
            assert_eq!(
                (found.examples, found.constraints),
                (plain.examples, plain.constraints),
                "{source}"
            );
        }
    }
}

#[test]
fn code_is_not_a_statement() {
    assert_examples(&comments::text("print('''a''')\nInput: x = 1\nOutput: 2\n"), &[]);
}
