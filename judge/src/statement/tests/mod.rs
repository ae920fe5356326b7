//! Every statement here is invented.

mod damage;
mod forms;
mod pages;
mod wordings;

use super::Statement;

const LEETCODE: &str = "7. Pair Up\n\nReturn the pairs in any order.\n\u{A0}\nExample 1:\n\n\
    Input: nums = [4,1,4], k = 2\nOutput: [1,4]\nExplanation: Output 1 comes first.\n\n\
    Example 2:\n\nInput:\nnums = [\n  5,\n  6\n]\nk = 1\nOutput:\n[5,\n 6]\nBoth are kept.\n\n\
    Constraints:\n\n1 <= k <= 104\nnums is sorted.\n\n\
    Follow-up: Three lists?\nInput: a = [1], b = [2], c = [3]\nOutput: [1]\n";

const LEETCODE_HTML: &str = "<p>Is <code>a &lt;b</code>?</p>\n<p><strong>Example 1:</strong></p>\n\
    <pre>\n<strong>Input:</strong> s = &quot;&lt;p&gt;  x&quot;\n<strong>Output:</strong> true\n</pre>\n\
    <div class=\"example-block\"><p><strong>Input:</strong> <span>s =\n\"b\"</span></p>\
    <p><strong>Output:</strong> <span>false</span></p></div>\n<p><strong>Constraints:</strong></p>\n\
    <ul>\n<li><code>1 &lt;= n &lt;= 10<sup>5</sup></code></li><li>u<sub>n-1</sub> &ne; v<sub>i</sub></li></ul>";

const ATCODER: &str = "B - Heaps\nTime Limit: 3 sec / Memory Limit: 1024 MiB\n\n\
    Constraints\n1≤N≤10^5\nInput\nThe input is given from Standard Input in the following format:\n\n\
    N\nA_1 ... A_N\nOutput\nPrint the answer.\n\n\
    Sample Input 1\nCopy\n\nCopy\n2\n3 4\nSample Output 1\nCopy\n7\n\n3 + 4 = 7\n\n\
    Sample Input 2 Copy\n1\n5\nSample Output 2 Copy\n5\n";

const BAEKJOON: &str = "별 세기\n시간 제한\t메모리 제한\t제출\n0.5 초 (추가 시간 없음)\t128 MB\t12\n문제\n별을 그린다.\n\
    입력\nN이 주어진다.\n출력\n별을 출력한다.\n예제 입력 1  복사\n2\n예제 출력 1  복사\n *\n\n**\n\
    별이 세 개이다.\n예제 입력 2 복사\n1\n예제 출력 2 복사\n# . #\n출처\n누군가\n";

const CODEFORCES: &str = "A. Doors\ntime limit per test1.5 seconds\nmemory limit per test512 megabytes\n\
    inputstandard input\nInput\nThe first line has n.\nOutput\nPrint YES or NO.\n\
    Examples\nInputCopy\n2\n[]\nOutputCopy\nYES\n\nNO\nInput\nCopy\n1\nOutput\nCopy\nNO\nNote\nIt is shut.\n";

const PROGRAMMERS: &str = "문제 설명\n이름을 return 하세요.\n제한사항\nn은 1 이상 9 이하입니다.\n입출력 예\n\
    names\tn\tresult\n[\"a b\", \"c\"]\t1,000\t\"a b\"\n[\"d\"]\t0\t\"d\"\n입출력 예 설명\n입출력 예 #1\nx\ty\tz\n";

#[track_caller]
fn assert_examples(text: &str, wanted: &[(&str, &str)]) {
    let found = Statement::parse(text).examples;
    let found: Vec<_> =
        found.iter().map(|each| (each.input.trim_end(), each.output.trim_end())).collect();
    assert_eq!(found, wanted, "in:\n{text}");
}
