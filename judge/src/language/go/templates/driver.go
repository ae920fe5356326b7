// Reads the judge's token stream, and writes each answer as JSON to the answer channel.
// It shares a package with the solution, so every name that it adds starts with "judge".
package main

import (
	judgebufio "bufio"
	judgeio "io"
	judgeos "os"
	judgestrconv "strconv"
)

type judgeNumber interface {
	~int | ~int8 | ~int16 | ~int32 | ~int64 | ~uint | ~uint8 | ~uint16 | ~uint32 | ~uint64
}

var (
	judgeInput = judgebufio.NewReaderSize(judgeos.Stdin, 1<<16)
	judgeJSON  []byte
	// The nodes that this call has read, and those of the answer that is being written.
	judgePool, judgeRows judgeNodes
)

func judgeLine() string {
	line, _ := judgeInput.ReadSlice('\n')
	for len(line) > 0 && line[0] == ' ' {
		line = line[1:]
	}
	if len(line) == 0 {
		return ""
	}
	return string(line[:len(line)-1])
}

func judgeInteger() int64 {
	value, _ := judgestrconv.ParseInt(judgeLine(), 10, 64)
	return value
}

func judgeSet[T judgeNumber](place *T) { *place = T(judgeInteger()) }

func judgeDouble() float64 {
	value, _ := judgestrconv.ParseFloat(judgeLine(), 64)
	return value
}

func judgeString() string {
	text := make([]byte, judgeInteger()+1)
	judgeio.ReadFull(judgeInput, text)
	return string(text[:len(text)-1])
}

func judgeChar() rune { return []rune(judgeString() + "\x00")[0] }

func judgePut(text string) { judgeJSON = append(judgeJSON, text...) }

func judgeComma(index int) {
	if index > 0 {
		judgePut(",")
	}
}

func judgePutInteger[T judgeNumber](value T) {
	if value < 0 {
		judgeJSON = judgestrconv.AppendInt(judgeJSON, int64(value), 10)
	} else {
		judgeJSON = judgestrconv.AppendUint(judgeJSON, uint64(value), 10)
	}
}

func judgePutDouble(value float64) {
	text := judgestrconv.FormatFloat(value, 'g', -1, 64)
	switch text {
	case "+Inf":
		text = "Infinity"
	case "-Inf":
		text = "-Infinity"
	}
	judgePut(text)
}

func judgePutBool(value bool) { judgePut(judgestrconv.FormatBool(value)) }

func judgePutString(text string) {
	const digits = "0123456789abcdef"
	judgePut(`"`)
	for _, letter := range []byte(text) {
		if letter < 0x20 || letter == '"' || letter == '\\' {
			judgeJSON = append(judgeJSON, '\\', 'u', '0', '0', digits[letter>>4], digits[letter&15])
		} else {
			judgeJSON = append(judgeJSON, letter)
		}
	}
	judgePut(`"`)
}

// A numbered set of nodes. The numbers in the map count from 1.
type judgeNodes struct {
	items   []interface{}
	numbers map[interface{}]int
}

// A node's number. A new node gets the next one.
func (nodes *judgeNodes) add(node interface{}) int {
	if nodes.numbers == nil {
		nodes.numbers = map[interface{}]int{}
	}
	if nodes.numbers[node] == 0 {
		nodes.items = append(nodes.items, node)
		nodes.numbers[node] = len(nodes.items)
	}
	return nodes.numbers[node] - 1
}

func judgeLink[T interface{}]() *T {
	if index := judgeInteger(); index >= 0 {
		return judgePool.items[index].(*T)
	}
	return nil
}

func judgeLinks[T interface{}]() []*T {
	links := make([]*T, judgeInteger())
	for index := range links {
		links[index] = judgeLink[T]()
	}
	return links
}

func judgeNode[T interface{}](fill func(*T)) *T {
	first := len(judgePool.items)
	for left := judgeInteger(); left > 0; left-- {
		judgePool.add(new(T))
	}
	for _, node := range judgePool.items[first:] {
		fill(node.(*T))
	}
	return judgeLink[T]()
}

func judgePutLink[T interface{}](before string, node *T) {
	judgePut(before)
	if node == nil {
		judgePut("-1")
	} else {
		judgePutInteger(judgeRows.add(node))
	}
}

func judgePutLinks[T interface{}](links []*T) {
	judgePut(",[")
	for index, link := range links {
		judgeComma(index)
		judgePutLink("", link)
	}
	judgePut("]")
}

// Breadth-first: describe adds the nodes that a row links to.
func judgePutNode[T interface{}](first *T, describe func(*T)) {
	if first == nil {
		judgePut("null")
		return
	}
	judgeRows = judgeNodes{}
	judgeRows.add(first)
	judgePut(`{"nodes":[`)
	for row := 0; row < len(judgeRows.items); row++ {
		node := judgeRows.items[row]
		judgeComma(row)
		judgePut("[")
		judgePutInteger(judgePool.numbers[node] - 1)
		judgePut(",")
		describe(node.(*T))
		judgePut("]")
	}
	judgePut("]}")
}

// The answer channel is the file that JUDGE_ANSWERS names, or else descriptor 3.
func judgeAnswers() *judgeos.File {
	name := judgeos.Getenv("JUDGE_ANSWERS")
	if name == "" {
		return judgeos.NewFile(3, "answers")
	}
	file, err := judgeos.OpenFile(name, judgeos.O_WRONLY, 0)
	if err != nil {
		panic(err)
	}
	return file
}

func main() {
	answers := judgeAnswers()
	for calls := judgeInteger(); calls > 0; calls-- {
		if _, err := judgeInput.Peek(1); err != nil {
			break
		}
		judgePool, judgeJSON = judgeNodes{}, judgeJSON[:0]
		judgeCall()
		judgePut("\n")
		if _, err := answers.Write(judgeJSON); err != nil {
			judgeos.Exit(1)
		}
	}
}
